#include "run/filming.h"
#include <inttypes.h>

enum { VIDEO_RATE_WHEN_UNLIMITED = 60 };

static int video_rate(const SlRunDesc *desc)
{
    const int wanted = desc->frame_rate > 0 ? desc->frame_rate : VIDEO_RATE_WHEN_UNLIMITED;
    return sl_video_frame_rate(desc->outputs.video, wanted);
}

static SlDirector director_of(const SlRunDesc *desc)
{
    return (SlDirector){.film = desc->film, .frame_rate = desc->film ? video_rate(desc) : 0};
}

int64_t sl_film_length(const SlRunDesc *desc)
{
    const SlDirector director = director_of(desc);
    return sl_director_place(&director, sl_film_seconds(desc->film)).steps;
}

bool sl_filming_open(SlFilming *filming, const SlRunDesc *desc, SlContextSource contexts, SlError *err)
{
    const SlRunOutputs *outputs = &desc->outputs;
    *filming = (SlFilming){.desc = desc, .director = director_of(desc)};
    if (!outputs->screenshot && !outputs->video) { return true; }
    const SlCaptureDesc capture = {{outputs->width, outputs->height, outputs->fit}, contexts, desc->look};
    filming->capture = sl_capture_open(&capture, desc->recipe, err);
    return filming->capture != NULL;
}

bool sl_filming_start_video(SlFilming *filming, SlError *err)
{
    const SlRunDesc *desc = filming->desc;
    return !desc->outputs.video ||
           sl_capture_start_video(filming->capture, desc->outputs.video, video_rate(desc), desc->world.simd, err);
}

static bool is_rolling(const SlFilming *filming) { return filming->capture && !filming->has_stopped; }

static bool stop_unless(SlFilming *filming, bool succeeded)
{
    if (succeeded) { return true; }
    sl_capture_end_video(filming->capture);
    filming->has_stopped = true;
    return false;
}

static bool draw_plainly(SlFilming *filming, SlSource *source, SlError *err)
{
    const SlRunOutputs *outputs = &filming->desc->outputs;
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_DRAWABLE, err);
    if (!frame) { return false; }
    const SlShot shot = outputs->has_recorded_camera ? frame->shot : outputs->shot;
    filming->is_up_to_date = true;
    return sl_capture_draw(filming->capture, frame, (SlTake){shot, shot.zoom > 0, .between = 1}, err);
}

static double next_time(const SlFilming *filming) { return sl_director_time(&filming->director, filming->film_frame); }

static bool has_film_frames_left(const SlFilming *filming)
{
    return filming->film_frame < sl_director_frame_count(&filming->director);
}

static void warn_of_missed_particle(SlFilming *filming, const SlSource *source)
{
    const SlFilmKey *key = filming->director.missed;
    if (!key || filming->has_warned) { return; }
    filming->has_warned = true;
    sl_notify(&source->listener, SL_MESSAGE_WARNING,
              "%s:%d: no particle has the id %" PRIu32 " at %g seconds; --dump-particles lists the ids",
              filming->director.film->path.text, key->aim_line, key->particle, next_time(filming));
}

static bool draw_film_frame(SlFilming *filming, SlSource *source, float between, SlError *err)
{
    SlDirector *director = &filming->director;
    const double time = next_time(filming);
    const SlFrameParts parts =
        SL_FRAME_DRAWABLE | (sl_director_needs_particles(director, time) ? SL_FRAME_PARTICLES : 0);
    const SlFrame *frame = sl_source_frame(source, parts, err);
    if (!frame) { return false; }
    const SlTake take = {sl_director_shot(director, time, frame), sl_film_roams(director->film, frame->recipe),
                         between};
    warn_of_missed_particle(filming, source);
    filming->film_frame++;
    filming->is_up_to_date = true;
    return sl_capture_draw(filming->capture, frame, take, err);
}

static bool draw_film(SlFilming *filming, SlSource *source, SlError *err)
{
    while (has_film_frames_left(filming)) {
        const SlFilmPlace place = sl_director_place(&filming->director, next_time(filming));
        if (place.steps > sl_source_progress(source)) { break; }
        if (!draw_film_frame(filming, source, place.between, err)) { return false; }
    }
    return true;
}

static int trail_history(const SlFilming *filming, const SlSource *source)
{
    return sl_capture_history(filming->capture, sl_source_recipe(source));
}

bool sl_filming_feed(SlFilming *filming, SlSource *source, int64_t steps_left, SlError *err)
{
    if (!is_rolling(filming)) { return true; }
    if (filming->director.film) { return stop_unless(filming, draw_film(filming, source, err)); }
    filming->is_up_to_date = false;
    const int history = trail_history(filming, source);
    const bool is_wanted = filming->desc->outputs.video || (history > 0 && steps_left <= history);
    return !is_wanted || stop_unless(filming, draw_plainly(filming, source, err));
}

int64_t sl_filming_stride(const SlFilming *filming, const SlSource *source, int64_t steps_left)
{
    if (!is_rolling(filming)) { return 1; }
    if (!filming->director.film) {
        return filming->desc->outputs.video ? 1 : SL_MAX(steps_left - trail_history(filming, source), 1);
    }
    const int64_t gap = sl_director_place(&filming->director, next_time(filming)).steps - sl_source_progress(source);
    return SL_CLAMP(gap, 1, SL_MAX(steps_left, 1));
}

bool sl_filming_hold_last_frame(SlFilming *filming, SlSource *source, const atomic_bool *stop, SlError *err)
{
    if (!is_rolling(filming) || !filming->director.film || !has_film_frames_left(filming)) { return true; }
    sl_notify(&source->listener, SL_MESSAGE_WARNING,
              "the recording ends %.1f seconds into the film, so its last frame is held for the rest",
              next_time(filming));
    while (has_film_frames_left(filming) && !*stop) {
        if (!stop_unless(filming, draw_film_frame(filming, source, 1, err))) { return false; }
    }
    return true;
}

bool sl_filming_save_screenshot(SlFilming *filming, SlSource *source, const char *path, SlError *err)
{
    return ((filming->is_up_to_date && !filming->has_stopped) || draw_plainly(filming, source, err)) &&
           sl_capture_save_png(filming->capture, path, err);
}

bool sl_filming_close(SlFilming *filming, bool keep, SlError *err)
{
    SlCapture *capture = filming->capture;
    filming->capture = NULL;
    return sl_capture_close(capture, keep, err);
}
