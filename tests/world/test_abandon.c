// A slow step of the sand can be abandoned at any moment, and the world goes on as if it had not been begun.
#include "support/testing.h"

#include "platform/clock.h"
#include "platform/thread.h"
#include "support/worlds.h"

typedef struct Alarm {
    double delay;
    atomic_bool rung;
} Alarm;

static void ring(void *argument)
{
    Alarm *alarm = argument;
    sl_sleep(alarm->delay);
    alarm->rung = true;
}

static SlWorld *world_of_many_pours(const char *more)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "window 1000 1000\ncell 1\nwind 2 1 disc 500 500 200\npour fire disc 300 300 9\n%s", more);
    for (int i = 0; i < 150; i++) { sl_buffer_printf(&text, "pour oil rect 0 0 1000 1000 0.0002\n"); }
    SlWorld *world = world_from(text.data, 1);
    sl_buffer_free(&text);
    return world;
}

static SlStepResult step_until_alarm(SlWorld *world, double delay)
{
    SlError err;
    SlThread thread;
    Alarm alarm = {delay, delay == 0};
    require(sl_thread_create(&thread, ring, &alarm, &err));
    const SlStepResult result = sl_world_step(world, &alarm.rung, &err);
    sl_thread_join(thread);
    return result;
}

static void check_abandoning(const char *more)
{
    SlWorld *plain = world_of_many_pours(more), *disturbed = world_of_many_pours(more);
    for (int step = 0; step < 3; step++) {
        assert_int_equal(step_until_alarm(disturbed, 0), SL_STEP_ABANDONED);
        double delay = 0.004;
        do {
            assert_int_equal(world_hash(disturbed), world_hash(plain));
            delay *= 2;
        } while (step_until_alarm(disturbed, delay) == SL_STEP_ABANDONED);
        step_world(plain, 1);
        assert_int_equal(world_hash(disturbed), world_hash(plain));
    }
    sl_world_destroy(plain);
    sl_world_destroy(disturbed);
}

TEST(abandoning_leaves_sand_alone_exact) { check_abandoning(""); }

TEST(abandoning_leaves_particles_in_sand_exact)
{
    check_abandoning("particles red 3000\nsense red oil 9 -1\nmeet red oil 0.5 make wood breed\nstir red 0.5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(abandoning_leaves_sand_alone_exact),
        cmocka_unit_test(abandoning_leaves_particles_in_sand_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
