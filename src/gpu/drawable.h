// Buffers that frames borrow, so that particles are drawn without leaving the GPU.
#pragma once
#include "gpu/device.h"
#include "world/device_dots.h"

struct SlDrawable {
    SlDeviceDots dots;
    SlOwners owners; // the GPU, and at most one frame
    SlGpuBuffer buffer;
};

// One that no frame holds, with room for `count` particles. NULL where all are held or memory is short; the frame then
// gets its particles through the host.
SlDrawable *sl_drawable_find(SlGpu *gpu, int count);
// Gives it to a frame, once the commands that fill it were issued.
void sl_drawable_lend(SlDrawable *drawable, SlFrame *frame);
void sl_drawables_release(SlGpu *gpu);
