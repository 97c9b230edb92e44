// Selecting, moving and stamping cells.
#include "studio/state.h"
#include <math.h>
#include <string.h>

enum { MOST_PREVIEWED_BOXES = 2000 };

typedef struct Stamping {
    SlStudio *studio;
    int left, top;
    int ids[SL_MAX_MATERIALS]; // in this world, or -1
    int boxes;
    const char *lost; // a material that this world lacks
} Stamping;

static Stamping stamping_at(SlStudio *studio, int left, int top)
{
    Stamping stamping = {studio, left, top, .boxes = 0};
    for (int i = 0; i < SL_MAX_MATERIALS; i++) {
        stamping.ids[i] = sl_materials_find(studio->recipe->materials, studio->selection.stamp.names[i]);
    }
    return stamping;
}

static SlCellBox shifted(SlCellBox box, int across, int down)
{
    return (SlCellBox){box.left + across, box.top + down, box.right + across, box.bottom + down};
}

static void fill_box(SlStudio *studio, SlCellBox box, int material)
{
    studio->has_painted = true;
    studio->selection.is_ahead = false;
    sl_checkpoint(studio);
    sl_emit_command(studio, sl_box_command(studio->recipe, box, material, true));
}

static void send_box(void *context, SlCellBox box, int material)
{
    Stamping *stamping = context;
    if (stamping->ids[material] < 0) {
        stamping->lost = stamping->studio->selection.stamp.names[material];
    } else {
        fill_box(stamping->studio, shifted(box, stamping->left, stamping->top), stamping->ids[material]);
        stamping->boxes++;
    }
}

static void put_stamp(SlStudio *studio, int left, int top)
{
    Stamping stamping = stamping_at(studio, left, top);
    sl_stamp_visit(&studio->selection.stamp, send_box, &stamping);
    if (stamping.lost) {
        sl_studio_notify(studio,
                         sl_message(SL_MESSAGE_REFUSAL, "This world has no %s, so that was left out", stamping.lost));
    } else if (stamping.boxes == 0) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "There are only empty cells in it"));
    }
}

static SlRect box_on_canvas(const SlStudio *studio, SlVector corner, SlCellBox box)
{
    const float side = (float)(studio->recipe->cell * sl_points_per_pixel(studio));
    return (SlRect){corner.x + box.left * side, corner.y + box.top * side, (box.right - box.left + 1) * side,
                    (box.bottom - box.top + 1) * side};
}

static SlVector corner_on_canvas(const SlStudio *studio, int column, int row)
{
    return sl_on_canvas(studio, (SlPoint){(double)column * studio->recipe->cell, (double)row * studio->recipe->cell});
}

static void draw_box(void *context, SlCellBox box, int material)
{
    Stamping *stamping = context;
    SlStudio *studio = stamping->studio;
    if (stamping->ids[material] < 0 || ++stamping->boxes > MOST_PREVIEWED_BOXES) { return; }
    const uint32_t color = sl_opaque(sl_materials_info(studio->recipe->materials, stamping->ids[material])->color);
    sl_draw_rect(&studio->ui, box_on_canvas(studio, corner_on_canvas(studio, stamping->left, stamping->top), box), 0,
                 sl_with_alpha(color, 0xb0));
}

static void draw_frame(SlStudio *studio, SlCellBox box)
{
    const SlVector corner = corner_on_canvas(studio, box.left, box.top);
    sl_draw_marquee(&studio->ui, box_on_canvas(studio, corner, shifted(box, -box.left, -box.top)));
}

static void draw_stamp(SlStudio *studio, SlCellBox box)
{
    Stamping stamping = stamping_at(studio, box.left, box.top);
    sl_stamp_visit(&studio->selection.stamp, draw_box, &stamping);
    draw_frame(studio, box);
}

static SlCellBox whole_grid(const SlRecipe *recipe) { return (SlCellBox){0, 0, recipe->columns - 1, recipe->rows - 1}; }

// The frame's grid is what gets copied, and it may be another than when the box was drawn.
static void select_box(SlStudio *studio, SlCellBox box)
{
    const SlCellBox grid = whole_grid(studio->scene.frame->recipe);
    box = (SlCellBox){SL_MAX(box.left, 0), SL_MAX(box.top, 0), SL_MIN(box.right, grid.right),
                      SL_MIN(box.bottom, grid.bottom)};
    studio->selection.is_ahead &= memcmp(&box, &studio->selection.box, sizeof box) == 0;
    studio->selection.box = box;
    studio->selection.exists = box.left <= box.right && box.top <= box.bottom;
}

bool sl_has_selection(SlStudio *studio)
{
    if (studio->selection.exists) { select_box(studio, studio->selection.box); }
    return studio->selection.exists && studio->brush.tool == SL_TOOL_SELECT;
}

bool sl_lift_selection(SlStudio *studio)
{
    return sl_has_selection(studio) &&
           (studio->selection.is_ahead ||
            sl_stamp_copy(&studio->selection.stamp, studio->scene.frame, studio->selection.box));
}

static SlCellBox stamp_around(const SlStudio *studio, int column, int row)
{
    const SlStamp *stamp = &studio->selection.stamp;
    return shifted((SlCellBox){0, 0, stamp->columns - 1, stamp->rows - 1}, column - stamp->columns / 2,
                   row - stamp->rows / 2);
}

static SlCellBox stamp_at(const SlStudio *studio, SlPoint point)
{
    const SlCellBox cell = sl_cells_between(studio->recipe, point, point);
    return stamp_around(studio, cell.left, cell.top);
}

static void move_selection(SlStudio *studio, SlCellBox to)
{
    fill_box(studio, studio->selection.box, SL_EMPTY);
    put_stamp(studio, to.left, to.top);
    studio->selection.box = to;
    studio->selection.is_ahead = true;
    select_box(studio, to);
}

static SlCellBox dragged_box(const SlStudio *studio, SlDragged drag)
{
    const double dx = drag.to.x - drag.from.x, dy = drag.to.y - drag.from.y, cell = studio->recipe->cell;
    const bool snaps = studio->ui.shift, is_level = fabs(dx) > fabs(dy);
    return shifted(studio->selection.box, snaps && !is_level ? 0 : (int)round(dx / cell),
                   snaps && is_level ? 0 : (int)round(dy / cell));
}

void sl_selection_follow(SlStudio *studio, SlPointerUse touch, SlDragged drag)
{
    SlSelection *selection = &studio->selection;
    if (studio->brush.tool == SL_TOOL_STAMP) {
        const SlCellBox box = stamp_at(studio, drag.to);
        if (touch.pressed) { put_stamp(studio, box.left, box.top); }
        return;
    }
    if (touch.pressed) {
        const SlCellBox cell = sl_cells_between(studio->recipe, drag.from, drag.from), box = selection->box;
        selection->is_moving = cell.left >= box.left && cell.left <= box.right && cell.top >= box.top &&
                               cell.top <= box.bottom && sl_lift_selection(studio);
    }
    if (!selection->is_moving) {
        select_box(studio, sl_cells_between(studio->recipe, drag.from,
                                            studio->ui.shift ? sl_snap_square(drag.from, drag.to) : drag.to));
        selection->exists &= drag.from.x != drag.to.x || drag.from.y != drag.to.y;
        return;
    }
    const SlCellBox to = dragged_box(studio, drag);
    if (!touch.released) {
        draw_stamp(studio, to);
    } else if (to.left != selection->box.left || to.top != selection->box.top) {
        move_selection(studio, to);
    }
}

void sl_selection_draw(SlStudio *studio, bool is_pointed_at)
{
    if (sl_has_selection(studio)) { draw_frame(studio, studio->selection.box); }
    if (studio->brush.tool == SL_TOOL_STAMP && is_pointed_at) {
        draw_stamp(studio, stamp_at(studio, sl_pointer_in_world(studio)));
    }
}

static void ask_for_selection(SlStudio *studio)
{
    sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Select some cells first"));
}

static void reshape(SlStudio *studio, SlControl control, int argument)
{
    SlSelection *selection = &studio->selection;
    const bool in_place = sl_lift_selection(studio);
    if (!in_place && studio->brush.tool != SL_TOOL_STAMP) {
        ask_for_selection(studio);
        return;
    }
    const SlCellBox box = selection->box;
    if (control == SL_CONTROL_FLIP) {
        sl_stamp_flip(&selection->stamp, argument);
    } else {
        sl_stamp_turn(&selection->stamp);
    }
    if (in_place) {
        move_selection(studio, stamp_around(studio, (box.left + box.right + 1) / 2, (box.top + box.bottom + 1) / 2));
    }
}

static void clear_all(SlStudio *studio)
{
    const SlRecipe *recipe = studio->recipe;
    sl_checkpoint(studio);
    if (studio->scene.frame->cells) { fill_box(studio, whole_grid(recipe), SL_EMPTY); }
    for (int species = 0; species < recipe->species_count; species++) {
        sl_emit_command(studio, (SlCommand){SL_COMMAND_RECOUNT, .swarm = {.species = species}});
    }
}

static void delete_chosen(SlStudio *studio)
{
    SlShape shape;
    const int line = studio->form.line;
    if (sl_has_selection(studio)) {
        fill_box(studio, studio->selection.box, SL_EMPTY);
    } else if (studio->brush.tool == SL_TOOL_PARTS && sl_shape_at(studio, line, &shape)) {
        sl_remove_line(studio, line);
    } else {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Select some cells or a part first"));
    }
}

bool sl_selection_control(SlStudio *studio, SlControl control, int argument)
{
    switch (control) {
    case SL_CONTROL_SELECT_ALL:
        studio->brush.tool = SL_TOOL_SELECT;
        select_box(studio, whole_grid(studio->recipe));
        return true;
    case SL_CONTROL_COPY:
    case SL_CONTROL_CUT: {
        const bool has_cells = sl_lift_selection(studio);
        if (has_cells) { sl_emit(studio, (SlAction){.kind = SL_ACTION_COPY_STAMP}); }
        if (control == SL_CONTROL_CUT && has_cells) { delete_chosen(studio); }
        if (control == SL_CONTROL_CUT && !has_cells) { ask_for_selection(studio); }
        return has_cells || control == SL_CONTROL_CUT;
    }
    case SL_CONTROL_DELETE: delete_chosen(studio); return true;
    case SL_CONTROL_FLIP:
    case SL_CONTROL_TURN: reshape(studio, control, argument); return true;
    case SL_CONTROL_CLEAR_ALL: clear_all(studio); return true;
    default: return false;
    }
}

void sl_studio_write_stamp(const SlStudio *studio, SlBuffer *text) { sl_stamp_write(&studio->selection.stamp, text); }

bool sl_studio_take_stamp(SlStudio *studio, const SlBuffer *text, const char *path, SlBuffer *messages)
{
    if (!sl_stamp_read(&studio->selection.stamp, text->data, text->size, path, messages)) { return false; }
    studio->brush.tool = SL_TOOL_STAMP;
    sl_show_tab(studio, SL_TAB_BUILD);
    sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Click to place it"));
    return true;
}
