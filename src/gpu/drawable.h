// Buffers that frames borrow, so that particles are drawn without leaving the GPU.
#pragma once
#include "frame/device_dots.h"
#include "gpu/device.h"

struct SlDrawable {
    SlDeviceDots dots;
    SlRefCount ref_count; // the GPU, and at most one frame
    SlGpuBuffer buffer;
};

// One that no frame holds, with room for `count` particles. NULL where all are held or memory is short; the frame then
// gets its particles through the host.
SlDrawable *sl_drawable_find(SlGpu *gpu, int count);
// Gives it to a frame, once the commands that fill it were issued.
void sl_drawable_lend(SlDrawable *drawable, SlFrame *frame);
void sl_drawables_release(SlGpu *gpu);
