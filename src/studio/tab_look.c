// How the world is drawn. The look is part of the recipe, so screenshots and video share it.
#include "recipe/edit.h"
#include "studio/state.h"
#include <math.h>

enum { LARGEST_RADIUS = 12, PALETTE_DOTS = 8, DOT_PITCH = 14, PALETTE_HEIGHT = 26 };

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

static bool particles(SlStudio *studio, SlRect *column, SlLook *look)
{
    static const char *const colorings[] = {[SL_COLOR_BY_SPECIES] = "Species", [SL_COLOR_BY_SPEED] = "Speed"};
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
    int coloring = (int)look->coloring;
    changed |=
        sl_choice(ui, sl_cut_row(column, SL_ROW_HEIGHT), "Colour by", colorings, SL_COUNT_OF(colorings), &coloring);
    look->coloring = (SlColoring)coloring;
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

static bool air(SlStudio *studio, SlRect *column, SlLook *look)
{
    SlUi *ui = &studio->ui;
    sl_heading(ui, column, "AIR");
    const bool toggled =
        sl_switch(ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlButton){"Show the wind", .chosen = look->show_wind});
    look->show_wind ^= toggled;
    return toggled;
}

void sl_look_tab(SlStudio *studio, SlRect *column)
{
    const bool is_replay = studio->scene.status.is_replay;
    SlLook look = studio->recipe->look;
    bool changed = particles(studio, column, &look);
    changed |= palettes(studio, column, &look);
    // A recording holds the wind only where it was shown then, so a replay has no switch for it.
    if (!is_replay) { changed |= air(studio, column, &look); }
    if (changed && is_replay) {
        studio->replay_look = look;
        studio->has_replay_look = true;
    }
    SlRecipe *edited = changed && !is_replay ? sl_edit_begin(studio) : NULL;
    if (!edited) { return; }
    sl_edit_commit(studio, edited, sl_recipe_set_look(edited, &look));
}
