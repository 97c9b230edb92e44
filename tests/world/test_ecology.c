// drag, sense, meet, stir and capacity.
#include "support/testing.h"

#include "support/dice.h"
#include "support/worlds.h"
#include "world/plain_backend.h"

// One cell of wood that a crowd can swim in.
#define CROWD "window 20 20\ncell 4\nfill wood rect 8 8 4 4\ndrag red wood 0\nparticles red 30 rect 8 8 4 4\n"

static SlWorld *stepped(const char *text, int steps)
{
    SlWorld *world = world_from(text, 1);
    step_world(world, steps);
    return world;
}

static void expect_counts(const char *text, int steps, int red, int blue, int wood)
{
    SlWorld *world = stepped(text, steps);
    assert_int_equal(count_species(world, "red"), red);
    assert_int_equal(count_species(world, "blue"), blue);
    assert_int_equal(count_cells(world, SL_WOOD), wood);
    sl_world_destroy(world);
}

TEST(each_action_does_what_it_says)
{
    expect_counts(CROWD "meet red wood 1 die\n", 1, 0, 0, 1);
    expect_counts(CROWD "meet red wood 1 breed\n", 1, 60, 0, 1);
    expect_counts(CROWD "meet red wood 1 become blue\n", 1, 0, 30, 1);
    expect_counts(CROWD "meet red wood 1 make empty\n", 1, 30, 0, 0);
    expect_counts(CROWD "meet red wood 1 become blue breed\n", 1, 30, 30, 1);
    expect_counts(CROWD "meet red wood 0 die\n", 50, 30, 0, 1);
}

TEST(one_cell_feeds_one_particle)
{
    expect_counts(CROWD "meet red wood 1 make empty breed\n", 1, 31, 0, 0);
    expect_counts(CROWD "meet red wood 1 make empty become blue\n", 1, 29, 1, 0);
}

TEST(the_first_line_that_succeeds_acts)
{
    expect_counts(CROWD "meet red wood 0 die\nmeet red wood 1 become blue\nmeet red wood 1 die\n", 1, 0, 30, 1);
}

TEST(a_chance_is_a_share_of_the_particles)
{
    SlWorld *world =
        stepped("window 99 99\nparticles red 10000\nmeet red empty 0.25 become blue\nmeet red empty 0.5 die\n", 1);
    assert_in_range(count_species(world, "blue"), 2350, 2650);
    assert_in_range(count_species(world, "red"), 3600, 3900);
    sl_world_destroy(world);
}

TEST(a_meet_replaces_the_harm_for_that_species_only)
{
    expect_counts("window 20 20\nfill lava rect 0 0 20 20\nparticles red 9\nparticles blue 9\nmeet red lava 0 die\n",
                  99, 9, 0, 0);
}

TEST(the_cell_that_blocks_is_the_one_met)
{
    SlWorld *world = world_from("window 99 20\nfill wood rect 60 0 2 20\nparticles red 1 disc 11 11 0\nmeet red wood 1 "
                                "make empty become blue\n",
                                1);
    command_world(world, (SlCommand){SL_COMMAND_PUSH, .swarm = {.x = 0, .y = 11, .radius = 1e6f, .strength = 70}});
    step_world(world, 1);
    const SlFrame *frame = world_frame(world);
    assert_int_equal(frame->cells->materials[5 * frame->cells->columns + 30], SL_EMPTY);
    assert_int_equal(count_cells(world, SL_WOOD), 9);
    assert_int_equal(count_species(world, "blue"), 1);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(a_line_fails_whole_if_its_cell_has_changed)
{
    // The stone falls through the particles' cell at a row a step, and so leaves it in the very step in which it is
    // met.
    expect_counts("window 20 80\ncell 4\nfill stone rect 8 8 4 4\ndrag red stone 0\nparticles red 5 rect 8 40 4 4\n"
                  "meet red stone 1 make wood become blue\n",
                  24, 5, 0, 0);
}

TEST(births_stop_at_capacity_and_deaths_make_room)
{
    expect_counts(CROWD "capacity 41\nmeet red wood 1 breed\nmeet red empty 1 breed\n", 9, 41, 0, 1);
    expect_counts(CROWD "capacity 30\nmeet red wood 1 make empty breed\n", 1, 30, 0, 1);
    expect_counts(CROWD "capacity 35\nparticles blue 5\nmeet blue empty 1 die\nmeet red wood 1 breed\n", 1, 35, 0, 1);
    expect_counts("window 99 99\nparticles red 3\nmeet red empty 1 breed\n", 14, 10000, 0, 0);
}

TEST(newborns_rest_beside_their_parents_and_take_ids_in_their_order)
{
    SlWorld *world = stepped("window 999 999\nparticles red 50\nmeet red empty 1 breed\n", 1);
    const SlFrame *frame = world_frame(world);
    for (int i = 0; i < 50; i++) {
        const SlParticle parent = sl_particles_get(&frame->particles, i),
                         child = sl_particles_get(&frame->particles, 50 + i);
        assert_int_equal(child.id, 50 + i);
        assert_float_equal(child.x, parent.x, 3.01);
        assert_float_equal(child.y, parent.y, 3.01);
        assert_true((child.x != parent.x || child.y != parent.y) && child.vx == 0 && child.vy == 0);
    }
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(survivors_keep_their_ids)
{
    SlWorld *world = world_from("window 999 999\nparticles red 500\nmeet red empty 0.1 die\n", 1);
    const SlFrame *before = world_frame(world);
    step_world(world, 7);
    const SlFrame *after = world_frame(world);
    assert_in_range(after->particles.count, 190, 290);
    for (int i = 0; i < after->particles.count; i++) {
        assert_true(after->particles.x[i] == before->particles.x[after->particles.id[i]]);
    }
    sl_frame_release(before);
    sl_frame_release(after);
    sl_world_destroy(world);
}

TEST(sense_is_the_peak_times_the_difference_of_the_half_boxes)
{
    // The range is 10 cells. The wall fills 4 of the left half-box's 10 columns, in its upper 10 of 21 rows.
    SlWorld *world =
        stepped("window 100 100\nfill wall rect 0 0 38 50\nparticles red 1 disc 51 51 0\nsense red wall 20 -2\n", 1);
    const SlFrame *frame = world_frame(world);
    assert_float_equal(frame->particles.vx[0], -2 * 40.0 / 210, 1e-6);
    assert_float_equal(frame->particles.vy[0], -2 * 40.0 / 210, 1e-6);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(sense_is_exact_at_the_widest_narrow_range_and_beyond)
{
    for (int range = 127; range <= 128; range++) {
        char text[160];
        snprintf(
            text, sizeof text,
            "window 700 700\ncell 1\nfill wall rect 0 0 500 700\nparticles red 1 disc 500 500 0\nsense red wall %d 3\n",
            range);
        SlWorld *world = stepped(text, 1);
        const SlFrame *frame = world_frame(world);
        assert_float_equal(frame->particles.vx[0], 3, 1e-5);
        assert_true(frame->particles.vy[0] == 0);
        sl_frame_release(frame);
        sl_world_destroy(world);
    }
}

static int cells_right_of_middle(const char *stir)
{
    char text[256];
    snprintf(text, sizeof text,
             "window 400 100\nfill dust rect 120 90 60 10\ndrag red dust 0\nparticles red 2000 rect 0 50 170 50\n%s",
             stir);
    SlWorld *world = world_from(text, 1);
    for (int step = 0; step < 140; step++) {
        command_world(world,
                      (SlCommand){SL_COMMAND_PUSH, .swarm = {.x = -9000, .y = 75, .radius = 1e6f, .strength = 0.06f}});
        step_world(world, 1);
    }
    const SlFrame *frame = world_frame(world);
    int count = 0;
    for (int i = 0; i < 200 * 50; i++) { count += i % 200 >= 100 && frame->cells->materials[i] == SL_DUST; }
    sl_frame_release(frame);
    sl_world_destroy(world);
    return count;
}

TEST(stirring_blows_loose_material_along)
{
    assert_int_equal(cells_right_of_middle(""), 0);
    assert_in_range(cells_right_of_middle("stir red 0.5\n"), 30, 150);
}

static void roll_ecology(uint32_t seed, int count, SlBuffer *text)
{
    static const char *const materials[] = {"wall", "sand", "water", "plant", "fire", "wood", "dust", "oil"};
    Dice dice = {seed, 0};
    const int width = roll_int(&dice, 70, 120), height = roll_int(&dice, 50, 90);
    sl_buffer_printf(text, "window %d %d\ncell %d\nedges %s\nfriction 0.1\ncapacity %d\n", width, height,
                     2 + (int)seed % 3, seed % 2 ? "wrap" : "bounce", count + 20);
    for (int i = 0; i < 14; i++) {
        const int x = roll_int(&dice, 0, width), y = roll_int(&dice, 0, height);
        sl_buffer_printf(text, "fill %s disc %d %d %d\n", materials[i % SL_COUNT_OF(materials)], x, y, 5 + i % 7);
    }
    sl_buffer_printf(text, "particles red %d\nparticles blue %d\nrule red blue 3 20 %f\n", count / 2, count / 2,
                     roll_float(&dice, -1, 1));
    sl_buffer_printf(
        text,
        "rule blue blue 4 15 -0.1\nrule blue red 2 30 0.4\npour water disc 20 5 3 0.3\nwind 2 -1 disc 40 30 9\n"
        "drag red plant 0.2\ndrag blue water 1\nsense red plant 12 -0.8\nsense blue fire 300 2\nstir blue 0.4\n"
        "meet red plant 0.6 make empty breed\nmeet red empty 0.01 die\nmeet red empty 0.05 breed\n"
        "meet blue empty 0.02 make plant\nmeet blue sand 0.5 make dust become red\nmeet blue wood 0.3 make fire\n");
}

static void check_against_all_pairs(uint32_t seed, int count, int steps, int thread_stride)
{
    SlBuffer text = {0};
    SlError err;
    roll_ecology(seed, count, &text);
    SlWorld *reference = world_from(text.data, seed);
    require(sl_world_set_backend(reference, plain_backend_create(), &err));
    step_world(reference, steps);
    const SlFrame *frame = world_frame(reference);
    assert_true(frame->particles.id[frame->particles.count - 1] >=
                (uint32_t)frame->particles.count); // births and deaths
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
        for (int threads = 1; threads <= 8; threads += thread_stride) {
            SlWorld *world = world_with(&(SlWorldDesc){.threads = threads, .simd = simd}, text.data, seed);
            step_world(world, steps);
            assert_int_equal(world_hash(world), frame->hash);
            sl_world_destroy(world);
        }
    }
    sl_frame_release(frame);
    sl_world_destroy(reference);
    sl_buffer_free(&text);
}

TEST(with_all_coupling_on_the_hash_equals_all_pairs_everywhere)
{
    for (uint32_t seed = 0; seed < 6; seed++) { check_against_all_pairs(seed, 120, 40, 7); }
    check_against_all_pairs(9, 1600, 4, 1);
}

// Materials that move, appear, burn away, stand still or are never there, in a grid of several segments.
static void roll_scents(uint32_t seed, SlBuffer *text)
{
    static const char *const sensed[] = {"sand", "wall", "fire", "plant", "mud", "empty", "stone"};
    static const int counts[] = {2, 9, 40};
    Dice dice = {seed, 0};
    const int width = roll_int(&dice, 60, 260), height = roll_int(&dice, 20, 60);
    sl_buffer_printf(text, "window %d %d\ncell 1\nfriction 0.3\nparticles red %d\nparticles blue 1\n", width, height,
                     counts[seed % 3]);
    for (int i = 0; i < 3; i++) {
        const int x = roll_int(&dice, 0, width), y = roll_int(&dice, 0, height);
        sl_buffer_printf(text, "fill %s disc %d %d 6\n", sensed[i], x, y);
        sl_buffer_printf(text, "fill %s disc %d %d 4\n", i == 2 ? "plant" : "water", x + 9, y);
    }
    sl_buffer_printf(text, "pour lava disc %d 3 2 0.2\nmeet blue empty 0.2 make wall\n", roll_int(&dice, 0, width));
    for (int i = 0; i < 4; i++) {
        const int range = one_in(&dice, 8) ? 200 : roll_int(&dice, 1, i == 0 ? 90 : 20);
        sl_buffer_printf(text, "sense %s %s %d 2\n", i < 3 ? "red" : "blue",
                         sensed[(seed + 2 * (uint32_t)i) % SL_COUNT_OF(sensed)], range);
    }
}

// Few particles count the cells in range, and more look in tables.
TEST(senses_follow_the_cells_as_a_plain_count_does)
{
    int pushed = 0;
    for (uint32_t seed = 0; seed < 21; seed++) {
        SlBuffer text = {0};
        SlError err;
        roll_scents(seed, &text);
        SlWorld *reference = world_from(text.data, seed);
        require(sl_world_set_backend(reference, plain_backend_create(), &err));
        step_world(reference, 20);
        const SlFrame *frame = world_frame(reference);
        for (int i = 0; i < frame->particles.count; i++) { pushed += frame->particles.vx[i] != 0; }
        for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
            SlWorld *world = world_with(&(SlWorldDesc){.threads = 2, .simd = simd}, text.data, seed);
            step_world(world, 20);
            if (world_hash(world) != frame->hash) { fail_msg("seed %u differs on %s", seed, sl_simd_name(simd)); }
            sl_world_destroy(world);
        }
        sl_frame_release(frame);
        sl_world_destroy(reference);
        sl_buffer_free(&text);
    }
    assert_true(pushed > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_action_does_what_it_says),
        cmocka_unit_test(one_cell_feeds_one_particle),
        cmocka_unit_test(the_first_line_that_succeeds_acts),
        cmocka_unit_test(a_chance_is_a_share_of_the_particles),
        cmocka_unit_test(a_meet_replaces_the_harm_for_that_species_only),
        cmocka_unit_test(the_cell_that_blocks_is_the_one_met),
        cmocka_unit_test(a_line_fails_whole_if_its_cell_has_changed),
        cmocka_unit_test(births_stop_at_capacity_and_deaths_make_room),
        cmocka_unit_test(newborns_rest_beside_their_parents_and_take_ids_in_their_order),
        cmocka_unit_test(survivors_keep_their_ids),
        cmocka_unit_test(sense_is_the_peak_times_the_difference_of_the_half_boxes),
        cmocka_unit_test(sense_is_exact_at_the_widest_narrow_range_and_beyond),
        cmocka_unit_test(senses_follow_the_cells_as_a_plain_count_does),
        cmocka_unit_test(stirring_blows_loose_material_along),
        cmocka_unit_test(with_all_coupling_on_the_hash_equals_all_pairs_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
