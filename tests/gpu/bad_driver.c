#include "gpu/bad_driver.h"
#include "gpu/plan.h"
#include "support/testing.h"
#include <epoxy/gl.h>
#include <string.h>

enum { RUBBISH = 0x5b, LARGE = 32 << 10, MOST_LATE_CLEARS = 16 };

// OpenGL's calls take no context of ours.
static struct {
    Fault fault;
    PFNGLBUFFERDATAPROC allocate;
    PFNGLBUFFERSUBDATAPROC write;
    PFNGLGETBUFFERSUBDATAPROC read;
    PFNGLCLEARBUFFERDATAPROC clear;
    PFNGLDISPATCHCOMPUTEPROC dispatch;
    PFNGLGETERRORPROC get_error;
    GLuint late_clears[MOST_LATE_CLEARS];
    int late_clear_count;
} driver;

static bool is_lost(void) { return driver.fault == LOSES_CONTEXT || driver.fault == FALLS_SILENT; }

static GLuint bound_to(GLenum binding)
{
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return (GLuint)name;
}

static void allocate_dirty(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    void *rubbish = malloc((size_t)size + 1);
    require(rubbish);
    driver.allocate(target, size, data ? data : memset(rubbish, RUBBISH, (size_t)size), usage);
    free(rubbish);
}

static void write_badly(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    if (driver.fault != LOSES_LARGE_WRITES || size < LARGE) { driver.write(target, offset, size, data); }
}

static void read_badly(GLenum target, GLintptr offset, GLsizeiptr size, void *data)
{
    if (!is_lost()) { driver.read(target, offset, size, data); }
}

static void zero_now(GLuint buffer)
{
    GLint size = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glGetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
    void *zeros = calloc((size_t)size, 1);
    require(zeros);
    driver.write(GL_COPY_WRITE_BUFFER, 0, size, zeros);
    free(zeros);
}

static void clear_badly(GLenum target, GLenum stored, GLenum format, GLenum type, const void *data)
{
    (void)stored, (void)format, (void)type;
    GLint size = 0;
    glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
    require(!data && driver.late_clear_count < MOST_LATE_CLEARS);
    const GLuint buffer = bound_to(target); // the targets in use are their own queries
    if (size < LARGE) {
        zero_now(buffer);
    } else {
        driver.late_clears[driver.late_clear_count++] = buffer;
    }
}

// Dispatches with the reaches in the bound uniform block halved.
static void dispatch_short_sighted(GLuint x, GLuint y, GLuint z)
{
    SlGpuPlan right, wrong;
    driver.read(GL_UNIFORM_BUFFER, 0, sizeof right.uniforms, &right.uniforms);
    wrong.uniforms = right.uniforms;
    for (int i = 0; i < SL_MAX_SPECIES; i++) { wrong.uniforms.reaches[0][i].reach /= 2; }
    driver.write(GL_UNIFORM_BUFFER, 0, sizeof wrong.uniforms, &wrong.uniforms);
    driver.dispatch(x, y, z);
    driver.write(GL_UNIFORM_BUFFER, 0, sizeof right.uniforms, &right.uniforms);
}

static void dispatch_badly(GLuint x, GLuint y, GLuint z)
{
    if (is_lost()) { return; }
    const bool miscomputes = driver.fault == MISCOMPUTES && bound_to(GL_UNIFORM_BUFFER_BINDING);
    (miscomputes ? dispatch_short_sighted : driver.dispatch)(x, y, z);
    while (driver.late_clear_count > 0) { zero_now(driver.late_clears[--driver.late_clear_count]); }
}

static GLenum get_error(void) { return driver.fault == LOSES_CONTEXT ? GL_CONTEXT_LOST : driver.get_error(); }

void bad_driver_install(Fault fault)
{
    require(!driver.allocate);
    driver.fault = fault;
    driver.allocate = glBufferData;
    driver.write = glBufferSubData;
    driver.read = glGetBufferSubData;
    driver.clear = glClearBufferData;
    driver.dispatch = glDispatchCompute;
    driver.get_error = glGetError;
    glBufferData = allocate_dirty;
    glBufferSubData = write_badly;
    glGetBufferSubData = read_badly;
    glClearBufferData = clear_badly;
    glDispatchCompute = dispatch_badly;
    glGetError = get_error;
}

void bad_driver_remove(void)
{
    if (!driver.allocate) { return; }
    glBufferData = driver.allocate;
    glBufferSubData = driver.write;
    glGetBufferSubData = driver.read;
    glClearBufferData = driver.clear;
    glDispatchCompute = driver.dispatch;
    glGetError = driver.get_error;
    memset(&driver, 0, sizeof driver);
}
