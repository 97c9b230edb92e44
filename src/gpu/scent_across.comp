// The second half: one group for each row of the tables sums along it.
#include "gpu/accumulate.glsl"
#include "gpu/ecology.glsl"
#define MOST_ROWS arguments[1] // of any table

void main()
{
    SlGpuScent table = scents[min(int(group_index()) / MOST_ROWS, SL_KINDS - 1)];
    int lane = int(gl_LocalInvocationID.x), row = int(group_index()) % MOST_ROWS;
    int size = own_index() < range.y && table.is_stale != 0 && row <= table.rows ? table.columns + 1 : 0;
    int share = (size + SL_GROUP_SIZE - 1) / SL_GROUP_SIZE, first = scent_row(table, row);
    int begin = first + lane * share, end = min(begin + share, first + size), own = 0;
    for (int i = begin; i < end; i++) { own += scent_sums[i]; }
    accumulate(lane, own);
    int sum = int(sums[lane]) - own;
    for (int i = begin; i < end; i++) {
        sum += scent_sums[i];
        scent_sums[i] = sum;
    }
}
