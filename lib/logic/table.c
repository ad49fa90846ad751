#include "logic/table.h"

#include "base/call.h"
#include "base/progress.h"
#include "expr/quote.h"

enum { MAX_TABLE_TOKENS = 1000000, LONGEST_SHOWN = 40 };

static const char *const LONG_SYMBOLS[] = {":=", "<=", "!=", "-[", "]->", "---"};

typedef struct scanner {
    pool *memory;
    const source *source;
    size_t at;
    size_t line_start;
    bool is_on_new_line;
    size_t margin; /* the indentation of items; a table in a host's string may have one */
    VEC(table_token) tokens;
} scanner;

static void skip_blanks(scanner *s) {
    for (const char *text = s->source->text;; s->at++) {
        if (text[s->at] == '#')
            s->at += strcspn(text + s->at, "\r\n");
        if (text[s->at] == '\n' || text[s->at] == '\r') {
            s->line_start = s->at + 1;
            s->is_on_new_line = true;
        } else if (text[s->at] != ' ' && text[s->at] != '\t' && text[s->at] != '\f') {
            return;
        }
    }
}

static size_t symbol_size(const char *text) {
    for (size_t i = 0; i < COUNT_OF(LONG_SYMBOLS); i++)
        if (*text == *LONG_SYMBOLS[i] && !strncmp(text, LONG_SYMBOLS[i], strlen(LONG_SYMBOLS[i])))
            return strlen(LONG_SYMBOLS[i]);
    return character_size(text);
}

static table_token scan(const scanner *s) {
    const char *text = s->source->text + s->at;
    uint32_t offset = (uint32_t)s->at;
    size_t size = identifier_size(text);
    if (size)
        return (table_token){offset, (uint32_t)size, TABLE_WORD};
    size = digits_size(text);
    if (size)
        return (table_token){offset, (uint32_t)size, TABLE_NUMBER};
    if (*text != '"')
        return (table_token){offset, (uint32_t)symbol_size(text), TABLE_SYMBOL};
    size = quoted_size(s->memory->ctx, s->source, offset);
    if (memchr(text, '\n', size))
        raise_at(s->memory->ctx, GMC_ERROR_INPUT, s->source, offset,
                 "this quote is not closed on its line");
    return (table_token){offset, (uint32_t)size, TABLE_STRING};
}

static bool is_inside_item(const scanner *s) {
    return s->tokens.count && vec_last(&s->tokens).kind < TABLE_END_OF_ITEM;
}

static void end_item(scanner *s) {
    if (!is_inside_item(s))
        return;
    uint32_t end = vec_last(&s->tokens).offset + vec_last(&s->tokens).size;
    vec_push(s->memory, &s->tokens, (table_token){end, 0, TABLE_END_OF_ITEM});
}

static bool starts_item(const scanner *s) {
    char first = s->source->text[s->at];
    return s->is_on_new_line && s->at - s->line_start <= s->margin && first != '}' && first != ')';
}

cursor table_tokenize(pool *memory, const source *s, bool is_one_item) {
    scanner scanning = {.memory = memory, .source = s, .is_on_new_line = true, .margin = SIZE_MAX};
    for (skip_blanks(&scanning); scanning.at < s->size; skip_blanks(&scanning)) {
        table_token token = scan(&scanning);
        if (!is_one_item && starts_item(&scanning)) {
            end_item(&scanning);
            scanning.margin = scanning.at - scanning.line_start;
            if (strncmp(s->text + scanning.at, "---", 3) == 0)
                token.kind = TABLE_END;
        }
        if (scanning.tokens.count >= MAX_TABLE_TOKENS)
            raise_at(memory->ctx, GMC_ERROR_LIMIT, s, scanning.at,
                     "the table has more than %d tokens", MAX_TABLE_TOKENS);
        spend(memory->ctx, 1 + token.size / 16);
        vec_push(memory, &scanning.tokens, token);
        scanning.at += token.size;
        scanning.is_on_new_line = false;
    }
    end_item(&scanning);
    vec_push(memory, &scanning.tokens, (table_token){(uint32_t)s->size, 0, TABLE_END});
    return (cursor){memory->ctx, s, scanning.tokens.at};
}

bool cursor_is(const cursor *c, const char *text) {
    return *cursor_text(c) == *text && c->at->size == strlen(text) &&
           memcmp(cursor_text(c), text, c->at->size) == 0;
}

bool cursor_next_is(const cursor *c, const char *text) {
    return c->at->kind < TABLE_END_OF_ITEM &&
           cursor_is(&(cursor){c->ctx, c->source, c->at + 1}, text);
}

bool cursor_accept(cursor *c, const char *text) {
    bool is_there = cursor_is(c, text);
    c->at += is_there;
    return is_there;
}

void cursor_unexpected(const cursor *c, const char *wanted) {
    if (c->at->kind >= TABLE_END_OF_ITEM)
        cursor_raise(c, GMC_ERROR_INPUT, "expected %s, found the end of the line", wanted);
    cursor_raise(c, GMC_ERROR_INPUT, "expected %s, found '%.*s'", wanted,
                 (int)(c->at->size < LONGEST_SHOWN ? c->at->size : LONGEST_SHOWN), cursor_text(c));
}

void cursor_expect(cursor *c, const char *text) {
    if (!cursor_accept(c, text))
        cursor_unexpected(c, pool_format(scratch(c->ctx), "'%s'", text));
}

void cursor_expect_end(const cursor *c) {
    if (c->at->kind < TABLE_END_OF_ITEM)
        cursor_unexpected(c, "the end of the item (an indented line continues the one before)");
}

void cursor_skip_item(cursor *c) {
    while (c->at->kind < TABLE_END_OF_ITEM)
        c->at++;
    c->at += c->at->kind == TABLE_END_OF_ITEM;
}

char *cursor_take(cursor *c, pool *memory, table_token_kind kind, const char *wanted) {
    if (c->at->kind != kind)
        cursor_unexpected(c, wanted);
    char *text = kind == TABLE_STRING ? unquote(memory, cursor_text(c), c->at->size)
                                      : pool_copy(memory, cursor_text(c), c->at->size);
    c->at++;
    return text;
}

char *cursor_take_name(cursor *c, pool *memory, const char *wanted) {
    return cursor_take(c, memory, c->at->kind == TABLE_STRING ? TABLE_STRING : TABLE_WORD, wanted);
}

uint32_t cursor_take_number(cursor *c, const char *wanted) {
    uint32_t value;
    if (c->at->kind != TABLE_NUMBER)
        cursor_unexpected(c, wanted);
    if (!digits_value(cursor_text(c), c->at->size, &value))
        cursor_raise(c, GMC_ERROR_INPUT, "a number is at most %u", UINT32_MAX);
    c->at++;
    return value;
}

bool definitions_agree(const definition *a, const definition *b) {
    if (a == b)
        return true;
    if (a->callback != b->callback || a->user != b->user)
        return false;
    for (const table_token *x = a->first, *y = b->first;; x++, y++) {
        if (x->kind != y->kind || x->size != y->size ||
            memcmp(a->source->text + x->offset, b->source->text + y->offset, x->size) != 0)
            return false;
        if (x->kind >= TABLE_END_OF_ITEM)
            return true;
    }
}
