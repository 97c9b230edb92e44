#include "gpu/plan.h"
#include "base/common.h"
#include <math.h>

enum {
    ROWS_PER_REACH = 2,
    COLUMNS_PER_REACH = 12,
    BINS_PER_PARTICLE = 2,
    FEWEST_BINS_ALLOWED = 1 << 18,
    MAX_COLUMNS = 65536,
};
// What forces.glsl spends of SL_GPU_MAX_TURNS, if no loop is unrolled and each takes a turn more for its last test.
enum {
    TURNS_PER_BATCH = 6 * SL_BATCH,
    TURNS_PER_ROW = 48, // with a share of the loops over images and layers
};
_Static_assert(2 * (MAX_COLUMNS / 4 / SL_GROUP_SIZE + 2) + SL_GROUP_SIZE < SL_GPU_MAX_TURNS, "scan.comp is bounded");

static const float SLACK = 1.0f / 16; // pixels added to a reach, for snapping and for the rounding of the search
static const float FARTHEST = 65536;  // no two points of a world are further apart

static SlGpuSpecies describe_species(const SlRuleTable *table, int mover)
{
    float outer_end = 0, near_end = 0;
    for (int layer = 0; layer < table->layer_count; layer++) {
        for (int source = 0; source < table->species_count; source++) {
            const float *rule = sl_rule_table_entry(table, layer, mover, source);
            outer_end = fmaxf(outer_end, rule[SL_OUTER_END]);
            near_end = fmaxf(near_end, fmaxf(rule[SL_INNER_END], rule[SL_RISE_END]));
        }
    }
    const float reach = outer_end > 0 ? fminf(sqrtf(outer_end), FARTHEST) + SLACK : 0;
    const int layer_count = table->weak_movers >> mover & 1 ? table->layer_count : table->first_weak_layer;
    return (SlGpuSpecies){table->keep[mover], reach, near_end, layer_count};
}

static void cut_into_bins(SlGpuPlan *plan, double reach, int particle_count)
{
    SlGpuWorld *world = &plan->uniforms.world;
    const double area = (double)world->width * world->height;
    double row_height = reach / ROWS_PER_REACH, column_width = reach / COLUMNS_PER_REACH;
    const double allowed = fmax((double)BINS_PER_PARTICLE * particle_count, FEWEST_BINS_ALLOWED);
    const double coarser = sqrt(fmax(area / (row_height * column_width) / allowed, 1));
    row_height *= coarser;
    column_width *= coarser;
    world->rows = plan->tight_y ? 1 : (int)SL_CLAMP(floor(world->height / row_height), 1, SL_GPU_MAX_ROWS);
    world->columns = plan->tight_x ? 1 : (int)SL_CLAMP(round(world->width / column_width), 1, MAX_COLUMNS);
    world->stride = (world->columns + 4) / 4 * 4;
    world->columns_per_pixel = world->columns / world->width;
    world->rows_per_pixel = world->rows / world->height;
    world->row_height = world->height / world->rows;
    world->span = (int)fmin(2 * reach * world->columns_per_pixel + 2, world->columns);
    plan->rows_in_reach = (int)fmin(2 * reach * world->rows_per_pixel + 2, world->rows + 1);
}

SlGpuPlan sl_gpu_plan(const SlRuleTable *table, float creature_reach, int particle_count)
{
    SlGpuPlan plan = {.uniforms.world = {.width = table->width,
                                         .height = table->height,
                                         .speed_limit_x = table->speed_limit_x,
                                         .speed_limit_y = table->speed_limit_y,
                                         .species_count = table->species_count,
                                         .layer_count = table->layer_count,
                                         .first_weak_layer = table->first_weak_layer}};
    float reach = 0;
    for (int species = 0; species < table->species_count; species++) {
        plan.uniforms.kinds[species] = describe_species(table, species);
        reach = fmaxf(reach, plan.uniforms.kinds[species].reach);
    }
    plan.tight_x = table->wrap && 2 * reach >= table->width;
    plan.tight_y = table->wrap && 2 * reach >= table->height;
    plan.images = table->wrap ? (plan.tight_x ? 1 : 2) * (plan.tight_y ? 1 : 2) : 1;
    cut_into_bins(&plan, fmaxf(fmaxf(reach, creature_reach), 1), particle_count);
    return plan;
}

size_t sl_gpu_bins_size(const SlGpuPlan *plan)
{
    const SlGpuWorld *world = &plan->uniforms.world;
    return (size_t)world->rows * (size_t)(2 * world->stride + 4) * sizeof(uint32_t);
}

SlGpuSplit sl_gpu_split(const SlGpuPlan *plan, const SlGpuStatus *status, double pair_budget)
{
    if (plan->uniforms.world.layer_count == 0) { return (SlGpuSplit){1, 1, SL_MAX_PARTICLES}; }
    // Invocations that run in step wait for the longest at each row, so every row counts as the most crowded.
    const int rows = plan->images * plan->rows_in_reach;
    const int batches = (int)SL_MIN(status->crowd, status->particle_count) / SL_BATCH + 1;
    const int slices = sl_divide_up(batches, (SL_GPU_MAX_TURNS / rows - TURNS_PER_ROW) / TURNS_PER_BATCH);
    const int turns_per_layer = rows * (TURNS_PER_ROW + sl_divide_up(batches, slices) * TURNS_PER_BATCH);
    const int layers = SL_MIN(SL_GPU_MAX_TURNS / turns_per_layer, plan->uniforms.world.layer_count);
    return (SlGpuSplit){layers, slices, sl_gpu_movers(plan, status, (double)layers / slices, pair_budget)};
}

int sl_gpu_movers(const SlGpuPlan *plan, const SlGpuStatus *status, double passes, double pair_budget)
{
    const double sources = fmin((double)status->crowd * plan->rows_in_reach, status->particle_count);
    const double pairs = fmax(sources * passes, 1);
    return (int)ceil(fmin(pair_budget / pairs, SL_MAX_PARTICLES) / SL_GROUP_SIZE) * SL_GROUP_SIZE;
}
