#include "window/csfml.h"
#include "window/desktop.h"
#include <stdlib.h>
#include <windows.h>

#include <commctrl.h>

enum { ICON_RESOURCE = 1, CLIPBOARD_TRIES = 20, CLIPBOARD_PAUSE_MS = 5 };

struct SlDesktop {
    bool is_damaged;
};

SlDesktop *sl_desktop_open(SlError *err)
{
    HWND trial = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    SlDesktop *desktop = trial ? calloc(1, sizeof *desktop) : NULL;
    if (!desktop) { sl_fail(err, trial ? "not enough memory" : "there is no desktop"); }
    if (trial) { DestroyWindow(trial); }
    return desktop;
}

void sl_desktop_close(SlDesktop *desktop) { free(desktop); }

// The manifest says that the program follows the main screen's scale. Windows stretches it on a screen with another.
float sl_desktop_scale(const SlDesktop *desktop)
{
    (void)desktop;
    return (float)GetDpiForSystem() / USER_DEFAULT_SCREEN_DPI;
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second, UINT_PTR id,
                                   DWORD_PTR context)
{
    (void)id;
    SlDesktop *desktop = (SlDesktop *)context; // NOLINT(performance-no-int-to-ptr): Windows keeps it as a number
    desktop->is_damaged |= message == WM_PAINT;
    // When the user signs out, the run ends as if its window were closed, so that the world is kept.
    if (message == WM_QUERYENDSESSION) { PostMessageW(window, WM_CLOSE, 0, 0); }
    return DefSubclassProc(window, message, first, second);
}

static void set_icon(HWND window, WPARAM which, int side)
{
    HANDLE icon = LoadImageW(GetModuleHandleW(NULL), MAKEINTRESOURCEW(ICON_RESOURCE), IMAGE_ICON, side, side, 0);
    SendMessageW(window, WM_SETICON, which, (LPARAM)icon);
}

void sl_desktop_watch(SlDesktop *desktop, sfWindow *window)
{
    HWND handle = WINDOW_HANDLE(window);
    set_icon(handle, ICON_BIG, GetSystemMetrics(SM_CXICON));
    set_icon(handle, ICON_SMALL, GetSystemMetrics(SM_CXSMICON));
    SetWindowSubclass(handle, on_message, 0, (DWORD_PTR)desktop);
}

bool sl_desktop_take_damage(SlDesktop *desktop)
{
    const bool is_damaged = desktop->is_damaged;
    desktop->is_damaged = false;
    return is_damaged;
}

// Only the program itself can destroy its window here.
bool sl_desktop_is_lost(void) { return false; }

// Text does not go through CSFML, which drops what takes two units of UTF-16.
// Returns NULL, or UTF-16 in the kind of memory that the clipboard takes.
static HGLOBAL widen(const char *text)
{
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, (size_t)length * sizeof(WCHAR));
    if (!memory) { return NULL; }
    MultiByteToWideChar(CP_UTF8, 0, text, -1, GlobalLock(memory), length);
    GlobalUnlock(memory);
    return memory;
}

void sl_desktop_set_title(sfWindow *window, const char *title)
{
    HGLOBAL memory = widen(title);
    if (!memory) { return; }
    SetWindowTextW(WINDOW_HANDLE(window), GlobalLock(memory));
    GlobalUnlock(memory);
    GlobalFree(memory);
}

// Programs that watch the clipboard hold it for a moment after each change.
static bool open_clipboard(void)
{
    for (int i = 0; i < CLIPBOARD_TRIES; i++) {
        if (OpenClipboard(GetActiveWindow())) { return true; }
        Sleep(CLIPBOARD_PAUSE_MS);
    }
    return false;
}

void sl_desktop_copy(const char *text)
{
    SlBuffer lines = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && (at == text || at[-1] != '\r')) { sl_buffer_u8(&lines, '\r'); }
        sl_buffer_u8(&lines, (uint8_t)*at);
    }
    HGLOBAL memory = lines.size > 0 && !lines.failed ? widen(lines.data) : NULL;
    sl_buffer_free(&lines);
    if (memory && open_clipboard()) {
        if (EmptyClipboard() && SetClipboardData(CF_UNICODETEXT, memory)) { memory = NULL; } // it is the system's now
        CloseClipboard();
    }
    GlobalFree(memory);
}

static void add_narrowed(SlBuffer *text, const WCHAR *wide, int length)
{
    const size_t start = text->size;
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, length, NULL, 0, NULL, NULL);
    char *added = sl_buffer_extend(text, (size_t)size);
    if (!added) { return; }
    WideCharToMultiByte(CP_UTF8, 0, wide, length, added, size, NULL, NULL);
    size_t kept = 0;
    for (int i = 0; i < size; i++) {
        if (added[i] != '\r' || added[i + 1] != '\n') { added[kept++] = added[i]; }
    }
    sl_buffer_truncate(text, start + kept);
}

void sl_desktop_paste(SlBuffer *text)
{
    if (!open_clipboard()) { return; }
    HANDLE memory = GetClipboardData(CF_UNICODETEXT);
    const WCHAR *wide = memory ? GlobalLock(memory) : NULL;
    if (wide) {
        add_narrowed(text, wide, (int)wcsnlen(wide, GlobalSize(memory) / sizeof *wide));
        GlobalUnlock(memory);
    }
    CloseClipboard();
}

char sl_desktop_digit_row_key(const SlDesktop *desktop, uint32_t character)
{
    (void)desktop;
    static const char row[] = "1234567890-";
    enum { WITH_SHIFT = 1, FIRST_SCAN_CODE = 2 };
    if (character > UINT16_MAX || HIBYTE(VkKeyScanW('1')) != WITH_SHIFT) { return 0; }
    const SHORT key = VkKeyScanW((WCHAR)character);
    const UINT place = MapVirtualKeyW(LOBYTE(key), MAPVK_VK_TO_VSC) - FIRST_SCAN_CODE;
    return HIBYTE(key) == 0 && place < sizeof row ? row[place] : 0;
}
