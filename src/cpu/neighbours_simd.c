// What creatures feel of their neighbours. A block of them sits in the lanes, and the others near its box are sifted
// into a list and broadcast one by one. One search serves all the `touch` lines.
#define SL_REALS_ARE_VECTORS // for dual/real.h
#include "life/lanes.h"

#include "cpu/creatures.h"
#include "dual/vitals.h"
#include "life/runs.h"
#include <math.h>

enum { LIST_SIZE = 256 };

typedef struct List {
    int count;
    int indexes[LIST_SIZE + SL_LANES];
} List;

// One end of a bond: the particle in a lane, and the index of the other.
typedef struct Link {
    int lane, other;
} Link;

typedef struct Block {
    SlReal x, y; // snapped
    SlInts species;
    SlBits ids, holds;
    SlInts held; // the index of the one that each lane holds, or -1
    SlBits force_x, force_y, own_bonds, holders;
    SlReal nearest[SL_KINDS]; // the squared distance to each species that is touched
    uint64_t present;         // a bit for each species
    SlReachBox box;
    int begin, count;
    unsigned was_held; // a bit for each lane
    bool crosses;      // the search at hand reaches across a wrapped edge
} Block;

typedef enum Search { FOR_BONDS, FOR_TOUCHES } Search;

SL_INLINE SlReal apart(const Block *block, SlReal own, SlReal other, float side)
{
    return block->crosses ? sl_nearest_image(own - other, sl_real(side)) : own - other;
}

// sl_add_bond for up to a vector of links. In all of them the lane is the holder, or in none.
SL_INLINE void add_springs(const SlHostCrowd *crowd, Block *block, const Link *links, int count, bool are_holders)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlParticles *all = crowd->particles;
    SlReal x = {0}, y = {0}, length = {0}, stiffness = {0};
    SlInts lanes = {0};
    for (int n = 0; n < count; n++) {
        const int own = block->begin + links[n].lane, other = links[n].other;
        const int pair = all->species[are_holders ? own : other] * SL_KINDS + all->species[are_holders ? other : own];
        lanes[n] = links[n].lane;
        x[n] = all->x[other];
        y[n] = all->y[other];
        length[n] = laws->bond_length[pair];
        stiffness[n] =
            SL_MIN(laws->bond_stiffness[pair], laws->stiffest[SL_MAX(all->holders[own], all->holders[other])]);
    }
    const SlSpring spring =
        sl_spring(apart(block, sl_floats_pick(block->x, lanes), sl_snap(x), laws->width),
                  apart(block, sl_floats_pick(block->y, lanes), sl_snap(y), laws->height), length, stiffness);
    SlBits *intact = are_holders ? &block->own_bonds : &block->holders;
    for (int n = 0; n < count; n++) {
        block->force_x[links[n].lane] += spring.x[n];
        block->force_y[links[n].lane] += spring.y[n];
        (*intact)[links[n].lane] += spring.is_intact[n];
    }
}

// Adds the pulls of the listed particles that hold one in the block, and notes those that the block holds.
SL_INLINE void find_links(const SlHostCrowd *crowd, Block *block, const List *list)
{
    const SlParticles *all = crowd->particles;
    const SlBits holds = block->holds, names = block->ids + 1;
    SlInts held = block->held;
    Link links[LIST_SIZE + SL_LANES + 1];
    int count = 0;
    for (int n = 0; n < list->count; n++) { // no branch: which are linked cannot be foreseen
        const int other = list->indexes[n];
        const uint32_t name = all->id[other] + 1;
        const unsigned lanes =
            sl_equal_lanes(names, all->holds[other]) & ~sl_equal_lanes(holds, name) & block->was_held;
        held = (SlInts)sl_floats_choose(holds == name, (SlFloats)((SlInts){0} + other), (SlFloats)held);
        links[count] = (Link){__builtin_ctz(lanes | 1U << SL_LANES), other};
        count += lanes != 0;
    }
    block->held = held;
    for (int first = 0; first < count; first += SL_LANES) {
        add_springs(crowd, block, links + first, SL_MIN(count - first, SL_LANES), false);
    }
}

SL_INLINE void add_own_bonds(const SlHostCrowd *crowd, Block *block)
{
    Link links[SL_LANES];
    int count = 0;
    for (int lane = 0; lane < block->count; lane++) {
        links[count] = (Link){lane, block->held[lane]};
        count += block->held[lane] >= 0;
    }
    add_springs(crowd, block, links, count, true);
}

SL_INLINE void find_nearest(const SlHostCrowd *crowd, Block *block, const List *list)
{
    const SlParticles *all = crowd->particles;
    const SlInts own = sl_lane_numbers() + block->begin;
    for (int n = 0; n < list->count; n++) {
        const int other = list->indexes[n];
        const SlReal squared =
            sl_squared_distance(apart(block, block->x, sl_snap(sl_real(all->x[other])), crowd->laws->creatures.width),
                                apart(block, block->y, sl_snap(sl_real(all->y[other])), crowd->laws->creatures.height));
        SlReal *nearest = &block->nearest[all->species[other]];
        *nearest = sl_min(*nearest, sl_floats_choose(own == other, sl_real(INFINITY), squared));
    }
}

SL_INLINE void use_list(const SlHostCrowd *crowd, Block *block, List *list, Search search)
{
    if (search == FOR_BONDS) {
        find_links(crowd, block, list);
    } else {
        find_nearest(crowd, block, list);
    }
    list->count = 0;
}

SL_INLINE unsigned lanes_between(const Block *block, SlReal position, float low, float high, float side)
{
    return sl_floats_less(sl_magnitude(apart(block, position, sl_real((low + high) / 2), side)),
                          sl_real((high - low) / 2));
}

SL_INLINE unsigned lanes_of_species(uint64_t wanted, SlInts species)
{
    const SlBits in_upper_half = (SlBits)(species >= 32);
    const SlBits half = (in_upper_half & (uint32_t)(wanted >> 32)) | (~in_upper_half & (uint32_t)wanted);
    return sl_equal_lanes(half >> (SlBits)(species & 31) & 1, 1);
}

// Goes through those within `reach` of the block's box. For touches, only the `wanted` species count.
SL_INLINE void search_around(const SlHostCrowd *crowd, Block *block, float reach, uint64_t wanted, Search search)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlParticles *all = crowd->particles;
    const SlReachBox box = sl_box_with_reach(block->box, reach);
    block->crosses =
        laws->wrap && (box.left < 0 || box.top < 0 || box.right >= laws->width || box.bottom >= laws->height);
    List list;
    list.count = 0;
    for (SlRuns runs = sl_runs_in(crowd->bins, box, laws->width, laws->height, laws->wrap); sl_runs_next(&runs);) {
        for (int i = runs.begin; i < runs.end; i += SL_LANES) {
            unsigned near = (1U << SL_MIN(runs.end - i, SL_LANES)) - 1; // the bins are fine enough along x
            near &= lanes_between(block, sl_floats_load(all->y + i), box.top, box.bottom, laws->height);
            if (search == FOR_TOUCHES) { near &= lanes_of_species(wanted, sl_floats_widen(all->species + i)); }
            sl_store_lanes(list.indexes + list.count, sl_floats_pack((SlFloats)(sl_lane_numbers() + i), near),
                           SL_LANES);
            list.count += sl_floats_count(near);
            if (list.count > LIST_SIZE) { use_list(crowd, block, &list, search); }
        }
    }
    use_list(crowd, block, &list, search);
}

// Leaves the places past the block's end as they are.
SL_INLINE void update_lanes(const Block *block, void *column, SlReal value, int room)
{
    const SlReal old = sl_load_lanes(column, room);
    sl_store_lanes(column, sl_floats_choose(sl_lane_numbers() < block->count, value, old), room);
}

SL_INLINE void feel_bonds(const SlHostCrowd *crowd, Block *block, const SlParticles *next, int room)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const int begin = block->begin;
    const unsigned in_block = (1U << block->count) - 1;
    block->holds = sl_column_lanes(crowd->particles->holds, begin);
    block->was_held = in_block & ~sl_equal_lanes(sl_column_lanes(crowd->particles->holders, begin), 0);
    if (!block->was_held && !(in_block & ~sl_equal_lanes(block->holds, 0))) { return; }
    block->held = (SlInts){0} - 1;
    block->force_x = block->force_y = block->own_bonds = block->holders = (SlBits){0};
    float reach = 0;
    for (uint64_t left = block->present; left; left &= left - 1) {
        reach = SL_MAX(reach, laws->bond_reach[__builtin_ctzll(left)]);
    }
    search_around(crowd, block, reach, 0, FOR_BONDS);
    add_own_bonds(crowd, block);
    const SlBits holders = block->holders - sl_at_least_0(block->holders - SL_MAX_HOLDERS);
    update_lanes(block, next->vx + begin, sl_add_springs(sl_load_lanes(next->vx + begin, room), block->force_x), room);
    update_lanes(block, next->vy + begin, sl_add_springs(sl_load_lanes(next->vy + begin, room), block->force_y), room);
    update_lanes(block, next->holds + begin, (SlReal)(block->holds * block->own_bonds), room);
    update_lanes(block, next->holders + begin, (SlReal)holders, room);
}

// A `touch` line, and a bit for each lane for which its chance came up.
typedef struct Try {
    int trigger;
    uint32_t bit; // its own in `worth_trying`
    unsigned lanes;
} Try;

// The chances come first, since they spare most of the search. Returns how many lines are left.
SL_INLINE int roll_for_touches(const SlHostCrowd *crowd, const Block *block, unsigned loose, Try *tries)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlBits dice = sl_dice_of(block->ids);
    int count = 0;
    for (uint64_t left = block->present; left; left &= left - 1) {
        const int species = __builtin_ctzll(left);
        const unsigned members = sl_equal_lanes((SlBits)block->species, (uint32_t)species) & ((1U << block->count) - 1);
        for (int trigger = laws->first_trigger[species]; trigger < laws->first_when[species]; trigger++) {
            const SlTriggerTest *test = &laws->triggers[trigger];
            const unsigned unlucky =
                sl_equal_lanes((SlBits)SL_CHANCE_COMES_UP(*test, trigger, dice, crowd->step.key), 0);
            tries[count] = (Try){trigger, 1U << (trigger - laws->first_trigger[species]) % 32,
                                 members & ~unlucky & (test->joins_as >= 0 ? loose : ~0U)};
            count += tries[count].lanes != 0;
        }
    }
    return count;
}

SL_INLINE void feel_touches(const SlHostCrowd *crowd, Block *block, unsigned loose, uint32_t *worth_trying)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    Try tries[SL_MAX_TRIGGERS];
    const int count = roll_for_touches(crowd, block, loose, tries);
    if (count == 0) { return; }
    uint64_t wanted = 0;
    float reach = 0;
    for (int i = 0; i < count; i++) {
        const SlTriggerTest *test = &laws->triggers[tries[i].trigger];
        wanted |= UINT64_C(1) << test->partner;
        reach = SL_MAX(reach, test->range);
        block->nearest[test->partner] = sl_real(INFINITY);
    }
    search_around(crowd, block, reach, wanted, FOR_TOUCHES);
    for (int i = 0; i < count; i++) {
        const SlTriggerTest *test = &laws->triggers[tries[i].trigger];
        unsigned lanes = tries[i].lanes & sl_floats_less(block->nearest[test->partner], sl_real(test->range_squared));
        for (; lanes; lanes &= lanes - 1) { worth_trying[__builtin_ctz(lanes)] |= tries[i].bit; }
    }
}

SL_INLINE void load_block(const SlHostCrowd *crowd, Block *block, int begin, int count)
{
    const SlParticles *all = crowd->particles;
    block->begin = begin;
    block->count = count;
    block->x = sl_snap(sl_first_lanes(sl_floats_load(all->x + begin), count));
    block->y = sl_snap(sl_first_lanes(sl_floats_load(all->y + begin), count));
    block->species = (SlInts)sl_first_lanes((SlReal)sl_floats_widen(all->species + begin), count);
    block->ids = (SlBits)sl_first_lanes((SlReal)sl_column_lanes(all->id, begin), count);
    block->box = (SlReachBox){-sl_floats_highest(-block->x)[0], -sl_floats_highest(-block->y)[0],
                              sl_floats_highest(block->x)[0], sl_floats_highest(block->y)[0]};
    block->present = sl_species_present(all, crowd->laws->table.species_count, begin, count);
}

void SL_SIMD_NAME(sl_feel_all)(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end,
                               uint32_t *worth_trying)
{
    Block block = {0};
    for (int first = begin; first < end; first += block.count) {
        load_block(crowd, &block, first, sl_block_size(crowd->bins, crowd->particles, 0, first, end));
        if (next->holds) { feel_bonds(crowd, &block, next, end - first); }
        const unsigned loose =
            next->holds ? sl_equal_lanes((SlBits)sl_load_lanes(next->holds + first, end - first), 0) : ~0U;
        if (crowd->laws->touches) { feel_touches(crowd, &block, loose, worth_trying + (first - begin)); }
    }
}
