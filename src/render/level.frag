// The same level in every channel of every pixel.
uniform float level;
out vec4 color;

void main() { color = vec4(level); }
