// The files behind a recipe. Private to this folder.
#pragma once
#include "recipe/recipe.h"

typedef enum SlFileKind { SL_FILE_MATERIALS, SL_FILE_PICTURE, SL_FILE_CELLS } SlFileKind;

typedef struct SlRecipeFile {
    SlFileKind kind;
    int line;   // of the recipe, that named it
    char *path; // absolute; only a name in an unpacked recipe
    SlBuffer bytes;
    SlCellImage image; // its planes are one block from malloc
} SlRecipeFile;

struct SlRecipeFiles {
    SlOwners owners;
    bool unpacked;
    char *recipe_path; // NULL unless the recipe was read from a file
    // The built-in materials, then each file in the order in which the recipe names them.
    SlRecipeFile list[1 + SL_MAX_RECIPE_FILES];
    int count;
    int named; // with those that were refused, so that the limit bounds the work
    SlMaterials *materials;
};

SlRecipeFiles *sl_files_create(void); // NULL without memory
void sl_files_release(SlRecipeFiles *files);
// Adds a file from disk or, if `pack` is not NULL, the next one in there. Its materials are read at once.
// Returns NULL with a line in `err` for each error.
SlRecipeFile *sl_files_add(SlRecipeFiles *files, SlFileKind kind, const char *path, SlReader *pack, SlError *err);

// The recipe's text, naming files->list[i] as names[i].
void sl_recipe_write_naming(const SlRecipe *recipe, const char *const *names, SlBuffer *text);
