#include "terminal/cursor.h"
#include "input/choices.h"
#include "platform/clock.h"

enum { CLEAR_DIAMETER = 5, DIAMETER_OF_USUAL_STRENGTH = 4, NEUTRAL_COLOR = 0x9aa0b4 };
static const double STROKE_GAP_SECONDS = 0.6; // longer than a keyboard waits before it repeats

SlCursor sl_cursor_default(void)
{
    return (SlCursor){.x = 0.5f, .y = 0.25f, .brush = sl_brush_default(), .diameter = 3};
}

// Which of `count` equal parts a share lies in, and back.
static int part_at(float share, int count) { return SL_CLAMP((int)(share * (float)count), 0, count - 1); }
static float middle_of(int part, int count) { return ((float)SL_CLAMP(part, 0, count - 1) + 0.5f) / (float)count; }

// The cursor stops on each pixel or on each cell, whichever are larger.
static int stops_across(const SlMosaic *picture)
{
    return SL_MIN(picture->viewport.width, picture->frame->recipe->columns);
}

static int stops_down(const SlMosaic *picture)
{
    return SL_MIN(picture->viewport.height, picture->frame->recipe->rows);
}

// The world may have changed under the brush.
static SlCursor settled(const SlCursor *cursor, const SlMosaic *picture)
{
    const SlRecipe *recipe = picture->frame->recipe;
    SlCursor result = *cursor;
    result.x = middle_of(part_at(cursor->x, stops_across(picture)), stops_across(picture));
    result.y = middle_of(part_at(cursor->y, stops_down(picture)), stops_down(picture));
    sl_brush_suit(&result.brush, recipe);
    return result;
}

SlCursorView sl_cursor_view(const SlCursor *cursor, const SlMosaic *picture)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const SlCursor held = settled(cursor, picture);
    const SlBrush *brush = &held.brush;
    const int id = brush->tool == SL_TOOL_ERASE ? SL_EMPTY : brush->material;
    const SlMaterialInfo *material = sl_materials_info(recipe->materials, id);
    SlCursorView view = {.name = material->name,
                         .symbol = sl_material_symbol(recipe->materials, id),
                         .column = part_at(held.x, recipe->columns),
                         .row = part_at(held.y, recipe->rows),
                         .diameter = held.diameter,
                         .marker = {part_at(held.x, picture->viewport.width), part_at(held.y, picture->viewport.height),
                                    held.diameter * picture->viewport.width / stops_across(picture), material->color}};
    if (brush->tool == SL_TOOL_ADD) {
        const bool is_all = brush->species == SL_ALL_SPECIES;
        view.name = is_all ? "all species" : recipe->species[brush->species].name;
        view.symbol = 'o';
        view.marker.color = is_all ? NEUTRAL_COLOR : sl_species_ink(recipe, brush->species);
    } else if (brush->tool == SL_TOOL_ERASE) {
        view.name = "erase";
        view.marker.color = NEUTRAL_COLOR;
    }
    return view;
}

static void send(void *session, SlCommand command) { sl_session_send(session, command); }

// Uses the cursor's brush along the line from `from` to itself.
static void send_stroke(const SlCursor *from, SlCursor *cursor, const SlMosaic *picture, SlSession *session)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const double width = recipe->width, height = recipe->height;
    const SlBrushMove move = {
        .from = {from->x * width, from->y * height},
        .to = {cursor->x * width, cursor->y * height},
        .diameter = SL_MIN(cursor->diameter * recipe->columns / stops_across(picture), SL_MAX_BRUSH_DIAMETER)};
    cursor->brush.strength = (float)cursor->diameter / DIAMETER_OF_USUAL_STRENGTH;
    sl_brush_look_at(&cursor->brush, picture->frame, move.to, move.diameter);
    sl_brush_apply(&cursor->brush, recipe, move, send, session);
}

static void continue_stroke(SlCursor *cursor, SlSession *session)
{
    const double now = sl_now();
    if (cursor->last_stroke == 0 || now - cursor->last_stroke > STROKE_GAP_SECONDS) {
        sl_session_send(session, (SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    }
    cursor->last_stroke = now;
    cursor->has_painted = true;
}

static void clear_nearby(SlCursor *cursor, const SlMosaic *picture, SlSession *session)
{
    SlCursor eraser = *cursor;
    eraser.brush.tool = SL_TOOL_ERASE;
    eraser.diameter = SL_MAX(cursor->diameter, CLEAR_DIAMETER);
    continue_stroke(cursor, session);
    cursor->last_stroke = 0;
    send_stroke(&eraser, &eraser, picture, session);
}

// The controls that end a stroke.
static bool change_brush(SlCursor *cursor, const SlMosaic *picture, const SlBinding *binding, SlSession *session)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const int argument = binding->argument;
    cursor->last_stroke = 0;
    switch (binding->control) {
    case SL_CONTROL_BRUSH_SIZE: cursor->diameter = sl_next_brush_diameter(cursor->diameter, argument); break;
    case SL_CONTROL_CLEAR_NEARBY: clear_nearby(cursor, picture, session); break;
    default: return sl_brush_control(&cursor->brush, recipe, binding->control, argument);
    }
    return true;
}

bool sl_cursor_control(SlCursor *cursor, const SlMosaic *picture, const SlBinding *binding, SlSession *session)
{
    *cursor = settled(cursor, picture);
    const int across = stops_across(picture), down = stops_down(picture);
    switch (binding->control) {
    case SL_CONTROL_MOVE_X: cursor->x = middle_of(part_at(cursor->x, across) + binding->argument, across); break;
    case SL_CONTROL_MOVE_Y: cursor->y = middle_of(part_at(cursor->y, down) + binding->argument, down); break;
    case SL_CONTROL_PLACE:
        continue_stroke(cursor, session);
        send_stroke(cursor, cursor, picture, session);
        break;
    default: return change_brush(cursor, picture, binding, session);
    }
    return true;
}

void sl_cursor_drag(SlCursor *cursor, const SlMosaic *picture, int column, int row, bool starts, SlSession *session)
{
    const SlViewport *viewport = &picture->viewport;
    const SlCursor from = settled(cursor, picture);
    cursor->x = middle_of(column - viewport->area.left, viewport->width);
    cursor->y = middle_of(2 * (row - viewport->area.top), viewport->height);
    *cursor = settled(cursor, picture);
    cursor->last_stroke = starts ? 0 : sl_now();
    continue_stroke(cursor, session);
    send_stroke(starts ? cursor : &from, cursor, picture, session);
}
