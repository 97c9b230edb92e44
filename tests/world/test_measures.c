#include "dual/random.h"
#include "frame/measures.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include <math.h>

enum { SIDE = 800, COUNT = 3000, STEPS = 1000 };

// Square bodies that each drift their own way. With one particle a body, that is a gas.
typedef struct Scene {
    int count, bodies;
    float body_side, speed;
} Scene;

static float coordinate(Scene scene, uint32_t axis, uint32_t id, uint64_t step)
{
    const uint32_t body = sl_random(axis, id % (uint32_t)scene.bodies);
    const float heading = 2 * sl_random_unit(sl_random(body, 1)) - 1;
    const float start = SIDE * sl_random_unit(body) + scene.body_side * sl_random_unit(sl_random(axis + 2, id));
    return fmodf(start + heading * scene.speed * (float)step + 10 * SIDE, SIDE);
}

static SlScore measure(Scene scene, uint64_t steps)
{
    SlRecipe *recipe = parse_valid("window 800 800\nedges wrap\nparticles red 1");
    SlMeasures *measures = sl_measures_create(0, steps);
    int frames = 0;
    for (uint64_t step = 0; step <= steps + 1; step++) {
        if (!sl_measures_wants(measures, step)) { continue; }
        SlError err;
        SlFrame *frame = sl_frame_create(recipe);
        require(frame && sl_particles_reserve(&frame->particles, scene.count, &err));
        frame->step = step;
        frame->particles.count = scene.count;
        for (int i = 0; i < scene.count; i++) {
            const uint32_t id = (uint32_t)i;
            sl_particles_set(
                &frame->particles, i,
                (SlParticle){.x = coordinate(scene, 0, id, step), .y = coordinate(scene, 1, id, step), .id = id});
        }
        sl_measures_add(measures, frame);
        sl_frame_release(frame);
        frames++;
    }
    assert_in_range(frames, 1, 4);
    const SlScore score = sl_measures_result(measures);
    sl_measures_destroy(measures);
    sl_recipe_release(recipe);
    return score;
}

TEST(travelling_bodies_score_high)
{
    const SlScore score = measure((Scene){COUNT, 40, 25, 2}, STEPS);
    assert_true(score.structure > 0.7 && score.mobility > 0.6 && score.persistence > 0.9 && score.score > 0.5);
}

TEST(each_dull_world_fails_its_own_measure)
{
    const SlScore gas = measure((Scene){COUNT, COUNT, 0, 2}, STEPS), frozen = measure((Scene){COUNT, 40, 25, 0}, STEPS);
    assert_true(gas.structure < 0.1 && gas.persistence < 0.1 && gas.mobility > 0.6 && gas.score < 0.05);
    assert_true(frozen.structure > 0.7 && frozen.mobility == 0 && frozen.score == 0);
    for (int side = 10; side < SIDE; side *= 2) {
        assert_true(measure((Scene){COUNT, 1, (float)side, 2}, STEPS).score < 0.25);
    }
}

TEST(too_little_to_measure_scores_nothing)
{
    for (int count = 0; count < 3; count++) { assert_true(measure((Scene){count, 1, 1, 2}, STEPS).score == 0); }
    const SlScore at_once = measure((Scene){COUNT, 40, 25, 2}, 0);
    assert_true(at_once.structure > 0.7 && at_once.score == 0);
    assert_false(sl_measures_wants(NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travelling_bodies_score_high),
        cmocka_unit_test(each_dull_world_fails_its_own_measure),
        cmocka_unit_test(too_little_to_measure_scores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
