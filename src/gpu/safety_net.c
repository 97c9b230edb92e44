#include "gpu/safety_net.h"
#include <stdlib.h>

typedef struct Net {
    SlBackend interface;
    SlBackend *inner;
    SlWorldDesc desc;
    const SlLaws *laws; // NULL until a world is loaded
    SlError *reason;
    bool has_caught;
} Net;

static SlBackend *inner_of(const SlBackend *backend) { return ((const Net *)backend)->inner; }

// The particles keep their indexes, so the call that failed with `err` can be made again as it was.
static bool hand_over(SlBackend *backend, const SlError *err)
{
    Net *net = (Net *)backend;
    if (net->has_caught || !net->laws) { return false; }
    SlError ignored; // the first failure is the one to report
    SlParticles copy = {0};
    const SlParticles *particles = net->inner->read(net->inner, &ignored);
    if (!particles || !sl_particles_reserve(&copy, particles->count, &ignored)) { return false; }
    for (; copy.count < particles->count; copy.count++) {
        sl_particles_set(&copy, copy.count, sl_particles_get(particles, copy.count));
    }
    SlBackend *cpu = sl_cpu_backend_create(net->desc.threads, net->desc.simd, &ignored);
    net->has_caught = cpu && cpu->load(cpu, net->laws, &copy, &ignored);
    sl_particles_free(&copy);
    SlBackend *unused = net->has_caught ? net->inner : cpu;
    if (unused) { unused->destroy(unused); }
    if (!net->has_caught) { return false; }
    net->inner = cpu;
    net->interface.name = cpu->name;
    *net->reason = *err;
    return true;
}

// Calls a method of the inner back end, and once more if that fails and the CPU takes over.
#define TRY(method, ...)                                                                                               \
    (inner_of(backend)->method(inner_of(backend), __VA_ARGS__) ||                                                      \
     (hand_over(backend, err) && inner_of(backend)->method(inner_of(backend), __VA_ARGS__)))

static bool load(SlBackend *backend, const SlLaws *laws, SlParticles *particles, SlError *err)
{
    if (!TRY(load, laws, particles, err)) { return false; }
    ((Net *)backend)->laws = laws;
    return true;
}

static SlStepResult begin_step(SlBackend *backend, const SlStepInput *input, SlError *err)
{
    const SlStepResult result = inner_of(backend)->begin_step(inner_of(backend), input, err);
    return result == SL_STEP_FAILED && hand_over(backend, err)
               ? inner_of(backend)->begin_step(inner_of(backend), input, err)
               : result;
}

static bool finish_step(SlBackend *backend, SlEffects *effects, SlError *err)
{
    return inner_of(backend)->finish_step(inner_of(backend), effects, err);
}

static bool change(SlBackend *backend, const SlChanges *changes, SlError *err) { return TRY(change, changes, err); }

static bool push(SlBackend *backend, const SlBrush *brush, SlError *err) { return TRY(push, brush, err); }

static bool find(SlBackend *backend, const SlBrush *brush, SlBuffer *indexes, SlError *err)
{
    return TRY(find, brush, indexes, err);
}

static bool describe(SlBackend *backend, SlFrame *frame, bool drawable, SlError *err)
{
    return TRY(describe, frame, drawable, err);
}

static int count(const SlBackend *backend) { return inner_of(backend)->count(inner_of(backend)); }

static const SlParticles *read_particles(SlBackend *backend, SlError *err)
{
    return inner_of(backend)->read(inner_of(backend), err);
}

static void destroy(SlBackend *backend)
{
    inner_of(backend)->destroy(inner_of(backend));
    free(backend);
}

SlBackend *sl_safety_net_create(SlBackend *inner, const SlWorldDesc *desc, SlError *reason, SlError *err)
{
    if (!inner) { return NULL; }
    Net *net = malloc(sizeof *net);
    if (!net) {
        inner->destroy(inner);
        sl_fail(err, "not enough memory");
        return NULL;
    }
    *net = (Net){.interface = {inner->name, destroy, load, count, read_particles, begin_step, finish_step, change, push,
                               find, describe},
                 .inner = inner,
                 .desc = *desc,
                 .reason = reason};
    return &net->interface;
}
