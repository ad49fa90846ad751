#include "formats/window.h"

#include "base/call.h"
#include "base/text.h"

#include <string.h>

/* Small enough to stay in the second-level cache between the kernel's copy and the scan. */
enum { CHUNK_BYTES = 128 << 10, MARGINS = 2 * WINDOW_MARGIN };

static void read_chunk(window *w) {
    if (w->size + CHUNK_BYTES > w->capacity) {
        size_t capacity = 2 * w->size + CHUNK_BYTES + WINDOW_MARGIN;
        char *block = pool_realloc(scratch(w->ctx), w->text - WINDOW_MARGIN, capacity + MARGINS);
        w->text = block + WINDOW_MARGIN;
        w->capacity = capacity;
    }
    size_t size = input_read(w->in, w->text + w->size, CHUNK_BYTES);
    w->is_last = size < CHUNK_BYTES;
    w->size += size;
    memset(w->text + w->size, 0, WINDOW_MARGIN);
}

static void drop(window *w, size_t dropped) {
    w->size -= dropped;
    memmove(w->text, w->text + dropped, w->size + WINDOW_MARGIN);
}

window *window_open(input *in) {
    window *w = NEW(scratch(in->ctx), window);
    char *block = pool_realloc(scratch(in->ctx), NULL, MARGINS);
    *w = (window){.ctx = in->ctx, .in = in, .text = block + WINDOW_MARGIN, .counted = {1, 1}};
    read_chunk(w);
    size_t mark = byte_order_mark_size(w->ctx, in->name, w->text, w->size);
    if (mark)
        drop(w, mark);
    return w;
}

void window_slide(window *w, size_t dropped) {
    window_place(w, dropped);
    if (w->size - dropped > MAX_PIECE_BYTES)
        window_raise(w, w->cursor, GMC_ERROR_LIMIT, "a line or a token is longer than %d MiB",
                     MAX_PIECE_BYTES >> 20);
    w->cursor -= dropped;
    drop(w, dropped);
    read_chunk(w);
}

static bool ends_line(const char *c) {
    return (c[0] == '\n') | ((c[0] == '\r') & (c[1] != '\n'));
}

/* Loops without branches, which the compiler turns into vector code. */
place window_place(window *w, size_t offset) {
    if (offset <= w->cursor)
        return w->counted;
    const char *from = w->text + w->cursor;
    const char *end = w->text + offset;
    uint32_t lines = 0;
    for (const char *c = from; c < end; c++)
        lines += ends_line(c);
    if (lines) {
        for (from = end; !ends_line(from - 1);)
            from--;
        w->counted = (place){w->counted.line + lines, 1};
    }
    w->counted.column += count_characters(from, end);
    w->cursor = offset;
    return w->counted;
}

void window_raise_again(window *w, size_t offset) {
    error_record_offset(w->ctx, &(source){w->in->name, w->text, w->size, 1}, offset);
    place at = window_place(w, offset);
    error_record_position(w->ctx, w->in->name, at.line, at.column, w->ctx->error.excerpt);
    raise_again(w->ctx);
}

void window_raise_again_at(window *w, place at) {
    error_record_position(w->ctx, w->in->name, at.line, at.column, NULL);
    raise_again(w->ctx);
}

void window_raise(window *w, size_t offset, gmc_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_record_format(w->ctx, status, format, arguments);
    va_end(arguments);
    window_raise_again(w, offset);
}

void window_require_text(window *w, size_t offset, const char *text, size_t size) {
    size_t valid = valid_text_size(text, size);
    if (valid < size)
        window_raise(w, offset, GMC_ERROR_INPUT,
                     "this name has the byte 0x%02x, which is not UTF-8 text; save the input as "
                     "UTF-8",
                     (unsigned char)text[valid]);
}
