// The numbers that `let` names, and their uses as $NAME. Private to this folder.
#pragma once
#include "recipe/document.h"

enum { SL_MAX_VARIABLES = 256 };

typedef struct SlNumberText {
    char text[48];
} SlNumberText;

// Those of the lines read so far. Starts as {0}.
typedef struct SlVariables {
    const char *names[SL_MAX_VARIABLES];
    SlNumberText values[SL_MAX_VARIABLES];
    int count;
} SlVariables;

// Whether it stands for a number as $NAME or -$NAME.
bool sl_word_is_variable(const SlWord *word);
// The number that such a word stands for, as it was typed. Fails with what was expected.
bool sl_variables_look_up(const SlVariables *variables, const char *word, SlNumberText *number, SlError *err);
// Takes in a valid `let` line.
bool sl_variables_define(SlVariables *variables, const SlLine *line, SlError *err);

// Line `index` with the values of `wanted`. A variable stays wherever it gives the wanted value already.
const SlLine *sl_line_updated(const SlDocument *document, int index, const SlLine *wanted);
