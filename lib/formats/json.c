/* yajl calls back with the tokens of one slice at a time, and they wait in a queue. Its memory is
 * in the scratch pool, so an error may jump out of it. */
#include "formats/json.h"

#include "base/call.h"
#include "base/text.h"
#include "base/vec.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum { SLICE_BYTES = 16 << 10, EXCERPT_BYTES = 80 };

struct json_stream {
    window *w;
    yajl_handle parser;
    yajl_status status;
    bool is_finished;
    size_t fed;       /* yajl has had the window up to here */
    size_t token_end; /* of the last token that it gave */
    VEC(json_token) queue;
    size_t taken;
    buffer texts; /* of the queue's tokens, in order, each with a NUL */
    size_t texts_taken;
};

static size_t skip_spaces(const window *w, size_t offset) {
    while (is_space(w->text[offset]))
        offset++;
    return offset;
}

/* yajl only tells where a token ends. */
static size_t next_token_start(const json_stream *s) {
    size_t offset = skip_spaces(s->w, s->token_end);
    bool is_separator = s->w->text[offset] == ',' || s->w->text[offset] == ':';
    return is_separator ? skip_spaces(s->w, offset + 1) : offset;
}

static int enqueue(json_stream *s, json_kind kind, const void *text, size_t size) {
    vec_push(s->texts.memory, &s->queue,
             (json_token){kind, (uint32_t)next_token_start(s), (uint32_t)size, ""});
    if (size) {
        buffer_add(&s->texts, text, size);
        s->texts.size++; /* the buffer's own NUL becomes the token's */
    }
    s->token_end = s->is_finished ? s->fed : s->fed + yajl_get_bytes_consumed(s->parser);
    return 1;
}

static int on_null(void *stream) {
    return enqueue(stream, JSON_LITERAL, NULL, 0);
}

static int on_boolean(void *stream, int) {
    return on_null(stream);
}

static int on_number(void *stream, const char *text, size_t size) {
    return enqueue(stream, JSON_NUMBER, text, size);
}

static int on_string(void *stream, const unsigned char *text, size_t size) {
    return enqueue(stream, JSON_STRING, text, size);
}

static int on_object(void *stream) {
    return enqueue(stream, JSON_OBJECT, NULL, 0);
}

static int on_array(void *stream) {
    return enqueue(stream, JSON_ARRAY, NULL, 0);
}

static int on_end(void *stream) {
    return enqueue(stream, JSON_END, NULL, 0);
}

static void *allocate(void *memory, size_t size) {
    return pool_realloc(memory, NULL, size);
}

static void *reallocate(void *memory, void *block, size_t size) {
    return pool_realloc(memory, block, size);
}

static void release(void *memory, void *block) {
    if (block)
        pool_realloc(memory, block, 0);
}

json_stream *json_open(window *w) {
    static const yajl_callbacks CALLBACKS = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_string,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_array,
                                             .yajl_end_array = on_end};
    pool *p = scratch(w->ctx);
    json_stream *s = NEW(p, json_stream);
    s->w = w;
    s->texts.memory = p;
    s->parser = yajl_alloc(&CALLBACKS, &(yajl_alloc_funcs){allocate, reallocate, release, p}, s);
    /* Its check lets surrogates and overlong forms through; json_next() has a strict one. */
    yajl_config(s->parser, yajl_dont_validate_strings, 1);
    return s;
}

[[noreturn]] static void raise_syntax(json_stream *s) {
    if (s->is_finished)
        window_raise(s->w, s->w->size, GMC_ERROR_INPUT,
                     "the JSON ends too early; is the file empty or cut off?");
    const char *message = (const char *)yajl_get_error(s->parser, 0, NULL, 0);
    const char *colon = strstr(message, ": ");
    const char *cause = colon ? colon + 2 : message;
    window_raise(s->w, next_token_start(s), GMC_ERROR_INPUT, "this is not JSON: %.*s",
                 (int)strcspn(cause, "\n"), cause);
}

static void refill(json_stream *s) {
    window *w = s->w;
    if (s->status != yajl_status_ok)
        raise_syntax(s);
    s->queue.count = s->taken = s->texts.size = s->texts_taken = 0;
    if (s->is_finished) {
        on_end(s);
    } else if (s->fed < w->size) {
        /* yajl reads an unfinished token again with each slice, so a long one gets long slices. */
        size_t wanted = SLICE_BYTES + (s->fed - s->token_end);
        size_t size = w->size - s->fed < wanted ? w->size - s->fed : wanted;
        s->status = yajl_parse(s->parser, (const unsigned char *)w->text + s->fed, size);
        s->fed += size;
    } else if (w->is_last) {
        s->is_finished = true;
        s->status = yajl_complete_parse(s->parser);
    } else {
        size_t dropped = s->token_end > EXCERPT_BYTES ? s->token_end - EXCERPT_BYTES : 0;
        window_slide(w, dropped);
        s->fed -= dropped;
        s->token_end -= dropped;
    }
}

const json_token *json_next(json_stream *s) {
    while (s->taken == s->queue.count)
        refill(s);
    json_token *token = &s->queue.at[s->taken++];
    if (token->size) {
        token->text = s->texts.data + s->texts_taken;
        s->texts_taken += token->size + 1;
        if (token->kind == JSON_STRING)
            window_require_text(s->w, token->offset, token->text, token->size);
    }
    return token;
}

size_t json_peek_names(const json_stream *s, name_entry *batch, size_t *count) {
    size_t next = s->taken;
    size_t offset = s->texts_taken;
    for (*count = 0; next < s->queue.count && *count < NAME_BATCH; next++) {
        uint32_t size = s->queue.at[next].size;
        if (size) {
            batch[(*count)++] = (name_entry){s->texts.data + offset, size};
            offset += size + 1;
        }
    }
    return next - s->taken;
}

void json_put_string(buffer *b, const char *text) {
    buffer_put_char(b, '"');
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        buffer_add(b, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\')
            buffer_format(b, "\\%c", *text++);
        else if (*text)
            buffer_format(b, "\\u%04x", (unsigned)*text++);
    }
    buffer_put_char(b, '"');
}
