// A smooth heap of a particle's colour. Where the heaps of neighbours add up high enough, they are one body.
flat in vec4 place, tint;
out vec4 color;

void main()
{
    vec2 away = (gl_FragCoord.xy - place.xy) * place.w;
    float height = max(1.0 - dot(away, away), 0.0);
    color = vec4(tint.rgb, 1.0) * (height * height * height);
}
