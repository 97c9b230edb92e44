#include "recipe/inputs.h"
#include "base/hash.h"
#include "platform/file.h"
#include <string.h>

static uint64_t stamp_file(uint64_t stamp, const char *path)
{
    const SlFileInfo info = sl_file_info(path);
    return sl_hash_word(sl_hash_word(sl_hash_word(stamp, info.size), (uint64_t)info.modified), info.node);
}

void sl_inputs_note(SlInputs *inputs, const char *path)
{
    sl_buffer_add(&inputs->paths, path, strlen(path) + 1);
    if (!inputs->paths.failed) { inputs->stamp = stamp_file(inputs->stamp, path); }
}

const char *sl_inputs_path(const SlInputs *inputs, int index)
{
    size_t at = 0;
    for (; at < inputs->paths.size && index > 0; index--) { at += strlen(inputs->paths.data + at) + 1; }
    return at < inputs->paths.size ? inputs->paths.data + at : NULL;
}

uint64_t sl_inputs_stamp_now(const SlInputs *inputs)
{
    uint64_t stamp = 0;
    for (int i = 0; sl_inputs_path(inputs, i); i++) { stamp = stamp_file(stamp, sl_inputs_path(inputs, i)); }
    return stamp;
}

SlInputs sl_inputs_copy(const SlInputs *inputs)
{
    SlInputs copy = {.stamp = inputs->stamp};
    sl_buffer_add(&copy.paths, inputs->paths.data, inputs->paths.size);
    return copy;
}

void sl_inputs_free(SlInputs *inputs)
{
    sl_buffer_free(&inputs->paths);
    inputs->stamp = 0;
}
