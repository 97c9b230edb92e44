#include "sand/stencil.h"
#include <math.h>

// One direction of the grid, in pixels.
typedef struct Axis {
    int cell, count;
    double length; // of the world
} Axis;

// A stencil with its measures worked out.
typedef struct Layout {
    const SlStencil *stencil;
    const SlShape *shape;
    Axis x, y;
    SlBox box; // the shape's, clipped to the world
} Layout;

// That of a cell which overhangs the world lies in the part that does not.
static double centre_of(Axis axis, int index) { return SL_MIN((index + 0.5) * axis.cell, axis.length - 0.5); }

// Or the nearest one.
static int cell_at(Axis axis, double position) { return (int)SL_CLAMP(position / axis.cell, 0, axis.count - 1); }

static bool holds_centre(const Layout *layout, int column, int row)
{
    return column >= 0 && column < layout->x.count && row >= 0 && row < layout->y.count &&
           sl_shape_contains(layout->shape, centre_of(layout->x, column), centre_of(layout->y, row));
}

// Returns whether the span has any cell.
static bool visit(const Layout *layout, int row, SlSpan span)
{
    if (span.first <= span.last) { layout->stencil->visit(layout->stencil->context, row, span); }
    return span.first <= span.last;
}

// The cells whose centres lie from `from` to just before `to`, or else the one that lies between them.
static SlSpan cells_between(Axis axis, double from, double to)
{
    SlSpan span = {cell_at(axis, from), cell_at(axis, to)};
    span.first += centre_of(axis, span.first) < from;
    span.last -= centre_of(axis, span.last) >= to;
    const int middle = cell_at(axis, (from + to) / 2);
    return span.first <= span.last ? span : (SlSpan){middle, middle};
}

static void visit_box(const Layout *layout)
{
    const SlSpan columns = cells_between(layout->x, layout->box.left, layout->box.right);
    const SlSpan rows = cells_between(layout->y, layout->box.top, layout->box.bottom);
    for (int row = rows.first; row <= rows.last; row++) { visit(layout, row, columns); }
}

// Where a row, in pixels, lies deepest in a disc or a line.
static double deepest_x(const SlShape *shape, double y)
{
    if (shape->kind != SL_SHAPE_LINE) { return shape->disc.x; }
    const double rise = (double)shape->line.y2 - shape->line.y1;
    const double share = rise != 0 ? fmin(fmax((y - shape->line.y1) / rise, 0), 1) : 0.5;
    return shape->line.x1 + share * ((double)shape->line.x2 - shape->line.x1);
}

// The last column from `from`, whose centre is held, toward `beyond`, which it never reaches, whose centre is held too.
static int last_held(const Layout *layout, int row, int from, int beyond)
{
    while (from + 1 != beyond && from - 1 != beyond) {
        const int middle = (from + beyond) / 2;
        *(holds_centre(layout, middle, row) ? &from : &beyond) = middle;
    }
    return from;
}

// The centres that a disc or a line holds in a row. They are found by bisection, so a wide shape costs little.
static SlSpan convex_span(const Layout *layout, int row)
{
    const double deepest = deepest_x(layout->shape, centre_of(layout->y, row));
    for (int side = -1; side <= 1; side += 2) {
        const int column = cell_at(layout->x, deepest + side * layout->x.cell / 2.0);
        if (!holds_centre(layout, column, row)) { continue; }
        return (SlSpan){last_held(layout, row, column, -1), last_held(layout, row, column, layout->x.count)};
    }
    return (SlSpan){0, -1};
}

static bool visit_ring_row(const Layout *layout, int row)
{
    SlShape disc = {SL_SHAPE_DISC, .values = {layout->shape->ring.x, layout->shape->ring.y, layout->shape->ring.outer}};
    Layout solid = *layout;
    solid.shape = &disc;
    const SlSpan outline = convex_span(&solid, row);
    disc.disc.radius = layout->shape->ring.inner;
    SlSpan hole = convex_span(&solid, row);
    while (hole.first <= hole.last && holds_centre(layout, hole.first, row)) { hole.first++; } // its rim is the ring's
    while (hole.first <= hole.last && holds_centre(layout, hole.last, row)) { hole.last--; }
    if (hole.first > hole.last) { return visit(layout, row, outline); }
    const bool left = visit(layout, row, (SlSpan){outline.first, hole.first - 1});
    return visit(layout, row, (SlSpan){hole.last + 1, outline.last}) || left;
}

// Returns whether the shape holds any.
static bool visit_centres(const Layout *layout)
{
    bool any = false;
    for (int row = cell_at(layout->y, layout->box.top); row <= cell_at(layout->y, layout->box.bottom); row++) {
        any |= layout->shape->kind == SL_SHAPE_RING ? visit_ring_row(layout, row)
                                                    : visit(layout, row, convex_span(layout, row));
    }
    return any;
}

static double thickness_of(const SlShape *shape)
{
    return shape->kind == SL_SHAPE_LINE ? shape->line.thickness : (double)shape->ring.outer - shape->ring.inner;
}

// The spine of a line or a ring runs along its middle. Finds the y at which it crosses x = `at`, or if `is_row` the x
// at which it crosses y = `at`, and returns how many they are.
static int find_crossings(const SlShape *shape, bool is_row, double at, double crossings[2])
{
    const double start = shape->values[is_row], start_across = shape->values[!is_row];
    if (shape->kind == SL_SHAPE_LINE) {
        const double end = shape->values[2 + is_row], end_across = shape->values[2 + !is_row];
        if (start == end || at < fmin(start, end) || at > fmax(start, end)) { return 0; }
        crossings[0] = start_across + (at - start) / (end - start) * (end_across - start_across);
        return 1;
    }
    const double radius = ((double)shape->ring.inner + shape->ring.outer) / 2;
    const double squared = radius * radius - (at - start) * (at - start);
    if (squared < 0) { return 0; }
    crossings[0] = start_across - sqrt(squared);
    crossings[1] = start_across + sqrt(squared);
    return 2;
}

// Covers the cell at a crossing of row or column `index`, unless the shape holds a centre on either side of it.
// Returns whether it did.
static bool close_gap(const Layout *layout, bool is_row, int index, double crossing)
{
    const Axis along = is_row ? layout->x : layout->y;
    const double margin = thickness_of(layout->shape) / 2;
    if ((crossing < 0 && crossing <= -margin) || crossing >= along.length + margin) { return false; }
    const int nearer = cell_at(along, crossing), further = nearer + (crossing < centre_of(along, nearer) ? -1 : 1);
    const int column = is_row ? nearer : index, row = is_row ? index : nearer;
    if (holds_centre(layout, column, row) || holds_centre(layout, is_row ? further : column, is_row ? row : further)) {
        return false;
    }
    return visit(layout, row, (SlSpan){column, column});
}

// Along every row, or every column. Returns whether there were any.
static bool close_gaps(const Layout *layout, bool is_row)
{
    const Axis axis = is_row ? layout->y : layout->x;
    const int last = cell_at(axis, is_row ? layout->box.bottom : layout->box.right);
    bool any = false;
    for (int index = cell_at(axis, is_row ? layout->box.top : layout->box.left); index <= last; index++) {
        double crossings[2];
        const int count = find_crossings(layout->shape, is_row, centre_of(axis, index), crossings);
        for (int i = 0; i < count; i++) { any |= close_gap(layout, is_row, index, crossings[i]); }
    }
    return any;
}

static void visit_one_cell(const Layout *layout)
{
    float x = (float)((layout->box.left + layout->box.right) / 2);
    float y = (float)((layout->box.top + layout->box.bottom) / 2);
    if (sl_shape_contains(layout->shape, x, y) ||
        sl_shape_sample(layout->shape, layout->x.length, layout->y.length, 0, &x, &y)) {
        visit(layout, cell_at(layout->y, y), (SlSpan){cell_at(layout->x, x), cell_at(layout->x, x)});
    }
}

// Whether the clipped range from `low` to `high` is in the world. A shape that starts outside and ends at 0 is not.
static bool is_inside(Axis axis, double low, double high, double start)
{
    return low <= high && low < axis.length && (high > 0 || start >= 0);
}

void sl_stencil_visit(const SlStencil *stencil)
{
    const SlShape *shape = stencil->shape;
    const SlCellSize size = stencil->size;
    const Axis x = {size.pixels, stencil->columns, (double)stencil->columns * size.pixels - size.overhang_x};
    const Axis y = {size.pixels, stencil->rows, (double)stencil->rows * size.pixels - size.overhang_y};
    const Layout layout = {stencil, shape, x, y, sl_shape_bounds(shape, x.length, y.length)};
    if (!is_inside(x, layout.box.left, layout.box.right, shape->values[0]) ||
        !is_inside(y, layout.box.top, layout.box.bottom, shape->values[1])) {
        return;
    }
    if (shape->kind == SL_SHAPE_EVERYWHERE || shape->kind == SL_SHAPE_RECT) {
        visit_box(&layout);
        return;
    }
    bool any = visit_centres(&layout);
    if (shape->kind != SL_SHAPE_DISC && (!any || thickness_of(shape) < size.pixels)) {
        any |= close_gaps(&layout, false);
        any |= close_gaps(&layout, true);
    }
    if (!any) { visit_one_cell(&layout); }
}
