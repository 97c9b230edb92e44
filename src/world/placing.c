// Where new particles go.
#include "cpu/host_habitat.h"
#include "world/internal.h"

enum {
    PROBES = 256,
    PLENTY = 16, // of those probes; with fewer on safe ground, drawing until one hits would take too long
    BATCH = 64,
    PARTICLES_PER_THREAD = 20000,
};

// From best to worst.
typedef enum Ground { SAFE, HARMFUL, SOLID } Ground;

typedef struct Placer {
    const SlLaws *laws;
    const SlPlacement *placement;
    SlHostHabitat habitat;    // with no cells where there is no grid
    Ground best;              // that the shape offers
    SlVector fallback;        // one such place
    SL_ARRAY(SlVector) cells; // where that is scarce: the middle of each such cell
} Placer;

static Ground ground_at(const Placer *placer, SlVector place)
{
    const SlHabitat habitat = &placer->habitat;
    if (!habitat->sand.cells) { return SAFE; }
    const int material = sl_material_at(habitat, sl_cell_of(habitat, place.x), sl_cell_of(habitat, place.y));
    const int pair = placer->placement->species * SL_KINDS + material;
    if (SL_ECOLOGY.drag[pair] >= SL_LOOSE) { return SOLID; }
    const int first = SL_ECOLOGY.first_meet[pair];
    const bool dies = first < SL_ECOLOGY.first_meet[pair + 1] && placer->laws->actions[first].die;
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

static void list_best_cells(Placer *placer)
{
    const SlHabitat habitat = &placer->habitat;
    const SlShape *shape = &placer->placement->shape;
    const SlBox bounds = sl_shape_bounds(shape, SL_ECOLOGY.width - 0.5, SL_ECOLOGY.height - 0.5);
    const int last_column = sl_cell_of(habitat, (float)bounds.right),
              last_row = sl_cell_of(habitat, (float)bounds.bottom);
    for (int row = sl_cell_of(habitat, (float)bounds.top); row <= last_row; row++) {
        for (int column = sl_cell_of(habitat, (float)bounds.left); column <= last_column; column++) {
            const SlVector middle = sl_vector(sl_middle_of(habitat, column, SL_ECOLOGY.width),
                                              sl_middle_of(habitat, row, SL_ECOLOGY.height));
            const Ground ground = ground_at(placer, middle);
            if (ground == SOLID || ground > placer->best || !sl_shape_contains(shape, middle.x, middle.y)) { continue; }
            if (ground < placer->best) { placer->cells.count = 0; }
            placer->best = ground;
            placer->fallback = middle;
            SL_ARRAY_ADD(&placer->cells, middle);
        }
    }
}

// Finds out once what the shape offers, so that no particle searches for free space where there is none.
static bool survey(Placer *placer)
{
    if (!sample(placer, 0, &placer->fallback)) { return false; }
    placer->best = SOLID;
    int safe = 0;
    for (uint32_t probe = 0; probe < PROBES && safe < PLENTY; probe++) {
        SlVector place;
        const Ground ground = sample(placer, probe, &place) ? ground_at(placer, place) : SOLID;
        safe += ground == SAFE;
        if (ground < placer->best) {
            placer->best = ground;
            placer->fallback = place;
        }
    }
    if (safe < PLENTY && placer->habitat.sand.cells) { list_best_cells(placer); }
    return true;
}

static bool sample_listed(const Placer *placer, uint32_t key, SlVector *place)
{
    const SlEcology *ecology = &placer->laws->ecology;
    const SlVector middle = placer->cells.items[sl_random(key, 0) % (uint32_t)placer->cells.count];
    place->x = middle.x + (sl_random_unit(sl_random(key, 1)) - 0.5f) * ecology->cell;
    place->y = middle.y + (sl_random_unit(sl_random(key, 2)) - 0.5f) * ecology->cell;
    const bool in_world = place->x >= 0 && place->x < ecology->width && place->y >= 0 && place->y < ecology->height;
    return in_world && sl_shape_contains(&placer->placement->shape, place->x, place->y);
}

static SlVector find_place(const Placer *placer, uint32_t key)
{
    for (uint32_t attempt = 0; attempt < PROBES; attempt++) {
        SlVector place;
        const bool drawn = (placer->cells.count > 0 ? sample_listed : sample)(placer, sl_random(key, attempt), &place);
        if (drawn && ground_at(placer, place) <= placer->best) { return place; }
    }
    return placer->fallback;
}

// The first draw nearly always holds, and its cell is anywhere in the grid. Drawing them all before looking at any lets
// the misses of the cache overlap.
static void find_places(const Placer *placer, uint32_t key, uint32_t first_id, int count, SlVector *places)
{
    const SlHabitat habitat = &placer->habitat;
    bool drawn[BATCH];
    for (int i = 0; i < count; i++) {
        drawn[i] = placer->cells.count == 0 &&
                   sample(placer, sl_random(sl_random(key, first_id + (uint32_t)i), 0), &places[i]);
        if (!drawn[i] || !habitat->sand.cells) { continue; }
        __builtin_prefetch(habitat->sand.cells + sl_cell_of(habitat, places[i].y) * habitat->sand.stride +
                           sl_cell_of(habitat, places[i].x));
    }
    for (int i = 0; i < count; i++) {
        if (drawn[i] && ground_at(placer, places[i]) <= placer->best) { continue; }
        places[i] = find_place(placer, sl_random(key, first_id + (uint32_t)i));
    }
}

int sl_place_particles(const SlContents *contents, const SlPlacement *placement, uint32_t key, int threads,
                       const SlParticles *into, int first)
{
    Placer placer = {.laws = contents->laws, .placement = placement, .habitat = {.ecology = &contents->laws->ecology}};
    if (contents->sand) { placer.habitat.sand = sl_sand_view(contents->sand); }
    if (placement->count == 0 || !survey(&placer)) { return 0; }
    const uint32_t founder_key = sl_contents_key(contents, SL_FOR_FOUNDERS);
    (void)threads; // without OpenMP
#pragma omp parallel for num_threads(threads) if (placement->count > PARTICLES_PER_THREAD)
    for (int done = 0; done < placement->count; done += BATCH) {
        const int count = SL_MIN(placement->count - done, BATCH);
        const uint32_t first_id = contents->next_id + (uint32_t)done;
        SlVector places[BATCH];
        find_places(&placer, key, first_id, count, places);
        for (int i = 0; i < count; i++) {
            const SlParticle particle = {
                .x = places[i].x, .y = places[i].y, .id = first_id + (uint32_t)i, .species = (uint)placement->species};
            sl_particles_set(into, first + done + i,
                             into->optional ? sl_found(contents->laws->recipe, particle, contents->step, founder_key)
                                            : particle);
        }
    }
    SL_ARRAY_FREE(&placer.cells);
    return placement->count;
}
