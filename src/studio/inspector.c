// What is under the pointer, and the card of a creature that was clicked.
#include "frame/creatures.h"
#include "studio/sentences.h"
#include "studio/state.h"
#include <math.h>

enum { CARD_WIDTH = 190, LINE_HEIGHT = 18, REACH = 24, RING = 7, LABEL_HEIGHT = 22 };
// A frame's temperatures cost a pass over the grid, so they are asked for only where they will be read.
enum { MOST_MEASURED_CELLS = 1 << 20 };
static const double REST_SECONDS = 0.15;

static bool has_particles(const SlFrame *frame) { return frame->particles.count == frame->particle_count; }

void sl_inspect_at(SlStudio *studio, SlPoint point)
{
    studio->inspector = (SlInspector){SL_INSPECTOR_PICKING, .point = point};
}

static void pick(SlStudio *studio)
{
    SlInspector *inspector = &studio->inspector;
    const SlFrame *frame = studio->scene.frame;
    double nearest = REACH / sl_points_per_pixel(studio) + frame->recipe->look.radius;
    inspector->mode = SL_INSPECTOR_CLOSED;
    for (int i = 0; i < frame->particles.count; i++) {
        const SlPoint offset =
            sl_world_offset(frame->recipe, inspector->point, (SlPoint){frame->particles.x[i], frame->particles.y[i]});
        const double distance = sqrt(offset.x * offset.x + offset.y * offset.y);
        if (distance >= nearest) { continue; }
        nearest = distance;
        inspector->mode = SL_INSPECTOR_OPEN;
        inspector->id = frame->particles.id[i];
    }
    if (inspector->mode == SL_INSPECTOR_CLOSED && studio->brush.tool == SL_TOOL_INSPECT) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "There is no creature there"));
    }
}

typedef struct Facts {
    SlLabel names[SL_MAX_TRAITS + 4], values[SL_MAX_TRAITS + 4];
    int count;
} Facts;

static void add_fact(Facts *facts, const char *name, SlLabel value)
{
    facts->names[facts->count] = sl_title_case(name);
    facts->values[facts->count++] = value;
}

static void list_facts(const SlFrame *frame, int index, Facts *facts)
{
    const SlRecipe *recipe = frame->recipe;
    const double energy = sl_creature_energy(frame, index);
    const int held = sl_creature_held(frame, index);
    add_fact(facts, "Speed", sl_label("%.2f", hypotf(frame->particles.vx[index], frame->particles.vy[index])));
    if (sl_recipe_has_life_cycle(recipe)) { add_fact(facts, "Age", sl_count_label(sl_creature_age(frame, index))); }
    if (!isnan(energy)) { add_fact(facts, "Energy", sl_label("%.1f", energy)); }
    if (held >= 0) {
        add_fact(facts, "Holds",
                 sl_label("%s %u", recipe->species[frame->particles.species[held]].name, frame->particles.id[held]));
    }
    for (int slot = 0; slot < recipe->trait_count; slot++) {
        const double value = sl_creature_gene(frame, index, slot);
        if (isnan(value)) { continue; }
        add_fact(facts, sl_trait_title(recipe, recipe->traits[slot]).text, sl_label("%.2f", value));
    }
}

void sl_inspector(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlInspector *inspector = &studio->inspector;
    const SlFrame *frame = studio->scene.frame;
    if (inspector->mode == SL_INSPECTOR_PICKING && has_particles(frame)) { pick(studio); }
    if (inspector->mode != SL_INSPECTOR_OPEN || !has_particles(frame)) { return; }
    const int index = sl_particles_find(&frame->particles, inspector->id);
    Facts facts = {.count = 0};
    SlLabel title = sl_label("Number %u is gone", inspector->id);
    if (index >= 0) {
        const SlVector place = sl_on_canvas(studio, (SlPoint){frame->particles.x[index], frame->particles.y[index]});
        const float radius = RING + (float)(frame->recipe->look.radius * sl_points_per_pixel(studio));
        sl_draw_circle(ui, place, radius + 1, 4, SL_COLOR_SHADE);
        sl_draw_circle(ui, place, radius, 2, SL_COLOR_ACCENT);
        list_facts(frame, index, &facts);
        title = sl_label("%s %u", sl_title_case(frame->recipe->species[frame->particles.species[index]].name).text,
                         inspector->id);
    }
    const SlRect card = {studio->view_rect.x + SL_PADDING, studio->view_rect.y + SL_PADDING, CARD_WIDTH,
                         (facts.count + 1) * LINE_HEIGHT + 5 * SL_GAP};
    sl_card(ui, card);
    SlRect column = sl_rect_inset(card, SL_PADDING, 2 * SL_GAP);
    SlRect head = sl_cut_row(&column, LINE_HEIGHT);
    const SlKeyNames keys = sl_binding_keys(sl_studio_binding(studio, SL_CONTROL_DISMISS, 0));
    sl_key_caps(ui, sl_cut_right(&head, sl_key_caps_width(ui, &keys)), &keys, SL_COLOR_DIM);
    sl_draw_text(ui, head, SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_ACCENT, title.text);
    for (int i = 0; i < facts.count; i++) { sl_readout(ui, &column, facts.names[i].text, facts.values[i].text); }
}

void sl_pointer_readout(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlFrame *frame = studio->scene.frame;
    const SlPoint point = sl_pointer_in_world(studio);
    const int material = sl_material_under(frame, point);
    if (material < 0) { return; }
    const SlMaterialInfo *info = sl_materials_info(frame->recipe->materials, material);
    const SlCellBox cell = sl_cells_between(frame->recipe, point, point);
    const bool has_temperature = material != SL_EMPTY && material != SL_WALL &&
                                 frame->cells->columns * frame->cells->rows <= MOST_MEASURED_CELLS;
    studio->wants_temperature = has_temperature && !ui->held && ui->now - ui->moved_at > REST_SECONDS;
    SlLabel name = sl_title_case(info->name);
    if (has_temperature && frame->celsius) {
        name = sl_label("%s, %.0f °C", name.text, frame->celsius[cell.top * frame->cells->columns + cell.left]);
    }
    const SlLabel place = sl_label("%.0f, %.0f", floor(point.x), floor(point.y));
    const float name_width = sl_text_width(ui, SL_TEXT_SMALL, name.text),
                place_width = sl_text_width(ui, SL_TEXT_SMALL, place.text);
    const SlRect view = studio->view_rect;
    SlRect label = {0, view.y + SL_GAP, name_width + place_width + 6 * SL_GAP, LABEL_HEIGHT};
    label.x = view.x + view.width - label.width - SL_GAP;
    sl_draw_rect(ui, label, SL_CORNER, SL_COLOR_SHADE);
    label = sl_rect_inset(label, 2 * SL_GAP, 0);
    sl_draw_text(ui, label, SL_TEXT_SMALL, SL_ALIGN_LEFT, SL_COLOR_TEXT, name.text);
    sl_draw_text(ui, label, SL_TEXT_SMALL, SL_ALIGN_RIGHT, SL_COLOR_DIM, place.text);
}
