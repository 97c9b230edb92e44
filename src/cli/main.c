#include "cli/tasks.h"
#include "platform/conventions.h"
#include "text/words.h"

static SlExit run(int argc, char **argv)
{
    SlOptions options;
    SlError err;
    if (!sl_options_parse(argc, argv, &options, &err)) {
        sl_report("somelife: %s", err.message);
        return SL_EXIT_USAGE;
    }
    return sl_do_task(&options);
}

int main(int argc, char **argv)
{
    sl_program_begin(argc, argv);
    const SlExit exit = run(argc, argv);
    sl_program_end(exit != SL_EXIT_DONE);
    return exit;
}
