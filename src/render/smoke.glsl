// Smoke, which takes the colour of the light that falls on it.
uniform sampler2D smoke;

const vec3 SMOKE_COLOR = vec3(0.50, 0.50, 0.55);
const float SMOKE_OPACITY = 0.65, SEEN_THROUGH = 0.3;

#ifdef SMOKE
float smoke_at(vec2 place) { return texture(smoke, place).r; }
#else
float smoke_at(vec2 place) { return 0.0; }
#endif

vec3 behind_smoke(vec3 color, float thickness, vec3 light)
{
    return mix(color, min(SMOKE_COLOR * light * max(light, 1.0) + SEEN_THROUGH * color, 1.0),
               thickness * SMOKE_OPACITY);
}
