// What the commands about creatures mean, for the table in commands.c. Private to this folder.
#pragma once
#include "recipe/parser.h"

// Places in the tables of actions. Only `touch` has the last two.
enum { SL_DIE, SL_BREED, SL_BECOME, SL_MAKE, SL_GAIN, SL_FEED, SL_JOIN };

SlActions sl_actions_of(const SlValue *first);
SlTrait sl_trait_of(SlTraitKind kind, const SlValue *arguments);

void sl_apply_touch(SlParser *parser, const SlValue *values);
void sl_apply_when(SlParser *parser, const SlValue *values);
void sl_apply_energy(SlParser *parser, const SlValue *values);
void sl_apply_swim(SlParser *parser, const SlValue *values);
void sl_apply_fall(SlParser *parser, const SlValue *values);
void sl_apply_gene(SlParser *parser, const SlValue *values);
void sl_apply_bond(SlParser *parser, const SlValue *values);

// As in warnings.h.
void sl_review_actions(SlParser *parser, int species, int partner, const SlActions *actions); // the partner may be -1
void sl_review_touch(SlParser *parser, const SlValue *values);
void sl_review_when(SlParser *parser, const SlValue *values);
void sl_review_energy(SlParser *parser, const SlValue *values);
void sl_review_gene(SlParser *parser, const SlValue *values);
void sl_review_bond(SlParser *parser, const SlValue *values);
void sl_review_coloring(SlParser *parser, const SlValue *values);
