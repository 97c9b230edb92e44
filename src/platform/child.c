#include "platform/child.h"
#include "platform/native.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { INPUT_BUFFER_BYTES = 1 << 20, KEPT_BYTES = 1024 };

// The loop runs only while a call here waits, and then also takes what the child prints.
struct SlChild {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t input, messages;
    int64_t exit_status;
    int signal_number;
    char said[KEPT_BYTES + 1], discarded[KEPT_BYTES];
    size_t said_size;
};

static void on_exit_of_child(uv_process_t *process, int64_t exit_status, int signal_number)
{
    SlChild *child = process->loop->data;
    child->exit_status = exit_status;
    child->signal_number = signal_number;
}

static void offer_room(uv_handle_t *messages, size_t suggested_size, uv_buf_t *room)
{
    (void)suggested_size;
    SlChild *child = messages->loop->data;
    *room = child->said_size < KEPT_BYTES
                ? uv_buf_init(child->said + child->said_size, (unsigned)(KEPT_BYTES - child->said_size))
                : uv_buf_init(child->discarded, sizeof child->discarded);
}

static void on_message(uv_stream_t *messages, ssize_t size, const uv_buf_t *room)
{
    SlChild *child = messages->loop->data;
    if (size < 0) { uv_read_stop(messages); }
    if (size > 0 && room->base != child->discarded) { child->said_size += (size_t)size; }
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) { uv_close(handle, NULL); }
}

static void destroy(SlChild *child)
{
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    free(child);
}

static int spawn(SlChild *child, const char *const *arguments)
{
    const SlPath program = sl_native_find_program(arguments[0]);
    if (!program.text[0]) { return UV_ENOENT; }
    child->loop.data = child;
    uv_pipe_init(&child->loop, &child->input, false);
    uv_pipe_init(&child->loop, &child->messages, false);
    uv_stdio_container_t streams[] = {{UV_CREATE_PIPE | UV_READABLE_PIPE, {(uv_stream_t *)&child->input}},
                                      {.flags = UV_IGNORE},
                                      {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {(uv_stream_t *)&child->messages}}};
    const uv_process_options_t options = {.exit_cb = on_exit_of_child,
                                          .file = program.text,
                                          .args = (char **)arguments,
                                          .flags = UV_PROCESS_DETACHED | UV_PROCESS_WINDOWS_HIDE,
                                          .stdio_count = 3,
                                          .stdio = streams};
    const int code = uv_spawn(&child->loop, &child->process, &options);
    if (code != 0) { return code; }
    uv_send_buffer_size((uv_handle_t *)&child->input, &(int){INPUT_BUFFER_BYTES});
    return uv_read_start((uv_stream_t *)&child->messages, offer_room, on_message);
}

SlChild *sl_child_start(const char *const *arguments, const char *advice, SlError *err)
{
    sl_native_survive_failed_writes();
    SlChild *child = calloc(1, sizeof *child);
    int code = child ? uv_loop_init(&child->loop) : UV_ENOMEM;
    if (code == 0) {
        code = spawn(child, arguments);
        if (code == 0) { return child; }
        destroy(child);
    } else {
        free(child);
    }
    if (code == UV_ENOENT) {
        sl_fail(err, "cannot start %s: not installed, or not on PATH. %s", arguments[0], advice);
    } else {
        sl_fail(err, "cannot start %s: %s", arguments[0], sl_native_error_text(code));
    }
    return NULL;
}

static void on_written(uv_write_t *request, int status) { *(int *)request->data = status; }

bool sl_child_write(SlChild *child, const void *bytes, size_t size)
{
    enum { PENDING = 1 };
    int status = PENDING;
    uv_write_t request = {.data = &status};
    const uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    if (uv_write(&request, (uv_stream_t *)&child->input, &buffer, 1, on_written) != 0) { return false; }
    while (status == PENDING) { uv_run(&child->loop, UV_RUN_ONCE); }
    return status == 0;
}

bool sl_child_finish(SlChild *child, SlError *said, SlError *err)
{
    uv_close((uv_handle_t *)&child->input, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    sl_fail(said, "%s", child->said);
    const bool succeeded = child->signal_number == 0 && child->exit_status == 0;
    if (child->signal_number != 0) {
        sl_fail(err, "ended by signal %d", child->signal_number);
    } else if (!succeeded) {
        sl_fail(err, "exit status %d", (int)child->exit_status);
    }
    destroy(child);
    return succeeded;
}
