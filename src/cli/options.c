#include "cli/options.h"
#include "base/common.h"
#include "platform/file.h"
#include "platform/parallel.h"
#include "recipe/language.h"
#include "render/video.h"
#include "run/opening.h"
#include "text/value.h"
#include "text/words.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_STEPS 1e15 // every count up to here is exact as a double

enum { USUAL_LOG_STEPS = 10 };

typedef enum Group { SOURCE, RUNNING, OUTPUT, TASK, SEARCHING, GROUP_COUNT } Group;

typedef struct Option Option;
struct Option {
    Group group;
    SlTask task;
    const char *name, *value_name; // no value name for a switch
    bool (*parse)(const Option *option, const char *value, SlOptions *options, SlError *err);
    size_t field; // its offset in SlOptions, for the parsers that several options share
    const char *example, *help;
};

static bool set_switch(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)value, (void)err;
    *(bool *)((char *)options + option->field) = true;
    return true;
}

static bool parse_path(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    *(const char **)((char *)options + option->field) = value;
    return (value && value[0]) || sl_fail_expected(err, "a file name", NULL, NULL);
}

static bool parse_file(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    return parse_path(option, value, options, err) &&
           (strcmp(value, "-") != 0 || sl_fail_expected(err, "a file, not a standard stream", value, NULL));
}

static bool parse_screenshot(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    if (!parse_file(option, value, options, err)) { return false; }
    const char *extension = sl_path_extension(value);
    return !extension[0] || strcasecmp(extension, ".png") == 0 ||
           sl_fail_expected(err, "a name that ends in .png", value, NULL);
}

static bool parse_search(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    return parse_file(option, value, options, err) &&
           (strcasecmp(sl_path_extension(value), ".png") != 0 ||
            sl_fail_expected(err, "the recipe's name, not its picture's", value, NULL));
}

static bool parse_video(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    static const char EXPECTED[] = "a name that ends in " SL_VIDEO_ENDINGS ", or one such as NAME-%04d.png";
    return parse_file(option, value, options, err) &&
           (sl_video_frame_rate(value, 1) > 0 || sl_fail_expected(err, EXPECTED, value, NULL));
}

static bool parse_int(const char *value, int low, int high, int *result, SlError *err)
{
    double number = 0;
    const bool valid = sl_parse_number(value, (SlRange){low, high, true}, &number, err);
    *result = (int)number;
    return valid;
}

static bool parse_framerate(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    return parse_int(value, 1, SL_MAX_FRAMERATE, &options->framerate, err);
}

static bool parse_threads(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    return parse_int(value, 0, SL_MAX_THREADS, &options->threads, err);
}

static bool parse_steps(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    double steps = 0;
    const bool valid = sl_parse_number(value, (SlRange){0, MAX_STEPS, true}, &steps, err);
    *(int64_t *)((char *)options + option->field) = (int64_t)steps;
    return valid;
}

static bool parse_fit(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    static const char *const names[] = {[SL_FIT_WHOLE] = "whole", [SL_FIT_FILL] = "fill"};
    int fit = 0;
    const bool valid = sl_parse_choice(value, names, SL_COUNT_OF(names), &fit, err);
    options->outputs.fit = (SlFit)fit;
    return valid;
}

static bool parse_camera(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    options->outputs.has_recorded_camera = value && strcasecmp(value, "recorded") == 0;
    if (options->outputs.has_recorded_camera) { return true; }
    char x[32], y[32], zoom[32], more = 0;
    if (!value || sscanf(value, " %31[^, ] , %31[^, ] , %31[^, ] %c", x, y, zoom, &more) != 3) {
        return sl_fail_expected(err, "X,Y,ZOOM or 'recorded'", value, NULL);
    }
    const SlRange anywhere = {-SL_MAX_COORDINATE, SL_MAX_COORDINATE, false};
    SlShot *shot = &options->outputs.shot;
    return sl_parse_number(x, anywhere, &shot->x, err) && sl_parse_number(y, anywhere, &shot->y, err) &&
           sl_parse_number(zoom, (SlRange){SL_LEAST_SHOT_ZOOM, SL_MOST_SHOT_ZOOM, false}, &shot->zoom, err);
}

static bool parse_seed(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    options->has_seed = true;
    return sl_parse_seed(value, &options->seed, err);
}

static bool parse_law(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    int law = 0;
    const char *names[SL_MAX_CHOICES];
    const int count = sl_choice_names(sl_argument("law", "NAME"), names);
    options->has_law = sl_parse_choice(value, names, count, &law, err);
    options->law = (SlForceLaw)law;
    return options->has_law;
}

static bool parse_setting(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    const char *equals = value ? strchr(value, '=') : NULL;
    if (!equals || equals == value) { return sl_fail_expected(err, "NAME=VALUE", value, NULL); }
    if (options->setting_count == SL_MAX_SETTINGS) { return sl_fail(err, "the limit is %d of them", SL_MAX_SETTINGS); }
    options->settings[options->setting_count++] = value;
    const SlArgument *limits = sl_argument("let", "VALUE");
    return sl_parse_number(equals + 1, (SlRange){limits->low, limits->high, false}, &(double){0}, err);
}

static bool parse_every(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    double steps = 0;
    const bool valid = sl_parse_number(value, (SlRange){1, MAX_STEPS, true}, &steps, err);
    options->outputs.log_every = (int64_t)steps;
    return valid;
}

static bool parse_backend(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    static const char *const names[] = {[SL_BACKEND_AUTO] = "auto", [SL_BACKEND_CPU] = "cpu", [SL_BACKEND_GPU] = "gpu"};
    int backend = 0;
    const bool valid = sl_parse_choice(value, names, SL_COUNT_OF(names), &backend, err);
    options->backend = (SlBackendChoice)backend;
    return valid;
}

static bool parse_size(const Option *option, const char *value, SlOptions *options, SlError *err)
{
    (void)option;
    char width[32] = "";
    const char *cross = value ? strpbrk(value, "xX") : NULL;
    if (!cross || cross - value >= (int)sizeof width) { return sl_fail_expected(err, "WIDTHxHEIGHT", value, NULL); }
    memcpy(width, value, (size_t)(cross - value));
    return parse_int(width, 1, SL_MAX_PICTURE_SIDE, &options->outputs.width, err) &&
           parse_int(cross + 1, 1, SL_MAX_PICTURE_SIDE, &options->outputs.height, err);
}

#define FIELD(name) offsetof(SlOptions, name)

static const Option table[] = {
    {SOURCE, 0, "--recipe", "FILE", parse_file, FIELD(recipe), "cells",
     "Simulate a recipe: a file, or a name from --list"},
    {SOURCE, 0, "--replay", "FILE", parse_file, FIELD(replay), "run.rec", "Play a recording"},
    {SOURCE, 0, "--resume", "FILE", parse_file, FIELD(resume), "run.rec", "Carry on from a recording or a saved world"},
    {SOURCE, 0, "--fetch", NULL, set_switch, FIELD(fetch), NULL, "A terminal sandbox beside facts about this system"},

    {RUNNING, 0, "--headless", NULL, set_switch, FIELD(headless), NULL, "No window and no pacing"},
    {RUNNING, 0, "--terminal", NULL, set_switch, FIELD(terminal), NULL, "Show the world in the terminal"},
    {RUNNING, 0, "--once", NULL, set_switch, FIELD(once), NULL, "With --fetch: print one frame and exit"},
    {RUNNING, 0, "--steps", "N", parse_steps, FIELD(steps), "1000", "Stop after N steps"},
    {RUNNING, 0, "--skip", "N", parse_steps, FIELD(skip), "600", "First take N steps that are not shown or written"},
    {RUNNING, 0, "--seed", "N", parse_seed, 0, "7", "Use this seed, not the recipe's or a drawn one"},
    {RUNNING, 0, "--law", "ramp|original|tent", parse_law, 0, "tent", "Use this force law, not the recipe's"},
    {RUNNING, 0, "--set", "NAME=VALUE", parse_setting, 0, "chance=0.3", "Use this number for the recipe's 'let NAME'"},
    {RUNNING, 0, "--framerate", "N", parse_framerate, 0, "30", "Frames a second to aim for, one step each"},
    {RUNNING, 0, "--threads", "N", parse_threads, 0, "4", "Threads to step with; 0 is all cores"},
    {RUNNING, 0, "--backend", "auto|cpu|gpu", parse_backend, 0, "cpu", "Where particles are stepped"},
    {RUNNING, 0, "--config", "FILE", parse_file, FIELD(config), "my.conf", "Read the settings from this file"},

    {OUTPUT, 0, "--record", "FILE", parse_file, FIELD(outputs.record), "run.rec", "Record the run"},
    {OUTPUT, 0, "--save", "FILE", parse_file, FIELD(outputs.save), "world.png",
     "The world at the end; as .png, a picture that carries it"},
    {OUTPUT, 0, "--video", "FILE", parse_video, FIELD(outputs.video), "run.mp4",
     "Every frame, as " SL_VIDEO_ENDINGS ", or NAME-%04d.png"},
    {OUTPUT, 0, "--film", "FILE", parse_file, FIELD(film), "path.film --video run.mp4", "A camera path for --video"},
    {OUTPUT, 0, "--camera", "X,Y,ZOOM", parse_camera, 0, "400,300,2",
     "The view of screenshots and video; or 'recorded'"},
    {OUTPUT, 0, "--fit", "whole|fill", parse_fit, 0, "fill", "Show the whole world in them, or fill the picture"},
    {OUTPUT, 0, "--force", NULL, set_switch, FIELD(outputs.force), NULL,
     "Let an output replace any file that is not an input"},
    {OUTPUT, 0, "--screenshot", "FILE.png", parse_screenshot, FIELD(outputs.screenshot), "last.png", "The last frame"},
    {OUTPUT, 0, "--size", "WxH", parse_size, 0, "1920x1080", "The size of screenshots and video"},
    {OUTPUT, 0, "--stats", "FILE", parse_path, FIELD(outputs.stats), "-",
     "A JSON summary at the end; - is standard output"},
    {OUTPUT, 0, "--log", "FILE", parse_path, FIELD(outputs.log), "log.csv", "Counts as the run goes, as CSV"},
    {OUTPUT, 0, "--every", "N", parse_every, 0, "100 --log log.csv",
     "The steps between rows of --log; 10 if not given"},
    {OUTPUT, 0, "--dump-particles", "FILE", parse_path, FIELD(outputs.dump_particles), "particles.csv",
     "The particles at the end, as CSV"},
    {OUTPUT, 0, "--dump-cells", "FILE", parse_path, FIELD(outputs.dump_cells), "cells.csv",
     "The cells at the end, as CSV"},
    {OUTPUT, 0, "--dump-heat", "FILE", parse_path, FIELD(outputs.dump_heat), "heat.csv", "Their temperatures, as CSV"},

    {TASK, SL_TASK_CHECK, "--check", "FILE", parse_file, FIELD(check), "mine.txt", "Report every error in a recipe"},
    {TASK, SL_TASK_IMPORT, "--import", "FILE", parse_file, FIELD(import), "preset.json",
     "Print the recipe for another program's preset"},
    {TASK, SL_TASK_LIST, "--list", NULL, NULL, 0, NULL, "List the bundled recipes"},
    {TASK, SL_TASK_GENERATE, "--generate", NULL, NULL, 0, NULL, "Print a random recipe; takes --seed"},
    {TASK, SL_TASK_GENERATE_ECOLOGY, "--generate-ecology", NULL, NULL, 0, NULL,
     "The same, of creatures that eat, grow or evolve"},
    {TASK, SL_TASK_SEARCH, "--search", "FILE", parse_search, FIELD(search), "best.txt",
     "Write the liveliest of many random recipes, and its picture"},
    {TASK, SL_TASK_HELP, "--help", NULL, NULL, 0, NULL, "Print this"},
    {TASK, SL_TASK_HELP_CONTROLS, "--help-controls", NULL, NULL, 0, NULL, "List the keys and mouse actions"},
    {TASK, SL_TASK_VERSION, "--version", NULL, NULL, 0, NULL, "Print the version"},

    {SEARCHING, 0, "--best-of", "N", parse_steps, FIELD(best_of), "500", "How many to try; 100 if not given"},
    {SEARCHING, 0, "--ecology", NULL, set_switch, FIELD(ecology), NULL, "Try worlds of creatures"},
};

// What the command line held.
typedef struct Given {
    bool options[SL_COUNT_OF(table)];
    const Option *source, *second_source, *task;
    const char *file;
} Given;

const char *sl_option_name(int index) { return index < SL_COUNT_OF(table) ? table[index].name : NULL; }

static bool fail_with_example(SlError *err, const char *cause, const char *example)
{
    return sl_fail(err, "%s\nFor example: somelife %s\nSee somelife --help for all options.", cause, example);
}

static bool fail_on_value(const Option *option, SlError *err)
{
    SlError example;
    static const char *const starts[GROUP_COUNT] = {"", "--recipe cells ", "--recipe cells ", "", "--search best.txt "};
    sl_fail(&example, "%s%s %s", starts[option->group], option->name, option->example ? option->example : "");
    sl_fail(err, "%s: %s", option->name, err->message);
    return fail_with_example(err, err->message, example.message);
}

static bool generates(const Option *task)
{
    return task->task == SL_TASK_GENERATE || task->task == SL_TASK_GENERATE_ECOLOGY;
}

static const Option *find_option(const char *argument, const Given *given, SlError *err)
{
    char name[64];
    if (strcmp(argument, "-h") == 0) { argument = "--help"; }
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    SlSuggestion suggestion = {.word = name + strspn(name, "-")};
    for (const Option *option = table; option < table + SL_COUNT_OF(table); option++) {
        if (strcmp(name, option->name) == 0) { return option; }
        sl_suggestion_offer(&suggestion, option->name + strlen("--"));
    }
    if (suggestion.best) {
        sl_fail(err, "unknown option '%s'; did you mean '--%s'?", name, suggestion.best);
    } else if (argument[0] == '-') {
        sl_fail(err, "unknown option '%s'", name);
    } else if (given->task && generates(given->task)) {
        fail_with_example(err, "--generate takes no file: it prints the recipe", "--generate > mine.txt");
        return NULL;
    } else {
        sl_fail(err, "expected an option, but found '%.200s'; a run opens one file", argument);
    }
    fail_with_example(err, err->message, "--recipe cells");
    return NULL;
}

static void note_option(const Option *option, Given *given)
{
    given->options[option - table] = true;
    if (option->group == SOURCE) { *(given->source ? &given->second_source : &given->source) = option; }
    if (option->group == TASK && !given->task) { given->task = option; }
}

static bool read_arguments(int argc, char **argv, SlOptions *options, Given *given, SlError *err)
{
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] && argv[i][0] != '-' && !given->file && !given->task && !given->source) {
            given->file = argv[i];
            continue;
        }
        const Option *option = find_option(argv[i], given, err);
        if (!option) { return false; }
        if (option->task == SL_TASK_HELP || option->task == SL_TASK_VERSION) {
            // They answer whatever else was typed.
            *given = (Given){.task = option};
            return true;
        }
        const char *equals = strchr(argv[i], '='), *value = equals ? equals + 1 : NULL;
        if (option->value_name && !value && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0) { value = argv[++i]; }
        const bool valid = option->value_name || !value || sl_fail_expected(err, "no value", value, NULL);
        if (!valid || (option->parse && !option->parse(option, value, options, err))) {
            return fail_on_value(option, err);
        }
        note_option(option, given);
    }
    return true;
}

static bool goes_with(const Option *option, const Option *task)
{
    if (task->task != SL_TASK_SEARCH) { return generates(task) && option->parse == parse_seed; }
    return option->group == SEARCHING || option->parse == parse_seed || option->parse == parse_threads ||
           option->field == FIELD(steps) || option->field == FIELD(outputs.force);
}

static bool check_task(const Given *given, SlError *err)
{
    if (given->file) {
        sl_fail(err, "does one thing and exits, so it cannot be combined with '%.200s'", given->file);
        return fail_on_value(given->task, err);
    }
    for (const Option *option = table; option < table + SL_COUNT_OF(table); option++) {
        if (given->options[option - table] && option != given->task && !goes_with(option, given->task)) {
            sl_fail(err, "does one thing and exits, so it cannot be combined with %s", option->name);
            return fail_on_value(given->task, err);
        }
    }
    return true;
}

void sl_options_set_file(SlOptions *options, const char *path)
{
    const SlFileContent content = sl_file_content(path);
    options->recipe = content == SL_CONTENT_OTHER ? path : NULL;
    options->resume = content == SL_CONTENT_WORLD ? path : NULL;
    options->replay = content == SL_CONTENT_RECORDING ? path : NULL;
}

bool sl_options_fail_for_no_source(SlError *err)
{
    return fail_with_example(err, "nothing to run: give one source, a FILE, --recipe, --replay, --resume or --fetch",
                             "--recipe cells");
}

static bool check_run(const SlOptions *options, const Given *given, SlError *err)
{
    if (options->best_of >= 0 || options->ecology) {
        return fail_with_example(err, "--best-of and --ecology need --search", "--search best.txt --best-of 500");
    }
    if (!given->source && !given->file && !options->opens_last_world) { return sl_options_fail_for_no_source(err); }
    if (given->second_source || (given->source && given->file)) {
        sl_fail(err, "a run has exactly one source, but both %s and %s were given",
                given->file ? given->file : given->source->name,
                given->file ? given->source->name : given->second_source->name);
        return fail_with_example(err, err->message, "--recipe cells");
    }
    const bool is_stored = options->replay || options->resume;
    const bool logs_to_screen = options->outputs.log && strcmp(options->outputs.log, "-") == 0;
    const struct {
        bool broken;
        const char *cause, *example;
    } rules[] = {
        {options->replay && options->outputs.record, "--replay cannot be combined with --record",
         "--resume run.rec --record more.rec"},
        {is_stored && options->has_seed, "--seed cannot be combined with --replay or --resume: the file has its own",
         "--recipe cells --seed 7"},
        {is_stored && options->has_law, "--law cannot be combined with --replay or --resume: the file has its own",
         "--recipe cells --law tent"},
        {options->setting_count > 0 && !options->recipe, "--set needs --recipe, with a 'let' line for the name",
         "--recipe mine.txt --set chance=0.3"},
        {options->film && !options->outputs.video, "--film needs --video",
         "--recipe cells --film path.film --video run.mp4"},
        {options->outputs.has_recorded_camera && (!options->replay || options->film),
         "--camera recorded needs --replay, without --film", "--replay run.rec --camera recorded --video run.mp4"},
        {options->outputs.log_every > 0 && !options->outputs.log, "--every needs --log",
         "--recipe cells --log log.csv --every 100"},
        {logs_to_screen && (options->terminal || options->fetch) && !options->headless,
         "--log - would write over the terminal's picture", "--recipe cells --terminal --log log.csv"},
        {options->headless && options->terminal, "--headless cannot be combined with --terminal",
         "--recipe cells --terminal"},
        {options->once && (!options->fetch || options->headless), "--once needs --fetch, without --headless",
         "--fetch --once"},
        {options->headless && !options->replay && !options->film && options->steps < 0,
         "a --headless simulation needs --steps, or it would never end",
         "--recipe cells --headless --steps 1000 --screenshot last.png"},
    };
    for (int i = 0; i < SL_COUNT_OF(rules); i++) {
        if (rules[i].broken) { return fail_with_example(err, rules[i].cause, rules[i].example); }
    }
    return true;
}

bool sl_options_parse(int argc, char **argv, SlOptions *options, SlError *err)
{
    *options = (SlOptions){.program = argv[0], .best_of = -1, .threads = -1, .steps = -1};
    Given given = {0};
    if (!read_arguments(argc, argv, options, &given, err)) { return false; }
    if (given.task) {
        options->task = given.task->task;
        return check_task(&given, err);
    }
    if (given.file && !given.source) { sl_options_set_file(options, given.file); }
    // What suits one kind of source only would fail or not by what happened to be open last.
    options->opens_last_world = !given.file && !given.source && !options->headless && !options->terminal &&
                                !options->has_seed && !options->has_law && !options->outputs.record;
    options->is_workshop = !given.source;
    if (!check_run(options, &given, err)) { return false; }
    options->terminal |= options->fetch && !options->headless;
    if (options->outputs.log_every == 0) { options->outputs.log_every = USUAL_LOG_STEPS; }
    return true;
}

SlOverrides sl_options_overrides(const SlOptions *options)
{
    return (SlOverrides){options->has_law ? &options->law : NULL, options->has_seed ? &options->seed : NULL,
                         options->settings, options->setting_count};
}

void sl_options_print_help(FILE *file)
{
    enum { COLUMN = 26 };
    static const char *const headings[GROUP_COUNT] = {"Sources (a run has at most one)", "Running", "Outputs",
                                                      "Instead of a run",
                                                      "With --search, besides --seed, --steps, --threads and --force"};
    fputs("Usage: somelife [FILE | SOURCE] [OPTION]...\nParticle life in a falling-sand world.\n"
          "FILE is a recipe, a saved world, a picture that carries one, or a recording.\nWith neither, the window "
          "opens on the last world.\n",
          file);
    for (int i = 0; i < SL_COUNT_OF(table); i++) {
        const Option *option = &table[i];
        if (i == 0 || option->group != option[-1].group) { fprintf(file, "\n%s:\n", headings[option->group]); }
        fprintf(file, "  %s %-*s%s\n", option->name, COLUMN - (int)strlen(option->name),
                option->value_name ? option->value_name : "", option->help);
    }
    fputs("\nExamples:\n"
          "  somelife --recipe cells\n"
          "  somelife --recipe cells --headless --steps 2000 --screenshot cells.png\n"
          "  somelife --generate > mine.txt && somelife --recipe mine.txt\n"
          "  somelife --search best.txt --best-of 100\n"
          "\nExit status: 0 done, 1 failed, 2 wrong usage.\n"
          "SOMELIFE_SIMD=baseline|ssse3|avx2|avx512 caps the instruction set.\n",
          file);
}
