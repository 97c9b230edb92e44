#include "render/renderer.h"
#include <epoxy/gl.h>
#include <png.h>
#include <stdlib.h>

enum { CHANNELS = 3 };

static bool write_png(const uint8_t *bottom_up, int width, int height, const char *path, SlError *err)
{
    FILE *file = sl_output_open(path, err);
    if (!file) { return false; }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    const bool written = png_image_write_to_stdio(&image, file, 0, bottom_up, -width * CHANNELS, NULL);
    return sl_output_close(file, path, err) && (written || sl_fail(err, "%s: cannot write: %s", path, image.message));
}

bool sl_save_framebuffer(int width, int height, const char *path, SlError *err)
{
    uint8_t *pixels = malloc((size_t)width * (size_t)height * CHANNELS);
    if (!pixels) { return sl_fail(err, "%s: not enough memory for a picture of %dx%d", path, width, height); }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    const bool saved = write_png(pixels, width, height, path, err);
    free(pixels);
    return saved;
}
