// Filming a replay: keys from the view, a preview, and the export.
#include "studio/state.h"
#include "text/value.h"
#include <math.h>
#include <stdlib.h>

enum { BUTTON_HEIGHT = 30, STILL_SCALE = 2 };

// The one nearest to the middle of the creature that the view follows.
static uint32_t central_particle(const SlStudio *studio)
{
    const SlFollow *follow = &studio->navigator.follow;
    const SlParticles *particles = &studio->scene.frame->particles;
    uint32_t central = follow->ids[0];
    double nearest = INFINITY;
    for (int i = 0; i < follow->count; i++) {
        const int index = sl_particles_find(particles, follow->ids[i]);
        if (index < 0) { continue; }
        const SlPoint way =
            sl_world_offset(studio->recipe, follow->focus, (SlPoint){particles->x[index], particles->y[index]});
        if (hypot(way.x, way.y) < nearest) {
            nearest = hypot(way.x, way.y);
            central = follow->ids[i];
        }
    }
    return central;
}

static SlFilmKey key_of_view(const SlStudio *studio, double speed)
{
    const bool follows = studio->navigator.mode == SL_NAVIGATOR_FOLLOWING;
    return (SlFilmKey){.aim = follows ? SL_AIM_PARTICLE : SL_AIM_POINT,
                       .shot = sl_film_shot_in_view(studio),
                       .particle = follows ? central_particle(studio) : 0,
                       .speed = speed};
}

static bool make_film(SlStudio *studio, const SlFilmKeys *keys)
{
    const bool made = sl_film_keys_make_film(keys, studio->film.last_frame, SL_EXPORT_FRAME_RATE, &studio->film.film);
    if (!made) { sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "There is not enough memory for the film")); }
    return made;
}

static void set_key(SlStudio *studio)
{
    SlFilmKeys *keys = &studio->film.keys;
    const SlStatus *status = &studio->scene.status;
    studio->film.is_unsaved = true;
    const int old = sl_film_keys_find(keys, status->position);
    if (!sl_film_keys_set(keys, status->position,
                          key_of_view(studio, old < 0 ? status->playback.speed : keys->keys[old].speed))) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "A film has at most %d keys here", SL_MAX_FILM_KEYS));
    }
}

static bool speed_slider(SlUi *ui, SlRect *column, double *speed)
{
    float value = (float)*speed;
    const SlSlider slider = {"Speed", .low = 1.0F / 16, .high = 64, .power = 5,
                             .tip = "Frames of the replay for each of the film"};
    if (!sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), slider, &value)) { return false; }
    *speed = strtod(sl_float_text(value).text, NULL); // as a film's text will give it back
    return true;
}

// Returns whether it is to be removed.
static bool key_row(SlStudio *studio, SlRect *column, int index)
{
    SlUi *ui = &studio->ui;
    SlFilmEditor *editor = &studio->film;
    SlFilmKey *key = &editor->keys.keys[index];
    const bool is_here = editor->keys.frames[index] == studio->scene.status.position && !editor->preview;
    SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlRect cross = sl_cut_right(&row, SL_ROW_HEIGHT);
    const SlLabel time = sl_label("%.1f s", editor->film.keys.items[index].time);
    const SlLabel detail = sl_label("zoom %.2g   speed %.3g", key->shot.zoom, key->speed);
    const SlButton button = {time.text, key->aim == SL_AIM_PARTICLE ? SL_ICON_FOLLOW : SL_ICON_CAMERA,
                             .chosen = is_here};
    if (sl_list_row(ui, row, button, detail.text)) {
        sl_film_seek(studio, editor->keys.frames[index]);
        sl_film_show_shot(studio, key->shot);
    }
    const bool is_removed =
        sl_button(ui, cross, (SlButton){.icon = SL_ICON_CLOSE, .flat = true, .tip = "Remove this key"});
    if (is_here) { editor->is_unsaved |= speed_slider(ui, column, &key->speed); }
    return is_removed;
}

static void keys_section(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlFilmEditor *editor = &studio->film;
    const SlRect row = sl_cut_row(column, BUTTON_HEIGHT);
    const bool is_on_key = sl_film_keys_find(&editor->keys, studio->scene.status.position) >= 0;
    const SlButton set = {is_on_key ? "Update key" : "Set key", SL_ICON_PLUS, .disabled = editor->preview,
                          .tip = "The film will show this view at this frame"};
    if (sl_button(ui, sl_rect_part(row, 0, 2), set)) { set_key(studio); }
    const SlButton preview = {editor->preview ? "Stop" : "Preview", editor->preview ? SL_ICON_PAUSE : SL_ICON_PLAY,
                              .chosen = editor->preview, .disabled = editor->keys.count == 0};
    if (sl_button(ui, sl_rect_part(row, 1, 2), preview)) {
        editor->preview ? sl_film_seek(studio, studio->scene.status.position) : sl_film_start_preview(studio);
    }
    if (editor->keys.count == 0) {
        sl_note(ui, column,
                "Go to a moment, frame it or follow a creature, and set a key. The camera moves from key to key. "
                "With none, the whole replay is filmed as it is framed now.");
        return;
    }
    if (!make_film(studio, &editor->keys)) {
        editor->preview = SL_PREVIEW_OFF;
        return;
    }
    int removed = -1;
    for (int i = 0; i < editor->keys.count; i++) { removed = key_row(studio, column, i) ? i : removed; }
    sl_readout(ui, column, "Length", sl_label("%.1f s", sl_film_seconds(&editor->film)).text);
    if (removed < 0) { return; }
    sl_film_seek(studio, studio->scene.status.position);
    sl_film_keys_remove(&editor->keys, removed);
    editor->is_unsaved = true;
}

static void export_still(SlStudio *studio, SlExportPlan plan)
{
    plan.kind = SL_EXPORT_STILL;
    plan.frame = studio->scene.status.position;
    plan.shot = sl_film_shot_in_view(studio);
    plan.shape.width *= STILL_SCALE;
    plan.shape.height *= STILL_SCALE;
    sl_emit(studio, (SlAction){SL_ACTION_EXPORT, .export = plan});
}

static void export_video(SlStudio *studio, SlExportPlan plan)
{
    SlFilmEditor *editor = &studio->film;
    editor->is_unsaved &= editor->uses_recorded_camera;
    SlFilmKeys keys = editor->keys;
    if (keys.count == 0) { sl_film_keys_set(&keys, 0, key_of_view(studio, studio->scene.status.playback.speed)); }
    plan.kind = editor->uses_recorded_camera ? SL_EXPORT_RECORDED : SL_EXPORT_FILM;
    plan.frame = keys.frames[0];
    plan.film = &editor->film;
    if (make_film(studio, &keys)) { sl_emit(studio, (SlAction){SL_ACTION_EXPORT, .export = plan}); }
}

static void export_progress(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const float done = studio->scene.export_progress;
    const SlRect row = sl_cut_row(column, BUTTON_HEIGHT), bar = sl_rect_part(row, 0, 2);
    sl_draw_rect(ui, bar, SL_CORNER, SL_COLOR_WELL);
    sl_draw_rect(ui, (SlRect){bar.x, bar.y, bar.width * done, bar.height}, SL_CORNER, SL_COLOR_CHOSEN);
    sl_draw_text(ui, bar, SL_TEXT_BODY, SL_ALIGN_CENTER, SL_COLOR_TEXT,
                 sl_label("Exporting  %d%%", (int)(100 * done)).text);
    if (sl_button(ui, sl_rect_part(row, 1, 2), (SlButton){.label = "Cancel"})) {
        sl_emit(studio, (SlAction){.kind = SL_ACTION_CANCEL_EXPORT});
    }
}

static void export_section(SlStudio *studio, SlRect *column)
{
    static const char *const shapes[] = {
        [SL_FILM_WIDE] = "Wide", [SL_FILM_SQUARE] = "Square", [SL_FILM_UPRIGHT] = "Upright"};
    static const char *const qualities[] = {"720", "1080", "2160"};
    SlUi *ui = &studio->ui;
    SlFilmEditor *editor = &studio->film;
    sl_heading(ui, column, "EXPORT");
    sl_choice(ui, sl_cut_row(column, SL_ROW_HEIGHT), NULL, shapes, SL_COUNT_OF(shapes), &editor->shape);
    sl_choice(ui, sl_cut_row(column, SL_ROW_HEIGHT), "Lines", qualities, SL_COUNT_OF(qualities), &editor->quality);
    const bool is_busy = studio->scene.is_exporting;
    const SlExportPlan plan = {.shape = sl_film_shape(editor), .look = studio->recipe->look};
    const SlRect row = sl_cut_row(column, BUTTON_HEIGHT);
    const SlLabel video = sl_label("Export an MP4 of %d x %d", plan.shape.width, plan.shape.height);
    const SlLabel still = sl_label("Export this view as a PNG of %d x %d", plan.shape.width * STILL_SCALE,
                                   plan.shape.height * STILL_SCALE);
    if (sl_button(ui, sl_rect_part(row, 0, 2),
                  (SlButton){"Video", SL_ICON_FILM, .disabled = is_busy, .tip = video.text})) {
        export_video(studio, plan);
    }
    if (sl_button(ui, sl_rect_part(row, 1, 2),
                  (SlButton){"Large still", SL_ICON_CAMERA, .disabled = is_busy, .tip = still.text})) {
        export_still(studio, plan);
    }
    if (is_busy) { export_progress(studio, column); }
}

void sl_film_tab(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlFilmEditor *editor = &studio->film;
    export_section(studio, column);
    sl_heading(ui, column, "CAMERA");
    const SlButton recorded = {"As it was recorded", .chosen = editor->uses_recorded_camera,
                               .disabled = editor->preview,
                               .tip = "Film the whole replay with the view that its user had"};
    editor->uses_recorded_camera ^= sl_switch(ui, sl_cut_row(column, SL_ROW_HEIGHT), recorded);
    if (!editor->uses_recorded_camera) { keys_section(studio, column); }
}

bool sl_studio_unsaved_film(SlStudio *studio, SlExportPlan *plan)
{
    SlFilmEditor *editor = &studio->film;
    *plan = (SlExportPlan){SL_EXPORT_FILM, editor->keys.frames[0], &editor->film, .shape = sl_film_shape(editor)};
    return editor->is_unsaved && editor->keys.count > 0 && make_film(studio, &editor->keys);
}
