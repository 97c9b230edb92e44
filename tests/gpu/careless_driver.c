#include "gpu/careless_driver.h"
#include "support/testing.h"
#include <epoxy/gl.h>
#include <string.h>

enum { MAX_NAMES = 4096, RUBBISH = 0x5b };

// OpenGL's calls take no context of ours.
static struct {
    PFNGLBUFFERDATAPROC allocate;
    PFNGLBUFFERSUBDATAPROC write;
    PFNGLCLEARBUFFERDATAPROC clear;
    bool cleared[MAX_NAMES];
} driver;

static bool *was_cleared(GLenum target)
{
    require(target == GL_COPY_WRITE_BUFFER);
    GLint name = 0;
    glGetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &name);
    require(name < MAX_NAMES);
    return &driver.cleared[name];
}

static void allocate_dirty(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    void *rubbish = malloc((size_t)size);
    require(rubbish);
    driver.allocate(target, size, data ? data : memset(rubbish, RUBBISH, (size_t)size), usage);
    free(rubbish);
    *was_cleared(target) = false;
}

static void write_unless_cleared(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    if (!*was_cleared(target)) { driver.write(target, offset, size, data); }
}

static void note_clear(GLenum target, GLenum stored, GLenum format, GLenum type, const void *data)
{
    driver.clear(target, stored, format, type, data);
    *was_cleared(target) = true;
}

void careless_driver_install(void)
{
    driver.allocate = glBufferData;
    driver.write = glBufferSubData;
    driver.clear = glClearBufferData;
    glBufferData = allocate_dirty;
    glBufferSubData = write_unless_cleared;
    glClearBufferData = note_clear;
}

void careless_driver_remove(void)
{
    glBufferData = driver.allocate;
    glBufferSubData = driver.write;
    glClearBufferData = driver.clear;
}
