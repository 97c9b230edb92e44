// How the world is drawn. The look is part of the recipe, so screenshots and video share it.
#include "recipe/edit.h"
#include "studio/sentences.h"
#include "studio/state.h"
#include "widgets/menu.h"
#include <math.h>

enum { LARGEST_RADIUS = 12, PALETTE_DOTS = 8, DOT_PITCH = 14, PALETTE_HEIGHT = 26, PER_ROW = 3, COLORINGS_PER_ROW = 2 };

static const struct {
    const char *name;
    SlLighting lighting;
} LIGHTINGS[] = {
    {"Plain", {SL_NO_COLOR, SL_NO_COLOR, {SL_BACKGROUND, SL_BACKGROUND}}},
    {"Day", {0xfff6e4, 0x909ab4, {0x3c80d0, 0xc4dcec}}},
    {"Dusk", {0xd8a898, 0x585878, {0x181c48, 0xd87858}}},
    {"Night", {0x7888b8, 0x384060, {0x0c1430, 0x304470}}},
    {"Deep sea", {SL_NO_COLOR, SL_NO_COLOR, {0x08243c, 0x02060e}}},
    {"Cave", {SL_NO_COLOR, 0x181820, {0x282428, 0x282428}}},
};

static bool share_slider(SlUi *ui, SlRect *column, const char *label, float *share)
{
    float percent = *share * 100;
    const SlLabel text = *share > 0 ? sl_label("%.0f%%", percent) : sl_label("Off");
    if (!sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlSlider){label, text.text, .high = 100, .whole = true},
                   &percent)) {
        return false;
    }
    *share = percent / 100;
    return true;
}

static bool offer_coloring(SlStudio *studio, SlRect *column, int *place, const char *name, SlLook *look,
                           SlColoring coloring, SlTrait trait)
{
    SlLook offered = *look;
    offered.coloring = coloring;
    offered.trait = trait;
    if (!sl_recipe_can_color(studio->recipe, &offered)) { return false; }
    const SlButton button = {name, .chosen = look->coloring == coloring && sl_traits_equal(look->trait, trait),
                             .tip = name};
    if (!sl_button(&studio->ui, sl_cut_grid_cell(column, (*place)++, COLORINGS_PER_ROW, SL_ROW_HEIGHT), button)) {
        return false;
    }
    *look = offered;
    return true;
}

static bool colorings(SlStudio *studio, SlRect *column, SlLook *look)
{
    static const char *const names[] = {[SL_COLOR_BY_SPECIES] = "Species",
                                        [SL_COLOR_BY_SPEED] = "Speed",
                                        [SL_COLOR_BY_ENERGY] = "Energy",
                                        [SL_COLOR_BY_AGE] = "Age"};
    const SlRecipe *recipe = studio->recipe;
    sl_heading(&studio->ui, column, "COLOUR BY");
    bool changed = false;
    int place = 0;
    for (int i = 0; i < SL_COUNT_OF(names); i++) {
        changed |= offer_coloring(studio, column, &place, names[i], look, (SlColoring)i, (SlTrait){0});
    }
    for (int i = 0; i < recipe->trait_count; i++) {
        const SlSentence name = sl_trait_title(recipe, recipe->traits[i]);
        changed |= offer_coloring(studio, column, &place, name.text, look, SL_COLOR_BY_TRAIT, recipe->traits[i]);
    }
    return changed;
}

// A grid of buttons for the choices of an argument.
static bool choose(SlUi *ui, SlRect *column, const SlArgument *argument, int per_row, int *chosen)
{
    const int before = *chosen;
    for (int i = 0; argument->choices[i].name; i++) {
        const SlLabel name = sl_title_case(argument->choices[i].name);
        const SlButton button = {name.text, .chosen = i == before, .tip = argument->help};
        if (sl_button(ui, sl_cut_grid_cell(column, i, per_row, SL_ROW_HEIGHT), button)) { *chosen = i; }
    }
    return *chosen != before;
}

static bool light(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    sl_heading(ui, column, "LIGHT");
    bool changed = false;
    for (int i = 0; i < SL_COUNT_OF(LIGHTINGS); i++) {
        const bool is_chosen = memcmp(&look->lighting, &LIGHTINGS[i].lighting, sizeof look->lighting) == 0;
        if (sl_button(ui, sl_cut_grid_cell(column, i, PER_ROW, SL_ROW_HEIGHT),
                      (SlButton){LIGHTINGS[i].name, .chosen = is_chosen})) {
            look->lighting = LIGHTINGS[i].lighting;
            changed = true;
        }
    }
    sl_heading(ui, column, "QUALITY");
    int quality = (int)look->quality;
    changed |= choose(ui, column, sl_argument("quality", "LEVEL"), SL_QUALITY_BEST + 1, &quality);
    look->quality = (SlQuality)quality;
    return changed;
}

static bool argument_slider(SlUi *ui, SlRect *column, const char *label, const SlArgument *argument, float *value)
{
    const SlSlider slider = {label, .low = (float)argument->low, .high = (float)argument->high, .power = 2,
                             .tip = argument->help};
    return sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), slider, value);
}

static bool one_species(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    const SlRecipe *recipe = studio->recipe;
    if (recipe->species_count == 0) { return false; }
    sl_heading(ui, column, "ONE SPECIES");
    SlMenuItems list = {0};
    for (int i = 0; i < recipe->species_count; i++) {
        sl_menu_add(&list, recipe->species[i].name)->swatch = sl_species_color(studio, i);
    }
    const int species = SL_MIN(studio->styled_species, recipe->species_count - 1);
    const int picked = sl_drop_down(ui, sl_cut_row(column, SL_ROW_HEIGHT), &list, species, NULL);
    if (picked >= 0) { studio->styled_species = picked; }
    SlStyle *style = &look->styles[species];
    int figure = (int)style->figure;
    bool changed = choose(ui, column, sl_argument("shape", "NAME"), PER_ROW, &figure);
    style->figure = (SlFigure)figure;
    changed |= argument_slider(ui, column, "Scale", sl_argument("size", "FACTOR"), &style->size);
    changed |= share_slider(ui, column, "Shine", &style->shine);
    changed |= argument_slider(ui, column, "Soft body", sl_argument("body", "PIXELS"), &style->body);
    return changed;
}

static bool particles(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    sl_heading(ui, column, "PARTICLES");
    const SlArgument *radius = sl_argument("radius", "PIXELS");
    const SlSlider size = {"Size", .low = (float)radius->low, .high = LARGEST_RADIUS, .power = 2, .tip = radius->help};
    bool changed = sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), size, &look->radius);
    float glow = look->glow < 0 ? studio->scene.usual_glow : look->glow;
    if (share_slider(ui, column, "Glow", &glow)) {
        look->glow = glow;
        changed = true;
    }
    changed |= share_slider(ui, column, "Trails", &look->trails);
    return changed;
}

// The colours that this world's species would have.
static void preview_palette(SlStudio *studio, SlRect rect, int palette)
{
    for (int species = SL_MIN(studio->recipe->species_count, PALETTE_DOTS) - 1; species >= 0; species--) {
        const SlRect dot = sl_rect_centered(sl_cut_right(&rect, DOT_PITCH), 10, 10);
        sl_draw_rect(&studio->ui, dot, dot.width, sl_opaque(sl_recipe_color_in(studio->recipe, species, palette)));
    }
}

static bool palettes(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    const int before = look->palette;
    sl_heading(ui, column, "PALETTE");
    for (int palette = 0; sl_palette_name(palette); palette++) {
        const SlRect row = sl_cut_row(column, PALETTE_HEIGHT), inside = sl_rect_inset(row, 2 * SL_GAP, 0);
        if (sl_button(ui, row, (SlButton){.chosen = palette == before})) { look->palette = palette; }
        sl_draw_text(ui, inside, SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_TEXT,
                     sl_title_case(sl_palette_name(palette)).text);
        preview_palette(studio, inside, palette);
    }
    return look->palette != before;
}

static bool overlays(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    sl_heading(ui, column, "OVERLAY");
    const bool wind =
        sl_switch(ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlButton){"Show the wind", .chosen = look->show_wind});
    const bool heat =
        sl_switch(ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlButton){"Show the heat", .chosen = look->show_heat});
    if (!wind && !heat) { return false; }
    look->show_wind = wind && !look->show_wind;
    look->show_heat = heat && !look->show_heat;
    return true;
}

void sl_look_tab(SlStudio *studio, SlRect *column)
{
    const bool is_replay = studio->scene.status.is_replay;
    SlLook look = studio->recipe->look;
    bool changed = particles(studio, column, &look);
    changed |= colorings(studio, column, &look);
    changed |= light(studio, column, &look);
    changed |= one_species(studio, column, &look);
    changed |= palettes(studio, column, &look);
    // A recording holds these only where they were shown then, so a replay has no switches for them.
    if (!is_replay) { changed |= overlays(studio, column, &look); }
    if (changed && is_replay) {
        studio->replay_look = look;
        studio->has_replay_look = true;
    }
    SlRecipe *edited = changed && !is_replay ? sl_edit_begin(studio) : NULL;
    if (!edited) { return; }
    sl_edit_commit(studio, edited, sl_recipe_set_look(edited, &look));
}
