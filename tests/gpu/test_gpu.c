// Twin worlds, one on each back end, must have the same hash whatever is done to both.
#include "creatures/random_recipe.h"
#include "gpu/bad_driver.h"
#include "gpu/device.h"
#include "gpu/plan.h"
#include "recipe/recipes.h"
#include "render/canvas.h"
#include "support/dice.h"
#include "support/worlds.h"
#include <string.h>

static const SlWorldDesc DESC = {.threads = 1, .undo_memory = 1 << 24};
static const char PLAIN[] = "window 200 120\nfriction 0.1\nparticles red 150\nparticles cyan 150\n"
                            "rule red red 5 30 -0.1\nrule red cyan 5 20 0.2\nrule cyan red 3 25 -0.2\n";

typedef struct Rig {
    Canvas *canvas;
    SlGpu *gpu;
} Rig;

typedef struct Twins {
    SlWorld *cpu, *gpu;
} Twins;

#define succeeds(call)                                                                                                 \
    do {                                                                                                               \
        SlError err;                                                                                                   \
        if (!(call)) { fail_msg("%s", err.message); }                                                                  \
    } while (0)

static int open_rig(void **state)
{
    Rig *rig = calloc(1, sizeof *rig);
    require(rig);
    canvas_open((void **)&rig->canvas);
    *state = rig;
    succeeds(rig->gpu = sl_gpu_open(sl_context_siblings(rig->canvas->context), &err));
    require(rig->gpu);
    rig->gpu->check_spacing = 0; // so these worlds also show that no check raises a false alarm
    return 0;
}

static int close_rig(void **state)
{
    Rig *rig = *state;
    sl_gpu_close(rig->gpu);
    rig->canvas->context->make_current(rig->canvas->context);
    canvas_close((void **)&rig->canvas);
    free(rig);
    return 0;
}

static SlWorld *world_of(const SlRecipe *recipe)
{
    SlWorldDesc desc = DESC;
    desc.simd = sl_simd_best();
    SlWorld *world = NULL;
    succeeds(world = sl_world_create(&desc, recipe, 7, &err));
    return world;
}

static Twins twins_of(const Rig *rig, const SlRecipe *recipe)
{
    const Twins twins = {world_of(recipe), world_of(recipe)};
    succeeds(sl_world_set_backend(twins.gpu, sl_gpu_backend_create(rig->gpu, &err), &err));
    assert_string_equal(sl_world_info(twins.gpu).backend, "gpu");
    sl_recipe_release(recipe);
    return twins;
}

static void step_both(Twins twins, int steps, const char *what)
{
    step_world(twins.cpu, steps);
    step_world(twins.gpu, steps);
    if (world_hash(twins.cpu) != world_hash(twins.gpu)) { fail_msg("the back ends differ on\n%s", what); }
}

static void apply_to_both(Twins twins, SlCommand command)
{
    command_world(twins.cpu, command);
    command_world(twins.gpu, command);
}

static void destroy_both(Twins twins)
{
    sl_world_destroy(twins.cpu);
    sl_world_destroy(twins.gpu);
}

static void compare(const Rig *rig, const char *text, int steps)
{
    const Twins twins = twins_of(rig, parse_recipe(text));
    step_both(twins, steps, text);
    destroy_both(twins);
}

// Each is another variant of the shader, and so costs a compilation.
typedef struct Kind {
    const char *lines;
    int width, height, species, rules_per_pair;
} Kind;

static void write_random(SlBuffer *text, Kind kind, Dice *dice)
{
    sl_buffer_printf(text, "window %d %d\n%s\nfriction %g\n", kind.width + roll_int(dice, 0, 9),
                     kind.height + roll_int(dice, 0, 9), kind.lines, roll_float(dice, 0, 0.3));
    for (int i = 0; i < kind.species; i++) {
        sl_buffer_printf(text, "color c%d 808080\nparticles c%d %d\n", i, i, roll_int(dice, 1, 600 / kind.species));
        if (kind.width > 10000) {
            sl_buffer_printf(text, "particles c%d 40 rect %d 0 90 90\n", i, i % 2 * (kind.width - 90));
        }
    }
    for (int rule = 0; rule < kind.species * kind.species * kind.rules_per_pair; rule++) {
        // With several rules for a pair some are steep, and so need care.
        sl_buffer_printf(text, "rule c%d c%d %g %g %g\n", rule % kind.species, rule / kind.species % kind.species,
                         roll_float(dice, 0, kind.rules_per_pair > 1 ? 40 : 15), roll_float(dice, 20, 45),
                         roll_float(dice, -1, 1));
    }
}

TEST(random_worlds_have_the_same_bits)
{
    static const Kind KINDS[] = {
        {"", 300, 200, 4, 1},
        {"", 1, 30, 1, 1},
        {"", 300, 200, 3, 0},
        {"law original\nedges wrap", 95, 300, 5, 1},
        {"law original\nedges wrap", 32759, 32759, 4, 1},
        {"law tent 2\nedges wrap", 40, 300, 64, 1},
        {"edges wrap\ncolor steep ffffff\nrule steep steep 30 31 50", 300, 40, 2, 3},
    };
    for (int i = 0; i < 3 * SL_COUNT_OF(KINDS); i++) {
        Dice dice = {.seed = (uint32_t)i};
        SlBuffer text = {0};
        write_random(&text, KINDS[i % SL_COUNT_OF(KINDS)], &dice);
        compare(*state, text.data, 8);
        sl_buffer_free(&text);
    }
}

static int count_groups(const SlRecipe *recipe, const SlFrame *frame)
{
    SlLaws *laws = NULL;
    succeeds(laws = sl_laws_create(recipe, &err));
    require(laws);
    const SlCensus census = sl_census(frame->particles.species, frame->particles.count);
    const int count = sl_gpu_groups(&laws->table, &census).count;
    sl_laws_destroy(laws);
    return count;
}

// Suns are felt from afar and comets feel from afar. Dust turns into both, until the groups are chosen again.
TEST(species_in_groups_of_their_own_have_the_same_bits)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        Dice dice = {.seed = seed};
        SlBuffer text = {0};
        const int far = seed < 4 ? 30000 : 300;
        sl_buffer_printf(
            &text, "window %d %d\nedges %s\nfriction 0.2\ncolor dust ffffff\ncolor sun ffff00\ncolor comet 00ffff\n",
            roll_int(&dice, 700, 1500), roll_int(&dice, 400, 900), seed % 2 ? "wrap" : "bounce");
        sl_buffer_printf(
            &text,
            "particles dust 1500\nparticles sun %d\nrule dust dust 3 %g 0.1\nrule dust sun 5 %d -0.1\n"
            "rule dust sun 5 %d 1e-6\nrule comet dust 2 %d 0.001\nrule sun comet 4 9 1\nrule sun comet 4 20 1\n",
            roll_int(&dice, 0, 3), roll_float(&dice, 6, 20), far, far, far / 2);
        sl_buffer_printf(&text, "when dust older 2 0.001 become comet\nwhen dust older 2 0.0005 become sun\n"
                                "bond dust sun 4 0.2 3\ntouch dust sun 12 0.5 join\n");
        const Twins twins = twins_of(*state, parse_recipe(text.data));
        step_both(twins, 20, text.data);
        const SlFrame *frame = world_frame(twins.cpu);
        assert_true(count_groups(frame->recipe, frame) > 1);
        sl_frame_release(frame);
        destroy_both(twins);
        sl_buffer_free(&text);
    }
}

TEST(random_creatures_have_the_same_bits)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        SlBuffer text = random_creature_recipe(seed);
        compare(*state, text.data, 20);
        sl_buffer_free(&text);
    }
}

TEST(heat_is_felt_alike_as_it_spreads)
{
    const Twins twins = twins_of(*state, parse_recipe("window 300 100\nfill metal rect 0 40 300 2\nfill lava rect 140 "
                                                      "30 20 10\nparticles red 900 rect 0 42 300 2\n"
                                                      "when red hotter 60 1 become blue\nwhen blue colder 19 1 die\n"));
    step_both(twins, 5, "a warm bar");
    const int warm_at_first = count_species(twins.gpu, "blue");
    step_both(twins, 80, "a hot bar");
    assert_in_range(count_species(twins.gpu, "blue"), warm_at_first + 10, 800);
    destroy_both(twins);
}

TEST(particles_become_creatures_and_particles_again_on_the_gpu)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "%s%s", PLAIN,
                     "energy red 3 0.2\ngene cyan hue 0.1\nbond red cyan 3 0.2\ntouch red cyan 9 1 join\n");
    const SlRecipe *recipes[] = {parse_recipe(text.data), parse_recipe(PLAIN)};
    const Twins twins = twins_of(*state, parse_recipe(PLAIN));
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) {
        apply_to_both(twins, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipes[i]});
        apply_to_both(twins, (SlCommand){SL_COMMAND_SPAWN, .swarm = {40, 40, 20, .species = 0, .count = 400}});
        step_both(twins, 12, text.data);
        sl_recipe_release(recipes[i]);
    }
    destroy_both(twins);
    sl_buffer_free(&text);
}

TEST(bundled_recipes_have_the_same_bits)
{
    SlNames names = sl_folder_names(SL_SOURCE_DIR "/recipes", ".txt");
    assert_true(names.count > 0);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.names[i];
        SlPath path;
        snprintf(path.text, sizeof path.text, "%s/recipes/%s.txt", SL_SOURCE_DIR, name);
        SlBuffer messages = {0};
        const SlRecipe *recipe = sl_recipe_load(path.text, &messages);
        require(recipe);
        sl_buffer_free(&messages);
        const int steps = sl_recipe_particle_count(recipe) > 10000 ? 1 : 4;
        const Twins twins = twins_of(*state, recipe);
        step_both(twins, steps, name);
        destroy_both(twins);
    }
    sl_names_free(&names);
}

// Their tables grow, shrink, vanish and push each other along the buffer, beside one that never changes.
TEST(sensed_materials_that_come_and_go_have_the_same_bits)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "%s%s", PLAIN,
                     "cell 1\nfill fire disc 20 90 9\npour sand disc 190 5 3\nfill metal rect 130 70 30 20\n"
                     "fill water disc 70 20 12\nsense red fire 90 0.5\nsense red mud 9 1\nsense red sand 140 0.5\n"
                     "sense cyan water 30 0.5\nsense cyan metal 200 -0.5\n");
    const Twins twins = twins_of(*state, parse_valid(text.data));
    step_both(twins, 150, text.data);
    destroy_both(twins);
    sl_buffer_free(&text);
}

TEST(births_deaths_senses_and_wind_have_the_same_bits)
{
    SlBuffer text = {0};
    sl_buffer_printf(
        &text, "%s%s", PLAIN,
        "capacity 900\nfill plant rect 0 60 120 60\nfill wall line 0 30 150 50 2\npour sand rect 20 0 60 2 0.3\n"
        "pour lava disc 170 10 4\nwind -3 1 rect 150 20 40 40\nstir cyan 0.5\nsense red plant 30 -0.5\n"
        "sense cyan sand 8 0.3\ndrag red plant 0.2\nmeet red plant 0.4 make empty breed\n"
        "meet red empty 0.004 die\nmeet cyan sand 0.2 become red\n");
    const Twins twins = twins_of(*state, parse_valid(text.data));
    step_both(twins, 60, text.data);
    assert_true(sl_world_info(twins.gpu).particle_count > 500);
    SlError err;
    const SlFrame *expected = sl_world_frame(twins.cpu, 0, &err), *found = sl_world_frame(twins.gpu, 0, &err);
    require(expected && found);
    assert_true(found->populations[1] < 150);
    assert_memory_equal(found->populations, expected->populations, sizeof found->populations);
    sl_frame_release(expected);
    sl_frame_release(found);
    destroy_both(twins);
    sl_buffer_free(&text);
}

static int make_clears_late(void **state)
{
    compare(*state, PLAIN, 1);
    bad_driver_install(CLEARS_LATE);
    return 0;
}

static int restore_driver(void **state)
{
    (void)state;
    bad_driver_remove();
    return 0;
}

TEST(commands_do_the_same)
{
    const SlRecipe *other = parse_valid("window 200 120\nparticles cyan 9\nparticles red 9\nrule red cyan 4 50 -0.3\n");
    const SlCommand commands[] = {
        {.kind = SL_COMMAND_CHECKPOINT},
        {SL_COMMAND_PUSH, .swarm = {100, 60, 50, .species = -1, .strength = 3}},
        {SL_COMMAND_SPAWN, .swarm = {40, 40, 20, .species = 1, .count = 400}},
        {SL_COMMAND_REMOVE, .swarm = {60, 50, 45, .species = 1}},
        {SL_COMMAND_PAINT, .stroke = {10, 90, 190, 70, 6, SL_WALL, false}},
        {SL_COMMAND_PAINT, .stroke = {150, 10, 160, 70, 8, SL_WATER, false}},
        {SL_COMMAND_RECOUNT, .swarm = {.species = 0, .count = 20}},
        {SL_COMMAND_SET_RECIPE, .recipe = other},
        {SL_COMMAND_REMOVE, .swarm = {100, 60, 500, .species = -1}},
        {SL_COMMAND_SPAWN, .swarm = {40, 40, 20, .species = 0, .count = 5}},
        {.kind = SL_COMMAND_UNDO},
        {SL_COMMAND_RESTART, .recipe = other},
    };
    const Twins twins = twins_of(*state, parse_valid(PLAIN));
    for (int i = 0; i < SL_COUNT_OF(commands); i++) {
        const uint64_t before = world_hash(twins.gpu);
        apply_to_both(twins, commands[i]);
        assert_true(i == 0 || world_hash(twins.gpu) != before);
        step_both(twins, 2, "a command");
    }
    destroy_both(twins);
    sl_recipe_release(other);
}

TEST(a_dense_clump_is_split_and_gives_the_same_bits)
{
    Rig *rig = *state;
    SlBuffer text = {0};
    sl_buffer_printf(&text, "window 300 40\nedges wrap\nparticles red 400 disc 150 20 5\nrule red red 30 31 50\n");
    for (int i = 0; i < 99; i++) { sl_buffer_printf(&text, "rule red red 2 %d 0.01\n", 20 + i % 9); }
    const SlRecipe *recipe = parse_valid(text.data);
    SlLaws *laws = NULL;
    succeeds(laws = sl_laws_create(recipe, &err));
    require(laws);
    const SlGpuPlan plan = sl_gpu_plan(&laws->table, &(SlCensus){{400}}, 0, 400);
    const double budget = rig->gpu->pair_budget;
    rig->gpu->pair_budget = 1e5;
    const SlGpuSplit split = sl_gpu_split(&plan, &(SlGpuStatus){.particle_count = 400, .crowd = 400}, 1e5);
    assert_true(split.layers < 100 && split.movers < 400);
    sl_laws_destroy(laws);
    const Twins twins = twins_of(rig, recipe);
    step_both(twins, 1, "a clump");
    rig->gpu->pair_budget = budget;
    destroy_both(twins);
    sl_buffer_free(&text);
}

// `line` is given a number that differs each time.
static void compare_with_repeats(const Rig *rig, const char *start, const char *line, int repeats)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "%s", start);
    for (int i = 0; i < repeats; i++) { sl_buffer_printf(&text, "%s %g\n", line, 0.001 + i * 1e-6); }
    const Twins twins = twins_of(rig, parse_valid(text.data));
    step_both(twins, 1, start);
    destroy_both(twins);
    sl_buffer_free(&text);
}

// llvmpipe ends an invocation's loops without a word, once they have turned 65,535 times in all.
TEST(the_longest_loops_run_to_their_ends)
{
    const char *one_mover = "window 100 100\nparticles red 60000\nparticles green 3\n";
    compare_with_repeats(*state, one_mover, "rule green red 5 200", 1);
    compare_with_repeats(*state, "window 100 100\nparticles red 3000\nparticles green 20\n", "rule green red 5 200",
                         20);
    compare_with_repeats(*state, "window 90 90\nedges wrap\nparticles red 40\n", "rule red red 5 30",
                         SL_MAX_RULES_PER_PAIR);
    SlBuffer text = {0};
    sl_buffer_printf(&text, "window 4 4096\ncell 1\nparticles red 50\nfill plant rect 0 0 2 4096 0.3\n");
    for (int i = 1; i < SL_MAX_MEETS; i++) { sl_buffer_printf(&text, "meet red empty 1e-7 breed\n"); }
    sl_buffer_printf(&text, "meet red empty 0.5 die\n");
    compare_with_repeats(*state, text.data, "sense red plant 30", SL_MAX_SENSES);
    sl_buffer_free(&text);
}

TEST(huge_and_tiny_sums_have_the_same_bits)
{
    const char *clumps = "window 400 400\nfriction 0.9999\nparticles red 2500 disc 200 200 1\n"
                         "particles green 9 disc 200 200 40\nparticles blue 9 disc 200 200 40\n";
    compare_with_repeats(*state, clumps, "rule green red 5 1000 60\nrule blue red 5 100 1e-6\nrule blue green 5 100",
                         3);
    // What is stirred into one air cell passes 32 bits, upward along x and downward along y.
    const Twins twins =
        twins_of(*state, parse_valid("window 4000 4000\ncell 200\nparticles red 100000 rect 900 1400 9 9\n"
                                     "stir red 1\n"));
    for (int i = 0; i < 2; i++) {
        apply_to_both(twins, (SlCommand){SL_COMMAND_PUSH, .swarm = {800, 1500, 1e5f, .strength = 128}});
    }
    step_both(twins, 1, "a crowd that stirs");
    destroy_both(twins);
}

TEST(a_step_that_is_abandoned_or_a_world_too_large_changes_nothing)
{
    Rig *rig = *state;
    const Twins twins = twins_of(rig, parse_valid(PLAIN));
    step_both(twins, 2, PLAIN);
    SlError err;
    const atomic_bool abandon = true;
    assert_int_equal(sl_world_step(twins.gpu, &abandon, &err), SL_STEP_ABANDONED);
    const size_t limit = rig->gpu->max_buffer_size;
    rig->gpu->max_buffer_size = 1 << 20;
    const SlRecipe *large = parse_valid("window 200 120\nparticles red 50000\n");
    assert_false(sl_world_apply(twins.gpu, &(SlCommand){SL_COMMAND_RESTART, .recipe = large}, &err));
    assert_contains(err.message, "2 MiB, and the driver's limit is 1 MiB");
    rig->gpu->max_buffer_size = limit;
    step_both(twins, 2, PLAIN);
    sl_recipe_release(large);
    destroy_both(twins);
}

TEST(particles_are_drawn_from_the_gpu_as_from_the_host)
{
    Rig *rig = *state;
    const Twins twins = twins_of(rig, parse_valid(PLAIN));
    step_both(twins, 3, PLAIN);
    SlError failure;
    const SlFrame *host = sl_world_frame(twins.cpu, SL_FRAME_DRAWABLE, &failure);
    const SlFrame *device = sl_world_frame(twins.gpu, SL_FRAME_DRAWABLE, &failure);
    require(host && device && device->device && device->particles.count == 0);
    step_both(twins, 3, PLAIN); // a frame keeps its moment, and outlives its world
    destroy_both(twins);
    rig->canvas->context->make_current(rig->canvas->context);
    for (int i = 0; i < 2; i++) {
        SlCamera camera = canvas_fit(host);
        camera.tiled = true;
        sl_camera_zoom_at(&camera, (SlPoint){10, 10}, i == 0 ? 0.9 : 0.4); // discs, then density
        canvas_draw(rig->canvas, host, &camera, NULL);
        const Canvas expected = *rig->canvas;
        canvas_draw(rig->canvas, device, &camera, NULL);
        int lit = 0, difference = 0;
        for (int pixel = 0; pixel < CANVAS_WIDTH * CANVAS_HEIGHT; pixel++) {
            const int x = pixel % CANVAS_WIDTH, y = pixel / CANVAS_WIDTH;
            lit += brightness(expected.pixels[y][x]) > 150;
            difference += color_distance(expected.pixels[y][x], rig->canvas->pixels[y][x]);
        }
        assert_true(lit > 1000);
        assert_in_range(difference, 0, i == 0 ? lit : 20 * lit); // the host's sums know 8 places within a pixel
    }
    sl_frame_release(host);
    sl_frame_release(device);
}

TEST(a_shader_that_does_not_compile_is_explained_in_one_line)
{
    SlError err;
    require(sl_gpu_enter(((Rig *)*state)->gpu, &err));
    assert_int_equal(sl_compute_create("", "nonsense\nover lines", &err), 0);
    assert_contains(err.message, "cannot compile");
    assert_null(strchr(err.message, '\n'));
}

#define WITH_LATE_CLEARS(test)                                                                                         \
    {                                                                                                                  \
        .name = #test "_with_late_clears", .test_func = (test), .setup_func = make_clears_late,                        \
        .teardown_func = restore_driver                                                                                \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_have_the_same_bits),
        cmocka_unit_test(species_in_groups_of_their_own_have_the_same_bits),
        cmocka_unit_test(random_creatures_have_the_same_bits),
        cmocka_unit_test(particles_become_creatures_and_particles_again_on_the_gpu),
        cmocka_unit_test(heat_is_felt_alike_as_it_spreads),
        cmocka_unit_test(bundled_recipes_have_the_same_bits),
        cmocka_unit_test(births_deaths_senses_and_wind_have_the_same_bits),
        cmocka_unit_test(sensed_materials_that_come_and_go_have_the_same_bits),
        cmocka_unit_test(commands_do_the_same),
        WITH_LATE_CLEARS(births_deaths_senses_and_wind_have_the_same_bits),
        WITH_LATE_CLEARS(commands_do_the_same),
        cmocka_unit_test(a_dense_clump_is_split_and_gives_the_same_bits),
        cmocka_unit_test(the_longest_loops_run_to_their_ends),
        cmocka_unit_test(huge_and_tiny_sums_have_the_same_bits),
        cmocka_unit_test(a_step_that_is_abandoned_or_a_world_too_large_changes_nothing),
        cmocka_unit_test(particles_are_drawn_from_the_gpu_as_from_the_host),
        cmocka_unit_test(a_shader_that_does_not_compile_is_explained_in_one_line),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
