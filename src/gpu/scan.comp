// One group for each row: turns its bins' counts into the places of their first sources, and clears the counts.
// Rows claim their room in any order, so no group waits for another.
#include "gpu/accumulate.glsl"
layout(std430, binding = 1) restrict buffer Bins { uvec4 bins[]; };
layout(std430, binding = 3) restrict writeonly buffer Sources { uvec2 sources[]; };

shared uint first_source, crowd;

uint total_of(uvec4 counts) { return counts.x + counts.y + counts.z + counts.w; }

// The force loop reads sources in aligned batches, so a row ends with enough of them that exert no force.
void claim_room(int row, uint count)
{
    uint room = (count + SL_BATCH) & ~1u;
    first_source = atomicAdd(status.source_count, room);
    bins[lead_of(row) / 4] = uvec4(first_source - atomicAdd(status.particle_count, count));
    for (uint i = count; i < room; i++) { sources[first_source + i] = NO_SOURCE; }
}

int span_in(int row)
{
    int grid = world.grid_count - 1;
    while (grids[grid].first_row > row) { grid--; }
    return grids[grid].span;
}

void main()
{
    int row = int(group_index()), lane = int(gl_LocalInvocationID.x);
    int row_size = world.stride / 4, share = (row_size + SL_GROUP_SIZE - 1) / SL_GROUP_SIZE;
    int begin = row * row_size + lane * share, end = min(begin + share, (row + 1) * row_size);
    int counts = first_count() / 4;
    uint own = 0u;
    for (int i = begin; i < end; i++) { own += total_of(bins[counts + i]); }
    if (lane == 0) { crowd = 0u; }
    accumulate(lane, own);

    uint before = sums[lane] - own;
    if (own > 0u) { atomicMax(crowd, sums[min(lane + span_in(row) / (4 * share) + 1, SL_GROUP_SIZE - 1)] - before); }
    if (lane == 0) { claim_room(row, sums[SL_GROUP_SIZE - 1]); }
    barrier();
    if (lane == 0) { atomicMax(status.crowd, crowd); }
    uint next = first_source + before;
    for (int i = begin; i < end; i++) {
        uvec4 count = bins[counts + i];
        bins[i] = next + uvec4(0u, count.x, count.x + count.y, count.x + count.y + count.z);
        next += total_of(count);
        if (count != uvec4(0u)) { bins[counts + i] = uvec4(0u); }
    }
}
