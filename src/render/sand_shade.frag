// The lit colour of one cell, or of the block of cells that share a pixel. With CLOSE, the air is left for later.
#include "render/light.glsl"
#include "render/sand_cell.glsl"
#include "render/smoke.glsl"
uniform sampler2D busy_tiles; // 0 where a tile is empty, and so are those to its right and below it
uniform vec2 cells_per_texel;
uniform vec2 share_of_air, share_of_light; // those grids overhang that of the cells
uniform float phase;                       // of the ripples, from 0 to 1
uniform float rim;                         // how much brighter a face is that looks at the sky
in vec2 uv;
out vec4 color;

const int TILE = 16;
const float SMOKE_BEFORE_MATTER = 0.4;
const float RIPPLE_DEPTH = 0.16;
const float SHEEN = 0.3; // of strong light, on even the darkest matter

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
#ifdef BLOCKS
    ivec2 size = ivec2(ceil(gl_FragCoord.xy) * cells_per_texel + 0.01) - first;
    bool is_empty = max(size.x, size.y) <= TILE && texelFetch(busy_tiles, first / TILE, 0).r == 0.0;
    int rows = is_empty ? 0 : size.y;
#else
    const ivec2 size = ivec2(1);
    const int rows = 1;
#endif
    vec3 sum = vec3(0.0);
    float filled = 0.0, shimmer = 0.0, glow = 0.0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < size.x; column++) {
            vec4 cell = texelFetch(cells, first + ivec2(column, row), 0);
            sum += cell.rgb;
            shimmer += shimmer_of(cell);
            glow += glow_of(cell);
            filled += float(is_filled(cell));
        }
    }
    float each = 1.0 / max(filled, 1.0);
    vec3 matter = sum * each * (1.0 + RIPPLE_DEPTH * shimmer * each * ripple(vec2(first)));
    // The root keeps a thin wall or a spark visible among many empty cells.
    float cover = sqrt(filled / float(size.x * size.y));

    vec3 light = illumination_at(uv * share_of_light);
    float facing = is_filled(texelFetch(cells, ivec2(first.x, max(first.y - 1, 0)), 0)) ? 0.0 : rim;
    vec3 lit = (matter + facing * (0.4 + matter)) * light + SHEEN * max(light - 1.0, 0.0);
    // What glows needs no light.
    matter = min(mix(lit, matter, min(3.0 * glow * each, 1.0)), 1.0);
    float thickness = smoke_at(uv * share_of_air);
    color = vec4(behind_smoke(matter, thickness * SMOKE_BEFORE_MATTER, light), 1.0) * cover;
#ifndef CLOSE
    color += vec4(behind_smoke(texture(air, uv * share_of_light).rgb, thickness, light), 1.0) * (1.0 - cover);
#endif
}
