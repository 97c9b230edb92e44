// What all dialogs share, and the one for a new world.
#include "studio/state.h"
#include "text/value.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 18, TITLE_HEIGHT = 30, BUTTON_WIDTH = 92, BUTTON_HEIGHT = 28, LABEL_WIDTH = 84, VIEW_HEIGHT = 64 };

void sl_open_dialog(SlStudio *studio, SlDialogKind kind)
{
    studio->dialog.kind = kind;
    studio->dialog.is_fresh = true;
    studio->dialog.problem.message[0] = '\0';
    studio->shows_help = false;
    studio->ui.is_modal = kind != SL_DIALOG_NONE;
    sl_ui_focus(&studio->ui, SL_NO_WIDGET);
}

// The world is left unshaded, and the inside is kept as an image: on software OpenGL either would cost half a frame.
void sl_modal_card(SlStudio *studio, SlRect card)
{
    enum { RIM = SL_CORNER + 2 };
    SlUi *ui = &studio->ui;
    SlDrawList *list = &studio->draw_list;
    ui->quads = &list->docked;
    const SlRect view = studio->view_rect;
    sl_draw_rect(ui, (SlRect){0, 0, studio->window.width, view.y}, 0, SL_COLOR_SHADE);
    sl_draw_rect(ui, (SlRect){view.width, view.y, studio->window.width - view.width, view.height}, 0, SL_COLOR_SHADE);
    ui->quads = &list->floating;
    sl_draw_outline(ui, sl_rect_inset(card, -RIM / 2.0F, -RIM / 2.0F), 1.5F * RIM, RIM, SL_COLOR_SHADE);
    sl_draw_outline(ui, card, RIM, RIM, SL_COLOR_PANEL);
    sl_draw_outline(ui, card, RIM, 1, SL_COLOR_DISABLED);
    list->card.rect = sl_ui_pixels(ui, sl_rect_inset(card, RIM / 2.0F, RIM / 2.0F));
    list->card.first = sl_quads_count(&list->floating);
}

SlRect sl_dialog_begin(SlStudio *studio, const char *title, float width, float height)
{
    SlUi *ui = &studio->ui;
    const SlRect room = sl_rect_inset(studio->window, SL_GAP, SL_GAP);
    const SlRect card = sl_rect_centered(room, fminf(width, room.width), fminf(height, room.height));
    sl_modal_card(studio, card);
    SlRect inside = sl_rect_inset(card, MARGIN, SL_PADDING);
    sl_draw_text(ui, sl_cut_row(&inside, TITLE_HEIGHT), SL_TEXT_TITLE, SL_ALIGN_LEFT, SL_COLOR_TEXT, title);
    return inside;
}

bool sl_dialog_end(SlStudio *studio, SlRect rest, const char *verb)
{
    SlUi *ui = &studio->ui;
    SlRect row = {rest.x, rest.y + rest.height - BUTTON_HEIGHT - SL_GAP, rest.width, BUTTON_HEIGHT};
    const bool accepted = verb && sl_button(ui, sl_cut_right(&row, BUTTON_WIDTH), (SlButton){verb, .chosen = true});
    sl_cut_right(&row, verb ? 2 * SL_GAP : 0);
    const bool cancelled = sl_button(ui, sl_cut_right(&row, BUTTON_WIDTH), (SlButton){.label = "Cancel"});
    sl_cut_right(&row, 2 * SL_GAP);
    sl_draw_paragraph(ui, sl_rect_inset(row, 0, -2), SL_TEXT_SMALL, SL_COLOR_ERROR, studio->dialog.problem.message);
    studio->dialog.is_fresh = false;
    if (cancelled || (!ui->blocked && sl_ui_take_key(ui, SL_KEY_ESCAPE))) { sl_open_dialog(studio, SL_DIALOG_NONE); }
    return accepted || (!ui->blocked && sl_ui_take_key(ui, SL_KEY_ENTER));
}

SlRect sl_dialog_row(SlStudio *studio, SlRect *column, const char *label)
{
    sl_cut_top(column, SL_GAP);
    SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    sl_draw_text(&studio->ui, sl_cut_left(&row, LABEL_WIDTH), SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_DIM, label);
    return row;
}

static const struct {
    const char *name;
    int width, height;
} sizes[] = {{"Small", 480, 320}, {"Medium", 960, 600}, {"Large", 1920, 1200}};

static void set_size(SlNewWorld *world, int size)
{
    snprintf(world->sides[0], sizeof world->sides[0], "%d", sizes[size].width);
    snprintf(world->sides[1], sizeof world->sides[1], "%d", sizes[size].height);
}

static void size_rows(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlNewWorld *world = &studio->dialog.new_world;
    const char *names[SL_COUNT_OF(sizes)];
    int size = -1;
    for (int i = 0; i < SL_COUNT_OF(sizes); i++) {
        names[i] = sizes[i].name;
        if (strcmp(sl_label("%d %d", sizes[i].width, sizes[i].height).text,
                   sl_label("%s %s", world->sides[0], world->sides[1]).text) == 0) {
            size = i;
        }
    }
    if (sl_choice(ui, sl_dialog_row(studio, column, "Size"), NULL, names, SL_COUNT_OF(names), &size)) {
        set_size(world, size);
    }
    for (int side = 0; side < 2; side++) {
        sl_text_field(ui, sl_dialog_row(studio, column, side ? "Height" : "Width"),
                      (SlTextField){"pixels", .is_live = true}, world->sides[side], sizeof world->sides[side]);
    }
}

static void create_world(SlStudio *studio)
{
    const SlNewWorld *world = &studio->dialog.new_world;
    SlError *problem = &studio->dialog.problem;
    double sides[2];
    for (int side = 0; side < 2; side++) {
        if (!sl_parse_number(world->sides[side], (SlRange){1, SL_MAX_WORLD_SIDE, true}, &sides[side], problem)) {
            return;
        }
    }
    const SlLabel text = sl_label("window %.0f %.0f\nfriction 0.15\n%s", sides[0], sides[1],
                                  !world->is_from_above                ? ""
                                  : sides[0] > 8192 || sides[1] > 8192 ? "view top\nedges wrap\n"
                                                                       : "view top\nedges wrap\ncell 4\n");
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_parse(text.text, strlen(text.text), "untitled", &messages);
    if (recipe) {
        sl_studio_adopt(studio, recipe, true);
        sl_open_dialog(studio, SL_DIALOG_NONE);
        sl_navigator_fit(&studio->navigator);
        studio->brush.tool = SL_TOOL_PAINT;
        sl_show_tab(studio, world->is_from_above ? SL_TAB_LIFE : SL_TAB_BUILD);
    } else {
        sl_fail(problem, "%s", messages.size > 0 ? messages.data : "not enough memory");
    }
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

static void new_world_dialog(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    SlNewWorld *world = &studio->dialog.new_world;
    if (!world->sides[0][0] && studio->dialog.is_fresh) { set_size(world, 1); }
    SlRect column = sl_dialog_begin(studio, "New world", 440, 304);
    const SlRect views = sl_cut_row(&column, VIEW_HEIGHT);
    if (sl_button(ui, sl_rect_part(views, 0, 2),
                  (SlButton){"Side view", SL_ICON_SPOUT, .chosen = !world->is_from_above})) {
        world->is_from_above = false;
    }
    world->is_from_above |=
        sl_button(ui, sl_rect_part(views, 1, 2), (SlButton){"Top view", SL_ICON_GRASS, .chosen = world->is_from_above});
    sl_note(ui, &column,
            world->is_from_above ? "A land with no edges, where nothing falls, for herds and hunters."
                                 : "A box in which things fall, for sand, water and machines.");
    size_rows(studio, &column);
    if (sl_dialog_end(studio, column, "Create")) { create_world(studio); }
}

void sl_dialog(SlStudio *studio)
{
    if (studio->dialog.kind == SL_DIALOG_NEW) {
        new_world_dialog(studio);
    } else {
        sl_file_dialog(studio);
    }
}
