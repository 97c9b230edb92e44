#include "gpu/sample.h"
#include "cpu/creatures.h"
#include "cpu/host_habitat.h"
#include "dual/particle_motion.h"
#include "life/plain.h"
#include "life/runs.h"
#include <math.h>

enum { IS_AFTER, WRAPS }; // the pass's arguments

void sl_sample_free(SlSampleCheck *check)
{
    sl_gpu_free(&check->message);
    sl_particles_free(&check->neighbours);
    sl_scents_free(&check->scents);
}

// Fills `sampled` with the sample as it was before the step, and if `is_after` then as it is now.
static bool run_pass(const SlSampleCheck *check, SlGpuSwarm *swarm, bool is_after, SlParticle *sampled, SlError *err)
{
    const SlPassInput input = {{0, check->message.name, swarm->particles.name, swarm->spare.name},
                               {[IS_AFTER] = is_after, [WRAPS] = swarm->traits >> SL_WRAP & 1}};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, swarm->uniforms.name);
    sl_gpu_run(swarm->gpu, SL_PASS_SAMPLE, &input, swarm->count);
    return sl_swarm_read_some(swarm, &check->message, sizeof(SlGpuSample), sampled, (1 + is_after) * SL_SAMPLE_SIZE,
                              err);
}

static bool draw_sample(SlSampleCheck *check, SlGpuSwarm *swarm, const SlLaws *laws, SlParticle before[SL_SAMPLE_SIZE],
                        SlError *err)
{
    struct {
        SlGpuSample chosen;
        SlParticle sampled[2 * SL_SAMPLE_SIZE];
    } message;
    if (!sl_gpu_compile(swarm->gpu, SL_PASS_SAMPLE, 0, err) ||
        !sl_gpu_reserve(swarm->gpu, &check->message, sizeof message, 0, err)) {
        return false;
    }
    memset(&message, 0xff, sizeof message); // no particle has such bits, so a pass that does nothing is found out
    SlGpuSample *chosen = &message.chosen;
    chosen->neighbour_count = 0;
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) { chosen->indexes[i] = sl_random(0, check->draws++) % (uint)swarm->count; }
    for (int i = 0; i < SL_MAX_SPECIES; i++) {
        chosen->reaches[i] = SL_MAX(sl_gpu_reach(&swarm->plan, i), sl_laws_creature_reach(laws, i) + SL_REACH_SLACK);
    }
    sl_gpu_write(&check->message, 0, &message, sizeof message);
    return run_pass(check, swarm, false, before, err) &&
           sl_gpu_read(swarm->gpu, &check->message, 0, chosen, sizeof *chosen, err) &&
           (chosen->neighbour_count <= (uint)swarm->count || sl_gpu_mismatch(swarm->gpu, err)) &&
           sl_swarm_read_from(swarm, &swarm->spare, (int)chosen->neighbour_count, &check->neighbours, err);
}

static bool predict_travel(SlSampleCheck *check, const SlLaws *laws, const SlStepInput *input, SlError *err)
{
    if (!sl_scents_update(&check->scents, &laws->ecology, input->sand, true, INFINITY, 1, sl_simd_best(), err)) {
        return false;
    }
    const SlHostHabitat habitat = {&laws->ecology, *input->sand, &check->scents, check->scents.shift};
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        const SlParticle old = check->expected[i];
        const SlMotion motion = sl_travel(&habitat, old, input->escape_key);
        check->expected[i] = sl_particle_moved(old, motion.x, motion.y);
        check->expected_meets[i] = sl_choose_meet(&habitat, (int)old.species, old.id, motion, input->meet_key);
    }
    return true;
}

bool sl_sample_predict(SlSampleCheck *check, SlGpuSwarm *swarm, const SlLaws *laws, const SlStepInput *input,
                       SlError *err)
{
    SlParticle before[SL_SAMPLE_SIZE];
    if (!draw_sample(check, swarm, laws, before, err)) { return false; }
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        SlParticle pushed = sl_plain_accelerate(&laws->table, &check->neighbours, before[i]);
        const SlHostCrowd crowd = {
            .laws = laws, .particles = &check->neighbours, .step = input->creatures, .sand = input->sand};
        pushed = sl_plain_live(&crowd, pushed);
        check->expected_triggers[i] = sl_find_encounter(&crowd, pushed, 0, UINT32_MAX).line;
        check->expected[i] = input->sand ? pushed : sl_plain_move(&laws->table, pushed);
        check->expected_meets[i] = SL_NOTHING;
    }
    return !input->sand || predict_travel(check, laws, input, err);
}

static bool same_bits(const void *a, const void *b) { return memcmp(a, b, sizeof(SlParticle)) == 0; }

static int line_of(const SlEncounter *encounters, int count, uint32_t id)
{
    for (int i = 0; i < count; i++) {
        if (encounters[i].id == id) { return encounters[i].line; }
    }
    return SL_NOTHING;
}

static bool has_expected_lines(const SlSampleCheck *check, const SlEffects *effects, int sampled)
{
    const uint32_t id = check->expected[sampled].id;
    return line_of(effects->encounters, effects->encounter_count, id) == check->expected_meets[sampled] &&
           line_of(effects->triggered, effects->triggered_count, id) == check->expected_triggers[sampled];
}

bool sl_sample_compare(SlSampleCheck *check, SlGpuSwarm *swarm, const SlEffects *effects, SlError *err)
{
    SlParticle sampled[2 * SL_SAMPLE_SIZE];
    if (!run_pass(check, swarm, true, sampled, err)) { return false; }
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        if (!same_bits(&sampled[SL_SAMPLE_SIZE + i], &check->expected[i]) ||
            (effects && !has_expected_lines(check, effects, i))) {
            return sl_gpu_mismatch(swarm->gpu, err);
        }
    }
    return true;
}
