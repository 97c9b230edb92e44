#include "life/rules.h"
#include "base/common.h"
#include "dual/force.h"
#include "dual/motion.h"
#include "dual/sum.h"
#include <math.h>
#include <stdlib.h>

_Static_assert(sizeof(SlCoefficients) == SL_COEFFICIENT_COUNT * sizeof(float), "the table holds SlCoefficients");

_Static_assert((int)SL_SPEED_LIMIT == SL_MAX_SPEED && (int)SL_FORCE_LIMIT == SL_MAX_FORCE, "GLSL has the same limits");

static const double CLOSEST = 1.0 / 256;  // no two snapped positions differ by less
static const double STEEPEST_PLAIN = 8;   // SECOND / (SECOND - FIRST) multiplies the error of 1/d
static const double STRONGEST_PLAIN = 59; // with that error, still under the limit
static const double NEGLIGIBLE = 1e-15;   // dropped, so that no product is denormal

static float coefficient(double value) { return fabs(value) < NEGLIGIBLE ? 0 : (float)value; }

static bool has_outer_part(const SlRule *rule) { return rule->second > rule->first && coefficient(rule->peak) != 0; }

static bool has_force(const SlRule *rule)
{
    return rule->second >= CLOSEST && (rule->first > CLOSEST || has_outer_part(rule));
}

static bool needs_refining(const SlRule *rule, SlForceLaw law, float core)
{
    if (!has_force(rule)) { return false; }
    const double peak = fabsf(rule->peak), span = (double)rule->second - rule->first;
    if (peak > STRONGEST_PLAIN || (law == SL_LAW_TENT && fabsf(core) > STRONGEST_PLAIN)) { return true; }
    if (!has_outer_part(rule)) { return false; }
    const bool overshoots = law == SL_LAW_ORIGINAL && peak * rule->first > STRONGEST_PLAIN * span;
    return overshoots || rule->second > STEEPEST_PLAIN * span;
}

static SlCoefficients compile_rule(const SlRule *rule, SlForceLaw law, double core, bool refined)
{
    const double first = rule->first, second = rule->second, peak = rule->peak;
    const double scale = refined ? 1 : SL_INVERSE_SCALE;
    const double slope = has_outer_part(rule) ? peak / (second - first) * (law == SL_LAW_TENT ? 2 : 1) : 0;
    const double end = has_outer_part(rule) ? second : fmin(first, second);
    SlCoefficients result = {
        .outer_end = uintBitsToFloat(floatBitsToUint((float)(end * end)) + 1), // SECOND itself is in range
        .outer_scale = coefficient(scale * (law == SL_LAW_ORIGINAL && slope != 0 ? peak : slope * second)),
        .outer_offset = coefficient(-slope),
        .inner_end = first > CLOSEST ? (float)(first * first) : 0,
    };
    if (law == SL_LAW_TENT) {
        const double middle = slope != 0 ? (first + second) / 2 : 0;
        result.inner_scale = coefficient(scale * core);
        result.inner_offset = first > CLOSEST ? coefficient(-core / first) : 0;
        result.rise_end = (float)(middle * middle);
        result.rise_scale = coefficient(-scale * slope * first);
    } else {
        result.inner_scale = coefficient(scale * scale * first);
        result.inner_offset = coefficient(scale * ((law == SL_LAW_RAMP ? fmax(peak, 0) : peak) - 1));
    }
    return result;
}

float sl_rule_force(const SlRule *rule, SlForceLaw law, float core, float distance)
{
    if (!has_force(rule)) { return 0; }
    const bool refined = needs_refining(rule, law, core);
    return distance *
           sl_gain(compile_rule(rule, law, core, refined), distance * distance, true, law == SL_LAW_TENT, refined);
}

// With the greatest peak that the mover's gene can give it, if that is more than its own.
static SlRule at_strongest(SlRule rule, const SlPhysics *physics)
{
    const int slot = physics->genes ? physics->genes->rule_slot[rule.source] : -1;
    if (slot < 0) { return rule; }
    const float from = physics->genes->gene_from[slot * SL_KINDS + rule.mover];
    const float to = from + SL_TOP_LEVEL * physics->genes->gene_step[slot * SL_KINDS + rule.mover];
    rule.peak *= fmaxf(fmaxf(fabsf(from), fabsf(to)), 1);
    return rule;
}

// Rounding to SL_FORCE_UNIT would leave little or nothing of such a piece.
static bool has_weak_outer_part(const SlRule *rule, const SlPhysics *physics)
{
    if (!has_outer_part(rule)) { return false; }
    const double overshoot = physics->law == SL_LAW_ORIGINAL ? rule->first / ((double)rule->second - rule->first) : 1;
    return fabsf(at_strongest(*rule, physics).peak) * fmax(overshoot, 1) < SL_FORCE_UNIT;
}

static bool has_weak_core(const SlRule *rule, const SlPhysics *physics)
{
    return physics->law == SL_LAW_TENT && rule->first > CLOSEST && coefficient(physics->core) != 0 &&
           fabsf(physics->core) < SL_FORCE_UNIT;
}

static bool has_weak_piece(const SlRule *rule, const SlPhysics *physics)
{
    return has_weak_outer_part(rule, physics) || has_weak_core(rule, physics);
}

// Only the weak pieces of a rule, magnified; or only the others.
static SlCoefficients compile_pieces(SlRule rule, const SlPhysics *physics, bool refined, bool weak)
{
    const bool has_outer = has_weak_outer_part(&rule, physics) == weak;
    const bool has_inner = has_weak_core(&rule, physics) == weak;
    const float magnification = weak ? SL_WEAK_MAGNIFICATION : 1;
    rule.peak *= magnification;
    SlCoefficients result = compile_rule(&rule, physics->law, physics->core * magnification, refined);
    if (!has_outer) { result.outer_scale = result.outer_offset = result.rise_scale = 0; }
    if (!has_inner) { result.inner_scale = result.inner_offset = 0; }
    return result;
}

static bool belongs_in_layers(const SlRule *rule, const SlPhysics *physics, bool weak)
{
    return has_force(rule) && (!weak || has_weak_piece(rule, physics));
}

static int count_layers(const SlPhysics *physics, bool weak)
{
    int counts[SL_MAX_SPECIES][SL_MAX_SPECIES] = {{0}}, most = 0;
    for (int i = 0; i < physics->rule_count; i++) {
        const SlRule *rule = &physics->rules[i];
        counts[rule->mover][rule->source] += belongs_in_layers(rule, physics, weak);
        most = SL_MAX(most, counts[rule->mover][rule->source]);
    }
    return most;
}

static void fill_layers(SlRuleTable *table, const SlPhysics *physics, bool weak)
{
    const float diagonal = sqrtf(table->width * table->width + table->height * table->height);
    for (int i = 0; i < physics->rule_count; i++) {
        const SlRule *rule = &physics->rules[i];
        if (!belongs_in_layers(rule, physics, weak)) { continue; }
        const SlCoefficients compiled = compile_pieces(*rule, physics, table->refined, weak);
        SlPairExtent *extent = sl_pair_extent(table, rule->mover, rule->source);
        const int layer = weak ? table->first_weak_layer + extent->weak_layers++ : extent->layers++;
        float *entry = sl_rule_table_entry(table, layer, rule->mover, rule->source);
        float *first = sl_rule_table_entry(table, 0, rule->mover, rule->source);
        if (!weak && compiled.outer_end > first[SL_OUTER_END]) { // the longest so far takes the first layer
            memmove(entry, first, sizeof compiled);
            entry = first;
        }
        memcpy(entry, &compiled, sizeof compiled);
        extent->reach = fmaxf(extent->reach, fminf(sqrtf(compiled.outer_end), diagonal));
    }
}

static float speed_limit(int side, bool wrap) { return wrap ? fminf((float)side / 2, SL_SPEED_LIMIT) : SL_SPEED_LIMIT; }

bool sl_rule_table_init(SlRuleTable *table, const SlPhysics *physics, SlError *err)
{
    *table = (SlRuleTable){.width = (float)physics->width,
                           .height = (float)physics->height,
                           .wrap = physics->wrap,
                           .speed_limit_x = speed_limit(physics->width, physics->wrap),
                           .speed_limit_y = speed_limit(physics->height, physics->wrap),
                           .tent = physics->law == SL_LAW_TENT,
                           .species_count = physics->species_count,
                           .genes = physics->genes};
    for (int i = 0; i < physics->species_count; i++) { table->keep[i] = 1 - physics->friction[i]; }
    for (int i = 0; i < physics->rule_count; i++) {
        const SlRule strongest = at_strongest(physics->rules[i], physics);
        table->refined |= needs_refining(&strongest, physics->law, physics->core);
        table->gene_sources |= (uint64_t)(physics->genes && physics->genes->rule_slot[strongest.source] >= 0)
                               << strongest.source;
    }
    table->first_weak_layer = count_layers(physics, false);
    table->layer_count = table->first_weak_layer + count_layers(physics, true);
    const int entries = table->layer_count * table->species_count * table->species_count;
    table->coefficients = calloc((size_t)entries * SL_COEFFICIENT_COUNT + 1, sizeof(float));
    table->extents = calloc((size_t)(table->species_count * table->species_count) + 1, sizeof *table->extents);
    if (!table->coefficients || !table->extents) {
        sl_rule_table_free(table);
        return sl_fail(err, "not enough memory for %d rules", physics->rule_count);
    }
    fill_layers(table, physics, false);
    fill_layers(table, physics, true);
    return true;
}

void sl_rule_table_free(SlRuleTable *table)
{
    free(table->coefficients);
    free(table->extents);
    *table = (SlRuleTable){0};
}
