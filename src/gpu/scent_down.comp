// The first half of the summed-area tables: counts each sensed material down each column.
#include "gpu/ecology.glsl"

void main()
{
    if (own_index() >= range.y) { return; }
    int scent = int(own_index()) / ecology.columns, column = int(own_index()) % ecology.columns;
    int material = ecology.scent_material[scent], rows = ecology.rows, count = 0;
    int place = scent_row(scent, 0) + column + 1, stride = ecology.columns + 1;
    for (int row = 0; row < rows; row++) {
        count += int(material_at(column, row) == material);
        scent_sums[place + (row + 1) * stride] = count;
    }
}
