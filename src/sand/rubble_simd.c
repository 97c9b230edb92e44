// Rubble arches. A cell is held, and so weightless, while it has its own kind at both upper corners and its row of
// rubble rests on something. Rows go from the bottom up, so a block that nothing holds starts to fall as one.
#include "sand/tiles.h"

typedef struct Course {
    SlSegments segments;
    SlMask resting[SL_MAX_SEGMENTS], anchored[SL_MAX_SEGMENTS];
    SlMask unsupported[SL_MAX_SEGMENTS]; // over air, or over what moves
} Course;

SL_INLINE SlBytes loose_forms(SlBytes cells) { return sl_bytes_or(cells, sl_bytes_all(SL_ACTIVE)); }

// Looks at some segments, and at all others that their runs of rubble go on into.
static void read_course(const SlSand *sand, int row, SlSegments wanted, Course *course)
{
    course->segments = 0;
    for (SlSegments seen = 0; (wanted &= sand->all_segments & ~seen);) {
        const int segment = sl_take_bit(&wanted, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        seen |= sl_bit(segment);
        const SlMask resting = sl_bytes_have(sl_motion_at(sand, place), SL_IS_RUBBLE) & ~sl_moving_cells(sand, place);
        if (!resting) { continue; }
        const int below = place + sand->stride;
        const SlBytes loose = loose_forms(sl_bytes_load(sand->cells + place));
        const SlMask sinking = displaces(sand->tables, loose, sl_look_up(&sand->tables->weight, loose),
                                         sl_bytes_load(sand->cells + below));
        course->segments |= sl_bit(segment);
        course->resting[segment] = resting;
        course->unsupported[segment] = sl_airy_cells(sand, below) | sl_moving_cells(sand, below);
        course->anchored[segment] = resting & ~(course->unsupported[segment] | sinking);
        wanted |= (resting & 1 ? sl_bit(segment) >> 1 : 0) | (resting >> 63 ? sl_bit(segment) << 1 : 0);
    }
}

static void spread_anchors(Course *course, int direction)
{
    int last = -2;
    for (SlSegments left = course->segments; left;) {
        const int segment = sl_take_bit(&left, direction);
        SlMask seeds = course->anchored[segment];
        if (segment == last + direction) {
            seeds |= direction > 0 ? course->anchored[last] >> 63 : course->anchored[last] << 63;
        }
        course->anchored[segment] =
            sl_mask_spread(seeds & course->resting[segment], course->resting[segment], direction);
        last = segment;
    }
}

// Returns whether any cell changed.
static bool hold_segment(SlSand *sand, int row, int segment, const Course *course)
{
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    uint8_t *here = sand->cells + place;
    const SlBytes cells = sl_bytes_load(here);
    const SlMask held = course->anchored[segment] & sl_same_material(cells, sl_bytes_load(here - sand->stride - 1)) &
                        sl_same_material(cells, sl_bytes_load(here - sand->stride + 1));
    const SlMask wrong = course->resting[segment] & ~(held ^ sl_bytes_have(cells, SL_ACTIVE));
    const SlMask falling = course->resting[segment] & ~held & course->unsupported[segment] &
                           sl_bytes_have(sl_look_up(&sand->tables->motion, loose_forms(cells)), SL_FALLS);
    if (wrong) { sl_bytes_store(here, sl_bytes_choose(wrong, sl_bytes_xor(cells, sl_bytes_all(SL_ACTIVE)), cells)); }
    if (falling) {
        sl_set_speeds(sand->vy + place, falling, SL_BARELY_MOVING);
        sl_activate(sand, row, segment, falling);
    }
    return wrong | falling;
}

void sl_hold_rubble(SlSand *sand)
{
    SlSegments changed = 0;
    for (int row = sand->desc.rows - 1; row >= 0; row--) {
        const SlSegments wanted = sand->momentum.tiles[row / SL_TILE_ROWS].rubble | changed;
        if (!wanted) { continue; }
        Course course;
        read_course(sand, row, wanted, &course);
        spread_anchors(&course, 1);
        spread_anchors(&course, -1);
        changed = 0;
        for (SlSegments left = course.segments; left;) {
            const int segment = sl_take_bit(&left, 1);
            changed |= (SlSegments)hold_segment(sand, row, segment, &course) << segment;
        }
        sand->touched[row] |= changed;
        sand->awake[row] |= changed;
    }
}
