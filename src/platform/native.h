// What libuv does not offer. Each operating system has one native_*.c; only this folder calls it.
#pragma once
#include "platform/file.h"
#include <stddef.h>

void *sl_native_allocate(size_t size, size_t alignment);
void sl_native_free(void *memory);
void sl_native_prefer_huge_pages(void *memory, size_t size);
// The machine's memory that programs can still have, caches that would give way included. SIZE_MAX if unknown.
size_t sl_native_available_memory(void);
size_t sl_native_memory_limit(void);  // of this process; SIZE_MAX for none
void sl_native_sleep(double seconds); // uv_sleep takes whole milliseconds, which is too coarse to pace frames

const char *sl_native_error_text(int uv_code);
extern const char sl_native_separator; // the usual one; '/' is one everywhere
bool sl_native_is_absolute(const char *path);
bool sl_native_same_name(const char *a, const char *b); // of two files in one folder
// Whether a path stands for a file that was open before the program started, as /dev/stdout does.
bool sl_native_names_open_file(const char *path);
// Fails only if another process has locked the file. The lock ends when the file is closed or its process dies.
bool sl_native_lock(int descriptor);
// Renames a file over another, even one that is open. Returns 0 or a code of libuv's.
int sl_native_replace(const char *from, const char *to);
// What to give libuv so that it starts the program of that name on PATH. Empty if there is known to be none.
SlPath sl_native_find_program(const char *name);

// A closed pipe, or a limit on file size, becomes a failed write instead of the end of the process.
void sl_native_survive_failed_writes(void);
extern const int sl_native_quit_signal; // of Ctrl-Backslash, or Ctrl-Break
bool sl_native_ignores_signal(int signal_number);

void sl_native_system_name(char *name, size_t size); // such as "Debian GNU/Linux 12"; empty if unknown

typedef enum SlUserFolder { SL_FOLDER_CONFIG, SL_FOLDER_STATE, SL_FOLDER_DOCUMENTS } SlUserFolder;
SlPath sl_native_user_folder(SlUserFolder folder); // where no variable names one; empty for a user without it
