#include "recipe/variables.h"
#include "text/value.h"
#include "text/words.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { NAME, VALUE }; // the words of a `let` line

static const char *after_sign(const char *word) { return word[0] == '+' ? word + 1 : sl_after_minus(word); }
static bool has_minus(const char *word) { return sl_after_minus(word) != word; }

bool sl_word_is_variable(const SlWord *word)
{
    const SlArgumentKind kind = word->argument->kind;
    const bool is_number = kind == SL_ARG_NUMBER || kind == SL_ARG_WHOLE || kind == SL_ARG_SEED;
    return is_number && word->text && after_sign(word->text)[0] == '$';
}

static int find(const SlVariables *variables, const char *name)
{
    for (int i = 0; i < variables->count; i++) {
        if (strcasecmp(variables->names[i], name) == 0) { return i; }
    }
    return -1;
}

bool sl_variables_look_up(const SlVariables *variables, const char *word, SlNumberText *number, SlError *err)
{
    const char *name = after_sign(word) + 1;
    const int index = find(variables, name);
    if (index < 0) {
        SlSuggestion suggestion = {.word = name};
        for (int i = 0; i < variables->count; i++) { sl_suggestion_offer(&suggestion, variables->names[i]); }
        return sl_fail_expected(err, "a name declared above with 'let NAME VALUE'", name, suggestion.best);
    }
    const char *value = variables->values[index].text;
    const bool is_negative = has_minus(word) != has_minus(value);
    snprintf(number->text, sizeof number->text, "%s%s", is_negative ? "-" : "", after_sign(value));
    return true;
}

bool sl_variables_define(SlVariables *variables, const SlLine *line, SlError *err)
{
    const char *name = line->words[NAME].text;
    const SlWord *value = &line->words[VALUE];
    if (find(variables, name) >= 0) {
        return sl_fail(err, "expected each name once, but '%s' has a 'let' above", name);
    }
    if (variables->count == SL_MAX_VARIABLES) {
        return sl_fail(err, "this makes %d names; the limit is %d", SL_MAX_VARIABLES + 1, SL_MAX_VARIABLES);
    }
    SlNumberText *number = &variables->values[variables->count];
    if (sl_word_is_variable(value)) {
        if (!sl_variables_look_up(variables, value->text, number, err)) { return false; }
    } else if (snprintf(number->text, sizeof number->text - 1, "%s", value->text) >= (int)sizeof number->text - 1) {
        snprintf(number->text, sizeof number->text, "%.17g", value->number); // more digits say nothing
    }
    variables->names[variables->count++] = name;
    return true;
}

static void define_above(const SlDocument *document, int index, SlVariables *variables)
{
    SlError ignored;
    for (int i = 0; (i = sl_document_find(document, "let", i)) >= 0 && i < index; i++) {
        const SlLine *line = document->lines.items[i];
        if (line->words[NAME].text && line->words[VALUE].text) { sl_variables_define(variables, line, &ignored); }
    }
}

// Takes over `line`.
static const SlLine *replace_word(const SlLine *line, int word, const char *text)
{
    const SlLine *changed = line ? sl_line_with_word(line, word, text) : NULL;
    sl_line_release(line);
    return changed;
}

static const SlLine *with_numbers(const SlDocument *document, int index)
{
    const SlLine *old = document->lines.items[index], *line = sl_line_retain(old);
    SlVariables variables;
    variables.count = -1; // most lines need none
    for (int i = 0; i < old->word_count; i++) {
        SlNumberText number;
        SlError ignored;
        if (!sl_word_is_variable(&old->words[i])) { continue; }
        if (variables.count < 0) {
            variables.count = 0;
            define_above(document, index, &variables);
        }
        if (sl_variables_look_up(&variables, old->words[i].text, &number, &ignored)) {
            line = replace_word(line, i, number.text);
        }
    }
    return line;
}

const SlLine *sl_line_updated(const SlDocument *document, int index, const SlLine *wanted)
{
    const SlLine *old = document->lines.items[index], *plain = with_numbers(document, index);
    const SlLine *line = plain ? sl_line_with_changes(plain, plain, wanted) : NULL;
    for (int i = 0; line && i < SL_MIN(old->word_count, line->word_count); i++) {
        const SlWord *now = &line->words[i];
        if (sl_word_is_variable(&old->words[i]) && now->argument == old->words[i].argument && now->text &&
            strcmp(now->text, plain->words[i].text) == 0) {
            line = replace_word(line, i, old->words[i].text);
        }
    }
    sl_line_release(plain);
    return line;
}
