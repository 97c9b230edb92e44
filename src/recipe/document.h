// The text of a recipe, line by line. Written out, it gives the bytes that it was read from.
#pragma once
#include "containers/array.h"
#include "life/physics.h"
#include "recipe/line.h"

// Failure is sticky: make any number of changes, and sl_recipe_revise says whether they hold.
typedef struct SlDocument {
    SL_ARRAY(const SlLine *) lines;
    const char *newline; // for the lines that have none of their own
    bool is_open_ended;  // the text did not end with one
    bool failed;         // memory ran out
} SlDocument;

SlDocument sl_document_read(const char *text);
SlDocument sl_document_copy(const SlDocument *document); // cheap: the lines are shared
void sl_document_free(SlDocument *document);
void sl_document_write(const SlDocument *document, SlBuffer *text);
size_t sl_document_size(const SlDocument *document); // of that text
size_t sl_document_memory(const SlDocument *document, bool only_edited_lines);

// The first line of that command from line `from` on, or -1. Lines count from 0.
int sl_document_find(const SlDocument *document, const char *command, int from);
int sl_document_find_nth(const SlDocument *document, const char *command, int nth);
int sl_document_last_needed(const SlDocument *document, const SlLine *line); // that declares what it names; or -1
// Where a new line belongs: with those of its command, and below all that it names.
int sl_document_place(const SlDocument *document, const SlLine *line);

// Each of these takes over the line that it is given, which may be NULL for one that could not be made.
void sl_document_insert(SlDocument *document, int index, const SlLine *line);
void sl_document_replace(SlDocument *document, int index, const SlLine *line);
// Gives a line the values of another. Its comment and the spelling of every value that stays are kept.
void sl_document_update(SlDocument *document, int index, const SlLine *line);
// Updates the last line with the same command and subject, or adds the line in its place.
void sl_document_put(SlDocument *document, const SlLine *line);

void sl_document_set_word(SlDocument *document, int index, int word, const char *text);
void sl_document_remove(SlDocument *document, int index);

// The species that a document names, in order of first mention.
typedef struct SlMentions {
    const char *names[SL_MAX_SPECIES]; // as they are spelt there
    int lines[SL_MAX_SPECIES];
    int count;
} SlMentions;
SlMentions sl_document_mentions(const SlDocument *document);
int sl_mentions_find(const SlMentions *mentions, const char *name); // or -1
