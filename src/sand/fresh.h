// What a new cell starts as.
#pragma once
#include "sand/grid.h"

typedef struct SlCellValue {
    uint8_t kind, shade; // as in `cells` and `shades`
} SlCellValue;

// A new cell of a form. `lifetime` is NULL, or replaces the form's own where neither is 0.
SlCellValue sl_fresh_cell(const SlSand *sand, int form, int column, int row, const int *lifetime, uint32_t bits);
