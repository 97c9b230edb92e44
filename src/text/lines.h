// Walks through a text file that a user wrote, and collects what is wrong with it as `file:line:` messages.
#pragma once
#include "containers/buffer.h"

enum { SL_MAX_MESSAGES = 200 }; // errors, and as many warnings; a file with more is of some other kind

typedef struct SlLines {
    const char *path;
    SlBuffer *messages;
    int number; // of the line last given, from 1
    int errors, warnings;
    SlBuffer text;
    char *next;
} SlLines;

// Copies the text. If it is not text at all, there is one error and no line.
SlLines sl_lines_open(const char *text, size_t size, const char *path, SlBuffer *messages);
void sl_lines_close(SlLines *lines);
// The next line, trimmed, for the caller to cut up. NULL at the end, or after too many errors.
char *sl_lines_next(SlLines *lines);
void sl_lines_error(SlLines *lines, const char *format, ...) SL_PRINTF(2);
void sl_lines_warn(SlLines *lines, const char *format, ...) SL_PRINTF(2);

int sl_line_break_length(const char *end); // at the end of a line: 2, 1, or 0 where the text ends
char *sl_skip_byte_order_mark(char *line); // any line may have one, since files get joined

// Spaces, tabs and the no-break spaces that come with text from a web page are all blanks.
int sl_blank_length(const char *text); // of the one at the start, in bytes, or 0
char *sl_skip_blanks(char *text);
char *sl_trim(char *text);
