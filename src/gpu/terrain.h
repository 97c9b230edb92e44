// The GPU's copy of the cells and the air, the particles' way through them, and the effects that come back.
#pragma once
#include "gpu/scent_tables.h"
#include "gpu/swarm.h"

// Starts as {0}. Every call needs the GPU's context to be current.
typedef struct SlGpuTerrain {
    GLuint textures[6];
    int columns, rows; // of the first
    SlGpuBuffer ecology, stir_sums, stirrings;
    SlScentTables scents;
    bool knows_laws; // clear it when they change
    bool has_room_for_heat;
    bool knows_heat;         // the texture has the temperatures of the step before
    SL_ARRAY(float) celsius; // of a band of rows, on their way up
    SlEncounters encounter_list;
    SlStirrings stirring_list;
} SlGpuTerrain;

void sl_terrain_free(SlGpuTerrain *terrain);
// Sends up what changed.
bool sl_terrain_update(SlGpuTerrain *terrain, SlGpu *gpu, const SlLaws *laws, const SlStepInput *input, SlError *err);
// Starts to move a swarm whose forces were added, and to count it into its bins.
void sl_terrain_travel(const SlGpuTerrain *terrain, const SlGpuSwarm *swarm, const SlLaws *laws,
                       const SlStepInput *input);
// Once the swarm has finished. The lists hold until the next call.
bool sl_terrain_read_effects(SlGpuTerrain *terrain, const SlGpuSwarm *swarm, const SlLaws *laws, SlEffects *effects,
                             SlError *err);
