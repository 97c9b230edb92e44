#include "platform/clock.h"
#include "platform/process.h"
#include "run/engine.h"
#include "run/run.h"
#include "text/words.h"
#include <inttypes.h>
#include <stdio.h>

static const double FIRST_PROGRESS = 1, PROGRESS_PERIOD = 0.25; // seconds

// The line at the foot of stderr, and what has been said above it.
typedef struct Console {
    bool shows_progress, failed;
    int line_length;
    double start, next_update;
} Console;

static void clear_line(Console *console)
{
    if (console->line_length > 0) { fprintf(stderr, "\r%*s\r", console->line_length, ""); }
    console->line_length = 0;
}

static void on_message(void *context, const SlMessage *message)
{
    Console *console = context;
    if (message->severity < SL_MESSAGE_PROGRESS) { return; }
    clear_line(console);
    sl_report("somelife: %s", message->text);
    console->failed |= message->severity == SL_MESSAGE_FAILURE;
}

static void show_progress(Console *console, int64_t done, int64_t left)
{
    const double now = sl_now();
    if (now < console->next_update || done == 0) { return; }
    console->next_update = now + PROGRESS_PERIOD;
    const double rate = (double)done / (now - console->start), seconds = SL_MIN((double)left / rate + 0.5, 1e9);
    char line[128];
    const int length = snprintf(
        line, sizeof line, "step %" PRId64 " of %" PRId64 " (%d%%), %.1f a second, %d:%02d left", done, done + left,
        (int)(100 * (double)done / (double)(done + left)), rate, (int)seconds / 60, (int)seconds % 60);
    console->line_length = SL_MAX(console->line_length, length);
    fprintf(stderr, "\r%-*s", console->line_length, line);
}

static void print_frame(SlSource *source, SlPrintFrame *print)
{
    SlError err;
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_PARTICLES, &err);
    if (!frame || !print(frame, &err)) { sl_notify(&source->listener, SL_MESSAGE_FAILURE, "%s", err.message); }
}

bool sl_run_headless(const SlRunDesc *desc, SlPrintFrame *print_last, const atomic_bool *stop)
{
    Console console = {.shows_progress = sl_is_terminal(stderr)};
    SlEngine engine;
    if (!sl_engine_open(&engine, desc, NULL, (SlListener){on_message, &console}, stop)) { return false; }
    console.start = sl_now();
    console.next_update = console.start + FIRST_PROGRESS;
    while (sl_engine_hasten(&engine, stop)) {
        if (console.shows_progress) {
            show_progress(&console, sl_source_progress(&engine.source), sl_engine_steps_left(&engine));
        }
    }
    clear_line(&console);
    if (*stop) { sl_report("somelife: interrupted after %" PRId64 " steps", sl_source_progress(&engine.source)); }
    if (print_last) { print_frame(&engine.source, print_last); }
    sl_engine_close(&engine, -1);
    return !console.failed;
}
