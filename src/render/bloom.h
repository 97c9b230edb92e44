// Light that spreads from a picture: the sum of ever smaller, softer copies of it.
#pragma once
#include "render/view.h"

enum { SL_BLOOM_LEVELS = 7 };

// Starts as {0}.
typedef struct SlBloom {
    GLuint program;
    SlImage levels[SL_BLOOM_LEVELS];
} SlBloom;

void sl_bloom_free(SlBloom *bloom);
// The light reaches about 2^`octaves` pixels; a fraction fades the widest copy in. A large even area keeps its
// brightness. Returns a texture in `format` of half the source's size, or 0 with `err` set.
GLuint sl_bloom_apply(SlBloom *bloom, const SlImage *source, GLenum format, double octaves, SlError *err);
