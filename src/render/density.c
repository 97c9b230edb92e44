#include "render/density.h"
#include "gl/context.h"
#include "gl/zero.h"
#include "render/density.frag.h"
#include "render/splat.comp.h"

enum {
    MARGIN = 10, // around the sums, so that no disc needs clipping
    CHANNELS = 4,
    PHASES = 8,   // positions within a pixel, along each axis
    MAX_SIDE = 8, // of the pixels that a disc touches
    BLOCK = 1024,
    LOOK_AHEAD = 12,
    GROUP_SIZE = 256,
    FINE_UNIT = 256,
    COARSE_UNIT = 64, // lets a 16-bit sum count a thousand particles
    CROWDED = 4,      // particles on the mean pixel
};

typedef uint16_t PixelPair __attribute__((vector_size(16), aligned(2), may_alias));

// What a disc adds to the pixels around it, for each place of its centre within one.
typedef struct Stamps {
    PixelPair weights[PHASES][PHASES][MAX_SIDE][MAX_SIDE / 2];
    int side;
} Stamps;

void sl_density_free(SlDensity *density)
{
    glDeleteProgram(density->resolve.program);
    glDeleteProgram(density->splat);
    glDeleteProgram(density->zero);
    glDeleteBuffers(1, &density->buffer);
    glDeleteTextures(1, &density->texture);
    sl_buffer_free(&density->sums);
}

static int stride_of(const SlDots *dots) { return dots->view->camera.width + 2 * MARGIN; }

static size_t pixel_count(const SlDots *dots)
{
    return (size_t)stride_of(dots) * (size_t)(dots->view->camera.height + 2 * MARGIN);
}

// How many discs cover the mean pixel of the world.
static double mean_cover(const SlDots *dots)
{
    const SlCamera *camera = &dots->view->camera;
    const double area = M_PI * (dots->radius * dots->radius + 1.0 / 12); // with the soft edge
    return dots->count * area / (camera->world_width * camera->zoom * camera->world_height * camera->zoom);
}

bool sl_density_can_draw(const SlDots *dots)
{
    return dots->radius <= SL_MAX_SPLAT_RADIUS &&
           pixel_count(dots) <= (size_t)sl_gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE) &&
           (!dots->device || epoxy_gl_version() >= 43);
}

static void make_stamps(Stamps *stamps, const SlDots *dots, int unit)
{
    stamps->side = (int)ceil(2 * dots->radius + 1);
    for (int phase = 0; phase < PHASES * PHASES; phase++) {
        const int phase_x = phase % PHASES, phase_y = phase / PHASES;
        // From the middle of the first pixel that the disc touches to the disc's centre.
        const float x = dots->radius - 0.5f + (phase_x + 0.5f) / PHASES,
                    y = dots->radius - 0.5f + (phase_y + 0.5f) / PHASES;
        for (int row = 0; row < stamps->side; row++) {
            for (int column = 0; column < MAX_SIDE; column++) {
                const uint16_t weight = (uint16_t)(unit * sl_disc_coverage(column - x, row - y, dots->radius) + 0.5f);
                for (int channel = 0; channel < CHANNELS; channel++) {
                    stamps->weights[phase_y][phase_x][row][column / 2][column % 2 * CHANNELS + channel] = weight;
                }
            }
        }
    }
}

SL_INLINE PixelPair color_of(const SlDots *dots, uint32_t shades)
{
    typedef uint8_t Bytes __attribute__((vector_size(8)));
    const uint64_t color = dots->colors[shades >> 8 & 0xff][shades & 0xff];
    return __builtin_convertvector((Bytes)(color | color << 32), PixelPair);
}

// `side` is a constant at each call, so that the loops unroll.
SL_INLINE void stamp_block(uint16_t *sums, const Stamps *stamps, const SlDots *dots, const SlDot *block, int count,
                           int side)
{
    const int stride = stride_of(dots) * CHANNELS;
    const float shift = MARGIN - dots->radius;
    struct {
        uint16_t *corner;
        const PixelPair *weights;
    } places[BLOCK];
    for (int i = 0; i < count; i++) {
        const unsigned x = (unsigned)((block[i].x + shift) * PHASES), y = (unsigned)((block[i].y + shift) * PHASES);
        places[i].corner = sums + (size_t)(y / PHASES) * (size_t)stride + (size_t)(x / PHASES) * CHANNELS;
        places[i].weights = (const PixelPair *)stamps->weights[y % PHASES][x % PHASES];
    }
    for (int i = 0; i < count; i++) {
        const uint16_t *soon = places[SL_MIN(i + LOOK_AHEAD, count - 1)].corner;
        const PixelPair color = color_of(dots, block[i].shades);
        for (int row = 0; row < side; row++) {
            __builtin_prefetch(soon + row * stride, 1);
            PixelPair *pairs = (PixelPair *)(places[i].corner + row * stride);
            for (int pair = 0; pair < (side + 1) / 2; pair++) {
                const PixelPair added = (places[i].weights[row * MAX_SIDE / 2 + pair] * color + 128) >> 8;
                const PixelPair sum = pairs[pair] + added;
                pairs[pair] = sum | (PixelPair)(sum < added); // a sum that overflows stays at its largest
            }
        }
    }
}

static void stamp(uint16_t *sums, const Stamps *stamps, const SlDots *dots, const SlDot *block, int count)
{
    switch (stamps->side) {
    case 2: stamp_block(sums, stamps, dots, block, count, 2); break;
    case 3: stamp_block(sums, stamps, dots, block, count, 3); break;
    case 4: stamp_block(sums, stamps, dots, block, count, 4); break;
    case 5: stamp_block(sums, stamps, dots, block, count, 5); break;
    default: stamp_block(sums, stamps, dots, block, count, stamps->side); break;
    }
}

static void resize_buffer(SlDensity *density, size_t size, GLenum format)
{
    if (!density->buffer) {
        glGenBuffers(1, &density->buffer);
        glGenTextures(1, &density->texture);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, density->buffer);
    if (size != density->buffer_size) { glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_DRAW); }
    density->buffer_size = size;
    glBindTexture(GL_TEXTURE_BUFFER, density->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, density->buffer);
}

static bool sum_on_host(SlDensity *density, const SlDots *dots, SlError *err)
{
    const size_t size = pixel_count(dots) * CHANNELS * sizeof(uint16_t);
    sl_buffer_truncate(&density->sums, 0);
    uint16_t *sums = sl_buffer_extend(&density->sums, size);
    if (!sums) { return sl_fail(err, "not enough memory to draw %d particles", dots->count); }
    memset(sums, 0, size);
    density->unit = mean_cover(dots) > CROWDED ? COARSE_UNIT : FINE_UNIT;
    Stamps stamps;
    make_stamps(&stamps, dots, density->unit);
    for (int tile = 0; tile < dots->tile_count; tile++) {
        for (int first = 0; first < dots->count; first += BLOCK) {
            SlDot block[BLOCK];
            stamp(sums, &stamps, dots, block,
                  sl_dots_gather(dots, tile, dots->radius, first, SL_MIN(dots->count - first, BLOCK), block));
        }
    }
    resize_buffer(density, size, GL_RGBA16UI);
    glBufferSubData(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)size, sums);
    return true;
}

static void set_layout(const SlDots *dots, GLuint program)
{
    sl_set_int(program, "stride", stride_of(dots));
    sl_set_int(program, "first_pixel", MARGIN * stride_of(dots) + MARGIN);
}

static bool sum_on_device(SlDensity *density, const SlDots *dots, SlError *err)
{
    if (!density->splat) { density->splat = sl_compute_create("", splat_comp, err); }
    if (!density->zero) { density->zero = sl_gl_zero_create(err); }
    const GLuint program = density->splat;
    if (!program || !density->zero) { return false; }
    density->unit = FINE_UNIT;
    const size_t size = pixel_count(dots) * CHANNELS * sizeof(uint32_t);
    resize_buffer(density, size, GL_RGBA32UI);
    sl_gl_zero(density->zero, density->buffer, size);
    glUseProgram(program);
    sl_dots_set_uniforms(dots, program);
    set_layout(dots, program);
    sl_set_int(program, "count", dots->count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, dots->device);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, density->buffer);
    for (int tile = 0; tile < dots->tile_count; tile++) {
        sl_set_vec2(program, "corner", dots->corners[tile].x, dots->corners[tile].y);
        sl_dispatch(sl_divide_up(dots->count, GROUP_SIZE));
    }
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return true;
}

bool sl_density_prepare(SlDensity *density, const SlDots *dots, SlError *err)
{
    return dots->device ? sum_on_device(density, dots, err) : sum_on_host(density, dots, err);
}

bool sl_density_draw(SlDensity *density, const SlDots *dots, SlError *err)
{
    if (!sl_pass_use_variant(&density->resolve, dots->light->is_dim ? "#define LIT\n" : "", density_frag, err)) {
        return false;
    }
    const GLuint program = density->resolve.program;
    sl_light_set_uniforms(dots->light, dots->view, program);
    sl_set_texture(program, "sums", 0, GL_TEXTURE_BUFFER, density->texture);
    set_layout(dots, program);
    sl_set_int(program, "last_row", dots->view->camera.height - 1);
    sl_set_float(program, "per_unit", (double)FINE_UNIT / density->unit / 0xff);
    sl_set_float(program, "mean_cover", mean_cover(dots));
    sl_set_float(program, "radius", dots->radius);
    sl_pass_run();
    return true;
}
