#include "base/source.h"

#include "base/limits.h"
#include "base/progress.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <utf8proc.h>

size_t byte_order_mark_size(gmc_context *ctx, const char *name, const char *start, size_t size) {
    bool is_wide = size >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 ||
                                 memcmp(start, "\xfe\xff", 2) == 0 || !start[0] || !start[1]);
    if (is_wide) {
        error_record_message(ctx, GMC_ERROR_INPUT,
                             "the input is UTF-16, UTF-32 or binary; save it as UTF-8");
        error_record_position(ctx, name, 1, 1, NULL);
        raise_again(ctx);
    }
    return size >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

size_t valid_text_size(const char *text, size_t size) {
    size_t i = 0;
    while (i < size && text[i]) {
        utf8proc_int32_t c;
        utf8proc_ssize_t length =
            (unsigned char)text[i] < 0x80
                ? 1
                : utf8proc_iterate((const uint8_t *)text + i, (utf8proc_ssize_t)(size - i), &c);
        if (length < 0)
            break;
        i += (size_t)length;
    }
    return i;
}

source *source_wrap(pool *p, const char *name, const char *text, size_t size) {
    size_t mark = byte_order_mark_size(p->ctx, name, text, size);
    source *s = NEW(p, source);
    *s = (source){name ? pool_strdup(p, name) : "", text + mark, size - mark, 1};
    size_t valid = 0;
    /* A character that the end of one slice cuts in two starts the next. */
    for (size_t added = 1; added && valid < s->size; valid += added) {
        added = valid_text_size(s->text + valid, MIN(s->size - valid, ITEMS_PER_LOOK));
        spend(p->ctx, added / 16);
    }
    if (valid < s->size)
        raise_at(p->ctx, GMC_ERROR_INPUT, s, valid,
                 "byte 0x%02x is not UTF-8 text; save the input as UTF-8",
                 (unsigned char)s->text[valid]);
    return s;
}

source *source_new(pool *p, const char *name, const char *text, size_t size) {
    if (size > MAX_TEXT_BYTES)
        raise_error(p->ctx, GMC_ERROR_LIMIT, "the input is longer than %d MiB",
                    MAX_TEXT_BYTES >> 20);
    return source_wrap(p, name, pool_copy(p, text, size), size);
}

/* The part of the line around `at`, over a caret. */
static void write_excerpt(char *excerpt, size_t capacity, const char *line, const char *at,
                          const char *end) {
    enum { BEFORE = 72, AFTER = 40 };
    const char *from = at - line > BEFORE ? at - BEFORE : line;
    while (from < at && continues_character(*from))
        from++;
    const char *to = at;
    while (to < end && *to && *to != '\n' && *to != '\r' &&
           (to - at < AFTER || (to - at < AFTER + 3 && continues_character(*to))))
        to++;
    const char *cut = from > line ? "..." : "";
    (void)snprintf(excerpt, capacity, "  %s%.*s\n  %*s^", cut, (int)(to - from), from,
                   (int)(strlen(cut) + count_characters(from, at)), "");
    for (char *tab = excerpt; (tab = strchr(tab, '\t'));)
        *tab = ' ';
}

void error_record_offset(gmc_context *ctx, const source *s, size_t offset) {
    if (!s)
        return;
    const char *at = s->text + (offset < s->size ? offset : s->size);
    const char *line = s->text;
    size_t number = s->first_line;
    for (const char *c = line; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            line = c + 1;
            number++;
        }
    }
    char excerpt[256];
    write_excerpt(excerpt, sizeof excerpt, line, at, s->text + s->size);
    error_record_position(ctx, s->name, number, count_characters(line, at) + 1, excerpt);
}

void raise_at(gmc_context *ctx, gmc_status status, const source *s, size_t offset,
              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_record_format(ctx, status, format, arguments);
    va_end(arguments);
    error_record_offset(ctx, s, offset);
    raise_again(ctx);
}

static bool is_identifier_character(utf8proc_int32_t c, bool is_first) {
    if (c < 0x80)
        return (unsigned)((c | 0x20) - 'a') < 26 || c == '_' ||
               (!is_first && ((c >= '0' && c <= '9') || c == '\''));
    utf8proc_category_t category = utf8proc_category(c);
    return category >= UTF8PROC_CATEGORY_LU &&
           category <= (is_first ? UTF8PROC_CATEGORY_LO : UTF8PROC_CATEGORY_NO);
}

size_t identifier_size(const char *text) {
    for (size_t size = 0;;) {
        utf8proc_int32_t c = (unsigned char)text[size];
        utf8proc_ssize_t length =
            c < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)text + size, -1, &c);
        if (length < 0 || !is_identifier_character(c, size == 0))
            return size;
        size += (size_t)length;
    }
}
