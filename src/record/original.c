// The original SomeLife's recordings: a width, a height and a count, then frames of that many particles.
#include "platform/memory.h"
#include "record/frame_source.h"
#include <math.h>
#include <stdlib.h>

typedef struct Header {
    int32_t width, height, count;
} Header;

typedef struct Stored {
    float x, y, vx, vy;
    uint8_t red, green, blue, alpha;
} Stored;
_Static_assert(sizeof(Header) == 12 && sizeof(Stored) == 20, "the file has no padding");

static const struct {
    const char *name;
    uint32_t color;
} NAMED_COLORS[] = {{"white", 0xffffff},  {"red", 0xff0000},     {"green", 0x00ff00}, {"blue", 0x0000ff},
                    {"yellow", 0xffff00}, {"magenta", 0xff00ff}, {"cyan", 0x00ffff},  {"black", 0x000000}};

typedef struct Original {
    SlFrameSource source;
    const SlInputFile *input;
    Header header;
    Stored *stored; // one frame
    uint32_t colors[SL_MAX_SPECIES];
    int color_count;
    const SlRecipe *recipe;
} Original;

static uint64_t frame_size(const Header *header) { return (uint64_t)header->count * sizeof(Stored); }

static bool load(const Original *original, int64_t number)
{
    const uint64_t size = frame_size(&original->header);
    return sl_input_file_read(original->input, sizeof(Header) + (uint64_t)number * size, original->stored, size);
}

static uint32_t color_of(const Stored *particle) { return particle->red << 16 | particle->green << 8 | particle->blue; }

// Gives `color_count` for a colour that is not known.
static int species_of(const Original *original, const Stored *particle)
{
    int species = 0;
    while (species < original->color_count && original->colors[species] != color_of(particle)) { species++; }
    return species;
}

// The file has no checksums, so this is all that tells damage, or a foreign file.
static bool is_plausible(const Header *header, const Stored *particle)
{
    return particle->alpha == UINT8_MAX && particle->x >= -1 && particle->x <= (float)header->width + 1 &&
           particle->y >= -1 && particle->y <= (float)header->height + 1 && isfinite(particle->vx) &&
           isfinite(particle->vy);
}

static bool fill_frame(const Original *original, SlFrame *frame, SlError *err)
{
    const Header *header = &original->header;
    const float right = nextafterf((float)header->width, 0), bottom = nextafterf((float)header->height, 0);
    for (int i = 0; i < header->count; i++) {
        const Stored *stored = &original->stored[i];
        const int species = species_of(original, stored);
        if (!is_plausible(header, stored) || species == original->color_count) {
            return sl_fail(err, "particle %d has an impossible position, speed or colour", i);
        }
        sl_particles_set(&frame->particles, i,
                         (SlParticle){.x = SL_CLAMP(stored->x, 0, right),
                                      .y = SL_CLAMP(stored->y, 0, bottom),
                                      .vx = stored->vx,
                                      .vy = stored->vy,
                                      .id = (uint32_t)i,
                                      .species = (uint8_t)species});
    }
    frame->particles.count = header->count;
    sl_frame_count_particles(frame, &frame->particles);
    return true;
}

static const SlFrame *read_frame(SlFrameSource *source, int64_t number, SlDamage *damage)
{
    const Original *original = (const Original *)source;
    SlFrame *frame = sl_frame_create(original->recipe);
    if (!frame || !sl_particles_reserve(&frame->particles, original->header.count, &damage->cause)) {
        damage->is_sound = true;
        sl_fail(&damage->cause, "not enough memory");
    } else if (!load(original, number)) {
        sl_fail(&damage->cause, "it cannot be read");
    } else if (fill_frame(original, frame, &damage->cause)) {
        frame->step = (uint64_t)number;
        return frame;
    }
    damage->found = true;
    sl_frame_release(frame);
    return NULL;
}

static int64_t last_exact(SlFrameSource *source, int64_t number)
{
    (void)source, (void)number;
    return -1;
}

static void close_original(SlFrameSource *source)
{
    Original *original = (Original *)source;
    sl_recipe_release(original->recipe);
    free(original->stored);
    free(original);
}

// The species are the colours of the first frame.
static bool count_colors(Original *original, int populations[SL_MAX_SPECIES])
{
    if (!load(original, 0)) { return false; }
    for (int i = 0; i < original->header.count; i++) {
        const Stored *stored = &original->stored[i];
        const int species = species_of(original, stored);
        if (!is_plausible(&original->header, stored) || species == SL_MAX_SPECIES) { return false; }
        if (species == original->color_count) { original->colors[original->color_count++] = color_of(stored); }
        populations[species]++;
    }
    return true;
}

static void write_species(uint32_t color, int population, SlBuffer *text)
{
    for (int i = 0; i < SL_COUNT_OF(NAMED_COLORS); i++) {
        if (NAMED_COLORS[i].color != color) { continue; }
        sl_buffer_printf(text, "particles %s %d\n", NAMED_COLORS[i].name, population);
        return;
    }
    sl_buffer_printf(text, "color rgb%06x %06x\nparticles rgb%06x %d\n", color, color, color, population);
}

static bool make_recipe(Original *original, const int populations[SL_MAX_SPECIES], SlError *err)
{
    SlBuffer text = {0}, messages = {0};
    sl_buffer_printf(&text, "window %d %d\n", original->header.width, original->header.height);
    for (int i = 0; i < original->color_count; i++) { write_species(original->colors[i], populations[i], &text); }
    const char *path = original->input->path.text;
    original->recipe = text.failed ? NULL : sl_recipe_parse(text.data, text.size, path, &messages);
    if (!original->recipe) { sl_fail(err, "%s", messages.data ? messages.data : "not enough memory for a recipe"); }
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    return original->recipe;
}

static bool read_header(const SlInputFile *input, Header *header)
{
    Stored first;
    return sl_input_file_read(input, 0, header, sizeof *header) && header->width >= 1 &&
           header->width <= SL_MAX_WORLD_SIDE && header->height >= 1 && header->height <= SL_MAX_WORLD_SIDE &&
           header->count >= 1 && header->count <= SL_MAX_PARTICLES &&
           sl_input_file_read(input, sizeof *header, &first, sizeof first) && is_plausible(header, &first);
}

static bool fail_as_foreign(const SlInputFile *input, SlError *err)
{
    return sl_fail(err, "%s: not a somelife recording%s", input->path.text, input->size ? "" : ": the file is empty");
}

static bool prepare(Original *original, SlError *err)
{
    const SlInputFile *input = original->input;
    if (!read_header(input, &original->header)) { return fail_as_foreign(input, err); }
    const uint64_t size = frame_size(&original->header), body = input->size - sizeof(Header);
    if (body < size) { return sl_fail(err, "%s: the recording ends early, before its first frame", input->path.text); }
    original->source.frame_count = (int64_t)(body / size);
    original->source.ends_early = body % size != 0;
    if (!sl_memory_check(2 * size, input->path.text, err)) { return false; }
    original->stored = malloc(size);
    if (!original->stored) { return sl_fail(err, "%s: not enough memory to read it", input->path.text); }
    int populations[SL_MAX_SPECIES] = {0};
    return count_colors(original, populations) ? make_recipe(original, populations, err) : fail_as_foreign(input, err);
}

SlFrameSource *sl_original_open(const SlInputFile *input, SlError *err)
{
    Original *original = malloc(sizeof *original);
    if (!original) {
        sl_fail(err, "%s: not enough memory to read it", input->path.text);
        return NULL;
    }
    *original =
        (Original){.source = {.read = read_frame, .last_exact = last_exact, .close = close_original}, .input = input};
    if (prepare(original, err)) { return &original->source; }
    close_original(&original->source);
    return NULL;
}
