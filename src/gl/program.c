#include "gl/program.h"
#include "base/common.h"
#include <stdio.h>
#include <string.h>

enum { MAX_GROUPS_IN_ROW = 65535 };

typedef struct Stage {
    GLenum kind;
    const char *parts[3];
} Stage;

static GLuint build(const Stage *stages, int count, SlError *err)
{
    char log[512] = "";
    const GLuint program = glCreateProgram();
    for (int i = 0; i < count; i++) {
        const GLuint shader = glCreateShader(stages[i].kind);
        glShaderSource(shader, SL_COUNT_OF(stages[i].parts), stages[i].parts, NULL);
        glCompileShader(shader);
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) { glGetShaderInfoLog(shader, sizeof log, NULL, log); }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) { return program; }
    if (!log[0]) { glGetProgramInfoLog(program, sizeof log, NULL, log); }
    glDeleteProgram(program);
    for (char *end = strchr(log, '\n'); end; end = strchr(end, '\n')) { *end = ' '; }
    sl_fail(err, "the driver cannot compile a shader: %s", log);
    return 0;
}

static GLuint create(const char *prelude, const char *vertex, const char *fragment, SlError *err)
{
    // Strict compilers need the extension for the continued lines in headers that C shares.
    const char *version = "#version 330 core\n#extension GL_ARB_shading_language_420pack : enable\n";
    const Stage stages[] = {{GL_VERTEX_SHADER, {version, prelude, vertex}},
                            {GL_FRAGMENT_SHADER, {version, prelude, fragment}}};
    return build(stages, SL_COUNT_OF(stages), err);
}

GLuint sl_program_create(const char *vertex, const char *fragment, SlError *err)
{
    return create("", vertex, fragment, err);
}

bool sl_variant_use(SlVariant *variant, const char *prelude, const char *vertex, const char *fragment, SlError *err)
{
    if (!variant->program || strcmp(prelude, variant->prelude) != 0) {
        glDeleteProgram(variant->program);
        variant->program = create(prelude, vertex, fragment, err);
        snprintf(variant->prelude, sizeof variant->prelude, "%s", prelude);
    }
    glUseProgram(variant->program);
    return variant->program != 0;
}

GLuint sl_compute_create(const char *prelude, const char *source, SlError *err)
{
    return build(&(Stage){GL_COMPUTE_SHADER, {"#version 430 core\n", prelude, source}}, 1, err);
}

void sl_set_int(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void sl_set_float(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void sl_set_vec2(GLuint program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void sl_set_texture(GLuint program, const char *name, int unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    sl_set_int(program, name, unit);
}

void sl_dispatch(int groups)
{
    if (groups == 0) { return; }
    const int rows = sl_divide_up(groups, MAX_GROUPS_IN_ROW);
    glDispatchCompute((GLuint)sl_divide_up(groups, rows), (GLuint)rows, 1);
}
