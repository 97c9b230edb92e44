// Through WGL, on a window that is never shown.
#include "platform/opengl.h"
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

const char sl_native_opengl_source[] = "Windows", sl_native_opengl_advice[] = "the graphics card's driver provides one";

// A laptop with two graphics chips gives the faster one to a program that exports these.
__declspec(dllexport) DWORD NvOptimusEnablement = 1, AmdPowerXpressRequestHighPerformance = 1;

struct SlNativeContext {
    HWND window;
    HDC surface;
    HGLRC wgl;
};

bool sl_native_context_make_current(SlNativeContext *context)
{
    return wglGetCurrentContext() == context->wgl || wglMakeCurrent(context->surface, context->wgl);
}

void sl_native_context_destroy(SlNativeContext *context)
{
    if (context->wgl) { wglDeleteContext(context->wgl); }
    ReleaseDC(context->window, context->surface);
    DestroyWindow(context->window);
    free(context);
}

// The call that takes a version can be found only while a context of the old kind is current.
static HGLRC create_core(HDC surface, HGLRC shared, int version)
{
    const PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, PFD_TYPE_RGBA,
                                          .cColorBits = 32};
    HGLRC old =
        SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) ? wglCreateContext(surface) : NULL;
    if (!old) { return NULL; }
    const PROC found = wglMakeCurrent(surface, old) ? wglGetProcAddress("wglCreateContextAttribsARB") : NULL;
    const PFNWGLCREATECONTEXTATTRIBSARBPROC create = (PFNWGLCREATECONTEXTATTRIBSARBPROC)(void (*)(void))found;
    const int attributes[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, version / 10, WGL_CONTEXT_MINOR_VERSION_ARB, version % 10,
                              0};
    HGLRC core = create ? create(surface, shared, attributes) : NULL;
    wglDeleteContext(old);
    return core;
}

SlNativeContext *sl_native_context_create(const SlNativeContext *sibling, int version)
{
    SlNativeContext *context = calloc(1, sizeof *context);
    if (!context) { return NULL; }
    context->window = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_DISABLED, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    context->surface = context->window ? GetDC(context->window) : NULL;
    context->wgl = create_core(context->surface, sibling ? sibling->wgl : NULL, version);
    if (context->wgl && sl_native_context_make_current(context)) { return context; }
    sl_native_context_destroy(context);
    return NULL;
}

// Without a card's driver, Windows has only adapters such as the Microsoft Basic Display Adapter, with OpenGL 1.1.
bool sl_native_may_have_graphics_card(void)
{
    DISPLAY_DEVICEA adapter = {.cb = sizeof adapter};
    for (DWORD i = 0; EnumDisplayDevicesA(NULL, i, &adapter, 0); i++) {
        const bool is_in_use = adapter.StateFlags & DISPLAY_DEVICE_ATTACHED_TO_DESKTOP;
        if (is_in_use && !strstr(adapter.DeviceString, "Microsoft")) { return true; }
    }
    return false;
}
