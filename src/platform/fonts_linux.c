#include "platform/fonts.h"
#include <fontconfig/fontconfig.h>
#include <stddef.h>

SlFontFile sl_sans_serif_font(bool bold)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)(bold ? "sans-serif:bold" : "sans-serif"));
    SlFontFile font = {0};
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        FcResult result;
        FcPattern *found = FcFontMatch(config, wanted, &result);
        FcChar8 *file = NULL;
        if (found && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch) {
            font.path = sl_path((const char *)file);
            FcPatternGetInteger(found, FC_INDEX, 0, &font.index);
        }
        if (found) { FcPatternDestroy(found); }
    }
    if (wanted) { FcPatternDestroy(wanted); }
    if (config) { FcConfigDestroy(config); }
    return font;
}
