#include "input/stamp.h"
#include "text/lines.h"
#include "text/value.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char HEADING[] = "somelife-stamp";

void sl_stamp_free(SlStamp *stamp)
{
    free(stamp->cells);
    *stamp = (SlStamp){0};
}

static SlStamp blank_stamp(int columns, int rows)
{
    return (SlStamp){columns, rows, calloc((size_t)columns, (size_t)rows), {"empty"}};
}

static bool replace(SlStamp *stamp, const SlStamp *made)
{
    sl_stamp_free(stamp);
    *stamp = *made;
    return true;
}

static uint8_t *row_of(const SlStamp *stamp, int row) { return stamp->cells + (size_t)row * (size_t)stamp->columns; }

bool sl_stamp_copy(SlStamp *stamp, const SlFrame *frame, SlCellBox box)
{
    SlStamp made = blank_stamp(box.right - box.left + 1, box.bottom - box.top + 1);
    if (!made.cells) { return false; }
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(frame->recipe->materials, id);
        if (info) { memcpy(made.names[id], info->name, SL_NAME_SIZE); }
    }
    for (int row = 0; frame->cells && row < made.rows; row++) {
        memcpy(row_of(&made, row), &frame->cells->materials[(box.top + row) * frame->cells->columns + box.left],
               (size_t)made.columns);
    }
    return replace(stamp, &made);
}

bool sl_stamp_turn(SlStamp *stamp)
{
    SlStamp made = blank_stamp(stamp->rows, stamp->columns);
    if (!made.cells) { return false; }
    memcpy(made.names, stamp->names, sizeof made.names);
    for (int row = 0; row < made.rows; row++) {
        for (int column = 0; column < made.columns; column++) {
            row_of(&made, row)[column] = row_of(stamp, stamp->rows - 1 - column)[row];
        }
    }
    return replace(stamp, &made);
}

void sl_stamp_flip(SlStamp *stamp, bool upside_down)
{
    for (int row = 0; row < stamp->rows; row++) {
        for (int column = 0; column < stamp->columns; column++) {
            uint8_t *here = row_of(stamp, row) + column;
            uint8_t *there = upside_down ? row_of(stamp, stamp->rows - 1 - row) + column
                                         : row_of(stamp, row) + stamp->columns - 1 - column;
            const uint8_t cell = *here;
            if (here < there) {
                *here = *there;
                *there = cell;
            }
        }
    }
}

static int run_length(const SlStamp *stamp, int row, int column)
{
    const uint8_t *cells = row_of(stamp, row);
    int end = column + 1;
    while (end < stamp->columns && cells[end] == cells[column]) { end++; }
    return end - column;
}

// Whether that row has the very run that starts at `column` of row `like`.
static bool repeats_run(const SlStamp *stamp, int row, int like, int column, int length)
{
    if (row < 0 || row == stamp->rows) { return false; }
    const uint8_t *cells = row_of(stamp, row), material = row_of(stamp, like)[column];
    return cells[column] == material && (column == 0 || cells[column - 1] != material) &&
           run_length(stamp, row, column) == length;
}

void sl_stamp_visit(const SlStamp *stamp, SlVisitStampBox *visit, void *context)
{
    for (int row = 0; row < stamp->rows; row++) {
        for (int column = 0, length; column < stamp->columns; column += length) {
            const int material = row_of(stamp, row)[column];
            length = run_length(stamp, row, column);
            if (material == SL_EMPTY || repeats_run(stamp, row - 1, row, column, length)) { continue; }
            int bottom = row;
            while (repeats_run(stamp, bottom + 1, row, column, length)) { bottom++; }
            visit(context, (SlCellBox){column, row, column + length - 1, bottom}, material);
        }
    }
}

void sl_stamp_write(const SlStamp *stamp, SlBuffer *text)
{
    sl_buffer_printf(text, "%s %d %d\n", HEADING, stamp->columns, stamp->rows);
    for (int row = 0; row < stamp->rows; row++) {
        for (int column = 0, length; column < stamp->columns; column += length) {
            length = run_length(stamp, row, column);
            sl_buffer_printf(text, "%d %s%c", length, stamp->names[row_of(stamp, row)[column]],
                             column + length < stamp->columns ? ' ' : '\n');
        }
    }
}

bool sl_is_stamp_text(const char *text)
{
    text = sl_skip_byte_order_mark((char *)text);
    return strncmp(text + strspn(text, " \t\r\n"), HEADING, strlen(HEADING)) == 0;
}

// Goes on to the next line where one ends, so that text which a chat has wrapped anew reads the same.
typedef struct Words {
    SlLines lines;
    char *rest;
} Words;

static const char *next_word(Words *words)
{
    while (!words->rest || !*(words->rest = sl_skip_blanks(words->rest))) {
        words->rest = sl_lines_next(&words->lines);
        if (!words->rest) { return NULL; }
    }
    char *word = words->rest, *end = word;
    while (*end && !sl_blank_length(end)) { end++; }
    words->rest = end + sl_blank_length(end);
    *end = '\0';
    return word;
}

static bool read_count(Words *words, int most, int *count, SlError *err)
{
    double number = 0;
    const bool valid = sl_parse_number(next_word(words), (SlRange){1, most, true}, &number, err);
    *count = (int)number;
    return valid;
}

static bool read_material(SlStamp *stamp, const char *name, int *index, SlError *err)
{
    if (!name || strlen(name) >= SL_NAME_SIZE) { return sl_fail_expected(err, "the name of a material", name, NULL); }
    for (*index = 0; *index < SL_MAX_MATERIALS; ++*index) {
        if (!stamp->names[*index][0]) { snprintf(stamp->names[*index], SL_NAME_SIZE, "%s", name); }
        if (strcasecmp(stamp->names[*index], name) == 0) { return true; }
    }
    return sl_fail(err, "'%s' makes %d materials; the limit is %d", name, SL_MAX_MATERIALS + 1, SL_MAX_MATERIALS);
}

static bool read_words(SlStamp *stamp, Words *words, SlError *err)
{
    const char *first = next_word(words);
    int columns, rows;
    if (!first || strcmp(first, HEADING) != 0) { return sl_fail_expected(err, HEADING, first, NULL); }
    if (!read_count(words, SL_MAX_GRID_SIDE, &columns, err) || !read_count(words, SL_MAX_GRID_SIDE, &rows, err)) {
        return false;
    }
    *stamp = blank_stamp(columns, rows);
    if (!stamp->cells) { return sl_fail(err, "not enough memory for the stamp"); }
    for (int done = 0, length = 0, material = 0; done < columns * rows; done += length) {
        if (!read_count(words, columns - done % columns, &length, err) ||
            !read_material(stamp, next_word(words), &material, err)) {
            return false;
        }
        memset(stamp->cells + done, material, (size_t)length);
    }
    const char *surplus = next_word(words);
    return !surplus || sl_fail_expected(err, "the end of the stamp", surplus, NULL);
}

bool sl_stamp_read(SlStamp *stamp, const char *text, size_t size, const char *path, SlBuffer *messages)
{
    Words words = {.lines = sl_lines_open(text, size, path, messages)};
    SlStamp made = {0};
    SlError err;
    if (words.lines.errors == 0 && !read_words(&made, &words, &err)) {
        sl_lines_error(&words.lines, "%s", err.message);
    }
    sl_lines_close(&words.lines);
    if (words.lines.errors == 0) { return replace(stamp, &made); }
    sl_stamp_free(&made);
    return false;
}
