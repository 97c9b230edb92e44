// Edits to settings and rules.
#include "recipe/editing.h"
#include "text/value.h"
#include "text/words.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_FIRST = 10, USUAL_SECOND = 60 };

bool sl_recipe_set(SlRecipe *recipe, const char *format, ...)
{
    SlDocument document = sl_document_copy(&recipe->document);
    va_list arguments;
    va_start(arguments, format);
    sl_document_put(&document, sl_line_vprintf(format, arguments));
    va_end(arguments);
    return sl_recipe_revise(recipe, &document, NULL);
}

static void put_number(SlDocument *document, const char *command, float old, float value)
{
    if (value != old) { sl_document_put(document, sl_line_printf("%s %s", command, sl_float_text(value).text)); }
}

static void put_choice(SlDocument *document, const char *command, int old, int choice)
{
    const char *name = sl_find_command(command)->phrase.arguments->choices[choice].name;
    if (choice != old) { sl_document_put(document, sl_line_printf("%s %s", command, name)); }
}

static void remove_lines(SlDocument *document, const char *command)
{
    for (int line; !document->failed && (line = sl_document_find(document, command, 0)) >= 0;) {
        sl_document_remove(document, line);
    }
}

static void put_light(SlDocument *document, const char *command, uint32_t old, uint32_t color)
{
    if (color == SL_NO_COLOR) {
        remove_lines(document, command);
    } else if (color != old) {
        sl_document_put(document, sl_line_printf("%s %06x", command, color));
    }
}

static void put_lighting(SlDocument *document, const SlLighting *old, const SlLighting *lighting)
{
    put_light(document, "sky", old->sky, lighting->sky);
    put_light(document, "shade", old->shade, lighting->shade);
    if (memcmp(old->background, lighting->background, sizeof old->background) != 0) {
        sl_document_put(document,
                        sl_line_printf("background %06x %06x", lighting->background[0], lighting->background[1]));
    }
}

static void put_amount(SlDocument *document, const char *command, const char *species, float old, float value)
{
    if (value == old) { return; }
    sl_document_put(document, sl_line_printf("%s %s %s", command, species, sl_float_text(value).text));
}

static void put_style(SlDocument *document, const char *species, const SlStyle *old, const SlStyle *style)
{
    put_amount(document, "size", species, old->size, style->size);
    put_amount(document, "shine", species, old->shine, style->shine);
    put_amount(document, "body", species, old->body, style->body);
    if (style->figure != old->figure) {
        const char *figure = sl_argument("shape", "NAME")->choices[style->figure].name;
        sl_document_put(document, sl_line_printf("shape %s %s", species, figure));
    }
}

// Its place among the choices. Where both are on, one has just been switched on, and that one wins.
static int overlay_after(const SlLook *old, const SlLook *look)
{
    enum { NONE, WIND, HEAT };
    if (look->show_wind && look->show_heat) { return old->show_wind ? HEAT : WIND; }
    return look->show_heat ? HEAT : look->show_wind ? WIND : NONE;
}

bool sl_recipe_set_look(SlRecipe *recipe, const SlLook *look)
{
    const SlLook *old = &recipe->look;
    SlDocument document = sl_document_copy(&recipe->document);
    put_number(&document, "radius", old->radius, look->radius);
    if (look->glow >= 0) { put_number(&document, "glow", old->glow, look->glow); }
    if (look->glow < 0) { remove_lines(&document, "glow"); }
    put_choice(&document, "quality", (int)old->quality, (int)look->quality);
    put_lighting(&document, &old->lighting, &look->lighting);
    for (int i = 0; i < recipe->species_count; i++) {
        put_style(&document, recipe->species[i].name, &old->styles[i], &look->styles[i]);
    }
    put_number(&document, "trails", old->trails, look->trails);
    if (look->coloring != SL_COLOR_BY_TRAIT) {
        put_choice(&document, "coloring", (int)old->coloring, (int)look->coloring);
    } else if (old->coloring != SL_COLOR_BY_TRAIT || !sl_traits_equal(old->trait, look->trait)) {
        sl_document_put(&document, sl_line_printf("coloring %s", sl_trait_name(recipe, look->trait, ' ').text));
    }
    put_choice(&document, "palette", old->palette, look->palette);
    put_choice(&document, "overlay", overlay_after(old, old), overlay_after(old, look));
    return sl_recipe_revise(recipe, &document, NULL);
}

static bool put_setting(SlDocument *document, const char *setting, SlError *err)
{
    const char *equals = strchr(setting, '=');
    char name[2 * SL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - setting), setting);
    SlSuggestion suggestion = {.word = name};
    for (int i = 0; (i = sl_document_find(document, "let", i)) >= 0; i++) {
        const SlLine *line = document->lines.items[i];
        const char *declared = line->words[sl_line_find_word(line, "NAME")].text;
        if (strcasecmp(name, declared) == 0) {
            sl_document_set_word(document, i, sl_line_find_word(line, "VALUE"), equals + 1);
            return true;
        }
        sl_suggestion_offer(&suggestion, declared);
    }
    return sl_fail_expected(err, "a name that the recipe declares with 'let'", name, suggestion.best);
}

bool sl_recipe_override(SlRecipe *recipe, const SlOverrides *overrides, SlBuffer *messages)
{
    SlDocument document = sl_document_copy(&recipe->document);
    for (int i = 0; i < overrides->setting_count; i++) {
        SlError err;
        if (put_setting(&document, overrides->settings[i], &err)) { continue; }
        if (messages) { sl_buffer_printf(messages, "--set %s: %s\n", overrides->settings[i], err.message); }
        sl_document_free(&document);
        return false;
    }
    // On their own, since the law and the seed may add lines, which would shift the numbers in messages.
    if (overrides->setting_count > 0) {
        if (!sl_recipe_revise(recipe, &document, messages)) { return false; }
        document = sl_document_copy(&recipe->document);
    }
    if (overrides->law) { put_choice(&document, "law", (int)recipe->law, (int)*overrides->law); }
    if (overrides->seed) { sl_document_put(&document, sl_line_printf("seed %" PRIu64, *overrides->seed)); }
    const bool done = sl_recipe_revise(recipe, &document, NULL);
    if (!done && messages) { sl_buffer_printf(messages, "not enough memory for a recipe\n"); }
    return done;
}

static int find_rule(const SlRecipe *recipe, int mover, int source)
{
    for (int i = 0; i < recipe->rule_count; i++) {
        if (recipe->rules[i].mover == mover && recipe->rules[i].source == source) { return i; }
    }
    return -1;
}

bool sl_recipe_get_rule(const SlRecipe *recipe, int mover, int source, SlRule *rule)
{
    const int found = find_rule(recipe, mover, source);
    const SlRule usual = recipe->rule_count > 0 ? recipe->rules[0] : (SlRule){0, 0, USUAL_FIRST, USUAL_SECOND, 0};
    *rule = found >= 0 ? recipe->rules[found] : (SlRule){mover, source, usual.first, usual.second, 0};
    return found >= 0;
}

static SlFloatText held_to_limits(const char *name, float value)
{
    const SlArgument *argument = sl_argument("rule", name);
    const bool is_usable = fabsf(value) >= FLT_MIN; // which NaN is not
    return sl_float_text(is_usable ? (float)SL_CLAMP(value, argument->low, argument->high) : 0);
}

const SlLine *sl_rule_line(const SlRecipe *recipe, SlRule rule)
{
    return sl_line_printf("rule %s %s %s %s %s", recipe->species[rule.mover].name, recipe->species[rule.source].name,
                          held_to_limits("FIRST", rule.first).text, held_to_limits("SECOND", rule.second).text,
                          held_to_limits("PEAK", rule.peak).text);
}

bool sl_recipe_replace_rule(SlRecipe *recipe, int index, SlRule rule)
{
    const int line = sl_document_find_nth(&recipe->document, "rule", index);
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_update(&document, line, sl_rule_line(recipe, rule));
    return sl_recipe_revise(recipe, &document, NULL);
}

bool sl_recipe_set_rule(SlRecipe *recipe, SlRule rule)
{
    const int index = find_rule(recipe, rule.mover, rule.source);
    if (index >= 0) { return sl_recipe_replace_rule(recipe, index, rule); }
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_put(&document, sl_rule_line(recipe, rule));
    return sl_recipe_revise(recipe, &document, NULL);
}

// The new rules that have no line yet, as a queue for each pair. Each entry is an index plus one, or 0.
typedef struct Waiting {
    int first[SL_MAX_SPECIES][SL_MAX_SPECIES];
    int next[];
} Waiting;

static int take_waiting(Waiting *waiting, int mover, int source)
{
    const int index = waiting->first[mover][source] - 1;
    if (index >= 0) { waiting->first[mover][source] = waiting->next[index]; }
    return index;
}

static void update_rule_lines(SlDocument *document, const SlRecipe *recipe, const SlRule *rules, Waiting *waiting)
{
    for (int i = 0; !document->failed && (i = sl_document_find(document, "rule", i)) >= 0;) {
        const SlWord *words = document->lines.items[i]->words;
        const int index = take_waiting(waiting, sl_recipe_find_species(recipe, words[0].text),
                                       sl_recipe_find_species(recipe, words[1].text));
        if (index >= 0) {
            sl_document_update(document, i++, sl_rule_line(recipe, rules[index]));
        } else {
            sl_document_remove(document, i);
        }
    }
}

void sl_document_set_rules(SlDocument *document, const SlRecipe *recipe, const SlRule *rules, int count)
{
    Waiting *waiting = calloc(1, sizeof *waiting + (size_t)count * sizeof(int));
    document->failed |= !waiting;
    if (!waiting) { return; }
    for (int i = count - 1; i >= 0; i--) {
        waiting->next[i] = waiting->first[rules[i].mover][rules[i].source];
        waiting->first[rules[i].mover][rules[i].source] = i + 1;
    }
    update_rule_lines(document, recipe, rules, waiting);
    sl_document_keep_species(document, recipe->species, recipe->species_count);
    // A rule of the last species has its place below them all.
    const SlLine *last = count > 0 ? sl_rule_line(recipe, (SlRule){.mover = recipe->species_count - 1}) : NULL;
    for (int i = 0, place = sl_document_place(document, last); i < count; i++) {
        if (waiting->first[rules[i].mover][rules[i].source] != i + 1) { continue; }
        take_waiting(waiting, rules[i].mover, rules[i].source);
        sl_document_insert(document, place++, sl_rule_line(recipe, rules[i]));
    }
    sl_line_release(last);
    free(waiting);
}

bool sl_recipe_set_rules(SlRecipe *recipe, const SlRule *rules, int count)
{
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_set_rules(&document, recipe, rules, count);
    return sl_recipe_revise(recipe, &document, NULL);
}
