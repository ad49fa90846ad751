#include "base/input.h"

#include "base/limits.h"
#include "base/progress.h"
#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stddef.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

[[noreturn]] static void raise_for_input(const input *in, gmc_status status, const char *cause) {
    error_record_message(in->ctx, status, cause);
    error_record_position(in->ctx, in->name, 0, 0, NULL);
    raise_again(in->ctx);
}

[[noreturn]] static void raise_errno(const input *in, int number) {
    char cause[128];
    raise_for_input(in, GMC_ERROR_IO,
                    strerror_r(number, cause, sizeof cause) ? "cannot be read" : cause);
}

enum { GZIP_MARK_BYTES = 2, PACKED_BYTES = 32 << 10, GZIP_FORMAT = 16 + MAX_WBITS };

/* Not zlib's gzread(), which cannot be stopped while it waits on a pipe. */
typedef struct open_file {
    int descriptor;
    bool may_wait, is_packed, is_inside_member;
    uint64_t consumed;
    z_stream stream; /* its input is what has been read and not yet used, packed or not */
    unsigned char ahead[PACKED_BYTES];
} open_file;

static void close_file(void *argument) {
    const open_file *file = argument;
    if (file->descriptor >= 0)
        close(file->descriptor);
}

/* At least one byte, unless the file has ended. */
static size_t read_some(input *in, void *to, size_t capacity) {
    open_file *file = in->file;
    for (;; progress_poll(in->ctx)) {
        if (file->may_wait && poll(&(struct pollfd){file->descriptor, POLLIN, 0}, 1, WAIT_MS) <= 0)
            continue;
        ssize_t size = read(file->descriptor, to, capacity);
        if (size >= 0) {
            file->consumed += (size_t)size;
            /* A trickle never lets the wait run out. */
            if (file->may_wait)
                progress_poll(in->ctx);
            return (size_t)size;
        }
        if (errno != EINTR && errno != EAGAIN)
            raise_errno(in, errno);
    }
}

static void *allocate(void *memory, unsigned count, unsigned size) {
    return pool_alloc_raw(memory, count, size);
}

static void leave_to_pool(void *, void *) {}

static void read_mark(input *in, pool *p) {
    open_file *file = in->file;
    z_stream *z = &file->stream;
    *z =
        (z_stream){.next_in = file->ahead, .zalloc = allocate, .zfree = leave_to_pool, .opaque = p};
    for (size_t size = 1; size && z->avail_in < GZIP_MARK_BYTES; z->avail_in += (unsigned)size)
        size = read_some(in, file->ahead + z->avail_in, GZIP_MARK_BYTES - z->avail_in);
    file->is_packed = z->avail_in == GZIP_MARK_BYTES && memcmp(file->ahead, "\x1f\x8b", 2) == 0;
    if (file->is_packed && inflateInit2(z, GZIP_FORMAT) != Z_OK)
        raise_for_input(in, GMC_ERROR_INTERNAL, "zlib does not start");
}

input *input_from_memory(pool *p, const char *name, const char *bytes, size_t size) {
    input *in = NEW(p, input);
    *in = (input){
        .ctx = p->ctx, .name = pool_strdup(p, name ? name : ""), .bytes = bytes, .size = size};
    return in;
}

input *input_open(pool *p, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    input *in = input_from_memory(p, is_stdin ? "<stdin>" : path, NULL, 0);
    open_file *file = in->file = pool_alloc_raw(p, 1, sizeof *file);
    memset(file, 0, offsetof(open_file, ahead));
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer. */
    file->descriptor = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0)
        raise_errno(in, errno);
    pool_defer(p, close_file, file);
    struct stat status;
    file->may_wait = fstat(file->descriptor, &status) != 0 || !S_ISREG(status.st_mode);
    in->size = file->may_wait ? 0 : (uint64_t)status.st_size;
    progress_task(in->ctx, "reading", 0, in->size);
    read_mark(in, p);
    return in;
}

static size_t read_plain(input *in, char *to, size_t capacity) {
    z_stream *z = &in->file->stream;
    size_t filled = MIN(z->avail_in, capacity);
    memcpy(to, z->next_in, filled);
    z->next_in += filled;
    z->avail_in -= (unsigned)filled;
    for (size_t size = 1; size && filled < capacity; filled += size)
        size = read_some(in, to + filled, capacity - filled);
    return filled;
}

/* A gzip file is any number of members, one after another. */
static size_t unpack(input *in, char *to, size_t capacity) {
    open_file *file = in->file;
    z_stream *z = &file->stream;
    z->next_out = (unsigned char *)to;
    z->avail_out = (unsigned)capacity;
    while (z->avail_out) {
        if (!z->avail_in) {
            z->next_in = file->ahead;
            z->avail_in = (unsigned)read_some(in, file->ahead, PACKED_BYTES);
            spend(in->ctx, z->avail_in);
        }
        if (!z->avail_in && !file->is_inside_member)
            break;
        int code = inflate(z, Z_NO_FLUSH);
        file->is_inside_member = code == Z_OK;
        if (code != Z_OK && (code != Z_STREAM_END || inflateReset(z) != Z_OK))
            raise_for_input(in, GMC_ERROR_INPUT, "the gzip data is damaged or cut off");
    }
    if (in->position > GZIP_GRACE_BYTES && in->position / MAX_GZIP_RATIO > file->consumed)
        raise_for_input(in, GMC_ERROR_LIMIT,
                        "the gzip data expands past the limit; unpack it first");
    return capacity - z->avail_out;
}

static size_t read_memory(const input *in, char *to, size_t capacity) {
    size_t size = MIN(in->size - in->position, capacity);
    if (size)
        memcpy(to, in->bytes + in->position, size);
    return size;
}

size_t input_read(input *in, char *to, size_t capacity) {
    size_t size = !in->file             ? read_memory(in, to, capacity)
                  : in->file->is_packed ? unpack(in, to, capacity)
                                        : read_plain(in, to, capacity);
    in->position += size;
    progress_task(in->ctx, "reading", in->file ? in->file->consumed : in->position, in->size);
    spend(in->ctx, size);
    return size;
}

source *input_read_all(input *in, pool *p) {
    enum { FIRST_STEP = 4096, LARGEST_STEP = 1 << 20 };
    VEC(char) text = {0};
    for (size_t step = FIRST_STEP;; step = step < LARGEST_STEP ? step * 2 : step) {
        vec_reserve(p, &text, text.count + step);
        size_t size = input_read(in, text.at + text.count, step);
        text.count += size;
        if (MAX(text.count, in->size) > MAX_TEXT_BYTES)
            raise_for_input(in, GMC_ERROR_LIMIT, "the input is longer than 256 MiB");
        if (size < step)
            break;
    }
    text.at[text.count] = '\0';
    return source_wrap(p, in->name, text.at, text.count);
}
