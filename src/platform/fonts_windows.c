#include "platform/fonts.h"

// The font comes with the program, so that the studio is laid out as on Linux.
SlFontFile sl_sans_serif_font(bool bold)
{
    return (SlFontFile){sl_bundled_path(bold ? "fonts/DejaVuSans-Bold.ttf" : "fonts/DejaVuSans.ttf"), 0};
}
