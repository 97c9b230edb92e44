#include "base/error.h"
#include <stdarg.h>
#include <stdio.h>

bool sl_fail(SlError *err, const char *format, ...)
{
    SlError result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    *err = result;
    return false;
}
