// The trails, which have the view's size. Fetching a texel is far quicker in software than filtering.
uniform sampler2D trails;
uniform float opacity;
out vec4 color;

void main() { color = texelFetch(trails, ivec2(gl_FragCoord.xy), 0) * opacity; }
