/* Names in double quotes, where \\ and \" are the escapes and any other backslash is itself. */
#ifndef GMC_EXPR_QUOTE_H
#define GMC_EXPR_QUOTE_H

#include "base/buffer.h"
#include "base/source.h"

#include <string.h>

static inline bool is_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '\\' || text[1] == '"');
}

static inline bool is_identifier(const char *text) {
    return *text && !text[identifier_size(text)];
}

static inline size_t digits_size(const char *text) {
    size_t size = 0;
    while (text[size] >= '0' && text[size] <= '9')
        size++;
    return size;
}

/* False if the value of the digits at `text` does not fit. */
static inline bool digits_value(const char *text, size_t size, uint32_t *value) {
    uint64_t sum = 0;
    for (size_t i = 0; i < size && sum <= UINT32_MAX; i++)
        sum = sum * 10 + (uint64_t)(text[i] - '0');
    *value = (uint32_t)sum;
    return sum <= UINT32_MAX;
}

/* The length, with both quotes, of what is quoted at `offset`. */
static inline size_t quoted_size(gmc_context *ctx, const source *s, size_t offset) {
    const char *end = s->text + offset + 1;
    for (; *end != '"'; end += 1 + is_escape(end))
        if (!*end)
            raise_at(ctx, GMC_ERROR_INPUT, s, offset, "this quote is never closed");
    return (size_t)(end + 1 - (s->text + offset));
}

static inline char *unquote(pool *p, const char *text, size_t size) {
    char *name = pool_alloc_raw(p, size, 1);
    char *to = name;
    for (const char *from = text + 1; from < text + size - 1; from++) {
        from += is_escape(from);
        *to++ = *from;
    }
    *to = '\0';
    return name;
}

static inline void buffer_put_quoted(buffer *out, const char *name) {
    buffer_put_char(out, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            buffer_put_char(out, '\\');
        buffer_put_char(out, *name);
    }
    buffer_put_char(out, '"');
}

#endif
