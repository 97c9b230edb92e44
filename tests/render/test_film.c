#include "support/testing.h"

#include "render/canvas.h"
#include "render/director.h"
#include "render/yuv.h"
#include "support/dice.h"
#include <math.h>
#include <string.h>

enum { RATE = 60 };

static SlFilm film_of(const char *text)
{
    SlFilm film = {0};
    SlBuffer messages = {0};
    require(sl_film_parse(&film, text, strlen(text), (SlShot){0}, &messages));
    return film;
}

TEST(a_key_keeps_what_it_leaves_out_however_it_was_typed)
{
    SlFilm film = film_of(
        "\xef\xbb\xbf# mine\r\nKEY 1\tCentre 4 5\xc2\xa0zoom 2\r\n\r\nkey 2.5 speed .5 # slow\r\nkey 3 follow 7");
    SlBuffer text = {0};
    sl_film_write(&film, &text);
    assert_string_equal(text.data, "key 1 center 4 5 zoom 2 speed 1\nkey 2.5 center 4 5 zoom 2 speed 0.5\n"
                                   "key 3 follow 7 zoom 2 speed 0.5\n");
    sl_buffer_free(&text);
    sl_film_free(&film);
}

TEST(every_error_has_its_line_and_cause)
{
    static const char text[] =
        "key 2\nkey 1\nkey 3 zom 2\nkey 4 zoom 0\nkey 5 center 1\nkye 6\nkey 7 center 1 2 follow 3\nkey 0,5\n";
    static const char *const said[] = {"f:2: expected keys in order",
                                       "f:3: expected center",
                                       "did you mean 'zoom'",
                                       "f:4: zoom: expected a number from 0.01",
                                       "f:5: Y in 'center X Y'",
                                       "f:6: expected key",
                                       "f:7: expected one center or follow",
                                       "decimal comma"};
    SlFilm film = {.path = {"f"}};
    SlBuffer messages = {0};
    assert_false(sl_film_parse(&film, text, strlen(text), (SlShot){0}, &messages));
    for (int i = 0; i < SL_COUNT_OF(said); i++) { assert_contains(messages.data, said[i]); }
    sl_film_free(&film);
    assert_false(sl_film_parse(&film, "# nothing\n", 10, (SlShot){0}, &messages));
    sl_buffer_free(&messages);
}

TEST(random_films_go_only_forward_and_take_the_steps_of_their_mean_speeds)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        Dice dice = {seed, 0};
        SlBuffer text = {0};
        double expected = 0, speed = 0;
        for (int key = 0, time = 0, seconds = 0; key < 5; key++, time += seconds = 1 + (int)(roll(&dice) % 3)) {
            const double next = (double)(roll(&dice) % 64) / 16;
            expected += seconds * RATE * (speed + next) / 2;
            sl_buffer_printf(&text, "key %d speed %g\n", time, speed = next);
        }
        SlFilm film = film_of(text.data);
        const SlDirector director = {.film = &film, .frame_rate = RATE};
        double shown = 0;
        for (int64_t i = 0; i < sl_director_frame_count(&director); i++) {
            const SlFilmPlace place = sl_director_place(&director, sl_director_time(&director, i));
            const double now = (double)place.steps - 1 + place.between;
            assert_true(place.between > 0 && place.between <= 1 && now >= shown - 1e-6 && now < shown + 4);
            shown = now;
        }
        assert_float_equal(shown, expected, 1e-3);
        assert_int_equal(sl_director_frame_count(&director), sl_film_seconds(&film) * RATE + 1);
        sl_film_free(&film);
        sl_buffer_free(&text);
    }
}

TEST(a_move_starts_and_ends_at_rest_and_a_zoom_keeps_its_goal_in_view)
{
    SlFrame *frame = blank_frame("window 800 600\n");
    SlFilm film = film_of("key 0\nkey 2 center 780 20 zoom 30\n");
    SlDirector director = {.film = &film, .frame_rate = RATE};
    double xs[2 * RATE + 1];
    for (int i = 0; i <= 2 * RATE; i++) {
        const SlShot shot = sl_director_shot(&director, sl_director_time(&director, i), frame);
        const SlCamera camera = sl_shot_camera(shot, true, (SlPictureShape){800, 600, SL_FIT_WHOLE}, frame->recipe);
        xs[i] = sl_camera_to_screen(&camera, (SlPoint){780, 20}).x;
        assert_true(xs[i] >= 400 - 1e-6 && xs[i] <= 780);
    }
    assert_float_equal(xs[2 * RATE], 400, 1e-6);
    assert_true(xs[0] - xs[1] < 0.1 && xs[2 * RATE - 1] - xs[2 * RATE] < 0.5 && xs[RATE] - xs[RATE + 1] > 1);
    sl_film_free(&film);
    sl_frame_release(frame);
}

TEST(following_is_steady_and_does_not_trail_across_a_wrapped_edge)
{
    SlFrame *frame = blank_frame("window 300 200\nedges wrap\nparticles red 0\n");
    add_particle(frame, (SlParticle){.y = 100});
    SlFilm film = film_of("key 0 follow 0 zoom 2\nkey 5\n");
    SlDirector director = {.film = &film, .frame_rate = RATE};
    Dice dice = {3, 0};
    SlPoint before = {0, 0};
    for (int step = 0; step <= 5 * RATE; step++) {
        const double shake = (double)(roll(&dice) % 601) / 100 - 3, glide = 50 + 1.5 * step;
        frame->particles.x[0] = (float)fmod(glide + shake, 300);
        const SlShot shot = sl_director_shot(&director, sl_director_time(&director, step), frame);
        const SlPoint now = {shot.x, shot.y};
        if (step > 2 * RATE) {
            assert_true(fabs(sl_world_offset(frame->recipe, now, (SlPoint){glide, 100}).x) < 2);
            assert_float_equal(sl_world_offset(frame->recipe, before, now).x, 1.5, 0.75);
        }
        before = now;
    }
    sl_film_free(&film);
    sl_frame_release(frame);
}

TEST(the_camera_waits_for_a_particle_that_is_yet_to_be_born)
{
    SlFrame *frame = blank_frame("window 900 900\nparticles red 0\n");
    SlFilm film = film_of("key 0 center 100 100 zoom 6\nkey 2 follow 0\n");
    SlDirector director = {.film = &film, .frame_rate = RATE};
    double x = 100;
    for (int step = 0; step <= 2 * RATE; step++) {
        if (step == RATE) { add_particle(frame, (SlParticle){.x = 160, .y = 100}); }
        const SlShot shot = sl_director_shot(&director, sl_director_time(&director, step), frame);
        assert_true(shot.x >= x - 1e-6 && shot.x < x + (step < RATE ? 1e-6 : 200.0 / RATE));
        x = shot.x;
    }
    assert_float_equal(x, 160, 0.01);
    sl_film_free(&film);
    sl_frame_release(frame);
}

TEST(every_instruction_set_gives_the_colours_of_bt709)
{
    enum { PAIRS = 101 };
    uint32_t row[2 * PAIRS];
    Dice dice = {1, 0};
    for (int i = 0; i < PAIRS; i++) { row[2 * i] = row[2 * i + 1] = i == 0 ? 0 : i == 1 ? UINT32_MAX : roll(&dice); }
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
        uint8_t y[2 * PAIRS], again[2 * PAIRS], u[PAIRS], v[PAIRS];
        SL_SIMD_PICK(simd, sl_rows_to_yuv)(row, row, PAIRS, y, again, u, v);
        for (int i = 0; i < PAIRS; i++) {
            const double red = row[2 * i] >> 16 & 0xff, green = row[2 * i] >> 8 & 0xff, blue = row[2 * i] & 0xff;
            const double light = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            assert_float_equal(y[2 * i + 1], 16 + light * 219 / 255, 0.51);
            assert_float_equal(u[i], 128 + (blue - light) / 1.8556 * 224 / 255, 0.51);
            assert_float_equal(v[i], 128 + (red - light) / 1.5748 * 224 / 255, 0.51);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_keeps_what_it_leaves_out_however_it_was_typed),
        cmocka_unit_test(every_error_has_its_line_and_cause),
        cmocka_unit_test(random_films_go_only_forward_and_take_the_steps_of_their_mean_speeds),
        cmocka_unit_test(a_move_starts_and_ends_at_rest_and_a_zoom_keeps_its_goal_in_view),
        cmocka_unit_test(following_is_steady_and_does_not_trail_across_a_wrapped_edge),
        cmocka_unit_test(the_camera_waits_for_a_particle_that_is_yet_to_be_born),
        cmocka_unit_test(every_instruction_set_gives_the_colours_of_bt709),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
