#include "render/light.glsl"
out vec4 color;

void main() { color = vec4(texture(air, place_in_light(gl_FragCoord.xy)).rgb + dither(gl_FragCoord.xy), 1.0); }
