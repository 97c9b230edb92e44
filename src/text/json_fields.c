#include "text/json_fields.h"
#include "base/common.h"
#include "text/value.h"
#include "text/words.h"
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void describe_syntax_error(const char *name, const char *text, const char *end, SlError *err)
{
    enum { SHOWN = 24 };
    int line = 1;
    for (const char *next = text; next < end; next++) { line += *next == '\n'; }
    const char *start = end > text && end[-1] != '\n' ? end - 1 : end; // cJSON may stop a byte late
    const int length = (int)SL_MIN(strcspn(start, "\r\n"), (size_t)SHOWN);
    sl_fail(err, "%s:%d: this is not valid JSON", name, line);
    if (!*end) {
        sl_fail(err, "%s: it ends too soon", err->message);
    } else {
        sl_fail(err,
                "%s at '%.*s'; check commas and brackets, and use plain quotes and spaces, 0.5 for .5, and no comments",
                err->message, length, start);
    }
}

// Each value but the outermost follows one of these marks, and no valid name holds one.
static size_t estimate_values(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) { count += (text[i] == ',') + (text[i] == '[') + (text[i] == '{'); }
    return count;
}

cJSON *sl_json_parse(const char *name, const char *text, size_t size, SlError *err)
{
    text = size ? text : "";
    if (strlen(text) < size) {
        sl_fail(err, "%s: expected UTF-8 text, but found NUL bytes, as in a binary or UTF-16 file", name);
        return NULL;
    }
    // Counting them takes far less time and memory than parsing them.
    const size_t values = estimate_values(text, size);
    if (values > SL_MAX_JSON_VALUES) {
        sl_fail(err, "%s: the file has about %zu values; the limit is %d", name, values, SL_MAX_JSON_VALUES);
        return NULL;
    }
    const char *end = text;
    cJSON *json = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!json) { describe_syntax_error(name, text, end, err); }
    return json;
}

bool sl_json_add_found(const cJSON *json, SlError *err)
{
    if (cJSON_IsArray(json)) {
        return sl_fail(err, "%s, but found a list of %d", err->message, cJSON_GetArraySize(json));
    }
    if (cJSON_IsNumber(json)) { return sl_fail(err, "%s, but found %.10g", err->message, json->valuedouble); }
    char *text = cJSON_PrintUnformatted(json);
    if (text) { sl_fail(err, "%s, but found %.64s", err->message, text); }
    cJSON_free(text);
    return false;
}

bool sl_json_expect_object(const cJSON *json, SlError *err)
{
    if (cJSON_IsObject(json)) { return true; }
    sl_fail(err, "expected an object in { }");
    return sl_json_add_found(json, err);
}

bool sl_json_repeats(const cJSON *object, const cJSON *member)
{
    return cJSON_GetObjectItemCaseSensitive(object, member->string) != member;
}

// The first field with a key from `field` on, or NULL.
static const SlField *keyed(const SlField *field) { return field->key ? field : field->fields; }

static const SlField *find_field(const SlField *table, const char *key, SlError *err)
{
    for (const SlField *field = table; field; field = keyed(field + 1)) {
        if (strcmp(field->key, key) == 0) { return field; }
    }
    SlSuggestion suggestion = {.word = key};
    for (const SlField *field = table; field; field = keyed(field + 1)) {
        sl_suggestion_offer(&suggestion, field->key);
    }
    sl_fail(err, "unknown key '%.64s'", key);
    if (suggestion.best) { sl_fail(err, "%s; did you mean '%s'?", err->message, suggestion.best); }
    return NULL;
}

bool sl_read_member(const void *context, const SlField *table, const cJSON *object, const cJSON *member, void *value,
                    SlError *err)
{
    const SlField *field = find_field(table, member->string, err);
    if (!field) { return false; }
    if (sl_json_repeats(object, member)) { return sl_fail(err, "key '%s' is repeated", field->key); }
    return field->read(context, field, member, (char *)value + field->offset, err) ||
           sl_fail(err, "key '%s': %s", field->key, err->message);
}

bool sl_read_object(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    if (!sl_json_expect_object(json, err)) { return false; }
    for (const cJSON *member = json->child; member; member = member->next) {
        if (!sl_read_member(context, field->fields, json, member, value, err)) { return false; }
    }
    return true;
}

static bool in_range(const SlField *field, const cJSON *json)
{
    return cJSON_IsNumber(json) && json->valuedouble >= field->low && json->valuedouble <= field->high;
}

bool sl_read_int(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context;
    if (!in_range(field, json) || json->valuedouble != json->valueint) {
        sl_fail(err, "expected a whole number from %g to %g", field->low, field->high);
        return sl_json_add_found(json, err);
    }
    *(int *)value = json->valueint;
    return true;
}

bool sl_read_float(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context;
    static const double NEGLIGIBLE = 1e-12; // keeps denormals and -0 out
    if (!in_range(field, json)) {
        sl_fail(err, "expected a number from %g to %g", field->low, field->high);
        return sl_json_add_found(json, err);
    }
    *(float *)value = fabs(json->valuedouble) < NEGLIGIBLE ? 0 : (float)json->valuedouble;
    return true;
}

bool sl_read_boolean(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context, (void)field;
    *(int *)value = cJSON_IsTrue(json);
    if (cJSON_IsBool(json)) { return true; }
    sl_fail(err, "expected true or false");
    return sl_json_add_found(json, err);
}

bool sl_read_word(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context;
    const char *word = cJSON_GetStringValue(json);
    for (int i = 0; word && field->words[i]; i++) {
        if (strcasecmp(word, field->words[i]) == 0) {
            *(int *)value = i;
            return true;
        }
    }
    sl_fail(err, "expected one of %s", field->words[0]);
    for (int i = 1; field->words[i]; i++) { sl_fail(err, "%s, %s", err->message, field->words[i]); }
    return word ? sl_fail(err, "unknown name '%.64s'; %s", word, err->message) : sl_json_add_found(json, err);
}

bool sl_read_color(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context, (void)field;
    const char *text = cJSON_IsString(json) ? json->valuestring : "";
    text += *text == '#';
    if (sl_parse_color(text, value, err)) { return true; }
    sl_fail(err, "expected a colour such as \"#c8a050\"");
    return sl_json_add_found(json, err);
}
