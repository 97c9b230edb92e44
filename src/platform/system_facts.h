// What the machine says about itself. A text that cannot be read is empty, and such a number is negative.
// Texts are as the system gave them, control characters and all.
#pragma once

enum { SL_SYSTEM_TEXT_SIZE = 128 };

typedef struct SlSystemNames {
    char user[SL_SYSTEM_TEXT_SIZE], host[SL_SYSTEM_TEXT_SIZE];
    char os[SL_SYSTEM_TEXT_SIZE], kernel[SL_SYSTEM_TEXT_SIZE], machine[SL_SYSTEM_TEXT_SIZE];
    char cpu[SL_SYSTEM_TEXT_SIZE], shell[SL_SYSTEM_TEXT_SIZE], terminal[SL_SYSTEM_TEXT_SIZE];
} SlSystemNames;

typedef struct SlSystemUsage {
    double time;                      // when it was taken, on the clock of sl_now
    double uptime;                    // seconds
    double busy_ticks, total_ticks;   // of all cores since boot
    double memory_total, memory_used; // bytes; what is not available counts as used
    double process_seconds;           // of CPU time, over all threads
    double process_memory;            // resident bytes
} SlSystemUsage;

SlSystemNames sl_system_names(void);
SlSystemUsage sl_system_usage(void);
