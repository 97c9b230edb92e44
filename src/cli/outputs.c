#include "cli/outputs.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "render/numbered_pictures.h"
#include "render/screenshot.h"
#include "run/dumps.h"
#include "run/log.h"
#include "run/saving.h"
#include "run/stats.h"
#include "text/words.h"
#include <string.h>

enum { START_BYTES = 16384 }; // more than any --stats

typedef struct Output {
    const char *option, *path;
    bool can_be_printed;
    bool is_log; // whose earlier outputs are known by the recipe
    // Whether a file that starts so is an earlier output of this kind. NULL for a kind that cannot simply be made
    // again.
    bool (*is_own)(const char *start, size_t size);
    const char *series; // the name of numbered pictures, of which `path` is one
} Output;

static bool writes_to(const Output *output, const char *path)
{
    return output->series ? sl_is_in_series(output->series, path) : sl_same_file(output->path, path);
}

static const char *input_at(const SlPlan *plan, const Output *output)
{
    const SlOptions *options = plan->options;
    const char *const inputs[] = {options->replay, options->resume, options->film, plan->config.path.text};
    for (int i = 0; i < SL_COUNT_OF(inputs); i++) {
        if (inputs[i] && inputs[i][0] && writes_to(output, inputs[i])) { return inputs[i]; }
    }
    for (int i = 0; sl_recipe_input(plan->run.recipe, i); i++) {
        if (writes_to(output, sl_recipe_input(plan->run.recipe, i))) { return sl_recipe_input(plan->run.recipe, i); }
    }
    return NULL;
}

static bool check_name(const SlPlan *plan, const Output *outputs, int index, SlError *err)
{
    const Output output = outputs[index];
    if (strcmp(output.path, "-") == 0) {
        return sl_fail(err, "%s needs a file name; only --stats, --log and the dumps can go to standard output",
                       output.option);
    }
    const char *input = input_at(plan, &output);
    if (input) {
        return sl_fail(err, "%s %s would take the place of %s, an input of this run; choose another name",
                       output.option, output.series ? output.series : output.path, input);
    }
    for (int i = 0; i < index; i++) {
        if (outputs[i].path && writes_to(&output, outputs[i].path)) {
            return sl_fail(err, "%s and %s both name %s; give each its own file", outputs[i].option, output.option,
                           outputs[i].path);
        }
    }
    return true;
}

static bool is_earlier_output(const Output *output, const SlRecipe *recipe)
{
    SlError ignored;
    SlInputFile file;
    if (!sl_input_file_open(&file, output->path, &ignored)) { return false; }
    char start[START_BYTES + 1] = "";
    const size_t size = SL_MIN(file.size, START_BYTES);
    const bool is_own = sl_input_file_read(&file, 0, start, size) &&
                        (output->is_log ? sl_is_own_log(start, recipe) : output->is_own(start, size));
    sl_input_file_close(&file);
    return is_own;
}

static bool check_nothing_is_lost(const Output *output, const SlRecipe *recipe, SlError *err)
{
    static const char ADVICE[] = "choose another name, or add --force to overwrite it";
    if (!sl_output_would_replace(output->path)) { return true; }
    if (!output->is_own && !output->is_log) { return sl_fail(err, "%s already exists; %s", output->path, ADVICE); }
    return is_earlier_output(output, recipe) ||
           sl_fail(err, "%s already exists, and is not what an earlier %s wrote; %s", output->path, output->option,
                   ADVICE);
}

static bool check_file(const Output *output, bool force, const SlRecipe *recipe, SlError *err)
{
    return (force || check_nothing_is_lost(output, recipe, err)) && sl_file_check_writable(output->path, err) &&
           sl_check_not_in_use(output->path, err);
}

bool sl_check_new_file(const char *path, bool force, SlError *err)
{
    return check_file(&(Output){.path = path}, force, NULL, err);
}

static SlExit check_output(const SlPlan *plan, const Output *outputs, int index, SlError *err)
{
    const Output *output = &outputs[index];
    if (!output->path || (output->can_be_printed && strcmp(output->path, "-") == 0)) { return SL_EXIT_DONE; }
    if (!check_name(plan, outputs, index, err)) { return SL_EXIT_USAGE; }
    return check_file(output, plan->options->outputs.force, plan->run.recipe, err) ? SL_EXIT_DONE : SL_EXIT_FAILED;
}

SlExit sl_check_outputs(const SlPlan *plan)
{
    const SlOptions *options = plan->options;
    // Numbered pictures are judged by one that exists, or else by the first.
    const char *video = options->outputs.video, *series = video && sl_is_numbered_name(video) ? video : NULL;
    SlPath picture;
    if (series) {
        picture = sl_find_numbered_picture(video);
        if (!picture.text[0]) { picture = sl_numbered_name(video, 0); }
        video = picture.text;
    }
    const Output outputs[] = {
        {"--record", options->outputs.record, false, .is_own = NULL},
        {"--save", options->outputs.save, false, .is_own = NULL},
        {"--screenshot", options->outputs.screenshot, false, .is_own = sl_is_own_screenshot},
        {"--stats", options->outputs.stats, true, .is_own = sl_is_own_stats},
        {"--dump-particles", options->outputs.dump_particles, true, .is_own = sl_is_own_particle_dump},
        {"--log", options->outputs.log, true, .is_log = true},
        {"--dump-cells", options->outputs.dump_cells, true, .is_own = sl_is_own_cell_dump},
        {"--dump-heat", options->outputs.dump_heat, true, .is_own = sl_is_own_heat_dump},
        {"--video", video, false, .series = series}, // last, so that all its names are held against the others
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
