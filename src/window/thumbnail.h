// Small pictures for the gallery, made with no OpenGL. What does not fit is cropped.
#pragma once
#include "window/gallery.h"

bool sl_thumbnail_of_png(SlThumbnail *thumbnail, const char *path);
bool sl_thumbnail_of_frame(SlThumbnail *thumbnail, const SlFrame *frame); // which holds its particles
