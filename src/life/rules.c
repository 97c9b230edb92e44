#include "life/rules.h"
#include "base/common.h"
#include "life/force.h"
#include "life/motion.h"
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

static bool needs_care(const SlRule *rule, SlLaw law, float core)
{
    if (!has_force(rule)) { return false; }
    const double peak = fabsf(rule->peak), span = (double)rule->second - rule->first;
    if (peak > STRONGEST_PLAIN || (law == SL_LAW_TENT && fabsf(core) > STRONGEST_PLAIN)) { return true; }
    if (!has_outer_part(rule)) { return false; }
    const bool overshoots = law == SL_LAW_ORIGINAL && peak * rule->first > STRONGEST_PLAIN * span;
    return overshoots || rule->second > STEEPEST_PLAIN * span;
}

static SlCoefficients compile_rule(const SlRule *rule, SlLaw law, double core, bool careful)
{
    const double first = rule->first, second = rule->second, peak = rule->peak;
    const double scale = careful ? 1 : SL_INVERSE_SCALE;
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

float sl_rule_force(const SlRule *rule, SlLaw law, float core, float distance)
{
    if (!has_force(rule)) { return 0; }
    const bool careful = needs_care(rule, law, core);
    return distance *
           sl_gain(compile_rule(rule, law, core, careful), distance * distance, true, law == SL_LAW_TENT, careful);
}

static void survey_rules(SlRuleTable *table, const SlPhysics *physics)
{
    int counts[SL_MAX_SPECIES][SL_MAX_SPECIES] = {{0}};
    for (int i = 0; i < physics->rule_count; i++) {
        const SlRule *rule = &physics->rules[i];
        if (!has_force(rule)) { continue; }
        const int count = ++counts[rule->mover][rule->source];
        table->layer_count = SL_MAX(table->layer_count, count);
        table->careful |= needs_care(rule, physics->law, physics->core);
    }
}

static void fill_layers(SlRuleTable *table, const SlPhysics *physics)
{
    int counts[SL_MAX_SPECIES][SL_MAX_SPECIES] = {{0}};
    for (int i = 0; i < physics->rule_count; i++) {
        const SlRule *rule = &physics->rules[i];
        if (!has_force(rule)) { continue; }
        const SlCoefficients compiled = compile_rule(rule, physics->law, physics->core, table->careful);
        const int layer = counts[rule->mover][rule->source]++;
        memcpy(sl_rule_table_entry(table, layer, rule->mover, rule->source), &compiled, sizeof compiled);
        table->reach = fmaxf(table->reach, sqrtf(compiled.outer_end));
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
                           .species_count = physics->species_count};
    for (int i = 0; i < physics->species_count; i++) { table->keep[i] = 1 - physics->friction[i]; }
    survey_rules(table, physics);
    const int entries = table->layer_count * table->species_count * table->species_count;
    table->coefficients = calloc((size_t)entries * SL_COEFFICIENT_COUNT + 1, sizeof(float));
    if (!table->coefficients) { return sl_fail(err, "not enough memory for %d rules", physics->rule_count); }
    fill_layers(table, physics);
    return true;
}

void sl_rule_table_free(SlRuleTable *table)
{
    free(table->coefficients);
    *table = (SlRuleTable){0};
}
