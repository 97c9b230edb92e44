// Takes a line apart into the arguments of a command.
#include "base/text.h"
#include "base/value.h"
#include "recipe/colors.h"
#include "recipe/language.h"
#include "recipe/parser.h"
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Moves the text between the quotes to the start of `word`; a doubled quote stands for one.
// Returns what follows, or NULL if the quote is never closed.
static char *unquote(char *word)
{
    const char quote = *word;
    for (char *at = word + 1; *at; at++) {
        if (*at == quote && *++at != quote) {
            *word = '\0';
            return at;
        }
        *word++ = *at;
    }
    *word = '\0';
    return NULL;
}

static char *end_word(char *word)
{
    while (*word && *word != '#' && !sl_blank_length(word)) { word++; }
    char *rest = word + sl_blank_length(word);
    *word = '\0';
    return rest;
}

void sl_split_words(SlParser *parser, char *line)
{
    parser->word_count = parser->next_word = 0;
    parser->gave_up = false;
    while (*line && *line != '#' && parser->word_count < SL_MAX_WORDS) {
        parser->words[parser->word_count++] = line;
        line = *line == '"' || *line == '\'' ? unquote(line) : end_word(line);
        if (!line) {
            sl_lines_error(&parser->lines, "expected a closing quote, but found the end of the line");
            parser->word_count = 0;
            return;
        }
        line = sl_skip_blanks(line);
    }
}

const char *sl_take_word(SlParser *parser)
{
    const int index = parser->next_word++;
    return index < parser->word_count ? parser->words[index] : NULL;
}

void sl_argument_error(SlParser *parser, const char *name, const SlError *err)
{
    if (parser->gave_up) { return; }
    parser->gave_up = parser->next_word > parser->word_count;
    sl_lines_error(&parser->lines, "%s in '%s': %s", name, parser->command->syntax, err->message);
}

static double take_in_range(SlParser *parser, const char *name, SlRange range)
{
    SlError err;
    double value = SL_CLAMP(0, range.low, range.high);
    if (!sl_parse_number(sl_take_word(parser), range, &value, &err)) { sl_argument_error(parser, name, &err); }
    return value;
}

float sl_take_number(SlParser *parser, const char *name, double low, double high)
{
    const double value = take_in_range(parser, name, (SlRange){low, high, false});
    return fabs(value) < FLT_MIN ? 0 : (float)value; // GPUs and CPUs disagree on denormals
}

int sl_take_whole(SlParser *parser, const char *name, int low, int high)
{
    return (int)take_in_range(parser, name, (SlRange){low, high, true});
}

int sl_take_choice(SlParser *parser, const char *name, const char *const *names, int count)
{
    SlError err;
    int choice = -1;
    if (!sl_parse_choice(sl_take_word(parser), names, count, &choice, &err)) { sl_argument_error(parser, name, &err); }
    return choice;
}

static int add_species(SlParser *parser, const char *name, const SlSpecies *species)
{
    SlRecipe *recipe = parser->recipe;
    if (recipe->species_count == SL_MAX_SPECIES) {
        SlError err;
        sl_fail(&err, "'%s' makes %d species; the limit is %d", species->name, SL_MAX_SPECIES + 1, SL_MAX_SPECIES);
        sl_argument_error(parser, name, &err);
        return 0;
    }
    recipe->species[recipe->species_count] = *species;
    return recipe->species_count++;
}

// A built-in colour becomes a species at its first mention.
static int find_species(SlParser *parser, const char *name, const char *word)
{
    const int known = sl_recipe_find_species(parser->recipe, word);
    for (int i = 0; known < 0 && i < SL_BUILTIN_COLORS; i++) {
        const SlSpecies species = sl_default_species(i);
        if (strcasecmp(species.name, word) == 0) { return add_species(parser, name, &species); }
    }
    return known;
}

int sl_take_species(SlParser *parser, const char *name)
{
    const char *word = sl_take_word(parser);
    const int species = word ? find_species(parser, name, word) : -1;
    if (species >= 0) { return species; }

    SlSuggestion suggestion = {.word = word ? word : ""};
    SlSpecies builtin[SL_BUILTIN_COLORS];
    for (int i = 0; i < parser->recipe->species_count; i++) {
        sl_suggestion_offer(&suggestion, parser->recipe->species[i].name);
    }
    SlError err = {""};
    for (int i = 0; i < SL_BUILTIN_COLORS; i++) {
        builtin[i] = sl_default_species(i);
        sl_suggestion_offer(&suggestion, builtin[i].name);
        sl_fail(&err, "%s%s, ", err.message, builtin[i].name);
    }
    sl_fail(&err, "%sor a colour declared above with 'color NAME RRGGBB'", err.message);
    sl_fail_expected(&err, err.message, word, suggestion.best);
    sl_argument_error(parser, name, &err);
    return 0;
}

// Such a name needs no quoting in CSV or JSON, and is no formula to a spreadsheet.
static bool make_name(const char *word, char name[SL_NAME_SIZE])
{
    const size_t length = strlen(word);
    if (length >= SL_NAME_SIZE) { return false; }
    for (size_t i = 0; i < length; i++) { name[i] = (char)tolower((unsigned char)word[i]); }
    return name[0] >= 'a' && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == length;
}

int sl_take_new_species(SlParser *parser, const char *name)
{
    const char *word = sl_take_word(parser);
    const int known = word ? find_species(parser, name, word) : -1;
    if (known >= 0) { return known; }
    SlSpecies species = {.friction = -1};
    if (word && make_name(word, species.name)) { return add_species(parser, name, &species); }
    SlError err;
    sl_fail(&err, "a name of up to %d letters (a to z), digits, '_' and '-' that starts with a letter",
            SL_NAME_SIZE - 1);
    sl_fail_expected(&err, err.message, word, NULL);
    sl_argument_error(parser, name, &err);
    return 0;
}

uint32_t sl_take_color(SlParser *parser, const char *name)
{
    SlError err;
    uint32_t color = 0;
    if (!sl_parse_color(sl_take_word(parser), &color, &err)) { sl_argument_error(parser, name, &err); }
    return color;
}

int sl_take_material(SlParser *parser)
{
    const SlMaterials *materials = parser->recipe->materials;
    const int found = sl_has_word(parser) ? sl_materials_find(materials, parser->words[parser->next_word]) : -1;
    // It may well be in the materials file that could not be read.
    if (found >= 0 || (parser->lost_materials && sl_has_word(parser))) {
        sl_take_word(parser);
        return SL_MAX(found, SL_EMPTY);
    }
    const char *names[SL_MAX_MATERIALS];
    int count = 0;
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        if (sl_materials_info(materials, id)) { names[count++] = sl_materials_info(materials, id)->name; }
    }
    sl_take_choice(parser, "MATERIAL", names, count);
    return SL_EMPTY;
}

SlShape sl_take_shape(SlParser *parser)
{
    const char *names[SL_SHAPE_LINE];
    for (int i = 0; i < SL_SHAPE_LINE; i++) { names[i] = sl_shape_syntax[SL_SHAPE_RECT + i].name; }
    const int errors = parser->lines.errors;
    SlShape shape = {.kind = (SlShapeKind)(SL_SHAPE_RECT + sl_take_choice(parser, "SHAPE", names, SL_SHAPE_LINE))};
    parser->gave_up |= shape.kind == SL_SHAPE_EVERYWHERE;

    const SlShapeSyntax *syntax = &sl_shape_syntax[shape.kind];
    for (int i = 0; i < syntax->count; i++) {
        const double least = i < syntax->coordinates ? -SL_MAX_COORDINATE : 0;
        shape.values[i] = sl_take_number(parser, syntax->numbers[i], least, SL_MAX_COORDINATE);
    }
    if (parser->lines.errors == errors && shape.kind == SL_SHAPE_RING && shape.ring.outer < shape.ring.inner) {
        sl_lines_error(&parser->lines, "expected a ring whose OUTER is at least its INNER, %g, but found %g",
                       shape.ring.inner, shape.ring.outer);
    }
    return parser->lines.errors == errors ? shape : (SlShape){.kind = SL_SHAPE_EVERYWHERE};
}

void *sl_append(SlParser *parser, void *list, int *count, const void *item, size_t item_size)
{
    // A list that only this function has grown has room up to the next power of two.
    const size_t used = (size_t)*count;
    char *grown = (used & (used - 1)) == 0 ? realloc(list, SL_MAX(2 * used, 1) * item_size) : list;
    if (!grown) {
        sl_lines_error(&parser->lines, "not enough memory for this line");
        return list;
    }
    memcpy(grown + used * item_size, item, item_size);
    ++*count;
    return grown;
}
