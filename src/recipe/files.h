// The files behind a recipe. Private to this folder.
#pragma once
#include "recipe/recipe.h"

typedef struct SlRecipeFile {
    SlFileKind kind;
    int line;                 // of the recipe, that named it when it was read
    char *name;               // as that line has it
    char *path;               // absolute; only a bare name if it is stored
    bool is_stored;           // it came out of a recording
    uint64_t known_materials; // a bit for each that exists once it is read
    SlBuffer bytes;
    SlCellImage image; // its planes are one block from malloc
} SlRecipeFile;

struct SlRecipeFiles {
    SlRefCount ref_count;
    uint64_t lineage;
    SlPath origin; // names the text in messages; the files that it names lie beside that
    bool is_from_file, is_pasted;
    bool keeps_usual_cell; // it is of a stored world that had that one, whatever its images call for
    bool is_from_above;    // the materials were compiled for that view
    SlDocument as_read;    // before any edit
    SlInputs inputs;
    // The built-in materials, then each file in the order in which the recipe names them.
    SlRecipeFile list[1 + SL_MAX_RECIPE_FILES];
    int count;
    int named; // with those that were refused, so that the limit bounds the work
    SlMaterials *materials;
};

// Where the bytes of a named file come from, ahead of the disk. Each may be NULL.
typedef struct SlFileSource {
    SlReader *pack;               // holds them all, in order
    const SlRecipeFiles *earlier; // of the recipe before an edit
    const char *given_name;       // of a file that is in memory alone
    const SlBuffer *given;
    bool reviews; // with `earlier`: someone hears the warnings about values that cannot act as written
} SlFileSource;

// A file lies beside the recipe at `origin`. A bare name that is not there may be a bundled file's, and in pasted text,
// which has no folder of its own, a bundled file comes first.
SlPath sl_files_locate(const char *origin, bool is_pasted, const char *name);
// Whether `path` holds the very bytes of `file`.
bool sl_files_has_copy_at(const SlRecipeFile *file, const char *path);
bool sl_files_is_bundled(const SlRecipeFile *file); // by its name and its bytes

// These two return NULL without memory.
SlRecipeFiles *sl_files_create(const char *origin);
SlRecipeFiles *sl_files_create_after(const SlRecipeFiles *earlier); // with its origin and its past, and no file yet
void sl_files_release(SlRecipeFiles *files);
size_t sl_files_memory(const SlRecipeFiles *files);
// Adds a file; the first must be the built-in materials, which need no name. Materials are read at once.
// Returns NULL with a line in `err` for each error.
SlRecipeFile *sl_files_add(SlRecipeFiles *files, SlFileKind kind, const char *name, SlFileSource source, SlError *err);
// Whether the document names just these files, in their order.
bool sl_files_serve(const SlRecipeFiles *files, const SlDocument *document);
