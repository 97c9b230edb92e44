#include "run/late_outputs.h"
#include "run/dumps.h"
#include "run/saving.h"
#include "run/stats.h"
#include <string.h>

// Returns `succeeded`.
static bool check(const SlEngine *engine, bool succeeded, const SlError *err)
{
    if (!succeeded) { sl_notify(&engine->source.listener, SL_MESSAGE_FAILURE, "%s", err->message); }
    return succeeded;
}

static bool claim_name_beside(const char *taken, SlPath *path, SlError *err)
{
    const char *extension = sl_path_extension(taken);
    SlPath stem = sl_path(taken);
    stem.text[strlen(stem.text) - strlen(extension)] = '\0';
    SlOutput claim;
    if (!sl_output_claim_numbered(&claim, stem.text, extension, err)) { return false; }
    *path = claim.path;
    return sl_output_finish(&claim, err);
}

// Returns whether an output is to be written, and where. A file that has taken its name during the run is spared.
static bool find_place(const SlEngine *engine, SlLateOutput output, SlPath *path)
{
    SlError err;
    if (!output.path) { return false; }
    *path = sl_path(output.path);
    if (strcmp(output.path, "-") == 0 || !sl_output_would_replace(output.path)) { return true; }
    if (!check(engine, sl_check_not_in_use(output.path, &err), &err)) { return false; }
    if (engine->source.desc->outputs.force || sl_file_info(output.path).modified == output.modified) { return true; }
    if (!check(engine, claim_name_beside(output.path, path, &err), &err)) { return false; }
    sl_notify(&engine->source.listener, SL_MESSAGE_WARNING, "%s was written during this run, so this run's is %s",
              output.path, path->text);
    return true;
}

static bool write_stats(SlEngine *engine, const char *path, const SlFrame *frame, double fps, SlError *err)
{
    const SlSource *source = &engine->source;
    const SlScore score = sl_measures_result(engine->measures);
    SlStatus status;
    sl_source_describe(source, &status);
    SlRunFigures figures = {.steps = sl_source_progress(source),
                            .backend = status.backend,
                            .simd = sl_simd_name(source->desc->world.simd),
                            .threads = source->desc->world.threads,
                            .ms_per_step = source->steps > 0 ? 1e3 * source->seconds / (double)source->steps : 0,
                            .fps = fps,
                            .score = sl_measures_are_complete(engine->measures) ? &score : NULL};
    if (!sl_source_hash(&engine->source, &figures.hash, err)) { return false; }
    return sl_write_stats(path, frame, &figures, err);
}

// A replay has its temperatures only in an exact state.
static bool dump_heat(const SlEngine *engine, const char *path, const SlFrame *frame, SlError *err)
{
    const SlWorldDesc *desc = &engine->source.desc->world;
    if (frame->celsius || !frame->cells) { return sl_dump_heat(path, frame, desc->threads, err); }
    if (frame->state.size == 0) {
        return sl_fail(err, "%s: this frame of the recording has no exact temperatures; its first and last have", path);
    }
    SlWorld *world = sl_world_load(desc, frame->recipe, &frame->state, err);
    const SlFrame *exact = world ? sl_world_frame(world, SL_FRAME_CELSIUS, err) : NULL;
    const bool done = exact && sl_dump_heat(path, exact, desc->threads, err);
    sl_frame_release(exact);
    sl_world_destroy(world);
    return done;
}

void sl_write_last_world(SlEngine *engine)
{
    SlError err;
    SlPath path;
    if (find_place(engine, engine->save, &path) &&
        check(engine, sl_write_world(&engine->source, path.text, &err), &err) && sl_file_info(path.text).is_regular) {
        sl_keeper_note_saved_world(&engine->keeper, path.text);
    }
}

void sl_write_reports(SlEngine *engine, double fps)
{
    SlError err;
    SlPath path;
    if (find_place(engine, engine->screenshot, &path)) {
        check(engine, sl_filming_save_screenshot(&engine->filming, &engine->source, path.text, &err), &err);
    }
    const SlRunOutputs *outputs = &engine->source.desc->outputs;
    if (!outputs->stats && !outputs->dump_particles && !outputs->dump_cells && !outputs->dump_heat) { return; }
    const SlFrameParts parts =
        (outputs->dump_particles ? SL_FRAME_PARTICLES : 0) | (outputs->dump_heat ? SL_FRAME_CELSIUS : 0);
    const SlFrame *frame = sl_source_frame(&engine->source, parts, &err);
    if (!check(engine, frame, &err)) { return; }
    const int threads = engine->source.desc->world.threads;
    if (find_place(engine, engine->stats, &path)) {
        check(engine, write_stats(engine, path.text, frame, fps, &err), &err);
    }
    if (find_place(engine, engine->dump_particles, &path)) {
        check(engine, sl_dump_particles(path.text, frame, threads, &err), &err);
    }
    if (find_place(engine, engine->dump_heat, &path)) {
        check(engine, dump_heat(engine, path.text, frame, &err), &err);
    }
    if (find_place(engine, engine->dump_cells, &path)) {
        check(engine, sl_dump_cells(path.text, frame, threads, &err), &err);
    }
}
