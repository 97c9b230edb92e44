// Translucent jelly inside a bright skin, with a faint light around it. From a colour and a depth, which is a half at
// the skin.
uniform float sharpness; // the pixels in which the depth would change by 1 there

vec4 jelly(vec4 body)
{
    float inside = clamp((body.a - 0.5) * sharpness + 0.5, 0.0, 1.0);
    float skin = clamp(1.0 - (body.a - 0.5) * 7.0, 0.0, 1.0);
    float opacity = min(0.64 + 0.4 * skin * skin + 1.6 * max(body.a - 0.75, 0.0), 1.0);
    return vec4(body.rgb, 1.0) * mix(0.8 * body.a * body.a, opacity, inside);
}
