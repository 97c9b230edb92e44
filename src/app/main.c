#include "app/tasks.h"
#include "base/parallel.h"
#include "base/text.h"

int main(int argc, char **argv)
{
    SlOptions options;
    SlError err;
    if (!sl_options_parse(argc, argv, &options, &err)) {
        sl_report("somelife: %s", err.message);
        return SL_EXIT_USAGE;
    }
    // The sandbox of --fetch is too small for a second thread, and may have to start in a shell's start-up file.
    if (options.task == SL_TASK_RUN && !options.fetch && options.threads != 1) { sl_bound_spinning(argv); }
    return sl_do_task(&options);
}
