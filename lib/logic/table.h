/* The text of a rule table as tokens, and a cursor over them. */
#ifndef GMC_LOGIC_TABLE_H
#define GMC_LOGIC_TABLE_H

#include "base/object.h"
#include "logic/rule.h"

typedef enum table_token_kind {
    TABLE_WORD,
    TABLE_NUMBER,
    TABLE_STRING,
    TABLE_SYMBOL,
    TABLE_END_OF_ITEM,
    TABLE_END, /* at the end of the text, and at a line `---` */
} table_token_kind;

typedef struct table_token {
    uint32_t offset, size;
    table_token_kind kind;
} table_token;

typedef struct cursor {
    gmc_context *ctx;
    const source *source;
    const table_token *at;
} cursor;

/* Tokens in `memory`, up to a TABLE_END at the end of the text. */
cursor table_tokenize(pool *memory, const source *s, bool is_one_item);

static inline const char *cursor_text(const cursor *c) {
    return c->source->text + c->at->offset;
}

/* Whether the token is this word or symbol. */
bool cursor_is(const cursor *c, const char *text);
bool cursor_next_is(const cursor *c, const char *text);
bool cursor_accept(cursor *c, const char *text);
void cursor_expect(cursor *c, const char *text);
void cursor_expect_end(const cursor *c);
/* Moves to the start of the next item. */
void cursor_skip_item(cursor *c);
/* The text of a token of this kind, without quotes. */
char *cursor_take(cursor *c, pool *memory, table_token_kind kind, const char *wanted);
/* A word or a string. */
char *cursor_take_name(cursor *c, pool *memory, const char *wanted);
uint32_t cursor_take_number(cursor *c, const char *wanted);
[[noreturn]] void cursor_unexpected(const cursor *c, const char *wanted);

#define cursor_raise(c, status, ...)                                                               \
    raise_at((c)->ctx, status, (c)->source, (c)->at->offset, __VA_ARGS__)

/* Whether two definitions are the same callback, or are written with the same tokens. */
bool definitions_agree(const definition *a, const definition *b);

/* signature.c */

/* Reads `name(parameters) [: rel]`. */
definition *signature_read(cursor *c, pool *memory);
bool signatures_match(const definition *a, const definition *b);
const char *signature_text(pool *memory, const definition *d);
gmc_sort parameter_sort(gmc_parameter_kind kind);
/* As in "a relation". */
const char *parameter_description(gmc_parameter_kind kind);
void check_argument_count(gmc_context *ctx, const definition *d, size_t count);
[[noreturn]] void raise_wrong_argument(gmc_context *ctx, const definition *d, size_t index);

#endif
