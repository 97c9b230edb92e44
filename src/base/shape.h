// The regions in which recipes and brushes place things. Lengths are pixels. Every answer is the same on every machine.
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { SL_MAX_COORDINATE = 1000000 }; // how far from the origin a shape's numbers may go

typedef enum SlShapeKind {
    SL_SHAPE_EVERYWHERE,
    SL_SHAPE_RECT,
    SL_SHAPE_DISC,
    SL_SHAPE_RING,
    SL_SHAPE_LINE
} SlShapeKind;

typedef struct SlShape {
    SlShapeKind kind;
    union {
        // In the order in which a recipe gives them. Initialise these, since a shorter member leaves the rest
        // undefined.
        float values[5];
        struct {
            float x, y, width, height;
        } rect;
        struct {
            float x, y, radius;
        } disc;
        struct {
            float x, y, inner, outer;
        } ring;
        struct {
            float x1, y1, x2, y2, thickness; // the ends are round
        } line;
    };
} SlShape;

typedef struct SlBox {
    double left, top, right, bottom;
} SlBox;

// A box around the shape, clipped to a world of that size. Left exceeds right, or top bottom, if it lies outside.
SlBox sl_shape_bounds(const SlShape *shape, double width, double height);
bool sl_shape_contains(const SlShape *shape, double x, double y);
// Whether sl_shape_sample can succeed: some of the shape lies inside the world.
bool sl_shape_meets_world(const SlShape *shape, double width, double height);
// Draws a uniform point of the shape inside [0, width) x [0, height). A shape without area, such as a disc of radius 0,
// gives its point or its curve. Fails only where next to nothing of the shape lies inside.
bool sl_shape_sample(const SlShape *shape, double width, double height, uint32_t key, float *x, float *y);
