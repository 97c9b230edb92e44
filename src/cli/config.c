#include "cli/config.h"
#include "base/common.h"
#include "cli/options.h"
#include "platform/parallel.h"
#include "platform/path.h"
#include "text/lines.h"
#include "text/value.h"
#include <stdio.h>
#include <string.h>

enum { MAX_CONFIG_BYTES = 1 << 20, MAX_UNDO_MIB = 1 << 20 };
#define SMALLEST_SCALE 0.5

typedef enum Kind { WHOLE, SCALE, SWITCH } Kind;

typedef struct Key {
    const char *name;
    Kind kind;
    size_t field; // its offset in SlConfig
    double initial, most;
} Key;

static const Key keys[] = {
    {"target_fps", WHOLE, offsetof(SlConfig, target_fps), 60, SL_MAX_FRAMERATE},
    {"threads", WHOLE, offsetof(SlConfig, threads), 0, SL_MAX_THREADS},
    {"undo_memory", WHOLE, offsetof(SlConfig, undo_memory), 512, MAX_UNDO_MIB},
    {"vsync", SWITCH, offsetof(SlConfig, vsync), 1, 1},
    {"ui_scale", SCALE, offsetof(SlConfig, ui_scale), 0, 4},
};

const char *sl_config_key(int index) { return index < SL_COUNT_OF(keys) ? keys[index].name : NULL; }

static void set_value(SlConfig *config, const Key *key, double value)
{
    void *field = (char *)config + key->field;
    switch (key->kind) {
    case WHOLE: *(int *)field = (int)value; break;
    case SCALE: *(float *)field = (float)value; break;
    case SWITCH: *(bool *)field = value != 0; break;
    }
}

static bool parse_value(const Key *key, const char *word, double *value, SlError *err)
{
    if (key->kind == SWITCH) {
        static const char *const names[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
        int choice = 0;
        if (!sl_parse_choice(word, names, SL_COUNT_OF(names), &choice, err)) { return false; }
        *value = choice % 2;
        return true;
    }
    return sl_parse_number(word, (SlRange){0, key->most, key->kind == WHOLE}, value, err) &&
           (key->kind != SCALE || *value == 0 || *value >= SMALLEST_SCALE ||
            sl_fail_expected(err, "0, or a scale of at least a half", word, NULL));
}

static const char *unquote(char *word)
{
    const size_t length = strlen(word);
    if (length < 2 || (word[0] != '"' && word[0] != '\'') || word[length - 1] != word[0]) { return word; }
    word[length - 1] = '\0';
    return word + 1;
}

static void parse_line(SlLines *lines, char *line, SlConfig *config, int last_line[])
{
    SlError err;
    char *equals = strchr(line, '=');
    if (!equals) {
        sl_fail_expected(&err, "key=value", line, NULL);
        sl_lines_error(lines, "%s", err.message);
        return;
    }
    *equals = '\0';
    const char *names[SL_COUNT_OF(keys)], *word = unquote(sl_trim(equals + 1));
    for (int i = 0; i < SL_COUNT_OF(keys); i++) { names[i] = keys[i].name; }
    int index = 0;
    if (!sl_parse_choice(sl_trim(line), names, SL_COUNT_OF(keys), &index, &err)) {
        sl_lines_error(lines, "%s", err.message);
        return;
    }
    const Key *key = &keys[index];
    double value = 0;
    if (!parse_value(key, word[0] ? word : NULL, &value, &err)) {
        sl_lines_error(lines, "%s keeps its default, %g: %s", key->name, key->initial, err.message);
        value = key->initial;
    } else if (last_line[index]) {
        sl_lines_warn(lines, "this replaces the %s of line %d", key->name, last_line[index]);
    }
    last_line[index] = lines->number;
    set_value(config, key, value);
}

static SlPath find_config(void)
{
    const SlPath places[] = {{"res/somelife.conf"},
                             sl_user_config_path("somelife/somelife.conf"),
                             sl_user_config_path("somelife.conf"),
                             sl_bundled_path("res/somelife.conf")};
    for (int i = 0; i < SL_COUNT_OF(places); i++) {
        if (sl_file_info(places[i].text).exists) { return places[i]; }
    }
    return (SlPath){""};
}

bool sl_config_load(const char *path, SlConfig *config, SlBuffer *messages, SlError *err)
{
    *config = (SlConfig){0};
    for (int i = 0; i < SL_COUNT_OF(keys); i++) { set_value(config, &keys[i], keys[i].initial); }
    if (path) {
        snprintf(config->path.text, sizeof config->path.text, "%s", path);
    } else {
        config->path = find_config();
        if (!config->path.text[0]) { return true; }
    }
    SlBuffer text = {0};
    const bool was_read = sl_buffer_add_file(&text, config->path.text, MAX_CONFIG_BYTES, err);
    SlLines lines = sl_lines_open(text.data, was_read ? text.size : 0, config->path.text, messages);
    int last_line[SL_COUNT_OF(keys)] = {0};
    for (char *line; (line = sl_lines_next(&lines));) {
        line[strcspn(line, "#")] = '\0';
        if (line[0]) { parse_line(&lines, line, config, last_line); }
    }
    sl_lines_close(&lines);
    sl_buffer_free(&text);
    return was_read;
}
