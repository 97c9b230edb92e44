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

static int add_meet(SlLaws *laws, int count, int material, float chance, SlActions actions)
{
    if (material == SL_WALL) { actions.make = -1; } // nothing changes wall
    laws->actions[count] = actions;
    laws->met_materials[count] = (uint8_t)material;
    laws->ecology.meet_chance[count] = sl_chance_units(chance);
    return count + 1;
}

// A species' lines for one material, in file order. Unless one of them names it, its own harm comes first. Pressing a
// switch comes last.
static int add_meets(SlLaws *laws, int count, const SlMeet *const *lines, int line_count, const SlMaterialInfo *info,
                     int material)
{
    bool is_named = false;
    for (int i = 0; i < line_count; i++) { is_named |= lines[i]->material == material; }
    const bool harms = !is_named && info->harm > 0;
    if (harms) {
        count = add_meet(laws, count, material, info->harm, (SlActions){.die = true, .become = -1, .make = -1});
    }
    for (int i = 0; i < line_count; i++) {
        if (lines[i]->material != material && lines[i]->material != SL_ANY_MATERIAL) { continue; }
        count = add_meet(laws, count, material, lines[i]->chance, lines[i]->actions);
    }
    if (info->is_switch && !harms) {
        count = add_meet(laws, count, material, 1, (SlActions){.become = -1, .make = material});
    }
    return count;
}

// Grouped by species and material.
static void compile_meets(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    int count = 0;
    for (int species = 0; species < SL_KINDS; species++) {
        const SlMeet *lines[SL_MAX_MEETS];
        int line_count = 0;
        for (int i = 0; i < recipe->meet_count; i++) {
            if (recipe->meets[i].species == species) { lines[line_count++] = &recipe->meets[i]; }
        }
        for (int material = 0; material < SL_KINDS; material++) {
            const SlMaterialInfo *info = sl_materials_info(recipe->materials, material);
            if (info && species < recipe->species_count) {
                count = add_meets(laws, count, lines, line_count, info, material);
            }
            laws->ecology.first_meet[species * SL_KINDS + material + 1] = count;
        }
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

static void give_sense_its_gene(SlLaws *laws, int place, const SlSense *sense)
{
    const int slot = sl_recipe_find_trait(laws->recipe, (SlTrait){SL_TRAIT_SENSE, sense->material});
    const bool has_gene = sl_recipe_gene(laws->recipe, sense->species, slot) != NULL;
    laws->ecology.sense_slot[place] = has_gene ? slot : -1;
    if (!has_gene) { return; }
    laws->ecology.sense_gene_from[place] = laws->creatures.gene_from[slot * SL_KINDS + sense->species];
    laws->ecology.sense_gene_step[place] = laws->creatures.gene_step[slot * SL_KINDS + sense->species];
}

static void compile_senses(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    SlEcology *ecology = &laws->ecology;
    int count = 0;
    for (int species = 0; species < SL_KINDS; species++) {
        for (int i = 0; i < recipe->sense_count; i++) {
            const SlSense sense = recipe->senses[i];
            if (sense.species != species) { continue; }
            const int range = SL_MAX(1, (int)(sense.range / ecology->cell + 0.5f));
            const float gain = sense.peak / (float)(range * (2 * range + 1));
            ecology->sense_scent[count] = scent_of(ecology, sense.material);
            give_sense_its_gene(laws, count, &sense);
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
    compile_senses(laws);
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
    enum { SLOW = 200000000, WORK_TO_HEAT = 8 };
    enum { WORK_TO_REFILL = 40 }; // only erasing lets one step fill a cell again and again
    double work = 0;
    for (int i = 0; i < recipe->pour_count; i++) {
        const SlFill *pour = &recipe->pours[i];
        work += work_of(recipe, &pour->shape, 1 + (pour->material == SL_EMPTY ? WORK_TO_REFILL * pour->chance : 0));
    }
    for (int i = 0; i < recipe->fan_count; i++) { work += work_of(recipe, &recipe->fans[i].shape, 1); }
    for (int i = 0; i < recipe->heater_count; i++) { work += work_of(recipe, &recipe->heaters[i].shape, WORK_TO_HEAT); }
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
    laws->columns = sl_recipe_columns(recipe);
    sl_laws_compile_creatures(laws);
    SlPhysics physics = sl_recipe_physics(recipe);
    physics.genes = &laws->creatures;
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
    laws->needs_grid |= lines > 0 || laws->stirs || empty->drag > 0 || empty->harm > 0;
    return laws;
}

void sl_laws_destroy(SlLaws *laws)
{
    if (!laws) { return; }
    sl_recipe_release(laws->recipe);
    sl_rule_table_free(&laws->table);
    free(laws);
}
