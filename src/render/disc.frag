// A flat disc. RELIEF rounds it and gives it its halo, and LIMBS makes it a trunk with a pair of fins or wings.
#include "dual/dot.h"
flat in vec4 place, tint;
out vec4 color;

#ifndef RELIEF
void main()
{
    vec2 away = gl_FragCoord.xy - place.xy;
    color = vec4(tint.rgb, 1.0) * sl_disc_coverage(away.x, away.y, place.z);
}
#else
flat in vec4 pose;
const float HALO_REACH = 2.3; // in radii
const vec2 GLEAM = vec2(-0.34, 0.42);

#ifdef LIMBS
flat in vec4 trunk, limbs;
flat in float bluntness;

// The way to a point from the figure's skeleton, and the figure's radius there, all in radii.
vec3 from_skeleton(vec2 away)
{
    vec2 ahead = pose.xy, aside = vec2(-ahead.y, ahead.x), at = vec2(dot(away, ahead), dot(away, aside));
    float behind = max(0.8 - at.x, 0.0);
    at.y += pose.w * behind * (0.09 * behind - 0.1);
    float along = clamp(at.x, trunk.x, trunk.y), share = (along - trunk.x) / (trunk.y - trunk.x);
    vec3 nearest = vec3(min(at.x - along, (at.x - along) * bluntness), at.y,
                        mix(trunk.z, trunk.w, share * share * (3.0 - 2.0 * share)));

    vec2 limb = vec2(limbs.y - limbs.x, at.y < 0.0 ? -limbs.z : limbs.z), from_root = vec2(at.x - limbs.x, at.y);
    share = clamp(dot(from_root, limb) / dot(limb, limb), 0.0, 1.0);
    vec3 other = vec3(from_root - limb * share, limbs.w * (1.0 - 0.8 * share));
    if (other.z - length(other.xy) > nearest.z - length(nearest.xy)) { nearest = other; }
    return vec3(ahead * nearest.x + aside * nearest.y, nearest.z);
}
#else
vec3 from_skeleton(vec2 away) { return vec3(away, 1.0); }
#endif

void main()
{
    vec2 away = (gl_FragCoord.xy - place.xy) * place.w;
    vec3 flesh = from_skeleton(away);
    float cover = sl_disc_coverage(flesh.x * place.z, flesh.y * place.z, flesh.z * place.z);
    vec2 slope = flesh.xy / max(flesh.z, 0.01), from_gleam = slope - GLEAM;
    float turned = min(dot(from_gleam, from_gleam), 2.0), gleam = max(1.0 - 4.0 * turned, 0.0);
    vec3 rounded = mix(tint.rgb * (1.0 + 0.3 * (dot(GLEAM, GLEAM) - turned)), vec3(1.0), 0.45 * gleam * gleam);
    // What shines has no dark side, and a white heart.
    vec3 shining = mix(tint.rgb, vec3(1.0), 0.75 * max(1.0 - dot(slope, slope), 0.0));
    float shine = sqrt(tint.a), halo = max(1.0 - dot(away, away) * (1.0 / (HALO_REACH * HALO_REACH)), 0.0);
    vec3 skin = mix(mix(tint.rgb, rounded, pose.z), shining, shine);
    color = vec4(skin, 1.0) * cover + vec4(tint.rgb, 0.4) * (0.7 * shine * halo * halo * halo * (1.0 - cover));
}
#endif
