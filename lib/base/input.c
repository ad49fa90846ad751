#include "base/input.h"

#include "base/limits.h"
#include "base/progress.h"
#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static _Noreturn void raise_for_input(const input *in, gmc_status status, const char *cause) {
    error_record_message(in->ctx, status, cause);
    error_record_position(in->ctx, in->name, 0, 0, NULL);
    raise_again(in->ctx);
}

static _Noreturn void raise_errno(const input *in, int number) {
    char cause[128];
    raise_for_input(in, GMC_ERROR_IO,
                    strerror_r(number, cause, sizeof cause) ? "cannot be read" : cause);
}

static void close_file(void *file) {
    gzclose(file);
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
    int descriptor =
        is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        raise_errno(in, errno);
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        in->size = (uint64_t)status.st_size;
    in->file = gzdopen(descriptor, "rb");
    if (!in->file) {
        close(descriptor);
        raise_out_of_memory(p->ctx);
    }
    pool_defer(p, close_file, in->file);
    return in;
}

static size_t read_file(input *in, char *to, size_t capacity) {
    int size = gzread(in->file, to, (unsigned)capacity);
    int number = errno;
    int code;
    gzerror(in->file, &code);
    if (code == Z_MEM_ERROR)
        raise_out_of_memory(in->ctx);
    if (code == Z_ERRNO) {
        progress_poll(in->ctx); /* the signal that broke the read may be an interruption */
        raise_errno(in, number);
    }
    if (code != Z_OK)
        raise_for_input(in, GMC_ERROR_INPUT, "the gzip data is damaged or cut off");
    return (size_t)size;
}

size_t input_read(input *in, char *to, size_t capacity) {
    size_t size;
    uint64_t consumed = in->position;
    if (in->file) {
        size = read_file(in, to, capacity);
        z_off_t packed = gzdirect(in->file) ? -1 : gzoffset(in->file);
        if (packed >= 0)
            consumed = (uint64_t)packed;
        if (in->position > GZIP_GRACE_BYTES && in->position / MAX_GZIP_RATIO > consumed)
            raise_for_input(in, GMC_ERROR_LIMIT,
                            "the gzip data expands past the limit; unpack it first");
    } else {
        size = in->size - in->position < capacity ? in->size - in->position : capacity;
        if (size)
            memcpy(to, in->bytes + in->position, size);
    }
    in->position += size;
    progress_task(in->ctx, "reading", consumed, in->size);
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
        if (text.count > MAX_TEXT_BYTES)
            raise_for_input(in, GMC_ERROR_LIMIT, "the input is longer than 256 MiB");
        if (size < step)
            break;
    }
    text.at[text.count] = '\0';
    return source_wrap(p, in->name, text.at, text.count);
}
