// Changing cells and air between steps: shapes, floods and single cells.
#include "dual/random.h"
#include "sand/behaviours.h"
#include "sand/circuit.h"
#include "sand/kernels.h"
#include "sand/stencil.h"
#include <math.h>

static void set_cell(SlSand *sand, int place, SlCellValue cell)
{
    const int old_heat = sl_heats(sand) ? sl_heats(sand)[place] : 0;
    sl_clear_cell(sand, place);
    sand->cells[place] = cell.kind;
    sand->shades[place] = cell.shade;
    // A liquid may be out of balance in ways that only its pressure can tell.
    if (sand->tables->motion.of[cell.kind & SL_FORM_MASK] & SL_WET) { sand->vy[place] = SL_BARELY_MOVING; }
    if (sl_heats(sand) || sl_may_heat(sand, place)) { sl_heat_make(sand, place, old_heat); }
}

static void make_cell(SlSand *sand, int column, int row, int material, uint32_t key)
{
    const int place = sl_place(sand, column, row);
    set_cell(sand, place, sl_fresh_cell(sand, material, column, row, NULL, sl_random(~key, place)));
}

// Of the cells that won a fill's draw, those that also win its finer part.
static SlMask confirm_rare(SlMask chosen, int place, float chance, uint32_t key)
{
    for (SlMask left = chosen; left;) {
        const int lane = sl_take_bit(&left, 1);
        const uint32_t draw = sl_random(key, place + lane);
        if (!sl_wins_rare(chance, draw, sl_random(draw, key))) { chosen ^= sl_bit(lane); }
    }
    return chosen;
}

static int speed_of(float cells)
{
    return (int)(fminf(fmaxf(cells, -SL_MAX_CELL_SPEED), SL_MAX_CELL_SPEED) * SL_ONE_CELL);
}

// Sets a cell moving, if it is of a material that falls.
static void set_velocity(SlSand *sand, int place, int vx, int vy)
{
    const uint8_t *motion = sand->tables->motion.of;
    if (motion[sand->cells[place] & SL_FORM_MASK] & SL_IS_RUBBLE) { sand->cells[place] |= SL_ACTIVE; }
    if (!(motion[sand->cells[place] & SL_FORM_MASK] & SL_FALLS)) { return; }
    sand->vx[place] = (int16_t)vx;
    sand->vy[place] = (int16_t)(vy ? vy : SL_BARELY_MOVING);
}

static bool lets_gas_by(const SlSand *sand, int place)
{
    return sand->tables->motion.of[sand->cells[place] & SL_FORM_MASK] & SL_DRIFTS || sand->vy[place] != 0;
}

// Moves a cell of gas through other gas and what moves, some way to one side and then down, to an empty cell. Returns
// false if it found none that way.
static bool push_gas_aside(SlSand *sand, int column, int row, uint32_t bits)
{
    enum { FURTHEST_ACROSS = 32, FURTHEST_DOWN = 256 };
    const int side = bits & 1 ? 1 : -1;
    int x = column, y = row;
    for (int left = 1 + sl_pick(bits, FURTHEST_ACROSS); left && lets_gas_by(sand, sl_place(sand, x, y)); left--) {
        x += side;
    }
    while (y - row < FURTHEST_DOWN && lets_gas_by(sand, sl_place(sand, x, y))) { y++; }
    if (sand->cells[sl_place(sand, x, y)] != SL_EMPTY) { return false; }
    sl_swap_cells(sand, sl_place(sand, column, row), sl_place(sand, x, y));
    sl_note_edit(sand, y, sl_segment_of(x));
    return true;
}

static void fill_cell(SlSand *sand, const SlFill *fill, int column, int row, uint32_t key)
{
    const int place = sl_place(sand, column, row);
    if (fill->is_poured && !fill->replace && fill->material != SL_EMPTY && sand->cells[place] != SL_EMPTY &&
        !push_gas_aside(sand, column, row, sl_random(key + 1, place))) {
        return;
    }
    make_cell(sand, column, row, fill->material, key);
    if (fill->vx == 0 && fill->vy == 0) { return; }
    // Grains that all started alike would fall in stripes. A liquid holds together by itself.
    const bool is_wet = sand->tables->motion.of[fill->material] & SL_WET;
    const float scatter = is_wet ? 1 : 0.7F + 0.6F * sl_random_unit(sl_random(key + 2, place));
    set_velocity(sand, place, speed_of(fill->vx * scatter), speed_of(fill->vy * scatter));
}

static void fill_span(SlSand *sand, const SlFill *fill, int row, SlSpan span, uint32_t key)
{
    SlSegments changed = 0;
    for (int origin = span.first & -SL_SEGMENT_CELLS; origin <= span.last; origin += SL_SEGMENT_CELLS) {
        SlMask chosen = sand->kernels->choose(sand, sl_place(sand, origin, row), fill, key) &
                        sl_low_bits(span.last - origin + 1) & ~sl_low_bits(SL_MAX(span.first - origin, 0));
        if (fill->chance < SL_RARE) { chosen = confirm_rare(chosen, sl_place(sand, origin, row), fill->chance, key); }
        changed |= chosen ? sl_segment_of(origin) : 0;
        while (chosen) { fill_cell(sand, fill, origin + sl_take_bit(&chosen, 1), row, key); }
    }
    if (!changed) { return; }
    sl_note_edit(sand, row, changed);
    if (sand->tables->motion.of[fill->material] & SL_WET || fill->is_poured) {
        sl_note_disturbance(sand, row, changed);
    }
}

typedef struct Filling {
    SlSand *sand;
    const SlFill *fill;
    uint32_t key;
} Filling;

static void visit_filling(void *context, int row, SlSpan span)
{
    const Filling *filling = context;
    fill_span(filling->sand, filling->fill, row, span, filling->key);
}

void sl_sand_fill(SlSand *sand, const SlFill *fill, SlCellSize size, uint32_t key)
{
    Filling filling = {sand, fill, key};
    sl_stencil_visit(&(SlStencil){&fill->shape, size, sand->desc.columns, sand->desc.rows, visit_filling, &filling});
}

void sl_sand_grab(SlSand *sand, float column, float row, float vx, float vy, int diameter)
{
    static const float LEAST_RADIUS = 4;
    // The hand also bears the weight of the next step.
    const float radius = LEAST_RADIUS + (float)diameter / 2, goal_x = (float)speed_of(vx),
                goal_y = (float)speed_of(vy - (float)SL_GRAVITY / SL_ONE_CELL);
    const int left = (int)fmaxf(0, fminf(column - radius, SL_MAX_GRID_SIDE)),
              top = (int)fmaxf(0, fminf(row - radius, SL_MAX_GRID_SIDE));
    for (int y = top; y < sand->desc.rows && (float)y < row + radius; y++) {
        SlSegments grabbed = 0;
        for (int x = left; x < sand->desc.columns && (float)x < column + radius; x++) {
            const float across = (float)x + 0.5F - column, down = (float)y + 0.5F - row;
            const float grip =
                fminf(2 * (1 - (across * across + down * down) / (radius * radius)), 1); // firm in the middle
            const int place = sl_place(sand, x, y);
            if (!(grip > 0) ||
                !(sand->tables->motion.of[sand->cells[place] & SL_FORM_MASK] & (SL_FALLS | SL_IS_RUBBLE))) {
                continue;
            }
            const float own_x = sand->vx[place], own_y = sand->vy[place];
            set_velocity(sand, place, (int)(own_x + (goal_x - own_x) * grip), (int)(own_y + (goal_y - own_y) * grip));
            grabbed |= sl_segment_of(x);
        }
        if (grabbed) { sl_note_edit(sand, y, grabbed), sl_note_disturbance(sand, y, grabbed); }
    }
}

typedef struct AirSpan {
    int row, first, last;
} AirSpan;

typedef struct Blowing {
    SlAir *air;
    float vx, vy;
    AirSpan done[2]; // the latest, which the other rows of an air cell mostly repeat; a ring has two a row
} Blowing;

static void visit_blowing(void *context, int row, SlSpan cells)
{
    Blowing *blowing = context;
    const AirSpan span = {row / SL_AIR_SIDE, cells.first / SL_AIR_SIDE, cells.last / SL_AIR_SIDE};
    for (int i = 0; i < SL_COUNT_OF(blowing->done); i++) {
        const AirSpan done = blowing->done[i];
        if (done.row == span.row && done.first <= span.first && done.last >= span.last) { return; }
    }
    for (int column = span.first; column <= span.last; column++) {
        sl_air_set(blowing->air, SL_VX, column, span.row, blowing->vx);
        sl_air_set(blowing->air, SL_VY, column, span.row, blowing->vy);
    }
    blowing->done[1] = blowing->done[0];
    blowing->done[0] = span;
}

void sl_sand_blow(SlSand *sand, const SlShape *shape, SlCellSize size, float vx, float vy)
{
    Blowing blowing = {&sand->air, vx, vy, {{.row = -1}, {.row = -1}}};
    sl_stencil_visit(&(SlStencil){shape, size, sand->desc.columns, sand->desc.rows, visit_blowing, &blowing});
}

static bool is_inside(const SlSand *sand, int column, int row)
{
    return column >= 0 && column < sand->desc.columns && row >= 0 && row < sand->desc.rows;
}

static bool holds_material(const SlSand *sand, int column, int row, int material)
{
    return is_inside(sand, column, row) && (sand->cells[sl_place(sand, column, row)] & SL_MATERIAL_MASK) == material;
}

void sl_sand_put(SlSand *sand, int column, int row, int material, uint32_t key)
{
    if (!is_inside(sand, column, row)) { return; }
    if (sand->desc.materials->all[material].info.is_switch && holds_material(sand, column, row, material)) {
        sl_press_switch(sand, column, row);
        return;
    }
    make_cell(sand, column, row, material, key);
    sl_note_edit(sand, row, sl_segment_of(column));
}

void sl_sand_import(SlSand *sand, int column, int row, int material, uint8_t shade, uint8_t state)
{
    if (!is_inside(sand, column, row)) { return; }
    set_cell(sand, sl_place(sand, column, row), sl_imported_cell(sand, material, shade, state));
    sl_note_edit(sand, row, sl_segment_of(column));
}

bool sl_sand_flood(SlSand *sand, int column, int row, int material, uint32_t key, SlError *err)
{
    if (!is_inside(sand, column, row) || holds_material(sand, column, row, material)) { return true; }
    const int old = sand->cells[sl_place(sand, column, row)] & SL_MATERIAL_MASK;
    const SlFill fill = {.material = material, .chance = 1, .replace = true};
    SlBuffer seeds = {0}; // a stack of places, one for each run that is yet to fill
    sl_buffer_u32(&seeds, sl_place(sand, column, row));
    while (seeds.size && !seeds.failed) {
        const size_t rest = seeds.size - sizeof(uint32_t);
        const int place = (int)sl_reader_u32(&(SlReader){.next = seeds.data + rest, .left = sizeof(uint32_t)});
        sl_buffer_truncate(&seeds, rest);
        const int y = place / sand->stride;
        SlSpan span = {place % sand->stride, place % sand->stride};
        if (!holds_material(sand, span.first, y, old)) { continue; }
        while (holds_material(sand, span.first - 1, y, old)) { span.first--; }
        while (holds_material(sand, span.last + 1, y, old)) { span.last++; }
        fill_span(sand, &fill, y, span, key);
        for (int next = y - 1; next <= y + 1; next += 2) {
            for (int x = span.first; x <= span.last; x++) {
                if (holds_material(sand, x, next, old) &&
                    (x == span.first || !holds_material(sand, x - 1, next, old))) {
                    sl_buffer_u32(&seeds, sl_place(sand, x, next));
                }
            }
        }
    }
    const bool failed = seeds.failed;
    sl_buffer_free(&seeds);
    return !failed || sl_fail(err, "not enough memory to fill the region");
}
