#include "gpu/drawable.h"
#include "dual/dot.h"
#include <stdlib.h>

static void release(SlDeviceParticles *particles)
{
    SlDrawable *drawable = (SlDrawable *)particles;
    if (sl_ref_count_drop(&drawable->ref_count)) { free(drawable); }
}

SlDrawable *sl_drawable_find(SlGpu *gpu, int count)
{
    for (int i = 0; i < SL_GPU_DRAWABLES; i++) {
        if (!gpu->drawables[i]) {
            gpu->drawables[i] = malloc(sizeof(SlDrawable));
            if (!gpu->drawables[i]) { return NULL; }
            *gpu->drawables[i] = (SlDrawable){.dots.base.release = release, .ref_count = 1};
        }
        SlDrawable *drawable = gpu->drawables[i];
        if (drawable->ref_count > 1) { continue; }
        SlError err;
        if (sl_gpu_reserve(gpu, &drawable->buffer, (size_t)count * sizeof(SlDot), 0, &err)) { return drawable; }
        gpu->was_lacking = false; // the back end does without
        return NULL;
    }
    return NULL;
}

void sl_drawable_lend(SlDrawable *drawable, SlFrame *frame)
{
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    glDeleteSync(drawable->dots.fence);
    drawable->dots.fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush(); // another context would wait for ever for a fence that was not sent
    drawable->dots.buffer = drawable->buffer.name;
    sl_ref_count_add(&drawable->ref_count);
    frame->device = &drawable->dots.base;
}

void sl_drawables_release(SlGpu *gpu)
{
    for (int i = 0; i < SL_GPU_DRAWABLES && gpu->drawables[i]; i++) { release(&gpu->drawables[i]->dots.base); }
}
