// Carries light across a coarse grid by discrete ordinates: a fan of beams advances one line of texels at a time,
// dimmed by what it crosses and fed by what shines there. Four such sweeps cover every direction. Each beam spreads a
// little as it goes, which softens shadows with distance and hides the gaps between the beams.
#pragma once
#include "simd/dispatch.h"
#include <stddef.h>

// Linear red, green and blue from what shines, and then the share of the daylight.
typedef float SlLight __attribute__((vector_size(16), aligned(4), may_alias));
enum { SL_DAYLIGHT = 3, SL_MAX_BEAMS = 24 };

typedef struct SlSweep {
    const SlLight *emitted; // these three are at the sweep's first texel
    const float *clearness; // the share of light that crosses a texel
    SlLight *arrived;       // is added to
    int lines, length;
    ptrdiff_t line_stride, texel_stride;
    int beams;
    float fading;     // in a texel of clear air, as an exponent. Daylight does not fade there
    bool is_from_sky; // daylight enters at the first line
    bool wraps;
    SlLight *scratch; // sl_sweep_scratch of them
} SlSweep;

// A line has a margin on each side, and after that room for the widest vector.
enum { SL_SWEEP_MARGIN = 2 };
static inline int sl_sweep_line_size(int length) { return length + 2 * SL_SWEEP_MARGIN + 4; }
static inline int sl_sweep_scratch(int length, int beams) { return (2 * beams + 3) * sl_sweep_line_size(length); }

typedef void SlSweepFunction(const SlSweep *sweep);
SL_SIMD_DECLARE(SlSweepFunction, sl_sweep);
