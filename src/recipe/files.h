// The files behind a recipe. Private to this folder.
#pragma once
#include "recipe/recipe.h"

typedef enum SlFileKind { SL_FILE_MATERIALS, SL_FILE_PICTURE, SL_FILE_CELLS } SlFileKind;

typedef struct SlRecipeFile {
    SlFileKind kind;
    int line;          // of the recipe, that named it
    char *path;        // absolute; only a name in an unpacked recipe
    char *passed_over; // for a bundled file: the place beside the recipe where one of its name would win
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

// Where a recipe's text came from, and so where the files that it names are.
typedef struct SlOrigin {
    const char *path; // names the text in messages
    SlReader *pack;   // holds the files, or is NULL for the disk
    bool is_pasted;
} SlOrigin;

// A file lies beside the recipe. A bare name that is not there may be a bundled file's, and in pasted text, which has
// no folder of its own, a bundled file comes first.
SlPath sl_files_locate(const SlOrigin *origin, const char *name);
// Whether `path` holds the very bytes of `file`.
bool sl_files_has_copy_at(const SlRecipeFile *file, const char *path);
bool sl_files_is_bundled(const SlRecipeFile *file); // by its name and its bytes

SlRecipeFiles *sl_files_create(void); // NULL without memory
void sl_files_release(SlRecipeFiles *files);
size_t sl_files_memory(const SlRecipeFiles *files);
// Adds a file from disk or, if `pack` is not NULL, the next one in there. Its materials are read at once.
// Returns NULL with a line in `err` for each error.
SlRecipeFile *sl_files_add(SlRecipeFiles *files, SlFileKind kind, const char *path, SlReader *pack, SlError *err);

// The recipe's text, naming files->list[i] as names[i].
void sl_recipe_write_naming(const SlRecipe *recipe, const char *const *names, SlBuffer *text);
