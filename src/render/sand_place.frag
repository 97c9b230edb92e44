// Shows the shaded cells as sharp squares, blending only in the one pixel that an edge runs through.
uniform sampler2D shaded;
uniform vec2 corner, texels_per_pixel, period;
out vec4 color;

void main()
{
    vec2 at = corner + gl_FragCoord.xy * texels_per_pixel;
    at -= floor(at * (1.0 / period)) * period;
    vec2 edge = floor(at + 0.5);
    at = edge + clamp((at - edge) * abs(1.0 / texels_per_pixel), -0.5, 0.5);
    color = texture(shaded, at * (1.0 / vec2(textureSize(shaded, 0))));
}
