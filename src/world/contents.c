// A world's contents at step 0.
#include "dual/random.h"
#include "platform/memory.h"
#include "world/internal.h"
#include <stdio.h>

void sl_contents_free(SlContents *contents)
{
    sl_sand_destroy(contents->sand);
    sl_laws_destroy(contents->laws);
    *contents = (SlContents){0};
}

bool sl_contents_ensure_grid(SlContents *contents, const SlWorldDesc *desc, SlError *err)
{
    if (contents->sand) { return true; }
    const SlRecipe *recipe = contents->laws->recipe;
    contents->sand = sl_sand_create(&(SlSandDesc){.columns = recipe->columns,
                                                  .rows = recipe->rows,
                                                  .materials = recipe->materials,
                                                  .threads = desc->threads,
                                                  .simd = desc->simd,
                                                  .seed = contents->seed},
                                    err);
    if (contents->sand) { sl_sand_set_ambient(contents->sand, recipe->ambient); }
    return contents->sand != NULL;
}

bool sl_reserve_for_world(SlParticles *particles, SlColumnSet optional, int count, SlError *err)
{
    char what[32];
    snprintf(what, sizeof what, "%d particles", count);
    return sl_memory_check((size_t)count * (sl_life_particle_size(optional) + sl_particle_size(optional)), what, err) &&
           sl_particles_reset(particles, optional, count, err);
}

static void lay_image(SlSand *sand, const SlCellImage *image, uint32_t key)
{
    const SlSandView view = sl_sand_view(sand);
    for (int row = 0; row < image->rows; row++) {
        for (int column = 0; column < image->columns; column++) {
            const int index = row * image->columns + column, material = image->materials[index];
            if (material == SL_EMPTY || (view.cells[row * view.stride + column] & SL_MATERIAL_MASK) != SL_EMPTY) {
                continue;
            }
            if (image->shades) {
                sl_sand_import(sand, column, row, material, image->shades[index], image->states[index]);
            } else {
                sl_sand_put(sand, column, row, material, key);
            }
        }
    }
}

static void lay_cells(const SlContents *contents)
{
    const SlRecipe *recipe = contents->laws->recipe;
    for (int i = 0; i < recipe->layer_count; i++) {
        const uint32_t key = sl_random(sl_contents_key(contents, SL_FOR_LAYERS), (uint32_t)i);
        if (recipe->layers[i].image) {
            lay_image(contents->sand, recipe->layers[i].image, key);
        } else {
            sl_sand_fill(contents->sand, &recipe->layers[i].fill, contents->laws->cell_size, key);
        }
    }
}

static void lay_heat(const SlContents *contents)
{
    const SlRecipe *recipe = contents->laws->recipe;
    const uint32_t key = sl_contents_key(contents, SL_FOR_HEATING);
    for (int i = 0; contents->sand && i < recipe->heat_count + recipe->heater_count; i++) {
        const SlHeater *region = i < recipe->heat_count ? &recipe->heats[i] : &recipe->heaters[i - recipe->heat_count];
        sl_sand_set_heat(contents->sand, region, contents->laws->cell_size, key);
    }
}

bool sl_contents_start(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                       uint64_t seed, SlError *err)
{
    *contents = (SlContents){.laws = sl_laws_create(recipe, err), .seed = seed};
    const int count = sl_recipe_particle_count(recipe);
    if (!contents->laws || !sl_reserve_for_world(particles, sl_recipe_columns(recipe), count, err)) { return false; }
    int stored[SL_MAX_SPECIES] = {0};
    if (recipe->start && !sl_take_stored_start(contents, particles, desc, stored, err)) { return false; }
    if ((recipe->layer_count > 0 || contents->laws->needs_grid) && !sl_contents_ensure_grid(contents, desc, err)) {
        return false;
    }
    lay_cells(contents);
    lay_heat(contents);
    const uint32_t key = sl_contents_key(contents, SL_FOR_PLACING);
    for (int i = 0; i < recipe->placement_count; i++) {
        SlPlacement rest = recipe->placements[i];
        const int there = rest.shape.kind == SL_SHAPE_EVERYWHERE ? SL_MIN(rest.count, stored[rest.species]) : 0;
        stored[rest.species] -= there;
        rest.count -= there;
        const int placed = sl_place_particles(contents, &rest, key, desc->threads, particles, particles->count);
        particles->count += placed;
        contents->next_id += (uint32_t)placed;
    }
    return true;
}
