// A failure that a user can act on. A caller's bug asserts instead.
#pragma once
#include <stdbool.h>

#define SL_PRINTF(format_index) __attribute__((format(__printf__, format_index, (format_index) + 1)))

typedef struct SlError {
    char message[1024]; // names the place and the cause; no final newline
} SlError;

// Returns false, so that `return sl_fail(...)` reports and fails at once. An argument may be `err->message` itself.
bool sl_fail(SlError *err, const char *format, ...) SL_PRINTF(2);
