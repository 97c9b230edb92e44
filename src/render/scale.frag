uniform sampler2D source;
uniform vec2 gain_and_offset;
in vec2 uv;
out vec4 color;

void main() { color = texture(source, uv) * gain_and_offset.x + gain_and_offset.y; }
