// The studio's state, and the parts that work on it. Only the files of this folder include this.
#pragma once
#include "input/brush.h"
#include "recipe/compose.h"
#include "studio/dialog.h"
#include "studio/film_editor.h"
#include "studio/navigator.h"
#include "studio/readings.h"
#include "widgets/menu.h"
#include "widgets/text_field.h"

enum { SL_MAX_TOASTS = 3, SL_NO_LINE = -1 };

typedef enum SlTab {
    SL_TAB_GALLERY,
    SL_TAB_WORLD,
    SL_TAB_RULES,
    SL_TAB_LIFE,
    SL_TAB_BUILD,
    SL_TAB_LOOK,
    SL_TAB_COUNT
} SlTab;

// Of widgets, in the order in which the focus visits them.
enum {
    SL_GROUP_TOOLBAR,
    SL_GROUP_TAB_BAR,
    SL_GROUP_TABS,
    SL_GROUP_UNDER_PLOT = SL_GROUP_TABS + SL_TAB_COUNT,
    SL_GROUP_TIMELINE,
    SL_GROUP_DIALOG,
};

typedef struct SlPointerStroke {
    bool is_under_way, has_met_world;
    SlTool tool;
    SlPoint last;          // where in the world it last acted, or was pressed
    uint64_t last_step;    // and when
    SlPoint camera_center; // in the pass before
} SlPointerStroke;

typedef enum SlRuleField { SL_RULE_PEAK, SL_RULE_FIRST, SL_RULE_SECOND, SL_RULE_FIELDS } SlRuleField;

typedef struct SlRuleEditor {
    int mover, source, nth;      // the chosen pair, and which of its rules
    int field;                   // the SlRuleField that the grid shows and changes
    float grabbed_value;         // when the drag began
    float peak_range, cut_range; // of the sliders; they stand still during a drag
    int generator;
    bool has_core; // of the tent law, kept while another law is tried
    float core;
} SlRuleEditor;

typedef struct SlSpeciesEditor {
    bool is_recoloring;
    int recolored;
    float hue, saturation, brightness; // kept, since a grey or black has no hue to read back
} SlSpeciesEditor;

typedef struct SlDragged {
    SlPoint from, to; // in the world
} SlDragged;

typedef struct SlFormState {
    int line;    // of the recipe, that is open; or SL_NO_LINE
    int species; // that is open, or -1
    bool shows_forces, shows_settings;
    bool awaits_restart; // a line has changed that acts only at the start
} SlFormState;

typedef struct SlPartEditor {
    const SlRecipeCommand *in_hand; // that the next click places, or NULL
    int material;
    SlShape grabbed; // as it was at the press
    int handle;
    bool is_dragging;
} SlPartEditor;

typedef struct SlSelection {
    bool exists, is_moving;
    bool is_ahead; // the stamp was put in the box, and the frame may not show that yet
    SlCellBox box;
    SlStamp stamp; // the cells that were lifted last, or that are in hand
    SlNames shelf; // of the kept stamps
    bool has_shelf;
} SlSelection;

typedef enum SlPlotKind { SL_PLOT_ALL, SL_PLOT_SPECIES, SL_PLOT_MATERIALS, SL_PLOT_GENES, SL_PLOT_KINDS } SlPlotKind;

typedef struct SlPlot {
    SlPlotKind kind;
    int gene;
    bool is_hidden[SL_SAMPLE_VALUES];
    bool is_listed[SL_MAX_MATERIALS];
} SlPlot;

typedef struct SlInspector {
    enum { SL_INSPECTOR_CLOSED, SL_INSPECTOR_PICKING, SL_INSPECTOR_OPEN } mode;
    SlPoint point; // to pick at, once a frame has its particles
    uint32_t id;
} SlInspector;

typedef struct SlToast {
    SlMessage message; // with no text for none
    double until;      // 0 until it is first shown
} SlToast;

struct SlStudio {
    SlStudioDesc desc;
    SlUi ui;
    SlDrawList draw_list;
    SL_ARRAY(SlAction) actions;
    int actions_taken;

    // For the present pass.
    SlScene scene;
    const SlRecipe *recipe; // the draft, or else the frame's
    SlRect window, view_rect;

    const SlRecipe *draft; // what was sent and has yet to show in a frame, or NULL
    int checkpointed_gesture;
    bool has_replay_look; // a replay takes no edits, so the studio keeps the look
    SlLook replay_look;
    int styled_species; // the one that the Look tab shows
    uint64_t draws;     // random numbers used so far

    double ticked_at; // negative before the first tick
    SlNavigator navigator;
    bool is_panning, is_choosing_creature;
    SlVector panned_from;
    SlReadings readings;
    int64_t sought; // the frame last asked for by the timeline

    bool shows_controls, shows_help;
    SlTab tab;
    SlScroll scrolls[SL_TAB_COUNT], help_scroll;
    SlBrush brush;
    bool has_painted; // since the world last started
    SlPointerStroke stroke;
    SlRuleEditor rules;
    SlSpeciesEditor species;
    SlFormState form;
    SlPartEditor parts;
    SlSelection selection;
    SlPlot plot;
    SlInspector inspector;
    bool wants_temperature; // for the read-out
    SlFilmEditor film;
    SlDialog dialog;
    SlPath doomed; // the kept world that one more click removes
    bool shows_whole_group[SL_GALLERY_GROUPS];
    SlToast toasts[SL_MAX_TOASTS], problem; // the newest first
    SlRect tooltip_anchor;                  // of the one that is up
};

// actions.c
void sl_emit(SlStudio *studio, SlAction action);
void sl_emit_command(SlStudio *studio, SlCommand command);
void sl_checkpoint(SlStudio *studio); // once for each gesture, however often it is called
// A copy of the recipe to change and commit, or NULL without memory.
SlRecipe *sl_edit_begin(SlStudio *studio);
// Puts it in force if the edit is `done`, and otherwise drops it and says so. Returns `done`.
bool sl_edit_commit(SlStudio *studio, SlRecipe *edited, bool done);
void sl_drop_draft(SlStudio *studio);
uint64_t sl_fresh_seed(SlStudio *studio);

// line_edits.c. Those that take a line take it over, and leave it open as the form.
SlLineHints sl_line_hints(const SlStudio *studio, int species);
// As sl_edit_commit, but it gives the reason from `messages`, which it frees, and brings the populations in line.
bool sl_commit_lines(SlStudio *studio, SlRecipe *edited, bool done, SlBuffer *messages);
void sl_add_line(SlStudio *studio, const SlLine *line);
void sl_add_usual_line(SlStudio *studio, const SlRecipeCommand *command, const SlLineHints *hints);
void sl_change_line(SlStudio *studio, int index, const SlLine *line);
void sl_remove_line(SlStudio *studio, int index);

// form.c
void sl_line_card(SlStudio *studio, SlRect *column, int index);
int sl_line_species(const SlRecipe *recipe, const SlLine *line); // that it is about, or -1
typedef bool SlCommandFilter(const SlRecipe *recipe, const SlRecipeCommand *command);
// Returns the command that was picked, or NULL.
const SlRecipeCommand *sl_command_menu(SlStudio *studio, SlRect rect, SlButton button, SlCommandFilter *offers);

// parts.c and part_handles.c
bool sl_line_shape(const SlRecipe *recipe, const SlLine *line, SlShape *shape); // whether it has one
void sl_part_buttons(SlStudio *studio, SlRect *column);
void sl_part_list(SlStudio *studio, SlRect *column);
void sl_parts_follow(SlStudio *studio, SlPointerUse touch, SlDragged drag);
void sl_parts_draw(SlStudio *studio);

// selection.c and stamp_shelf.c
bool sl_has_selection(SlStudio *studio);
bool sl_lift_selection(SlStudio *studio); // copies it into the stamp, if there is one
void sl_selection_follow(SlStudio *studio, SlPointerUse touch, SlDragged drag);
void sl_selection_draw(SlStudio *studio, bool is_pointed_at);
bool sl_selection_control(SlStudio *studio, SlControl control, int argument); // false for one that is not its own
void sl_selection_panel(SlStudio *studio, SlRect *column);

// inspector.c
void sl_inspect_at(SlStudio *studio, SlPoint point);
void sl_inspector(SlStudio *studio);
void sl_pointer_readout(SlStudio *studio);

// dialog.c and file_dialog.c
void sl_open_dialog(SlStudio *studio, SlDialogKind kind); // SL_DIALOG_NONE closes it
void sl_dialog(SlStudio *studio);
void sl_modal_card(SlStudio *studio, SlRect card); // what is drawn next must lie inside its rim
void sl_file_dialog(SlStudio *studio);
SlRect sl_dialog_begin(SlStudio *studio, const char *title, float width, float height); // returns the column to fill
SlRect sl_dialog_row(SlStudio *studio, SlRect *column, const char *label);              // and the place for a control
bool sl_dialog_end(SlStudio *studio, SlRect rest, const char *verb); // whether it was accepted; `verb` may be NULL

// film_view.c
SlPictureShape sl_film_shape(const SlFilmEditor *editor);
SlShot sl_film_shot_in_view(const SlStudio *studio);
void sl_film_show_shot(SlStudio *studio, SlShot shot);
void sl_film_seek(SlStudio *studio, int64_t frame); // pauses there, and ends a preview
void sl_film_start_preview(SlStudio *studio);
void sl_film_tick(SlStudio *studio);
void sl_film_draw_frame(SlStudio *studio);
void sl_film_draw_keys(SlStudio *studio, SlRect track, int64_t last);

// random_rules.c
void sl_randomise_rules(SlStudio *studio);
void sl_nudge_rules(SlStudio *studio);

// controls.c
SlScope sl_studio_scope(const SlStudio *studio);
const SlBinding *sl_studio_binding(const SlStudio *studio, SlControl control, int argument); // or NULL
void sl_studio_control(SlStudio *studio, SlControl control, int argument);
// A button that does what a key does. It is disabled where the key does not apply.
void sl_control_button(SlStudio *studio, SlRect rect, SlButton button, SlControl control, int argument);

// world_pointer.c: the pointer over the world.
void sl_world_pointer(SlStudio *studio);

// stroke.c
void sl_stroke_follow(SlStudio *studio, SlPointerUse touch);
void sl_stroke_draw_cursor(SlStudio *studio);

// The docked controls. A tab takes its room from the top of a column.
void sl_toolbar(SlStudio *studio, SlRect rect);
void sl_timeline(SlStudio *studio, SlRect rect);
void sl_panel(SlStudio *studio, SlRect rect);
void sl_gallery_tab(SlStudio *studio, SlRect *column);
void sl_world_tab(SlStudio *studio, SlRect *column);
void sl_rules_tab(SlStudio *studio, SlRect *column);
void sl_life_tab(SlStudio *studio, SlRect *column);
void sl_build_tab(SlStudio *studio, SlRect *column);
void sl_look_tab(SlStudio *studio, SlRect *column);
void sl_film_tab(SlStudio *studio, SlRect *column);
bool sl_shows_film(const SlStudio *studio);
void sl_rule_editor(SlStudio *studio, SlRect *column);
void sl_species_editor(SlStudio *studio, SlRect *column);
void sl_species_row(SlStudio *studio, SlRect *column, int species, const char *label);
void sl_starters(SlStudio *studio, SlRect *column);
void sl_plot(SlStudio *studio, SlRect *column);
void sl_show_tab(SlStudio *studio, SlTab tab); // from its top, unless it is shown already
bool sl_is_open_in_gallery(const SlStudio *studio, const SlGalleryEntry *entry);
SlButton sl_tool_button(SlTool tool);

// What floats over them.
void sl_help(SlStudio *studio);
void sl_messages(SlStudio *studio);
void sl_tooltip(SlStudio *studio);

static inline uint32_t sl_species_color(const SlStudio *studio, int species)
{
    return sl_opaque(sl_recipe_species_color(studio->recipe, species));
}

static inline SlPoint sl_pointer_in_view(const SlStudio *studio)
{
    const SlUi *ui = &studio->ui;
    const SlRect view = sl_ui_pixels(ui, studio->view_rect);
    const double pixel_middle = 0.5;
    return (SlPoint){ui->pointer.x * ui->scale - view.x + pixel_middle,
                     ui->pointer.y * ui->scale - view.y + pixel_middle};
}

// The open line's index belongs to the newest recipe, which after an edit is not yet that of the pass.
static inline bool sl_shape_at(const SlStudio *studio, int index, SlShape *shape)
{
    const SlDocument *document = &studio->recipe->document;
    return index >= 0 && index < document->lines.count &&
           sl_line_shape(studio->recipe, document->lines.items[index], shape);
}

// Inside it, where the view repeats the world.
static inline SlPoint sl_pointer_in_world(const SlStudio *studio)
{
    const SlCamera *camera = &studio->navigator.camera;
    return sl_camera_wrap(camera, sl_camera_to_world(camera, sl_pointer_in_view(studio)));
}

static inline double sl_points_per_pixel(const SlStudio *studio)
{
    return studio->navigator.camera.zoom / studio->ui.scale;
}

// Where a point of the world is drawn, in points.
static inline SlVector sl_on_canvas(const SlStudio *studio, SlPoint point)
{
    const SlPoint screen = sl_camera_to_screen(&studio->navigator.camera, point);
    return (SlVector){studio->view_rect.x + (float)screen.x / studio->ui.scale,
                      studio->view_rect.y + (float)screen.y / studio->ui.scale};
}
