// The bundled recipes, each with its picture.
#include "studio/state.h"
#include <string.h>

enum { PICTURE_HEIGHT = 76, CAPTION_HEIGHT = 22, CARDS_PER_ROW = 2, MASK_WIDTH = 3 };

static void draw_picture(SlStudio *studio, SlRect rect, int entry)
{
    SlUi *ui = &studio->ui;
    if (!studio->desc.gallery[entry].has_picture) {
        sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_WELL);
        sl_draw_icon(ui, rect, SL_ICON_WORLD, SL_COLOR_DISABLED);
        return;
    }
    const SlPicturePlace place = {entry, sl_ui_pixels(ui, rect), sl_ui_pixels(ui, ui->clip)};
    SL_ARRAY_ADD(&studio->draw_list.pictures, place);
    // A frame in the panel's colour rounds the corners off.
    sl_draw_outline(ui, sl_rect_inset(rect, -MASK_WIDTH, -MASK_WIDTH), SL_CORNER + MASK_WIDTH, MASK_WIDTH,
                    SL_COLOR_PANEL);
}

static void card(SlStudio *studio, SlRect rect, int index)
{
    SlUi *ui = &studio->ui;
    const SlGalleryEntry *entry = &studio->desc.gallery[index];
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    if (touch.clicked) { sl_emit(studio, (SlAction){SL_ACTION_OPEN, .argument = index}); }
    if (entry->description[0]) { sl_ui_tip(ui, rect, entry->description, NULL); }

    const bool is_open = strcmp(entry->name, studio->scene.name) == 0;
    const SlRect picture = sl_cut_top(&rect, PICTURE_HEIGHT);
    draw_picture(studio, picture, index);
    const uint32_t edge = is_open ? SL_COLOR_ACCENT : touch.hovered ? SL_COLOR_DIM : SL_COLOR_EDGE;
    sl_draw_outline(ui, picture, SL_CORNER, is_open ? 2 : 1, edge);
    sl_draw_text(ui, sl_rect_inset(rect, 2, 0), SL_TEXT_SMALL, SL_ALIGN_LEFT, is_open ? SL_COLOR_ACCENT : SL_COLOR_TEXT,
                 sl_title_case(entry->name).text);
}

void sl_gallery_tab(SlStudio *studio, SlRect *column)
{
    sl_cut_top(column, 2 * SL_GAP);
    if (studio->desc.gallery_count == 0) { sl_note(&studio->ui, column, "No recipes came with this program."); }
    for (int i = 0; i < studio->desc.gallery_count; i++) {
        card(studio, sl_rect_inset(sl_cut_grid_cell(column, i, CARDS_PER_ROW, PICTURE_HEIGHT + CAPTION_HEIGHT), 1, 0),
             i);
    }
}
