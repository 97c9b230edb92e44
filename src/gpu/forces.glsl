// The sum of the forces on one particle, from the rows in its reach, each trimmed to the circle.
// Defined by the host: WRAP, TENT, CAREFUL, LAYERED and FEW_SPECIES; and TIGHT_X and TIGHT_Y, where a wrapped
// world is so small that a source could be reached both ways round. Such an axis has one bin.
#include "gpu/enter.glsl"
layout(std430, binding = 3) restrict readonly buffer Sources { uvec4 source_pairs[]; };
layout(std430, binding = 5) restrict readonly buffer Rules { vec4 rule_halves[]; };
#define SLICE arguments.x // which part of each row this dispatch sums
#define SLICES arguments.y

const float SLACK = 1.0 / 32.0; // pixels; more than snapping and rounding can move a particle against its bin
const uint PAIRS_PER_BATCH = SL_BATCH / 2;
#ifndef NEAR_MODE
#define NEAR_MODE 2
#endif
#ifndef SAME_REACH
#define SAME_REACH 0
#endif

struct Mover {
    vec2 position; // as source_position gives it
    float shift_x; // to the image of it that is being summed
    int first_rule;
    SlGpuSpecies kind;
};

const int SHARED_RULES = FEW_SPECIES ? SL_FEW_SPECIES_LIMIT * SL_FEW_SPECIES_LIMIT : 1;
shared vec4 outer_halves[SHARED_RULES], inner_halves[SHARED_RULES];
#if SAME_REACH
shared vec2 slopes[SHARED_RULES];
#endif

void load_rules()
{
    if (!FEW_SPECIES) { return; }
    for (int i = int(gl_LocalInvocationID.x); i < world.species_count * world.species_count; i += SL_GROUP_SIZE) {
        outer_halves[i] = rule_halves[2 * i];
        inner_halves[i] = rule_halves[2 * i + 1];
#if SAME_REACH
        slopes[i] = rule_halves[2 * i].yz;
#endif
    }
}
#define OUTER_HALF(rule) (FEW_SPECIES ? outer_halves[rule] : rule_halves[2 * (rule)])
#define INNER_HALF(rule) (FEW_SPECIES ? inner_halves[rule] : rule_halves[2 * (rule) + 1])

vec2 difference_to(Mover mover, uvec2 source)
{
    precise vec2 difference = mover.position - source_position(source);
    if (TIGHT_X) {
        difference.x = sl_nearest_image(difference.x, world.width);
    } else if (WRAP) {
        difference.x += mover.shift_x;
    }
    if (TIGHT_Y) { difference.y = sl_nearest_image(difference.y, world.height); }
    return difference;
}

float gain_of(Mover mover, int rule, float squared, bool near)
{
    vec4 outer = OUTER_HALF(rule), inner = near ? INNER_HALF(rule) : vec4(0.0);
#if SAME_REACH
    if (!near) { outer = vec4(mover.kind.outer_end, slopes[rule], 0.0); }
#endif
    return sl_gain(SlCoefficients(outer.x, outer.y, outer.z, outer.w, inner.x, inner.y, inner.z, inner.w), squared, near,
                   TENT, CAREFUL);
}

uvec2 batch_terms(Mover mover, uint pair)
{
    uvec2 sum = uvec2(0u);
    uvec2 sources[SL_BATCH];
    vec2 differences[SL_BATCH];
    float squares[SL_BATCH], gains[SL_BATCH], nearest = 1e30;
    int rules[SL_BATCH];
    for (int i = 0; i < SL_BATCH / 2; i++) {
        uvec4 two = source_pairs[pair + i];
        sources[2 * i] = two.xy;
        sources[2 * i + 1] = two.zw;
    }
    for (int i = 0; i < SL_BATCH; i++) {
        differences[i] = difference_to(mover, sources[i]);
        squares[i] = sl_squared_distance(differences[i].x, differences[i].y);
        rules[i] = mover.first_rule + int(source_species(sources[i]));
        gains[i] = gain_of(mover, rules[i], squares[i], NEAR_MODE == 0);
        nearest = i == 0 ? squares[i] : min(nearest, squares[i]);
    }
#if NEAR_MODE == 1
    for (int i = 0; i < SL_BATCH; i++) {
        if (squares[i] < mover.kind.near_end) { gains[i] = gain_of(mover, rules[i], squares[i], true); }
    }
#elif NEAR_MODE == 2
    if (nearest < mover.kind.near_end) {
        for (int i = 0; i < SL_BATCH; i++) { gains[i] = gain_of(mover, rules[i], squares[i], true); }
    }
#elif NEAR_MODE == 3
    if (nearest < mover.kind.near_end) {
        for (int i = 0; i < SL_BATCH; i++) {
            if (squares[i] < mover.kind.near_end) { gains[i] = gain_of(mover, rules[i], squares[i], true); }
        }
    }
#endif
    for (int i = 0; i < SL_BATCH; i++) {
        sum += uvec2(sl_force_term(gains[i], differences[i].x), sl_force_term(gains[i], differences[i].y));
    }
    return sum;
}

// The first pair of sources and the end, of this slice of a row. Whole batches may take in a few sources outside the
// columns; those are out of reach, and add nothing.
uvec2 run_in_row(int row, int first_column, int last_column)
{
    uint begin = bins[row * world.stride + first_column], end = bins[row * world.stride + last_column + 1];
    uint pair = begin / 2, batches = begin == end ? 0u : (end - 2 * pair + SL_BATCH - 1) / SL_BATCH;
    if (SLICES > 1) {
        uint each = (batches + SLICES - 1) / SLICES, skipped = min(each * SLICE, batches);
        pair += skipped * PAIRS_PER_BATCH;
        batches = min(each, batches - skipped);
    }
    return uvec2(pair, pair + batches * PAIRS_PER_BATCH);
}

#ifndef FLAT
#define FLAT 0
#endif
#if FLAT
shared uvec2 runs[FLAT * SL_GROUP_SIZE];
#endif

// `image` is where the mover is taken to be, which may lie outside the world.
uvec2 image_force(Mover mover, vec2 image)
{
    float reach = mover.kind.reach;
    uvec2 sum = uvec2(0u);
    uint pairs = 0u, next = gl_LocalInvocationID.x;
    for (int row = row_of(max(image.y - reach, 0.0)), last = row_of(image.y + reach); row <= last; row++) {
        float gap = max(abs(image.y - (row + 0.5) * world.row_height) - (0.5 * world.row_height + SLACK), 0.0);
        float square = max(reach * reach - gap * gap, 1e-6), half_chord = square * inversesqrt(square);
        uvec2 run = run_in_row(row, column_of(image.x - half_chord), column_of(image.x + half_chord));
        pairs += run.y - run.x;
#if FLAT
        runs[next] = run;
        next += run.y > run.x ? SL_GROUP_SIZE : 0;
#else
        for (; run.x < run.y; run.x += PAIRS_PER_BATCH) { sum += batch_terms(mover, run.x); }
#endif
    }
#if FLAT
    next = gl_LocalInvocationID.x;
    uvec2 run = uvec2(0u);
    for (uint done = 0u; done < pairs; done += PAIRS_PER_BATCH, run.x += PAIRS_PER_BATCH) {
        if (run.x == run.y) {
            run = runs[next];
            next += SL_GROUP_SIZE;
        }
        sum += batch_terms(mover, run.x);
    }
#endif
    return sum - 2u * pairs * SL_FORCE_OFFSET_BITS;
}

// How far along an axis the image lies through which a particle feels across a wrapped edge; 0 if it needs none.
float shift_across(float position, float reach, float side, bool tight)
{
    return !WRAP || tight ? 0.0 : position < reach ? side : position > side - reach ? -side : 0.0;
}

uvec2 force_on(SlGpuParticle particle)
{
    uint species = particle.tag & SL_SPECIES_MASK;
    vec2 position = source_position(pack_source(particle));
    Mover mover = Mover(position, 0.0, 0, kinds[species]);
    uvec2 sum = uvec2(0u);
    if (mover.kind.reach == 0.0) { return sum; }
    vec2 across = vec2(shift_across(particle.x, mover.kind.reach, world.width, TIGHT_X),
                       shift_across(particle.y, mover.kind.reach, world.height, TIGHT_Y));
    int images = (across.x != 0.0 ? 2 : 1) * (across.y != 0.0 ? 2 : 1);
    for (int layer = 0; layer < (LAYERED ? world.layer_count : 1); layer++) {
        mover.first_rule = (layer * world.species_count + int(species)) * world.species_count;
        for (int image = 0; image < (WRAP ? images : 1); image++) {
            vec2 shift = WRAP ? across * vec2(image & 1, images == 4 ? image >> 1 : image) : vec2(0.0);
            precise float y = position.y + shift.y;
            mover.position.y = y;
            mover.shift_x = shift.x;
            sum += image_force(mover, vec2(particle.x, particle.y) + shift);
        }
    }
    return sum;
}
