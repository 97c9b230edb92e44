// What sl_dots_set_uniforms gives.
#include "dual/dot.h"
uniform sampler2D palette;
uniform int shade_shift;
uniform float radius, zoom;
uniform vec2 corner, view_size;

vec2 on_screen(vec2 position) { return (position - corner) * zoom; }
vec3 color_of(uint shades) { return texelFetch(palette, ivec2((shades >> shade_shift) & 255u, 0), 0).rgb; }
