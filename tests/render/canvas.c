#include "render/canvas.h"
#include "recipe/recipes.h"
#include <string.h>

int canvas_open(void **state)
{
    SlError err;
    Canvas *canvas = calloc(1, sizeof *canvas);
    require(canvas);
    *state = canvas;
    canvas->context = sl_context_create_headless(33, &err);
    canvas->renderer = canvas->context ? sl_renderer_create(&err) : NULL;
    if (!canvas->renderer) { fail_msg("%s", err.message); }
    sl_image_resize(&canvas->image, GL_RGBA8, CANVAS_WIDTH, CANVAS_HEIGHT);
    sl_image_clear(&canvas->image);
    return 0;
}

int canvas_close(void **state)
{
    Canvas *canvas = *state;
    sl_renderer_destroy(canvas->renderer);
    sl_image_free(&canvas->image);
    canvas->context->destroy(canvas->context);
    free(canvas);
    return 0;
}

void canvas_read(Canvas *canvas)
{
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        glReadPixels(0, CANVAS_HEIGHT - 1 - y, CANVAS_WIDTH, 1, GL_BGRA, GL_UNSIGNED_BYTE, canvas->pixels[y]);
        for (int x = 0; x < CANVAS_WIDTH; x++) { canvas->pixels[y][x] &= 0xffffff; }
    }
}

SlCamera canvas_fit(const SlFrame *frame)
{
    return sl_camera_fit(CANVAS_WIDTH, CANVAS_HEIGHT, frame->recipe->width, frame->recipe->height);
}

void canvas_draw(Canvas *canvas, const SlFrame *frame, const SlCamera *camera, const SlLook *look)
{
    SlError err;
    const SlCamera fit = canvas_fit(frame);
    // The default glow depends on the driver.
    SlLook plain = look ? *look : frame->recipe->look;
    plain.glow = SL_MAX(plain.glow, 0);
    if (!sl_renderer_draw(canvas->renderer, frame, 1, camera ? camera : &fit, &plain, &err)) {
        fail_msg("%s", err.message);
    }
    canvas_read(canvas);
}

int brightness(uint32_t color) { return (int)((color >> 16 & 0xff) + (color >> 8 & 0xff) + (color & 0xff)); }

int color_distance(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        most = SL_MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    }
    return most;
}

SlFrame *blank_frame(const char *recipe_text)
{
    const SlRecipe *recipe = parse_valid(recipe_text);
    SlFrame *frame = sl_frame_create(recipe);
    sl_recipe_release(recipe);
    require(frame);
    return frame;
}

void add_particle(SlFrame *frame, SlParticle particle)
{
    SlError err;
    SlParticles *particles = &frame->particles;
    require(particles->count < particles->capacity || sl_particles_reserve(particles, 2 * particles->count + 1, &err));
    sl_particles_set(particles, particles->count++, particle);
    frame->particle_count = particles->count;
}

void paint_cells(SlFrame *frame, int column, int row, int columns, int rows, int material)
{
    // New cells each time, since those that were drawn are immutable.
    SlFrameCells *cells = sl_frame_cells_create(frame->recipe->columns, frame->recipe->rows);
    require(cells);
    memset(cells->smoke, 0, (size_t)cells->air_columns * (size_t)cells->air_rows);
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        const int x = i % cells->columns, y = i / cells->columns;
        const bool inside = x >= column && x < column + columns && y >= row && y < row + rows;
        cells->materials[i] = inside ? (uint8_t)material : frame->cells ? frame->cells->materials[i] : SL_EMPTY;
        cells->tints[i] = cells->materials[i] == SL_EMPTY ? 0 : (uint8_t)((x + 3 * y) % SL_TINTS);
    }
    sl_frame_cells_release(frame->cells);
    frame->cells = cells;
}
