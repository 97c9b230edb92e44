#include "world/start_here.h"
#include "base/hash.h"
#include "recipe/edit.h"
#include "recipe/start_file.h"
#include <inttypes.h>
#include <stdio.h>

// Frees the document. `name` is empty where there is no file.
static bool revise(SlRecipe *recipe, SlDocument *document, const char *name, const SlBuffer *file, SlError *err)
{
    SlBuffer messages = {0};
    const bool done = sl_recipe_revise_with_file(recipe, document, name, file, &messages) ||
                      sl_fail(err, "%s", messages.size > 0 ? messages.data : "not enough memory");
    sl_buffer_free(&messages);
    return done;
}

static bool breeds(const SlRecipe *recipe)
{
    bool found = false;
    for (int i = 0; i < recipe->meet_count; i++) { found |= recipe->meets[i].actions.breed; }
    for (int i = 0; i < recipe->trigger_count; i++) { found |= recipe->triggers[i].actions.breed; }
    return found;
}

static bool remove_old_start(SlRecipe *recipe, bool has_grid, SlError *err)
{
    static const char *const commands[] = {"start", "fill", "picture", "cells", "heat", "particles"};
    SlDocument document = sl_document_copy(&recipe->document);
    for (int i = 0; i < SL_COUNT_OF(commands); i++) {
        for (int line = 0; !document.failed && (line = sl_document_find(&document, commands[i], line)) >= 0;) {
            sl_document_remove(&document, line);
        }
    }
    if (has_grid) { sl_document_put(&document, sl_line_printf("cell %d", recipe->cell)); } // an image may have set it
    if (breeds(recipe)) { // by default it follows the population at the start
        sl_document_put(&document, sl_line_printf("capacity %d", sl_recipe_capacity(recipe)));
    }
    return revise(recipe, &document, "", NULL, err);
}

static bool add_new_start(SlRecipe *recipe, const SlFrame *frame, const SlBuffer *file, SlError *err)
{
    char name[SL_NAME_SIZE];
    snprintf(name, sizeof name, "%08" PRIx32 SL_START_ENDING, (uint32_t)sl_hash_bytes(0, file->data, file->size));
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_insert(&document, document.lines.count, sl_line_printf("start %s", name));
    for (int i = 0; i < recipe->species_count; i++) {
        if (frame->populations[i] == 0) { continue; }
        sl_document_insert(&document, document.lines.count,
                           sl_line_printf("particles %s %d", recipe->species[i].name, frame->populations[i]));
    }
    return revise(recipe, &document, name, file, err);
}

const SlRecipe *sl_recipe_starting_at(const SlFrame *frame, SlError *err)
{
    SlBuffer file = {0};
    SlRecipe *recipe = sl_recipe_copy(frame->recipe);
    const bool done = recipe ? remove_old_start(recipe, frame->cells != NULL, err) &&
                                   sl_start_file_write(recipe, &frame->state, &file, err) &&
                                   add_new_start(recipe, frame, &file, err)
                             : sl_fail(err, "not enough memory");
    sl_buffer_free(&file);
    if (done) { return recipe; }
    sl_recipe_release(recipe);
    return NULL;
}
