// The tools, the parts, and the materials or species that they use.
#include "input/choices.h"
#include "recipe/edit.h"
#include "studio/state.h"
#include <string.h>

enum { TOOL_HEIGHT = 40, SWATCH_HEIGHT = 22, CAPTION_HEIGHT = 18, TOOLS_PER_ROW = 5, SWATCHES_PER_ROW = 3 };

SlButton sl_tool_button(SlTool tool)
{
    static const SlButton buttons[SL_TOOL_COUNT] = {
        [SL_TOOL_PAINT] = {"Paint", .icon = SL_ICON_BRUSH},
        [SL_TOOL_LINE] = {"Line", .icon = SL_ICON_LINE},
        [SL_TOOL_FLOOD] = {"Fill", .icon = SL_ICON_FLOOD},
        [SL_TOOL_ERASE] = {"Erase", .icon = SL_ICON_ERASE},
        [SL_TOOL_WIND] = {"Wind", .icon = SL_ICON_WIND},
        [SL_TOOL_GRAB] = {"Grab", .icon = SL_ICON_GRAB},
        [SL_TOOL_ADD] = {"Add", .icon = SL_ICON_ADD},
        [SL_TOOL_REMOVE] = {"Delete", .icon = SL_ICON_REMOVE},
        [SL_TOOL_ATTRACT] = {"Attract", .icon = SL_ICON_ATTRACT},
        [SL_TOOL_REPEL] = {"Repel", .icon = SL_ICON_REPEL},
        [SL_TOOL_PAN] = {"Move", .icon = SL_ICON_PAN},
        [SL_TOOL_BOX] = {"Box", .icon = SL_ICON_BOX},
        [SL_TOOL_ELLIPSE] = {"Oval", .icon = SL_ICON_ELLIPSE},
        [SL_TOOL_PICK] = {"Pick", .icon = SL_ICON_PICK},
        [SL_TOOL_SELECT] = {"Select", .icon = SL_ICON_SELECT},
        [SL_TOOL_STAMP] = {"Stamp", .icon = SL_ICON_STAMP},
        [SL_TOOL_PARTS] = {"Parts", .icon = SL_ICON_PARTS},
        [SL_TOOL_INSPECT] = {"Inspect", .icon = SL_ICON_INSPECT},
        [SL_TOOL_HEAT] = {"Heat", .icon = SL_ICON_FLAME},
        [SL_TOOL_COOL] = {"Cool", .icon = SL_ICON_SNOW},
    };
    return buttons[tool];
}

static void tool_buttons(SlStudio *studio, SlRect *column, bool for_particles)
{
    const SlTool in_hand = studio->brush.tool == SL_TOOL_STAMP ? SL_TOOL_SELECT : studio->brush.tool;
    for (int tool = 0, shown = 0; tool < SL_TOOL_COUNT; tool++) {
        const bool is_for_particles = sl_tool_moves_particles((SlTool)tool) || tool == SL_TOOL_INSPECT;
        if (is_for_particles != for_particles || tool == SL_TOOL_STAMP || tool == SL_TOOL_PARTS) { continue; }
        SlButton button = sl_tool_button((SlTool)tool);
        button.chosen = tool == (int)in_hand;
        sl_control_button(studio, sl_cut_grid_cell(column, shown++, TOOLS_PER_ROW, TOOL_HEIGHT), button,
                          SL_CONTROL_TOOL, tool);
    }
}

static void heat_switch(SlStudio *studio, SlRect row)
{
    const bool is_shown = studio->recipe->look.show_heat;
    const bool is_clicked = sl_switch(&studio->ui, row, (SlButton){"Show the heat", .chosen = is_shown});
    SlRecipe *edited = is_clicked ? sl_edit_begin(studio) : NULL;
    if (edited) { sl_edit_commit(studio, edited, sl_recipe_set(edited, "overlay %s", is_shown ? "none" : "heat")); }
}

static void settings(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlBrush *brush = &studio->brush;
    int *diameter = sl_brush_diameter(brush);
    float size = (float)*diameter;
    const bool is_outline = brush->tool == SL_TOOL_BOX || brush->tool == SL_TOOL_ELLIPSE;
    ui->disabled = !sl_tool_has_size(brush->tool);
    const SlLabel cells = sl_label("%d %s", *diameter, *diameter == 1 ? "cell" : "cells");
    const SlSlider size_slider = {sl_tool_draws_shape(brush->tool) ? "Thickness" : "Size",
                                  cells.text,
                                  1,
                                  SL_MAX_BRUSH_DIAMETER,
                                  2.5F,
                                  .whole = true,
                                  .binding = sl_studio_binding(studio, SL_CONTROL_BRUSH_SIZE, 1)};
    if (sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), size_slider, &size)) { *diameter = (int)size; }

    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlButton replace = {"Always cover what is there", .chosen = brush->replace,
                              .binding = sl_studio_binding(studio, SL_CONTROL_REPLACE, 0)};
    if (sl_tool_moves_particles(brush->tool)) {
        sl_slider(ui, row, (SlSlider){"Strength", .low = 0.1F, .high = 10, .power = 3}, &brush->strength);
    } else if (is_outline) {
        brush->is_filled ^= sl_switch(ui, row, (SlButton){"Filled", .chosen = brush->is_filled});
    } else if (brush->tool == SL_TOOL_ERASE) {
        brush->spares_particles ^= sl_switch(ui, row, (SlButton){"Particles too", .chosen = !brush->spares_particles});
    } else if (brush->tool == SL_TOOL_HEAT || brush->tool == SL_TOOL_COOL) {
        heat_switch(studio, row);
    } else if (sl_tool_uses_material(brush->tool) && sl_switch(ui, row, replace)) {
        sl_studio_control(studio, SL_CONTROL_REPLACE, 0);
    }
    ui->disabled = false;
}

static const char *group_of(const SlMaterialInfo *info) { return info->group[0] ? info->group : "yours"; }

// Takes the group's materials out of `left`, which has a bit for each id.
static void material_group(SlStudio *studio, SlRect *column, const char *group, uint64_t *left)
{
    SlUi *ui = &studio->ui;
    const SlBrush *brush = &studio->brush;
    sl_draw_text(ui, sl_cut_top(column, CAPTION_HEIGHT), SL_TEXT_SMALL, SL_ALIGN_LEFT, SL_COLOR_DIM,
                 sl_title_case(group).text);
    for (int id = 0, slot = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(studio->recipe->materials, id);
        if (!(*left >> id & 1) || strcmp(group_of(info), group) != 0) { continue; }
        *left ^= UINT64_C(1) << id;
        const SlLabel name = sl_title_case(info->name),
                      tip = sl_label("%s%s%s", name.text, info->description[0] ? ": " : "", info->description);
        const SlButton button = {name.text, .swatch = sl_opaque(info->color),
                                 .chosen = id == brush->material && sl_tool_uses_material(brush->tool), .tip = tip.text,
                                 .binding = sl_studio_binding(studio, SL_CONTROL_MATERIAL, id)};
        const bool is_wide = sl_text_width(ui, SL_TEXT_SMALL, name.text) >
                             sl_rect_part(*column, 0, SWATCHES_PER_ROW).width - SWATCH_HEIGHT;
        slot += is_wide && slot % SWATCHES_PER_ROW == SWATCHES_PER_ROW - 1;
        SlRect cell = sl_cut_grid_cell(column, slot, SWATCHES_PER_ROW, SWATCH_HEIGHT);
        slot += 1 + is_wide;
        if (is_wide) { cell.width += SL_GAP + cell.width; }
        if (sl_button(ui, cell, button)) { sl_studio_control(studio, SL_CONTROL_MATERIAL, id); }
    }
}

static void materials(SlStudio *studio, SlRect *column)
{
    const SlMaterials *all = studio->recipe->materials;
    uint64_t left = 0;
    for (int id = SL_EMPTY + 1; id < SL_MAX_MATERIALS; id++) {
        left |= (uint64_t)(sl_materials_info(all, id) != NULL) << id;
    }
    while (left) { material_group(studio, column, group_of(sl_materials_info(all, __builtin_ctzll(left))), &left); }
}

static void species(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlBrush *brush = &studio->brush;
    if (studio->recipe->species_count == 0) { return; }
    sl_heading(ui, column, "PARTICLES");
    tool_buttons(studio, column, true);
    for (int i = SL_ALL_SPECIES; i < studio->recipe->species_count; i++) {
        const bool is_all = i == SL_ALL_SPECIES;
        const SlLabel name = sl_title_case(is_all ? "all" : studio->recipe->species[i].name);
        const SlButton button = {name.text, .swatch = is_all ? SL_COLOR_DIM : sl_species_color(studio, i),
                                 .chosen = i == brush->species && sl_tool_uses_species(brush->tool),
                                 .binding = sl_studio_binding(studio, SL_CONTROL_NEXT_SPECIES, 1)};
        if (sl_button(ui, sl_cut_grid_cell(column, i + 1, SWATCHES_PER_ROW, SWATCH_HEIGHT), button)) {
            brush->species = i;
            if (!sl_tool_uses_species(brush->tool)) { brush->tool = SL_TOOL_ADD; }
        }
    }
}

static void whole_world(SlStudio *studio, SlRect *column)
{
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlButton start = {"Start from here", SL_ICON_FLAG, .tip = "Make Restart come back to what is there now"};
    sl_control_button(studio, sl_rect_part(row, 0, 2), start, SL_CONTROL_START_HERE, 0);
    sl_control_button(studio, sl_rect_part(row, 1, 2), (SlButton){"Clear all", .icon = SL_ICON_ERASE},
                      SL_CONTROL_CLEAR_ALL, 0);
}

void sl_build_tab(SlStudio *studio, SlRect *column)
{
    const SlTool tool = studio->brush.tool;
    sl_cut_top(column, SL_GAP);
    tool_buttons(studio, column, false);
    sl_part_buttons(studio, column);
    whole_world(studio, column);
    if (tool == SL_TOOL_PARTS) {
        sl_part_list(studio, column);
    } else if (tool == SL_TOOL_SELECT || tool == SL_TOOL_STAMP) {
        sl_selection_panel(studio, column);
    } else {
        sl_heading(&studio->ui, column, "BRUSH");
        settings(studio, column);
        materials(studio, column);
    }
    species(studio, column);
}
