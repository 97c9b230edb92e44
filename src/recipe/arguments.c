// What the words of a line mean in their recipe, and what is wrong with them.
#include "recipe/colors.h"
#include "recipe/parser.h"
#include "text/value.h"
#include "text/words.h"
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static bool fail_unknown_species(const SlRecipe *recipe, const char *word, SlError *err)
{
    SlSuggestion suggestion = {.word = word ? word : ""};
    SlSpecies builtin[SL_BUILTIN_COLORS];
    for (int i = 0; i < recipe->species_count; i++) { sl_suggestion_offer(&suggestion, recipe->species[i].name); }
    err->message[0] = '\0';
    for (int i = 0; i < SL_BUILTIN_COLORS; i++) {
        builtin[i] = sl_default_species(i);
        sl_suggestion_offer(&suggestion, builtin[i].name);
        sl_fail(err, "%s%s, ", err->message, builtin[i].name);
    }
    sl_fail(err, "%sor a colour declared above with 'color NAME RRGGBB'", err->message);
    return sl_fail_expected(err, err->message, word, suggestion.best);
}

// Such a name needs no quoting in CSV or JSON, and is no formula to a spreadsheet.
static bool make_name(const char *word, char name[SL_NAME_SIZE], SlError *err)
{
    const size_t length = word ? strlen(word) : 0;
    for (size_t i = 0; i < length && length < SL_NAME_SIZE; i++) { name[i] = (char)tolower((unsigned char)word[i]); }
    if (name[0] >= 'a' && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == length) { return true; }
    sl_fail(err, "a name of up to %d letters (a to z), digits, '_' and '-' that starts with a letter",
            SL_NAME_SIZE - 1);
    return sl_fail_expected(err, err->message, word, NULL);
}

// A built-in colour becomes a species at its first mention.
static bool read_species(SlRecipe *recipe, const SlWord *word, int *index, SlError *err)
{
    *index = word->text ? sl_recipe_find_species(recipe, word->text) : -1;
    if (*index >= 0) { return true; }
    SlSpecies species = {.friction = -1};
    if (!word->text || !sl_find_builtin_species(word->text, &species)) {
        if (word->argument->kind == SL_ARG_SPECIES) { return fail_unknown_species(recipe, word->text, err); }
        if (!make_name(word->text, species.name, err)) { return false; }
    }
    if (recipe->species_count == SL_MAX_SPECIES) {
        return sl_fail(err, "'%s' makes %d species; the limit is %d", species.name, SL_MAX_SPECIES + 1, SL_MAX_SPECIES);
    }
    *index = recipe->species_count++;
    recipe->species[*index] = species;
    return true;
}

static bool read_material(SlParser *parser, const char *word, unsigned flags, int *material, SlError *err)
{
    const SlMaterials *materials = parser->recipe->materials;
    *material = word ? sl_materials_find(materials, word) : -1;
    if (*material >= 0 && (parser->known_materials >> *material & 1)) {
        parser->named_extras |= (uint64_t)sl_materials_info(materials, *material)->is_extra << *material;
        return true;
    }
    if (word && (flags & SL_OR_ANY) && strcasecmp(word, "any") == 0) {
        *material = SL_ANY_MATERIAL;
        return true;
    }
    *material = SL_EMPTY;
    // It may well be in the materials file that could not be read.
    if (word && parser->lost_materials) { return true; }
    if (word && (sl_recipe_find_species(parser->recipe, word) >= 0 || sl_find_builtin_species(word, &(SlSpecies){0}))) {
        return sl_fail(err,
                       "expected a material, but '%s' is a species; for what one species does to another, see "
                       "'touch A B RANGE CHANCE ACTION...' and 'rule'",
                       word);
    }
    const char *names[SL_MAX_MATERIALS];
    int count = 0;
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        if (parser->known_materials >> id & 1) { names[count++] = sl_materials_info(materials, id)->name; }
    }
    return sl_parse_choice(word, names, count, material, err);
}

static void report(SlParser *parser, const SlWord *word, const SlError *err)
{
    sl_lines_error(&parser->lines, "%s in '%s': %s", word->argument->name, sl_syntax(word->phrase).text, err->message);
}

static SlRecipeFile *take_file(SlParser *parser, const SlLine *line, const SlWord *word)
{
    SlError err;
    const char *name = word->text;
    if (!name || !name[0] || line->surplus) {
        sl_fail_expected(&err, "one file name, in quotes if it has spaces", line->surplus ? line->surplus : name, NULL);
        report(parser, word, &err);
        return NULL;
    }
    SlRecipeFiles *files = parser->recipe->files;
    if (files == parser->source.earlier) { return &files->list[++parser->files_taken]; }
    SlRecipeFile *file = sl_files_add(files, word->argument->file, name, parser->source, &err);
    if (file) {
        file->line = parser->lines.number;
        return file;
    }
    const bool has_curly_quote = strstr(name, "\u201c") || strstr(name, "\u2018");
    for (const char *cause = err.message; *cause;) {
        const int length = (int)strcspn(cause, "\n");
        sl_lines_error(&parser->lines, "%.*s%s", length, cause,
                       has_curly_quote ? "; write quotes as plain \" marks" : "");
        cause += length + (cause[length] == '\n');
    }
    return NULL;
}

// A file with many materials takes the places of built-in ones.
static void check_extras_remain(SlParser *parser)
{
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        if (!(parser->named_extras >> id & 1) || sl_materials_info(parser->recipe->materials, id)->is_extra) {
            continue;
        }
        parser->named_extras = 0;
        sl_lines_error(&parser->lines, "with the built-in ones that are used above, there are more than %d materials",
                       SL_MAX_MATERIALS);
    }
}

static void read_file(SlParser *parser, const SlLine *line, const SlWord *word, SlValue *value)
{
    value->file = take_file(parser, line, word);
    parser->lost_materials |= !value->file && word->argument->file == SL_FILE_MATERIALS;
    if (value->file) { parser->known_materials = value->file->known_materials; }
    check_extras_remain(parser);
}

static bool is_repeated(const SlLine *line, const SlWord *choice)
{
    for (const SlWord *word = line->words; word < choice; word++) {
        if (word->argument == choice->argument && word->bits == choice->bits) { return true; }
    }
    return false;
}

static bool read_value(SlParser *parser, const SlLine *line, const SlWord *word, SlValue *value, SlError *err)
{
    if (!word->is_valid) {
        SlWord again = *word;
        return sl_word_parse(&again, err);
    }
    const SlArgumentKind kind = word->argument->kind;
    if (kind != SL_ARG_NUMBER && !word->text && (word->argument->flags & SL_OPTIONAL)) { return true; }
    switch (kind) {
    // GPUs and CPUs disagree on denormals.
    case SL_ARG_NUMBER: value->number = fabs(word->number) < FLT_MIN ? 0 : (float)word->number; break;
    case SL_ARG_WHOLE: value->index = (int)word->number; break;
    case SL_ARG_SEED: value->seed = word->bits; break;
    case SL_ARG_HEX_COLOR: value->index = (int)word->bits; break;
    case SL_ARG_SPECIES:
    case SL_ARG_NEW_SPECIES: return read_species(parser->recipe, word, &value->index, err);
    case SL_ARG_NEW_NAME: return make_name(word->text, (char[SL_NAME_SIZE]){0}, err);
    case SL_ARG_MATERIAL: return read_material(parser, word->text, word->argument->flags, &value->index, err);
    case SL_ARG_FILE: read_file(parser, line, word, value); break;
    case SL_ARG_CHOICE:
        value->index = (int)word->bits;
        return !is_repeated(line, word) || sl_fail(err, "expected each once, but found '%s' twice", word->text);
    }
    return true;
}

static bool read_variable(SlParser *parser, const SlLine *line, SlWord word, SlValue *value, SlError *err)
{
    const char *variable = word.text;
    SlNumberText number;
    if (!sl_variables_look_up(&parser->variables, variable, &number, err)) { return false; }
    word.text = number.text;
    word.is_valid = sl_word_parse(&word, err);
    return word.is_valid ? read_value(parser, line, &word, value, err)
                         : sl_fail(err, "%s (from %s)", err->message, variable);
}

bool sl_read_values(SlParser *parser, const SlLine *line, SlValue values[SL_MAX_WORDS])
{
    const int errors = parser->lines.errors;
    SlError err;
    for (int i = 0; i < line->word_count; i++) {
        const SlWord *word = &line->words[i];
        values[i] = (SlValue){.is_given = word->text != NULL,
                              .inner = word->inner ? &values[word->inner] : NULL,
                              .next = word->next ? &values[word->next] : NULL};
        if (word->is_lost) { continue; }
        const bool is_valid = sl_word_is_variable(word) ? read_variable(parser, line, *word, &values[i], &err)
                                                        : read_value(parser, line, word, &values[i], &err);
        if (!is_valid) { report(parser, word, &err); }
    }
    if (line->surplus && sl_line_file_word(line) < 0) {
        sl_fail_expected(&err, "the end of the line or a '#' comment", line->surplus, NULL);
        sl_lines_error(&parser->lines, "after '%s': %s", sl_syntax(&line->command->phrase).text, err.message);
    }
    return parser->lines.errors == errors;
}
