#include "base/process.h"
#include "base/hash.h"
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { SEED_LIMIT = 1000000000 };

// Not the second: `timeout`, for one, sends each signal twice.
enum { SIGNALS_TO_GIVE_UP = 3 };

static atomic_bool stop_signalled;
static atomic_int signals_heard;

static void note_stop(int signal_number)
{
    stop_signalled = true;
    if (++signals_heard == SIGNALS_TO_GIVE_UP) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

const atomic_bool *sl_catch_signals(void)
{
    const struct sigaction stop = {.sa_handler = note_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) { sigaction(SIGHUP, &stop, NULL); } // as under nohup
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return &stop_signalled;
}

bool sl_is_terminal(FILE *file) { return isatty(fileno(file)); }

uint64_t sl_draw_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return sl_hash_word(sl_hash_word((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec), (uint64_t)getpid()) % SEED_LIMIT;
}
