// Whether two recipes start the same world.
#include "recipe/edit.h"
#include <string.h>

static bool same_shape(const SlShape *a, const SlShape *b)
{
    bool same = a->kind == b->kind;
    for (int i = 0; i < SL_COUNT_OF(a->values); i++) { same &= a->values[i] == b->values[i]; }
    return same;
}

// The id in `b` of a material of `a`, or -1. Ids follow the order of the materials files, and a running world keeps
// its cells by name.
static int namesake(const SlRecipe *a, int material, const SlRecipe *b)
{
    const SlMaterialInfo *info = sl_materials_info(a->materials, material);
    return info ? sl_materials_find(b->materials, info->name) : -1;
}

static bool same_fill(const SlRecipe *a, const SlFill *one, const SlRecipe *b, const SlFill *other)
{
    return namesake(a, one->material, b) == other->material && one->chance == other->chance &&
           same_shape(&one->shape, &other->shape);
}

static bool same_image(const SlRecipe *a, const SlCellImage *one, const SlRecipe *b, const SlCellImage *other)
{
    if (one == other) { return true; }
    int ids[SL_MAX_MATERIALS];
    for (int id = 0; id < SL_MAX_MATERIALS; id++) { ids[id] = namesake(a, id, b); }
    const size_t cells = (size_t)one->columns * (size_t)one->rows;
    for (size_t i = 0; i < cells; i++) {
        if (ids[one->materials[i]] != other->materials[i]) { return false; }
    }
    if (!one->shades || !other->shades) { return !one->shades && !other->shades; }
    return memcmp(one->shades, other->shades, cells) == 0 && memcmp(one->states, other->states, cells) == 0;
}

static bool same_file(const SlBuffer *a, const SlBuffer *b) { return a == b || (a && b && sl_buffer_equal(a, b)); }

bool sl_recipe_same_start(const SlRecipe *a, const SlRecipe *b)
{
    bool same = a->width == b->width && a->height == b->height && a->cell == b->cell && a->has_seed == b->has_seed &&
                (!a->has_seed || a->seed == b->seed) && a->placement_count == b->placement_count &&
                a->layer_count == b->layer_count && a->heat_count == b->heat_count && same_file(a->start, b->start);
    for (int i = 0; same && i < a->heat_count; i++) {
        same = a->heats[i].celsius == b->heats[i].celsius && same_shape(&a->heats[i].shape, &b->heats[i].shape);
    }
    for (int i = 0; same && i < a->placement_count; i++) {
        const SlPlacement *one = &a->placements[i], *other = &b->placements[i];
        same = strcmp(a->species[one->species].name, b->species[other->species].name) == 0 &&
               one->count == other->count && same_shape(&one->shape, &other->shape);
    }
    for (int i = 0; same && i < a->layer_count; i++) {
        const SlCellSource *one = &a->layers[i], *other = &b->layers[i];
        same = !one->image == !other->image &&
               (one->image ? same_image(a, one->image, b, other->image) : same_fill(a, &one->fill, b, &other->fill));
    }
    return same;
}
