// The species one by one, each with the sentences about it.
#include "recipe/edit.h"
#include "studio/state.h"
#include <stdio.h>
#include <string.h>

enum { SPECIES_HEIGHT = 28, MOST_SENTENCES = 200 };

static bool is_about_a_species(const SlRecipe *recipe, const SlRecipeCommand *command)
{
    (void)recipe;
    return sl_phrase_find_kind(&command->phrase, SL_ARG_SPECIES) >= 0;
}

static void rename_species(SlStudio *studio, int species, char *name)
{
    for (char *space = name; (space = strchr(space, ' '));) { *space = '-'; }
    SlRecipe *edited = sl_edit_begin(studio);
    if (!edited) { return; }
    if (sl_recipe_rename_species(edited, species, name)) {
        sl_edit_commit(studio, edited, true);
        return;
    }
    const char *cause = sl_recipe_find_species(edited, name) >= 0
                            ? "another species has that name"
                            : "a name starts with a letter, and has only a to z, digits, '_' and '-'";
    sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "It cannot be called '%s': %s", name, cause));
    sl_recipe_release(edited);
}

// Returns how many there are, whether or not they are shown.
static int sentences(SlStudio *studio, SlRect *column, int species, bool of_forces, bool shows)
{
    const SlRecipe *recipe = studio->recipe;
    const SlDocument *document = &recipe->document;
    const SlRecipeCommand *rule = sl_find_command("rule"), *particles = sl_find_command("particles");
    int count = 0;
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        const int subject = sl_line_species(recipe, line);
        // A hunter's page has the line by which it eats, though that is about its prey.
        const bool belongs =
            of_forces ? subject == species : subject >= 0 && sl_line_names_species(line, recipe->species[species].name);
        const bool is_on_slider =
            line->command == particles && studio->form.line != i && !sl_shape_at(studio, i, &(SlShape){0});
        if ((line->command == rule) != of_forces || !belongs || is_on_slider) { continue; }
        if (count++ < MOST_SENTENCES && (shows || studio->form.line == i)) { sl_line_card(studio, column, i); }
    }
    return count;
}

static void species_page(SlStudio *studio, SlRect *column, int species)
{
    SlUi *ui = &studio->ui;
    if (!studio->scene.status.is_replay) {
        char name[SL_NAME_SIZE];
        snprintf(name, sizeof name, "%s", studio->recipe->species[species].name);
        SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
        sl_draw_text(ui, sl_cut_left(&row, 2 * SL_ROW_HEIGHT), SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_DIM, "Name");
        if (sl_text_field(ui, row, (SlTextField){0}, name, sizeof name)) { rename_species(studio, species, name); }
        sl_species_row(studio, column, species, "At the start");
    }
    sentences(studio, column, species, false, true);
    const int forces = sentences(studio, column, species, true, studio->form.shows_forces);
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlRecipeCommand *command = sl_command_menu(
        studio, sl_rect_part(row, 0, 2), (SlButton){"Add a sentence", .icon = SL_ICON_PLUS}, is_about_a_species);
    if (command) {
        const SlLineHints hints = sl_line_hints(studio, species);
        sl_add_usual_line(studio, command, &hints);
    }
    const SlLabel label =
        sl_label("%s %d force%s", studio->form.shows_forces ? "Hide" : "Show", forces, forces == 1 ? "" : "s");
    if (forces > 0) {
        studio->form.shows_forces ^= sl_button(ui, sl_rect_part(row, 1, 2), (SlButton){label.text, .flat = true});
    }
    sl_cut_top(column, 2 * SL_GAP);
}

void sl_life_tab(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const SlRecipe *recipe = studio->recipe;
    if (!studio->scene.status.is_replay) { sl_starters(studio, column); }
    sl_heading(ui, column, "SPECIES");
    if (recipe->species_count == 0) { sl_note(ui, column, "Nothing lives here yet."); }
    const int open = studio->form.species;
    for (int species = 0; species < recipe->species_count; species++) {
        const SlLabel name = sl_title_case(recipe->species[species].name);
        const SlButton button = {name.text, .swatch = sl_species_color(studio, species), .chosen = species == open,
                                 .flat = true};
        const SlLabel count = sl_count_label(studio->readings.populations[species]);
        if (sl_list_row(ui, sl_cut_row(column, SPECIES_HEIGHT), button, count.text)) {
            studio->form.species = species == open ? -1 : species;
        }
        if (species == open) { species_page(studio, column, species); }
    }
    if (recipe->species_count > 0) { sl_plot(studio, column); }
}
