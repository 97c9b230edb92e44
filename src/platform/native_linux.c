#include "platform/fs_call.h"
#include "platform/native.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { KIB = 1024, LINE_SIZE = 256 };

const char sl_native_separator = '/';
const int sl_native_quit_signal = SIGQUIT;

void *sl_native_allocate(size_t size, size_t alignment)
{
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

void sl_native_free(void *memory) { free(memory); }

void sl_native_prefer_huge_pages(void *memory, size_t size)
{
    const size_t lead = (uintptr_t)memory % (size_t)getpagesize();
    madvise((char *)memory - lead, size + lead, MADV_HUGEPAGE);
}

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

// What follows `label` on the first line that starts with it, without the punctuation around it. Empty if none does.
static void read_field(const char *path, const char *label, char *field, size_t size)
{
    field[0] = '\0';
    FILE *file = fopen(path, "re");
    if (!file) { return; }
    for (char line[LINE_SIZE]; !field[0] && fgets(line, sizeof line, file);) {
        if (!starts_with(line, label)) { continue; }
        const char *value = line + strlen(label);
        value += strspn(value, " \t\"'");
        snprintf(field, size, "%.*s", (int)strcspn(value, "\n\""), value);
    }
    fclose(file);
}

static size_t read_size(const char *path, const char *label, size_t unit)
{
    char field[LINE_SIZE];
    read_field(path, label, field, sizeof field);
    const size_t size = strtoull(field, NULL, 10) * unit;
    return size > 0 ? size : SIZE_MAX;
}

// Before 1.45, libuv counts the file cache as used and does not know version 2 of control groups.
size_t sl_native_available_memory(void) { return read_size("/proc/meminfo", "MemAvailable:", KIB); }

size_t sl_native_memory_limit(void)
{
    const size_t container = read_size("/sys/fs/cgroup/memory.max", "", 1);
    struct rlimit process = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &process);
    return container < process.rlim_cur ? container : process.rlim_cur;
}

void sl_native_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

// libuv has no words for some errors, such as a full quota.
const char *sl_native_error_text(int uv_code) { return strerror(-uv_code); }

bool sl_native_is_absolute(const char *path) { return path[0] == '/'; }

bool sl_native_same_name(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool sl_native_names_open_file(const char *path)
{
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
}

bool sl_native_lock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

int sl_native_replace(const char *from, const char *to)
{
    const int code = SL_FS(rename, from, to);
    // A file that is mounted by itself, as in a container, can only be written into.
    return code == UV_EBUSY ? SL_FS(copyfile, from, to, 0) : code;
}

SlPath sl_native_find_program(const char *name) { return sl_path(name); }

void sl_native_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool sl_native_ignores_signal(int signal_number)
{
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void sl_native_system_name(char *name, size_t size) { read_field("/etc/os-release", "PRETTY_NAME=", name, size); }

SlPath sl_native_user_folder(SlUserFolder folder)
{
    static const char *const IN_HOME[] = {
        [SL_FOLDER_CONFIG] = ".config", [SL_FOLDER_STATE] = ".local/state", [SL_FOLDER_DOCUMENTS] = "Documents"};
    const SlPath home = sl_user_home_path();
    return home.text[0] ? sl_path_in(home.text, IN_HOME[folder]) : home;
}
