// A headless framebuffer to draw into and read back, and frames made by hand.
#pragma once
#include "gl/context.h"
#include "gl/image.h"
#include "render/renderer.h"
#include "support/testing.h"

enum { CANVAS_WIDTH = 200, CANVAS_HEIGHT = 120 };

typedef struct Canvas {
    SlContext *context;
    SlImage image;
    SlRenderer *renderer;
    uint32_t pixels[CANVAS_HEIGHT][CANVAS_WIDTH]; // 0xRRGGBB, from the top
} Canvas;

// A group's set-up and tear-down: each test's state is the Canvas.
int canvas_open(void **state);
int canvas_close(void **state);

void canvas_read(Canvas *canvas);
SlCamera canvas_fit(const SlFrame *frame);
// Draws and reads back. A NULL camera fits the world.
void canvas_draw(Canvas *canvas, const SlFrame *frame, const SlCamera *camera, const SlLook *look);

int brightness(uint32_t color);             // the sum of the channels
int color_distance(uint32_t a, uint32_t b); // in the channel that differs most

// With the recipe's species, and neither particles nor cells.
SlFrame *blank_frame(const char *recipe_text);
void add_particle(SlFrame *frame, SlParticle particle);
void paint_cells(SlFrame *frame, int column, int row, int columns, int rows, int material);
