// Lines made and changed from the language's table, for forms. The edits are like those of edit.h.
#pragma once
#include "recipe/recipe.h"

// What a new line should be about, where its command leaves a choice.
typedef struct SlLineHints {
    const SlRecipe *recipe;
    int species; // or -1
    int material;
    SlBox place;
    const char *file;
} SlLineHints;

// Adds the phrase's name, and a sensible value for each argument that it needs.
void sl_write_usual_phrase(const SlLineHints *hints, const SlPhrase *phrase, SlBuffer *text);
void sl_write_usual_word(const SlLineHints *hints, const SlPhrase *phrase, const SlArgument *argument, SlBuffer *text);

// `line` with `text` in the place of a word and of the arguments that it has as a choice; or after them.
const SlLine *sl_line_with_phrase(const SlLine *line, int word, const char *text);
const SlLine *sl_line_with_phrase_after(const SlLine *line, int word, const char *text);

// The first of a command's own arguments of that kind, or -1.
int sl_phrase_find_kind(const SlPhrase *phrase, SlArgumentKind kind);
int sl_phrase_find_shape(const SlPhrase *phrase);
double sl_recipe_word_number(const SlRecipe *recipe, const SlWord *word); // also of a $NAME

// These take over the line that they are given, and return the index that it has afterwards, or -1.
int sl_recipe_add_line(SlRecipe *recipe, const SlLine *line, SlBuffer *messages);
int sl_recipe_change_line(SlRecipe *recipe, int index, const SlLine *line, SlBuffer *messages);
bool sl_recipe_remove_line(SlRecipe *recipe, int index, SlBuffer *messages);
// Sets the comment that opens the recipe.
bool sl_recipe_describe(SlRecipe *recipe, const char *description);
