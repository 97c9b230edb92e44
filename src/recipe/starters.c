#include "recipe/starters.h"
#include "recipe/edit.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4, MOST_FOUNDERS = 200000 };
static const double USUAL_AREA = 960 * 600, USUAL_FRICTION = 0.15, FRICTION_TOLERANCE = 0.06;

// In the lines, @1 to @3 are the new species, @0 is the victim, and *N is N scaled to the world's area.
typedef struct Kit {
    const char *names[MOST_NAMES - 1];
    const char *lines;
} Kit;

#define GRAZER "color @1 fff6e0\nparticles @1 *1200\nrule @1 @1 4 4 0\nswim @1 0.03 0.1\nwhen @1 above 20 1 breed\n"
static const Kit grazer = {{"sheep"},
                           GRAZER "energy @1 10 0.03\nmeet @1 grass 0.3 make soil gain 3\nsense @1 grass 16 -0.1\n"
                                  "gene @1 swim 0 6 0.04 0.005\n"};
static const Kit basker = {{"sheep"},
                           GRAZER "energy @1 10 -0.03\nwhen @1 older 1500 0.002 die\ngene @1 swim 0 3 0.04 0.002\n"};
// Wolves that crowd kill each other, which keeps them from eating the last sheep.
static const Kit predator = {
    {"wolf"},
    "color @1 ff5a2e\nparticles @1 *150\nrule @0 @1 0 20 0.02\nrule @1 @0 0 20 -0.02\n"
    "rule @1 @1 4 12 0.05\nswim @1 0.1 0.1\nenergy @1 20 0.05\n"
    "touch @0 @1 4 0.3 die feed 0.7\ntouch @1 @1 14 0.015 die\nwhen @1 above 40 1 breed\ngene @0 rule @1 -4 4 0.04\n"};
static const Kit crowd = {{"well"}, "color @1 5a9be0\nparticles @1 *12000\nswim @1 0 0.3\n"};
static const Kit disease = {{"sick", "immune"},
                            "color @1 d8f03c\ncolor @2 6a6f80\nparticles @1 *20\nswim @1 0.05 0.3\nswim @2 0 0.3\n"
                            "touch @0 @1 7 0.1 become @1\nwhen @0 older 1 0.000003 become @1\n"
                            "when @1 older 40 0.1 become @2\nwhen @2 older 200 0.01 become @0\n"};
static const Kit body = {{"head", "tail", "crumb"},
                         "color @1 ffffff\ncolor @2 80ff80\ncolor @3 4a5270\nparticles @1 *40\nparticles @3 *4000\n"
                         "swim @1 0.7 0.2\nswim @2 0.05 0\nswim @3 0.02 0.05\nrule @3 @3 5 5 0\nrule @1 @2 0 24 0.06\n"
                         "rule @2 @2 3 18 0.06\nbond @2 @1 3 0.35\nbond @2 @2 3 0.35\ngene @1 hue 0\ngene @2 hue 0.01\n"
                         "touch @3 @1 8 1 join become @2\ntouch @3 @2 8 0.1 join become @2\n"
                         "when @2 loose 0.3 become @3\nwhen @2 older 200 0.00012 become @1\n"
                         "when @1 older 700 0.003 become @3\n"};

typedef struct Draft {
    const SlRecipe *recipe;
    SlDocument document;
    char names[MOST_NAMES][SL_NAME_SIZE];
} Draft;

static void append(Draft *draft, const SlLine *line)
{
    sl_document_insert(&draft->document, draft->document.lines.count, line);
}

static void choose_name(const SlRecipe *recipe, const char *wanted, char *name)
{
    snprintf(name, SL_NAME_SIZE, "%s", wanted);
    for (int number = 2; sl_recipe_find_species(recipe, name) >= 0; number++) {
        snprintf(name, SL_NAME_SIZE, "%s%d", wanted, number);
    }
}

static int scaled(const SlRecipe *recipe, long count)
{
    return (int)SL_CLAMP((double)count * recipe->width * recipe->height / USUAL_AREA, 2, MOST_FOUNDERS);
}

static void append_lines(Draft *draft, const char *lines)
{
    SlBuffer text = {0};
    for (char *at = (char *)lines; *at && !text.failed;) {
        const char next = *at++;
        if (next == '@') {
            sl_buffer_printf(&text, "%s", draft->names[*at++ - '0']);
        } else if (next == '*') {
            sl_buffer_printf(&text, "%d", scaled(draft->recipe, strtol(at, &at, 10)));
        } else if (next == '\n') {
            append(draft, sl_line_printf("%s", text.data));
            sl_buffer_truncate(&text, 0);
        } else {
            sl_buffer_add(&text, &next, 1);
        }
    }
    draft->document.failed |= text.failed;
    sl_buffer_free(&text);
}

// Returns the index of its first species, or -1.
static int add_kit(SlRecipe *recipe, const Kit *kit, int victim, SlBuffer *messages)
{
    Draft draft = {recipe, sl_document_copy(&recipe->document), {""}};
    const int first = recipe->species_count;
    int count = 0;
    if (victim >= 0) { memcpy(draft.names[0], recipe->species[victim].name, SL_NAME_SIZE); }
    for (; count < MOST_NAMES - 1 && kit->names[count]; count++) {
        choose_name(recipe, kit->names[count], draft.names[count + 1]);
    }
    append(&draft, sl_line_printf("%s", ""));
    append_lines(&draft, kit->lines);
    for (int i = 1; i <= count && fabs(recipe->friction - USUAL_FRICTION) > FRICTION_TOLERANCE; i++) {
        append(&draft, sl_line_printf("friction %g %s", USUAL_FRICTION, draft.names[i]));
    }
    return sl_recipe_revise(recipe, &draft.document, messages) ? first : -1;
}

static int add_grazer(SlRecipe *recipe, bool has_grass, SlBuffer *messages)
{
    const bool can_graze =
        sl_materials_find(recipe->materials, "grass") >= 0 && sl_materials_find(recipe->materials, "soil") >= 0;
    if (!can_graze || !(has_grass || recipe->is_from_above || recipe->wrap)) {
        return add_kit(recipe, &basker, -1, messages);
    }
    SlDocument document = sl_document_copy(&recipe->document);
    if (!has_grass) {
        const SlLine *pasture = sl_line_printf("fill grass rect 0 0 %d %d", recipe->width, recipe->height);
        sl_document_insert(&document, sl_document_place(&document, pasture), pasture);
    }
    // Then it is the grass that bounds the herd.
    if (recipe->capacity == 0) {
        sl_document_put(&document,
                        sl_line_printf("capacity %d", sl_recipe_capacity(recipe) + 4 * scaled(recipe, 10000)));
    }
    return sl_recipe_revise(recipe, &document, messages) ? add_kit(recipe, &grazer, -1, messages) : -1;
}

// A predator can live only on one that has energy.
static int find_prey(const SlRecipe *recipe, int wanted)
{
    int prey = -1;
    for (int i = 0; (i = sl_document_find(&recipe->document, "energy", i)) >= 0; i++) {
        const int species = sl_recipe_find_species(recipe, recipe->document.lines.items[i]->words[0].text);
        if (prey < 0 || species == wanted) { prey = species; }
    }
    return prey;
}

static int add_starter(SlRecipe *recipe, SlStarterDesc desc, SlBuffer *messages)
{
    int victim = desc.starter == SL_STARTER_PREDATOR ? find_prey(recipe, desc.victim) : SL_MAX(desc.victim, 0);
    switch (desc.starter) {
    case SL_STARTER_GRAZER: return add_grazer(recipe, desc.has_grass, messages);
    case SL_STARTER_PREDATOR:
        if (victim < 0) { victim = add_grazer(recipe, desc.has_grass, messages); }
        return victim < 0 ? -1 : add_kit(recipe, &predator, victim, messages);
    case SL_STARTER_DISEASE:
        if (recipe->species_count == 0) { victim = add_kit(recipe, &crowd, -1, messages); }
        return victim < 0 ? -1 : add_kit(recipe, &disease, victim, messages);
    default: return add_kit(recipe, &body, -1, messages);
    }
}

int sl_recipe_add_starter(SlRecipe *recipe, SlStarterDesc desc, SlBuffer *messages)
{
    SlRecipe *trial = sl_recipe_copy(recipe);
    const int species = trial ? add_starter(trial, desc, messages) : -1;
    SlDocument document = species >= 0 ? sl_document_copy(&trial->document) : (SlDocument){0};
    sl_recipe_release(trial);
    return species >= 0 && sl_recipe_revise(recipe, &document, NULL) ? species : -1;
}
