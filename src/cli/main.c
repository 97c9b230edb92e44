#include "cli/tasks.h"
#include "text/words.h"

int main(int argc, char **argv)
{
    SlOptions options;
    SlError err;
    if (!sl_options_parse(argc, argv, &options, &err)) {
        sl_report("somelife: %s", err.message);
        return SL_EXIT_USAGE;
    }
    return sl_do_task(&options);
}
