#include "laws/laws.h"
#include <math.h>
#include <stdlib.h>

_Static_assert(SL_KINDS == SL_MAX_SPECIES && SL_KINDS == SL_MAX_MATERIALS, "the tables are square");
_Static_assert(SL_ECOLOGY_SENSES == SL_MAX_SENSES, "every sense has a place");
_Static_assert(SL_ECOLOGY_MEETS == SL_MAX_MEETS + SL_KINDS * SL_KINDS, "every meet has a place");

static const float WEAKEST_GAIN = 1e-18f; // far from any denormal

static void set_drag(SlLaws *laws, int species, int material, float drag)
{
    const bool fixed = material != SL_EMPTY && sl_materials_info(laws->recipe->materials, material)->fixed;
    laws->ecology.drag[species * SL_KINDS + material] = drag < 1 ? drag : fixed ? SL_FIXED : SL_LOOSE;
}

static void compile_drags(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    for (int material = 0; material < SL_KINDS; material++) {
        const SlMaterialInfo *info = sl_materials_info(recipe->materials, material);
        for (int species = 0; info && species < recipe->species_count; species++) {
            set_drag(laws, species, material, info->drag);
        }
    }
    for (int i = 0; i < recipe->drag_count; i++) {
        set_drag(laws, recipe->drags[i].species, recipe->drags[i].material, recipe->drags[i].drag);
    }
}

static void place_meet(SlLaws *laws, int place, SlMeet meet)
{
    if (meet.material == SL_WALL) { meet.make = -1; } // nothing changes wall
    laws->meets[place] = meet;
    laws->ecology.meet_chance[place] = (uint32_t)(meet.chance * 2147483648.0);
}

// Grouped by species and material, in file order. A pair with no line gets the material's own harm.
static void compile_meets(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    int lines[SL_KINDS * SL_KINDS] = {0};
    for (int i = 0; i < recipe->meet_count; i++) {
        lines[recipe->meets[i].species * SL_KINDS + recipe->meets[i].material]++;
    }
    int *first = laws->ecology.first_meet;
    for (int pair = 0; pair < SL_KINDS * SL_KINDS; pair++) {
        const int species = pair / SL_KINDS, material = pair % SL_KINDS;
        const SlMaterialInfo *info = sl_materials_info(recipe->materials, material);
        const bool harms = lines[pair] == 0 && species < recipe->species_count && info && info->harm > 0;
        if (harms) {
            place_meet(laws, first[pair],
                       (SlMeet){species, material, info->harm, .die = true, .become = -1, .make = -1});
        }
        first[pair + 1] = first[pair] + lines[pair] + harms;
    }
    for (int i = 0; i < recipe->meet_count; i++) {
        const int pair = recipe->meets[i].species * SL_KINDS + recipe->meets[i].material;
        place_meet(laws, first[pair + 1] - lines[pair]--, recipe->meets[i]);
    }
}

static int scent_of(SlEcology *ecology, int material)
{
    for (int scent = 0; scent < ecology->scent_count; scent++) {
        if (ecology->scent_material[scent] == material) { return scent; }
    }
    ecology->scent_material[ecology->scent_count] = material;
    return ecology->scent_count++;
}

static void compile_senses(SlEcology *ecology, const SlRecipe *recipe)
{
    int count = 0;
    for (int species = 0; species < SL_KINDS; species++) {
        for (int i = 0; i < recipe->sense_count; i++) {
            const SlSense sense = recipe->senses[i];
            if (sense.species != species) { continue; }
            const int range = SL_MAX(1, (int)(sense.range / ecology->cell + 0.5f));
            const float gain = sense.peak / (float)(range * (2 * range + 1));
            ecology->sense_scent[count] = scent_of(ecology, sense.material);
            ecology->sense_range[count] = range;
            ecology->sense_gain[count++] = fabsf(gain) < WEAKEST_GAIN ? 0 : gain;
        }
        ecology->first_sense[species + 1] = count;
    }
}

static void compile_ecology(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    SlEcology *ecology = &laws->ecology;
    ecology->width = laws->table.width;
    ecology->height = laws->table.height;
    ecology->speed_limit_x = laws->table.speed_limit_x;
    ecology->speed_limit_y = laws->table.speed_limit_y;
    ecology->wrap = recipe->wrap;
    ecology->columns = recipe->columns;
    ecology->rows = recipe->rows;
    ecology->cell = (float)recipe->cell;
    ecology->cells_per_pixel = 1 / ecology->cell;
    for (int species = 0; species < recipe->species_count; species++) {
        ecology->keep[species] = laws->table.keep[species];
        ecology->stir[species] = (uint32_t)ceilf(recipe->species[species].stir * 65536);
        laws->stirs |= ecology->stir[species] > 0;
    }
    compile_drags(laws);
    compile_meets(laws);
    compile_senses(ecology, recipe);
}

// In the time that a pour takes to look at one cell, about half a nanosecond.
static double work_of(const SlRecipe *recipe, const SlShape *shape, double work_per_cell)
{
    enum { WORK_PER_ROW = 400 };
    const SlBox box = sl_shape_bounds(shape, recipe->width, recipe->height);
    const double columns = fmax(box.right - box.left, 0) / recipe->cell;
    const double rows = fmax(box.bottom - box.top, 0) / recipe->cell + 1;
    return rows * (WORK_PER_ROW + columns * work_per_cell);
}

static bool has_slow_pours(const SlRecipe *recipe)
{
    enum { SLOW = 200000000, WORK_TO_REFILL = 40 }; // only erasing lets one step fill a cell again and again
    double work = 0;
    for (int i = 0; i < recipe->pour_count; i++) {
        const SlFill *pour = &recipe->pours[i];
        work += work_of(recipe, &pour->shape, 1 + (pour->material == SL_EMPTY ? WORK_TO_REFILL * pour->chance : 0));
    }
    for (int i = 0; i < recipe->fan_count; i++) { work += work_of(recipe, &recipe->fans[i].shape, 1); }
    return work > SLOW;
}

SlLaws *sl_laws_create(const SlRecipe *recipe, SlError *err)
{
    SlLaws *laws = calloc(1, sizeof *laws);
    if (!laws) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    laws->recipe = sl_recipe_retain(recipe);
    const SlPhysics physics = sl_recipe_physics(recipe);
    if (!sl_rule_table_init(&laws->table, &physics, err)) {
        sl_laws_destroy(laws);
        return NULL;
    }
    compile_ecology(laws);
    laws->cell_size = (SlCellSize){recipe->cell, recipe->columns * recipe->cell - recipe->width,
                                   recipe->rows * recipe->cell - recipe->height};
    laws->has_slow_pours = has_slow_pours(recipe);
    laws->capacity = sl_recipe_capacity(recipe);
    const SlMaterialInfo *empty = sl_materials_info(recipe->materials, SL_EMPTY);
    const int lines =
        recipe->pour_count + recipe->fan_count + recipe->drag_count + recipe->sense_count + recipe->meet_count;
    laws->needs_grid = lines > 0 || laws->stirs || empty->drag > 0 || empty->harm > 0;
    return laws;
}

void sl_laws_destroy(SlLaws *laws)
{
    if (!laws) { return; }
    sl_recipe_release(laws->recipe);
    sl_rule_table_free(&laws->table);
    free(laws);
}
