#include "dual/dot.h"
flat in vec4 place, tint, pose;
out vec4 color;

void main()
{
    vec2 away = gl_FragCoord.xy - place.xy;
    away -= pose.xy * clamp(dot(away, pose.xy) * pose.z, -1.0, 1.0);
    color = vec4(tint.rgb, 1.0) * sl_disc_coverage(away.x, away.y, place.z);
}
