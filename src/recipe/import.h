// Other programs' presets, and pictures, as recipes. docs/importing.md gives the conversions.
#pragma once
#include "recipe/recipe.h"

typedef enum SlImport {
    SL_NOT_IMPORTABLE, // nothing was added to the text or the messages
    SL_IMPORT_FAILED,  // it is of such a kind, and `messages` says what is wrong with it
    SL_IMPORTED,       // `messages` has a line if something could not be carried over
} SlImport;

// Each adds a recipe's text to `text`. `name` is for messages.
SlImport sl_import_text(const char *preset, size_t size, const char *name, SlBuffer *text, SlBuffer *messages);
SlImport sl_import_file(const char *path, SlBuffer *text, SlBuffer *messages);
void sl_explain_no_preset(const char *path, SlBuffer *messages); // for a file that is SL_NOT_IMPORTABLE

// Loads a recipe, a preset or a picture, and tells of any other file what it is and what to do. An imported recipe has
// no file of its own. Returns a recipe to release, or NULL.
SlRecipe *sl_recipe_open(const char *path, SlBuffer *messages);
