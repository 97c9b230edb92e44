// Read-outs, the populations over time, the physics that all species share, and saving.
#include "input/choices.h"
#include "recipe/edit.h"
#include "studio/state.h"
#include "text/value.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TILE_HEIGHT = 42, PLOT_HEIGHT = 76, LEGEND_HEIGHT = 12, LEGEND_COLUMNS = 4, LARGEST_LEGEND = 12 };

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

// Species that are equally many would hide one another, so their lines are set side by side.
static float sidestep(const SlSample *sample, int species)
{
    int equals = 0;
    for (int other = 0; other < species; other++) {
        equals += sample->populations[other] == sample->populations[species];
    }
    return sample->populations[species] > 0 ? 2.0F * (equals % LARGEST_LEGEND) : 0;
}

static void plot_species(SlStudio *studio, SlRect area, int species, int most)
{
    const SlSample *samples = studio->readings.samples;
    const int count = studio->readings.sample_count;
    const float steps = (float)(samples[count - 1].step - samples[0].step);
    SlVector from = {area.x, 0};
    for (int i = 0; i < count; i++) {
        const int population = samples[i].populations[species];
        const bool is_level = i > 0 && i < count - 1 && population == samples[i - 1].populations[species] &&
                              population == samples[i + 1].populations[species];
        if (is_level) { continue; }
        const float along = count == 1 ? 1 : (float)(samples[i].step - samples[0].step) / steps;
        const float depth = area.height * (1 - (float)population / most) + sidestep(&samples[count - 1], species);
        const SlVector to = {area.x + area.width * along, area.y + fminf(depth, area.height)};
        if (i == 0) { from.y = to.y; }
        sl_draw_line(&studio->ui, from, to, 1.5F, sl_species_color(studio, species));
        from = to;
    }
}

static void populations(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const SlReadings *readings = &studio->readings;
    const int species_count = studio->recipe->species_count;
    if (species_count == 0 || readings->sample_count == 0) { return; }
    int most = 1;
    for (int i = 0; i < readings->sample_count; i++) {
        for (int species = 0; species < species_count; species++) {
            most = SL_MAX(most, readings->samples[i].populations[species]);
        }
    }
    sl_heading(ui, column, "POPULATIONS");
    const SlRect well = sl_cut_row(column, PLOT_HEIGHT);
    sl_draw_rect(ui, well, SL_CORNER, SL_COLOR_WELL);
    SlRect area = sl_rect_inset(well, 6, 5);
    sl_draw_text(ui, sl_cut_top(&area, 15), SL_TEXT_SMALL, SL_ALIGN_LEFT, SL_COLOR_DIM, sl_count_label(most).text);
    for (int line = 0; line <= 2; line++) {
        sl_draw_rect(ui, (SlRect){area.x, area.y + area.height * line / 2, area.width, 1}, 0, SL_COLOR_CONTROL);
    }
    for (int species = 0; species < species_count; species++) { plot_species(studio, area, species, most); }

    const SlSample *latest = &readings->samples[readings->sample_count - 1];
    for (int species = 0; species < species_count && species_count <= LARGEST_LEGEND; species++) {
        SlRect item = sl_cut_grid_cell(column, species, LEGEND_COLUMNS, LEGEND_HEIGHT);
        sl_ui_tip(ui, item, sl_title_case(studio->recipe->species[species].name).text, NULL);
        sl_cut_left(&item, 12);
        sl_draw_circle(ui, (SlVector){item.x - 7, item.y + item.height / 2}, 3.5F, 0,
                       sl_species_color(studio, species));
        sl_draw_text(ui, item, SL_TEXT_SMALL, SL_ALIGN_LEFT, SL_COLOR_DIM,
                     sl_count_label(latest->populations[species]).text);
    }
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
        sl_emit(studio, (SlAction){SL_ACTION_SET_SPEED, .speed = exp2f(shift)});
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

static void keeping(SlStudio *studio, SlRect *column)
{
    const bool records = studio->scene.status.is_recording;
    const struct {
        SlButton button;
        SlControl control;
    } buttons[] = {
        {{"Screenshot", .icon = SL_ICON_CAMERA}, SL_CONTROL_SCREENSHOT},
        {{records ? "Stop recording" : "Record", SL_ICON_RECORD, .tint = SL_COLOR_ERROR, .chosen = records},
         SL_CONTROL_RECORD},
        {{"Save world", .icon = SL_ICON_SAVE}, SL_CONTROL_SAVE_WORLD},
        {{"Save recipe", .icon = SL_ICON_RULES}, SL_CONTROL_SAVE_RECIPE},
    };
    sl_heading(&studio->ui, column, "KEEP");
    for (int i = 0; i < SL_COUNT_OF(buttons); i++) {
        sl_control_button(studio, sl_cut_grid_cell(column, i, 2, SL_ROW_HEIGHT), buttons[i].button, buttons[i].control,
                          0);
    }
}

void sl_world_tab(SlStudio *studio, SlRect *column)
{
    readouts(studio, column);
    populations(studio, column);
    running(studio, column);
    physics(studio, column);
    keeping(studio, column);
}
