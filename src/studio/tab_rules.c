// Everything about the particles' rules: the editor, the generators, the clipboard and the species.
#include "recipe/generator.h"
#include "studio/state.h"

enum { GENERATORS_PER_ROW = 3 };

static void generators(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    sl_heading(ui, column, "GENERATE");
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    sl_control_button(studio, sl_rect_part(row, 0, 2), (SlButton){"Randomise", .icon = SL_ICON_DICE},
                      SL_CONTROL_RANDOMISE, 0);
    sl_control_button(studio, sl_rect_part(row, 1, 2), (SlButton){"Mutate", .icon = SL_ICON_MUTATE}, SL_CONTROL_MUTATE,
                      0);
    for (int i = 0, slot = 0; sl_generator_name(i); i++) {
        const SlLabel name = sl_title_case(sl_generator_name(i)), tip = sl_label("New rules: %s", sl_generator_name(i));
        const SlButton button = {name.text, .chosen = i == studio->rules.generator, .tip = tip.text};
        SlRect cell = sl_cut_grid_cell(column, slot++, GENERATORS_PER_ROW, SL_ROW_HEIGHT);
        if (sl_text_width(ui, SL_TEXT_SMALL, name.text) > cell.width && slot % GENERATORS_PER_ROW != 0) {
            cell.width += SL_GAP + cell.width;
            slot++;
        }
        if (sl_button(ui, cell, button)) {
            studio->rules.generator = i;
            sl_randomise_rules(studio);
        }
    }
}

static void clipboard(SlStudio *studio, SlRect *column)
{
    sl_heading(&studio->ui, column, "CLIPBOARD");
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    // Not as its key does it, which copies cells while any are selected.
    const SlButton copy = {"Copy recipe", .binding = sl_studio_binding(studio, SL_CONTROL_COPY, 0)};
    if (sl_button(&studio->ui, sl_rect_part(row, 0, 3), copy)) {
        sl_emit(studio, (SlAction){SL_ACTION_CONTROL, .control = SL_CONTROL_COPY});
    }
    sl_control_button(studio, sl_rect_part(row, 1, 3), (SlButton){.label = "Copy rules"}, SL_CONTROL_COPY_RULES, 0);
    sl_control_button(studio, sl_rect_part(row, 2, 3), (SlButton){.label = "Paste"}, SL_CONTROL_PASTE, 0);
}

void sl_rules_tab(SlStudio *studio, SlRect *column)
{
    const bool has_species = studio->recipe->species_count > 0;
    sl_cut_top(column, 2 * SL_GAP);
    if (has_species) {
        sl_rule_editor(studio, column);
    } else {
        sl_note(&studio->ui, column, "This world has no particles. Add a species to bring it to life.");
    }
    if (!studio->scene.status.is_replay) {
        if (has_species) { generators(studio, column); }
        sl_species_editor(studio, column);
    }
    clipboard(studio, column);
}
