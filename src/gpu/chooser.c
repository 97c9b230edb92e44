#include "gpu/chooser.h"
#include "gpu/safety_net.h"
#include <string.h>

// A step on the GPU has a fixed cost. The gap keeps a population that swings from moving to and fro.
enum { WORTH_MOVING = 20000, WORTH_STAYING = 10000 };

static bool move_to(SlWorld *world, SlBackend *backend, SlError *err)
{
    return backend && sl_world_set_backend(world, backend, err);
}

static bool open_gpu(SlChooser *chooser, SlError *err)
{
    if (!chooser->gpu) { chooser->gpu = sl_gpu_open(chooser->contexts, err); }
    return chooser->gpu != NULL;
}

static bool move_to_gpu(SlChooser *chooser, SlWorld *world, SlBackendChoice choice, SlError *err)
{
    if (!chooser->checked && !sl_gpu_is_software(chooser->gpu) && !sl_gpu_check(chooser->gpu, err)) { return false; }
    chooser->checked = true;
    SlBackend *backend = sl_gpu_backend_create(chooser->gpu, err);
    if (choice == SL_BACKEND_AUTO) { backend = sl_safety_net_create(backend, &chooser->desc, &chooser->gave_out, err); }
    return move_to(world, backend, err);
}

static bool explain_cpu(const SlError *cause, SlError *err)
{
    return sl_fail(err, "particles are stepped on the CPU: %s", cause->message);
}

// Having no graphics card is nothing to report.
static bool try_gpu(SlChooser *chooser, SlWorld *world, SlError *err)
{
    chooser->unfit = true;
    if (!chooser->contexts.create && !sl_context_has_hardware()) { return true; }
    const bool opened = open_gpu(chooser, err);
    if (opened && sl_gpu_is_software(chooser->gpu)) { return true; }
    chooser->unfit = !opened || !move_to_gpu(chooser, world, SL_BACKEND_AUTO, err);
    return !chooser->unfit || explain_cpu(err, err);
}

bool sl_chooser_apply(SlChooser *chooser, SlWorld *world, SlBackendChoice choice, SlError *err)
{
    if (chooser->gave_out.message[0] && !chooser->unfit && choice == SL_BACKEND_AUTO) {
        chooser->unfit = true;
        return explain_cpu(&chooser->gave_out, err);
    }
    const SlWorldInfo info = sl_world_info(world);
    const bool on_gpu = strcmp(info.backend, "gpu") == 0;
    const bool gains = !chooser->unfit && !(chooser->gpu && sl_gpu_is_software(chooser->gpu)) &&
                       info.particle_count >= (on_gpu ? WORTH_STAYING : WORTH_MOVING);
    if (on_gpu == (choice == SL_BACKEND_AUTO ? gains : choice == SL_BACKEND_GPU)) { return true; }
    if (on_gpu) { return move_to(world, sl_cpu_backend_create(chooser->desc.threads, chooser->desc.simd, err), err); }
    if (choice == SL_BACKEND_AUTO) { return try_gpu(chooser, world, err); }
    return (open_gpu(chooser, err) && move_to_gpu(chooser, world, choice, err)) ||
           sl_fail(err, "cannot step particles on the GPU: %s", err->message);
}

void sl_chooser_close(SlChooser *chooser)
{
    sl_gpu_close(chooser->gpu);
    chooser->gpu = NULL;
}
