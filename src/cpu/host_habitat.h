// habitat.h over cells and air in host memory.
#pragma once
#include "cpu/scents.h"
#include "dual/ecology.h"
#include "dual/vector.h"
#include "sand/sand.h"

typedef struct SlHostHabitat {
    const SlEcology *ecology;
    SlSandView sand;
    const SlScents *scents; // needed only to sense
    int scent_shift;        // theirs, here so that a copy can have it as a constant
} SlHostHabitat;

typedef const SlHostHabitat *SlHabitat;
#define SL_ECOLOGY (*habitat->ecology)

SL_DUAL int sl_material_at(SlHabitat habitat, int column, int row)
{
    return habitat->sand.cells[row * habitat->sand.stride + column] & SL_MATERIAL_MASK;
}

SL_DUAL SlVector sl_air_at(SlHabitat habitat, int column, int row)
{
    if (habitat->sand.air_is_still) { return sl_vector(0, 0); }
    const int index = (row >> SL_AIR_SHIFT) * habitat->sand.air_stride + (column >> SL_AIR_SHIFT);
    return sl_vector(habitat->sand.air_vx[index], habitat->sand.air_vy[index]);
}

SL_DUAL SlVector sl_current_at(SlHabitat habitat, int column, int row)
{
    if (habitat->sand.currents_are_still) { return sl_vector(0, 0); }
    const int index = (row >> SL_AIR_SHIFT) * habitat->sand.air_stride + (column >> SL_AIR_SHIFT);
    return sl_vector(habitat->sand.current_vx[index], habitat->sand.current_vy[index]);
}

SL_DUAL int sl_scent_sum(SlHabitat habitat, int scent, int column, int row)
{
    const SlScent *table = &habitat->scents->scents[scent];
    if (table->rows == 0) { return 0; }
    const void *sum = sl_scent_sum_at(table, column, row, habitat->scent_shift);
    return habitat->scent_shift == 1 ? *(const uint16_t *)sum : *(const int32_t *)sum;
}

#include "dual/habitat.h"
