// Sets the words of a buffer to 0.
layout(local_size_x = 256) in;
#include "gl/group.glsl"
layout(std430, binding = 0) restrict writeonly buffer Words { uint words[]; };
uniform int count;

void main()
{
    if (invocation_index() < uint(count)) { words[invocation_index()] = 0u; }
}
