// The passes that only read the grid, and the table of them all.
#include "dual/random.h"
#include "sand/tiles.h"

// Where a liquid's `cells` could take the place of the air or the lighter liquid at `place`.
SL_INLINE SlMask lighter(const SlSand *sand, SlBytes cells, int place)
{
    const SlMask liquid = sl_bytes_have(sl_motion_at(sand, place), SL_WET);
    const SlBytes weights = sl_look_up(&sand->tables->weight, cells);
    return sl_airy_cells(sand, place) |
           (liquid & displaces(sand->tables, cells, weights, sl_bytes_load(sand->cells + place)));
}

// Where the liquid is deep and not running down a slope, which would leave a stream dry.
SL_INLINE SlMask calm_cells(const SlSand *sand, SlBytes cells, int place)
{
    enum { GENTLE = 3 }; // columns for one row
    const int below = place + sand->stride;
    const SlMask deep = sl_same_material(cells, sl_bytes_load(sand->cells + below)) &
                        sl_same_material(cells, sl_bytes_load(sand->cells + below + sand->stride));
    const SlMask exposed = lighter(sand, cells, place - 1) | lighter(sand, cells, place + 1);
    return deep & ~(exposed & (lighter(sand, cells, below - GENTLE) | lighter(sand, cells, below + GENTLE)));
}

static SlSegments survey(const SlSand *sand, int row, SlSegments segments, SlSurvey *surveys)
{
    SlSegments wet = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const uint8_t *here = sand->cells + place;
        const SlBytes cells = sl_bytes_load(here);
        const SlMask resting = sl_bytes_have(sl_look_up(&sand->tables->motion, cells), SL_LEVELS) &
                               ~sl_step_flags(sand, place)->airborne & ~sl_moving_cells(sand, place);
        if (!resting) { continue; }
        const SlMask surface = resting & lighter(sand, cells, place - sand->stride);
        surveys[segment] = (SlSurvey){resting, sl_same_material(cells, sl_bytes_load(here - 1)), surface,
                                      surface ? surface & calm_cells(sand, cells, place) : 0};
        wet |= sl_bit(segment);
    }
    return wet;
}

static SlMask choose_for_fill(const SlSand *sand, int place, const SlFill *fill, uint32_t key)
{
    const SlBytes cells = sl_bytes_load(sand->cells + place);
    const bool replaces = fill->replace || fill->material == SL_EMPTY;
    const bool pushes_gas = fill->is_poured && sand->tables->motion.of[fill->material] & SL_FALLS;
    const SlMask able = replaces     ? ~sl_same_material(cells, sl_bytes_all(fill->material))
                        : pushes_gas ? sl_airy_cells(sand, place)
                                     : sl_is_empty(cells);
    if (!able || fill->chance >= 1) { return able; }
    uint8_t won[SL_SEGMENT_CELLS];
    const float chance = fill->chance;
#pragma omp simd
    for (int i = 0; i < SL_SEGMENT_CELLS; i++) { won[i] = sl_random_unit(sl_random(key, place + i)) < chance; }
    return able & sl_bytes_have(sl_bytes_load(won), 1);
}

// The top bytes of the products.
SL_INLINE SlBytePart scale_bytes(SlBytePart a, SlBytePart b)
{
    const SlUshorts even = ((SlUshorts)a & 0xff) * ((SlUshorts)b & 0xff),
                    odd = ((SlUshorts)a >> 8) * ((SlUshorts)b >> 8);
    return (SlBytePart)(even >> 8 | (odd & 0xff00));
}

SL_INLINE SlBytes tints_of(const SlTables *tables, SlBytes cells, SlBytes shades)
{
    const SlBytes first = sl_look_up(&tables->first_tint, cells), scale = sl_look_up(&tables->tint_scale, cells);
    const SlBytes tints = SL_BYTES_OF(i, first.part[i] + scale_bytes(shades.part[i], scale.part[i]));
    const SlBytes last = sl_look_up(&tables->last_tint, cells);
    return sl_bytes_choose(sl_bytes_greater(tints, last) | sl_bytes_greater(first, tints), last, tints);
}

// Fast liquid is lighter, the more so the more air is around it. Each cell's shade shifts the speeds at which that
// sets in, so foam has a ragged edge and does not flicker.
SL_INLINE SlBytes add_foam(const SlSand *sand, int place, SlBytes cells, SlBytes tints)
{
    enum { FROTHS = SL_ONE_CELL / 2, RACES = 4 * SL_ONE_CELL };
    const SlBytes first = sl_look_up(&sand->tables->foam_tint, cells);
    SlMask brisk = 0, racing = 0;
    if (!sl_bytes_nonzero(first)) { return tints; }
    SL_FOR_SHORTS(lane) {
        const SlShorts speed = sl_shorts_magnitude(sl_shorts_load(sand->vx + place + lane)) +
                               sl_shorts_magnitude(sl_shorts_load(sand->vy + place + lane));
        const SlShorts shade = sl_shorts_of_bytes(sand->shades + place + lane);
        brisk |= sl_shorts_mask(speed > shade * 6 + (int16_t)FROTHS) << lane;
        racing |= sl_shorts_mask(speed > (255 - shade) * 96 + (int16_t)RACES) << lane;
    }
    if (!(brisk &= sl_bytes_nonzero(first))) { return tints; }
    const int stride = sand->stride, around[] = {-1, 1, -stride, stride, -3, 3, -3 * stride, 3 * stride};
    SlBytes air = sl_bytes_all(0);
    for (int n = 0; n < SL_COUNT_OF(around); n++) {
        const SlBytes airy = airiness(sand, sl_bytes_load(sand->cells + place + around[n]));
        air = SL_BYTES_OF(i, air.part[i] - airy.part[i]);
    }
    tints = sl_bytes_choose(brisk & (racing | sl_bytes_nonzero(air)), first, tints);
    for (int level = 1; level < SL_FOAM_TINTS; level++) {
        tints = sl_bytes_choose(brisk & sl_bytes_greater(air, sl_bytes_all(3 * level - 1)),
                                SL_BYTES_OF(i, first.part[i] + (uint8_t)level), tints);
    }
    return tints;
}

static void picture_smoke(const SlAir *air, uint8_t *smoke)
{
    const int columns = air->columns;
    for (int row = 0; row < air->rows; row++, smoke += columns) {
        const float *amounts = air->now.fields[SL_SMOKE] + row * air->stride;
        if (!air->now.rows[row].smoky) {
            memset(smoke, 0, columns);
            continue;
        }
#pragma omp simd
        for (int x = 0; x < columns; x++) { smoke[x] = (uint8_t)(int)(amounts[x] * UINT8_MAX); }
    }
}

static void picture(const SlSand *sand, uint8_t *materials, uint8_t *tints, uint8_t *smoke)
{
    const SlTables *tables = sand->tables;
    const int columns = sand->desc.columns;
    for (int row = 0; row < sand->desc.rows; row++, materials += columns, tints += columns) {
        const uint8_t *row_cells = sand->cells + sl_place(sand, 0, row),
                      *shades = sand->shades + sl_place(sand, 0, row);
        for (int x = 0; x < columns; x += SL_SEGMENT_CELLS) {
            const SlBytes cells = sl_bytes_load(row_cells + x), ids = sl_bytes_keep(cells, SL_MATERIAL_MASK);
            const SlBytes shown = ~sl_is_empty(cells) ? add_foam(sand, sl_place(sand, x, row), cells,
                                                                 tints_of(tables, cells, sl_bytes_load(shades + x)))
                                                      : sl_bytes_all(0);
            if (x + SL_SEGMENT_CELLS <= columns) {
                sl_bytes_store(materials + x, ids);
                sl_bytes_store(tints + x, shown);
            } else {
                uint8_t ends[2][SL_SEGMENT_CELLS];
                sl_bytes_store(ends[0], ids);
                sl_bytes_store(ends[1], shown);
                memcpy(materials + x, ends[0], columns - x);
                memcpy(tints + x, ends[1], columns - x);
            }
        }
    }
    picture_smoke(&sand->air, smoke);
}

const SlSandKernels SL_SIMD_NAME(sl_sand_kernels) = {sl_move_matter, sl_sink,         sl_advance_band, sl_solve_air,
                                                     survey,         choose_for_fill, picture};
