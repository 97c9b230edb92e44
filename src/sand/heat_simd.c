// Conduction, the leak to the ambient, convection and draughts, a segment at a time; and the picture of the heat.
#include "sand/cells.h"
#include "sand/heat.h"
#include "simd/wide.h"

// A segment's cells, ready for looking up.
typedef struct Forms {
    SlBytes cells;
    int only; // the form of them all, or SL_UNSET
} Forms;

SL_INLINE Forms forms_at(const SlSand *sand, int place)
{
    const SlBytes cells = sl_bytes_load(sand->cells + place);
    // The widest set looks a table up faster than it could tell.
    const bool is_plain = SL_VECTOR_BYTES < 64 && !~sl_bytes_equal(cells, sl_bytes_all(sand->cells[place]));
    return (Forms){sl_bytes_for_widening(cells), is_plain ? sl_form_of(sand, place) : SL_UNSET};
}

SL_INLINE SlWide look_up(const SlWideTable *table, const Forms *forms)
{
    if (forms->only == SL_UNSET) {
        return sl_wide_join(sl_look_up_by_id(&table->low_bytes, forms->cells),
                            sl_look_up_by_id(&table->high_bytes, forms->cells));
    }
    SlWide same;
    SL_FOR_WIDE_PARTS(i) { same.part[i] = sl_shorts_all(table->of[forms->only]); }
    return same;
}

// `heats` are a segment's.
SL_INLINE SlWide temperatures_of(const SlHeatTables *tables, const Forms *forms, const int16_t *heats)
{
    const SlWide coldest = look_up(&tables->coldest, forms), hottest = look_up(&tables->hottest, forms);
    SlWide found;
    SL_FOR_WIDE_PARTS(i) { found.part[i] = sl_shorts_clamp(sl_wide_load(heats, i), coldest.part[i], hottest.part[i]); }
    return found;
}

SL_INLINE SlMask having(const SlSand *sand, int place, uint8_t trait)
{
    return sl_bytes_have(sl_look_up(&sand->heat->tables.traits, sl_bytes_load(sand->cells + place)), trait);
}

static void find_warm(SlSand *sand, int row, SlSegments segments)
{
    SlSegments warm = sand->heat->warm[row] & ~segments;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        SlShorts any = {0};
        SL_FOR_WIDE_PARTS(i) { any |= sl_wide_load(sl_heats(sand) + place, i); }
        warm |= (SlSegments)(sl_shorts_any(any != 0) || having(sand, place, SL_UNSETTLED)) << segment;
    }
    sand->heat->warm[row] = warm;
}

static void read_segments(const SlSand *sand, int row, SlSegments segments, SlHeatRow *into)
{
    const SlHeatTables *tables = &sand->heat->tables;
    while (segments) {
        const int column = sl_take_bit(&segments, 1) * SL_SEGMENT_CELLS, place = sl_place(sand, column, row);
        const Forms forms = forms_at(sand, place);
        const SlWide temperatures = temperatures_of(tables, &forms, sl_heats(sand) + place);
        const SlWide conductivities = look_up(&tables->conductivity, &forms);
        SL_FOR_WIDE_PARTS(i)
        {
            sl_wide_store(into->temperatures + SL_SEGMENT_CELLS + column, i, temperatures.part[i]);
            sl_wide_store(into->conductivities + SL_SEGMENT_CELLS + column, i, conductivities.part[i]);
        }
    }
}

SL_INLINE void read_cell(const SlSand *sand, int column, int row, SlHeatRow *into)
{
    const int place = sl_place(sand, column, row);
    into->temperatures[SL_SEGMENT_CELLS + column] = (int16_t)sl_temperature(sand, place);
    into->conductivities[SL_SEGMENT_CELLS + column] = sand->heat->tables.conductivity.of[sl_form_of(sand, place)];
}

// All of a row that it and the rows beside it need.
static void read_row(const SlSand *sand, int row, SlHeatRow *into)
{
    const SlSegments *active = sand->heat->active + row, whole = active[-1] | active[0] | active[1];
    read_segments(sand, row, whole, into);
    for (SlSegments left = *active & ~(whole << 1); left;) {
        read_cell(sand, sl_take_bit(&left, 1) * SL_SEGMENT_CELLS - 1, row, into);
    }
    for (SlSegments left = *active & ~(whole >> 1); left;) {
        read_cell(sand, (sl_take_bit(&left, 1) + 1) * SL_SEGMENT_CELLS, row, into);
    }
}

static void read_borders(const SlSand *sand, SlHeatBand *band)
{
    read_segments(sand, band->top - 1, sand->heat->active[band->top], &band->above);
    read_segments(sand, band->bottom, sand->heat->active[band->bottom - 1], &band->below);
}

// What flows into some cells from others. It is kept under a quarter of the difference, or rounding would make
// neighbours overshoot each other for ever.
SL_INLINE SlShorts flow(const SlHeatRow *into, int index, const SlHeatRow *from, int other, int part)
{
    const SlShorts difference =
        sl_wide_load(from->temperatures + other, part) - sl_wide_load(into->temperatures + index, part);
    const SlShorts lesser = sl_shorts_min(sl_wide_load(into->conductivities + index, part),
                                          sl_wide_load(from->conductivities + other, part));
    const SlShorts size = sl_shorts_magnitude(difference),
                   amount = sl_shorts_scale(size, sl_shorts_max(lesser, sl_shorts_all(0)));
    return sl_shorts_signed_like(sl_shorts_min(amount, (SlShorts)((SlUshorts)(size - 1) >> 2)), difference);
}

// The rows around the one in hand. Each side's flow is found once, so what one cell gives another gets; and none
// crosses the sides of a segment that is not active. The flows are laid out like the rows.
typedef struct Sweep {
    const SlHeatRow *above, *here, *below;
    _Alignas(64) int16_t leftward[SL_HEAT_ROW_SIZE]; // into each cell from its right
    int16_t upward[SL_HEAT_ROW_SIZE];                // into each cell of the row above from this one
} Sweep;

SL_INLINE int index_of(int segment) { return (segment + 1) * SL_SEGMENT_CELLS; }

// `known` are the segments whose upward flows the row above has left.
SL_INLINE void find_flows(Sweep *sweep, SlSegments active, SlSegments known)
{
    for (SlSegments left = active & ~(active << 1); left;) { sweep->leftward[index_of(sl_take_bit(&left, 1)) - 1] = 0; }
    for (SlSegments left = active; left;) {
        const int index = index_of(sl_take_bit(&left, 1));
        SL_FOR_WIDE_PARTS(i)
        {
            sl_wide_store(sweep->leftward + index, i, flow(sweep->here, index, sweep->here, index + 1, i));
        }
    }
    for (SlSegments left = active & ~known; left;) {
        const int index = index_of(sl_take_bit(&left, 1));
        SL_FOR_WIDE_PARTS(i)
        {
            sl_wide_store(sweep->upward + index, i, flow(sweep->above, index, sweep->here, index, i));
        }
    }
}

// Some cells, and what their four sides bring them.
typedef struct Exchange {
    SlShorts temperature, inflow;
    SlShorts traffic;  // not 0 where any heat crosses a side
    SlShorts exposure; // negative beside air
} Exchange;

SL_INLINE Exchange exchange(Sweep *sweep, int index, int part)
{
    const SlShorts from_right = sl_wide_load(sweep->leftward + index, part),
                   to_left = sl_wide_load(sweep->leftward + index - 1, part);
    const SlShorts from_below = flow(sweep->here, index, sweep->below, index, part),
                   to_above = sl_wide_load(sweep->upward + index, part);
    sl_wide_store(sweep->upward + index, part, from_below);
    const int16_t *beside = sweep->here->conductivities + index;
    return (Exchange){sl_wide_load(sweep->here->temperatures + index, part),
                      from_right - to_left + from_below - to_above, from_right | to_left | from_below | to_above,
                      sl_wide_load(beside - 1, part) | sl_wide_load(beside + 1, part) |
                          sl_wide_load(sweep->above->conductivities + index, part) |
                          sl_wide_load(sweep->below->conductivities + index, part)};
}

// Brisk for a small difference, so that a pond freezes while one watches, and gentle for a large one, so that lava
// flows.
SL_INLINE SlShorts loss_to_air(const Exchange *cells)
{
    const SlShorts size = sl_shorts_magnitude(cells->temperature);
    const SlShorts loss = sl_shorts_min(sl_shorts_min((size >> 6) + 1, (size >> 9) + 4), size);
    return sl_shorts_signed_like(loss & cells->exposure >> 15, cells->temperature);
}

// Where differences are too small to conduct, a unit leaks away, so that all comes to the ambient. Latent heat stays.
SL_INLINE SlShorts buried_loss(const Exchange *cells, SlShorts heat, SlShorts coldest, SlShorts hottest)
{
    const SlShorts unit = sl_shorts_clamp(cells->temperature, sl_shorts_all(-1), sl_shorts_all(1)), next = heat - unit;
    return unit & (cells->traffic == 0) & ~(cells->exposure >> 15) & (sl_shorts_clamp(next, coldest, hottest) == next);
}

// Adds to `gains` all that does not come from a neighbour. Returns whether the segment must stay awake.
SL_INLINE bool conduct_segment(SlSand *sand, Sweep *sweep, int row, int segment, bool leaks, SlInts *gains)
{
    SlHeat *heat = sand->heat;
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    int16_t *heats = sl_heats(sand) + place;
    const Forms forms = forms_at(sand, place);
    const SlWide lower = look_up(&heat->tables.lower, &forms), upper = look_up(&heat->tables.upper, &forms);
    const SlWide coldest = leaks ? look_up(&heat->tables.coldest, &forms) : lower,
                 hottest = leaks ? look_up(&heat->tables.hottest, &forms) : upper;
    SlShorts activity = {0}, any_beyond = {0};
    SlWide beyond;
    SL_FOR_WIDE_PARTS(i)
    {
        const Exchange cells = exchange(sweep, index_of(segment), i);
        const SlShorts old = sl_wide_load(heats, i), stays = lower.part[i] == upper.part[i];
        SlShorts loss = loss_to_air(&cells);
        if (leaks) { loss |= buried_loss(&cells, old, coldest.part[i], hottest.part[i]); }
        const SlShorts change = (cells.inflow - loss) & ~stays, next = old + change;
        sl_wide_store(heats, i, next);
        *gains += sl_shorts_dot_pairs(change - cells.inflow, sl_shorts_all(1));
        activity |= cells.traffic | loss;
        any_beyond |= beyond.part[i] = sl_shorts_clamp(next, lower.part[i], upper.part[i]) ^ next;
    }
    if (!sl_shorts_any(any_beyond != 0)) { return sl_shorts_any(activity != 0); }
    SL_FOR_WIDE_PARTS(i) { beyond.part[i] = beyond.part[i] != 0; }
    heat->changing[place >> SL_SEGMENT_SHIFT] = sl_bytes_nonzero(sl_wide_narrow(&beyond));
    heat->due[row] |= sl_bit(segment);
    return true;
}

SL_INLINE void conduct_row(SlSand *sand, Sweep *sweep, int row, bool leaks)
{
    SlSegments stirred = 0;
    SlInts gains = {0};
    for (SlSegments left = sand->heat->active[row]; left;) {
        const int segment = sl_take_bit(&left, 1);
        stirred |= (SlSegments)conduct_segment(sand, sweep, row, segment, leaks, &gains) << segment;
    }
    sand->heat->stirred[row] = stirred;
    for (int lane = 0; lane < SL_LANES; lane++) { sand->heat->gained[row] += gains[lane]; }
}

// A runny cell that is warmer than its like above hands up most of the difference, as if the two had turned over.
static void convect(SlSand *sand, int row)
{
    SlHeat *heat = sand->heat;
    SlSegments stirred = 0;
    for (SlSegments left = heat->active[row - 1] | heat->active[row]; left;) {
        const int segment = sl_take_bit(&left, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const SlMask runny =
            having(sand, place, SL_CONVECTS) &
            sl_bytes_equal(sl_bytes_load(sand->cells + place), sl_bytes_load(sand->cells + place - sand->stride));
        if (!runny) { continue; }
        int16_t *lower = sl_heats(sand) + place, *upper = lower - sand->stride;
        const Forms forms = forms_at(sand, place);
        const SlWide below = temperatures_of(&heat->tables, &forms, lower),
                     above = temperatures_of(&heat->tables, &forms, upper);
        const SlBytes marks = sl_bytes_for_widening(sl_bytes_choose(runny, sl_bytes_all(UINT8_MAX), sl_bytes_all(0)));
        const SlWide able = sl_wide_join(marks, marks);
        SlShorts any = {0};
        SL_FOR_WIDE_PARTS(i)
        {
            const SlShorts excess = sl_shorts_max(below.part[i] - above.part[i], sl_shorts_all(0)) & able.part[i];
            const SlShorts amount = excess - (excess >> 2);
            sl_wide_store(lower, i, sl_wide_load(lower, i) - amount);
            sl_wide_store(upper, i, sl_wide_load(upper, i) + amount);
            any |= amount;
        }
        stirred |= (SlSegments)sl_shorts_any(any != 0) << segment;
    }
    heat->stirred[row - 1] |= stirred;
    heat->stirred[row] |= stirred;
}

static void conduct(SlSand *sand, const SlHeatBand *band)
{
    const SlSegments *active = sand->heat->active;
    SlHeatRow ring[3];
    Sweep sweep;
    read_row(sand, band->top, &ring[band->top % 3]);
    for (int row = band->top; row < band->bottom; row++) {
        const bool is_first = row == band->top, is_last = row == band->bottom - 1;
        if (!is_last && active[row] | active[row + 1] | active[row + 2]) {
            read_row(sand, row + 1, &ring[(row + 1) % 3]);
        }
        sweep.above = is_first ? &band->above : &ring[(row + 2) % 3];
        sweep.here = &ring[row % 3];
        sweep.below = is_last ? &band->below : &ring[(row + 1) % 3];
        find_flows(&sweep, active[row], is_first ? 0 : active[row - 1]);
        if (active[row] && sand->step % SL_LEAK_PERIOD == 0) {
            conduct_row(sand, &sweep, row, true);
        } else if (active[row]) {
            conduct_row(sand, &sweep, row, false);
        }
        if (!is_first && (row ^ sand->step) & 1 && active[row - 1] | active[row]) { convect(sand, row); }
    }
}

// The cells of a segment that are well above the ambient, lie under air, and are no gas, which carries its own heat.
SL_INLINE SlMask draught_sources(const SlSand *sand, int place)
{
    enum { LEAST = 40 * SL_HEAT_UNITS };
    const SlBytes cells = sl_bytes_load(sand->cells + place);
    const SlMask open = sl_is_empty(sl_bytes_load(sand->cells + place - sand->stride));
    if (!open) { return 0; }
    SlWide hot;
    SL_FOR_WIDE_PARTS(i) { hot.part[i] = sl_wide_load(sl_heats(sand) + place, i) > LEAST; }
    return open & sl_bytes_nonzero(sl_wide_narrow(&hot)) & ~sl_bytes_nonzero(sl_look_up(&sand->tables->airy, cells));
}

static void send_draughts(SlSand *sand, int row)
{
    for (SlSegments left = sand->heat->stirred[row]; left;) {
        const int first = sl_take_bit(&left, 1) * SL_SEGMENT_CELLS, start = sl_place(sand, first, row);
        SlMask rising = draught_sources(sand, start);
        for (int distance = 2; rising && distance < SL_DRAUGHT_ROWS; distance++) {
            SlMask stopped = rising & ~sl_is_empty(sl_bytes_load(sand->cells + start - distance * sand->stride));
            for (rising ^= stopped; stopped;) {
                const int lane = sl_take_bit(&stopped, 1), place = start + lane;
                const int given =
                    sl_receive_draught(sand, first + lane, row - distance, sl_temperature(sand, place), distance);
                sl_heats(sand)[place] -= given;
                sl_set_heat(sand, row, place, sl_fit_heat(sand, place, sl_heats(sand)[place]));
            }
        }
    }
}

// The inverse of sl_level_celsius.
SL_INLINE SlShorts level_of(SlShorts eighths)
{
    const SlShorts cold = SL_MILD_LEVEL + ((eighths - SL_MILD_FROM * SL_HEAT_UNITS) >> 6),
                   mild = SL_MILD_LEVEL + ((eighths - SL_MILD_FROM * SL_HEAT_UNITS) >> 4),
                   hot = SL_HOT_LEVEL + ((eighths - SL_HOT_FROM * SL_HEAT_UNITS) >> 7);
    return sl_shorts_min(sl_shorts_min(sl_shorts_max(cold, mild), hot), sl_shorts_all(UINT8_MAX));
}

// What stays at one temperature, as a flame does, has tints that show it.
SL_INLINE SlBytes levels_at(const SlSand *sand, int place, bool is_whole)
{
    static const int16_t NO_HEAT[SL_SEGMENT_CELLS];
    const SlHeatTables *tables = &sand->heat->tables;
    const Forms forms = forms_at(sand, place);
    SlWide levels = temperatures_of(tables, &forms, sl_heats(sand) ? sl_heats(sand) + place : NO_HEAT);
    const SlWide lower = look_up(&tables->lower, &forms), upper = look_up(&tables->upper, &forms);
    SL_FOR_WIDE_PARTS(i)
    {
        const SlShorts level = level_of(levels.part[i] + sl_shorts_all(sand->heat->ambient));
        levels.part[i] = is_whole ? level : level & (level >= SL_GLOWING_LEVEL) & (lower.part[i] != upper.part[i]);
    }
    const SlMask matter = sl_bytes_greater(sl_bytes_load(sand->cells + place), sl_bytes_all(SL_WALL));
    return sl_bytes_choose(matter, sl_wide_narrow(&levels), sl_bytes_all(0));
}

static bool picture(const SlSand *sand, uint8_t *levels, bool is_whole)
{
    const SlHeat *heat = sand->heat;
    const int columns = sand->desc.columns, rows = sand->desc.rows;
    const bool is_everywhere = is_whole || level_of(sl_shorts_all(heat->ambient))[0] >= SL_GLOWING_LEVEL;
    bool found = false;
    for (int row = 0; (is_everywhere || sl_heats(sand)) && row < rows; row++) {
        for (SlSegments left = is_everywhere ? sand->all_segments : heat->warm[row] | heat->stirred[row]; left;) {
            const int column = sl_take_bit(&left, 1) * SL_SEGMENT_CELLS;
            const SlBytes shown = levels_at(sand, sl_place(sand, column, row), is_whole);
            if (!sl_bytes_nonzero(shown)) { continue; }
            if (!found) { memset(levels, 0, (size_t)columns * rows); }
            found = true;
            if (column + SL_SEGMENT_CELLS <= columns) {
                sl_bytes_store(levels + row * columns + column, shown);
            } else {
                memcpy(levels + row * columns + column, &shown, columns - column);
            }
        }
    }
    return found;
}

const SlHeatKernels SL_SIMD_NAME(sl_heat_kernels) = {find_warm, read_borders, conduct, send_draughts, picture};
