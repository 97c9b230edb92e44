// Edits to the species. The language's table tells which words name one, so these know no command but `color` and
// `particles`.
#include "recipe/colors.h"
#include "recipe/editing.h"
#include "recipe/start_file.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const SlLine *sl_color_line(const SlSpecies *species)
{
    return sl_line_printf("color %s %06" PRIx32, species->name, species->color);
}

// Whether the rest come in order, once the first `declared` are declared ahead of all mentions.
static bool follow_in_order(const SlMentions *mentions, const SlSpecies *species, int declared, int count)
{
    for (int i = declared, last = -1; i < count; i++) {
        const int place = sl_mentions_find(mentions, species[i].name);
        if (place <= last) { return false; }
        last = place;
    }
    return true;
}

void sl_document_keep_species(SlDocument *document, const SlSpecies *species, int count)
{
    const SlMentions mentions = sl_document_mentions(document);
    int declared = 0;
    while (!follow_in_order(&mentions, species, declared, count)) { declared++; }
    const int top = mentions.count > 0 ? mentions.lines[0] : document->lines.count;
    for (int i = 0; i < declared; i++) { sl_document_insert(document, top + i, sl_color_line(&species[i])); }
}

static int room_for(const SlRecipe *recipe, int count, int replaced)
{
    const int room = SL_MAX_PARTICLES - sl_recipe_particle_count(recipe) + replaced;
    return SL_CLAMP(count, 0, room);
}

// A name that the recipe's start still knows would take that species' particles from whatever it is called now.
static int first_unused_name(const SlRecipe *recipe)
{
    SlRecipe *at_start = recipe->start ? sl_start_file_read(recipe->start, NULL, &(SlError){""}) : NULL;
    int index = 0;
    while (sl_recipe_find_species(recipe, sl_default_species(index).name) >= 0 ||
           (at_start && sl_recipe_find_species(at_start, sl_default_species(index).name) >= 0)) {
        index++;
    }
    sl_recipe_release(at_start);
    return index;
}

int sl_recipe_add_species(SlRecipe *recipe, int count)
{
    const int index = first_unused_name(recipe);
    const SlSpecies species = sl_default_species(index);
    SlDocument document = sl_document_copy(&recipe->document);
    if (index >= SL_BUILTIN_COLORS) { sl_document_put(&document, sl_color_line(&species)); }
    sl_document_put(&document, sl_line_printf("particles %s %d", species.name, room_for(recipe, count, 0)));
    return sl_recipe_revise(recipe, &document, NULL) ? recipe->species_count - 1 : -1;
}

bool sl_recipe_remove_species(SlRecipe *recipe, int species)
{
    SlDocument document = sl_document_copy(&recipe->document);
    for (int i = document.lines.count - 1; i >= 0; i--) {
        if (sl_line_names_species(document.lines.items[i], recipe->species[species].name)) {
            sl_document_remove(&document, i);
        }
    }
    SlSpecies others[SL_MAX_SPECIES] = {0};
    for (int i = 0; i < recipe->species_count - 1; i++) { others[i] = recipe->species[i + (i >= species)]; }
    sl_document_keep_species(&document, others, recipe->species_count - 1);
    return sl_recipe_revise(recipe, &document, NULL);
}

// A built-in colour may lose its name only once a `color` line declares it.
static void declare(SlDocument *document, const SlRecipe *recipe, int species)
{
    const int first = sl_document_mentions(&recipe->document).lines[species];
    if (recipe->document.lines.items[first]->command == sl_find_command("color")) { return; }
    sl_document_insert(document, first, sl_color_line(&recipe->species[species]));
    sl_document_keep_species(document, recipe->species, recipe->species_count);
}

void sl_document_rename_species(SlDocument *document, const char *old, const char *name)
{
    for (int i = 0; i < document->lines.count; i++) {
        for (int j = 0; j < document->lines.items[i]->word_count; j++) {
            const SlWord *word = &document->lines.items[i]->words[j];
            if (sl_word_is_species(word) && strcasecmp(word->text, old) == 0) {
                sl_document_set_word(document, i, j, name);
            }
        }
    }
}

bool sl_recipe_rename_species(SlRecipe *recipe, int species, const char *name)
{
    const int namesake = sl_recipe_find_species(recipe, name);
    if (namesake >= 0) { return namesake == species; }
    SlDocument document = sl_document_copy(&recipe->document);
    declare(&document, recipe, species);
    sl_document_rename_species(&document, recipe->species[species].name, name);
    return sl_recipe_revise(recipe, &document, NULL);
}

bool sl_recipe_recolor_species(SlRecipe *recipe, int species, uint32_t color)
{
    SlDocument document = sl_document_copy(&recipe->document);
    for (int i = 0; i < recipe->species_count; i++) {
        SlSpecies shown = recipe->species[i];
        shown.color = i == species ? color & 0xffffff : sl_recipe_species_color(recipe, i);
        if (shown.color != recipe->species[i].color) { sl_document_put(&document, sl_color_line(&shown)); }
    }
    if (recipe->look.palette != 0) { sl_document_put(&document, sl_line_printf("palette %s", sl_palette_name(0))); }
    return sl_recipe_revise(recipe, &document, NULL);
}

int sl_recipe_species_population(const SlRecipe *recipe, int species)
{
    int count = 0;
    for (int i = 0; i < recipe->placement_count; i++) {
        if (recipe->placements[i].species == species) { count += recipe->placements[i].count; }
    }
    return count;
}

bool sl_recipe_recount_species(SlRecipe *recipe, int species, int count)
{
    int64_t old_left = sl_recipe_species_population(recipe, species), new_left = room_for(recipe, count, (int)old_left);
    SlDocument document = sl_document_copy(&recipe->document);
    for (int i = 0, index = -1; i < recipe->placement_count; i++) {
        const SlPlacement *placement = &recipe->placements[i];
        index = sl_document_find(&recipe->document, "particles", index + 1);
        if (placement->species != species) { continue; }
        const int64_t share = old_left > 0 ? new_left * placement->count / old_left : new_left;
        old_left -= placement->count;
        new_left -= share;
        if (share == placement->count) { continue; }
        char text[sizeof "-9223372036854775808"];
        snprintf(text, sizeof text, "%" PRId64, share);
        sl_document_set_word(&document, index, sl_line_find_word(recipe->document.lines.items[index], "N"), text);
    }
    if (new_left > 0) {
        sl_document_put(&document, sl_line_printf("particles %s %" PRId64, recipe->species[species].name, new_left));
    }
    return sl_recipe_revise(recipe, &document, NULL);
}
