#include "render/light_field.h"
#include "frame/heat_look.h"
#include <math.h>
#include <stdlib.h>

static const struct {
    int most_texels, beams;
} QUALITIES[] = {
    [SL_QUALITY_FAST] = {16000, 8}, [SL_QUALITY_FINE] = {64000, 16}, [SL_QUALITY_BEST] = {240000, SL_MAX_BEAMS}};

enum { DEPTH = 3 };                       // the lane in which a cell's optical depth is summed, beside its light
static const float MOST_OPAQUE = 0.8f;    // in a pixel
static const float GLOWING_DEPTH = 0.35f; // in a pixel: what glows must stop some light, or it would give none
static const float SMOKE_DEPTH = 0.012f;  // in a pixel of the thickest
static const float CELL_RADIANCE = 7, PARTICLE_RADIANCE = 24;
static const float REACH = 0.3f; // the share of the world's mean side in which clear air dims light by 1/e
static const float SOAKING = 20, DAY_SOAKING = 44; // the pixels in which solids do

void sl_light_field_free(SlLightField *field)
{
    SL_ARRAY_FREE(&field->emitted);
    SL_ARRAY_FREE(&field->arrived);
    SL_ARRAY_FREE(&field->scratch);
    SL_ARRAY_FREE(&field->clearness);
}

// Returns the cells along a texel's side.
static int lay_out(SlLightField *field, const SlView *view)
{
    const SlRecipe *recipe = view->frame->recipe;
    const int block =
        (int)ceil(sqrt((double)recipe->columns * recipe->rows / QUALITIES[view->look.quality].most_texels));
    field->columns = sl_divide_up(recipe->columns, block);
    field->rows = sl_divide_up(recipe->rows, block);
    field->width = view->frame->cells ? field->columns * block * recipe->cell : recipe->width;
    field->height = view->frame->cells ? field->rows * block * recipe->cell : recipe->height;
    return block;
}

SL_INLINE SlLight brighter(SlLight a, SlLight b)
{
    for (int i = 0; i < 4; i++) { a[i] = SL_MAX(a[i], b[i]); }
    return a;
}

static SlLight radiance_of(uint32_t tint)
{
    const float glow = sl_channel(tint, 24);
    return sl_light_of(tint) * (CELL_RADIANCE * glow * glow);
}

// For each tint its light times its depth, and the depth, so that sums give a texel's mean light.
static void describe_tints(const SlMaterials *materials, SlLight tints[SL_MAX_MATERIALS * SL_TINTS])
{
    for (int material = SL_EMPTY + 1; material < SL_MAX_MATERIALS; material++) {
        const SlMaterialInfo *info = sl_materials_info(materials, material);
        const float cold_depth = info ? -logf(1 - fminf(info->opacity, MOST_OPAQUE)) : 0;
        for (int i = 0; info && i < SL_TINTS; i++) {
            const float glow = sl_channel(info->tints[i], 24), depth = fmaxf(cold_depth, glow * GLOWING_DEPTH);
            SlLight *tint = &tints[material * SL_TINTS + i];
            *tint = radiance_of(info->tints[i]) * depth;
            (*tint)[DEPTH] = depth;
        }
    }
}

enum { WORTH_SKIPPING = 8 }; // cells in a row

// Of at least eight.
static bool are_empty(const uint8_t *materials, int count)
{
    uint64_t word, any;
    memcpy(&any, materials + count - sizeof any, sizeof any);
    for (int i = 0; i + (int)sizeof word < count; i += sizeof word) {
        memcpy(&word, materials + i, sizeof word);
        any |= word;
    }
    return any == 0;
}

static void sum_cells(SlLightField *field, const SlFrame *frame, int block)
{
    const SlFrameCells *cells = frame->cells;
    SlLight tints[SL_MAX_MATERIALS * SL_TINTS] = {0};
    describe_tints(frame->recipe->materials, tints);
    const SlHeatLook heat = sl_heat_look(false);
    SlLight hot[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++) {
        hot[level] = radiance_of(heat.tints[level]) * (heat.shares[level] / 256.0f);
    }
    // The last row and column stand in for those that a texel overhangs, so that no light slips round the edge.
    for (int row = 0; row < field->rows * block; row++) {
        const int first = SL_MIN(row, cells->rows - 1) * cells->columns, last = first + cells->columns - 1;
        SlLight *sums = field->emitted.items + row / block * field->columns;
        for (int texel = 0, next = first; texel < field->columns; texel++) {
            if (block >= WORTH_SKIPPING && next + block <= last && are_empty(cells->materials + next, block)) {
                next += block;
                continue;
            }
            SlLight sum = sums[texel];
            for (int i = 0; i < block; i++, next++) {
                const int cell = SL_MIN(next, last);
                const SlLight cold = tints[cells->materials[cell] * SL_TINTS + cells->tints[cell]];
                sum += cells->heat ? brighter(cold, hot[cells->heat[cell]] * cold[DEPTH]) : cold;
            }
            sums[texel] = sum;
        }
    }
}

// Close to exp(-depth), and quicker.
static float clearness_of(float depth) { return 1 / (1 + depth * (1 + depth * (0.5f + depth * 0.25f))); }

static void add_cells(SlLightField *field, const SlFrame *frame, int block)
{
    const SlFrameCells *cells = frame->cells;
    const float cell = (float)frame->recipe->cell, per_sum = cell / block,
                per_smoke = SMOKE_DEPTH * cell * block / 0xff;
    sum_cells(field, frame, block);
    SlLight all = {0};
    for (int row = 0; row < field->rows; row++) {
        const int air_row = SL_MIN((row * block + block / 2) >> SL_AIR_SHIFT, cells->air_rows - 1);
        for (int column = 0, i = row * field->columns; column < field->columns; column++, i++) {
            const int air_column = SL_MIN((column * block + block / 2) >> SL_AIR_SHIFT, cells->air_columns - 1);
            const SlLight sum = field->emitted.items[i];
            const float clearness = clearness_of(sum[DEPTH] * per_sum);
            all += sum;
            field->emitted.items[i] = sum * (SlLight){1, 1, 1, 0} * ((1 - clearness) / (sum[DEPTH] + 1e-9f));
            field->clearness.items[i] =
                clearness / (1 + cells->smoke[air_row * cells->air_columns + air_column] * per_smoke);
        }
    }
    field->has_matter = all[DEPTH] > 0;
    field->has_emitters = all[0] + all[1] + all[2] > 0;
}

// Among the four nearest texels, so that the light moves smoothly.
static void add_light_at(SlLightField *field, float x, float y, SlLight light)
{
    x = SL_CLAMP(x - 0.5f, 0, field->columns - 1);
    y = SL_CLAMP(y - 0.5f, 0, field->rows - 1);
    const int column = (int)x, row = (int)y;
    const int right = column + 1 < field->columns, down = row + 1 < field->rows ? field->columns : 0;
    SlLight *corner = field->emitted.items + row * field->columns + column;
    const SlLight lower = light * (y - row), upper = light - lower;
    corner[0] += upper * (column + 1 - x);
    corner[right] += upper * (x - column);
    corner[down] += lower * (column + 1 - x);
    corner[down + right] += lower * (x - column);
}

static void add_particles(SlLightField *field, const SlView *view)
{
    const SlFrame *frame = view->frame;
    const float per_x = (float)(field->columns / field->width), per_y = (float)(field->rows / field->height);
    SlLight lights[SL_MAX_SPECIES];
    for (int i = 0; i < frame->recipe->species_count; i++) {
        const SlStyle *style = &view->look.styles[i];
        const float texels_wide = 2 * view->look.radius * style->size * per_x;
        lights[i] = sl_light_of(sl_recipe_color_in(frame->recipe, i, view->look.palette)) *
                    (PARTICLE_RADIANCE * style->shine * style->shine * texels_wide);
    }
    const SlParticles *particles = &frame->particles;
    for (int i = 0; i < particles->count; i++) {
        if (view->look.styles[particles->species[i]].shine == 0) { continue; }
        field->has_emitters = true;
        add_light_at(field, (particles->x[i] - view->lag * particles->vx[i]) * per_x,
                     (particles->y[i] - view->lag * particles->vy[i]) * per_y, lights[particles->species[i]]);
    }
}

static void sweep(SlLightField *field, const SlView *view, bool is_sideways, int direction)
{
    const int lines = is_sideways ? field->columns : field->rows, line_stride = is_sideways ? 1 : field->columns;
    const int first = direction > 0 ? 0 : (lines - 1) * line_stride;
    const SlSweep description = {
        field->emitted.items + first,
        field->clearness.items + first,
        field->arrived.items + first,
        .lines = lines,
        .length = is_sideways ? field->rows : field->columns,
        .line_stride = direction * line_stride,
        .texel_stride = is_sideways ? field->columns : 1,
        .beams = QUALITIES[view->look.quality].beams,
        .fading = 1 / (REACH * sqrtf((float)field->columns * field->rows)),
        .is_from_sky = !is_sideways && direction > 0 && view->look.lighting.sky != SL_NO_COLOR,
        .wraps = view->camera.tiled,
        .scratch = field->scratch.items,
    };
    if (field->has_emitters || description.is_from_sky) { (*SL_SIMD_PICK(sl_simd_best(), sl_sweep))(&description); }
}

// Beams stop at a solid's face, which would leave it black behind a bright line. So light soaks some way in, though
// never out again. One call carries it from line to line in one direction.
static void soak(SlLightField *field, bool is_sideways, int direction)
{
    const int columns = field->columns, rows = field->rows;
    const float pixels = (float)(field->width / columns);
    SlLight kept = (SlLight){0} + expf(-pixels / SOAKING);
    kept[SL_DAYLIGHT] = expf(-pixels / DAY_SOAKING);
    const int back = -direction * (is_sideways ? 1 : columns), lines = is_sideways ? columns : rows;
    const int stride = is_sideways ? columns : 1, length = is_sideways ? rows : columns;
    for (int line = 1; line < lines; line++) {
        const int first = (direction > 0 ? line : lines - 1 - line) * abs(back);
        for (int texel = 0, i = first; texel < length; texel++, i += stride) {
            const float solidity = SL_MIN(1.5f * (1 - field->clearness.items[i]), 1);
            if (solidity < 0.1f) { continue; }
            const SlLight *behind = &field->arrived.items[i + back];
            const SlLight mean = behind[texel > 0 ? -stride : 0] + behind[0] + behind[texel + 1 < length ? stride : 0];
            field->arrived.items[i] = brighter(field->arrived.items[i], mean * kept * (solidity / 3));
        }
    }
}

bool sl_light_field_solve(SlLightField *field, const SlView *view, SlError *err)
{
    const int block = lay_out(field, view), area = field->columns * field->rows;
    if (!SL_ARRAY_RESET(&field->emitted, area) || !SL_ARRAY_RESET(&field->arrived, area) ||
        !SL_ARRAY_RESET(&field->clearness, area) ||
        !SL_ARRAY_RESET(&field->scratch, sl_sweep_scratch(SL_MAX(field->columns, field->rows), SL_MAX_BEAMS))) {
        return sl_fail(err, "not enough memory to light the world");
    }
    memset(field->emitted.items, 0, SL_ARRAY_BYTES(&field->emitted));
    for (int i = 0; i < area; i++) { field->clearness.items[i] = 1; }
    field->has_matter = field->has_emitters = false;
    if (view->frame->cells && !view->look.show_heat) { add_cells(field, view->frame, block); }
    if (sl_look_shines(&view->look)) { add_particles(field, view); }

    // Half of a texel's own light leaves it before the middle.
    for (int i = 0; i < area; i++) { field->arrived.items[i] = field->emitted.items[i] * 0.5f; }
    for (int i = 0; i < 4; i++) { sweep(field, view, i / 2, i % 2 ? -1 : 1); }
    const bool is_lit = field->has_emitters || view->look.lighting.sky != SL_NO_COLOR;
    for (int i = 0; is_lit && field->has_matter && i < 4; i++) { soak(field, i / 2, i % 2 ? -1 : 1); }
    return true;
}
