// The studio's state, and the parts that work on it. Only the files of this folder include this.
#pragma once
#include "input/brush.h"
#include "studio/navigator.h"
#include "studio/readings.h"
#include "widgets/menu.h"
#include "widgets/text_field.h"

enum { SL_MAX_TOASTS = 3 };

typedef enum SlTab { SL_TAB_GALLERY, SL_TAB_WORLD, SL_TAB_RULES, SL_TAB_BRUSH, SL_TAB_LOOK, SL_TAB_COUNT } SlTab;

// Of widgets, in the order in which the focus visits them.
enum {
    SL_GROUP_TOOLBAR,
    SL_GROUP_TAB_BAR,
    SL_GROUP_TABS,
    SL_GROUP_TIMELINE = SL_GROUP_TABS + SL_TAB_COUNT,
    SL_GROUP_OVER_WORLD,
    SL_GROUP_DIALOG,
};

typedef struct SlPointerStroke {
    bool is_under_way;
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
    SlPointerStroke stroke;
    SlRuleEditor rules;
    SlSpeciesEditor species;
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
void sl_brush_tab(SlStudio *studio, SlRect *column);
void sl_look_tab(SlStudio *studio, SlRect *column);
void sl_rule_editor(SlStudio *studio, SlRect *column);
void sl_species_editor(SlStudio *studio, SlRect *column);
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
