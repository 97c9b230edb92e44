#include "render/ffmpeg.h"
#include "base/common.h"
#include "platform/child.h"
#include "platform/conventions.h"
#include "platform/output_file.h"
#include "render/yuv.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ARGUMENTS = 48 };

typedef struct Kind {
    const char *ending, *encoder;
    int max_rate;         // beyond which frames are lost, or players slow a GIF down to ten a second
    bool takes_yuv;       // we convert for it, which is far quicker than ffmpeg's own exact way
    bool keeps_odd_sides; // players take them
    const char *filter, *arguments[16];
} Kind;

// Players guess the colour matrix of an untagged video. Since ffmpeg 7.1 only the frames' own tags count.
static const char TAG_BT709[] = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
// With one palette for the whole film, ffmpeg would hold every frame in memory until the end.
static const char GIF_FILTER[] = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none";

static const Kind KINDS[] = {
    {".mp4",
     "libx264",
     1000,
     true,
     false,
     TAG_BT709,
     {"-preset", "veryfast", "-crf", "18", "-movflags", "+faststart", "-f", "mp4"}},
    {".webm",
     "libvpx-vp9",
     1000,
     true,
     true,
     TAG_BT709,
     {"-deadline", "realtime", "-cpu-used", "7", "-crf", "24", "-b:v", "0", "-f", "webm"}},
    {".gif", "gif", 50, false, true, GIF_FILTER, {"-f", "gif"}},
};

struct SlFfmpeg {
    SlChild *child; // NULL once it has ended
    const Kind *kind;
    SlVideoDesc desc;
    int width, height; // even
    uint8_t *planes;   // for a kind that takes YUV
    SlOutput claim;    // keeps other runs from the name, and is never written to
    SlOutput file;     // which ffmpeg fills
};

static const Kind *find_kind(const char *path)
{
    for (int i = 0; i < SL_COUNT_OF(KINDS); i++) {
        if (strcasecmp(sl_path_extension(path), KINDS[i].ending) == 0) { return &KINDS[i]; }
    }
    return NULL;
}

int sl_ffmpeg_max_rate(const char *path) { return find_kind(path) ? find_kind(path)->max_rate : 0; }

static SlChild *start_child(const SlFfmpeg *ffmpeg, SlError *err)
{
    const Kind *kind = ffmpeg->kind;
    char size[32], rate[16], filter[256], output[sizeof(SlPath) + 8];
    snprintf(size, sizeof size, "%dx%d", ffmpeg->width, ffmpeg->height);
    snprintf(rate, sizeof rate, "%d", ffmpeg->desc.frame_rate);
    snprintf(filter, sizeof filter, "%scrop=%d:%d:0:0:exact=1,%s", kind->takes_yuv ? "" : "vflip,",
             kind->keeps_odd_sides ? ffmpeg->desc.width : ffmpeg->width,
             kind->keeps_odd_sides ? ffmpeg->desc.height : ffmpeg->height, kind->filter);
    // The prefix keeps a name such as "-y.mp4" or "tcp:a.mp4" from being read as an option or a protocol.
    snprintf(output, sizeof output, "file:%s", ffmpeg->file.written.text);
    const char *format = kind->takes_yuv ? "yuv420p" : "bgr0";
    const char *arguments[MAX_ARGUMENTS] = {"ffmpeg", "-nostdin", "-loglevel",  "level+error", "-xerror",
                                            "-y",     "-f",       "rawvideo",   "-pix_fmt",    format,
                                            "-s",     size,       "-framerate", rate,          "-i",
                                            "pipe:0", "-vf",      filter,       "-c:v",        kind->encoder};
    int count = 0;
    while (arguments[count]) { count++; }
    for (int i = 0; kind->arguments[i]; i++) { arguments[count++] = kind->arguments[i]; }
    arguments[count] = output;
    char advice[256];
    snprintf(advice, sizeof advice, "To get it, %s. Numbered pictures, such as frame-%%04d.png, need no ffmpeg",
             sl_how_to_get_ffmpeg);
    return sl_child_start(arguments, advice, err);
}

static void close_files(SlFfmpeg *ffmpeg)
{
    sl_output_abandon(&ffmpeg->file);
    sl_output_abandon(&ffmpeg->claim);
}

static bool start(SlFfmpeg *ffmpeg, SlError *err)
{
    const char *path = ffmpeg->desc.path;
    if (!sl_output_claim(&ffmpeg->claim, path, true, err)) { return false; }
    if (!sl_output_start(&ffmpeg->file, path, err)) {
        sl_output_abandon(&ffmpeg->claim);
        return false;
    }
    ffmpeg->child = start_child(ffmpeg, err);
    if (!ffmpeg->child) { close_files(ffmpeg); }
    return ffmpeg->child || sl_fail(err, "%s: %s", path, err->message);
}

SlFfmpeg *sl_ffmpeg_open(const SlVideoDesc *desc, SlError *err)
{
    const Kind *kind = find_kind(desc->path);
    if (!kind) {
        sl_fail(err, "%s: a video's name must end in " SL_VIDEO_ENDINGS, desc->path);
        return NULL;
    }
    const int width = desc->width + desc->width % 2, height = desc->height + desc->height % 2;
    SlFfmpeg *ffmpeg = malloc(sizeof *ffmpeg + (kind->takes_yuv ? (size_t)width * (size_t)height * 3 / 2 : 0));
    if (!ffmpeg) {
        sl_fail(err, "%s: not enough memory for a video", desc->path);
        return NULL;
    }
    *ffmpeg =
        (SlFfmpeg){.kind = kind, .desc = *desc, .width = width, .height = height, .planes = (uint8_t *)(ffmpeg + 1)};
    if (start(ffmpeg, err)) { return ffmpeg; }
    free(ffmpeg);
    return NULL;
}

// A build that lacks an encoder may first stumble over that encoder's options.
static bool explain_failure(const SlFfmpeg *ffmpeg, SlError *err)
{
    const char *path = ffmpeg->desc.path;
    if (!strstr(err->message, "Unknown encoder") && !strstr(err->message, "Unrecognized option")) {
        return sl_fail(err, "%s: ffmpeg failed: %s", path, err->message);
    }
    return sl_fail(
        err, "%s: this ffmpeg has no %s encoder; install one that has, or choose another ending: " SL_VIDEO_ENDINGS,
        path, ffmpeg->kind->encoder);
}

// The first message that ffmpeg has marked as an error, or NULL. A loader or a wrapper may print other things.
static const char *find_complaint(const char *said)
{
    for (const char *mark = strchr(said, '['); mark; mark = strchr(mark + 1, '[')) {
        const size_t length = strlen("[error] ");
        if (strncmp(mark, "[error] ", length) == 0 || strncmp(mark, "[fatal] ", length) == 0) { return mark + length; }
    }
    return NULL;
}

// Some versions exit with 0 although they could not write the file's end.
static bool finish_child(SlChild *child, SlError *err)
{
    SlError said;
    const bool exited_well = sl_child_finish(child, &said, err);
    const char *complaint = find_complaint(said.message), *cause = complaint ? complaint : said.message;
    if (exited_well && !complaint) { return true; }
    return cause[0] && sl_fail(err, "%.*s", (int)strcspn(cause, "\r\n"), cause);
}

static bool finish(SlFfmpeg *ffmpeg, bool keep, SlError *err)
{
    const bool encoded = finish_child(ffmpeg->child, err) || explain_failure(ffmpeg, err);
    ffmpeg->child = NULL;
    if (!encoded || !keep) {
        close_files(ffmpeg);
        return encoded;
    }
    const bool finished = sl_output_finish(&ffmpeg->file, err);
    sl_output_finish(&ffmpeg->claim, err);
    return finished;
}

static void convert(const SlFfmpeg *ffmpeg, const uint32_t *bottom_up)
{
    const size_t width = (size_t)ffmpeg->width, height = (size_t)ffmpeg->height;
    uint8_t *y = ffmpeg->planes, *u = y + width * height, *v = u + width * height / 4;
    SlRowsToYuv *rows_to_yuv = SL_SIMD_PICK(ffmpeg->desc.simd, sl_rows_to_yuv);
    for (size_t row = 0; row < height; row += 2) {
        const uint32_t *upper = bottom_up + (height - 1 - row) * width;
        rows_to_yuv(upper, upper - width, ffmpeg->width / 2, y + row * width, y + (row + 1) * width,
                    u + row * width / 4, v + row * width / 4);
    }
}

bool sl_ffmpeg_add(SlFfmpeg *ffmpeg, SlVideoPicture picture, SlError *err)
{
    const uint32_t *bottom_up = picture.pixels - (ffmpeg->height - ffmpeg->desc.height) * picture.stride;
    const size_t area = (size_t)ffmpeg->width * (size_t)ffmpeg->height;
    if (ffmpeg->kind->takes_yuv) { convert(ffmpeg, bottom_up); }
    const bool taken = ffmpeg->kind->takes_yuv ? sl_child_write(ffmpeg->child, ffmpeg->planes, area * 3 / 2)
                                               : sl_child_write(ffmpeg->child, bottom_up, area * sizeof *bottom_up);
    return taken ||
           (finish(ffmpeg, false, err) && sl_fail(err, "%s: ffmpeg stopped before the last frame", ffmpeg->desc.path));
}

bool sl_ffmpeg_close(SlFfmpeg *ffmpeg, bool keep, SlError *err)
{
    const bool finished = !ffmpeg->child || finish(ffmpeg, keep, err);
    free(ffmpeg);
    return finished;
}
