// What the program says to its user, whichever host shows it.
#pragma once
#include "base/error.h"

typedef enum SlSeverity {
    SL_MESSAGE_PLAIN,    // an answer to something that the user did; shown by a host only
    SL_MESSAGE_REFUSAL,  // the same, where it could not be done
    SL_MESSAGE_PROGRESS, // why there is a wait, or that it is over; on stderr where there is no host
    SL_MESSAGE_WARNING,  // also printed on stderr
    SL_MESSAGE_FAILURE,  // that too, and the run will end in exit status 1
} SlSeverity;

typedef struct SlMessage {
    SlSeverity severity;
    char text[sizeof(SlError)];
} SlMessage;

SlMessage sl_message(SlSeverity severity, const char *format, ...) SL_PRINTF(2);

static inline bool sl_message_is_error(const SlMessage *message)
{
    return message->severity != SL_MESSAGE_PLAIN && message->severity != SL_MESSAGE_PROGRESS;
}

typedef struct SlListener {
    void (*on_message)(void *context, const SlMessage *message);
    void *context;
} SlListener;

void sl_notify(const SlListener *listener, SlSeverity severity, const char *format, ...) SL_PRINTF(3);
