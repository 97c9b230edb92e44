#include "frame/creatures.h"
#include "base/color.h"
#include "dual/genes.h"
#include <math.h>

static const double MIDDLE_AGE = 300; // steps; it has the middle shade, as has a species' starting energy
static const double HUE_SPAN = 0.14;  // of the colour circle, to each side of the species' own colour

uint32_t sl_creature_age(const SlFrame *frame, int index)
{
    return frame->particles.born ? (uint32_t)frame->step - frame->particles.born[index] : 0;
}

double sl_creature_energy(const SlFrame *frame, int index)
{
    const SlParticles *particles = &frame->particles;
    const bool has_energy = particles->energy && frame->recipe->species[particles->species[index]].energy > 0;
    return has_energy ? (double)particles->energy[index] / SL_ENERGY_UNITS : NAN;
}

int sl_creature_held(const SlFrame *frame, int index)
{
    const SlParticles *particles = &frame->particles;
    return particles->holds && particles->holds[index] ? sl_particles_find(particles, particles->holds[index] - 1) : -1;
}

int sl_creature_level(const SlFrame *frame, int index, int slot)
{
    const uint32_t *first = frame->particles.genes, *more = frame->particles.more_genes;
    return (int)sl_gene_level(sl_genes(first ? first[index] : 0, more ? more[index] : 0), slot);
}

double sl_creature_gene(const SlFrame *frame, int index, int slot)
{
    const SlGene *gene = sl_recipe_gene(frame->recipe, frame->particles.species[index], slot);
    return gene ? sl_gene_at_level(gene, sl_creature_level(frame, index, slot)) : NAN;
}

void sl_frame_gene_histogram(const SlFrame *frame, const SlGene *gene, int counts[SL_TOP_LEVEL + 1])
{
    memset(counts, 0, (SL_TOP_LEVEL + 1) * sizeof *counts);
    for (int i = 0; i < frame->particles.count; i++) {
        counts[sl_creature_level(frame, i, gene->slot)] += frame->particles.species[i] == gene->species;
    }
}

double sl_frame_gene_mean(const SlFrame *frame, const SlGene *gene)
{
    int64_t sum = 0, count = 0;
    for (int i = 0; i < frame->particles.count; i++) {
        const int is_member = frame->particles.species[i] == gene->species;
        sum += is_member * sl_creature_level(frame, i, gene->slot);
        count += is_member;
    }
    return count > 0 ? sl_gene_at_level(gene, (double)sum / (double)count) : NAN;
}

// What the shades show: a look that this recipe cannot serve falls back to the species and their families.
typedef struct Showing {
    SlColoring coloring;
    int slot; // of the trait, or of the hue; -1 for none
} Showing;

static Showing showing_of(const SlRecipe *recipe, const SlLook *look)
{
    const SlColoring coloring = sl_recipe_can_color(recipe, look) ? look->coloring : SL_COLOR_BY_SPECIES;
    if (coloring == SL_COLOR_BY_SPECIES) {
        return (Showing){coloring, sl_recipe_find_trait(recipe, (SlTrait){SL_TRAIT_HUE, 0})};
    }
    return (Showing){coloring, coloring == SL_COLOR_BY_TRAIT ? sl_recipe_find_trait(recipe, look->trait) : -1};
}

bool sl_look_has_shades(const SlRecipe *recipe, const SlLook *look)
{
    const Showing showing = showing_of(recipe, look);
    return showing.slot >= 0 || showing.coloring == SL_COLOR_BY_ENERGY || showing.coloring == SL_COLOR_BY_AGE;
}

static uint8_t shade_around(double value, double middle)
{
    return value > 0 ? (uint8_t)((SL_SHADES - 1) * value / (value + middle)) : 0;
}

void sl_frame_shades(const SlFrame *frame, const SlLook *look, uint8_t *shades)
{
    const Showing showing = showing_of(frame->recipe, look);
    for (int i = 0; i < frame->particles.count; i++) {
        const SlSpecies *species = &frame->recipe->species[frame->particles.species[i]];
        shades[i] = showing.slot >= 0 ? (uint8_t)sl_creature_level(frame, i, showing.slot)
                    : showing.coloring == SL_COLOR_BY_ENERGY
                        ? shade_around(sl_creature_energy(frame, i), species->energy)
                        : shade_around(sl_creature_age(frame, i), MIDDLE_AGE);
    }
}

// The families lie on a small circle about the species' colour, so that it still shows. Those of a grey are pale tints.
static uint32_t family_color(uint32_t base, int level)
{
    const double red = base >> 16 & 0xff, green = base >> 8 & 0xff, blue = base & 0xff,
                 turn = (double)level / SL_SHADES;
    const double most = fmax(fmax(red, green), fmax(blue, 1)), saturation = 1 - fmin(fmin(red, green), blue) / most;
    if (saturation < 0.2) { return sl_color_from_hsv(turn, 0.25, most / 255); }
    const double hue = atan2(sqrt(3) * (green - blue), 2 * red - green - blue) / (2 * M_PI);
    return sl_color_from_hsv(hue + HUE_SPAN * sin(2 * M_PI * turn),
                             SL_CLAMP(saturation + 0.22 * cos(2 * M_PI * turn), 0.2, 1), most / 255);
}

// From blue for the least, through white, to orange: they differ for every kind of colour vision.
static uint32_t ramp_color(int shade)
{
    static const uint32_t STOPS[] = {0x3050ff, 0x50b8ff, 0xf4f4f0, 0xffc040, 0xff7010};
    return sl_ramp_color(STOPS, SL_COUNT_OF(STOPS), shade);
}

uint32_t sl_shade_color(const SlRecipe *recipe, const SlLook *look, int species, int shade)
{
    const Showing showing = showing_of(recipe, look);
    const uint32_t own = sl_recipe_color_in(recipe, species, look->palette);
    const bool has_gene = sl_recipe_gene(recipe, species, showing.slot) != NULL;
    if (showing.coloring == SL_COLOR_BY_SPECIES) { return has_gene ? family_color(own, shade) : own; }
    if (has_gene && recipe->traits[showing.slot].kind == SL_TRAIT_HUE) {
        return sl_color_from_hsv((double)shade / SL_SHADES, 0.7, 1);
    }
    const bool is_shown = has_gene || showing.coloring == SL_COLOR_BY_AGE ||
                          (showing.coloring == SL_COLOR_BY_ENERGY && recipe->species[species].energy > 0);
    return is_shown ? ramp_color(shade) : own;
}
