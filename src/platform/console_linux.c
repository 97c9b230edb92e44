// Through ncurses.
#include "base/common.h"
#include "platform/console.h"
#include "platform/output_file.h"
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

// term.h makes macros of these.
#undef columns
#undef lines

enum {
    CTRL_L = 014,
    ESCAPE = 033,
    ESCAPE_DELAY_MS = 25,
    MOUSE_REPORT = KEY_MAX + (1 << 12), // clear of the codes that curses gives to a terminal's extra keys
    MOUSE_FIELDS = 3,                   // the button, the column and the row
    MOUSE_MOVED = 32,
};

// Curses asks only for clicks, and with many descriptions in a form that ends at column 223. These ask for drags, in
// the form that has no limit.
static const char MOUSE_ON[] = "\033[?1002h\033[?1006h", MOUSE_OFF[] = "\033[?1006l\033[?1002l";
static const char MOUSE_PREFIX[] = "\033[<";

static volatile sig_atomic_t suspend_wanted;

struct SlConsole {
    SCREEN *screen;
    struct sigaction old_suspend;
    bool has_mouse, needs_redraw;
    int mouse_field; // the one being read, or -1 outside a report
    int mouse[MOUSE_FIELDS];
};

SlConsoleSize sl_console_size(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? (SlConsoleSize){size.ws_col, size.ws_row}
                                                        : (SlConsoleSize){0};
}

SlConsoleTraits sl_console_traits(void)
{
    setlocale(LC_CTYPE, "");
    SlConsoleTraits traits = {.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
    int status = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &status) != OK) { return traits; }
    traits.colors = tigetnum("colors");
    del_curterm(cur_term);
    return traits;
}

bool sl_console_print(const char *text, SlError *err) { return sl_file_write("-", text, strlen(text), err); }

static void want_suspend(int signal_number)
{
    (void)signal_number;
    suspend_wanted = 1;
}

// Curses' own handler could run on any thread, in the middle of a frame.
static void catch_suspend(SlConsole *console)
{
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = want_suspend, .sa_flags = SA_RESTART}, &console->old_suspend);
}

static void send(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
    clearerr(stdout); // a resize can interrupt the write, and the screen is then drawn afresh
}

static void enter(SlConsole *console)
{
    refresh();
    if (console->has_mouse) { send(MOUSE_ON); }
    console->needs_redraw = true;
}

static void leave(const SlConsole *console)
{
    if (console->has_mouse) { send(MOUSE_OFF); }
    flushinp();
    endwin();
    sigaction(SIGTSTP, &console->old_suspend, NULL);
}

// The descriptions of screen lack these, though tmux, which often goes by that name, sends them.
static void define_shifted_arrows(void)
{
    define_key("\033[1;2A", KEY_SR);
    define_key("\033[1;2B", KEY_SF);
    define_key("\033[1;2C", KEY_SRIGHT);
    define_key("\033[1;2D", KEY_SLEFT);
}

static bool check_terminal(SlError *err)
{
    if (!isatty(STDOUT_FILENO)) { return sl_fail(err, "--terminal needs a terminal on standard output"); }
    const char *name = getenv("TERM");
    int status = 0;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK) {
        return sl_fail(err, "unknown terminal type '%s' in TERM; try TERM=xterm-256color", name ? name : "");
    }
    const bool can_move = tigetstr("cup");
    del_curterm(cur_term);
    return can_move || sl_fail(err, "a terminal of type '%s' (TERM) cannot move its cursor; try --fetch --once", name);
}

SlConsole *sl_console_open(SlError *err)
{
    if (!check_terminal(err)) { return NULL; }
    SlConsole *console = calloc(1, sizeof *console);
    if (!console) {
        sl_fail(err, "not enough memory for the terminal");
        return NULL;
    }
    catch_suspend(console);
    use_env(FALSE); // a stale LINES or COLUMNS would pin the size
    use_tioctl(TRUE);
    console->screen = newterm(NULL, stdout, stdin);
    if (!console->screen) {
        sigaction(SIGTSTP, &console->old_suspend, NULL);
        free(console);
        sl_fail(err, "cannot set up the terminal");
        return NULL;
    }
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    console->has_mouse = tigetstr("kmous");
    define_key(NULL, KEY_MOUSE);
    define_key(MOUSE_PREFIX, MOUSE_REPORT);
    define_shifted_arrows();
    console->mouse_field = -1;
    enter(console);
    return console;
}

void sl_console_close(SlConsole *console)
{
    leave(console);
    delscreen(console->screen);
    free(console);
}

static void suspend(SlConsole *console)
{
    suspend_wanted = 0;
    leave(console);
    raise(SIGTSTP);
    catch_suspend(console);
    enter(console);
}

static SlKey translate(int code)
{
    static const struct {
        int code;
        SlKey key;
    } KEYS[] = {{KEY_LEFT, SL_KEY_LEFT},
                {KEY_RIGHT, SL_KEY_RIGHT},
                {KEY_UP, SL_KEY_UP},
                {KEY_DOWN, SL_KEY_DOWN},
                {KEY_SLEFT, SL_KEY_SHIFT | SL_KEY_LEFT},
                {KEY_SRIGHT, SL_KEY_SHIFT | SL_KEY_RIGHT},
                {KEY_SR, SL_KEY_SHIFT | SL_KEY_UP},
                {KEY_SF, SL_KEY_SHIFT | SL_KEY_DOWN},
                {KEY_HOME, SL_KEY_HOME},
                {KEY_END, SL_KEY_END},
                {KEY_PPAGE, SL_KEY_PAGE_UP},
                {KEY_NPAGE, SL_KEY_PAGE_DOWN},
                {'\t', SL_KEY_TAB},
                {ESCAPE, SL_KEY_ESCAPE}};
    for (int i = 0; i < SL_COUNT_OF(KEYS); i++) {
        if (KEYS[i].code == code) { return KEYS[i].key; }
    }
    if (code >= KEY_F(1) && code <= KEY_F(12)) { return SL_KEY_F1 + code - KEY_F(1); }
    return code >= ' ' && code <= '~' ? code : SL_KEY_NONE;
}

// Takes one byte of "button;column;row" and then M, or m for a release. Returns whether that made an event.
static bool read_mouse(SlConsole *console, int code, SlTerminalEvent *event)
{
    int *field = &console->mouse[console->mouse_field];
    if (code >= '0' && code <= '9') {
        *field = SL_MIN(*field * 10 + code - '0', SL_CONSOLE_LARGEST_SIDE);
        return false;
    }
    if (code == ';' && console->mouse_field + 1 < MOUSE_FIELDS) {
        console->mouse[++console->mouse_field] = 0;
        return false;
    }
    console->mouse_field = -1;
    *event = (SlTerminalEvent){.kind = code == 'M' ? SL_TERMINAL_DRAG : SL_TERMINAL_RELEASE,
                               .column = console->mouse[1] - 1,
                               .row = console->mouse[2] - 1};
    return code == 'm' || (code == 'M' && (console->mouse[0] & ~MOUSE_MOVED) == 0);
}

// A key that curses does not know arrives as Esc and then characters, which must not act as keys of their own.
// Call it after an Esc. Returns whether that began such a sequence.
static bool skip_sequence(void)
{
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR) { ungetch(code); }
        return false;
    }
    do {
        code = getch();
    } while (code >= ' ' && code < '@');
    return true;
}

bool sl_console_poll(SlConsole *console, SlTerminalEvent *event)
{
    if (suspend_wanted) { suspend(console); }
    while (!console->needs_redraw) {
        const int code = getch();
        if (code == ERR) { return false; }
        if (code == ESCAPE && skip_sequence()) { continue; }
        const SlKey key = translate(code);
        if (code == KEY_RESIZE || code == CTRL_L) {
            console->needs_redraw = true;
        } else if (code == MOUSE_REPORT) {
            console->mouse_field = console->mouse[0] = 0;
        } else if (console->mouse_field >= 0) {
            if (read_mouse(console, code, event)) { return true; }
        } else if (key != SL_KEY_NONE) {
            *event = (SlTerminalEvent){.kind = SL_TERMINAL_KEY, .key = key};
            return true;
        }
    }
    clear();
    refresh();
    console->needs_redraw = false;
    *event = (SlTerminalEvent){.kind = SL_TERMINAL_REDRAW};
    return true;
}

void sl_console_send(SlConsole *console, const char *text)
{
    (void)console;
    send(text);
}

SlCursorMove sl_console_move(int row, int from, int to)
{
    const char *forward = from >= 0 ? tigetstr("cuf") : NULL;
    const char *text = forward ? tiparm(forward, to - from) : tiparm(tigetstr("cup"), row, to);
    SlCursorMove move;
    // Without the delays that hardware terminals ask for.
    snprintf(move.text, sizeof move.text, "%.*s", (int)strcspn(text, "$"), text);
    return move;
}
