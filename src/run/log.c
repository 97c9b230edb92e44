// Names start with a letter and hold no comma or quote, so no field needs quoting.
#include "run/log.h"
#include "frame/creatures.h"
#include "platform/output_file.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct SlLog {
    SlOutput file;
    int64_t every;
    bool has_cells;
    const SlRecipe *columns; // the first frame's recipe; NULL before that
    uint64_t last_step;
    SlBuffer row;
};

SlLog *sl_log_open(const char *path, int64_t every, bool expects_cells, SlError *err)
{
    SlLog *log = malloc(sizeof *log);
    if (!log) {
        sl_fail(err, "%s: not enough memory to write it", path);
        return NULL;
    }
    *log = (SlLog){.every = every, .has_cells = expects_cells};
    if (sl_output_claim(&log->file, path, true, err)) { return log; }
    free(log);
    return NULL;
}

bool sl_log_wants(const SlLog *log, uint64_t step)
{
    return !log->columns || (step != log->last_step && step % (uint64_t)log->every == 0);
}

static void add_header_start(SlBuffer *row, const SlRecipe *recipe)
{
    sl_buffer_printf(row, "step");
    for (int i = 0; i < recipe->species_count; i++) { sl_buffer_printf(row, ",%s", recipe->species[i].name); }
}

static void add_header(SlLog *log)
{
    add_header_start(&log->row, log->columns);
    for (int id = SL_EMPTY + 1; log->has_cells && id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(log->columns->materials, id);
        if (info) { sl_buffer_printf(&log->row, ",cells.%s", info->name); }
    }
    for (int i = 0; i < log->columns->gene_count; i++) {
        sl_buffer_printf(&log->row, ",%s", sl_gene_name(log->columns, &log->columns->genes[i]).text);
    }
    sl_buffer_printf(&log->row, "\n");
}

static void add_populations(SlLog *log, const SlFrame *frame)
{
    for (int i = 0; i < log->columns->species_count; i++) {
        const int species = sl_recipe_find_species(frame->recipe, log->columns->species[i].name);
        sl_buffer_printf(&log->row, ",%d", species < 0 ? 0 : frame->populations[species]);
    }
}

static void add_cell_counts(SlLog *log, const SlFrame *frame)
{
    int counts[SL_MAX_MATERIALS];
    sl_frame_count_cells(frame, counts);
    for (int id = SL_EMPTY + 1; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(log->columns->materials, id);
        if (!info) { continue; }
        const int material = sl_materials_find(frame->recipe->materials, info->name);
        sl_buffer_printf(&log->row, ",%d", material < 0 ? 0 : counts[material]);
    }
}

// NAN where the gene or its species is gone.
static double mean_of(const SlFrame *frame, const char *name)
{
    const SlRecipe *recipe = frame->recipe;
    for (int i = 0; i < recipe->gene_count; i++) {
        const SlGene *gene = &recipe->genes[i];
        if (strcmp(sl_gene_name(recipe, gene).text, name) == 0) { return sl_frame_gene_mean(frame, gene); }
    }
    return NAN;
}

static void add_gene_means(SlLog *log, const SlFrame *frame)
{
    for (int i = 0; i < log->columns->gene_count; i++) {
        const double mean = mean_of(frame, sl_gene_name(log->columns, &log->columns->genes[i]).text);
        sl_buffer_printf(&log->row, ",");
        if (!isnan(mean)) { sl_buffer_printf(&log->row, "%.6g", mean); }
    }
}

bool sl_log_add(SlLog *log, const SlFrame *frame, SlError *err)
{
    sl_buffer_truncate(&log->row, 0);
    if (!log->columns) {
        log->columns = sl_recipe_retain(frame->recipe);
        log->has_cells |= frame->cells != NULL;
        add_header(log);
    }
    log->last_step = frame->step;
    sl_buffer_printf(&log->row, "%" PRIu64, frame->step);
    add_populations(log, frame);
    if (log->has_cells) { add_cell_counts(log, frame); }
    add_gene_means(log, frame);
    sl_buffer_printf(&log->row, "\n");
    if (log->row.failed) { return sl_fail(err, "%s: not enough memory to write it", log->file.path.text); }
    return sl_output_write(&log->file, log->row.data, log->row.size, err);
}

bool sl_log_close(SlLog *log, SlError *err)
{
    if (!log) { return true; }
    const bool closed = !log->columns || sl_output_finish(&log->file, err);
    if (!log->columns) { sl_output_abandon(&log->file); }
    sl_recipe_release(log->columns);
    sl_buffer_free(&log->row);
    free(log);
    return closed;
}

// Many tables have a first column named "step", so that alone says too little.
bool sl_is_own_log(const char *start, const SlRecipe *recipe)
{
    SlBuffer header = {0};
    add_header_start(&header, recipe);
    const char *rest = !header.failed && strncmp(start, header.data, header.size) == 0 ? start + header.size : NULL;
    sl_buffer_free(&header);
    // Every further column has a dot in its name.
    return rest && (*rest == '\n' || (*rest == ',' && rest[1 + strcspn(rest + 1, ".,\n")] == '.'));
}
