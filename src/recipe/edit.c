#include "recipe/edit.h"
#include "base/lines.h"
#include "recipe/colors.h"
#include "recipe/parser.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_FIRST = 10, USUAL_SECOND = 60 };

bool sl_recipe_override(SlRecipe *recipe, const SlLaw *law, const uint64_t *seed)
{
    if (law) { recipe->law = *law; }
    if (seed) {
        recipe->has_seed = true;
        recipe->seed = *seed;
    }
    return true;
}

static SlRule *find_rule(const SlRecipe *recipe, int mover, int source)
{
    for (int i = 0; i < recipe->rule_count; i++) {
        if (recipe->rules[i].mover == mover && recipe->rules[i].source == source) { return &recipe->rules[i]; }
    }
    return NULL;
}

bool sl_recipe_get_rule(const SlRecipe *recipe, int mover, int source, SlRule *rule)
{
    const SlRule *found = find_rule(recipe, mover, source);
    const SlRule usual = recipe->rule_count > 0 ? recipe->rules[0] : (SlRule){0, 0, USUAL_FIRST, USUAL_SECOND, 0};
    *rule = found ? *found : (SlRule){mover, source, usual.first, usual.second, 0};
    return found != NULL;
}

static float hold_within(float value, float low, float high)
{
    return fabsf(value) >= FLT_MIN ? SL_CLAMP(value, low, high) : 0; // NaN too
}

bool sl_recipe_set_rule(SlRecipe *recipe, SlRule rule)
{
    SlRule *slot = find_rule(recipe, rule.mover, rule.source);
    if (!slot) {
        SlRule *rules = realloc(recipe->rules, (size_t)(recipe->rule_count + 1) * sizeof *rules);
        if (!rules) { return false; }
        recipe->rules = rules;
        slot = &rules[recipe->rule_count++];
    }
    *slot = (SlRule){rule.mover, rule.source, hold_within(rule.first, 0, SL_MAX_CUT),
                     hold_within(rule.second, 0, SL_MAX_CUT), hold_within(rule.peak, -SL_MAX_FORCE, SL_MAX_FORCE)};
    return true;
}

int sl_recipe_add_species(SlRecipe *recipe, int count)
{
    const int species = recipe->species_count;
    if (species == SL_MAX_SPECIES || !sl_recipe_recount_species(recipe, species, count)) { return -1; }
    int index = 0;
    while (sl_recipe_find_species(recipe, sl_default_species(index).name) >= 0) { index++; }
    recipe->species[recipe->species_count++] = sl_default_species(index);
    return species;
}

// Renumbers a reference to a species, and returns whether that species remains.
static bool remains(int *reference, int removed)
{
    if (*reference == removed) { return false; }
    *reference -= *reference > removed;
    return true;
}

// Keeps the items of a list for which `condition` holds, in which `item` points to each in turn.
#define KEEP_IF(list, count, condition)                                                                                \
    do {                                                                                                               \
        int kept = 0;                                                                                                  \
        for (int i = 0; i < (count); i++) {                                                                            \
            __typeof__(list) item = &(list)[i];                                                                        \
            if (condition) { (list)[kept++] = *item; }                                                                 \
        }                                                                                                              \
        (count) = kept;                                                                                                \
    } while (0)

void sl_recipe_remove_species(SlRecipe *recipe, int species)
{
    KEEP_IF(recipe->rules, recipe->rule_count, remains(&item->mover, species) && remains(&item->source, species));
    KEEP_IF(recipe->placements, recipe->placement_count, remains(&item->species, species));
    KEEP_IF(recipe->drags, recipe->drag_count, remains(&item->species, species));
    KEEP_IF(recipe->senses, recipe->sense_count, remains(&item->species, species));
    KEEP_IF(recipe->meets, recipe->meet_count, remains(&item->species, species) && remains(&item->become, species));
    recipe->species_count--;
    memmove(&recipe->species[species], &recipe->species[species + 1],
            (size_t)(recipe->species_count - species) * sizeof(SlSpecies));
}

void sl_recipe_recolor_species(SlRecipe *recipe, int species, uint32_t color)
{
    for (int i = 0; i < recipe->species_count; i++) { recipe->species[i].color = sl_recipe_species_color(recipe, i); }
    recipe->look.palette = 0;
    recipe->species[species].color = color & 0xffffff;
}

int sl_recipe_species_population(const SlRecipe *recipe, int species)
{
    int count = 0;
    for (int i = 0; i < recipe->placement_count; i++) {
        if (recipe->placements[i].species == species) { count += recipe->placements[i].count; }
    }
    return count;
}

bool sl_recipe_recount_species(SlRecipe *recipe, int species, int count)
{
    int64_t old_left = sl_recipe_species_population(recipe, species);
    const int64_t room = SL_MAX_PARTICLES - sl_recipe_particle_count(recipe) + old_left;
    int64_t new_left = SL_CLAMP(count, 0, room);
    for (int i = 0; i < recipe->placement_count; i++) {
        SlPlacement *placement = &recipe->placements[i];
        if (placement->species != species) { continue; }
        const int64_t share = old_left > 0 ? new_left * placement->count / old_left : new_left;
        old_left -= placement->count;
        new_left -= share;
        placement->count = (int)share;
    }
    if (new_left == 0) { return true; }
    SlPlacement *placements = realloc(recipe->placements, (size_t)(recipe->placement_count + 1) * sizeof *placements);
    if (!placements) { return false; }
    recipe->placements = placements;
    placements[recipe->placement_count++] = (SlPlacement){.species = species, .count = (int)new_left};
    return true;
}

static bool starts_with_window(const char *text, size_t size)
{
    SlBuffer ignored = {0};
    SlLines lines = sl_lines_open(text, size, "", &ignored);
    const char *line = sl_lines_next(&lines);
    while (line && (line[0] == '\0' || line[0] == '#')) { line = sl_lines_next(&lines); }
    const bool found = line && strncasecmp(line, "window", strlen("window")) == 0;
    sl_lines_close(&lines);
    sl_buffer_free(&ignored);
    return found;
}

SlRecipe *sl_recipe_paste(const SlRecipe *recipe, const char *text, size_t size, SlBuffer *messages)
{
    static const char source[] = "clipboard";
    // The parser also words the refusal of text that is too long.
    if (size > SL_MAX_RECIPE_BYTES) { return sl_recipe_parse(text, size, source, messages); }
    if (starts_with_window(text, size)) {
        return sl_recipe_read(text, size, (SlOrigin){.path = source, .is_pasted = true}, messages);
    }
    SlRecipe *copy = sl_recipe_copy(recipe);
    if (!copy) {
        sl_buffer_printf(messages, "%s: not enough memory to read it\n", source);
        return NULL;
    }
    copy->rule_count = 0;
    for (int i = 0; i < copy->species_count; i++) { copy->species[i].friction = -1; }
    bool done = sl_recipe_read_rules(copy, text, size, source, messages);
    const int mean = sl_recipe_particle_count(recipe) / SL_MAX(recipe->species_count, 1);
    for (int i = recipe->species_count; done && i < copy->species_count; i++) {
        done = sl_recipe_recount_species(copy, i, mean);
    }
    if (done) { return copy; }
    sl_recipe_release(copy);
    return NULL;
}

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
    int ids[SL_MAX_MATERIALS];
    for (int id = 0; id < SL_MAX_MATERIALS; id++) { ids[id] = namesake(a, id, b); }
    const size_t cells = (size_t)one->columns * (size_t)one->rows;
    for (size_t i = 0; i < cells; i++) {
        if (ids[one->materials[i]] != other->materials[i]) { return false; }
    }
    if (!one->shades || !other->shades) { return !one->shades && !other->shades; }
    return memcmp(one->shades, other->shades, cells) == 0 && memcmp(one->states, other->states, cells) == 0;
}

bool sl_recipe_same_start(const SlRecipe *a, const SlRecipe *b)
{
    bool same = a->width == b->width && a->height == b->height && a->cell == b->cell && a->has_seed == b->has_seed &&
                (!a->has_seed || a->seed == b->seed) && a->placement_count == b->placement_count &&
                a->layer_count == b->layer_count;
    for (int i = 0; same && i < a->placement_count; i++) {
        const SlPlacement *one = &a->placements[i], *other = &b->placements[i];
        same = strcmp(a->species[one->species].name, b->species[other->species].name) == 0 &&
               one->count == other->count && same_shape(&one->shape, &other->shape);
    }
    for (int i = 0; same && i < a->layer_count; i++) {
        const SlLayer *one = &a->layers[i], *other = &b->layers[i];
        same = !one->image == !other->image &&
               (one->image ? same_image(a, one->image, b, other->image) : same_fill(a, &one->fill, b, &other->fill));
    }
    return same;
}
