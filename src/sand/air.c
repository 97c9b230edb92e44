// The air's memory, and the ways in which it is stirred from outside. air_simd.c solves it.
#include "platform/memory.h"
#include "sand/grid.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool sl_air_init(SlAir *air, int columns, int rows, int threads)
{
    *air = (SlAir){.columns = sl_divide_up(columns, SL_AIR_SIDE),
                   .rows = sl_divide_up(rows, SL_AIR_SIDE),
                   .stride = (sl_divide_up(columns, SL_SEGMENT_CELLS) + 1) * SL_AIR_SEGMENT};
    const size_t field = (size_t)(air->rows + 2) * air->stride;
    const size_t scratch = threads * sl_air_scratch_size(air);
    const size_t state_size = (field * SL_AIR_FIELDS) * 2 * sizeof(float);
    float *next = air->memory = sl_allocate(state_size + scratch * sizeof(float) + sizeof(SlAirRow) * 2 * air->rows);
    if (!next) { return false; }
    memset(next, 0, state_size);
    for (int i = 0; i < SL_AIR_FIELDS; i++, next += 2 * field) {
        air->now.fields[i] = next + air->stride;
        air->next.fields[i] = next + field + air->stride;
    }
    air->scratch = next;
    air->now.rows = memset(next + scratch, 0, sizeof(SlAirRow) * 2 * air->rows);
    air->next.rows = air->now.rows + air->rows;
    return true;
}

void sl_air_free(SlAir *air) { sl_free_aligned(air->memory); }

void sl_air_copy(SlAir *fresh, const SlAir *from)
{
    for (int field = 0; field < SL_AIR_FIELDS; field++) {
        memcpy(fresh->now.fields[field], from->now.fields[field], sizeof(float) * from->rows * from->stride);
    }
    memcpy(fresh->now.rows, from->now.rows, sizeof(SlAirRow) * from->rows);
}

void sl_air_set(SlAir *air, SlAirField field, int column, int row, float value)
{
    const float most = SL_AIR_MOST[field];
    const bool counts = fabsf(value) >= SL_AIR_LEAST[field];
    air->now.fields[field][row * air->stride + column] = counts ? SL_CLAMP(value, -most, most) : 0;
    if (!counts) { return; }
    SlAirRow *marks = &air->now.rows[row];
    marks->stirred |= sl_segment_of(column * SL_AIR_SIDE);
    marks->windy |= sl_segment_of(column * SL_AIR_SIDE);
    marks->smoky |= field == SL_SMOKE;
}

void sl_air_add(SlAir *air, SlAirField field, int column, int row, float amount)
{
    sl_air_set(air, field, column, row, air->now.fields[field][row * air->stride + column] + amount);
}

bool sl_air_lacks_pair(const SlAir *air, SlAirField first)
{
    for (int row = 0; row < air->rows; row++) {
        for (SlSegments left = air->now.rows[row].stirred; left;) {
            const int start = row * air->stride + sl_take_bit(&left, 1) * SL_AIR_SEGMENT;
            for (int i = start; i < start + SL_AIR_SEGMENT; i++) {
                if (air->now.fields[first][i] != 0 || air->now.fields[first + 1][i] != 0) { return false; }
            }
        }
    }
    return true;
}

void sl_sand_stir(SlSand *sand, int air_column, int air_row, float vx, float vy, float amount)
{
    SlAir *air = &sand->air;
    if (air_column < 0 || air_column >= air->columns || air_row < 0 || air_row >= air->rows) { return; }
    const int place = air_row * air->stride + air_column;
    sl_air_add(air, SL_VX, air_column, air_row, (vx - air->now.fields[SL_VX][place]) * amount);
    sl_air_add(air, SL_VY, air_column, air_row, (vy - air->now.fields[SL_VY][place]) * amount);
}

// The air cell that holds a coordinate, or the nearest of `count`.
static int air_index(float cells, int count) { return (int)fmaxf(0, fminf(cells / SL_AIR_SIDE, (float)count - 1)); }

void sl_sand_gust(SlSand *sand, float column, float row, float dx, float dy, int diameter)
{
    static const float LEAST_RADIUS = 22, RADIUS_PER_DIAMETER = 0.75F, PUSH = 0.17F, SMOKE_PER_CELL = 0.015F,
                       MOST_SMOKE = 0.12F;
    SlAir *air = &sand->air;
    const float radius = LEAST_RADIUS + RADIUS_PER_DIAMETER * (float)diameter;
    const float smoke = fminf((fabsf(dx) + fabsf(dy)) * SMOKE_PER_CELL, MOST_SMOKE);
    const int left = air_index(column - radius, air->columns), right = air_index(column + radius, air->columns);
    for (int y = air_index(row - radius, air->rows); y <= air_index(row + radius, air->rows); y++) {
        for (int x = left; x <= right; x++) {
            const float across = ((float)x + 0.5F) * SL_AIR_SIDE - column, down = ((float)y + 0.5F) * SL_AIR_SIDE - row;
            const float nearness = 1 - (across * across + down * down) / (radius * radius);
            if (!(nearness > 0)) { continue; }
            const float bell = nearness * nearness;
            sl_air_add(air, SL_VX, x, y, dx * PUSH * bell);
            sl_air_add(air, SL_VY, x, y, dy * PUSH * bell);
            sl_air_add(air, SL_SMOKE, x, y, smoke * bell * bell);
        }
    }
    sand->revision++;
}
