// Parts on the canvas: their outlines, and placing, moving and resizing them.
#include "studio/state.h"
#include "text/value.h"
#include <math.h>
#include <string.h>

enum { MOST_HANDLES = 4, HANDLE_SIDE = 8, REACH = 7, WHOLE_PART = -1, MOST_OUTLINES = 400, ARROW_LENGTH = 22 };

typedef struct Handles {
    SlPoint points[MOST_HANDLES];
    int count;
} Handles;

static Handles handles_of(const SlShape *shape)
{
    const double x = shape->values[0], y = shape->values[1], third = shape->values[2], fourth = shape->values[3];
    switch (shape->kind) {
    case SL_SHAPE_RECT: return (Handles){{{x, y}, {x + third, y}, {x + third, y + fourth}, {x, y + fourth}}, 4};
    case SL_SHAPE_DISC: return (Handles){{{x + third, y}}, 1};
    case SL_SHAPE_RING: return (Handles){{{x - third, y}, {x + fourth, y}}, 2};
    default: return (Handles){{{x, y}, {third, fourth}}, 2};
    }
}

static SlShape moved(SlShape shape, double dx, double dy)
{
    for (int point = 0; point <= (shape.kind == SL_SHAPE_LINE); point++) {
        shape.values[2 * point] += (float)round(dx);
        shape.values[2 * point + 1] += (float)round(dy);
    }
    return shape;
}

static SlShape box_between(SlPoint a, SlPoint b)
{
    return (SlShape){SL_SHAPE_RECT, .values = {(float)fmin(a.x, b.x), (float)fmin(a.y, b.y), (float)fabs(a.x - b.x),
                                               (float)fabs(a.y - b.y)}};
}

static SlShape resized(SlShape shape, int handle, SlPoint to, bool snaps)
{
    const Handles handles = handles_of(&shape);
    const SlPoint opposite = handles.points[(handle + handles.count / 2) % handles.count];
    const bool is_line = shape.kind == SL_SHAPE_LINE;
    if (snaps && (is_line || shape.kind == SL_SHAPE_RECT)) {
        to = (is_line ? sl_snap_line : sl_snap_square)(opposite, to);
    }
    to = (SlPoint){round(to.x), round(to.y)};
    const float radius = (float)round(hypot(to.x - shape.values[0], to.y - shape.values[1]));
    if (shape.kind == SL_SHAPE_RECT) { return box_between(opposite, to); }
    if (is_line) {
        shape.values[2 * handle] = (float)to.x;
        shape.values[2 * handle + 1] = (float)to.y;
    } else if (shape.kind == SL_SHAPE_DISC) {
        shape.disc.radius = radius;
    } else if (handle == 0) {
        shape.ring.inner = fminf(radius, shape.ring.outer);
    } else {
        shape.ring.outer = fmaxf(radius, shape.ring.inner);
    }
    return shape;
}

static void set_shape(SlStudio *studio, const SlShape *shape)
{
    SlShape old;
    if (!sl_shape_at(studio, studio->form.line, &old) || old.kind != shape->kind) { return; }
    const SlLine *before = studio->recipe->document.lines.items[studio->form.line], *line = sl_line_retain(before);
    const int first = before->words[sl_phrase_find_shape(&before->command->phrase)].inner;
    for (int i = 0; line && i < SL_COUNT_OF(old.values); i++) {
        if (shape->values[i] == old.values[i]) { continue; }
        const SlLine *next = sl_line_with_word(line, first + i, sl_float_text(shape->values[i]).text);
        sl_line_release(line);
        line = next;
    }
    if (line == before) {
        sl_line_release(line);
    } else {
        sl_change_line(studio, studio->form.line, line);
    }
}

static double reach_in_world(const SlStudio *studio) { return REACH / sl_points_per_pixel(studio); }

static int handle_at(const SlStudio *studio, const SlShape *shape, SlPoint at)
{
    const Handles handles = handles_of(shape);
    for (int i = handles.count - 1; i >= 0; i--) {
        if (hypot(handles.points[i].x - at.x, handles.points[i].y - at.y) <= reach_in_world(studio)) { return i; }
    }
    return WHOLE_PART;
}

// The smallest, since a large one can be reached elsewhere.
static int part_at(const SlStudio *studio, SlPoint at)
{
    const SlRecipe *recipe = studio->recipe;
    const double reach = reach_in_world(studio);
    double least = INFINITY;
    int found = SL_NO_LINE;
    for (int i = 0; i < recipe->document.lines.count; i++) {
        SlShape shape;
        if (!sl_shape_at(studio, i, &shape)) { continue; }
        const SlBox box = sl_shape_bounds(&shape, recipe->width, recipe->height);
        const double area = (box.right - box.left) * (box.bottom - box.top);
        bool is_near = hypot(at.x - shape.values[0], at.y - shape.values[1]) <= reach;
        for (int probe = 0; probe < 9; probe++) {
            const int across = probe % 3 - 1, down = probe / 3 - 1;
            is_near |= sl_shape_contains(&shape, at.x + across * reach / 2, at.y + down * reach / 2);
        }
        if (is_near && area <= least) {
            least = area;
            found = i;
        }
    }
    return found;
}

static void place_new(SlStudio *studio, SlPoint from, SlPoint to)
{
    const SlPartEditor *parts = &studio->parts;
    SlLineHints hints = sl_line_hints(studio, studio->brush.species);
    const bool is_spout = parts->in_hand == sl_find_command("pour") && parts->material != SL_EMPTY;
    const double half = (is_spout ? 2 : 12) * studio->recipe->cell;
    hints.material = parts->material;
    hints.place = hypot(to.x - from.x, to.y - from.y) > reach_in_world(studio)
                      ? (SlBox){fmin(from.x, to.x), fmin(from.y, to.y), fmax(from.x, to.x), fmax(from.y, to.y)}
                      : (SlBox){to.x - half, to.y - half / 2, to.x + half, to.y + half / 2};
    sl_add_usual_line(studio, parts->in_hand, &hints);
    studio->parts.in_hand = NULL;
}

static void grab(SlStudio *studio, SlPoint at)
{
    SlPartEditor *parts = &studio->parts;
    parts->handle =
        sl_shape_at(studio, studio->form.line, &parts->grabbed) ? handle_at(studio, &parts->grabbed, at) : WHOLE_PART;
    if (parts->handle == WHOLE_PART) { studio->form.line = part_at(studio, at); }
    parts->is_dragging = false;
    if (sl_shape_at(studio, studio->form.line, &parts->grabbed)) { sl_show_tab(studio, SL_TAB_BUILD); }
}

void sl_parts_follow(SlStudio *studio, SlPointerUse touch, SlDragged drag)
{
    SlPartEditor *parts = &studio->parts;
    if (parts->in_hand) {
        if (touch.released) { place_new(studio, drag.from, drag.to); }
        return;
    }
    if (touch.pressed) { grab(studio, drag.from); }
    const double dx = drag.to.x - drag.from.x, dy = drag.to.y - drag.from.y;
    parts->is_dragging |= hypot(dx, dy) > reach_in_world(studio) / 2;
    // Once a tick is enough, and a slow step should not leave a queue of recipes behind.
    const bool is_due = touch.released || (studio->ui.event.kind == SL_EVENT_TICK && !studio->scene.status.busy);
    if (!parts->is_dragging || !is_due) { return; }
    const bool snaps = studio->ui.shift, is_level = fabs(dx) > fabs(dy);
    const SlShape shape = parts->handle == WHOLE_PART
                              ? moved(parts->grabbed, snaps && !is_level ? 0 : dx, snaps && is_level ? 0 : dy)
                              : resized(parts->grabbed, parts->handle, drag.to, snaps);
    set_shape(studio, &shape);
}

// In a tiled view all of a shape must lie in one copy of the world.
static SlVector on_canvas(const SlStudio *studio, const SlShape *shape, SlPoint point)
{
    const SlVector anchor = sl_on_canvas(studio, (SlPoint){shape->values[0], shape->values[1]});
    const double scale = sl_points_per_pixel(studio);
    return (SlVector){anchor.x + (float)((point.x - shape->values[0]) * scale),
                      anchor.y + (float)((point.y - shape->values[1]) * scale)};
}

static void draw_shape(SlStudio *studio, const SlShape *shape, uint32_t color)
{
    SlUi *ui = &studio->ui;
    const Handles handles = handles_of(shape);
    const float scale = (float)sl_points_per_pixel(studio);
    if (shape->kind == SL_SHAPE_DISC || shape->kind == SL_SHAPE_RING) {
        const SlVector centre = sl_on_canvas(studio, (SlPoint){shape->disc.x, shape->disc.y});
        for (int i = 0; i < handles.count; i++) {
            sl_draw_circle(ui, centre, fmaxf(shape->values[2 + i] * scale, 2), 1, color);
        }
        return;
    }
    for (int i = 0; i < handles.count; i++) {
        sl_draw_line(ui, on_canvas(studio, shape, handles.points[i]),
                     on_canvas(studio, shape, handles.points[(i + 1) % handles.count]), 1, color);
    }
}

static void draw_arrow(SlUi *ui, SlVector middle, double angle, uint32_t color)
{
    const SlVector half = {ARROW_LENGTH * (float)cos(angle) / 2, ARROW_LENGTH * (float)sin(angle) / 2};
    const SlVector tip = {middle.x + half.x, middle.y + half.y};
    sl_draw_line(ui, (SlVector){middle.x - half.x, middle.y - half.y}, tip, 1.5F, color);
    for (int side = -1; side <= 1; side += 2) {
        sl_draw_line(ui, tip, (SlVector){tip.x - (half.x + side * half.y) / 2, tip.y - (half.y - side * half.x) / 2},
                     1.5F, color);
    }
}

// The icon of a part that acts all the time, or SL_ICON_NONE.
static SlIcon running_icon(const SlLine *line)
{
    const char *name = line->command->phrase.name;
    if (strcmp(name, "pour") == 0) { return strcmp(line->words[0].text, "empty") == 0 ? SL_ICON_DRAIN : SL_ICON_SPOUT; }
    return strcmp(name, "wind") == 0 ? SL_ICON_WIND : strcmp(name, "heater") == 0 ? SL_ICON_HEATER : SL_ICON_NONE;
}

static void draw_part(SlStudio *studio, const SlLine *line, const SlShape *shape, uint32_t color)
{
    const SlRecipe *recipe = studio->recipe;
    const SlBox box = sl_shape_bounds(shape, recipe->width, recipe->height);
    const SlVector corner = on_canvas(studio, shape, (SlPoint){box.right, box.top});
    const bool is_heater = running_icon(line) == SL_ICON_HEATER;
    if (is_heater && color != SL_COLOR_ACCENT) {
        color = sl_recipe_word_number(recipe, &line->words[0]) > recipe->ambient ? SL_COLOR_REPEL : SL_COLOR_ATTRACT;
    }
    draw_shape(studio, shape, color);
    if (running_icon(line) == SL_ICON_WIND) {
        draw_arrow(
            &studio->ui, on_canvas(studio, shape, (SlPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2}),
            atan2(sl_recipe_word_number(recipe, &line->words[1]), sl_recipe_word_number(recipe, &line->words[0])),
            color);
    } else {
        sl_draw_icon(&studio->ui, (SlRect){corner.x + 6, corner.y - 4, SL_ICON_SIZE, SL_ICON_SIZE}, running_icon(line),
                     color);
    }
}

void sl_parts_draw(SlStudio *studio)
{
    const SlDocument *document = &studio->recipe->document;
    const bool is_in_hand = studio->brush.tool == SL_TOOL_PARTS;
    SlShape shape;
    for (int i = 0, drawn = 0; i < document->lines.count && drawn < MOST_OUTLINES; i++) {
        const SlLine *line = document->lines.items[i];
        if (!sl_shape_at(studio, i, &shape) || (!is_in_hand && !running_icon(line))) { continue; }
        const bool is_chosen = is_in_hand && i == studio->form.line;
        draw_part(studio, line, &shape,
                  is_chosen ? SL_COLOR_ACCENT : sl_with_alpha(SL_COLOR_TEXT, is_in_hand ? 0xa0 : 0x70));
        drawn++;
    }
    if (!is_in_hand || !sl_shape_at(studio, studio->form.line, &shape)) { return; }
    const Handles handles = handles_of(&shape);
    for (int i = 0; i < handles.count; i++) {
        const SlVector point = on_canvas(studio, &shape, handles.points[i]);
        const SlRect square = sl_rect_centered((SlRect){point.x, point.y, 0, 0}, HANDLE_SIDE, HANDLE_SIDE);
        sl_draw_rect(&studio->ui, square, 2, SL_COLOR_ACCENT);
        sl_draw_outline(&studio->ui, square, 2, 1, SL_COLOR_WELL);
    }
}
