#include "gl/context.h"
#include "base/common.h"
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

typedef struct Headless {
    SlContext base;
    EGLDisplay display; // never terminated: all contexts on a device are given the same one
    EGLContext context;
} Headless;

static bool make_current(SlContext *context)
{
    const Headless *headless = (Headless *)context;
    return eglBindAPI(EGL_OPENGL_API) &&
           (eglGetCurrentContext() == headless->context ||
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context));
}

static void destroy(SlContext *context)
{
    Headless *headless = (Headless *)context;
    if (eglGetCurrentContext() == headless->context) { eglReleaseThread(); }
    eglDestroyContext(headless->display, headless->context);
    free(headless);
}

static SlContext *create_on(EGLDisplay display, EGLContext shared, int version)
{
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) { return NULL; }
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION, version % 10,
                                 EGL_NONE};
    Headless *headless = malloc(sizeof *headless);
    if (!headless) { return NULL; }
    *headless = (Headless){{make_current, destroy, .shares_with_window = shared != EGL_NO_CONTEXT},
                           display,
                           eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes)};
    if (headless->context && make_current(&headless->base)) { return &headless->base; }
    destroy(&headless->base);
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

bool sl_context_has_hardware(void)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    return list_hardware(devices) > 0;
}

static SlContext *explain(SlContext *context, int version, SlError *err)
{
    if (!context) {
        sl_fail(err, "EGL gives no OpenGL %d.%d context; a graphics driver or Mesa provides one", version / 10,
                version % 10);
    }
    return context;
}

SlContext *sl_context_create_headless(int version, SlError *err)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    const int count = list_hardware(devices);
    SlContext *context = NULL;
    for (int i = 0; i < count && !context; i++) {
        context = create_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), NULL, version);
    }
    if (!context && egl_has("EGL_MESA_platform_surfaceless")) {
        context = create_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), NULL, version);
    }
    return explain(context, version, err);
}

static SlContext *create_sibling(void *owner, int version, SlError *err)
{
    const Headless *first = owner;
    return explain(create_on(first->display, first->context, version), version, err);
}

SlContext *sl_context_create(SlContextSource source, int version, SlError *err)
{
    return source.create ? source.create(source.owner, version, err) : sl_context_create_headless(version, err);
}

SlContextSource sl_context_siblings(SlContext *headless) { return (SlContextSource){create_sibling, headless}; }

const char *sl_gl_device_name(void) { return (const char *)glGetString(GL_RENDERER); }

bool sl_gl_is_software(void)
{
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (int i = 0; i < SL_COUNT_OF(NAMES); i++) {
        if (lists(sl_gl_device_name(), NAMES[i])) { return true; }
    }
    return false;
}

int sl_gl_integer(unsigned name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool sl_gl_check(const char *what, SlError *err)
{
    const GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY) { return sl_fail(err, "%s: out of graphics memory", what); }
    if (code == GL_CONTEXT_LOST) { return sl_fail(err, "%s: the OpenGL context was lost", what); }
    return code == GL_NO_ERROR || sl_fail(err, "%s: OpenGL error 0x%x", what, code);
}
