// The trails of the last view, as this one sees them.
uniform sampler2D trails;
uniform vec2 center; // of this view, in the last
uniform float scale;
in vec2 uv;
out vec4 color;

void main()
{
    vec2 before = center + (uv - 0.5) * scale;
    color = texture(trails, before) * float(before == clamp(before, 0.0, 1.0));
}
