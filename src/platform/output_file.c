#include "platform/output_file.h"
#include "base/common.h"
#include "platform/file.h"
#include "platform/fs_call.h"
#include "platform/native.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STANDARD_OUTPUT = 1, FOR_EVERYONE = 0666, LONGEST_WRITE = 1 << 30, ONWARD = -1 };

static bool is_standard_output(const char *path) { return strcmp(path, "-") == 0; }

static bool fail_to_write(const char *path, int code, SlError *err)
{
    return sl_fail(err, "%s: cannot write: %s", is_standard_output(path) ? "standard output" : path,
                   sl_native_error_text(code));
}

// These return a descriptor or a code.
static int create_new(const char *path)
{
    return SL_FS(open, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, FOR_EVERYONE);
}

static int open_in_place(const char *path, int flags)
{
    return SL_FS(open, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | flags, FOR_EVERYONE);
}

static bool can_be_renamed_over(const char *path, SlFileInfo info)
{
    if (sl_native_names_open_file(path)) { return false; }
    if (info.exists) { return info.is_regular && SL_FS(access, path, W_OK) == 0; }
    return SL_FS(lstat, path) != 0; // otherwise it is a link to a file that is still to be made
}

static int create_aside(SlOutput *output, SlFileInfo old)
{
    static atomic_int files_made;
    output->target = sl_path_from_root(output->path.text); // a rename would replace a link itself
    int descriptor = UV_EEXIST;
    while (descriptor == UV_EEXIST) {
        char name[64];
        snprintf(name, sizeof name, ".somelife-%d-%d.part", (int)uv_os_getpid(), files_made++);
        output->written = sl_path_beside(output->target.text, name);
        descriptor = create_new(output->written.text);
    }
    if (descriptor >= 0 && old.exists) { SL_FS(fchmod, descriptor, old.permissions); }
    return descriptor;
}

bool sl_output_start(SlOutput *output, const char *path, SlError *err)
{
    *output = (SlOutput){sl_path(path), sl_path(path), .descriptor = STANDARD_OUTPUT};
    if (is_standard_output(path)) { return true; }
    const SlFileInfo info = sl_file_info(path);
    const int aside = can_be_renamed_over(path, info) ? create_aside(output, info) : UV_EACCES;
    if (aside == UV_EACCES) { // a file may be writable in a folder that is not
        const int flags = sl_native_names_open_file(path) ? UV_FS_O_APPEND : UV_FS_O_TRUNC;
        *output = (SlOutput){sl_path(path), sl_path(path), .descriptor = open_in_place(path, flags)};
    } else {
        output->descriptor = aside;
        output->is_new = true;
    }
    return output->descriptor >= 0 || fail_to_write(path, output->descriptor, err);
}

bool sl_output_claim(SlOutput *output, const char *path, bool may_replace, SlError *err)
{
    if (is_standard_output(path) || sl_native_names_open_file(path)) { return sl_output_start(output, path, err); }
    const int created = create_new(path);
    *output = (SlOutput){sl_path(path), sl_path(path), .is_new = created >= 0,
                         .descriptor = created == UV_EEXIST ? open_in_place(path, 0) : created};
    if (output->descriptor < 0) { return fail_to_write(path, output->descriptor, err); }
    if (!sl_file_info(path).is_regular) { return true; }
    if (!sl_native_lock(output->descriptor)) {
        SL_FS(close, output->descriptor);
        return sl_fail(err, "%s: another run is writing it; choose another name", path);
    }
    output->has_old_bytes = sl_file_info(path).size > 0;
    if (!output->has_old_bytes || may_replace) { return true; }
    SL_FS(close, output->descriptor);
    return sl_fail(err, "%s already exists; choose another name, or add --force to overwrite it", path);
}

bool sl_output_claim_numbered(SlOutput *output, const char *stem, const char *extension, SlError *err)
{
    SlPath path;
    int descriptor = UV_EEXIST;
    for (int number = 1; descriptor == UV_EEXIST; number++) {
        snprintf(path.text, sizeof path.text, "%s-%03d%s", stem, number, extension);
        descriptor = create_new(path.text);
    }
    if (descriptor < 0) { return fail_to_write(path.text, descriptor, err); }
    sl_native_lock(descriptor);
    path = sl_path_from_root(path.text);
    *output = (SlOutput){path, path, .descriptor = descriptor, .is_new = true};
    return true;
}

SlOutput sl_output_in_memory(const char *path, SlTakeBytes *take, void *context)
{
    return (SlOutput){sl_path(path), .take = take, .context = context};
}

bool sl_output_write(SlOutput *output, const void *bytes, size_t size, SlError *err)
{
    if (output->has_old_bytes && !output->has_been_begun) { output->failure = SL_FS(ftruncate, output->descriptor, 0); }
    output->has_been_begun = true;
    if (output->take && !output->take(output->context, bytes, size)) { output->failure = UV_ENOMEM; }
    for (size_t done = 0; done < size && output->failure == 0 && !output->take;) {
        const uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)SL_MIN(size - done, LONGEST_WRITE));
        const int count = SL_FS(write, output->descriptor, &rest, 1, ONWARD);
        output->failure = SL_MIN(count, 0);
        done += (size_t)SL_MAX(count, 0);
    }
    return output->failure == 0 || fail_to_write(output->path.text, output->failure, err);
}

static int close_output(const SlOutput *output)
{
    return output->take || is_standard_output(output->path.text) ? 0 : SL_FS(close, output->descriptor);
}

bool sl_output_finish(SlOutput *output, SlError *err)
{
    const int closed = close_output(output);
    int code = output->failure != 0 ? output->failure : closed;
    if (output->target.text[0]) {
        if (code == 0) { code = sl_native_replace(output->written.text, output->target.text); }
        sl_file_remove(output->written.text);
    }
    return code == 0 || fail_to_write(output->path.text, code, err);
}

void sl_output_abandon(SlOutput *output)
{
    if (output->target.text[0] || (output->is_new && !output->has_been_begun)) { sl_file_remove(output->written.text); }
    close_output(output);
}

bool sl_file_write(const char *path, const void *bytes, size_t size, SlError *err)
{
    SlOutput output;
    if (!sl_output_start(&output, path, err)) { return false; }
    sl_output_write(&output, bytes, size, err);
    return sl_output_finish(&output, err);
}

bool sl_output_would_replace(const char *path)
{
    const SlFileInfo info = sl_file_info(path);
    return info.is_regular && info.size > 0 && !sl_native_names_open_file(path);
}

bool sl_file_check_writable(const char *path, SlError *err)
{
    const SlFileInfo info = sl_file_info(path);
    if (info.is_folder) { return fail_to_write(path, UV_EISDIR, err); }
    const int code = SL_FS(access, path, W_OK);
    if (code != UV_ENOENT) { return code == 0 || fail_to_write(path, code, err); }
    // Not under its own name, which another run may be about to claim.
    SlOutput probe = {.path = sl_path(path)};
    probe.descriptor = create_aside(&probe, info);
    if (probe.descriptor < 0) { return fail_to_write(path, probe.descriptor, err); }
    sl_output_abandon(&probe);
    return true;
}

bool sl_flush_stdout(SlError *err)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           sl_fail(err, "standard output: cannot write: %s", strerror(errno));
}
