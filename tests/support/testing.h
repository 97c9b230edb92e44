// cmocka with the headers that it needs first, and scratch files.
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "containers/buffer.h"
#include "platform/file.h"
#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>

// Defines a test that needs no fixture.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Like assert_true, and the compiler and the analyser know that it does not return on failure.
#define require(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fail_msg("required: %s", #condition);                                                                      \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        if (!text_contains(text, part)) { fail_msg("'%s' does not contain '%s'", text, part); }                        \
    } while (0)

bool text_contains(const char *text, const char *part);
const char *find_bytes(const SlBuffer *bytes, const void *part, size_t size); // or NULL
void set_variable(const char *name, const char *value); // in the environment; somelife takes an empty one as unset
// A name in a folder of this program's own, which is removed when it exits.
SlPath scratch_path(const char *name);
SlPath scratch_file(const char *name, const char *text);
void scratch_folder(const char *name);
