#include "sand/fresh.h"

// Rises from 0 to 255 and falls back, once in 512.
static int triangle(int phase) { return phase & 256 ? 255 - (phase & 255) : phase & 255; }

static int banded_shade(int column, int row, uint32_t bits)
{
    enum { PER_ROW = 30, PER_COLUMN = 5, WAVINESS = 9, JITTER = 64 };
    return triangle(row * PER_ROW + column * PER_COLUMN + triangle(column * WAVINESS) / 2 + sl_pick(bits, JITTER));
}

SlCellValue sl_fresh_cell(const SlSand *sand, int form, int column, int row, const int *lifetime, uint32_t bits)
{
    if (form == SL_EMPTY) { return (SlCellValue){0}; }
    const SlFormSpec *rules = sl_form_spec(sand->desc.materials, form);
    const int kind = form | (sand->tables->life.of[form] & SL_ACTS_IF_FLAGGED ? SL_FLAG : 0);
    if (!rules->lifetime[1]) {
        return (SlCellValue){kind, rules->pattern == SL_BANDED ? banded_shade(column, row, bits) : (int)(bits >> 24)};
    }
    const int *range = lifetime && lifetime[1] ? lifetime : rules->lifetime;
    const int ticks = (range[0] + sl_pick(bits, range[1] - range[0] + 1)) >> rules->tick_shift;
    return (SlCellValue){kind, SL_CLAMP(ticks, 1, UINT8_MAX)};
}
