// The values of a materials file that cannot act as they were written, and what acts instead.
#include "materials/air_fields.h"
#include "materials/forms.h"
#include "text/words.h"
#include <math.h>

static const double TOLERANCE = 0.1; // of the written value

typedef struct Checker {
    const SlMaterials *materials;
    const char *path;
    SlBuffer *messages;
    int form;
    int reaction; // from 1, or 0 outside the reactions
} Checker;

static const char *name_of(const SlMaterials *materials, int form)
{
    return materials->all[form % SL_ACTIVE].info.name;
}

static void warn(const Checker *checker, const char *key, const SlError *cause)
{
    SlError line;
    sl_fail(&line, "%s: warning: material '%s%s': ", checker->path, checker->form & SL_ACTIVE ? "active " : "",
            name_of(checker->materials, checker->form));
    if (checker->reaction) { sl_fail(&line, "%sreaction %d: ", line.message, checker->reaction); }
    sl_fail(&line, "%skey '%s': %s", line.message, key, cause->message);
    sl_text_make_printable(line.message, false);
    sl_buffer_printf(checker->messages, "%s\n", line.message);
}

static void check_value(const Checker *checker, const char *key, double written, double acting, const char *reason)
{
    if (fabs(acting - written) <= TOLERANCE * written) { return; }
    SlError cause;
    sl_fail(&cause, "%g acts as %.3g, since %s", written, acting, reason);
    warn(checker, key, &cause);
}

static void check_puff(const Checker *checker, const char *key, float amount, SlAirField field)
{
    check_value(checker, key, amount, amount < SL_AIR_LEAST[field] ? 0 : amount, "clear air drops so little");
}

static void check_lifetime(const Checker *checker, const int steps[2], int form)
{
    const int tick = 1 << sl_form_spec(checker->materials, form)->tick_shift;
    if (tick == 1 || steps[1] == 0 || tick <= TOLERANCE * steps[1]) { return; }
    SlError cause;
    sl_fail(&cause, "it acts as %d to %d, since the longest life of %s needs its age counted in %ds",
            (SL_MAX(steps[0] / tick, 1) - 1) * tick + 1, SL_MAX(steps[1] / tick, 1) * tick,
            name_of(checker->materials, form), tick);
    warn(checker, "lifetime", &cause);
}

static void check_reaction(const Checker *checker, const SlReaction *reaction)
{
    check_puff(checker, "blast", reaction->blast, SL_PRESSURE);
    check_puff(checker, "smoke", reaction->smoke, SL_SMOKE);
    if (!reaction->lifetime[1]) { return; }
    const int products[] = {reaction->becomes, reaction->makes, reaction->sprouts};
    bool is_used = false;
    for (int i = 0; i < SL_COUNT_OF(products); i++) {
        if (products[i] == SL_UNSET || !sl_form_spec(checker->materials, products[i])->lifetime[1]) { continue; }
        check_lifetime(checker, reaction->lifetime, products[i]);
        is_used = true;
    }
    if (!is_used) { warn(checker, "lifetime", &(SlError){"it does nothing, since no product has one of its own"}); }
}

static void check_body(const Checker *checker, const SlBody *body, const SlBody *reported)
{
    const SlTables *tables = &checker->materials->tables;
    const int form = checker->form;
    if (!reported || body->slip != reported->slip) {
        check_value(checker, "slip", body->slip, tables->slip.of[form] / 128.0, "it is counted in 128ths");
    }
    if (form != SL_EMPTY && body->wind < SL_MAX_WIND && (!reported || body->wind != reported->wind)) {
        check_value(checker, "wind", body->wind, (double)tables->wind.of[form] / SL_WIND_UNITS,
                    "it is counted in 32nds");
    }
}

static void check_life(Checker *checker, const SlFormSpec *rules)
{
    const SlTables *tables = &checker->materials->tables;
    const int form = checker->form;
    check_value(checker, "lift", rules->lift, tables->lift.of[form] / 255.0, "it is counted in 255ths");
    check_value(checker, "smoke", rules->smoke, tables->smoke.of[form] / 255.0, "it is counted in 255ths");
    check_value(checker, "pressure", rules->pressure, tables->pressure.of[form], "it is a whole number");
    check_puff(checker, "blast", rules->crush_blast, SL_PRESSURE);
    check_lifetime(checker, rules->lifetime, form);
    for (checker->reaction = 1; checker->reaction <= rules->reaction_count; checker->reaction++) {
        check_reaction(checker, &rules->reactions[checker->reaction - 1]);
    }
}

static void check_on_particles(const Checker *checker, const SlMaterialInfo *info)
{
    const float kept = 1 - info->drag;
    check_value(checker, "drag", info->drag, 1 - kept, "speeds have only seven digits");
    check_value(checker, "harm", info->harm, floor(info->harm * 0x1p31) / 0x1p31, "it is counted in steps of 2^-31");
}

void sl_materials_add_warnings(const SlMaterials *materials, const char *path, SlBuffer *messages)
{
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        if (!info) { continue; }
        const SlFormSpec *idle = sl_form_spec(materials, id), *active = sl_form_spec(materials, id | SL_ACTIVE);
        Checker checker = {materials, path, messages, .form = id};
        if (materials->all[id].lost_burning) {
            warn(&checker, "phase", &(SlError){.message = "rubble has no second form, so it no longer burns or acts"});
        }
        check_on_particles(&checker, info);
        check_body(&checker, &idle->body, NULL);
        check_life(&checker, idle);
        if (idle->body.phase == SL_RUBBLE) { continue; } // its active form is a copy
        checker = (Checker){materials, path, messages, .form = id | SL_ACTIVE};
        check_body(&checker, &active->body, &idle->body);
        check_life(&checker, active);
    }
}
