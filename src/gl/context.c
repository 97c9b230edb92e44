#include "gl/context.h"
#include "base/common.h"
#include "platform/opengl.h"
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

typedef struct Headless {
    SlContext base;
    SlNativeContext *native;
} Headless;

static bool make_current(SlContext *context) { return sl_native_context_make_current(((Headless *)context)->native); }

static void destroy(SlContext *context)
{
    sl_native_context_destroy(((Headless *)context)->native);
    free(context);
}

// `owner` is the headless context to share with, or NULL.
static SlContext *create_sibling(void *owner, int version, SlError *err)
{
    const Headless *first = owner;
    Headless *headless = malloc(sizeof *headless);
    SlNativeContext *native = headless ? sl_native_context_create(first ? first->native : NULL, version) : NULL;
    if (native) {
        *headless = (Headless){{make_current, destroy, .shares_with_window = first != NULL}, native};
        return &headless->base;
    }
    free(headless);
    sl_fail(err, "%s gives no OpenGL %d.%d context; %s", sl_native_opengl_source, version / 10, version % 10,
            sl_native_opengl_advice);
    return NULL;
}

SlContext *sl_context_create_headless(int version, SlError *err) { return create_sibling(NULL, version, err); }

bool sl_context_has_hardware(void) { return sl_native_may_have_graphics_card(); }

SlContext *sl_context_create(SlContextSource source, int version, SlError *err)
{
    return source.create ? source.create(source.owner, version, err) : sl_context_create_headless(version, err);
}

SlContextSource sl_context_siblings(SlContext *headless) { return (SlContextSource){create_sibling, headless}; }

const char *sl_gl_device_name(void) { return (const char *)glGetString(GL_RENDERER); }

bool sl_gl_is_software(void)
{
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *device = sl_gl_device_name();
    for (int i = 0; i < SL_COUNT_OF(NAMES); i++) {
        if (device && strstr(device, NAMES[i])) { return true; }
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
