// Shows the shaded cells as sharp squares, blending only in the one pixel that an edge runs through.
// With CLOSE the air is added here, so that it is smooth where cells are large.
#include "render/light.glsl"
#include "render/smoke.glsl"
uniform sampler2D shaded;
uniform vec2 share_of_air, share_of_light;
uniform vec2 corner, texels_per_pixel, period;
out vec4 color;

void main()
{
    vec2 at = corner + gl_FragCoord.xy * texels_per_pixel;
    at -= floor(at * (1.0 / period)) * period;
    vec2 per_texel = 1.0 / vec2(textureSize(shaded, 0)), edge = floor(at + 0.5);
    color = texture(shaded, (edge + clamp((at - edge) * abs(1.0 / texels_per_pixel), -0.5, 0.5)) * per_texel);
#ifdef CLOSE
    vec2 uv = at * per_texel;
    vec3 behind = behind_smoke(texture(air, uv * share_of_light).rgb, smoke_at(uv * share_of_air),
                               illumination_at(uv * share_of_light));
    color += vec4(behind + dither(gl_FragCoord.xy), 1.0) * (1.0 - color.a);
#endif
}
