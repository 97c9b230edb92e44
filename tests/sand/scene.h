// A grid with the bundled materials, and ways to fill and measure it. One cell is one pixel.
#pragma once
#include "sand/sand.h"
#include "support/testing.h"

typedef struct Scene {
    SlMaterials *materials;
    SlSand *sand;
    int columns, rows;
    uint64_t step;
    uint32_t key; // for the next fill
} Scene;

// The bundled materials, changed by `json` unless that is NULL. Returns NULL with `err` set.
SlMaterials *materials_with(const char *json, SlError *err);
// Fills in the materials of `desc`, and one thread if it has none.
Scene scene_from(SlSandDesc desc, const char *json);
Scene scene_open(int columns, int rows, uint64_t seed, const char *json);
void scene_close(Scene *scene);

void scene_scatter(Scene *scene, int material, int x, int y, int width, int height, float chance);
void scene_fill(Scene *scene, int material, int x, int y, int width, int height);
// Across the whole width, with its underside `height` above the floor.
void scene_layer(Scene *scene, int material, int height, int depth);
// Blocks of every material, under scattered fire.
void scene_jumble(Scene *scene);
void scene_run(Scene *scene, int steps);

// Returns the steps that it took until a step changed nothing and nothing moved, or fails the test after `most`.
int scene_settle(Scene *scene, int most);
void scene_disc(Scene *scene, int material, int x, int y, int radius);

int scene_at(const Scene *scene, int column, int row);
int scene_count(const Scene *scene, int material);
int scene_count_in(const Scene *scene, int material, int x, int y, int width, int height);

typedef struct Extent {
    int count, left, top, width, height;
    double mean_x, mean_y; // of the cells' centres
} Extent;
Extent scene_extent(const Scene *scene, int material);

static const SlCellSize ONE_PIXEL = {.pixels = 1};
enum { SIDE = 64, FLOOR = SIDE - 1, SEEDS = 6 };

// Runs the statement after it on a new, empty `scene` for each of a few seeds.
#define FOR_SCENES(scene, columns_, rows_, json)                                                                       \
    for (uint64_t seed = 1; seed <= SEEDS; seed++)                                                                     \
        for (Scene scene = scene_open(columns_, rows_, seed, json); (scene).sand; scene_close(&(scene)))
#define FOR_SQUARE_SCENES(scene) FOR_SCENES(scene, SIDE, SIDE, NULL)

#define assert_between(value, low, high)                                                                               \
    do {                                                                                                               \
        const double value_ = (value);                                                                                 \
        if (!(value_ >= (low) && value_ <= (high))) {                                                                  \
            fail_msg("%s is %g, not %s to %s", #value, value_, #low, #high);                                           \
        }                                                                                                              \
    } while (0)
