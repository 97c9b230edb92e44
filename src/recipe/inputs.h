// The files that were read for a recipe, or looked for, and how they stood at that moment.
#pragma once
#include "containers/buffer.h"

// Starts as {0}.
typedef struct SlInputs {
    SlBuffer paths; // each followed by a NUL
    uint64_t stamp;
} SlInputs;

void sl_inputs_note(SlInputs *inputs, const char *path);       // before it is read, so that no later edit is missed
const char *sl_inputs_path(const SlInputs *inputs, int index); // NULL past the last
uint64_t sl_inputs_stamp_now(const SlInputs *inputs);          // equals `stamp` while none has changed
SlInputs sl_inputs_copy(const SlInputs *inputs);
void sl_inputs_free(SlInputs *inputs);
