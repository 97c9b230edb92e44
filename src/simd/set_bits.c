#include "simd/set_bits.h"

#define RUNNING(mask, bit) __builtin_popcount((mask) & ((2U << (bit)) - 1))
// Set bit n comes after all those bits up to which at most n are set.
#define PAST(mask, n, bit) (RUNNING(mask, bit) <= (n))
#define NUMBER(mask, n)                                                                                                \
    (PAST(mask, n, 0) + PAST(mask, n, 1) + PAST(mask, n, 2) + PAST(mask, n, 3) + PAST(mask, n, 4) + PAST(mask, n, 5) + \
     PAST(mask, n, 6))

#define ROW(OF, mask)                                                                                                  \
    {                                                                                                                  \
        OF(mask, 0), OF(mask, 1), OF(mask, 2), OF(mask, 3), OF(mask, 4), OF(mask, 5), OF(mask, 6), OF(mask, 7)         \
    }
#define ROWS_4(OF, mask) ROW(OF, mask), ROW(OF, (mask) + 1), ROW(OF, (mask) + 2), ROW(OF, (mask) + 3)
#define ROWS_16(OF, mask) ROWS_4(OF, mask), ROWS_4(OF, (mask) + 4), ROWS_4(OF, (mask) + 8), ROWS_4(OF, (mask) + 12)
#define ROWS_64(OF, mask)                                                                                              \
    ROWS_16(OF, mask), ROWS_16(OF, (mask) + 16), ROWS_16(OF, (mask) + 32), ROWS_16(OF, (mask) + 48)
#define ROWS(OF) ROWS_64(OF, 0), ROWS_64(OF, 64), ROWS_64(OF, 128), ROWS_64(OF, 192)

_Alignas(16) const uint16_t sl_set_bits[256][8] = {ROWS(NUMBER)};
_Alignas(16) const uint16_t sl_running_bits[256][8] = {ROWS(RUNNING)};
