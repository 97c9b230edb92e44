// The first half of the summed-area tables: counts each sensed material down each column.
#include "gpu/ecology.glsl"
#define MOST_COLUMNS arguments[0] // of any table

void main()
{
    if (own_index() >= range.y) { return; }
    int scent = int(own_index()) / MOST_COLUMNS, column = int(own_index()) % MOST_COLUMNS;
    SlGpuScent table = scents[scent];
    if (table.is_stale == 0 || column > table.columns) { return; }
    int material = ecology.scent_material[scent], count = 0;
    scent_sums[table.first + column] = 0;
    for (int row = 0; row < table.rows; row++) {
        count += int(column > 0 && material_at(table.left + column - 1, table.top + row) == material);
        scent_sums[scent_row(table, row + 1) + column] = count;
    }
}
