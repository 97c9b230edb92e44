#include "recipe/warnings.h"
#include "recipe/creature_commands.h"
#include <math.h>

enum { FASTEST_AIR = 4, SLOWEST_AIR_PARTS = 256, LEAST_STIR_PARTS = 32768 }; // in cells a step, and parts of one
static const float WEAKEST_FORCE = 1e-10F, NOTICEABLE_SHARE = 0.1F;
static const double CHANCE_STEPS = 2147483648.0;

void sl_review_rounding(SlParser *parser, const char *name, double written, double acting)
{
    if (fabs(acting - written) > NOTICEABLE_SHARE * written) {
        sl_lines_warn(&parser->lines, "%s %g acts as %g: it is too small to be counted exactly", name, written, acting);
    }
}

// A step multiplies by the share that is kept, which is a float near 1.
static void review_loss(SlParser *parser, const char *name, float loss)
{
    const float kept = 1 - loss;
    sl_review_rounding(parser, name, loss, 1 - kept);
}

void sl_review_friction(SlParser *parser, const SlValue *values) { review_loss(parser, "F", values[0].number); }
void sl_review_drag(SlParser *parser, const SlValue *values) { review_loss(parser, "D", values[2].number); }

static void review_force(SlParser *parser, const char *name, float force)
{
    if (force != 0 && fabsf(force) < WEAKEST_FORCE) {
        sl_lines_warn(&parser->lines, "%s %g acts roughly or not at all: forces are rounded to steps of 1.5e-11", name,
                      force);
    }
}

void sl_review_rule(SlParser *parser, const SlValue *values) { review_force(parser, "PEAK", values[4].number); }

void sl_review_law(SlParser *parser, const SlValue *values)
{
    if (values[0].inner) { review_force(parser, "CORE", values[0].inner->number); }
}

static void review_air_speed(SlParser *parser, const char *name, float velocity)
{
    const float cell = (float)parser->recipe->cell, speed = fabsf(velocity);
    if (speed > FASTEST_AIR * cell) {
        sl_lines_warn(&parser->lines, "%s %g acts as %g: air moves at most %d cells a step; 'cell %g' would allow it",
                      name, velocity, copysignf(FASTEST_AIR * cell, velocity), FASTEST_AIR, ceilf(speed / FASTEST_AIR));
    } else if (speed > 0 && speed < cell / SLOWEST_AIR_PARTS) {
        sl_lines_warn(&parser->lines, "%s %g acts as 0: air slower than %g pixels a step is still", name, velocity,
                      cell / SLOWEST_AIR_PARTS);
    }
}

void sl_review_wind(SlParser *parser, const SlValue *values)
{
    review_air_speed(parser, "VX", values[0].number);
    review_air_speed(parser, "VY", values[1].number);
}

void sl_review_sense(SlParser *parser, const SlValue *values)
{
    if (values[2].number < (float)parser->recipe->cell) {
        sl_lines_warn(&parser->lines, "RANGE %g acts as %d, one cell", values[2].number, parser->recipe->cell);
    }
}

void sl_review_chance(SlParser *parser, float chance)
{
    sl_review_rounding(parser, "CHANCE", chance, floor(chance * CHANCE_STEPS) / CHANCE_STEPS);
}

void sl_review_meet(SlParser *parser, const SlValue *values)
{
    const SlMeet meet = sl_meet_of(values);
    sl_review_chance(parser, meet.chance);
    sl_review_actions(parser, meet.species, -1, &meet.actions);
    if (meet.material == SL_WALL && meet.actions.make >= 0 && meet.actions.make != SL_WALL) {
        sl_lines_warn(&parser->lines, "nothing changes wall, so 'make' does nothing here");
    }
}

void sl_review_stir(SlParser *parser, const SlValue *values)
{
    const float amount = values[1].number;
    if (amount > 0 && amount < (float)parser->recipe->cell / LEAST_STIR_PARTS) {
        sl_lines_warn(&parser->lines, "AMOUNT %g is too little to move still air", amount);
    }
}
