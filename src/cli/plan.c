#include "cli/plan.h"
#include "cli/outputs.h"
#include "platform/parallel.h"
#include "platform/process.h"
#include "recipe/bundled.h"
#include "recipe/edit.h"
#include "recipe/import.h"
#include "run/filming.h"
#include "terminal/fetch.h"
#include "text/words.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void sl_report_lines(SlBuffer *messages)
{
    if (messages->size > 0) {
        sl_report("%.*s", (int)messages->size - (messages->data[messages->size - 1] == '\n'), messages->data);
    }
    sl_buffer_free(messages);
}

static bool report_failure(const SlError *err)
{
    sl_report("somelife: %s", err->message);
    return false;
}

static bool find_bundled(const char *name, SlPath *path)
{
    SlNames names = sl_bundled_recipe_names();
    SlSuggestion suggestion = {.word = name};
    bool found = false;
    for (int i = 0; i < names.count && !found; i++) {
        const char *bundled = names.names[i];
        *path = sl_bundled_recipe_path(bundled);
        found = strcasecmp(name, bundled) == 0 || strcasecmp(name, sl_path_name(path->text)) == 0;
        sl_suggestion_offer(&suggestion, bundled);
    }
    if (!found && suggestion.best) {
        sl_report("somelife: %s: no such file or bundled recipe; did you mean '%s'?", name, suggestion.best);
    } else if (!found) {
        sl_report("somelife: %s: no such file or bundled recipe; --list shows the bundled ones", name);
    }
    sl_names_free(&names);
    return found;
}

SlRecipe *sl_load_named_recipe(const char *name, SlPath *path)
{
    const SlFileInfo info = sl_file_info(name);
    if (sl_path_name(name) != name || (info.exists && !info.is_folder)) {
        snprintf(path->text, sizeof path->text, "%s", name);
    } else if (!find_bundled(name, path)) {
        return NULL;
    }
    SlBuffer messages = {0};
    SlRecipe *recipe = sl_recipe_open(path->text, &messages);
    sl_report_lines(&messages);
    return recipe;
}

bool sl_read_config(const SlOptions *options, SlConfig *config)
{
    SlError err;
    SlBuffer messages = {0};
    const bool read = sl_config_load(options->config, config, &messages, &err);
    sl_report_lines(&messages);
    config->threads = sl_thread_count(options->threads >= 0 ? options->threads : config->threads);
    return read || report_failure(&err);
}

static bool read_settings(SlPlan *plan)
{
    const SlOptions *options = plan->options;
    if (!sl_read_config(options, &plan->config)) { return false; }
    plan->run.world.threads = plan->config.threads;
    plan->run.world.undo_memory = (size_t)plan->config.undo_memory << 20;
    plan->run.frame_rate = options->framerate > 0 ? options->framerate : plan->config.target_fps;
    plan->prints_once = options->fetch && !options->headless && (options->once || !sl_is_terminal(stdout));
    return true;
}

static bool open_recording(SlPlan *plan)
{
    const SlOptions *options = plan->options;
    SlError err, warning;
    plan->run.replay = sl_replay_open(plan->run.recording_path, &err);
    if (!plan->run.replay) { return report_failure(&err); }
    plan->run.first_index = options->resume ? INT64_MAX : 0;
    plan->run.first = sl_replay_frame(plan->run.replay, &plan->run.first_index, 1, &err);
    const bool opened = plan->run.first && (!options->resume || sl_replay_check_resumable(plan->run.replay, &err));
    while ((options->resume || !opened) && sl_replay_take_warning(plan->run.replay, &warning)) {
        report_failure(&warning);
    }
    if (!opened) { return report_failure(&err); }
    if (options->resume && plan->run.first->state.size > 0) {
        sl_replay_close(plan->run.replay);
        plan->run.replay = NULL;
    }
    plan->run.recipe = sl_recipe_retain(plan->run.first->recipe);
    return true;
}

static SlExit open_recipe(SlPlan *plan)
{
    const SlOptions *options = plan->options;
    SlError err;
    SlRecipe *recipe = options->fetch ? sl_fetch_recipe(plan->prints_once || options->headless, &err)
                                      : sl_load_named_recipe(options->recipe, &plan->recipe_path);
    if (!recipe) {
        if (options->fetch) { report_failure(&err); }
        return SL_EXIT_FAILED;
    }
    plan->run.recipe = recipe;
    SlError notice;
    if (!options->has_law && sl_recipe_has_two_meanings(recipe, &notice)) {
        sl_report("%s: %s", plan->recipe_path.text, notice.message);
    }
    const SlOverrides overrides = sl_options_overrides(options);
    SlBuffer messages = {0};
    const bool overridden = sl_recipe_override(recipe, &overrides, &messages);
    sl_report_lines(&messages);
    if (!overridden) { return options->setting_count > 0 ? SL_EXIT_USAGE : SL_EXIT_FAILED; }
    plan->run.seed = recipe->has_seed ? recipe->seed : sl_draw_seed();
    if (!recipe->has_seed && !options->fetch) { sl_report("seed %" PRIu64, plan->run.seed); }
    return SL_EXIT_DONE;
}

static bool open_film(SlPlan *plan)
{
    SlBuffer messages = {0};
    const bool loaded = sl_film_load(&plan->film, plan->options->film, plan->run.outputs.shot, &messages);
    sl_report_lines(&messages);
    if (!loaded) { return false; }
    plan->run.film = &plan->film;
    const int64_t length = sl_film_length(&plan->run);
    plan->run.steps = plan->run.steps < 0 ? length : SL_MIN(plan->run.steps, length);
    return true;
}

static void describe_run(SlPlan *plan)
{
    const SlOptions *options = plan->options;
    sl_add_shell_word(&plan->resume_command, options->program);
    sl_buffer_printf(&plan->resume_command, "%s --resume", options->terminal ? " --terminal" : "");
    // A terminal may be at the far end of SSH, and should not load OpenGL unasked.
    const bool avoids_opengl = options->terminal && options->backend == SL_BACKEND_AUTO;
    plan->run = (SlRunDesc){.backend = avoids_opengl ? SL_BACKEND_CPU : options->backend,
                            .steps = options->steps,
                            .outputs = options->outputs,
                            .resume_command = plan->resume_command.failed ? "--resume" : plan->resume_command.data,
                            .recording_path = options->replay ? options->replay : options->resume,
                            .resumes = options->resume != NULL};
}

SlExit sl_plan_make(SlPlan *plan, const SlOptions *options)
{
    *plan = (SlPlan){.options = options};
    describe_run(plan);
    SlError err;
    if (!sl_simd_choose(&plan->run.world.simd, &err)) {
        report_failure(&err);
        return SL_EXIT_USAGE;
    }
    if (!read_settings(plan) || (plan->run.recording_path && !open_recording(plan))) { return SL_EXIT_FAILED; }
    if (options->film && !open_film(plan)) { return SL_EXIT_FAILED; }
    const SlExit exit = plan->run.recording_path ? SL_EXIT_DONE : open_recipe(plan);
    return exit == SL_EXIT_DONE ? sl_check_outputs(plan) : exit;
}

void sl_plan_free(SlPlan *plan)
{
    sl_buffer_free(&plan->resume_command);
    sl_film_free(&plan->film);
    sl_recipe_release(plan->run.recipe);
    sl_frame_release(plan->run.first);
    sl_replay_close(plan->run.replay);
}
