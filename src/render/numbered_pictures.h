// A video as PNG files, whose name has one %d or %04d in it for the number of each.
#pragma once
#include "platform/path.h"
#include "render/video.h"

bool sl_is_numbered_name(const char *pattern);
SlPath sl_numbered_name(const char *pattern, int64_t number);
bool sl_is_in_series(const char *pattern, const char *path);
// The first file with bytes in it that has such a name; or an empty path.
SlPath sl_find_numbered_picture(const char *pattern);
bool sl_write_numbered_picture(const SlVideoDesc *desc, int64_t number, SlVideoPicture picture, SlError *err);
