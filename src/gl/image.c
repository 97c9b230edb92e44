#include "gl/image.h"
#include <stddef.h>

void sl_image_free(SlImage *image)
{
    glDeleteFramebuffers(1, &image->framebuffer);
    glDeleteTextures(1, &image->texture);
    *image = (SlImage){0};
}

bool sl_image_resize(SlImage *image, GLenum format, int width, int height)
{
    if (image->width == width && image->height == height) { return false; }
    sl_image_free(image);
    *image = (SlImage){.width = width, .height = height};
    glGenTextures(1, &image->texture);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    // Asked in this way, Mesa keeps the bytes in the order of a window, for which its software has quicker paths.
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RGBA8 ? GL_RGBA : (GLint)format, width, height, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return true;
}

void sl_image_upload(SlImage *image, GLenum format, int width, int height, const void *pixels)
{
    sl_image_resize(image, format, width, height);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, format == GL_R8 ? GL_RED : GL_RGBA,
                    format == GL_RGB10_A2 ? GL_UNSIGNED_INT_2_10_10_10_REV : GL_UNSIGNED_BYTE, pixels);
}

void sl_image_bind(SlImage *image)
{
    const bool is_new = !image->framebuffer;
    if (is_new) { glGenFramebuffers(1, &image->framebuffer); }
    glBindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    if (is_new) { glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, image->texture, 0); }
    glViewport(0, 0, image->width, image->height);
    glDisable(GL_SCISSOR_TEST);
}

void sl_image_clear(SlImage *image)
{
    sl_image_bind(image);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}
