// Every command of the recipe language.
#include "base/value.h"
#include "recipe/colors.h"
#include "recipe/language.h"
#include "recipe/parser.h"
#include <string.h>

#define APPEND(parser, list, count, item)                                                                              \
    ((parser)->recipe->list =                                                                                          \
         sl_append(parser, (parser)->recipe->list, &(parser)->recipe->count, &(item), sizeof(item)))

static float take_share(SlParser *parser, const char *name) { return sl_take_number(parser, name, 0, 1); }
static float take_peak(SlParser *parser) { return sl_take_number(parser, "PEAK", -SL_MAX_FORCE, SL_MAX_FORCE); }

static bool is_within(SlParser *parser, int count, const char *what, int limit)
{
    if (count > limit) { sl_lines_error(&parser->lines, "this makes %d %s; the limit is %d", count, what, limit); }
    return count <= limit;
}

static void parse_window(SlParser *parser)
{
    const int errors = parser->lines.errors;
    const int width = sl_take_whole(parser, "W", 1, SL_MAX_WORLD_SIDE);
    const int height = sl_take_whole(parser, "H", 1, SL_MAX_WORLD_SIDE);
    if (parser->lines.errors == errors && parser->recipe->width == 0) {
        parser->recipe->width = width;
        parser->recipe->height = height;
    }
}

// Without a valid `window` line, nothing can be said to lie outside.
static bool is_sized(const SlParser *parser) { return parser->recipe->width > 0; }

static void parse_friction(SlParser *parser)
{
    const float friction = take_share(parser, "F");
    if (sl_has_word(parser)) {
        parser->recipe->species[sl_take_species(parser, "COLOR")].friction = friction;
    } else {
        parser->recipe->friction = friction;
    }
}

static void parse_particles(SlParser *parser)
{
    const SlRecipe *recipe = parser->recipe;
    SlPlacement placement = {.species = sl_take_species(parser, "COLOR")};
    placement.count = sl_take_whole(parser, "N", 0, SL_MAX_PARTICLES);
    if (sl_has_word(parser)) { placement.shape = sl_take_shape(parser); }
    if (is_sized(parser) && !sl_shape_meets_world(&placement.shape, recipe->width, recipe->height)) {
        sl_lines_error(&parser->lines, "expected a shape that reaches into the %d x %d world, but found one outside it",
                       recipe->width, recipe->height);
    }
    if (is_within(parser, parser->particle_count + placement.count, "particles", SL_MAX_PARTICLES)) {
        parser->particle_count += placement.count;
        APPEND(parser, placements, placement_count, placement);
    }
}

static void parse_rule(SlParser *parser)
{
    SlRule rule = {.mover = sl_take_species(parser, "A")};
    rule.source = sl_take_species(parser, "B");
    rule.first = sl_take_number(parser, "FIRST", 0, SL_MAX_CUT);
    rule.second = sl_take_number(parser, "SECOND", 0, SL_MAX_CUT);
    rule.peak = take_peak(parser);
    if (is_within(parser, ++parser->pair_rules[rule.mover][rule.source], "rules for one pair", SL_MAX_RULES_PER_PAIR)) {
        APPEND(parser, rules, rule_count, rule);
    }
}

static void parse_seed(SlParser *parser)
{
    SlError err;
    parser->recipe->has_seed = sl_parse_seed(sl_take_word(parser), &parser->recipe->seed, &err);
    if (!parser->recipe->has_seed) { sl_argument_error(parser, "N", &err); }
}

static void parse_law(SlParser *parser)
{
    const int law = sl_take_choice(parser, "NAME", sl_law_names, SL_LAW_COUNT);
    const bool has_core = (law == SL_LAW_TENT || law < 0) && sl_has_word(parser);
    parser->recipe->law = (SlLaw)SL_MAX(law, 0);
    parser->recipe->core = has_core ? sl_take_number(parser, "CORE", 0, SL_MAX_FORCE) : 1;
}

static bool take_switch(SlParser *parser, const char *const names[2])
{
    return sl_take_choice(parser, "the choice", names, 2) == 1;
}

static void parse_edges(SlParser *parser) { parser->recipe->wrap = take_switch(parser, sl_edge_names); }

static void parse_color(SlParser *parser)
{
    SlSpecies *species = &parser->recipe->species[sl_take_new_species(parser, "NAME")];
    species->color = sl_take_color(parser, "RRGGBB");
}

static void parse_cell(SlParser *parser)
{
    SlRecipe *recipe = parser->recipe;
    const int errors = parser->lines.errors, side = SL_MAX(recipe->width, recipe->height);
    const int cell = sl_take_whole(parser, "PIXELS", 1, SL_MAX_WORLD_SIDE);
    if (parser->lines.errors == errors &&
        is_within(parser, sl_divide_up(side, cell), "cells along a side of the grid", SL_MAX_GRID_SIDE)) {
        recipe->cell = cell;
    }
}

static SlShape take_region(SlParser *parser)
{
    const SlShape shape = sl_take_shape(parser);
    const SlBox box = sl_shape_bounds(&shape, parser->recipe->width, parser->recipe->height);
    if (is_sized(parser) && (box.left > box.right || box.top > box.bottom)) {
        sl_lines_warn(&parser->lines, "the shape lies outside the world, so this line does nothing");
    }
    return shape;
}

static SlFill take_fill(SlParser *parser)
{
    SlFill fill = {.material = sl_take_material(parser)};
    fill.shape = take_region(parser);
    fill.chance = sl_has_word(parser) ? take_share(parser, "CHANCE") : 1;
    return fill;
}

static void parse_fill(SlParser *parser)
{
    const SlLayer layer = {.fill = take_fill(parser)};
    APPEND(parser, layers, layer_count, layer);
}

static void parse_pour(SlParser *parser)
{
    const SlFill pour = take_fill(parser);
    APPEND(parser, pours, pour_count, pour);
}

static void parse_wind(SlParser *parser)
{
    SlFan fan = {.vx = sl_take_number(parser, "VX", -SL_MAX_SPEED, SL_MAX_SPEED)};
    fan.vy = sl_take_number(parser, "VY", -SL_MAX_SPEED, SL_MAX_SPEED);
    fan.shape = take_region(parser);
    APPEND(parser, fans, fan_count, fan);
}

static void report_file_errors(SlParser *parser, const char *name, SlError *err)
{
    const bool has_curly_quote = strstr(name, "\u201c") || strstr(name, "\u2018");
    for (char *rest = err->message, *line; (line = strsep(&rest, "\n"));) {
        sl_lines_error(&parser->lines, "%s%s", line, has_curly_quote ? "; write quotes as plain \" marks" : "");
    }
}

static SlRecipeFile *take_file(SlParser *parser, SlFileKind kind)
{
    SlError err;
    const char *name = sl_take_word(parser);
    if (!name || !name[0] || sl_has_word(parser)) {
        sl_fail_expected(&err, "one file name, in quotes if it has spaces",
                         sl_has_word(parser) ? sl_take_word(parser) : name, NULL);
        sl_argument_error(parser, "FILE", &err);
        parser->gave_up = true;
        return NULL;
    }
    const SlPath path = sl_files_locate(&parser->origin, name), beside = sl_path_beside(parser->origin.path, name);
    SlRecipeFile *file = sl_files_add(parser->recipe->files, kind, path.text, parser->origin.pack, &err);
    if (!file) {
        report_file_errors(parser, name, &err);
        return NULL;
    }
    file->line = parser->lines.number;
    if (!parser->origin.is_pasted && strcmp(path.text, beside.text) != 0) { file->passed_over = strdup(beside.text); }
    return file;
}

// It is decoded at the end of the recipe, when the grid and the materials are settled.
static void add_image(SlParser *parser, SlFileKind kind)
{
    const SlRecipeFile *file = take_file(parser, kind);
    if (!file) { return; }
    const SlLayer layer = {.image = &file->image};
    APPEND(parser, layers, layer_count, layer);
}

static void parse_picture(SlParser *parser) { add_image(parser, SL_FILE_PICTURE); }
static void parse_cells(SlParser *parser) { add_image(parser, SL_FILE_CELLS); }

static void parse_materials(SlParser *parser) { parser->lost_materials |= !take_file(parser, SL_FILE_MATERIALS); }

static void parse_drag(SlParser *parser)
{
    SlDrag drag = {.species = sl_take_species(parser, "COLOR")};
    drag.material = sl_take_material(parser);
    drag.drag = take_share(parser, "D");
    int *number = &parser->drag_number[drag.species][drag.material];
    if (*number > 0) {
        parser->recipe->drags[*number - 1] = drag;
    } else {
        APPEND(parser, drags, drag_count, drag);
        *number = parser->recipe->drag_count;
    }
}

static void parse_sense(SlParser *parser)
{
    SlSense sense = {.species = sl_take_species(parser, "COLOR")};
    sense.material = sl_take_material(parser);
    sense.range = sl_take_number(parser, "RANGE", 1, SL_MAX_SENSE_RANGE);
    sense.peak = take_peak(parser);
    if (is_within(parser, parser->recipe->sense_count + 1, "'sense' lines", SL_MAX_SENSES)) {
        APPEND(parser, senses, sense_count, sense);
    }
}

static void take_actions(SlParser *parser, SlMeet *meet)
{
    enum { DIE, BREED, BECOME, MAKE, ACTION_COUNT };
    static const char *const names[ACTION_COUNT] = {"die", "breed", "become", "make"};
    bool taken[ACTION_COUNT] = {false};
    do {
        const int action = sl_take_choice(parser, "ACTION", names, ACTION_COUNT);
        if (action < 0) {
            parser->gave_up = true;
            return;
        }
        if (taken[action]) {
            sl_lines_error(&parser->lines, "expected each action once, but found '%s' twice", names[action]);
        }
        taken[action] = true;
        if (action == BECOME) { meet->become = sl_take_species(parser, "the COLOR to become"); }
        if (action == MAKE) { meet->make = sl_take_material(parser); }
    } while (sl_has_word(parser));
    meet->die = taken[DIE];
    meet->breed = taken[BREED];
}

static void parse_meet(SlParser *parser)
{
    SlMeet meet = {.species = sl_take_species(parser, "COLOR"), .become = -1, .make = -1};
    meet.material = sl_take_material(parser);
    meet.chance = take_share(parser, "CHANCE");
    take_actions(parser, &meet);
    if (is_within(parser, parser->recipe->meet_count + 1, "'meet' lines", SL_MAX_MEETS)) {
        APPEND(parser, meets, meet_count, meet);
    }
}

static void parse_stir(SlParser *parser)
{
    SlSpecies *species = &parser->recipe->species[sl_take_species(parser, "COLOR")];
    species->stir = take_share(parser, "AMOUNT");
}

static void parse_capacity(SlParser *parser)
{
    // 0 stands for the default. A birth needs a parent, so room for one stops them all just as well.
    const int capacity = sl_take_whole(parser, "N", 0, SL_MAX_PARTICLES);
    parser->recipe->capacity = SL_MAX(capacity, 1);
}

static void parse_radius(SlParser *parser)
{
    parser->recipe->look.radius = sl_take_number(parser, "PIXELS", SL_MIN_RADIUS, SL_MAX_RADIUS);
}

static void parse_glow(SlParser *parser) { parser->recipe->look.glow = take_share(parser, "AMOUNT"); }
static void parse_trails(SlParser *parser) { parser->recipe->look.trails = take_share(parser, "AMOUNT"); }
static void parse_overlay(SlParser *parser) { parser->recipe->look.show_wind = take_switch(parser, sl_overlay_names); }

static void parse_coloring(SlParser *parser)
{
    parser->recipe->look.coloring = take_switch(parser, sl_coloring_names) ? SL_COLOR_BY_SPEED : SL_COLOR_BY_SPECIES;
}

static void parse_palette(SlParser *parser)
{
    const char *names[SL_PALETTE_COUNT];
    for (int i = 0; i < SL_PALETTE_COUNT; i++) { names[i] = sl_palette_name(i); }
    const int palette = sl_take_choice(parser, "NAME", names, SL_PALETTE_COUNT);
    parser->recipe->look.palette = SL_MAX(palette, 0);
}

// `window` is first, here as in a recipe.
const SlRecipeCommand sl_recipe_commands[] = {
    {"window", "window W H", parse_window, 0},
    {"friction", "friction F [COLOR]", parse_friction, SL_PASTED},
    {"particles", "particles COLOR N [SHAPE]", parse_particles, 0},
    {"rule", "rule A B FIRST SECOND PEAK", parse_rule, SL_PASTED},
    {"seed", "seed N", parse_seed, SL_SETTING},
    {"law", "law NAME [CORE]", parse_law, SL_SETTING | SL_PASTED},
    {"edges", "edges bounce|wrap", parse_edges, SL_SETTING | SL_PASTED},
    {"color", "color NAME RRGGBB", parse_color, SL_PASTED},

    {"cell", "cell PIXELS", parse_cell, SL_SETTING},
    {"fill", "fill MATERIAL SHAPE [CHANCE]", parse_fill, 0},
    {"pour", "pour MATERIAL SHAPE [CHANCE]", parse_pour, 0},
    {"wind", "wind VX VY SHAPE", parse_wind, 0},
    {"picture", "picture FILE.png", parse_picture, 0},
    {"cells", "cells FILE.png", parse_cells, 0},
    {"materials", "materials FILE.json", parse_materials, 0},

    {"drag", "drag COLOR MATERIAL D", parse_drag, 0},
    {"sense", "sense COLOR MATERIAL RANGE PEAK", parse_sense, 0},
    {"meet", "meet COLOR MATERIAL CHANCE ACTION...", parse_meet, 0},
    {"stir", "stir COLOR AMOUNT", parse_stir, 0},
    {"capacity", "capacity N", parse_capacity, SL_SETTING},

    {"radius", "radius PIXELS", parse_radius, SL_SETTING},
    {"glow", "glow AMOUNT", parse_glow, SL_SETTING},
    {"trails", "trails AMOUNT", parse_trails, SL_SETTING},
    {"coloring", "coloring species|speed", parse_coloring, SL_SETTING},
    {"palette", "palette NAME", parse_palette, SL_SETTING},
    {"overlay", "overlay none|wind", parse_overlay, SL_SETTING},
};
const int sl_recipe_command_count = SL_COUNT_OF(sl_recipe_commands);
_Static_assert(SL_COUNT_OF(sl_recipe_commands) <= SL_MAX_COMMANDS, "the parser keeps a line number for each");

const char *sl_command_syntax(int command)
{
    return command < sl_recipe_command_count ? sl_recipe_commands[command].syntax : NULL;
}
