#include "dual/random.h"
#include "render/canvas.h"
#include "render/view.h"
#include <math.h>
#include <string.h>

#define SPECIES "color rose e04070\ncolor sky 30a0f0\nparticles rose 1\nparticles sky 1\n"
#define WORLD "window 200 120\n" SPECIES
enum { ROSE = 0xe04070, SKY = 0x30a0f0 };

static SlFrame *frame_with(const char *recipe, SlParticle particle)
{
    SlFrame *frame = blank_frame(recipe);
    add_particle(frame, particle);
    return frame;
}

// The area of rose in the columns up to `right`.
static double rose_area(const Canvas *canvas, int right)
{
    double sum = 0;
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int x = 0; x < right; x++) { sum += brightness(canvas->pixels[y][x]) - brightness(SL_BACKGROUND); }
    }
    return sum / (brightness(ROSE) - brightness(SL_BACKGROUND));
}

TEST(a_disc_has_its_colour_and_its_area_at_any_size)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 100.3f, .y = 55.6f});
    SlLook look = frame->recipe->look;
    look.styles[0].figure = SL_FIGURE_DISC;
    const float radii[] = {2, 5, 29, 45};
    for (int i = 0; i < SL_COUNT_OF(radii); i++) {
        look.radius = radii[i];
        canvas_draw(canvas, frame, NULL, &look);
        assert_int_equal(canvas->pixels[55][100], ROSE);
        assert_int_equal(canvas->pixels[0][0], SL_BACKGROUND);
        assert_true(fabs(rose_area(canvas, CANVAS_WIDTH) / (M_PI * radii[i] * radii[i]) - 1) < 0.05);
    }
    sl_frame_release(frame);
}

TEST(many_particles_look_like_few)
{
    Canvas *canvas = *state;
    for (uint32_t key = 0; key < 6; key++) {
        const float x = 20 + sl_random_unit(sl_random(key, 0)), y = 30 + sl_random_unit(sl_random(key, 1));
        SlFrame *frame = frame_with("window 2000 1200\n" SPECIES, (SlParticle){.x = x, .y = y});
        SlCamera camera = canvas_fit(frame);
        camera.zoom = 1;
        camera.center = (SlPoint){100, 60};
        SlLook look = frame->recipe->look;
        look.radius = 1.25f + 0.45f * key;
        canvas_draw(canvas, frame, &camera, &look);
        const Canvas few = *canvas;
        for (int i = 0; i < 20000; i++) { add_particle(frame, (SlParticle){.x = 150, .y = 60, .species = 1}); }
        canvas_draw(canvas, frame, &camera, &look);
        assert_int_equal(canvas->pixels[30][20], ROSE);
        for (int i = 0; i < 20 * 20; i++) {
            const int column = 10 + i % 20, row = 20 + i / 20;
            assert_in_range(color_distance(canvas->pixels[row][column], few.pixels[row][column]), 0, 24);
        }
        assert_true(brightness(canvas->pixels[60][150]) >= brightness(SKY)); // a full sum must not wrap round to dark
        sl_frame_release(frame);
    }
}

TEST(crowded_pixels_show_density)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame("window 4000 2400\n" SPECIES);
    for (uint32_t i = 0; i < 200000; i++) {
        const float spread = i % 4 ? 1 : 0.25f;
        add_particle(frame, (SlParticle){.x = 4000 * spread * sl_random_unit(sl_random(1, i)),
                                         .y = 2400 * spread * sl_random_unit(sl_random(2, i))});
    }
    canvas_draw(canvas, frame, NULL, NULL);
    int gas = 0, clump = 0;
    for (int i = 0; i < 20; i++) {
        gas += brightness(canvas->pixels[90][100 + i]);
        clump += brightness(canvas->pixels[15][10 + i]);
    }
    assert_true(gas > 20 * 2 * brightness(SL_BACKGROUND) && clump > 2 * gas);
    sl_frame_release(frame);
}

TEST(a_tiled_view_has_no_seam)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD "edges wrap\n", (SlParticle){.x = 0.5f, .y = 60});
    SlCamera camera = canvas_fit(frame);
    canvas_draw(canvas, frame, &camera, NULL);
    assert_int_equal(canvas->pixels[60][199], SL_BACKGROUND);
    camera.tiled = true;
    canvas_draw(canvas, frame, &camera, NULL);
    assert_in_range(color_distance(canvas->pixels[60][199], ROSE), 0, 2);
    paint_cells(frame, 0, 0, 5, 5, SL_WALL);
    canvas_draw(canvas, frame, &camera, NULL);
    const Canvas before = *canvas;
    sl_camera_pan(&camera, 130, 70);
    canvas_draw(canvas, frame, &camera, NULL);
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        const int x = i % CANVAS_WIDTH, y = i / CANVAS_WIDTH;
        const uint32_t moved = canvas->pixels[(y + 70) % CANVAS_HEIGHT][(x + 130) % CANVAS_WIDTH];
        assert_in_range(color_distance(moved, before.pixels[y][x]), 0, 2);
    }
    sl_frame_release(frame);
}

TEST(nothing_is_drawn_outside_the_world)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with("window 120 120\n" SPECIES, (SlParticle){.x = 0.5f, .y = 60});
    paint_cells(frame, 0, 0, 60, 10, SL_WALL);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_int_equal(canvas->pixels[60][40], ROSE);
    assert_int_equal(canvas->pixels[60][39], SL_SURROUND);
    assert_int_equal(canvas->pixels[5][160], SL_SURROUND);
    sl_frame_release(frame);
}

TEST(the_surround_covers_what_the_world_has_left_on_every_side)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD);
    canvas_draw(canvas, frame, NULL, NULL);
    SlCamera camera = canvas_fit(frame);
    camera.zoom = 0.5;
    camera.center = (SlPoint){120, 80};
    canvas_draw(canvas, frame, &camera, NULL);
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        const int x = i % CANVAS_WIDTH, y = i / CANVAS_WIDTH;
        require(canvas->pixels[y][x] == (x >= 40 && x < 140 && y >= 20 && y < 80 ? SL_BACKGROUND : SL_SURROUND));
    }
    sl_frame_release(frame);
}

TEST(glow_spreads_and_leaves_the_centre_its_colour)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 50.5f, .y = 30.5f, .species = 1});
    SlLook look = frame->recipe->look;
    assert_true((sl_renderer_glow(canvas->renderer, &look) == 0) == sl_gl_is_software());
    look.glow = 1;
    canvas_draw(canvas, frame, NULL, &look);
    assert_int_equal(canvas->pixels[30][50], SKY);
    assert_true(brightness(canvas->pixels[30][55]) > brightness(SL_BACKGROUND) + 10);
    assert_true(brightness(canvas->pixels[30][55]) > brightness(canvas->pixels[30][65]));
    sl_frame_release(frame);
}

TEST(trails_fade_with_steps_and_end)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 5.5f, .y = 30.5f});
    SlLook look = frame->recipe->look;
    look.trails = 0.1f;
    for (int step = 0; step < 30; step++) {
        frame->step = (uint64_t)step;
        frame->particles.x[0] = 5.5f + 6 * step;
        canvas_draw(canvas, frame, NULL, &look);
    }
    const Canvas once = *canvas;
    const uint32_t *row = once.pixels[30];
    assert_int_equal(row[179], ROSE);
    assert_true(brightness(row[173]) > brightness(row[155]) && brightness(row[155]) > brightness(SL_BACKGROUND));
    assert_in_range(color_distance(row[179 - 6 * (sl_trail_length(&look) + 3)], SL_BACKGROUND), 0, 1);
    canvas_draw(canvas, frame, NULL, &look);
    assert_memory_equal(canvas->pixels, once.pixels, sizeof once.pixels);
    sl_frame_release(frame);
}

// A second particle has left a trail along row 30, and the frame is then changed without it.
static uint32_t trail_after(Canvas *canvas, int steps, uint64_t seed, int dropped)
{
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 5.5f, .y = 90.5f});
    add_particle(frame, (SlParticle){.y = 30.5f});
    SlLook look = frame->recipe->look;
    look.trails = 0.5f;
    for (int step = 0; step < 10; step++) {
        frame->step = 1000 + (uint64_t)step;
        frame->particles.x[1] = 5.5f + 6 * step;
        canvas_draw(canvas, frame, NULL, &look);
    }
    frame->step += (uint64_t)steps;
    frame->seed += seed;
    frame->particles.count -= dropped;
    sl_frame_count_particles(frame, &frame->particles);
    canvas_draw(canvas, frame, NULL, &look);
    sl_frame_release(frame);
    return canvas->pixels[30][5 + 6 * 7];
}

TEST(trails_outlast_a_death_but_not_an_edit_or_a_jump)
{
    Canvas *canvas = *state;
    assert_int_not_equal(trail_after(canvas, 1, 0, 1), SL_BACKGROUND);
    assert_int_equal(trail_after(canvas, 0, 0, 1), SL_BACKGROUND);
    assert_int_equal(trail_after(canvas, 0, 1, 0), SL_BACKGROUND);
    assert_int_equal(trail_after(canvas, -5, 0, 0), SL_BACKGROUND);
    assert_int_equal(trail_after(canvas, 5000, 0, 0), SL_BACKGROUND);
}

TEST(the_look_recolours)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 20.5f, .y = 30.5f});
    add_particle(frame, (SlParticle){.x = 40.5f, .y = 30.5f, .vy = 5});
    SlRecipe *edited = sl_recipe_copy(frame->recipe);
    require(edited);
    edited->look.palette = 1;
    canvas_draw(canvas, frame, NULL, &edited->look);
    assert_int_equal(canvas->pixels[30][20], sl_recipe_species_color(edited, 0));
    assert_int_not_equal(canvas->pixels[30][20], ROSE);
    edited->look.coloring = SL_COLOR_BY_SPEED;
    canvas_draw(canvas, frame, NULL, &edited->look);
    assert_true(brightness(canvas->pixels[30][40]) > brightness(canvas->pixels[30][20]) + 200);
    sl_recipe_release(edited);
    sl_frame_release(frame);
}

TEST(cells_show_their_tints_under_smoke_and_particles)
{
    Canvas *canvas = *state;
    SlFrame *frame = frame_with(WORLD, (SlParticle){.x = 30.5f, .y = 30.5f});
    add_particle(frame, (SlParticle){.x = 164.5f, .y = 4.5f});
    paint_cells(frame, 10, 10, 20, 20, SL_SAND);
    frame->cells->smoke[20] = 0xff;
    canvas_draw(canvas, frame, NULL, NULL);
    const SlMaterialInfo *sand = sl_materials_info(frame->recipe->materials, SL_SAND);
    for (int x = 20; x < 60; x++) {
        assert_in_range(color_distance(canvas->pixels[20][x], sand->tints[(x / 2 + 30) % SL_TINTS]), 0, 1);
    }
    assert_int_equal(canvas->pixels[19][20], SL_BACKGROUND);
    assert_int_equal(canvas->pixels[30][30], ROSE);
    assert_int_equal(canvas->pixels[4][164], ROSE);
    assert_true(brightness(canvas->pixels[2][161]) > brightness(SL_BACKGROUND) + 60);
    sl_frame_release(frame);
}

TEST(an_emptied_grid_shows_only_its_smoke)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD);
    paint_cells(frame, 80, 0, 5, 5, SL_LAVA);
    canvas_draw(canvas, frame, NULL, NULL);
    paint_cells(frame, 80, 0, 5, 5, SL_EMPTY);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_int_equal(canvas->pixels[2][161], SL_BACKGROUND);
    paint_cells(frame, 0, 0, 0, 0, SL_EMPTY);
    frame->cells->smoke[20] = 0xff;
    canvas_draw(canvas, frame, NULL, NULL);
    assert_true(brightness(canvas->pixels[2][161]) > brightness(SL_BACKGROUND) + 60);
    sl_frame_release(frame);
}

TEST(water_shimmers_and_lava_glows)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD);
    paint_cells(frame, 0, 0, 30, 10, SL_WATER);
    paint_cells(frame, 0, 40, 10, 10, SL_WALL);
    paint_cells(frame, 80, 40, 10, 10, SL_LAVA);
    canvas_draw(canvas, frame, NULL, NULL);
    const Canvas before = *canvas;
    assert_true(brightness(before.pixels[90][155]) > brightness(before.pixels[90][25]) + 20);
    frame->step = 40;
    canvas_draw(canvas, frame, NULL, NULL);
    assert_memory_not_equal(canvas->pixels[10], before.pixels[10], 60 * sizeof(uint32_t));
    assert_memory_equal(canvas->pixels[90], before.pixels[90], 60 * sizeof(uint32_t));
    sl_frame_release(frame);
}

TEST(a_thin_wall_shows_wherever_it_lies_in_a_grid_scaled_down)
{
    Canvas *canvas = *state;
    for (int column = 600; column < 608; column++) {
        SlFrame *frame = blank_frame("window 1270 762\ncell 1\n");
        paint_cells(frame, column, 0, 1, 762, SL_SAND);
        canvas_draw(canvas, frame, NULL, NULL);
        int brightest = 0;
        for (int x = 93; x < 98; x++) { brightest = SL_MAX(brightest, brightness(canvas->pixels[60][x])); }
        assert_true(brightest > brightness(sl_materials_info(frame->recipe->materials, SL_SAND)->color) / 3);
        sl_frame_release(frame);
    }
}

TEST(the_wind_overlay_shows_only_moving_air)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD);
    enum { AIR_COLUMNS = 25, AIR_ROWS = 15 };
    frame->wind = calloc((size_t)2 * AIR_COLUMNS * AIR_ROWS, sizeof(float));
    require(frame->wind);
    frame->wind[2 * (4 * AIR_COLUMNS + 1)] = 3;
    SlLook look = frame->recipe->look;
    look.show_wind = true;
    canvas_draw(canvas, frame, NULL, &look);
    assert_true(brightness(canvas->pixels[33][4]) > 200);
    assert_int_equal(canvas->pixels[27][11], SL_BACKGROUND);
    assert_int_equal(canvas->pixels[33][33], SL_BACKGROUND);
    sl_frame_release(frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_has_its_colour_and_its_area_at_any_size),
        cmocka_unit_test(many_particles_look_like_few),
        cmocka_unit_test(crowded_pixels_show_density),
        cmocka_unit_test(a_tiled_view_has_no_seam),
        cmocka_unit_test(nothing_is_drawn_outside_the_world),
        cmocka_unit_test(the_surround_covers_what_the_world_has_left_on_every_side),
        cmocka_unit_test(glow_spreads_and_leaves_the_centre_its_colour),
        cmocka_unit_test(trails_fade_with_steps_and_end),
        cmocka_unit_test(trails_outlast_a_death_but_not_an_edit_or_a_jump),
        cmocka_unit_test(the_look_recolours),
        cmocka_unit_test(cells_show_their_tints_under_smoke_and_particles),
        cmocka_unit_test(an_emptied_grid_shows_only_its_smoke),
        cmocka_unit_test(water_shimmers_and_lava_glows),
        cmocka_unit_test(a_thin_wall_shows_wherever_it_lies_in_a_grid_scaled_down),
        cmocka_unit_test(the_wind_overlay_shows_only_moving_air),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
