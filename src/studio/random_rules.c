// New or nudged rules, for a key and a button alike.
#include "recipe/generator.h"
#include "studio/state.h"

static SlRecipe *begin_rules_edit(SlStudio *studio)
{
    if (studio->recipe->species_count > 0) { return sl_edit_begin(studio); }
    sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "This world has no species yet: add one under Life"));
    return NULL;
}

void sl_randomise_rules(SlStudio *studio)
{
    SlRecipe *edited = begin_rules_edit(studio);
    if (!edited) { return; }
    sl_edit_commit(studio, edited, sl_generate_rules(edited, studio->rules.generator, sl_fresh_seed(studio)));
}

void sl_nudge_rules(SlStudio *studio)
{
    SlRecipe *edited = begin_rules_edit(studio);
    if (!edited) { return; }
    sl_edit_commit(studio, edited, sl_mutate_rules(edited, sl_fresh_seed(studio)));
}
