// The command line.
#pragma once
#include "base/error.h"
#include "life/physics.h"
#include "recipe/edit.h"
#include "run/desc.h"
#include <stdint.h>
#include <stdio.h>

enum { SL_MAX_FRAMERATE = 1000000, SL_MAX_PICTURE_SIDE = 16384 };

typedef enum SlExit { SL_EXIT_DONE, SL_EXIT_FAILED, SL_EXIT_USAGE } SlExit;

typedef enum SlTask {
    SL_TASK_RUN,
    SL_TASK_CHECK,
    SL_TASK_IMPORT,
    SL_TASK_LIST,
    SL_TASK_GENERATE,
    SL_TASK_GENERATE_ECOLOGY,
    SL_TASK_SEARCH,
    SL_TASK_HELP,
    SL_TASK_HELP_CONTROLS,
    SL_TASK_VERSION,
} SlTask;

// Strings point into argv, and are NULL where the option was not given.
typedef struct SlOptions {
    const char *program; // as it was called
    SlTask task;
    const char *check, *import, *search;
    int64_t best_of; // -1 if not given
    bool ecology;

    const char *recipe, *replay, *resume; // a run has exactly one of these or `fetch`
    bool fetch;
    bool opens_last_world;         // no source was given, so the run has yet to choose one
    bool is_workshop;              // it was started with a plain FILE or with nothing, as a desktop does
    const char *home;              // as SlWindowHostDesc has it
    bool headless, terminal, once; // `fetch` sets `terminal`, unless the run is headless

    const char *config;
    int framerate; // 0 if not given
    int threads;   // -1 if not given
    int64_t steps; // -1 if not given
    bool has_seed, has_law;
    uint64_t seed;
    SlForceLaw law;
    const char *settings[SL_MAX_SETTINGS];
    int setting_count;
    SlBackendChoice backend;

    int64_t skip;
    const char *film;
    SlRunOutputs outputs;
} SlOptions;

// Fails on wrong usage, with what is wrong and an example.
bool sl_options_parse(int argc, char **argv, SlOptions *options, SlError *err);
void sl_options_set_file(SlOptions *options, const char *path); // as the source that its content calls for
bool sl_options_fail_for_no_source(SlError *err);
SlOverrides sl_options_overrides(const SlOptions *options); // points into `options`
void sl_options_print_help(FILE *file);
const char *sl_option_name(int index); // NULL past the last
