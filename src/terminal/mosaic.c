#include "terminal/mosaic.h"
#include "base/color.h"
#include "base/hash.h"
#include "frame/creatures.h"
#include "frame/heat_look.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SKY_TOP = 0x090c1a,
    SKY_BOTTOM = 0x1a1a30,
    SKY_FLAT = 0x121212, // fewer colours would turn the gradient into stripes
    SMOKE = 0x8a8ea0,
    WHITE = 0xffffff,
    FAINTEST = 120, // of 256: how strongly the least that a pixel can hold still shows
    GLOW_REACH = 3,
    PARTICLE_GLOW = 90,
    RARITY_STRIDE = 13, // every so many cells are counted to learn which materials are rare
};

SlViewport sl_viewport_fit(const SlRecipe *recipe, SlArea area)
{
    const double scale = fmin((double)area.columns / recipe->width, 2.0 * area.rows / recipe->height);
    const int width = SL_MAX((int)lround(recipe->width * scale), 1);
    const int rows = SL_MAX((int)lround(recipe->height * scale / 2), 1);
    return (SlViewport){
        {area.left + (area.columns - width) / 2, area.top + (area.rows - rows) / 2, width, rows}, width, 2 * rows};
}

static char group_symbol(const char *group)
{
    static const struct {
        const char *group;
        char symbol;
    } SYMBOLS[] = {{"life", '*'},  {"liquids", '~'}, {"powders", ':'},
                   {"gases", '"'}, {"solids", '@'},  {"machines", '&'}};
    for (int i = 0; i < SL_COUNT_OF(SYMBOLS); i++) {
        if (strcmp(group, SYMBOLS[i].group) == 0) { return SYMBOLS[i].symbol; }
    }
    return '0';
}

char sl_material_symbol(const SlMaterials *materials, int material)
{
    static const char SYMBOLS[] = {
        [SL_EMPTY] = ' ', [SL_WALL] = '#',  [SL_SAND] = ':', [SL_WATER] = '~', [SL_GAS] = '\'',   [SL_CLONER] = '&',
        [SL_FIRE] = '^',  [SL_WOOD] = '=',  [SL_LAVA] = '$', [SL_ICE] = '/',   [SL_PLANT] = '*',  [SL_ACID] = '!',
        [SL_STONE] = '@', [SL_DUST] = '.',  [SL_MITE] = ',', [SL_OIL] = '-',   [SL_ROCKET] = '|', [SL_FUNGUS] = '?',
        [SL_SEED] = ';',  [SL_STEAM] = '"', [SL_MUD] = '%'};
    return material < SL_COUNT_OF(SYMBOLS) && SYMBOLS[material]
               ? SYMBOLS[material]
               : group_symbol(sl_materials_info(materials, material)->group);
}

uint32_t sl_visible_ink(uint32_t color) { return color & 0x808080 ? color : sl_blend_colors(color, WHITE, 64); }

uint32_t sl_species_ink(const SlRecipe *recipe, int species)
{
    return sl_visible_ink(sl_recipe_species_color(recipe, species));
}

void sl_mosaic_free(SlMosaic *picture)
{
    sl_frame_release(picture->frame);
    free(picture->ground);
    free(picture->pixels);
    free(picture->crowds);
    free(picture->shades);
    *picture = (SlMosaic){0};
}

static uint32_t sky_color(const SlMosaic *picture, int y, SlTerminalStyle style)
{
    if (style.colors != SL_COLORS_TRUE) { return SKY_FLAT; }
    return sl_blend_colors(SKY_TOP, SKY_BOTTOM, 256 * (y & ~1) / picture->viewport.height);
}

// The cells under one pixel, along one axis. There is always at least one.
typedef struct Span {
    int first, end;
} Span;

static Span span_of(int pixel, int pixels, int world_size, int cell_size)
{
    const int divisor = pixels * cell_size, first = pixel * world_size / divisor;
    const int end = pixel + 1 == pixels ? sl_divide_up(world_size, cell_size) : (pixel + 1) * world_size / divisor;
    return (Span){first, SL_MAX(end, first + 1)};
}

// What one pixel shows of its cells.
typedef struct Sample {
    int cell;  // an index into the planes
    int count; // of the cells that are not empty
} Sample;

// The rarest material that has enough cells here to be a line, and not a speck, is shown. So a thin wall stays
// visible in a lake as well as in the air.
static Sample sample_block(const SlFrameCells *cells, Span across, Span down, const int *frequencies)
{
    int counts[SL_MAX_MATERIALS], examples[SL_MAX_MATERIALS], total = 0;
    uint64_t seen = 0;
    for (int row = down.first; row < down.end; row++) {
        for (int cell = row * cells->columns + across.first; cell < row * cells->columns + across.end; cell++) {
            const int material = cells->materials[cell];
            if (material == SL_EMPTY) { continue; }
            if (!(seen >> material & 1)) {
                seen |= UINT64_C(1) << material;
                counts[material] = 0;
                examples[material] = cell;
            }
            counts[material]++;
            total++;
        }
    }
    const int line = SL_MIN(across.end - across.first, down.end - down.first);
    int best = -1;
    for (; seen; seen &= seen - 1) {
        const int material = __builtin_ctzll(seen);
        const int lead = best < 0 ? 1 : SL_MIN(counts[material], line) - SL_MIN(counts[best], line);
        if (lead > 0 || (lead == 0 && frequencies[material] < frequencies[best])) { best = material; }
    }
    return (Sample){best < 0 ? 0 : examples[best], total};
}

static SlPixel shade_block(const SlFrame *frame, const SlHeatLook *heat, Span across, Span down, Sample sample,
                           uint32_t sky)
{
    const SlFrameCells *cells = frame->cells;
    const int smoke = cells->smoke[(down.first >> SL_AIR_SHIFT) * cells->air_columns + (across.first >> SL_AIR_SHIFT)];
    const uint32_t behind = sl_blend_colors(sky, SMOKE, smoke / 16 * 4);
    if (sample.count == 0) { return (SlPixel){behind, ' ', 0}; }
    const int material = cells->materials[sample.cell], area = (across.end - across.first) * (down.end - down.first);
    const uint32_t own = sl_materials_info(frame->recipe->materials, material)->tints[cells->tints[sample.cell]];
    const uint32_t tint = cells->heat ? sl_heated_tint(heat, own, cells->heat[sample.cell]) : own;
    // In a few steps only, so that a grain more or less seldom has to be sent.
    const int strength = FAINTEST + (256 - FAINTEST) * SL_MIN(5 * sample.count / area, 4) / 4;
    return (SlPixel){sl_blend_colors(behind, tint & WHITE, strength),
                     sl_material_symbol(frame->recipe->materials, material), (uint8_t)(tint >> 24)};
}

static void paint_ground(SlMosaic *picture, SlTerminalStyle style)
{
    const SlFrame *frame = picture->frame;
    const SlRecipe *recipe = frame->recipe;
    const SlFrameCells *cells = frame->cells;
    const int width = picture->viewport.width, height = picture->viewport.height;
    int frequencies[SL_MAX_MATERIALS] = {0}, count = 0;
    const int area = cells ? cells->columns * cells->rows : 0;
    for (int i = 0; i < area; i += RARITY_STRIDE) { frequencies[cells->materials[i]]++; }
    for (int i = 0; i < area; i++) { count += cells->materials[i] != SL_EMPTY; }
    picture->cell_count = count;
    const SlHeatLook heat = sl_heat_look(recipe->look.show_heat);
    for (int y = 0; y < height; y++) {
        const uint32_t sky = sky_color(picture, y, style);
        const Span down = span_of(y, height, recipe->height, recipe->cell);
        for (int x = 0; x < width; x++) {
            const Span across = span_of(x, width, recipe->width, recipe->cell);
            picture->ground[y * width + x] =
                cells ? shade_block(frame, &heat, across, down, sample_block(cells, across, down, frequencies), sky)
                      : (SlPixel){sky, ' ', 0};
        }
    }
}

// Returns whether any particle is in another pixel than before, or has another shade.
static bool count_crowds(SlMosaic *picture)
{
    const SlParticles *particles = &picture->frame->particles;
    const SlRecipe *recipe = picture->frame->recipe;
    const int width = picture->viewport.width, height = picture->viewport.height, kinds = recipe->species_count;
    if (particles->count == 0 && picture->crowd_hash == 0) { return false; }
    const float scale_x = (float)width / (float)recipe->width, scale_y = (float)height / (float)recipe->height;
    memset(picture->crowds, 0, (size_t)(width * height * kinds) * sizeof *picture->crowds);
    uint8_t *shades = sl_look_has_shades(recipe, &recipe->look) ? malloc((size_t)particles->count + 1) : NULL;
    if (shades) { sl_frame_shades(picture->frame, &recipe->look, shades); }
    uint64_t hash = 0;
    for (int i = 0; i < particles->count; i++) {
        const int x = (int)(particles->x[i] * scale_x), y = (int)(particles->y[i] * scale_y);
        const int slot = (SL_MIN(y, height - 1) * width + SL_MIN(x, width - 1)) * kinds + particles->species[i];
        picture->crowds[slot]++;
        picture->shades[slot] = shades ? shades[i] : 0;
        hash += sl_hash_word(picture->shades[slot], (uint64_t)slot);
    }
    free(shades);
    const bool moved = hash != picture->crowd_hash;
    picture->crowd_hash = hash;
    return moved;
}

// A pixel takes the colour of its commonest species, and is brighter the more crowded it is beside the others.
static void paint_particles(const SlMosaic *picture)
{
    const SlRecipe *recipe = picture->frame->recipe;
    const int area = picture->viewport.width * picture->viewport.height, kinds = recipe->species_count;
    const int64_t population = picture->frame->particles.count;
    uint32_t inks[SL_MAX_SPECIES];
    for (int i = 0; i < kinds; i++) { inks[i] = sl_species_ink(recipe, i); }
    const int64_t crowded = 1 + 3 * population / area;
    const bool has_shades = sl_look_has_shades(recipe, &recipe->look);
    const int faintest = crowded > 2 ? FAINTEST / 2 : FAINTEST;
    for (int pixel = 0; population > 0 && pixel < area; pixel++) {
        const uint32_t *crowd = picture->crowds + pixel * kinds;
        int commonest = 0;
        int64_t total = 0;
        for (int i = 0; i < kinds; i++) {
            total += crowd[i];
            commonest = crowd[i] > crowd[commonest] ? i : commonest;
        }
        if (total == 0) { continue; }
        const int strength = faintest + (256 - faintest) * (int)SL_MIN(4 * total / crowded, 4) / 4;
        const int letter = (unsigned char)recipe->species[commonest].name[0];
        const int shade = picture->shades[pixel * kinds + commonest];
        const uint32_t ink =
            has_shades ? sl_visible_ink(sl_shade_color(recipe, &recipe->look, commonest, shade)) : inks[commonest];
        SlPixel *under = &picture->pixels[pixel];
        *under =
            (SlPixel){sl_blend_colors(under->color, ink, strength), (char)(total > crowded ? toupper(letter) : letter),
                      population * 16 < area ? PARTICLE_GLOW : 0};
    }
}

// Fire, lava and lone particles light what is near them.
static void cast_glow(const SlMosaic *picture)
{
    const int width = picture->viewport.width, height = picture->viewport.height;
    for (int pixel = 0; pixel < width * height; pixel++) {
        const SlPixel light = picture->pixels[pixel];
        if (light.glow == 0) { continue; }
        const int x = pixel % width, y = pixel / width;
        for (int to_y = SL_MAX(y - GLOW_REACH, 0); to_y <= SL_MIN(y + GLOW_REACH, height - 1); to_y++) {
            for (int to_x = SL_MAX(x - GLOW_REACH, 0); to_x <= SL_MIN(x + GLOW_REACH, width - 1); to_x++) {
                SlPixel *lit = &picture->pixels[to_y * width + to_x];
                const int distance_squared = (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y);
                const int share = light.glow / (1 + 3 * distance_squared) - 3;
                if (lit->glow == 0 && share > 0) { lit->color = sl_blend_colors(lit->color, light.color, share); }
            }
        }
    }
}

static bool allocate(SlMosaic *picture, const SlRecipe *recipe, SlViewport viewport)
{
    const size_t area = (size_t)viewport.width * (size_t)viewport.height;
    sl_mosaic_free(picture);
    picture->ground = calloc(area, sizeof *picture->ground);
    picture->pixels = calloc(area, sizeof *picture->pixels);
    picture->crowds = calloc(area * (size_t)SL_MAX(recipe->species_count, 1), sizeof *picture->crowds);
    picture->shades = calloc(area, (size_t)SL_MAX(recipe->species_count, 1));
    if (!picture->ground || !picture->pixels || !picture->crowds || !picture->shades) {
        sl_mosaic_free(picture);
        return false;
    }
    picture->viewport = viewport;
    return true;
}

bool sl_mosaic_update(SlMosaic *picture, const SlFrame *frame, SlViewport viewport, SlTerminalStyle style)
{
    const SlFrame *old = picture->frame;
    const bool is_new =
        !old || old->recipe != frame->recipe || memcmp(&viewport, &picture->viewport, sizeof viewport) != 0;
    if (!is_new && old == frame) { return false; }
    const bool ground_changed = is_new || old->cells != frame->cells;
    if (is_new && !allocate(picture, frame->recipe, viewport)) { return true; }
    sl_frame_release(picture->frame);
    picture->frame = sl_frame_retain(frame);
    if (ground_changed) { paint_ground(picture, style); }
    if (!count_crowds(picture) && !ground_changed) { return false; }
    memcpy(picture->pixels, picture->ground, (size_t)(viewport.width * viewport.height) * sizeof *picture->pixels);
    paint_particles(picture);
    if (style.colors == SL_COLORS_TRUE) { cast_glow(picture); }
    return true;
}

static SlPixel marked_pixel(const SlMosaic *picture, const SlMarker *marker, int x, int y)
{
    SlPixel pixel = picture->pixels[y * picture->viewport.width + x];
    if (!marker) { return pixel; }
    const int distance_squared = (x - marker->x) * (x - marker->x) + (y - marker->y) * (y - marker->y);
    if (distance_squared == 0) { return (SlPixel){sl_blend_colors(marker->color, WHITE, 176), '+', 0}; }
    if (4 * distance_squared <= marker->diameter * marker->diameter) {
        pixel.color = sl_blend_colors(pixel.color, marker->color, 96);
    }
    return pixel;
}

void sl_mosaic_draw(const SlMosaic *picture, const SlMarker *marker, const SlCanvas *canvas)
{
    const SlArea area = picture->viewport.area;
    const bool has_blocks = sl_style_has_blocks(canvas->style);
    for (int row = 0; row < area.rows; row++) {
        SlTile *tiles = canvas->tiles + (area.top + row) * canvas->columns + area.left;
        for (int x = 0; x < area.columns; x++) {
            const SlPixel upper = marked_pixel(picture, marker, x, 2 * row);
            const SlPixel lower = marked_pixel(picture, marker, x, 2 * row + 1);
            const SlPixel shown = upper.symbol == ' ' || lower.symbol == '+' ? lower : upper;
            tiles[x] = has_blocks ? (SlTile){SL_UPPER_HALF, upper.color, lower.color}
                                  : (SlTile){shown.symbol, shown.color, SKY_FLAT};
        }
    }
}
