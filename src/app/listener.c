#include "app/listener.h"
#include <stdarg.h>
#include <stdio.h>

void sl_tell(const SlListener *listener, SlNews news, const char *format, ...)
{
    char text[sizeof(SlError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    listener->hear(listener->context, news, text);
}
