/* JSON as a stream of tokens. Only json.c sees yajl. */
#ifndef GMC_FORMATS_JSON_H
#define GMC_FORMATS_JSON_H

#include "base/buffer.h"
#include "base/names.h"
#include "formats/window.h"

typedef enum json_kind {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_END,    /* of an object, an array or the input */
    JSON_STRING, /* also a key */
    JSON_NUMBER,
    JSON_LITERAL /* true, false or null */
} json_kind;

/* It lasts until the next one is asked for. */
typedef struct json_token {
    json_kind kind;
    uint32_t offset; /* in the window */
    uint32_t size;
    const char *text; /* of a string, decoded, or of a number; UTF-8 ended by its only NUL */
} json_token;

typedef struct json_stream json_stream;

/* The stream lives in the scratch pool. */
json_stream *json_open(window *w);
/* Raises where the input is not JSON, so the tokens always nest properly. */
const json_token *json_next(json_stream *s);

/* The strings and numbers among the next tokens, as far as they are at hand. Returns how many
 * tokens that took, and sets `count`, which is at most NAME_BATCH. */
size_t json_peek_names(const json_stream *s, name_entry *batch, size_t *count);

/* Appends `text` as a JSON string. */
void json_put_string(buffer *b, const char *text);

#endif
