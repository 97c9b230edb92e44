// The life of a row: ageing, what cells give to the air, and finding the few cells that need scalar code.
#include "sand/passes.h"
#include "sand/reactions.h"

// What a segment leaves to the scalar code.
typedef struct ScalarWork {
    SlMask expired, acting, reacting;
    SlMask noticed[3]; // the bits of each cell's index in SL_NEIGHBOURS
} ScalarWork;

typedef struct Segment {
    SlBytes cells, life;
    SlMask settled; // not fresh
    int row, index, place;
} Segment;

// Returns the cells whose time is up.
SL_INLINE SlMask age(SlSand *sand, const Segment *segment, SlMask mortal)
{
    const SlMask waiting = sl_bytes_have(sl_look_up(&sand->tables->tick_mask, segment->cells), (uint8_t)sand->step);
    const SlMask ageing = mortal & segment->settled & ~waiting;
    if (!ageing) { return 0; }
    uint8_t *shades = sand->shades + segment->place;
    const SlBytes left = sl_bytes_load(shades);
    const SlMask living = sl_bytes_greater(left, sl_bytes_all(1));
    sl_bytes_store(shades, sl_bytes_choose(ageing & living, SL_BYTES_OF(i, left.part[i] - 1), left));
    sand->touched[segment->row] |= sl_bit(segment->index);
    return ageing & ~living;
}

SL_INLINE void add_to_air(const SlSand *sand, const Segment *segment, SlAirField field, SlBytes amounts, float scale)
{
    float *values = (float *)air_at(sand, field, segment->row, segment->index);
    SL_FOR_PARTS(i) {
        const SlFloats sums = sl_part_sums_of_four(amounts.part[i]);
        sl_floats_store(values + i * SL_LANES, sl_floats_load(values + i * SL_LANES) + sums * scale);
    }
}

// Gases act on the air wherever they are, and the rest where air lies on them. Returns whether any did.
SL_INLINE bool vent(SlSand *sand, const Segment *segment, SlMask venting)
{
    static const float SHARE = 1.0F / (SL_AIR_SIDE * SL_AIR_SIDE);
    const SlTables *tables = sand->tables;
    const SlBytes above = sl_bytes_load(sand->cells + segment->place - sand->stride);
    venting &= sl_bytes_nonzero(sl_bytes_or(airiness(sand, segment->cells), airiness(sand, above)));
    if (!venting) { return false; }
    const SlBytes sources = sl_bytes_choose(venting, segment->cells, sl_bytes_all(SL_EMPTY));
    add_to_air(sand, segment, SL_VY, sl_look_up(&tables->lift, sources), -SHARE / UINT8_MAX);
    add_to_air(sand, segment, SL_PRESSURE, sl_look_up(&tables->pressure, sources), SHARE);
    add_to_air(sand, segment, SL_SMOKE, sl_look_up(&tables->smoke, sources), SHARE / UINT8_MAX);
    sand->air.now.rows[segment->row >> SL_AIR_SHIFT].stirred |= sl_bit(segment->index);
    return true;
}

SL_INLINE SlBytes neighbours(const uint8_t *here, int stride, int index)
{
    return sl_bytes_load(here + SL_NEIGHBOURS[index].dy * stride + SL_NEIGHBOURS[index].dx);
}

// The cells that have, among all their neighbours, something to react with.
SL_INLINE SlMask meet_any(const SlSand *sand, const Segment *segment)
{
    SlMask meeting = 0;
    for (int i = 0; i < sand->tables->bank_count; i++) {
        const SlBank *bank = &sand->tables->banks[i];
        const SlBytes wants = sl_look_up(&bank->wants, segment->cells);
        if (!sl_bytes_nonzero(wants)) { continue; }
        SlBytes offers = sl_bytes_all(0);
#pragma GCC unroll 8
        for (int n = 0; n < SL_NEIGHBOUR_COUNT; n++) {
            offers = sl_bytes_or(offers,
                                 sl_look_up(&bank->offers, neighbours(sand->cells + segment->place, sand->stride, n)));
        }
        meeting |= sl_bytes_share(wants, offers);
    }
    return meeting;
}

// Has each cell notice one neighbour, and returns those that can react with it.
SL_INLINE SlMask meet_one(const SlSand *sand, const Segment *segment, SlMask bits[3])
{
    for (int i = 0; i < 3; i++) { bits[i] = sl_draw(sand, SL_FOR_NOTICE + i, segment->place); }
    const uint8_t *here = sand->cells + segment->place;
    SlBytes pairs[SL_NEIGHBOUR_COUNT / 2];
#pragma GCC unroll 4
    for (int i = 0; i < SL_NEIGHBOUR_COUNT / 2; i++) {
        pairs[i] =
            sl_bytes_choose(bits[0], neighbours(here, sand->stride, 2 * i + 1), neighbours(here, sand->stride, 2 * i));
    }
    const SlBytes noticed = sl_bytes_choose(bits[2], sl_bytes_choose(bits[1], pairs[3], pairs[2]),
                                            sl_bytes_choose(bits[1], pairs[1], pairs[0]));
    SlBytes meeting = sl_bytes_all(0);
    for (int i = 0; i < sand->tables->bank_count; i++) {
        const SlBank *bank = &sand->tables->banks[i];
        meeting = sl_bytes_or(
            meeting, sl_bytes_and(sl_look_up(&bank->wants, segment->cells), sl_look_up(&bank->offers, noticed)));
    }
    return sl_bytes_nonzero(meeting);
}

// Finds the cells that react. Returns whether the segment must stay awake, which needs no look if it does anyway.
SL_INLINE bool notice(const SlSand *sand, const Segment *segment, ScalarWork *scalar_work, bool stays_awake)
{
    const SlMask thorough = sl_bytes_have(segment->life, SL_TOUCHES_ALL);
    scalar_work->reacting = meet_one(sand, segment, scalar_work->noticed);
    if (!thorough && (stays_awake | (scalar_work->reacting != 0))) { return true; }
    const SlMask meeting = meet_any(sand, segment);
    scalar_work->reacting |= meeting & thorough;
    return stays_awake || meeting;
}

SL_INLINE ScalarWork scan_segment(SlSand *sand, int row, int index)
{
    const int place = sl_place(sand, index * SL_SEGMENT_CELLS, row);
    const SlBytes cells = sl_bytes_load(sand->cells + place), life = sl_look_up(&sand->tables->life, cells);
    const Segment segment = {cells, life, ~sl_step_flags(sand, place)->fresh, row, index, place};
    const SlMask mortal = sl_bytes_have(life, SL_AGES), venting = sl_bytes_have(life, SL_VENTS);
    ScalarWork scalar_work = {.acting = sl_bytes_have(life, SL_ALWAYS_ACTS) |
                                        (sl_bytes_have(life, SL_ACTS_IF_FLAGGED) & sl_bytes_have(cells, SL_FLAG))};
    bool restless = mortal | scalar_work.acting | (sl_stays_awake(sand, row) & sl_bit(index));
    if (sl_bytes_have(life, SL_REACTS)) { restless = notice(sand, &segment, &scalar_work, restless); }
    if (mortal) { scalar_work.expired = age(sand, &segment, mortal); }
    if (venting) { restless |= vent(sand, &segment, venting); }
    sand->restless[row] |= (SlSegments)restless << index;
    return scalar_work;
}

static void do_chores(SlSand *sand, int row, int segment, const ScalarWork *scalar_work, int direction)
{
    const int first = segment * SL_SEGMENT_CELLS;
    const SlStepFlags *step_flags = sl_step_flags(sand, sl_place(sand, first, row));
    for (SlMask left = scalar_work->expired | scalar_work->acting | scalar_work->reacting;
         (left &= ~step_flags->fresh);) {
        const int lane = sl_take_bit(&left, direction);
        if (scalar_work->expired >> lane & 1) {
            sl_expire(sand, first + lane, row);
            continue;
        }
        int noticed = 0;
        for (int i = 0; i < 3; i++) { noticed |= (int)(scalar_work->noticed[i] >> lane & 1) << i; }
        sl_live(sand, first + lane, row, scalar_work->reacting >> lane & 1 ? noticed : SL_UNSET,
                scalar_work->acting >> lane & 1);
    }
}

void sl_scan_row(SlSand *sand, int row, SlSegments segments, int direction)
{
    ScalarWork scalar_work[SL_MAX_SEGMENTS];
    SlSegments busy = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1);
        const ScalarWork *found = &scalar_work[segment];
        scalar_work[segment] = scan_segment(sand, row, segment);
        busy |= (SlSegments)((found->expired | found->acting | found->reacting) != 0) << segment;
    }
    while (busy) {
        const int segment = sl_take_bit(&busy, direction);
        do_chores(sand, row, segment, &scalar_work[segment], direction);
    }
}
