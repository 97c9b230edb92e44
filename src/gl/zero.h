// Clears a buffer with a compute pass, which keeps its place among the other passes. Some drivers' own clears do not.
#pragma once
#include "gl/program.h"

// Returns a program for sl_gl_zero, or 0 with `err` set.
GLuint sl_gl_zero_create(SlError *err);
// The first `size` bytes, a multiple of four. It changes the program in use and storage binding 0.
void sl_gl_zero(GLuint program, GLuint buffer, size_t size);
