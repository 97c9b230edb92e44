// What creatures feel of their neighbours. A block of them sits in the lanes, and the others near its box are sifted
// into a list and broadcast one by one. One search serves all the `touch` lines.
#define SL_REALS_ARE_VECTORS // for dual/real.h
#include "life/lanes.h"

#include "cpu/creatures.h"
#include "dual/vitals.h"
#include "life/runs.h"
#include <math.h>

enum {
    LIST_SIZE = 256,
    WIDEST_BLOCK = 6, // in heights of a strip
};

// One end of a bond: the particle in a lane, and the index of the other.
typedef struct Link {
    int lane, other;
} Link;

typedef struct Block {
    SlReal x, y; // snapped
    SlInts indexes;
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
SL_INLINE void find_links(const SlHostCrowd *crowd, Block *block, const int *list, int listed)
{
    const SlParticles *all = crowd->particles;
    const SlBits holds = block->holds, names = block->ids + 1;
    SlInts held = block->held;
    Link links[LIST_SIZE + SL_LANES + 1];
    int count = 0;
    for (int n = 0; n < listed; n++) { // no branch: which are linked cannot be foreseen
        const int other = list[n];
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

SL_INLINE void find_nearest(const SlHostCrowd *crowd, Block *block, const int *list, int listed)
{
    const SlParticles *all = crowd->particles;
    const SlInts own = block->indexes;
    for (int n = 0; n < listed; n++) {
        const int other = list[n];
        const SlReal squared =
            sl_squared_distance(apart(block, block->x, sl_snap(sl_real(all->x[other])), crowd->laws->creatures.width),
                                apart(block, block->y, sl_snap(sl_real(all->y[other])), crowd->laws->creatures.height));
        SlReal *nearest = &block->nearest[all->species[other]];
        *nearest = sl_min(*nearest, sl_floats_choose(own == other, sl_real(INFINITY), squared));
    }
}

SL_INLINE void use_list(const SlHostCrowd *crowd, Block *block, const int *list, int listed, Search search)
{
    if (search == FOR_BONDS) {
        find_links(crowd, block, list, listed);
    } else {
        find_nearest(crowd, block, list, listed);
    }
}

SL_INLINE unsigned lanes_between(const Block *block, SlReal position, float low, float high, float side)
{
    return sl_floats_less(sl_magnitude(apart(block, position, sl_real((low + high) / 2), side)),
                          sl_real((high - low) / 2));
}

// With the species 32 after or before each of those wanted, which does no harm.
SL_INLINE unsigned lanes_of_species(uint64_t wanted, SlInts species)
{
    const SlBits folded = (SlBits){0} + (uint32_t)(wanted | wanted >> 32);
    return sl_equal_lanes(folded >> (SlBits)(species & 31) & 1, 1);
}

SL_INLINE void search_grid(const SlHostCrowd *crowd, Block *block, const SlBinGrid *grid, SlReachBox box,
                           uint64_t wanted, Search search)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlParticles *all = crowd->particles;
    const float *ys = all->y, height = laws->height;
    const uint8_t *species = all->species;
    int list[LIST_SIZE + SL_LANES], listed = 0;
    for (SlRuns runs = sl_runs_in(crowd->bins, grid, box, laws->width, laws->height, laws->wrap);
         sl_runs_next(&runs);) {
        for (int i = runs.begin; i < runs.end; i += SL_LANES) {
            unsigned near = (1U << SL_MIN(runs.end - i, SL_LANES)) - 1; // the bins are fine enough along x
            near &= lanes_between(block, sl_floats_load(ys + i), box.top, box.bottom, height);
            if (search == FOR_TOUCHES) { near &= lanes_of_species(wanted, sl_floats_widen(species + i)); }
            sl_store_lanes(list + listed, sl_floats_pack((SlFloats)(sl_lane_numbers() + i), near), SL_LANES);
            listed += sl_floats_count(near);
            if (listed > LIST_SIZE) {
                use_list(crowd, block, list, listed, search);
                listed = 0;
            }
        }
    }
    use_list(crowd, block, list, listed, search);
}

// Goes through those within `reach` of the block's box. For touches, only the `wanted` species count.
SL_INLINE void search_around(const SlHostCrowd *crowd, Block *block, float reach, uint64_t wanted, Search search)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlBins *bins = crowd->bins;
    const SlReachBox box = sl_box_with_reach(block->box, reach);
    block->crosses =
        laws->wrap && (box.left < 0 || box.top < 0 || box.right >= laws->width || box.bottom >= laws->height);
    for (int group = 0; group < bins->groups.count; group++) {
        if (bins->groups.groups[group].species & wanted) {
            search_grid(crowd, block, &bins->grids[group], box, wanted, search);
        }
    }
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
    search_around(crowd, block, reach, UINT64_MAX, FOR_BONDS);
    add_own_bonds(crowd, block);
    const SlBits holders = block->holders - sl_at_least_0(block->holders - SL_MAX_HOLDERS);
    update_lanes(block, next->vx + begin, sl_add_springs(sl_load_lanes(next->vx + begin, room), block->force_x), room);
    update_lanes(block, next->vy + begin, sl_add_springs(sl_load_lanes(next->vy + begin, room), block->force_y), room);
    update_lanes(block, next->holds + begin, (SlReal)(block->holds * block->own_bonds), room);
    update_lanes(block, next->holders + begin, (SlReal)holders, room);
}

SL_INLINE void place_block(Block *block, SlReal x, SlReal y, int count)
{
    block->count = count;
    block->x = sl_snap(sl_first_lanes(x, count));
    block->y = sl_snap(sl_first_lanes(y, count));
    block->box = (SlReachBox){-sl_floats_highest(-block->x)[0], -sl_floats_highest(-block->y)[0],
                              sl_floats_highest(block->x)[0], sl_floats_highest(block->y)[0]};
}

void SL_SIMD_NAME(sl_feel_bonds_all)(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end)
{
    const SlParticles *all = crowd->particles;
    Block block;
    for (int first = begin; first < end; first += block.count) {
        const int count = sl_block_size(crowd->bins, all, 0, first, end);
        place_block(&block, sl_floats_load(all->x + first), sl_floats_load(all->y + first), count);
        block.begin = first;
        block.ids = (SlBits)sl_first_lanes((SlReal)sl_column_lanes(all->id, first), count);
        block.present = sl_species_present(all, crowd->laws->table.species_count, first, count);
        feel_bonds(crowd, &block, next, end - first);
    }
}

// The particles for which the chance of some `touch` line came up.
typedef struct Triers {
    float x[SL_LIVE_BATCH + SL_LANES], y[SL_LIVE_BATCH + SL_LANES];
    int indexes[SL_LIVE_BATCH + SL_LANES];
    uint32_t lines[SL_LIVE_BATCH + SL_LANES]; // as bits of `worth_trying`
    int count;
} Triers;

SL_INLINE uint32_t bit_of(const SlCreatureLaws *laws, int species, int trigger)
{
    return 1U << (trigger - laws->first_trigger[species]) % 32;
}

SL_INLINE void roll_for_touches(const SlHostCrowd *crowd, const SlParticles *next, int first, int count, Triers *triers)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlParticles *all = crowd->particles;
    const SlInts kinds = sl_floats_widen(all->species + first);
    const SlInts is_loose = next->holds ? (SlBits)sl_load_lanes(next->holds + first, count) == 0 : (SlInts){0} - 1;
    const SlBits dice = sl_dice_of(sl_column_lanes(all->id, first));
    SlBits lines = {0};
    for (uint64_t left = sl_species_present(all, crowd->laws->table.species_count, first, count); left;
         left &= left - 1) {
        const int species = __builtin_ctzll(left);
        for (int trigger = laws->first_trigger[species]; trigger < laws->first_when[species]; trigger++) {
            const SlTriggerTest *test = &laws->triggers[trigger];
            const SlInts tries = (kinds == species) & SL_CHANCE_COMES_UP(*test, trigger, dice, crowd->step.key) &
                                 (is_loose | -(test->joins_as < 0));
            lines |= (SlBits)tries & bit_of(laws, species, trigger);
        }
    }
    const unsigned trying = ~sl_equal_lanes(lines, 0) & ((1U << count) - 1);
    const int place = triers->count;
    sl_floats_store(triers->x + place, sl_floats_pack(sl_floats_load(all->x + first), trying));
    sl_floats_store(triers->y + place, sl_floats_pack(sl_floats_load(all->y + first), trying));
    sl_store_lanes(triers->indexes + place, sl_floats_pack((SlReal)(sl_lane_numbers() + first), trying), SL_LANES);
    sl_store_lanes(triers->lines + place, sl_floats_pack((SlReal)lines, trying), SL_LANES);
    triers->count += sl_floats_count(trying);
}

// So that a whole vector can be read from any of them on.
SL_INLINE void clear_tail(Triers *triers)
{
    void *const tails[] = {triers->x + triers->count, triers->y + triers->count, triers->indexes + triers->count,
                           triers->lines + triers->count};
    for (int i = 0; i < SL_COUNT_OF(tails); i++) { memset(tails[i], 0, sizeof(SlReal)); }
}

// As many as lie together along one strip.
SL_INLINE int block_of_triers(const Triers *triers, int first, float strip_height)
{
    const int count = SL_MIN(triers->count - first, SL_LANES);
    const SlReal x = sl_floats_load(triers->x + first), y = sl_floats_load(triers->y + first);
    const unsigned apart = sl_floats_less(sl_real(WIDEST_BLOCK * strip_height), sl_magnitude(x - x[0])) |
                           sl_floats_less(sl_real(2 * strip_height), sl_magnitude(y - y[0]));
    return __builtin_ctz(apart | 1U << count);
}

// A `touch` line, and a bit for each lane that may be trying it.
typedef struct Try {
    const SlTriggerTest *test;
    uint32_t bit; // its own in `worth_trying`
    unsigned lanes;
} Try;

SL_INLINE int list_tries(const SlHostCrowd *crowd, const Block *block, SlBits lines, Try *tries)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    SlInts kinds = {0};
    uint64_t present = 0;
    for (int lane = 0; lane < SL_LANES; lane++) {
        const int species = crowd->particles->species[block->indexes[lane]];
        kinds[lane] = species;
        present |= UINT64_C(1) << species;
    }
    int count = 0;
    for (; present; present &= present - 1) {
        const int species = __builtin_ctzll(present);
        const unsigned members = sl_equal_lanes((SlBits)kinds, (uint32_t)species) & ((1U << block->count) - 1);
        for (int trigger = laws->first_trigger[species]; trigger < laws->first_when[species]; trigger++) {
            const uint32_t bit = bit_of(laws, species, trigger);
            tries[count] = (Try){&laws->triggers[trigger], bit, members & sl_equal_lanes(lines & bit, bit)};
            count += tries[count].lanes != 0;
        }
    }
    return count;
}

// `worth_trying` starts at the particle `begin`.
SL_INLINE void feel_touches(const SlHostCrowd *crowd, Block *block, SlBits lines, uint32_t *worth_trying, int begin)
{
    Try tries[SL_MAX_TRIGGERS];
    const int count = list_tries(crowd, block, lines, tries);
    uint64_t wanted = 0;
    float reach = 0;
    for (const Try *one = tries; one < tries + count; one++) {
        wanted |= UINT64_C(1) << one->test->partner;
        reach = SL_MAX(reach, one->test->range);
        block->nearest[one->test->partner] = sl_real(INFINITY);
    }
    search_around(crowd, block, reach, wanted, FOR_TOUCHES);
    for (const Try *one = tries; one < tries + count; one++) {
        unsigned lanes =
            one->lanes & sl_floats_less(block->nearest[one->test->partner], sl_real(one->test->range_squared));
        for (; lanes; lanes &= lanes - 1) { worth_trying[block->indexes[__builtin_ctz(lanes)] - begin] |= one->bit; }
    }
}

// The chances come first, since they spare most of the search.
void SL_SIMD_NAME(sl_feel_touches_all)(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end,
                                       uint32_t *worth_trying)
{
    Triers triers;
    triers.count = 0;
    for (int first = begin; first < end; first += SL_LANES) {
        roll_for_touches(crowd, next, first, SL_MIN(end - first, SL_LANES), &triers);
    }
    clear_tail(&triers);
    const float strip_height = sl_grid_of(crowd->bins, crowd->particles->species[begin])->strip_height;
    Block block = {0};
    for (int first = 0; first < triers.count; first += block.count) {
        const int count = block_of_triers(&triers, first, strip_height);
        place_block(&block, sl_floats_load(triers.x + first), sl_floats_load(triers.y + first), count);
        block.indexes = (SlInts)sl_first_lanes(sl_load_lanes(triers.indexes + first, SL_LANES), count);
        feel_touches(crowd, &block, (SlBits)sl_load_lanes(triers.lines + first, SL_LANES), worth_trying, begin);
    }
}
