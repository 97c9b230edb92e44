#include "platform/input_file.h"
#include "base/common.h"
#include "platform/fs_call.h"
#include "platform/native.h"

enum { BLOCK_BYTES = 16384, LONGEST_READ = 1 << 30, ONWARD = -1 };

static bool fail_to_read(const char *path, int code, SlError *err)
{
    return sl_fail(err, "%s: cannot read: %s", path, sl_native_error_text(code));
}

// Returns how many bytes it read, or a code.
static int read_some(int descriptor, int64_t offset, void *bytes, size_t size)
{
    const uv_buf_t room = uv_buf_init(bytes, (unsigned)SL_MIN(size, LONGEST_READ));
    return SL_FS(read, descriptor, &room, 1, offset);
}

bool sl_input_file_stream(const char *path, size_t limit, SlTakeBytes *take, void *context, SlError *err)
{
    const uint64_t stated_size = sl_file_info(path).size;
    if (stated_size > limit) {
        return sl_fail(err, "%s: the file has %llu bytes; the limit is %zu MiB (%zu bytes)", path,
                       (unsigned long long)stated_size, limit >> 20, limit);
    }
    const int descriptor = SL_FS(open, path, UV_FS_O_RDONLY, 0);
    if (descriptor < 0) { return fail_to_read(path, descriptor, err); }
    int got = 1;
    for (size_t total = 0; got > 0 && total <= limit; total += (size_t)got) {
        char block[BLOCK_BYTES];
        got = read_some(descriptor, ONWARD, block, sizeof block);
        if (got >= 0 && !take(context, block, (size_t)got)) { got = UV_ENOMEM; }
    }
    SL_FS(close, descriptor);
    if (got < 0) { return fail_to_read(path, got, err); }
    return got == 0 || sl_fail(err, "%s: longer than the limit of %zu MiB", path, limit >> 20);
}

bool sl_input_file_open(SlInputFile *input, const char *path, SlError *err)
{
    const SlFileInfo info = sl_file_info(path);
    if (info.is_folder) { return fail_to_read(path, UV_EISDIR, err); }
    if (info.exists && !info.is_regular) { return sl_fail(err, "%s: cannot read: not a regular file", path); }
    *input = (SlInputFile){sl_path(path), SL_FS(open, path, UV_FS_O_RDONLY, 0), info.size, .start = 0};
    return input->descriptor >= 0 || fail_to_read(path, input->descriptor, err);
}

void sl_input_file_close(const SlInputFile *input) { SL_FS(close, input->descriptor); }

bool sl_input_file_read(const SlInputFile *input, uint64_t offset, void *bytes, size_t size)
{
    if (offset > input->size || size > input->size - offset) { return false; }
    for (size_t done = 0; done < size;) {
        const int got =
            read_some(input->descriptor, (int64_t)(input->start + offset + done), (char *)bytes + done, size - done);
        if (got <= 0) { return false; }
        done += (size_t)got;
    }
    return true;
}
