#include "support/testing.h"

#include "life/all_pairs.h"
#include "support/dice.h"
#include <math.h>

enum { MOST_RULES = 600, STEPS = 4, SCENES = 140 };

typedef struct Scene {
    SlRuleTable table;
    SlParticles particles;
} Scene;

static const atomic_bool NEVER = false;

static float roll_cut(Dice *dice, float usual)
{
    static const float odd_cuts[] = {0, 1e-30f, 0.004f, 2, 16, 50000, SL_MAX_CUT};
    return one_in(dice, 12) ? odd_cuts[roll_int(dice, 0, SL_COUNT_OF(odd_cuts) - 1)] : roll_float(dice, 0, usual);
}

static SlRule roll_rule(Dice *dice, int species_count, float reach, bool wild)
{
    SlRule rule = {.mover = roll_int(dice, 0, species_count - 1)};
    rule.source = roll_int(dice, 0, species_count - 1);
    rule.first = wild ? roll_cut(dice, reach) : roll_float(dice, 0, reach / 4);
    rule.second = wild ? roll_cut(dice, reach) : roll_float(dice, reach / 3, reach);
    rule.peak = roll_float(dice, -1, 1);
    if (wild) {
        rule.peak = one_in(dice, 4) ? copysignf(SL_MAX_FORCE, rule.peak) : rule.peak * (one_in(dice, 8) ? 1e-38f : 9);
    }
    return rule;
}

// Whole coordinates put particles on top of each other, exactly at a cut, and exactly half a world apart.
static float roll_position(Dice *dice, int side, int style)
{
    const float anywhere = roll_float(dice, 0, (float)side);
    const float position = style == 0   ? floorf(anywhere)
                           : style == 1 ? fmodf(anywhere / 40 + (float)side * 0.99f, (float)side)
                                        : anywhere;
    return fminf(position, nextafterf((float)side, 0));
}

static Scene roll_scene(uint32_t seed, int count)
{
    static const int species_counts[] = {1, 2, 4, 5, 9, 17, 33, SL_MAX_SPECIES},
                     sides[] = {1, 2, 32, 97, 331, 800, SL_MAX_WORLD_SIDE};
    Dice dice = {seed, 0};
    SlRule rules[MOST_RULES];
    SlPhysics physics = {.wrap = seed % 2, .law = (SlForceLaw)(seed % SL_LAW_COUNT), .rules = rules};
    physics.width = sides[roll_int(&dice, 0, SL_COUNT_OF(sides) - 1)];
    physics.height = one_in(&dice, 2) ? physics.width : roll_int(&dice, 1, 700);
    physics.core = roll_float(&dice, 0, one_in(&dice, 4) ? SL_MAX_FORCE : 2);
    physics.species_count = species_counts[roll_int(&dice, 0, SL_COUNT_OF(species_counts) - 1)];
    const int pairs = physics.species_count * physics.species_count;
    physics.rule_count = seed % 19 == 0 ? 0 : roll_int(&dice, 1, SL_MIN(2 * pairs + 1, MOST_RULES));
    const float reach = roll_float(&dice, 2, 150);
    const bool wild = one_in(&dice, 3);
    for (int i = 0; i < physics.rule_count; i++) { rules[i] = roll_rule(&dice, physics.species_count, reach, wild); }
    for (int i = 0; i < physics.species_count; i++) {
        physics.friction[i] = fminf(fmaxf(roll_float(&dice, -0.3f, 1.1f), 0), 1);
    }

    Scene scene = {0};
    SlError err;
    require(sl_rule_table_init(&scene.table, &physics, &err) && sl_particles_reserve(&scene.particles, count, &err));
    const int style = roll_int(&dice, 0, 3);
    for (int i = 0; i < count; i++) {
        SlParticle particle = {.id = (uint32_t)i, .species = (uint8_t)roll_int(&dice, 0, physics.species_count - 1)};
        particle.x = roll_position(&dice, physics.width, style);
        particle.y = roll_position(&dice, physics.height, style);
        sl_particles_set(&scene.particles, scene.particles.count++, particle);
    }
    return scene;
}

static void free_scene(Scene *scene)
{
    sl_rule_table_free(&scene->table);
    sl_particles_free(&scene->particles);
}

static SlLife *start(const Scene *scene, int threads, SlSimd simd)
{
    SlError err;
    SlLife *life = sl_life_create(threads, simd, &err);
    require(life && sl_life_set_rules(life, &scene->table, &err));
    require(sl_particles_copy_by_id(&scene->particles, sl_life_particles(life), 1, &err));
    return life;
}

static uint64_t fast_hash(const Scene *scene, int steps, int threads, SlSimd simd)
{
    SlError err;
    SlLife *life = start(scene, threads, simd);
    for (int step = 0; step < steps; step++) { assert_int_equal(sl_life_step(life, NULL, &NEVER, &err), SL_STEP_DONE); }
    const uint64_t hash = sl_particles_hash(sl_life_particles(life));
    sl_life_destroy(life);
    return hash;
}

static void assert_sane(const Scene *scene)
{
    for (int i = 0; i < scene->particles.count; i++) {
        const SlParticle particle = sl_particles_get(&scene->particles, i);
        assert_true(particle.x >= 0 && particle.x < scene->table.width && !signbit(particle.x));
        assert_true(particle.y >= 0 && particle.y < scene->table.height && !signbit(particle.y));
        assert_true(fabsf(particle.vx) <= SL_MAX_SPEED && fabsf(particle.vy) <= SL_MAX_SPEED);
        assert_true(fpclassify(particle.vx) != FP_SUBNORMAL && fpclassify(particle.x) != FP_SUBNORMAL);
    }
}

// Returns whether anything moved.
static bool check_against_all_pairs(uint32_t seed, int count, int steps, int first_threads, int last_threads)
{
    Scene scene = roll_scene(seed, count), reference = roll_scene(seed, count);
    for (int step = 0; step < steps; step++) { all_pairs_step(&reference.table, &reference.particles, NULL); }
    assert_sane(&reference);
    const uint64_t expected = sl_particles_hash(&reference.particles);
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
        for (int threads = first_threads; threads <= last_threads; threads++) {
            if (fast_hash(&scene, steps, threads, simd) != expected) {
                fail_msg("scene %u differs with %d threads on %s", seed, threads, sl_simd_name(simd));
            }
        }
    }
    const bool moved = expected != sl_particles_hash(&scene.particles);
    free_scene(&scene);
    free_scene(&reference);
    return moved;
}

TEST(random_scenes_equal_all_pairs_and_stay_in_the_world)
{
    int moved = 0;
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        const int count = seed % 23 == 0 ? 0 : 1 + (int)(sl_mix(seed) % 200), threads = 1 + (int)seed % 8;
        moved += check_against_all_pairs(seed, count, STEPS, threads, threads);
    }
    assert_true(moved > SCENES * 2 / 3);
}

// Large enough that eight threads are all used, and that the lists of sources overflow.
TEST(every_thread_count_equals_all_pairs)
{
    for (uint32_t seed = 200; seed < 204; seed++) { assert_true(check_against_all_pairs(seed, 1300, 2, 1, 8)); }
}

// Each species has a reach of its own as a mover or as a source, and the later ones are rare or absent.
static Scene roll_uneven_scene(uint32_t seed, int count)
{
    Dice dice = {seed, 0};
    SlRule rules[MOST_RULES];
    SlPhysics physics = {.width = roll_int(&dice, 300, 2000),
                         .height = roll_int(&dice, 300, 2000),
                         .wrap = seed % 2,
                         .law = (SlForceLaw)(seed % SL_LAW_COUNT),
                         .core = 1,
                         .species_count = roll_int(&dice, 2, 20),
                         .rules = rules};
    static const float reaches[] = {0, 5, 5, 20, 200, 30000};
    float as_mover[SL_MAX_SPECIES], as_source[SL_MAX_SPECIES];
    for (int i = 0; i < physics.species_count; i++) {
        as_mover[i] = reaches[roll_int(&dice, 0, i == 0 ? 3 : 5)];
        as_source[i] = reaches[roll_int(&dice, 0, i == 0 ? 3 : 5)];
    }
    physics.rule_count = SL_MIN(2 * physics.species_count * physics.species_count, MOST_RULES);
    for (SlRule *rule = rules; rule < rules + physics.rule_count; rule++) {
        *rule = roll_rule(&dice, physics.species_count, 1, false);
        rule->second *= fmaxf(as_mover[rule->mover], as_source[rule->source]);
        rule->first = fminf(rule->second / 4, 6);
        rule->peak *= one_in(&dice, 9) ? 1e-6f : 1;
    }
    Scene scene = {0};
    SlError err;
    require(sl_rule_table_init(&scene.table, &physics, &err) && sl_particles_reserve(&scene.particles, count, &err));
    for (int i = 0; i < count; i++) {
        SlParticle particle = {.id = (uint32_t)i, .x = roll_position(&dice, physics.width, (int)seed % 4)};
        particle.y = roll_position(&dice, physics.height, (int)seed % 4);
        while ((int)particle.species + 1 < physics.species_count && one_in(&dice, 3)) { particle.species++; }
        sl_particles_set(&scene.particles, scene.particles.count++, particle);
    }
    return scene;
}

// Behind the step's back, as births and brushes do: a group that was empty fills, and the largest empties.
static void swap_first_and_last_species(const SlParticles *particles, int species_count)
{
    for (int i = 0; i < particles->count; i++) {
        particles->species[i] = (uint8_t)(species_count - 1 - particles->species[i]);
    }
}

// Returns the most groups that a step had.
static int check_groups_against_all_pairs(uint32_t seed, int count, int steps)
{
    Scene reference = roll_uneven_scene(seed, count);
    SlLife *lives[SL_SIMD_AVX512 + 1];
    const SlSimd best = sl_simd_best();
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= best; simd++) {
        lives[simd] = start(&reference, 1 + (int)(seed + simd) % 4, simd);
    }
    int most_groups = 0;
    for (int step = 0; step < steps; step++) {
        if (step == 2) { swap_first_and_last_species(&reference.particles, reference.table.species_count); }
        all_pairs_step(&reference.table, &reference.particles, NULL);
        for (SlSimd simd = SL_SIMD_BASELINE; simd <= best; simd++) {
            SlError err;
            if (step == 2) {
                swap_first_and_last_species(sl_life_particles(lives[simd]), reference.table.species_count);
            }
            assert_int_equal(sl_life_step(lives[simd], NULL, &NEVER, &err), SL_STEP_DONE);
            if (sl_particles_hash(sl_life_particles(lives[simd])) != sl_particles_hash(&reference.particles)) {
                fail_msg("scene %u differs at step %d on %s", seed, step, sl_simd_name(simd));
            }
            most_groups = SL_MAX(most_groups, sl_life_bins(lives[simd])->groups.count);
        }
    }
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= best; simd++) { sl_life_destroy(lives[simd]); }
    free_scene(&reference);
    return most_groups;
}

TEST(species_in_groups_of_their_own_equal_all_pairs)
{
    int grouped = 0;
    for (uint32_t seed = 0; seed < 24; seed++) { // every third lasts until its groups are chosen again
        grouped += check_groups_against_all_pairs(seed, seed % 3 ? 400 : 200, seed % 3 ? 4 : 19) > 1;
    }
    assert_true(grouped >= 12);
    assert_true(check_groups_against_all_pairs(26, 1500, 3) > 1);
}

static SlGroups groups_for(const SlRule *rules, int rule_count, SlCensus census)
{
    SlRuleTable table;
    SlError err;
    const SlPhysics physics = {
        .width = 8000, .height = 8000, .species_count = 3, .rules = rules, .rule_count = rule_count};
    require(sl_rule_table_init(&table, &physics, &err));
    const SlGroups groups = sl_choose_groups(&table, &census, 8);
    sl_rule_table_free(&table);
    return groups;
}

TEST(only_a_species_whose_reach_stands_out_gets_a_group_of_its_own)
{
    const SlRule rules[] = {
        {0, 0, 5, 30, 1}, {0, 1, 5, 25, 1}, {1, 0, 5, 35, 1}, {1, 1, 5, 30, 1}, {0, 2, 5, 30000, 1}};
    assert_int_equal(groups_for(rules, 4, (SlCensus){{50000, 50000, 1}}).count, 1);
    for (int suns = 0; suns < 20; suns += 3) {
        const SlGroups groups = groups_for(rules, 5, (SlCensus){{50000, 50000, suns}});
        assert_true(groups.group_of[2] != groups.group_of[0] && groups.group_of[2] != groups.group_of[1]);
    }
}

TEST(friction_brings_a_lone_particle_to_exactly_zero)
{
    Scene scene = {0};
    SlError err;
    require(sl_rule_table_init(&scene.table,
                               &(SlPhysics){.width = 99, .height = 99, .species_count = 1, .friction = {0.2f}}, &err));
    require(sl_particles_reserve(&scene.particles, 1, &err));
    sl_particles_set(&scene.particles, scene.particles.count++, (SlParticle){.x = 9, .y = 9, .vx = 1, .vy = -1});
    for (int step = 0; step < 500; step++) {
        all_pairs_step(&scene.table, &scene.particles, NULL);
        assert_sane(&scene);
    }
    assert_true(scene.particles.vx[0] == 0 && scene.particles.vy[0] == 0);
    assert_float_equal(scene.particles.x[0], 13, 1e-3);
    free_scene(&scene);
}

static void abandon_at_once(void *flag, const SlParticles *particles, int begin, int end)
{
    for (int i = begin; i < end; i++) { particles->vx[i] = 7; }
    atomic_store((atomic_bool *)flag, true);
}

TEST(an_abandoned_step_leaves_the_state_before_it)
{
    Scene scene = roll_scene(201, 1300);
    SlLife *life = start(&scene, 3, sl_simd_best());
    SlError err;
    atomic_bool abandon = false;
    for (int attempt = 0; attempt < 2; attempt++) { // part of the way through the forces, then before the sort
        assert_int_equal(sl_life_step(life, &(SlMover){abandon_at_once, &abandon}, &abandon, &err), SL_STEP_ABANDONED);
        assert_int_equal(sl_particles_hash(sl_life_particles(life)), sl_particles_hash(&scene.particles));
    }
    assert_int_equal(sl_life_step(life, NULL, &NEVER, &err), SL_STEP_DONE);
    assert_int_equal(sl_particles_hash(sl_life_particles(life)), fast_hash(&scene, 1, 1, SL_SIMD_BASELINE));
    sl_life_destroy(life);
    free_scene(&scene);
}

TEST(a_copy_is_in_order_of_id_with_or_without_gaps)
{
    for (uint32_t gap = 1; gap < 100; gap = 2 * gap + 1) {
        enum { COUNT = 30011 }; // a prime, and enough for threads
        Scene scene = roll_scene(1, COUNT);
        for (uint32_t i = 0; i < COUNT; i++) { scene.particles.id[i] = 5 + i * 37 % COUNT * gap; }
        SlParticles copy = {0};
        SlError err;
        require(sl_particles_copy_by_id(&scene.particles, &copy, 3, &err));
        for (uint32_t i = 0; i < COUNT; i++) { assert_int_equal(copy.id[i], 5 + i * gap); }
        assert_int_equal(sl_particles_hash(&copy), sl_particles_hash(&scene.particles));
        sl_particles_free(&copy);
        free_scene(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_equal_all_pairs_and_stay_in_the_world),
        cmocka_unit_test(every_thread_count_equals_all_pairs),
        cmocka_unit_test(species_in_groups_of_their_own_equal_all_pairs),
        cmocka_unit_test(only_a_species_whose_reach_stands_out_gets_a_group_of_its_own),
        cmocka_unit_test(friction_brings_a_lone_particle_to_exactly_zero),
        cmocka_unit_test(an_abandoned_step_leaves_the_state_before_it),
        cmocka_unit_test(a_copy_is_in_order_of_id_with_or_without_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
