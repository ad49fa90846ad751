#include "formats/output.h"

#include "base/buffer.h"
#include "base/progress.h"
#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_WRITE = 1 << 20 };

struct output {
    gmc_context *ctx;
    const char *path;      /* as the user gave it */
    const char *target;    /* the same, with links followed */
    const char *temporary; /* NULL unless we have made it */
    int descriptor;
};

[[noreturn]] static void raise_write_error(const output *out) {
    char cause[128];
    error_record_message(out->ctx, GMC_ERROR_IO,
                         strerror_r(errno, cause, sizeof cause) ? "cannot be written" : cause);
    error_record_position(out->ctx, out->path, 0, 0, NULL);
    raise_again(out->ctx);
}

static void discard(void *argument) {
    output *out = argument;
    if (out->descriptor >= 0)
        close(out->descriptor);
    if (out->temporary)
        unlink(out->temporary);
}

/* Not mkstemp(), which disregards the umask. */
static void open_temporary(pool *p, output *out) {
    for (unsigned tried = 0;; tried++) {
        const char *name = pool_format(p, "%s.%ld-%u.tmp", out->target, (long)getpid(), tried);
        out->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        if (out->descriptor >= 0) {
            out->temporary = name;
            return;
        }
        if (errno != EEXIST)
            raise_write_error(out);
    }
}

/* Without O_NONBLOCK, nothing could stop the wait for a pipe's reader. */
static void open_directly(output *out, bool is_pipe) {
    while ((out->descriptor = open(out->path, O_WRONLY | O_CLOEXEC | O_NONBLOCK)) < 0) {
        if (!is_pipe || errno != ENXIO)
            raise_write_error(out);
        poll(NULL, 0, WAIT_MS);
        progress_poll(out->ctx);
    }
}

/* The standard stream that writes to this file, or -1. Replacing the file would lose its text. */
static int stream_into(const struct stat *file) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat status;
        if (fstat(stream, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino)
            return stream;
    }
    return -1;
}

output *output_open(pool *p, const char *path) {
    output *out = NEW(p, output);
    *out = (output){.ctx = p->ctx, .path = path, .target = path, .descriptor = -1};
    pool_defer(p, discard, out);
    struct stat old;
    if (stat(path, &old) != 0) {
        open_temporary(p, out);
    } else if (!S_ISREG(old.st_mode)) {
        open_directly(out, S_ISFIFO(old.st_mode));
    } else if (stream_into(&old) >= 0) {
        out->descriptor = fcntl(stream_into(&old), F_DUPFD_CLOEXEC, 0);
        if (out->descriptor < 0)
            raise_write_error(out);
    } else {
        out->target = realpath(path, pool_alloc_raw(p, PATH_MAX, 1));
        if (!out->target)
            raise_write_error(out);
        open_temporary(p, out);
        (void)fchmod(out->descriptor, old.st_mode & ACCESSPERMS);
    }
    return out;
}

/* A closed pipe or a limit on files' size must give an error, not a signal that ends the host. */
static ssize_t write_without_signal(int descriptor, const char *bytes, size_t size) {
    static const int SIGNALS[] = {SIGPIPE, SIGXFSZ};
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&held, SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    ssize_t written = write(descriptor, bytes, size);
    int number = errno;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (sigismember(&before, SIGNALS[i]))
            sigdelset(&held, SIGNALS[i]);
    if (written < (ssize_t)size)
        sigtimedwait(&held, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = number;
    return written;
}

void output_write(output *out, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t piece = MIN(size - done, LARGEST_WRITE);
        spend(out->ctx, piece);
        ssize_t written = write_without_signal(out->descriptor, bytes + done, piece);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){out->descriptor, POLLOUT, 0}, 1, WAIT_MS);
            progress_poll(out->ctx);
        } else {
            raise_write_error(out);
        }
    }
}

void output_commit(output *out) {
    if (out->temporary && fsync(out->descriptor) != 0)
        raise_write_error(out);
    int descriptor = out->descriptor;
    out->descriptor = -1;
    if (close(descriptor) != 0 || (out->temporary && rename(out->temporary, out->target) != 0))
        raise_write_error(out);
    out->temporary = NULL;
}
