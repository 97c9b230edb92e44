// For each air cell its sums, and the list of those that are stirred, as backend/backend.h has it. The count comes first;
// each of the other three takes two words, the low one first.
const int STIR_WORDS = 7, STIR_AMOUNT = 1, STIR_VX = 3, STIR_VY = 5;
struct Stirring {
    int air_cell;
    uint sums[STIR_WORDS];
};
layout(std430, binding = 6) restrict buffer StirSums { uint stir_sums[]; };
layout(std430, binding = 7) restrict buffer Stirrings { Stirring stirrings[]; };
