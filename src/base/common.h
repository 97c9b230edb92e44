// The few one-liners that every folder wants.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>

#define SL_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define SL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SL_CLAMP(value, low, high) SL_MIN(SL_MAX(value, low), high)
#define SL_INLINE static inline __attribute__((always_inline))

enum { SL_NAME_SIZE = 32 }; // a species' or a material's name, with its NUL

static inline int sl_divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

// The owner count of an immutable object that threads share. It starts at 1.
typedef atomic_int SlRefCount;
static inline void sl_ref_count_add(const SlRefCount *ref_count) { atomic_fetch_add((SlRefCount *)ref_count, 1); }
// Returns true to the last owner, who frees the object.
static inline bool sl_ref_count_drop(const SlRefCount *ref_count)
{
    return atomic_fetch_sub((SlRefCount *)ref_count, 1) == 1;
}
