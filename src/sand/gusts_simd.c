// The air acting on what falls. Wind above a material's threshold draws its velocity toward the air's own, and a blast
// throws it away from the high pressure.
#include "sand/tiles.h"

enum { PULL = (1 << 15) / 6 }; // of the difference from the wind's velocity, each step

enum { HOP = SL_ONE_CELL }; // at most, with which a resting cell leaves the ground

SL_INLINE void read_segment(const SlSand *sand, int row, int segment, SlGusts *gusts)
{
    static const float KICK = 1.0F / 400, MOST_KICK = 1.5F; // cells a step, from the pressures on either side
    static const float UPWARD = 1.0F / 800;                 // and from the pressure itself: ground yields upward
    const SlFloats most = sl_floats_all(MOST_KICK);
    for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
        const float *pressure = air_at(sand, SL_PRESSURE, row, segment) + x;
        const SlInts blasted = sl_floats_load(pressure) > (float)SL_HIGH_PRESSURE;
        const SlFloats across = (sl_floats_load(pressure - 1) - sl_floats_load(pressure + 1)) * KICK;
        const SlFloats down = -sl_floats_load(pressure) * UPWARD;
        sl_set_block_shorts(&gusts->vx, x, sl_speed_of(sl_floats_load(air_at(sand, SL_VX, row, segment) + x)));
        sl_set_block_shorts(&gusts->vy, x, sl_speed_of(sl_floats_load(air_at(sand, SL_VY, row, segment) + x)));
        sl_set_block_shorts(&gusts->kick_x, x,
                            blasted & sl_speed_of(sl_floats_max(sl_floats_min(across, most), -most)));
        sl_set_block_shorts(&gusts->kick_y, x, blasted & sl_speed_of(sl_floats_max(down, -most)));
    }
}

void sl_read_gusts(const SlSand *sand, int row, SlSegments segments, SlGusts *gusts)
{
    while (segments) {
        const int segment = sl_take_bit(&segments, 1);
        read_segment(sand, row, segment, &gusts[segment]);
    }
}

void sl_push_matter(SlSand *sand, int row, int segment, const SlGusts *gusts, SlMask falling)
{
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    const SlMask exposed = sl_airy_cells(sand, place - sand->stride);
    _Alignas(SlBytes) uint8_t thresholds[SL_SEGMENT_CELLS];
    sl_bytes_store(thresholds, sl_look_up(&sand->tables->wind, sl_bytes_load(sand->cells + place)));
    const uint8_t *noise = sand->noise + sl_draw(sand, SL_FOR_GUST, place) % SL_NOISE_SIZE;
    const SlShorts limit = sl_shorts_all(SL_TOP_SPEED);
    SlShorts any = {0};
    SL_FOR_SHORTS(lane) {
        const SlShorts wind_x = sl_block_shorts(&gusts->vx, lane), wind_y = sl_block_shorts(&gusts->vy, lane);
        const SlShorts speed = sl_shorts_max(sl_shorts_magnitude(wind_x), sl_shorts_magnitude(wind_y));
        const SlShorts threshold = sl_shorts_of_bytes(thresholds + lane) * (SL_ONE_CELL / SL_WIND_UNITS);
        const SlShorts blown = sl_shorts_of_mask(falling >> lane) & (speed > threshold + 1);
        // No two cells catch it quite alike, which scatters them.
        const SlShorts share = blown & (sl_shorts_of_bytes(noise + lane) * 128 + (1 << 14)),
                       pull = sl_shorts_scale(share, sl_shorts_all(PULL));
        SlShorts vx = sl_shorts_load(sand->vx + place + lane), vy = sl_shorts_load(sand->vy + place + lane);
        const SlShorts takes_off = blown & (vy == 0) & sl_shorts_of_mask(exposed >> lane);
        vx += takes_off & wind_x / 2, vy -= takes_off & sl_shorts_scale(share, sl_shorts_all(HOP));
        vx += sl_shorts_scale(wind_x - vx, pull) + sl_shorts_scale(sl_block_shorts(&gusts->kick_x, lane), share);
        vy += sl_shorts_scale(wind_y - vy, pull) + sl_shorts_scale(sl_block_shorts(&gusts->kick_y, lane), share);
        sl_shorts_store(sand->vx + place + lane, sl_shorts_within(vx, limit));
        sl_shorts_store(sand->vy + place + lane, sl_shorts_within(vy, limit) - (blown & (vy == 0)));
        any |= blown;
    }
    if (!sl_shorts_any(any)) { return; }
    sand->touched[row] |= sl_bit(segment);
    sl_note_disturbance(sand, row, sl_bit(segment));
}
