// A rectangle over the whole viewport, showing a part of an image.
uniform vec2 corner, size;
out vec2 uv;

void main()
{
    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = corner + at * size;
    gl_Position = vec4(at * 2.0 - 1.0, 0.0, 1.0);
}
