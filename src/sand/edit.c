// Changing cells and air between steps: shapes, floods and single cells.
#include "base/random.h"
#include "sand/kernels.h"
#include <math.h>

// Columns first to last of one row; none if first > last.
typedef struct Span {
    int first, last;
} Span;

// A shape laid over the grid.
typedef struct Stencil {
    const SlShape *shape;
    int cell_pixels, columns;
    int top, bottom; // the rows that it may cover, both included
} Stencil;

static Stencil lay_stencil(const SlSand *sand, const SlShape *shape, int cell_pixels)
{
    const int columns = sand->desc.columns, rows = sand->desc.rows;
    const SlBox box = sl_shape_bounds(shape, (double)columns * cell_pixels, (double)rows * cell_pixels);
    return (Stencil){shape, cell_pixels, columns, (int)(box.top / cell_pixels),
                     SL_MIN((int)(box.bottom / cell_pixels), rows - 1)};
}

static bool covers(const Stencil *stencil, int column, int row)
{
    return sl_shape_contains(stencil->shape, (column + 0.5) * stencil->cell_pixels, (row + 0.5) * stencil->cell_pixels);
}

// Where a row, in pixels, lies deepest in a shape's outline.
static double deepest_x(const SlShape *shape, double y)
{
    if (shape->kind == SL_SHAPE_RECT) { return shape->rect.x + shape->rect.width / 2.0; }
    if (shape->kind != SL_SHAPE_LINE) { return shape->disc.x; }
    const double rise = (double)shape->line.y2 - shape->line.y1;
    const double share = rise != 0 ? fmin(fmax((y - shape->line.y1) / rise, 0), 1) : 0.5;
    return shape->line.x1 + share * ((double)shape->line.x2 - shape->line.x1);
}

// The last column from `from` toward `beyond`, which it never reaches, that is covered as `from` is.
static int last_alike(const Stencil *stencil, int row, int from, int beyond)
{
    const bool covered = covers(stencil, from, row);
    while (from + 1 != beyond && from - 1 != beyond) {
        const int middle = (from + beyond) / 2;
        *(covers(stencil, middle, row) == covered ? &from : &beyond) = middle;
    }
    return from;
}

// The columns that a shape without a hole covers. They are found by bisection, so a wide shape costs little.
static Span outline_span(const Stencil *stencil, int row)
{
    const double deepest = deepest_x(stencil->shape, (row + 0.5) * stencil->cell_pixels) / stencil->cell_pixels - 0.5;
    for (int side = 0; side < 2; side++) {
        const int column = (int)fmin(fmax(floor(deepest) + side, 0), stencil->columns - 1);
        if (!covers(stencil, column, row)) { continue; }
        return (Span){last_alike(stencil, row, column, -1), last_alike(stencil, row, column, stencil->columns)};
    }
    return (Span){0, -1};
}

// A row crosses a ring twice. For the other shapes the second span is empty.
static void find_spans(const Stencil *stencil, int row, Span spans[2])
{
    Stencil outline = *stencil;
    SlShape disc = {SL_SHAPE_DISC,
                    .disc = {stencil->shape->ring.x, stencil->shape->ring.y, stencil->shape->ring.outer}};
    if (stencil->shape->kind == SL_SHAPE_RING) { outline.shape = &disc; }
    spans[0] = outline_span(&outline, row);
    spans[1] = (Span){0, -1};
    if (outline.shape != &disc) { return; }
    disc.disc.radius = stencil->shape->ring.inner;
    Span hole = outline_span(&outline, row);
    while (hole.first <= hole.last && covers(stencil, hole.first, row)) { hole.first++; } // its rim is the ring's
    while (hole.first <= hole.last && covers(stencil, hole.last, row)) { hole.last--; }
    if (hole.first > hole.last) { return; }
    spans[1] = (Span){hole.last + 1, spans[0].last};
    spans[0].last = SL_MIN(spans[0].last, hole.first - 1);
}

static void set_cell(SlSand *sand, int place, SlCell cell)
{
    sand->cells[place] = cell.kind;
    sand->shades[place] = cell.shade;
}

static void make_cell(SlSand *sand, int column, int row, int material, uint32_t key)
{
    const int place = sl_place(sand, column, row);
    set_cell(sand, place, sl_fresh_cell(sand, material, column, row, NULL, sl_random(~key, place)));
}

static void fill_span(SlSand *sand, const SlFill *fill, int row, Span span, uint32_t key)
{
    SlSegments changed = 0;
    for (int origin = span.first & -SL_SEGMENT_CELLS; origin <= span.last; origin += SL_SEGMENT_CELLS) {
        SlMask chosen = sand->kernels->choose(sand, sl_place(sand, origin, row), fill, key) &
                        sl_low_bits(span.last - origin + 1) & ~sl_low_bits(SL_MAX(span.first - origin, 0));
        changed |= chosen ? sl_segment_of(origin) : 0;
        while (chosen) { make_cell(sand, origin + sl_take_bit(&chosen, 1), row, fill->material, key); }
    }
    if (changed) { sl_note_edit(sand, row, changed); }
}

void sl_sand_fill(SlSand *sand, const SlFill *fill, int cell_pixels, uint32_t key)
{
    const Stencil stencil = lay_stencil(sand, &fill->shape, cell_pixels);
    for (int row = stencil.top; row <= stencil.bottom; row++) {
        Span spans[2];
        find_spans(&stencil, row, spans);
        for (int i = 0; i < 2; i++) { fill_span(sand, fill, row, spans[i], key); }
    }
}

void sl_sand_blow(SlSand *sand, const SlShape *shape, int cell_pixels, float vx, float vy)
{
    const Stencil stencil = lay_stencil(sand, shape, cell_pixels);
    Span done[2] = {0}; // in air cells, for the row before
    for (int row = stencil.top; row <= stencil.bottom; row++) {
        Span spans[2];
        find_spans(&stencil, row, spans);
        for (int i = 0; i < 2; i++) {
            const bool is_empty = spans[i].first > spans[i].last;
            const Span span =
                is_empty ? (Span){0, -1} : (Span){spans[i].first / SL_AIR_SIDE, spans[i].last / SL_AIR_SIDE};
            const bool is_done =
                row > stencil.top && row % SL_AIR_SIDE && span.first == done[i].first && span.last == done[i].last;
            for (int column = span.first; column <= span.last && !is_done; column++) {
                sl_air_set(&sand->air, SL_VX, column, row / SL_AIR_SIDE, vx);
                sl_air_set(&sand->air, SL_VY, column, row / SL_AIR_SIDE, vy);
            }
            done[i] = span;
        }
    }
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
        Span span = {place % sand->stride, place % sand->stride};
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
