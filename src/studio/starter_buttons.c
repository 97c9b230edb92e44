// The buttons that bring life to a world with one click.
#include "recipe/starters.h"
#include "studio/state.h"

enum { BUTTON_HEIGHT = 40, LEAST_PASTURE = 50 }; // the grass must cover one cell in so many

static void add_starter(SlStudio *studio, SlStarter starter)
{
    const SlRecipe *recipe = studio->recipe;
    const int grass = sl_materials_find(recipe->materials, "grass");
    int cells[SL_MAX_MATERIALS];
    sl_frame_count_cells(studio->scene.frame, cells);
    const SlStarterDesc desc = {starter, studio->form.species,
                                .has_grass =
                                    grass >= 0 && cells[grass] > recipe->columns * recipe->rows / LEAST_PASTURE};
    SlBuffer messages = {0};
    SlRecipe *edited = sl_edit_begin(studio);
    const int species = edited ? sl_recipe_add_starter(edited, desc, &messages) : -1;
    if (!edited || !sl_commit_lines(studio, edited, species >= 0, &messages)) { return; }
    if (edited->layer_count > recipe->layer_count) {
        sl_emit_command(studio,
                        sl_box_command(recipe, (SlCellBox){0, 0, recipe->columns - 1, recipe->rows - 1}, grass, false));
    }
    studio->form.line = SL_NO_LINE;
    sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Added %s. Click its name to read and change how it lives",
                                        edited->species[species].name));
}

void sl_starters(SlStudio *studio, SlRect *column)
{
    static const SlButton buttons[SL_STARTERS] = {
        [SL_STARTER_GRAZER] = {"Grazer", SL_ICON_GRASS,
                               .tip = "A herd that breeds and evolves. It eats grass, which a top view is given; with "
                                      "none it lives on light"},
        [SL_STARTER_PREDATOR] = {"Predator", SL_ICON_FANGS,
                                 .tip = "Hunts the species that is open, or else the grazers"},
        [SL_STARTER_DISEASE] = {"Disease", SL_ICON_GERM,
                                .tip = "Spreads by touch in the species that is open, or else in the first"},
        [SL_STARTER_BODY] = {"Body", SL_ICON_CHAIN, .tip = "Worms that grow by gathering crumbs"},
    };
    sl_heading(&studio->ui, column, "ADD LIFE");
    for (int i = 0; i < SL_STARTERS; i++) {
        if (sl_button(&studio->ui, sl_cut_grid_cell(column, i, SL_STARTERS, BUTTON_HEIGHT), buttons[i])) {
            add_starter(studio, (SlStarter)i);
        }
    }
}
