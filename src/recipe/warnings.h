// Says what will act where a valid value cannot act as written. Each reviews one command's line, once the grid is
// known. Private to this folder.
#pragma once
#include "recipe/parser.h"

// Parts of other reviews.
void sl_review_rounding(SlParser *parser, const char *name, double written, double acting);
void sl_review_chance(SlParser *parser, float chance);

void sl_review_friction(SlParser *parser, const SlValue *values);
void sl_review_rule(SlParser *parser, const SlValue *values);
void sl_review_law(SlParser *parser, const SlValue *values);
void sl_review_wind(SlParser *parser, const SlValue *values);
void sl_review_drag(SlParser *parser, const SlValue *values);
void sl_review_sense(SlParser *parser, const SlValue *values);
void sl_review_meet(SlParser *parser, const SlValue *values);
void sl_review_stir(SlParser *parser, const SlValue *values);
