#include "sand/json_fields.h"
#include "base/text.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

cJSON *sl_json_parse(const char *name, const char *text, size_t size, SlError *err)
{
    text = size ? text : "";
    const char *end = memchr(text, 0, size);
    cJSON *json = end ? NULL : cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (json) { return json; }
    int line = 1;
    for (const char *next = text; next < end; next++) { line += *next == '\n'; }
    sl_fail(err, "%s:%d: this is not valid JSON; look for a missing or extra comma, quote or bracket", name, line);
    return NULL;
}

bool sl_json_repeats(const cJSON *object, const cJSON *member)
{
    return cJSON_GetObjectItemCaseSensitive(object, member->string) != member;
}

static const SlField *find_field(const SlField *table, const char *key, SlError *err)
{
    SlSuggestion suggestion = {.word = key};
    for (const SlField *field = table; field; field = field->key ? field + 1 : field->fields) {
        if (!field->key) { continue; }
        if (strcmp(field->key, key) == 0) { return field; }
        sl_suggestion_offer(&suggestion, field->key);
    }
    sl_fail(err, "unknown key '%.64s'", key);
    if (suggestion.best) { sl_fail(err, "%s; did you mean '%s'?", err->message, suggestion.best); }
    return NULL;
}

bool sl_read_object(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    if (!cJSON_IsObject(json)) { return sl_fail(err, "expected an object in { }"); }
    for (const cJSON *member = json->child; member; member = member->next) {
        const SlField *inner = find_field(field->fields, member->string, err);
        if (!inner) { return false; }
        if (sl_json_repeats(json, member)) { return sl_fail(err, "key '%s' is repeated", inner->key); }
        if (!inner->read(context, inner, member, (char *)value + inner->offset, err)) {
            return sl_fail(err, "key '%s': %s", inner->key, err->message);
        }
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
        return sl_fail(err, "expected a whole number from %g to %g", field->low, field->high);
    }
    *(int *)value = json->valueint;
    return true;
}

bool sl_read_float(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context;
    static const double NEGLIGIBLE = 1e-12; // keeps denormals and -0 out
    if (!in_range(field, json)) { return sl_fail(err, "expected a number from %g to %g", field->low, field->high); }
    *(float *)value = json->valuedouble < NEGLIGIBLE ? 0 : (float)json->valuedouble;
    return true;
}

bool sl_read_boolean(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context, (void)field;
    *(int *)value = cJSON_IsTrue(json);
    return cJSON_IsBool(json) || sl_fail(err, "expected true or false");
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
    return word && sl_fail(err, "unknown name '%.64s'; %s", word, err->message);
}

bool sl_read_color(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context, (void)field;
    enum { DIGITS = 6 };
    const char *text = cJSON_IsString(json) ? json->valuestring : "";
    text += *text == '#';
    if (strspn(text, "0123456789abcdefABCDEF") != DIGITS || text[DIGITS]) {
        return sl_fail(err, "expected a colour such as \"#c8a050\"");
    }
    *(uint32_t *)value = (uint32_t)strtoul(text, NULL, 16);
    return true;
}
