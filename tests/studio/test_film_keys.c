#include "base/common.h"
#include "studio/film_keys.h"
#include "support/dice.h"
#include "support/testing.h"
#include <math.h>

enum { RATE = 60, LAST_FRAME = 999 };

static SlFilmKey key_of_speed(double speed) { return (SlFilmKey){.shot.zoom = 1, .speed = speed}; }

static SlFilmKeys roll_keys(Dice *dice)
{
    SlFilmKeys keys = {0};
    for (int tries = roll_int(dice, 2, 30); tries > 0 || keys.count < 2; tries--) {
        assert_true(sl_film_keys_set(&keys, 10 * roll_int(dice, 0, 40), key_of_speed(exp2(roll_int(dice, -4, 6)))));
        if (one_in(dice, 4)) { sl_film_keys_remove(&keys, roll_int(dice, 0, keys.count - 1)); }
    }
    return keys;
}

TEST(a_film_reaches_each_key_at_the_frame_where_it_was_set)
{
    SlFilm film = {0};
    Dice dice = {.seed = 1};
    for (int round = 0; round < 200; round++) {
        const SlFilmKeys keys = roll_keys(&dice);
        assert_true(sl_film_keys_make_film(&keys, LAST_FRAME, RATE, &film));
        assert_int_equal(film.keys.count, keys.count);
        for (int i = 1; i < keys.count; i++) {
            const double time = film.keys.items[i].time, steps = (double)(keys.frames[i] - keys.frames[0]);
            assert_true(time > film.keys.items[i - 1].time);
            assert_true(fabs(sl_film_steps(&film, time, RATE) - steps) < 1e-6);
            assert_true(fabs(sl_film_time_of(&film, steps, RATE) - time) < 1e-6);
            assert_int_equal(sl_film_keys_find(&keys, keys.frames[i]), i);
        }
    }
    sl_film_free(&film);
}

TEST(a_lone_key_films_the_rest_of_the_replay)
{
    SlFilmKeys keys = {0};
    SlFilm film = {0};
    sl_film_keys_set(&keys, 399, key_of_speed(2));
    assert_true(sl_film_keys_make_film(&keys, LAST_FRAME, RATE, &film));
    assert_true(sl_film_seconds(&film) == 5);
    sl_film_free(&film);
}

TEST(a_full_film_still_takes_a_key_in_place_of_another)
{
    SlFilmKeys keys = {0};
    for (int i = 0; i < SL_MAX_FILM_KEYS; i++) { assert_true(sl_film_keys_set(&keys, i, key_of_speed(1))); }
    assert_false(sl_film_keys_set(&keys, LAST_FRAME, key_of_speed(1)));
    assert_true(sl_film_keys_set(&keys, 3, key_of_speed(4)));
    assert_true(keys.keys[3].speed == 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_reaches_each_key_at_the_frame_where_it_was_set),
        cmocka_unit_test(a_lone_key_films_the_rest_of_the_replay),
        cmocka_unit_test(a_full_film_still_takes_a_key_in_place_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
