uniform vec2 view_size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 center_and_axis;
layout(location = 2) in vec4 box;
layout(location = 3) in vec4 straight_color;
noperspective out vec2 local; // from the centre along the box's own axes, or the place in the atlas
flat out vec4 shape, tint;

void main()
{
    vec2 away = position - center_and_axis.xy, axis = center_and_axis.zw;
    local = vec2(dot(away, axis), away.y * axis.x - away.x * axis.y);
    shape = box;
    tint = vec4(straight_color.rgb, 1.0) * straight_color.a;
    gl_Position = vec4(position / view_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
