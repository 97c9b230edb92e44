// The heat's memory, and how it follows cells that are made, changed, copied or loaded.
#include "sand/heat.h"
#include "platform/memory.h"

enum { ROW_SETS = 6, BANDS_A_THREAD = 4, MOST_BANDS = 64 };

static bool allocate_notes(SlHeat *heat, const SlSand *sand)
{
    const size_t rows = sand->desc.rows + 2;
    const size_t size = rows * (ROW_SETS * sizeof(SlSegments) + sizeof *heat->gained);
    const size_t masks = (size_t)sand->desc.rows * sand->stride / SL_SEGMENT_CELLS;
    SlSegments *next = heat->memory = sl_allocate(size + masks * sizeof(SlMask));
    if (!next) { return false; }
    memset(next, 0, size);
    SlSegments **const sets[ROW_SETS] = {&heat->warm,   &heat->stirred, &heat->pending,
                                         &heat->active, &heat->due,     &heat->changed};
    for (int i = 0; i < ROW_SETS; i++, next += rows) { *sets[i] = next + 1; }
    heat->gained = (int64_t *)next + 1;
    heat->changing = next + rows;
    return true;
}

SlHeat *sl_heat_create(const SlSand *sand)
{
    SlHeat *heat = sl_allocate(sizeof *heat);
    if (!heat) { return NULL; }
    *heat = (SlHeat){.kernels = SL_SIMD_PICK(sand->desc.simd, sl_heat_kernels),
                     .ambient = SL_USUAL_AMBIENT * SL_HEAT_UNITS,
                     .reserve = sl_allocate(sl_plane_size(sand, SL_PLANE_HEAT)),
                     .band_count = SL_MIN(BANDS_A_THREAD * sand->desc.threads, MOST_BANDS)};
    heat->bands = sl_allocate(heat->band_count * sizeof *heat->bands);
    sl_heat_tabulate(&heat->tables, sand->desc.materials, heat->ambient);
    if (heat->reserve && heat->bands && allocate_notes(heat, sand)) { return heat; }
    sl_heat_destroy(heat);
    return NULL;
}

void sl_heat_destroy(SlHeat *heat)
{
    if (!heat) { return; }
    sl_free_aligned(heat->reserve);
    sl_free_aligned(heat->bands);
    sl_free_aligned(heat->memory);
    sl_free_aligned(heat);
}

void sl_heat_copy(SlSand *copy, const SlSand *sand)
{
    copy->heat->ambient = sand->heat->ambient;
    copy->heat->tables = sand->heat->tables;
    memcpy(copy->heat->gained, sand->heat->gained, sand->desc.rows * sizeof *sand->heat->gained);
}

void sl_heat_start(SlSand *sand)
{
    if (sl_heats(sand) || !sand->heat->reserve) { return; }
    uint8_t *plane = memset(sand->heat->reserve, 0, sl_plane_size(sand, SL_PLANE_HEAT));
    sand->planes[SL_PLANE_HEAT] = plane + sl_plane_lead(sand, SL_PLANE_HEAT);
    sand->heat->reserve = NULL;
}

void sl_heat_make(SlSand *sand, int place, int old_heat)
{
    sl_heat_start(sand);
    const int row = place / sand->stride;
    sand->heat->gained[row] -= old_heat;
    sl_set_heat(sand, row, place, sand->heat->tables.fresh[sl_form_of(sand, place)]);
}

// A product has the temperature of what it was made from, unless it has its own. A flame leaves none behind.
void sl_heat_transform(const SlSand *sand, int row, int place, int form)
{
    const SlHeatTables *tables = &sand->heat->tables;
    const int old = sl_form_of(sand, place);
    const bool is_alike = tables->least[old] == tables->least[form] && tables->most[old] == tables->most[form];
    if (is_alike && (old ^ form) % SL_ACTIVE == 0) { return; }
    const bool is_fresh =
        tables->least[old] == tables->most[old] || sl_form_spec(sand->desc.materials, form)->thermal.has_temperature;
    const int heat = is_fresh ? tables->fresh[form] : sl_temperature(sand, place);
    sl_set_heat(sand, row, place, SL_CLAMP(heat, tables->coldest.of[form], tables->hottest.of[form]));
}

// Adds `shift` to the heat of every cell, as far as its form allows. One that had none and needs some starts afresh.
static void refit_cells(SlSand *sand, int shift)
{
    for (int row = 0; row < sand->desc.rows; row++) {
        bool has_matter = false;
        sand->heat->gained[row] = 0;
        for (int place = sl_place(sand, 0, row); place < sl_place(sand, sand->desc.columns, row); place++) {
            if (sand->cells[place] <= SL_WALL) { continue; }
            has_matter = true;
            if (shift || sl_may_heat(sand, place)) { sl_heat_start(sand); }
            if (!sl_heats(sand)) { continue; }
            const int wanted = sl_heats(sand)[place] + shift, fitted = sl_fit_heat(sand, place, wanted);
            const int fresh = sand->heat->tables.fresh[sl_form_of(sand, place)];
            sl_heats(sand)[place] = (int16_t)(wanted == 0 && fitted != 0 ? fresh : fitted);
            sand->heat->gained[row] += sl_heats(sand)[place];
        }
        if (has_matter && sl_heats(sand)) { sl_note_heat_edit(sand, row, sand->all_segments); }
    }
}

void sl_heat_refit(SlSand *sand)
{
    sl_heat_tabulate(&sand->heat->tables, sand->desc.materials, sand->heat->ambient);
    refit_cells(sand, 0);
}

void sl_sand_set_ambient(SlSand *sand, float celsius)
{
    const int fall = sand->heat->ambient - sl_heat_units(celsius);
    if (!fall) { return; }
    sand->heat->ambient -= fall;
    sl_heat_tabulate(&sand->heat->tables, sand->desc.materials, sand->heat->ambient);
    refit_cells(sand, fall);
}

bool sl_heat_accept(SlSand *sand, SlError *err)
{
    for (int row = 0; sl_heats(sand) && row < sand->desc.rows; row++) {
        for (int column = 0; column < sand->desc.columns; column++) {
            const int place = sl_place(sand, column, row), heat = sl_heats(sand)[place];
            if (heat == sl_fit_heat(sand, place, heat)) { continue; }
            return sl_fail(err, "the saved heat at column %d, row %d is out of range", column, row);
        }
    }
    refit_cells(sand, 0);
    return true;
}

float sl_view_celsius(const SlSandView *view, int column, int row)
{
    const SlSand *sand = view->sand;
    const int above_ambient = sl_heats(sand) ? sl_temperature(sand, sl_place(sand, column, row)) : 0;
    return (float)(sand->heat->ambient + above_ambient) / SL_HEAT_UNITS;
}

SlHeatLedger sl_sand_heat_ledger(const SlSand *sand)
{
    SlHeatLedger ledger = {0};
    for (int row = 0; sl_heats(sand) && row < sand->desc.rows; row++) {
        ledger.gained += sand->heat->gained[row];
        for (int column = 0; column < sand->desc.columns; column++) {
            ledger.held += sl_heats(sand)[sl_place(sand, column, row)];
        }
    }
    return ledger;
}

bool sl_sand_picture_heat(const SlSand *sand, uint8_t *levels, bool is_whole)
{
    return sand->heat->kernels->picture(sand, levels, is_whole);
}
