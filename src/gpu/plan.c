#include "gpu/plan.h"
#include "base/common.h"
#include <math.h>

enum {
    ROWS_PER_REACH = 2,
    COLUMNS_PER_REACH = 12,
    BINS_PER_PARTICLE = 2,
    FEWEST_BINS_ALLOWED = 1 << 18,
    MAX_COLUMNS = 65536,
    MAX_ROWS_VISITED = 400, // by one particle, over all grids and images
    LANES = 8,              // groups that suit blocks of so many suit a shader too
};
// What forces.glsl spends of SL_GPU_MAX_TURNS, if no loop is unrolled and each takes a turn more for its last test.
enum {
    TURNS_PER_BATCH = 6 * SL_BATCH,
    TURNS_PER_ROW = 48, // with a share of the loops over images and layers
};
_Static_assert(2 * (MAX_COLUMNS / 4 / SL_GROUP_SIZE + 2) + SL_GROUP_SIZE < SL_GPU_MAX_TURNS, "scan.comp is bounded");
_Static_assert(SL_GPU_MAX_TURNS / MAX_ROWS_VISITED > TURNS_PER_ROW + TURNS_PER_BATCH, "a slice of each row fits");
_Static_assert(SL_GRID_LIMIT == SL_MAX_GROUPS, "each group has a grid");

static const float SLACK = 1.0f / 16; // pixels added to a reach, for snapping and for the rounding of the search

static SlGpuReach describe_reach(const SlRuleTable *table, int mover, uint64_t sources)
{
    SlPairExtent widest = {0};
    float near_end = 0;
    for (; sources; sources &= sources - 1) {
        const int source = __builtin_ctzll(sources);
        widest = sl_wider_extent(widest, *sl_pair_extent(table, mover, source));
        for (int layer = 0; layer < table->layer_count; layer++) {
            const float *rule = sl_rule_table_entry(table, layer, mover, source);
            near_end = fmaxf(near_end, fmaxf(rule[SL_INNER_END], rule[SL_RISE_END]));
        }
    }
    return (SlGpuReach){widest.reach > 0 ? widest.reach + SLACK : 0, near_end, widest.layers,
                        table->first_weak_layer + widest.weak_layers};
}

// What the bins of one grid are cut for.
typedef struct GridUse {
    double usual_reach, furthest_reach, bins_allowed;
} GridUse;

static void add_grid(SlGpuPlan *plan, GridUse use, bool wrap)
{
    SlGpuWorld *world = &plan->uniforms.world;
    const double area = (double)world->width * world->height, across = 2 * use.furthest_reach;
    double row_height = use.usual_reach / ROWS_PER_REACH, column_width = use.usual_reach / COLUMNS_PER_REACH;
    const double coarser = sqrt(fmax(area / (row_height * column_width) / use.bins_allowed, 1));
    const int most_visited = MAX_ROWS_VISITED / (plan->groups.count * (wrap ? 4 : 1)),
              most_rows = SL_GPU_MAX_ROWS / plan->groups.count;
    row_height = fmax(row_height * coarser, fmin(across, world->height) / (most_visited - 2));
    column_width *= coarser;
    const bool tight_x = wrap && across >= world->width, tight_y = wrap && across >= world->height;
    SlGpuGrid grid = {.first_row = world->rows,
                      .rows = tight_y ? 1 : (int)SL_CLAMP(floor(world->height / row_height), 1, most_rows),
                      .columns = tight_x ? 1 : (int)SL_CLAMP(round(world->width / column_width), 1, MAX_COLUMNS),
                      .tight_axes = tight_x | tight_y << 1};
    grid.columns_per_pixel = grid.columns / world->width;
    grid.rows_per_pixel = grid.rows / world->height;
    grid.row_height = world->height / grid.rows;
    grid.span = (int)fmin(across * grid.columns_per_pixel + 2, grid.columns);
    plan->uniforms.grids[world->grid_count++] = grid;
    world->rows += grid.rows;
    world->stride = SL_MAX(world->stride, (grid.columns + 4) / 4 * 4);
    plan->rows_in_reach += (int)fmin(across * grid.rows_per_pixel + 2, grid.rows + 1);
    plan->is_tight |= grid.tight_axes != 0;
    plan->images = SL_MAX(plan->images, wrap ? (tight_x ? 1 : 2) * (tight_y ? 1 : 2) : 1);
}

SlGroups sl_gpu_groups(const SlRuleTable *table, const SlCensus *census)
{
    return sl_choose_groups(table, census, LANES);
}

SlGpuPlan sl_gpu_plan(const SlRuleTable *table, const SlCensus *census, float creature_reach, int particle_count)
{
    SlGpuPlan plan = {.uniforms.world = {.width = table->width,
                                         .height = table->height,
                                         .speed_limit_x = table->speed_limit_x,
                                         .speed_limit_y = table->speed_limit_y,
                                         .species_count = table->species_count,
                                         .layer_count = table->layer_count,
                                         .first_weak_layer = table->first_weak_layer},
                      .groups = sl_gpu_groups(table, census)};
    for (int species = 0; species < table->species_count; species++) {
        plan.uniforms.kinds[species] =
            (SlGpuSpecies){.keep = table->keep[species], .grid = plan.groups.group_of[species]};
    }
    const int groups = plan.groups.count, total = SL_MAX(sl_census_total(census, UINT64_MAX), 1);
    for (int i = 0; i < groups; i++) {
        const SlGroup *group = &plan.groups.groups[i];
        float furthest = 0;
        for (int mover = 0; mover < table->species_count; mover++) {
            plan.uniforms.reaches[i][mover] = describe_reach(table, mover, group->species);
            furthest = fmaxf(furthest, plan.uniforms.reaches[i][mover].reach);
        }
        const double share = groups > 1 ? (double)sl_census_total(census, group->species) / total : 1;
        const float least = fmaxf(creature_reach, 1);
        const GridUse use = {fmaxf(groups > 1 ? group->is_felt : furthest, least), fmaxf(furthest, least),
                             fmax(BINS_PER_PARTICLE * share * particle_count, (double)FEWEST_BINS_ALLOWED / groups)};
        add_grid(&plan, use, table->wrap);
    }
    return plan;
}

float sl_gpu_reach(const SlGpuPlan *plan, int species)
{
    float reach = 0;
    for (int i = 0; i < plan->groups.count; i++) { reach = fmaxf(reach, plan->uniforms.reaches[i][species].reach); }
    return reach;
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
