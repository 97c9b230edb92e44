#include "render/numbered_pictures.h"
#include "platform/file.h"
#include "platform/output_file.h"
#include "render/screenshot.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CHANNELS = 3 };

// The user's text is never given to printf as a format.
typedef struct Pattern {
    int head, digits; // the length of what comes before the number, and the least that the number has
    const char *tail; // NULL where there is no place for a number
} Pattern;

static Pattern read_pattern(const char *pattern)
{
    for (const char *mark = strchr(sl_path_name(pattern), '%'); mark; mark = strchr(mark + 1, '%')) {
        const bool is_padded = mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9';
        const char *letter = mark + (is_padded ? 3 : 1);
        if (*letter == 'd') { return (Pattern){(int)(mark - pattern), is_padded ? mark[2] - '0' : 1, letter + 1}; }
    }
    return (Pattern){0};
}

bool sl_is_numbered_name(const char *pattern)
{
    const char *tail = read_pattern(pattern).tail;
    return tail && !read_pattern(tail).tail && strcasecmp(sl_path_extension(tail), ".png") == 0;
}

SlPath sl_numbered_name(const char *pattern, int64_t number)
{
    const Pattern parts = read_pattern(pattern);
    SlPath path;
    snprintf(path.text, sizeof path.text, "%.*s%0*" PRId64 "%s", parts.head, pattern, parts.digits, number, parts.tail);
    return path;
}

// The name in the series that has the number of `name`, if that has one in its place.
static SlPath name_like(const char *pattern, const char *name)
{
    const size_t head = (size_t)(pattern + read_pattern(pattern).head - sl_path_name(pattern));
    return sl_numbered_name(pattern, strlen(name) > head ? strtoll(name + head, NULL, 10) : 0);
}

bool sl_is_in_series(const char *pattern, const char *path)
{
    return sl_same_file(path, name_like(pattern, sl_path_name(sl_path_from_root(path).text)).text);
}

SlPath sl_find_numbered_picture(const char *pattern)
{
    SlNames names = sl_folder_names(sl_path_beside(pattern, ".").text, read_pattern(pattern).tail);
    SlPath found = sl_numbered_name(pattern, 0); // which the list lacks if it is hidden
    for (int i = 0; i < names.count && !sl_output_would_replace(found.text); i++) {
        found = name_like(pattern, names.names[i]);
    }
    sl_names_free(&names);
    return sl_output_would_replace(found.text) ? found : (SlPath){""};
}

bool sl_write_numbered_picture(const SlVideoDesc *desc, int64_t number, SlVideoPicture picture, SlError *err)
{
    const SlPath path = sl_numbered_name(desc->path, number);
    uint8_t *packed = malloc((size_t)desc->width * (size_t)desc->height * CHANNELS), *next = packed;
    if (!packed) { return sl_fail(err, "%s: not enough memory for a picture", path.text); }
    for (int row = 0; row < desc->height; row++) {
        const uint32_t *pixels = picture.pixels + (size_t)row * (size_t)picture.stride;
        for (int i = 0; i < desc->width; i++, next += CHANNELS) {
            next[0] = (uint8_t)(pixels[i] >> 16), next[1] = (uint8_t)(pixels[i] >> 8), next[2] = (uint8_t)pixels[i];
        }
    }
    const bool written = sl_write_png(packed, desc->width, desc->height, path.text, err);
    free(packed);
    return written;
}
