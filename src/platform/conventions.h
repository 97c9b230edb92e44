// What a user of this system expects of a program. Each operating system has one conventions_*.c.
#pragma once
#include "platform/file.h"

// The first and last things that main does. They see that a user who has no console still learns why a run failed.
void sl_program_begin(int argc, char **argv);
void sl_program_end(bool failed);

// How a word is quoted for the system's shell.
typedef struct SlQuoting {
    const char *safe_marks; // which, like letters and digits, need no quotes
    char quote;
    const char *inner_quote; // stands for `quote` within the word
} SlQuoting;
SlQuoting sl_shell_quoting(const char *word);

// Whether a path can lead to a device or another computer by its form alone, as \\server\share does on Windows.
bool sl_path_is_remote(const char *path);
// The roots that no folder leads to, such as "D:\".
SlNames sl_drives(void);
extern const char sl_how_to_get_ffmpeg[]; // as in "to get it, ..."
