// Sums over very many particles, or of very little, come out as the recipe says.
#include "support/testing.h"

#include "support/worlds.h"
#include "world/plain_backend.h"
#include <math.h>

// The particle that was placed last, after some steps.
static SlParticle last_particle(SlWorld *world, int steps)
{
    step_world(world, steps);
    const SlFrame *frame = world_frame(world);
    const SlParticle particle = sl_particles_get(&frame->particles, frame->particles.count - 1);
    sl_frame_release(frame);
    return particle;
}

// After one step, which every instruction set must take as the plain loop does.
static SlParticle last_particle_everywhere(const char *text)
{
    SlError err;
    SlWorld *plain = world_from(text, 1);
    require(sl_world_set_backend(plain, plain_backend_create(), &err));
    const SlParticle particle = last_particle(plain, 1);
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
        SlWorld *fast = world_with(&(SlWorldDesc){.threads = 2, .simd = simd}, text, 1);
        step_world(fast, 1);
        assert_int_equal(world_hash(fast), world_hash(plain));
        sl_world_destroy(fast);
    }
    sl_world_destroy(plain);
    return particle;
}

// Friction leaves 1/4096 of the force, so the speed limit hides nothing.
TEST(a_force_of_over_32768_keeps_its_sign_and_size)
{
    const int counts[] = {540, 560, 1100, 2300}, peaks[] = {60, -60};
    for (int i = 0; i < SL_COUNT_OF(counts) * SL_COUNT_OF(peaks); i++) {
        const int count = counts[i / 2], peak = peaks[i % 2];
        char text[256];
        snprintf(text, sizeof text,
                 "window 400 400\nfriction 0.999755859375\nparticles red %d disc 200 200 0.1\n"
                 "particles green 1 disc 220 200 0.1\nrule green red 5 1000 %d\n",
                 count, peak);
        const double expected = count * peak * (980.0 / 995) / 4096;
        assert_true(fabs(last_particle_everywhere(text).vx / expected - 1) < 0.01);
    }
}

TEST(huge_forces_that_cancel_leave_their_difference)
{
    const SlParticle pressed = last_particle_everywhere(
        "window 400 400\nparticles red 1201 disc 100 200 0.001\nparticles red 1200 disc 300 200 0.001\n"
        "particles green 1 disc 200 200 0.001\nrule green red 5 1e9 50\n");
    assert_float_equal(pressed.vx, 50, 0.5);
}

TEST(a_tiny_peak_or_core_acts_as_written)
{
    const struct {
        const char *lines;
        double each; // at a distance of 40
    } cases[] = {
        {"rule green red 5 100 -0.00001", -1e-5 * 60 / 95},
        {"rule green red 5 100 1e-9", 1e-9 * 60 / 95},
        {"rule green red 5 100 0.00001\nrule green red 5 100 0.00001\nrule green red 5 30 1", 2e-5 * 60 / 95},
        {"rule green red 50 100 0.000001", 50.0 / 40 - 1}, // its inner piece is not weak
        {"law original\nrule green red 5 100 -0.000001", -1e-6 * (1 - 40.0 / 95)},
        {"law tent 1\nrule green red 20 100 0.000001", 1e-6 / 2},
        {"law tent 0.000001\nrule green red 80 100 1", 1e-6 / 2},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "window 400 400\nfriction 0\nparticles red 100 disc 200 200 0.01\n"
                 "particles green 1 disc 240 200 0.01\n%s\n",
                 cases[i].lines);
        const double found = last_particle_everywhere(text).vx / 100;
        if (!(fabs(found / cases[i].each - 1) < 0.02)) { fail_msg("%s gives %g", cases[i].lines, found); }
    }
}

// A crowd is flung to the right, and the wind of its passing moves a probe.
static float probe_speed(int crowd, int peak)
{
    char text[320];
    snprintf(text, sizeof text,
             "window 2000 200\ncell 100\nparticles red %d rect 420 66 1 1\nparticles green 1 disc 10 66 0.1\n"
             "particles blue 1 disc 600 90 0.1\nrule red green 1 1e9 %d\nstir red 1\n",
             crowd, peak);
    SlWorld *world = world_from(text, 1);
    const float speed = last_particle(world, 2).vx;
    sl_world_destroy(world);
    return speed;
}

TEST(stirring_is_the_mean_of_any_crowd)
{
    const float few = probe_speed(100, 60);
    assert_true(few > 0);
    assert_float_equal(probe_speed(65536, 60), few, few / 100);  // the amounts pass 32 bits
    assert_float_equal(probe_speed(150000, 60), few, few / 100); // and the velocities
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_force_of_over_32768_keeps_its_sign_and_size),
        cmocka_unit_test(huge_forces_that_cancel_leave_their_difference),
        cmocka_unit_test(a_tiny_peak_or_core_acts_as_written),
        cmocka_unit_test(stirring_is_the_mean_of_any_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
