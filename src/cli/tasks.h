// What the command line asks for, done.
#pragma once
#include "cli/options.h"

SlExit sl_do_task(const SlOptions *options);
