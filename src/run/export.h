// Makes a video or a still of a recording on a thread of its own, while a window goes on.
#pragma once
#include "base/message.h"
#include "gl/context.h"
#include "render/film.h"
#include "simd/dispatch.h"

enum { SL_EXPORT_FRAME_RATE = 60 };

typedef enum SlExportKind {
    SL_EXPORT_FILM,     // from `frame` on, by `film`, which is saved too
    SL_EXPORT_RECORDED, // all of it, as its user saw it
    SL_EXPORT_STILL,    // of `frame`, by `shot`
} SlExportKind;

typedef struct SlExportPlan {
    SlExportKind kind;
    int64_t frame;
    const SlFilm *film;
    SlShot shot;
    SlPictureShape shape;
    SlLook look;
} SlExportPlan;

typedef struct SlExport SlExport;

// It copies what it needs, and picks names in the working directory that overwrite nothing.
SlExport *sl_export_start(const SlExportPlan *plan, const char *recording, SlContextSource contexts, SlError *err);
float sl_export_progress(const SlExport *export); // 0 to 1
void sl_export_cancel(SlExport *export);          // does not wait
bool sl_export_is_over(const SlExport *export);
// Waits for it, destroys it, and says how it went.
SlMessage sl_export_finish(SlExport *export);

// Only the keys, as a film's text under such a name.
bool sl_export_save_film(const SlExportPlan *plan, SlPath *path, SlError *err);
