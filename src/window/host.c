// The host's lifetime and its tick: events to the studio, its actions carried out, and the picture.
#include "input/controls.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "recipe/edit.h"
#include "render/shot.h"
#include "run/kept_worlds.h"
#include "run/opening.h"
#include "text/words.h"
#include "widgets/theme.h"
#include "window/desktop.h"
#include "window/host_state.h"
#include "window/recent.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MESSAGE_LINES = 2, ROOMY_WIDTH = 960, ROOMY_HEIGHT = 640 };

// The caller releases its frame. The status is read first, so that one which is not busy never comes with a stale
// frame.
static SlScene read_scene(const SlWindowHost *window, SlSession *session)
{
    const SlSurface surface = sl_window_surface(window->system);
    SlScene scene = {SL_MAX(surface.width, 1),   SL_MAX(surface.height, 1), sl_now(),
                     sl_session_status(session), .name = window->name.text, .is_fullscreen = surface.is_fullscreen};
    scene.frame = sl_session_frame(session);
    scene.usual_glow =
        sl_renderer_glow(window->picture.renderer, &(SlLook){.glow = -1, .quality = scene.frame->recipe->look.quality});
    scene.is_exporting = window->exporter.export != NULL;
    scene.export_progress = scene.is_exporting ? sl_export_progress(window->exporter.export) : 0;
    scene.path = window->file.source.text;
    scene.home = window->file.may_save ? window->file.home.text : NULL;
    scene.gallery = window->gallery.shown.entries.items;
    scene.gallery_count = window->gallery.shown.entries.count;
    return scene;
}

// Prints all of a parser's messages, and returns the first few under a heading, without the file's folder.
SlMessage sl_summarise(SlSeverity severity, const char *heading, const char *path, const SlBuffer *messages)
{
    SlMessage summary = sl_message(severity, "%s", heading);
    const size_t folder = (size_t)(sl_path_name(path) - path);
    int count = 0;
    for (const char *line = messages->size ? messages->data : ""; *line; count++) {
        const char *end = line + strcspn(line, "\n"), *shown = line + (strncmp(line, path, folder) == 0 ? folder : 0);
        sl_report("%.*s", (int)(end - line), line);
        if (count < MOST_MESSAGE_LINES) {
            summary = sl_message(severity, "%s\n%.*s", summary.text, (int)(end - shown), shown);
        }
        line = end + (*end == '\n');
    }
    if (count <= MOST_MESSAGE_LINES) { return summary; }
    return sl_message(severity, "%s\nand %d more", summary.text, count - MOST_MESSAGE_LINES);
}

static void toggle_fullscreen(SlWindowHost *window)
{
    SlError err;
    sl_picture_free(&window->picture);
    sl_window_toggle_fullscreen(window->system);
    sl_host_set_title(window);
    if (!sl_picture_init(&window->picture, &window->gallery, &err)) {
        sl_report("%s", err.message);
        window->quits = true;
    }
}

static void take_over(SlSession *session, const SlFrame *frame, const SlLook *look)
{
    const bool is_changed = !sl_looks_equal(look, &frame->recipe->look);
    sl_session_request(session, (SlRequest){SL_REQUEST_TAKE_OVER, .has_look = is_changed, .look = *look});
}

static void run_control(SlWindowHost *window, SlSession *session, const SlFrame *frame, const SlAction *action)
{
    switch (action->control) {
    case SL_CONTROL_QUIT: window->quits = true; break;
    case SL_CONTROL_FULLSCREEN: toggle_fullscreen(window); break;
    case SL_CONTROL_SCREENSHOT: window->wants_screenshot = true; break;
    case SL_CONTROL_COPY: sl_host_copy_recipe(window, frame, false); break;
    case SL_CONTROL_COPY_RULES: sl_host_copy_recipe(window, frame, true); break;
    case SL_CONTROL_PASTE: sl_host_paste(window, frame); break;
    case SL_CONTROL_TAKE_OVER: take_over(session, frame, &sl_studio_draw_list(window->studio)->look); break;
    default: sl_run_control(session, action->control, action->argument);
    }
}

static void carry_out_actions(SlWindowHost *window, SlSession *session, const SlScene *scene)
{
    for (SlAction action; sl_studio_take_action(window->studio, &action); sl_request_release(&action.request)) {
        switch (action.kind) {
        case SL_ACTION_REQUEST: sl_session_request(session, action.request); break;
        case SL_ACTION_CONTROL: run_control(window, session, scene->frame, &action); break;
        case SL_ACTION_OPEN_FILE: sl_host_open_file(window, scene, action.path); break;
        case SL_ACTION_SAVE: sl_host_save(window, session, scene, sl_path(action.path)); break;
        case SL_ACTION_COPY_STAMP: sl_host_copy_stamp(window); break;
        case SL_ACTION_PASTE_TEXT: sl_host_paste_text(window); break;
        case SL_ACTION_SET_PLAYBACK: sl_session_set_playback(session, action.playback); break;
        case SL_ACTION_EXPORT: sl_exporter_start(&window->exporter, &action.export); break;
        case SL_ACTION_CANCEL_EXPORT: sl_export_cancel(window->exporter.export); break;
        }
    }
    sl_host_follow_world(window, scene);
}

static void adopt_reloaded(SlWindowHost *window, const SlFrame *frame, SlRecipe *reloaded, const SlBuffer *messages)
{
    const SlRecipe *in_force = sl_studio_recipe(window->studio, frame);
    const SlWindowHostDesc *desc = &window->desc;
    const char *path = window->watch.path.text;
    const bool keeps_edits = sl_recipe_keep_edits(reloaded, in_force);
    // What the command line overrides in its recipe stays overridden.
    if (desc->recipe_path && sl_same_file(desc->recipe_path, path)) {
        sl_recipe_override(reloaded, &desc->overrides, NULL);
    }
    const char *heading = keeps_edits
                              ? "Reloaded the recipe"
                              : "Reloaded the recipe. The changes made here do not fit it; undo brings them back.";
    sl_studio_adopt(window->studio, reloaded,
                    !sl_recipe_same_start(in_force, reloaded) && !sl_starts_alike(frame, reloaded));
    sl_studio_show_problem(window->studio, NULL);
    sl_studio_notify(window->studio,
                     sl_summarise(keeps_edits ? SL_MESSAGE_PLAIN : SL_MESSAGE_REFUSAL, heading, path, messages));
}

static void watch_recipe(SlWindowHost *window, const SlScene *scene)
{
    const char *path = window->watch.path.text;
    const SlRecipe *in_force = sl_studio_recipe(window->studio, scene->frame);
    if (sl_recipe_watch_follow(&window->watch, in_force)) { sl_studio_show_problem(window->studio, NULL); }
    SlBuffer messages = {0};
    const SlReload reload = sl_recipe_watch_check(&window->watch, scene->now, &messages);
    if (reload.recipe) {
        adopt_reloaded(window, scene->frame, reload.recipe, &messages);
    } else if (reload.happened) {
        sl_studio_show_problem(window->studio, sl_summarise(SL_MESSAGE_REFUSAL,
                                                            "The recipe has errors, so the world carries on as it was.",
                                                            path, &messages)
                                                   .text);
    }
    sl_recipe_release(reload.recipe);
    sl_buffer_free(&messages);
}

static void take_screenshot(SlWindowHost *window, const SlDrawList *draw_list)
{
    SlPath path = {""};
    SlError err;
    const bool saved =
        sl_claim_file_name(".png", &path, &err) && sl_picture_save(&window->picture, draw_list, path.text, &err);
    if (!saved && path.text[0]) { sl_file_remove(path.text); }
    const SlMessage message = saved ? sl_message(SL_MESSAGE_PLAIN, "Saved a screenshot as %s", path.text)
                                    : sl_message(SL_MESSAGE_REFUSAL, "%s", err.message);
    sl_report("%s", message.text);
    sl_studio_notify(window->studio, message);
    window->wants_screenshot = false;
}

static bool poll_window(SlHost *host, SlSession *session)
{
    SlWindowHost *window = (SlWindowHost *)host;
    for (SlEvent event; !window->quits && sl_window_next_event(window->system, &event);) {
        const SlScene scene = read_scene(window, session);
        sl_studio_handle(window->studio, &event, &scene);
        carry_out_actions(window, session, &scene);
        sl_frame_release(scene.frame);
    }
    return !window->quits && !sl_window_surface(window->system).is_closed;
}

static void draw(SlWindowHost *window, const SlScene *scene)
{
    const SlDrawList *draw_list = sl_studio_draw_list(window->studio);
    const bool has_changed = sl_picture_update(&window->picture, scene, draw_list);
    if (sl_window_take_damage(window->system) || has_changed) {
        SlError err;
        if (!sl_picture_draw(&window->picture, draw_list, &err)) {
            sl_studio_notify(window->studio, sl_message(SL_MESSAGE_REFUSAL, "%s", err.message));
        }
        sl_window_present(window->system);
    }
    if (window->wants_screenshot) { take_screenshot(window, draw_list); }
}

static void show_window(SlHost *host, SlSession *session)
{
    SlWindowHost *window = (SlWindowHost *)host;
    for (SlMessage notice; sl_session_take_message(session, &notice);) { sl_studio_notify(window->studio, notice); }
    sl_exporter_update(&window->exporter);
    const SlScene scene = read_scene(window, session);
    sl_studio_handle(window->studio, &(SlEvent){.kind = SL_EVENT_TICK}, &scene);
    draw(window, &scene);
    sl_session_set_shot(session, sl_shot_of_camera(&sl_studio_draw_list(window->studio)->camera));
    // These read files, which the first frame need not wait for.
    watch_recipe(window, &scene);
    carry_out_actions(window, session, &scene);
    sl_host_follow_recording(window, session);
    sl_gallery_update(&window->gallery, scene.now);
    sl_host_follow_saves(window, session);
    sl_frame_release(scene.frame);
    host->parts = SL_FRAME_DRAWABLE | (sl_studio_needs_particles(window->studio) ? SL_FRAME_PARTICLES : 0) |
                  (sl_studio_needs_temperatures(window->studio) ? SL_FRAME_CELSIUS : 0);
}

static void close_window(SlHost *host)
{
    SlWindowHost *window = (SlWindowHost *)host;
    if (window->studio) {
        sl_exporter_close(&window->exporter);
        sl_recent_add(window->saving_as.text);
        if (!sl_is_kept_world(host->last_world.text)) { sl_recent_add(host->last_world.text); }
        sl_host_follow_recording(window, NULL);
        // The next start is a workshop's, which a replay is not.
        if (host->last_world.text[0]) {
            sl_recent_set_last(host->last_world.text, window->file.home.text);
        } else if (sl_file_content(window->file.source.text) != SL_CONTENT_RECORDING) {
            sl_recent_set_last(window->file.source.text, window->file.home.text);
        }
    }
    SL_ARRAY_FREE(&window->files);
    sl_studio_destroy(window->studio);
    sl_recipe_watch_free(&window->watch);
    if (window->system) { sl_picture_free(&window->picture); }
    sl_gallery_free(&window->gallery);
    sl_window_close(window->system);
    free(window);
}

static bool create_studio(SlWindowHost *window, SlError *err)
{
    window->worlds_folder = sl_worlds_folder();
    if (!sl_picture_init(&window->picture, &window->gallery, err)) { return false; }
    const SlStudioDesc desc = {sl_window_surface(window->system).scale, window->worlds_folder.text, sl_draw_seed()};
    window->studio = sl_studio_create(&desc, err);
    window->exporter = (SlExporter){window->studio, window->desc.path, window->host.contexts, NULL};
    return window->studio != NULL;
}

bool sl_window_host_check_display(SlError *err)
{
    SlDesktop *desktop = sl_desktop_open(err);
    if (desktop) { sl_desktop_close(desktop); }
    return desktop != NULL;
}

SlHost *sl_window_host_open(const SlWindowHostDesc *desc, SlError *err)
{
    SlWindowHost *window = calloc(1, sizeof *window);
    if (!window) {
        sl_fail(err, "not enough memory for a window");
        return NULL;
    }
    window->host = (SlHost){poll_window, show_window, close_window, SL_FRAME_DRAWABLE,
                            .contexts = {.create = sl_window_create_context}};
    window->desc = *desc;
    SlWindowDesc shape = {desc->recipe->width, desc->recipe->height, desc->scale, desc->vsync};
    if (desc->adds_room) {
        shape.width = SL_MAX(shape.width + SL_PANEL_WIDTH, ROOMY_WIDTH);
        shape.height = SL_MAX(shape.height + SL_BAR_HEIGHT, ROOMY_HEIGHT);
    }
    window->system = sl_window_open(&shape, err);
    if (!window->system || !create_studio(window, err)) {
        close_window(&window->host);
        return NULL;
    }
    if (desc->path) {
        const char *named = desc->home ? desc->home : desc->path;
        sl_world_files_note(&window->files, desc->recipe, desc->path, desc->home,
                            sl_file_content(named) == SL_CONTENT_WORLD);
    }
    sl_host_turn_to(window, desc->recipe);
    return &window->host;
}
