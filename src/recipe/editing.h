// What the edits share. Private to this folder.
#pragma once
#include "recipe/edit.h"

const SlLine *sl_color_line(const SlSpecies *species);
// These two take their species' names from `recipe`.
const SlLine *sl_rule_line(const SlRecipe *recipe, SlRule rule);
void sl_document_set_rules(SlDocument *document, const SlRecipe *recipe, const SlRule *rules, int count);
// A species owes its existence and its place to the first line that names it, which an edit may have removed.
// This declares as few at the top as it takes for the document to have these, in this order.
void sl_document_keep_species(SlDocument *document, const SlSpecies *species, int count);
void sl_document_rename_species(SlDocument *document, const char *old, const char *name);
// As sl_recipe_revise. The document may name the start file that only `other` holds.
bool sl_recipe_revise_with_start_of(SlRecipe *recipe, SlDocument *document, const SlRecipe *other);
