#include "base/file.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool sl_file_read(const char *path, size_t limit, SlBuffer *contents, SlError *err)
{
    FILE *file = fopen(path, "rbe");
    if (!file) { return sl_fail(err, "%s: cannot read: %s", path, strerror(errno)); }
    const uint64_t stated_size = sl_file_info(path).size;
    size_t total = 0;
    for (size_t got = 1; got > 0 && total <= limit && stated_size <= limit; total += got) {
        char block[16384];
        got = fread(block, 1, sizeof block, file);
        sl_buffer_add(contents, block, got);
    }
    const int code = ferror(file) ? errno : contents->failed ? ENOMEM : 0;
    fclose(file);
    if (code) { return sl_fail(err, "%s: cannot read: %s", path, strerror(code)); }
    if (stated_size > limit) {
        return sl_fail(err, "%s: the file has %llu bytes; the limit is %zu MiB (%zu bytes)", path,
                       (unsigned long long)stated_size, limit >> 20, limit);
    }
    return total <= limit || sl_fail(err, "%s: longer than the limit of %zu MiB", path, limit >> 20);
}

static bool fail_to_write(const char *path, int code, SlError *err)
{
    return sl_fail(err, "%s: cannot write: %s", strcmp(path, "-") == 0 ? "standard output" : path, strerror(code));
}

FILE *sl_output_open(const char *path, SlError *err)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wbe");
    if (!file) { fail_to_write(path, errno, err); }
    return file;
}

bool sl_output_close(FILE *file, const char *path, SlError *err)
{
    int code = fflush(file) != 0 || ferror(file) ? errno : 0;
    if (file != stdout && fclose(file) != 0 && !code) { code = errno; }
    return !code || fail_to_write(path, code, err);
}

bool sl_file_write(const char *path, const void *bytes, size_t size, SlError *err)
{
    FILE *file = sl_output_open(path, err);
    if (!file) { return false; }
    if (size) { fwrite(bytes, 1, size, file); }
    return sl_output_close(file, path, err);
}

bool sl_file_check_writable(const char *path, SlError *err)
{
    const int probe = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (probe >= 0) {
        close(probe);
        unlink(path);
        return true;
    }
    if (errno != EEXIST) { return fail_to_write(path, errno, err); }
    const SlFileInfo info = sl_file_info(path);
    if (info.is_folder) { return fail_to_write(path, EISDIR, err); }
    return !info.exists || access(path, W_OK) == 0 || fail_to_write(path, errno, err);
}

SlFileInfo sl_file_info(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) { return (SlFileInfo){0}; }
    return (SlFileInfo){.exists = true,
                        .is_regular = S_ISREG(status.st_mode),
                        .is_folder = S_ISDIR(status.st_mode),
                        .size = (uint64_t)status.st_size,
                        .modified = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec};
}

static bool same_node(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool sl_same_file(const char *a, const char *b)
{
    const SlFileInfo info = sl_file_info(a);
    if (info.exists) { return info.is_regular && same_node(a, b); }
    const SlPath folder_a = sl_path_beside(a, "."), folder_b = sl_path_beside(b, ".");
    return strcmp(sl_path_name(a), sl_path_name(b)) == 0 && same_node(folder_a.text, folder_b.text);
}

const char *sl_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

SlPath sl_path_beside(const char *file, const char *name)
{
    SlPath path;
    const int folder_length = name[0] == '/' ? 0 : (int)(sl_path_name(file) - file);
    snprintf(path.text, sizeof path.text, "%.*s%s", folder_length, file, name);
    return path;
}

const char *sl_path_extension(const char *path)
{
    const char *dot = strrchr(sl_path_name(path), '.');
    return dot ? dot : "";
}

bool sl_program_path(SlPath *path)
{
    const ssize_t length = readlink("/proc/self/exe", path->text, sizeof path->text - 1);
    path->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

SlPath sl_bundled_path(const char *name)
{
    SlPath program;
    sl_program_path(&program);
    const SlPath in_build = sl_path_beside(program.text, "res/materials.json");
    const SlPath installed = sl_path_beside(program.text, "../share/somelife/");
    return sl_path_beside(sl_file_info(in_build.text).exists ? program.text : installed.text, name);
}

int sl_folder_list(const char *folder, const char *suffix, SlBuffer *names)
{
    struct dirent **entries = NULL;
    const int entry_count = scandir(folder, &entries, NULL, alphasort);
    int count = 0;
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        const int stem = (int)strlen(name) - (int)strlen(suffix);
        if (stem > 0 && name[0] != '.' && strcmp(name + stem, suffix) == 0) {
            sl_buffer_printf(names, "%.*s%c", stem, name, '\0');
            count++;
        }
        free(entries[i]);
    }
    free(entries);
    return names->failed ? 0 : count;
}
