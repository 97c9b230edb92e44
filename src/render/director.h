// Works the camera through a film, and holds a creature that it follows steadily in view.
#pragma once
#include "render/film.h"
#include "render/follow.h"

// Where a creature is thought to be: its middle shakes as its members do, and this does not.
typedef struct SlTracker {
    bool is_in_use, has_found;
    uint32_t particle;
    SlFollow follow;
    SlPoint place, velocity; // pixels, and pixels a step
    double found_at;         // the share of the way to its key, when it was first found
    double time, steps;      // of the film, when it was last brought up to date
} SlTracker;

// Starts as {.film = ..., .frame_rate = ...}.
typedef struct SlDirector {
    const SlFilm *film;
    int frame_rate;
    SlTracker trackers[2];   // of the key before and the key after
    const SlFilmKey *missed; // the first key whose time came with its particle never found; or NULL
} SlDirector;

// What a moment of the film shows: the frame after that many steps, with its particles part of the way there.
typedef struct SlFilmPlace {
    int64_t steps;
    float between; // over 0, up to 1
} SlFilmPlace;

int64_t sl_director_frame_count(const SlDirector *director);
double sl_director_time(const SlDirector *director, int64_t film_frame); // the last one's is the last key's
SlFilmPlace sl_director_place(const SlDirector *director, double time);
bool sl_director_needs_particles(const SlDirector *director, double time); // in host arrays
// Call it for moments in order of time, each with the frame of its place.
SlShot sl_director_shot(SlDirector *director, double time, const SlFrame *frame);
// Whether the camera ever leaves the view of the whole world.
bool sl_film_roams(const SlFilm *film, const SlRecipe *recipe);
