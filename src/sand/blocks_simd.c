// From cells to blocks: what each block holds, and how fast that crosses each of its faces.
#include "sand/tiles.h"

enum { WHOLE_BLOCK = 0xffff, ROW_OF_BLOCK = 0xf, COLUMN_OF_BLOCK = 0x1111 };

static const float COHESION = 0.125F; // the suction that a liquid bears, which keeps its crests whole

// A block's cells are bits, row by row. Pressure acts only in its largest part, and so never crosses a thin wall.
static int find_largest_part(int open)
{
    int largest = 0;
    for (int left = open; left;) {
        int part = left & -left;
        for (int before = 0; part != before;) {
            before = part;
            part |= (part << 1 & ~COLUMN_OF_BLOCK) | (part >> 1 & ~(COLUMN_OF_BLOCK << 3)) | part << 4 | part >> 4;
            part &= open;
        }
        left &= ~part;
        if (__builtin_popcount(part) > __builtin_popcount(largest)) { largest = part; }
    }
    return largest;
}

SL_INLINE int largest_part(int open)
{
    static uint16_t known[WHOLE_BLOCK + 1]; // threads that race write the same value
    int part = __atomic_load_n(&known[open], __ATOMIC_RELAXED);
    if (!part && open) { __atomic_store_n(&known[open], part = find_largest_part(open), __ATOMIC_RELAXED); }
    return part;
}

// Fills in the occupancy of a tile's rows. Returns whether it has gas that does not move.
static bool find_occupancy(const SlSand *sand, int place, bool is_active)
{
    SlMask gas = 0;
    for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
        SlOccupancy *occupancy = sl_occupancy(sand, place);
        const SlBytes motion = sl_motion_at(sand, place);
        const SlMask drifting = sl_bytes_have(motion, SL_DRIFTS);
        const SlMask moving =
            is_active ? (sl_moving_cells(sand, place) & sl_bytes_have(motion, SL_FALLS)) | occupancy->bubbles : 0;
        occupancy->open = moving | drifting | sl_is_empty(sl_bytes_load(sand->cells + place));
        occupancy->moving = occupancy->pooled = moving;
        occupancy->bubbles = 0;
        gas |= drifting & ~moving;
    }
    return gas;
}

static void find_main_parts(const SlSand *sand, int place, int32_t *parts)
{
    SlOccupancy *rows[SL_TILE_ROWS];
    SlMask all_open = UINT64_MAX;
    for (int y = 0; y < SL_TILE_ROWS; y++) {
        all_open &= (rows[y] = sl_occupancy(sand, place + y * sand->stride))->open;
    }
    for (int block = 0; block < SL_TILE_BLOCKS; block++) { parts[block] = WHOLE_BLOCK; }
    for (SlMask left = ~all_open; left;) {
        const int block = __builtin_ctzll(left) / SL_AIR_SIDE, lane = block * SL_AIR_SIDE;
        left &= ~((SlMask)ROW_OF_BLOCK << lane);
        int open = 0;
        for (int y = 0; y < SL_TILE_ROWS; y++) { open |= (int)(rows[y]->open >> lane & ROW_OF_BLOCK) << 4 * y; }
        const int orphans = open ^ (parts[block] = largest_part(open));
        for (int y = 0; orphans && y < SL_TILE_ROWS; y++) {
            rows[y]->pooled &= ~((SlMask)(orphans >> 4 * y & ROW_OF_BLOCK) << lane);
        }
    }
}

SL_INLINE SlInts count_bits(SlInts bits)
{
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0f0f;
    return (bits + (bits >> 8)) & 0x1f;
}

SL_INLINE SlInts main_parts_at(const SlMomentum *momentum, int block)
{
    SlInts parts;
    memcpy(&parts, momentum->main_parts + block, sizeof parts);
    return parts;
}

// Over pairs of columns. A cell counts 1, 3, 5 or 7 eighths toward the far face, the more the nearer it is.
typedef struct Sums {
    SlInts count, wet, mass, momentum[2], far_mass[2], far_momentum[2];
} Sums;

SL_INLINE Sums sum_columns(const SlSand *sand, int place, int lane, uint8_t masses[][SL_SEGMENT_CELLS],
                           const SlMask *wet_cells)
{
    const SlShorts ones = sl_shorts_all(1), across = (sl_shorts_numbered() & 3) * 2 + 1;
    SlShorts count = {0}, wet = {0}, mass = {0}, far_mass = {0};
    Sums sums = {0};
#pragma GCC unroll 4
    for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
        const SlShorts own = sl_shorts_of_bytes(masses[y] + lane), down = own * (int16_t)(2 * y + 1);
        const SlShorts vx = sl_shorts_load(sand->vx + place + lane);
        const SlShorts vy = sl_shorts_load(sand->vy + place + lane) + (int16_t)SL_GRAVITY;
        wet -= sl_shorts_of_mask(wet_cells[y] >> lane);
        count += sl_shorts_min(own, ones), mass += own, far_mass += down;
        sums.momentum[SL_ACROSS] += sl_shorts_dot_pairs(own, vx);
        sums.momentum[SL_DOWN] += sl_shorts_dot_pairs(own, vy);
        sums.far_momentum[SL_ACROSS] += sl_shorts_dot_pairs(own * across, vx);
        sums.far_momentum[SL_DOWN] += sl_shorts_dot_pairs(down, vy);
    }
    sums.count = sl_shorts_dot_pairs(count, ones);
    sums.wet = sl_shorts_dot_pairs(wet, ones);
    sums.mass = sl_shorts_dot_pairs(mass, ones);
    sums.far_mass[SL_ACROSS] = sl_shorts_dot_pairs(mass, across);
    sums.far_mass[SL_DOWN] = sl_shorts_dot_pairs(far_mass, ones);
    return sums;
}

SL_INLINE SlFloats total(SlInts low, SlInts high) { return sl_floats_of_ints(sl_ints_add_pairs(low, high)); }

SL_INLINE void store_sums(const SlMomentum *momentum, int block, const Sums *low, const Sums *high)
{
    float *const *blocks = momentum->blocks;
    const SlFloats one = sl_floats_all(1), count = total(low->count, high->count), mass = total(low->mass, high->mass);
    const SlFloats room = sl_floats_of_ints(count_bits(main_parts_at(momentum, block)));
    sl_floats_store(blocks[SL_BLOCK_COUNT] + block, count);
    sl_floats_store(blocks[SL_BLOCK_TEARING] + block,
                    sl_floats_where(total(low->wet, high->wet) > 0, sl_floats_all(-COHESION)));
    sl_floats_store(blocks[SL_BLOCK_ROOM] + block, room);
    sl_floats_store(blocks[SL_BLOCK_FILL] + block, count / sl_floats_max(room, one));
    sl_floats_store(blocks[SL_BLOCK_MASS] + block, mass * 8);
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        const SlFloats whole = total(low->momentum[axis], high->momentum[axis]);
        const SlFloats mean =
            (whole - mass * (float)(axis * SL_GRAVITY)) / (sl_floats_max(mass, one) * (float)SL_ONE_CELL);
        sl_floats_store(blocks[SL_BLOCK_VX + axis] + block, mean);
        sl_floats_store(blocks[SL_BLOCK_MOMENTUM + axis] + block, whole * 8);
        sl_floats_store(blocks[SL_BLOCK_FAR_MASS + axis] + block, total(low->far_mass[axis], high->far_mass[axis]));
        sl_floats_store(blocks[SL_BLOCK_FAR_MOMENTUM + axis] + block,
                        total(low->far_momentum[axis], high->far_momentum[axis]));
    }
}

static void sum_tile(const SlSand *sand, int place, int block)
{
    _Alignas(SlBytes) uint8_t masses[SL_TILE_ROWS][SL_SEGMENT_CELLS];
    SlMask wet[SL_TILE_ROWS];
    for (int y = 0; y < SL_TILE_ROWS; y++) {
        const int here = place + y * sand->stride;
        const SlBytes all = sl_look_up(&sand->tables->mass, sl_bytes_load(sand->cells + here));
        wet[y] = sl_occupancy(sand, here)->pooled & sl_bytes_have(sl_motion_at(sand, here), SL_WET | SL_DRIFTS);
        sl_bytes_store(masses[y], sl_bytes_choose(sl_occupancy(sand, here)->pooled, all, sl_bytes_all(0)));
    }
    for (int lane = 0; lane < SL_SEGMENT_CELLS; lane += 2 * SL_SHORT_LANES) {
        const Sums low = sum_columns(sand, place, lane, masses, wet);
        const Sums high = sum_columns(sand, place, lane + SL_SHORT_LANES, masses, wet);
        store_sums(&sand->momentum, block + lane / SL_AIR_SIDE, &low, &high);
    }
}

void sl_gather_blocks(SlSand *sand, int row, SlSegments strip)
{
    SlMomentum *momentum = &sand->momentum;
    const SlTileRow *tiles = &momentum->tiles[row];
    for (SlSegments left = tiles->was_measured & ~tiles->active & strip; left;) {
        const int segment = sl_take_bit(&left, 1);
        momentum->ages[sl_tile_at(momentum, row, segment)] = (SlTileAges){0};
        for (int field = 0; field < SL_BLOCK_FIELDS; field++) {
            memset(momentum->blocks[field] + sl_block_at(momentum, row, segment), 0, SL_TILE_BLOCKS * sizeof(float));
        }
    }
    bool has_gas = false;
    for (SlSegments left = tiles->region & strip; left;) {
        const int segment = sl_take_bit(&left, 1), place = sl_tile_place(sand, row, segment);
        const int block = sl_block_at(momentum, row, segment);
        const bool is_active = tiles->active >> segment & 1;
        has_gas |= find_occupancy(sand, place, is_active);
        if ((sl_widen(tiles->active) | tiles[-1].active | tiles[1].active) >> segment & 1) {
            find_main_parts(sand, place, momentum->main_parts + block);
        }
        if (is_active) { sum_tile(sand, place, block); }
    }
    if (has_gas && !__atomic_load_n(&momentum->has_gas, __ATOMIC_RELAXED)) {
        __atomic_store_n(&momentum->has_gas, true, __ATOMIC_RELAXED);
    }
}

// The cells that can cross between two blocks. A face is no wider than the line of cells behind it on either side.
SL_INLINE SlFloats aperture(SlInts near, SlInts far, int axis)
{
    const int line = axis == SL_ACROSS ? COLUMN_OF_BLOCK : ROW_OF_BLOCK, step = axis == SL_ACROSS ? 1 : SL_AIR_SIDE;
    if (!sl_ints_any((near & far) ^ (int)WHOLE_BLOCK)) { return sl_floats_all(SL_AIR_SIDE); }
    const SlFloats touching = sl_floats_of_ints(count_bits(near >> 3 * step & far & line));
    const SlFloats behind = sl_floats_min(sl_floats_of_ints(count_bits(near >> 2 * step & line)),
                                          sl_floats_of_ints(count_bits(far >> step & line)));
    return sl_floats_min(touching, sl_floats_max(behind, sl_floats_all(1)));
}

SL_INLINE void measure_face(const SlMomentum *m, int near, int axis)
{
    const int far = near + (axis == SL_ACROSS ? 1 : m->stride);
    const int far_mass = SL_BLOCK_FAR_MASS + axis, far_momentum = SL_BLOCK_FAR_MOMENTUM + axis;
    const SlFloats one = sl_floats_all(1);
    const SlFloats count = sl_block_field(m, SL_BLOCK_COUNT, near) + sl_block_field(m, SL_BLOCK_COUNT, far);
    const SlFloats width = sl_floats_where(count > 0, aperture(main_parts_at(m, near), main_parts_at(m, far), axis));
    const SlFloats momentum = sl_block_field(m, far_momentum, near) +
                              (sl_block_field(m, SL_BLOCK_MOMENTUM + axis, far) - sl_block_field(m, far_momentum, far));
    const SlFloats mass =
        sl_block_field(m, far_mass, near) + (sl_block_field(m, SL_BLOCK_MASS, far) - sl_block_field(m, far_mass, far));
    // At a surface, the pressure falls to 0 before it gets to the far block's centre.
    const SlFloats fills = sl_block_field(m, SL_BLOCK_FILL, near) + sl_block_field(m, SL_BLOCK_FILL, far);
    const SlFloats depth = sl_floats_choose(sl_is_liquid(m, near) & sl_is_liquid(m, far), one,
                                            sl_floats_min(sl_floats_max(fills - 0.5F, sl_floats_all(0.125F)), one));
    const SlFloats masses = sl_block_field(m, SL_BLOCK_MASS, near) + sl_block_field(m, SL_BLOCK_MASS, far);
    const SlFloats ease = count * (8.0F * SL_WATER_MASS) / sl_floats_max(masses * depth, one);
    const SlFloats flow = momentum / (sl_floats_max(mass, one) * (float)SL_ONE_CELL);
    sl_floats_store(m->blocks[SL_FACE_APERTURE + axis] + near, width);
    sl_floats_store(m->blocks[SL_FACE_FLOW + axis] + near, sl_floats_where(width > 0, flow));
    sl_floats_store(m->blocks[SL_FACE_EASE + axis] + near,
                    sl_floats_where((width > 0) & (sl_is_liquid(m, near) | sl_is_liquid(m, far)), ease));
}

void sl_measure_faces(SlSand *sand, int row, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    for (SlSegments left = momentum->tiles[row].measured & strip; left;) {
        const int first = sl_block_at(momentum, row, sl_take_bit(&left, 1));
        for (int block = first; block < first + SL_TILE_BLOCKS; block += SL_LANES) {
            measure_face(momentum, block, SL_ACROSS);
            measure_face(momentum, block, SL_DOWN);
        }
    }
}
