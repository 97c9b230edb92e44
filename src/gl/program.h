// Shader programs and their inputs. Sources have no #version line: drawing gets GLSL 3.30 and computing 4.30.
#pragma once
#include "base/error.h"
#include <epoxy/gl.h>

// Each returns a program, or 0 with the driver's first complaint in `err`.
GLuint sl_program_create(const char *vertex, const char *fragment, SlError *err);
// `prelude` comes before the source, for the definitions that choose a variant.
GLuint sl_compute_create(const char *prelude, const char *source, SlError *err);

// A drawing program that is compiled again when it is wanted with other definitions. Starts as {0}.
typedef struct SlVariant {
    GLuint program;
    char prelude[96];
} SlVariant;
bool sl_variant_use(SlVariant *variant, const char *prelude, const char *vertex, const char *fragment, SlError *err);

// For the program in use.
void sl_set_int(GLuint program, const char *name, int value);
void sl_set_float(GLuint program, const char *name, double value);
void sl_set_vec2(GLuint program, const char *name, double x, double y);
void sl_set_texture(GLuint program, const char *name, int unit, GLenum kind, GLuint texture);

// Runs at least `groups` work groups, in rows as long as any driver allows. The shader finds its own with
// gl/group.glsl.
void sl_dispatch(int groups);
