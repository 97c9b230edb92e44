// The step against the documented formulas, in double precision and with none of the step's own arithmetic.
#include "support/testing.h"

#include "life/life.h"
#include "support/dice.h"
#include <math.h>

static double documented_force(SlForceLaw law, double core, SlRule rule, double d)
{
    const double first = rule.first, second = rule.second, peak = rule.peak, span = second - first;
    if (d == 0 || d > second) { return 0; }
    double force = 0;
    if (d < first) {
        force = law == SL_LAW_TENT ? core * (1 - d / first)
                                   : fmin(1, first / d - 1 + (law == SL_LAW_RAMP ? fmax(peak, 0) : peak));
    } else if (span > 0) {
        const double shapes[] = {[SL_LAW_RAMP] = (second - d) / span,
                                 [SL_LAW_ORIGINAL] = 1 - d / span,
                                 [SL_LAW_TENT] = 1 - fabs(2 * d - first - second) / span};
        force = peak * shapes[law];
    }
    return fmax(-60, fmin(force, 60));
}

// Steps two particles once, and returns them in order.
static void step_pair(SlPhysics physics, SlParticle pair[2])
{
    SlError err;
    SlRuleTable table;
    physics.species_count = 2;
    SlLife *life = sl_life_create(1, sl_simd_best(), &err);
    require(life && sl_rule_table_init(&table, &physics, &err) && sl_life_set_rules(life, &table, &err));
    SlParticles *particles = sl_life_particles(life);
    require(sl_particles_reserve(particles, 2, &err));
    for (uint8_t i = 0; i < 2; i++) {
        pair[i].id = pair[i].species = i;
        sl_particles_set(particles, particles->count++, pair[i]);
    }
    atomic_bool abandon = false;
    assert_int_equal(sl_life_step(life, NULL, &abandon, &err), SL_STEP_DONE);
    for (int i = 0; i < 2; i++) { pair[particles->id[i]] = sl_particles_get(particles, i); }
    sl_life_destroy(life);
    sl_rule_table_free(&table);
}

// The source lies 3 left and 4 up for each 5 of distance, at a place that floats hold exactly.
static void check_force(SlForceLaw law, float core, SlRule rule, float fifth)
{
    SlParticle pair[2] = {{.x = 500, .y = 500}, {.x = 500 - 3 * fifth, .y = 500 - 4 * fifth}};
    step_pair((SlPhysics){.width = 999, .height = 999, .law = law, .core = core, .rules = &rule, .rule_count = 1},
              pair);
    const double expected = documented_force(law, core, rule, 5.0 * fifth), scale = fabsf(rule.peak);
    const double tolerance = 5.0 * fifth < rule.first ? 0.002 * (1 + scale + core) : 0.011 * scale + 2e-5;
    assert_float_equal(pair[0].vx, 0.6 * expected, tolerance);
    assert_float_equal(pair[0].vy, 0.8 * expected, tolerance);
    assert_float_equal(sl_rule_force(&rule, law, core, 5 * fifth), expected, tolerance);
    assert_true(pair[1].vx == 0 && pair[1].vy == 0); // a rule acts one way only
}

TEST(each_law_follows_its_formula)
{
    Dice dice = {1, 0};
    for (int i = 0; i < 3000; i++) {
        SlRule rule = {.mover = 0, .source = 1, .first = roll_float(&dice, 0, 40)};
        rule.second = one_in(&dice, 5) ? rule.first + roll_float(&dice, 0.05f, 2) : roll_float(&dice, 0, 100);
        rule.peak = roll_float(&dice, -1, 1);
        rule.peak *= one_in(&dice, 4) ? 60 : 1;
        const float core = roll_float(&dice, 0, 3);
        const float distance =
            roll_float(&dice, one_in(&dice, 2) ? 0 : fminf(rule.first, rule.second), rule.second * 1.05f);
        check_force((SlForceLaw)(i % SL_LAW_COUNT), core, rule, roundf(distance / 5 * 256) / 256);
    }
}

TEST(the_cuts_themselves_are_in_the_outer_part)
{
    for (SlForceLaw law = 0; law < SL_LAW_COUNT; law++) {
        for (int fifth = 0; fifth <= 5; fifth++) {
            check_force(law, 1, (SlRule){0, 1, 10, 20, -0.5f}, (float)fifth);
            check_force(law, 1, (SlRule){0, 1, 20, 10, 0.5f}, (float)fifth);
            check_force(law, 1, (SlRule){0, 1, 10, 10, 0.5f}, (float)fifth);
        }
    }
}

TEST(rules_for_one_pair_add_up_and_each_is_clamped)
{
    const SlRule rules[] = {{0, 1, 19, 20, 50}, {0, 1, 0, 40, 2}};
    SlParticle pair[2] = {{.x = 500, .y = 5}, {.x = 480.5f, .y = 5}};
    step_pair((SlPhysics){.width = 999, .height = 9, .law = SL_LAW_ORIGINAL, .rules = rules, .rule_count = 2}, pair);
    assert_float_equal(pair[0].vx, -60 + 2 * (1 - 19.5 / 40), 1e-3);
}

TEST(friction_comes_before_the_move_and_an_edge_halves_and_turns_the_velocity)
{
    SlParticle pair[2] = {{.x = 98, .y = 50, .vx = 8, .vy = 4}, {.x = 5, .y = 1, .vx = 1000, .vy = -2}};
    step_pair((SlPhysics){.width = 100, .height = 100, .friction = {0.5f, 0}}, pair);
    assert_true(pair[0].x == 98 && pair[0].vx == -2 && pair[0].y == 52 && pair[0].vy == 2);
    assert_true(pair[1].x == 5 && pair[1].vx == SL_MAX_SPEED / -2.0f && pair[1].y == 1 && pair[1].vy == 1);
}

TEST(particles_and_forces_cross_wrapped_edges)
{
    const SlRule rule = {0, 1, 0, 20, -4};
    SlParticle pair[2] = {{.x = 1, .y = 70}, {.x = 91, .y = 70, .vy = 40}};
    step_pair((SlPhysics){.width = 100, .height = 100, .wrap = true, .rules = &rule, .rule_count = 1}, pair);
    assert_float_equal(pair[0].x, 99, 0.01);
    assert_true(pair[1].y == 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_law_follows_its_formula),
        cmocka_unit_test(the_cuts_themselves_are_in_the_outer_part),
        cmocka_unit_test(rules_for_one_pair_add_up_and_each_is_clamped),
        cmocka_unit_test(friction_comes_before_the_move_and_an_edge_halves_and_turns_the_velocity),
        cmocka_unit_test(particles_and_forces_cross_wrapped_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
