// What a recipe's `start` line puts into a new world. The recipe may have been changed since that file was made.
#include "recipe/edit.h"
#include "recipe/start_file.h"
#include "world/internal.h"

// A species was renamed if its name is gone, and a new one has its place.
static void follow_renamings(SlRecipe *old, const SlRecipe *recipe)
{
    for (int i = 0; i < SL_MIN(old->species_count, recipe->species_count); i++) {
        if (sl_recipe_find_species(recipe, old->species[i].name) < 0) {
            sl_recipe_rename_species(old, i, recipe->species[i].name);
        }
    }
}

// On another grid, each cell gets the material that lay under its centre, afresh.
static void resample_cells(const SlContents *contents, const SlContents *stored)
{
    const SlRecipe *recipe = contents->laws->recipe, *old = stored->laws->recipe;
    const SlSandView view = sl_sand_view(stored->sand);
    const uint32_t key = sl_contents_key(contents, SL_FOR_LAYERS);
    int ids[SL_MAX_MATERIALS];
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(old->materials, id);
        ids[id] = info ? sl_materials_find(recipe->materials, info->name) : -1;
    }
    for (int row = 0; row < recipe->rows; row++) {
        const int old_row = (row * recipe->cell + recipe->cell / 2) / old->cell;
        for (int column = 0; column < recipe->columns && old_row < view.rows; column++) {
            const int old_column = (column * recipe->cell + recipe->cell / 2) / old->cell;
            if (old_column >= view.columns) { break; }
            const int material = ids[view.cells[old_row * view.stride + old_column] & SL_MATERIAL_MASK];
            if (material > SL_EMPTY) { sl_sand_put(contents->sand, column, row, material, key); }
        }
    }
}

static bool take_cells(SlContents *contents, SlContents *stored, const SlWorldDesc *desc, SlError *err)
{
    const SlRecipe *recipe = contents->laws->recipe, *old = stored->laws->recipe;
    if (!stored->sand) { return true; }
    if (recipe->cell != old->cell || recipe->columns != old->columns || recipe->rows != old->rows) {
        if (!sl_contents_ensure_grid(contents, desc, err)) { return false; }
        resample_cells(contents, stored);
        return true;
    }
    contents->sand = stored->sand;
    stored->sand = NULL;
    sl_sand_set_materials(contents->sand, recipe->materials);
    sl_sand_set_ambient(contents->sand, recipe->ambient);
    return true;
}

static void take_particles(SlContents *contents, const SlContents *stored, const SlParticles *from, SlParticles *into,
                           int *taken)
{
    const SlRecipe *recipe = contents->laws->recipe;
    int wanted[SL_MAX_SPECIES] = {0};
    for (int i = 0; i < recipe->placement_count; i++) {
        const SlPlacement *each = &recipe->placements[i];
        wanted[each->species] += each->shape.kind == SL_SHAPE_EVERYWHERE ? each->count : 0;
    }
    const SlConversion conversion = sl_conversion(stored->laws->recipe, recipe);
    const uint32_t key = sl_contents_key(contents, SL_FOR_FOUNDERS);
    for (int i = 0; i < from->count; i++) {
        const int species = conversion.species[from->species[i]];
        const bool is_inside = from->x[i] < (float)recipe->width && from->y[i] < (float)recipe->height;
        if (species < 0 || !is_inside || taken[species] == wanted[species]) { continue; }
        SlParticle particle = sl_convert(&conversion, sl_particles_get(from, i), stored->step, key);
        particle.born -= (uint32_t)stored->step; // it keeps its age, though steps count from 0 again
        sl_particles_set(into, into->count++, particle);
        taken[species]++;
    }
    contents->next_id = stored->next_id;
}

bool sl_take_stored_start(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc,
                          int taken[SL_MAX_SPECIES], SlError *err)
{
    const SlRecipe *recipe = contents->laws->recipe;
    SlBuffer state = {0};
    SlContents stored = {0};
    SlParticles stored_particles = {0};
    SlRecipe *old = sl_start_file_read(recipe->start, &state, err);
    if (old) { follow_renamings(old, recipe); }
    const bool done = old && sl_state_read(&stored, &stored_particles, desc, old, &state, &contents->seed, err) &&
                      (stored.next_id <= UINT32_MAX - (uint32_t)sl_recipe_particle_count(recipe) ||
                       sl_fail(err, "its particles have used up all ids")) &&
                      take_cells(contents, &stored, desc, err);
    if (done) { take_particles(contents, &stored, &stored_particles, particles, taken); }
    sl_particles_free(&stored_particles);
    sl_contents_free(&stored);
    sl_recipe_release(old);
    sl_buffer_free(&state);
    return done || sl_fail(err, "the file of the 'start' line: %s", err->message);
}
