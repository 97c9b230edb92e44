// Stepping through speeds, brush sizes and materials, the same way in both hosts. A direction is 1 or -1.
#pragma once
#include "materials/materials.h"
#include "run/status.h"

enum {
    SL_SLOWEST_SPEED_SHIFT = -4, // speeds are powers of two
    SL_FASTEST_SPEED_SHIFT = 6,
    SL_MAX_BRUSH_DIAMETER = 255, // cells
};

double sl_next_speed(double speed, int direction);
int sl_next_brush_diameter(int diameter, int direction); // always odd
// Wraps around, and skips SL_EMPTY and ids that no material has.
int sl_next_material(const SlMaterials *materials, int material, int direction);

// Whether a replay holds the last frame in its direction of play.
bool sl_replay_has_ended(const SlStatus *status);

typedef struct SlSpeedName {
    char text[16];
} SlSpeedName;
SlSpeedName sl_speed_name(double speed); // such as "1/4×"
