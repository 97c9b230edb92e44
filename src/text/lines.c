#include "text/lines.h"
#include "base/common.h"
#include "text/words.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

SlLines sl_lines_open(const char *text, size_t size, const char *path, SlBuffer *messages)
{
    SlLines lines = {.path = path, .messages = messages};
    sl_buffer_add(&lines.text, text, size);
    if (lines.text.failed) {
        sl_lines_error(&lines, "not enough memory to read it");
    } else if (strlen(lines.text.data) < size) {
        sl_lines_error(&lines, "expected UTF-8 text, but found NUL bytes, as in a binary or UTF-16 file");
    } else {
        lines.next = lines.text.data;
    }
    return lines;
}

void sl_lines_close(SlLines *lines)
{
    sl_buffer_free(&lines->text);
    lines->next = NULL;
}

char *sl_lines_next(SlLines *lines)
{
    char *line = lines->next;
    if (!line || *line == '\0' || lines->errors > SL_MAX_MESSAGES) { return NULL; }
    char *end = line + strcspn(line, "\r\n");
    lines->next = end + sl_line_break_length(end);
    *end = '\0';
    lines->number++;
    return sl_trim(sl_skip_byte_order_mark(line));
}

int sl_line_break_length(const char *end) { return end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0'; }

char *sl_skip_byte_order_mark(char *line)
{
    return strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0 ? line + strlen(byte_order_mark) : line;
}

static void add_message(const SlLines *lines, const char *kind, int count, const char *format, va_list arguments)
{
    if (count > SL_MAX_MESSAGES + 1) { return; }
    SlError cause, whole;
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    if (count > SL_MAX_MESSAGES) { sl_fail(&cause, "more follow; only the first %d are shown", SL_MAX_MESSAGES); }
    sl_fail(&whole, "%s:%d: %s%s", lines->path, SL_MAX(lines->number, 1), kind, cause.message);
    sl_text_make_printable(whole.message, false);
    sl_buffer_printf(lines->messages, "%s\n", whole.message);
}

void sl_lines_error(SlLines *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(lines, "", ++lines->errors, format, arguments);
    va_end(arguments);
}

void sl_lines_warn(SlLines *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(lines, "warning: ", ++lines->warnings, format, arguments);
    va_end(arguments);
}

int sl_blank_length(const char *text)
{
    if (text[0] == ' ' || text[0] == '\t') { return 1; }
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

char *sl_skip_blanks(char *text)
{
    while (sl_blank_length(text)) { text += sl_blank_length(text); }
    return text;
}

char *sl_trim(char *text)
{
    char *start = sl_skip_blanks(text), *end = start;
    for (char *at = start; *at; at = sl_skip_blanks(end)) { end = at + 1; }
    *end = '\0';
    return start;
}
