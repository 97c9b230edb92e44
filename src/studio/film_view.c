// The film in the window's view: the frame that it will have, its preview, and its keys on the timeline.
#include "studio/state.h"
#include <math.h>

SlPictureShape sl_film_shape(const SlFilmEditor *editor)
{
    static const int SHORT_SIDES[SL_FILM_QUALITIES] = {720, 1080, 2160};
    const int side = SHORT_SIDES[editor->quality], long_side = side * 16 / 9;
    return (SlPictureShape){editor->shape == SL_FILM_WIDE ? long_side : side,
                            editor->shape == SL_FILM_UPRIGHT ? long_side : side, SL_FIT_FILL};
}

// The largest part of the view that has the film's proportions, in screen pixels.
static SlPictureShape framed_part(const SlStudio *studio)
{
    const SlCamera *view = &studio->navigator.camera;
    const SlPictureShape film = sl_film_shape(&studio->film);
    const double scale = sl_camera_fit(view->width, view->height, film.width, film.height).zoom;
    return (SlPictureShape){(int)fmax(round(film.width * scale), 1), (int)fmax(round(film.height * scale), 1),
                            film.fit};
}

SlShot sl_film_shot_in_view(const SlStudio *studio)
{
    const SlCamera *view = &studio->navigator.camera;
    const double zoom = view->zoom / sl_shot_camera((SlShot){0}, true, framed_part(studio), studio->recipe).zoom;
    // A world that ends is never shown with bars beside it.
    return (SlShot){view->center.x, view->center.y,
                    SL_CLAMP(zoom, studio->recipe->wrap ? SL_LEAST_SHOT_ZOOM : 1, SL_MOST_SHOT_ZOOM)};
}

void sl_film_show_shot(SlStudio *studio, SlShot shot)
{
    SlCamera camera = sl_shot_camera(shot, true, framed_part(studio), studio->recipe);
    camera.width = studio->navigator.camera.width;
    camera.height = studio->navigator.camera.height;
    studio->navigator = (SlNavigator){camera, .mode = SL_NAVIGATOR_FREE};
    studio->draw_list.camera = camera;
}

static void play(SlStudio *studio, bool paused, double speed)
{
    const SlPlayback playback = {paused, speed, .loop = studio->scene.status.playback.loop};
    sl_emit(studio, (SlAction){SL_ACTION_SET_PLAYBACK, .playback = playback});
}

void sl_film_seek(SlStudio *studio, int64_t frame)
{
    SlFilmEditor *editor = &studio->film;
    play(studio, true, editor->preview ? editor->speed_before : studio->scene.status.playback.speed);
    editor->preview = SL_PREVIEW_OFF;
    sl_emit(studio, (SlAction){SL_ACTION_REQUEST, .request = {SL_REQUEST_SEEK, .frame = frame}});
}

void sl_film_start_preview(SlStudio *studio)
{
    SlFilmEditor *editor = &studio->film;
    sl_film_seek(studio, editor->keys.frames[0]);
    editor->preview = SL_PREVIEW_SEEKING;
    editor->director = (SlDirector){.film = &editor->film, .frame_rate = SL_EXPORT_FRAME_RATE};
    editor->preview_time = 0;
    editor->speed_before = studio->scene.status.playback.speed;
}

// The replay plays at the film's speed, and the film's time is worked back from the frame that is shown. So the camera
// never runs ahead of a replay that is slow.
static void advance_preview(SlStudio *studio)
{
    SlFilmEditor *editor = &studio->film;
    const SlStatus *status = &studio->scene.status;
    const double steps = (double)(status->position - editor->keys.frames[0]) - (1 - status->between);
    const double time = sl_film_time_of(&editor->film, steps, SL_EXPORT_FRAME_RATE);
    const bool has_looped = time < editor->preview_time - 1;
    const bool was_stopped = editor->preview == SL_PREVIEW_PLAYING && status->playback.paused;
    editor->preview_time = fmax(time, editor->preview_time);
    sl_film_show_shot(studio, sl_director_shot(&editor->director, editor->preview_time, studio->scene.frame));
    if (was_stopped || has_looped || time >= sl_film_seconds(&editor->film)) {
        const int64_t end = editor->keys.count > 1 ? editor->keys.frames[editor->keys.count - 1] : status->position;
        sl_film_seek(studio, SL_MIN(status->position, end));
        return;
    }
    const SlFilmMoment moment = sl_film_moment(&editor->film, editor->preview_time);
    play(studio, false, moment.from->speed + (moment.to->speed - moment.from->speed) * moment.share);
    editor->preview = SL_PREVIEW_PLAYING;
}

void sl_film_tick(SlStudio *studio)
{
    SlFilmEditor *editor = &studio->film;
    const SlScene *scene = &studio->scene;
    if (scene->status.is_replay) { editor->last_frame = scene->status.length - 1; }
    if (!scene->status.is_replay) { editor->preview = SL_PREVIEW_OFF; }
    if (editor->preview && !scene->status.busy) { advance_preview(studio); }
    if (sl_shows_film(studio) && editor->uses_recorded_camera) { sl_film_show_shot(studio, scene->frame->shot); }
}

void sl_film_draw_frame(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlPictureShape part = framed_part(studio);
    SlRect outside = studio->view_rect;
    const SlRect frame = sl_rect_centered(outside, (float)part.width / ui->scale, (float)part.height / ui->scale);
    sl_draw_rect(ui, sl_cut_top(&outside, frame.y - outside.y), 0, SL_COLOR_SHADE);
    SlRect beside = sl_cut_top(&outside, frame.height);
    sl_draw_rect(ui, outside, 0, SL_COLOR_SHADE);
    sl_draw_rect(ui, sl_cut_left(&beside, frame.x - beside.x), 0, SL_COLOR_SHADE);
    sl_draw_rect(ui, sl_cut_right(&beside, beside.width - frame.width), 0, SL_COLOR_SHADE);
    sl_draw_outline(ui, frame, 0, 1, SL_COLOR_DISABLED);
}

void sl_film_draw_keys(SlStudio *studio, SlRect track, int64_t last)
{
    const SlFilmKeys *keys = &studio->film.keys;
    for (int i = 0; i < keys->count; i++) {
        const float x = track.x + track.width * (float)keys->frames[i] / (float)SL_MAX(last, 1);
        sl_draw_rect(&studio->ui, (SlRect){x - 1.5F, track.y - 6, 3, track.height + 12}, 1, SL_COLOR_REPEL);
    }
}
