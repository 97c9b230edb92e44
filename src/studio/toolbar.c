// The bar along the top, and under it a replay's timeline. In a narrow window, what does not fit is left out.
#include "input/choices.h"
#include "studio/state.h"
#include <math.h>

enum {
    BUTTON_WIDTH = 30,
    DIVIDER_WIDTH = 11,
    BRUSH_WIDTH = 92,
    RATE_WIDTH = 96,
    LEAST_NAME_WIDTH = 80,
    FILE_WIDTH = 58
};

typedef SlRect (*Cut)(SlRect *rect, float width);

static void icon_button(SlStudio *studio, SlRect *row, Cut cut, SlButton button, SlControl control, int argument)
{
    if (row->width < BUTTON_WIDTH || !sl_studio_binding(studio, control, argument)) { return; }
    button.flat = true;
    sl_control_button(studio, sl_rect_inset(cut(row, BUTTON_WIDTH), 1, 0), button, control, argument);
}

static void divider(SlUi *ui, SlRect *row, Cut cut)
{
    if (row->width < DIVIDER_WIDTH) { return; }
    sl_draw_rect(ui, sl_rect_centered(cut(row, DIVIDER_WIDTH), 1, SL_ICON_SIZE), 0, SL_COLOR_EDGE);
}

static void run_buttons(SlStudio *studio, SlRect *row)
{
    const SlStatus *status = &studio->scene.status;
    const bool paused = status->playback.paused;
    const SlButton pause = {.icon = paused ? SL_ICON_PLAY : SL_ICON_PAUSE, .tint = SL_COLOR_ACCENT, .chosen = paused};
    icon_button(studio, row, sl_cut_left, pause, SL_CONTROL_PAUSE, 0);
    icon_button(studio, row, sl_cut_left, (SlButton){.icon = SL_ICON_STEP_BACK}, SL_CONTROL_STEP, -1);
    icon_button(studio, row, sl_cut_left, (SlButton){.icon = SL_ICON_STEP}, SL_CONTROL_STEP, 1);
    icon_button(studio, row, sl_cut_left, (SlButton){.icon = SL_ICON_RESTART}, SL_CONTROL_RESTART, 0);
    icon_button(studio, row, sl_cut_left, (SlButton){.icon = SL_ICON_DICE}, SL_CONTROL_NEW_SEED, 0);
    divider(&studio->ui, row, sl_cut_left);
    const SlButton undo = {.icon = SL_ICON_UNDO, .disabled = !status->can_undo};
    const SlButton redo = {.icon = SL_ICON_REDO, .disabled = !status->can_redo};
    const SlButton reverse = {.icon = SL_ICON_REVERSE, .chosen = status->playback.reverse};
    const SlButton loop = {.icon = SL_ICON_LOOP, .chosen = status->playback.loop};
    icon_button(studio, row, sl_cut_left, undo, SL_CONTROL_UNDO, 0);
    icon_button(studio, row, sl_cut_left, redo, SL_CONTROL_REDO, 0);
    icon_button(studio, row, sl_cut_left, reverse, SL_CONTROL_REVERSE, 0);
    icon_button(studio, row, sl_cut_left, loop, SL_CONTROL_LOOP, 0);
    divider(&studio->ui, row, sl_cut_left);
}

static void file_menu(SlStudio *studio, SlRect rect)
{
    static const SlControl controls[] = {SL_CONTROL_NEW,        SL_CONTROL_OPEN,          SL_CONTROL_SAVE,
                                         SL_CONTROL_SAVE_AS,    SL_CONTROL_SAVE_WORLD,    SL_CONTROL_SAVE_RECIPE,
                                         SL_CONTROL_START_HERE, SL_CONTROL_CLEAR_HISTORY, SL_CONTROL_QUIT};
    SlMenuItems list = {.count = 0};
    for (int i = 0; i < SL_COUNT_OF(controls); i++) {
        const SlBinding *binding = sl_binding_for_control(controls[i], 0, SL_WINDOW_LIVE);
        SlMenuItem *item = sl_menu_add(&list, binding->description);
        item->binding = binding;
        item->disabled = !sl_studio_binding(studio, controls[i], 0);
    }
    const int picked = sl_menu(&studio->ui, rect, (SlButton){"File", SL_ICON_FOLDER, .flat = true}, &list, -1);
    if (picked >= 0) { sl_studio_control(studio, controls[picked], 0); }
}

static void view_and_file_buttons(SlStudio *studio, SlRect *row)
{
    const bool follows = studio->is_choosing_creature || sl_navigator_is_following(&studio->navigator);
    const bool records = studio->scene.status.is_recording;
    const SlButton fullscreen = {.icon = SL_ICON_FULLSCREEN, .chosen = studio->scene.is_fullscreen};
    const SlButton record = {.icon = SL_ICON_RECORD, .tint = records ? SL_COLOR_ERROR : 0, .chosen = records};
    icon_button(studio, row, sl_cut_right, (SlButton){.icon = SL_ICON_PANEL}, SL_CONTROL_PANEL, 0);
    icon_button(studio, row, sl_cut_right, (SlButton){.icon = SL_ICON_HELP}, SL_CONTROL_HELP, 0);
    divider(&studio->ui, row, sl_cut_right);
    icon_button(studio, row, sl_cut_right, fullscreen, SL_CONTROL_FULLSCREEN, 0);
    icon_button(studio, row, sl_cut_right, (SlButton){.icon = SL_ICON_FIT}, SL_CONTROL_FIT, 0);
    icon_button(studio, row, sl_cut_right, (SlButton){.icon = SL_ICON_FOLLOW, .chosen = follows}, SL_CONTROL_FOLLOW, 0);
    divider(&studio->ui, row, sl_cut_right);
    icon_button(studio, row, sl_cut_right, record, SL_CONTROL_RECORD, 0);
    icon_button(studio, row, sl_cut_right, (SlButton){.icon = SL_ICON_CAMERA}, SL_CONTROL_SCREENSHOT, 0);
    if (row->width >= FILE_WIDTH) { file_menu(studio, sl_cut_right(row, FILE_WIDTH)); }
    divider(&studio->ui, row, sl_cut_right);
}

// Shows what a drag would do, and leads to the other brushes.
static void brush_in_hand(SlStudio *studio, SlRect rect)
{
    const SlBrush *brush = &studio->brush;
    const SlMaterialInfo *material = sl_materials_info(studio->recipe->materials, brush->material);
    const bool has_species = sl_tool_uses_species(brush->tool) && brush->species != SL_ALL_SPECIES;
    const SlLabel name = sl_title_case(material->name);
    SlButton button = sl_tool_button(brush->tool);
    button.tip = "Choose a brush";
    if (has_species) { button.tint = sl_species_color(studio, brush->species); }
    if (sl_tool_uses_material(brush->tool)) {
        button.label = name.text;
        button.tint = sl_opaque(material->color);
    }
    if (sl_button(&studio->ui, rect, button)) { studio->tab = SL_TAB_BUILD; }
}

static SlLabel rate_label(const SlStudio *studio)
{
    const SlPlayback *playback = &studio->scene.status.playback;
    if (playback->paused) { return sl_label("Paused"); }
    if (sl_replay_has_ended(&studio->scene.status)) { return sl_label("Ended"); }
    return sl_label("%s  %.0f fps", playback->speed == 1 ? "" : sl_speed_name(playback->speed).text,
                    studio->readings.fps);
}

void sl_toolbar(SlStudio *studio, SlRect rect)
{
    SlUi *ui = &studio->ui;
    sl_draw_rect(ui, rect, 0, SL_COLOR_BAR);
    sl_draw_rect(ui, (SlRect){rect.x, rect.y + rect.height - 1, rect.width, 1}, 0, SL_COLOR_EDGE);
    SlRect row = sl_rect_inset(rect, 6, 6);
    run_buttons(studio, &row);
    view_and_file_buttons(studio, &row);
    row = sl_rect_inset(row, SL_GAP, 0);
    if (!studio->scene.status.is_replay && row.width >= BRUSH_WIDTH + RATE_WIDTH + LEAST_NAME_WIDTH) {
        brush_in_hand(studio, sl_cut_left(&row, BRUSH_WIDTH));
        sl_cut_left(&row, SL_PADDING);
    }
    const SlRect rate = sl_cut_right(&row, fminf(RATE_WIDTH, row.width));
    const uint32_t rate_color = studio->scene.status.playback.paused ? SL_COLOR_ACCENT : SL_COLOR_DIM;
    sl_draw_text(ui, rate, SL_TEXT_BODY, SL_ALIGN_RIGHT, rate_color, rate_label(studio).text);
    sl_draw_text(ui, row, SL_TEXT_TITLE, SL_ALIGN_LEFT, SL_COLOR_TEXT, sl_title_case(studio->scene.name).text);
    if (studio->recipe->description[0]) { sl_ui_tip(ui, row, studio->recipe->description, NULL); }
}

// Returns the frame to show on it: while it is dragged, the one under the pointer.
static int64_t seek_bar(SlStudio *studio, SlRect rect, int64_t last)
{
    SlUi *ui = &studio->ui;
    const SlRect track = sl_rect_centered(rect, rect.width - 2 * SL_PADDING, 4);
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    int64_t frame = studio->scene.status.position;
    if (touch.held) {
        frame = llround(SL_CLAMP((ui->pointer.x - track.x) / track.width, 0.0, 1.0) * (double)last);
        const bool has_drifted = frame != studio->scene.status.position && !studio->scene.status.busy;
        if (touch.pressed || frame != studio->sought || has_drifted) {
            sl_emit(studio, (SlAction){SL_ACTION_REQUEST, .request = {SL_REQUEST_SEEK, .frame = frame}});
        }
        studio->sought = frame;
    }
    const float played = last > 0 ? track.width * (float)frame / (float)last : track.width;
    sl_draw_rect(ui, track, 2, SL_COLOR_HOVER);
    sl_draw_rect(ui, (SlRect){track.x, track.y, played, track.height}, 2, SL_COLOR_ACCENT);
    sl_film_draw_keys(studio, track, last);
    const SlVector knob = {track.x + played, track.y + track.height / 2};
    sl_draw_circle(ui, knob, touch.hovered || touch.held ? 7 : 6, 0, SL_COLOR_TEXT);
    return frame;
}

void sl_timeline(SlStudio *studio, SlRect rect)
{
    SlUi *ui = &studio->ui;
    const int64_t last = studio->scene.status.length - 1;
    const SlLabel total = sl_count_label(last);
    SlRect row = sl_rect_inset(rect, 6, 6);
    sl_control_button(studio, sl_cut_right(&row, 76), (SlButton){.label = "Take over"}, SL_CONTROL_TAKE_OVER, 0);
    const SlRect counter = sl_cut_right(&row, 2 * sl_text_width(ui, SL_TEXT_BODY, total.text) + 2 * SL_PADDING);
    if (row.width <= 2 * SL_PADDING) { return; }
    const SlLabel text = sl_label("%s / %s", sl_count_label(seek_bar(studio, row, last)).text, total.text);
    sl_draw_text(ui, counter, SL_TEXT_BODY, SL_ALIGN_CENTER, SL_COLOR_DIM, text.text);
}
