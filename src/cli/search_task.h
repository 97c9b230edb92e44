// --search: from the options to the best recipe and its picture.
#pragma once
#include "cli/options.h"

SlExit sl_do_search(const SlOptions *options);
