// Through X11.
#include "base/common.h"
#include "window/csfml.h"
#include "window/desktop.h"
#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <epoxy/glx.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { USUAL_DPI = 96, ICON_SIDE = 64 };

struct SlDesktop {
    Display *display; // a connection of our own, beside CSFML's
    Window window;
};

static atomic_bool is_lost;

// Xlib's own handlers end the process, which would cost a run its outputs.
static int on_broken_connection(Display *display)
{
    (void)display;
    is_lost = true;
    return 0;
}

static void carry_on(Display *display, void *unused) { (void)display, (void)unused; }

// These come when the window was destroyed under a request, and its DestroyNotify is then on the way.
static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error;
    return 0;
}

static Display *open_display(SlError *err)
{
    XInitThreads(); // the GPU back end has a context on another thread
    Display *display = XOpenDisplay(NULL);
    int opcode, first_event, first_error;
    if (!display && *XDisplayName(NULL)) {
        sl_fail(err, "no display answers at '%s'", XDisplayName(NULL));
    } else if (!display) {
        sl_fail(err, "there is no display (DISPLAY is not set)");
    } else if (!XQueryExtension(display, "GLX", &opcode, &first_event, &first_error)) {
        sl_fail(err, "display '%s' has no GLX, so no OpenGL", XDisplayName(NULL));
        XCloseDisplay(display);
        return NULL;
    }
    return display;
}

SlDesktop *sl_desktop_open(SlError *err)
{
    SlDesktop *desktop = calloc(1, sizeof *desktop);
    if (!desktop) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    desktop->display = open_display(err);
    if (desktop->display) { return desktop; }
    free(desktop);
    return NULL;
}

void sl_desktop_close(SlDesktop *desktop)
{
    XCloseDisplay(desktop->display);
    free(desktop);
}

// Desktops publish their scale as the resolution for fonts.
float sl_desktop_scale(const SlDesktop *desktop)
{
    const char *dpi = XGetDefault(desktop->display, "Xft", "dpi");
    return dpi ? roundf(4 * strtof(dpi, NULL) / USUAL_DPI) / 4 : 1;
}

// Three particles.
static void set_icon(sfWindow *window)
{
    static const struct {
        float x, y, radius;
        uint8_t rgb[3];
    } discs[] = {{22, 22, 19, {0x55, 0xd6, 0xd0}}, {50, 38, 12, {0xff, 0x8a, 0x3c}}, {27, 53, 9, {0xe2, 0xbb, 0x6a}}};
    uint8_t pixels[ICON_SIDE * ICON_SIDE][4] = {0};
    for (int disc = 0; disc < SL_COUNT_OF(discs); disc++) {
        for (int pixel = 0; pixel < SL_COUNT_OF(pixels); pixel++) {
            const int column = pixel % ICON_SIDE, row = pixel / ICON_SIDE;
            const float depth = discs[disc].radius - hypotf(column - discs[disc].x, row - discs[disc].y);
            if (depth <= 0) { continue; }
            memcpy(pixels[pixel], discs[disc].rgb, sizeof discs[disc].rgb);
            pixels[pixel][3] = (uint8_t)(UINT8_MAX * fminf(depth, 1));
        }
    }
    SET_ICON(window, ICON_SIDE, (const uint8_t *)pixels);
}

void sl_desktop_watch(SlDesktop *desktop, sfWindow *window)
{
    set_icon(window);
    XSetErrorHandler(ignore_error);
    XSetIOErrorHandler(on_broken_connection);
    XSetIOErrorExitHandler(desktop->display, carry_on, NULL);
    Display *of_csfml = glXGetCurrentDisplay();
    if (of_csfml) { XSetIOErrorExitHandler(of_csfml, carry_on, NULL); }
    desktop->window = WINDOW_HANDLE(window);
    XSelectInput(desktop->display, desktop->window, ExposureMask | StructureNotifyMask);
    XSync(desktop->display, False);
}

bool sl_desktop_take_damage(SlDesktop *desktop)
{
    bool is_damaged = false;
    while (XPending(desktop->display)) {
        XEvent event;
        XNextEvent(desktop->display, &event);
        is_damaged |= event.type == Expose;
        if (event.type == DestroyNotify && event.xdestroywindow.window == desktop->window) { is_lost = true; }
    }
    return is_damaged;
}

bool sl_desktop_is_lost(void) { return is_lost; }

// CSFML's calls for narrow strings drop all but ASCII. This leaves out what is not UTF-8, and ends in a wide NUL.
static SlBuffer widen(const char *text)
{
    SlBuffer wide = {0};
    for (int32_t character = -1; character != 0;) {
        const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &character);
        if (length > 0) { sl_buffer_add(&wide, &character, sizeof character); }
        text += SL_MAX(length, 1);
    }
    return wide;
}

void sl_desktop_set_title(sfWindow *window, const char *title)
{
    SlBuffer wide = widen(title);
    if (!wide.failed) { sfWindow_setUnicodeTitle(window, (const void *)wide.data); }
    sl_buffer_free(&wide);
}

void sl_desktop_copy(const char *text)
{
    SlBuffer wide = widen(text);
    if (!wide.failed) { sfClipboard_setUnicodeString((const void *)wide.data); }
    sl_buffer_free(&wide);
}

void sl_desktop_paste(SlBuffer *text)
{
    for (const int32_t *wide = (const int32_t *)sfClipboard_getUnicodeString(); *wide; wide++) {
        uint8_t bytes[4];
        if (utf8proc_codepoint_valid(*wide)) { sl_buffer_add(text, bytes, (size_t)utf8proc_encode_char(*wide, bytes)); }
    }
}

char sl_desktop_digit_row_key(const SlDesktop *desktop, uint32_t character)
{
    static const char row[] = "1234567890-";
    // Up to the end of Latin-1, a character is its own keysym.
    if (character > UINT8_MAX) { return 0; }
    XkbStateRec state = {0};
    XkbGetState(desktop->display, XkbUseCoreKbd, &state);
    const KeyCode first = XKeysymToKeycode(desktop->display, '1');
    if (XkbKeycodeToKeysym(desktop->display, first, state.group, 1) != '1') { return 0; }
    for (int i = 0; row[i]; i++) {
        if (XkbKeycodeToKeysym(desktop->display, first + i, state.group, 0) == character) { return row[i]; }
    }
    return 0;
}
