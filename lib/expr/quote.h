/* Names in double quotes, where \\ and \" are the escapes and any other backslash is itself. */
#ifndef GMC_EXPR_QUOTE_H
#define GMC_EXPR_QUOTE_H

#include "base/buffer.h"
#include "base/source.h"
#include "base/text.h"

#include <string.h>

static inline bool is_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '\\' || text[1] == '"');
}

static inline bool is_identifier(const char *text) {
    return *text && !text[identifier_size(text)];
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
