#include "base/buffer.h"

#include "base/call.h"
#include "base/object.h"
#include "base/vec.h"

#include <stdio.h>
#include <string.h>

struct gmc_text {
    object base;
    buffer contents;
};

static char *extend(buffer *b, size_t size) {
    if (b->size + size >= b->capacity)
        b->data = vec_grow(b->memory, b->data, &b->capacity, b->size + size + 16, 1);
    b->size += size;
    b->data[b->size] = '\0';
    return b->data + b->size - size;
}

void buffer_add(buffer *b, const char *bytes, size_t size) {
    if (size)
        memcpy(extend(b, size), bytes, size);
}

void buffer_put(buffer *b, const char *text) {
    buffer_add(b, text, strlen(text));
}

void buffer_put_char(buffer *b, char c) {
    *extend(b, 1) = c;
}

void buffer_put_number(buffer *b, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    buffer_add(b, digits + first, sizeof digits - first);
}

static void format_list(buffer *b, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size < 0)
        raise_error(b->memory->ctx, GMC_ERROR_LIMIT, "a text is too long");
    (void)vsnprintf(extend(b, (size_t)size), (size_t)size + 1, format, arguments);
}

void buffer_format(buffer *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_list(b, format, arguments);
    va_end(arguments);
}

char *pool_format(pool *p, const char *format, ...) {
    buffer b = {.memory = p};
    va_list arguments;
    va_start(arguments, format);
    format_list(&b, format, arguments);
    va_end(arguments);
    return b.data;
}

const char *buffer_string(buffer *b) {
    extend(b, 0);
    return b->data;
}

gmc_text *text_new(gmc_context *ctx) {
    gmc_text *text = NEW_OBJECT(scratch(ctx), gmc_text);
    text->contents.memory = memory_of(text);
    return text;
}

buffer *text_buffer(gmc_text *text) {
    return &text->contents;
}

const char *gmc_text_data(const gmc_text *text) {
    return gmc_text_size(text) ? text->contents.data : "";
}

size_t gmc_text_size(const gmc_text *text) {
    return text ? text->contents.size : 0;
}

DEFINE_REF_AND_UNREF(gmc_text)
