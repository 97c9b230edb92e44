// Open, Save as, and choosing a file for a line of the recipe.
#include "platform/conventions.h"
#include "platform/output_file.h"
#include "studio/state.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_ENTRIES = 2000, PLACE_WIDTH = 92, FOOT_HEIGHT = 44, SAVE_ROWS_HEIGHT = 122, LONGEST_NAME = 120 };

static const struct {
    const char *name, *ending, *note;
} formats[] = {
    {"Picture", ".png", "A picture that carries the world as it is now. Send it as a file, and a friend can open it."},
    {"World", ".rec", "The whole world, with no picture."},
    {"Recipe", ".txt", "The rules and the start as text, without brush strokes."},
};

// With any ending, these are devices on Windows, where what is saved to them is lost.
static bool is_device_name(const char *name)
{
    const size_t stem = strcspn(name, ".");
    const bool is_numbered = stem == 4 && name[3] >= '1' && name[3] <= '9';
    const char *devices = stem == 3 ? "conprnauxnul" : is_numbered ? "comlpt" : "";
    while (*devices && strncasecmp(name, devices, 3) != 0) { devices += 3; }
    return *devices;
}

bool sl_check_file_name(const char *name, SlError *err)
{
    const char *forbidden = strpbrk(name, "/\\:*?\"<>|");
    if (!name[0]) { return sl_fail(err, "Type a name for it"); }
    if (name[0] == '.') { return sl_fail(err, "A name cannot start with a dot"); }
    if (is_device_name(name)) { return sl_fail(err, "Windows keeps that name for a device"); }
    return !forbidden || sl_fail(err, "A name cannot have %c in it", *forbidden);
}

static bool is_wanted(const SlDialog *dialog, const char *name)
{
    static const char *const endings[] = {".png", ".rec", ".txt", ".json", ".tsv", ".csv"};
    const char *ending = sl_path_extension(name);
    if (dialog->kind == SL_DIALOG_CHOOSE) {
        return strcasecmp(ending, sl_path_extension(dialog->files.command->phrase.arguments->name)) == 0;
    }
    bool wanted = false;
    for (int i = 0; i < (dialog->kind == SL_DIALOG_SAVE ? SL_COUNT_OF(formats) : SL_COUNT_OF(endings)); i++) {
        wanted |= strcasecmp(ending, endings[i]) == 0;
    }
    return wanted;
}

static int folders_first(const void *a, const void *b)
{
    const SlFolderEntry *first = a, *second = b;
    return first->is_folder != second->is_folder ? second->is_folder - first->is_folder
                                                 : strcasecmp(first->name, second->name);
}

static void go_to(SlDialog *dialog, SlPath folder)
{
    SlFileChooser *files = &dialog->files;
    files->folder = sl_path_from_root(folder.text);
    files->entries.count = 0;
    files->scroll.offset = 0;
    files->may_replace = false;
    dialog->problem.message[0] = '\0';
    sl_names_free(&files->names);
    files->names = sl_folder_names(files->folder.text, "");
    for (int i = 0; i < files->names.count && files->entries.count < MOST_ENTRIES; i++) {
        const char *name = files->names.names[i];
        const SlFileInfo info = sl_file_info(sl_path_in(files->folder.text, name).text);
        if (info.is_folder || (info.is_regular && is_wanted(dialog, name))) {
            SL_ARRAY_ADD(&files->entries, (SlFolderEntry){name, info.is_folder, info.size});
        }
    }
    if (files->entries.count > 0) {
        qsort(files->entries.items, (size_t)files->entries.count, sizeof(SlFolderEntry), folders_first);
    }
}

// Takes a known ending off the name, as the choice of a format.
static SlLabel take_format(SlFileChooser *files, const char *name)
{
    SlLabel stem = sl_label("%s", name);
    char *ending = (char *)sl_path_extension(stem.text);
    for (int i = 0; i < SL_COUNT_OF(formats); i++) {
        if (strcasecmp(ending, formats[i].ending) != 0) { continue; }
        files->format = i;
        *ending = '\0';
    }
    return stem;
}

static void set_name(SlFileChooser *files, const char *name)
{
    snprintf(files->name, sizeof files->name, "%s", take_format(files, name).text);
}

static void prepare(SlStudio *studio)
{
    SlDialog *dialog = &studio->dialog;
    SlFileChooser *files = &dialog->files;
    const char *home = studio->scene.home;
    const bool has_home = dialog->kind == SL_DIALOG_SAVE && home && *home;
    const bool has_folder = dialog->kind != SL_DIALOG_SAVE && files->folder.text[0];
    go_to(dialog, has_home     ? sl_path_beside(home, ".")
                  : has_folder ? files->folder
                               : sl_path(studio->desc.worlds_folder));
    files->format = 0;
    set_name(files, has_home ? sl_path_name(home) : studio->scene.name);
    snprintf(files->description, sizeof files->description, "%s", studio->recipe->description);
}

static void choose(SlStudio *studio, SlPath path)
{
    SlDialog *dialog = &studio->dialog;
    dialog->files.chosen = path;
    if (dialog->kind == SL_DIALOG_SAVE) {
        go_to(dialog, sl_path_beside(path.text, "."));
        set_name(&dialog->files, sl_path_name(path.text));
        return;
    }
    if (dialog->kind == SL_DIALOG_OPEN) {
        sl_emit(studio, (SlAction){SL_ACTION_OPEN_FILE, .path = dialog->files.chosen.text});
    } else {
        SlLineHints hints = sl_line_hints(studio, -1);
        hints.file = path.text;
        sl_add_usual_line(studio, dialog->files.command, &hints);
    }
    sl_open_dialog(studio, SL_DIALOG_NONE);
}

// Windows' Explorer puts quotes around a path that it copies.
static const char *without_quotes(char *text)
{
    char *last = strrchr(text, '"');
    if (text[0] != '"' || last == text || last[1]) { return text; }
    *last = '\0';
    return text + 1;
}

static void follow_typed_path(SlStudio *studio, const char *typed)
{
    SlDialog *dialog = &studio->dialog;
    const SlPath path = typed[0] == '~' ? sl_path_in(sl_user_home_path().text, typed + 1)
                                        : sl_path_beside(sl_path_in(dialog->files.folder.text, "").text, typed);
    const SlFileInfo info = sl_file_info(path.text);
    if (info.is_folder) {
        go_to(dialog, path);
    } else if (info.exists) {
        choose(studio, path);
    } else {
        sl_fail(&dialog->problem, "There is no %s", typed);
    }
}

// The folder itself may be yet to be made.
static SlPath folder_above(SlPath folder)
{
    const size_t length = (size_t)(sl_path_name(folder.text) - folder.text);
    folder.text[length] = '\0';
    if (length > 1 && !sl_file_info(folder.text).exists) { folder.text[length - 1] = '\0'; }
    return folder;
}

static void places_menu(SlStudio *studio, SlRect rect)
{
    SlMenuItems list = {.count = 0};
    sl_menu_add(&list, "My worlds");
    sl_menu_add(&list, "Home");
    sl_menu_add(&list, "Downloads");
    sl_menu_add(&list, "Working folder");
    SlNames drives = sl_drives();
    for (int i = 0; i < drives.count; i++) { sl_menu_add(&list, drives.names[i]); }
    const int picked = sl_drop_down(&studio->ui, rect, &list, -1, "Go to");
    if (picked >= 0) {
        const SlPath home = sl_user_home_path();
        const SlPath folders[] = {sl_path(studio->desc.worlds_folder), home, sl_path_in(home.text, "Downloads"),
                                  sl_path(".")};
        const int drive = picked - SL_COUNT_OF(folders);
        go_to(&studio->dialog, drive < 0 ? folders[picked] : sl_path(drives.names[drive]));
    }
    sl_names_free(&drives);
}

static void places(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlDialog *dialog = &studio->dialog;
    SlRect row = sl_cut_row(column, SL_ROW_HEIGHT);
    const SlRect menu = sl_cut_right(&row, PLACE_WIDTH), up = sl_cut_left(&row, SL_ROW_HEIGHT + SL_GAP);
    if (sl_button(ui, up, (SlButton){.icon = SL_ICON_UP, .tip = "The folder above"})) {
        go_to(dialog, folder_above(dialog->files.folder));
    }
    SlPath typed = dialog->files.folder;
    if (dialog->is_fresh && dialog->kind != SL_DIALOG_SAVE) { sl_ui_focus_next(ui); }
    const bool is_ended = ui->focus.typed.widget == ui->focus.last_numbered + 1;
    if (sl_text_field(ui, sl_rect_inset(row, SL_GAP, 0), (SlTextField){.tip = "Type or paste a path"}, typed.text,
                      sizeof typed.text)) {
        follow_typed_path(studio, without_quotes(typed.text));
    }
    if (is_ended) { sl_ui_take_key(ui, SL_KEY_ENTER); }
    places_menu(studio, menu);
}

static SlLabel size_label(uint64_t bytes)
{
    return bytes >= 1000000 ? sl_label("%.1f MB", (double)bytes / 1e6) : sl_label("%d kB", (int)((bytes + 999) / 1000));
}

static void listing(SlStudio *studio, SlRect well)
{
    SlUi *ui = &studio->ui;
    SlFileChooser *files = &studio->dialog.files;
    sl_draw_rect(ui, well, SL_CORNER, SL_COLOR_WELL);
    SlRect column = sl_scroll_begin(ui, &files->scroll, well);
    column = sl_rect_inset(column, -SL_GAP, 0);
    int clicked = -1;
    for (int i = 0; i < files->entries.count; i++) {
        const SlFolderEntry *entry = &files->entries.items[i];
        const SlButton button = {entry->name, entry->is_folder ? SL_ICON_FOLDER : SL_ICON_WORLD, .flat = true,
                                 .tint = entry->is_folder ? 0 : SL_COLOR_ACCENT};
        if (sl_list_row(ui, sl_cut_top(&column, SL_ROW_HEIGHT), button,
                        entry->is_folder ? NULL : size_label(entry->size).text)) {
            clicked = i;
        }
    }
    if (files->entries.count == 0) {
        sl_draw_text(ui, well, SL_TEXT_SMALL, SL_ALIGN_CENTER, SL_COLOR_DISABLED, "Nothing here yet");
    }
    if (files->entries.count == MOST_ENTRIES) { sl_note(ui, &column, "There are more. Type the name above."); }
    sl_scroll_end(ui, &files->scroll, well, column);
    if (clicked < 0) { return; }
    const SlPath path = sl_path_in(files->folder.text, files->entries.items[clicked].name);
    if (files->entries.items[clicked].is_folder) {
        go_to(&studio->dialog, path);
    } else {
        choose(studio, path);
    }
}

static void save_rows(SlStudio *studio, SlRect *column)
{
    SlUi *ui = &studio->ui;
    SlFileChooser *files = &studio->dialog.files;
    const char *names[SL_COUNT_OF(formats)];
    for (int i = 0; i < SL_COUNT_OF(formats); i++) { names[i] = formats[i].name; }
    sl_ui_begin_group(ui, SL_GROUP_DIALOG + 1);
    if (studio->dialog.is_fresh) { sl_ui_focus_next(ui); }
    bool changed = sl_text_field(ui, sl_dialog_row(studio, column, "Name"), (SlTextField){.is_live = true}, files->name,
                                 LONGEST_NAME);
    sl_text_field(ui, sl_dialog_row(studio, column, "Description"),
                  (SlTextField){"What happens in it", .is_live = true}, files->description, sizeof files->description);
    changed |= sl_choice(ui, sl_dialog_row(studio, column, "Save as"), NULL, names, SL_COUNT_OF(names), &files->format);
    sl_note(ui, column, formats[files->format].note);
    if (changed) {
        files->may_replace = false;
        studio->dialog.problem.message[0] = '\0';
    }
}

static void save(SlStudio *studio)
{
    SlDialog *dialog = &studio->dialog;
    SlFileChooser *files = &dialog->files;
    const SlLabel stem = take_format(files, files->name);
    const SlLabel name = sl_label("%s%s", stem.text, formats[files->format].ending);
    files->chosen = sl_path_in(files->folder.text, name.text);
    if (!sl_check_file_name(stem.text, &dialog->problem) || !sl_folder_make(files->folder.text, &dialog->problem) ||
        !sl_file_check_writable(files->chosen.text, &dialog->problem)) {
        return;
    }
    const bool is_own = studio->scene.home && sl_same_file(files->chosen.text, studio->scene.home);
    if (sl_file_info(files->chosen.text).exists && !is_own && !files->may_replace) {
        sl_fail(&dialog->problem, "%s exists already. Replace it?", name.text);
        files->may_replace = true;
        return;
    }
    SlRecipe *edited = strcmp(files->description, studio->recipe->description) != 0 ? sl_edit_begin(studio) : NULL;
    if (edited) { sl_edit_commit(studio, edited, sl_recipe_describe(edited, files->description)); }
    sl_emit(studio, (SlAction){SL_ACTION_SAVE, .path = files->chosen.text});
    sl_open_dialog(studio, SL_DIALOG_NONE);
}

void sl_file_dialog(SlStudio *studio)
{
    SlDialog *dialog = &studio->dialog;
    const bool saves = dialog->kind == SL_DIALOG_SAVE;
    if (dialog->is_fresh) { prepare(studio); }
    SlRect column = sl_dialog_begin(studio,
                                    saves                            ? "Save the world"
                                    : dialog->kind == SL_DIALOG_OPEN ? "Open"
                                                                     : "Choose a file",
                                    560, 460);
    places(studio, &column);
    listing(studio, sl_cut_row(&column, SL_MAX(column.height - FOOT_HEIGHT - (saves ? SAVE_ROWS_HEIGHT : 0), 0)));
    if (saves) { save_rows(studio, &column); }
    if (sl_dialog_end(studio, column, !saves ? NULL : dialog->files.may_replace ? "Replace" : "Save") && saves) {
        save(studio);
    }
}

void sl_file_chooser_free(SlFileChooser *files)
{
    sl_names_free(&files->names);
    SL_ARRAY_FREE(&files->entries);
}
