#include "input/layouts.h"
#include "base/common.h"

static const struct {
    const uint_least32_t *typed;
    const char *keys;
} layouts[] = {
    {U"йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"},
    {U"ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮІ", "QWERTYUIOPASDFGHJKLZXCVBNM<>S"},
    {U"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
    {U"ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ERTYUIOPASDFGHJKLZXCVBNM"},
};

SlKey sl_key_for_character(uint32_t character)
{
    if (character >= ' ' && character <= '~') { return (SlKey)character; }
    for (int layout = 0; layout < SL_COUNT_OF(layouts); layout++) {
        for (int i = 0; layouts[layout].typed[i]; i++) {
            if (layouts[layout].typed[i] == character) { return layouts[layout].keys[i]; }
        }
    }
    return SL_KEY_NONE;
}
