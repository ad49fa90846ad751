/* An input held whole, and errors that point into it. */
#ifndef GMC_BASE_SOURCE_H
#define GMC_BASE_SOURCE_H

#include "base/error.h"
#include "base/pool.h"

typedef struct source {
    const char *name;
    const char *text; /* valid UTF-8 without a byte-order mark, ended by its only NUL */
    size_t size;
    size_t first_line;
} source;

/* Copies the text and the name, which may be NULL. Raises unless the text is UTF-8. */
source *source_new(pool *p, const char *name, const char *text, size_t size);
/* The same without copying the text, which lives in `p` and has a NUL at `size`. */
source *source_wrap(pool *p, const char *name, const char *text, size_t size);

/* Raises with the line, the column and a caret for the byte at `offset`. `s` may be NULL. */
PRINTF_LIKE(5)
[[noreturn]] void raise_at(gmc_context *ctx, gmc_status status, const source *s, size_t offset,
                           const char *format, ...);
/* Gives the recorded error that position. */
void error_record_offset(gmc_context *ctx, const source *s, size_t offset);

/* The length of the byte-order mark that starts an input, or 0. Raises if it is UTF-16 or UTF-32.
 */
size_t byte_order_mark_size(gmc_context *ctx, const char *name, const char *start, size_t size);
/* The offset of the first NUL or byte that is not UTF-8, or `size`. */
size_t valid_text_size(const char *text, size_t size);

/* The length in bytes of the identifier at `text`, or 0: a Unicode letter or `_`, then also digits,
 * combining marks and `'`. The text ends with a NUL. */
size_t identifier_size(const char *text);

#endif
