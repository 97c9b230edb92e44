// Writing files so that a failure spoils nothing. The path "-" is standard output. Writes are not buffered.
#pragma once
#include "base/error.h"
#include "platform/input_file.h"
#include <stddef.h>

typedef struct SlOutput {
    SlPath path;    // as it was given, for messages
    SlPath written; // where the bytes go
    SlPath target;  // what that is renamed to at the end; empty if it is written in place
    int descriptor;
    int failure;         // of the first write that failed; 0 if none has
    bool is_new;         // `written` did not exist before
    bool has_old_bytes;  // which the first write removes
    bool has_been_begun; // by a write
    SlTakeBytes *take;   // in place of a file, or NULL
    void *context;
} SlOutput;

// If one of these three fails, there is nothing to finish.
// A whole file. It is written aside, and takes the place of `path` only once it is finished. A pipe or a device is
// written as it is.
bool sl_output_start(SlOutput *output, const char *path, SlError *err);
// A file that grows in place, such as a recording. Nobody else can claim it until it is finished. Unless `may_replace`,
// it must be new or empty. What it held stays until the first write.
bool sl_output_claim(SlOutput *output, const char *path, bool may_replace, SlError *err);
// Claims the first of STEM-001EXTENSION, STEM-002EXTENSION and so on that does not exist. `path` is then absolute.
bool sl_output_claim_numbered(SlOutput *output, const char *stem, const char *extension, SlError *err);

// Hands what is written to `take`, and touches no file. `path` is for messages.
SlOutput sl_output_in_memory(const char *path, SlTakeBytes *take, void *context);

// Fails, with the reason, if this write or any before it did.
bool sl_output_write(SlOutput *output, const void *bytes, size_t size, SlError *err);
// After a failed write it fails again, and a whole file leaves no trace.
bool sl_output_finish(SlOutput *output, SlError *err);
// A whole file leaves no trace, and nor does a claim that was never written to.
void sl_output_abandon(SlOutput *output);

bool sl_file_write(const char *path, const void *bytes, size_t size, SlError *err); // a whole file
// Whether a whole file written to `path` would take the place of any bytes.
bool sl_output_would_replace(const char *path);
// Whether a later write could open `path`. Leaves no trace.
bool sl_file_check_writable(const char *path, SlError *err);
// Fails, with the reason, if anything that was printed on stdout could not be written.
bool sl_flush_stdout(SlError *err);
