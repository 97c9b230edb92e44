// The state that later steps depend on: hashed, saved and loaded. docs/materials.md gives the layout.
#include "base/field_hash.h"
#include "sand/heat.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One part of the state, as it lies in memory. Sizes are in bytes.
typedef struct Sheet {
    const char *family, *name;
    char *bytes;
    int rows;
    size_t row_size, stride;
} Sheet;

static Sheet cell_sheet(const SlSand *sand, SlPlane plane)
{
    const size_t size = SL_PLANES[plane].size;
    return (Sheet){"cell",          SL_PLANES[plane].name,     sand->planes[plane],
                   sand->desc.rows, sand->desc.columns * size, sand->stride * size};
}

static Sheet air_sheet(const SlAir *air, SlAirField field)
{
    static const char *const NAMES[SL_AIR_FIELDS] = {"vx", "vy", "pressure", "smoke"};
    return (Sheet){"air",
                   NAMES[field],
                   (char *)air->now.fields[field],
                   air->rows,
                   air->columns * sizeof(float),
                   air->stride * sizeof(float)};
}

enum { MOMENTUM_SHEETS = SL_LASTING_BLOCK_FIELDS + 2 };

static Sheet momentum_sheet(const SlSand *sand, int index)
{
    static const char *const NAMES[MOMENTUM_SHEETS] = {"head", "current.x", "current.y", "ages", "disturbed"};
    const SlMomentum *momentum = &sand->momentum;
    const size_t pitch = momentum->stride / SL_TILE_BLOCKS;
    if (index < SL_LASTING_BLOCK_FIELDS) {
        return (Sheet){"block",
                       NAMES[index],
                       (char *)momentum->blocks[index],
                       momentum->rows,
                       sand->air.columns * sizeof(float),
                       momentum->stride * sizeof(float)};
    }
    return index == SL_LASTING_BLOCK_FIELDS
               ? (Sheet){"tile",
                         NAMES[index],
                         (char *)momentum->ages,
                         momentum->rows,
                         (pitch - 1) * sizeof(SlTileAges),
                         pitch * sizeof(SlTileAges)}
               : (Sheet){"tile",         NAMES[index],       (char *)&momentum->tiles->disturbed,
                         momentum->rows, sizeof(SlSegments), sizeof(SlTileRow)};
}

static bool air_is_clear(const SlAir *air)
{
    return sl_air_lacks_pair(air, SL_VX) && sl_air_lacks_pair(air, SL_PRESSURE);
}

static bool row_is_blank(Sheet sheet, int row)
{
    static const char BLANK_ROW[SL_MAX_GRID_SIDE * sizeof(float)];
    return memcmp(sheet.bytes + row * sheet.stride, BLANK_ROW, sheet.row_size) == 0;
}

// Of the rows that are not all 0, and so 0 for a sheet that is not used.
static uint64_t hash_sheet(Sheet sheet)
{
    uint64_t hash = 0;
    for (int row = 0; row < sheet.rows; row++) {
        if (row_is_blank(sheet, row)) { continue; }
        hash = sl_hash_bytes(sl_hash_word(hash, row), sheet.bytes + row * sheet.stride, sheet.row_size);
    }
    return sl_hash_field(sheet.name, hash);
}

uint64_t sl_sand_hash(const SlSand *sand)
{
    uint64_t sum = 0;
    SL_FOR_PLANES(sand, plane) { sum += hash_sheet(cell_sheet(sand, plane)); }
    for (int i = 0; i < MOMENTUM_SHEETS; i++) { sum += hash_sheet(momentum_sheet(sand, i)); }
    if (air_is_clear(&sand->air)) { return sum; }
    for (int field = 0; field < SL_AIR_FIELDS; field++) { sum += hash_sheet(air_sheet(&sand->air, field)); }
    return sum;
}

typedef struct Tag {
    char text[SL_TAG_SIZE];
} Tag;

static Tag tag_of(Sheet sheet)
{
    Tag tag;
    snprintf(tag.text, sizeof tag.text, "%s.%s", sheet.family, sheet.name);
    return tag;
}

// A sheet that is all 0 is left out.
static void save_sheet(SlBuffer *state, Sheet sheet)
{
    int blank_rows = 0;
    while (blank_rows < sheet.rows && row_is_blank(sheet, blank_rows)) { blank_rows++; }
    if (blank_rows == sheet.rows) { return; }
    const size_t body = sl_section_begin(state, tag_of(sheet).text);
    char *bytes = sl_buffer_extend(state, sheet.rows * sheet.row_size);
    for (int row = 0; bytes && row < sheet.rows; row++) {
        memcpy(bytes + row * sheet.row_size, sheet.bytes + row * sheet.stride, sheet.row_size);
    }
    sl_section_end(state, body);
}

void sl_sand_save(const SlSand *sand, SlBuffer *state)
{
    SL_FOR_PLANES(sand, plane) { save_sheet(state, cell_sheet(sand, plane)); }
    for (int i = 0; i < MOMENTUM_SHEETS; i++) { save_sheet(state, momentum_sheet(sand, i)); }
    const bool has_air = !air_is_clear(&sand->air);
    for (int field = 0; has_air && field < SL_AIR_FIELDS; field++) { save_sheet(state, air_sheet(&sand->air, field)); }
    // Last, so that a state that was cut between two sections cannot pass for one with blank sheets.
    const size_t body = sl_section_begin(state, SL_GRID_TAG);
    sl_buffer_u32(state, sand->desc.columns);
    sl_buffer_u32(state, sand->desc.rows);
    sl_section_end(state, body);
}

static bool cut_short(SlError *err) { return sl_fail(err, "the saved grid is cut short"); }

static bool load_size(const SlSand *sand, SlReader *reader, SlError *err)
{
    const uint32_t columns = sl_reader_u32(reader), rows = sl_reader_u32(reader);
    if (reader->failed) { return cut_short(err); }
    return (columns == (uint32_t)sand->desc.columns && rows == (uint32_t)sand->desc.rows) ||
           sl_fail(err, "the saved grid is %u x %u cells, and this one %d x %d", columns, rows, sand->desc.columns,
                   sand->desc.rows);
}

// With no reader, the sheet stays blank.
static bool load_sheet(Sheet sheet, SlReader *reader, SlError *err)
{
    if (!reader) { return true; }
    for (int row = 0; row < sheet.rows; row++) {
        sl_reader_copy(reader, sheet.bytes + row * sheet.stride, sheet.row_size);
    }
    return !reader->failed || cut_short(err);
}

static bool is_blank(const SlSand *sand, int place)
{
    int bits = 0;
    SL_FOR_PLANES(sand, plane) {
        for (int i = 0; i < SL_PLANES[plane].size; i++) { bits |= sl_plane_at(sand, plane, place)[i]; }
    }
    return bits == 0;
}

static bool accept_cells(SlSand *sand, SlError *err)
{
    bool possible[UINT8_MAX + 1];
    for (int kind = 0; kind <= UINT8_MAX; kind++) {
        const int id = kind & SL_MATERIAL_MASK;
        possible[kind] = sl_materials_info(sand->desc.materials, id) && (id > SL_WALL || kind == id);
    }
    for (int row = 0; row < sand->desc.rows; row++) {
        for (int column = 0; column < sand->desc.columns; column++) {
            const int place = sl_place(sand, column, row), kind = sand->cells[place];
            if (SL_MAX(abs(sand->vx[place]), abs(sand->vy[place])) > SL_MAX_CELL_SPEED * SL_ONE_CELL) {
                return sl_fail(err, "the saved cell at column %d, row %d is too fast", column, row);
            }
            if (possible[kind] & ((kind != SL_EMPTY) | is_blank(sand, place))) { continue; }
            return sl_fail(err, "the saved cell at column %d, row %d is of no known material", column, row);
        }
        sl_note_edit(sand, row, sand->all_segments);
    }
    return sl_heat_accept(sand, err);
}

static bool load_air(SlAir *air, SlAirField field, SlReader *reader, SlError *err)
{
    if (!reader) { return true; }
    if (!load_sheet(air_sheet(air, field), reader, err)) { return false; }
    for (int row = 0; row < air->rows; row++) {
        for (int column = 0; column < air->columns; column++) {
            const float value = air->now.fields[field][row * air->stride + column];
            const bool in_range = fabsf(value) >= SL_AIR_LEAST[field] && fabsf(value) <= SL_AIR_MOST[field];
            if ((value != 0 && !in_range) || (field == SL_SMOKE && value < 0)) {
                return sl_fail(err, "the saved air at column %d, row %d is out of range", column, row);
            }
            sl_air_set(air, field, column, row, value); // which marks it as stirred
        }
    }
    return true;
}

bool sl_sand_load(SlSand *sand, SlSections *sections, SlError *err)
{
    SlReader *size = sl_sections_take(sections, SL_GRID_TAG);
    if (!size) { return cut_short(err); }
    if (!load_size(sand, size, err)) { return false; }
    for (int plane = 0; plane < SL_PLANE_COUNT; plane++) {
        SlReader *reader = sl_sections_take(sections, tag_of(cell_sheet(sand, plane)).text);
        if (reader && !(sl_sand_add_plane(sand, plane, err) && load_sheet(cell_sheet(sand, plane), reader, err))) {
            return false;
        }
    }
    for (int i = 0; i < MOMENTUM_SHEETS; i++) {
        const Sheet sheet = momentum_sheet(sand, i);
        if (!load_sheet(sheet, sl_sections_take(sections, tag_of(sheet).text), err)) { return false; }
    }
    if (!sl_momentum_accept(&sand->momentum, sand->all_segments)) {
        return sl_fail(err, "the saved currents are out of range");
    }
    for (int field = 0; field < SL_AIR_FIELDS; field++) {
        SlReader *reader = sl_sections_take(sections, tag_of(air_sheet(&sand->air, field)).text);
        if (!load_air(&sand->air, field, reader, err)) { return false; }
    }
    return accept_cells(sand, err);
}

bool sl_sand_load_version_1(SlSand *sand, SlReader *state, SlError *err)
{
    if (!load_size(sand, state, err)) { return false; }
    const uint32_t has_air = sl_reader_u32(state);
    if (has_air > 1) { return sl_fail(err, "the saved grid's header is damaged"); }
    if (!load_sheet(cell_sheet(sand, SL_PLANE_KINDS), state, err) ||
        !load_sheet(cell_sheet(sand, SL_PLANE_SHADES), state, err)) {
        return false;
    }
    for (int field = 0; has_air && field <= SL_SMOKE; field++) {
        if (!load_air(&sand->air, field, state, err)) { return false; }
    }
    return accept_cells(sand, err);
}
