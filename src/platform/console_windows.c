// Input comes as the console's own records. Output is ANSI sequences, which are carried out here for a console that
// does not know them: the legacy one, and Wine's.
#include "base/common.h"
#include "platform/console.h"
#include "platform/output_file.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    CTRL_L = 014,
    TRUE_COLOR = 1 << 24,
    LONGEST_RUN = 4096,
    INK = 0x0f, // of a character's attributes
    PAPER = 0xf0,
    SEQUENCES_MODE = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING,
};

static const char ENTER[] = "\033[?1049h\033[?25l", LEAVE[] = "\033[?25h\033[?1049l", CLEAR[] = "\033[m\033[2J";

typedef struct Screen {
    HANDLE handle;
    bool knows_sequences;
    WORD usual_colors;
} Screen;

struct SlConsole {
    Screen screen;
    HANDLE input;
    DWORD old_input_mode, old_output_mode;
    SlConsoleSize size;
    bool needs_redraw, is_dragging;
};

static HANDLE standard_output(void) { return GetStdHandle(STD_OUTPUT_HANDLE); }

static bool is_console(HANDLE handle) { return GetConsoleMode(handle, &(DWORD){0}); }

static HANDLE open_device(const char *name)
{
    return CreateFileA(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0,
                       NULL);
}

static HANDLE create_screen(void)
{
    return CreateConsoleScreenBuffer(GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                     CONSOLE_TEXTMODE_BUFFER, NULL);
}

static CONSOLE_SCREEN_BUFFER_INFO screen_info(HANDLE handle)
{
    CONSOLE_SCREEN_BUFFER_INFO info = {0};
    GetConsoleScreenBufferInfo(handle, &info);
    return info;
}

// Wine accepts the mode and then prints sequences as text, so one is tried on a screen that nobody sees.
static bool knows_sequences(void)
{
    HANDLE trial = create_screen();
    const bool knows = SetConsoleMode(trial, SEQUENCES_MODE) && WriteConsoleA(trial, "\033[m", 3, &(DWORD){0}, NULL) &&
                       screen_info(trial).dwCursorPosition.X == 0;
    CloseHandle(trial);
    return knows;
}

SlConsoleTraits sl_console_traits(void)
{
    return (SlConsoleTraits){!is_console(standard_output()) ? 0 : knows_sequences() ? TRUE_COLOR : 16, true};
}

SlConsoleSize sl_console_size(void)
{
    if (!is_console(standard_output())) { return (SlConsoleSize){0}; }
    HANDLE shown = open_device("CONOUT$");
    const SMALL_RECT view = screen_info(shown).srWindow;
    CloseHandle(shown);
    return (SlConsoleSize){view.Right - view.Left + 1, view.Bottom - view.Top + 1};
}

static void write_text(HANDLE handle, const char *text, size_t size)
{
    while (size > 0) {
        size_t part = SL_MIN(size, LONGEST_RUN);
        while (part < size && part > 1 && (text[part] & 0xc0) == 0x80) { part--; } // whole characters
        WCHAR wide[LONGEST_RUN];
        const int length = MultiByteToWideChar(CP_UTF8, 0, text, (int)part, wide, LONGEST_RUN);
        WriteConsoleW(handle, wide, (DWORD)length, &(DWORD){0}, NULL);
        text += part;
        size -= part;
    }
}

// The console's colours have red and blue the other way round.
static WORD apply_color(WORD colors, WORD usual, long code)
{
    const int shade = (int)(code % 10), is_paper = code / 10 == 4 || code / 10 == 10;
    const int part = code == 0 ? INK | PAPER : is_paper ? PAPER : INK;
    const int color = (shade & 1) << 2 | (shade & 2) | (shade & 4) >> 2 | (code >= 90 ? FOREGROUND_INTENSITY : 0);
    return (WORD)((colors & ~part) | ((code == 0 || shade == 9 ? usual : color * 0x11) & part));
}

// Takes what follows "\033[": sl_console_move's sequence, or one for 16 colours. Returns its end.
static const char *carry_out(const Screen *screen, const char *sequence, WORD *colors)
{
    char *end;
    const long first = strtol(sequence, &end, 10), second = *end == ';' ? strtol(end + 1, &end, 10) : -1;
    if (*end == 'H') {
        SetConsoleCursorPosition(screen->handle, (COORD){(SHORT)(second - 1), (SHORT)(first - 1)});
    } else {
        *colors = apply_color(*colors, screen->usual_colors, first);
        if (second >= 0) { *colors = apply_color(*colors, screen->usual_colors, second); }
        SetConsoleTextAttribute(screen->handle, *colors);
    }
    return end + (*end != '\0');
}

static void send_to(const Screen *screen, const char *text)
{
    WORD colors = screen->usual_colors;
    while (*text) {
        const size_t plain = screen->knows_sequences ? strlen(text) : strcspn(text, "\033");
        write_text(screen->handle, text, plain);
        text = text[plain] ? carry_out(screen, text + plain + strlen("\033["), &colors) : text + plain;
    }
}

static Screen standard_screen(void)
{
    return (Screen){standard_output(), knows_sequences(), screen_info(standard_output()).wAttributes};
}

bool sl_console_print(const char *text, SlError *err)
{
    DWORD mode = 0;
    if (!GetConsoleMode(standard_output(), &mode)) { return sl_file_write("-", text, strlen(text), err); }
    const Screen screen = standard_screen();
    // Without wrapping, a line that fills its row is not followed by an empty one.
    SetConsoleMode(screen.handle, screen.knows_sequences ? SEQUENCES_MODE : ENABLE_PROCESSED_OUTPUT);
    send_to(&screen, text);
    SetConsoleMode(screen.handle, mode);
    return true;
}

SlConsole *sl_console_open(SlError *err)
{
    SlConsole *console = is_console(standard_output()) ? malloc(sizeof *console) : NULL;
    if (!console) {
        sl_fail(err, "--terminal needs a terminal on standard output, such as Windows Terminal");
        return NULL;
    }
    *console = (SlConsole){standard_screen(), open_device("CONIN$"), .needs_redraw = true};
    GetConsoleMode(console->input, &console->old_input_mode);
    GetConsoleMode(standard_output(), &console->old_output_mode);
    // The extended flags turn off the console's own selecting with the mouse.
    SetConsoleMode(console->input, ENABLE_PROCESSED_INPUT | ENABLE_MOUSE_INPUT | ENABLE_EXTENDED_FLAGS);
    Screen *screen = &console->screen;
    if (screen->knows_sequences) {
        SetConsoleMode(screen->handle, SEQUENCES_MODE);
        send_to(screen, ENTER);
    } else {
        screen->handle = create_screen();
        SetConsoleMode(screen->handle, 0);
        SetConsoleCursorInfo(screen->handle, &(CONSOLE_CURSOR_INFO){1, FALSE});
        SetConsoleActiveScreenBuffer(screen->handle);
    }
    return console;
}

void sl_console_close(SlConsole *console)
{
    if (console->screen.knows_sequences) {
        send_to(&console->screen, LEAVE);
    } else {
        SetConsoleActiveScreenBuffer(standard_output());
        CloseHandle(console->screen.handle);
    }
    SetConsoleMode(standard_output(), console->old_output_mode);
    FlushConsoleInputBuffer(console->input);
    SetConsoleMode(console->input, console->old_input_mode);
    CloseHandle(console->input);
    free(console);
}

static void clear(const Screen *screen)
{
    if (screen->knows_sequences) {
        send_to(screen, CLEAR);
        return;
    }
    const COORD size = screen_info(screen->handle).dwSize, corner = {0, 0};
    FillConsoleOutputCharacterW(screen->handle, ' ', (DWORD)(size.X * size.Y), corner, &(DWORD){0});
    FillConsoleOutputAttribute(screen->handle, screen->usual_colors, (DWORD)(size.X * size.Y), corner, &(DWORD){0});
}

static SlKey translate_key(const KEY_EVENT_RECORD *record)
{
    static const SlKey KEYS[] = {
        [VK_LEFT] = SL_KEY_LEFT, [VK_RIGHT] = SL_KEY_RIGHT,  [VK_UP] = SL_KEY_UP,         [VK_DOWN] = SL_KEY_DOWN,
        [VK_HOME] = SL_KEY_HOME, [VK_END] = SL_KEY_END,      [VK_PRIOR] = SL_KEY_PAGE_UP, [VK_NEXT] = SL_KEY_PAGE_DOWN,
        [VK_TAB] = SL_KEY_TAB,   [VK_ESCAPE] = SL_KEY_ESCAPE};
    const int code = record->wVirtualKeyCode, character = record->uChar.UnicodeChar;
    const bool is_arrow = code >= VK_LEFT && code <= VK_DOWN;
    if (character >= ' ' && character <= '~') { return character; }
    if (code >= VK_F1 && code <= VK_F12) { return SL_KEY_F1 + code - VK_F1; }
    if (code >= SL_COUNT_OF(KEYS)) { return SL_KEY_NONE; }
    return KEYS[code] | (is_arrow && record->dwControlKeyState & SHIFT_PRESSED ? SL_KEY_SHIFT : 0);
}

// Returns whether the record makes an event.
static bool translate(SlConsole *console, const INPUT_RECORD *record, SlTerminalEvent *event)
{
    if (record->EventType == KEY_EVENT && record->Event.KeyEvent.bKeyDown) {
        console->needs_redraw |= record->Event.KeyEvent.uChar.UnicodeChar == CTRL_L;
        *event = (SlTerminalEvent){.kind = SL_TERMINAL_KEY, .key = translate_key(&record->Event.KeyEvent)};
        return event->key != SL_KEY_NONE;
    }
    if (record->EventType != MOUSE_EVENT) { return false; }
    const MOUSE_EVENT_RECORD *mouse = &record->Event.MouseEvent;
    const bool was_dragging = console->is_dragging;
    console->is_dragging = mouse->dwButtonState & FROM_LEFT_1ST_BUTTON_PRESSED;
    *event = (SlTerminalEvent){.kind = console->is_dragging ? SL_TERMINAL_DRAG : SL_TERMINAL_RELEASE,
                               .column = mouse->dwMousePosition.X,
                               .row = mouse->dwMousePosition.Y};
    return console->is_dragging || was_dragging;
}

bool sl_console_poll(SlConsole *console, SlTerminalEvent *event)
{
    const SlConsoleSize size = sl_console_size();
    console->needs_redraw |= size.columns != console->size.columns || size.rows != console->size.rows;
    while (!console->needs_redraw) {
        INPUT_RECORD record;
        DWORD count = 0;
        if (!PeekConsoleInputW(console->input, &record, 1, &count) || count == 0 ||
            !ReadConsoleInputW(console->input, &record, 1, &count)) {
            return false;
        }
        if (translate(console, &record, event)) { return true; }
    }
    clear(&console->screen);
    console->size = size;
    console->needs_redraw = false;
    *event = (SlTerminalEvent){.kind = SL_TERMINAL_REDRAW};
    return true;
}

void sl_console_send(SlConsole *console, const char *text) { send_to(&console->screen, text); }

SlCursorMove sl_console_move(int row, int from, int to)
{
    (void)from;
    SlCursorMove move;
    snprintf(move.text, sizeof move.text, "\033[%d;%dH", row + 1, to + 1);
    return move;
}
