// For each air cell its four sums, and the list of those that are stirred, as world/backend.h has it.
struct Stirring {
    int air_cell;
    uint sums[4];
};
layout(std430, binding = 6) restrict buffer StirSums { uint stir_sums[]; };
layout(std430, binding = 7) restrict buffer Stirrings { Stirring stirrings[]; };
