// A night by a pond, written as a recipe for whatever size the terminal has. Lengths here are cells, and places are
// shares of the width and height.
#include "terminal/fetch.h"
#include <math.h>

enum { CELL = 8 }; // pixels: room for particles to move smoothly between the terminal's pixels

static const double CLIFF_EDGE = 0.12, CLIFF_TOP = 0.40, WATER_LEVEL = 0.70, SHORE = 0.48, TREE = 0.66, VOLCANO = 0.92;

typedef struct Scene {
    SlBuffer text;
    int columns, rows;
    double unit; // grows with the terminal, and is 1 at 80 x 24
} Scene;

static void rect(Scene *scene, const char *command, int left, int top, int columns, int rows, double chance)
{
    if (columns <= 0 || rows <= 0) { return; }
    sl_buffer_printf(&scene->text, "%s rect %d %d %d %d", command, left * CELL, top * CELL, columns * CELL,
                     rows * CELL);
    sl_buffer_printf(&scene->text, chance < 1 ? " %g\n" : "\n", chance);
}

static void disc(Scene *scene, const char *command, double x, double y, double radius, double chance)
{
    sl_buffer_printf(&scene->text, "%s disc %.1f %.1f %.1f %g\n", command, x * CELL, y * CELL, radius * CELL, chance);
}

static int across(const Scene *scene, double share) { return (int)(share * scene->columns); }
static int down(const Scene *scene, double share) { return (int)(share * scene->rows); }

// The top of the sand: the pond's bed, then dunes. It is nowhere so steep that it would slide.
static int ground_at(const Scene *scene, int column)
{
    static const double HEIGHTS[] = {0.91, 0.92, 0.92, 0.89, 0.79, 0.68, 0.63, 0.63, 0.66, 0.68, 0.67};
    const double place = (SL_COUNT_OF(HEIGHTS) - 1) * (column + 0.5) / scene->columns;
    const int knot = SL_MIN((int)place, SL_COUNT_OF(HEIGHTS) - 2);
    const double height = HEIGHTS[knot] + (place - knot) * (HEIGHTS[knot + 1] - HEIGHTS[knot]);
    const double relief = fmin(scene->rows, 0.8 * scene->columns);
    return down(scene, WATER_LEVEL) + (int)lround((height - WATER_LEVEL) * relief);
}

static void add_land(Scene *scene)
{
    const int edge = across(scene, CLIFF_EDGE) + 1, top = down(scene, CLIFF_TOP), level = down(scene, WATER_LEVEL);
    for (int row = top; row < scene->rows; row++) {
        const int undercut =
            row - top < 2 ? 0 : (int)lround(scene->unit * (1.3 + 0.8 * sin((row - top) / (2.5 * scene->unit))));
        rect(scene, "fill wall", 0, row, edge - undercut + SL_MAX(row - level, 0) / 2, 1, 1);
    }
    for (int column = 0; column < scene->columns; column++) {
        const int ground = ground_at(scene, column), bedrock = ground + (scene->rows - ground) * 2 / 3;
        rect(scene, "fill sand", column, ground, 1, (bedrock - ground) * 2 / 3 + 1, 1);
        rect(scene, "fill mud", column, ground, 1, bedrock - ground + 1, 1);
        rect(scene, "fill stone", column, ground, 1, scene->rows - ground, 1);
    }
}

// A spring on the cliff feeds the pond, and a drain just above its level keeps it from flooding.
static void add_water(Scene *scene)
{
    const int edge = across(scene, CLIFF_EDGE) + 1, top = down(scene, CLIFF_TOP), level = down(scene, WATER_LEVEL);
    const int breadth = scene->unit > 1.4 ? 2 : 1;
    rect(scene, "fill water", 0, level, across(scene, SHORE) + 2, scene->rows - level, 1);
    rect(scene, "fill water", 0, top - 1, edge, 1, 1);
    rect(scene, "fill water", edge, top - 1, breadth, level - top + 1, 0.8);
    rect(scene, "pour water", 0, top - 1, edge + breadth, 1, 0.6);
    rect(scene, "pour empty", edge + breadth + 1, level - 1, 6 * breadth, 1, 1);
}

// Its leaves are grass, for plant would drink the spray and overgrow the pond.
static void add_tree(Scene *scene, double place, double size)
{
    const int column = across(scene, place), ground = ground_at(scene, column);
    const int height = (int)(11 * size), width = size > 1.4 ? 2 : 1;
    const double x = column + width / 2.0, y = ground - height;
    rect(scene, "fill wood", column, ground - height + 1, width, height, 1);
    disc(scene, "fill grass", x, y - size, 3.6 * size, 0.96);
    disc(scene, "fill grass", x - 3 * size, y + size, 2.7 * size, 0.92);
    disc(scene, "fill grass", x + 3 * size, y + 1.5 * size, 2.5 * size, 0.92);
}

// Lava and not a camp fire, whose sparks would reach the trees.
static void add_volcano(Scene *scene)
{
    const int column = across(scene, VOLCANO), height = (int)(7 * scene->unit) + 1, crater = (int)(1.5 * scene->unit);
    const int top = ground_at(scene, column) - height;
    for (int depth = 0; depth < 2 * height; depth++) {
        const int vent = crater - depth / 2, slope = crater + 1 + depth * 2 / 3;
        rect(scene, "fill lava", column - vent, top + depth, 2 * vent + 1, 1, 1);
        rect(scene, "fill wall", column - slope, top + depth, 2 * slope + 1, 1, 1);
    }
}

static void add_moon(Scene *scene)
{
    const double x = 0.36 * scene->columns, y = 0.16 * scene->rows, radius = 3.2 * scene->unit;
    disc(scene, "fill ice", x, y, radius, 1);
    disc(scene, "fill empty", x + 0.6 * radius, y - 0.3 * radius, 0.85 * radius, 1);
}

// Fireflies chase moths, which flee; fish chase minnows. So none of them ever settles.
static void add_life(Scene *scene)
{
    static const char HABITS[] =
        "friction 0.06\n"
        "rule firefly firefly 24 60 0.004\nrule firefly moth 12 140 -0.02\n"
        "rule moth moth 24 60 0.004\nrule moth firefly 12 90 0.03\n"
        "rule fish fish 20 40 0.004\nrule fish minnow 10 120 -0.03\n"
        "rule minnow minnow 12 40 -0.004\nrule minnow fish 10 60 0.05\n"
        "drag firefly water 1\ndrag moth water 1\n"
        "drag fish empty 1\ndrag fish water 0.02\ndrag minnow empty 1\ndrag minnow water 0.02\n"
        "drag firefly lava 1\ndrag moth lava 1\nmeet firefly lava 0 die\nmeet moth lava 0 die\n"
        "drag firefly ice 0\ndrag moth ice 0\n"
        "drag firefly wood 0\ndrag moth wood 0\n"
        "sense moth empty 80 -0.15\nsense firefly empty 32 -0.1\n"
        "sense minnow water 32 -0.12\nsense fish water 16 -0.06\n";
    static const struct {
        const char *name, *color;
        double count;
        bool swims;
    } SPECIES[] = {{"firefly", "e8f76a", 5, false},
                   {"moth", "c9a8ff", 4, false},
                   {"fish", "ff8a3c", 2, true},
                   {"minnow", "9ff0e6", 3, true}};
    const double crowding = sqrt(scene->columns * scene->rows / 2000.0);
    const int level = down(scene, WATER_LEVEL), depth = ground_at(scene, across(scene, 0.34)) - level;
    for (int i = 0; i < SL_COUNT_OF(SPECIES); i++) {
        sl_buffer_printf(&scene->text, "color %s %s\nparticles %s %d", SPECIES[i].name, SPECIES[i].color,
                         SPECIES[i].name, (int)ceil(SPECIES[i].count * crowding));
        if (SPECIES[i].swims) {
            rect(scene, "", across(scene, 0.22), level + 1, across(scene, 0.12) + 1, SL_MAX(depth * 2 / 3 - 1, 1), 1);
        } else {
            rect(scene, "", across(scene, 0.45), 0, across(scene, 0.5) + 1, down(scene, 0.22) + 1, 1);
        }
    }
    sl_buffer_printf(&scene->text, "%s", HABITS);
}

SlRecipe *sl_fetch_scene(SlArea area, SlError *err)
{
    enum { SMALLEST_SIDE = 8, ROOMY_COLUMNS = 36 };
    Scene scene = {.columns = SL_MAX(area.columns, SMALLEST_SIDE), .rows = SL_MAX(2 * area.rows, SMALLEST_SIDE)};
    scene.unit = fmin(scene.columns / 44.0, scene.rows / 46.0);
    sl_buffer_printf(&scene.text, "# A night by a pond.\nwindow %d %d\ncell %d\n", scene.columns * CELL,
                     scene.rows * CELL, CELL);
    add_moon(&scene);
    add_land(&scene);
    add_water(&scene);
    const bool is_roomy = scene.columns >= ROOMY_COLUMNS; // if not, the tree would reach the pond or the lava
    add_tree(&scene, is_roomy ? TREE : VOLCANO - 0.1, scene.unit);
    if (scene.columns > 60 * scene.unit) { add_tree(&scene, TREE + 0.12, 0.65 * scene.unit); }
    if (is_roomy) { add_volcano(&scene); }
    add_life(&scene);
    SlBuffer messages = {0};
    SlRecipe *recipe = scene.text.failed ? NULL : sl_recipe_parse(scene.text.data, scene.text.size, "fetch", &messages);
    if (!recipe) { sl_fail(err, "%s", messages.data ? messages.data : "not enough memory for the scene"); }
    sl_buffer_free(&messages);
    sl_buffer_free(&scene.text);
    return recipe;
}
