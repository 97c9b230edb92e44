// SomeLife's manual describes one force curve, and its program computes another.
#include "recipe/recipe.h"
#include <math.h>

enum { DISTANCES = 64 };
static const double LARGE_SHARE = 0.5;

// All the push, or all the pull, on particles that are spread evenly: under each law, and where the two disagree.
typedef struct Tally {
    double ramp, original, difference;
} Tally;

static void add_to(Tally *tally, double ramp, double original)
{
    tally->ramp += fmax(ramp, 0);
    tally->original += fmax(original, 0);
    tally->difference += fabs(fmax(ramp, 0) - fmax(original, 0));
}

static bool differs_much(const Tally *tally)
{
    return tally->difference > LARGE_SHARE * fmax(tally->ramp, tally->original);
}

bool sl_recipe_has_two_meanings(const SlRecipe *recipe, SlError *notice)
{
    if (!recipe->is_original) { return false; }
    int64_t populations[SL_MAX_SPECIES] = {0};
    for (int i = 0; i < recipe->placement_count; i++) {
        populations[recipe->placements[i].species] += recipe->placements[i].count;
    }
    // Push and pull are judged apart, because a little pull where there was none makes another world.
    Tally push = {0}, pull = {0};
    for (int i = 0; i < recipe->rule_count; i++) {
        const SlRule *rule = &recipe->rules[i];
        const double pairs = (double)(populations[rule->mover] * populations[rule->source]);
        const float width = fminf(rule->second, (float)(recipe->width + recipe->height)) / DISTANCES;
        for (int ring = 0; ring < DISTANCES; ring++) {
            const float distance = (ring + 0.5F) * width;
            const double weight = pairs * distance * width;
            const double ramp = weight * sl_rule_force(rule, SL_LAW_RAMP, 1, distance);
            const double original = weight * sl_rule_force(rule, SL_LAW_ORIGINAL, 1, distance);
            add_to(&push, ramp, original);
            add_to(&pull, -ramp, -original);
        }
    }
    sl_fail(notice,
            "note: the first SomeLife program gives these rules quite another force; add 'law original' for its "
            "curve, or 'law ramp' to keep that of its manual");
    return differs_much(&push) || differs_much(&pull);
}
