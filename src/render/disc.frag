#include "dual/dot.h"
uniform float radius;
flat in vec2 center;
flat in vec3 tint;
out vec4 color;

void main()
{
    vec2 away = gl_FragCoord.xy - center;
    color = vec4(tint, 1.0) * sl_disc_coverage(away.x, away.y, radius);
}
