// A recipe: a document, and the plain data that it means. Once shared, it is immutable: edit a copy, through edit.h.
#pragma once
#include "life/particles.h"
#include "life/physics.h"
#include "platform/file.h"
#include "recipe/creatures.h"
#include "recipe/document.h"
#include "recipe/inputs.h"
#include "recipe/look.h"
#include "sand/sand.h"

enum {
    SL_MAX_RECIPE_BYTES = 16 << 20, // a materials file's too
    SL_MAX_RECIPE_FILES = 32,       // materials files and pictures that one recipe names
    SL_MAX_IMAGE_BYTES = 128 << 20,
    SL_MAX_IMAGE_SIDE = 8192,
    SL_MAX_MEETS = 4096, // one with `any` counts once for each material that there can be
    SL_ANY_MATERIAL = -1,
    SL_MAX_SENSES = 256,
    SL_MAX_SENSE_RANGE = 1024, // pixels
};

typedef struct SlSpecies {
    char name[SL_NAME_SIZE]; // lower case
    uint32_t color;          // 0xRRGGBB
    float friction;          // negative where the recipe's general one holds
    float stir;
    float energy, burn; // at the start, or 0 where it has none; and spent each step
    float push, wander, fall;
    int gene_numbers[SL_MAX_TRAITS]; // by slot: 1 + the place of its gene in the recipe's, or 0
} SlSpecies;

typedef struct SlPlacement {
    int species, count;
    SlShape shape;
} SlPlacement;

// A decoded `picture` or `cells` file, fitted to the grid.
typedef struct SlCellImage {
    int columns, rows;        // the grid's
    const uint8_t *materials; // ids that exist
    const uint8_t *shades;    // with `states`, NULL for a `picture`
    const uint8_t *states;
} SlCellImage;

// One `fill`, `picture` or `cells` line. They apply in order, and like a fill an image covers only empty cells.
typedef struct SlCellSource {
    SlFill fill;
    const SlCellImage *image; // NULL for a fill
} SlCellSource;

typedef struct SlFan {
    float vx, vy; // pixels a step
    SlShape shape;
} SlFan;

typedef struct SlDrag {
    int species, material;
    float drag;
} SlDrag;

typedef struct SlSense {
    int species, material;
    float range, peak;
} SlSense;

typedef struct SlMeet {
    int species, material; // the second may be SL_ANY_MATERIAL
    float chance;
    SlActions actions;
} SlMeet;

typedef enum SlColoring {
    SL_COLOR_BY_SPECIES,
    SL_COLOR_BY_SPEED,
    SL_COLOR_BY_ENERGY,
    SL_COLOR_BY_AGE,
    SL_COLOR_BY_TRAIT
} SlColoring;

// How a world is drawn. It never affects a step.
typedef struct SlLook {
    float radius; // of a particle, in pixels
    float glow;   // 0 to 1; negative leaves it to the renderer
    float trails; // 0 to 1: 0 is none, 1 is the longest
    SlQuality quality;
    SlLighting lighting;
    SlStyle styles[SL_MAX_SPECIES];
    SlColoring coloring;
    SlTrait trait;             // for SL_COLOR_BY_TRAIT; otherwise all 0
    int palette;               // for sl_palette_name; 0 is the recipe's own colours
    bool show_wind, show_heat; // at most one
} SlLook;

// The files that a recipe was read with, and what was decoded from them. Copies of a recipe share it.
typedef struct SlRecipeFiles SlRecipeFiles;

// The lists of a recipe, each in file order: the type, and the names of the items, of their count, and of the two as an
// array. Of drags, genes and bonds there is at most one for a subject.
#define SL_RECIPE_LISTS(LIST)                                                                                          \
    LIST(SlRule, rules, rule_count, rule_list)                                                                         \
    LIST(SlPlacement, placements, placement_count, placement_list)                                                     \
    LIST(SlCellSource, layers, layer_count, layer_list)                                                                \
    LIST(SlFill, pours, pour_count, pour_list)                                                                         \
    LIST(SlHeater, heats, heat_count, heat_list)                                                                       \
    LIST(SlHeater, heaters, heater_count, heater_list)                                                                 \
    LIST(SlFan, fans, fan_count, fan_list)                                                                             \
    LIST(SlDrag, drags, drag_count, drag_list)                                                                         \
    LIST(SlSense, senses, sense_count, sense_list)                                                                     \
    LIST(SlMeet, meets, meet_count, meet_list)                                                                         \
    LIST(SlTrigger, triggers, trigger_count, trigger_list)                                                             \
    LIST(SlGene, genes, gene_count, gene_list)                                                                         \
    LIST(SlBond, bonds, bond_count, bond_list)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define SL_DECLARE_LIST(type, items, count, list)                                                                      \
    union {                                                                                                            \
        SL_ARRAY(type) list;                                                                                           \
        struct {                                                                                                       \
            __typeof__(type) *items;                                                                                   \
            int count;                                                                                                 \
        };                                                                                                             \
    };
// NOLINTEND(bugprone-macro-parentheses)

typedef struct SlRecipe {
    SlRefCount ref_count;
    SlDocument document;   // all the rest follows from it and the files that it names
    char description[160]; // the first comment line, if one opens the file

    bool is_original; // it says nothing that the first SomeLife program could not read

    int width, height;
    bool has_seed;
    uint64_t seed;
    bool wrap;
    SlForceLaw law;
    float core, friction;
    SlSpecies species[SL_MAX_SPECIES]; // those in use, in order of first mention
    int species_count;
    int capacity;                  // 0 where the default holds
    SlTrait traits[SL_MAX_TRAITS]; // those that any species has a gene for, by slot
    int trait_count;

    int cell;          // pixels a side; the default is filled in
    int columns, rows; // the grid covers the world, so its last cells may overhang
    float ambient;     // degrees Celsius
    bool is_from_above;
    const SlBuffer *start; // the file of a `start` line, or NULL
    const SlMaterials *materials;
    SlRecipeFiles *files;
    SlLook look;

    SL_RECIPE_LISTS(SL_DECLARE_LIST)
} SlRecipe;

// Each returns a recipe to release, or NULL. Every error and warning is added to `messages` as a `file:line:` line.
SlRecipe *sl_recipe_load(const char *path, SlBuffer *messages);
// Also replaces `inputs` with the files that it read or looked for, even if it fails.
SlRecipe *sl_recipe_load_noting(const char *path, SlInputs *inputs, SlBuffer *messages);
// `path` names the text in messages, and the files that it mentions are found beside that, or among the bundled ones.
SlRecipe *sl_recipe_parse(const char *text, size_t size, const char *path, SlBuffer *messages);
SlRecipe *sl_recipe_copy(const SlRecipe *recipe); // NULL without memory
const SlRecipe *sl_recipe_retain(const SlRecipe *recipe);
void sl_recipe_release(const SlRecipe *recipe); // Accepts NULL.

// These three write the recipe's document byte for byte, but for the name of a file that would lead astray.
// Text that pastes back as the same recipe: it names bundled files by their bare names, and others by their paths.
void sl_recipe_write(const SlRecipe *recipe, SlBuffer *text);
// Text that loads back as the same recipe. A file keeps its name, or has its bare one, where that leads to the same
// bytes. Otherwise it has its absolute path, or, from an unpacked recipe, is written beside `path` under a new name.
bool sl_recipe_save(const SlRecipe *recipe, const char *path, SlError *err);
// The text with every file that it needs, the built-in materials included. Unpacking reads no file and trusts nothing.
void sl_recipe_pack(const SlRecipe *recipe, SlBuffer *bytes);
SlRecipe *sl_recipe_unpack(const void *bytes, size_t size, SlError *err);
// The path of each file that was read for it, its own included, or that would be if it existed; NULL past the last.
const char *sl_recipe_input(const SlRecipe *recipe, int index);
const SlInputs *sl_recipe_inputs(const SlRecipe *recipe);
const char *sl_recipe_path(const SlRecipe *recipe); // its own file, or NULL
// Never 0. A recipe shares it with its edits, and with no other that was read.
uint64_t sl_recipe_lineage(const SlRecipe *recipe);

// The bytes that a recipe holds. Recipes with the same `files` hold the `shared` ones once between them.
typedef struct SlRecipeMemory {
    size_t own, shared;
} SlRecipeMemory;
SlRecipeMemory sl_recipe_memory(const SlRecipe *recipe);

// A recipe in SomeLife's four commands may have been made for the curve of that program and not of its manual.
// Where the two differ much, returns true and gives a line that says so.
bool sl_recipe_has_two_meanings(const SlRecipe *recipe, SlError *notice);

SlPhysics sl_recipe_physics(const SlRecipe *recipe);                  // borrows the rules
int sl_recipe_find_species(const SlRecipe *recipe, const char *name); // or -1
int sl_recipe_particle_count(const SlRecipe *recipe);                 // at the start
SlColumnSet sl_recipe_columns(const SlRecipe *recipe);                // the optional ones that its particles have
int sl_recipe_capacity(const SlRecipe *recipe); // where births stop; may be below the count at the start
uint32_t sl_recipe_species_color(const SlRecipe *recipe, int species);         // with the look's palette applied
uint32_t sl_recipe_color_in(const SlRecipe *recipe, int species, int palette); // with another
bool sl_recipe_can_color(const SlRecipe *recipe, const SlLook *look);          // some particle has what the look shows
const char *sl_palette_name(int palette);                                      // NULL past the last
const char *sl_law_name(SlForceLaw law);
