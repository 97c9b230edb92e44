#include "window/window.h"
#include "base/common.h"
#include "input/layouts.h"
#include "render/view.h"
#include "text/words.h"
#include "window/csfml.h"
#include "window/desktop.h"
#include <ctype.h>
#include <epoxy/gl.h>
#include <math.h>
#include <stdlib.h>

#define ADVICE "; run with --headless, or with --terminal"

enum { LARGEST_SCALE = 4, SMALLEST_SIDE = 64 };
static const double SHARE_OF_SCREEN = 0.9; // leaves room for a frame and a task bar

struct SlWindow {
    SlDesktop *desktop;
    sfWindow *csfml;
    SlSurface surface;
    sfVector2u windowed_size;
    bool vsync, ctrl_is_down, shift_is_down;
    sfKeyEvent pressed; // the last key, which the text that follows comes from
    SlEvent pointer;    // its last move
};

static sfVector2u screen_size(void)
{
    const sfVideoMode mode = sfVideoMode_getDesktopMode();
    return SIZE(mode);
}

static sfVector2u fit_to_screen(double width, double height, sfVector2u screen)
{
    const double room = fmin(screen.x / width, screen.y / height);
    const double factor = room < 1 && room > 0 ? room * SHARE_OF_SCREEN : 1;
    return (sfVector2u){(unsigned)fmax(width * factor, SMALLEST_SIDE), (unsigned)fmax(height * factor, SMALLEST_SIDE)};
}

// CSFML 2.5 and 3.0 each centre a window by the wrong side of the screen in one direction, which can push it off.
static void keep_on_screen(sfWindow *window)
{
    const sfVector2i position = sfWindow_getPosition(window);
    const sfVector2u screen = screen_size(), size = sfWindow_getSize(window);
    const sfVector2i room = {SL_MAX((int)screen.x - (int)size.x, 0), SL_MAX((int)screen.y - (int)size.y, 0)};
    if (position.x < 0 || position.y < 0 || position.x > room.x || position.y > room.y) {
        sfWindow_setPosition(window, (sfVector2i){room.x / 2, room.y / 2});
    }
}

static void create_window(SlWindow *window)
{
    const sfContextSettings settings = {.majorVersion = SL_RENDER_GL_VERSION / 10,
                                        .minorVersion = SL_RENDER_GL_VERSION % 10,
                                        .attributeFlags = sfContextCore};
    const bool fullscreen = window->surface.is_fullscreen;
    const sfVector2u wanted = fullscreen ? screen_size() : window->windowed_size;
    // Any other mode than the desktop's own would make CSFML set up the screen anew, maybe at another refresh rate.
    window->csfml = CREATE_WINDOW(wanted, sfVideoMode_getDesktopMode().bitsPerPixel, fullscreen, &settings);
    if (!fullscreen) { keep_on_screen(window->csfml); }
    sfWindow_setVerticalSyncEnabled(window->csfml, window->vsync);
    const sfVector2u size = sfWindow_getSize(window->csfml);
    window->surface.width = (int)size.x;
    window->surface.height = (int)size.y;
    sl_desktop_watch(window->desktop, window->csfml);
}

SlWindow *sl_window_open(const SlWindowDesc *desc, SlError *err)
{
    SlWindow *window = calloc(1, sizeof *window);
    if (!window) {
        sl_fail(err, "not enough memory for a window");
        return NULL;
    }
    window->desktop = sl_desktop_open(err);
    if (!window->desktop) {
        sl_fail(err, "cannot open a window: %s" ADVICE, err->message);
        free(window);
        return NULL;
    }
    const float scale = desc->scale > 0 ? desc->scale : SL_CLAMP(sl_desktop_scale(window->desktop), 1, LARGEST_SCALE);
    window->surface.scale = scale;
    window->vsync = desc->vsync;
    window->windowed_size = fit_to_screen(desc->width * (double)scale, desc->height * (double)scale, screen_size());
    create_window(window);

    // Asked for a version that the driver lacks, CSFML gives an older one.
    const int version = epoxy_gl_version();
    if (version >= SL_RENDER_GL_VERSION) { return window; }
    sl_fail(err, "cannot open a window: it needs OpenGL 3.3, and this display has %d.%d" ADVICE, version / 10,
            version % 10);
    sl_window_close(window);
    return NULL;
}

void sl_window_close(SlWindow *window)
{
    if (!window) { return; }
    if (sl_desktop_is_lost()) {
        sl_report("somelife: the window was taken away, so the run has ended");
    } else {
        sfWindow_destroy(window->csfml);
        sl_desktop_close(window->desktop);
    }
    free(window);
}

SlSurface sl_window_surface(const SlWindow *window)
{
    SlSurface surface = window->surface;
    surface.is_closed |= sl_desktop_is_lost();
    return surface;
}

void sl_window_toggle_fullscreen(SlWindow *window)
{
    if (!window->surface.is_fullscreen) { window->windowed_size = sfWindow_getSize(window->csfml); }
    window->surface.is_fullscreen = !window->surface.is_fullscreen;
    sfWindow_destroy(window->csfml);
    create_window(window);
}

void sl_window_set_title(SlWindow *window, const char *title) { sl_desktop_set_title(window->csfml, title); }

// Keys that type something arrive as text instead, so that they follow the keyboard's layout.
static SlKey translate_key(const sfKeyEvent *event)
{
    static const SlKey silent_keys[sfKeyCount] = {
        [sfKeyLeft] = SL_KEY_LEFT,           [sfKeyRight] = SL_KEY_RIGHT,        [sfKeyUp] = SL_KEY_UP,
        [sfKeyDown] = SL_KEY_DOWN,           [sfKeyHome] = SL_KEY_HOME,          [sfKeyEnd] = SL_KEY_END,
        [sfKeyPageUp] = SL_KEY_PAGE_UP,      [sfKeyPageDown] = SL_KEY_PAGE_DOWN, [sfKeyTab] = SL_KEY_TAB,
        [sfKeyEscape] = SL_KEY_ESCAPE,       [sfKeyDelete] = SL_KEY_DELETE,      [sfKeyEnter] = SL_KEY_ENTER,
        [sfKeyBackspace] = SL_KEY_BACKSPACE,
    };
    const int code = event->code;
    if (code < 0 || code >= sfKeyCount || event->alt || event->system) { return SL_KEY_NONE; }
    SlKey key = silent_keys[code];
    if (code >= sfKeyF1 && code <= sfKeyF12) { key = SL_KEY_F1 + code - sfKeyF1; }
    if (code <= sfKeyZ && event->control) { key = 'a' + code - sfKeyA; }
    return key ? key | (event->control ? SL_KEY_CTRL : 0) | (event->shift ? SL_KEY_SHIFT : 0) : SL_KEY_NONE;
}

// Windows reports AltGr as Ctrl and Alt together.
static SlEvent translate_text(const SlWindow *window, uint32_t character)
{
    const sfKeyEvent *pressed = &window->pressed;
    const bool is_control_code = character < ' ' || (character > '~' && character < 0xa0);
    if (is_control_code || translate_key(pressed) != SL_KEY_NONE) { return (SlEvent){.kind = SL_EVENT_KEY}; }
    const SlKey key = sl_key_for_character(character);
    if (pressed->control && !pressed->alt) {
        const SlKey shift = pressed->shift ? SL_KEY_SHIFT : 0;
        return (SlEvent){SL_EVENT_KEY, .key = isalpha(key) ? tolower(key) | SL_KEY_CTRL | shift : SL_KEY_NONE};
    }
    const SlKey digit = pressed->code == sfKeySubtract ? 0 : sl_desktop_digit_row_key(window->desktop, character);
    return (SlEvent){SL_EVENT_KEY, .key = digit ? digit : key, .character = character};
}

static bool translate_key_event(SlWindow *window, const sfKeyEvent *key, bool is_down, SlEvent *to)
{
    if (key->code == sfKeyLControl || key->code == sfKeyRControl) { window->ctrl_is_down = is_down; }
    if (key->code == sfKeyLShift || key->code == sfKeyRShift) {
        window->shift_is_down = is_down;
        *to = window->pointer; // so that a drag snaps at once
        return window->pointer.kind == SL_EVENT_MOVE;
    }
    window->pressed = is_down ? *key : (sfKeyEvent){.code = sfKeyUnknown};
    *to = (SlEvent){SL_EVENT_KEY, .key = translate_key(key)};
    return is_down && to->key != SL_KEY_NONE;
}

// Returns whether the studio should hear of it.
static bool translate_event(SlWindow *window, const sfEvent *from, SlEvent *to)
{
    switch (from->type) {
    case sfEvtClosed: window->surface.is_closed = true; return false;
    case sfEvtResized:
        window->surface.width = (int)SIZE(from->size).x;
        window->surface.height = (int)SIZE(from->size).y;
        return false;
    case sfEvtMouseMoved:
        *to = (SlEvent){SL_EVENT_MOVE, .x = POSITION(from->mouseMove).x, .y = POSITION(from->mouseMove).y};
        window->pointer = *to;
        return true;
    case sfEvtMouseButtonPressed:
    case sfEvtMouseButtonReleased:
        *to = (SlEvent){from->type == sfEvtMouseButtonPressed ? SL_EVENT_PRESS : SL_EVENT_RELEASE,
                        POSITION(from->mouseButton).x, POSITION(from->mouseButton).y,
                        .secondary = from->mouseButton.button != sfMouseLeft};
        return true;
    case sfEvtMouseWheelScrolled:
        *to = (SlEvent){SL_EVENT_WHEEL, POSITION(from->mouseWheelScroll).x, POSITION(from->mouseWheelScroll).y,
                        .wheel = from->mouseWheelScroll.delta, .ctrl = window->ctrl_is_down};
        return from->mouseWheelScroll.wheel == sfMouseVerticalWheel;
    case sfEvtKeyPressed:
    case sfEvtKeyReleased: return translate_key_event(window, &from->key, from->type == sfEvtKeyPressed, to);
    case sfEvtTextEntered:
        *to = translate_text(window, from->text.unicode);
        return to->key != SL_KEY_NONE || to->character != 0;
    case sfEvtMouseLeft: *to = window->pointer = (SlEvent){.kind = SL_EVENT_LEAVE}; return true;
    case EVENT_FOCUS_LOST:
        window->ctrl_is_down = window->shift_is_down = false;
        *to = (SlEvent){.kind = SL_EVENT_UNFOCUS};
        return true;
    default: return false;
    }
}

bool sl_window_next_event(SlWindow *window, SlEvent *event)
{
    for (sfEvent raw; !sl_desktop_is_lost() && sfWindow_pollEvent(window->csfml, &raw);) {
        if (!translate_event(window, &raw, event)) { continue; }
        event->shift = window->shift_is_down;
        return true;
    }
    return false;
}

bool sl_window_take_damage(SlWindow *window) { return sl_desktop_take_damage(window->desktop); }

void sl_window_present(SlWindow *window)
{
    if (!sl_desktop_is_lost()) { sfWindow_display(window->csfml); }
}

typedef struct SharedContext {
    SlContext base;
    sfContext *context;
} SharedContext;

static bool make_current(SlContext *context) { return sfContext_setActive(((SharedContext *)context)->context, true); }

static void destroy_context(SlContext *context)
{
    if (!sl_desktop_is_lost()) { sfContext_destroy(((SharedContext *)context)->context); }
    free(context);
}

SlContext *sl_window_create_context(void *owner, int version, SlError *err)
{
    (void)owner; // all of CSFML's contexts share their objects
    SharedContext *shared = malloc(sizeof *shared);
    if (!shared) {
        sl_fail(err, "not enough memory for an OpenGL context");
        return NULL;
    }
    // CSFML takes no settings here, and drivers answer with the newest version that they have.
    *shared = (SharedContext){{make_current, destroy_context, .shares_with_window = true}, sfContext_create()};
    const int found = epoxy_gl_version();
    if (found >= version) {
        // This is a compatibility context, where the size of a point is otherwise rounded.
        if (!(sl_gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT)) { glEnable(GL_POINT_SPRITE); }
        return &shared->base;
    }
    sl_fail(err, "OpenGL %d.%d is needed, and this display has %d.%d", version / 10, version % 10, found / 10,
            found % 10);
    destroy_context(&shared->base);
    return NULL;
}
