#include "recipe/generator.h"
#include "base/hash.h"
#include "dual/random.h"
#include "recipe/colors.h"
#include "recipe/editing.h"
#include "text/value.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PURPOSE_RULES = 0x72756c65, PURPOSE_MUTATION, PURPOSE_RECIPE };
enum { NEIGHBOURS = 110, SHORTEST_REACH = 16, LONGEST_REACH = 110 };

// For each pixel of reach. Much stronger, and everything falls into a few racing balls.
#define RAMP_FIRST 0.12
#define RAMP_PEAK 0.00045
#define TENT_FIRST 0.3
#define TENT_PEAK 0.0006
#define TENT_CORE 0.0011

static double draw(uint32_t key, int index, double low, double high)
{
    return low + (high - low) * sl_random_unit(sl_random(key, (uint32_t)index));
}

static int draw_whole(uint32_t key, int index, int low, int high) { return (int)draw(key, index, low, high + 1); }

// One entry of the species-by-species grid. The species stand in a circle, on which `source` is `ahead` places on.
typedef struct Pair {
    int mover, source, count, ahead;
    double own, mutual; // from -1 to 1; `mutual` is the same for the reverse pair
} Pair;

static bool is_self(const Pair *pair) { return pair->ahead == 0; }
static bool is_next(const Pair *pair) { return pair->ahead == 1; }
static bool is_previous(const Pair *pair) { return pair->ahead == pair->count - 1; }

// Each gives how much the mover likes the source, from -1 to 1.
static double like_at_random(const Pair *pair) { return pair->own; }
static double like_mutually(const Pair *pair) { return pair->mutual; }

static double like_in_chains(const Pair *pair)
{
    const bool linked = is_next(pair) || is_previous(pair);
    return (is_self(pair) ? 0.8 : linked ? 0.3 : -0.7) + 0.15 * pair->own;
}

static double like_in_snakes(const Pair *pair)
{
    return (is_self(pair) ? 0.9 : is_next(pair) ? 0.42 : is_previous(pair) ? 0.15 : -0.5) + 0.08 * pair->own;
}

static double like_as_hunters(const Pair *pair)
{
    return (is_self(pair) ? 0.4 : is_next(pair) ? 0.7 : is_previous(pair) ? -0.7 : 0) + 0.3 * pair->own;
}

// The first species is a nucleus, and each later one wraps those before it.
static double like_in_shells(const Pair *pair)
{
    const int outward = pair->source - pair->mover;
    if (outward == 0) { return (pair->mover == 0 ? 0.7 : -0.1) + 0.25 * pair->own; }
    return (outward == -1 ? 0.6 : outward < 0 ? 0.2 : -0.2) + 0.35 * pair->own;
}

// What one wants, the other avoids, so nothing comes to rest.
static double like_one_way(const Pair *pair)
{
    return is_self(pair) ? 0.4 + 0.4 * pair->own : pair->mover < pair->source ? pair->mutual : -0.6 * pair->mutual;
}

static double like_sparsely(const Pair *pair)
{
    return is_self(pair) ? 0.3 + 0.5 * pair->own : fabs(pair->mutual) > 0.5 ? pair->own : -0.1;
}

static const struct {
    const char *name;
    double (*liking)(const Pair *pair);
} generators[] = {
    {"random", like_at_random},
    {"symmetric", like_mutually},
    {"chains", like_in_chains},
    {"snakes", like_in_snakes},
    {"predator and prey", like_as_hunters},
    {"shells", like_in_shells},
    {"pursuit", like_one_way},
    {"sparse", like_sparsely},
};

const char *sl_generator_name(int generator)
{
    return generator < SL_COUNT_OF(generators) ? generators[generator].name : NULL;
}

// To a few digits, so that the recipe is pleasant to read and edit.
static float round_to(double value, double parts) { return (float)(floor(value * parts + 0.5) / parts); }
static float round_cut(double cut) { return round_to(SL_CLAMP(cut, 0, SL_MAX_CUT), 10); }
static float round_peak(double peak) { return round_to(SL_CLAMP(peak, -SL_MAX_FORCE, SL_MAX_FORCE), 100000); }

// The distance within which a particle has NEIGHBOURS others at the start.
static double usual_reach(const SlRecipe *recipe)
{
    const int count = sl_recipe_particle_count(recipe);
    const double reach = sqrt((double)recipe->width * recipe->height * NEIGHBOURS / (M_PI * SL_MAX(count, 1)));
    return SL_CLAMP(reach, SHORTEST_REACH, LONGEST_REACH);
}

// Cuts that differ a little from pair to pair give bodies an inner build. Both ways round they are the same.
static SlRule make_rule(const SlRecipe *recipe, const Pair *pair, double liking, double reach, uint32_t cut_key)
{
    const bool is_tent = recipe->law == SL_LAW_TENT;
    const double first = (is_tent ? TENT_FIRST : RAMP_FIRST) * reach * draw(cut_key, 0, 0.85, 1.15);
    const double second = reach * draw(cut_key, 1, 0.75, 1);
    const double peak = -liking * (is_tent ? TENT_PEAK : RAMP_PEAK) * reach;
    return (SlRule){pair->mover, pair->source, round_cut(first), round_cut(second), round_peak(peak)};
}

bool sl_generate_rules(SlRecipe *recipe, int generator, uint64_t seed)
{
    const int count = recipe->species_count;
    SlRule *rules = malloc((size_t)SL_MAX(count * count, 1) * sizeof *rules);
    if (!rules) { return false; }
    const uint32_t key = sl_random_key(seed, 0, PURPOSE_RULES);
    const double reach = usual_reach(recipe) * draw(key, -1, 0.8, 1.15);
    for (int i = 0; i < count * count; i++) {
        const int mover = i / count, source = i % count;
        const int unordered = count * count + SL_MIN(mover, source) * count + SL_MAX(mover, source);
        const Pair pair = {
            mover, source, count, (source - mover + count) % count, draw(key, i, -1, 1), draw(key, unordered, -1, 1)};
        rules[i] =
            make_rule(recipe, &pair, generators[generator].liking(&pair), reach, sl_random(key, (uint32_t)unordered));
    }
    SlDocument document = sl_document_copy(&recipe->document);
    if (recipe->law == SL_LAW_TENT) {
        sl_document_put(&document, sl_line_printf("law tent %s", sl_float_text(round_peak(TENT_CORE * reach)).text));
    }
    sl_document_set_rules(&document, recipe, rules, count * count);
    free(rules);
    return sl_recipe_revise(recipe, &document, NULL);
}

bool sl_mutate_rules(SlRecipe *recipe, uint64_t seed)
{
    double strongest = 0;
    for (int i = 0; i < recipe->rule_count; i++) { strongest = SL_MAX(strongest, fabsf(recipe->rules[i].peak)); }
    SL_ARRAY(SlRule) rules = {0};
    for (int i = 0; i < recipe->rule_count; i++) {
        const uint32_t key = sl_random_key(seed, (uint64_t)i, PURPOSE_MUTATION);
        SlRule rule = recipe->rules[i];
        rule.first = round_cut(rule.first * draw(key, 0, 0.96, 1.04));
        rule.second = round_cut(rule.second * draw(key, 1, 0.96, 1.04));
        rule.peak = round_peak(rule.peak + strongest * draw(key, 2, -0.1, 0.1));
        SL_ARRAY_ADD(&rules, rule);
    }
    const bool done = !rules.failed && sl_recipe_set_rules(recipe, rules.items, rules.count);
    SL_ARRAY_FREE(&rules);
    return done;
}

SlRecipe *sl_parse_generated(SlBuffer *text, SlError *err)
{
    SlBuffer messages = {0};
    SlRecipe *recipe = text->failed ? NULL : sl_recipe_parse(text->data, text->size, "generated", &messages);
    const char *cause = messages.data ? messages.data : "not enough memory for a recipe";
    sl_fail(err, "%.*s", (int)strcspn(cause, "\n"), cause);
    sl_buffer_free(text);
    sl_buffer_free(&messages);
    return recipe;
}

SlRecipe *sl_generate_recipe(uint64_t seed, SlError *err)
{
    enum { PARTICLES = 3000 };
    const uint32_t key = sl_random_key(seed, 0, PURPOSE_RECIPE);
    const int generator = draw_whole(key, 0, 0, SL_COUNT_OF(generators) - 1), count = draw_whole(key, 1, 3, 7);
    SlBuffer text = {0};
    sl_buffer_printf(&text, "# Generated from seed %" PRIu64 ": %s, %d species\n", seed, generators[generator].name,
                     count);
    sl_buffer_printf(&text, "window 960 600\nedges wrap\nseed %" PRIu64 "\nlaw %s\nfriction %s\n\n", seed,
                     sl_law_name(draw(key, 2, 0, 1) < 0.5 ? SL_LAW_TENT : SL_LAW_RAMP),
                     sl_float_text(round_to(draw(key, 3, 0.15, 0.35), 100)).text);
    for (int i = 0; i < count; i++) {
        sl_buffer_printf(&text, "particles %s %d\n", sl_default_species(i).name, PARTICLES / count);
    }
    sl_buffer_printf(&text, "\n");
    SlRecipe *recipe = sl_parse_generated(&text, err);
    if (recipe && sl_generate_rules(recipe, generator, seed)) { return recipe; }
    sl_recipe_release(recipe);
    return NULL;
}
