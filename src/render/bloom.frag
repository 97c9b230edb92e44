// Four linear samples, which together weigh sixteen texels.
uniform sampler2D source;
uniform vec2 reach;
in vec2 uv;
out vec4 color;

void main()
{
    vec2 across = vec2(reach.x, -reach.y);
    color = 0.25 * (texture(source, uv - reach) + texture(source, uv + reach) + texture(source, uv - across) +
                    texture(source, uv + across));
}
