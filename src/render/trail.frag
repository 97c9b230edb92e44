// The trails, which have the view's size. Fetching a texel is far quicker in software than filtering.
uniform sampler2D trails;
out vec4 color;

const float OPACITY = 0.6;

void main() { color = texelFetch(trails, ivec2(gl_FragCoord.xy), 0) * OPACITY; }
