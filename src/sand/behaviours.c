#include "sand/behaviours.h"
#include "sand/circuit.h"

// A rooted seed's shade holds its colour above its vigour. The tip climbs until its vigour is down to BLOOM.
enum { VIGOUR_BITS = 5, VIGOUR_MASK = (1 << VIGOUR_BITS) - 1, BLOOM = 5, COLORS = 8 };
// A hopper's shade holds the steps that it has yet to rise, above its heading.
enum { HEADINGS = 3 };

static int own_material(const SlActor *actor) { return actor->cell.kind & SL_MATERIAL_MASK; }
static SlOffset any_neighbour(SlActor *actor) { return SL_NEIGHBOURS[sl_roll_below(actor, SL_NEIGHBOUR_COUNT)]; }
static void rest(const SlActor *actor)
{
    sl_write(actor, SL_HERE, (SlCellValue){actor->cell.kind & SL_FORM_MASK, actor->cell.shade});
}

static int count_around(const SlActor *actor, SlOffset centre, int material)
{
    int count = 0;
    for (int n = 0; n < SL_NEIGHBOUR_COUNT; n++) {
        const SlOffset at = {centre.dx + SL_NEIGHBOURS[n].dx, centre.dy + SL_NEIGHBOURS[n].dy};
        count += sl_neighbour_material(actor, at) == material;
    }
    return count;
}

static bool try_move(const SlActor *actor, SlOffset to, SlCellValue cell)
{
    if (!sl_is_free(actor, to)) { return false; }
    sl_swap_cells(actor->sand, actor->place, sl_place_at(actor, to));
    sl_erase(actor, SL_HERE);
    sl_write(actor, to, cell);
    return true;
}

static void rise(SlActor *actor)
{
    const int dx = actor->cell.shade % HEADINGS - 1;
    const bool goes_on = actor->cell.shade >= 2 * HEADINGS;
    const SlCellValue next = goes_on ? (SlCellValue){actor->cell.kind, actor->cell.shade - HEADINGS}
                                     : sl_new_cell(actor, SL_HERE, own_material(actor), NULL);
    if (!try_move(actor, (SlOffset){dx, -1}, next) && !try_move(actor, (SlOffset){dx, 0}, next)) {
        sl_make(actor, SL_HERE, own_material(actor));
    }
}

static void hop(SlActor *actor)
{
    enum { ONE_HOP_IN = 5, ONE_DEATH_IN = 6, HIGHEST = 9 };
    const int self = own_material(actor), ground = sl_neighbour_material(actor, SL_BELOW);
    if (actor->cell.kind & SL_ACTIVE) {
        rise(actor);
    } else if (sl_neighbour_material(actor, (SlOffset){-1, 0}) == self &&
               sl_neighbour_material(actor, (SlOffset){1, 0}) == self &&
               sl_neighbour_material(actor, SL_ABOVE) == self && sl_one_in(actor, ONE_DEATH_IN)) {
        sl_erase(actor, SL_HERE);
    } else if (ground != SL_EMPTY && sl_one_in(actor, ONE_HOP_IN)) {
        sl_write(actor, SL_HERE, (SlCellValue){self | SL_ACTIVE, HEADINGS + sl_roll_below(actor, HIGHEST * HEADINGS)});
    } else if (ground == SL_ICE) {
        try_move(actor, (SlOffset){actor->cell.shade & 1 ? 1 : -1, 0}, actor->cell);
    }
}

// A cell that remembers holds a material in the low six bits of its shade. The two above and its flag hold a direction.
static SlCellValue remembering(int self, int material, int toward)
{
    return (SlCellValue){self | SL_ACTIVE | (toward & 4 ? SL_FLAG : 0), material | (toward & 3) << 6};
}

static int remembered(const SlActor *actor)
{
    const int material = actor->cell.shade & SL_MATERIAL_MASK;
    return sl_materials_info(actor->sand->desc.materials, material) ? material : SL_EMPTY;
}

static void fly(SlActor *actor)
{
    enum { VEERS_IN_TEN = 2 }; // to each side
    const int roll = sl_roll_below(actor, 10), veer = roll < VEERS_IN_TEN ? 1 : roll < 2 * VEERS_IN_TEN ? -1 : 0;
    const int heading = actor->cell.shade >> 6 | (actor->cell.kind & SL_FLAG ? 4 : 0);
    const int toward = (heading + veer + SL_NEIGHBOUR_COUNT) % SL_NEIGHBOUR_COUNT;
    const int self = own_material(actor), trail = remembered(actor);
    const SlOffset way = SL_NEIGHBOURS[toward];
    SlActor nose = *actor;
    for (int move = 0; move < (way.dy ? 2 : 1); move++) { // twice as fast up and down as across
        const SlOffset next = {move == 0 ? way.dx : 0, way.dy};
        const int ahead = sl_neighbour_material(&nose, next);
        sl_make(&nose, SL_HERE, trail);
        if ((ahead != SL_EMPTY && ahead != SL_FIRE && ahead != self) || !sl_reaches(&nose, next)) { return; }
        nose.place = sl_place_at(&nose, next), nose.column += next.dx, nose.row += next.dy;
    }
    sl_write(&nose, SL_HERE, remembering(self, trail, toward));
}

// Puts out a shoot that is a little weaker, and rests.
static void shoot(SlActor *actor, SlOffset to)
{
    enum { MOST_LOST = 14 };
    sl_write(actor, to, (SlCellValue){actor->cell.kind, actor->cell.shade - 1 - sl_roll_below(actor, MOST_LOST)});
    rest(actor);
}

static void vine(SlActor *actor)
{
    enum { LEAST_VIGOUR = 96, PACE = 8 };
    const int self = own_material(actor);
    const bool can_hang = actor->cell.shade > LEAST_VIGOUR && sl_form_at(actor, SL_BELOW) == SL_EMPTY &&
                          sl_neighbour_material(actor, (SlOffset){-1, 1}) != self &&
                          sl_neighbour_material(actor, (SlOffset){1, 1}) != self;
    if (!can_hang) {
        rest(actor);
    } else if (sl_one_in(actor, PACE)) {
        shoot(actor, SL_BELOW);
    }
}

static void thread(SlActor *actor)
{
    enum { LEAST_VIGOUR = 200, PATIENCE = 16 };
    const SlOffset to = any_neighbour(actor);
    if (actor->cell.shade <= LEAST_VIGOUR || sl_one_in(actor, PATIENCE)) {
        rest(actor);
    } else if (sl_is_free(actor, to) && count_around(actor, to, own_material(actor)) == 1) {
        shoot(actor, to);
    }
}

static void climb(SlActor *actor)
{
    enum { ONE_SLANT_IN = 3, ONE_LEAF_IN = 5 };
    const int side = sl_one_in(actor, 2) ? 1 : -1;
    const SlOffset to = {sl_one_in(actor, ONE_SLANT_IN) ? side : 0, -1}, leaf = {-side, 0};
    const int ahead = sl_neighbour_material(actor, to);
    if ((ahead == SL_EMPTY || ahead == SL_SAND || ahead == own_material(actor)) && sl_reaches(actor, to)) {
        sl_write(actor, to, (SlCellValue){actor->cell.kind, actor->cell.shade - 1});
    }
    const SlCellValue stem = {sl_materials_info(actor->sand->desc.materials, SL_PLANT) ? SL_PLANT : own_material(actor),
                              sl_roll(actor) >> 24};
    if (sl_one_in(actor, ONE_LEAF_IN) && sl_is_free(actor, leaf)) { sl_write(actor, leaf, stem); }
    sl_write(actor, SL_HERE, stem);
}

static void spread_petals(SlActor *actor, int vigour)
{
    for (int n = 0; n < SL_NEIGHBOUR_COUNT; n++) {
        const int cost = n % 2 ? 3 : 2; // a corner is further, which makes the head round
        if (cost > vigour || !sl_is_free(actor, SL_NEIGHBOURS[n])) { continue; }
        sl_write(actor, SL_NEIGHBOURS[n], (SlCellValue){actor->cell.kind, actor->cell.shade - cost});
    }
    const int heart = vigour == BLOOM ? 2 << VIGOUR_BITS : 0; // is of another colour
    sl_write(actor, SL_HERE, (SlCellValue){actor->cell.kind & SL_FORM_MASK, actor->cell.shade ^ heart});
}

static void flower(SlActor *actor)
{
    enum { PACE = 4 };
    if (!sl_one_in(actor, PACE)) { return; }
    const int vigour = actor->cell.shade & VIGOUR_MASK;
    if (vigour > BLOOM) {
        climb(actor);
    } else {
        spread_petals(actor, vigour);
    }
}

void sl_behave(SlActor *actor, SlBehaviour behaviour)
{
    if (behaviour >= SL_VINE && !(actor->cell.kind & SL_FLAG)) { return; }
    switch (behaviour) {
    case SL_HOP: hop(actor); break;
    case SL_FLY: fly(actor); break;
    case SL_VINE: vine(actor); break;
    case SL_THREAD: thread(actor); break;
    case SL_FLOWER: flower(actor); break;
    }
}

// It faces away from what it noticed.
static bool remember(SlActor *actor, int toward)
{
    const int away = (toward + SL_NEIGHBOUR_COUNT / 2) % SL_NEIGHBOUR_COUNT;
    sl_write(actor, SL_HERE,
             remembering(own_material(actor), sl_neighbour_material(actor, SL_NEIGHBOURS[toward]), away));
    return true;
}

static bool copy(SlActor *actor, SlOffset at)
{
    sl_make(actor, at, remembered(actor));
    return true;
}

static bool corrode(SlActor *actor, SlOffset at)
{
    enum { BITE = 200 };
    if (sl_form_at(actor, SL_BELOW) == SL_EMPTY || sl_form_at(actor, at) == SL_WALL) { return false; }
    sl_write(actor, at,
             actor->cell.shade >= BITE ? (SlCellValue){actor->cell.kind, actor->cell.shade - BITE} : (SlCellValue){0});
    sl_erase(actor, SL_HERE);
    return true;
}

// Grows into the other cell and opens a gap on the opposite side.
static bool lace(SlActor *actor, SlOffset at)
{
    const SlOffset mirrored = {-at.dx, at.dy};
    const int opposite = sl_neighbour_material(actor, mirrored);
    const bool gives_way = opposite == own_material(actor) || opposite == sl_neighbour_material(actor, at);
    if (gives_way && sl_reaches(actor, mirrored)) { sl_erase(actor, mirrored); }
    if (at.dx) { sl_make(actor, at, own_material(actor)); }
    return true;
}

// Only from a crack or an inside corner, and never into one cell in four.
static bool tunnel(SlActor *actor, SlOffset at)
{
    enum { CORNER = 5, CROWDED = 3 };
    const bool resists = actor->sand->shades[sl_place_at(actor, at)] % 4 == 0;
    if (resists || count_around(actor, SL_HERE, sl_neighbour_material(actor, at)) < CORNER ||
        count_around(actor, at, own_material(actor)) > CROWDED) {
        return false;
    }
    sl_make(actor, at, own_material(actor));
    return true;
}

static bool root(SlActor *actor, SlOffset at)
{
    enum { SHORTEST = BLOOM + 10 };
    if (at.dy <= 0) { return false; }
    const int vigour = SHORTEST + sl_roll_below(actor, VIGOUR_MASK - SHORTEST + 1);
    const int color = sl_roll_below(actor, COLORS);
    sl_write(actor, SL_HERE, (SlCellValue){own_material(actor) | SL_ACTIVE | SL_FLAG, color << VIGOUR_BITS | vigour});
    return true;
}

bool sl_act(SlActor *actor, SlReactionAction action, int toward)
{
    const SlOffset at = SL_NEIGHBOURS[toward];
    switch (action) {
    case SL_REMEMBER: return remember(actor, toward);
    case SL_COPY: return copy(actor, at);
    case SL_CORRODE: return corrode(actor, at);
    case SL_LACE: return lace(actor, at);
    case SL_TUNNEL: return tunnel(actor, at);
    case SL_ROOT: return root(actor, at);
    case SL_IGNITE: return sl_ignite(actor, at);
    }
    return false;
}

// sandspiel's shades run from about 60 to 190. Its state is a burn timer, a remembered id or a flower's colour.
SlCellValue sl_imported_cell(const SlSand *sand, int material, int shade, int state)
{
    enum { DARKEST = 60 };
    const SlMaterials *materials = sand->desc.materials;
    const SlFormSpec *idle = sl_form_spec(materials, material), *active = sl_form_spec(materials, material | SL_ACTIVE);
    if (material == SL_EMPTY) { return (SlCellValue){0}; }
    if (idle->lifetime[1]) { return (SlCellValue){material, SL_MAX(shade / 2, 1)}; }
    if (state > 0 && active->lifetime[1]) { return (SlCellValue){material | SL_ACTIVE, state}; }
    if (state > 0 && active->behaviour == SL_FLOWER) {
        return (SlCellValue){material | SL_ACTIVE, state % COLORS << VIGOUR_BITS};
    }
    const bool remembers = material == SL_CLONER || material == SL_ROCKET;
    if (remembers && state > SL_WALL && sl_materials_info(materials, state)) {
        return remembering(material, state, shade % SL_NEIGHBOUR_COUNT);
    }
    return (SlCellValue){sl_fresh_cell(sand, material, 0, 0, NULL, 0).kind,
                         SL_CLAMP(2 * (shade - DARKEST), 0, UINT8_MAX)};
}
