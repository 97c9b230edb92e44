// How the parts of a run speak to its user, whichever host that is.
#pragma once
#include "base/error.h"

typedef enum SlNews {
    SL_NEWS_PLAIN,    // an answer to something that the user did; shown by a host only
    SL_NEWS_REFUSAL,  // the same, where it could not be done
    SL_NEWS_PROGRESS, // why there is a wait, or that it is over; on stderr where there is no host
    SL_NEWS_WARNING,  // also printed on stderr
    SL_NEWS_FAILURE,  // that too, and the run will end in exit status 1
} SlNews;

typedef struct SlListener {
    void (*hear)(void *context, SlNews news, const char *text);
    void *context;
} SlListener;

void sl_tell(const SlListener *listener, SlNews news, const char *format, ...) SL_PRINTF(3);
