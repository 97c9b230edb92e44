// What libFuzzer calls. scripts/fuzz links it, names the target in FUZZ_TARGET and makes its folders.
#include "fuzz/targets.h"
#include "platform/output_file.h"
#include "support/testing.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const FuzzTarget *chosen_target(void)
{
    const char *name = getenv("FUZZ_TARGET");
    const FuzzTarget *target = name ? fuzz_target(name) : NULL;
    require(target);
    return target;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    const SlPath folder = sl_bundled_path(chosen_target()->name);
    SlPath scratch;
    snprintf(scratch.text, sizeof scratch.text, "%s/scratch", folder.text);
    enter_fuzz_folder(scratch.text);
    Seeds seeds = {0};
    chosen_target()->add_seeds(&seeds);
    for (SlReader reader = {.next = seeds.data, .left = seeds.size}; reader.left > 0;) {
        const SlReader seed = take_seed(&reader);
        SlPath path;
        SlError err;
        snprintf(path.text, sizeof path.text, "%s/corpus/seed-%zu", folder.text, reader.left);
        require(sl_file_write(path.text, seed.next, seed.left, &err));
    }
    sl_buffer_free(&seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chosen_target()->run((const char *)bytes, size);
    return 0;
}
