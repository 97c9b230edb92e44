// Pictures as video encoders take them: BT.709 in the range of television, with a colour for each 2 x 2 pixels.
#pragma once
#include "simd/dispatch.h"
#include <stddef.h>
#include <stdint.h>

// Converts two rows of `pairs` x 2 pixels, each four bytes with blue first.
typedef void SlRowsToYuv(const uint32_t *upper, const uint32_t *lower, int pairs, uint8_t *upper_y, uint8_t *lower_y,
                         uint8_t *u, uint8_t *v);
SL_SIMD_DECLARE(SlRowsToYuv, sl_rows_to_yuv);
