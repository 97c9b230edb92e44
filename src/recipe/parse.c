// Builds a recipe from its document line by line, and reports every error in one go.
#include "platform/memory.h"
#include "recipe/editing.h"
#include "recipe/image.h"
#include "recipe/parser.h"
#include "text/value.h"
#include "text/words.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 0, DEFAULT_RADIUS = 2, MEMORY_PER_BYTE = 64 }; // the last for the shortest lines

static void report_unknown_command(SlParser *parser, const char *word)
{
    SlSuggestion suggestion = {.word = word};
    for (int i = 0; i < sl_recipe_command_count; i++) {
        sl_suggestion_offer(&suggestion, sl_recipe_commands[i].phrase.name);
    }
    SlError err;
    sl_fail_expected(&err, "a command such as window, particles, rule or fill", word, suggestion.best);
    sl_lines_error(&parser->lines, "%s", err.message);
}

// Returns whether the command can be read at all where it stands.
static bool check_place(SlParser *parser, const SlRecipeCommand *command, bool is_first)
{
    const int index = (int)(command - sl_recipe_commands), earlier = parser->last_line[index];
    const char *name = command->phrase.name;
    parser->last_line[index] = parser->lines.number;
    if (parser->rules_only && !(command->flags & SL_PASTED)) {
        sl_lines_error(&parser->lines, "expected rules, or a whole recipe that starts with 'window', but found '%s'",
                       name);
        return false;
    }
    if (is_first && index != WINDOW && !parser->rules_only) {
        sl_lines_error(&parser->lines, "expected 'window W H' first, but found '%s'", name);
    } else if (earlier && index == WINDOW) {
        sl_lines_error(&parser->lines, "expected 'window' once, but found it here and on line %d", earlier);
    } else if (earlier && (command->flags & SL_SETTING)) {
        sl_lines_warn(&parser->lines, "this replaces the '%s' of line %d", name, earlier);
    }
    return true;
}

static bool is_original(const SlLine *line)
{
    bool original = line->command->flags & SL_ORIGINAL;
    for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
        original &= !word->text || !(word->argument->flags & SL_OPTIONAL);
    }
    return original;
}

static void apply_line(SlParser *parser, const SlLine *line)
{
    const bool counts = !line->command || !(line->command->flags & SL_ANYWHERE), is_first = counts && !parser->started;
    parser->started |= counts;
    SlValue values[SL_MAX_WORDS];
    if (line->has_open_quote) {
        sl_lines_error(&parser->lines, "expected a closing quote, but found the end of the line");
    } else if (!line->command) {
        report_unknown_command(parser, line->name);
    } else if (check_place(parser, line->command, is_first) && sl_read_values(parser, line, values)) {
        if (line->command->apply) { line->command->apply(parser, values); }
        parser->recipe->is_original &= is_original(line);
    }
}

static void apply_lines(SlParser *parser, const SlDocument *document)
{
    if (document->failed) {
        sl_lines_error(&parser->lines, "not enough memory to read it");
        return;
    }
    for (int i = 0; i < document->lines.count && parser->lines.errors <= SL_MAX_MESSAGES; i++) {
        const SlLine *line = document->lines.items[i];
        parser->lines.number = i + 1;
        if (line->name || line->has_open_quote) { apply_line(parser, line); }
    }
}

static void review_lines(SlParser *parser, const SlDocument *document)
{
    for (int i = 0; i < document->lines.count && parser->lines.errors == 0; i++) {
        const SlLine *line = document->lines.items[i];
        SlValue values[SL_MAX_WORDS];
        parser->lines.number = i + 1;
        if (line->command && line->command->review && sl_read_values(parser, line, values)) {
            line->command->review(parser, values);
        }
    }
}

static void keep_description(SlRecipe *recipe)
{
    const SlDocument *document = &recipe->document;
    for (int i = 0; i < document->lines.count && !document->lines.items[i]->name; i++) {
        const char *comment = sl_line_comment(document->lines.items[i]);
        if (!comment) { continue; }
        const char *start = sl_skip_blanks((char *)comment + 1);
        snprintf(recipe->description, sizeof recipe->description, "%.*s", (int)strcspn(start, "\r\n"), start);
        sl_trim(recipe->description);
        sl_text_make_printable(recipe->description, false);
        return;
    }
}

// A stored world keeps the grid that it was made with, whatever the default has become since.
static int default_cell(SlParser *parser)
{
    const SlRecipe *recipe = parser->recipe;
    SlReader *pack = parser->source.pack;
    if (pack) { recipe->files->keeps_usual_cell = pack->left == 0; }
    if (recipe->files->keeps_usual_cell) { return sl_usual_cell(recipe); }
    if (!pack) { return sl_cell_for_images(recipe); }
    const uint32_t usual = (uint32_t)sl_usual_cell(recipe), cell = sl_reader_u32(pack);
    if (cell <= usual && cell >= (uint32_t)sl_finest_cell(recipe)) { return (int)cell; }
    sl_lines_error(&parser->lines, "the size of its cells is damaged");
    return (int)usual;
}

static void settle_grid(SlParser *parser)
{
    SlRecipe *recipe = parser->recipe;
    if (recipe->cell == 0) { recipe->cell = default_cell(parser); }
    recipe->columns = SL_CLAMP(sl_divide_up(recipe->width, recipe->cell), 1, SL_MAX_GRID_SIDE);
    recipe->rows = SL_CLAMP(sl_divide_up(recipe->height, recipe->cell), 1, SL_MAX_GRID_SIDE);
}

static void decode_image(SlParser *parser, SlRecipeFile *file)
{
    const SlRecipe *recipe = parser->recipe;
    SlError err;
    int unknown = 0;
    parser->lines.number = file->line;
    if (!sl_image_decode(file, recipe, &unknown, &err)) {
        sl_lines_error(&parser->lines, "%s: %s", file->path, err.message);
        return;
    }
    if (unknown > 0) {
        sl_lines_warn(&parser->lines, "%s: %d cell%s with an unknown material id left empty", file->path, unknown,
                      unknown == 1 ? "" : "s");
    }
    const SlImageSize size = sl_image_size(file);
    if (file->kind == SL_FILE_CELLS && recipe->width > 0 &&
        (size.width > recipe->columns || size.height > recipe->rows)) {
        sl_lines_warn(&parser->lines, "%s: its %d x %d cells are shrunk to fit a grid of %d x %d", file->path,
                      size.width, size.height, recipe->columns, recipe->rows);
    }
}

static void finish_files(SlParser *parser)
{
    SlRecipeFiles *files = parser->recipe->files;
    if (parser->lines.errors == 0) {
        files->is_from_above = parser->recipe->is_from_above;
        if (files->is_from_above) { sl_materials_see_from_above(files->materials); }
        sl_materials_compile(files->materials);
        sl_materials_add_warnings(files->materials, files->origin.text, parser->lines.messages);
    }
    for (int i = 0; i < files->count; i++) {
        const SlFileKind kind = files->list[i].kind;
        if (kind == SL_FILE_PICTURE || kind == SL_FILE_CELLS) { decode_image(parser, &files->list[i]); }
    }
}

// Where `files` are those of `source`, they are finished and serve as they are. Otherwise they are new, and get filled.
static SlRecipe *build(const SlDocument *document, SlRecipeFiles *files, SlFileSource source, SlBuffer *messages)
{
    const bool has_new_files = files != source.earlier;
    SlError err = {"not enough memory for a recipe"};
    SlRecipe *recipe =
        !has_new_files || sl_files_add(files, SL_FILE_MATERIALS, "", source, &err) ? malloc(sizeof *recipe) : NULL;
    if (!recipe) {
        sl_buffer_printf(messages, "%s\n", err.message);
        return NULL;
    }
    sl_ref_count_add(&files->ref_count);
    *recipe = (SlRecipe){.ref_count = 1,
                         .document = sl_document_copy(document),
                         .is_original = true,
                         .core = 1,
                         .ambient = SL_USUAL_AMBIENT,
                         .materials = files->materials,
                         .files = files,
                         .look = {.radius = DEFAULT_RADIUS, .glow = -1, .lighting = SL_PLAIN_LIGHTING}};
    for (int i = 0; i < SL_MAX_SPECIES; i++) { recipe->look.styles[i].size = 1; }
    SlParser parser = {.lines = {.path = files->origin.text, .messages = messages},
                       .recipe = recipe,
                       .source = source,
                       .known_materials = files->list[0].known_materials};
    keep_description(recipe);
    apply_lines(&parser, &recipe->document);
    if (!parser.started && parser.lines.errors == 0) {
        sl_lines_error(&parser.lines, "expected 'window W H', but found no command: the recipe is empty");
    }
    settle_grid(&parser);
    if (has_new_files) { finish_files(&parser); }
    if (!source.earlier || source.reviews) { review_lines(&parser, document); }
    if (parser.lines.errors == 0) { return recipe; }
    sl_recipe_release(recipe);
    return NULL;
}

// A file at the limit can still be given a seed and a law, and be recorded with them.
enum { MOST_BYTES_WITH_OVERRIDES = SL_MAX_RECIPE_BYTES + 64 };

static bool check_size(size_t size, size_t limit, const char *path, SlBuffer *messages)
{
    if (size <= limit) { return true; }
    sl_buffer_printf(messages, "%s: the recipe has %zu bytes; the limit is %d MiB\n", path, size,
                     SL_MAX_RECIPE_BYTES >> 20);
    return false;
}

// Many short lines take far more memory than their text, and a few long ones hardly more.
static size_t most_memory(const char *text, size_t size)
{
    size_t lines = 1;
    for (size_t i = 0; i < size; i++) { lines += text[i] == '\n' || text[i] == '\r'; }
    return SL_MIN(size * MEMORY_PER_BYTE, 2 * size + lines * (sizeof(SlLine) + SL_MAX_WORDS * sizeof(SlWord)));
}

bool sl_read_document(const char *text, size_t size, const char *path, SlDocument *document, SlBuffer *messages)
{
    if (!check_size(size, MOST_BYTES_WITH_OVERRIDES, path, messages)) { return false; }
    SlError err;
    SlLines lines = sl_lines_open(text, size, path, messages);
    if (!sl_memory_check(most_memory(text, size), "the recipe", &err)) { sl_lines_error(&lines, "%s", err.message); }
    if (lines.errors == 0) { *document = sl_document_read(lines.next); }
    sl_lines_close(&lines);
    return lines.errors == 0;
}

SlRecipe *sl_recipe_read(const char *text, size_t size, SlRecipeFiles *files, SlReader *pack, SlBuffer *messages)
{
    if (!files) {
        sl_buffer_printf(messages, "not enough memory for a recipe\n");
        return NULL;
    }
    if (!sl_read_document(text, size, files->origin.text, &files->as_read, messages)) { return NULL; }
    return build(&files->as_read, files, (SlFileSource){.pack = pack}, messages);
}

bool sl_recipe_read_rules(SlRecipe *recipe, const SlDocument *rules, const char *path, SlBuffer *messages)
{
    SlParser parser = {.lines = {.path = path, .messages = messages}, .recipe = recipe, .rules_only = true};
    apply_lines(&parser, rules);
    if (!parser.started && parser.lines.errors == 0) {
        sl_lines_error(&parser.lines, "expected lines such as 'rule A B FIRST SECOND PEAK', but found none");
    }
    review_lines(&parser, rules);
    return parser.lines.errors == 0;
}

static bool images_fit_grid(const SlRecipe *recipe)
{
    for (int i = 0; i < recipe->layer_count; i++) {
        const SlCellImage *image = recipe->layers[i].image;
        if (image && (image->columns != recipe->columns || image->rows != recipe->rows)) { return false; }
    }
    return true;
}

// Most edits leave the files, the grid and the view alone, and then nothing is read or decoded.
static SlRecipe *rebuild(const SlDocument *document, SlRecipeFiles *earlier, SlFileSource source, SlBuffer *messages)
{
    const size_t reported = messages->size;
    if (sl_files_serve(earlier, document)) {
        SlRecipe *recipe = build(document, earlier, source, messages);
        if (!recipe || (images_fit_grid(recipe) && recipe->is_from_above == earlier->is_from_above)) { return recipe; }
        sl_recipe_release(recipe);
        sl_buffer_truncate(messages, reported);
    }
    SlRecipeFiles *files = sl_files_create_after(earlier);
    SlRecipe *recipe = files ? build(document, files, source, messages) : NULL;
    if (!files) { sl_buffer_printf(messages, "not enough memory for a recipe\n"); }
    sl_files_release(files);
    return recipe;
}

static bool revise(SlRecipe *recipe, SlDocument *document, SlFileSource source, SlBuffer *messages)
{
    source.earlier = recipe->files;
    source.reviews = messages != NULL;
    SlBuffer ignored = {0};
    if (!messages) { messages = &ignored; }
    const bool fits =
        check_size(sl_document_size(document), MOST_BYTES_WITH_OVERRIDES, recipe->files->origin.text, messages);
    SlRecipe *revised = fits ? rebuild(document, recipe->files, source, messages) : NULL;
    sl_document_free(document);
    sl_buffer_free(&ignored);
    if (!revised) { return false; }
    const SlRecipe before = *recipe;
    *recipe = *revised;
    *revised = before;
    sl_recipe_release(revised);
    return true;
}

bool sl_recipe_revise(SlRecipe *recipe, SlDocument *document, SlBuffer *messages)
{
    return revise(recipe, document, (SlFileSource){0}, messages);
}

bool sl_recipe_revise_with_file(SlRecipe *recipe, SlDocument *document, const char *name, const SlBuffer *bytes,
                                SlBuffer *messages)
{
    sl_document_keep_species(document, recipe->species, recipe->species_count);
    return revise(recipe, document, (SlFileSource){.given_name = name, .given = bytes}, messages);
}

bool sl_recipe_revise_with_start_of(SlRecipe *recipe, SlDocument *document, const SlRecipe *other)
{
    SlFileSource source = {0};
    for (int i = 0; i < other->files->count; i++) {
        const SlRecipeFile *file = &other->files->list[i];
        if (file->kind == SL_FILE_START && file->is_stored) {
            source = (SlFileSource){.given_name = file->name, .given = &file->bytes};
        }
    }
    return revise(recipe, document, source, NULL);
}

SlRecipe *sl_recipe_parse(const char *text, size_t size, const char *path, SlBuffer *messages)
{
    if (!check_size(size, SL_MAX_RECIPE_BYTES, path, messages)) { return NULL; }
    SlRecipeFiles *files = sl_files_create(path);
    SlRecipe *recipe = sl_recipe_read(text, size, files, NULL, messages);
    sl_files_release(files);
    return recipe;
}

SlRecipe *sl_recipe_load_noting(const char *path, SlInputs *inputs, SlBuffer *messages)
{
    SlError err = {"not enough memory for a recipe"};
    SlBuffer text = {0};
    SlRecipe *recipe = NULL;
    SlRecipeFiles *files = sl_files_create(path);
    if (files) {
        files->is_from_file = true;
        sl_inputs_note(&files->inputs, path);
    }
    if (files && sl_buffer_add_file(&text, path, SL_MAX_RECIPE_BYTES, &err)) {
        recipe = sl_recipe_read(text.data, text.size, files, NULL, messages);
    } else {
        sl_buffer_printf(messages, "%s\n", err.message);
    }
    if (files && inputs) {
        sl_inputs_free(inputs);
        *inputs = sl_inputs_copy(&files->inputs);
    }
    sl_files_release(files);
    sl_buffer_free(&text);
    return recipe;
}

SlRecipe *sl_recipe_load(const char *path, SlBuffer *messages) { return sl_recipe_load_noting(path, NULL, messages); }
