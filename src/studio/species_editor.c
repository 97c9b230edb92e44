// The list of species: adding, removing, recolouring and recounting them.
#include "base/color.h"
#include "recipe/edit.h"
#include "recipe/generator.h"
#include "studio/state.h"
#include <math.h>

enum { USUAL_POPULATION = 500, LEAST_COUNT_RANGE = 10000, DEGREES = 360, PERCENT = 100 };

static uint32_t color_of_sliders(const SlSpeciesEditor *editor)
{
    return sl_color_from_hsv(editor->hue / DEGREES, editor->saturation / PERCENT, editor->brightness / PERCENT);
}

static void read_color(SlSpeciesEditor *editor, uint32_t color)
{
    const float red = color >> 16 & 0xff, green = color >> 8 & 0xff, blue = color & 0xff;
    const float most = fmaxf(red, fmaxf(green, blue)), spread = most - fminf(red, fminf(green, blue));
    editor->brightness = PERCENT * most / UINT8_MAX;
    editor->saturation = spread > 0 ? PERCENT * spread / most : 0;
    if (spread == 0) { return; }
    const float sector = most == red     ? (green - blue) / spread
                         : most == green ? (blue - red) / spread + 2
                                         : (red - green) / spread + 4;
    editor->hue = fmodf(sector + 6, 6) * DEGREES / 6;
}

static void color_picker(SlStudio *studio, SlRect *column, int species)
{
    SlUi *ui = &studio->ui;
    SlSpeciesEditor *editor = &studio->species;
    const uint32_t color = sl_recipe_species_color(studio->recipe, species);
    if (color != color_of_sliders(editor)) { read_color(editor, color); }
    const struct {
        const char *label;
        float high, *value;
    } channels[] = {{"Hue", DEGREES, &editor->hue},
                    {"Saturation", PERCENT, &editor->saturation},
                    {"Brightness", PERCENT, &editor->brightness}};
    bool changed = false;
    for (int i = 0; i < SL_COUNT_OF(channels); i++) {
        const SlRect row = sl_rect_inset(sl_cut_row(column, SL_ROW_HEIGHT), SL_ROW_HEIGHT + SL_GAP, 0);
        const SlSlider slider = {channels[i].label, .high = channels[i].high, .whole = true, .color = sl_opaque(color)};
        changed |= sl_slider(ui, row, slider, channels[i].value);
    }
    SlRecipe *edited = changed ? sl_edit_begin(studio) : NULL;
    if (!edited) { return; }
    const uint32_t chosen = color_of_sliders(editor);
    sl_edit_commit(studio, edited, sl_recipe_recolor_species(edited, species, chosen));
}

// Commits the recipe, and brings the running world's count of one species in line with it.
static void commit_count(SlStudio *studio, SlRecipe *edited, int species, bool done)
{
    const SlSwarm swarm = {.species = species, .count = sl_recipe_species_population(edited, species)};
    if (sl_edit_commit(studio, edited, done)) {
        sl_emit_command(studio, (SlCommand){SL_COMMAND_RECOUNT, .swarm = swarm});
    }
}

// It acts on release: each value on the way would remove particles that the next cannot bring back.
static void count_slider(SlStudio *studio, SlRect rect, int species, const char *label)
{
    SlUi *ui = &studio->ui;
    const int population = sl_recipe_species_population(studio->recipe, species);
    const SlArgument *argument = sl_argument("particles", "N");
    const SlSlider slider = {label,
                             .high = SL_CLAMP(4.0F * population, LEAST_COUNT_RANGE, (float)argument->high),
                             .power = 2,
                             .whole = true,
                             .color = sl_species_color(studio, species),
                             .tip = argument->help,
                             .limit = (float)argument->high};
    float count = (float)population;
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    SlRecipe *edited =
        sl_slider(ui, rect, slider, &count) && (touch.released || !touch.held) ? sl_edit_begin(studio) : NULL;
    if (edited) { commit_count(studio, edited, species, sl_recipe_recount_species(edited, species, (int)count)); }
}

void sl_species_row(SlStudio *studio, SlRect *column, int species, const char *label)
{
    SlUi *ui = &studio->ui;
    SlSpeciesEditor *editor = &studio->species;
    SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlRect swatch = sl_cut_left(&row, SL_ROW_HEIGHT), cross = sl_cut_right(&row, SL_ROW_HEIGHT);
    const bool is_open = editor->is_recoloring && editor->recolored == species;
    if (sl_button(ui, swatch, (SlButton){.chosen = is_open, .tip = "Change its colour"})) {
        editor->is_recoloring = !is_open;
        editor->recolored = species;
    }
    sl_draw_rect(ui, sl_rect_inset(swatch, 5, 5), SL_ROW_HEIGHT, sl_species_color(studio, species));
    count_slider(studio, sl_rect_inset(row, SL_GAP, 0), species, label);
    if (is_open) { color_picker(studio, column, species); }

    const SlButton remove = {.icon = SL_ICON_CLOSE, .tint = SL_COLOR_DIM, .flat = true, .tip = "Remove this species"};
    SlRecipe *edited = sl_button(ui, cross, remove) ? sl_edit_begin(studio) : NULL;
    if (!edited) { return; }
    sl_edit_commit(studio, edited, sl_recipe_remove_species(edited, species));
    editor->is_recoloring = false;
}

// A species without rules would only lie there, so it gets random ones with each of the others.
static bool give_rules(SlRecipe *recipe, int species, uint64_t seed)
{
    SlRecipe *generated = sl_recipe_copy(recipe);
    SL_ARRAY(SlRule) rules = {0};
    bool done = generated && sl_generate_rules(generated, 0, seed) && SL_ARRAY_APPEND(&rules, &recipe->rule_list);
    for (int i = 0; done && i < generated->rule_count; i++) {
        const SlRule rule = generated->rules[i];
        if (rule.mover == species || rule.source == species) { done = SL_ARRAY_ADD(&rules, rule); }
    }
    done = done && sl_recipe_set_rules(recipe, rules.items, rules.count);
    SL_ARRAY_FREE(&rules);
    sl_recipe_release(generated);
    return done;
}

static void add_species(SlStudio *studio)
{
    SlRecipe *edited = sl_edit_begin(studio);
    if (!edited) { return; }
    const int mean = sl_recipe_particle_count(edited) / SL_MAX(edited->species_count, 1);
    const int species = sl_recipe_add_species(edited, mean > 0 ? mean : USUAL_POPULATION);
    commit_count(studio, edited, species, species >= 0 && give_rules(edited, species, sl_fresh_seed(studio)));
}

void sl_species_editor(SlStudio *studio, SlRect *column)
{
    const int count = studio->recipe->species_count;
    sl_heading(&studio->ui, column, "SPECIES");
    for (int species = 0; species < count; species++) {
        sl_species_row(studio, column, species, sl_title_case(studio->recipe->species[species].name).text);
    }
    const SlButton add = {"Add a species", SL_ICON_PLUS, .disabled = count == SL_MAX_SPECIES};
    if (sl_button(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), add)) { add_species(studio); }
}
