// A PNG that shows a world and carries it. See docs/recording-format.md.
#pragma once
#include "frame/frame.h"
#include "platform/input_file.h"

// Three bytes a pixel, from the bottom row up.
typedef struct SlPortrait {
    uint8_t *pixels;
    int width, height;
} SlPortrait;

// The frame has an exact state. Paints the band along the portrait's foot. On failure, what `path` held stays.
bool sl_write_world_picture(const char *path, const SlFrame *frame, SlPortrait portrait, SlError *err);
bool sl_is_png(const SlInputFile *input);
// Narrows a PNG to the saved world in it. Fails with what the picture is instead.
bool sl_enter_world_picture(SlInputFile *input, SlError *err);
// Whether a picture has the band, which outlasts a website that strips the world.
bool sl_picture_has_band(const char *path);
// Returns RGBA pixels to free, from the top row down, or NULL. It reads no picture over SL_MAX_IMAGE_SIDE.
uint32_t *sl_read_picture(const char *path, int *width, int *height);
