// The second half: one group for each row of the tables sums along it.
#include "gpu/accumulate.glsl"
#include "gpu/ecology.glsl"

void main()
{
    int lane = int(gl_LocalInvocationID.x), size = own_index() < range.y ? ecology.columns + 1 : 0;
    int share = (size + SL_GROUP_SIZE - 1) / SL_GROUP_SIZE, first = int(group_index()) * size;
    int begin = first + lane * share, end = min(begin + share, first + size), own = 0;
    for (int i = begin; i < end; i++) { own += scent_sums[i]; }
    accumulate(lane, own);
    int sum = int(sums[lane]) - own;
    for (int i = begin; i < end; i++) {
        sum += scent_sums[i];
        scent_sums[i] = sum;
    }
}
