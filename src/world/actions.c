// What the lines that act do to their particles. Energy is moved in whole units, so none is made or lost unnoticed.
#include "world/resolver.h"

enum { BIRTH_TRIES = 6 };
static const float BIRTH_REACH = 3; // pixels, or a cell if that is more

static const SlSpecies *species_of(const SlResolver *resolver, const SlParticle *particle)
{
    return &resolver->laws->recipe->species[particle->species];
}

// As `born` counts it: what is born in a step is of age 0 once that is over.
static uint32_t next_step(const SlResolver *resolver) { return (uint32_t)resolver->world->contents.step + 1; }

// Takes the genes of a species from a donor, mutated, and keeps the others.
static void inherit(const SlResolver *resolver, SlParticle *particle, SlGenes donor, uint32_t draw)
{
    const SlRecipe *recipe = resolver->laws->recipe;
    for (int slot = 0; slot < recipe->trait_count; slot++) {
        const SlGene *gene = sl_recipe_gene(recipe, (int)particle->species, slot);
        if (!gene) { continue; }
        sl_set_gene_level(particle, slot,
                          sl_mutate(recipe, gene, sl_gene_level(donor, slot), sl_random(draw, (uint32_t)slot)));
    }
}

static void gain(const SlResolver *resolver, SlParticle *particle, double amount)
{
    const int64_t energy = SL_CLAMP(particle->energy + sl_energy_units(amount), 0, SL_MOST_ENERGY);
    resolver->world->ledger.gained += energy - particle->energy;
    particle->energy = (uint)energy;
}

// Until settle_newborns, a child has its parent's id and place. One that would have no energy is not born.
static void breed(const SlResolver *resolver, SlParticle *parent, uint32_t draw)
{
    const bool has_energy = species_of(resolver, parent)->energy > 0;
    SlParticle child = *parent;
    child.energy = has_energy ? parent->energy / 2 : 0;
    if (has_energy && child.energy == 0) { return; }
    parent->energy -= child.energy;
    child.born = next_step(resolver);
    child.holds = child.holders = 0;
    inherit(resolver, &child, sl_genes(parent->genes, parent->more_genes), draw);
    SL_ARRAY_ADD(&resolver->scratch->births, child);
}

static void become(const SlResolver *resolver, const SlAct *act, uint32_t draw)
{
    SlParticle *particle = act->particle;
    const bool had_energy = particle->energy > 0 || species_of(resolver, particle)->energy > 0;
    particle->species = (uint)act->actions->become;
    particle->born = next_step(resolver);
    if (!had_energy) { gain(resolver, particle, species_of(resolver, particle)->energy); }
    if (act->partner >= 0) { inherit(resolver, particle, resolver->acts[act->partner].old_genes, draw); }
}

static void carry_out(const SlResolver *resolver, const SlAct *act, uint32_t key)
{
    const SlActions *actions = act->actions;
    SlParticle *particle = act->particle;
    if (actions->gain != 0) { gain(resolver, particle, actions->gain); }
    if (act->partner >= 0) {
        SlAct *partner = &resolver->acts[act->partner];
        const uint32_t gift = (uint32_t)((double)actions->feed * particle->energy);
        particle->energy -= gift;
        partner->gifts += gift;
        if (actions->join) {
            particle->holds = partner->particle->id + 1;
            partner->particle->holders += partner->particle->holders < SL_MAX_HOLDERS;
        }
    }
    if (actions->breed) { breed(resolver, particle, sl_random(key, particle->id)); }
    if (actions->become >= 0 && !actions->die) { become(resolver, act, sl_random(key + 1, particle->id)); }
}

// Adds the gifts. Whoever then has no energy dies, whatever line acted. Returns whether it lives.
static bool settle_energy(const SlResolver *resolver, const SlAct *act, bool lives)
{
    SlParticle *particle = act->particle;
    const bool has_energy = species_of(resolver, particle)->energy > 0;
    const int64_t total = particle->energy + act->gifts;
    particle->energy = lives && has_energy ? (uint)SL_MIN(total, SL_MOST_ENERGY) : 0;
    resolver->world->ledger.lost += total - particle->energy;
    return lives && (!has_energy || particle->energy > 0);
}

// Where a hop ends, or where it began if it cannot end there.
static SlVector hop_from(SlHabitat habitat, int species, SlVector start, SlVector hop)
{
    if (!habitat->sand.cells) {
        return sl_vector(sl_move(sl_axis(start.x, hop.x), SL_ECOLOGY.width, SL_ECOLOGY.wrap).position,
                         sl_move(sl_axis(start.y, hop.y), SL_ECOLOGY.height, SL_ECOLOGY.wrap).position);
    }
    const SlMotion motion = sl_walk(habitat, species, sl_motion_from(habitat, start, hop));
    const bool is_free = sl_drag_at(habitat, species, motion.column, motion.row) < SL_LOOSE;
    return is_free ? sl_vector(motion.x.position, motion.y.position) : start;
}

// A short walk from the parent, so a newborn is never on the other side of a wall.
static void place_newborn(SlHabitat habitat, SlParticle *child, uint32_t key)
{
    const float reach = SL_MAX(BIRTH_REACH, SL_ECOLOGY.cell);
    const SlVector parent = sl_vector(child->x, child->y);
    child->vx = child->vy = 0;
    for (uint32_t attempt = 0; attempt < BIRTH_TRIES && child->x == parent.x && child->y == parent.y; attempt++) {
        const float dx = 2 * sl_random_unit(sl_random(key + 2 * attempt, child->id)) - 1,
                    dy = 2 * sl_random_unit(sl_random(key + 2 * attempt + 1, child->id)) - 1;
        const SlVector hop =
            sl_vector(sl_slow(dx, reach, SL_ECOLOGY.speed_limit_x), sl_slow(dy, reach, SL_ECOLOGY.speed_limit_y));
        const SlVector place = hop_from(habitat, (int)child->species, parent, hop);
        child->x = place.x;
        child->y = place.y;
    }
}

// Gives them ids, in the order of their parents', and places.
static void settle_newborns(const SlResolver *resolver)
{
    SlContents *contents = &resolver->world->contents;
    SlParticleList *births = &resolver->scratch->births;
    const uint32_t key = sl_contents_key(contents, SL_FOR_BIRTHS);
    for (int i = 0; i < births->count; i++) { resolver->ranked[i] = (SlKeyed){births->items[i].id, i}; }
    sl_sort_keyed(resolver->ranked, resolver->spare, births->count);
    for (int i = 0; i < births->count; i++) {
        SlParticle *child = &births->items[resolver->ranked[i].value];
        child->id = contents->next_id;
        contents->next_id += contents->next_id < UINT32_MAX;
        place_newborn(&resolver->habitat, child, key);
    }
    for (int i = births->count - 1; contents->next_id == UINT32_MAX && i >= 0; i--) {
        if (births->items[i].id == UINT32_MAX) { births->items[i] = births->items[--births->count]; } // no id was left
    }
}

void sl_carry_out_actions(const SlResolver *resolver)
{
    SlAct *const end = resolver->acts + resolver->count;
    const uint32_t key = sl_contents_key(&resolver->world->contents, SL_FOR_MUTATIONS);
    for (SlAct *act = resolver->acts; act < end; act++) {
        if (act->particle) { act->old_genes = sl_genes(act->particle->genes, act->particle->more_genes); }
    }
    for (const SlAct *act = resolver->acts; act < end; act++) {
        if (act->actions && act->particle) { carry_out(resolver, act, key); }
    }
    for (const SlAct *act = resolver->acts; act < end; act++) {
        bool lives = !act->actions || !act->actions->die;
        if (act->particle) { lives = settle_energy(resolver, act, lives); }
        if (!lives) { SL_ARRAY_ADD(&resolver->scratch->dead, act->encounter.index); }
    }
    settle_newborns(resolver);
}
