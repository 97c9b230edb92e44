// Turns a pixel's sums of colour and of cover into light.
#include "render/light.glsl"
uniform usamplerBuffer sums;
uniform int stride, first_pixel, last_row;
uniform float per_unit, mean_cover, radius;
out vec4 color;

const float WHITEST = 0.55, HALF_WHITE_CROWD = 14.0;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(texelFetch(sums, first_pixel + (last_row - pixel.y) * stride + pixel.x));
    vec3 mean = min(sum.rgb / max(sum.a, 1.0), 1.0);
#ifdef LIT
    mean *= min(illumination_at(place_in_light(gl_FragCoord.xy)), 1.0);
#endif
    float cover = sum.a * per_unit;
    // Exposed for the world's mean, so that an even gas is dim however many particles it has, and clumps stand out.
    float crowd = cover / max(2.0 * mean_cover, 0.5);
    float as_discs = smoothstep(0.5, 1.25, radius) * (1.0 - smoothstep(1.0, 3.0, mean_cover));
    float opacity = mix(crowd * inversesqrt(1.0 + crowd * crowd), min(cover, 1.0), as_discs);
    float excess = max(crowd - 2.0, 0.0) * (1.0 - as_discs);
    color = vec4(mix(mean, vec3(1.0), WHITEST * excess / (excess + HALF_WHITE_CROWD)), 1.0) * opacity;
}
