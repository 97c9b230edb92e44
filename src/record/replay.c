#include "record/replay.h"
#include "record/frame_source.h"
#include "record/world_picture.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_DAMAGE = 32 };

struct SlReplay {
    SlInputFile input;
    SlFrameSource *source;
    SlBuffer warnings; // each followed by a NUL
    size_t warnings_taken;
    SlFrameRange reported[REMEMBERED_DAMAGE]; // a ring, so that a loop does not report the same damage on each round
    size_t report_count;
};

static void warn(SlReplay *replay, const SlError *warning)
{
    sl_buffer_printf(&replay->warnings, "%s: %s%c", replay->input.path.text, warning->message, '\0');
}

bool sl_replay_take_warning(SlReplay *replay, SlError *warning)
{
    if (replay->warnings_taken == replay->warnings.size) { return false; }
    const char *text = replay->warnings.data + replay->warnings_taken;
    sl_fail(warning, "%s", text);
    replay->warnings_taken += strlen(text) + 1;
    return true;
}

static SlFrameSource *open_source(SlInputFile *input, SlError *err)
{
    if (sl_is_png(input) && !sl_enter_world_picture(input, err)) { return NULL; }
    char magic[SL_MAGIC_BYTES];
    const bool is_ours =
        sl_input_file_read(input, 0, magic, sizeof magic) && memcmp(magic, SL_RECORDING_MAGIC, sizeof magic) == 0;
    return is_ours ? sl_recording_open(input, err) : sl_original_open(input, err);
}

SlReplay *sl_replay_open(const char *path, SlError *err)
{
    SlReplay *replay = calloc(1, sizeof *replay);
    if (!replay || !sl_input_file_open(&replay->input, path, err)) {
        if (!replay) { sl_fail(err, "%s: not enough memory to read it", path); }
        free(replay);
        return NULL;
    }
    replay->source = open_source(&replay->input, err);
    if (!replay->source) {
        sl_replay_close(replay);
        return NULL;
    }
    if (replay->source->ends_early) {
        SlError warning;
        sl_fail(&warning, "the recording ends early, at frame %" PRId64 ": it was not finished, or its end is damaged",
                replay->source->frame_count - 1);
        warn(replay, &warning);
    }
    return replay;
}

void sl_replay_close(SlReplay *replay)
{
    if (!replay) { return; }
    if (replay->source) { replay->source->close(replay->source); }
    sl_input_file_close(&replay->input);
    sl_buffer_free(&replay->warnings);
    free(replay);
}

int64_t sl_replay_frame_count(const SlReplay *replay) { return replay->source->frame_count; }

static bool is_news(SlReplay *replay, SlFrameRange frames)
{
    for (size_t i = 0; i < SL_MIN(replay->report_count, REMEMBERED_DAMAGE); i++) {
        if (replay->reported[i].first <= frames.first && frames.last <= replay->reported[i].last) { return false; }
    }
    replay->reported[replay->report_count++ % REMEMBERED_DAMAGE] = frames;
    return true;
}

static void report_skipped(SlReplay *replay, const SlDamage *damage)
{
    const SlFrameRange frames = damage->frames;
    if (!damage->found || !is_news(replay, frames)) { return; }
    SlError warning;
    if (frames.first == frames.last) {
        sl_fail(&warning, "frame %" PRId64 " is damaged and was skipped: %s", frames.first, damage->cause.message);
    } else {
        sl_fail(&warning, "frames %" PRId64 " to %" PRId64 " are damaged and were skipped: %s", frames.first,
                frames.last, damage->cause.message);
    }
    warn(replay, &warning);
}

static const SlFrame *read_frame(SlReplay *replay, int64_t number, SlDamage *damage)
{
    *damage = (SlDamage){.frames = {number, number}};
    return replay->source->read(replay->source, number, damage);
}

// What was worked around in a frame that could be had.
static void report_mended(SlReplay *replay, const SlDamage *damage)
{
    if (damage->found && is_news(replay, damage->frames)) { warn(replay, &damage->cause); }
}

static void widen(SlDamage *skipped, const SlDamage *damage)
{
    if (!skipped->found) { *skipped = *damage; }
    skipped->frames.first = SL_MIN(skipped->frames.first, damage->frames.first);
    skipped->frames.last = SL_MAX(skipped->frames.last, damage->frames.last);
}

// Skipping a sound frame would hide the real cause, and could carry a run on from long before its end.
static const SlFrame *refuse(const SlReplay *replay, int64_t number, const SlDamage *damage, SlError *err)
{
    sl_fail(err, "%s: stopped at frame %" PRId64 ": %s", replay->input.path.text, number, damage->cause.message);
    return NULL;
}

const SlFrame *sl_replay_frame(SlReplay *replay, int64_t *index, int direction, SlError *err)
{
    const int64_t count = replay->source->frame_count;
    int64_t number = SL_CLAMP(*index, 0, count - 1);
    SlDamage damage, skipped = {0};
    const SlFrame *frame = NULL;
    while (!(frame = read_frame(replay, number, &damage))) {
        if (damage.is_sound) { return refuse(replay, number, &damage, err); }
        widen(&skipped, &damage);
        const int64_t before = skipped.frames.first - 1, after = skipped.frames.last + 1;
        if (before < 0 && after >= count) {
            sl_fail(err, "%s: every frame is damaged: %s", replay->input.path.text, skipped.cause.message);
            return NULL;
        }
        number = (direction < 0 && before >= 0) || after >= count ? before : after;
    }
    report_mended(replay, &damage);
    report_skipped(replay, &skipped);
    *index = number;
    return frame;
}

// The first frame after `index` that was written with an exact state, or -1. Each state names the one before it.
static int64_t next_exact(SlFrameSource *source, int64_t index)
{
    int64_t next = -1;
    for (int64_t exact = source->frame_count; (exact = source->last_exact(source, exact - 1)) > index;) {
        next = exact;
    }
    return next;
}

bool sl_replay_check_resumable(SlReplay *replay, SlError *err)
{
    SlFrameSource *source = replay->source;
    return source->last_exact(source, source->frame_count - 1) >= 0 ||
           sl_fail(err, "%s: the recording has no exact state to carry on from; it can only be replayed",
                   replay->input.path.text);
}

static const SlFrame *find_exact(SlReplay *replay, int64_t *wanted, bool may_follow, SlError *err)
{
    SlFrameSource *source = replay->source;
    if (!sl_replay_check_resumable(replay, err)) { return NULL; }
    const int64_t index = SL_CLAMP(*wanted, 0, source->frame_count - 1);
    int64_t before = source->last_exact(source, index), after = may_follow ? next_exact(source, index) : -1;
    while (before >= 0 || after >= 0) {
        const bool goes_back = after < 0 || (before >= 0 && index - before <= after - index);
        const int64_t number = goes_back ? before : after;
        SlDamage damage;
        const SlFrame *frame = read_frame(replay, number, &damage);
        if (!damage.is_sound) { (frame ? report_mended : report_skipped)(replay, &damage); }
        *wanted = number;
        if (frame && frame->state.size > 0) { return frame; }
        sl_frame_release(frame);
        if (damage.is_sound) { return refuse(replay, number, &damage, err); }
        if (goes_back) {
            before = source->last_exact(source, before - 1);
        } else {
            after = next_exact(source, after);
        }
    }
    sl_fail(err, "%s: every exact state %s is damaged", replay->input.path.text,
            may_follow ? "in the recording" : "up to that frame");
    return NULL;
}

const SlFrame *sl_replay_exact_frame(SlReplay *replay, int64_t index, SlError *err)
{
    return find_exact(replay, &index, true, err);
}

const SlFrame *sl_replay_exact_frame_before(SlReplay *replay, int64_t *index, SlError *err)
{
    return find_exact(replay, index, false, err);
}

bool sl_replay_has_journals(const SlReplay *replay) { return replay->source->journal != NULL; }

bool sl_replay_journal(SlReplay *replay, int64_t index, SlJournal *journal, SlError *err)
{
    return replay->source->journal(replay->source, index, journal, err);
}

// Only regular files are looked into, because that would use up a pipe.
bool sl_is_recording(const char *path)
{
    SlError ignored;
    SlReplay *replay = sl_file_info(path).is_regular ? sl_replay_open(path, &ignored) : NULL;
    sl_replay_close(replay);
    return replay != NULL;
}
