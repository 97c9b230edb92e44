// What can be done with selected cells, and the stamps that are kept as files.
#include "platform/output_file.h"
#include "studio/state.h"
#include <string.h>

static const char ENDING[] = ".stamp";
enum { MOST_STAMP_BYTES = 256 << 20 };

static SlPath shelf_folder(const SlStudio *studio) { return sl_path_in(studio->desc.worlds_folder, "stamps"); }

static SlPath stamp_path(const SlStudio *studio, const char *name)
{
    return sl_path_in(shelf_folder(studio).text, sl_label("%s%s", name, ENDING).text);
}

static void keep_stamp(SlStudio *studio, const char *name)
{
    SlError err = {"not enough memory"};
    SlBuffer text = {0};
    SlOutput output;
    if (studio->brush.tool == SL_TOOL_STAMP || sl_lift_selection(studio)) { sl_studio_write_stamp(studio, &text); }
    const SlPath path = stamp_path(studio, name);
    const bool is_open = text.size > 0 && !text.failed && sl_check_file_name(name, &err) &&
                         (!sl_file_info(path.text).exists || sl_fail(&err, "another stamp has that name")) &&
                         sl_folder_make(shelf_folder(studio).text, &err) && sl_output_start(&output, path.text, &err);
    if (is_open) { sl_output_write(&output, text.data, text.size, &err); }
    sl_studio_notify(studio, is_open && sl_output_finish(&output, &err)
                                 ? sl_message(SL_MESSAGE_PLAIN, "Kept the stamp as %s", path.text)
                                 : sl_message(SL_MESSAGE_REFUSAL, "Could not keep the stamp: %s", err.message));
    sl_buffer_free(&text);
    studio->selection.has_shelf = false;
}

static bool take_stamp(SlStudio *studio, const char *name)
{
    const SlPath path = stamp_path(studio, name);
    SlError err;
    SlBuffer text = {0}, messages = {0};
    if (!sl_buffer_add_file(&text, path.text, MOST_STAMP_BYTES, &err)) {
        sl_buffer_printf(&messages, "%s", err.message);
    }
    const bool taken = messages.size == 0 && sl_studio_take_stamp(studio, &text, path.text, &messages);
    if (!taken && messages.size > 0) { sl_studio_notify(studio, sl_message(SL_MESSAGE_REFUSAL, "%s", messages.data)); }
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    return taken;
}

static void shelf(SlStudio *studio, SlRect *column, bool has_cells)
{
    SlUi *ui = &studio->ui;
    SlSelection *selection = &studio->selection;
    sl_heading(ui, column, "STAMPS");
    char name[64] = "";
    ui->disabled = !has_cells;
    if (sl_text_field(ui, sl_cut_row(column, SL_ROW_HEIGHT), (SlTextField){.hint = "Type a name to keep these cells"},
                      name, sizeof name)) {
        keep_stamp(studio, name);
    }
    ui->disabled = false;
    if (!selection->has_shelf) {
        sl_names_free(&selection->shelf);
        selection->shelf = sl_folder_names(shelf_folder(studio).text, ENDING);
        selection->has_shelf = true;
    }
    for (int i = 0; i < selection->shelf.count; i++) {
        const char *kept = selection->shelf.names[i];
        SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
        const SlRect cross = sl_cut_right(&row, SL_ROW_HEIGHT);
        if (sl_list_row(ui, row, (SlButton){kept, SL_ICON_STAMP, .flat = true}, NULL)) { take_stamp(studio, kept); }
        if (sl_button(
                ui, cross,
                (SlButton){.icon = SL_ICON_CLOSE, .tint = SL_COLOR_DIM, .flat = true, .tip = "Remove this stamp"})) {
            const char *rescue = take_stamp(studio, kept) ? ". It is in your hand, to keep again if you want it" : "";
            const bool removed = sl_file_remove(stamp_path(studio, kept).text);
            sl_studio_notify(
                studio, removed ? sl_message(SL_MESSAGE_PLAIN, "Removed the stamp%s", rescue)
                                : sl_message(SL_MESSAGE_REFUSAL, "Could not remove %s", stamp_path(studio, kept).text));
            selection->has_shelf = false;
        }
    }
}

void sl_selection_panel(SlStudio *studio, SlRect *column)
{
    static const struct {
        const char *label;
        SlControl control;
        int argument;
        bool takes_stamp;
    } buttons[] = {
        {"Copy", SL_CONTROL_COPY, 0, false},     {"Cut", SL_CONTROL_CUT, 0, false},
        {"Delete", SL_CONTROL_DELETE, 0, false}, {"Mirror", SL_CONTROL_FLIP, 0, true},
        {"Flip", SL_CONTROL_FLIP, 1, true},      {"Turn", SL_CONTROL_TURN, 0, true},
    };
    const bool has_selection = sl_has_selection(studio), has_stamp = studio->brush.tool == SL_TOOL_STAMP;
    sl_heading(&studio->ui, column, "SELECTION");
    sl_note(&studio->ui, column,
            has_stamp       ? "Click in the world to place it."
            : has_selection ? "Drag it to move it."
                            : "Drag in the world to select cells.");
    for (int i = 0; i < SL_COUNT_OF(buttons); i++) {
        const SlButton button = {buttons[i].label,
                                 .disabled = !has_selection && !(has_stamp && buttons[i].takes_stamp)};
        sl_control_button(studio, sl_cut_grid_cell(column, i, 3, SL_ROW_HEIGHT), button, buttons[i].control,
                          buttons[i].argument);
    }
    sl_control_button(studio, sl_cut_row(column, SL_ROW_HEIGHT), (SlButton){.label = "Paste"}, SL_CONTROL_PASTE, 0);
    shelf(studio, column, has_selection || has_stamp);
}
