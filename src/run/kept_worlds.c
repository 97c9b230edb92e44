#include "run/kept_worlds.h"
#include "containers/array.h"
#include "platform/output_file.h"
#include "record/frame_writer.h"
#include "record/replay.h"
#include <time.h>

static const char NAME_PATTERN[] = "world-0000-00-00-000000-000.rec"; // each 0 is a digit

SlPath sl_kept_worlds_folder(void) { return sl_user_state_path("somelife"); }

static bool has_our_name(const char *path)
{
    const char *name = sl_path_name(path);
    for (size_t i = 0; i < sizeof NAME_PATTERN; i++) {
        const bool is_digit = name[i] >= '0' && name[i] <= '9';
        if (NAME_PATTERN[i] == '0' ? !is_digit : name[i] != NAME_PATTERN[i]) { return false; }
    }
    return true;
}

bool sl_is_kept_world(const char *path)
{
    return has_our_name(path) && sl_same_file(path, sl_path_in(sl_kept_worlds_folder().text, sl_path_name(path)).text);
}

bool sl_kept_world_hold(SlOutput *hold, const char *path)
{
    SlError ignored;
    return sl_is_kept_world(path) && sl_output_claim(hold, path, true, &ignored);
}

static void remove_unless_held(const char *path)
{
    SlOutput hold;
    if (!sl_kept_world_hold(&hold, path)) { return; }
    sl_file_remove(path);
    sl_output_abandon(&hold);
}

// The one that was just written is spared, since clocks can go back.
static void remove_oldest(const SlPath *folder, const SlPath *written)
{
    SL_ARRAY(SlDatedFile) others = {0};
    SlNames names = sl_folder_names(folder->text, "");
    for (int i = 0; i < names.count; i++) {
        const SlPath path = sl_path_in(folder->text, names.names[i]);
        if (has_our_name(path.text) && !sl_same_file(path.text, written->text) && sl_is_recording(path.text)) {
            SL_ARRAY_ADD(&others, (SlDatedFile){path, sl_file_info(path.text).modified});
        }
    }
    sl_sort_newest_first(others.items, others.count);
    const int64_t long_ago = ((int64_t)time(NULL) - (int64_t)SL_KEPT_DAYS * 24 * 60 * 60) * 1000000000;
    for (int i = SL_KEPT_WORLDS - 1; i < others.count; i++) {
        if (others.items[i].modified < long_ago) { remove_unless_held(others.items[i].path.text); }
    }
    sl_names_free(&names);
    SL_ARRAY_FREE(&others);
}

static bool claim_name(const SlPath *folder, SlPath *path, SlError *err)
{
    char stem[sizeof NAME_PATTERN];
    const time_t now = time(NULL);
    strftime(stem, sizeof stem, "world-%Y-%m-%d-%H%M%S", localtime(&now));
    SlOutput claim;
    if (!sl_output_claim_numbered(&claim, sl_path_in(folder->text, stem).text, ".rec", err)) { return false; }
    *path = claim.path;
    return sl_output_finish(&claim, err);
}

bool sl_kept_world_write(SlPath *path, const SlFrame *frame, SlError *err)
{
    const SlPath folder = sl_kept_worlds_folder();
    if (!folder.text[0]) { return sl_fail(err, "there is no home folder, and XDG_STATE_HOME is not set"); }
    if (!sl_folder_make(folder.text, err)) { return false; }
    if (path->text[0]) { return sl_write_saved_world(path->text, frame, err); }
    if (claim_name(&folder, path, err) && sl_write_saved_world(path->text, frame, err)) {
        remove_oldest(&folder, path);
        return true;
    }
    if (path->text[0]) { sl_file_remove(path->text); }
    path->text[0] = '\0';
    return false;
}
