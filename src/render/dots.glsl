// What sl_dots_set_uniforms gives.
#include "dual/dot.h"
uniform sampler2D palette;
uniform int shade_mask;
uniform float radius, zoom, lag;
uniform vec2 corner, view_size;

vec2 velocity_of(uint motion) { return uintBitsToFloat(uvec2(motion << 16, motion & 0xffff0000u)); }
vec2 on_screen(vec2 position, uint motion) { return (position - lag * velocity_of(motion) - corner) * zoom; }
vec3 color_of(uint shades) { return texelFetch(palette, ivec2(shades & 255u, int(shades >> 8) & shade_mask), 0).rgb; }
