#include "base/common.h"
#include "render/yuv.h"

// The weights are in 65536ths.
SL_INLINE uint8_t luma(uint32_t pixel)
{
    const uint32_t red = pixel >> 16 & 0xff, green = pixel >> 8 & 0xff, blue = pixel & 0xff;
    return (uint8_t)((11966 * red + 40254 * green + 4064 * blue + (16 << 16) + (1 << 15)) >> 16);
}

void SL_SIMD_NAME(sl_rows_to_yuv)(const uint32_t *restrict upper, const uint32_t *restrict lower, int pairs,
                                  uint8_t *restrict upper_y, uint8_t *restrict lower_y, uint8_t *restrict u,
                                  uint8_t *restrict v)
{
    for (int i = 0; i < 2 * pairs; i++) {
        upper_y[i] = luma(upper[i]);
        lower_y[i] = luma(lower[i]);
    }
    for (int i = 0; i < pairs; i++) {
        const uint32_t a = upper[2 * i], b = upper[2 * i + 1], c = lower[2 * i], d = lower[2 * i + 1];
        const uint32_t red_blue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
        const int32_t red = (int32_t)(red_blue >> 16), blue = (int32_t)(red_blue & 0xffff);
        const int32_t green = (int32_t)(((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8);
        const int32_t middle = (128 << 18) + (1 << 17); // these are sums of four, so two more bits go
        u[i] = (uint8_t)((-6596 * red - 22188 * green + 28784 * blue + middle) >> 18);
        v[i] = (uint8_t)((28784 * red - 26145 * green - 2639 * blue + middle) >> 18);
    }
}
