// The program is linked twice. Shells prefer somelife.com, a console program, and wait for it. somelife.exe opens no
// console, so it borrows the one that it was started from, or else keeps its messages for a box at the end.
#include "platform/conventions.h"
#include "platform/native.h"
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include <mmsystem.h>

enum { SHOWN_BYTES = 2000 };

const char sl_how_to_get_ffmpeg[] = "run 'winget install ffmpeg', or put ffmpeg.exe beside somelife.exe";

static UINT old_code_page;
static bool keeps_messages;

static bool is_connected(DWORD which) { return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN; }

// Not by freopen, which would leave the usual descriptor closed, and in Wine refuses a stream that never had one.
static bool reconnect(FILE *stream, int descriptor, DWORD which, const char *path, int flags)
{
    const int opened = open(path, O_RDWR | O_BINARY | flags, S_IREAD | S_IWRITE);
    if (opened < 0 || dup2(opened, descriptor) != 0) { return false; }
    stream->_file = descriptor;
    return SetStdHandle(which, uv_get_osfhandle(descriptor));
}

static void keep_messages(void)
{
    char folder[sizeof(SlPath)], path[sizeof(SlPath) + 32];
    if (uv_os_tmpdir(folder, &(size_t){sizeof folder}) != 0) { return; }
    snprintf(path, sizeof path, "%s\\somelife-%d.txt", folder, uv_os_getpid());
    keeps_messages = reconnect(stderr, 2, STD_ERROR_HANDLE, path, O_CREAT | O_TRUNC | O_TEMPORARY);
}

// Explorer starts a program in its own folder, or the system's. Quick saves and screenshots belong in neither.
static void work_among_documents(void)
{
    SlError ignored;
    const SlPath folder = sl_user_documents_path("somelife");
    if (sl_folder_make(folder.text, &ignored)) { uv_chdir(folder.text); }
}

void sl_program_begin(int argc, char **argv)
{
    const bool has_output = is_connected(STD_OUTPUT_HANDLE), has_errors = is_connected(STD_ERROR_HANDLE);
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!has_output) { reconnect(stdout, 1, STD_OUTPUT_HANDLE, "CONOUT$", 0); }
        if (!has_errors) { reconnect(stderr, 2, STD_ERROR_HANDLE, "CONOUT$", 0); }
    } else if (!has_errors) {
        keep_messages();
        if (argc == 1 || (argc == 2 && sl_native_is_absolute(argv[1]))) { work_among_documents(); }
    }
    // Text mode would change the ends of lines, and take what goes to a console for another code page than UTF-8.
    setmode(fileno(stdout), O_BINARY);
    setmode(fileno(stderr), O_BINARY);
    // Unbuffered, printf would hand a console its characters a byte at a time.
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    setvbuf(stderr, NULL, _IONBF, 0); // which it otherwise is only on a console
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    timeBeginPeriod(1); // timed waits are otherwise as coarse as a whole frame
}

static void show_messages(void)
{
    char text[SHOWN_BYTES + 1];
    if (lseek(fileno(stderr), -SHOWN_BYTES, SEEK_END) < 0) { lseek(fileno(stderr), 0, SEEK_SET); }
    const int size = read(fileno(stderr), text, SHOWN_BYTES);
    text[size > 0 ? size : 0] = '\0';
    MessageBoxA(NULL, text, "somelife", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

void sl_program_end(bool failed)
{
    fflush(stdout);
    if (old_code_page) { SetConsoleOutputCP(old_code_page); }
    if (failed && keeps_messages) { show_messages(); }
}

// Double quotes suit both cmd and PowerShell, but within them PowerShell would act on these two characters.
SlQuoting sl_shell_quoting(const char *word)
{
    static const char SAFE[] = "\\/:._-+";
    return strpbrk(word, "$`") ? (SlQuoting){SAFE, '\'', "''"} : (SlQuoting){SAFE, '"', "\"\""};
}

bool sl_path_is_remote(const char *path)
{
    return sl_is_separator(path[0]) && (sl_is_separator(path[1]) || path[1] == '?');
}

SlNames sl_drives(void)
{
    enum { LETTERS = 'Z' - 'A' + 1 };
    const DWORD present = GetLogicalDrives();
    SlNames drives = {calloc(LETTERS, sizeof *drives.names), 0};
    for (int i = 0; drives.names && i < LETTERS; i++) {
        char *root = present >> i & 1 ? strdup((char[]){(char)('A' + i), ':', '\\', '\0'}) : NULL;
        if (root) { drives.names[drives.count++] = root; }
    }
    return drives;
}
