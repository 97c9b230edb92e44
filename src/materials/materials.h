// The materials of a world: read from JSON, then immutable. Pure: the caller reads the files.
#pragma once
#include "base/common.h"
#include "containers/buffer.h"

enum { SL_MAX_MATERIALS = 64, SL_TINTS = 16, SL_DESCRIPTION_SIZE = 128 };
enum { SL_COLDEST = -273, SL_HOTTEST = 3000, SL_USUAL_AMBIENT = 20 }; // degrees Celsius

// Ids are sandspiel's, where 10 is unused. Materials that users add follow SL_MUD.
enum {
    SL_EMPTY,
    SL_WALL,
    SL_SAND,
    SL_WATER,
    SL_GAS,
    SL_CLONER,
    SL_FIRE,
    SL_WOOD,
    SL_LAVA,
    SL_ICE,
    SL_PLANT = 11,
    SL_ACID,
    SL_STONE,
    SL_DUST,
    SL_MITE,
    SL_OIL,
    SL_ROCKET,
    SL_FUNGUS,
    SL_SEED,
    SL_STEAM,
    SL_MUD,
};

// What the rest of the program needs to know of a material.
typedef struct SlMaterialInfo {
    char name[SL_NAME_SIZE];  // lower case
    uint32_t color;           // 0xRRGGBB: its swatch, and what `picture` matches
    uint32_t tints[SL_TINTS]; // 0xRRGGBB under a top byte of glow. A cell shows one of these; see sl_sand_picture
    float shimmer;            // 0 to 1: how much a renderer lets its brightness ripple with time
    float opacity;            // the share of light that it stops in a pixel
    float drag;               // the share of its speed that a particle loses a step in it; 1 is solid
    float harm;               // the chance a step that it kills a particle that meets it
    bool fixed;               // stays where it is put, unless a gale tears it loose
    bool is_switch;           // a particle that meets it presses it, by sl_sand_put of the same material
    bool is_extra;            // built in since release 1.0, so no picture or file of that time can have meant it

    char description[SL_DESCRIPTION_SIZE]; // one line, or empty
    char group[SL_NAME_SIZE];              // its heading in the palette, or empty
} SlMaterialInfo;

typedef struct SlMaterials SlMaterials;

// A materials file's text, with a NUL after it. `name` is for messages.
typedef struct SlMaterialsFile {
    const char *name, *text;
    size_t size;
} SlMaterialsFile;

// Returns materials to destroy that hold only empty and wall, or NULL without memory.
SlMaterials *sl_materials_create(void);
// Adds to or changes what the files before it said. A failure may leave some of that done, and `err` then
// has a line for each error.
bool sl_materials_read(SlMaterials *materials, const SlMaterialsFile *file, SlError *err);
void sl_materials_see_from_above(SlMaterials *materials); // before they are compiled: nothing falls, runs or rises
// Call once, after the last file. Until then only the materials' names and colours are settled.
void sl_materials_compile(SlMaterials *materials);
// Adds a line, starting with `path`, for each value of compiled materials that cannot act as it was written.
void sl_materials_add_warnings(const SlMaterials *materials, const char *path, SlBuffer *messages);
void sl_materials_destroy(SlMaterials *materials); // Accepts NULL.
size_t sl_materials_memory(void);                  // the bytes that any materials hold
// NULL for an id from 0 to SL_MAX_MATERIALS - 1 that no material has.
const SlMaterialInfo *sl_materials_info(const SlMaterials *materials, int id);
// The id, in any letter case, or -1.
int sl_materials_find(const SlMaterials *materials, const char *name);
// Covers all that affects steps, and nothing of the look.
uint64_t sl_materials_hash(const SlMaterials *materials);
