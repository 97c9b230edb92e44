#include "base/system.h"
#include "base/clock.h"
#include "base/file.h"
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

enum { KIB = 1024, LINE_SIZE = 256 };

typedef struct Line {
    char text[LINE_SIZE];
} Line;

// What follows `label` on the first line that starts with it, without the punctuation around it. Empty if none does.
static Line read_field(const char *path, const char *label)
{
    Line line, field = {""};
    FILE *file = fopen(path, "re");
    if (!file) { return field; }
    while (fgets(line.text, sizeof line.text, file)) {
        if (strncmp(line.text, label, strlen(label)) != 0) { continue; }
        const char *value = line.text + strlen(label);
        value += strspn(value, " \t:=\"'");
        size_t length = strlen(value);
        while (length > 0 && strchr(" \n\"'", value[length - 1])) { length--; }
        memcpy(field.text, value, length);
        field.text[length] = '\0';
        break;
    }
    fclose(file);
    return field;
}

double sl_system_number(const char *path, const char *label, double unit)
{
    const Line field = read_field(path, label);
    return field.text[0] ? strtod(field.text, NULL) * unit : -1;
}

// Keeps the first text that is offered.
static void offer(char name[SL_SYSTEM_TEXT_SIZE], const char *text)
{
    if (text && !name[0]) { snprintf(name, SL_SYSTEM_TEXT_SIZE, "%s", text); }
}

SlSystemNames sl_system_names(void)
{
    SlSystemNames names = {0};
    const char *shell = getenv("SHELL");
    offer(names.shell, shell ? sl_path_name(shell) : NULL);
    const struct passwd *account = getpwuid(geteuid());
    if (account) {
        offer(names.user, account->pw_name);
        offer(names.shell, sl_path_name(account->pw_shell));
    }
    offer(names.user, getenv("USER"));
    offer(names.terminal, getenv("TERM_PROGRAM"));
    offer(names.terminal, getenv("TERM"));
    offer(names.os, read_field("/etc/os-release", "PRETTY_NAME").text);
    offer(names.cpu, read_field("/proc/cpuinfo", "model name").text);
    struct utsname kernel;
    if (uname(&kernel) == 0) {
        offer(names.host, kernel.nodename);
        offer(names.os, kernel.sysname);
        offer(names.kernel, kernel.release);
        offer(names.machine, kernel.machine);
    }
    return names;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? (double)now.tv_sec + (double)now.tv_nsec * 1e-9 : -1;
}

static void read_ticks(SlSystemUsage *usage)
{
    enum { IDLE = 3, WAITING_FOR_DISK = 4, COLUMNS = 8 }; // the guests that follow are counted in the first two
    Line line = read_field("/proc/stat", "cpu ");
    if (!line.text[0]) {
        usage->busy_ticks = usage->total_ticks = -1;
        return;
    }
    char *next = line.text;
    for (int column = 0; column < COLUMNS; column++) {
        const double ticks = strtod(next, &next);
        usage->total_ticks += ticks;
        usage->busy_ticks += column == IDLE || column == WAITING_FOR_DISK ? 0 : ticks;
    }
}

SlSystemUsage sl_system_usage(void)
{
    const double total = sl_system_number("/proc/meminfo", "MemTotal", KIB);
    const double available = sl_system_number("/proc/meminfo", "MemAvailable", KIB);
    SlSystemUsage usage = {.time = sl_now(),
                           .uptime = read_clock(CLOCK_BOOTTIME),
                           .memory_total = total,
                           .memory_used = total < 0 || available < 0 ? -1 : total - available,
                           .process_seconds = read_clock(CLOCK_PROCESS_CPUTIME_ID),
                           .process_memory = sl_system_number("/proc/self/status", "VmRSS", KIB)};
    read_ticks(&usage);
    return usage;
}
