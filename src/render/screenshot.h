// Pictures as PNG files.
#pragma once
#include "base/error.h"
#include <stddef.h>
#include <stdint.h>

// Three bytes a pixel, with no gaps between the rows.
bool sl_write_png(const uint8_t *bottom_up, int width, int height, const char *path, SlError *err);
// Saves the lower left of the bound framebuffer. In a window, call it before drawing the controls.
bool sl_save_framebuffer(int width, int height, const char *path, SlError *err);
// Whether a file that starts with these bytes was saved so, and has not been through an image editor since.
bool sl_is_own_screenshot(const char *start, size_t size);
