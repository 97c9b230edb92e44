// The user's worlds, the kept ones and the bundled recipes, each with its picture.
#include "studio/state.h"
#include <string.h>

enum { PICTURE_HEIGHT = 76, CAPTION_HEIGHT = 22, CARDS_PER_ROW = 2, MASK_WIDTH = 3, BUTTON_HEIGHT = 28 };

static const struct {
    const char *heading;
    int shown; // until the rest are asked for; 0 for all
} groups[SL_GALLERY_GROUPS] = {
    [SL_GALLERY_YOURS] = {"YOURS", 4},
    [SL_GALLERY_KEPT] = {"CHANGED AND NOT SAVED", 2},
    [SL_GALLERY_HIGHLIGHTS] = {"HIGHLIGHTS", 0},
    [SL_GALLERY_CREATURES] = {"CREATURES", 0},
    [SL_GALLERY_MIXED] = {"LIFE IN THE SAND", 0},
    [SL_GALLERY_PARTICLES] = {"PARTICLE LIFE", 0},
    [SL_GALLERY_MATTER] = {"SAND AND MACHINES", 0},
};

bool sl_is_open_in_gallery(const SlStudio *studio, const SlGalleryEntry *entry)
{
    return studio->scene.path && strcmp(entry->path, studio->scene.path) == 0;
}

static void draw_picture(SlStudio *studio, SlRect rect, int entry)
{
    SlUi *ui = &studio->ui;
    if (!studio->scene.gallery[entry].has_picture) {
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

// There is no undoing it, so it takes two clicks in two places.
static void discard_button(SlStudio *studio, SlRect *caption, const SlGalleryEntry *entry)
{
    const bool is_doomed = strcmp(studio->doomed.text, entry->path) == 0;
    const SlButton first = {.icon = SL_ICON_CLOSE, .tint = SL_COLOR_DIM, .flat = true, .tip = "Discard this copy"};
    const SlRect cross = sl_cut_right(caption, CAPTION_HEIGHT),
                 rect = is_doomed ? sl_cut_right(caption, caption->width) : cross;
    if (!sl_button(&studio->ui, rect, is_doomed ? (SlButton){.label = "Discard for good"} : first)) {
        if (is_doomed && studio->ui.event.kind == SL_EVENT_RELEASE) { studio->doomed = sl_path(""); }
        return;
    }
    studio->doomed = sl_path(is_doomed ? "" : entry->path);
    if (is_doomed && !sl_file_remove(entry->path)) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "Could not remove %s", entry->path));
    }
}

static void card(SlStudio *studio, SlRect rect, int index)
{
    SlUi *ui = &studio->ui;
    const SlGalleryEntry *entry = &studio->scene.gallery[index];
    if (entry->description[0]) { sl_ui_tip(ui, rect, entry->description, NULL); }
    const bool is_open = sl_is_open_in_gallery(studio, entry);
    SlRect caption = rect;
    const SlRect picture = sl_cut_top(&caption, PICTURE_HEIGHT);
    draw_picture(studio, picture, index);
    const bool is_kept = entry->group == SL_GALLERY_KEPT;
    const SlPointerUse touch = sl_ui_pointer_use(ui, is_kept ? picture : rect);
    if (is_kept) { discard_button(studio, &caption, entry); }
    const uint32_t edge = is_open ? SL_COLOR_ACCENT : touch.hovered ? SL_COLOR_DIM : SL_COLOR_EDGE;
    sl_draw_outline(ui, picture, SL_CORNER, is_open ? 2 : 1, edge);
    sl_draw_text(ui, sl_rect_inset(caption, 2, 0), SL_TEXT_SMALL, SL_ALIGN_LEFT,
                 is_open ? SL_COLOR_ACCENT : SL_COLOR_TEXT, sl_title_case(entry->name).text);
    if (sl_ui_take_activation(ui, sl_ui_key_use(ui, rect, false)) || touch.clicked) {
        sl_emit(studio, (SlAction){SL_ACTION_OPEN_FILE, .path = entry->path});
    }
}

static void show_group(SlStudio *studio, SlRect *column, SlGalleryGroup group)
{
    const int usual = groups[group].shown;
    bool *shows_all = &studio->shows_whole_group[group];
    int count = 0;
    for (int i = 0; i < studio->scene.gallery_count; i++) {
        if (studio->scene.gallery[i].group != group) { continue; }
        if (count == 0) { sl_heading(&studio->ui, column, groups[group].heading); }
        if (usual == 0 || count < usual || *shows_all) {
            card(studio,
                 sl_rect_inset(sl_cut_grid_cell(column, count, CARDS_PER_ROW, PICTURE_HEIGHT + CAPTION_HEIGHT), 1, 0),
                 i);
        }
        count++;
    }
    if (usual == 0 || count <= usual) { return; }
    const SlLabel label = *shows_all ? sl_label("Show fewer") : sl_label("Show all %d", count);
    *shows_all ^= sl_button(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlButton){label.text, .flat = true});
}

void sl_gallery_tab(SlStudio *studio, SlRect *column)
{
    sl_cut_top(column, 2 * SL_GAP);
    const SlRect row = sl_cut_row(column, BUTTON_HEIGHT);
    sl_control_button(studio, sl_rect_part(row, 0, 3), (SlButton){"New", .icon = SL_ICON_PLUS}, SL_CONTROL_NEW, 0);
    sl_control_button(studio, sl_rect_part(row, 1, 3), (SlButton){"Open", .icon = SL_ICON_FOLDER}, SL_CONTROL_OPEN, 0);
    sl_control_button(studio, sl_rect_part(row, 2, 3), (SlButton){"Save", .icon = SL_ICON_SAVE}, SL_CONTROL_SAVE, 0);
    for (int group = 0; group < SL_GALLERY_GROUPS; group++) { show_group(studio, column, (SlGalleryGroup)group); }
}
