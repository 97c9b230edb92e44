// The state of the Film tab.
#pragma once
#include "render/director.h"
#include "studio/film_keys.h"

enum { SL_FILM_WIDE, SL_FILM_SQUARE, SL_FILM_UPRIGHT };
enum { SL_FILM_720, SL_FILM_1080, SL_FILM_2160, SL_FILM_QUALITIES };

typedef struct SlFilmEditor {
    SlFilmKeys keys;
    SlFilm film;        // made from them
    int64_t last_frame; // of the replay, which may since have been taken over
    int shape, quality;
    bool uses_recorded_camera, is_unsaved;
    enum { SL_PREVIEW_OFF, SL_PREVIEW_SEEKING, SL_PREVIEW_PLAYING } preview;
    SlDirector director; // of the preview
    double preview_time, speed_before;
} SlFilmEditor;
