// A line of a recipe in plain words.
#pragma once
#include "recipe/recipe.h"

typedef struct SlSentence {
    char text[320];
} SlSentence;

// A command that has no wording of its own is given by its help and its words.
SlSentence sl_sentence(const SlLine *line);

// What a button or a read-out calls a trait, such as "Reaction to wolf".
SlSentence sl_trait_title(const SlRecipe *recipe, SlTrait trait);
