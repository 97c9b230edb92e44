// What the command line asks for, done.
#pragma once
#include "app/options.h"

SlExit sl_do_task(const SlOptions *options);
