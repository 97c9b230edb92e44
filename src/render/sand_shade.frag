// The colour of one cell, or of the block of cells that share a pixel, with ripples, smoke and light.
#include "render/sand_cell.glsl"
uniform sampler2D smoke, halo;
uniform vec2 cells_per_texel;
uniform vec2 share_of_air; // the air's grid overhangs that of the cells
uniform float phase;       // of the ripples, from 0 to 1
uniform vec3 background;
in vec2 uv;
out vec4 color;

const vec3 SMOKE_COLOR = vec3(0.50, 0.50, 0.55);
const float SMOKE_OPACITY = 0.65, SMOKE_BEFORE_MATTER = 0.25;
const float RIPPLE_DEPTH = 0.22;
const float HALO_GAIN = 3.0, HALO_ON_MATTER = 0.45;

// Like a sine of period 1, and cheaper.
float wave(float turns)
{
    float ramp = fract(turns) * 2.0 - 1.0;
    return 4.0 * ramp * (1.0 - abs(ramp));
}

// Two trains of waves that bend each other. Each turns a whole number of times while the phase goes round.
float ripple(vec2 at)
{
    float swell = wave(at.x * 0.017 + at.y * 0.031 + phase * 5.0);
    return 0.4 * swell + 0.6 * wave(at.y * 0.11 - at.x * 0.023 + 0.35 * swell - phase * 9.0) *
                             wave(at.x * 0.041 + 0.2 * swell + phase * 3.0);
}

void main()
{
    // Every cell belongs to exactly one block, so that none is skipped.
    ivec2 first = ivec2(floor(gl_FragCoord.xy) * cells_per_texel + 0.01);
    ivec2 end = ivec2(ceil(gl_FragCoord.xy) * cells_per_texel + 0.01);
    vec3 sum = vec3(0.0);
    float filled = 0.0, shimmer = 0.0;
    for (int row = first.y; row < end.y; row++) {
        for (int column = first.x; column < end.x; column++) {
            vec4 cell = texelFetch(cells, ivec2(column, row), 0);
            sum += cell.rgb;
            shimmer += shimmer_of(cell);
            filled += float(cell.r + cell.g + cell.b > 0.0);
        }
    }
    float each = 1.0 / max(filled, 1.0);
    vec3 matter = sum * each * (1.0 + RIPPLE_DEPTH * shimmer * each * ripple(vec2(first)));
    // The root keeps a thin wall or a spark visible among many empty cells.
    float cover = sqrt(filled / float((end.x - first.x) * (end.y - first.y)));
    vec3 shown = mix(background, matter, cover);

    vec2 in_air = uv * share_of_air;
    shown = mix(shown, SMOKE_COLOR, texture(smoke, in_air).r * mix(SMOKE_OPACITY, SMOKE_BEFORE_MATTER, cover));
    vec3 light = texture(halo, in_air).rgb * HALO_GAIN * mix(1.0, HALO_ON_MATTER, cover);
    color = vec4(shown + (1.0 - shown) * light / (1.0 + light), 1.0);
}
