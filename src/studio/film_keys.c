#include "studio/film_keys.h"
#include "base/common.h"
#include <string.h>

static int count_before(const SlFilmKeys *keys, int64_t frame)
{
    int count = 0;
    while (count < keys->count && keys->frames[count] < frame) { count++; }
    return count;
}

int sl_film_keys_find(const SlFilmKeys *keys, int64_t frame)
{
    const int index = count_before(keys, frame);
    return index < keys->count && keys->frames[index] == frame ? index : -1;
}

static void move_tail(SlFilmKeys *keys, int from, int to)
{
    const size_t count = (size_t)(keys->count - from);
    memmove(keys->frames + to, keys->frames + from, count * sizeof *keys->frames);
    memmove(keys->keys + to, keys->keys + from, count * sizeof *keys->keys);
    keys->count += to - from;
}

bool sl_film_keys_set(SlFilmKeys *keys, int64_t frame, SlFilmKey key)
{
    const int index = count_before(keys, frame);
    if (sl_film_keys_find(keys, frame) < 0) {
        if (keys->count == SL_MAX_FILM_KEYS) { return false; }
        move_tail(keys, index, index + 1);
    }
    keys->frames[index] = frame;
    keys->keys[index] = key;
    return true;
}

void sl_film_keys_remove(SlFilmKeys *keys, int index) { move_tail(keys, index + 1, index); }

// The speed eases evenly from key to key, so its mean is that of the two.
static bool add_key(SlFilm *film, SlFilmKey key, int64_t frames_since_last, int frame_rate)
{
    const SlFilmKey *last = film->keys.count > 0 ? &film->keys.items[film->keys.count - 1] : NULL;
    key.time = last ? last->time + (double)frames_since_last / ((last->speed + key.speed) / 2 * frame_rate) : 0;
    return SL_ARRAY_ADD(&film->keys, key);
}

bool sl_film_keys_make_film(const SlFilmKeys *keys, int64_t last_frame, int frame_rate, SlFilm *film)
{
    film->keys.count = 0;
    for (int i = 0; i < keys->count; i++) {
        if (!add_key(film, keys->keys[i], keys->frames[i] - keys->frames[SL_MAX(i - 1, 0)], frame_rate)) {
            return false;
        }
    }
    const int64_t rest = last_frame - keys->frames[0];
    return keys->count > 1 || rest <= 0 || add_key(film, keys->keys[0], rest, frame_rate);
}

double sl_film_time_of(const SlFilm *film, double steps, int frame_rate)
{
    enum { HALVINGS = 40 };
    double early = 0, late = sl_film_seconds(film);
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (early + late) / 2;
        *(sl_film_steps(film, middle, frame_rate) < steps ? &early : &late) = middle;
    }
    return late;
}
