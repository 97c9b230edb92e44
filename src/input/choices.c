#include "input/choices.h"
#include <math.h>
#include <stdio.h>

double sl_next_speed(double speed, int direction)
{
    return ldexp(1, SL_CLAMP(ilogb(speed) + direction, SL_SLOWEST_SPEED_SHIFT, SL_FASTEST_SPEED_SHIFT));
}

int sl_next_brush_diameter(int diameter, int direction)
{
    const int radius = diameter / 2;
    const int change = SL_MAX(radius / (direction > 0 ? 3 : 4), 1);
    return SL_CLAMP(2 * (radius + direction * change) + 1, 1, SL_MAX_BRUSH_DIAMETER);
}

int sl_next_material(const SlMaterials *materials, int material, int direction)
{
    do {
        material = (material + direction + SL_MAX_MATERIALS) % SL_MAX_MATERIALS;
    } while (material == SL_EMPTY || !sl_materials_info(materials, material));
    return material;
}

bool sl_replay_has_ended(const SlStatus *status)
{
    const int64_t end = status->playback.reverse ? 0 : status->length - 1;
    return status->is_replay && !status->playback.loop && status->position == end;
}

SlSpeedName sl_speed_name(double speed)
{
    SlSpeedName name;
    snprintf(name.text, sizeof name.text, "%s%g×", speed < 1 ? "1/" : "", speed < 1 ? 1 / speed : speed);
    return name;
}
