#include "text/value.h"
#include "containers/buffer.h"
#include "text/words.h"
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_SHOWN = 48 };

static const char digits[] = "0123456789";

// Text from a web page or a word processor can hold characters that look right, or cannot be seen at all.
static bool is_ascii(const char *word)
{
    while (*word && (unsigned char)*word < 0x80) { word++; }
    return *word == '\0';
}

bool sl_fail_expected(SlError *err, const char *expected, const char *word, const char *suggestion)
{
    if (!word) { return sl_fail(err, "expected %s, but found nothing", expected); }
    const char *ellipsis = strlen(word) > LONGEST_SHOWN ? "..." : "";
    sl_fail(err, "expected %s, but found '%.*s%s'", expected, LONGEST_SHOWN, word, ellipsis);
    if (!is_ascii(word)) { sl_fail(err, "%s, which has a character that is not plain ASCII", err->message); }
    return suggestion && sl_fail(err, "%s; did you mean '%s'?", err->message, suggestion);
}

const char *sl_after_minus(const char *word)
{
    enum { SIGN_BYTES = 3 };
    if (strncmp(word, "\u2212", SIGN_BYTES) == 0 || strncmp(word, "\u2013", SIGN_BYTES) == 0) {
        return word + SIGN_BYTES;
    }
    return word + (word[0] == '-');
}

static bool read_decimal(const char *signed_word, double *value)
{
    const char *word = sl_after_minus(signed_word);
    const bool is_negative = word != signed_word;
    if (is_negative && (word[0] == '-' || word[0] == '+')) { return false; }
    char *end = NULL;
    *value = is_negative ? -strtod(word, &end) : strtod(word, &end);
    return end != word && *end == '\0' && word[strspn(word, "0123456789+-.eE")] == '\0';
}

// `1.000` is one to some people and a thousand to others.
static bool may_group_thousands(const char *word)
{
    const size_t lead = strspn(word, digits);
    return lead >= 1 && lead <= 3 && word[0] != '0' && word[lead] == '.' && strspn(word + lead + 1, digits) == 3;
}

static const char *number_advice(const char *word, bool whole)
{
    const char *comma = strchr(word, ',');
    if (comma && comma[1] == '\0') { return "; no comma goes between values"; }
    if (comma && whole) { return "; write it with no decimal comma or thousands separator"; }
    if (comma) { return "; write a point in place of the decimal comma, and no thousands separator"; }
    return whole && may_group_thousands(word) ? "; write it with no point or thousands separator" : "";
}

bool sl_parse_number(const char *word, SlRange range, double *value, SlError *err)
{
    double number = 0;
    if (word && read_decimal(word, &number) && number >= range.low && number <= range.high &&
        (!range.whole || (number == floor(number) && !may_group_thousands(word)))) {
        *value = number;
        return true;
    }
    sl_fail(err, "a %snumber from %.16g to %.16g", range.whole ? "whole " : "", range.low, range.high);
    sl_fail_expected(err, err->message, word, NULL);
    return sl_fail(err, "%s%s", err->message, word ? number_advice(word, range.whole) : "");
}

bool sl_parse_seed(const char *word, uint64_t *seed, SlError *err)
{
    const char *number = word ? word + (word[0] == '+') : "";
    errno = 0;
    const uint64_t value = strtoull(number, NULL, 10);
    if (number[0] == '\0' || number[strspn(number, digits)] != '\0' || errno == ERANGE) {
        sl_fail(err, "a whole number from 0 to %" PRIu64 " in plain digits", UINT64_MAX);
        return sl_fail_expected(err, err->message, word, NULL);
    }
    *seed = value;
    return true;
}

bool sl_parse_color(const char *word, uint32_t *color, SlError *err)
{
    enum { DIGITS = 6 };
    if (!word || strlen(word) != DIGITS || strspn(word, "0123456789abcdefABCDEF") != DIGITS) {
        return sl_fail_expected(err, "six hex digits such as ff8800", word, NULL);
    }
    *color = (uint32_t)strtoul(word, NULL, 16);
    return true;
}

bool sl_parse_choice(const char *word, const char *const *names, int count, int *choice, SlError *err)
{
    for (int i = 0; word && i < count; i++) {
        if (strcasecmp(word, names[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    SlSuggestion suggestion = {.word = word ? word : ""};
    SlBuffer list = {0};
    for (int i = 0; i < count; i++) {
        sl_suggestion_offer(&suggestion, names[i]);
        sl_buffer_printf(&list, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", names[i]);
    }
    sl_fail_expected(err, list.data ? list.data : "a known name", word, suggestion.best);
    sl_buffer_free(&list);
    return false;
}

SlFloatText sl_float_text(float value)
{
    // %g drops trailing zeros, so FLT_DIG digits cover every shorter form too.
    SlFloatText result;
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        snprintf(result.text, sizeof result.text, "%.*g", precision, value);
        if ((float)strtod(result.text, NULL) == value) { break; }
    }
    return result;
}
