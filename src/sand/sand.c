// Making a grid, and looking at it.
#include "dual/random.h"
#include "platform/memory.h"
#include "sand/heat.h"
#include "sand/kernels.h"
#include "sand/levelling.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_NOTES = 4, BYTES_A_CELL = 44 }; // the latter roughly, when all of it moves

// The cells of a plane, with its margins, and those of them that come before its first.
static size_t plane_area(const SlSand *sand) { return (size_t)(sand->desc.rows + 2 * SL_MARGIN_ROWS) * sand->stride; }
static int plane_origin(const SlSand *sand) { return SL_MARGIN_ROWS * sand->stride; }

bool sl_sand_add_plane(SlSand *sand, SlPlane plane, SlError *err)
{
    if (sand->planes[plane]) { return true; }
    const size_t size = sl_plane_size(sand, plane);
    uint8_t *memory = sl_allocate(size);
    if (!memory) { return sl_fail(err, "not enough memory for the cells' %s", SL_PLANES[plane].name); }
    memset(memory, 0, size);
    sand->planes[plane] = memory + sl_plane_lead(sand, plane);
    return true;
}

static bool allocate_planes(SlSand *sand)
{
    SlError ignored;
    for (int plane = 0; plane < SL_PLANE_COUNT; plane++) {
        if (!SL_PLANES[plane].is_optional && !sl_sand_add_plane(sand, plane, &ignored)) { return false; }
    }
    sand->cells = sand->planes[SL_PLANE_KINDS];
    sand->shades = sand->planes[SL_PLANE_SHADES];
    sand->vx = sand->planes[SL_PLANE_VX];
    sand->vy = sand->planes[SL_PLANE_VY];
    memset(sand->cells - plane_origin(sand), SL_WALL, plane_area(sand));
    for (int row = 0; row < sand->desc.rows; row++) {
        memset(sand->cells + sl_place(sand, 0, row), SL_EMPTY, sand->desc.columns);
    }
    return true;
}

static bool allocate_notes(SlSand *sand)
{
    const int all_rows = sand->desc.rows + 2 * SL_MARGIN_ROWS, origin = plane_origin(sand) / SL_SEGMENT_CELLS;
    const size_t segments = plane_area(sand) / SL_SEGMENT_CELLS;
    const size_t step_flags = segments * sizeof(SlStepFlags);
    const size_t size = step_flags + sizeof(SlSegments) * ROW_NOTES * all_rows;
    uint8_t *memory = sand->memory = sl_allocate(size);
    if (!memory) { return false; }
    memset(memory, 0, size);
    sand->step_flags = (SlStepFlags *)memory + origin;
    sand->touched = (SlSegments *)(memory + step_flags) + SL_MARGIN_ROWS;
    sand->restless = sand->touched + all_rows;
    sand->awake = sand->restless + all_rows;
    sand->changed = sand->awake + all_rows;
    return true;
}

static void shuffle_noise(uint8_t *noise)
{
    noise[0] = 0;
    for (int i = 1; i < SL_NOISE_SIZE; i++) {
        const int other = sl_pick(sl_random(0, i), i + 1);
        noise[i] = noise[other];
        noise[other] = i % 128;
    }
    memcpy(noise + SL_NOISE_SIZE, noise, SL_SEGMENT_CELLS);
}

SlSand *sl_sand_create(const SlSandDesc *desc, SlError *err)
{
    assert(desc->materials && desc->threads >= 1);
    const int columns = desc->columns, rows = desc->rows;
    char what[64];
    snprintf(what, sizeof what, "a grid of %d x %d cells", columns, rows);
    if (columns < 1 || rows < 1 || columns > SL_MAX_GRID_SIDE || rows > SL_MAX_GRID_SIDE) {
        sl_fail(err, "%s is not possible; each side must be 1 to %d", what, SL_MAX_GRID_SIDE);
        return NULL;
    }
    if (!sl_memory_check((size_t)columns * rows * BYTES_A_CELL, what, err)) { return NULL; }
    SlSand *sand = calloc(1, sizeof *sand);
    if (sand) {
        const int segments = sl_divide_up(columns, SL_SEGMENT_CELLS);
        sand->desc = *desc;
        sand->tables = &desc->materials->tables;
        sand->kernels = SL_SIMD_PICK(desc->simd, sl_sand_kernels);
        sand->stride = (segments + 1) * SL_SEGMENT_CELLS;
        sand->all_segments = sl_low_bits(segments);
        sand->levelling = sl_levelling_create(columns, rows);
        sand->heat = sl_heat_create(sand);
        shuffle_noise(sand->noise);
    }
    if (!sand || !sand->levelling || !sand->heat || !allocate_planes(sand) || !allocate_notes(sand) ||
        !sl_momentum_init(&sand->momentum, columns, rows) || !sl_air_init(&sand->air, columns, rows, desc->threads)) {
        sl_sand_destroy(sand);
        sl_fail(err, "not enough memory for %s", what);
        return NULL;
    }
    return sand;
}

SlSand *sl_sand_copy(const SlSand *sand)
{
    SlError ignored;
    SlSand *copy = sl_sand_create(&sand->desc, &ignored);
    if (!copy) { return NULL; }
    SL_FOR_PLANES(sand, plane) {
        if (!sl_sand_add_plane(copy, plane, &ignored)) {
            sl_sand_destroy(copy);
            return NULL;
        }
        memcpy(copy->planes[plane], sand->planes[plane],
               (size_t)sand->desc.rows * sand->stride * SL_PLANES[plane].size);
    }
    sl_heat_copy(copy, sand);
    sl_air_copy(&copy->air, &sand->air);
    sl_momentum_copy(&copy->momentum, &sand->momentum);
    copy->revision = sand->revision;
    for (int row = 0; row < copy->desc.rows; row++) { sl_note_edit(copy, row, copy->all_segments); }
    return copy;
}

void sl_sand_destroy(SlSand *sand)
{
    if (!sand) { return; }
    sl_heat_destroy(sand->heat);
    sl_air_free(&sand->air);
    sl_momentum_free(&sand->momentum);
    free(sand->levelling);
    for (int plane = 0; plane < SL_PLANE_COUNT; plane++) {
        if (sand->planes[plane]) { sl_free_aligned(sl_plane_at(sand, plane, 0) - sl_plane_lead(sand, plane)); }
    }
    sl_free_aligned(sand->memory);
    free(sand);
}

void sl_note_edit(SlSand *sand, int row, SlSegments segments)
{
    sand->touched[row] |= segments;
    sand->changed[row] |= segments;
    sl_heat_note(sand, row, segments);
    sl_levelling_note(sand->levelling, row, segments);
    sand->revision++;
    sand->is_at_rest = false;
}

static bool remembers(const SlMaterials *materials, int id)
{
    const SlFormSpec *rules = sl_form_spec(materials, id);
    bool found = false;
    for (int i = 0; i < rules->reaction_count; i++) { found |= rules->reactions[i].action == SL_REMEMBER; }
    return found;
}

// Ids follow the order of the files, so the names are what lasts.
static void renumber_cells(SlSand *sand, const SlMaterials *old, const SlMaterials *next)
{
    uint8_t ids[SL_MAX_MATERIALS];
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const bool is_unused = !sl_materials_info(old, id) && !sl_materials_info(next, id); // a shade may still hold it
        ids[id] = is_unused ? id : SL_MAX(sl_materials_find(next, old->all[id].info.name), SL_EMPTY);
    }
    for (int row = 0; row < sand->desc.rows; row++) {
        uint8_t *cells = sand->cells + sl_place(sand, 0, row), *shades = sand->shades + sl_place(sand, 0, row);
        for (int column = 0; column < sand->desc.columns; column++) {
            const int id = cells[column] & SL_MATERIAL_MASK, memory = shades[column] & SL_MATERIAL_MASK;
            if (cells[column] & SL_ACTIVE && remembers(old, id)) { shades[column] ^= memory ^ ids[memory]; }
            cells[column] ^= id ^ ids[id];
            if (ids[id] == SL_EMPTY) { sl_clear_cell(sand, sl_place(sand, column, row)); }
        }
        sl_note_edit(sand, row, sand->all_segments);
    }
}

void sl_sand_set_materials(SlSand *sand, const SlMaterials *materials)
{
    renumber_cells(sand, sand->desc.materials, materials);
    sand->desc.materials = materials;
    sand->tables = &materials->tables;
    sl_heat_refit(sand);
    SlAirRow *air_rows = sand->air.now.rows;
    for (int row = 0; row < sand->air.rows; row++) { air_rows[row].windy = air_rows[row].stirred; }
}

SlSandView sl_sand_view(const SlSand *sand)
{
    const SlAir *air = &sand->air;
    return (SlSandView){.columns = sand->desc.columns,
                        .rows = sand->desc.rows,
                        .stride = sand->stride,
                        .cells = sand->cells,
                        .changed = sand->changed,
                        .heat_changed = sl_heats(sand) ? sand->heat->changed : NULL,
                        .ambient = (float)sand->heat->ambient / SL_HEAT_UNITS,
                        .sand = sand,
                        .air_columns = air->columns,
                        .air_rows = air->rows,
                        .air_stride = air->stride,
                        .air_vx = air->now.fields[SL_VX],
                        .air_vy = air->now.fields[SL_VY],
                        .current_vx = sand->momentum.blocks[SL_BLOCK_VX],
                        .current_vy = sand->momentum.blocks[SL_BLOCK_VY],
                        .currents_are_still = sl_currents_are_still(&sand->momentum),
                        .air_is_still = sl_air_lacks_pair(air, SL_VX)};
}

void sl_sand_forget_changes(SlSand *sand)
{
    memset(sand->changed, 0, sand->desc.rows * sizeof *sand->changed);
    memset(sand->heat->changed, 0, sand->desc.rows * sizeof *sand->heat->changed);
}

uint64_t sl_sand_revision(const SlSand *sand) { return sand->revision; }

void sl_sand_picture(const SlSand *sand, uint8_t *materials, uint8_t *tints, uint8_t *smoke)
{
    sand->kernels->picture(sand, materials, tints, smoke);
}
