#include "terminal/cursor.h"
#include "input/choices.h"
#include "platform/clock.h"

enum { CLEAR_DIAMETER = 5, ERASER_COLOR = 0x9aa0b4 };
static const double STROKE_GAP_SECONDS = 0.6; // longer than a keyboard waits before it repeats

SlCursor sl_cursor_default(void)
{
    return (SlCursor){.x = 0.5f, .y = 0.25f, .material = SL_SAND, .species = -1, .diameter = 3};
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
static SlCursor settled(const SlCursor *brush, const SlMosaic *picture)
{
    const SlRecipe *recipe = picture->frame->recipe;
    SlCursor result = *brush;
    result.x = middle_of(part_at(brush->x, stops_across(picture)), stops_across(picture));
    result.y = middle_of(part_at(brush->y, stops_down(picture)), stops_down(picture));
    if (brush->species >= recipe->species_count) { result.species = -1; }
    if (!sl_materials_info(recipe->materials, brush->material)) { result.material = SL_EMPTY; }
    return result;
}

SlCursorView sl_cursor_view(const SlCursor *brush, const SlMosaic *picture)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const SlCursor held = settled(brush, picture);
    const SlMaterialInfo *material = sl_materials_info(recipe->materials, held.material);
    SlCursorView view = {.name = material->name,
                         .symbol = sl_material_symbol(held.material),
                         .column = part_at(held.x, recipe->columns),
                         .row = part_at(held.y, recipe->rows),
                         .diameter = held.diameter,
                         .marker = {part_at(held.x, picture->viewport.width), part_at(held.y, picture->viewport.height),
                                    held.diameter * picture->viewport.width / stops_across(picture), material->color}};
    if (held.species >= 0) {
        view.name = recipe->species[held.species].name;
        view.symbol = 'o';
        view.marker.color = sl_species_ink(recipe, held.species);
    } else if (held.material == SL_EMPTY) {
        view.name = "erase";
        view.marker.color = ERASER_COLOR;
    }
    return view;
}

// Uses `tool` along the line from `from` to itself. Erasing takes particles too.
static void send_stroke(const SlCursor *from, const SlCursor *tool, const SlMosaic *picture, SlSession *session)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const float width = (float)recipe->width, height = (float)recipe->height;
    const int cells = SL_MIN(tool->diameter * recipe->columns / stops_across(picture), SL_MAX_BRUSH_DIAMETER);
    SlCommand command = {
        .stroke = {from->x * width, from->y * height, tool->x * width, tool->y * height, cells, tool->material, false},
        .swarm = {.x = tool->x * width,
                  .y = tool->y * height,
                  .radius = (float)(cells * recipe->cell) / 2,
                  .species = tool->species,
                  .count = tool->diameter}};
    command.kind = tool->species >= 0 ? SL_COMMAND_SPAWN : SL_COMMAND_PAINT;
    sl_session_send(session, &command);
    if (tool->species < 0 && tool->material == SL_EMPTY) {
        command.kind = SL_COMMAND_REMOVE;
        sl_session_send(session, &command);
    }
}

static void continue_stroke(SlCursor *brush, SlSession *session)
{
    const double now = sl_now();
    if (brush->last_stroke == 0 || now - brush->last_stroke > STROKE_GAP_SECONDS) {
        sl_session_send(session, &(SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    }
    brush->last_stroke = now;
    brush->has_painted = true;
}

static void clear_nearby(SlCursor *brush, const SlMosaic *picture, SlSession *session)
{
    SlCursor eraser = *brush;
    eraser.material = SL_EMPTY;
    eraser.species = -1;
    eraser.diameter = SL_MAX(brush->diameter, CLEAR_DIAMETER);
    continue_stroke(brush, session);
    brush->last_stroke = 0;
    send_stroke(&eraser, &eraser, picture, session);
}

static int next_species(const SlCursor *brush, int count, int direction)
{
    if (count == 0) { return -1; }
    if (brush->species < 0) { return direction > 0 ? 0 : count - 1; }
    return (brush->species + direction + count) % count;
}

// The controls that end a stroke.
static bool change_brush(SlCursor *brush, const SlMosaic *picture, const SlBinding *binding, SlSession *session)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const int argument = binding->argument;
    brush->last_stroke = 0;
    switch (binding->control) {
    case SL_CONTROL_MATERIAL:
        brush->material = argument;
        brush->species = -1;
        break;
    case SL_CONTROL_NEXT_MATERIAL:
        brush->material = sl_next_material(recipe->materials, brush->material, argument);
        brush->species = -1;
        break;
    case SL_CONTROL_NEXT_SPECIES: brush->species = next_species(brush, recipe->species_count, argument); break;
    case SL_CONTROL_BRUSH_SIZE: brush->diameter = sl_next_brush_diameter(brush->diameter, argument); break;
    case SL_CONTROL_CLEAR_NEARBY: clear_nearby(brush, picture, session); break;
    default: return false;
    }
    return true;
}

bool sl_cursor_control(SlCursor *brush, const SlMosaic *picture, const SlBinding *binding, SlSession *session)
{
    *brush = settled(brush, picture);
    const int across = stops_across(picture), down = stops_down(picture);
    switch (binding->control) {
    case SL_CONTROL_MOVE_X: brush->x = middle_of(part_at(brush->x, across) + binding->argument, across); break;
    case SL_CONTROL_MOVE_Y: brush->y = middle_of(part_at(brush->y, down) + binding->argument, down); break;
    case SL_CONTROL_PLACE:
        continue_stroke(brush, session);
        send_stroke(brush, brush, picture, session);
        break;
    default: return change_brush(brush, picture, binding, session);
    }
    return true;
}

void sl_cursor_drag(SlCursor *brush, const SlMosaic *picture, int column, int row, bool starts, SlSession *session)
{
    const SlViewport *viewport = &picture->viewport;
    const SlCursor from = settled(brush, picture);
    brush->x = middle_of(column - viewport->area.left, viewport->width);
    brush->y = middle_of(2 * (row - viewport->area.top), viewport->height);
    *brush = settled(brush, picture);
    brush->last_stroke = starts ? 0 : sl_now();
    continue_stroke(brush, session);
    send_stroke(starts ? brush : &from, brush, picture, session);
}
