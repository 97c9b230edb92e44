// A film as it is made on a replay: its keys stand on frames, and their times follow from their speeds.
#pragma once
#include "render/film.h"

enum { SL_MAX_FILM_KEYS = 64 };

// Starts as {0}.
typedef struct SlFilmKeys {
    int count;
    int64_t frames[SL_MAX_FILM_KEYS]; // rising
    SlFilmKey keys[SL_MAX_FILM_KEYS]; // with no times
} SlFilmKeys;

int sl_film_keys_find(const SlFilmKeys *keys, int64_t frame); // or -1
// Replaces the key of that frame, if there is one. Fails when there is no room.
bool sl_film_keys_set(SlFilmKeys *keys, int64_t frame, SlFilmKey key);
void sl_film_keys_remove(SlFilmKeys *keys, int index);

// From the first key, of which there must be one, to the last; or with only one, to the replay's `last_frame`.
// Fails without memory.
bool sl_film_keys_make_film(const SlFilmKeys *keys, int64_t last_frame, int frame_rate, SlFilm *film);
// The time at which a film, whose speed is never 0, has taken that many steps.
double sl_film_time_of(const SlFilm *film, double steps, int frame_rate);
