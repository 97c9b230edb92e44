// Numbers and names as users type them. A failure says what was expected and what was found; the caller adds where.
#pragma once
#include "base/error.h"
#include <stdint.h>

typedef struct SlRange {
    double low, high;
    bool whole;
} SlRange;

// Decimal notation only: `+1`, `.5` and `1e-2`, but not `nan`, `0x10` or `0,5`. In each of these, a NULL `word` is
// one that is missing, and the result is left alone on failure.
bool sl_parse_number(const char *word, SlRange range, double *value, SlError *err);
const char *sl_after_minus(const char *word); // past its plain or typographic minus, if it has one
bool sl_parse_seed(const char *word, uint64_t *seed, SlError *err);
bool sl_parse_color(const char *word, uint32_t *color, SlError *err); // RRGGBB, with no '#'
// Finds `word`, in any letter case, among `names`.
bool sl_parse_choice(const char *word, const char *const *names, int count, int *choice, SlError *err);
// Fails with "expected ..., but found ...", and with a suggestion unless that is NULL.
bool sl_fail_expected(SlError *err, const char *expected, const char *word, const char *suggestion);

typedef struct SlFloatText {
    char text[24];
} SlFloatText;
// The shortest text that reads back as the same float.
SlFloatText sl_float_text(float value);
