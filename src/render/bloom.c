#include "render/bloom.h"
#include "render/bloom.frag.h"
#include <math.h>

static const double WIDER_SHARE = 0.6; // of each level's light, what comes from the levels below it

void sl_bloom_free(SlBloom *bloom)
{
    glDeleteProgram(bloom->program);
    for (int i = 0; i < SL_BLOOM_LEVELS; i++) { sl_image_free(&bloom->levels[i]); }
}

static void soften(const SlBloom *bloom, const SlImage *from, SlImage *to, double reach)
{
    sl_image_bind(to);
    sl_set_texture(bloom->program, "source", 0, GL_TEXTURE_2D, from->texture);
    sl_set_vec2(bloom->program, "reach", reach / from->width, reach / from->height);
    sl_pass_run();
}

GLuint sl_bloom_apply(SlBloom *bloom, const SlImage *source, GLenum format, double octaves, SlError *err)
{
    const int count = SL_CLAMP((int)ceil(octaves), 1, SL_BLOOM_LEVELS);
    if (!sl_pass_use(&bloom->program, bloom_frag, err)) { return 0; }
    sl_blend(SL_BLEND_NONE);
    for (int i = 0; i < count; i++) {
        const SlImage *larger = i > 0 ? &bloom->levels[i - 1] : source;
        sl_image_resize(&bloom->levels[i], format, sl_divide_up(larger->width, 2), sl_divide_up(larger->height, 2));
        soften(bloom, larger, &bloom->levels[i], 1);
    }
    sl_blend(SL_BLEND_OVER);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    for (int i = count - 1; i > 0; i--) {
        glBlendColor(0, 0, 0, (float)(WIDER_SHARE * fmin(octaves - i, 1)));
        soften(bloom, &bloom->levels[i], &bloom->levels[i - 1], 0.6);
    }
    return bloom->levels[0].texture;
}
