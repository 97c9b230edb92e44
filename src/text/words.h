// Helps with words that users typed.
#pragma once
#include "containers/buffer.h"

// Finds the name that a misspelt `word` most likely meant. Start with {.word = ...} and offer each known name.
typedef struct SlSuggestion {
    const char *word;
    const char *best; // NULL while nothing is close
    int distance;
} SlSuggestion;
void sl_suggestion_offer(SlSuggestion *suggestion, const char *name);

// Replaces control characters (C0, DEL and C1) and bytes that are not UTF-8 with '?', so that text from a file or the
// system cannot drive a terminal. Newlines stay only if `keep_newlines`.
void sl_text_make_printable(char *text, bool keep_newlines);

// Prints a message and a newline on stderr, made printable.
void sl_report(const char *format, ...) SL_PRINTF(1);
// Adds a word to a command for the user to paste: quoted for a shell, unless it is safe as it is.
void sl_add_shell_word(SlBuffer *line, const char *word);
