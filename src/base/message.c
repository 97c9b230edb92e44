#include "base/message.h"
#include <stdarg.h>
#include <stdio.h>

SlMessage sl_message(SlSeverity severity, const char *format, ...)
{
    SlMessage message = {.severity = severity};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    return message;
}

void sl_notify(const SlListener *listener, SlSeverity severity, const char *format, ...)
{
    SlMessage message = {.severity = severity};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    listener->on_message(listener->context, &message);
}
