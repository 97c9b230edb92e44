// Where the studio's font is. Each operating system has one fonts_*.c.
#pragma once
#include "platform/path.h"

typedef struct SlFontFile {
    SlPath path; // empty if there is none
    int index;   // of the face in that file
} SlFontFile;

SlFontFile sl_sans_serif_font(bool bold);
