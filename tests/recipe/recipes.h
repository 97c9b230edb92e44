// Recipes from text, for the tests of this folder.
#pragma once
#include "recipe/recipe.h"

// Each reads the text as the file "r.txt" of the scratch folder.
SlRecipe *parse_valid(const char *text);
SlBuffer messages_of(const char *text, bool valid); // to free
void assert_refused(const char *text, const char *part_of_message);

void assert_same_recipe(const SlRecipe *a, const SlRecipe *b);
// Valid text that uses every command which needs no file.
void write_random_recipe(uint32_t seed, SlBuffer *text);
