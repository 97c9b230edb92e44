#include "recipe/colors.h"
#include "base/color.h"
#include <stdio.h>
#include <strings.h>

enum { PALETTE_COLORS = 8 };

// Tuned for a near-black background, on which a true black would vanish and a pure blue nearly so.
static const struct {
    const char *name;
    uint32_t color;
} builtin_colors[SL_BUILTIN_COLORS] = {
    {"red", 0xff3b3b},     {"green", 0x35e052}, {"blue", 0x3563ff},  {"yellow", 0xffe030},
    {"magenta", 0xf53de6}, {"cyan", 0x2ee6f0},  {"white", 0xf4f4f4}, {"black", 0x4c4c54},
};

// In the order of the choices of the `palette` command.
static const uint32_t palettes[][PALETTE_COLORS] = {
    {0}, // recipe
    // Apart in lightness and along blue to yellow, which is what red-green colour blindness leaves.
    {0xffb21e, 0x3f8cff, 0xf5f5f0, 0xc8461e, 0x8ce1ff, 0x8a7f8c, 0xfff27a, 0x5a3cdc}, // colorblind
    {0xff2e88, 0x19f0d2, 0xd4ff2a, 0x8f5bff, 0xff8c1a, 0x2aa8ff, 0xff9df2, 0x3dff6e}, // neon
    {0xffa8a8, 0xa3e8c0, 0xa6c1ff, 0xffe9a3, 0xd9b0ff, 0x9fe9ee, 0xffc59b, 0xe9e6df}, // pastel
    {0xff5a26, 0xffd25e, 0xc2264b, 0xfff3d6, 0xff9436, 0x8c3a8f, 0xe88a86, 0x9c5a33}, // ember
    {0x22d3c5, 0x2f6df0, 0xe2fbff, 0xff8672, 0x7cc4ff, 0x148a8f, 0xa4f5b8, 0x8b7bf2}, // ocean
    {0x63c74d, 0xe8c15a, 0x1f8f6b, 0xd9683b, 0xd3f09a, 0x9a6d48, 0xc5577f, 0xf2ead3}, // forest
};

static uint32_t blend(uint32_t a, uint32_t b) { return sl_blend_colors(a & 0xfefefe, b & 0xfefefe, 128); }

// Past the palette's end, each lap blends its colours with those further along; late laps lean less, or they would
// repeat.
static uint32_t palette_color(int palette, int index)
{
    const uint32_t *colors = palettes[palette];
    const int lap = index / PALETTE_COLORS;
    const uint32_t own = colors[index % PALETTE_COLORS], mixed = blend(own, colors[(index + lap) % PALETTE_COLORS]);
    return lap == 0 ? own : lap < PALETTE_COLORS / 2 ? mixed : blend(own, mixed);
}

SlSpecies sl_default_species(int index)
{
    enum { NEON = 2 };
    SlSpecies species = {.friction = -1};
    if (index < SL_BUILTIN_COLORS) {
        snprintf(species.name, sizeof species.name, "%s", builtin_colors[index].name);
        species.color = builtin_colors[index].color;
    } else {
        snprintf(species.name, sizeof species.name, "kind%d", index + 1);
        species.color = palette_color(NEON, index - SL_BUILTIN_COLORS);
    }
    return species;
}

bool sl_find_builtin_species(const char *name, SlSpecies *species)
{
    for (int i = 0; i < SL_BUILTIN_COLORS; i++) {
        if (strcasecmp(builtin_colors[i].name, name) != 0) { continue; }
        *species = sl_default_species(i);
        return true;
    }
    return false;
}

uint32_t sl_recipe_color_in(const SlRecipe *recipe, int species, int palette)
{
    return palette == 0 ? recipe->species[species].color : palette_color(palette, species);
}

uint32_t sl_recipe_species_color(const SlRecipe *recipe, int species)
{
    return sl_recipe_color_in(recipe, species, recipe->look.palette);
}
