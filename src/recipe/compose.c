#include "recipe/compose.h"
#include "recipe/editing.h"
#include "recipe/variables.h"
#include "text/value.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// The first row that fits counts. Without one, a number starts as near to 1 as its limits allow.
static const struct {
    const char *phrase, *argument; // NULL fits any
    double value;
} usual_numbers[] = {
    {"rule", "FIRST", 6},  {"rule", "SECOND", 40},   {"touch", "RANGE", 5},     {"fill", "CHANCE", 1},
    {"pour", "CHANCE", 1}, {"particles", "N", 200},  {"capacity", NULL, 20000}, {"older", NULL, 500},
    {"above", NULL, 20},   {"below", NULL, 1},       {"ambient", NULL, 20},     {"colder", NULL, 0},
    {"hotter", NULL, 60},  {"feed", NULL, 0.7},      {"gain", NULL, 3},         {"wind", "VX", 3},
    {"wind", "VY", 0},     {"radius", NULL, 2},      {"cell", NULL, 2},         {"friction", NULL, 0.15},
    {"fall", NULL, 0.05},  {"gene", "FROM", 0},      {NULL, "FROM", 0},         {NULL, "STEP", 0.04},
    {NULL, "CHANCE", 0.1}, {NULL, "RANGE", 20},      {NULL, "PEAK", -0.05},     {NULL, "T", 400},
    {NULL, "START", 10},   {NULL, "BURN", 0.03},     {NULL, "PUSH", 0.05},      {NULL, "WANDER", 0.1},
    {NULL, "LENGTH", 4},   {NULL, "STIFFNESS", 0.3}, {NULL, "AMOUNT", 0.5},     {NULL, "D", 0.5},
};

static bool fits(const char *wanted, const char *name) { return !wanted || strcmp(wanted, name) == 0; }

static double usual_number(const SlPhrase *phrase, const SlArgument *argument)
{
    double value = argument->usual != 0 ? argument->usual : 1;
    for (int i = SL_COUNT_OF(usual_numbers) - 1; i >= 0; i--) {
        if (fits(usual_numbers[i].phrase, phrase->name) && fits(usual_numbers[i].argument, argument->name)) {
            value = usual_numbers[i].value;
        }
    }
    return SL_CLAMP(value, argument->low, argument->high);
}

static bool write_shape(SlBox box, const char *name, SlBuffer *text)
{
    const double x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
    const double width = box.right - box.left, height = box.bottom - box.top, radius = fmax(width, height) / 2;
    if (strcmp(name, "rect") == 0) {
        sl_buffer_printf(text, "rect %.0f %.0f %.0f %.0f", box.left, box.top, width, height);
    } else if (strcmp(name, "disc") == 0) {
        sl_buffer_printf(text, "disc %.0f %.0f %.0f", x, y, radius);
    } else if (strcmp(name, "ring") == 0) {
        sl_buffer_printf(text, "ring %.0f %.0f %.0f %.0f", x, y, 0.7 * radius, radius);
    } else if (strcmp(name, "line") == 0) {
        sl_buffer_printf(text, "line %.0f %.0f %.0f %.0f 6", box.left, y, box.right, y);
    } else {
        return false;
    }
    return true;
}

static int find_let(const SlDocument *document, const char *name)
{
    int index = sl_document_find(document, "let", 0);
    while (index >= 0 && strcasecmp(document->lines.items[index]->words[0].text, name) != 0) {
        index = sl_document_find(document, "let", index + 1);
    }
    return index;
}

static void write_new_name(const SlRecipe *recipe, const char *stem, SlBuffer *text)
{
    char name[SL_NAME_SIZE];
    int number = 0;
    do {
        snprintf(name, sizeof name, "%s%d", stem, ++number);
    } while (find_let(&recipe->document, name) >= 0 || sl_recipe_find_species(recipe, name) >= 0);
    sl_buffer_printf(text, "%s", name);
}

// A line's first species is the one that it is about, and any other is the next one.
static const char *usual_species(const SlLineHints *hints, const SlPhrase *phrase, const SlArgument *argument)
{
    const SlRecipe *recipe = hints->recipe;
    const SlRecipeCommand *command = sl_find_command(phrase->name);
    const bool is_subject = command && &command->phrase == phrase &&
                            argument == &phrase->arguments[sl_phrase_find_kind(phrase, SL_ARG_SPECIES)];
    if (recipe->species_count == 0) { return "red"; }
    return recipe->species[(SL_MAX(hints->species, 0) + !is_subject) % recipe->species_count].name;
}

static void write_quoted(const char *word, SlBuffer *text)
{
    sl_buffer_printf(text, "\"");
    for (; *word; word++) { sl_buffer_printf(text, *word == '"' ? "%c\"" : "%c", *word); }
    sl_buffer_printf(text, "\"");
}

void sl_write_usual_word(const SlLineHints *hints, const SlPhrase *phrase, const SlArgument *argument, SlBuffer *text)
{
    const SlRecipe *recipe = hints->recipe;
    switch (argument->kind) {
    case SL_ARG_HEX_COLOR: sl_buffer_printf(text, "f4f4f4"); break;
    case SL_ARG_SEED: sl_buffer_printf(text, "1"); break;
    case SL_ARG_SPECIES: sl_buffer_printf(text, "%s", usual_species(hints, phrase, argument)); break;
    case SL_ARG_NEW_SPECIES: write_new_name(recipe, "kind", text); break;
    case SL_ARG_NEW_NAME: write_new_name(recipe, "number", text); break;
    case SL_ARG_MATERIAL:
        sl_buffer_printf(text, "%s", sl_materials_info(recipe->materials, hints->material)->name);
        break;
    case SL_ARG_FILE: write_quoted(hints->file ? hints->file : "", text); break;
    case SL_ARG_CHOICE: sl_write_usual_phrase(hints, &argument->choices[0], text); break;
    default: sl_buffer_printf(text, "%g", usual_number(phrase, argument));
    }
}

void sl_write_usual_phrase(const SlLineHints *hints, const SlPhrase *phrase, SlBuffer *text)
{
    if (phrase->arguments && write_shape(hints->place, phrase->name, text)) { return; }
    sl_buffer_printf(text, "%s", phrase->name);
    for (const SlArgument *argument = phrase->arguments; argument && argument->name; argument++) {
        const bool is_hinted = (argument->kind == SL_ARG_SPECIES && hints->species >= 0) ||
                               (argument - phrase->arguments == sl_phrase_find_shape(phrase));
        if ((argument->flags & SL_OPTIONAL) && !is_hinted) { break; }
        sl_buffer_printf(text, " ");
        sl_write_usual_word(hints, phrase, argument, text);
    }
}

static int phrase_end(const SlLine *line, int index)
{
    const SlWord *word = &line->words[index];
    int end = word->end;
    for (int i = 0; word->inner && i < sl_argument_count(&word->argument->choices[word->bits]); i++) {
        const int inner_end = phrase_end(line, word->inner + i);
        end = SL_MAX(end, inner_end);
    }
    return end;
}

static const SlLine *spliced(const SlLine *line, int start, int end, const char *text)
{
    while (start > 0 && line->text[start - 1] == ' ') { start--; }
    return sl_line_printf("%.*s%s%s%.*s", start, line->text, *text ? " " : "", text, line->length - end,
                          line->text + end);
}

const SlLine *sl_line_with_phrase(const SlLine *line, int word, const char *text)
{
    return spliced(line, line->words[word].start, phrase_end(line, word), text);
}

const SlLine *sl_line_with_phrase_after(const SlLine *line, int word, const char *text)
{
    return spliced(line, phrase_end(line, word), phrase_end(line, word), text);
}

int sl_phrase_find_kind(const SlPhrase *phrase, SlArgumentKind kind)
{
    for (int i = 0; i < sl_argument_count(phrase); i++) {
        if (phrase->arguments[i].kind == kind) { return i; }
    }
    return -1;
}

int sl_phrase_find_shape(const SlPhrase *phrase)
{
    for (int i = 0; i < sl_argument_count(phrase); i++) {
        if (strcmp(phrase->arguments[i].name, "SHAPE") == 0) { return i; }
    }
    return -1;
}

double sl_recipe_word_number(const SlRecipe *recipe, const SlWord *word)
{
    if (!sl_word_is_variable(word)) { return word->number; }
    const int index = find_let(&recipe->document, strchr(word->text, '$') + 1);
    const double value = index < 0 ? 0 : sl_recipe_word_number(recipe, &recipe->document.lines.items[index]->words[1]);
    return sl_after_minus(word->text) != word->text ? -value : value;
}

static int revise_around(SlRecipe *recipe, SlDocument *document, int index, SlBuffer *messages)
{
    const SlLine *line = document->failed ? NULL : document->lines.items[index];
    sl_document_keep_species(document, recipe->species, recipe->species_count);
    if (!sl_recipe_revise(recipe, document, messages)) { return -1; }
    while (recipe->document.lines.items[index] != line) { index++; }
    return index;
}

int sl_recipe_add_line(SlRecipe *recipe, const SlLine *line, SlBuffer *messages)
{
    SlDocument document = sl_document_copy(&recipe->document);
    const int index = sl_document_place(&document, line);
    sl_document_insert(&document, index, line);
    return revise_around(recipe, &document, index, messages);
}

// A line that has come to name something which is declared below it moves down to where it can.
int sl_recipe_change_line(SlRecipe *recipe, int index, const SlLine *line, SlBuffer *messages)
{
    SlDocument document = sl_document_copy(&recipe->document);
    // It is a version of the old line, for when the file is saved meanwhile.
    sl_document_replace(&document, index, line ? sl_line_as_version_of(line, document.lines.items[index]) : NULL);
    sl_line_release(line);
    line = document.lines.items[index];
    const bool declares = !document.failed && line->command == sl_find_command("let");
    const int needed = document.failed || declares ? -1 : sl_document_last_needed(&recipe->document, line);
    if (needed > index) {
        sl_document_insert(&document, needed + 1, sl_line_retain(line));
        sl_document_remove(&document, index);
    }
    return revise_around(recipe, &document, SL_MAX(index, needed), messages);
}

bool sl_recipe_remove_line(SlRecipe *recipe, int index, SlBuffer *messages)
{
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_remove(&document, index);
    sl_document_keep_species(&document, recipe->species, recipe->species_count);
    return sl_recipe_revise(recipe, &document, messages);
}

bool sl_recipe_describe(SlRecipe *recipe, const char *description)
{
    SlDocument document = sl_document_copy(&recipe->document);
    int index = 0;
    while (index < document.lines.count && !document.lines.items[index]->name &&
           !sl_line_comment(document.lines.items[index])) {
        index++;
    }
    if (index < document.lines.count && !document.lines.items[index]->name) { sl_document_remove(&document, index); }
    sl_document_insert(&document, index, sl_line_printf("# %s", description));
    return sl_recipe_revise(recipe, &document, NULL);
}
