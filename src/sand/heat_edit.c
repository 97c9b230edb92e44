// Changing heat between steps: a recipe's `heat` and `heater`, and the brushes.
#include "sand/heat.h"
#include "sand/neighbours.h"
#include "sand/stencil.h"

typedef struct Heating {
    SlSand *sand;
    int amount; // a temperature from the ambient, or for a brush what it adds
    uint32_t key;
    int16_t rows_done[SL_MAX_GRID_SIDE]; // for each column: the last row that was visited, plus 1
} Heating;

static void warm_by_contact(const Heating *heating, int column, int row)
{
    enum { ONE_PART_IN = 8 };
    SlSand *sand = heating->sand;
    const int place = sl_place(sand, column, row);
    if (sand->cells[place] <= SL_WALL) { return; }
    const int gain = (heating->amount - sl_temperature(sand, place)) / ONE_PART_IN;
    if (!gain) { return; }
    sl_set_heat(sand, row, place, sl_fit_heat(sand, place, sl_heats(sand)[place] + gain));
    sl_note_heat_edit(sand, row, sl_segment_of(column));
}

static void warm_by_draught(const Heating *heating, int column, int row)
{
    SlSand *sand = heating->sand;
    int distance = 1;
    while (distance < SL_DRAUGHT_ROWS && sand->cells[sl_place(sand, column, row - distance)] == SL_EMPTY) {
        distance++;
    }
    if (distance == 1 || distance == SL_DRAUGHT_ROWS) { return; }
    const int taken = sl_receive_draught(sand, column, row - distance, heating->amount, distance);
    if (!taken) { return; }
    sand->heat->gained[row] += taken;
    sl_note_heat_edit(sand, row - distance, sl_segment_of(column));
}

// Air holds no heat, so a heater's empty cells pass theirs straight on: to what they touch, and from its top upward.
static void visit_air(void *context, int row, SlSpan span)
{
    Heating *heating = context;
    const uint8_t *cells = heating->sand->cells + sl_place(heating->sand, 0, row);
    for (int column = span.first; column <= span.last; column++) {
        const bool is_top = heating->rows_done[column] < row;
        heating->rows_done[column] = (int16_t)(row + 1);
        if (cells[column] != SL_EMPTY) { continue; }
        for (int side = 0; side < SL_NEIGHBOUR_COUNT; side += 2) {
            warm_by_contact(heating, column + SL_NEIGHBOURS[side].dx, row + SL_NEIGHBOURS[side].dy);
        }
        if (is_top) { warm_by_draught(heating, column, row); }
    }
}

static void visit_setting(void *context, int row, SlSpan span)
{
    const Heating *heating = context;
    SlSand *sand = heating->sand;
    const SlHeatTables *tables = &sand->heat->tables;
    SlSegments warmed = 0, changed = 0;
    for (int column = span.first; column <= span.last; column++) {
        const int place = sl_place(sand, column, row), form = sl_form_of(sand, place);
        if (form <= SL_WALL || sl_heats(sand)[place] == heating->amount) { continue; }
        warmed |= sl_segment_of(column);
        if (heating->amount >= tables->coldest.of[form] && heating->amount <= tables->hottest.of[form]) {
            sl_set_heat(sand, row, place, heating->amount);
        } else if (sl_force_temperature(sand, column, row, heating->amount, heating->key)) {
            changed |= sl_segment_of(column);
        }
    }
    if (warmed) { sl_note_heat_edit(sand, row, warmed); }
    if (changed) { sl_note_edit(sand, row, changed); }
}

static void visit_adding(void *context, int row, SlSpan span)
{
    const Heating *heating = context;
    SlSand *sand = heating->sand;
    for (int column = span.first; column <= span.last; column++) {
        const int place = sl_place(sand, column, row);
        sl_set_heat(sand, row, place, sl_fit_heat(sand, place, sl_heats(sand)[place] + heating->amount));
        sl_note_heat_edit(sand, row, sl_segment_of(column));
    }
}

static void apply(Heating *heating, const SlShape *shape, SlCellSize size, void (*visit)(void *, int, SlSpan))
{
    const SlSandDesc *desc = &heating->sand->desc;
    sl_heat_start(heating->sand);
    sl_stencil_visit(&(SlStencil){shape, size, desc->columns, desc->rows, visit, heating});
}

void sl_sand_set_heat(SlSand *sand, const SlHeater *region, SlCellSize size, uint32_t key)
{
    Heating heating = {.sand = sand, .amount = sl_heat_units(region->celsius) - sand->heat->ambient, .key = key};
    apply(&heating, &region->shape, size, visit_setting);
}

void sl_sand_run_heater(SlSand *sand, const SlHeater *heater, SlCellSize size, uint32_t key)
{
    Heating heating = {.sand = sand, .amount = sl_heat_units(heater->celsius) - sand->heat->ambient, .key = key};
    apply(&heating, &heater->shape, size, visit_air);
    apply(&heating, &heater->shape, size, visit_setting);
}

void sl_sand_add_heat(SlSand *sand, const SlShape *shape, SlCellSize size, float degrees)
{
    apply(&(Heating){.sand = sand, .amount = sl_heat_units(degrees)}, shape, size, visit_adding);
}
