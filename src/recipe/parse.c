// Reads a recipe line by line, and reports every error in one go.
#include "base/text.h"
#include "base/value.h"
#include "recipe/image.h"
#include "recipe/parser.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WINDOW = 0, SMALLEST_DEFAULT_CELL = 2, DEFAULT_GRID_SIDE = 2048, DEFAULT_RADIUS = 2 };

static int take_command(SlParser *parser)
{
    const char *word = sl_take_word(parser);
    for (int i = 0; i < sl_recipe_command_count; i++) {
        if (strcasecmp(word, sl_recipe_commands[i].name) == 0) { return i; }
    }
    SlSuggestion suggestion = {.word = word};
    for (int i = 0; i < sl_recipe_command_count; i++) { sl_suggestion_offer(&suggestion, sl_recipe_commands[i].name); }
    SlError err;
    sl_fail_expected(&err, "a command such as window, particles, rule or fill", word, suggestion.best);
    sl_lines_error(&parser->lines, "%s", err.message);
    return -1;
}

// Returns whether the command can be read at all where it stands.
static bool check_place(SlParser *parser, int index, bool is_first)
{
    const SlRecipeCommand *command = &sl_recipe_commands[index];
    const int earlier = parser->last_line[index];
    parser->last_line[index] = parser->lines.number;
    if (parser->rules_only && !(command->flags & SL_PASTED)) {
        sl_lines_error(&parser->lines, "expected rules, or a whole recipe that starts with 'window', but found '%s'",
                       command->name);
        return false;
    }
    if (is_first && index != WINDOW && !parser->rules_only) {
        sl_lines_error(&parser->lines, "expected 'window W H' first, but found '%s'", command->name);
    } else if (earlier && index == WINDOW) {
        sl_lines_error(&parser->lines, "expected 'window' once, but found it here and on line %d", earlier);
    } else if (earlier && (command->flags & SL_SETTING)) {
        sl_lines_warn(&parser->lines, "this replaces the '%s' of line %d", command->name, earlier);
    }
    return true;
}

static void parse_command(SlParser *parser)
{
    const bool is_first = !parser->started;
    parser->started = true;
    const int index = take_command(parser);
    if (index < 0 || !check_place(parser, index, is_first)) { return; }
    parser->command = &sl_recipe_commands[index];
    parser->command->parse(parser);
    static const int original_words[] = {3, 2, 3, 6};
    parser->recipe->is_original &= index < SL_COUNT_OF(original_words) && parser->word_count == original_words[index];
    if (sl_has_word(parser) && !parser->gave_up) {
        SlError err;
        sl_fail_expected(&err, "the end of the line or a '#' comment", sl_take_word(parser), NULL);
        sl_lines_error(&parser->lines, "after '%s': %s", parser->command->syntax, err.message);
    }
}

static void keep_description(SlRecipe *recipe, char *comment)
{
    snprintf(recipe->description, sizeof recipe->description, "%s", sl_skip_blanks(comment + 1));
    sl_trim(recipe->description);
    sl_text_make_printable(recipe->description, false);
}

static void parse_lines(SlParser *parser)
{
    bool at_top = !parser->rules_only;
    for (char *line; (line = sl_lines_next(&parser->lines));) {
        if (at_top && line[0] == '#') { keep_description(parser->recipe, line); }
        at_top &= line[0] == '\0';
        sl_split_words(parser, line);
        if (sl_has_word(parser)) { parse_command(parser); }
    }
}

static void settle_grid(SlRecipe *recipe)
{
    if (recipe->cell == 0) {
        const int cell = sl_divide_up(SL_MAX(recipe->width, recipe->height), DEFAULT_GRID_SIDE);
        recipe->cell = SL_MAX(cell, SMALLEST_DEFAULT_CELL);
    }
    recipe->columns = SL_CLAMP(sl_divide_up(recipe->width, recipe->cell), 1, SL_MAX_GRID_SIDE);
    recipe->rows = SL_CLAMP(sl_divide_up(recipe->height, recipe->cell), 1, SL_MAX_GRID_SIDE);
}

static void decode_images(SlParser *parser)
{
    SlRecipeFiles *files = parser->recipe->files;
    for (SlRecipeFile *file = files->list; file < files->list + files->count; file++) {
        if (file->kind == SL_FILE_MATERIALS) { continue; }
        SlError err;
        int unknown = 0;
        parser->lines.number = file->line;
        if (!sl_image_decode(file, parser->recipe, &unknown, &err)) {
            sl_lines_error(&parser->lines, "%s: %s", file->path, err.message);
        } else if (unknown > 0) {
            sl_lines_warn(&parser->lines, "%s: %d cell%s with an unknown material id left empty", file->path, unknown,
                          unknown == 1 ? "" : "s");
        }
    }
}

static SlRecipe *create_recipe(SlReader *pack, SlError *err)
{
    SlRecipe *recipe = malloc(sizeof *recipe);
    SlRecipeFiles *files = sl_files_create();
    const SlPath builtin = sl_bundled_path("res/materials.json");
    sl_fail(err, "not enough memory for a recipe");
    if (!recipe || !files || !sl_files_add(files, SL_FILE_MATERIALS, builtin.text, pack, err)) {
        sl_files_release(files);
        free(recipe);
        return NULL;
    }
    files->unpacked = pack != NULL;
    *recipe = (SlRecipe){.owners = 1,
                         .is_original = true,
                         .core = 1,
                         .materials = files->materials,
                         .files = files,
                         .look = {.radius = DEFAULT_RADIUS, .glow = -1}};
    return recipe;
}

SlRecipe *sl_recipe_read(const char *text, size_t size, SlOrigin origin, SlBuffer *messages)
{
    SlError err;
    SlRecipe *recipe = create_recipe(origin.pack, &err);
    if (!recipe) {
        sl_buffer_printf(messages, "%s\n", err.message);
        return NULL;
    }
    SlParser parser = {.lines = sl_lines_open(text, size, origin.path, messages), .recipe = recipe, .origin = origin};
    parse_lines(&parser);
    if (!parser.started && parser.lines.errors == 0) {
        sl_lines_error(&parser.lines, "expected 'window W H', but found no command: the recipe is empty");
    }
    settle_grid(recipe);
    decode_images(&parser);
    sl_lines_close(&parser.lines);
    if (parser.lines.errors > 0) {
        sl_recipe_release(recipe);
        return NULL;
    }
    sl_materials_compile(recipe->files->materials);
    return recipe;
}

bool sl_recipe_read_rules(SlRecipe *recipe, const char *text, size_t size, const char *path, SlBuffer *messages)
{
    SlParser parser = {.lines = sl_lines_open(text, size, path, messages), .recipe = recipe, .rules_only = true};
    parse_lines(&parser);
    if (!parser.started && parser.lines.errors == 0) {
        sl_lines_error(&parser.lines, "expected lines such as 'rule A B FIRST SECOND PEAK', but found none");
    }
    sl_lines_close(&parser.lines);
    return parser.lines.errors == 0;
}

SlRecipe *sl_recipe_parse(const char *text, size_t size, const char *path, SlBuffer *messages)
{
    if (size <= SL_MAX_RECIPE_BYTES) { return sl_recipe_read(text, size, (SlOrigin){.path = path}, messages); }
    sl_buffer_printf(messages, "%s: the recipe has %zu bytes; the limit is %d MiB\n", path, size,
                     SL_MAX_RECIPE_BYTES >> 20);
    return NULL;
}

SlRecipe *sl_recipe_load(const char *path, SlBuffer *messages)
{
    SlError err;
    SlBuffer text = {0};
    SlRecipe *recipe = NULL;
    if (sl_file_read(path, SL_MAX_RECIPE_BYTES, &text, &err)) {
        recipe = sl_recipe_parse(text.data, text.size, path, messages);
    } else {
        sl_buffer_printf(messages, "%s\n", err.message);
    }
    if (recipe) { recipe->files->recipe_path = strdup(path); }
    sl_buffer_free(&text);
    return recipe;
}
