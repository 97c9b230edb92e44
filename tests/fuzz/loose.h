// A recording in loose form: no compression and no checksums, so that a change to a byte reaches the decoders.
// Each chunk is a byte for its kind, one for its link, a 4-byte size and its payload. Where the file has an offset, the
// loose form counts chunks from 1. A short mark stands for the built-in materials, which would take most of the
// changes.
#pragma once
#include "containers/buffer.h"

// Writes any bytes as a well-formed container.
void write_from_loose(SlReader loose, const char *path);
// `path` is a sound recording of fewer than 256 chunks.
void read_as_loose(const char *path, SlBuffer *loose);
