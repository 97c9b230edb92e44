// A point, or with no margin around the view, one corner of a square.
#include "render/dots.glsl"
uniform float margin;
layout(location = 0) in vec2 position;
layout(location = 1) in uint shades;
flat out vec2 center;
flat out vec3 tint;

void main()
{
    center = on_screen(position);
    center.y = view_size.y - center.y;
    tint = color_of(shades);
    gl_PointSize = 2.0 * radius + 1.0;
    vec2 offset = margin > 0.0 ? vec2(margin) : (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * gl_PointSize;
    gl_Position = vec4((center + offset) / (view_size + 2.0 * margin) * 2.0 - 1.0, 0.0, 1.0);
}
