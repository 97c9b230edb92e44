#include "base/shape.h"
#include "dual/random.h"
#include <math.h>

// sqrt and division are correctly rounded by IEEE 754, so unlike sin and cos they may decide a world.

enum { SAMPLE_TRIES = 4096 };

typedef struct Point {
    double x, y;
} Point;

static SlBox box_around(double x1, double y1, double x2, double y2, double margin)
{
    return (SlBox){fmin(x1, x2) - margin, fmin(y1, y2) - margin, fmax(x1, x2) + margin, fmax(y1, y2) + margin};
}

static double outer_radius(const SlShape *shape)
{
    return shape->kind == SL_SHAPE_RING ? shape->ring.outer : shape->disc.radius;
}

static double inner_radius(const SlShape *shape) { return shape->kind == SL_SHAPE_RING ? shape->ring.inner : 0; }

SlBox sl_shape_bounds(const SlShape *shape, double width, double height)
{
    const double x = shape->values[0], y = shape->values[1];
    SlBox box = {0, 0, width, height};
    switch (shape->kind) {
    case SL_SHAPE_EVERYWHERE: break;
    case SL_SHAPE_RECT: box = box_around(x, y, x + shape->rect.width, y + shape->rect.height, 0); break;
    case SL_SHAPE_DISC:
    case SL_SHAPE_RING: box = box_around(x, y, x, y, outer_radius(shape)); break;
    case SL_SHAPE_LINE: box = box_around(x, y, shape->line.x2, shape->line.y2, shape->line.thickness / 2.0); break;
    }
    return (SlBox){fmax(box.left, 0), fmax(box.top, 0), fmin(box.right, width), fmin(box.bottom, height)};
}

static bool line_contains(const SlShape *shape, double dx, double dy)
{
    const double along_x = (double)shape->line.x2 - shape->line.x1, along_y = (double)shape->line.y2 - shape->line.y1;
    const double length_squared = along_x * along_x + along_y * along_y;
    const double share = length_squared > 0 ? fmin(fmax((dx * along_x + dy * along_y) / length_squared, 0), 1) : 0;
    const double off_x = dx - share * along_x, off_y = dy - share * along_y, radius = shape->line.thickness / 2.0;
    return off_x * off_x + off_y * off_y <= radius * radius;
}

bool sl_shape_contains(const SlShape *shape, double x, double y)
{
    const double dx = x - shape->values[0], dy = y - shape->values[1], squared = dx * dx + dy * dy;
    switch (shape->kind) {
    case SL_SHAPE_EVERYWHERE: break;
    case SL_SHAPE_RECT: return dx >= 0 && dx < shape->rect.width && dy >= 0 && dy < shape->rect.height;
    case SL_SHAPE_DISC:
    case SL_SHAPE_RING:
        return squared >= inner_radius(shape) * inner_radius(shape) &&
               squared <= outer_radius(shape) * outer_radius(shape);
    case SL_SHAPE_LINE: return line_contains(shape, dx, dy);
    }
    return true;
}

static double draw(uint32_t key, uint32_t index) { return sl_random(key, index) / 4294967296.0; }

static bool draw_in_bounds(const SlShape *shape, SlBox bounds, uint32_t key, Point *point)
{
    point->x = bounds.left + draw(key, 0) * (bounds.right - bounds.left);
    point->y = bounds.top + draw(key, 1) * (bounds.bottom - bounds.top);
    return shape->kind == SL_SHAPE_RECT || sl_shape_contains(shape, point->x, point->y);
}

static bool draw_in_ring(const SlShape *shape, uint32_t key, Point *point)
{
    const double x = 2 * draw(key, 0) - 1, y = 2 * draw(key, 1) - 1, squared = x * x + y * y;
    if (squared > 1 || squared == 0) { return false; }
    const double inner = inner_radius(shape), outer = outer_radius(shape);
    const double scale = sqrt((inner * inner + draw(key, 2) * (outer * outer - inner * inner)) / squared);
    *point = (Point){shape->values[0] + x * scale, shape->values[1] + y * scale};
    return true;
}

static bool draw_in_line(const SlShape *shape, uint32_t key, Point *point)
{
    const double dx = (double)shape->line.x2 - shape->line.x1, dy = (double)shape->line.y2 - shape->line.y1;
    const double length = sqrt(dx * dx + dy * dy), radius = shape->line.thickness / 2.0;
    const double along = draw(key, 0) * (length + 2 * radius) - radius, across = (2 * draw(key, 1) - 1) * radius;
    const double beyond = fmax(fmax(-along, along - length), 0);
    const Point unit = length > 0 ? (Point){dx / length, dy / length} : (Point){1, 0};
    *point =
        (Point){shape->line.x1 + along * unit.x - across * unit.y, shape->line.y1 + along * unit.y + across * unit.x};
    return beyond * beyond + across * across <= radius * radius;
}

// Drawing in the clipped bounds suits a shape that is mostly outside, and drawing in the shape a thin one.
// Both are uniform, so they take turns.
static bool draw_point(const SlShape *shape, SlBox bounds, uint32_t key, uint32_t attempt, Point *point)
{
    key = sl_random(key, attempt);
    if (attempt % 2 == 1 && shape->kind == SL_SHAPE_RING) { return draw_in_ring(shape, key, point); }
    if (attempt % 2 == 1 && shape->kind == SL_SHAPE_LINE) { return draw_in_line(shape, key, point); }
    return draw_in_bounds(shape, bounds, key, point);
}

bool sl_shape_sample(const SlShape *shape, double width, double height, uint32_t key, float *x, float *y)
{
    const SlBox bounds = sl_shape_bounds(shape, width, height);
    if (bounds.left > bounds.right || bounds.top > bounds.bottom) { return false; }
    for (uint32_t attempt = 0; attempt < SAMPLE_TRIES; attempt++) {
        Point point;
        if (!draw_point(shape, bounds, key, attempt, &point)) { continue; }
        *x = (float)point.x;
        *y = (float)point.y;
        if (*x >= 0 && *x < width && *y >= 0 && *y < height) { return true; }
    }
    return false;
}

bool sl_shape_meets_world(const SlShape *shape, double width, double height)
{
    float x = 0, y = 0;
    return sl_shape_sample(shape, width, height, 0, &x, &y);
}
