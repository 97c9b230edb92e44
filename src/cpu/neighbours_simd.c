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

typedef struct Block {
    SlReal x, y; // snapped
    SlInts species;
    SlBits ids;
    int begin, count;
    SlReachBox box;
    uint64_t present; // a bit for each species
    bool crosses;     // the search at hand reaches across a wrapped edge

    SlBits holds, force_x, force_y, own_bonds, holders;
    SlInts was_held;
SlReal stiffest;
SlReal nearest[SL_KINDS]; // the squared distance to each species that is touched
} Block;

typedef enum Search { FOR_BONDS, FOR_TOUCHES } Search;

SL_INLINE SlReal apart(const Block *block, SlReal own, SlReal other, float side)
{
    return block->crosses ? sl_nearest_image(own - other, sl_real(side)) : own - other;
}

SL_INLINE SlReal bond_row(const SlHostCrowd *crowd, const Block *block, const float *table, int species)
{
    return sl_floats_look_up(table + species * SL_KINDS, crowd->laws->table.species_count, block->species);
}

// sl_add_bond for every lane.
SL_INLINE void add_bonds_with(const SlHostCrowd *crowd, Block *block, int other)
{
    const SlLaws *laws = crowd->laws;
    const SlParticles *all = crowd->particles;
    const SlInts is_holder = block->holds == all->id[other] + 1, is_held = (block->ids + 1 == all->holds[other]) & block->was_held;
    const int species = all->species[other];
    const SlReal length = sl_floats_choose(is_holder, bond_row(crowd, block, laws->bond_length_by_held, species),
        sl_floats_choose(is_held, bond_row(crowd, block, laws->creatures.bond_length, species), sl_real(0)));
    const SlReal stiffness = sl_floats_choose(is_holder, bond_row(crowd, block, laws->bond_stiffness_by_held, species),
                                              bond_row(crowd, block, laws->creatures.bond_stiffness, species));
    const SlReal stiffest = sl_min(block->stiffest, sl_real(laws->creatures.stiffest[all->holders[other]]));
    const SlSpring spring = sl_spring(apart(block, block->x, sl_snap(sl_real(all->x[other])), laws->creatures.width),
                                      apart(block, block->y, sl_snap(sl_real(all->y[other])), laws->creatures.height),
                                      length, sl_min(stiffness, stiffest));
    block->force_x += spring.x;
    block->force_y += spring.y;
    block->own_bonds += spring.is_intact & (SlBits)is_holder;
    block->holders += spring.is_intact & ~(SlBits)is_holder;
}

SL_INLINE void add_bonds(const SlHostCrowd *crowd, Block *block, List *list)
{
    const SlParticles *all = crowd->particles;
    const SlBits holds = block->holds, names = block->ids + 1;
    int linked = 0;
    for (int n = 0; n < list->count; n++) { // no branch: which are linked cannot be foreseen
        const int other = list->indexes[linked] = list->indexes[n];
        linked += (sl_equal_lanes(holds, all->id[other] + 1) | sl_equal_lanes(names, all->holds[other])) != 0;
    }
    for (int n = 0; n < linked; n++) { add_bonds_with(crowd, block, list->indexes[n]); }
}

SL_INLINE void find_nearest(const SlHostCrowd *crowd, Block *block, const List *list)
{
    const SlParticles *all = crowd->particles;
    const SlInts own = sl_lane_numbers() + block->begin;
    for (int n = 0; n < list->count; n++) {
        const int other = list->indexes[n];
        const SlReal squared = sl_squared_distance(
            apart(block, block->x, sl_snap(sl_real(all->x[other])), crowd->laws->creatures.width),
            apart(block, block->y, sl_snap(sl_real(all->y[other])), crowd->laws->creatures.height));
        SlReal *nearest = &block->nearest[all->species[other]];
        *nearest = sl_min(*nearest, sl_floats_choose(own == other, sl_real(INFINITY), squared));
    }
}

SL_INLINE void use_list(const SlHostCrowd *crowd, Block *block, List *list, Search search)
{
    if (search == FOR_BONDS) {
        add_bonds(crowd, block, list);
    } else {
        find_nearest(crowd, block, list);
    }
    list->count = 0;
}

SL_INLINE unsigned lanes_between(const Block *block, SlReal position, float low, float high, float side)
{
    return sl_floats_less(sl_magnitude(apart(block, position, sl_real((low + high) / 2), side)), sl_real((high - low) / 2));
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
    block->crosses = laws->wrap && (box.left < 0 || box.top < 0 || box.right >= laws->width || box.bottom >= laws->height);
    List list;
    list.count = 0;
    for (SlRuns runs = sl_runs_in(crowd->bins, box, laws->width, laws->height, laws->wrap); sl_runs_next(&runs);) {
        for (int i = runs.begin; i < runs.end; i += SL_LANES) {
            unsigned near = (1U << SL_MIN(runs.end - i, SL_LANES)) - 1; // the bins are fine enough along x
            near &= lanes_between(block, sl_floats_load(all->y + i), box.top, box.bottom, laws->height);
            if (search == FOR_TOUCHES) { near &= lanes_of_species(wanted, sl_floats_widen(all->species + i)); }
            sl_store_lanes(list.indexes + list.count, sl_floats_pack((SlFloats)(sl_lane_numbers() + i), near), SL_LANES);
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
    const SlInts old_holders = (SlInts)sl_first_lanes((SlReal)sl_column_lanes(crowd->particles->holders, begin), block->count);
    block->holds = (SlBits)sl_first_lanes((SlReal)sl_column_lanes(crowd->particles->holds, begin), block->count);
    if (sl_equal_lanes(block->holds | (SlBits)old_holders, 0) == (1U << SL_LANES) - 1) { return; }
    block->was_held = old_holders > 0;
block->stiffest = sl_floats_look_up(laws->stiffest, SL_MAX_HOLDERS + 1, old_holders);
    block->force_x = block->force_y = block->own_bonds = block->holders = (SlBits){0};
    float reach = 0;
    for (uint64_t left = block->present; left; left &= left - 1) { reach = SL_MAX(reach, laws->bond_reach[__builtin_ctzll(left)]); }
    search_around(crowd, block, reach, 0, FOR_BONDS);
    const SlBits holders = block->holders - sl_at_least_0(block->holders - SL_MAX_HOLDERS);
    update_lanes(block, next->vx + begin, sl_add_springs(sl_load_lanes(next->vx + begin, room), block->force_x), room);
    update_lanes(block, next->vy + begin, sl_add_springs(sl_load_lanes(next->vy + begin, room), block->force_y), room);
    update_lanes(block, next->holds + begin, (SlReal)(block->holds * block->own_bonds), room);
    update_lanes(block, next->holders + begin, (SlReal)holders, room);
}

SL_INLINE SlBits feel_touches(const SlHostCrowd *crowd, Block *block)
{
    const SlLaws *laws = crowd->laws;
    SlBits worth_trying = {0};
    uint64_t wanted = 0;
    float reach = 0;
    for (uint64_t left = block->present; left; left &= left - 1) {
        wanted |= laws->touched_species[__builtin_ctzll(left)];
        reach = SL_MAX(reach, laws->touch_reach[__builtin_ctzll(left)]);
    }
    if (!wanted) { return worth_trying; }
    for (uint64_t left = wanted; left; left &= left - 1) { block->nearest[__builtin_ctzll(left)] = sl_real(INFINITY); }
    search_around(crowd, block, reach, wanted, FOR_TOUCHES);
    const SlBits dice = sl_dice_of(block->ids);
    for (uint64_t left = block->present; left; left &= left - 1) {
        const int species = __builtin_ctzll(left), first = laws->creatures.first_trigger[species];
        for (int trigger = first; trigger < laws->creatures.first_when[species]; trigger++) {
            const SlTriggerTest *test = &laws->creatures.triggers[trigger];
            const SlInts holds = (block->species == species) & (block->nearest[test->partner] < test->range_squared) &
                                 SL_CHANCE_COMES_UP(*test, trigger, dice, crowd->step.key);
            worth_trying |= (SlBits)holds & 1U << (trigger - first) % 32;
        }
    }
    return worth_trying;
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

void SL_SIMD_NAME(sl_feel_all)(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end, uint32_t *worth_trying)
{
    Block block;
    for (int first = begin; first < end; first += block.count) {
        load_block(crowd, &block, first, sl_block_size(crowd->bins, crowd->particles, 0, first, end));
        if (next->holds) { feel_bonds(crowd, &block, next, end - first); }
        sl_store_lanes(worth_trying + (first - begin), (SlReal)feel_touches(crowd, &block), SL_LANES);
    }
}
