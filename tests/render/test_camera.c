#include "dual/random.h"
#include "render/camera.h"
#include "support/testing.h"
#include <math.h>

static void assert_at(SlPoint point, double x, double y) { assert_true(hypot(point.x - x, point.y - y) < 1e-6); }

static double draw(uint32_t key, uint32_t index, double limit) { return limit * sl_random_unit(sl_random(key, index)); }

TEST(a_fitted_world_is_centred_and_touches_two_sides)
{
    const SlCamera camera = sl_camera_fit(800, 600, 2000, 1000);
    assert_at(sl_camera_to_screen(&camera, (SlPoint){0, 0}), 0, 100);
    assert_at(sl_camera_to_screen(&camera, (SlPoint){2000, 1000}), 800, 500);
}

TEST(zooming_keeps_what_is_under_the_pointer)
{
    for (uint32_t key = 0; key < 200; key++) {
        SlCamera camera = sl_camera_fit(800, 600, 100 + (int)draw(key, 0, 5000), 100 + (int)draw(key, 1, 5000));
        camera.tiled = key % 2;
        const SlPoint world = {draw(key, 2, camera.world_width), draw(key, 3, camera.world_height)};
        const SlPoint pointer = sl_camera_to_screen(&camera, world);
        const double before = camera.zoom, factor = 1 + draw(key, 4, 7);
        sl_camera_zoom_at(&camera, pointer, factor);
        assert_true(fabs(camera.zoom - before * factor) < 1e-9);
        assert_at(sl_camera_wrap(&camera, sl_camera_to_world(&camera, pointer)), world.x, world.y);
    }
}

TEST(zoom_has_limits)
{
    SlCamera camera = sl_camera_fit(800, 600, 800, 600);
    sl_camera_zoom_at(&camera, (SlPoint){0, 0}, 1e9);
    assert_true(camera.zoom == SL_MAX_ZOOM);
    sl_camera_zoom_at(&camera, (SlPoint){0, 0}, 1e-9);
    assert_true(camera.zoom == 0.25);
}

TEST(panning_stops_at_an_edge_or_wraps)
{
    SlCamera camera = sl_camera_fit(800, 600, 800, 600);
    sl_camera_pan(&camera, 500, -50);
    assert_at(camera.center, 0, 350);
    camera.tiled = true;
    sl_camera_pan(&camera, 30, 0);
    assert_at(camera.center, 770, 350);
    assert_at(sl_camera_to_screen(&camera, (SlPoint){10, 350}), 440, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fitted_world_is_centred_and_touches_two_sides),
        cmocka_unit_test(zooming_keeps_what_is_under_the_pointer),
        cmocka_unit_test(zoom_has_limits),
        cmocka_unit_test(panning_stops_at_an_edge_or_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
