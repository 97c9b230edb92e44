// Between the forces and the move: each creature's bonds, swimming and burning, and the line that acts on it.
#include "gpu/move.glsl"
#include "gpu/encounter.glsl"
#include "dual/creature_laws.h"
layout(std430, binding = 2) restrict buffer Particles { SlParticle particles[]; }; // in the bins' order
layout(std430, binding = 3) restrict readonly buffer Sources { uvec2 sources[]; };
layout(std430, binding = 4) restrict readonly buffer Order { uint order[]; };
layout(std430, binding = 6) restrict readonly buffer Old { SlParticle old[]; }; // as the step found them
layout(std430, binding = 7) restrict readonly buffer Creatures { SlCreatureLaws creatures; };
layout(binding = 5) uniform sampler2D celsius;
#define STEP SlCreatureStep(uint(arguments[0]), uint(arguments[1]), arguments[2], uint(arguments[3]), arguments[4])
#define AMONG_CELLS (arguments[5] != 0) // then travel.comp does the move
#define TWO arguments[6]

#define SlCrowd int // there is only one
#define SL_CREATURES creatures
#include "dual/creature.h"

const float SLACK = 1.0 / 16.0; // pixels; more than snapping and rounding can move a particle against its bin

// The first bin and the last along one axis. Where the last is the lower, they go round a wrapped edge.
ivec2 bins_in_reach(float position, float reach, float side, float bins_per_pixel, int count)
{
    vec2 ends = position + vec2(-1.0, 1.0) * (reach + SLACK);
    bvec2 crosses = bvec2(creatures.wrap != 0 && ends.x < 0.0, creatures.wrap != 0 && ends.y >= side);
    ivec2 span = clamp(ivec2((ends + vec2(crosses) * vec2(side, -side)) * bins_per_pixel), 0, count - 1);
    return all(crosses) || (any(crosses) && span.y >= span.x) ? ivec2(0, count - 1) : span;
}

// The runs of one grid's sources around a particle: one in each row, or two where the columns go round the edge.
struct Runs {
    SlGpuGrid grid;
    ivec2 columns;
    int first_row, per_row, count;
};

Runs runs_around(SlGpuGrid grid, SlParticle self, float reach)
{
    ivec2 columns = bins_in_reach(self.x, reach, world.width, grid.columns_per_pixel, grid.columns);
    ivec2 rows = bins_in_reach(self.y, reach, world.height, grid.rows_per_pixel, grid.rows);
    int per_row = columns.y < columns.x ? 2 : 1;
    return Runs(grid, columns, rows.x, per_row, per_row * ((rows.y - rows.x + grid.rows) % grid.rows + 1));
}

// Its first source and its end, and how far those lie ahead of their particles.
uvec3 run_of(Runs runs, int run)
{
    int row = runs.grid.first_row + (runs.first_row + run / runs.per_row) % runs.grid.rows;
    ivec2 columns = runs.columns;
    if (runs.per_row == 2) { columns = run % 2 == 0 ? ivec2(columns.x, runs.grid.columns - 1) : ivec2(0, columns.y); }
    return uvec3(bins[row * world.stride + columns.x], bins[row * world.stride + columns.y + 1], bins[lead_of(row)]);
}

SlParticle old_particle(uint index)
{
    SlParticle particle = old[order[index]];
    particle.species = sl_species_of(particle);
    return particle;
}

SlPartner sl_find_partner(SlCrowd crowd, SlParticle self, SlTriggerTest test, uint key, SlPartner best)
{
    Runs runs = runs_around(grid_of(uint(test.partner)), self, test.range);
    for (int i = 0; i < runs.count; i++) {
        for (uvec3 run = run_of(runs, i); run.x < run.y; run.x++) {
            if (int(source_species(sources[run.x])) != test.partner) { continue; }
            best = sl_consider_partner(crowd, self, test, key, best, old_particle(run.x - run.z), int(run.x - run.z));
        }
    }
    return best;
}

SlBondSum sl_sum_bonds(SlCrowd crowd, SlParticle self, SlBondSum sum)
{
    for (int grid = 0; grid < world.grid_count; grid++) {
        Runs runs = runs_around(grids[grid], self, creatures.bond_reach[self.species]);
        for (int i = 0; i < runs.count; i++) {
            for (uvec3 run = run_of(runs, i); run.x < run.y; run.x++) {
                sum = sl_add_bond(crowd, self, sum, old_particle(run.x - run.z));
            }
        }
    }
    return sum;
}

uint sl_warmth_at(SlCrowd crowd, int column, int row)
{
    return sl_warmth_of(texelFetch(celsius, ivec2(column, row), 0).r);
}

// Past its limit of turns, llvmpipe silently cuts every loop short, and so this one too.
bool loops_ran_to_their_ends()
{
    int turns = 0;
    for (int doubled = 1; doubled < 2 * TWO; doubled *= TWO) { turns++; }
    return turns == 2;
}

void main()
{
    uint index = own_index();
    if (index >= range.y) { return; }
    SlParticle self = particles[index];
    self.species = sl_species_of(self);
    self = sl_swim_and_burn(0, sl_feel_bonds(0, self), STEP.key);
    SlChoice choice = sl_choose_line(0, self, STEP, ~0u);
    if (choice.line != SL_NOTHING) {
        uint place = atomicAdd(status.triggered_count, 1u);
        encounters[place] = Encounter(index, self.id, choice.partner, choice.line);
    }
    if (!AMONG_CELLS) { self = move_freely(self, creatures.wrap != 0); }
    particles[index] = self;
    if (!loops_ran_to_their_ends()) { status.ran_out_of_turns = 1u; }
}
