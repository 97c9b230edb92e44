// What the GPU back end's SlDeviceParticles are, for the renderer that draws them.
#pragma once
#include "frame/frame.h"

typedef struct SlDeviceDots {
    SlDeviceParticles base;
    unsigned buffer; // OpenGL's name for the frame's particle_count SlDots, in order of species
    void *fence;     // a GLsync, passed once they are written
} SlDeviceDots;

static inline const SlDeviceDots *sl_device_dots(const SlFrame *frame) { return (const SlDeviceDots *)frame->device; }
