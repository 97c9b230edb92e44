// The species-by-species grid of rules, the chosen pair's force curve, and its sliders.
#include "recipe/edit.h"
#include "studio/state.h"
#include <math.h>

enum {
    HEADER = 13,       // the strip of species' colours along two sides of the grid
    NARROW_GRID = 137, // leaves room for the curve beside it
    MOST_SPECIES_BESIDE = 6,
    MOST_STRIPES = 4, // a cell has one for each of its pair's rules
    NEXT_RULE_WIDTH = 84,
    WIDE_CURVE_HEIGHT = 84,
    CURVE_POINTS = 56,
    DEAD_ZONE = 3,     // a press that moves less only chooses a rule
    DRAG_LENGTH = 240, // from one end of a value's range to the other
    NOTCHES_PER_RANGE = 40,
};
static const float USUAL_PEAK = 0.1F, USUAL_CUT = 60;
static const float LEAST_RANGE = 1e-20F; // so that no slider gives a denormal, which a recipe cannot hold

static float *field_of(SlRule *rule, int field)
{
    return field == SL_RULE_PEAK ? &rule->peak : field == SL_RULE_FIRST ? &rule->first : &rule->second;
}

static SlSlider slider_for(const SlRuleEditor *editor, int field, float value)
{
    switch (field) {
    case SL_RULE_PEAK:
        return (SlSlider){"Peak",
                          .low = -editor->peak_range,
                          .high = editor->peak_range,
                          .power = 2,
                          .color = value > 0 ? SL_COLOR_REPEL : SL_COLOR_ATTRACT,
                          .tip = sl_argument("rule", "PEAK")->help,
                          .limit = SL_MAX_FORCE};
    case SL_RULE_FIRST:
        return (SlSlider){"Inner cut", .high = editor->cut_range, .power = 2, .tip = sl_argument("rule", "FIRST")->help,
                          .limit = SL_MAX_CUT};
    default:
        return (SlSlider){"Outer cut", .high = editor->cut_range, .tip = sl_argument("rule", "SECOND")->help,
                          .limit = SL_MAX_CUT};
    }
}

// How many rules each pair has, and the largest numbers among them all.
typedef struct Table {
    int counts[SL_MAX_SPECIES][SL_MAX_SPECIES];
    SlRule largest;
} Table;

static void fill_table(Table *table, const SlRecipe *recipe)
{
    for (int i = 0; i < recipe->rule_count; i++) {
        const SlRule *rule = &recipe->rules[i];
        table->counts[rule->mover][rule->source]++;
        table->largest.peak = SL_MAX(table->largest.peak, fabsf(rule->peak));
        table->largest.first = SL_MAX(table->largest.first, rule->first);
        table->largest.second = SL_MAX(table->largest.second, rule->second);
    }
}

static int stripes_of(const Table *table, int mover, int source)
{
    return SL_CLAMP(table->counts[mover][source], 1, MOST_STRIPES);
}

// A range moves only when the values have reached its end or left most of it unused, so sliders seldom jump.
static float settle_range(float range, float largest, float usual, const char *argument)
{
    const float limit = (float)sl_argument("rule", argument)->high;
    if (largest == 0) { largest = usual; }
    return largest >= range || largest < range / 4 ? SL_CLAMP(largest * 1.5F, LEAST_RANGE, limit) : range;
}

// Its place in the recipe, or -1.
static int find_rule(const SlRecipe *recipe, int mover, int source, int nth)
{
    for (int i = 0; i < recipe->rule_count; i++) {
        if (recipe->rules[i].mover == mover && recipe->rules[i].source == source && nth-- == 0) { return i; }
    }
    return -1;
}

// For a pair that has none, the rule that it would be given.
static SlRule rule_at(const SlRecipe *recipe, int mover, int source, int nth)
{
    const int index = find_rule(recipe, mover, source, nth);
    if (index >= 0) { return recipe->rules[index]; }
    SlRule rule;
    sl_recipe_get_rule(recipe, mover, source, &rule);
    return rule;
}

static void set_chosen_rule(SlStudio *studio, SlRule rule)
{
    SlRecipe *edited = sl_edit_begin(studio);
    if (!edited) { return; }
    const int index = find_rule(edited, rule.mover, rule.source, studio->rules.nth);
    sl_edit_commit(studio, edited,
                   index >= 0 ? sl_recipe_replace_rule(edited, index, rule) : sl_recipe_set_rule(edited, rule));
}

// With the edit of this pass, if there was one.
static const SlRecipe *newest_recipe(const SlStudio *studio) { return studio->draft ? studio->draft : studio->recipe; }

static uint32_t rule_color(SlRule rule, SlRule largest, int field)
{
    const float value = *field_of(&rule, field);
    const uint32_t full = field != SL_RULE_PEAK ? SL_COLOR_ACCENT : value > 0 ? SL_COLOR_REPEL : SL_COLOR_ATTRACT;
    const float share = value == 0 ? 0 : fabsf(value) / *field_of(&largest, field);
    return sl_mix_colors(SL_COLOR_CONTROL, full, field == SL_RULE_PEAK ? sqrtf(share) : share);
}

// The whole cell, for a rule that has no stripe of its own.
static SlRect stripe_of(SlRect cells, float side, const Table *table, int mover, int source, int nth)
{
    const SlRect cell = {cells.x + source * side, cells.y + mover * side, side, side};
    const float width = side / stripes_of(table, mover, source);
    return nth < MOST_STRIPES ? (SlRect){cell.x + nth * width, cell.y, width, side} : cell;
}

static void draw_grid(SlStudio *studio, SlRect cells, const Table *table)
{
    SlUi *ui = &studio->ui;
    const SlRecipe *recipe = studio->recipe;
    const SlRuleEditor *editor = &studio->rules;
    const float side = cells.width / recipe->species_count, gap = side >= 12 ? 1 : 0, dot = fminf(side, 9);
    for (int row = 0; row < recipe->species_count; row++) {
        const uint32_t color = sl_species_color(studio, row);
        const SlRect left = {cells.x - HEADER, cells.y + row * side, HEADER - 2, side};
        const SlRect top = {cells.x + row * side, cells.y - HEADER, side, HEADER - 2};
        sl_draw_rect(ui, sl_rect_centered(left, dot, dot), dot, color);
        sl_draw_rect(ui, sl_rect_centered(top, dot, dot), dot, color);
        for (int column = 0; column < recipe->species_count; column++) {
            if (table->counts[row][column] > 0) { continue; }
            sl_draw_rect(ui, sl_rect_inset(stripe_of(cells, side, table, row, column, 0), gap, gap), 3 * gap,
                         SL_COLOR_WELL);
        }
    }
    uint8_t drawn[SL_MAX_SPECIES][SL_MAX_SPECIES] = {0};
    for (int i = 0; i < recipe->rule_count; i++) {
        const SlRule rule = recipe->rules[i];
        uint8_t *nth = &drawn[rule.mover][rule.source];
        if (*nth == MOST_STRIPES) { continue; }
        const SlRect stripe = stripe_of(cells, side, table, rule.mover, rule.source, (*nth)++);
        sl_draw_rect(ui, sl_rect_inset(stripe, gap, gap), 3 * gap, rule_color(rule, table->largest, editor->field));
    }
    const SlRect chosen = stripe_of(cells, side, table, editor->mover, editor->source, editor->nth);
    sl_draw_outline(ui, sl_rect_inset(chosen, gap - 1, gap - 1), 4, 1 + gap, SL_COLOR_TEXT);
}

static SlLabel pair_label(const SlRecipe *recipe, SlRule rule)
{
    const char *verb = rule.peak < 0 ? "is drawn to" : rule.peak > 0 ? "flees" : "ignores";
    return sl_label("%s %s %s", sl_title_case(recipe->species[rule.mover].name).text, verb,
                    recipe->species[rule.source].name);
}

static void touch_grid(SlStudio *studio, SlRect cells, const Table *table)
{
    SlUi *ui = &studio->ui;
    SlRuleEditor *editor = &studio->rules;
    const SlPointerUse touch = sl_ui_pointer_use(ui, cells);
    if (!touch.hovered && !touch.held) { return; }
    const bool can_edit = !studio->scene.status.is_replay;
    const int count = studio->recipe->species_count;
    const SlVector point = touch.held ? ui->press : ui->pointer;
    const float side = cells.width / count;
    const int mover = SL_MIN((int)((point.y - cells.y) / side), count - 1);
    const int source = SL_MIN((int)((point.x - cells.x) / side), count - 1);
    const int stripes = stripes_of(table, mover, source);
    const int nth = SL_MIN((int)(((point.x - cells.x) / side - source) * stripes), stripes - 1);
    SlRule rule = rule_at(studio->recipe, mover, source, nth);
    float *value = field_of(&rule, editor->field);

    const SlLabel tip = sl_label("%s: %.3g%s", pair_label(studio->recipe, rule).text, *value,
                                 can_edit ? "\nDrag or scroll to change it" : "");
    sl_ui_tip(ui, cells, tip.text, NULL);

    // Scrolling the panel brings the grid under the pointer, and must not change a rule.
    const float notches = can_edit && !ui->is_scrolling ? sl_ui_take_wheel(ui, cells) : 0;
    if (touch.pressed || notches != 0) {
        editor->mover = mover;
        editor->source = source;
        editor->nth = nth;
        editor->grabbed_value = *value;
    }
    const float travel = touch.held ? ui->pointer.x - ui->press.x + ui->press.y - ui->pointer.y : 0;
    const float dragged = copysignf(fmaxf(fabsf(travel) - DEAD_ZONE, 0), travel) / DRAG_LENGTH;
    const SlSlider slider = slider_for(editor, editor->field, *value);
    const float wanted = sl_slider_nudge(&slider, editor->grabbed_value, dragged + notches / NOTCHES_PER_RANGE);
    if (can_edit && (touch.held || notches != 0) && wanted != *value) {
        *value = wanted;
        set_chosen_rule(studio, rule);
    }
}

// Of all the pair's rules together.
static void sum_forces(const SlRecipe *recipe, int mover, int source, float reach, float forces[CURVE_POINTS])
{
    for (int i = 0; i < recipe->rule_count; i++) {
        const SlRule *rule = &recipe->rules[i];
        if (rule->mover != mover || rule->source != source) { continue; }
        for (int point = 0; point < CURVE_POINTS; point++) {
            forces[point] += sl_rule_force(rule, recipe->law, recipe->core, reach * (point + 0.5F) / CURVE_POINTS);
        }
    }
}

static void draw_curve(SlStudio *studio, SlRect well, const Table *table)
{
    SlUi *ui = &studio->ui;
    const float reach = 1.05F * fmaxf(fmaxf(table->largest.second, table->largest.first), 1);
    const float full_force = 1.15F * (table->largest.peak > 0 ? table->largest.peak : USUAL_PEAK);
    float forces[CURVE_POINTS] = {0};
    sum_forces(newest_recipe(studio), studio->rules.mover, studio->rules.source, reach, forces);

    sl_draw_rect(ui, well, SL_CORNER, SL_COLOR_WELL);
    const SlRect area = sl_rect_inset(well, 6, 6);
    const float axis = area.y + area.height / 2, pitch = area.width / CURVE_POINTS;
    sl_draw_rect(ui, (SlRect){area.x, axis, area.width, 1}, 0, SL_COLOR_HOVER);
    SlVector from = {0, 0};
    for (int point = 0; point < CURVE_POINTS; point++) {
        const float height = SL_CLAMP(forces[point] / full_force, -1, 1) * area.height / 2;
        const uint32_t color = height > 0 ? SL_COLOR_REPEL : height < 0 ? SL_COLOR_ATTRACT : SL_COLOR_DIM;
        const SlVector to = {area.x + (point + 0.5F) * pitch, axis - height};
        sl_draw_rect(ui, (SlRect){area.x + point * pitch, fminf(to.y, axis), pitch, fabsf(height)}, 0,
                     sl_with_alpha(color, 0x38));
        if (point > 0) { sl_draw_line(ui, from, to, 1.5F, color); }
        from = to;
    }
    const SlRect top = {area.x, area.y - 2, area.width, 14},
                 bottom = {area.x, area.y + area.height - 12, area.width, 14};
    sl_draw_text(ui, top, SL_TEXT_SMALL, SL_ALIGN_RIGHT, SL_COLOR_REPEL, "repels");
    sl_draw_text(ui, bottom, SL_TEXT_SMALL, SL_ALIGN_RIGHT, SL_COLOR_ATTRACT, "attracts");
    sl_ui_tip(ui, well, sl_label("The force at distances from 0 to %.0f pixels", reach).text, NULL);
}

static void rule_caption(SlStudio *studio, SlRect row, SlRule rule, int count)
{
    SlRuleEditor *editor = &studio->rules;
    if (count > 1) {
        const SlLabel label = sl_label("Rule %d of %d", editor->nth + 1, count);
        const SlButton next = {label.text, .tip = "Choose this pair's next rule. The curve shows their sum"};
        if (sl_button(&studio->ui, sl_cut_right(&row, NEXT_RULE_WIDTH), next)) {
            editor->nth = (editor->nth + 1) % count;
        }
    }
    sl_draw_text(&studio->ui, row, SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_DIM, pair_label(studio->recipe, rule).text);
}

static void rule_sliders(SlStudio *studio, SlRect *column, const Table *table)
{
    SlUi *ui = &studio->ui;
    const SlRuleEditor *editor = &studio->rules;
    SlRule rule = rule_at(newest_recipe(studio), editor->mover, editor->source, editor->nth);
    rule_caption(studio, sl_cut_row(column, 16), rule, table->counts[rule.mover][rule.source]);
    const SlRect peak_row = sl_cut_row(column, SL_ROW_HEIGHT), cut_row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlRect places[SL_RULE_FIELDS] = {peak_row, sl_rect_part(cut_row, 0, 2), sl_rect_part(cut_row, 1, 2)};
    ui->disabled = studio->scene.status.is_replay;
    for (int field = 0; field < SL_RULE_FIELDS; field++) {
        float *value = field_of(&rule, field);
        if (sl_slider(ui, places[field], slider_for(editor, field, *value), value)) { set_chosen_rule(studio, rule); }
    }
    ui->disabled = false;
}

void sl_rule_editor(SlStudio *studio, SlRect *column)
{
    static const char *const fields[SL_RULE_FIELDS] = {"Peak", "Inner cut", "Outer cut"};
    SlRuleEditor *editor = &studio->rules;
    Table table = {0};
    fill_table(&table, studio->recipe);
    if (editor->nth >= table.counts[editor->mover][editor->source]) { editor->nth = 0; }
    if (!studio->ui.held || editor->peak_range == 0) {
        editor->peak_range = settle_range(editor->peak_range, table.largest.peak, USUAL_PEAK, "PEAK");
        editor->cut_range =
            settle_range(editor->cut_range, fmaxf(table.largest.first, table.largest.second), USUAL_CUT, "SECOND");
    }
    sl_choice(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), NULL, fields, SL_RULE_FIELDS, &editor->field);

    const bool curve_is_beside = studio->recipe->species_count <= MOST_SPECIES_BESIDE;
    SlRect curve = sl_cut_row(column, curve_is_beside ? NARROW_GRID : column->width);
    SlRect cells = sl_cut_left(&curve, curve.height);
    sl_cut_left(&cells, HEADER);
    sl_cut_top(&cells, HEADER);
    if (curve_is_beside) {
        sl_cut_left(&curve, SL_GAP + 1);
        sl_cut_top(&curve, HEADER);
    } else {
        curve = sl_cut_row(column, WIDE_CURVE_HEIGHT);
    }
    touch_grid(studio, cells, &table);
    draw_grid(studio, cells, &table);
    draw_curve(studio, curve, &table);
    rule_sliders(studio, column, &table);
}
