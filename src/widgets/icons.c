#include "widgets/icons.h"
#include <math.h>
#include <stdlib.h>

static const float STROKE = 1.4F;
static const float ARC_STEP_DEGREES = 20;

// Each is a series of commands on a square of SL_ICON_SIZE:
//   M x y  moves the pen           L x y  draws a line to there     W w  sets the stroke's width
//   O x y r  draws a ring          D x y r  a disc                  A x y r from to  an arc, clockwise in degrees
static const char *const drawings[SL_ICON_COUNT] = {
    [SL_ICON_NONE] = "",
    [SL_ICON_PLAY] = "W2 M5 3.5 L12.5 8 L5 12.5 L5 3.5 W3 M6.5 6.3 L9.5 8 L6.5 9.7 L6.5 6.3",
    [SL_ICON_PAUSE] = "W3 M5.5 4 L5.5 12 M10.5 4 L10.5 12",
    [SL_ICON_STEP] = "W2 M4 4 L9.5 8 L4 12 L4 4 M13 3.5 L13 12.5 W3 M5.3 6.8 L7 8 L5.3 9.2",
    [SL_ICON_STEP_BACK] = "W2 M12 4 L6.5 8 L12 12 L12 4 M3 3.5 L3 12.5 W3 M10.7 6.8 L9 8 L10.7 9.2",
    [SL_ICON_REVERSE] = "M7.5 4 L3.5 8 L7.5 12 M12.5 4 L8.5 8 L12.5 12",
    [SL_ICON_LOOP] =
        "A5.5 7.5 3 180 270 L13.5 4.5 M11.5 2 L14 4.5 L11.5 7 A10.5 8.5 3 0 90 L2.5 11.5 M4.5 9 L2 11.5 L4.5 14",
    [SL_ICON_RESTART] = "A8 8 5.5 215 520 M2.5 2 L2.5 5.5 L6 5.5",
    [SL_ICON_DICE] = ("A4.5 4.5 2 180 270 L11.5 2.5 A11.5 4.5 2 270 360 L13.5 11.5 A11.5 11.5 2 0 90 L4.5 13.5 "
                      "A4.5 11.5 2 90 180 L2.5 4.5 D5.5 5.5 1.1 D8 8 1.1 D10.5 10.5 1.1"),
    [SL_ICON_MUTATE] = "M1.5 8.5 L4 8.5 L6 3.5 L9.5 13 L11.5 8.5 L14.5 8.5",
    [SL_ICON_UNDO] = "M5.5 2.5 L2.5 5.5 L5.5 8.5 M2.5 5.5 L9.5 5.5 A9.5 9.5 4 270 450 L6 13.5",
    [SL_ICON_REDO] = "M10.5 2.5 L13.5 5.5 L10.5 8.5 M10 13.5 L6.5 13.5 A6.5 9.5 4 90 270 L13.5 5.5",
    [SL_ICON_CAMERA] = "M1.5 4.5 L4.7 4.5 L6 2.5 L10 2.5 L11.3 4.5 L14.5 4.5 L14.5 13.5 L1.5 13.5 L1.5 4.5 O8 8.7 3.1",
    [SL_ICON_RECORD] = "O8 8 6.7 D8 8 3.2",
    [SL_ICON_SAVE] = "M8 2 L8 10 M4.8 7 L8 10.2 L11.2 7 M2.5 10.5 L2.5 13.5 L13.5 13.5 L13.5 10.5",
    [SL_ICON_FIT] = ("M1.5 5.5 L1.5 2.5 L4.5 2.5 M11.5 2.5 L14.5 2.5 L14.5 5.5 M14.5 10.5 L14.5 13.5 L11.5 13.5 "
                     "M4.5 13.5 L1.5 13.5 L1.5 10.5 M5.5 6.5 L10.5 6.5 L10.5 9.5 L5.5 9.5 L5.5 6.5"),
    [SL_ICON_FULLSCREEN] =
        "M9.5 2.5 L13.5 2.5 L13.5 6.5 M13.5 2.5 L9.5 6.5 M6.5 13.5 L2.5 13.5 L2.5 9.5 M2.5 13.5 L6.5 9.5",
    [SL_ICON_FOLLOW] = "O8 8 5.4 D8 8 1.6 M8 1 L8 3 M8 13 L8 15 M1 8 L3 8 M13 8 L15 8",
    [SL_ICON_HELP] = "W1.6 A8 5.6 3 190 410 L8 9.2 L8 10.2 D8 13.2 1.1",
    [SL_ICON_PANEL] = "M1.5 2.5 L14.5 2.5 L14.5 13.5 L1.5 13.5 L1.5 2.5 M9.5 2.5 L9.5 13.5",
    [SL_ICON_CLOSE] = "M4.5 4.5 L11.5 11.5 M11.5 4.5 L4.5 11.5",
    [SL_ICON_PLUS] = "M8.5 4 L8.5 13 M4 8.5 L13 8.5",
    [SL_ICON_GALLERY] = "M1.5 2.5 L14.5 2.5 L14.5 13.5 L1.5 13.5 L1.5 2.5 M2 12 L6 7.5 L9 11 L11 9 L14 12 D11 5.7 1.2",
    [SL_ICON_WORLD] = "O8 8 7 M2 8 L14 8 A12.5 8 7.3 125 235 A3.5 8 7.3 305 415",
    [SL_ICON_RULES] = "D3 3 1.9 D8 3 1.2 D13 3 1.9 D3 8 1.2 D8 8 2.2 D13 8 1.2 D3 13 1.9 D8 13 1.2 D13 13 1.9",
    [SL_ICON_LOOK] = "A8 11.5 8 207 333 A8 4.5 8 27 153 D8 8 2.2",
    [SL_ICON_BRUSH] = "W2.4 M13.3 2.7 L8.3 7.7 W1.4 D5 11 2.7 M5 13 L1.8 14.2 L3 11",
    [SL_ICON_LINE] = "M3.5 12.5 L12.5 3.5 D3.5 12.5 2 D12.5 3.5 2",
    [SL_ICON_FLOOD] = "M8 1.8 L11.8 7.2 A8 9.8 4.6 325 575 L8 1.8",
    [SL_ICON_ERASE] = "M9.5 2.5 L14 7 L7.5 13.5 L4.5 13.5 L1.7 10.3 L9.5 2.5 M5.7 6.5 L10 10.8 M7.5 13.5 L14 13.5",
    [SL_ICON_GRAB] = "M8 9 L13 1.5 M10.5 9 A8 9 2.5 0 270 M13.5 9 A8 9 5.5 0 270",
    [SL_ICON_WIND] = "A8 3.5 2 200 450 L1.5 5.5 A12.5 6.5 2 230 450 L1.5 8.5 M1.5 11.5 L9 11.5 A9 13.2 1.7 270 520",
    [SL_ICON_ADD] = "D3.5 6 1.8 D4.5 12 1.8 D10.5 12.5 1.8 M11.5 1.5 L11.5 7.5 M8.5 4.5 L14.5 4.5",
    [SL_ICON_REMOVE] = "D3.5 6 1.8 D4.5 12 1.8 D10.5 12.5 1.8 M8.5 4.5 L14.5 4.5",
    [SL_ICON_ATTRACT] =
        ("D8 8 1.6 M2 2 L5.5 5.5 L5.5 2.8 M5.5 5.5 L2.8 5.5 M14 14 L10.5 10.5 L10.5 13.2 M10.5 10.5 L13.2 10.5 "
         "M14 2 L10.5 5.5 L10.5 2.8 M10.5 5.5 L13.2 5.5 M2 14 L5.5 10.5 L5.5 13.2 M5.5 10.5 L2.8 10.5"),
    [SL_ICON_REPEL] =
        ("D8 8 1.6 M5 5 L1.5 1.5 L4.5 1.5 M1.5 1.5 L1.5 4.5 M11 11 L14.5 14.5 L11.5 14.5 M14.5 14.5 L14.5 11.5 "
         "M11 5 L14.5 1.5 L11.5 1.5 M14.5 1.5 L14.5 4.5 M5 11 L1.5 14.5 L4.5 14.5 M1.5 14.5 L1.5 11.5"),
    [SL_ICON_PAN] =
        ("M8 1.5 L8 14.5 M1.5 8 L14.5 8 M6 3.5 L8 1.5 L10 3.5 M6 12.5 L8 14.5 L10 12.5 M3.5 6 L1.5 8 L3.5 10 "
         "M12.5 6 L14.5 8 L12.5 10"),
    [SL_ICON_DOWN] = "M4.5 6.5 L8 10 L11.5 6.5",
    [SL_ICON_UP] = "M8 13 L8 3 M4 7 L8 3 L12 7",
    [SL_ICON_FOLDER] = "M1.5 3.5 L6 3.5 L7.5 5.5 L14.5 5.5 L14.5 13.5 L1.5 13.5 L1.5 3.5",
    [SL_ICON_BOX] = "M2.5 3.5 L13.5 3.5 L13.5 12.5 L2.5 12.5 L2.5 3.5",
    [SL_ICON_ELLIPSE] = "O8 8 6.3",
    [SL_ICON_PICK] = "M9 4.5 L3 10.5 L2.5 13.5 L5.5 13 L11.5 7 M7.8 3.2 L12.8 8.2 W3.4 M11.2 4.8 L12.8 3.2",
    [SL_ICON_SELECT] =
        ("M2.5 5 L2.5 2.5 L5 2.5 M11 2.5 L13.5 2.5 L13.5 5 M13.5 11 L13.5 13.5 L11 13.5 M5 13.5 L2.5 13.5 L2.5 11 "
         "D8 2.5 0.8 D13.5 8 0.8 D8 13.5 0.8 D2.5 8 0.8"),
    [SL_ICON_STAMP] = "O8 4.2 2.9 M8 7 L8 9.5 M2.5 9.5 L13.5 9.5 L13.5 13.5 L2.5 13.5 L2.5 9.5",
    [SL_ICON_PARTS] = "M3.5 2 L3.5 12.5 L6.5 9.8 L8.5 14 L10.5 13 L8.5 9 L12.5 8.8 L3.5 2",
    [SL_ICON_INSPECT] = "O6.7 6.7 5.2 D6.7 6.7 1.4 W2 M10.5 10.5 L14 14",
    [SL_ICON_SPOUT] = "M2 2.5 L8 2.5 A8 6.5 4 270 360 L8.5 6.5 L8 5.8 L2 5.8 D10.2 9.8 1.2 D10.2 13.5 1.5",
    [SL_ICON_DRAIN] = "M2 2.5 L14 2.5 L9.5 8 L9.5 13.5 L6.5 12 L6.5 8 L2 2.5",
    [SL_ICON_HEATER] =
        "M4 2 L3 4.5 L5 7.5 L4 10 M8 2 L7 4.5 L9 7.5 L8 10 M12 2 L11 4.5 L13 7.5 L12 10 W2 M2.5 13.5 L13.5 13.5",
    [SL_ICON_GRASS] = "M8 14 L8 2.5 M2 5.5 L4.2 9 L5 14 M14 5.5 L11.8 9 L11 14",
    [SL_ICON_FANGS] = "M1.5 3.5 L14.5 3.5 M2.5 3.5 L4.5 13 L6.5 3.5 M9.5 3.5 L11.5 13 L13.5 3.5",
    [SL_ICON_GERM] = ("O8 8 4.6 D8 1.5 1 D8 14.5 1 D1.5 8 1 D14.5 8 1 D3.4 3.4 1 D12.6 3.4 1 D3.4 12.6 1 D12.6 12.6 1"),
    [SL_ICON_CHAIN] = "M2.5 12.5 L5.5 7.5 L10 9 L13 4 D2.5 12.5 1.6 D5.5 7.5 1.8 D10 9 1.8 D13 4 2.5",
    [SL_ICON_FILM] = "M1.5 4 L10.5 4 L10.5 12 L1.5 12 L1.5 4 M10.5 7 L14.5 4.5 L14.5 11.5 L10.5 9",
    [SL_ICON_FLAG] = "M3.5 14.5 L3.5 2.5 L13 2.5 L10.5 5.8 L13 9 L3.5 9",
    [SL_ICON_FLAME] = "M7.5 1.5 L11.6 7 A8 9.8 4.6 325 560 L4.5 5.5 L6 7.5 L7.5 1.5 D8 11.3 1.6",
    [SL_ICON_SNOW] =
        "M8 1.5 L8 14.5 M2.4 4.8 L13.6 11.2 M13.6 4.8 L2.4 11.2 M6.2 2.6 L8 4.4 L9.8 2.6 M6.2 13.4 L8 11.6 L9.8 13.4",
};

typedef struct Pen {
    SlUi *ui;
    SlVector origin, at;
    float width;
    uint32_t color;
    char *next; // in the drawing
} Pen;

static float read_number(Pen *pen) { return strtof(pen->next, &pen->next); }

static SlVector read_point(Pen *pen)
{
    const float x = read_number(pen);
    return (SlVector){pen->origin.x + x, pen->origin.y + read_number(pen)};
}

static void line_to(Pen *pen, SlVector point)
{
    sl_draw_line(pen->ui, pen->at, point, pen->width, pen->color);
    pen->at = point;
}

static void draw_arc(Pen *pen)
{
    const SlVector center = read_point(pen);
    const float radius = read_number(pen), from = read_number(pen), sweep = read_number(pen) - from;
    const int steps = (int)ceilf(sweep / ARC_STEP_DEGREES);
    for (int step = 0; step <= steps; step++) {
        const float angle = (from + sweep * step / steps) * (float)M_PI / 180;
        const SlVector point = {center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
        if (step > 0) { line_to(pen, point); }
        pen->at = point;
    }
}

static void draw_circle(Pen *pen, float thickness)
{
    const SlVector center = read_point(pen);
    sl_draw_circle(pen->ui, center, read_number(pen), thickness, pen->color);
}

void sl_draw_icon(SlUi *ui, SlRect rect, SlIcon icon, uint32_t color)
{
    const SlRect box = sl_ui_pixels(ui, sl_rect_centered(rect, SL_ICON_SIZE, SL_ICON_SIZE));
    Pen pen = {
        ui, {box.x / ui->scale, box.y / ui->scale}, .width = STROKE, .color = color, .next = (char *)drawings[icon]};
    while (*pen.next) {
        switch (*pen.next++) {
        case 'M': pen.at = read_point(&pen); break;
        case 'L': line_to(&pen, read_point(&pen)); break;
        case 'W': pen.width = read_number(&pen); break;
        case 'O': draw_circle(&pen, pen.width); break;
        case 'D': draw_circle(&pen, 0); break;
        case 'A': draw_arc(&pen); break;
        default: break;
        }
    }
}
