#include "frame/heat_look.h"

typedef struct Stop {
    int celsius;
    uint32_t tint;
    int share;
} Stop;

// A little of a cell's own tint always shows, which keeps its grain.
static const Stop GLOW[] = {{464, 0x20601008, 0},    {600, 0x409a1c0c, 130},  {800, 0x78dc3410, 200},
                            {1050, 0xa8ff6a14, 216}, {1350, 0xc8ffa430, 224}, {1700, 0xe0ffd878, 232},
                            {2200, 0xfffffcf0, 244}};
// It is finest around the temperatures of water.
static const Stop SCALE[] = {{-273, 0xe8e0ff, 236}, {-80, 0x8c78ff, 236},  {-20, 0x3c8cff, 236}, {0, 0x2860c0, 236},
                             {20, 0x303848, 236},   {50, 0x682c88, 236},   {100, 0xc02c78, 236}, {300, 0xf04828, 236},
                             {800, 0xff9c18, 236},  {1500, 0xffe860, 236}, {2400, 0xffffff, 236}};

static Stop between(const Stop *stops, int count, int celsius)
{
    int next = 1;
    while (next < count - 1 && stops[next].celsius < celsius) { next++; }
    const Stop *from = &stops[next - 1], *to = &stops[next];
    const int along = SL_CLAMP((celsius - from->celsius) * 256 / (to->celsius - from->celsius), 0, 256);
    return (Stop){celsius, sl_blend_colors(from->tint, to->tint, along),
                  from->share + (to->share - from->share) * along / 256};
}

SlHeatLook sl_heat_look(bool is_overlay)
{
    SlHeatLook look = {.is_overlay = is_overlay};
    for (int level = 1; level <= UINT8_MAX; level++) {
        const Stop stop = look.is_overlay ? between(SCALE, SL_COUNT_OF(SCALE), sl_level_celsius(level))
                                          : between(GLOW, SL_COUNT_OF(GLOW), sl_level_celsius(level));
        look.tints[level] = stop.tint;
        look.shares[level] = (uint16_t)stop.share;
    }
    return look;
}
