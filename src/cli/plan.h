// Turns the command line into a run: reads its settings and its source, and checks that its outputs are safe to write.
#pragma once
#include "cli/config.h"
#include "cli/options.h"

typedef struct SlPlan {
    const SlOptions *options;
    SlConfig config;
    SlRunDesc run;
    bool prints_once;   // --fetch, with no terminal to take over
    SlPath recipe_path; // empty unless the source is a recipe
    SlBuffer resume_command;
    SlFilm film;
} SlPlan;

// Reports whatever goes wrong, and warnings, on stderr. Free the plan whether or not this succeeds.
SlExit sl_plan_make(SlPlan *plan, const SlOptions *options);
void sl_plan_free(SlPlan *plan);

// Its `threads` is the number to use, with --threads counted. Reports on stderr.
bool sl_read_config(const SlOptions *options, SlConfig *config);
// Reads a recipe file or, where there is no such file, a bundled recipe, and reports its errors and warnings on stderr.
SlRecipe *sl_load_named_recipe(const char *name, SlPath *path);
void sl_report_lines(SlBuffer *messages); // and frees them
