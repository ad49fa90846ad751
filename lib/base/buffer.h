/* Text that grows at its end, and the gmc_text handle that carries it out. */
#ifndef GMC_BASE_BUFFER_H
#define GMC_BASE_BUFFER_H

#include "base/error.h"
#include "base/pool.h"

#include <gmc/text.h>

/* `(buffer){.memory = p}` is empty. */
typedef struct buffer {
    pool *memory;
    char *data;
    size_t size, capacity;
} buffer;

void buffer_add(buffer *b, const char *bytes, size_t size);
void buffer_put(buffer *b, const char *text);
void buffer_put_char(buffer *b, char c);
void buffer_put_number(buffer *b, uint64_t number);
PRINTF_LIKE(2)
void buffer_format(buffer *b, const char *format, ...);
/* The contents, ended by a NUL, until the buffer next changes. */
const char *buffer_string(buffer *b);

PRINTF_LIKE(2)
char *pool_format(pool *p, const char *format, ...);

/* An empty text that the running call owns; fill it through text_buffer(). */
gmc_text *text_new(gmc_context *ctx);
buffer *text_buffer(gmc_text *text);

#endif
