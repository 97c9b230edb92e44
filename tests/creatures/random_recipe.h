// Small recipes that use every command about creatures at once.
#pragma once
#include "containers/buffer.h"

SlBuffer random_creature_recipe(uint32_t seed); // to free
