// A recipe as text.
#include "base/value.h"
#include "recipe/edit.h"
#include "recipe/files.h"
#include "recipe/language.h"
#include <inttypes.h>
#include <string.h>

static void add_number(SlBuffer *text, float value) { sl_buffer_printf(text, " %s", sl_float_text(value).text); }
static void end_line(SlBuffer *text) { sl_buffer_add(text, "\n", 1); }

static void add_last_number(SlBuffer *text, float value)
{
    add_number(text, value);
    end_line(text);
}

static void write_setting(SlBuffer *text, const char *command, float value)
{
    sl_buffer_printf(text, "%s", command);
    add_last_number(text, value);
}

static void start_paragraph(SlBuffer *text, int line_count)
{
    if (line_count > 0) { end_line(text); }
}

static void add_shape(SlBuffer *text, const SlShape *shape)
{
    const SlShapeSyntax *syntax = &sl_shape_syntax[shape->kind];
    if (syntax->name) { sl_buffer_printf(text, " %s", syntax->name); }
    for (int i = 0; i < syntax->count; i++) { add_number(text, shape->values[i]); }
}

static const char *material_name(const SlRecipe *recipe, int id)
{
    return sl_materials_info(recipe->materials, id)->name;
}

// Every species gets a `color` line, which keeps their order and those that have no particles.
static void write_species(const SlRecipe *recipe, SlBuffer *text)
{
    sl_buffer_printf(text, "law %s", sl_law_name(recipe->law));
    if (recipe->law == SL_LAW_TENT) { add_number(text, recipe->core); }
    end_line(text);
    write_setting(text, "friction", recipe->friction);
    start_paragraph(text, recipe->species_count);
    for (const SlSpecies *species = recipe->species; species < recipe->species + recipe->species_count; species++) {
        sl_buffer_printf(text, "color %s %06" PRIx32 "\n", species->name, species->color);
        if (species->friction >= 0) {
            sl_buffer_printf(text, "friction %s %s\n", sl_float_text(species->friction).text, species->name);
        }
    }
}

static void write_rule_lines(const SlRecipe *recipe, SlBuffer *text)
{
    start_paragraph(text, recipe->rule_count);
    for (int i = 0; i < recipe->rule_count; i++) {
        const SlRule *rule = &recipe->rules[i];
        sl_buffer_printf(text, "rule %s %s", recipe->species[rule->mover].name, recipe->species[rule->source].name);
        add_number(text, rule->first);
        add_number(text, rule->second);
        add_last_number(text, rule->peak);
    }
}

void sl_recipe_write_rules(const SlRecipe *recipe, SlBuffer *text)
{
    write_species(recipe, text);
    write_rule_lines(recipe, text);
}

static void write_look(const SlLook *look, SlBuffer *text)
{
    write_setting(text, "radius", look->radius);
    if (look->glow >= 0) { write_setting(text, "glow", look->glow); }
    if (look->trails > 0) { write_setting(text, "trails", look->trails); }
    if (look->coloring) { sl_buffer_printf(text, "coloring %s\n", sl_coloring_names[look->coloring]); }
    if (look->palette) { sl_buffer_printf(text, "palette %s\n", sl_palette_name(look->palette)); }
    if (look->show_wind) { sl_buffer_printf(text, "overlay %s\n", sl_overlay_names[look->show_wind]); }
}

static void write_placements(const SlRecipe *recipe, SlBuffer *text)
{
    start_paragraph(text, recipe->placement_count);
    for (int i = 0; i < recipe->placement_count; i++) {
        const SlPlacement *placement = &recipe->placements[i];
        sl_buffer_printf(text, "particles %s %d", recipe->species[placement->species].name, placement->count);
        add_shape(text, &placement->shape);
        end_line(text);
    }
}

static void write_file_line(const SlRecipeFile *file, const char *name, SlBuffer *text)
{
    static const char *const commands[] = {"materials", "picture", "cells"};
    sl_buffer_printf(text, "%s \"", commands[file->kind]);
    for (const char *at = name; *at; at++) {
        if (*at == '"') { sl_buffer_add(text, at, 1); }
        sl_buffer_add(text, *at == '\n' || *at == '\r' ? "?" : at, 1);
    }
    sl_buffer_printf(text, "\"\n");
}

static void write_fill(const SlRecipe *recipe, const char *command, const SlFill *fill, SlBuffer *text)
{
    sl_buffer_printf(text, "%s %s", command, material_name(recipe, fill->material));
    add_shape(text, &fill->shape);
    if (fill->chance < 1) { add_number(text, fill->chance); }
    end_line(text);
}

// Materials files come first, then the pictures among the fills; a pack relies on that order.
static void write_layers(const SlRecipe *recipe, const char *const *names, SlBuffer *text)
{
    const SlRecipeFiles *files = recipe->files;
    for (int i = 1; i < files->count; i++) {
        if (files->list[i].kind == SL_FILE_MATERIALS) { write_file_line(&files->list[i], names[i], text); }
    }
    for (int i = 0; i < recipe->layer_count; i++) {
        const SlLayer *layer = &recipe->layers[i];
        if (!layer->image) { write_fill(recipe, "fill", &layer->fill, text); }
        for (int j = 1; j < files->count; j++) {
            if (layer->image == &files->list[j].image) { write_file_line(&files->list[j], names[j], text); }
        }
    }
}

static void write_sand(const SlRecipe *recipe, const char *const *names, SlBuffer *text)
{
    sl_buffer_printf(text, "\ncell %d\n", recipe->cell);
    write_layers(recipe, names, text);
    for (int i = 0; i < recipe->pour_count; i++) { write_fill(recipe, "pour", &recipe->pours[i], text); }
    for (int i = 0; i < recipe->fan_count; i++) {
        sl_buffer_printf(text, "wind");
        add_number(text, recipe->fans[i].vx);
        add_number(text, recipe->fans[i].vy);
        add_shape(text, &recipe->fans[i].shape);
        end_line(text);
    }
}

static void start_coupling(const SlRecipe *recipe, const char *command, int species, int material, SlBuffer *text)
{
    sl_buffer_printf(text, "%s %s %s", command, recipe->species[species].name, material_name(recipe, material));
}

static void write_meet(const SlRecipe *recipe, const SlMeet *meet, SlBuffer *text)
{
    start_coupling(recipe, "meet", meet->species, meet->material, text);
    add_number(text, meet->chance);
    if (meet->make >= 0) { sl_buffer_printf(text, " make %s", material_name(recipe, meet->make)); }
    if (meet->become >= 0) { sl_buffer_printf(text, " become %s", recipe->species[meet->become].name); }
    sl_buffer_printf(text, "%s%s\n", meet->breed ? " breed" : "", meet->die ? " die" : "");
}

static void write_ecology(const SlRecipe *recipe, SlBuffer *text)
{
    start_paragraph(text, recipe->drag_count + recipe->sense_count + recipe->meet_count);
    for (int i = 0; i < recipe->drag_count; i++) {
        start_coupling(recipe, "drag", recipe->drags[i].species, recipe->drags[i].material, text);
        add_last_number(text, recipe->drags[i].drag);
    }
    for (int i = 0; i < recipe->sense_count; i++) {
        start_coupling(recipe, "sense", recipe->senses[i].species, recipe->senses[i].material, text);
        add_number(text, recipe->senses[i].range);
        add_last_number(text, recipe->senses[i].peak);
    }
    for (int i = 0; i < recipe->meet_count; i++) { write_meet(recipe, &recipe->meets[i], text); }
    for (const SlSpecies *species = recipe->species; species < recipe->species + recipe->species_count; species++) {
        if (species->stir > 0) {
            sl_buffer_printf(text, "stir %s %s\n", species->name, sl_float_text(species->stir).text);
        }
    }
    if (recipe->capacity > 0) { sl_buffer_printf(text, "capacity %d\n", recipe->capacity); }
}

void sl_recipe_write_naming(const SlRecipe *recipe, const char *const *names, SlBuffer *text)
{
    if (recipe->description[0]) { sl_buffer_printf(text, "# %s\n", recipe->description); }
    sl_buffer_printf(text, "window %d %d\nedges %s\n", recipe->width, recipe->height, sl_edge_names[recipe->wrap]);
    if (recipe->has_seed) { sl_buffer_printf(text, "seed %" PRIu64 "\n", recipe->seed); }
    write_look(&recipe->look, text);
    write_species(recipe, text);
    write_placements(recipe, text);
    write_rule_lines(recipe, text);
    write_sand(recipe, names, text);
    write_ecology(recipe, text);
}

static const char *name_for_pasting(const SlRecipeFiles *files, int index, SlBuffer *storage)
{
    const SlRecipeFile *file = &files->list[index];
    if (index >= files->count) { return ""; }
    if (sl_files_is_bundled(file)) { return sl_path_name(file->path); }
    if (!files->unpacked) { return file->path; }
    // An unpacked file has only its name, which must not be taken for a bundled file's.
    sl_buffer_printf(storage, "./%s", file->path);
    return storage->failed ? "" : storage->data;
}

void sl_recipe_write(const SlRecipe *recipe, SlBuffer *text)
{
    const char *names[SL_COUNT_OF(recipe->files->list)];
    SlBuffer storage[SL_COUNT_OF(names)] = {0};
    for (int i = 0; i < SL_COUNT_OF(names); i++) { names[i] = name_for_pasting(recipe->files, i, &storage[i]); }
    sl_recipe_write_naming(recipe, names, text);
    for (int i = 0; i < SL_COUNT_OF(names); i++) {
        text->failed |= storage[i].failed;
        sl_buffer_free(&storage[i]);
    }
}
