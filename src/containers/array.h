// A list of any one type that grows. Failure is sticky, as with SlBuffer: check `failed` once, at the end.
//
//   typedef SL_ARRAY(SlPoint) SlPoints;
//   SlPoints points = {0};
//   SL_ARRAY_ADD(&points, (SlPoint){1, 2});
//   SL_ARRAY_FREE(&points);
//
// Each macro takes a pointer to an array, and may evaluate it more than once.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// An array whose type is forgotten, for the functions behind the macros.
typedef struct SlAnyArray {
    void *items;
    int count, capacity;
    bool failed; // memory ran out
} SlAnyArray;

#define SL_ARRAY(type)                                                                                                 \
    union {                                                                                                            \
        struct {                                                                                                       \
            __typeof__(type) *items;                                                                                   \
            int count, capacity;                                                                                       \
            bool failed;                                                                                               \
        };                                                                                                             \
        SlAnyArray any;                                                                                                \
    }

#define SL_ITEM_SIZE(array) sizeof(__typeof__(*(array)->items))
// Adds `more` items for the caller to fill, and returns the first of them, or NULL.
#define SL_ARRAY_EXTEND(array, more)                                                                                   \
    ((__typeof__((array)->items))sl_array_extend(&(array)->any, more, SL_ITEM_SIZE(array)))
// Returns whether there was memory for the item.
#define SL_ARRAY_ADD(array, ...)                                                                                       \
    __extension__({                                                                                                    \
        const __typeof__(*(array)->items) sl_item = __VA_ARGS__;                                                       \
        __typeof__((array)->items) sl_place = SL_ARRAY_EXTEND(array, 1);                                               \
        if (sl_place) { *sl_place = sl_item; }                                                                         \
        sl_place != NULL;                                                                                              \
    })
// Adds all the items of another array, and takes on its failure.
#define SL_ARRAY_APPEND(array, other)                                                                                  \
    ((void)((array)->items == (other)->items), sl_array_append(&(array)->any, &(other)->any, SL_ITEM_SIZE(array)))
// Forgets the items, keeps the memory, and returns room for `size` new ones, or NULL.
#define SL_ARRAY_RESET(array, size) ((array)->count = 0, SL_ARRAY_EXTEND(array, size))
// The items after it move down.
#define SL_ARRAY_REMOVE(array, index) sl_array_remove(&(array)->any, index, SL_ITEM_SIZE(array))
#define SL_ARRAY_BYTES(array) ((size_t)(array)->count * SL_ITEM_SIZE(array))
#define SL_ARRAY_FREE(array) sl_array_free(&(array)->any)

bool sl_array_grow(SlAnyArray *array, int more, size_t item_size);
bool sl_array_append(SlAnyArray *array, const SlAnyArray *other, size_t item_size);
void sl_array_remove(SlAnyArray *array, int index, size_t item_size);
void sl_array_free(SlAnyArray *array);

static inline void *sl_array_extend(SlAnyArray *array, int more, size_t item_size)
{
    const bool has_room = array->items && !array->failed && more <= array->capacity - array->count;
    if (!has_room && !sl_array_grow(array, more, item_size)) { return NULL; }
    array->count += more;
    return (char *)array->items + (size_t)(array->count - more) * item_size;
}
