// The sum of the forces on one particle, from the rows in its reach, each trimmed to the circle.
// Defined by the host: WRAP, TENT, CAREFUL, LAYERED and FEW_SPECIES; and TIGHT_X and TIGHT_Y, where a wrapped
// world is so small that a source could be reached both ways round. Such an axis has one bin.
#include "gpu/enter.glsl"
layout(std430, binding = 3) restrict readonly buffer Sources { uvec4 source_pairs[]; };
layout(std430, binding = 5) restrict readonly buffer Rules { vec4 rule_halves[]; };
#define SLICE arguments.x // which part of each row this dispatch sums
#define SLICES arguments.y

const float SLACK = 1.0 / 32.0; // pixels; more than snapping and rounding can move a particle against its bin
#ifndef NEAR_MODE
#define NEAR_MODE 1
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

// Batches may take in a few sources outside the columns. Those are out of reach, and add nothing.
uvec2 row_force(Mover mover, int row, int first_column, int last_column)
{
    uint begin = bins[row * world.stride + first_column] & ~1u, end = bins[row * world.stride + last_column + 1];
    uint batches = (end - begin + SL_BATCH - 1) / SL_BATCH, pair = begin / 2;
    if (SLICES > 1) {
        uint each = (batches + SLICES - 1) / SLICES, skipped = min(each * SLICE, batches);
        pair += skipped * (SL_BATCH / 2);
        batches = min(each, batches - skipped);
    }
    uvec2 sum = uvec2(0u - batches * SL_BATCH * SL_FORCE_OFFSET_BITS);
    for (uint last = pair + batches * (SL_BATCH / 2); pair < last; pair += SL_BATCH / 2) {
        sum += batch_terms(mover, pair);
    }
    return sum;
}

// `x` and `y` are those of an image of the mover, which may lie outside the world along x.
uvec2 image_force(Mover mover, float x, float y)
{
    const bool CROSSES = WRAP && !TIGHT_Y;
    float reach = mover.kind.reach, snapped_y = mover.position.y;
    int first = int(floor((y - reach) * world.rows_per_pixel)), last = int((y + reach) * world.rows_per_pixel);
    if (!CROSSES) {
        first = max(first, 0);
        last = min(last, world.rows - 1);
    }
    uvec2 sum = uvec2(0u);
    for (int row = first; row <= last; row++) {
        float gap = max(abs(y - (row + 0.5) * world.row_height) - (0.5 * world.row_height + SLACK), 0.0);
        float half_chord = sqrt(max(reach * reach - gap * gap, 0.0));
        int turn = !CROSSES ? 0 : row < 0 ? 1 : row >= world.rows ? -1 : 0;
        precise float image_y = snapped_y + turn * world.height;
        mover.position.y = CROSSES ? image_y : snapped_y;
        sum += row_force(mover, row + turn * world.rows, column_of(x - half_chord), column_of(x + half_chord));
    }
    return sum;
}

uvec2 force_on(SlGpuParticle particle)
{
    uint species = particle.tag & SL_SPECIES_MASK;
    Mover mover = Mover(source_position(pack_source(particle)), 0.0, 0, kinds[species]);
    uvec2 sum = uvec2(0u);
    if (mover.kind.reach == 0.0) { return sum; }
    bool at_left = particle.x < mover.kind.reach, at_right = particle.x > world.width - mover.kind.reach;
    int images = WRAP && !TIGHT_X && (at_left || at_right) ? 2 : 1;
    for (int layer = 0; layer < (LAYERED ? world.layer_count : 1); layer++) {
        mover.first_rule = (layer * world.species_count + int(species)) * world.species_count;
        for (int image = 0; image < images; image++) {
            mover.shift_x = image == 0 ? 0.0 : at_left ? world.width : -world.width;
            sum += image_force(mover, particle.x + mover.shift_x, particle.y);
        }
    }
    return sum;
}
