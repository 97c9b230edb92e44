#include "render/director.h"
#include <math.h>

static const double SETTLING_SECONDS = 0.2; // of the film, over which a creature's shaking is evened out
static const double MOST_LAG = 0.2;         // of the view's shorter side
static const double ROUNDING = 1e-6;        // of a step or a frame

int64_t sl_director_frame_count(const SlDirector *director)
{
    return (int64_t)ceil(sl_film_seconds(director->film) * director->frame_rate - ROUNDING) + 1;
}

double sl_director_time(const SlDirector *director, int64_t film_frame)
{
    return fmin((double)film_frame / director->frame_rate, sl_film_seconds(director->film));
}

SlFilmPlace sl_director_place(const SlDirector *director, double time)
{
    const double exact = sl_film_steps(director->film, time, director->frame_rate), whole = ceil(exact - ROUNDING);
    return (SlFilmPlace){(int64_t)whole, whole - exact < ROUNDING ? 1 : (float)(1 - (whole - exact))};
}

bool sl_director_needs_particles(const SlDirector *director, double time)
{
    const SlFilmMoment moment = sl_film_moment(director->film, time);
    return moment.from->aim == SL_AIM_PARTICLE || moment.to->aim == SL_AIM_PARTICLE;
}

static bool tracks(const SlTracker *tracker, const SlFilmKey *key)
{
    return tracker->is_in_use && key->aim == SL_AIM_PARTICLE && tracker->particle == key->particle;
}

// While the particle lives, its creature is whatever is around it. After that, those that were with it stand in.
static bool find_creature(SlTracker *tracker, const SlFrame *frame)
{
    const int index = sl_particles_find(&frame->particles, tracker->particle);
    if (index >= 0) {
        sl_follow_pick(&tracker->follow, frame, (SlPoint){frame->particles.x[index], frame->particles.y[index]});
    }
    return sl_follow_update(&tracker->follow, frame);
}

// An alpha-beta filter: unlike a plain mean over time, it does not trail a creature that moves steadily.
static void correct(SlTracker *tracker, SlPoint error, double seconds, double steps, double most_lag)
{
    const double distance = hypot(error.x, error.y), kept = exp(-seconds / SETTLING_SECONDS);
    const double alpha = fmax(1 - kept * kept, distance > most_lag ? 1 - most_lag / distance : 0);
    const double beta = (1 - kept) * (1 - kept) / fmax(steps, 1);
    tracker->place = (SlPoint){tracker->place.x + alpha * error.x, tracker->place.y + alpha * error.y};
    if (steps > 0) {
        tracker->velocity = (SlPoint){tracker->velocity.x + beta * error.x, tracker->velocity.y + beta * error.y};
    }
}

static void track(SlTracker *tracker, const SlDirector *director, double time, const SlFrame *frame, double zoom)
{
    const double all_steps = sl_film_steps(director->film, time, director->frame_rate);
    const double seconds = time - tracker->time, steps = all_steps - tracker->steps;
    tracker->time = time;
    tracker->steps = all_steps;
    const bool is_found = find_creature(tracker, frame);
    if (is_found && !tracker->has_found) { tracker->place = tracker->follow.focus; }
    tracker->has_found |= is_found;
    if (!is_found) { // the camera glides to rest
        const double kept = exp(-seconds / SETTLING_SECONDS);
        tracker->velocity = (SlPoint){tracker->velocity.x * kept, tracker->velocity.y * kept};
    }
    const SlPoint velocity = tracker->velocity;
    tracker->place = (SlPoint){tracker->place.x + velocity.x * steps, tracker->place.y + velocity.y * steps};
    if (!is_found) { return; }
    const double ahead = 1 - sl_director_place(director, time).between; // the frame is, of what is shown
    const SlPoint seen = {tracker->follow.focus.x - velocity.x * ahead, tracker->follow.focus.y - velocity.y * ahead};
    const double most_lag = MOST_LAG * SL_MIN(frame->recipe->width, frame->recipe->height) / zoom;
    correct(tracker, sl_world_offset(frame->recipe, tracker->place, seen), seconds, steps, most_lag);
}

static SlShot shot_of(const SlFilmKey *key, const SlTracker *tracker, const SlRecipe *recipe)
{
    const SlPoint center = key->aim == SL_AIM_POINT    ? (SlPoint){key->shot.x, key->shot.y}
                           : key->aim == SL_AIM_MIDDLE ? (SlPoint){recipe->width / 2.0, recipe->height / 2.0}
                                                       : tracker->place;
    return (SlShot){center.x, center.y, key->shot.zoom};
}

static SlTracker tracker_for(const SlDirector *director, const SlFilmKey *key, const SlRecipe *recipe)
{
    for (int i = 0; i < SL_COUNT_OF(director->trackers); i++) {
        if (tracks(&director->trackers[i], key)) { return director->trackers[i]; }
    }
    return (SlTracker){.is_in_use = key->aim == SL_AIM_PARTICLE,
                       .particle = key->particle,
                       .place = {recipe->width / 2.0, recipe->height / 2.0}};
}

// The camera waits where it is for a particle that is yet to be born, and then makes for it in the time that is left.
static SlShot approach(SlTracker *tracker, SlShot start, SlFilmMoment moment, const SlRecipe *recipe)
{
    if (!tracker->has_found) {
        tracker->place = (SlPoint){start.x, start.y};
        tracker->found_at = moment.share;
    }
    const double gone = tracker->found_at < 1 ? (moment.share - tracker->found_at) / (1 - tracker->found_at) : 1;
    const double weight = moment.share > 0 ? gone / moment.share : 1;
    const SlPoint way = sl_world_offset(recipe, (SlPoint){start.x, start.y}, tracker->place);
    return (SlShot){start.x + way.x * weight, start.y + way.y * weight, moment.to->shot.zoom};
}

SlShot sl_director_shot(SlDirector *director, double time, const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    const SlFilmMoment moment = sl_film_moment(director->film, time);
    SlTracker from = tracker_for(director, moment.from, recipe), to = tracker_for(director, moment.to, recipe);
    const double zoom = fmax(moment.from->shot.zoom, moment.to->shot.zoom);
    if (from.is_in_use) { track(&from, director, time, frame, zoom); }
    if (tracks(&from, moment.to)) {
        to = from;
    } else if (to.is_in_use) {
        track(&to, director, time, frame, zoom);
    }
    const SlShot start = shot_of(moment.from, &from, recipe);
    const SlShot goal = to.is_in_use ? approach(&to, start, moment, recipe) : shot_of(moment.to, &to, recipe);
    director->trackers[0] = from;
    director->trackers[1] = to;
    if (from.is_in_use && !from.has_found && !director->missed) { director->missed = moment.from; }
    return sl_shot_between(start, goal, moment.share, recipe);
}

bool sl_film_roams(const SlFilm *film, const SlRecipe *recipe)
{
    for (const SlFilmKey *key = film->keys.items; key < film->keys.items + film->keys.count; key++) {
        const bool is_centred =
            key->aim == SL_AIM_MIDDLE ||
            (key->aim == SL_AIM_POINT && 2 * key->shot.x == recipe->width && 2 * key->shot.y == recipe->height);
        if (!is_centred || key->shot.zoom != 1) { return true; }
    }
    return false;
}
