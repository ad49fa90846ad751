#include "logic/lexer.h"

#include "base/call.h"
#include "base/progress.h"
#include "expr/quote.h"

enum { MAX_FORMULA_TOKENS = 4000000, USUAL_TOKENS = 30 };

static const symbol *longest_symbol(const gmc_logic *logic, const char *text) {
    for (const symbol *s = logic->grammar.by_first_byte[(unsigned char)*text]; s; s = s->shorter) {
        spend(logic_context(logic), 1);
        uint32_t same = 1;
        while (same < s->size && text[same] == s->text[same])
            same++;
        if (same == s->size && !(s->ends_in_word && word_size(text + same)))
            return s;
    }
    return NULL;
}

static size_t skip_blanks(const gmc_logic *logic, const char *text, size_t at) {
    for (;;) {
        while (is_space(text[at]))
            at++;
        if (text[at] != '#' || longest_symbol(logic, text + at))
            return at;
        at += strcspn(text + at, "\r\n");
    }
}

static token scan(const gmc_logic *logic, const source *s, size_t at) {
    const char *text = s->text + at;
    token t = {.offset = (uint32_t)at, .symbol = longest_symbol(logic, text)};
    if (*text == '"' && !t.symbol) {
        t.kind = TOKEN_QUOTED;
        t.size = (uint32_t)quoted_size(logic_context(logic), s, at);
        return t;
    }
    t.size = (uint32_t)word_size(text);
    if (t.symbol && t.symbol->size > t.size) {
        t.kind = TOKEN_SYMBOL;
        t.size = t.symbol->size;
    } else if (t.size) {
        t.kind = *text >= '0' && *text <= '9' ? TOKEN_NUMBER : TOKEN_WORD;
        t.symbol = grammar_find(&logic->grammar, text, t.size);
    } else {
        t.kind = TOKEN_UNKNOWN;
        t.size = (uint32_t)character_size(text);
    }
    return t;
}

token_vec tokenize(const gmc_logic *logic, const source *s) {
    gmc_context *ctx = logic_context(logic);
    mcf_reader mcf = {.ctx = ctx, .source = s};
    token_vec tokens = {0};
    vec_reserve(scratch(ctx), &tokens, s->size < USUAL_TOKENS ? s->size + 1 : USUAL_TOKENS);
    for (size_t end = 0;;) {
        size_t at =
            logic->is_mcf ? mcf_skip_blanks(s->text, end) : skip_blanks(logic, s->text, end);
        if (at == s->size) {
            vec_push(scratch(ctx), &tokens, (token){.offset = (uint32_t)end, .kind = TOKEN_END});
            return tokens;
        }
        token t = scan(logic, s, at);
        if (logic->is_mcf)
            mcf_refine(&mcf, &t);
        if (t.kind == TOKEN_UNKNOWN)
            raise_at(ctx, GMC_ERROR_INPUT, s, at, "'%.*s' is not a symbol of the logic %s",
                     (int)t.size, s->text + at, logic->name);
        if (tokens.count == MAX_FORMULA_TOKENS)
            raise_at(ctx, GMC_ERROR_LIMIT, s, at, "the formula has more than %d tokens",
                     MAX_FORMULA_TOKENS);
        spend(ctx, 1 + t.size / 16);
        vec_push(scratch(ctx), &tokens, t);
        end = at + t.size;
    }
}
