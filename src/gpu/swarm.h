// Particles in GPU memory, their bins, and the forces between them.
#pragma once
#include "gpu/device.h"
#include "gpu/plan.h"

enum { SL_GPU_COMMON_SIZE = SL_FIRST_OPTIONAL_COLUMN * sizeof(uint32_t) }; // of a particle with no optional column

// Starts as {.gpu = ...}. Every call needs the GPU's context to be current.
typedef struct SlGpuSwarm {
    SlGpu *gpu;
    SlGpuPlan plan;
    SlCensus census; // that it was made for
    unsigned traits;
    int count, capacity;
    SlColumnSet optional;
    SlGpuBuffer particles, spare; // a step moves them into `spare`, and swaps the two; it is free between steps
    SlGpuBuffer sources, order, bins, rules, uniforms, status;
    SlGpuBuffer creature_laws, triggered;
    SlEncounters triggered_list;
    SlGpuStatus last_status;
    bool sorted; // `bins`, `sources`, `order` and `last_status` are those of the particles
} SlGpuSwarm;

void sl_swarm_free(SlGpuSwarm *swarm);
// Takes on the laws, and makes room for `capacity` particles. On failure the swarm is as good as it was.
// Laws with other columns leave it empty.
bool sl_swarm_prepare(SlGpuSwarm *swarm, const SlLaws *laws, const SlCensus *census, int capacity, SlError *err);
// Adds particles for which there is room.
void sl_swarm_append(SlGpuSwarm *swarm, const SlParticles *particles);
// Does ahead of time what would hold up the first step.
void sl_swarm_warm_up(SlGpuSwarm *swarm);
// Writes them to one of the swarm's two buffers, from the index `first` on.
void sl_swarm_write_to(const SlGpuSwarm *swarm, const SlGpuBuffer *buffer, int first, const SlParticle *particles,
                       int count);
// Reads some from `offset` bytes into any buffer. If one is impossible in this world, the GPU is distrusted.
bool sl_swarm_read_some(SlGpuSwarm *swarm, const SlGpuBuffer *buffer, size_t offset, SlParticle *particles, int count,
                        SlError *err);
// Replaces `particles` with the first `count` of one of the swarm's two buffers.
bool sl_swarm_read_from(SlGpuSwarm *swarm, const SlGpuBuffer *buffer, int count, SlParticles *particles, SlError *err);

// Starts to add the forces to the velocities, and to do what creatures do. Without sand, it also moves the particles
// and counts them into their bins.
SlStepResult sl_swarm_step(SlGpuSwarm *swarm, const SlStepInput *input, SlError *err);
// Right after sl_swarm_step: brings back the particles as they were before it.
void sl_swarm_take_back_step(SlGpuSwarm *swarm);
// Starts to sort particles that were counted into their bins.
void sl_swarm_sort(SlGpuSwarm *swarm);
// Waits for that, and sets `last_status`.
bool sl_swarm_finish(SlGpuSwarm *swarm, SlError *err);
// Then adds the triggers that held to `effects`. Their list holds until the next call.
bool sl_swarm_read_triggered(SlGpuSwarm *swarm, const SlLaws *laws, SlEffects *effects, SlError *err);
