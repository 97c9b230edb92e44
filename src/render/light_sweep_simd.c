#include "render/light_sweep.h"
#include "simd/vector.h"
#include <math.h>

enum { TEXELS = SL_LANES / 4 }; // in a vector
typedef float Texels __attribute__((vector_size(SL_VECTOR_BYTES), aligned(4), may_alias));

static const float SPREAD = 0.36f;    // the variance that a beam gains in a line
static const float FAINTEST = 1e-10f; // is emitted everywhere, so that no light fades to a slow denormal
static const float SUN_SLOPE = 0.35f, SUN_WIDTH = 0.3f, SKY_BESIDE_SUN = 0.3f;

typedef struct Beam {
    // It comes from three texels of the last line: `shift` to the side, and one either way of that.
    int shift, side; // the side is 1 or -1
    Texels near, middle, far;
    Texels weight; // its share of all directions
    SlLight *last, *next;
} Beam;

static float slope_of(int beam, int beams) { return (2 * beam + 1.0f) / beams - 1; }

static float daylight_from(float slope)
{
    const float off = (slope - SUN_SLOPE) / SUN_WIDTH;
    return SKY_BESIDE_SUN + expf(-off * off);
}

static void aim(Beam *beam, const SlSweep *sweep, float slope, float daylight)
{
    beam->side = slope > 0 ? -1 : 1;
    beam->shift = fabsf(slope) > 0.5f ? beam->side : 0;
    const float path = sqrtf(1 + slope * slope), rest = fabsf(slope) - (beam->shift != 0),
                moment = SPREAD + rest * rest;
    for (int lane = 0; lane < SL_LANES; lane++) {
        const bool is_day = lane % 4 == SL_DAYLIGHT;
        const float kept = is_day ? 1 : expf(-sweep->fading * path);
        beam->near[lane] = kept * (moment - rest) / 2;
        beam->middle[lane] = kept * (1 - moment);
        beam->far[lane] = kept * (moment + rest) / 2;
        beam->weight[lane] = is_day ? daylight : 1 / (path * sweep->beams * (float)M_PI);
    }
}

static void start_beams(Beam *beams, const SlSweep *sweep, SlLight *room)
{
    const int size = sl_sweep_line_size(sweep->length);
    float all_daylight = 0;
    for (int i = 0; i < sweep->beams; i++) { all_daylight += daylight_from(slope_of(i, sweep->beams)); }
    for (int i = 0; i < sweep->beams; i++) {
        const float slope = slope_of(i, sweep->beams);
        aim(&beams[i], sweep, slope, daylight_from(slope) / all_daylight);
        beams[i].last = room + 2 * i * size + SL_SWEEP_MARGIN;
        beams[i].next = beams[i].last + size;
        for (int texel = 0; texel < sweep->length; texel++) { beams[i].last[texel][SL_DAYLIGHT] = sweep->is_from_sky; }
    }
}

// Past an edge that does not wrap nothing shines, and the daylight is as it is at the edge.
static void fill_ends(SlLight *line, int length, bool wraps)
{
    const SlLight kept = {wraps, wraps, wraps, 1};
    for (int i = 0; i < SL_SWEEP_MARGIN; i++) {
        line[-1 - i] = line[wraps ? length - 1 - i % length : 0] * kept;
        line[length + i] = line[wraps ? i % length : length - 1] * kept;
    }
}

SL_INLINE Texels load(const SlLight *first) { return *(const Texels *)first; }

static void advance(Beam *beam, int length, const SlLight *clearness, const SlLight *emitted, SlLight *sum)
{
    const Beam old = *beam;
    const SlLight *from = old.last + old.shift;
    for (int i = 0; i < length; i += TEXELS) {
        Texels far = old.far * load(from + i + old.side);
        if (old.shift) { far *= load(clearness + i + old.side); } // or it would hop over a thin wall
        const Texels arriving = old.near * load(from + i - old.side) + old.middle * load(from + i) + far;
        *(Texels *)&sum[i] += arriving * old.weight;
        *(Texels *)&old.next[i] = arriving * load(clearness + i) + load(emitted + i);
    }
    beam->last = old.next;
    beam->next = old.last;
}

SlSweepFunction SL_SIMD_NAME(sl_sweep);
void SL_SIMD_NAME(sl_sweep)(const SlSweep *sweep)
{
    const int length = sweep->length, size = sl_sweep_line_size(length);
    const ptrdiff_t stride = sweep->texel_stride;
    memset(sweep->scratch, 0, (size_t)sl_sweep_scratch(length, sweep->beams) * sizeof(SlLight));
    SlLight *clearness = sweep->scratch + SL_SWEEP_MARGIN, *emitted = sweep->scratch + size, *sum = emitted + size;
    Beam beams[SL_MAX_BEAMS];
    start_beams(beams, sweep, sum + size);
    // In a world that wraps, the beams first gather the light of its far half.
    for (int line = sweep->wraps && !sweep->is_from_sky ? -sweep->lines / 2 : 0; line < sweep->lines; line++) {
        const ptrdiff_t first = (line + sweep->lines) % sweep->lines * sweep->line_stride;
        for (int i = 0; i < length; i++) {
            clearness[i] = (SlLight){0} + sweep->clearness[first + i * stride];
            emitted[i] = sweep->emitted[first + i * stride] + FAINTEST;
        }
        clearness[-1] = clearness[0];
        clearness[length] = clearness[length - 1];
        memset(sum, 0, (size_t)size * sizeof *sum);
        for (int i = 0; i < sweep->beams; i++) {
            fill_ends(beams[i].last, length, sweep->wraps);
            advance(&beams[i], length, clearness, emitted, sum);
        }
        for (int i = 0; line >= 0 && i < length; i++) { sweep->arrived[first + i * stride] += sum[i]; }
    }
}
