#include "platform/conventions.h"

const char sl_how_to_get_ffmpeg[] = "install your system's ffmpeg package";

// A desktop keeps the standard error of what it starts, and starts it in the home folder.
void sl_program_begin(int argc, char **argv) { (void)argc, (void)argv; }
void sl_program_end(bool failed) { (void)failed; }

SlQuoting sl_shell_quoting(const char *word)
{
    (void)word;
    return (SlQuoting){"/._-+", '\'', "'\\''"};
}

bool sl_path_is_remote(const char *path)
{
    (void)path;
    return false;
}

SlNames sl_drives(void) { return (SlNames){0}; }
