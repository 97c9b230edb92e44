// Read-outs, the plot, the physics that all species share, and the recipe's other settings.
#include "input/choices.h"
#include "recipe/edit.h"
#include "studio/state.h"
#include "text/value.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TILE_HEIGHT = 42 };

static void tile(SlUi *ui, SlRect rect, const char *value, const char *unit)
{
    sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_WELL);
    rect = sl_rect_inset(rect, 2, 4);
    sl_draw_text(ui, sl_cut_top(&rect, 19), SL_TEXT_TITLE, SL_ALIGN_CENTER, SL_COLOR_TEXT, value);
    sl_draw_text(ui, rect, SL_TEXT_SMALL, SL_ALIGN_CENTER, SL_COLOR_DIM, unit);
}

static void readouts(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const SlReadings *readings = &studio->readings;
    const int count = readings->particle_count;
    const SlLabel particles = count < 1000000 ? sl_count_label(count) : sl_label("%.2f M", count / 1e6);
    const SlLabel step_time = sl_label("%.*f", readings->step_ms < 10 ? 2 : 0, readings->step_ms);
    sl_cut_top(column, 2 * SL_GAP);
    const SlRect row = sl_cut_row(column, TILE_HEIGHT);
    tile(ui, sl_rect_part(row, 0, 3), sl_label("%.0f", readings->fps).text, "fps");
    tile(ui, sl_rect_part(row, 1, 3), step_time.text, "ms a step");
    tile(ui, sl_rect_part(row, 2, 3), particles.text, "particles");
    sl_readout(ui, column, "Step", sl_count_label((long long)readings->step).text);
    sl_readout(ui, column, "Seed", sl_label("%" PRIu64, readings->seed).text);
}

static void running(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const SlStatus *status = &studio->scene.status;
    sl_heading(ui, column, "RUN");
    float shift = (float)log2(status->playback.speed);
    const SlSpeedName name = sl_speed_name(status->playback.speed);
    const SlSlider speed = {"Speed",
                            name.text,
                            SL_SLOWEST_SPEED_SHIFT,
                            SL_FASTEST_SPEED_SHIFT,
                            .whole = true,
                            .is_untyped = true,
                            .binding = sl_studio_binding(studio, SL_CONTROL_SPEED, 1)};
    if (sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), speed, &shift)) {
        SlPlayback playback = status->playback;
        playback.speed = exp2f(shift);
        sl_emit(studio, (SlAction){SL_ACTION_SET_PLAYBACK, .playback = playback});
    }
    if (status->is_replay) { return; }
    static const char *const backends[] = {"CPU", "GPU"};
    int on_gpu = strcmp(status->backend, "gpu") == 0;
    if (sl_choice(ui, sl_cut_row(column, SL_ROW_HEIGHT), "Back end", backends, SL_COUNT_OF(backends), &on_gpu)) {
        sl_emit(studio,
                (SlAction){SL_ACTION_REQUEST,
                           .request = {SL_REQUEST_BACKEND, .backend = on_gpu ? SL_BACKEND_GPU : SL_BACKEND_CPU}});
    }
}

// Puts one line in force, such as "edges wrap".
static void set_line(SlStudio *studio, const char *command, const char *value)
{
    SlRecipe *edited = sl_edit_begin(studio);
    if (edited) { sl_edit_commit(studio, edited, sl_recipe_set(edited, "%s %s", command, value)); }
}

// Shows the choices of a command's first argument, and returns the name of one that is newly chosen, or NULL.
static const char *command_choice(SlStudio *studio, SlRect *column, const char *command, int chosen)
{
    const char *names[SL_MAX_CHOICES], *shown[SL_MAX_CHOICES];
    SlLabel labels[SL_MAX_CHOICES];
    const int count = sl_choice_names(sl_find_command(command)->phrase.arguments, names);
    for (int i = 0; i < count; i++) {
        labels[i] = sl_title_case(names[i]);
        shown[i] = labels[i].text;
    }
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    return sl_choice(&studio->ui, row, sl_title_case(command).text, shown, count, &chosen) ? names[chosen] : NULL;
}

static void set_law(SlStudio *studio, const char *law)
{
    SlRuleEditor *editor = &studio->rules;
    if (studio->recipe->law == SL_LAW_TENT) {
        editor->has_core = true;
        editor->core = studio->recipe->core;
    }
    const bool brings_core = editor->has_core && strcmp(law, sl_law_name(SL_LAW_TENT)) == 0;
    set_line(studio, "law", brings_core ? sl_label("%s %s", law, sl_float_text(editor->core).text).text : law);
}

static void physics(SlStudio *studio, SlRect *column)
{
    const SlArgument *loss = sl_argument("friction", "F");
    const SlSlider friction_slider = {"Friction", .high = (float)loss->high, .power = 2, .tip = loss->help};
    const SlSlider core_slider = {"Core", .high = 4, .power = 3, .tip = sl_argument("law", "CORE")->help};
    SlUi *ui = &studio->ui;
    const SlRecipe *recipe = studio->recipe;
    float friction = recipe->friction, core = recipe->core;

    sl_heading(ui, column, "PHYSICS");
    ui->disabled = studio->scene.status.is_replay;
    const char *view = command_choice(studio, column, "view", recipe->is_from_above);
    if (view) { set_line(studio, "view", view); }
    const char *edges = command_choice(studio, column, "edges", recipe->wrap);
    if (edges) { set_line(studio, "edges", edges); }
    const char *law = command_choice(studio, column, "law", (int)recipe->law);
    if (law) { set_law(studio, law); }
    if (sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), friction_slider, &friction)) {
        set_line(studio, "friction", sl_float_text(friction).text);
    }
    if (recipe->law == SL_LAW_TENT && sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), core_slider, &core)) {
        set_line(studio, "law tent", sl_float_text(core).text);
    }
    ui->disabled = false;
}

// Those that neither Life nor the parts offer.
static bool is_setting(const SlRecipe *recipe, const SlRecipeCommand *command)
{
    const SlPhrase *phrase = &command->phrase;
    const int species = sl_phrase_find_kind(phrase, SL_ARG_SPECIES);
    const bool is_single = (command->flags & SL_SETTING) || command == sl_find_command("window");
    return (species < 0 || (phrase->arguments[species].flags & SL_OPTIONAL)) && sl_phrase_find_shape(phrase) < 0 &&
           !(is_single && sl_document_find(&recipe->document, phrase->name, 0) >= 0);
}

static void settings(SlStudio *studio, SlRect *column)
{
    const SlRecipe *recipe = studio->recipe;
    SlShape shape;
    sl_cut_top(column, SL_GAP);
    const SlButton all = {"All settings", studio->form.shows_settings ? SL_ICON_DOWN : SL_ICON_PLUS, .flat = true};
    studio->form.shows_settings ^= sl_list_row(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), all, NULL);
    if (!studio->form.shows_settings) { return; }
    for (int i = 0; i < recipe->document.lines.count; i++) {
        const SlLine *line = recipe->document.lines.items[i];
        if (line->command && sl_line_species(recipe, line) < 0 && !sl_line_shape(recipe, line, &shape)) {
            sl_line_card(studio, column, i);
        }
    }
    const SlRecipeCommand *command = sl_command_menu(studio, sl_cut_row(column, SL_ROW_HEIGHT),
                                                     (SlButton){"Add a setting", .icon = SL_ICON_PLUS}, is_setting);
    const SlLineHints hints = sl_line_hints(studio, -1);
    if (command && sl_phrase_find_kind(&command->phrase, SL_ARG_FILE) >= 0) {
        studio->dialog.files.command = command;
        sl_open_dialog(studio, SL_DIALOG_CHOOSE);
    } else if (command) {
        sl_add_usual_line(studio, command, &hints);
    }
}

void sl_world_tab(SlStudio *studio, SlRect *column)
{
    readouts(studio, column);
    sl_plot(studio, column);
    sl_ui_begin_group(&studio->ui, SL_GROUP_UNDER_PLOT); // whose legend grows
    running(studio, column);
    physics(studio, column);
    settings(studio, column);
}
