#include "text/words.h"
#include "base/common.h"
#include "platform/conventions.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

static bool same_letter(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Insertions, deletions, replacements and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) { cost[i][0] = i; }
    for (int j = 0; j <= b_length; j++) { cost[0][j] = j; }
    for (int i = 1; i <= a_length; i++) {
        for (int j = 1; j <= b_length; j++) {
            const int replace = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = SL_MIN(replace, SL_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                cost[i][j] = SL_MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void sl_suggestion_offer(SlSuggestion *suggestion, const char *name)
{
    const int word_length = (int)strnlen(suggestion->word, LONGEST_WORD);
    const int distance = edit_distance(suggestion->word, word_length, name, (int)strnlen(name, LONGEST_WORD));
    const int tolerated = word_length <= 4 ? 1 : word_length <= 8 ? 2 : 3;
    if (distance <= tolerated && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

// The bytes of the printable character at `text`, or 0.
static int printable_length(const unsigned char *text)
{
    if (text[0] < 0x80) { return text[0] >= ' ' && text[0] != 0x7f; }
    const bool is_c1_control = text[0] == 0xc2 && text[1] < 0xa0;
    if (text[0] < 0xc2 || text[0] > 0xf4 || is_c1_control) { return 0; }
    const int length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) { return 0; }
    }
    return length;
}

void sl_text_make_printable(char *text, bool keep_newlines)
{
    while (*text) {
        const int length = printable_length((const unsigned char *)text);
        if (length == 0 && !(keep_newlines && *text == '\n')) { *text = '?'; }
        text += SL_MAX(length, 1);
    }
}

void sl_report(const char *format, ...)
{
    char *message = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0) { return; }
    sl_text_make_printable(message, true);
    message[length] = '\n';
    fwrite(message, 1, (size_t)length + 1, stderr); // at once, so that a console gets no half characters
    free(message);
}

void sl_add_shell_word(SlBuffer *line, const char *word)
{
    const SlQuoting quoting = sl_shell_quoting(word);
    const char *unsafe = word;
    while (*unsafe && (isalnum((unsigned char)*unsafe) || strchr(quoting.safe_marks, *unsafe))) { unsafe++; }
    if (!*unsafe) {
        sl_buffer_printf(line, "%s", word);
        return;
    }
    sl_buffer_printf(line, "%c", quoting.quote);
    for (; *word; word++) {
        sl_buffer_printf(line, "%s", *word == quoting.quote ? quoting.inner_quote : (char[]){*word, 0});
    }
    sl_buffer_printf(line, "%c", quoting.quote);
}
