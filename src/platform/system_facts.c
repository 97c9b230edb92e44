#include "platform/system_facts.h"
#include "platform/clock.h"
#include "platform/native.h"
#include "platform/path.h"
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

// Keeps the first text that is offered.
static void offer(char name[SL_SYSTEM_TEXT_SIZE], const char *text)
{
    if (text && !name[0]) { snprintf(name, SL_SYSTEM_TEXT_SIZE, "%s", text); }
}

static void name_user(SlSystemNames *names)
{
    const char *shell = getenv("SHELL");
    offer(names->shell, shell ? sl_path_name(shell) : NULL);
    uv_passwd_t account;
    if (uv_os_get_passwd(&account) == 0) {
        offer(names->user, account.username);
        offer(names->shell, account.shell ? sl_path_name(account.shell) : NULL);
        uv_os_free_passwd(&account);
    }
    offer(names->user, getenv("USER"));
}

static void name_processor(SlSystemNames *names)
{
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (uv_cpu_info(&cores, &count) != 0) { return; }
    if (count > 0) { offer(names->cpu, cores[0].model); }
    uv_free_cpu_info(cores, count);
}

SlSystemNames sl_system_names(void)
{
    SlSystemNames names = {0};
    name_user(&names);
    name_processor(&names);
    offer(names.terminal, getenv("TERM_PROGRAM"));
    offer(names.terminal, getenv("WT_SESSION") ? "Windows Terminal" : NULL);
    offer(names.terminal, getenv("TERM"));
    sl_native_system_name(names.os, sizeof names.os);
    uv_os_gethostname(names.host, &(size_t){sizeof names.host});
    uv_utsname_t kernel;
    if (uv_os_uname(&kernel) == 0) {
        offer(names.os, kernel.sysname);
        offer(names.kernel, kernel.release);
        offer(names.machine, kernel.machine);
    }
    return names;
}

static void read_ticks(SlSystemUsage *usage)
{
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    if (uv_cpu_info(&cores, &count) != 0) {
        usage->busy_ticks = usage->total_ticks = -1;
        return;
    }
    for (int i = 0; i < count; i++) {
        const struct uv_cpu_times_s times = cores[i].cpu_times;
        const double busy = (double)(times.user + times.nice + times.sys + times.irq);
        usage->busy_ticks += busy;
        usage->total_ticks += busy + (double)times.idle;
    }
    uv_free_cpu_info(cores, count);
}

static double seconds_of(uv_timeval_t time) { return (double)time.tv_sec + (double)time.tv_usec * 1e-6; }

SlSystemUsage sl_system_usage(void)
{
    const uint64_t total = uv_get_total_memory();
    const size_t available = sl_native_available_memory();
    uv_rusage_t process;
    size_t resident = 0;
    SlSystemUsage usage = {.time = sl_now(),
                           .memory_total = total > 0 ? (double)total : -1,
                           .memory_used = available <= total ? (double)(total - available) : -1,
                           .process_seconds = uv_getrusage(&process) == 0
                                                  ? seconds_of(process.ru_utime) + seconds_of(process.ru_stime)
                                                  : -1,
                           .process_memory = uv_resident_set_memory(&resident) == 0 ? (double)resident : -1};
    if (uv_uptime(&usage.uptime) != 0) { usage.uptime = -1; }
    read_ticks(&usage);
    return usage;
}
