#include "recipe/document.h"
#include "recipe/variables.h"
#include "text/lines.h"
#include <string.h>
#include <strings.h>

SlDocument sl_document_read(const char *text)
{
    SlDocument document = {0};
    const SlLine *last = NULL;
    // A text with so many unknown commands is refused before any later line is looked at.
    for (int unknown = 0; *text && unknown <= SL_MAX_MESSAGES && !document.failed;) {
        const int length = (int)strcspn(text, "\r\n"), ending = sl_line_break_length(text + length);
        if (!document.newline && ending) {
            document.newline = ending == 2 ? "\r\n" : text[length] == '\r' ? "\r" : "\n";
        }
        document.is_open_ended = ending == 0;
        // Millions of blank lines then cost a pointer each.
        const bool repeats =
            last && !last->name && last->size == length + ending && memcmp(last->text, text, last->size) == 0;
        last = repeats ? sl_line_retain(last) : sl_line_read(text, length, length + ending, document.lines.count);
        unknown += last && last->name && !last->command;
        sl_document_insert(&document, document.lines.count, last);
        text += length + ending;
    }
    if (!document.newline) { document.newline = "\n"; }
    return document;
}

SlDocument sl_document_copy(const SlDocument *document)
{
    SlDocument copy = {.newline = document->newline, .is_open_ended = document->is_open_ended};
    copy.failed = document->failed || !SL_ARRAY_APPEND(&copy.lines, &document->lines);
    for (int i = 0; i < copy.lines.count; i++) { sl_line_retain(copy.lines.items[i]); }
    return copy;
}

void sl_document_free(SlDocument *document)
{
    for (int i = 0; i < document->lines.count; i++) { sl_line_release(document->lines.items[i]); }
    SL_ARRAY_FREE(&document->lines);
}

static const char *line_break(const SlDocument *document, int index)
{
    const SlLine *line = document->lines.items[index];
    if (document->is_open_ended && index == document->lines.count - 1) { return ""; }
    return line->size > line->length ? line->text + line->length : document->newline;
}

void sl_document_write(const SlDocument *document, SlBuffer *text)
{
    text->failed |= document->failed;
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        sl_buffer_add(text, line->text, (size_t)line->length);
        sl_buffer_add(text, line_break(document, i), strlen(line_break(document, i)));
    }
}

size_t sl_document_size(const SlDocument *document)
{
    size_t size = 0;
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        size += (size_t)line->length + strlen(line_break(document, i));
    }
    return size;
}

size_t sl_document_memory(const SlDocument *document, bool only_edited_lines)
{
    size_t memory = (size_t)document->lines.capacity * sizeof(const SlLine *);
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        if (line->is_edited || !only_edited_lines) { memory += line->memory; }
    }
    return memory;
}

int sl_document_find(const SlDocument *document, const char *command, int from)
{
    const SlRecipeCommand *wanted = sl_find_command(command);
    for (int i = from; i < document->lines.count; i++) {
        if (document->lines.items[i]->command == wanted) { return i; }
    }
    return -1;
}

int sl_document_find_nth(const SlDocument *document, const char *command, int nth)
{
    const SlRecipeCommand *wanted = sl_find_command(command);
    for (int i = 0; i < document->lines.count; i++) {
        if (document->lines.items[i]->command == wanted && nth-- == 0) { return i; }
    }
    return -1;
}

int sl_mentions_find(const SlMentions *mentions, const char *name)
{
    for (int i = 0; i < mentions->count; i++) {
        if (strcasecmp(mentions->names[i], name) == 0) { return i; }
    }
    return -1;
}

SlMentions sl_document_mentions(const SlDocument *document)
{
    SlMentions mentions = {0};
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
            if (mentions.count == SL_MAX_SPECIES) { return mentions; }
            if (!sl_word_is_species(word) || sl_mentions_find(&mentions, word->text) >= 0) { continue; }
            mentions.names[mentions.count] = word->text;
            mentions.lines[mentions.count++] = i;
        }
    }
    return mentions;
}

static int last_line_of(const SlDocument *document, const SlRecipeCommand *command)
{
    int index = document->lines.count - 1;
    while (index >= 0 && document->lines.items[index]->command != command) { index--; }
    return index;
}

// A line may not be the first to name a species that the document has, or put a new one before those: their order
// would change.
static int last_line_needed(const SlDocument *document, const SlWord *word)
{
    if (word->argument->kind == SL_ARG_MATERIAL) { return last_line_of(document, sl_find_command("materials")); }
    if (sl_word_is_variable(word)) { return last_line_of(document, sl_find_command("let")); }
    if (!sl_word_is_species(word)) { return -1; }
    for (int i = 0; i < document->lines.count; i++) {
        if (sl_line_names_species(document->lines.items[i], word->text)) { return i; }
    }
    const SlMentions mentions = sl_document_mentions(document);
    return mentions.count > 0 ? mentions.lines[mentions.count - 1] : -1;
}

int sl_document_last_needed(const SlDocument *document, const SlLine *line)
{
    int last = -1;
    for (int i = 0; i < line->word_count; i++) {
        const int needed = last_line_needed(document, &line->words[i]);
        last = SL_MAX(last, needed);
    }
    return last;
}

// The last of the settings that follow `window`.
static int last_line_of_head(const SlDocument *document)
{
    int index = sl_document_find(document, "window", 0);
    for (; index + 1 < document->lines.count; index++) {
        const SlRecipeCommand *next = document->lines.items[index + 1]->command;
        if (!next || !(next->flags & SL_SETTING)) { break; }
    }
    return index;
}

int sl_document_place(const SlDocument *document, const SlLine *line)
{
    if (!line || !line->command) { return document->lines.count; }
    int above = last_line_of(document, line->command);
    const bool goes_on_top = line->command->flags & (SL_SETTING | SL_NEAR_TOP);
    if (above < 0) { above = goes_on_top ? last_line_of_head(document) : document->lines.count - 1; }
    const int needed = sl_document_last_needed(document, line);
    return SL_MAX(above, needed) + 1;
}

void sl_document_insert(SlDocument *document, int index, const SlLine *line)
{
    if (document->failed || !line || !SL_ARRAY_ADD(&document->lines, line)) {
        document->failed = true;
        sl_line_release(line);
        return;
    }
    const SlLine **place = &document->lines.items[index];
    memmove(place + 1, place, (size_t)(document->lines.count - 1 - index) * sizeof(const SlLine *));
    *place = line;
}

void sl_document_replace(SlDocument *document, int index, const SlLine *line)
{
    document->failed |= !line;
    if (document->failed) {
        sl_line_release(line);
        return;
    }
    sl_line_release(document->lines.items[index]);
    document->lines.items[index] = line;
}

void sl_document_update(SlDocument *document, int index, const SlLine *line)
{
    sl_document_replace(document, index, line && !document->failed ? sl_line_updated(document, index, line) : NULL);
    sl_line_release(line);
}

void sl_document_put(SlDocument *document, const SlLine *line)
{
    for (int i = document->lines.count - 1; line && line->command && i >= 0; i--) {
        const SlLine *old = document->lines.items[i];
        if (old->command == line->command && sl_line_subject(old) == sl_line_subject(line)) {
            sl_document_update(document, i, line);
            return;
        }
    }
    sl_document_insert(document, sl_document_place(document, line), line);
}

void sl_document_set_word(SlDocument *document, int index, int word, const char *text)
{
    if (document->failed) { return; }
    const SlLine *line = document->lines.items[index];
    if (line->words[word].text && strcmp(line->words[word].text, text) == 0) { return; }
    sl_document_replace(document, index, sl_line_with_word(line, word, text));
}

void sl_document_remove(SlDocument *document, int index)
{
    if (document->failed) { return; }
    sl_line_release(document->lines.items[index]);
    SL_ARRAY_REMOVE(&document->lines, index);
}
