// A point, or with no margin around the view, one corner of a square: for a particle's figure, its streak (STREAKS), or
// its share of a body (BODIES).
#include "render/dots.glsl"
#include "render/light.glsl"
uniform vec4 styles[64]; // size, shine, body on screen, and figure
uniform float margin, shrink, dimness, stroke, streak_scale, longest_streak;
uniform vec2 target_size;
layout(location = 0) in vec2 position;
layout(location = 1) in uvec2 bits; // the shades and the motion
flat out vec4 place;                // the centre, the radius, and its inverse
flat out vec4 tint;                 // and the shine
#if defined(RELIEF) || defined(STREAKS)
flat out vec4
    pose; // the heading, how round it looks, and how far it bends. Of a streak: its half, and 1 / that squared
#endif

const float FIGURE_REACH = 2.3; // in radii, for limbs and halos
const float STREAK_WIDTH = 0.8;
const int DISC = 1, DROP = 2, FISH = 4, BIRD = 5;

#ifdef LIMBS
// In radii, with x ahead. A trunk has its back and front, and its radius at each. A pair of limbs has its root on the
// axis, its tip, and its radius at the root.
flat out vec4 trunk, limbs;
flat out float bluntness; // of the nose: 1 is round
const vec4 TRUNKS[] = vec4[](vec4(0.0, 0.001, 1.0, 1.0), vec4(0.0, 0.001, 1.0, 1.0), vec4(-2.0, 1.2, 0.08, 0.95),
                             vec4(-1.2, 1.2, 0.75, 0.75), vec4(-1.4, 0.5, 0.2, 0.72), vec4(-1.3, 0.9, 0.15, 0.5));
const vec4 LIMB_PAIRS[] = vec4[](vec4(0.0, 0.1, 0.0, 0.0), vec4(0.0, 0.1, 0.0, 0.0), vec4(1.0, 0.0, 0.0, 0.0),
                                 vec4(0.0, 0.1, 0.0, 0.0), vec4(-1.25, -2.05, 0.7, 0.34), vec4(0.5, -0.7, 2.0, 0.55));
#endif

void main()
{
    vec4 style = styles[bits.x & 255u];
    vec2 center = on_screen(position, bits.y), velocity = velocity_of(bits.y) * vec2(1.0, -1.0);
    center.y = view_size.y - center.y;
    float size = max(radius * style.x, 0.5), reach = size;
    vec3 light = min(illumination_at(place_in_light(center)), 1.15);
    tint = vec4(min(color_of(bits.x) * mix(vec3(1.0), light, style.y > 0.0 ? 0.0 : dimness), 1.0), style.y);

#if defined(BODIES)
    center /= shrink;
    size = reach = style.z / shrink;
    if (size == 0.0) { center = -target_size - 4.0 * margin; } // where it is clipped
#elif defined(STREAKS)
    vec2 way = velocity * streak_scale;
    way *= 0.5 * min(1.0, longest_streak / max(length(way), 1e-6));
    center -= way;
    size *= STREAK_WIDTH;
    reach = size + max(abs(way.x), abs(way.y));
    pose = vec4(way, 1.0 / max(dot(way, way), 1e-6), 0.0);
#elif defined(RELIEF)
    int figure = int(style.w);
    float speed = length(velocity), beat = sin(6.2832 * (stroke * 2.0 + float(bits.x >> 16) * 0.618));
    // Those that rest face every way.
    float rest = float(bits.x >> 16) * 2.4;
    vec2 heading = speed > 1e-6 ? velocity / speed : vec2(cos(rest), sin(rest));
    beat *= speed / (speed + 0.2);
    pose =
        vec4(heading, figure == DISC ? 0.0 : smoothstep(2.5, 6.0, size), figure == DROP || figure == FISH ? beat : 0.0);
    if (figure >= DROP || style.y > 0.0) { reach *= FIGURE_REACH; }
#ifdef LIMBS
    trunk = TRUNKS[figure];
    limbs = LIMB_PAIRS[figure];
    bluntness = figure == FISH ? 0.45 : 1.0;
    if (figure == BIRD) { limbs.yz += vec2(0.5, 0.35) * (beat - vec2(0.0, 0.7)); }
#endif
#endif

    place = vec4(center, size, 1.0 / max(size, 1e-6));
    gl_PointSize = 2.0 * reach + 1.0;
    vec2 offset = margin > 0.0 ? vec2(margin) : (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * gl_PointSize;
    gl_Position = vec4((center + offset) / (target_size + 2.0 * margin) * 2.0 - 1.0, 0.0, 1.0);
}
