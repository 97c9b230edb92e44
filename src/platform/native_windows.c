// The program's manifest makes UTF-8 the code page, so the calls that end in A take our strings as they are.
#include "platform/fs_call.h"
#include "platform/native.h"
#include <ctype.h>
#include <errno.h>
#include <malloc.h>
#include <shlobj.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TICKS_A_SECOND = 10000000, HIGH_RESOLUTION_TIMER = 2 };

const char sl_native_separator = '\\';
const int sl_native_quit_signal = SIGBREAK;

void *sl_native_allocate(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }

void sl_native_free(void *memory) { _aligned_free(memory); }

// Windows gives large pages only to accounts with a privilege that ordinary users lack.
void sl_native_prefer_huge_pages(void *memory, size_t size) { (void)memory, (void)size; }

size_t sl_native_available_memory(void) { return uv_get_free_memory(); }

// Windows promises no memory that it lacks, so an allocation over a limit just fails.
size_t sl_native_memory_limit(void) { return SIZE_MAX; }

// Sleep() would round to the system's tick of 16 ms.
void sl_native_sleep(double seconds)
{
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * TICKS_A_SECOND) - 1};
    if (SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) { WaitForSingleObject(timer, INFINITE); }
    CloseHandle(timer);
}

const char *sl_native_error_text(int uv_code)
{
    switch (uv_code) {
    case UV_EBUSY: return "Another program has it open";
    case UV_EACCES:
    case UV_EPERM: return strerror(EACCES);
    case UV_EISDIR: return strerror(EISDIR);
    case UV_ENOENT: return strerror(ENOENT);
    case UV_ENOSPC: return strerror(ENOSPC);
    default: return uv_strerror(uv_code);
    }
}

bool sl_native_is_absolute(const char *path)
{
    return sl_is_separator(path[0]) || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

bool sl_native_same_name(const char *a, const char *b)
{
    WCHAR first[MAX_PATH], second[MAX_PATH];
    return MultiByteToWideChar(CP_UTF8, 0, a, -1, first, MAX_PATH) &&
           MultiByteToWideChar(CP_UTF8, 0, b, -1, second, MAX_PATH) &&
           CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

bool sl_native_names_open_file(const char *path)
{
    return strcasecmp(path, "NUL") == 0 || strcasecmp(path, "CON") == 0 || strncmp(path, "\\\\.\\", 4) == 0;
}

// A lock keeps readers from the bytes that it covers, so it covers one far past the end.
bool sl_native_lock(int descriptor)
{
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    return LockFileEx(uv_get_osfhandle(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

// A file that is open cannot be renamed over, but it can be moved away.
int sl_native_replace(const char *from, const char *to)
{
    int code = SL_FS(rename, from, to);
    if (code == 0 || !sl_file_info(to).is_regular) { return code; }
    char old[sizeof(SlPath) + sizeof ".old"];
    snprintf(old, sizeof old, "%s.old", from);
    code = SL_FS(rename, to, old);
    if (code != 0) { return code; }
    code = SL_FS(rename, from, to);
    if (code == 0) {
        sl_file_remove(old);
    } else {
        SL_FS(rename, old, to);
    }
    return code;
}

// libuv would look in the working folder first, where a program could have come along with somebody's world.
SlPath sl_native_find_program(const char *name)
{
    const SlPath own_folder = sl_path_beside(sl_program_path().text, "");
    const char *const places[] = {own_folder.text, getenv("PATH")};
    SlPath found;
    for (int i = 0; i < 2; i++) {
        const bool is_place = places[i] && places[i][0];
        const DWORD length = is_place ? SearchPathA(places[i], name, ".exe", sizeof found.text, found.text, NULL) : 0;
        if (length > 0 && length < sizeof found.text) { return found; }
    }
    return (SlPath){""};
}

// Windows has no signal for a failed write, and no nohup.
void sl_native_survive_failed_writes(void) {}

bool sl_native_ignores_signal(int signal_number)
{
    (void)signal_number;
    return false;
}

void sl_native_system_name(char *name, size_t size)
{
    uv_utsname_t system;
    snprintf(name, size, "%s", uv_os_uname(&system) == 0 ? system.version : "");
    // Windows 11 calls itself Windows 10 there, and is known by its build number.
    enum { FIRST_BUILD_OF_11 = 22000 };
    char *ten = strstr(name, "Windows 10");
    if (ten && strtol(strrchr(system.release, '.') + 1, NULL, 10) >= FIRST_BUILD_OF_11) {
        ten[strlen("Windows 1")] = '1';
    }
}

SlPath sl_native_user_folder(SlUserFolder folder)
{
    static const int IDS[] = {[SL_FOLDER_CONFIG] = CSIDL_APPDATA,
                              [SL_FOLDER_STATE] = CSIDL_LOCAL_APPDATA,
                              [SL_FOLDER_DOCUMENTS] = CSIDL_PERSONAL};
    WCHAR wide[MAX_PATH];
    SlPath path = {""};
    if (SHGetFolderPathW(NULL, IDS[folder] | CSIDL_FLAG_DONT_VERIFY, NULL, SHGFP_TYPE_CURRENT, wide) == S_OK) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text, sizeof path.text, NULL, NULL);
    }
    return path;
}
