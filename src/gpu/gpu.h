// The back end that steps particles in OpenGL 4.3 compute shaders. Use it from the thread that opened it.
#pragma once
#include "gl/context.h"
#include "world/backend.h"

// A context and its compiled shaders. It must outlive its back ends; frames may outlive it.
typedef struct SlGpu SlGpu;

// With no `contexts.create` it makes a headless context. Returns NULL with `err` set.
SlGpu *sl_gpu_open(SlContextSource contexts, SlError *err);
void sl_gpu_close(SlGpu *gpu); // Accepts NULL.
bool sl_gpu_is_software(const SlGpu *gpu);

// Returns NULL with `err` set.
SlBackend *sl_gpu_backend_create(SlGpu *gpu, SlError *err);
// Steps a few tiny worlds here and on the CPU, and fails unless both give the same bits.
bool sl_gpu_check(SlGpu *gpu, SlError *err);
