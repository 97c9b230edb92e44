#include "render/screenshot.h"
#include "platform/output_file.h"
#include <epoxy/gl.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, PNG_HEADER_BYTES = 33 }; // the signature and the IHDR chunk

// An empty private chunk, with its CRC. The capital at the end of its name tells editors not to copy it.
static const uint8_t MARK[] = {0, 0, 0, 0, 's', 'm', 'L', 'F', 0xdb, 0xb2, 0x6c, 0xb1};

bool sl_is_own_screenshot(const char *start, size_t size)
{
    return size >= PNG_HEADER_BYTES + sizeof MARK && memcmp(start + PNG_HEADER_BYTES, MARK, sizeof MARK) == 0;
}

bool sl_write_png(const uint8_t *bottom_up, int width, int height, const char *path, SlError *err)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = malloc(sizeof MARK + size);
    if (!bytes) { return sl_fail(err, "%s: not enough memory for a picture of %dx%d", path, width, height); }
    bool written = png_image_write_to_memory(&image, bytes + sizeof MARK, &size, 0, bottom_up, -width * CHANNELS, NULL);
    if (written) {
        memmove(bytes, bytes + sizeof MARK, PNG_HEADER_BYTES);
        memcpy(bytes + PNG_HEADER_BYTES, MARK, sizeof MARK);
        written = sl_file_write(path, bytes, sizeof MARK + size, err);
    } else {
        sl_fail(err, "%s: cannot write: %s", path, image.message);
    }
    free(bytes);
    return written;
}

bool sl_save_framebuffer(int width, int height, const char *path, SlError *err)
{
    uint8_t *pixels = malloc((size_t)width * (size_t)height * CHANNELS);
    if (!pixels) { return sl_fail(err, "%s: not enough memory for a picture of %dx%d", path, width, height); }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    const bool saved = sl_write_png(pixels, width, height, path, err);
    free(pixels);
    return saved;
}
