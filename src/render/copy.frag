// Mesa's software has a path for exactly this, several times as quick as for any shader that does more.
uniform sampler2D image;
in vec2 uv;
out vec4 color;

void main() { color = texture(image, uv); }
