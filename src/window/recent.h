// The worlds that were open lately, remembered between runs. Failing to remember costs no world, so it is silent.
#pragma once
#include "platform/path.h"

enum { SL_MAX_RECENT = 12 };

typedef struct SlRecent {
    SlPath last;                 // the file that holds the world on which the window closed; empty for none
    SlPath last_home;            // what that world was called, where `last` is a copy that was kept unasked
    SlPath paths[SL_MAX_RECENT]; // the newest first
    int count;
} SlRecent;

SlPath sl_recent_file(void);
SlPath sl_worlds_folder(void); // where Save as starts
void sl_recent_read(SlRecent *recent);
void sl_recent_add(const char *path);
void sl_recent_set_last(const char *path, const char *home);
