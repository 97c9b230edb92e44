// The passes that only read the grid, and the table of them all.
#include "dual/random.h"
#include "sand/passes.h"

SL_INLINE SlMask airy(const SlSand *sand, const uint8_t *cells)
{
    return sl_bytes_nonzero(airiness(sand, sl_bytes_load(cells)));
}

// Where the liquid is deep and not running down a slope, which would leave a stream dry.
SL_INLINE SlMask calm_cells(const SlSand *sand, const uint8_t *here)
{
    enum { GENTLE = 3 }; // columns for one row
    const uint8_t *below = here + sand->stride;
    const SlMask deep = sl_same_material(sl_bytes_load(here), sl_bytes_load(below)) &
                        sl_same_material(sl_bytes_load(here), sl_bytes_load(below + sand->stride));
    const SlMask exposed = airy(sand, here - 1) | airy(sand, here + 1);
    return deep & ~(exposed & (airy(sand, below - GENTLE) | airy(sand, below + GENTLE)));
}

static SlSegments survey(const SlSand *sand, int row, SlSegments segments, SlSurvey *surveys)
{
    SlSegments wet = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const uint8_t *here = sand->cells + place;
        const SlBytes cells = sl_bytes_load(here);
        const SlMask resting =
            sl_bytes_have(sl_look_up(&sand->tables->motion, cells), SL_LEVELS) & ~sl_step_flags(sand, place)->airborne;
        if (!resting) { continue; }
        const SlMask surface = resting & airy(sand, here - sand->stride);
        surveys[segment] = (SlSurvey){resting, sl_same_material(cells, sl_bytes_load(here - 1)), surface,
                                      surface ? surface & calm_cells(sand, here) : 0};
        wet |= sl_bit(segment);
    }
    return wet;
}

static SlMask choose_for_fill(const SlSand *sand, int place, const SlFill *fill, uint32_t key)
{
    const SlBytes cells = sl_bytes_load(sand->cells + place);
    const bool replaces = fill->replace || fill->material == SL_EMPTY;
    const SlMask able = replaces ? ~sl_same_material(cells, sl_bytes_all(fill->material)) : sl_is_empty(cells);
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
            const SlBytes shown =
                ~sl_is_empty(cells) ? tints_of(tables, cells, sl_bytes_load(shades + x)) : sl_bytes_all(0);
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

const SlSandKernels SL_SIMD_NAME(sl_sand_kernels) = {sl_fall, sl_advance_band, sl_solve_air,
                                                     survey,  choose_for_fill, picture};
