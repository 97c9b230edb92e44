// CSFML 2 or 3, for window.c and the desktop_*.c.
#pragma once

#if __has_include(<CSFML/Window.h>)
#include <CSFML/Window.h>
#else
#include <SFML/Window.h>
#endif

// All that differs between CSFML 2 and 3.
#if CSFML_VERSION_MAJOR >= 3
#define POSITION(event) (event).position
#define SIZE(holder) (holder).size
#define EVENT_FOCUS_LOST sfEvtFocusLost
#define WINDOW_HANDLE sfWindow_getNativeHandle
#define SET_ICON(window, side, pixels) sfWindow_setIcon(window, (sfVector2u){side, side}, pixels)
#define CREATE_WINDOW(size, depth, fullscreen, settings)                                                               \
    sfWindow_create((sfVideoMode){size, depth}, "somelife", sfDefaultStyle, (fullscreen) ? sfFullscreen : sfWindowed,  \
                    settings)
#else
#define POSITION(event) (event)
#define SIZE(holder) ((sfVector2u){(holder).width, (holder).height})
#define EVENT_FOCUS_LOST sfEvtLostFocus
#define WINDOW_HANDLE sfWindow_getSystemHandle
#define SET_ICON(window, side, pixels) sfWindow_setIcon(window, side, side, pixels)
#define CREATE_WINDOW(size, depth, fullscreen, settings)                                                               \
    sfWindow_create((sfVideoMode){(size).x, (size).y, depth}, "somelife",                                              \
                    (fullscreen) ? sfFullscreen : sfDefaultStyle, settings)
#endif
