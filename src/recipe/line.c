#include "recipe/line.h"
#include "base/hash.h"
#include "text/lines.h"
#include "text/value.h"
#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Cuts a copy of a line into words, one at a time.
typedef struct Cutter {
    char *copy, *rest;
    SlWord ahead; // the next word; it has no text at the end of the line
    int taken_end;
    bool has_open_quote, is_lost;
    SlWord *words;
    int word_count;
} Cutter;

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
    return NULL;
}

// The same for the quotes of a word processor, which cannot be doubled. Returns NULL where there is no such pair.
static char *unquote_curly(char *word)
{
    enum { QUOTE_BYTES = 3 };
    const char *closing = strncmp(word, "\u201c", QUOTE_BYTES) == 0   ? "\u201d"
                          : strncmp(word, "\u2018", QUOTE_BYTES) == 0 ? "\u2019"
                                                                      : NULL;
    char *end = closing ? strstr(word, closing) : NULL;
    if (!end) { return NULL; }
    *end = '\0';
    memmove(word, word + QUOTE_BYTES, (size_t)(end - word) - QUOTE_BYTES + 1);
    return end + QUOTE_BYTES;
}

static bool ends_word(const char *at) { return !*at || *at == '#' || sl_blank_length(at); }

static void cut_word(Cutter *cutter)
{
    char *start = sl_skip_blanks(cutter->rest);
    cutter->taken_end = cutter->ahead.end;
    cutter->ahead = (SlWord){.start = cutter->taken_end, .end = cutter->taken_end};
    if (ends_word(start)) { return; }
    char *end = unquote_curly(start);
    if (end) {
        cutter->rest = end;
    } else if (*start == '"' || *start == '\'') {
        end = unquote(start);
        cutter->has_open_quote = !end;
        if (!end) { return; }
        cutter->rest = end;
    } else {
        for (end = start; !ends_word(end);) { end++; }
        cutter->rest = end + sl_blank_length(end);
        *end = '\0';
    }
    cutter->ahead = (SlWord){.text = start, .start = (int)(start - cutter->copy), .end = (int)(end - cutter->copy)};
}

// Where a colour is due, `#3fd8f0` is that colour and no comment.
static void cut_web_color(Cutter *cutter)
{
    enum { DIGITS = 6 };
    char *mark = sl_skip_blanks(cutter->rest);
    if (*mark != '#' || strspn(mark + 1, "0123456789abcdefABCDEF") != DIGITS || !ends_word(mark + 1 + DIGITS)) {
        return;
    }
    cutter->rest = mark + 1;
    cut_word(cutter);
    cutter->ahead.start--; // so that an edit replaces the mark too
}

static bool parse_choice(SlWord *word, SlError *err)
{
    const char *names[SL_MAX_CHOICES];
    const int count = sl_choice_names(word->argument, names);
    int choice = 0;
    const bool found = sl_parse_choice(word->text, names, count, &choice, err);
    word->bits = (uint64_t)choice;
    return found;
}

static bool parse_color(SlWord *word, SlError *err)
{
    uint32_t color = 0;
    const bool valid = sl_parse_color(word->text, &color, err);
    word->bits = color;
    return valid;
}

bool sl_word_parse(SlWord *word, SlError *err)
{
    const SlArgument *argument = word->argument;
    const SlRange range = {argument->low, argument->high, argument->kind == SL_ARG_WHOLE};
    switch (argument->kind) {
    case SL_ARG_NUMBER:
    case SL_ARG_WHOLE: return sl_parse_number(word->text, range, &word->number, err);
    case SL_ARG_SEED: return sl_parse_seed(word->text, &word->bits, err);
    case SL_ARG_HEX_COLOR: return parse_color(word, err);
    case SL_ARG_CHOICE: return parse_choice(word, err);
    default: return true;
    }
}

static int match_arguments(Cutter *cutter, const SlPhrase *phrase);

static void match_word(Cutter *cutter, SlWord *word, const SlPhrase *phrase, const SlArgument *argument)
{
    if (argument->kind == SL_ARG_HEX_COLOR && !cutter->ahead.text && !cutter->is_lost) { cut_web_color(cutter); }
    *word = cutter->ahead;
    word->phrase = phrase;
    word->argument = argument;
    word->is_lost = cutter->is_lost;
    if (!word->text && (argument->flags & SL_OPTIONAL)) {
        word->number = argument->usual;
        word->is_valid = true;
        return;
    }
    SlError ignored;
    word->is_valid = sl_word_parse(word, &ignored);
    cutter->is_lost |= !word->text || (argument->kind == SL_ARG_CHOICE && !word->is_valid);
    if (cutter->is_lost) { return; }
    cut_word(cutter);
    if (argument->kind != SL_ARG_CHOICE) { return; }
    word->inner = (uint8_t)match_arguments(cutter, &argument->choices[word->bits]);
    if ((argument->flags & SL_REPEATED) && cutter->ahead.text && cutter->word_count < SL_MAX_WORDS / 2) {
        word->next = (uint8_t)cutter->word_count++;
        match_word(cutter, &cutter->words[word->next], phrase, argument);
    }
}

// Returns the first of the phrase's words, which lie side by side.
static int match_arguments(Cutter *cutter, const SlPhrase *phrase)
{
    const int first = cutter->word_count, count = sl_argument_count(phrase);
    cutter->word_count += count;
    assert(cutter->word_count <= SL_MAX_WORDS);
    for (int i = 0; i < count; i++) { match_word(cutter, &cutter->words[first + i], phrase, &phrase->arguments[i]); }
    return count > 0 ? first : 0;
}

static const char *moved(const char *word, const char *from, const char *to)
{
    return word ? to + (word - from) : NULL;
}

// One block holds the line, its words, its text, and the copy of that which was cut into words.
static SlLine *assemble(const char *text, int length, int size, const Cutter *cutter, const char *name)
{
    const size_t head = sizeof(SlLine) + (size_t)cutter->word_count * sizeof(SlWord);
    const size_t memory = head + (size_t)size + (size_t)length + 2;
    SlLine *line = calloc(1, memory);
    if (!line) { return NULL; }
    const char *own_text = memcpy((char *)line + head, text, (size_t)size);
    const char *copy = memcpy((char *)line + head + size + 1, cutter->copy, (size_t)length);
    *line = (SlLine){.ref_count = 1,
                     .has_open_quote = cutter->has_open_quote,
                     .text = own_text,
                     .length = length,
                     .size = size,
                     .memory = memory,
                     .name = moved(name, cutter->copy, copy),
                     .surplus = cutter->is_lost ? NULL : moved(cutter->ahead.text, cutter->copy, copy),
                     .word_count = cutter->word_count};
    for (int i = 0; i < line->word_count; i++) {
        line->words[i] = cutter->words[i];
        line->words[i].text = moved(cutter->words[i].text, cutter->copy, copy);
    }
    return line;
}

static SlLine *make_line(const char *text, int length, int size, int origin)
{
    SlWord words[SL_MAX_WORDS];
    Cutter cutter = {.copy = calloc(1, (size_t)length + 1), .words = words};
    if (!cutter.copy) { return NULL; }
    cutter.rest = sl_skip_byte_order_mark(memcpy(cutter.copy, text, (size_t)length));
    cut_word(&cutter);
    const char *name = cutter.ahead.text;
    const SlRecipeCommand *command = name ? sl_find_command(name) : NULL;
    if (command) {
        cut_word(&cutter);
        match_arguments(&cutter, &command->phrase);
    }
    SlLine *line = assemble(text, length, size, &cutter, name);
    if (line) {
        line->command = command;
        line->origin = origin;
    }
    free(cutter.copy);
    return line;
}

const SlLine *sl_line_read(const char *text, int length, int size, int origin)
{
    return make_line(text, length, size, origin);
}

// Frees the text, whose last `ending` bytes are its line break.
static const SlLine *make_edited_line(SlBuffer *text, int ending, int origin)
{
    SlLine *line = text->failed ? NULL : make_line(text->data, (int)text->size - ending, (int)text->size, origin);
    if (line) { line->is_edited = true; }
    sl_buffer_free(text);
    return line;
}

const SlLine *sl_line_vprintf(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    SlBuffer text = {0};
    if (sl_buffer_extend(&text, length)) { vsnprintf(text.data, length + 1, format, arguments); }
    return make_edited_line(&text, 0, -1);
}

const SlLine *sl_line_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const SlLine *line = sl_line_vprintf(format, arguments);
    va_end(arguments);
    return line;
}

// Puts `text` in the place of the bytes from `start` to `end`, with a blank where it would run into a word.
static const SlLine *splice(const SlLine *line, int start, int end, const char *text, size_t size)
{
    const char *before = line->text + start - 1, *after = line->text + end;
    const bool touches_before = sl_blank_length(before) != 1 && sl_blank_length(before - 1) != 2;
    const bool touches_after = end < line->length && !ends_word(after);
    SlBuffer result = {0};
    sl_buffer_add(&result, line->text, (size_t)start);
    sl_buffer_add(&result, " ", touches_before);
    sl_buffer_add(&result, text, size);
    sl_buffer_add(&result, " ", touches_after);
    sl_buffer_add(&result, after, (size_t)(line->size - end));
    return make_edited_line(&result, line->size - line->length, line->origin);
}

const SlLine *sl_line_with_word(const SlLine *line, int word, const char *text)
{
    const bool needs_quotes = !*text || strpbrk(text, " \t#\"'\r\n") || strstr(text, "\u00a0") ||
                              strstr(text, "\u201c") || strstr(text, "\u2018");
    SlBuffer written = {0};
    sl_buffer_add(&written, "\"", needs_quotes);
    for (const char *at = text; *at; at++) {
        sl_buffer_add(&written, at, *at == '"');
        sl_buffer_add(&written, *at == '\n' || *at == '\r' ? "?" : at, 1);
    }
    sl_buffer_add(&written, "\"", needs_quotes);
    const SlWord *old = &line->words[word];
    const SlLine *changed = written.failed ? NULL : splice(line, old->start, old->end, written.data, written.size);
    sl_buffer_free(&written);
    return changed;
}

static uint64_t word_meaning(const SlWord *word)
{
    if (!word->text) { return 0; }
    const SlArgumentKind kind = word->argument->kind;
    if (kind == SL_ARG_NUMBER && word->is_valid) {
        return sl_hash_bytes(1, &(float){(float)word->number}, sizeof(float));
    }
    if ((kind == SL_ARG_WHOLE || kind == SL_ARG_SEED) && word->is_valid) { return sl_hash_word(1, word->bits); }
    uint64_t hash = 1;
    for (const char *at = word->text; *at; at++) {
        hash = sl_hash_word(hash, (uint64_t)(kind == SL_ARG_FILE ? *at : tolower((unsigned char)*at)));
    }
    return hash;
}

static uint64_t hash_words(const SlLine *line, unsigned flags)
{
    uint64_t hash = (uint64_t)(line->command - sl_recipe_commands);
    for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
        if ((word->argument->flags & flags) == flags) { hash = sl_hash_word(hash, word_meaning(word)); }
    }
    return hash;
}

uint64_t sl_line_meaning(const SlLine *line) { return hash_words(line, 0); }
uint64_t sl_line_subject(const SlLine *line) { return hash_words(line, SL_SUBJECT); }

// Whether their words stand for the same arguments, one for one.
static bool have_same_arguments(const SlLine *a, const SlLine *b)
{
    bool same = a->word_count == b->word_count;
    for (int i = 0; same && i < a->word_count; i++) {
        same = a->words[i].argument == b->words[i].argument && !a->words[i].text == !b->words[i].text;
    }
    return same;
}

static int arguments_end(const SlLine *line)
{
    int end = 0;
    for (int i = 0; i < line->word_count; i++) { end = SL_MAX(end, line->words[i].end); }
    return end;
}

const SlLine *sl_line_with_changes(const SlLine *line, const SlLine *before, const SlLine *after)
{
    if (!have_same_arguments(before, after) || !have_same_arguments(before, line)) {
        const uint64_t old = sl_line_meaning(before);
        if (sl_line_meaning(after) == old || sl_line_meaning(line) != old) { return sl_line_retain(line); }
        const int start = after->words[0].start;
        return splice(line, line->words[0].start, arguments_end(line), after->text + start,
                      (size_t)(arguments_end(after) - start));
    }
    const SlLine *changed = NULL;
    for (int i = 0; i < line->word_count; i++) {
        const uint64_t old = word_meaning(&before->words[i]);
        if (word_meaning(&after->words[i]) == old || word_meaning(&line->words[i]) != old) { continue; }
        const SlLine *previous = changed;
        changed = sl_line_with_word(previous ? previous : line, i, after->words[i].text);
        sl_line_release(previous);
        if (!changed || changed->word_count != line->word_count) { return changed; }
    }
    return changed ? changed : sl_line_retain(line);
}

const SlLine *sl_line_as_version_of(const SlLine *line, const SlLine *old)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "%.*s%s", line->length, line->text, old->text + old->length);
    return make_edited_line(&text, old->size - old->length, old->origin);
}

const SlLine *sl_line_retain(const SlLine *line)
{
    sl_ref_count_add(&line->ref_count);
    return line;
}

void sl_line_release(const SlLine *line)
{
    if (line && sl_ref_count_drop(&line->ref_count)) { free((void *)line); }
}

bool sl_word_is_species(const SlWord *word)
{
    return word->text && (word->argument->kind == SL_ARG_SPECIES || word->argument->kind == SL_ARG_NEW_SPECIES);
}

int sl_line_find_word(const SlLine *line, const char *argument)
{
    int word = 0;
    while (word < line->word_count && strcmp(line->words[word].argument->name, argument) != 0) { word++; }
    assert(word < line->word_count);
    return word;
}

int sl_line_file_word(const SlLine *line)
{
    for (int i = 0; i < line->word_count; i++) {
        if (line->words[i].argument->kind == SL_ARG_FILE) { return i; }
    }
    return -1;
}

bool sl_line_names_species(const SlLine *line, const char *name)
{
    for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
        if (sl_word_is_species(word) && strcasecmp(word->text, name) == 0) { return true; }
    }
    return false;
}

const char *sl_line_comment(const SlLine *line)
{
    const char *start = sl_skip_blanks(sl_skip_byte_order_mark((char *)line->text));
    return *start == '#' ? start : NULL;
}
