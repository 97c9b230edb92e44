// The state that later steps depend on: hashed, saved and loaded. docs/materials.md gives the layout.
#include "base/field_hash.h"
#include "sand/grid.h"
#include <math.h>
#include <string.h>

static bool air_is_clear(const SlAir *air)
{
    return sl_air_lacks_pair(air, SL_VX) && sl_air_lacks_pair(air, SL_PRESSURE);
}

// Of the rows of a plane that are not all 0, and so 0 for a plane that is not used.
static uint64_t hash_plane(const void *plane, int rows, size_t row_size, size_t stride)
{
    static const char BLANK_ROW[SL_MAX_GRID_SIDE * sizeof(float)];
    uint64_t hash = 0;
    for (int row = 0; row < rows; row++) {
        const char *bytes = (const char *)plane + row * stride;
        if (memcmp(bytes, BLANK_ROW, row_size) != 0) { hash = sl_hash_bytes(sl_hash_word(hash, row), bytes, row_size); }
    }
    return hash;
}

static uint64_t hash_air_field(const SlAir *air, SlAirField field)
{
    return hash_plane(air->now.fields[field], air->rows, air->columns * sizeof(float), air->stride * sizeof(float));
}

uint64_t sl_sand_hash(const SlSand *sand)
{
    const SlAir *air = &sand->air;
    uint64_t sum = sl_hash_field("kinds", hash_plane(sand->cells, sand->desc.rows, sand->desc.columns, sand->stride));
    sum += sl_hash_field("shades", hash_plane(sand->shades, sand->desc.rows, sand->desc.columns, sand->stride));
    if (air_is_clear(air)) { return sum; }
    sum += sl_hash_field("vx", hash_air_field(air, SL_VX));
    sum += sl_hash_field("vy", hash_air_field(air, SL_VY));
    sum += sl_hash_field("pressure", hash_air_field(air, SL_PRESSURE));
    sum += sl_hash_field("smoke", hash_air_field(air, SL_SMOKE));
    return sum;
}

static void save_plane(SlBuffer *state, const void *plane, int rows, size_t row_size, size_t stride)
{
    char *bytes = sl_buffer_extend(state, rows * row_size);
    for (int row = 0; bytes && row < rows; row++) {
        memcpy(bytes + row * row_size, (const char *)plane + row * stride, row_size);
    }
}

void sl_sand_save(const SlSand *sand, SlBuffer *state)
{
    const SlAir *air = &sand->air;
    const bool has_air = !air_is_clear(air);
    sl_buffer_u32(state, sand->desc.columns);
    sl_buffer_u32(state, sand->desc.rows);
    sl_buffer_u32(state, has_air);
    save_plane(state, sand->cells, sand->desc.rows, sand->desc.columns, sand->stride);
    save_plane(state, sand->shades, sand->desc.rows, sand->desc.columns, sand->stride);
    for (int field = 0; has_air && field < SL_AIR_FIELDS; field++) {
        save_plane(state, air->now.fields[field], air->rows, air->columns * sizeof(float), air->stride * sizeof(float));
    }
}

static bool load_cells(SlSand *sand, const uint8_t *kinds, const uint8_t *shades, SlError *err)
{
    bool possible[UINT8_MAX + 1];
    for (int kind = 0; kind <= UINT8_MAX; kind++) {
        const int id = kind & SL_MATERIAL_MASK;
        possible[kind] = sl_materials_info(sand->desc.materials, id) && (id > SL_WALL || kind == id);
    }
    const int columns = sand->desc.columns;
    for (int row = 0; row < sand->desc.rows; row++, kinds += columns, shades += columns) {
        for (int column = 0; column < columns; column++) {
            if (possible[kinds[column]] & ((kinds[column] != SL_EMPTY) | (shades[column] == 0))) { continue; }
            return sl_fail(err, "the saved cell at column %d, row %d is of no known material", column, row);
        }
        memcpy(sand->cells + sl_place(sand, 0, row), kinds, columns);
        memcpy(sand->shades + sl_place(sand, 0, row), shades, columns);
        sl_note_edit(sand, row, sand->all_segments);
    }
    return true;
}

static bool load_air(SlAir *air, const char *values, SlError *err)
{
    for (int field = 0; field < SL_AIR_FIELDS; field++) {
        for (int row = 0; row < air->rows; row++) {
            for (int column = 0; column < air->columns; column++, values += sizeof(float)) {
                float value;
                memcpy(&value, values, sizeof value);
                const bool in_range = fabsf(value) >= SL_AIR_LEAST[field] && fabsf(value) <= SL_AIR_MOST[field];
                if ((value != 0 && !in_range) || (field == SL_SMOKE && value < 0)) {
                    return sl_fail(err, "the saved air at column %d, row %d is out of range", column, row);
                }
                if (in_range) { sl_air_set(air, field, column, row, value); }
            }
        }
    }
    return true;
}

bool sl_sand_load(SlSand *sand, SlReader *state, SlError *err)
{
    const uint32_t columns = sl_reader_u32(state), rows = sl_reader_u32(state), has_air = sl_reader_u32(state);
    if (!state->failed && (columns != (uint32_t)sand->desc.columns || rows != (uint32_t)sand->desc.rows)) {
        return sl_fail(err, "the saved grid is %u x %u cells, and this one %d x %d", columns, rows, sand->desc.columns,
                       sand->desc.rows);
    }
    if (has_air > 1) { return sl_fail(err, "the saved grid's header is damaged"); }
    const size_t cells = (size_t)columns * rows,
                 air_size = sizeof(float) * SL_AIR_FIELDS * sand->air.columns * sand->air.rows;
    const uint8_t *planes = sl_reader_take(state, 2 * cells + has_air * air_size);
    if (state->failed) { return sl_fail(err, "the saved grid is cut short"); }
    return load_cells(sand, planes, planes + cells, err) &&
           (!has_air || load_air(&sand->air, (const char *)planes + 2 * cells, err));
}
