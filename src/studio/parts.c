// Parts: the lines that have a shape, such as spouts, fans and what lies there at the start. Their list and buttons.
#include "studio/state.h"
#include <string.h>

enum { BUTTON_HEIGHT = 40, MOST_LISTED = 200 };

static const struct {
    SlButton button;
    const char *command;
    bool removes;
} usual_parts[] = {
    {{"Spout", SL_ICON_SPOUT, .tip = "Pours a material for ever"}, "pour", false},
    {{"Drain", SL_ICON_DRAIN, .tip = "Takes away whatever reaches it"}, "pour", true},
    {{"Fan", SL_ICON_WIND, .tip = "Blows the air"}, "wind", false},
    {{"Heater", SL_ICON_HEATER,
      .tip = "Holds the cells in it at a temperature. Put it on metal or water: wall and air take no heat"},
     "heater",
     false},
};

bool sl_line_shape(const SlRecipe *recipe, const SlLine *line, SlShape *shape)
{
    const int index = line->command ? sl_phrase_find_shape(&line->command->phrase) : -1;
    if (index < 0 || !line->words[index].text) { return false; }
    const SlWord *word = &line->words[index];
    *shape = (SlShape){.kind = (SlShapeKind)(SL_SHAPE_RECT + word->bits)};
    for (int i = 0; i < sl_argument_count(&word->argument->choices[word->bits]); i++) {
        shape->values[i] = (float)sl_recipe_word_number(recipe, &line->words[word->inner + i]);
    }
    return true;
}

static bool has_shape(const SlRecipe *recipe, const SlRecipeCommand *command)
{
    const bool lacks_species = recipe->species_count == 0 && sl_phrase_find_kind(&command->phrase, SL_ARG_SPECIES) >= 0;
    return sl_phrase_find_shape(&command->phrase) >= 0 && !lacks_species;
}

static void take_in_hand(SlStudio *studio, const SlRecipeCommand *command, bool removes)
{
    const bool is_fixed = sl_materials_info(studio->recipe->materials, studio->brush.material)->fixed;
    const bool pours = command == sl_find_command("pour");
    studio->brush.tool = SL_TOOL_PARTS;
    studio->form.line = SL_NO_LINE;
    studio->parts = (SlPartEditor){.in_hand = command,
                                   .material = removes             ? SL_EMPTY
                                               : pours && is_fixed ? SL_WATER
                                                                   : studio->brush.material};
    sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Click in the world to place it, or drag to give it a size"));
}

void sl_part_buttons(SlStudio *studio, SlRect *column)
{
    enum { COUNT = SL_COUNT_OF(usual_parts) + 2 };
    const SlPartEditor *parts = &studio->parts;
    sl_heading(&studio->ui, column, "PARTS");
    const SlRect row = sl_cut_row(column, BUTTON_HEIGHT);
    for (int i = 0; i < SL_COUNT_OF(usual_parts); i++) {
        const SlRecipeCommand *command = sl_find_command(usual_parts[i].command);
        SlButton button = usual_parts[i].button;
        button.disabled = !command;
        button.chosen = command && parts->in_hand == command && (parts->material == SL_EMPTY) == usual_parts[i].removes;
        if (sl_button(&studio->ui, sl_rect_part(row, i, COUNT), button)) {
            take_in_hand(studio, command, usual_parts[i].removes);
        }
    }
    const SlButton more = {"More", SL_ICON_PLUS, .tip = "Shapes that the world starts with"};
    const SlRecipeCommand *command = sl_command_menu(studio, sl_rect_part(row, COUNT - 2, COUNT), more, has_shape);
    if (command) { take_in_hand(studio, command, false); }
    const SlButton edit = {"Edit", SL_ICON_PARTS, .chosen = studio->brush.tool == SL_TOOL_PARTS && !parts->in_hand};
    sl_control_button(studio, sl_rect_part(row, COUNT - 1, COUNT), edit, SL_CONTROL_TOOL, SL_TOOL_PARTS);
}

void sl_part_list(SlStudio *studio, SlRect *column)
{
    const SlDocument *document = &studio->recipe->document;
    SlShape shape;
    sl_heading(&studio->ui, column, "IN THIS WORLD");
    // The chosen part comes first, so that its form is in view however long the list is.
    const int chosen = studio->form.line;
    const bool has_chosen = sl_shape_at(studio, chosen, &shape);
    if (has_chosen) { sl_line_card(studio, column, chosen); }
    int count = 0;
    for (int i = 0; i < document->lines.count && count < MOST_LISTED; i++) {
        if (i == chosen || !sl_shape_at(studio, i, &shape)) { continue; }
        sl_line_card(studio, column, i);
        count++;
    }
    if (count == 0 && !has_chosen) { sl_note(&studio->ui, column, "This world has no parts yet."); }
}
