// Through EGL, which needs no display.
#include "platform/opengl.h"
#include <epoxy/egl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

const char sl_native_opengl_source[] = "EGL", sl_native_opengl_advice[] = "a graphics driver or Mesa provides one";

struct SlNativeContext {
    EGLDisplay display; // never terminated: all contexts on a device are given the same one
    EGLContext egl;
};

bool sl_native_context_make_current(SlNativeContext *context)
{
    return eglBindAPI(EGL_OPENGL_API) &&
           (eglGetCurrentContext() == context->egl ||
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->egl));
}

void sl_native_context_destroy(SlNativeContext *context)
{
    if (eglGetCurrentContext() == context->egl) { eglReleaseThread(); }
    eglDestroyContext(context->display, context->egl);
    free(context);
}

static SlNativeContext *create_on(EGLDisplay display, EGLContext shared, int version)
{
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) { return NULL; }
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION, version % 10,
                                 EGL_NONE};
    SlNativeContext *context = malloc(sizeof *context);
    if (!context) { return NULL; }
    *context = (SlNativeContext){display, eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes)};
    if (context->egl && sl_native_context_make_current(context)) { return context; }
    sl_native_context_destroy(context);
    return NULL;
}

static bool lists(const char *extensions, const char *name) { return extensions && strstr(extensions, name); }

// libepoxy aborts on a call that the system lacks, so each is looked for first.
static bool egl_has(const char *name)
{
    return epoxy_has_egl() && lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), name);
}

static int list_hardware(EGLDeviceEXT devices[MAX_DEVICES])
{
    EGLint count = 0;
    if (egl_has("EGL_EXT_platform_device")) { eglQueryDevicesEXT(MAX_DEVICES, devices, &count); }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!lists(eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) {
            devices[kept++] = devices[i];
        }
    }
    return kept;
}

bool sl_native_may_have_graphics_card(void)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    return list_hardware(devices) > 0;
}

SlNativeContext *sl_native_context_create(const SlNativeContext *sibling, int version)
{
    if (sibling) { return create_on(sibling->display, sibling->egl, version); }
    EGLDeviceEXT devices[MAX_DEVICES];
    const int count = list_hardware(devices);
    SlNativeContext *context = NULL;
    for (int i = 0; i < count && !context; i++) {
        context = create_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), NULL, version);
    }
    if (!context && egl_has("EGL_MESA_platform_surfaceless")) {
        context = create_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), NULL, version);
    }
    return context;
}
