// Moves the sums of the air cells that were stirred into their list, and so leaves every sum 0.
#include "gpu/common.glsl"
#include "gpu/stirring.glsl"

void main()
{
    uint index = own_index();
    if (index >= status.stirring_count) { return; }
    int first = STIR_WORDS * stirrings[index].air_cell;
    for (int i = 0; i < STIR_WORDS; i++) {
        stirrings[index].sums[i] = stir_sums[first + i];
        stir_sums[first + i] = 0u;
    }
}
