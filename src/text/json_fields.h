// Strict reading of JSON objects into structs, by tables of their keys.
#pragma once
#include "base/error.h"
#include <cJSON.h>
#include <stddef.h>

// More than 64 materials can use, with every reaction naming every one of them.
enum { SL_MAX_JSON_VALUES = 150000 };

typedef struct SlField SlField;

// Puts `json` in `value`, or fails with the cause. `context` is the caller's own.
typedef bool SlReadField(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err);

struct SlField {
    const char *key; // NULL ends a table, which then goes on at `fields`, if there are any
    SlReadField *read;
    size_t offset;
    double low, high;         // for numbers
    const char *const *words; // for sl_read_word; NULL ends them
    const SlField *fields;    // for sl_read_object
};

// Returns what the caller deletes, or NULL with the file and line in `err`. A NUL follows the text.
cJSON *sl_json_parse(const char *name, const char *text, size_t size, SlError *err);
// Adds the value that was found to a message of what was expected. Returns false.
bool sl_json_add_found(const cJSON *json, SlError *err);
bool sl_json_expect_object(const cJSON *json, SlError *err);
// Whether an earlier member of `object` has the key of `member`.
static inline bool sl_json_has(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}
bool sl_json_repeats(const cJSON *object, const cJSON *member);
// Reads one member of `object` into the struct at `value`. Refuses an unknown or repeated key; a failure names the key.
bool sl_read_member(const void *context, const SlField *table, const cJSON *object, const cJSON *member, void *value,
                    SlError *err);

SlReadField sl_read_object;  // each member, up to the first that fails
SlReadField sl_read_int;     // from low to high
SlReadField sl_read_float;   // from low to high
SlReadField sl_read_boolean; // into an int
SlReadField sl_read_word;    // into an int, as its place in `words`
SlReadField sl_read_color;   // "#rrggbb" into a uint32_t
