#include "base/input.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool sl_input_open(SlInput *input, const char *path, SlError *err)
{
    const SlFileInfo info = sl_file_info(path);
    if (info.exists && !info.is_regular) {
        return sl_fail(err, "%s: cannot read: %s", path, info.is_folder ? strerror(EISDIR) : "not a regular file");
    }
    input->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0) { return sl_fail(err, "%s: cannot read: %s", path, strerror(errno)); }
    input->size = info.size;
    snprintf(input->path.text, sizeof input->path.text, "%s", path);
    return true;
}

void sl_input_close(const SlInput *input) { close(input->descriptor); }

bool sl_input_read(const SlInput *input, uint64_t offset, void *bytes, size_t size)
{
    if (offset > input->size || size > input->size - offset) { return false; }
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(input->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got <= 0) { return false; }
        done += (size_t)got;
    }
    return true;
}
