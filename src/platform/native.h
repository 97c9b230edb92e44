// What libuv does not offer. Each operating system has one native_*.c; only this folder calls it.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void *sl_native_allocate(size_t size, size_t alignment);
void sl_native_free(void *memory);
void sl_native_prefer_huge_pages(void *memory, size_t size);
// The machine's memory that programs can still have, caches that would give way included. SIZE_MAX if unknown.
size_t sl_native_available_memory(void);
size_t sl_native_memory_limit(void); // of this process; SIZE_MAX for none

const char *sl_native_error_text(int uv_code);
bool sl_native_is_separator(char character);
bool sl_native_is_absolute(const char *path);
// Whether a path stands for a file that was open before the program started, as /dev/stdout does.
bool sl_native_names_open_file(const char *path);
// Fails only if another process has locked the file. The lock ends when the file is closed or its process dies.
bool sl_native_lock(int descriptor);

// A closed pipe, or a limit on file size, becomes a failed write instead of the end of the process.
void sl_native_survive_failed_writes(void);
bool sl_native_ignores_signal(int signal_number);

void sl_native_system_name(char *name, size_t size); // such as "Debian GNU/Linux 12"; empty if unknown

// Where a kind of the user's files goes: the variable that says so, or else a place in the home folder.
typedef struct SlUserFolder {
    const char *variable, *in_home;
} SlUserFolder;
extern const SlUserFolder sl_native_config_folder, sl_native_state_folder, sl_native_documents_folder;
