// Every command of the recipe language: what each means, and then the table of them all.
#include "recipe/creature_commands.h"
#include "recipe/start_file.h"
#include "recipe/warnings.h"

void sl_check_line_memory(SlParser *parser, bool sufficed)
{
    if (!sufficed) { sl_lines_error(&parser->lines, "not enough memory for this line"); }
}

bool sl_is_within(SlParser *parser, int count, const char *what, int limit)
{
    if (count > limit) { sl_lines_error(&parser->lines, "this makes %d %s; the limit is %d", count, what, limit); }
    return count <= limit;
}

// Without a valid `window` line, nothing can be said to lie outside.
static bool is_sized(const SlParser *parser) { return parser->recipe->width > 0; }

static SlShape shape_of(SlParser *parser, const SlValue *value);

static SlShape region_of(SlParser *parser, const SlValue *value)
{
    const SlShape shape = shape_of(parser, value);
    const SlBox box = sl_shape_bounds(&shape, parser->recipe->width, parser->recipe->height);
    if (is_sized(parser) && (box.left > box.right || box.top > box.bottom)) {
        sl_lines_warn(&parser->lines, "the shape lies outside the world, so this line does nothing");
    }
    return shape;
}

static void apply_window(SlParser *parser, const SlValue *values)
{
    if (is_sized(parser)) { return; }
    parser->recipe->width = values[0].index;
    parser->recipe->height = values[1].index;
}

static void apply_let(SlParser *parser, const SlValue *values)
{
    (void)values; // a number keeps its text, so that a seed has all its digits
    SlError err;
    const SlLine *line = parser->recipe->document.lines.items[parser->lines.number - 1];
    if (!sl_variables_define(&parser->variables, line, &err)) { sl_lines_error(&parser->lines, "%s", err.message); }
}

static void apply_friction(SlParser *parser, const SlValue *values)
{
    SlRecipe *recipe = parser->recipe;
    *(values[1].is_given ? &recipe->species[values[1].index].friction : &recipe->friction) = values[0].number;
}

static void apply_particles(SlParser *parser, const SlValue *values)
{
    const SlRecipe *recipe = parser->recipe;
    const SlPlacement placement = {values[0].index, values[1].index, shape_of(parser, &values[2])};
    if (is_sized(parser) && !sl_shape_meets_world(&placement.shape, recipe->width, recipe->height)) {
        sl_lines_error(&parser->lines, "expected a shape that reaches into the %d x %d world, but found one outside it",
                       recipe->width, recipe->height);
    }
    if (sl_is_within(parser, parser->particle_count + placement.count, "particles", SL_MAX_PARTICLES)) {
        parser->particle_count += placement.count;
        SL_APPEND(parser, placement_list, placement);
    }
}

static void apply_rule(SlParser *parser, const SlValue *values)
{
    const SlRule rule = {values[0].index, values[1].index, values[2].number, values[3].number, values[4].number};
    if (sl_is_within(parser, ++parser->pair_rules[rule.mover][rule.source], "rules for one pair",
                     SL_MAX_RULES_PER_PAIR)) {
        SL_APPEND(parser, rule_list, rule);
    }
}

static void apply_seed(SlParser *parser, const SlValue *values)
{
    parser->recipe->has_seed = true;
    parser->recipe->seed = values[0].seed;
}

static void apply_law(SlParser *parser, const SlValue *values)
{
    parser->recipe->law = (SlForceLaw)values[0].index;
    parser->recipe->core = values[0].inner ? values[0].inner->number : 1;
}

static void apply_edges(SlParser *parser, const SlValue *values) { parser->recipe->wrap = values[0].index; }

static void apply_color(SlParser *parser, const SlValue *values)
{
    parser->recipe->species[values[0].index].color = (uint32_t)values[1].index;
}

static void apply_cell(SlParser *parser, const SlValue *values)
{
    SlRecipe *recipe = parser->recipe;
    const int cell = values[0].index, side = SL_MAX(recipe->width, recipe->height);
    if (sl_is_within(parser, sl_divide_up(side, cell), "cells along a side of the grid", SL_MAX_GRID_SIDE)) {
        recipe->cell = cell;
    }
}

static SlFill fill_of(SlParser *parser, const SlValue *values)
{
    return (SlFill){.material = values[0].index, .shape = region_of(parser, &values[1]), .chance = values[2].number};
}

static void apply_fill(SlParser *parser, const SlValue *values)
{
    const SlCellSource layer = {.fill = fill_of(parser, values)};
    SL_APPEND(parser, layer_list, layer);
}

static void apply_pour(SlParser *parser, const SlValue *values)
{
    const SlFill pour = fill_of(parser, values);
    SL_APPEND(parser, pour_list, pour);
}

static void apply_wind(SlParser *parser, const SlValue *values)
{
    const SlFan fan = {values[0].number, values[1].number, region_of(parser, &values[2])};
    SL_APPEND(parser, fan_list, fan);
}

static void apply_ambient(SlParser *parser, const SlValue *values) { parser->recipe->ambient = values[0].number; }

static void apply_heat(SlParser *parser, const SlValue *values)
{
    const SlHeater region = {values[0].number, region_of(parser, &values[1])};
    SL_APPEND(parser, heat_list, region);
}

static void apply_heater(SlParser *parser, const SlValue *values)
{
    const SlHeater heater = {values[0].number, region_of(parser, &values[1])};
    SL_APPEND(parser, heater_list, heater);
}

// It is decoded at the end of the recipe, when the grid and the materials are settled.
static void apply_image(SlParser *parser, const SlValue *values)
{
    const SlCellSource layer = {.image = &values[0].file->image};
    SL_APPEND(parser, layer_list, layer);
}

static void apply_start(SlParser *parser, const SlValue *values)
{
    SlError err;
    parser->recipe->start = &values[0].file->bytes;
    if (!sl_start_file_check(parser->recipe->start, &err)) {
        sl_lines_error(&parser->lines, "%s: %s", values[0].file->path, err.message);
    }
}

static void apply_view(SlParser *parser, const SlValue *values) { parser->recipe->is_from_above = values[0].index; }

static void apply_drag(SlParser *parser, const SlValue *values)
{
    const SlDrag drag = {values[0].index, values[1].index, values[2].number};
    int *number = &parser->drag_number[drag.species][drag.material];
    if (*number > 0) {
        parser->recipe->drags[*number - 1] = drag;
    } else {
        SL_APPEND(parser, drag_list, drag);
        *number = parser->recipe->drag_count;
    }
}

static void apply_sense(SlParser *parser, const SlValue *values)
{
    const SlSense sense = {values[0].index, values[1].index, values[2].number, values[3].number};
    if (sl_is_within(parser, parser->recipe->sense_count + 1, "'sense' lines", SL_MAX_SENSES)) {
        SL_APPEND(parser, sense_list, sense);
    }
}

SlMeet sl_meet_of(const SlValue *values)
{
    return (SlMeet){values[0].index, values[1].index, values[2].number, sl_actions_of(&values[3])};
}

static void apply_meet(SlParser *parser, const SlValue *values)
{
    const SlMeet meet = sl_meet_of(values);
    parser->meet_count += meet.material == SL_ANY_MATERIAL ? SL_MAX_MATERIALS : 1;
    if (sl_is_within(parser, parser->meet_count, "'meet' lines", SL_MAX_MEETS)) { SL_APPEND(parser, meet_list, meet); }
}

static void apply_stir(SlParser *parser, const SlValue *values)
{
    parser->recipe->species[values[0].index].stir = values[1].number;
}

// 0 stands for the default. A birth needs a parent, so room for one stops them all just as well.
static void apply_capacity(SlParser *parser, const SlValue *values)
{
    parser->recipe->capacity = SL_MAX(values[0].index, 1);
}

static SlLook *look_of(SlParser *parser) { return &parser->recipe->look; }
static void apply_radius(SlParser *parser, const SlValue *values) { look_of(parser)->radius = values[0].number; }
static void apply_glow(SlParser *parser, const SlValue *values) { look_of(parser)->glow = values[0].number; }
static void apply_trails(SlParser *parser, const SlValue *values) { look_of(parser)->trails = values[0].number; }
static void apply_palette(SlParser *parser, const SlValue *values) { look_of(parser)->palette = values[0].index; }
static void apply_quality(SlParser *parser, const SlValue *values) { look_of(parser)->quality = values[0].index; }
static void apply_sky(SlParser *parser, const SlValue *values) { look_of(parser)->lighting.sky = values[0].index; }
static void apply_shade(SlParser *parser, const SlValue *values) { look_of(parser)->lighting.shade = values[0].index; }

static void apply_background(SlParser *parser, const SlValue *values)
{
    look_of(parser)->lighting.background[0] = values[0].index;
    look_of(parser)->lighting.background[1] = values[values[1].is_given].index;
}

static SlStyle *style_of(SlParser *parser, const SlValue *values) { return &look_of(parser)->styles[values[0].index]; }
static void apply_size(SlParser *parser, const SlValue *values) { style_of(parser, values)->size = values[1].number; }
static void apply_shine(SlParser *parser, const SlValue *values) { style_of(parser, values)->shine = values[1].number; }
static void apply_body(SlParser *parser, const SlValue *values) { style_of(parser, values)->body = values[1].number; }
static void apply_shape(SlParser *parser, const SlValue *values) { style_of(parser, values)->figure = values[1].index; }
static void apply_overlay(SlParser *parser, const SlValue *values)
{
    look_of(parser)->show_wind = values[0].index == 1;
    look_of(parser)->show_heat = values[0].index == 2;
}

// The traits come last among its choices.
static void apply_coloring(SlParser *parser, const SlValue *values)
{
    const int kind = values[0].index - SL_COLOR_BY_TRAIT;
    look_of(parser)->coloring = kind < 0 ? (SlColoring)values[0].index : SL_COLOR_BY_TRAIT;
    look_of(parser)->trait = kind < 0 ? (SlTrait){0} : sl_trait_of((SlTraitKind)kind, values[0].inner);
}

// clang-format off
#define TAKES(...) (const SlArgument[]){__VA_ARGS__, {0}}
#define ONE_OF(...) .choices = (const SlPhrase[]){__VA_ARGS__, {0}}
#define JUST(word) {.name = (word)}
#define FROM_TO(least, most) .low = (least), .high = (most)
#define UP_TO(most) FROM_TO(0, most)
#define EITHER_WAY(most) FROM_TO(-(most), most)
#define COORDINATE(name, help) {name, SL_ARG_NUMBER, help, EITHER_WAY(SL_MAX_COORDINATE)}
#define LENGTH(name, help) {name, SL_ARG_NUMBER, help, UP_TO(SL_MAX_COORDINATE)}
#define SPECIES(name, help) {name, SL_ARG_SPECIES, help, .flags = SL_SUBJECT}
#define MATERIAL(help) {"MATERIAL", SL_ARG_MATERIAL, help, .flags = SL_SUBJECT}

// In the order of SlShapeKind.
static const SlPhrase shapes[] = {
    {"rect", TAKES(COORDINATE("X", "Its left side"), COORDINATE("Y", "Its top"),
                   LENGTH("W", "Its width"), LENGTH("H", "Its height"))},
    {"disc", TAKES(COORDINATE("X", "Its centre, from the left"), COORDINATE("Y", "Its centre, from the top"),
                   LENGTH("RADIUS", "Its radius"))},
    {"ring", TAKES(COORDINATE("X", "Its centre, from the left"), COORDINATE("Y", "Its centre, from the top"),
                   LENGTH("INNER", "The radius of its hole"), LENGTH("OUTER", "The radius of its rim"))},
    {"line", TAKES(COORDINATE("X1", "Its start, from the left"), COORDINATE("Y1", "Its start, from the top"),
                   COORDINATE("X2", "Its end, from the left"), COORDINATE("Y2", "Its end, from the top"),
                   LENGTH("THICKNESS", "Its thickness"))},
    {0},
};

#define ACTIONS \
    [SL_DIE] = JUST("die"), \
    [SL_BREED] = JUST("breed"), \
    [SL_BECOME] = {"become", TAKES({"COLOR", SL_ARG_SPECIES, .help = "The species that it turns into"})}, \
    [SL_MAKE] = {"make", TAKES({"MATERIAL", SL_ARG_MATERIAL, .help = "What the cell turns into"})}, \
    [SL_GAIN] = {"gain", TAKES({"E", SL_ARG_NUMBER, "The energy that it gets", EITHER_WAY(SL_MAX_ENERGY_VALUE)})}
static const SlPhrase actions[] = {ACTIONS, {0}};
static const SlPhrase touch_actions[] = {
    ACTIONS,
    [SL_FEED] = {"feed", TAKES({"SHARE", SL_ARG_NUMBER, "How much of its energy goes to the partner", UP_TO(1)})},
    [SL_JOIN] = JUST("join"),
    {0},
};

// In the order of SlCondition.
static const SlPhrase conditions[] = {
    {"older", TAKES({"N", SL_ARG_WHOLE, "The least age, in steps", UP_TO(SL_MAX_AGE)})},
    {"above", TAKES({"E", SL_ARG_NUMBER, "The least energy", UP_TO(SL_MAX_ENERGY_VALUE)})},
    {"below", TAKES({"E", SL_ARG_NUMBER, "The most energy", UP_TO(SL_MAX_ENERGY_VALUE)})},
    JUST("loose"),
    {"hotter", TAKES({"T", SL_ARG_NUMBER, "Degrees Celsius", FROM_TO(SL_COLDEST, SL_HOTTEST)})},
    {"colder", TAKES({"T", SL_ARG_NUMBER, "Degrees Celsius", FROM_TO(SL_COLDEST, SL_HOTTEST)})},
    {0},
};

#define GENE_STEP {"STEP", SL_ARG_NUMBER, "The most that a mutation changes it, as a share of its range", UP_TO(1)}
#define GENE_NUMBERS(least, most) \
    {"FROM", SL_ARG_NUMBER, "One end of its range", FROM_TO(least, most)}, \
    {"TO", SL_ARG_NUMBER, "The other end", FROM_TO(least, most)}, \
    GENE_STEP, \
    {"COST", SL_ARG_NUMBER, "Energy spent each step, times the square of its value", UP_TO(SL_MAX_BURN), \
     .flags = SL_OPTIONAL}
#define MULTIPLIER GENE_NUMBERS(-SL_MAX_GENE_VALUE, SL_MAX_GENE_VALUE)

// Both are in the order of SlTraitKind, the second after the rest of SlColoring.
static const SlPhrase traits[] = {
    {"rule", TAKES(SPECIES("B", "The species whose pull or push it multiplies"), MULTIPLIER)},
    {"sense", TAKES(MATERIAL("The material whose pull or push it multiplies"), MULTIPLIER)},
    {"swim", TAKES(MULTIPLIER)},
    {"resist", TAKES(SPECIES("B", "The species whose touch fails with this chance"), GENE_NUMBERS(0, 1))},
    {"hue", TAKES(GENE_STEP)},
    {0},
};
static const SlPhrase colorings[] = {
    JUST("species"), JUST("speed"), JUST("energy"), JUST("age"),
    {"rule", TAKES({"B", SL_ARG_SPECIES, .help = "As in the gene"})},
    {"sense", TAKES({"MATERIAL", SL_ARG_MATERIAL, .help = "As in the gene"})},
    JUST("swim"),
    {"resist", TAKES({"B", SL_ARG_SPECIES, .help = "As in the gene"})},
    JUST("hue"),
    {0},
};

static const SlArgument fill_arguments[] = {
    {"MATERIAL", SL_ARG_MATERIAL, .help = "What goes into the empty cells"},
    {"SHAPE", SL_ARG_CHOICE, "Where", .choices = shapes},
    {"CHANCE", SL_ARG_NUMBER, "The chance for each cell", UP_TO(1), .usual = 1, .flags = SL_OPTIONAL},
    {0},
};

static const SlArgument heat_arguments[] = {
    {"T", SL_ARG_NUMBER, "Degrees Celsius", FROM_TO(SL_COLDEST, SL_HOTTEST)},
    {"SHAPE", SL_ARG_CHOICE, "Where", .choices = shapes},
    {0},
};

const SlRecipeCommand sl_recipe_commands[] = {
    {{"window", TAKES({"W", SL_ARG_WHOLE, "Its width", FROM_TO(1, SL_MAX_WORLD_SIDE)},
                      {"H", SL_ARG_WHOLE, "Its height", FROM_TO(1, SL_MAX_WORLD_SIDE)})},
     "The size of the world", .apply = apply_window, .flags = SL_ORIGINAL},
    {{"friction", TAKES({"F", SL_ARG_NUMBER, "The share of its speed that a particle loses a step", UP_TO(1)},
                        {"COLOR", SL_ARG_SPECIES, "For this species alone", .flags = SL_OPTIONAL | SL_SUBJECT})},
     "Slows particles down", .apply = apply_friction, .review = sl_review_friction,
     .flags = SL_ORIGINAL | SL_PASTED | SL_NEAR_TOP},
    {{"particles", TAKES(SPECIES("COLOR", "Their species"),
                         {"N", SL_ARG_WHOLE, "How many particles it starts with", UP_TO(SL_MAX_PARTICLES)},
                         {"SHAPE", SL_ARG_CHOICE, "Where, if not everywhere",
                          .flags = SL_OPTIONAL, .choices = shapes})},
     "Particles at the start", .apply = apply_particles, .flags = SL_ORIGINAL},
    {{"rule", TAKES(SPECIES("A", "The species that is moved"),
                    SPECIES("B", "The species that moves it"),
                    {"FIRST", SL_ARG_NUMBER, "Closer than this, particles push apart", UP_TO(SL_MAX_CUT)},
                    {"SECOND", SL_ARG_NUMBER, "Farther than this, there is no force", UP_TO(SL_MAX_CUT)},
                    {"PEAK", SL_ARG_NUMBER, "Negative attracts, and positive repels", EITHER_WAY(SL_MAX_FORCE)})},
     "How one species moves another", .apply = apply_rule, .review = sl_review_rule, .flags = SL_ORIGINAL | SL_PASTED},
    {{"let", TAKES({"NAME", SL_ARG_NEW_NAME, "What the lines below call it, after a $", .flags = SL_SUBJECT},
                   {"VALUE", SL_ARG_NUMBER, "The number, unless --set gives another", EITHER_WAY(1e20)})},
     "Names a number", .apply = apply_let, .flags = SL_ANYWHERE | SL_NEAR_TOP},
    {{"seed", TAKES({"N", SL_ARG_SEED, .help = "One recipe and seed give one world"})},
     "Settles all chance", .apply = apply_seed, .flags = SL_SETTING},
    {{"law", TAKES({"NAME", SL_ARG_CHOICE, "The curve", ONE_OF(JUST("ramp"), JUST("original"),
                    {"tent", TAKES({"CORE", SL_ARG_NUMBER, "How hard particles repel when they touch",
                                    UP_TO(SL_MAX_FORCE), .usual = 1, .flags = SL_OPTIONAL})})})},
     "How force changes with distance", .apply = apply_law, .review = sl_review_law, .flags = SL_SETTING | SL_PASTED},
    {{"edges", TAKES({"bounce|wrap", SL_ARG_CHOICE, "What a particle does there",
                      ONE_OF(JUST("bounce"), JUST("wrap"))})},
     "The edges of the world", .apply = apply_edges, .flags = SL_SETTING | SL_PASTED},
    {{"color", TAKES({"NAME", SL_ARG_NEW_SPECIES, "The species", .flags = SL_SUBJECT},
                     {"RRGGBB", SL_ARG_HEX_COLOR, .help = "Its colour"})},
     "Declares a species, or changes the look of one", .apply = apply_color, .flags = SL_PASTED | SL_NEAR_TOP},

    {{"cell", TAKES({"PIXELS", SL_ARG_WHOLE, "The side of a cell", FROM_TO(1, SL_MAX_WORLD_SIDE)})},
     "How fine the grid is", .apply = apply_cell, .flags = SL_SETTING},
    {{"view", TAKES({"side|top", SL_ARG_CHOICE, "From where it is seen", ONE_OF(JUST("side"), JUST("top"))})},
     "Whether loose matter falls", .apply = apply_view, .flags = SL_SETTING},
    {{"fill", fill_arguments}, "Fills a shape at the start", .apply = apply_fill},
    {{"pour", fill_arguments}, "Fills a shape at every step", .apply = apply_pour},
    {{"wind", TAKES({"VX", SL_ARG_NUMBER, "Pixels a step to the right", EITHER_WAY(SL_MAX_SPEED)},
                    {"VY", SL_ARG_NUMBER, "Pixels a step downward", EITHER_WAY(SL_MAX_SPEED)},
                    {"SHAPE", SL_ARG_CHOICE, "Where", .choices = shapes})},
     "A fan", .apply = apply_wind, .review = sl_review_wind},
    {{"ambient", TAKES({"T", SL_ARG_NUMBER, "Degrees Celsius", FROM_TO(SL_COLDEST, SL_HOTTEST)})},
     "What everything starts at, and cools toward", .apply = apply_ambient, .flags = SL_SETTING},
    {{"heat", heat_arguments}, "The cells in a shape start at a temperature", .apply = apply_heat},
    {{"heater", heat_arguments}, "Holds the cells in a shape at a temperature", .apply = apply_heater},
    {{"picture", TAKES({"FILE.png", SL_ARG_FILE, "Any picture", .file = SL_FILE_PICTURE})},
     "Gives each cell the material nearest in colour", .apply = apply_image},
    {{"cells", TAKES({"FILE.png", SL_ARG_FILE, "A sandspiel cell image", .file = SL_FILE_CELLS})},
     "Gives each cell its material, shade and state", .apply = apply_image},
    {{"start", TAKES({"FILE.start", SL_ARG_FILE, "What Start from here wrote", .file = SL_FILE_START})},
     "Begins from a kept moment", .apply = apply_start, .flags = SL_SETTING},
    {{"materials", TAKES({"FILE.json", SL_ARG_FILE, "A materials file", .file = SL_FILE_MATERIALS})},
     "Adds materials, or changes built-in ones", .flags = SL_NEAR_TOP},

    {{"drag", TAKES(SPECIES("COLOR", "The species that is slowed"),
                    MATERIAL("What slows it"),
                    {"D", SL_ARG_NUMBER, "The share of its speed that it loses a step; 1 is solid", UP_TO(1)})},
     "How a material holds a species back", .apply = apply_drag, .review = sl_review_drag},
    {{"sense", TAKES(SPECIES("COLOR", "The species that senses"),
                     MATERIAL("What it senses"),
                     {"RANGE", SL_ARG_NUMBER, "From how far", FROM_TO(1, SL_MAX_SENSE_RANGE)},
                     {"PEAK", SL_ARG_NUMBER, "Negative attracts, and positive repels", EITHER_WAY(SL_MAX_FORCE)})},
     "Draws a species to a material, or drives it away", .apply = apply_sense, .review = sl_review_sense},
    {{"meet", TAKES(SPECIES("COLOR", "The species"),
                    {"MATERIAL", SL_ARG_MATERIAL, "What it meets, or any", .flags = SL_SUBJECT | SL_OR_ANY},
                    {"CHANCE", SL_ARG_NUMBER, "The chance at each step", UP_TO(1)},
                    {"ACTION", SL_ARG_CHOICE, "What happens", .flags = SL_REPEATED, .choices = actions})},
     "What happens to a particle that meets a material", .apply = apply_meet, .review = sl_review_meet},
    {{"stir", TAKES(SPECIES("COLOR", "The species"),
                    {"AMOUNT", SL_ARG_NUMBER, "How much the air follows it", UP_TO(1)})},
     "Lets a species move the air", .apply = apply_stir, .review = sl_review_stir},
    {{"capacity", TAKES({"N", SL_ARG_WHOLE, "The population at which births stop", UP_TO(SL_MAX_PARTICLES)})},
     "Limits births", .apply = apply_capacity, .flags = SL_SETTING},

    {{"touch", TAKES(SPECIES("A", "The species that it acts on"),
                     SPECIES("B", "The species that touches it"),
                     {"RANGE", SL_ARG_NUMBER, "From how far", FROM_TO(0.01, SL_MAX_TOUCH_RANGE)},
                     {"CHANCE", SL_ARG_NUMBER, "The chance at each step", UP_TO(1)},
                     {"ACTION", SL_ARG_CHOICE, "What happens", .flags = SL_REPEATED, .choices = touch_actions})},
     "What happens to a particle that another is near", .apply = sl_apply_touch, .review = sl_review_touch},
    {{"when", TAKES(SPECIES("COLOR", "The species"),
                    {"CONDITION", SL_ARG_CHOICE, "What must hold", .flags = SL_SUBJECT, .choices = conditions},
                    {"CHANCE", SL_ARG_NUMBER, "The chance at each step", UP_TO(1)},
                    {"ACTION", SL_ARG_CHOICE, "What happens", .flags = SL_REPEATED, .choices = actions})},
     "What happens to a particle in some state", .apply = sl_apply_when, .review = sl_review_when},
    {{"energy", TAKES(SPECIES("COLOR", "The species"),
                      {"START", SL_ARG_NUMBER, "Its energy at the start", FROM_TO(0.001, SL_MAX_ENERGY_VALUE)},
                      {"BURN", SL_ARG_NUMBER, "What it spends each step", EITHER_WAY(SL_MAX_BURN)})},
     "Gives a species energy, without which it dies", .apply = sl_apply_energy, .review = sl_review_energy},
    {{"swim", TAKES(SPECIES("COLOR", "The species"),
                    {"PUSH", SL_ARG_NUMBER, "The speed that it gains each step, straight ahead", UP_TO(SL_MAX_FORCE)},
                    {"WANDER", SL_ARG_NUMBER, "The most that it gains at random", UP_TO(SL_MAX_FORCE)})},
     "Lets a species drive itself", .apply = sl_apply_swim},
    {{"fall", TAKES(SPECIES("COLOR", "The species"),
                    {"G", SL_ARG_NUMBER, "The speed that it gains downward each step", EITHER_WAY(SL_MAX_FORCE)})},
     "Gives a species weight", .apply = sl_apply_fall},
    {{"gene", TAKES(SPECIES("COLOR", "The species"),
                    {"TRAIT", SL_ARG_CHOICE, "What is inherited", .flags = SL_SUBJECT, .choices = traits})},
     "A trait that is inherited and mutates", .apply = sl_apply_gene, .review = sl_review_gene},
    {{"bond", TAKES(SPECIES("A", "The species that holds"),
                    SPECIES("B", "The species that is held"),
                    {"LENGTH", SL_ARG_NUMBER, "The spring's length at rest", FROM_TO(0.25, SL_MAX_BOND_LENGTH)},
                    {"STIFFNESS", SL_ARG_NUMBER, "Its force for each pixel of stretch", UP_TO(0.75)},
                    {"HOLDERS", SL_ARG_WHOLE, "How many may hold one B", FROM_TO(1, SL_MAX_HOLDERS), .usual = 1,
                     .flags = SL_OPTIONAL})},
     "The spring between two that have joined", .apply = sl_apply_bond, .review = sl_review_bond},

    {{"radius", TAKES({"PIXELS", SL_ARG_NUMBER, "The radius, in pixels", FROM_TO(0.25, 64)})},
     "How large a particle is drawn", .apply = apply_radius, .flags = SL_SETTING},
    {{"glow", TAKES({"AMOUNT", SL_ARG_NUMBER, "How bright", UP_TO(1)})},
     "Light around what is bright", .apply = apply_glow, .flags = SL_SETTING},
    {{"trails", TAKES({"AMOUNT", SL_ARG_NUMBER, "How long", UP_TO(1)})},
     "Trails behind particles", .apply = apply_trails, .flags = SL_SETTING},
    {{"coloring", TAKES({"WHAT", SL_ARG_CHOICE, "What it shows", .choices = colorings})},
     "A particle's colour", .apply = apply_coloring, .review = sl_review_coloring, .flags = SL_SETTING},
    {{"palette", TAKES({"NAME", SL_ARG_CHOICE, "The palette", ONE_OF(JUST("recipe"), JUST("colorblind"), JUST("neon"),
                        JUST("pastel"), JUST("ember"), JUST("ocean"), JUST("forest"))})},
     "Colours the species in their order", .apply = apply_palette, .flags = SL_SETTING},
    {{"size", TAKES(SPECIES("COLOR", "The species"), {"FACTOR", SL_ARG_NUMBER, "Times the radius", FROM_TO(0.1, 8)})},
     "How large one species is drawn", .apply = apply_size},
    {{"shape", TAKES(SPECIES("COLOR", "The species"),
                     {"NAME", SL_ARG_CHOICE, "Its figure", ONE_OF(JUST("bead"), JUST("disc"), JUST("drop"), JUST("rod"),
                                                                  JUST("fish"), JUST("bird"))})},
     "What a species is drawn as", .apply = apply_shape},
    {{"shine", TAKES(SPECIES("COLOR", "The species"), {"AMOUNT", SL_ARG_NUMBER, "How bright", UP_TO(1)})},
     "Lets a species give light", .apply = apply_shine},
    {{"body", TAKES(SPECIES("COLOR", "The species"),
                    {"PIXELS", SL_ARG_NUMBER, "How far the jelly reaches", UP_TO(64)})},
     "Draws close packs as one soft body", .apply = apply_body},
    {{"sky", TAKES({"RRGGBB", SL_ARG_HEX_COLOR, .help = "The colour of the daylight"})},
     "Light that falls from above", .apply = apply_sky, .flags = SL_SETTING},
    {{"shade", TAKES({"RRGGBB", SL_ARG_HEX_COLOR, .help = "The colour of the ambient light"})},
     "The light where no other reaches", .apply = apply_shade, .flags = SL_SETTING},
    {{"background", TAKES({"TOP", SL_ARG_HEX_COLOR, .help = "Its colour"},
                          {"BOTTOM", SL_ARG_HEX_COLOR, "Another colour to fade into", .flags = SL_OPTIONAL})},
     "What lies behind the world", .apply = apply_background, .flags = SL_SETTING},
    {{"quality", TAKES({"LEVEL", SL_ARG_CHOICE, "How fine light and bodies are",
                        ONE_OF(JUST("auto"), JUST("fast"), JUST("fine"), JUST("best"))})},
     "Trades speed for a finer picture", .apply = apply_quality, .flags = SL_SETTING},
    {{"overlay", TAKES({"none|wind|heat", SL_ARG_CHOICE, "What it shows",
                        ONE_OF(JUST("none"), JUST("wind"), JUST("heat"))})},
     "Draws over the world", .apply = apply_overlay, .flags = SL_SETTING},
};
// clang-format on
const int sl_recipe_command_count = SL_COUNT_OF(sl_recipe_commands);
_Static_assert(SL_COUNT_OF(sl_recipe_commands) <= SL_MAX_COMMANDS, "the parser keeps a line number for each");

static SlShape shape_of(SlParser *parser, const SlValue *value)
{
    const SlShape everywhere = {.kind = SL_SHAPE_EVERYWHERE};
    if (!value->is_given) { return everywhere; }
    SlShape shape = {.kind = (SlShapeKind)(SL_SHAPE_RECT + value->index)};
    const int count = sl_argument_count(&shapes[value->index]);
    for (int i = 0; i < count; i++) { shape.values[i] = value->inner[i].number; }
    if (shape.kind != SL_SHAPE_RING || shape.ring.outer >= shape.ring.inner) { return shape; }
    sl_lines_error(&parser->lines, "expected a ring whose OUTER is at least its INNER, %g, but found %g",
                   shape.ring.inner, shape.ring.outer);
    return everywhere;
}
