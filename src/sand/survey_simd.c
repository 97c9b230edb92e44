// Finds what moves in this step: the moving cells, the bubbles, and where sleeping liquid is to wake.
// It changes no cell. What it notes for other rows is added atomically.
#include "sand/tiles.h"

enum { COVER_ROWS = 3, TALLEST_BUBBLE = 64 };

static void note_waking(SlSand *sand, int row, int segment, SlMask cells)
{
    if (!cells) { return; }
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    sl_add_bits(&sl_occupancy(sand, place)->waking, cells);
    sl_add_bits(&sand->momentum.tiles[row / SL_TILE_ROWS].waking, sl_bit(segment));
}

SL_INLINE SlMask wet_cells(const SlSand *sand, int place) { return sl_bytes_have(sl_motion_at(sand, place), SL_WET); }
SL_INLINE SlMask gas_cells(const SlSand *sand, int place)
{
    return sl_bytes_have(sl_motion_at(sand, place), SL_DRIFTS);
}

// Resting liquid that nothing holds back: at a cliff of itself, or at a hole in its tank.
static SlMask unheld_liquid(const SlSand *sand, int place, SlMask resting)
{
    const int above = place - sand->stride, below = place + sand->stride;
    // Only under its own kind, as the automaton asks before it fills a hole. Else one that it leaves would wake it for
    // ever.
    resting &= sl_same_material(sl_bytes_load(sand->cells + place), sl_bytes_load(sand->cells + above));
    SlMask unheld = 0;
    for (int side = -1; side <= 1; side += 2) {
        const SlMask exposed = resting & sl_airy_cells(sand, place + side);
        if (!exposed) { continue; }
        const SlMask open_above = sl_airy_cells(sand, above + side);
        const SlMask cliff = open_above & sl_airy_cells(sand, below + side) & wet_cells(sand, below);
        unheld |= exposed & (cliff | ~(open_above | wet_cells(sand, above + side)));
    }
    return unheld;
}

static void note_bubbles(SlSand *sand, int row, int segment, SlMask cells)
{
    sl_add_bits(&sl_occupancy(sand, sl_place(sand, segment * SL_SEGMENT_CELLS, row))->bubbles, cells);
    sl_activate(sand, row, segment, cells);
}

// Liquid, and the bubbles of the last step.
SL_INLINE SlMask covering_cells(const SlSand *sand, int place)
{
    return wet_cells(sand, place) | (gas_cells(sand, place) & sl_moving_cells(sand, place));
}

// A bubble stays one while it is covered. Other gas becomes one under a cover that is not falling, down to the next
// thing that is not gas, unless that is air.
static void find_bubbles(SlSand *sand, int row, int segment, SlMask covers, SlMask resting)
{
    const int stride = sand->stride, place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    for (int up = 1; covers && up < COVER_ROWS; up++) { covers &= covering_cells(sand, place - up * stride); }
    if (!covers) { return; }
    const SlMask old =
        covers & sl_moving_cells(sand, place + stride) & ~sl_is_empty(sl_bytes_load(sand->cells + place + 2 * stride));
    if (old) { note_bubbles(sand, row + 1, segment, old); }
    covers &= ~old & SL_MASK_OF_SHORTS(lane, sl_shorts_load(sand->vy + place + lane) < (int16_t)(2 * SL_ONE_CELL));
    SlMask columns[TALLEST_BUBBLE], sealed = 0;
    int height = 0;
    for (SlMask going = covers; going && height < TALLEST_BUBBLE; height++) {
        columns[height] = going;
        const int next = place + (height + 2) * stride;
        const SlMask ends = going & ~gas_cells(sand, next);
        // A single cell just trades places with sleeping liquid.
        sealed |= ends & ~sl_is_empty(sl_bytes_load(sand->cells + next)) & ~(height == 0 ? resting : 0);
        going &= ~ends;
    }
    for (int i = 0; i < height && columns[i] & sealed; i++) {
        note_bubbles(sand, row + 1 + i, segment, columns[i] & sealed);
    }
}

static void survey_liquid(SlSand *sand, int row, int segment, SlBytes motion, SlMask moving)
{
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    const SlMask wet = sl_bytes_have(motion, SL_WET),
                 covers = (wet | (moving & sl_bytes_have(motion, SL_DRIFTS))) & gas_cells(sand, place + sand->stride);
    if (covers) { find_bubbles(sand, row, segment, covers, ~moving); }
    const SlMask resting = wet & ~moving & sl_bytes_have(motion, SL_FLOWS) & sl_bytes_have(motion, SL_SLIDES);
    const SlMask unheld = resting ? unheld_liquid(sand, place, resting) : 0;
    if (!unheld) { return; }
    // A body that has just gone to sleep gets time to fill its crannies, or they would wake it for ever.
    sl_add_bits(&sand->restless[row], sl_bit(segment));
    if (sand->step % SL_CALM_PERIOD == 0 || sand->momentum.tiles[row / SL_TILE_ROWS].disturbed >> segment & 1) {
        note_waking(sand, row, segment, unheld);
    }
}

// Wakes the liquid beside a mass of moving cells.
static void press_sideways(SlSand *sand, int row, int segment, SlMask mass)
{
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    for (int side = -1; side <= 1; side += 2) {
        SlMask touching = mass & ~sl_moving_cells(sand, place + side);
        if (!touching || !(touching &= wet_cells(sand, place + side))) { continue; }
        note_waking(sand, row, segment, side > 0 ? touching << 1 : touching >> 1);
        note_waking(sand, row, segment + side, side > 0 ? touching >> 63 : touching << 63);
    }
}

// The cells of a tile whose blocks were under some depth of liquid in the last step.
static SlMask pressed_cells(const SlMomentum *momentum, int row, int segment)
{
    static const float DEEP = 0.125F; // eight rows of water
    const float *pressures = momentum->blocks[SL_BLOCK_PRESSURE] + sl_block_at(momentum, row, segment);
    return SL_MASK_OF(i, sl_part_test_of_ints(sl_floats_load(pressures + i * SL_LANES) > DEEP));
}

// Wakes the liquid that a mass is beside, or could reach by falling in this step. Single drops wake nothing.
// `moving` has the tile's rows, and the two above them.
static void find_impacts(SlSand *sand, int top, int segment, const SlMask *moving)
{
    const SlMask pressed = pressed_cells(&sand->momentum, top / SL_TILE_ROWS, segment);
    SlMask falling = 0;
    for (int y = 0; y < SL_TILE_ROWS || (falling && y < SL_TILE_ROWS + SL_REACH_CELLS); y++) {
        const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, top + y);
        falling &= ~(y < SL_TILE_ROWS ? moving[y] : sl_moving_cells(sand, place));
        if (falling) {
            const SlBytes motion = sl_motion_at(sand, place);
            note_waking(sand, top + y, segment, falling & sl_bytes_have(motion, SL_WET));
            falling &= sl_airy_cells(sand, place);
        }
        if (y >= SL_TILE_ROWS) { continue; }
        const SlMask tall = moving[y] & moving[y - 1] & moving[y - 2], mass = tall & (tall << 1 | tall >> 1);
        const SlMask pressing = mass | (moving[y] & pressed);
        if (pressing) { press_sideways(sand, top + y, segment, pressing); }
        falling |= mass;
    }
}

static void survey_tile(SlSand *sand, int row, int segment)
{
    const int top = row * SL_TILE_ROWS, place = sl_tile_place(sand, row, segment);
    SlMask masks[2 + SL_TILE_ROWS], *moving = masks + 2, any = 0;
    bool has_rubble = false;
    for (int y = 0; y < SL_TILE_ROWS; y++) {
        any |= moving[y] = sl_moving_cells(sand, place + y * sand->stride);
        const SlBytes motion = sl_motion_at(sand, place + y * sand->stride);
        const int below = place + (y + SL_TILE_ROWS) * sand->stride;
        __builtin_prefetch(sand->vy + below), __builtin_prefetch(sand->vy + below + SL_SEGMENT_CELLS / 2);
        __builtin_prefetch(sand->cells + below), __builtin_prefetch(sl_occupancy(sand, below));
        if (sl_bytes_have(motion, SL_WET) | moving[y]) { survey_liquid(sand, top + y, segment, motion, moving[y]); }
        if (sl_bytes_have(motion, SL_IS_RUBBLE)) { has_rubble = true; }
    }
    if (has_rubble) { sl_add_bits(&sand->momentum.tiles[row].rubble, sl_bit(segment)); }
    if (!any) { return; }
    sl_activate(sand, top, segment, any);
    for (int y = -2; y < 0; y++) { moving[y] = sl_moving_cells(sand, place + y * sand->stride); }
    find_impacts(sand, top, segment, moving);
}

void sl_survey_tiles(SlSand *sand, int row, SlSegments strip)
{
    const SlSegments *awake = sand->awake + row * SL_TILE_ROWS;
    for (SlSegments left = (awake[0] | awake[1] | awake[2] | awake[3]) & strip; left;) {
        survey_tile(sand, row, sl_take_bit(&left, 1));
    }
}
