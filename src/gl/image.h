// A texture that is filled from memory or drawn into. It starts as {0}, is filtered linearly, and does not repeat.
#pragma once
#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct SlImage {
    GLuint texture, framebuffer;
    int width, height;
} SlImage;

void sl_image_free(SlImage *image);
// Returns whether the size changed, which loses the contents. An image keeps to one `format`, such as GL_RGBA8.
bool sl_image_resize(SlImage *image, GLenum format, int width, int height);
// Resizes and fills it with bytes: one a pixel for GL_R8, four for GL_RGBA8 or GL_RGB10_A2.
void sl_image_upload(SlImage *image, GLenum format, int width, int height, const void *pixels);
// Makes all of it what is drawn into.
void sl_image_bind(SlImage *image);
// Binds it and makes it transparent.
void sl_image_clear(SlImage *image);
