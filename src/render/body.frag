#include "render/jelly.glsl"
uniform sampler2D shaded;
uniform vec2 per_pixel;
out vec4 color;

void main() { color = jelly(texture(shaded, gl_FragCoord.xy * per_pixel)); }
