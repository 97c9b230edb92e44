#include "run/export.h"
#include "platform/output_file.h"
#include "platform/thread.h"
#include "run/engine.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct SlExport {
    SlExportPlan plan;
    SlFilm film;
    SlPath recording, output;
    SlRunDesc run;
    SlThread thread;
    atomic_bool stop, is_over;
    _Atomic float progress;
    SlMessage failure, warning; // the first of each, which only the thread touches until it is over
    bool is_made;
};

static void on_message(void *context, const SlMessage *message)
{
    SlExport *export = context;
    SlMessage *kept = message->severity == SL_MESSAGE_FAILURE ? &export->failure : &export->warning;
    if (message->severity >= SL_MESSAGE_WARNING && !kept->text[0]) { *kept = *message; }
}

static bool open_recording(SlExport *export, SlError *err)
{
    SlRunDesc *run = &export->run;
    run->replay = sl_replay_open(run->recording_path, err);
    run->first = run->replay ? sl_replay_frame(run->replay, &run->first_index, 1, err) : NULL;
    run->recipe = run->first ? run->first->recipe : NULL;
    return run->first != NULL;
}

static void make(SlExport *export)
{
    SlEngine engine;
    if (!sl_engine_open(&engine, &export->run, NULL, (SlListener){on_message, export}, &export->stop)) { return; }
    const int64_t all = SL_MAX(sl_engine_steps_left(&engine), 1);
    while (sl_engine_hasten(&engine, &export->stop)) {
        export->progress = 1 - (float)sl_engine_steps_left(&engine) / (float)all;
    }
    if (export->stop) {
        sl_engine_cancel(&engine);
        return;
    }
    sl_engine_close(&engine, -1);
    export->is_made = !export->failure.text[0];
}

static void run_thread(void *argument)
{
    SlExport *export = argument;
    SlError err;
    if (open_recording(export, &err)) {
        make(export);
    } else {
        export->failure = sl_message(SL_MESSAGE_FAILURE, "%s", err.message);
    }
    sl_frame_release(export->run.first);
    sl_replay_close(export->run.replay);
    export->is_over = true;
}

static void describe_run(SlExport *export, SlContextSource contexts)
{
    const SlExportPlan *plan = &export->plan;
    SlRunDesc *run = &export->run;
    *run = (SlRunDesc){.frame_rate = SL_EXPORT_FRAME_RATE,
                       .steps = -1,
                       .outputs = {.width = plan->shape.width, .height = plan->shape.height, .fit = plan->shape.fit},
                       .look = &plan->look,
                       .contexts = contexts,
                       .recording_path = export->recording.text};
    *(plan->kind == SL_EXPORT_STILL ? &run->outputs.screenshot : &run->outputs.video) = export->output.text;
    switch (plan->kind) {
    case SL_EXPORT_FILM:
        run->film = &export->film;
        run->first_index = plan->frame;
        run->steps = sl_film_length(run);
        break;
    case SL_EXPORT_RECORDED: run->outputs.has_recorded_camera = true; break;
    case SL_EXPORT_STILL:
        run->outputs.shot = plan->shot;
        run->steps = plan->frame; // it leaps there, but for the frames that leave trails
        break;
    }
}

bool sl_export_save_film(const SlExportPlan *plan, SlPath *path, SlError *err)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "# Goes with --skip %" PRId64 " --framerate %d --size %dx%d --fit fill\n", plan->frame,
                     SL_EXPORT_FRAME_RATE, plan->shape.width, plan->shape.height);
    sl_film_write(plan->film, &text);
    const bool saved = (!text.failed || sl_fail(err, "not enough memory")) && sl_claim_file_name(".film", path, err) &&
                       sl_file_write(path->text, text.data, text.size, err);
    sl_buffer_free(&text);
    return saved;
}

// The video is made from the saved text, so that the text gives the same video again.
static bool take_film(SlExport *export, SlError *err)
{
    SlPath path;
    SlBuffer messages = {0};
    const bool taken = sl_export_save_film(&export->plan, &path, err) &&
                       (sl_film_load(&export->film, path.text, (SlShot){0}, &messages) ||
                        sl_fail(err, "%s", messages.size ? messages.data : "not enough memory"));
    sl_buffer_free(&messages);
    return taken;
}

static void destroy(SlExport *export)
{
    if (!export->is_made && export->output.text[0]) { sl_file_remove(export->output.text); }
    sl_film_free(&export->film);
    free(export);
}

SlExport *sl_export_start(const SlExportPlan *plan, const char *recording, SlContextSource contexts, SlError *err)
{
    SlExport *export = calloc(1, sizeof *export);
    if (!export) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    export->plan = *plan;
    snprintf(export->recording.text, sizeof export->recording.text, "%s", recording);
    if ((plan->kind != SL_EXPORT_FILM || take_film(export, err)) &&
        sl_claim_file_name(plan->kind == SL_EXPORT_STILL ? ".png" : ".mp4", &export->output, err)) {
        describe_run(export, contexts);
        if (sl_simd_choose(&export->run.world.simd, err) &&
            sl_thread_create(&export->thread, run_thread, export, err)) {
            return export;
        }
    }
    destroy(export);
    return NULL;
}

float sl_export_progress(const SlExport *export) { return export->progress; }
void sl_export_cancel(SlExport *export) { export->stop = true; }
bool sl_export_is_over(const SlExport *export) { return export->is_over; }

static SlMessage outcome(const SlExport *export)
{
    if (export->failure.text[0]) {
        return sl_message(SL_MESSAGE_REFUSAL, "Could not export: %s", export->failure.text);
    }
    if (!export->is_made) { return sl_message(SL_MESSAGE_PLAIN, "Cancelled the export"); }
    const char *film = export->film.path.text, *warning = export->warning.text;
    return sl_message(SL_MESSAGE_PLAIN, "Exported %s%s%s%s%s", export->output.text,
                      film[0] ? ", with its keys in " : "", sl_path_name(film), warning[0] ? "\n" : "", warning);
}

SlMessage sl_export_finish(SlExport *export)
{
    sl_thread_join(export->thread);
    const SlMessage message = outcome(export);
    destroy(export);
    return message;
}
