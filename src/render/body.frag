// Translucent jelly inside a bright skin, with a faint light around it.
uniform sampler2D shaded;
uniform vec2 per_pixel;
uniform float sharpness; // the pixels in which the depth would change by 1 at the skin
out vec4 color;

void main()
{
    vec4 body = texture(shaded, gl_FragCoord.xy * per_pixel);
    float inside = clamp((body.a - 0.5) * sharpness + 0.5, 0.0, 1.0);
    float skin = clamp(1.0 - (body.a - 0.5) * 7.0, 0.0, 1.0);
    float opacity = 0.42 + 0.5 * skin * skin + 1.6 * max(body.a - 0.75, 0.0);
    color = vec4(body.rgb, 1.0) * mix(0.8 * body.a * body.a, opacity, inside);
}
