// The particles over their own light, so that each keeps its colour.
uniform sampler2D particles, light;
uniform float gain;
in vec2 uv;
out vec4 color;

// How soon the light levels off: inside a clump it must stay darker than the particles.
const float DAMPING = 1.6;

void main()
{
    vec4 front = texture(particles, uv);
    vec4 glow = texture(light, uv) * gain;
    color = front + vec4(glow.rgb / (1.0 + DAMPING * glow.a) * (1.0 - front.a), 0.0);
}
