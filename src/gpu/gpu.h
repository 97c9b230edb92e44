// The back end that steps particles in OpenGL 4.3 compute shaders. Use it from the thread that opened it.
#pragma once
#include "backend/backend.h"
#include "gl/context.h"

// A context and its compiled shaders. It must outlive its back ends; frames may outlive it.
typedef struct SlGpu SlGpu;

// With no `contexts.create` it makes a headless context. Returns NULL with `err` set.
SlGpu *sl_gpu_open(SlContextSource contexts, SlError *err);
void sl_gpu_close(SlGpu *gpu); // Accepts NULL.
bool sl_gpu_is_software(const SlGpu *gpu);

// Returns NULL with `err` set.
SlBackend *sl_gpu_backend_create(SlGpu *gpu, SlError *err);
// A back end checks a sample of its particles against the CPU from time to time. This makes that time now.
void sl_gpu_check_next_step(SlGpu *gpu);

// From now on every use of the GPU fails with `err`. Returns false.
bool sl_gpu_distrust(SlGpu *gpu, const SlError *err);
// Sets `err` to say that it gives other bits than the CPU, and distrusts it.
bool sl_gpu_mismatch(SlGpu *gpu, SlError *err);
// Whether it is distrusted or, since the last call, lacked the memory or a shader for a back end.
bool sl_gpu_take_failure(SlGpu *gpu);
