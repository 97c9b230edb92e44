// The light that a block of 4 x 4 cells gives off, judged by one cell from each of its rows and columns.
#include "render/sand_cell.glsl"
out vec4 color;

vec3 light(ivec2 offset)
{
    vec4 cell = texelFetch(cells, min(ivec2(gl_FragCoord.xy) * 4 + offset, textureSize(cells, 0) - 1), 0);
    return cell.rgb * glow_of(cell);
}

void main()
{
    color = vec4(0.25 * (light(ivec2(1, 0)) + light(ivec2(3, 1)) + light(ivec2(0, 2)) + light(ivec2(2, 3))), 0.0);
}
