#include "run/stats.h"
#include "base/hash.h"
#include "frame/creatures.h"
#include "platform/output_file.h"
#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void add_word(cJSON *object, const char *key, const char *format, uint64_t value)
{
    char text[24];
    snprintf(text, sizeof text, format, value);
    cJSON_AddStringToObject(object, key, text);
}

static void add_measured(cJSON *object, const char *key, double value)
{
    cJSON_AddNumberToObject(object, key, round(value * 1e6) / 1e6);
}

static void add_counts(cJSON *stats, const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    cJSON *particles = cJSON_AddObjectToObject(stats, "particles"), *cells = cJSON_AddObjectToObject(stats, "cells");
    for (int i = 0; i < recipe->species_count; i++) {
        cJSON_AddNumberToObject(particles, recipe->species[i].name, frame->populations[i]);
    }
    int counts[SL_MAX_MATERIALS];
    sl_frame_count_cells(frame, counts);
    for (int id = SL_EMPTY + 1; id < SL_MAX_MATERIALS; id++) {
        if (counts[id] > 0) {
            cJSON_AddNumberToObject(cells, sl_materials_info(recipe->materials, id)->name, counts[id]);
        }
    }
}

// The mean of a species that has died out is null.
static void add_gene_means(cJSON *stats, const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    cJSON *genes = recipe->gene_count > 0 ? cJSON_AddObjectToObject(stats, "genes") : NULL;
    for (int i = 0; i < recipe->gene_count; i++) {
        const SlGene *gene = &recipe->genes[i];
        add_measured(genes, sl_gene_name(recipe, gene).text, sl_frame_gene_mean(frame, gene));
    }
}

bool sl_write_stats(const char *path, const SlFrame *frame, const SlRunFigures *figures, SlError *err)
{
    cJSON *stats = cJSON_CreateObject();
    cJSON_AddNumberToObject(stats, "steps", (double)figures->steps);
    cJSON_AddNumberToObject(stats, "age", (double)frame->step);
    add_word(stats, "seed", "%" PRIu64, frame->seed);
    cJSON_AddStringToObject(stats, "backend", figures->backend);
    cJSON_AddStringToObject(stats, "simd", figures->simd);
    cJSON_AddNumberToObject(stats, "threads", figures->threads);
    add_measured(stats, "ms_per_step", figures->ms_per_step);
    if (figures->fps >= 0) { add_measured(stats, "fps", figures->fps); }
    add_word(stats, "hash", "%016" PRIx64, figures->hash);
    add_counts(stats, frame);
    add_gene_means(stats, frame);
    if (figures->score) {
        add_measured(stats, "structure", figures->score->structure);
        add_measured(stats, "mobility", figures->score->mobility);
        add_measured(stats, "persistence", figures->score->persistence);
        add_measured(stats, "score", figures->score->score);
    }
    if (figures->score && sl_recipe_has_life_cycle(frame->recipe)) {
        add_measured(stats, "survival", figures->score->survival);
        add_measured(stats, "turnover", figures->score->turnover);
        add_measured(stats, "pattern", figures->score->pattern);
        add_measured(stats, "ecology", figures->score->ecology);
    }
    char *text = cJSON_PrintUnformatted(stats);
    cJSON_Delete(stats);
    if (!text) { return sl_fail(err, "not enough memory for the statistics"); }
    const size_t length = strlen(text);
    text[length] = '\n';
    const bool written = sl_file_write(path, text, length + 1, err);
    cJSON_free(text);
    return written;
}

bool sl_is_own_stats(const char *start, size_t size)
{
    cJSON *stats = strcspn(start, "\n") + 1 == size ? cJSON_ParseWithOpts(start, NULL, true) : NULL;
    const bool is_own = cJSON_HasObjectItem(stats, "ms_per_step") && cJSON_HasObjectItem(stats, "hash");
    cJSON_Delete(stats);
    return is_own;
}

uint64_t sl_hash_of_picture(const SlFrame *frame)
{
    const size_t count = (size_t)frame->particles.count;
    uint64_t hash = sl_hash_bytes(frame->step, frame->particles.x, count * sizeof(float));
    hash =
        sl_hash_bytes(sl_hash_bytes(hash, frame->particles.y, count * sizeof(float)), frame->particles.species, count);
    const SlFrameCells *cells = frame->cells;
    return cells ? sl_hash_bytes(hash, cells->materials, (size_t)cells->columns * (size_t)cells->rows) : hash;
}
