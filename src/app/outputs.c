#include "app/outputs.h"
#include "base/text.h"
#include <string.h>

static bool is_recipe(const char *path)
{
    SlBuffer ignored = {0};
    const SlRecipe *recipe = sl_file_info(path).is_regular ? sl_recipe_load(path, &ignored) : NULL;
    sl_recipe_release(recipe);
    sl_buffer_free(&ignored);
    return recipe != NULL;
}

typedef struct Output {
    const char *option, *path;
    bool is_precious; // replaces no file without --force; the others only spare recordings and recipes
    bool can_be_printed;
} Output;

static const char *input_at(const SlPlan *plan, const char *path)
{
    const SlOptions *options = plan->options;
    const char *const inputs[] = {options->replay, options->resume, plan->config.path.text};
    for (int i = 0; i < SL_COUNT_OF(inputs); i++) {
        if (inputs[i] && inputs[i][0] && sl_same_file(path, inputs[i])) { return inputs[i]; }
    }
    for (int i = 0; sl_recipe_input(plan->recipe, i); i++) {
        if (sl_same_file(path, sl_recipe_input(plan->recipe, i))) { return sl_recipe_input(plan->recipe, i); }
    }
    return NULL;
}

static SlExit check_output(const SlPlan *plan, const Output *outputs, int index, SlError *err)
{
    const Output output = outputs[index];
    if (!output.path || (output.can_be_printed && strcmp(output.path, "-") == 0)) { return SL_EXIT_DONE; }
    if (strcmp(output.path, "-") == 0) {
        sl_fail(err, "%s needs a file name; only --stats and the dumps can go to standard output", output.option);
        return SL_EXIT_USAGE;
    }
    const char *input = input_at(plan, output.path);
    if (input) {
        sl_fail(err, "%s %s would take the place of %s, an input of this run; choose another name", output.option,
                output.path, input);
        return SL_EXIT_USAGE;
    }
    for (int i = 0; i < index; i++) {
        if (outputs[i].path && sl_same_file(output.path, outputs[i].path)) {
            sl_fail(err, "%s and %s both name %s; give each its own file", outputs[i].option, output.option,
                    output.path);
            return SL_EXIT_USAGE;
        }
    }
    const SlFileInfo info = sl_file_info(output.path);
    const char *objection = !info.is_regular || info.size == 0 || plan->options->force ? NULL
                            : output.is_precious                                       ? "already exists"
                            : sl_is_recording(output.path)                             ? "is a recording"
                            : is_recipe(output.path)                                   ? "is a recipe"
                                                                                       : NULL;
    if (objection) {
        sl_fail(err, "%s %s; choose another name, or add --force to overwrite it", output.path, objection);
        return SL_EXIT_FAILED;
    }
    return sl_file_check_writable(output.path, err) ? SL_EXIT_DONE : SL_EXIT_FAILED;
}

SlExit sl_check_outputs(const SlPlan *plan)
{
    const SlOptions *options = plan->options;
    const Output outputs[] = {
        {"--record", options->record, .is_precious = true},
        {"--video", options->video, .is_precious = true},
        {"--screenshot", options->screenshot, .is_precious = false},
        {"--stats", options->stats, .can_be_printed = true},
        {"--dump-particles", options->dump_particles, .can_be_printed = true},
        {"--dump-cells", options->dump_cells, .can_be_printed = true},
    };
    for (int i = 0; i < SL_COUNT_OF(outputs); i++) {
        SlError err;
        const SlExit exit = check_output(plan, outputs, i, &err);
        if (exit != SL_EXIT_DONE) {
            sl_report("somelife: %s", err.message);
            return exit;
        }
    }
    return SL_EXIT_DONE;
}
