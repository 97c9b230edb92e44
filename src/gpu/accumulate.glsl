// Running totals across a work group.
#include "gpu/common.glsl"
shared uint sums[SL_GROUP_SIZE];

// Leaves in `sums` the total up to and including each invocation's.
void accumulate(int lane, uint sum)
{
    sums[lane] = sum;
    for (int gap = 1; gap < SL_GROUP_SIZE; gap *= 4) {
        barrier();
        for (int other = lane - gap; other >= max(lane - 3 * gap, 0); other -= gap) { sum += sums[other]; }
        barrier();
        sums[lane] = sum;
    }
    barrier();
}
