#include "window/host.h"
#include "input/controls.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "recipe/bundled.h"
#include "recipe/edit.h"
#include "render/shot.h"
#include "text/words.h"
#include "window/picture.h"
#include "window/recipe_watch.h"
#include "window/window.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MESSAGE_LINES = 2 };

typedef struct WindowHost {
    SlHost host;
    SlWindowHostDesc desc;
    SlWindow *system;
    SlPicture picture;
    SlGallery gallery;
    SlStudio *studio;
    SlRecipeWatch watch;
    SlPath name; // of the recipe or the recording
    bool wants_screenshot, quits;
} WindowHost;

// The caller releases its frame. The status is read first, so that one which is not busy never comes with a stale
// frame.
static SlScene read_scene(const WindowHost *window, SlSession *session)
{
    const SlSurface surface = sl_window_surface(window->system);
    SlScene scene = {SL_MAX(surface.width, 1),   SL_MAX(surface.height, 1), sl_now(),
                     sl_session_status(session), .name = window->name.text, .is_fullscreen = surface.is_fullscreen};
    scene.frame = sl_session_frame(session);
    scene.usual_glow =
        sl_renderer_glow(window->picture.renderer, &(SlLook){.glow = -1, .quality = scene.frame->recipe->look.quality});
    return scene;
}

static void set_title(WindowHost *window)
{
    SlBuffer title = {0};
    sl_buffer_printf(&title, "%s - somelife", window->name.text);
    if (!title.failed) { sl_window_set_title(window->system, title.data); }
    sl_buffer_free(&title);
}

static void set_name(WindowHost *window, const char *path)
{
    snprintf(window->name.text, sizeof window->name.text, "%s", path && *path ? sl_path_name(path) : "untitled");
    char *extension = strrchr(window->name.text, '.');
    if (extension && extension != window->name.text) { *extension = '\0'; }
    sl_text_make_printable(window->name.text, false);
    set_title(window);
}

// Prints all of a parser's messages, and returns the first few under a heading, without the file's folder.
static SlMessage summarise(SlSeverity severity, const char *heading, const char *path, const SlBuffer *messages)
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

static void open_recipe(WindowHost *window, const SlGalleryEntry *entry)
{
    SlBuffer messages = {0};
    const SlPath path = sl_bundled_recipe_path(entry->name);
    const SlRecipe *recipe = sl_recipe_load(path.text, &messages);
    if (recipe) {
        sl_studio_adopt(window->studio, recipe, true);
    } else {
        sl_studio_notify(window->studio,
                         summarise(SL_MESSAGE_REFUSAL, "That recipe cannot be opened.", path.text, &messages));
    }
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

static void copy_recipe(WindowHost *window, const SlFrame *frame, bool only_rules)
{
    SlBuffer text = {0};
    const SlRecipe *recipe = sl_frame_seeded_recipe(frame);
    if (recipe) { (only_rules ? sl_recipe_write_rules : sl_recipe_write)(recipe, &text); }
    sl_recipe_release(recipe);
    const bool has_text = text.size > 0 && !text.failed;
    if (has_text) { sl_window_copy(text.data); }
    const char *done = only_rules ? "Copied the rules" : "Copied the recipe";
    sl_studio_notify(window->studio, has_text ? sl_message(SL_MESSAGE_PLAIN, "%s", done)
                                              : sl_message(SL_MESSAGE_REFUSAL, "Nothing was copied"));
    sl_buffer_free(&text);
}

// A copied recipe names the seed in force, which the running one may have left to chance.
static bool starts_alike(const SlFrame *frame, const SlRecipe *pasted)
{
    const SlRecipe *seeded = sl_frame_seeded_recipe(frame);
    const bool alike = sl_recipe_same_start(frame->recipe, pasted) || (seeded && sl_recipe_same_start(seeded, pasted));
    sl_recipe_release(seeded);
    return alike;
}

static void paste_recipe(WindowHost *window, const SlFrame *frame)
{
    SlBuffer text = {0}, messages = {0};
    sl_window_paste(&text);
    const SlRecipe *in_force = sl_studio_recipe(window->studio, frame);
    const SlRecipe *pasted = text.size > 0 ? sl_recipe_paste(in_force, text.data, text.size, &messages) : NULL;
    if (pasted) {
        sl_studio_adopt(window->studio, pasted, !starts_alike(frame, pasted));
        sl_studio_notify(window->studio, summarise(SL_MESSAGE_PLAIN, "Pasted", "", &messages));
    } else {
        const char *heading =
            text.size > 0 ? "The clipboard holds no recipe, so nothing changed." : "The clipboard holds no text.";
        sl_studio_notify(window->studio, summarise(SL_MESSAGE_REFUSAL, heading, "", &messages));
    }
    sl_recipe_release(pasted);
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
}

static void paste_text(WindowHost *window)
{
    SlBuffer text = {0};
    sl_window_paste(&text);
    if (text.size > 0) { sl_studio_type(window->studio, text.data); }
    sl_buffer_free(&text);
}

static void toggle_fullscreen(WindowHost *window)
{
    SlError err;
    sl_picture_free(&window->picture);
    sl_window_toggle_fullscreen(window->system);
    set_title(window);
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

static void run_control(WindowHost *window, SlSession *session, const SlFrame *frame, const SlAction *action)
{
    switch (action->control) {
    case SL_CONTROL_QUIT: window->quits = true; break;
    case SL_CONTROL_FULLSCREEN: toggle_fullscreen(window); break;
    case SL_CONTROL_SCREENSHOT: window->wants_screenshot = true; break;
    case SL_CONTROL_COPY: copy_recipe(window, frame, false); break;
    case SL_CONTROL_COPY_RULES: copy_recipe(window, frame, true); break;
    case SL_CONTROL_PASTE: paste_recipe(window, frame); break;
    case SL_CONTROL_TAKE_OVER: take_over(session, frame, &sl_studio_draw_list(window->studio)->look); break;
    default: sl_run_control(session, action->control, action->argument);
    }
}

static void carry_out_actions(WindowHost *window, SlSession *session, const SlScene *scene)
{
    SlPlayback playback = scene->status.playback;
    for (SlAction action; sl_studio_take_action(window->studio, &action);
         sl_recipe_release(action.request.command.recipe)) {
        switch (action.kind) {
        case SL_ACTION_REQUEST: sl_session_request(session, action.request); break;
        case SL_ACTION_CONTROL: run_control(window, session, scene->frame, &action); break;
        case SL_ACTION_OPEN: open_recipe(window, &window->gallery.entries[action.argument]); break;
        case SL_ACTION_PASTE_TEXT: paste_text(window); break;
        case SL_ACTION_SET_SPEED:
            playback.speed = action.speed;
            sl_session_set_playback(session, playback);
            break;
        }
    }
}

static void adopt_reloaded(WindowHost *window, const SlRecipe *in_force, SlRecipe *reloaded, const SlBuffer *messages)
{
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
    sl_studio_adopt(window->studio, reloaded, !sl_recipe_same_start(in_force, reloaded));
    sl_studio_show_problem(window->studio, NULL);
    sl_studio_notify(window->studio,
                     summarise(keeps_edits ? SL_MESSAGE_PLAIN : SL_MESSAGE_REFUSAL, heading, path, messages));
}

static void watch_recipe(WindowHost *window, const SlScene *scene)
{
    const char *path = window->watch.path.text;
    const SlRecipe *in_force = sl_studio_recipe(window->studio, scene->frame);
    if (sl_recipe_watch_follow(&window->watch, in_force)) {
        set_name(window, path);
        sl_studio_show_problem(window->studio, NULL);
    }
    SlBuffer messages = {0};
    const SlReload reload = sl_recipe_watch_check(&window->watch, scene->now, &messages);
    if (reload.recipe) {
        adopt_reloaded(window, in_force, reload.recipe, &messages);
    } else if (reload.happened) {
        sl_studio_show_problem(
            window->studio,
            summarise(SL_MESSAGE_REFUSAL, "The recipe has errors, so the world carries on as it was.", path, &messages)
                .text);
    }
    sl_recipe_release(reload.recipe);
    sl_buffer_free(&messages);
}

static void take_screenshot(WindowHost *window, const SlDrawList *draw_list)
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
    WindowHost *window = (WindowHost *)host;
    for (SlEvent event; !window->quits && sl_window_next_event(window->system, &event);) {
        const SlScene scene = read_scene(window, session);
        sl_studio_handle(window->studio, &event, &scene);
        carry_out_actions(window, session, &scene);
        sl_frame_release(scene.frame);
    }
    return !window->quits && !sl_window_surface(window->system).is_closed;
}

static void draw(WindowHost *window, const SlScene *scene)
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
    WindowHost *window = (WindowHost *)host;
    for (SlMessage notice; sl_session_take_message(session, &notice);) { sl_studio_notify(window->studio, notice); }
    const SlScene scene = read_scene(window, session);
    sl_studio_handle(window->studio, &(SlEvent){.kind = SL_EVENT_TICK}, &scene);
    draw(window, &scene);
    sl_session_set_shot(session, sl_shot_of_camera(&sl_studio_draw_list(window->studio)->camera));
    // These two read files, which the first frame need not wait for.
    sl_gallery_complete(&window->gallery);
    watch_recipe(window, &scene);
    carry_out_actions(window, session, &scene);
    sl_frame_release(scene.frame);
    host->parts = SL_FRAME_DRAWABLE | (sl_studio_needs_particles(window->studio) ? SL_FRAME_PARTICLES : 0);
}

static void close_window(SlHost *host)
{
    WindowHost *window = (WindowHost *)host;
    sl_studio_destroy(window->studio);
    sl_recipe_watch_free(&window->watch);
    if (window->system) { sl_picture_free(&window->picture); }
    sl_gallery_free(&window->gallery);
    sl_window_close(window->system);
    free(window);
}

static bool create_studio(WindowHost *window, SlError *err)
{
    window->gallery = sl_gallery_list();
    if (!sl_picture_init(&window->picture, &window->gallery, err)) { return false; }
    const SlStudioDesc desc = {sl_window_surface(window->system).scale, window->gallery.entries, window->gallery.count,
                               sl_draw_seed()};
    window->studio = sl_studio_create(&desc, err);
    return window->studio != NULL;
}

SlHost *sl_window_host_open(const SlWindowHostDesc *desc, SlError *err)
{
    WindowHost *window = calloc(1, sizeof *window);
    if (!window) {
        sl_fail(err, "not enough memory for a window");
        return NULL;
    }
    window->host = (SlHost){poll_window, show_window, close_window, SL_FRAME_DRAWABLE,
                            .contexts = {.create = sl_window_create_context}};
    window->desc = *desc;
    window->system =
        sl_window_open(&(SlWindowDesc){desc->recipe->width, desc->recipe->height, desc->scale, desc->vsync}, err);
    if (!window->system || !create_studio(window, err)) {
        close_window(&window->host);
        return NULL;
    }
    set_name(window, desc->name);
    return &window->host;
}
