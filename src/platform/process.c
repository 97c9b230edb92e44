#include "platform/process.h"
#include "base/common.h"
#include "platform/native.h"
#include <uv.h>

enum { SEED_LIMIT = 1000000000 };

// Not the second: `timeout`, for one, sends each signal twice.
enum { SIGNALS_TO_GIVE_UP = 3 };

static atomic_bool stop_requested;

static void on_signal(uv_signal_t *handle, int signal_number)
{
    static int signals_heard;
    stop_requested = true;
    if (++signals_heard == SIGNALS_TO_GIVE_UP) {
        uv_signal_stop(handle);
        uv_kill(uv_os_getpid(), signal_number);
    }
}

static void wait_for_signals(void *loop) { uv_run(loop, UV_RUN_DEFAULT); }

const atomic_bool *sl_catch_signals(void)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, sl_native_quit_signal};
    static uv_loop_t loop;
    static uv_signal_t handles[SL_COUNT_OF(signals)];
    static bool is_catching; // a window that opens a recording starts another run
    if (is_catching) { return &stop_requested; }
    is_catching = true;
    sl_native_survive_failed_writes();
    if (uv_loop_init(&loop) != 0) { return &stop_requested; }
    for (int i = 0; i < SL_COUNT_OF(signals); i++) {
        const bool is_under_nohup = signals[i] == SIGHUP && sl_native_ignores_signal(SIGHUP);
        uv_signal_init(&loop, &handles[i]);
        if (!is_under_nohup) { uv_signal_start(&handles[i], on_signal, signals[i]); }
    }
    uv_thread_t thread;
    if (uv_thread_create(&thread, wait_for_signals, &loop) != 0) {
        // With nobody to hear them, the signals must end the process as they used to.
        for (int i = 0; i < SL_COUNT_OF(handles); i++) { uv_signal_stop(&handles[i]); }
    }
    return &stop_requested;
}

bool sl_is_terminal(FILE *file) { return uv_guess_handle(fileno(file)) == UV_TTY; }

uint64_t sl_draw_seed(void)
{
    uint64_t bits = 0;
    uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL);
    return bits % SEED_LIMIT;
}
