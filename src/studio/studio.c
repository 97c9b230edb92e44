#include "studio/state.h"
#include <math.h>
#include <stdlib.h>

enum {
    TIMELINE_HEIGHT = 36,
    // A window smaller than this opens with the controls hidden, since they would leave little of the world.
    ROOMY_WIDTH = 560,
    ROOMY_HEIGHT = 300,
};

SlStudio *sl_studio_create(const SlStudioDesc *desc, SlError *err)
{
    SlStudio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        sl_fail(err, "not enough memory for the window's controls");
        return NULL;
    }
    studio->desc = *desc;
    studio->ticked_at = -1;
    studio->brush = sl_brush_default();
    studio->film.quality = SL_FILM_1080;
    studio->form = (SlFormState){SL_NO_LINE, .species = -1};
    if (!sl_ui_init(&studio->ui, desc->scale, err)) {
        sl_studio_destroy(studio);
        return NULL;
    }
    return studio;
}

void sl_studio_destroy(SlStudio *studio)
{
    if (!studio) { return; }
    for (SlAction action; sl_studio_take_action(studio, &action);) { sl_request_release(&action.request); }
    SL_ARRAY_FREE(&studio->actions);
    SL_ARRAY_FREE(&studio->draw_list.pictures);
    sl_quads_free(&studio->draw_list.docked);
    sl_quads_free(&studio->draw_list.floating);
    sl_drop_draft(studio);
    sl_film_free(&studio->film.film);
    sl_stamp_free(&studio->selection.stamp);
    sl_names_free(&studio->selection.shelf);
    sl_file_chooser_free(&studio->dialog.files);
    sl_ui_free(&studio->ui);
    free(studio);
}

const SlDrawList *sl_studio_draw_list(const SlStudio *studio) { return &studio->draw_list; }

bool sl_studio_needs_particles(const SlStudio *studio)
{
    return sl_navigator_is_following(&studio->navigator) || studio->inspector.mode != SL_INSPECTOR_CLOSED;
}

bool sl_studio_needs_temperatures(const SlStudio *studio) { return studio->wants_temperature; }

static void welcome(SlStudio *studio)
{
    const bool is_replay = studio->scene.status.is_replay;
    studio->shows_controls = studio->window.width >= ROOMY_WIDTH && studio->window.height >= ROOMY_HEIGHT;
    studio->tab = is_replay ? SL_TAB_WORLD : SL_TAB_GALLERY;
    studio->ticked_at = studio->scene.now;
    if (!studio->shows_controls) {
        const SlKeyNames keys = sl_binding_keys(sl_studio_binding(studio, SL_CONTROL_PANEL, 0));
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "%s shows the controls", keys.text));
    } else if (!is_replay) {
        sl_studio_notify(studio,
                         sl_message(SL_MESSAGE_PLAIN, "Drag to paint  ·  Scroll to zoom  ·  Right-drag to move"));
    }
}

// Another recipe may lack what was chosen in the one before.
static void keep_choices_valid(SlStudio *studio)
{
    const SlRecipe *recipe = studio->recipe;
    sl_brush_suit(&studio->brush, recipe);
    if (SL_MAX(studio->rules.mover, studio->rules.source) >= recipe->species_count) {
        studio->rules.mover = studio->rules.source = 0;
    }
    if (studio->form.species >= recipe->species_count) { studio->form.species = -1; }
    if (studio->brush.tool != SL_TOOL_PARTS || !sl_materials_info(recipe->materials, studio->parts.material)) {
        studio->parts.in_hand = NULL;
    }
    studio->selection.is_ahead &= studio->scene.status.busy && studio->brush.tool == SL_TOOL_SELECT;
    if (!studio->scene.status.is_replay) { studio->has_replay_look = false; }
}

// In a replay whose look was changed, the controls must show that look's colours too.
static const SlRecipe *retain_recipe_in_force(SlStudio *studio)
{
    const SlScene *scene = &studio->scene;
    if (!scene->status.busy) { sl_drop_draft(studio); }
    SlRecipe *restyled = studio->has_replay_look ? sl_recipe_copy(scene->frame->recipe) : NULL;
    if (!restyled) { return sl_recipe_retain(sl_studio_recipe(studio, scene->frame)); }
    restyled->look = studio->replay_look;
    return restyled;
}

static void begin_pass(SlStudio *studio, const SlEvent *event, const SlScene *scene)
{
    studio->scene = *scene;
    studio->recipe = retain_recipe_in_force(studio);
    studio->window = (SlRect){0, 0, scene->width / studio->ui.scale, scene->height / studio->ui.scale};
    if (studio->ticked_at < 0) { welcome(studio); }
    keep_choices_valid(studio);
    sl_ui_begin(&studio->ui, event, scene->now);
    studio->draw_list.pictures.count = 0;
    studio->draw_list.card = (SlCardPlace){0};
    sl_ui_clear(&studio->ui, &studio->draw_list.docked);
    sl_ui_clear(&studio->ui, &studio->draw_list.floating);
}

// Returns the room that they leave for the world.
static SlRect docked_controls(SlStudio *studio, bool run_widgets)
{
    SlRect room = studio->window;
    if (!studio->shows_controls) { return room; }
    const SlRect toolbar = sl_cut_top(&room, SL_BAR_HEIGHT);
    const SlRect panel = sl_cut_right(&room, SL_PANEL_WIDTH);
    const SlRect timeline = sl_cut_top(&room, studio->scene.status.is_replay ? TIMELINE_HEIGHT : 0);
    if (run_widgets) {
        studio->ui.quads = &studio->draw_list.docked;
        sl_toolbar(studio, toolbar);
        sl_panel(studio, panel);
        // It moves with each frame, which would spoil the docked layer for keeping.
        studio->ui.quads = &studio->draw_list.floating;
        sl_ui_begin_group(&studio->ui, SL_GROUP_TIMELINE);
        if (timeline.height > 0) { sl_timeline(studio, timeline); }
    }
    return room;
}

static void place_view(SlStudio *studio, SlRect room, bool is_tick)
{
    const SlScene *scene = &studio->scene;
    const SlRect pixels = sl_ui_pixels(&studio->ui, room);
    studio->view_rect = room;
    const double seconds = is_tick ? scene->now - studio->ticked_at : 0;
    if (is_tick) { studio->ticked_at = scene->now; }
    sl_navigator_update(&studio->navigator, SL_MAX((int)pixels.width, 1), SL_MAX((int)pixels.height, 1), scene->frame,
                        seconds);
    studio->draw_list.camera = studio->navigator.camera;
    studio->draw_list.look = studio->recipe->look;
}

// With a key that no widget took.
static void use_shortcut(SlStudio *studio, bool shows_dialog)
{
    SlUi *ui = &studio->ui;
    const SlBinding *binding = sl_binding_for_key(ui->event.key, sl_studio_scope(studio));
    if (!binding) { return; }
    if (sl_ui_is_typing(ui) && binding->control == SL_CONTROL_PASTE) {
        sl_emit(studio, (SlAction){.kind = SL_ACTION_PASTE_TEXT});
    }
    if (!sl_ui_is_typing(ui) && !shows_dialog) { sl_studio_control(studio, binding->control, binding->argument); }
}

void sl_studio_type(SlStudio *studio, const char *text) { sl_ui_type(&studio->ui, text); }

void sl_studio_handle(SlStudio *studio, const SlEvent *event, const SlScene *scene)
{
    SlUi *ui = &studio->ui;
    begin_pass(studio, event, scene);
    const bool is_tick = event->kind == SL_EVENT_TICK;
    if (is_tick) { sl_readings_update(&studio->readings, scene); }

    // A mouse can report a thousand moves a second. Only a stroke needs them all; widgets catch up at the tick.
    const bool run_widgets = event->kind != SL_EVENT_MOVE;
    const bool shows_help = studio->shows_help;
    const bool shows_menu = sl_menu_is_open(&ui->menu), was_picked = ui->menu.is_picked;
    const bool shows_dialog = studio->dialog.kind != SL_DIALOG_NONE;
    ui->blocked = shows_help || shows_menu || shows_dialog;
    place_view(studio, docked_controls(studio, run_widgets), is_tick);
    ui->quads = &studio->draw_list.floating;
    if (is_tick) { sl_film_tick(studio); }
    if (is_tick && sl_shows_film(studio)) { sl_film_draw_frame(studio); }
    sl_world_pointer(studio);
    ui->blocked = shows_menu;
    sl_ui_begin_group(ui, SL_GROUP_DIALOG);
    if (shows_help && run_widgets) { sl_help(studio); }
    if (shows_dialog && run_widgets) { sl_dialog(studio); }
    if ((shows_help || shows_dialog) && run_widgets) { studio->draw_list.card.end = sl_quads_count(ui->quads); }
    ui->blocked = false;
    if (ui->complaint.message[0]) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "%s", ui->complaint.message));
    }
    if (is_tick) { sl_messages(studio); }
    if (shows_menu && run_widgets) { sl_menu_popup(ui, studio->window); }
    if (was_picked && run_widgets && ui->menu.is_picked) { ui->menu = (SlMenu){0}; }
    if (is_tick) { sl_tooltip(studio); }

    if (event->kind == SL_EVENT_KEY) { use_shortcut(studio, shows_dialog); }
    sl_recipe_release(studio->recipe);
    studio->recipe = NULL;
}
