// Tables for each mask of eight bits.
#pragma once
#include <stdint.h>

// The numbers of the bits that are set, lowest first.
extern _Alignas(16) const uint16_t sl_set_bits[256][8];
// For each bit, how many are set up to it, itself included.
extern _Alignas(16) const uint16_t sl_running_bits[256][8];
