#include "gl/zero.h"
#include "base/common.h"
#include "gl/zero.comp.h"

enum { GROUP_SIZE = 256 };

GLuint sl_gl_zero_create(SlError *err) { return sl_compute_create("", zero_comp, err); }

void sl_gl_zero(GLuint program, GLuint buffer, size_t size)
{
    const int count = (int)(size / sizeof(GLuint));
    glUseProgram(program);
    sl_set_int(program, "count", count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    sl_dispatch(sl_divide_up(count, GROUP_SIZE));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}
