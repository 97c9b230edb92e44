#include "cli/tasks.h"
#include "cli/plan.h"
#include "cli/search_task.h"
#include "input/bindings.h"
#include "platform/output_file.h"
#include "platform/process.h"
#include "recipe/bundled.h"
#include "recipe/import.h"
#include "run/run.h"
#include "run/search.h"
#include "run/skip.h"
#include "terminal/fetch.h"
#include "terminal/host.h"
#include "text/words.h"
#include "window/host.h"
#include "window/recent.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static SlHost *open_host(const SlPlan *plan, SlPath *next, SlError *err)
{
    const SlOptions *options = plan->options;
    if (options->terminal) { return sl_terminal_host_open(options->fetch, err); }
    const SlWindowHostDesc desc = {.recipe = plan->run.recipe,
                                   .path = options->recipe ? plan->recipe_path.text : plan->run.recording_path,
                                   .home = options->home,
                                   .adds_room = options->is_workshop,
                                   .next = next,
                                   .scale = plan->config.ui_scale,
                                   .vsync = plan->config.vsync,
                                   .recipe_path = options->recipe ? plan->recipe_path.text : NULL,
                                   .overrides = sl_options_overrides(options)};
    return sl_window_host_open(&desc, err);
}

static void print_message(void *unused, const SlMessage *message)
{
    (void)unused;
    sl_report("somelife: %s", message->text);
}

static bool carry_out(SlPlan *plan, SlPath *next)
{
    SlError err;
    const atomic_bool *stop = sl_catch_signals();
    const int64_t skip = plan->options->skip;
    if (skip > 0 && !sl_skip_ahead(&plan->run, skip, (SlListener){print_message, NULL}, stop, &err)) {
        sl_report("somelife: %s", err.message);
        return false;
    }
    if (plan->options->headless || plan->prints_once) {
        return sl_run_headless(&plan->run, plan->prints_once ? sl_fetch_print : NULL, stop);
    }
    SlHost *host = open_host(plan, next, &err);
    if (!host) { sl_report("somelife: %s", err.message); }
    return host && sl_run_hosted(&plan->run, host, stop);
}

// Where the last world is gone or damaged, the window still opens.
static SlExit plan_last_world(SlPlan *plan, SlOptions *options, SlRecent *recent)
{
    static const char FIRST_WORLD[] = "fireflies";
    sl_recent_read(recent);
    if (sl_file_info(recent->last.text).is_regular) {
        sl_options_set_file(options, recent->last.text);
        if (options->replay) { // it was being recorded, so it goes on from the last frame
            options->resume = options->replay;
            options->replay = NULL;
        }
        options->home = recent->last_home.text[0] ? recent->last_home.text : NULL;
        if (sl_plan_make(plan, options) == SL_EXIT_DONE) { return SL_EXIT_DONE; }
        sl_plan_free(plan);
    }
    recent->last = sl_bundled_recipe_path(FIRST_WORLD);
    options->home = NULL;
    sl_options_set_file(options, recent->last.text);
    return sl_plan_make(plan, options);
}

static SlExit run_once(SlOptions options, SlPath *next)
{
    SlPlan plan;
    SlRecent recent;
    SlExit exit = options.opens_last_world ? plan_last_world(&plan, &options, &recent) : sl_plan_make(&plan, &options);
    if (exit == SL_EXIT_DONE && !carry_out(&plan, next)) { exit = SL_EXIT_FAILED; }
    sl_plan_free(&plan);
    return exit;
}

static SlExit run(const SlOptions *options)
{
    SlError err, usage;
    if (options->opens_last_world && !sl_window_host_check_display(&err)) {
        sl_options_fail_for_no_source(&usage);
        sl_report("somelife: %s, and %s", err.message, usage.message);
        return SL_EXIT_USAGE;
    }
    SlPath next = {""};
    SlExit exit = run_once(*options, &next);
    // A file that the window opens in a run of its own gets the machine's settings, and none of the outputs.
    while (next.text[0]) {
        const SlPath file = next;
        SlOptions later = {
            options->program, .config = options->config, .framerate = options->framerate, .threads = options->threads,
            .steps = -1,      .is_workshop = true,       .backend = options->backend};
        sl_options_set_file(&later, file.text);
        next.text[0] = '\0';
        const SlExit latest = run_once(later, &next);
        exit = SL_MAX(exit, latest);
    }
    return exit;
}

static bool check(const char *name)
{
    SlPath path;
    SlRecipe *recipe = sl_load_named_recipe(name, &path);
    if (!recipe) { return false; }
    sl_text_make_printable(path.text, false);
    printf("%s: ok: %d x %d, %d particles of %d species, %d rules\n", path.text, recipe->width, recipe->height,
           sl_recipe_particle_count(recipe), recipe->species_count, recipe->rule_count);
    SlError notice;
    if (sl_recipe_has_two_meanings(recipe, &notice)) { sl_report("%s: %s", path.text, notice.message); }
    int inner_only = 0;
    for (int i = 0; i < recipe->rule_count; i++) { inner_only += recipe->rules[i].second < recipe->rules[i].first; }
    if (inner_only > 0) {
        printf("In %d of the rules SECOND is less than FIRST, so only their inner part acts.\n", inner_only);
    }
    sl_recipe_release(recipe);
    return true;
}

static bool import(const char *path)
{
    SlBuffer text = {0}, messages = {0};
    const SlImport result = sl_import_file(path, &text, &messages);
    if (result == SL_NOT_IMPORTABLE) { sl_explain_no_preset(path, &messages); }
    if (text.failed) { sl_buffer_printf(&messages, "%s: not enough memory for its recipe\n", path); }
    const bool made = result == SL_IMPORTED && !text.failed;
    if (made) { fputs(text.data, stdout); }
    sl_report_lines(&messages);
    sl_buffer_free(&text);
    return made;
}

static bool list(void)
{
    SlNames names = sl_bundled_recipe_names();
    bool whole = names.count > 0;
    if (!whole) { sl_report("somelife: no recipes in %s", sl_bundled_recipe_folder().text); }
    for (int i = 0; i < names.count; i++) {
        const char *name = names.names[i];
        SlPath path;
        SlRecipe *recipe = sl_load_named_recipe(sl_bundled_recipe_path(name).text, &path);
        whole &= recipe != NULL;
        if (recipe) {
            sl_text_make_printable(recipe->description, false);
            printf("%-12s %s\n", name, recipe->description);
        }
        sl_recipe_release(recipe);
    }
    sl_names_free(&names);
    return whole;
}

static bool generate(const SlOptions *options)
{
    const uint64_t seed = options->has_seed ? options->seed : sl_draw_seed();
    if (!options->has_seed) { sl_report("seed %" PRIu64, seed); }
    SlError err;
    SlBuffer text = {0};
    const bool made = sl_write_generated(options->task == SL_TASK_GENERATE_ECOLOGY, seed, &text, &err);
    if (made) {
        fputs(text.data, stdout);
    } else {
        sl_report("somelife: %s", err.message);
    }
    sl_buffer_free(&text);
    return made;
}

SlExit sl_do_task(const SlOptions *options)
{
    bool done = true;
    switch (options->task) {
    case SL_TASK_RUN: return run(options);
    case SL_TASK_SEARCH: return sl_do_search(options);
    case SL_TASK_CHECK: done = check(options->check); break;
    case SL_TASK_IMPORT: done = import(options->import); break;
    case SL_TASK_LIST: done = list(); break;
    case SL_TASK_GENERATE:
    case SL_TASK_GENERATE_ECOLOGY: done = generate(options); break;
    case SL_TASK_HELP: sl_options_print_help(stdout); break;
    case SL_TASK_HELP_CONTROLS: sl_bindings_print(stdout); break;
    case SL_TASK_VERSION: puts("somelife " SL_VERSION); break;
    }
    SlError err;
    if (!sl_flush_stdout(&err)) {
        sl_report("somelife: %s", err.message);
        return SL_EXIT_FAILED;
    }
    return done ? SL_EXIT_DONE : SL_EXIT_FAILED;
}
