#include "run/opening.h"
#include "record/chunk.h"
#include "record/replay.h"
#include "record/world_picture.h"
#include <string.h>

// One of ours that is too damaged to open should still get the message of its kind.
static bool looks_like_ours(const char *path)
{
    SlError ignored;
    SlInputFile input;
    char magic[SL_MAGIC_BYTES];
    if (!sl_input_file_open(&input, path, &ignored)) { return false; }
    const bool is_ours = sl_is_png(&input) ? sl_enter_world_picture(&input, &ignored) || sl_picture_has_band(path)
                                           : sl_input_file_read(&input, 0, magic, sizeof magic) &&
                                                 memcmp(magic, SL_RECORDING_MAGIC, sizeof magic) == 0;
    sl_input_file_close(&input);
    return is_ours;
}

SlFileContent sl_file_content(const char *path)
{
    SlError ignored;
    if (!sl_file_info(path).is_regular) { return SL_CONTENT_OTHER; }
    SlReplay *replay = sl_replay_open(path, &ignored);
    if (!replay) { return looks_like_ours(path) ? SL_CONTENT_WORLD : SL_CONTENT_OTHER; }
    const bool is_world = sl_replay_frame_count(replay) == 1 && sl_replay_check_resumable(replay, &ignored);
    sl_replay_close(replay);
    return is_world ? SL_CONTENT_WORLD : SL_CONTENT_RECORDING;
}

const SlFrame *sl_read_saved_world(const char *path, SlError *err)
{
    SlReplay *replay = sl_replay_open(path, err);
    const SlFrame *frame = replay ? sl_replay_exact_frame(replay, sl_replay_frame_count(replay) - 1, err) : NULL;
    sl_replay_close(replay);
    return frame;
}
