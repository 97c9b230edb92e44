// Where new particles go.
#include "world/host_habitat.h"
#include "world/internal.h"

enum { PROBES = 4096, PARTICLES_PER_THREAD = 20000 };

// From best to worst.
typedef enum Ground { SAFE, HARMFUL, SOLID } Ground;

typedef struct Placer {
    const SlLaws *laws;
    const SlPlacement *placement;
    SlHostHabitat habitat; // with no cells where there is no grid
    Ground best;           // that the shape offers
    SlVector fallback;     // one such place
} Placer;

static Ground ground_at(const Placer *placer, SlVector place)
{
    const SlHabitat habitat = &placer->habitat;
    if (!habitat->sand.cells) { return SAFE; }
    const int material = sl_material_at(habitat, sl_cell_of(habitat, place.x), sl_cell_of(habitat, place.y));
    const int pair = placer->placement->species * SL_KINDS + material;
    if (SL_ECOLOGY.drag[pair] >= SL_LOOSE) { return SOLID; }
    const int first = SL_ECOLOGY.first_meet[pair];
    const bool dies = first < SL_ECOLOGY.first_meet[pair + 1] && placer->laws->meets[first].die;
    return dies && sl_materials_info(placer->laws->recipe->materials, material)->harm > 0 ? HARMFUL : SAFE;
}

static bool sample(const Placer *placer, uint32_t key, SlVector *place)
{
    const SlEcology *ecology = &placer->laws->ecology;
    if (!sl_shape_sample(&placer->placement->shape, ecology->width, ecology->height, key, &place->x, &place->y)) {
        return false;
    }
    // Neither a denormal nor -0.
    *place = sl_vector(place->x < SL_SLOWEST ? 0 : place->x, place->y < SL_SLOWEST ? 0 : place->y);
    return true;
}

// Finds out once what the shape offers, so that no particle searches for free space where there is none.
static bool survey(Placer *placer)
{
    if (!sample(placer, 0, &placer->fallback)) { return false; }
    placer->best = ground_at(placer, placer->fallback);
    for (uint32_t probe = 1; probe < PROBES && placer->best != SAFE; probe++) {
        SlVector place;
        if (sample(placer, probe, &place) && ground_at(placer, place) < placer->best) {
            placer->best = ground_at(placer, place);
            placer->fallback = place;
        }
    }
    return true;
}

static SlVector find_place(const Placer *placer, uint32_t key)
{
    for (uint32_t attempt = 0; attempt < PROBES; attempt++) {
        SlVector place;
        if (!sample(placer, sl_random(key, attempt), &place)) { break; }
        if (ground_at(placer, place) <= placer->best) { return place; }
    }
    return placer->fallback;
}

int sl_place_particles(const SlContents *contents, const SlPlacement *placement, uint32_t key, int threads,
                       const SlParticles *into, int first)
{
    Placer placer = {.laws = contents->laws, .placement = placement, .habitat = {.ecology = &contents->laws->ecology}};
    if (contents->sand) { placer.habitat.sand = sl_sand_view(contents->sand); }
    if (placement->count == 0 || !survey(&placer)) { return 0; }
    (void)threads; // without OpenMP
#pragma omp parallel for num_threads(threads) if (placement->count > PARTICLES_PER_THREAD)
    for (int i = 0; i < placement->count; i++) {
        const uint32_t id = contents->next_id + (uint32_t)i;
        const SlVector place = find_place(&placer, sl_random(key, id));
        sl_particles_set(into, first + i,
                         (SlParticle){.x = place.x, .y = place.y, .id = id, .species = (uint8_t)placement->species});
    }
    return placement->count;
}
