#include "render/video.h"
#include "base/common.h"
#include "base/file.h"
#include "base/spawn.h"
#include <stdlib.h>
#include <strings.h>

enum { MAX_ARGUMENTS = 48, BYTES_PER_PIXEL = 4 };

typedef struct Kind {
    const char *ending;
    int max_rate; // beyond which frames are lost, or players slow a GIF down to ten a second
    const char *arguments[24];
} Kind;

// Players guess the colour matrix of an untagged video, and ffmpeg's default is not their guess.
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p"
#define TAG_BT709                                                                                                      \
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv"

static const char MP4_FILTER[] = "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2," TO_BT709;
static const char WEBM_FILTER[] = "vflip," TO_BT709;
// With one palette for the whole film, ffmpeg would hold every frame in memory until the end.
static const char GIF_FILTER[] =
    "vflip,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none";

static const Kind KINDS[] = {
    {".mp4",
     1000,
     {"-vf", MP4_FILTER, TAG_BT709, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-movflags", "+faststart",
      "-f", "mp4"}},
    {".webm",
     1000,
     {"-vf", WEBM_FILTER, TAG_BT709, "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "7", "-crf", "24",
      "-b:v", "0", "-f", "webm"}},
    {".gif", 50, {"-vf", GIF_FILTER, "-f", "gif"}},
};

struct SlVideo {
    SlChild *ffmpeg; // NULL once it has ended
    size_t frame_size;
    SlPath path;
};

static const Kind *find_kind(const char *path)
{
    for (int i = 0; i < SL_COUNT_OF(KINDS); i++) {
        if (strcasecmp(sl_path_extension(path), KINDS[i].ending) == 0) { return &KINDS[i]; }
    }
    return NULL;
}

static SlChild *start_ffmpeg(const Kind *kind, const char *path, int width, int height, int frame_rate, SlError *err)
{
    char size[32], rate[16], output[sizeof(SlPath) + 8];
    snprintf(size, sizeof size, "%dx%d", width, height);
    snprintf(rate, sizeof rate, "%d", SL_MIN(frame_rate, kind->max_rate));
    // The prefix keeps a name such as "-y.mp4" or "tcp:a.mp4" from being read as an option or a protocol.
    snprintf(output, sizeof output, "file:%s", path);
    const char *arguments[MAX_ARGUMENTS] = {"ffmpeg",     "-nostdin", "-loglevel", "error", "-xerror", "-y",
                                            "-f",         "rawvideo", "-pix_fmt",  "rgb0",  "-s",      size,
                                            "-framerate", rate,       "-i",        "pipe:0"};
    int count = 0;
    while (arguments[count]) { count++; }
    for (int i = 0; kind->arguments[i]; i++) { arguments[count++] = kind->arguments[i]; }
    arguments[count] = output;
    return sl_child_start(arguments, err);
}

SlVideo *sl_video_open(const char *path, int width, int height, int frame_rate, SlError *err)
{
    const Kind *kind = find_kind(path);
    if (!kind) {
        sl_fail(err, "%s: a video's name must end in .mp4, .webm or .gif", path);
        return NULL;
    }
    if (!sl_file_check_writable(path, err)) { return NULL; }
    SlVideo *video = malloc(sizeof *video);
    if (!video) {
        sl_fail(err, "%s: not enough memory for a video", path);
        return NULL;
    }
    *video = (SlVideo){.ffmpeg = start_ffmpeg(kind, path, width, height, frame_rate, err),
                       .frame_size = (size_t)width * (size_t)height * BYTES_PER_PIXEL};
    snprintf(video->path.text, sizeof video->path.text, "%s", path);
    if (video->ffmpeg) { return video; }
    free(video);
    sl_fail(err, "%s: %s", path, err->message);
    return NULL;
}

static bool finish(SlVideo *video, SlError *err)
{
    SlChild *ffmpeg = video->ffmpeg;
    video->ffmpeg = NULL;
    return !ffmpeg || sl_child_finish(ffmpeg, err) ||
           sl_fail(err, "%s: ffmpeg failed: %s", video->path.text, err->message);
}

bool sl_video_add(SlVideo *video, const void *pixels, SlError *err)
{
    if (video->ffmpeg && sl_child_write(video->ffmpeg, pixels, video->frame_size)) { return true; }
    return finish(video, err) && sl_fail(err, "%s: ffmpeg stopped before the last frame", video->path.text);
}

bool sl_video_close(SlVideo *video, SlError *err)
{
    const bool finished = !video || finish(video, err);
    free(video);
    return finished;
}
