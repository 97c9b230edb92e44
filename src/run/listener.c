#include "run/listener.h"
#include <stdarg.h>
#include <stdio.h>

void sl_notify(const SlListener *listener, SlSeverity severity, const char *format, ...)
{
    char text[sizeof(SlError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    listener->on_message(listener->context, severity, text);
}
