#include "render/film.h"
#include "text/lines.h"
#include "text/value.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef enum Setting { CENTER, CENTRE, FOLLOW, ZOOM, SPEED, SETTING_COUNT } Setting;
static const char *const SETTINGS[SETTING_COUNT] = {"center", "centre", "follow", "zoom", "speed"};

// NULL at the end of the line.
static const char *cut_word(char **rest)
{
    char *word = sl_skip_blanks(*rest), *end = word;
    while (*end && !sl_blank_length(end)) { end++; }
    *rest = end + sl_blank_length(end);
    *end = '\0';
    return *word ? word : NULL;
}

static bool read_number(char **rest, const char *what, SlRange range, double *value, SlError *err)
{
    return sl_parse_number(cut_word(rest), range, value, err) || sl_fail(err, "%s: %s", what, err->message);
}

static bool read_setting(char **rest, Setting setting, SlFilmKey *key, SlError *err)
{
    const SlRange anywhere = {-SL_MAX_COORDINATE, SL_MAX_COORDINATE, false};
    double id = 0;
    switch (setting) {
    case FOLLOW:
        key->aim = SL_AIM_PARTICLE;
        if (!read_number(rest, "ID in 'follow ID'", (SlRange){0, UINT32_MAX, true}, &id, err)) { return false; }
        key->particle = (uint32_t)id;
        return true;
    case ZOOM:
        return read_number(rest, "zoom", (SlRange){SL_LEAST_SHOT_ZOOM, SL_MOST_SHOT_ZOOM, false}, &key->shot.zoom, err);
    case SPEED: return read_number(rest, "speed", (SlRange){0, SL_MAX_FILM_SPEED, false}, &key->speed, err);
    default:
        key->aim = SL_AIM_POINT;
        return read_number(rest, "X in 'center X Y'", anywhere, &key->shot.x, err) &&
               read_number(rest, "Y in 'center X Y'", anywhere, &key->shot.y, err);
    }
}

// `key` comes in as the one before.
static bool read_key(char *rest, int line, SlFilmKey *key, SlError *err)
{
    int choice = 0;
    if (!sl_parse_choice(cut_word(&rest), (const char *const[]){"key"}, 1, &choice, err) ||
        !read_number(&rest, "SECONDS in 'key SECONDS'", (SlRange){0, SL_MAX_FILM_SECONDS, false}, &key->time, err)) {
        return false;
    }
    bool is_given[SETTING_COUNT] = {false};
    for (const char *word; (word = cut_word(&rest));) {
        if (!sl_parse_choice(word, SETTINGS, SETTING_COUNT, &choice, err)) { return false; }
        const bool aims = choice <= FOLLOW;
        if (is_given[aims ? CENTER : choice]) {
            return sl_fail(err, "expected one %s in a key, but found a second", aims ? "center or follow" : word);
        }
        is_given[aims ? CENTER : choice] = true;
        if (aims) { key->aim_line = line; }
        if (!read_setting(&rest, (Setting)choice, key, err)) { return false; }
    }
    return true;
}

bool sl_film_parse(SlFilm *film, const char *text, size_t size, SlShot first, SlBuffer *messages)
{
    SlLines lines = sl_lines_open(text, size, film->path.text, messages);
    SlFilmKey last = {.aim = first.zoom > 0 ? SL_AIM_POINT : SL_AIM_MIDDLE, .shot = first, .speed = 1};
    if (first.zoom == 0) { last.shot.zoom = 1; }
    for (char *line; (line = sl_lines_next(&lines));) {
        line[strcspn(line, "#")] = '\0';
        if (!line[0]) { continue; }
        SlError err;
        SlFilmKey key = last;
        if (!read_key(line, lines.number, &key, &err)) {
            sl_lines_error(&lines, "%s", err.message);
        } else if (film->keys.count > 0 && key.time <= last.time) {
            sl_lines_error(&lines, "expected keys in order of time, but found %g after %g", key.time, last.time);
        } else if (!SL_ARRAY_ADD(&film->keys, last = key)) {
            sl_lines_error(&lines, "not enough memory for this line");
        }
    }
    if (film->keys.count == 0 && lines.errors == 0) {
        sl_lines_error(&lines, "expected a line such as 'key 0 zoom 1', but found none");
    }
    sl_lines_close(&lines);
    return lines.errors == 0;
}

bool sl_film_load(SlFilm *film, const char *path, SlShot first, SlBuffer *messages)
{
    SlError err;
    SlBuffer text = {0};
    film->path = sl_path(path);
    const bool was_read = sl_buffer_add_file(&text, path, SL_MAX_FILM_BYTES, &err);
    if (!was_read) { sl_buffer_printf(messages, "%s\n", err.message); }
    const bool loaded = was_read && sl_film_parse(film, text.data, text.size, first, messages);
    sl_buffer_free(&text);
    return loaded;
}

void sl_film_write(const SlFilm *film, SlBuffer *text)
{
    for (int i = 0; i < film->keys.count; i++) {
        const SlFilmKey *key = &film->keys.items[i];
        sl_buffer_printf(text, "key %.12g", key->time);
        if (key->aim == SL_AIM_POINT) { sl_buffer_printf(text, " center %.7g %.7g", key->shot.x, key->shot.y); }
        if (key->aim == SL_AIM_PARTICLE) { sl_buffer_printf(text, " follow %" PRIu32, key->particle); }
        sl_buffer_printf(text, " zoom %.5g speed %.7g\n", key->shot.zoom, key->speed);
    }
}

void sl_film_free(SlFilm *film) { SL_ARRAY_FREE(&film->keys); }

static double ease(double share) { return share * share * (3 - 2 * share); }
static double area_under_ease(double share) { return share * share * share * (1 - share / 2); }

SlFilmMoment sl_film_moment(const SlFilm *film, double time)
{
    const SlFilmKey *first = film->keys.items, *last = first + film->keys.count - 1, *to = first;
    while (to < last && to->time <= time) { to++; }
    if (to == first || time >= to->time) { return (SlFilmMoment){to, to, 0}; }
    return (SlFilmMoment){to - 1, to, ease((time - to[-1].time) / (to->time - to[-1].time))};
}

double sl_film_steps(const SlFilm *film, double time, int frame_rate)
{
    const SlFilmKey *first = film->keys.items;
    double area = first->speed * fmin(time, first->time);
    for (const SlFilmKey *from = first; from + 1 < first + film->keys.count && from->time < time; from++) {
        const double length = from[1].time - from->time, share = fmin((time - from->time) / length, 1);
        area += length * (from->speed * share + (from[1].speed - from->speed) * area_under_ease(share));
    }
    return area * frame_rate;
}
