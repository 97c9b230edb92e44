// Adds each disc to the sums of the pixels that it covers.
layout(local_size_x = 256) in;
#include "gl/group.glsl"
#include "render/dots.glsl"
layout(std430, binding = 0) readonly buffer Dots { SlDot dots[]; };
layout(std430, binding = 1) buffer Sums { uint sums[]; };
uniform int count, stride, first_pixel;

void main()
{
    if (invocation_index() >= uint(count)) { return; }
    SlDot particle = dots[invocation_index()];
    vec2 center = on_screen(vec2(particle.x, particle.y), particle.motion);
    ivec2 first = max(ivec2(floor(center - radius)), 0);
    ivec2 last = min(ivec2(floor(center + radius)), ivec2(view_size) - 1);
    vec4 full = vec4(color_of(particle.shades), 1.0) * 255.0;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            uvec4 added = uvec4(full * sl_disc_coverage(x + 0.5 - center.x, y + 0.5 - center.y, radius) + 0.5);
            if (added.a == 0u) { continue; }
            int pixel = first_pixel + y * stride + x;
            for (int channel = 0; channel < 4; channel++) { atomicAdd(sums[4 * pixel + channel], added[channel]); }
        }
    }
}
