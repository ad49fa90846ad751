/* Bytes from a file, a pipe or memory. zlib unpacks a file that is gzipped. */
#ifndef GMC_BASE_INPUT_H
#define GMC_BASE_INPUT_H

#include "base/source.h"

typedef struct input {
    gmc_context *ctx;
    const char *name;
    struct open_file *file; /* NULL when reading memory */
    const char *bytes;
    uint64_t size;     /* in memory or on disk; 0 when unknown */
    uint64_t position; /* bytes given so far */
} input;

/* The file is closed with `p`. The path "-" is standard input. */
input *input_open(pool *p, const char *path);
/* `bytes` must outlive the input. */
input *input_from_memory(pool *p, const char *name, const char *bytes, size_t size);

/* Fills `to`, and gives fewer than `capacity` bytes only at the end. It reports progress and is a
 * cancellation point, so ask for a megabyte or less. */
size_t input_read(input *in, char *to, size_t capacity);
source *input_read_all(input *in, pool *p);

#endif
