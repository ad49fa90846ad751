#include "formats/smcdel/lexer.h"

#include "base/progress.h"
#include "base/vec.h"

#include <string.h>
#include <utf8proc.h>

typedef struct spelling {
    const char *text;
    int token;
} spelling;

static const spelling WORDS[] = {{"VARS", SMCDEL_VARS},
                                 {"LAW", SMCDEL_LAW},
                                 {"OBS", SMCDEL_OBS},
                                 {"Top", SMCDEL_TOP},
                                 {"Bot", SMCDEL_BOT},
                                 {"Not", '~'},
                                 {"not", '~'},
                                 {"iff", SMCDEL_IFF},
                                 {"AND", SMCDEL_AND},
                                 {"OR", SMCDEL_OR},
                                 {"XOR", SMCDEL_XOR},
                                 {"ONEOF", SMCDEL_ONEOF},
                                 {"ForAll", SMCDEL_FORALL},
                                 {"Forall", SMCDEL_FORALL},
                                 {"Exists", SMCDEL_EXISTS},
                                 {"K", SMCDEL_K},
                                 {"Kw", SMCDEL_KW}};
static const spelling QUERIES[] = {
    {"TRUE", SMCDEL_TRUE_QUERY}, {"VALID", SMCDEL_VALID_QUERY}, {"WHERE", SMCDEL_WHERE_QUERY}};
static const spelling VERBS[] = {
    {"knows", SMCDEL_KNOWS}, {"comknow", SMCDEL_COMKNOW}, {"distknow", SMCDEL_DISTKNOW}};
static const spelling SIGNS[] = {
    {"->", SMCDEL_IMPLIES}, {"→", SMCDEL_IMPLIES}, {"¬", '~'}, {"∧", '&'}, {"∨", '|'}};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The length of `prefix` if `text` starts with it, and else 0. */
static size_t prefix_size(const char *text, const char *prefix) {
    size_t size = 0;
    while (prefix[size] && prefix[size] == text[size])
        size++;
    return prefix[size] ? 0 : size;
}

static int token_spelled(const spelling *table, size_t count, const char *text, size_t size) {
    for (size_t i = 0; i < count; i++)
        if (prefix_size(text, table[i].text) == size)
            return table[i].token;
    return SMCDEL_NAME;
}

static size_t skip_blanks(gmc_context *ctx, const char *text, size_t at) {
    for (;; spend(ctx, 1)) {
        if (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r'))
            at++;
        else if (text[at] == '-' && text[at + 1] == '-')
            at += strcspn(text + at, "\r\n");
        else
            return at;
    }
}

/* A verb without its conjunction is a name. */
static void read_conjunction(smcdel_lexer *in) {
    size_t at = skip_blanks(in->ctx, in->source->text, in->end);
    size_t whether = prefix_size(in->source->text + at, "whether");
    size_t size = whether ? whether : prefix_size(in->source->text + at, "that");
    in->says_whether = whether;
    if (size)
        in->end = at + size;
    else
        in->token = SMCDEL_NAME;
}

static void read_word(smcdel_lexer *in, const char *text, size_t size) {
    in->end += size;
    if (text[size] == '?' &&
        (in->token = token_spelled(QUERIES, COUNT_OF(QUERIES), text, size)) != SMCDEL_NAME)
        in->end++;
    else if ((in->token = token_spelled(VERBS, COUNT_OF(VERBS), text, size)) != SMCDEL_NAME)
        read_conjunction(in);
    else
        in->token = token_spelled(WORDS, COUNT_OF(WORDS), text, size);
}

static void read_sign(smcdel_lexer *in, const char *text) {
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        in->token = SIGNS[i].token;
        in->end += prefix_size(text, SIGNS[i].text);
        if (in->end > in->start)
            return;
    }
    utf8proc_int32_t code;
    int size = (int)utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    raise_at(in->ctx, GMC_ERROR_INPUT, in->source, in->start,
             "'%.*s' (U+%04X) is no part of SMCDEL's syntax", size, text, (unsigned)code);
}

void smcdel_advance(smcdel_lexer *in) {
    in->previous_end = in->end;
    in->start = in->end = skip_blanks(in->ctx, in->source->text, in->end);
    const char *text = in->source->text + in->start;
    size_t size;
    spend(in->ctx, 2);
    if (is_digit(*text)) {
        in->token = SMCDEL_NUMBER;
        while (is_digit(in->source->text[in->end]))
            in->end++;
    } else if (strchr(",()~&|:[]{}<>!?", *text)) {
        in->token = (unsigned char)*text;
        in->end += *text != 0;
    } else if ((size = identifier_size(text))) {
        read_word(in, text, size);
    } else {
        read_sign(in, text);
    }
}

smcdel_lexer smcdel_lexer_new(gmc_context *ctx, const source *s) {
    smcdel_lexer in = {.ctx = ctx, .source = s};
    smcdel_advance(&in);
    return in;
}

bool smcdel_accept(smcdel_lexer *in, int token) {
    if (in->token != token)
        return false;
    smcdel_advance(in);
    return true;
}

void smcdel_unexpected(const smcdel_lexer *in, const char *wanted) {
    enum { MAX_SHOWN = 60 };
    if (in->token == SMCDEL_END)
        raise_at(in->ctx, GMC_ERROR_INPUT, in->source, in->previous_end,
                 "expected %s, but the input ends", wanted);
    size_t size = in->end - in->start;
    const char *text = in->source->text + in->start;
    raise_at(in->ctx, GMC_ERROR_INPUT, in->source, in->start, "expected %s, not '%.*s'", wanted,
             (int)valid_text_size(text, size < MAX_SHOWN ? size : MAX_SHOWN), text);
}

void smcdel_expect(smcdel_lexer *in, int token, const char *wanted) {
    if (!smcdel_accept(in, token))
        smcdel_unexpected(in, wanted);
}

const char *smcdel_token_text(const smcdel_lexer *in, size_t *size) {
    size_t start = in->start;
    while (in->source->text[start] == '0' && start + 1 < in->end)
        start++;
    *size = in->end - start;
    return in->source->text + start;
}

const char *smcdel_one_line(pool *p, const source *s, size_t start, size_t end) {
    char *line = pool_alloc_raw(p, end - start + 1, 1);
    size_t size = 0;
    for (size_t at = start; at < end;) {
        size_t next = skip_blanks(p->ctx, s->text, at);
        line[size++] = next > at ? (char)' ' : s->text[next++];
        at = next;
    }
    line[size] = 0;
    return line;
}
