#include "render/video.h"
#include "base/common.h"
#include "platform/child.h"
#include "platform/file.h"
#include "platform/output_file.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ARGUMENTS = 48, BYTES_PER_PIXEL = 4 };

typedef struct Kind {
    const char *ending, *encoder;
    int max_rate; // beyond which frames are lost, or players slow a GIF down to ten a second
    const char *arguments[24];
} Kind;

// Players guess the colour matrix of an untagged video, and ffmpeg's default is not their guess.
// Since ffmpeg 7.1 the frames' own tags win over options, so the filter sets them.
#define TO_BT709                                                                                                       \
    "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p,"                                \
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

static const char MP4_FILTER[] = "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2," TO_BT709;
static const char WEBM_FILTER[] = "vflip," TO_BT709;
// With one palette for the whole film, ffmpeg would hold every frame in memory until the end.
static const char GIF_FILTER[] =
    "vflip,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none";

static const Kind KINDS[] = {
    {".mp4",
     "libx264",
     1000,
     {"-vf", MP4_FILTER, "-preset", "veryfast", "-crf", "18", "-movflags", "+faststart", "-f", "mp4"}},
    {".webm",
     "libvpx-vp9",
     1000,
     {"-vf", WEBM_FILTER, "-deadline", "realtime", "-cpu-used", "7", "-crf", "24", "-b:v", "0", "-f", "webm"}},
    {".gif", "gif", 50, {"-vf", GIF_FILTER, "-f", "gif"}},
};

struct SlVideo {
    SlChild *ffmpeg; // NULL once it has ended
    size_t frame_size;
    const Kind *kind;
    SlOutput claim; // keeps other runs from the name, and is never written to
    SlOutput file;  // which ffmpeg fills
};

static const Kind *find_kind(const char *path)
{
    for (int i = 0; i < SL_COUNT_OF(KINDS); i++) {
        if (strcasecmp(sl_path_extension(path), KINDS[i].ending) == 0) { return &KINDS[i]; }
    }
    return NULL;
}

bool sl_video_has_known_ending(const char *path) { return find_kind(path) != NULL; }

static SlChild *start_ffmpeg(const Kind *kind, const char *path, int width, int height, int frame_rate, SlError *err)
{
    char size[32], rate[16], output[sizeof(SlPath) + 8];
    snprintf(size, sizeof size, "%dx%d", width, height);
    snprintf(rate, sizeof rate, "%d", SL_MIN(frame_rate, kind->max_rate));
    // The prefix keeps a name such as "-y.mp4" or "tcp:a.mp4" from being read as an option or a protocol.
    snprintf(output, sizeof output, "file:%s", path);
    const char *arguments[MAX_ARGUMENTS] = {"ffmpeg",     "-nostdin", "-loglevel", "error",  "-xerror", "-y",
                                            "-f",         "rawvideo", "-pix_fmt",  "rgb0",   "-s",      size,
                                            "-framerate", rate,       "-i",        "pipe:0", "-c:v",    kind->encoder};
    int count = 0;
    while (arguments[count]) { count++; }
    for (int i = 0; kind->arguments[i]; i++) { arguments[count++] = kind->arguments[i]; }
    arguments[count] = output;
    return sl_child_start(arguments, err);
}

static void close_files(SlVideo *video)
{
    sl_output_abandon(&video->file);
    sl_output_abandon(&video->claim);
}

static bool start(SlVideo *video, const char *path, int width, int height, int frame_rate, SlError *err)
{
    if (!sl_output_claim(&video->claim, path, true, err)) { return false; }
    if (!sl_output_start(&video->file, path, err)) {
        sl_output_abandon(&video->claim);
        return false;
    }
    video->ffmpeg = start_ffmpeg(video->kind, video->file.written.text, width, height, frame_rate, err);
    if (!video->ffmpeg) { close_files(video); }
    return video->ffmpeg || sl_fail(err, "%s: %s", path, err->message);
}

SlVideo *sl_video_open(const char *path, int width, int height, int frame_rate, SlError *err)
{
    const Kind *kind = find_kind(path);
    if (!kind) {
        sl_fail(err, "%s: a video's name must end in " SL_VIDEO_ENDINGS, path);
        return NULL;
    }
    SlVideo *video = malloc(sizeof *video);
    if (!video) {
        sl_fail(err, "%s: not enough memory for a video", path);
        return NULL;
    }
    *video = (SlVideo){.kind = kind, .frame_size = (size_t)width * (size_t)height * BYTES_PER_PIXEL};
    if (start(video, path, width, height, frame_rate, err)) { return video; }
    free(video);
    return NULL;
}

// A build that lacks an encoder may first stumble over that encoder's options.
static bool explain_failure(const SlVideo *video, SlError *err)
{
    const char *path = video->file.path.text;
    if (!strstr(err->message, "Unknown encoder") && !strstr(err->message, "Unrecognized option")) {
        return sl_fail(err, "%s: ffmpeg failed: %s", path, err->message);
    }
    return sl_fail(
        err, "%s: this ffmpeg has no %s encoder; install one that has, or choose another ending: " SL_VIDEO_ENDINGS,
        path, video->kind->encoder);
}

static bool finish(SlVideo *video, bool is_complete, SlError *err)
{
    const bool encoded = sl_child_finish(video->ffmpeg, err) || explain_failure(video, err);
    video->ffmpeg = NULL;
    if (encoded && is_complete) {
        const bool finished = sl_output_finish(&video->file, err);
        sl_output_finish(&video->claim, err);
        return finished;
    }
    close_files(video);
    return encoded && sl_fail(err, "%s: ffmpeg stopped before the last frame", video->file.path.text);
}

bool sl_video_add(SlVideo *video, const void *pixels, SlError *err)
{
    assert(video->ffmpeg);
    return sl_child_write(video->ffmpeg, pixels, video->frame_size) || finish(video, false, err);
}

bool sl_video_close(SlVideo *video, SlError *err)
{
    const bool finished = !video || !video->ffmpeg || finish(video, true, err);
    free(video);
    return finished;
}
