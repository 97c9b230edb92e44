// What cells and air do to particles when the recipe says nothing of it.
#include "support/testing.h"

#include "support/worlds.h"
#include <math.h>

static void push_from(SlWorld *world, float x, float y, float strength)
{
    command_world(world, (SlCommand){SL_COMMAND_PUSH, .swarm = {.x = x, .y = y, .radius = 1e6f, .strength = strength}});
}

static SlParticle first_particle(SlWorld *world)
{
    const SlFrame *frame = world_frame(world);
    const SlParticle particle = sl_particles_get(&frame->particles, 0);
    sl_frame_release(frame);
    return particle;
}

static int count_in_material(SlWorld *world, int material)
{
    const SlFrame *frame = world_frame(world);
    int count = 0;
    for (int i = 0; i < frame->particles.count; i++) {
        const int column = (int)frame->particles.x[i] / frame->recipe->cell,
                  row = (int)frame->particles.y[i] / frame->recipe->cell;
        count += frame->cells->materials[row * frame->cells->columns + column] == material;
    }
    sl_frame_release(frame);
    return count;
}

TEST(an_empty_grid_changes_no_bit)
{
    const char *const recipes[] = {"window 301 199\nfriction 0.1\nparticles red 300\nrule red red 9 40 -0.4\n",
                                   "window 97 61\ncell 3\nedges wrap\nparticles red 200\nrule red red 3 40 50\n",
                                   "window 97 61\ncell 7\nparticles red 200\nrule red red 3 40 50\n"};
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) {
        SlWorld *bare = world_from(recipes[i], 3), *gridded = world_from(recipes[i], 3);
        command_world(gridded, (SlCommand){SL_COMMAND_PAINT, .stroke = {9, 9, 9, 9, 3, SL_EMPTY, false}});
        step_world(bare, 60);
        step_world(gridded, 60);
        const SlFrame *without = world_frame(bare), *with = world_frame(gridded);
        assert_true(!without->cells && with->cells);
        assert_int_equal(without->hash, with->hash);
        sl_frame_release(without);
        sl_frame_release(with);
        sl_world_destroy(bare);
        sl_world_destroy(gridded);
    }
}

TEST(nothing_tunnels_through_a_one_cell_diagonal_wall_at_any_speed)
{
    SlWorld *world =
        world_from("window 200 200\ncell 1\nfill wall line 0 0 200 200 0.5\nparticles red 300 disc 150 50 30\n"
                   "rule red red 1 200 0.3\ncapacity 600\nmeet red empty 0.05 breed\n",
                   1);
    assert_int_equal(count_cells(world, SL_WALL), 200);
    for (int step = 0; step < 150; step++) {
        push_from(world, 300, (float)(step * 37 % 400 - 200), (float)(step % 128));
        step_world(world, 1);
        const SlFrame *frame = world_frame(world);
        for (int i = 0; i < frame->particles.count; i++) {
            assert_true(floorf(frame->particles.x[i]) > floorf(frame->particles.y[i]));
        }
        sl_frame_release(frame);
    }
    assert_int_equal(count_species(world, "red"), 600);
    sl_world_destroy(world);
}

TEST(a_particle_bounces_off_solids_and_powders_and_slides_along_them)
{
    const char *const recipes[] = {"window 400 100\nfill wall rect 0 60 400 40\nparticles red 1 disc 50 50 0\n",
                                   "window 400 100\nfill sand rect 0 60 400 40\nparticles red 1 disc 50 50 0\n"};
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) {
        SlWorld *world = world_from(recipes[i], 1);
        push_from(world, 47, 46, 5);
        step_world(world, 10);
        const SlParticle particle = first_particle(world);
        assert_float_equal(particle.x, 80, 0.01);
        assert_float_equal(particle.vy, -2, 0.01);
        assert_true(particle.y < 50);
        sl_world_destroy(world);
    }
}

TEST(a_particle_pressed_onto_a_slope_slides_down_it)
{
    SlWorld *world =
        world_from("window 200 200\nfriction 0.1\nfill wall line 0 0 200 200 8\nparticles red 1 disc 31 10 0\n", 1);
    for (int step = 0; step < 300; step++) {
        push_from(world, first_particle(world).x, -1000, 0.2f);
        step_world(world, 1);
    }
    assert_true(first_particle(world).x > 120);
    sl_world_destroy(world);
}

TEST(liquids_slow_particles)
{
    SlWorld *wet = world_from("window 400 40\nfill water rect 0 0 400 40\nparticles red 1 disc 10 20 0\n", 1);
    const float drag = sl_materials_info(sl_world_info(wet).recipe->materials, SL_WATER)->drag;
    push_from(wet, 0, 20, 4);
    step_world(wet, 3);
    assert_true(drag > 0.01f && drag < 1);
    assert_float_equal(first_particle(wet).vx, 4 * powf(1 - drag, 3), 0.01);
    sl_world_destroy(wet);
}

TEST(wind_carries_particles)
{
    SlWorld *world =
        world_from("window 400 200\nfriction 0.1\nwind 3 0 rect 0 60 400 80\nparticles red 1 disc 100 100 0\n", 1);
    step_world(world, 50);
    assert_true(first_particle(world).x > 130);
    sl_world_destroy(world);
}

TEST(a_blast_throws_particles)
{
    SlWorld *world =
        world_from("window 300 300\nfill gas disc 150 150 24\nfill empty disc 150 150 6\nfill fire disc 150 150 6\n"
                   "particles red 100 ring 150 150 36 40\nmeet red fire 0 die\n",
                   1);
    step_world(world, 40);
    const SlFrame *frame = world_frame(world);
    int thrown = 0;
    for (int i = 0; i < frame->particles.count; i++) {
        thrown += hypotf(frame->particles.x[i] - 150, frame->particles.y[i] - 150) > 48;
    }
    assert_true(thrown > 50);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(fire_lava_and_acid_kill_and_water_does_not)
{
    const int materials[] = {SL_FIRE, SL_LAVA, SL_ACID, SL_WATER};
    for (int i = 0; i < SL_COUNT_OF(materials); i++) {
        SlWorld *world = world_from("window 60 60\nparticles red 100\n", 1);
        for (int step = 0; step < 100; step++) {
            command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = {30, 30, 30, 30, 99, materials[i], false}});
            step_world(world, 1);
        }
        assert_int_equal(count_species(world, "red"), materials[i] == SL_WATER ? 100 : 0);
        sl_world_destroy(world);
    }
}

TEST(particles_start_in_free_and_harmless_space)
{
    SlWorld *world =
        world_from("window 200 200\nfill wall rect 0 0 200 100\nfill lava rect 0 100 200 96\nparticles red 500\n", 1);
    assert_int_equal(count_in_material(world, SL_EMPTY), 500);
    sl_world_destroy(world);
    world = world_from("window 1920 1080\nfill water disc 900 500 8\ndrag red empty 1\nparticles red 500\n", 1);
    assert_int_equal(count_in_material(world, SL_WATER), 500);
    sl_world_destroy(world);
    world = world_from("window 20 20\nfill wall rect 0 0 20 20\nparticles red 500\n", 1);
    step_world(world, 50);
    assert_int_equal(count_in_material(world, SL_WALL), 500);
    sl_world_destroy(world);
}

TEST(buried_particles_work_their_way_out)
{
    SlWorld *world = world_from("window 400 400\nparticles red 200 disc 200 0 50\n", 1);
    command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = {200, 0, 200, 0, 150, SL_WALL, false}});
    assert_int_equal(count_in_material(world, SL_WALL), 200);
    step_world(world, 2500);
    assert_int_equal(count_in_material(world, SL_EMPTY), 200);
    sl_world_destroy(world);
}

TEST(a_buried_particle_digs_through_sand_but_not_through_the_box_that_holds_it)
{
    SlWorld *world = world_from("window 100 100\nfill wood rect 50 0 2 100\nparticles red 50 rect 46 90 4 10\n", 1);
    command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = {0, 76, 24, 76, 25, SL_SAND, false}});
    command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = {44, 70, 44, 99, 5, SL_SAND, false}});
    assert_true(count_in_material(world, SL_SAND) > 40);
    step_world(world, 200);
    assert_int_equal(count_in_material(world, SL_EMPTY), 50);
    const SlFrame *frame = world_frame(world);
    for (int i = 0; i < frame->particles.count; i++) { assert_true(frame->particles.x[i] < 50); }
    sl_frame_release(frame);
    sl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_grid_changes_no_bit),
        cmocka_unit_test(nothing_tunnels_through_a_one_cell_diagonal_wall_at_any_speed),
        cmocka_unit_test(a_particle_bounces_off_solids_and_powders_and_slides_along_them),
        cmocka_unit_test(a_particle_pressed_onto_a_slope_slides_down_it),
        cmocka_unit_test(liquids_slow_particles),
        cmocka_unit_test(wind_carries_particles),
        cmocka_unit_test(a_blast_throws_particles),
        cmocka_unit_test(fire_lava_and_acid_kill_and_water_does_not),
        cmocka_unit_test(particles_start_in_free_and_harmless_space),
        cmocka_unit_test(buried_particles_work_their_way_out),
        cmocka_unit_test(a_buried_particle_digs_through_sand_but_not_through_the_box_that_holds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
