// The tools, and the materials or species that they use.
#include "input/choices.h"
#include "studio/state.h"

enum { TOOL_HEIGHT = 40, SWATCH_HEIGHT = 22, TOOLS_PER_ROW = 5, SWATCHES_PER_ROW = 3 };

SlButton sl_tool_button(SlTool tool)
{
    static const SlButton buttons[SL_TOOL_COUNT] = {
        [SL_TOOL_PAINT] = {"Paint", .icon = SL_ICON_BRUSH},    [SL_TOOL_LINE] = {"Line", .icon = SL_ICON_LINE},
        [SL_TOOL_FLOOD] = {"Fill", .icon = SL_ICON_FLOOD},     [SL_TOOL_ERASE] = {"Erase", .icon = SL_ICON_ERASE},
        [SL_TOOL_WIND] = {"Wind", .icon = SL_ICON_WIND},       [SL_TOOL_ADD] = {"Add", .icon = SL_ICON_ADD},
        [SL_TOOL_REMOVE] = {"Delete", .icon = SL_ICON_REMOVE}, [SL_TOOL_ATTRACT] = {"Attract", .icon = SL_ICON_ATTRACT},
        [SL_TOOL_REPEL] = {"Repel", .icon = SL_ICON_REPEL},    [SL_TOOL_PAN] = {"Move", .icon = SL_ICON_PAN},
    };
    return buttons[tool];
}

static void settings(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlBrush *brush = &studio->brush;
    int *diameter = sl_brush_diameter(brush);
    float size = (float)*diameter;
    const SlLabel cells = sl_label("%d %s", *diameter, *diameter == 1 ? "cell" : "cells");
    const SlSlider size_slider = {"Size",
                                  cells.text,
                                  1,
                                  SL_MAX_BRUSH_DIAMETER,
                                  2.5F,
                                  .whole = true,
                                  .binding = sl_studio_binding(studio, SL_CONTROL_BRUSH_SIZE, 1)};
    if (sl_slider(ui, sl_cut_row(column, SL_ROW_HEIGHT), size_slider, &size)) { *diameter = (int)size; }

    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlButton replace = {"Replace what is there", .chosen = brush->replace,
                              .binding = sl_studio_binding(studio, SL_CONTROL_REPLACE, 0)};
    if (sl_tool_moves_particles(brush->tool)) {
        sl_slider(ui, row, (SlSlider){"Strength", .low = 0.1F, .high = 10, .power = 3}, &brush->strength);
    } else if (brush->tool == SL_TOOL_ERASE) {
        brush->spares_particles ^= sl_switch(ui, row, (SlButton){"Particles too", .chosen = !brush->spares_particles});
    } else if (sl_switch(ui, row, replace)) {
        sl_studio_control(studio, SL_CONTROL_REPLACE, 0);
    }
}

static void materials(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    const SlBrush *brush = &studio->brush;
    sl_heading(ui, column, "MATERIALS");
    for (int id = SL_EMPTY + 1, shown = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(studio->recipe->materials, id);
        if (!info) { continue; }
        const SlLabel name = sl_title_case(info->name);
        const SlButton button = {name.text, .swatch = sl_opaque(info->color),
                                 .chosen = id == brush->material && sl_tool_uses_material(brush->tool),
                                 .tip = name.text, .binding = sl_studio_binding(studio, SL_CONTROL_MATERIAL, id)};
        if (sl_button(ui, sl_cut_grid_cell(column, shown++, SWATCHES_PER_ROW, SWATCH_HEIGHT), button)) {
            sl_studio_control(studio, SL_CONTROL_MATERIAL, id);
        }
    }
}

static void species(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlBrush *brush = &studio->brush;
    if (studio->recipe->species_count == 0) { return; }
    sl_heading(ui, column, "PARTICLES");
    for (int i = SL_ALL_SPECIES; i < studio->recipe->species_count; i++) {
        const bool is_all = i == SL_ALL_SPECIES;
        const SlLabel name = sl_title_case(is_all ? "all" : studio->recipe->species[i].name);
        const SlButton button = {name.text, .swatch = is_all ? SL_COLOR_DIM : sl_species_color(studio, i),
                                 .chosen = i == brush->species && sl_tool_moves_particles(brush->tool),
                                 .binding = sl_studio_binding(studio, SL_CONTROL_NEXT_SPECIES, 1)};
        if (sl_button(ui, sl_cut_grid_cell(column, i + 1, SWATCHES_PER_ROW, SWATCH_HEIGHT), button)) {
            brush->species = i;
            if (!sl_tool_moves_particles(brush->tool)) { brush->tool = SL_TOOL_ADD; }
        }
    }
}

static void history(SlStudio *studio, SlRect *column)
{
    const SlStatus *status = &studio->scene.status;
    sl_heading(&studio->ui, column, "HISTORY");
    const SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlButton undo = {"Undo", SL_ICON_UNDO, .disabled = !status->can_undo};
    const SlButton redo = {"Redo", SL_ICON_REDO, .disabled = !status->can_redo};
    const SlButton clear = {"Clear", SL_ICON_CLOSE, .disabled = !status->can_undo && !status->can_redo};
    sl_control_button(studio, sl_rect_part(row, 0, 3), undo, SL_CONTROL_UNDO, 0);
    sl_control_button(studio, sl_rect_part(row, 1, 3), redo, SL_CONTROL_REDO, 0);
    sl_control_button(studio, sl_rect_part(row, 2, 3), clear, SL_CONTROL_CLEAR_HISTORY, 0);
}

void sl_brush_tab(SlStudio *studio, SlRect *column)
{
    sl_cut_top(column, SL_GAP);
    for (int tool = 0; tool < SL_TOOL_COUNT; tool++) {
        SlButton button = sl_tool_button((SlTool)tool);
        button.chosen = tool == (int)studio->brush.tool;
        sl_control_button(studio, sl_cut_grid_cell(column, tool, TOOLS_PER_ROW, TOOL_HEIGHT), button, SL_CONTROL_TOOL,
                          tool);
    }
    settings(studio, column);
    materials(studio, column);
    species(studio, column);
    history(studio, column);
}
