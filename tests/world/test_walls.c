// Shapes cover cells however thin they are, and the walls that they draw hold.
#include "support/testing.h"

#include "support/dice.h"
#include "support/worlds.h"
#include <math.h>

typedef struct Site {
    int width, height, cell;
    SlBuffer text; // of a recipe
} Site;

// About 40 cells a side, of which the last may overhang.
static Site roll_site(Dice *dice)
{
    Site site = {.cell = roll_int(dice, 1, 9)};
    site.width = 40 * site.cell + roll_int(dice, 0, site.cell);
    site.height = 40 * site.cell + roll_int(dice, 0, site.cell);
    sl_buffer_printf(&site.text, "window %d %d\ncell %d\n", site.width, site.height, site.cell);
    return site;
}

// Often a whole number, which lies on the centres or the sides of cells.
static float roll_length(Dice *dice, float low, float high)
{
    const float length = roll_float(dice, low, high);
    return one_in(dice, 2) ? floorf(length) : length;
}

static float roll_thickness(Dice *dice, const Site *site) { return roll_length(dice, 0, 1.2F * (float)site->cell); }

static void add_small_shape(Dice *dice, Site *site)
{
    const float x = roll_length(dice, 0, (float)site->width - 0.1F),
                y = roll_length(dice, 0, (float)site->height - 0.1F);
    const float size = roll_thickness(dice, site), other = roll_thickness(dice, site);
    switch (roll_int(dice, 0, 3)) {
    case 0: sl_buffer_printf(&site->text, " rect %g %g %g %g\n", x, y, size, other); break;
    case 1: sl_buffer_printf(&site->text, " disc %g %g %g\n", x, y, size / 2); break;
    case 2: sl_buffer_printf(&site->text, " ring %g %g %g %g\n", x, y, size / 2, size / 2 + other / 8); break;
    default: sl_buffer_printf(&site->text, " line %g %g %g %g %g\n", x, y, x + size, y - other, other / 4); break;
    }
}

TEST(every_shape_in_the_world_covers_a_cell)
{
    static const char *const USES[] = {"fill wood", "pour wood", "overlay wind\nwind 1 1"};
    for (uint32_t seed = 0; seed < 450; seed++) {
        Dice dice = {.seed = seed};
        Site site = roll_site(&dice);
        sl_buffer_printf(&site.text, "%s", USES[seed % 3]);
        // A fan keeps off the last air cells, which the border may shut.
        if (seed % 3 == 2) { site.width = site.height = 38 * site.cell; }
        add_small_shape(&dice, &site);
        SlWorld *world = world_from(site.text.data, seed);
        step_world(world, 1);
        const SlFrame *frame = world_frame(world);
        if (count_cells(world, SL_WOOD) == 0 && !frame->wind) { fail_msg("nothing came of:\n%s", site.text.data); }
        sl_frame_release(frame);
        sl_world_destroy(world);
        sl_buffer_free(&site.text);
    }
}

// Each wall below parts the middle of the world from at least one of its corners, and keeps 6 cells from the middle.
static void add_ring(Dice *dice, Site *site)
{
    const float cell = (float)site->cell, radius = roll_length(dice, 9 * cell, 22 * cell);
    sl_buffer_printf(&site->text, "fill wall ring %g %g %g %g\n", roll_length(dice, 19 * cell, 21 * cell),
                     roll_length(dice, 19 * cell, 21 * cell), radius, radius + roll_thickness(dice, site));
}

static void add_box(Dice *dice, Site *site)
{
    const float cell = (float)site->cell, thickness = roll_thickness(dice, site);
    const float x = roll_length(dice, 3 * cell, 12 * cell), y = roll_length(dice, 3 * cell, 12 * cell);
    const float side = roll_length(dice, 24 * cell, 25 * cell);
    for (int far = 0; far < 2; far++) {
        const float offset = far ? side - thickness : 0;
        sl_buffer_printf(&site->text, "fill wall rect %g %g %g %g\n", x, y + offset, side, thickness);
        sl_buffer_printf(&site->text, "fill wall rect %g %g %g %g\n", x + offset, y, thickness, side);
    }
}

static void add_polygon(Dice *dice, Site *site)
{
    static const float CORNERS[4][2] = {{2, 2}, {28, 2}, {28, 28}, {2, 28}};
    const float cell = (float)site->cell;
    float points[4][2];
    for (int i = 0; i < 8; i++) {
        points[i / 2][i % 2] = roll_length(dice, CORNERS[i / 2][i % 2] * cell, (CORNERS[i / 2][i % 2] + 10) * cell);
    }
    for (int i = 0; i < 4; i++) {
        const float *from = points[i], *to = points[(i + 1) % 4];
        sl_buffer_printf(&site->text, "fill wall line %g %g %g %g %g\n", from[0], from[1], to[0], to[1],
                         roll_thickness(dice, site));
    }
}

// From one side of the world exactly to another, which cuts off the bottom right corner.
static void add_divider(Dice *dice, Site *site)
{
    const float cell = (float)site->cell, thickness = roll_thickness(dice, site);
    const float near = roll_length(dice, 28 * cell, 36 * cell), far = roll_length(dice, 10 * cell, 36 * cell);
    switch (roll_int(dice, 0, 2)) {
    case 0: sl_buffer_printf(&site->text, "fill wall rect 0 %g %d %g\n", near, site->width, thickness); break;
    case 1: sl_buffer_printf(&site->text, "fill wall rect %g 0 %g %d\n", near, thickness, site->height); break;
    default:
        sl_buffer_printf(&site->text, "fill wall line %g %d %d %g %g\n", far, site->height, site->width,
                         46 * cell - far, thickness);
    }
}

// Marks what lies outside the wall, by a flood from the bottom right corner, as wood. Returns the frame that shows it.
static const SlFrame *mark_outside(const Site *site)
{
    SlWorld *world = world_from(site->text.data, 1);
    const SlStroke corner = {
        .to_x = (float)site->width - 0.5F, .to_y = (float)site->height - 0.5F, .material = SL_WOOD};
    command_world(world, (SlCommand){SL_COMMAND_FLOOD, .stroke = corner});
    const SlFrame *frame = world_frame(world);
    sl_world_destroy(world);
    return frame;
}

static int count_escapes(const SlFrame *frame, const SlFrameCells *marked)
{
    int escapes = 0;
    for (int i = 0; i < marked->columns * marked->rows; i++) {
        escapes += marked->materials[i] == SL_WOOD && frame->cells->materials[i] != SL_EMPTY;
    }
    for (int i = 0; i < frame->particles.count; i++) {
        const int column = (int)frame->particles.x[i] / frame->recipe->cell;
        const int row = (int)frame->particles.y[i] / frame->recipe->cell;
        escapes += marked->materials[row * marked->columns + column] == SL_WOOD;
    }
    return escapes;
}

TEST(a_drawn_wall_holds_particles_powders_liquids_and_gases)
{
    static void (*const WALLS[])(Dice *, Site *) = {add_ring, add_box, add_polygon, add_divider};
    static const char *const CONTENTS[] = {"fill sand", "fill water", "fill gas", "fill steam", "particles red 40"};
    for (uint32_t seed = 0; seed < 400; seed++) {
        Dice dice = {.seed = seed};
        Site site = roll_site(&dice);
        WALLS[seed % SL_COUNT_OF(WALLS)](&dice, &site);
        const SlFrame *marked = mark_outside(&site);
        const int middle = 20 * site.cell;
        sl_buffer_printf(&site.text, "%s disc %d %d %d\nrule red red 0 %d 2\nwind %g %g disc %d %d %d\n",
                         CONTENTS[seed % SL_COUNT_OF(CONTENTS)], middle, middle, 5 * site.cell, middle,
                         roll_float(&dice, -4, 4), roll_float(&dice, -4, 4), middle, middle, middle);
        SlWorld *world = world_from(site.text.data, seed);
        step_world(world, 150);
        const SlFrame *frame = world_frame(world);
        if (count_escapes(frame, marked->cells) > 0) { fail_msg("this leaks:\n%s", site.text.data); }
        sl_frame_release(frame);
        sl_frame_release(marked);
        sl_world_destroy(world);
        sl_buffer_free(&site.text);
    }
}

TEST(particles_cannot_unmake_wall)
{
    SlWorld *world = world_from("window 40 40\nfill wall rect 0 0 40 40\nparticles red 20\ndrag red wall 0\n"
                                "meet red wall 1 make empty become blue",
                                1);
    step_world(world, 2);
    assert_int_equal(count_cells(world, SL_WALL), 400);
    assert_int_equal(count_species(world, "blue"), 20);
    sl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_in_the_world_covers_a_cell),
        cmocka_unit_test(a_drawn_wall_holds_particles_powders_liquids_and_gases),
        cmocka_unit_test(particles_cannot_unmake_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
