// Where a particle's energy and genes come from: chance for a founder, a donor for the rest.
#include "dual/random.h"
#include "world/internal.h"

void sl_set_gene_level(SlParticle *particle, int slot, uint32_t level)
{
    uint *word = slot < SL_GENES_PER_WORD ? &particle->genes : &particle->more_genes;
    const int shift = 8 * (slot % SL_GENES_PER_WORD);
    *word = (*word & ~((uint)SL_TOP_LEVEL << shift)) | level << shift;
}

uint32_t sl_mutate(const SlRecipe *recipe, const SlGene *gene, uint32_t level, uint32_t draw)
{
    const uint32_t choices = (uint32_t)sl_gene_step_levels(gene) + 1;
    const int moved = (int)level + (int)((draw & 0xffff) * choices >> 16) - (int)((draw >> 16) * choices >> 16);
    if (recipe->traits[gene->slot].kind == SL_TRAIT_HUE) { return (uint32_t)moved & SL_TOP_LEVEL; }
    // Reflected half a level beyond each end, which favours no level.
    return (uint32_t)(moved < 0 ? -1 - moved : moved > SL_TOP_LEVEL ? 2 * SL_TOP_LEVEL + 1 - moved : moved);
}

// Every slot gets a level, so that a gene is there for a species that the particle may become.
SlParticle sl_found(const SlRecipe *recipe, SlParticle particle, uint64_t step, uint32_t key)
{
    const uint32_t draw = sl_random(key, particle.id);
    const double share = 0.5 + sl_random_unit(draw);
    particle.born = (uint32_t)step;
    particle.energy = (uint)sl_energy_units(recipe->species[particle.species].energy * share);
    particle.genes = particle.more_genes = particle.holds = particle.holders = 0;
    for (int slot = 0; slot < recipe->trait_count; slot++) {
        sl_set_gene_level(&particle, slot, sl_random(draw, (uint32_t)slot) & SL_TOP_LEVEL);
    }
    return particle;
}

// A species is known by its name. But one whose name is gone, while a new name has taken its very place, was renamed.
static int successor(const SlRecipe *from, const SlRecipe *to, int species)
{
    const int namesake = sl_recipe_find_species(to, from->species[species].name);
    const bool is_renamed = namesake < 0 && to->species_count == from->species_count &&
                            sl_recipe_find_species(from, to->species[species].name) < 0;
    return is_renamed ? species : namesake;
}

static bool is_same_trait(const SlConversion *conversion, SlTrait old, SlTrait trait)
{
    if (old.kind == SL_TRAIT_RULE || old.kind == SL_TRAIT_RESIST) {
        return sl_traits_equal((SlTrait){old.kind, conversion->species[old.target]}, trait);
    }
    return strcmp(sl_trait_name(conversion->from, old, ' ').text, sl_trait_name(conversion->to, trait, ' ').text) == 0;
}

SlConversion sl_conversion(const SlRecipe *from, const SlRecipe *to)
{
    SlConversion conversion = {.from = from, .to = to, .old_columns = sl_recipe_columns(from)};
    bool same = conversion.old_columns == sl_recipe_columns(to) && from->trait_count == to->trait_count;
    for (int i = 0; i < from->species_count; i++) {
        conversion.species[i] = successor(from, to, i);
        same = same && conversion.species[i] == i && (from->species[i].energy > 0) == (to->species[i].energy > 0);
    }
    for (int slot = 0; slot < to->trait_count; slot++) {
        int old = from->trait_count - 1;
        while (old >= 0 && !is_same_trait(&conversion, from->traits[old], to->traits[slot])) { old--; }
        conversion.old_slots[slot] = old;
        same &= old == slot;
    }
    conversion.changes_nothing = same;
    return conversion;
}

SlParticle sl_convert(const SlConversion *conversion, SlParticle old, uint64_t step, uint32_t key)
{
    SlParticle particle = old;
    particle.species = (uint)conversion->species[old.species];
    particle = sl_found(conversion->to, particle, step, key);
    if (conversion->old_columns >> SL_COLUMN_BORN & 1) { particle.born = old.born; }
    if (particle.energy > 0 && conversion->from->species[old.species].energy > 0) { particle.energy = old.energy; }
    particle.holds = old.holds;
    particle.holders = old.holders;
    for (int slot = 0; slot < conversion->to->trait_count; slot++) {
        const int old_slot = conversion->old_slots[slot];
        if (old_slot >= 0) {
            sl_set_gene_level(&particle, slot, sl_gene_level(sl_genes(old.genes, old.more_genes), old_slot));
        }
    }
    return particle;
}
