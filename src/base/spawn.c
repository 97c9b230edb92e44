#include "base/spawn.h"
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct SlChild {
    pid_t id;
    int input;    // a socket, because writing to one can fail without SIGPIPE
    int messages; // a file in memory, which unlike a pipe never makes the child wait
};

static int spawn(SlChild *child, const char *const *arguments, int its_input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->messages, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int code = posix_spawnp(&child->id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

SlChild *sl_child_start(const char *const *arguments, SlError *err)
{
    SlChild *child = malloc(sizeof *child);
    int ends[2] = {-1, -1};
    const int messages = memfd_create("messages", MFD_CLOEXEC);
    int code = 0;
    if (child && messages >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        *child = (SlChild){.input = ends[0], .messages = messages};
        code = spawn(child, arguments, ends[1]);
        close(ends[1]);
        if (code == 0) { return child; }
        close(ends[0]);
    } else {
        code = errno;
    }
    if (messages >= 0) { close(messages); }
    free(child);
    sl_fail(err, "cannot start %s: %s", arguments[0],
            code == ENOENT ? "not installed, or not on PATH" : strerror(code));
    return NULL;
}

bool sl_child_write(SlChild *child, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(child->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) { return false; }
        if (sent > 0) { done += (size_t)sent; }
    }
    return true;
}

bool sl_child_finish(SlChild *child, SlError *err)
{
    close(child->input);
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) {}
    char said[512] = "";
    const bool spoke = pread(child->messages, said, sizeof said - 1, 0) > 0;
    close(child->messages);
    free(child);
    if (spoke) { return sl_fail(err, "%.*s", (int)strcspn(said, "\n"), said); }
    if (WIFSIGNALED(status)) { return sl_fail(err, "%s", strsignal(WTERMSIG(status))); }
    return WEXITSTATUS(status) == 0 || sl_fail(err, "exit status %d", WEXITSTATUS(status));
}
