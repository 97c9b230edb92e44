#include "render/trails.h"
#include "render/level.frag.h"
#include "render/renderer.h"
#include "render/trail_move.frag.h"
#include <math.h>
#include <stdlib.h>

enum { LONGEST_TRAIL = 120 };         // steps
static const double TRAIL_END = 0.08; // what fading alone leaves of a trail at its end
static const double OPACITY = 0.6;
// A velocity tells where a particle was only this many steps back. Frames that are farther apart cannot be joined up,
// and their dots would pile up as haze, so the old trails then fade the sooner.
static const double LONGEST_STREAK = 3;

int sl_trail_length(const SlLook *look) { return (int)ceilf(look->trails * LONGEST_TRAIL); }

void sl_trails_free(SlTrails *trails)
{
    glDeleteProgram(trails->fade);
    glDeleteProgram(trails->move);
    glDeleteProgram(trails->add);
    sl_image_free(&trails->image);
    sl_image_free(&trails->spare);
}

static bool fade(SlTrails *trails, const SlLook *look, SlError *err)
{
    const double kept = pow(TRAIL_END, trails->unfaded / sl_trail_length(look));
    // Taking a little off as well ends a trail on time. Less than one level would be lost in the rounding.
    const double level = OPACITY * TRAIL_END * (1 - kept) / (1 - TRAIL_END);
    if (level < 0.55 / 0xff) { return true; }
    if (!sl_pass_use(&trails->fade, level_frag, err)) { return false; }
    sl_blend(SL_BLEND_OVER);
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    glBlendColor(0, 0, 0, (float)kept);
    sl_set_float(trails->fade, "level", level);
    sl_pass_run();
    trails->unfaded = 0;
    return true;
}

static bool same_view(const SlCamera *a, const SlCamera *b)
{
    return a->center.x == b->center.x && a->center.y == b->center.y && a->zoom == b->zoom;
}

// Redraws the image as a new camera sees it.
static bool move(SlTrails *trails, const SlCamera *camera, SlError *err)
{
    if (!sl_pass_use(&trails->move, trail_move_frag, err)) { return false; }
    const SlImage old = trails->image;
    trails->image = trails->spare;
    trails->spare = old;
    sl_image_resize(&trails->image, GL_RGBA8, old.width, old.height);
    sl_image_bind(&trails->image);
    sl_blend(SL_BLEND_NONE);
    const SlPoint center = sl_camera_to_screen(&trails->camera, camera->center);
    sl_set_texture(trails->move, "trails", 0, GL_TEXTURE_2D, old.texture);
    sl_set_vec2(trails->move, "center", center.x / old.width, 1 - center.y / old.height);
    sl_set_float(trails->move, "scale", trails->camera.zoom / camera->zoom);
    sl_pass_run();
    return true;
}

// Whether the frame follows from those in the trails by steps alone: not by an edit, a restart, an undo or a seek.
static bool continues(const SlTrails *trails, const SlFrame *frame, double passed)
{
    if (frame->seed != trails->seed || frame->recipe->species_count != trails->species_count) { return false; }
    if (frame->step == trails->step) {
        return memcmp(frame->populations, trails->populations, sizeof trails->populations) == 0;
    }
    return frame->step != 0 && fabs(passed) <= LONGEST_TRAIL && passed * trails->direction >= 0;
}

static void note_end(SlTrails *trails, const SlView *view, double passed)
{
    const SlFrame *frame = view->frame;
    if (passed != 0) { trails->direction = passed > 0 ? 1 : -1; }
    trails->exist = true;
    trails->camera = view->camera;
    trails->seed = frame->seed;
    trails->step = frame->step;
    trails->lag = view->lag;
    trails->species_count = frame->recipe->species_count;
    memcpy(trails->populations, frame->populations, sizeof trails->populations);
}

bool sl_trails_advance(SlTrails *trails, const SlView *view, float *steps, SlError *err)
{
    const SlCamera *camera = &view->camera;
    const double passed = (double)(int64_t)(view->frame->step - trails->step) - view->lag + trails->lag;
    const bool resized = sl_image_resize(&trails->image, GL_RGBA8, camera->width, camera->height);
    if (resized || !trails->exist || camera->tiled != trails->camera.tiled || !continues(trails, view->frame, passed)) {
        note_end(trails, view, 0);
        trails->direction = 0;
        trails->unfaded = 0;
        *steps = 0;
        sl_image_clear(&trails->image);
        return true;
    }
    if (!same_view(camera, &trails->camera) && !move(trails, camera, err)) { return false; }
    note_end(trails, view, passed);
    sl_image_bind(&trails->image);
    *steps = (float)SL_CLAMP(passed, -LONGEST_STREAK, LONGEST_STREAK);
    trails->unfaded += fabs(passed) * pow(fmax(fabs(passed) / LONGEST_STREAK, 1), 2);
    if (!fade(trails, &view->look, err)) { return false; }
    sl_blend(SL_BLEND_OVER);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBlendColor(0, 0, 0, (float)OPACITY);
    return true;
}

bool sl_trails_draw(SlTrails *trails, const SlView *view, SlError *err)
{
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    return sl_pass_copy(&trails->add, &trails->image, (SlPoint){0, 0}, (SlPoint){1, 1}, err);
}
