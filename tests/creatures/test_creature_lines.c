// What each command about creatures does, in worlds small enough to work out by hand.
#include "support/testing.h"

#include "frame/creatures.h"
#include "recipe/recipes.h"
#include "support/worlds.h"
#include <math.h>

#define ROOM "window 100 100\n"
#define AT(color, x, y) "particles " #color " 1 disc " #x " " #y " 0\n"

// To release.
static const SlFrame *after(const char *text, int steps)
{
    SlWorld *world = world_from(text, 1);
    step_world(world, steps);
    const SlFrame *frame = world_frame(world);
    sl_world_destroy(world);
    return frame;
}

static int count_after(const char *text, int steps, const char *species)
{
    SlWorld *world = world_from(text, 1);
    step_world(world, steps);
    const int count = count_species(world, species);
    sl_world_destroy(world);
    return count;
}

static double energy_after(const char *text, int steps, int index)
{
    const SlFrame *frame = after(text, steps);
    require(index < frame->particles.count);
    const double energy = sl_creature_energy(frame, index);
    sl_frame_release(frame);
    return energy;
}

TEST(a_touch_needs_another_particle_in_range_also_across_a_wrapped_edge)
{
    assert_int_equal(count_after(ROOM AT(red, 1, 50) AT(blue, 4.9, 50) "touch red blue 4 1 die\n", 1, "red"), 0);
    assert_int_equal(count_after(ROOM AT(red, 1, 50) AT(blue, 5, 50) "touch red blue 4 1 die\n", 9, "red"), 1);
    assert_int_equal(count_after(ROOM AT(red, 1, 1) AT(blue, 99, 99) "touch red blue 4 1 die\n", 9, "red"), 1);
    assert_int_equal(count_after(ROOM AT(red, 1, 1) AT(blue, 99, 99) "touch red blue 4 1 die\nedges wrap\n", 1, "red"),
                     0);
    assert_int_equal(count_after(ROOM AT(red, 1, 50) "touch red red 40 1 die\n", 9, "red"), 1);
}

TEST(a_chance_is_for_the_particle_and_a_resist_gene_thins_it)
{
#define CROWD ROOM "particles red 10000\nparticles blue 300\ntouch red blue 30 0.5 die\n"
    assert_in_range(count_after(CROWD, 1, "red"), 4800, 5200);
    assert_in_range(count_after(CROWD "gene red resist blue 0.6 0.6 0\n", 1, "red"), 7800, 8200);
}

TEST(the_nearest_partner_is_fed_and_may_eat_several_at_once)
{
    static const char *const TEXT = ROOM AT(blue, 50, 50) AT(blue, 55, 50) AT(red, 49, 50)
        AT(red, 52, 50) "energy blue 8 0\ntouch red blue 9 1 die gain 4 feed 0.75\n";
    assert_true(energy_after(TEXT, 1, 0) == energy_after(TEXT, 0, 0) + 6);
    assert_true(energy_after(TEXT, 1, 1) == energy_after(TEXT, 0, 1));
}

TEST(touches_come_before_whens_and_those_before_meets)
{
#define LINES ROOM AT(red, 5, 5) AT(white, 6, 5) "meet red any 1 become cyan\n"
    assert_int_equal(count_after(LINES, 1, "cyan"), 1);
    assert_int_equal(count_after(LINES "when red loose 1 become green\n", 1, "green"), 1);
    assert_int_equal(count_after(LINES "when red loose 1 become green\ntouch red white 3 1 become blue\n", 1, "blue"),
                     1);
}

TEST(any_material_is_met_but_lava_still_kills)
{
    assert_int_equal(
        count_after(ROOM "fill water rect 0 50 100 50\nparticles red 99\nmeet red any 1 become blue\n", 1, "blue"), 99);
    assert_int_equal(
        count_after(ROOM "fill lava rect 0 0 100 100\nparticles red 99\nmeet red any 1 become red\n", 99, "red"), 0);
}

TEST(a_particle_feels_the_heat_of_its_cell_or_in_the_air_of_those_beside_it)
{
#define COLD_BLOCK ROOM "cell 2\nfill ice rect 40 40 20 20\n" AT(red, 39, 50) AT(red, 35, 50)
    assert_int_equal(count_after(COLD_BLOCK "when red colder 5 1 die\n", 2, "red"), 1);
    assert_int_equal(count_after(COLD_BLOCK "when red hotter 20 1 die\n", 2, "red"), 2);
    assert_int_equal(count_after(COLD_BLOCK "when red hotter 19.9 1 die\n", 2, "red"), 0);
    assert_int_equal(count_after(ROOM AT(red, 5, 5) "when red colder 20 1 die\n", 2, "red"), 1);
    assert_int_equal(count_after(ROOM AT(red, 5, 5) "when red colder 20.1 1 die\n", 2, "red"), 0);
    assert_int_equal(count_after(ROOM "fill lava rect 0 0 100 100\nmeet red lava 0 die\n" AT(
                                     red, 5, 95) "when red hotter 500 1 become blue\n",
                                 1, "blue"),
                     1);
}

TEST(age_counts_from_birth_or_the_last_change_of_species)
{
    static const char *const TEXT = ROOM AT(red, 5, 5) "when red older 3 1 become blue\nwhen blue older 2 1 die\n";
    assert_int_equal(count_after(TEXT, 3, "red"), 1);
    assert_int_equal(count_after(TEXT, 4, "blue"), 1);
    assert_int_equal(count_after(TEXT, 6, "blue"), 1);
    assert_int_equal(count_after(TEXT, 7, "blue"), 0);
}

TEST(founders_have_half_to_one_and_a_half_of_the_start_and_burn_it_with_their_genes)
{
    static const char *const TEXT = ROOM "particles red 2000\nenergy red 10 0.5\ngene red swim 2 2 0 0.125\n";
    assert_int_equal(count_after(TEXT, 4, "red"), 2000);
    assert_in_range(count_after(TEXT, 10, "red"), 900, 1100);
    assert_int_equal(count_after(TEXT, 15, "red"), 0);
    assert_true(energy_after(TEXT, 2, 0) == energy_after(TEXT, 0, 0) - 2);
}

TEST(nothing_is_immortal_whatever_line_acts)
{
#define STARVING ROOM "particles red 20\nparticles green 20\nenergy red 1 0.1\n"
    assert_int_equal(count_after(STARVING "touch red green 150 1 feed 0.1\n", 20, "red"), 0);
    assert_int_equal(count_after(STARVING "when red older 0 1 become red\n", 20, "red"), 0);
    assert_int_equal(count_after(STARVING "when red older 0 1 breed\n", 20, "red"), 0);
    assert_int_equal(count_after(STARVING "meet red empty 1 gain -5\n", 1, "red"), 0);
    assert_int_equal(count_after(STARVING "when red below 0 1 gain 1\n", 99, "red"), 20);
}

TEST(energy_stops_at_its_limit_however_much_is_given)
{
    assert_true(energy_after(ROOM AT(red, 5, 5) "energy red 10000 -1000\n", 99, 0) == 16384);
    assert_true(
        energy_after(
            ROOM AT(red, 5,
                    5) "particles blue 5000\nenergy red 1 0\nenergy blue 10000 0\ntouch blue red 200 1 feed 0.9\n",
            1, 0) == 16384);
}

TEST(a_child_gets_half_and_one_that_had_no_energy_gets_the_start)
{
    static const char *const TEXT = ROOM AT(red, 50, 50) "energy red 10 0\nwhen red older 0 1 gain 2 breed\n";
    assert_float_equal(energy_after(TEXT, 1, 1), energy_after(TEXT, 0, 0) / 2 + 1, 1e-4);
    assert_true(energy_after(ROOM AT(red, 50, 50) "energy blue 7 0\nwhen red older 0 1 become blue\n", 5, 0) == 7);
}

TEST(a_full_world_passes_over_the_lines_that_breed)
{
    static const char *const TEXT =
        ROOM "capacity 8\nparticles red 4\nwhen red older 0 1 breed\nwhen red older 0 1 become blue\n";
    assert_int_equal(count_after(TEXT, 1, "red"), 8);
    assert_int_equal(count_after(TEXT, 2, "blue"), 8);
}

TEST(a_trigger_makes_the_cell_that_its_particle_is_in)
{
    SlWorld *world = world_from(
        ROOM AT(red, 51, 51) AT(blue, 51, 51) "when red older 0 1 die make wood\nwhen blue older 0 1 die make plant\n",
        1);
    step_world(world, 1);
    assert_int_equal(count_cells(world, SL_MAX(SL_WOOD, SL_PLANT)), 1);
    assert_int_equal(count_cells(world, SL_MIN(SL_WOOD, SL_PLANT)), 0);
    sl_world_destroy(world);
}

TEST(a_swimmer_and_a_faller_settle_at_the_speed_that_friction_allows)
{
    const SlFrame *frame = after("window 999 999\nedges wrap\nfriction 0.2\n" AT(red, 5, 5)
                                     AT(blue, 5, 5) "swim red 0.25 0.001\ngene red swim 2 2 0\nfall blue -0.25\n",
                                 80);
    assert_float_equal(hypotf(frame->particles.vx[0], frame->particles.vy[0]), 2, 0.01);
    assert_float_equal(frame->particles.vy[1], -1, 1e-4);
    assert_true(frame->particles.vx[1] == 0);
    sl_frame_release(frame);
}

static double mean_x(const SlFrame *frame, int species)
{
    double sum = 0;
    for (int i = 0; i < frame->particles.count; i++) {
        sum += frame->particles.species[i] == species ? frame->particles.x[i] : 0;
    }
    return sum / frame->populations[species];
}

TEST(a_broken_dam_carries_off_those_that_feel_the_water)
{
    const SlFrame *frame =
        after("window 400 100\nfriction 0.1\nfill water rect 0 20 80 80\nparticles red 50 rect 50 88 25 10\n"
              "particles blue 50 rect 50 88 25 10\ndrag blue water 0\n",
              70);
    assert_true(mean_x(frame, 0) > 100);
    assert_true(mean_x(frame, 1) < 75);
    sl_frame_release(frame);
}

static float first_push(const char *text)
{
    const SlFrame *frame = after(text, 1);
    const float push = frame->particles.vx[0];
    sl_frame_release(frame);
    return push;
}

TEST(a_gene_multiplies_a_sense_and_the_outer_part_of_a_rule_up_to_the_limit)
{
#define PAIR ROOM AT(red, 70, 50) AT(blue, 80, 50)
#define BY(value) "gene red rule blue " #value " " #value " 0\n"
    assert_float_equal(first_push(PAIR "rule red blue 0 20 1\n" BY(-3)), 1.5, 0.01);
    assert_true(first_push(PAIR "rule red blue 15 20 1\n" BY(-3)) == first_push(PAIR "rule red blue 15 20 1\n"));
    assert_float_equal(first_push(PAIR "rule red blue 0 20 50\n" BY(100)), -60, 0.01);
    assert_float_equal(first_push(PAIR "rule red blue 0 20 1e-5\n" BY(100)), -5e-4, 2e-5);
#define SENSING ROOM "fill wood rect 60 0 40 100\n" AT(red, 50, 50) "sense red wood 20 1\n"
    assert_float_equal(first_push(SENSING "gene red sense wood -2 -2 0\n"), -2 * first_push(SENSING), 1e-6);
    assert_true(first_push(SENSING) < -0.1);
}

TEST(a_mutation_stays_within_its_step_and_favours_no_level)
{
    const SlFrame *frame = after(ROOM "particles red 20000\nwhen red older 0 1 breed\ngene red swim 0 1 0.2\n", 1);
    int largest = 0, ends = 0;
    for (int i = 0; i < 20000; i++) {
        const int level = sl_creature_level(frame, 20000 + i, 0);
        largest = SL_MAX(largest, abs(level - sl_creature_level(frame, i, 0)));
        ends += level < 16 || level >= 240;
    }
    assert_int_equal(largest, 51);
    assert_in_range(ends, 2350, 2650);
    sl_frame_release(frame);
}

TEST(a_convert_takes_from_its_partner_only_the_genes_of_its_new_species)
{
    static const char *const TEXT =
        ROOM AT(red, 50, 50) AT(blue, 51, 50) "gene blue hue 0\ngene red swim 0 1 0\ntouch red blue 3 1 become blue\n";
    const SlFrame *before = after(TEXT, 0), *now = after(TEXT, 1);
    assert_int_not_equal(sl_creature_level(before, 0, 0), sl_creature_level(before, 1, 0));
    assert_int_equal(sl_creature_level(now, 0, 0), sl_creature_level(before, 1, 0));
    assert_int_equal(sl_creature_level(now, 0, 1), sl_creature_level(before, 0, 1));
    sl_frame_release(before);
    sl_frame_release(now);
}

static int bonds_after(const char *text, int steps)
{
    const SlFrame *frame = after(text, steps);
    int bonds = 0;
    for (int i = 0; i < frame->particles.count; i++) { bonds += frame->particles.holds[i] != 0; }
    sl_frame_release(frame);
    return bonds;
}

TEST(a_partner_gets_one_holder_a_step_up_to_its_room)
{
    static const char *const TEXT = ROOM "friction 0.5\nparticles red 9 disc 50 50 4\n" AT(
        blue, 50, 50) "bond red blue 3 0.2 3\ntouch red blue 9 1 join\n";
    assert_int_equal(bonds_after(TEXT, 1), 1);
    assert_int_equal(bonds_after(TEXT, 2), 2);
    assert_int_equal(bonds_after(TEXT, 30), 3);
}

#define COUPLE ROOM "friction 0.3\nedges wrap\n" AT(red, 97, 50) AT(red, 5, 50) "touch red red 9 1 join\n"

TEST(two_that_choose_each_other_make_one_spring_which_settles_at_its_length)
{
    assert_int_equal(bonds_after(COUPLE "bond red red 4 0.3\n", 1), 1);
    assert_int_equal(bonds_after(COUPLE "bond red red 4 0.3\n", 60), 1);
    const SlFrame *frame = after(COUPLE "bond red red 4 0.3\n", 60);
    assert_float_equal(frame->particles.x[0], 99, 0.01);
    assert_float_equal(frame->particles.x[1], 3, 0.01);
    sl_frame_release(frame);
}

TEST(a_bond_breaks_when_stretched_or_when_its_partner_dies_or_changes)
{
    assert_int_equal(
        bonds_after(
            ROOM AT(red, 50, 50)
                AT(blue, 58, 50) "bond red blue 2 0.1\ntouch red blue 9 1 join become green\nbond green blue 2 0.1\n",
            2),
        0);
#define HELD ROOM AT(red, 50, 50) AT(blue, 53, 50) "bond red blue 3 0.1\ntouch red blue 9 1 join\n"
    assert_int_equal(bonds_after(HELD, 9), 1);
    assert_int_equal(bonds_after(HELD "when blue older 5 1 die\n", 9), 0);
    assert_int_equal(bonds_after(HELD "when blue older 5 1 become green\n", 9), 0);
}

TEST(the_stiffest_and_most_branched_body_comes_to_rest)
{
    static const char *const TEXT = ROOM "friction 0.02\nparticles red 200 disc 50 50 6\nbond red red 3 0.75 16\n"
                                         "touch red red 6 1 join\n";
    const SlFrame *frame = after(TEXT, 1500);
    for (int i = 0; i < 200; i++) { assert_true(hypotf(frame->particles.vx[i], frame->particles.vy[i]) < 0.05f); }
    sl_frame_release(frame);
    assert_true(bonds_after(TEXT, 1500) > 100);
}

static void set_recipe(SlWorld *world, const char *text)
{
    const SlRecipe *recipe = parse_recipe(text);
    command_world(world, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe});
    sl_recipe_release(recipe);
}

TEST(a_new_recipe_keeps_what_a_creature_has_by_name_and_founds_the_rest)
{
    SlWorld *world = world_from(
        ROOM
        "particles red 50\nparticles blue 50\nenergy red 10 0.1\ngene red swim 0 1 0\ngene red resist blue 0 1 0\n",
        1);
    step_world(world, 7);
    const SlFrame *before = world_frame(world);
    set_recipe(world, ROOM "particles blue 1\nparticles red 1\nenergy red 99 1\nenergy blue 4 0\ngene red resist blue "
                           "0 1 0\ngene red hue 0\n");
    command_world(world, (SlCommand){SL_COMMAND_SPAWN, .swarm = {50, 50, 9, .species = 1, .count = 1}});
    const SlFrame *now = world_frame(world);
    for (int i = 0; i < 50; i++) {
        assert_true(sl_creature_energy(now, i) == sl_creature_energy(before, i));
        assert_true(sl_creature_gene(now, i, 0) == sl_creature_gene(before, i, 1));
        assert_int_equal(sl_creature_age(now, i), 7);
        assert_true(sl_creature_energy(now, 50 + i) >= 2);
    }
    assert_true(sl_creature_age(now, 100) == 0 && sl_creature_energy(now, 100) > 49);
    set_recipe(world, ROOM "particles red 1\n");
    step_world(world, 200);
    assert_int_equal(count_species(world, "red"), 51);
    sl_frame_release(before);
    sl_frame_release(now);
    sl_world_destroy(world);
}

TEST(fear_evolves_by_mutation_alone_among_founders_that_are_all_alike)
{
    SlBuffer messages = {0};
    SlError err;
    const SlWorldDesc desc = {.threads = 1, .simd = sl_simd_best()};
    const SlRecipe *recipe = sl_recipe_load(SL_SOURCE_DIR "/tests/creatures/scenes/fear.txt", &messages);
    require(recipe);
    SlWorld *world = sl_world_create(&desc, recipe, 1, &err);
    require(world);

    SlBackend *backend = sl_cpu_backend_create(1, desc.simd, &err);
    require(backend && sl_world_set_backend(world, backend, &err));
    const SlParticles *live = backend->read(backend, &err);
    for (int i = 0; i < live->count; i++) { live->genes[i] = 128; }
    step_world(world, 8000);
    const SlFrame *last = world_frame(world);
    assert_true(sl_frame_gene_mean(last, recipe->genes) > 0.3);

    sl_frame_release(last);
    sl_world_destroy(world);
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

TEST(a_family_keeps_near_the_colour_of_its_species)
{
    const SlRecipe *recipe = parse_recipe(ROOM "color a 30e030\ncolor b 3030e0\ngene a hue 0\n");
    int changes = 0;
    for (int shade = 0; shade < SL_SHADES; shade++) {
        const uint32_t color = sl_shade_color(recipe, &recipe->look, 0, shade), green = color >> 8 & 0xff;
        assert_true(green > color >> 16 && green > (color & 0xff));
        assert_int_equal(sl_shade_color(recipe, &recipe->look, 1, shade), 0x3030e0);
        changes += color != sl_shade_color(recipe, &recipe->look, 0, (shade + 16) % SL_SHADES);
    }
    assert_int_equal(changes, SL_SHADES);
    sl_recipe_release(recipe);
}

static void assert_warns(const char *text, const char *part)
{
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_parse(text, strlen(text), "test.txt", &messages);
    require(recipe && messages.data);
    assert_contains(messages.data, part);
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

TEST(a_line_that_cannot_act_as_written_is_explained)
{
    assert_refused(ROOM "color wolf ff0000\nmeet red wolf 1 die\n",
                   "'wolf' is a species; for what one species does to another, see 'touch");
    assert_refused(ROOM "when red loose 1 join\n", "but found 'join'");
    assert_refused(ROOM "sense red any 9 1\n", "but found 'any'");
    assert_refused(ROOM "bond red red 3 0.9\n", "0.75");
    assert_refused(
        ROOM
        "gene red hue 0\ngene red swim 0 1 0\ngene red rule red 0 1 0\ngene red rule blue 0 1 0\ngene red rule cyan 0 "
        "1 0\n"
        "gene red resist red 0 1 0\ngene red resist blue 0 1 0\ngene red sense sand 0 1 0\ngene red sense ice 0 1 0\n",
        ":10: this makes 9 different traits; the limit is 8");
    assert_warns(ROOM "touch red blue 3 1 join become green\nbond red blue 3 0.1\n", "no 'bond green blue' line");
    assert_warns(ROOM "touch red blue 3 1 feed 1\nenergy red 1 0\n", "blue has no 'energy' line");
    assert_warns(ROOM "when red above 3 1 breed\n", "red has no 'energy' line");
    assert_warns(ROOM "gene red rule blue 0 1 0.1\n", "red has no 'rule' line for that pair");
    assert_warns(ROOM "gene red hue 0.001\n", "STEP 0.001 acts as 0");
    assert_warns(ROOM "bond red red 3 0.7 2\n", "STIFFNESS 0.7 acts as 0.5");
    assert_warns(ROOM "particles red 1\ncoloring energy\n", "keep the colours of their species");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_needs_another_particle_in_range_also_across_a_wrapped_edge),
        cmocka_unit_test(a_chance_is_for_the_particle_and_a_resist_gene_thins_it),
        cmocka_unit_test(the_nearest_partner_is_fed_and_may_eat_several_at_once),
        cmocka_unit_test(touches_come_before_whens_and_those_before_meets),
        cmocka_unit_test(any_material_is_met_but_lava_still_kills),
        cmocka_unit_test(a_particle_feels_the_heat_of_its_cell_or_in_the_air_of_those_beside_it),
        cmocka_unit_test(age_counts_from_birth_or_the_last_change_of_species),
        cmocka_unit_test(founders_have_half_to_one_and_a_half_of_the_start_and_burn_it_with_their_genes),
        cmocka_unit_test(nothing_is_immortal_whatever_line_acts),
        cmocka_unit_test(energy_stops_at_its_limit_however_much_is_given),
        cmocka_unit_test(a_child_gets_half_and_one_that_had_no_energy_gets_the_start),
        cmocka_unit_test(a_full_world_passes_over_the_lines_that_breed),
        cmocka_unit_test(a_trigger_makes_the_cell_that_its_particle_is_in),
        cmocka_unit_test(a_swimmer_and_a_faller_settle_at_the_speed_that_friction_allows),
        cmocka_unit_test(a_broken_dam_carries_off_those_that_feel_the_water),
        cmocka_unit_test(a_gene_multiplies_a_sense_and_the_outer_part_of_a_rule_up_to_the_limit),
        cmocka_unit_test(a_mutation_stays_within_its_step_and_favours_no_level),
        cmocka_unit_test(a_convert_takes_from_its_partner_only_the_genes_of_its_new_species),
        cmocka_unit_test(a_partner_gets_one_holder_a_step_up_to_its_room),
        cmocka_unit_test(two_that_choose_each_other_make_one_spring_which_settles_at_its_length),
        cmocka_unit_test(a_bond_breaks_when_stretched_or_when_its_partner_dies_or_changes),
        cmocka_unit_test(the_stiffest_and_most_branched_body_comes_to_rest),
        cmocka_unit_test(a_new_recipe_keeps_what_a_creature_has_by_name_and_founds_the_rest),
        cmocka_unit_test(fear_evolves_by_mutation_alone_among_founders_that_are_all_alike),
        cmocka_unit_test(a_family_keeps_near_the_colour_of_its_species),
        cmocka_unit_test(a_line_that_cannot_act_as_written_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
