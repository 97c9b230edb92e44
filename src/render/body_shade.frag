// From the sums of the heaps: a body's colour, lit by its slope, and how deep inside it a texel lies.
// With FINISHED, the jelly that those make.
#include "render/jelly.glsl"
uniform sampler2D heaps;
uniform float steepness; // turns a difference between neighbours into a slope
out vec4 color;

// A half at the skin. One particle alone stays below that.
float depth_of(float height) { return height / (height + 1.05); }

float depth_at(ivec2 offset)
{
    return depth_of(
        texelFetch(heaps, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(heaps, 0) - 1), 0).a);
}

void main()
{
    vec4 sum = texelFetch(heaps, ivec2(gl_FragCoord.xy), 0);
    float depth = depth_of(sum.a);
    float lit = clamp((depth_at(ivec2(1, -1)) - depth) * steepness, -1.0, 1.0);
    vec3 mean = sum.rgb / max(sum.a, 1e-4);
    color = vec4(mix(mean * (1.0 + 0.35 * lit), vec3(1.0), 0.3 * max(lit, 0.0) * lit), depth);
#ifdef FINISHED
    color = jelly(color);
#endif
}
