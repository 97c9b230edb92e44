#include "recipe/import.h"
#include "platform/input_file.h"
#include "recipe/colors.h"
#include "recipe/image.h"
#include "recipe/preset.h"
#include "text/words.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { START_BYTES = 64, SHOWN_WIDTH = 1280, SHOWN_HEIGHT = 720, LARGEST_WIDTH = 1920, LARGEST_HEIGHT = 1080 };

static SlSpecies species_of(const SlPreset *preset, int index)
{
    SlSpecies species = sl_default_species(index);
    if (preset->names) { sl_find_builtin_species(preset->names[index], &species); }
    if (preset->has_colors) {
        snprintf(species.name, sizeof species.name, "type%d", index + 1);
        species.color = preset->colors[index];
    }
    return species;
}

static void write_rules(const SlPreset *preset, SlBuffer *text)
{
    const int count = preset->species_count;
    for (int pair = 0; pair < count * count; pair++) {
        const SlSpecies moved = species_of(preset, pair / count), mover = species_of(preset, pair % count);
        const SlPresetRule *rules = preset->rules[pair / count][pair % count];
        if (pair % count == 0) { sl_buffer_printf(text, "\n"); }
        for (const SlPresetRule *rule = rules; rule < rules + SL_RULES_PER_PRESET_PAIR; rule++) {
            if (rule->second == 0) { continue; }
            sl_buffer_printf(text, "rule %s %s %.7g %.7g %.7g\n", moved.name, mover.name, rule->first, rule->second,
                             rule->peak + 0.0); // the sum makes -0 into 0
        }
    }
}

static void write_preset(SlPreset *preset, SlBuffer *text)
{
    sl_text_make_printable(preset->title, false);
    sl_buffer_printf(text, "# %s%s %s\n", preset->title, preset->title[0] ? ", from" : "From", preset->program);
    sl_buffer_printf(text, "window %d %d\n%s", preset->width, preset->height, preset->wraps ? "edges wrap\n" : "");
    if (preset->is_tent) { sl_buffer_printf(text, "law tent %.7g\n", preset->core); }
    sl_buffer_printf(text, "friction %.7g\n\n", preset->friction);
    for (int i = 0; i < preset->species_count; i++) {
        const SlSpecies species = species_of(preset, i);
        if (!preset->names) { sl_buffer_printf(text, "color %s %06x\n", species.name, species.color); }
        sl_buffer_printf(text, "particles %s %d\n", species.name, preset->counts[i]);
    }
    write_rules(preset, text);
}

// The recipe's own errors tell of numbers that are beyond our limits.
static SlImport check_recipe(const SlBuffer *text, size_t start, const char *name, SlBuffer *messages)
{
    SlBuffer errors = {0};
    SlRecipe *recipe = text->failed ? NULL : sl_recipe_parse(text->data + start, text->size - start, "recipe", &errors);
    if (!recipe) {
        const char *cause = errors.size > 0 ? errors.data + strcspn(errors.data, " ") : " not enough memory";
        sl_buffer_printf(messages, "%s: it makes no recipe:%.*s\n", name, (int)strcspn(cause, "\n"), cause);
    }
    sl_recipe_release(recipe);
    sl_buffer_free(&errors);
    return recipe ? SL_IMPORTED : SL_IMPORT_FAILED;
}

// Frees the preset.
static SlImport finish(SlImport result, SlPreset *preset, const char *name, const SlError *err, SlBuffer *text,
                       SlBuffer *messages)
{
    const size_t start = text->size;
    if (result == SL_IMPORT_FAILED) { sl_buffer_printf(messages, "%s\n", err->message); }
    if (result == SL_IMPORTED) {
        write_preset(preset, text);
        result = check_recipe(text, start, name, messages);
    }
    if (result == SL_IMPORTED && preset->left_out) {
        sl_buffer_printf(messages, "%s: imported from %s; %s\n", name, preset->program, preset->left_out);
    }
    free(preset);
    return result;
}

SlImport sl_import_text(const char *preset_text, size_t size, const char *name, SlBuffer *text, SlBuffer *messages)
{
    SlError err = {"not enough memory for a preset"};
    SlBuffer copy = {0}; // which ends in a NUL
    sl_buffer_add(&copy, preset_text, size);
    SlPreset *preset = calloc(1, sizeof *preset);
    SlImport result =
        preset && !copy.failed ? sl_read_json_preset(copy.data, size, name, preset, &err) : SL_IMPORT_FAILED;
    if (result == SL_NOT_IMPORTABLE) { result = sl_read_number_preset(copy.data, size, name, preset, &err); }
    sl_buffer_free(&copy);
    return finish(result, preset, name, &err, text, messages);
}

static SlImport import_zip(const char *path, SlBuffer *text, SlBuffer *messages)
{
    SlError err = {"not enough memory for a preset"};
    SlPreset *preset = calloc(1, sizeof *preset);
    return finish(preset ? sl_read_zip_preset(path, preset, &err) : SL_IMPORT_FAILED, preset, path, &err, text,
                  messages);
}

// A small picture gets large cells, and a large one is shrunk to fit a screen.
static void write_picture(const char *path, SlImageSize size, bool has_cells, SlBuffer *text)
{
    const int cell = SL_MAX(SL_MIN(SHOWN_WIDTH / size.width, SHOWN_HEIGHT / size.height), 1);
    const double scale = fmin(fmin((double)LARGEST_WIDTH / size.width, (double)LARGEST_HEIGHT / size.height), cell);
    char *absolute = sl_absolute_path(path);
    const SlLine *blank = sl_line_printf(has_cells ? "cells FILE" : "picture FILE");
    const SlLine *line = blank ? sl_line_with_word(blank, 0, absolute ? absolute : path) : NULL;
    text->failed |= !line;
    sl_buffer_printf(text, "# From %s\nwindow %d %d\ncell %d\n%s\n", has_cells ? "sandspiel" : "a picture",
                     (int)fmax(round(size.width * scale), 1), (int)fmax(round(size.height * scale), 1), cell,
                     line ? line->text : "");
    sl_line_release(line);
    sl_line_release(blank);
    free(absolute);
}

static SlImport import_picture(const char *path, SlBuffer *text, SlBuffer *messages)
{
    SlError err;
    SlBuffer bytes = {0};
    SlImageSize size = {0};
    bool has_cells = false;
    const bool was_read = sl_buffer_add_file(&bytes, path, SL_MAX_IMAGE_BYTES, &err);
    const bool is_sound = was_read && sl_image_inspect(&bytes, &size, &has_cells, &err);
    sl_buffer_free(&bytes);
    if (is_sound) {
        write_picture(path, size, has_cells, text);
        return SL_IMPORTED;
    }
    sl_buffer_printf(messages, "%s%s%s\n", was_read ? path : "", was_read ? ": " : "", err.message);
    return SL_IMPORT_FAILED;
}

typedef struct FileStart {
    char bytes[START_BYTES];
    uint64_t file_size;
} FileStart;

// All 0 for what is no regular file: looking would use up a pipe.
static FileStart read_start(const char *path)
{
    FileStart start = {0};
    SlInputFile file;
    if (!sl_input_file_open(&file, path, &(SlError){""})) { return start; }
    start.file_size = file.size;
    sl_input_file_read(&file, 0, start.bytes, SL_MIN(file.size, START_BYTES));
    sl_input_file_close(&file);
    return start;
}

static bool has_mark(const FileStart *start, int offset, const char *mark)
{
    return memcmp(start->bytes + offset, mark, strlen(mark)) == 0;
}

SlImport sl_import_file(const char *path, SlBuffer *text, SlBuffer *messages)
{
    const FileStart start = read_start(path);
    if (has_mark(&start, 0, "\x89PNG")) { return import_picture(path, text, messages); }
    if (has_mark(&start, 0, "PK\3\4")) { return import_zip(path, text, messages); }
    if (start.file_size > SL_MAX_RECIPE_BYTES) { return SL_NOT_IMPORTABLE; }
    SlError err;
    SlBuffer bytes = {0};
    const bool was_read = sl_buffer_add_file(&bytes, path, SL_MAX_RECIPE_BYTES, &err);
    if (!was_read) { sl_buffer_printf(messages, "%s\n", err.message); }
    const SlImport result = was_read ? sl_import_text(bytes.data, bytes.size, path, text, messages) : SL_IMPORT_FAILED;
    sl_buffer_free(&bytes);
    return result;
}

static const char *name_other_kind(const char *path)
{
    static const char PICTURE[] = "a picture that is no PNG; save it as one, and it opens as a world",
                      VIDEO[] = "a video, which holds no world; open the recipe or the recording that it was made from";
    static const struct {
        int offset;
        const char *mark, *kind;
    } KINDS[] = {
        {0, "\xff\xd8\xff", PICTURE},
        {0, "GIF8", PICTURE},
        {8, "WEBP", PICTURE},
        {4, "ftyp", VIDEO},
        {0, "\x1a\x45\xdf\xa3", VIDEO},
        {0, "\x89SLREC", "a recording or a saved world; open it with --resume or --replay"},
        {0, "PK\3\4", "a zip with no matrix.tsv in it; unpack it, and open a file from it"},
        {0, "%PDF", "a PDF; copy the recipe's text from it, and paste that"},
        {0, "{\\rtf", "rich text; save it as plain text"},
        {0, "<", "a web page; copy the recipe's text from it, and paste that"},
        {0, "OPS1", "a save of The Powder Toy, which cannot be converted; a PNG of it opens as a world"},
        {0, "```", "text between a chat's ``` lines; take those two out, or paste it into the window"},
        {0, "somelife-start", "the file of a recipe's 'start' line; open that recipe"},
        {0, "key ", "a film; give it to --film, with a recipe or a recording"},
        {0, "{", "JSON that is no known preset; materials are read and checked through a recipe's 'materials' line"},
    };
    const FileStart start = read_start(path);
    for (int i = 0; i < SL_COUNT_OF(KINDS); i++) {
        if (has_mark(&start, KINDS[i].offset, KINDS[i].mark)) { return KINDS[i].kind; }
    }
    return NULL;
}

void sl_explain_no_preset(const char *path, SlBuffer *messages)
{
    const char *kind = name_other_kind(path);
    sl_buffer_printf(messages, "%s: expected another program's preset or a PNG, but this is %s\n", path,
                     kind ? kind : "neither; a recipe needs no importing, and runs with --recipe");
}

SlRecipe *sl_recipe_open(const char *path, SlBuffer *messages)
{
    const size_t start = messages->size;
    SlRecipe *recipe = sl_recipe_load(path, messages);
    if (recipe || !sl_file_info(path).is_regular) { return recipe; }
    // A file of another kind gets one line, not an error for each of its own.
    SlBuffer text = {0}, said = {0};
    const SlImport result = sl_import_file(path, &text, &said);
    const char *kind = result == SL_NOT_IMPORTABLE ? name_other_kind(path) : NULL;
    if (kind) { sl_buffer_printf(&said, "%s: expected a recipe, but this is %s\n", path, kind); }
    if (kind || result != SL_NOT_IMPORTABLE) {
        sl_buffer_truncate(messages, start);
        sl_buffer_add(messages, said.data, said.size);
    }
    if (result == SL_IMPORTED && !text.failed) { recipe = sl_recipe_parse(text.data, text.size, path, messages); }
    sl_buffer_free(&text);
    sl_buffer_free(&said);
    return recipe;
}
