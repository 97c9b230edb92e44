#include "gpu/sample.h"
#include "cpu/host_habitat.h"
#include "life/plain.h"

enum { IS_AFTER, WRAPS }; // the pass's arguments

void sl_sample_free(SlSampleCheck *check)
{
    sl_gpu_free(&check->message);
    sl_particles_free(&check->neighbours);
    sl_scents_free(&check->scents);
}

static bool run_pass(const SlSampleCheck *check, SlGpuSwarm *swarm, bool is_after, SlGpuSample *sample, SlError *err)
{
    const SlPassInput input = {{0, check->message.name, swarm->particles.name, swarm->spare.name},
                               {[IS_AFTER] = is_after, [WRAPS] = swarm->traits >> SL_WRAP & 1}};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, swarm->uniforms.name);
    sl_gpu_run(swarm->gpu, SL_PASS_SAMPLE, &input, swarm->count);
    return sl_gpu_read(swarm->gpu, &check->message, 0, sample, sizeof *sample, err);
}

static bool draw_sample(SlSampleCheck *check, SlGpuSwarm *swarm, SlGpuSample *sample, SlError *err)
{
    if (!sl_gpu_compile(swarm->gpu, SL_PASS_SAMPLE, 0, err) ||
        !sl_gpu_reserve(swarm->gpu, &check->message, sizeof *sample, 0, err)) {
        return false;
    }
    memset(sample, 0xff, sizeof *sample); // no particle has such bits, so a pass that does nothing is found out
    sample->neighbour_count = 0;
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) { sample->indexes[i] = sl_random(0, check->draws++) % (uint)swarm->count; }
    for (int i = 0; i < SL_MAX_SPECIES; i++) { sample->reaches[i] = swarm->plan.uniforms.kinds[i].reach; }
    sl_gpu_write(&check->message, 0, sample, sizeof *sample);
    if (!run_pass(check, swarm, false, sample, err)) { return false; }
    bool is_possible = sample->neighbour_count <= (uint)swarm->count;
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) { is_possible &= sl_swarm_can_hold(swarm, sample->before[i]); }
    return is_possible ? sl_swarm_read_from(swarm, &swarm->spare, (int)sample->neighbour_count, &check->neighbours, err)
                       : sl_gpu_mismatch(swarm->gpu, err);
}

static bool predict_travel(SlSampleCheck *check, const SlLaws *laws, const SlStepInput *input, SlError *err)
{
    if (!sl_scents_update(&check->scents, &laws->ecology, input->sand, true, 1, sl_simd_best(), err)) { return false; }
    const SlHostHabitat habitat = {&laws->ecology, *input->sand, check->scents};
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        const SlParticle old = check->expected[i];
        const SlMotion motion = sl_travel(&habitat, old.species, old.id, sl_vector(old.x, old.y),
                                          sl_vector(old.vx, old.vy), input->escape_key);
        check->expected[i] = (SlParticle){
            motion.x.position, motion.y.position, motion.x.velocity, motion.y.velocity, old.id, old.species};
        check->expected_meets[i] = sl_choose_meet(&habitat, old.species, old.id, motion, input->meet_key);
    }
    return true;
}

bool sl_sample_predict(SlSampleCheck *check, SlGpuSwarm *swarm, const SlLaws *laws, const SlStepInput *input,
                       SlError *err)
{
    SlGpuSample sample;
    if (!draw_sample(check, swarm, &sample, err)) { return false; }
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        const SlParticle pushed =
            sl_plain_accelerate(&laws->table, &check->neighbours, sl_host_particle(sample.before[i]));
        check->expected[i] = input->sand ? pushed : sl_plain_move(&laws->table, pushed);
        check->expected_meets[i] = SL_NOTHING;
    }
    return !input->sand || predict_travel(check, laws, input, err);
}

static bool same_bits(float a, float b) { return floatBitsToUint(a) == floatBitsToUint(b); }

static bool same_particle(SlParticle a, SlParticle b)
{
    return same_bits(a.x, b.x) && same_bits(a.y, b.y) && same_bits(a.vx, b.vx) && same_bits(a.vy, b.vy) &&
           a.id == b.id && a.species == b.species;
}

static int meet_of(const SlEffects *effects, uint32_t id)
{
    for (int i = 0; i < effects->encounter_count; i++) {
        if (effects->encounters[i].id == id) { return effects->encounters[i].meet; }
    }
    return SL_NOTHING;
}

bool sl_sample_compare(SlSampleCheck *check, SlGpuSwarm *swarm, const SlEffects *effects, SlError *err)
{
    SlGpuSample sample = {0};
    if (!run_pass(check, swarm, true, &sample, err)) { return false; }
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        if (!same_particle(sl_host_particle(sample.after[i]), check->expected[i]) ||
            meet_of(effects, check->expected[i].id) != check->expected_meets[i]) {
            return sl_gpu_mismatch(swarm->gpu, err);
        }
    }
    return true;
}
