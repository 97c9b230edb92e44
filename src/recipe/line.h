// One line of a recipe as it was typed, with its words matched to the arguments of its command.
// It depends on no other line and never changes, so every version of a recipe shares the lines that it left alone.
#pragma once
#include "base/common.h"
#include "containers/buffer.h"
#include "recipe/language.h"
#include <stdarg.h>

enum { SL_MAX_WORDS = 32 }; // no command has so many

typedef struct SlWord {
    const SlPhrase *phrase; // whose argument it is
    const SlArgument *argument;
    const char *text; // without its quotes; NULL where it is left out
    union {
        double number;
        uint64_t bits; // a seed, a colour, or the index of a choice
    };
    int start, end;      // in the line's text
    uint8_t inner, next; // of a choice: the word of its first argument, and of its repetition; or 0
    bool is_valid;       // as far as the line alone can tell
    bool is_lost;        // behind a missing word or an unknown choice, where any error would be a false one
} SlWord;

typedef struct SlLine {
    SlRefCount ref_count;
    bool has_open_quote, is_edited;
    int origin; // the index of the line that was read and that this one is a version of; -1 for one that was added
    const char *text; // with its line break, if it has one
    int length, size; // without that, and with
    size_t memory;
    const char *name;               // the first word; NULL for a blank line or a comment
    const SlRecipeCommand *command; // NULL if there is none of that name
    const char *surplus;            // the first word that no argument took
    int word_count;
    SlWord words[]; // the command's own arguments, and then those of its choices
} SlLine;

// Any text makes a line, and building the recipe reports what is wrong with it. Each of these gives a line to release,
// or NULL without memory.
const SlLine *sl_line_read(const char *text, int length, int size, int origin);
const SlLine *sl_line_printf(const char *format, ...) SL_PRINTF(1);
const SlLine *sl_line_vprintf(const char *format, va_list arguments);
// With one word changed, which is quoted if need be.
const SlLine *sl_line_with_word(const SlLine *line, int word, const char *text);
// `line`, with each value changed in which `after` differs from `before`, unless `line` differs there too.
const SlLine *sl_line_with_changes(const SlLine *line, const SlLine *before, const SlLine *after);
const SlLine *sl_line_as_version_of(const SlLine *line, const SlLine *old); // with its origin and its line break
const SlLine *sl_line_retain(const SlLine *line);
void sl_line_release(const SlLine *line); // Accepts NULL.

// Reads a word for its argument, and fails with what was expected. Species, materials and files are not looked up.
bool sl_word_parse(SlWord *word, SlError *err);
bool sl_word_is_species(const SlWord *word);
int sl_line_find_word(const SlLine *line, const char *argument); // one that its command has
int sl_line_file_word(const SlLine *line);                       // or -1
bool sl_line_names_species(const SlLine *line, const char *name);
const char *sl_line_comment(const SlLine *line); // from its '#'; NULL unless that is all the line holds

// Hashes of a command's line, whatever its spelling: of all its values, and of those that are its subject.
uint64_t sl_line_meaning(const SlLine *line);
uint64_t sl_line_subject(const SlLine *line);
