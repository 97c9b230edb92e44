#include "frame/frame.h"
#include "platform/memory.h"
#include "recipe/edit.h"
#include <stdlib.h>
#include <string.h>

// The cells that were released last. The system would clear the pages of a large grid anew for each frame.
static _Atomic(SlFrameCells *) spare_cells;

SlFrameCells *sl_frame_cells_create(int columns, int rows)
{
    const int air_columns = sl_divide_up(columns, 1 << SL_AIR_SHIFT), air_rows = sl_divide_up(rows, 1 << SL_AIR_SHIFT);
    const size_t area = (size_t)columns * (size_t)rows;
    SlFrameCells *cells = atomic_exchange(&spare_cells, NULL);
    if (!cells || cells->columns != columns || cells->rows != rows) {
        sl_free_aligned(cells);
        cells = sl_allocate(sizeof *cells + 3 * area + (size_t)air_columns * (size_t)air_rows);
    }
    if (!cells) { return NULL; }
    uint8_t *planes = (uint8_t *)(cells + 1);
    *cells = (SlFrameCells){1, columns, rows, air_columns, air_rows, planes, planes + area, planes + 3 * area, NULL};
    return cells;
}

const SlFrameCells *sl_frame_cells_retain(const SlFrameCells *cells)
{
    if (cells) { sl_ref_count_add(&cells->ref_count); }
    return cells;
}

void sl_frame_cells_release(const SlFrameCells *cells)
{
    if (cells && sl_ref_count_drop(&cells->ref_count)) {
        sl_free_aligned(atomic_exchange(&spare_cells, (SlFrameCells *)cells));
    }
}

bool sl_frame_cells_have_smoke(const SlFrameCells *cells)
{
    uint8_t any = 0;
    for (size_t i = 0, area = sl_air_area(cells); i < area; i++) { any |= cells->smoke[i]; }
    return any;
}

bool sl_cells_look_alike(const SlFrameCells *a, const SlFrameCells *b)
{
    if (!a || !b) { return a == b; }
    const size_t area = (size_t)a->columns * (size_t)a->rows;
    return a->columns == b->columns && a->rows == b->rows && memcmp(a->materials, b->materials, area) == 0 &&
           memcmp(a->tints, b->tints, area) == 0;
}

bool sl_cells_equal(const SlFrameCells *a, const SlFrameCells *b)
{
    return sl_cells_look_alike(a, b) && memcmp(a->smoke, b->smoke, sl_air_area(a)) == 0 && !a->heat == !b->heat &&
           (!a->heat || memcmp(a->heat, b->heat, (size_t)a->columns * (size_t)a->rows) == 0);
}

SlFrame *sl_frame_create(const SlRecipe *recipe)
{
    SlFrame *frame = malloc(sizeof *frame);
    if (frame) { *frame = (SlFrame){.ref_count = 1, .recipe = sl_recipe_retain(recipe)}; }
    return frame;
}

const SlFrame *sl_frame_retain(const SlFrame *frame)
{
    if (frame) { sl_ref_count_add(&frame->ref_count); }
    return frame;
}

void sl_frame_release(const SlFrame *frame)
{
    if (!frame || !sl_ref_count_drop(&frame->ref_count)) { return; }
    SlFrame *last = (SlFrame *)frame;
    if (last->device) { last->device->release(last->device); }
    sl_recipe_release(last->recipe);
    sl_particles_free(&last->particles);
    sl_frame_cells_release(last->cells);
    sl_buffer_free(&last->state);
    free(last->wind);
    free(last->celsius);
    free(last);
}

const SlRecipe *sl_frame_seeded_recipe(const SlFrame *frame)
{
    SlRecipe *recipe = sl_recipe_copy(frame->recipe);
    if (recipe && sl_recipe_override(recipe, &(SlOverrides){.seed = &frame->seed}, NULL)) { return recipe; }
    sl_recipe_release(recipe);
    return NULL;
}

bool sl_look_shines(const SlLook *look)
{
    bool shines = false;
    for (int i = 0; i < SL_MAX_SPECIES; i++) { shines |= look->styles[i].shine > 0; }
    return shines;
}

static bool styles_equal(const SlStyle *a, const SlStyle *b)
{
    return a->size == b->size && a->shine == b->shine && a->body == b->body && a->figure == b->figure;
}

bool sl_looks_equal(const SlLook *a, const SlLook *b)
{
    for (int i = 0; i < SL_MAX_SPECIES; i++) {
        if (!styles_equal(&a->styles[i], &b->styles[i])) { return false; }
    }
    if (a->quality != b->quality || memcmp(&a->lighting, &b->lighting, sizeof a->lighting) != 0) { return false; }
    return a->radius == b->radius && a->glow == b->glow && a->trails == b->trails && a->coloring == b->coloring &&
           sl_traits_equal(a->trait, b->trait) && a->palette == b->palette && a->show_wind == b->show_wind &&
           a->show_heat == b->show_heat;
}

// Adds up how often each value occurs. Runs of one value are common, and would each wait for the count before.
static void count_values(const uint8_t *values, int count, int *counts)
{
    int i = 0;
    for (uint64_t word; i + (int)sizeof word <= count; i += sizeof word) {
        memcpy(&word, values + i, sizeof word);
        if (word == values[i] * (UINT64_MAX / UINT8_MAX)) {
            counts[values[i]] += sizeof word;
            continue;
        }
        for (int n = i; n < i + (int)sizeof word; n++) { counts[values[n]]++; }
    }
    for (; i < count; i++) { counts[values[i]]++; }
}

void sl_frame_count_particles(SlFrame *frame, const SlParticles *particles)
{
    frame->particle_count = particles->count;
    memset(frame->populations, 0, sizeof frame->populations);
    count_values(particles->species, particles->count, frame->populations);
}

void sl_frame_count_cells(const SlFrame *frame, int counts[SL_MAX_MATERIALS])
{
    memset(counts, 0, SL_MAX_MATERIALS * sizeof *counts);
    const int area = frame->recipe->columns * frame->recipe->rows;
    if (!frame->cells) {
        counts[SL_EMPTY] = area;
        return;
    }
    count_values(frame->cells->materials, area, counts);
}
