#include "sand/scene.h"
#include "base/hash.h"
#include "dual/random.h"
#include <string.h>

SlMaterials *materials_with(const char *json, SlError *err)
{
    SlBuffer bundled = {0};
    require(sl_buffer_add_file(&bundled, SL_SOURCE_DIR "/res/materials.json", SIZE_MAX / 2, err));
    SlMaterials *materials = sl_materials_create();
    require(materials &&
            sl_materials_read(materials, &(SlMaterialsFile){"materials.json", bundled.data, bundled.size}, err));
    sl_buffer_free(&bundled);
    if (json && !sl_materials_read(materials, &(SlMaterialsFile){"mine.json", json, strlen(json)}, err)) {
        sl_materials_destroy(materials);
        return NULL;
    }
    sl_materials_compile(materials);
    return materials;
}

Scene scene_from(SlSandDesc desc, const char *json)
{
    SlError err = {0};
    Scene scene = {materials_with(json, &err), .columns = desc.columns, .rows = desc.rows,
                   .key = sl_random_key(desc.seed, 0, 0)};
    assert_string_equal(err.message, "");
    desc.materials = scene.materials;
    desc.threads = SL_MAX(desc.threads, 1);
    scene.sand = sl_sand_create(&desc, &err);
    require(scene.sand);
    return scene;
}

Scene scene_open(int columns, int rows, uint64_t seed, const char *json)
{
    return scene_from((SlSandDesc){.columns = columns, .rows = rows, .simd = sl_simd_best(), .seed = seed}, json);
}

void scene_close(Scene *scene)
{
    sl_sand_destroy(scene->sand);
    sl_materials_destroy(scene->materials);
    *scene = (Scene){0};
}

void scene_scatter(Scene *scene, int material, int x, int y, int width, int height, float chance)
{
    const SlFill fill = {.material = material, {SL_SHAPE_RECT, .rect = {x, y, width, height}}, chance, false};
    scene->key = sl_random(scene->key, 0);
    sl_sand_fill(scene->sand, &fill, ONE_PIXEL, scene->key);
}

void scene_fill(Scene *scene, int material, int x, int y, int width, int height)
{
    scene_scatter(scene, material, x, y, width, height, 1);
}

void scene_layer(Scene *scene, int material, int height, int depth)
{
    scene_fill(scene, material, 0, scene->rows - height - depth, scene->columns, depth);
}

void scene_jumble(Scene *scene)
{
    enum { BLOCK = 9 };
    for (int y = scene->rows / 4; y < scene->rows; y += BLOCK) {
        for (int x = 0; x < scene->columns; x += BLOCK) {
            const int material = (int)(sl_random(scene->key, y * scene->columns + x) % SL_MAX_MATERIALS);
            if (sl_materials_info(scene->materials, material)) { scene_fill(scene, material, x, y, BLOCK, BLOCK); }
        }
    }
    scene_scatter(scene, SL_FIRE, 0, 0, scene->columns / 2, scene->rows, 0.01F);
}

void scene_run(Scene *scene, int steps)
{
    static const atomic_bool never = false;
    for (int i = 0; i < steps; i++) { sl_sand_step(scene->sand, scene->step++, &never); }
}

int scene_settle(Scene *scene, int most)
{
    enum { QUIET = 40 }; // longer than any period of the step
    int quiet = 0, steps = 0;
    for (; quiet < QUIET; steps++) {
        if (steps - quiet > most) { fail_msg("not at rest after %d steps", most); }
        const uint64_t revision = sl_sand_revision(scene->sand);
        scene_run(scene, 1);
        quiet = sl_sand_revision(scene->sand) == revision ? quiet + 1 : 0;
    }
    return steps - QUIET;
}

void scene_disc(Scene *scene, int material, int x, int y, int radius)
{
    const SlFill fill = {.material = material, .shape = {SL_SHAPE_DISC, .disc = {x, y, radius}}, .chance = 1};
    sl_sand_fill(scene->sand, &fill, ONE_PIXEL, scene->key = sl_random(scene->key, 0));
}

int scene_at(const Scene *scene, int column, int row)
{
    const SlSandView view = sl_sand_view(scene->sand);
    return view.cells[row * view.stride + column] & SL_MATERIAL_MASK;
}

int scene_count(const Scene *scene, int material) { return scene_extent(scene, material).count; }

static Extent extent_in(const Scene *scene, int material, int x, int y, int width, int height)
{
    const SlSandView view = sl_sand_view(scene->sand);
    Extent extent = {.left = scene->columns, .top = scene->rows};
    int right = -1, bottom = -1;
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            if ((view.cells[row * view.stride + column] & SL_MATERIAL_MASK) != material) { continue; }
            extent.count++;
            extent.left = SL_MIN(extent.left, column), right = SL_MAX(right, column);
            extent.top = SL_MIN(extent.top, row), bottom = row;
            extent.mean_x += (column + 0.5 - extent.mean_x) / extent.count;
            extent.mean_y += (row + 0.5 - extent.mean_y) / extent.count;
        }
    }
    extent.width = SL_MAX(right + 1 - extent.left, 0);
    extent.height = SL_MAX(bottom + 1 - extent.top, 0);
    return extent;
}

int scene_count_in(const Scene *scene, int material, int x, int y, int width, int height)
{
    return extent_in(scene, material, x, y, width, height).count;
}

Extent scene_extent(const Scene *scene, int material)
{
    return extent_in(scene, material, 0, 0, scene->columns, scene->rows);
}
