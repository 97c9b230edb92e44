// The sum of the forces on one particle, from the rows in its reach, each trimmed to the circle.
// Defined by the host: WRAP, TENT, REFINED, LAYERED, FEW_SPECIES, RULE_GENES and GROUPED; and TIGHT, where a wrapped
// world is so small that a source of some grid could be reached both ways round. Such an axis of that grid has one bin.
#include "gpu/enter.glsl"
#include "dual/sum.h"
#include "dual/creature_laws.h"
#include "dual/particle_motion.h"
layout(std430, binding = 3) restrict readonly buffer Sources { uvec4 source_pairs[]; };
layout(std430, binding = 5) restrict readonly buffer Rules { vec4 rule_halves[]; };
layout(std430, binding = 7) restrict readonly buffer Creatures { SlCreatureLaws creatures; };
// A dispatch sums these layers of rules, over one slice of each row; see sl_gpu_split.
#define FIRST_LAYER arguments[0]
#define END_LAYER arguments[1]
#define SLICE arguments[2]
#define SLICES arguments[3]

const float SLACK = 1.0 / 32.0; // pixels; more than snapping and rounding can move a particle against its bin
const uint PAIRS_PER_BATCH = SL_BATCH / 2, PAIRS_PER_PART = SL_TERMS_PER_PART / 2;

struct Force {
    SlSum x, y;
};

struct Mover {
    vec2 position; // as source_position gives it
    float shift_x; // to the image of it that is being summed
    int first_rule;
    SlGpuGrid grid; // of the sources that are being summed
    SlGpuReach felt;
    SlGenes genes;
    int species;
};

const int SHARED_RULES = FEW_SPECIES ? SL_FEW_SPECIES_LIMIT * SL_FEW_SPECIES_LIMIT : 1;
shared vec4 outer_halves[SHARED_RULES], inner_halves[SHARED_RULES];

// A barrier must follow.
void load_rules()
{
    if (!FEW_SPECIES) { return; }
    for (int i = int(gl_LocalInvocationID.x); i < world.species_count * world.species_count; i += SL_GROUP_SIZE) {
        outer_halves[i] = rule_halves[2 * i];
        inner_halves[i] = rule_halves[2 * i + 1];
    }
}

bool is_tight(SlGpuGrid grid, int axis) { return TIGHT && (grid.tight_axes >> axis & 1) != 0; }

vec2 difference_to(Mover mover, uvec2 source)
{
    precise vec2 difference = mover.position - source_position(source);
    if (is_tight(mover.grid, 0)) {
        difference.x = sl_nearest_image(difference.x, world.width);
    } else if (WRAP) {
        difference.x += mover.shift_x;
    }
    if (is_tight(mover.grid, 1)) { difference.y = sl_nearest_image(difference.y, world.height); }
    return difference;
}

float gene_for(Mover mover, int source)
{
    int slot = creatures.rule_slot[source], gene = slot * SL_KINDS + mover.species;
    return slot < 0 ? 1.0 : sl_gene_value(mover.genes, slot, creatures.gene_from[gene], creatures.gene_step[gene]);
}

float gain_of(Mover mover, int rule, float squared, bool near)
{
    vec4 outer = FEW_SPECIES ? outer_halves[rule] : rule_halves[2 * rule];
    vec4 inner = !near ? vec4(0.0) : FEW_SPECIES ? inner_halves[rule] : rule_halves[2 * rule + 1];
    SlCoefficients whole = SlCoefficients(outer.x, outer.y, outer.z, outer.w, inner.x, inner.y, inner.z, inner.w);
    if (RULE_GENES) { whole = sl_with_gene(whole, gene_for(mover, rule - mover.first_rule)); }
    return sl_gain(whole, squared, near, TENT, REFINED);
}

// Few pairs are near, except under the tent law, so a batch takes the rules' inner pieces only where it has one.
uvec2 batch_terms(Mover mover, uint first_pair)
{
    vec2 differences[SL_BATCH];
    float squares[SL_BATCH], gains[SL_BATCH], nearest = mover.felt.near_end;
    int rules[SL_BATCH];
    for (int pair = 0; pair < SL_BATCH / 2; pair++) {
        uvec4 two = source_pairs[first_pair + pair];
        for (int i = 2 * pair; i < 2 * pair + 2; i++) {
            uvec2 source = i == 2 * pair ? two.xy : two.zw;
            differences[i] = difference_to(mover, source);
            squares[i] = sl_squared_distance(differences[i].x, differences[i].y);
            rules[i] = mover.first_rule + int(source_species(source));
            gains[i] = gain_of(mover, rules[i], squares[i], TENT);
            nearest = min(nearest, squares[i]);
        }
    }
    if (!TENT && nearest < mover.felt.near_end) {
        for (int i = 0; i < SL_BATCH; i++) { gains[i] = gain_of(mover, rules[i], squares[i], true); }
    }
    uvec2 sum = uvec2(0u);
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

Force add_run(Force force, Mover mover, uvec2 run)
{
    while (run.x < run.y) {
        uint end = min(run.x + PAIRS_PER_PART, run.y);
        uvec2 part = uvec2(0u) - 2u * (end - run.x) * SL_FORCE_OFFSET_BITS;
        for (; run.x < end; run.x += PAIRS_PER_BATCH) { part += batch_terms(mover, run.x); }
        force = Force(sl_add_part(force.x, part.x), sl_add_part(force.y, part.y));
    }
    return force;
}

// `image` is where the mover is taken to be, which may lie outside the world.
Force add_image(Force force, Mover mover, vec2 image)
{
    float reach = mover.felt.reach;
    SlGpuGrid grid = mover.grid;
    for (int row = row_of(grid, max(image.y - reach, 0.0)), last = row_of(grid, image.y + reach); row <= last; row++) {
        float gap = max(abs(image.y - (row + 0.5) * grid.row_height) - (0.5 * grid.row_height + SLACK), 0.0);
        float square = max(reach * reach - gap * gap, 1e-6), half_chord = square * inversesqrt(square);
        int first_column = column_of(grid, image.x - half_chord), last_column = column_of(grid, image.x + half_chord);
        force = add_run(force, mover, run_in_row(grid.first_row + row, first_column, last_column));
    }
    return force;
}

// How far along an axis the image lies through which a particle feels across a wrapped edge; 0 if it needs none.
float shift_across(float position, float reach, float side, bool tight)
{
    return !WRAP || tight ? 0.0 : position < reach ? side : position > side - reach ? -side : 0.0;
}

Force add_grid(Force force, SlParticle particle, int grid)
{
    uint species = sl_species_of(particle);
    vec2 position = source_position(pack_source(particle));
    SlGpuReach reach = reaches[grid << SL_SPECIES_BITS | int(species)];
    Mover mover = Mover(position, 0.0, 0, grids[grid], reach, sl_genes_of(particle), int(species));
    if (mover.felt.reach == 0.0) { return force; }
    vec2 across = vec2(shift_across(particle.x, mover.felt.reach, world.width, is_tight(mover.grid, 0)),
                       shift_across(particle.y, mover.felt.reach, world.height, is_tight(mover.grid, 1)));
    int images = (across.x != 0.0 ? 2 : 1) * (across.y != 0.0 ? 2 : 1);
    bool is_weak = FIRST_LAYER >= world.first_weak_layer;
    int end_layer = LAYERED ? min(END_LAYER, is_weak ? reach.end_weak_layer : reach.end_layer) : 1;
    for (int layer = LAYERED ? FIRST_LAYER : 0; layer < end_layer; layer++) {
        mover.first_rule = (layer * world.species_count + int(species)) * world.species_count;
        for (int image = 0; image < (WRAP ? images : 1); image++) {
            vec2 shift = WRAP ? across * vec2(image & 1, images == 4 ? image >> 1 : image) : vec2(0.0);
            precise float y = position.y + shift.y;
            mover.position.y = y;
            mover.shift_x = shift.x;
            force = add_image(force, mover, vec2(particle.x, particle.y) + shift);
        }
    }
    return force;
}

Force add_forces_on(Force force, SlParticle particle)
{
    for (int grid = 0; grid < (GROUPED ? world.grid_count : 1); grid++) { force = add_grid(force, particle, grid); }
    return force;
}
