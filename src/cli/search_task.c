#include "cli/search_task.h"
#include "cli/outputs.h"
#include "platform/output_file.h"
#include "platform/process.h"
#include "run/run.h"
#include "run/search.h"
#include "text/words.h"
#include <inttypes.h>
#include <string.h>

enum { USUAL_TRIALS = 100, USUAL_STEPS = 1000, USUAL_ECOLOGY_STEPS = 4000, LINES_OF_PROGRESS = 10 };

static SlExit report(SlExit exit, const SlError *err)
{
    sl_report("somelife: %s", err->message);
    return exit;
}

static void show_progress(const SlSearchDesc *desc, const SlFinding *finding)
{
    const bool is_last = finding->tried == desc->trials, is_rewritten = sl_is_terminal(stderr) && !is_last;
    if (is_rewritten || is_last || finding->tried % SL_MAX(desc->trials / LINES_OF_PROGRESS, 1) == 0) {
        fprintf(stderr, "tried %" PRId64 " of %" PRId64 "; the best scores %.3f%c", finding->tried, desc->trials,
                finding->score, is_rewritten ? '\r' : '\n');
    }
}

static SlPath picture_beside(const char *recipe)
{
    SlPath picture;
    const int stem = (int)(strlen(recipe) - strlen(sl_path_extension(recipe)));
    snprintf(picture.text, sizeof picture.text, "%.*s.png", stem, recipe);
    return picture;
}

static bool write_best(const SlSearchDesc *desc, const char *path, uint64_t seed, SlError *err)
{
    SlBuffer text = {0};
    const bool written =
        sl_write_generated(desc->is_for_ecology, seed, &text, err) && sl_file_write(path, text.data, text.size, err);
    sl_buffer_free(&text);
    if (written) { sl_report("wrote %s, from seed %" PRIu64, path, seed); }
    return written;
}

static SlExit draw_best(const SlOptions *options, int64_t steps, const char *picture)
{
    static const atomic_bool never = false; // a search that was interrupted gets its picture too
    const SlOptions run = {options->program,
                           .recipe = options->search,
                           .headless = true,
                           .threads = options->threads,
                           .steps = steps,
                           .backend = SL_BACKEND_CPU,
                           .outputs = {.screenshot = picture, .force = true}};
    SlPlan plan;
    SlExit exit = sl_plan_make(&plan, &run);
    if (exit == SL_EXIT_DONE && !sl_run_headless(&plan.run, NULL, &never)) { exit = SL_EXIT_FAILED; }
    sl_plan_free(&plan);
    if (exit == SL_EXIT_DONE) { sl_report("wrote %s", picture); }
    return exit;
}

SlExit sl_do_search(const SlOptions *options)
{
    SlConfig config;
    if (!sl_read_config(options, &config)) { return SL_EXIT_FAILED; }
    const int64_t usual_steps = options->ecology ? USUAL_ECOLOGY_STEPS : USUAL_STEPS;
    SlSearchDesc desc = {.is_for_ecology = options->ecology,
                         .first_seed = options->has_seed ? options->seed : sl_draw_seed(),
                         .trials = options->best_of < 0 ? USUAL_TRIALS : options->best_of,
                         .steps = options->steps < 0 ? usual_steps : options->steps,
                         .threads = config.threads};
    SlError err;
    if (!sl_simd_choose(&desc.simd, &err)) { return report(SL_EXIT_USAGE, &err); }
    const SlPath picture = picture_beside(options->search);
    const bool force = options->outputs.force;
    SlFinding best;
    if (!sl_check_new_file(options->search, force, &err) ||
        (desc.trials > 0 && !sl_check_new_file(picture.text, force, &err)) ||
        !sl_search(&desc, show_progress, sl_catch_signals(), &best, &err)) {
        return report(SL_EXIT_FAILED, &err);
    }
    if (best.tried < desc.trials) {
        sl_report("%ssomelife: interrupted after %" PRId64 " trials", sl_is_terminal(stderr) ? "\n" : "", best.tried);
        if (best.tried == 0) { return SL_EXIT_FAILED; }
    }
    if (!write_best(&desc, options->search, best.seed, &err)) {
        sl_fail(&err, "%s; the recipe is what --generate%s --seed %" PRIu64 " prints", err.message,
                desc.is_for_ecology ? "-ecology" : "", best.seed);
        return report(SL_EXIT_FAILED, &err);
    }
    return desc.trials > 0 ? draw_best(options, desc.steps, picture.text) : SL_EXIT_DONE;
}
