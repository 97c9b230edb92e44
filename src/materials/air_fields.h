// What the air holds, and so what a material can give to it.
#pragma once

typedef enum SlAirField { SL_VX, SL_VY, SL_PRESSURE, SL_SMOKE, SL_AIR_FIELDS } SlAirField;

// The greatest size of a field, and the least that is not 0.
static const float SL_AIR_MOST[SL_AIR_FIELDS] = {4, 4, 4000, 1};
static const float SL_AIR_LEAST[SL_AIR_FIELDS] = {1.0F / 256, 1.0F / 256, 1.0F / 16, 1.0F / 512};
