#include "containers/array.h"
#include "base/common.h"
#include "platform/memory.h"
#include <assert.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool sl_array_grow(SlAnyArray *array, int more, size_t item_size)
{
    const int64_t needed = (int64_t)array->count + more;
    const int64_t capacity = SL_MIN(SL_MAX(needed, (int64_t)array->capacity * 3 / 2 + FIRST_CAPACITY), INT_MAX);
    void *items = array->failed || needed > INT_MAX
                      ? NULL
                      : sl_grow(array->items, (size_t)array->capacity * item_size, (size_t)capacity * item_size);
    array->failed = !items;
    if (!items) { return false; }
    array->items = items;
    array->capacity = (int)capacity;
    return true;
}

bool sl_array_append(SlAnyArray *array, const SlAnyArray *other, size_t item_size)
{
    array->failed |= other->failed;
    void *room = other->count > 0 ? sl_array_extend(array, other->count, item_size) : NULL;
    if (room) { memcpy(room, other->items, (size_t)other->count * item_size); }
    return !array->failed;
}

void sl_array_remove(SlAnyArray *array, int index, size_t item_size)
{
    assert(index >= 0 && index < array->count);
    char *item = (char *)array->items + (size_t)index * item_size;
    memmove(item, item + item_size, (size_t)(--array->count - index) * item_size);
}

void sl_array_free(SlAnyArray *array)
{
    free(array->items);
    *array = (SlAnyArray){0};
}
