// A film: where the camera looks and how fast the world runs, at some moments. docs/films.md gives its text.
#pragma once
#include "containers/array.h"
#include "containers/buffer.h"
#include "platform/path.h"
#include "render/shot.h"

enum { SL_MAX_FILM_BYTES = 1 << 20, SL_MAX_FILM_SECONDS = 36000, SL_MAX_FILM_SPEED = 100000 };

typedef enum SlAim { SL_AIM_MIDDLE, SL_AIM_POINT, SL_AIM_PARTICLE } SlAim;

// Complete: what its line left out is that of the key before.
typedef struct SlFilmKey {
    double time; // seconds
    SlAim aim;
    SlShot shot; // its x and y count only for a point
    uint32_t particle;
    double speed; // steps a frame
    int aim_line; // that chose the aim
} SlFilmKey;

// Starts as {0}.
typedef struct SlFilm {
    SlPath path;
    SL_ARRAY(SlFilmKey) keys; // in order of time; at least one
} SlFilm;

// Every error is added to `messages` as a `file:line:` line. `first` is the view until a key says otherwise; with no
// zoom, the whole world. Free the film whether or not these succeed.
bool sl_film_load(SlFilm *film, const char *path, SlShot first, SlBuffer *messages);
bool sl_film_parse(SlFilm *film, const char *text, size_t size, SlShot first, SlBuffer *messages);
void sl_film_write(const SlFilm *film, SlBuffer *text);
void sl_film_free(SlFilm *film);

// Between two keys, which are the same one before the first and at the end.
typedef struct SlFilmMoment {
    const SlFilmKey *from, *to;
    double share; // of the way, eased
} SlFilmMoment;
SlFilmMoment sl_film_moment(const SlFilm *film, double time);
static inline double sl_film_seconds(const SlFilm *film) { return film->keys.items[film->keys.count - 1].time; }
// The steps that are taken from time 0 up to `time`, which need not be a whole number.
double sl_film_steps(const SlFilm *film, double time, int frame_rate);
