/* Formulas, bound as SMCDEL binds them. `->` and `iff` are loosest, then `&` and `|` at one level,
 * all to the left. K, Kw and the quantifiers reach as far right as they can; every other prefix
 * takes only the next operand. */
#include "formats/smcdel/smcdel.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/stack.h"

typedef VEC(const form *) form_vec;

static uint32_t parse_declared(smcdel_parser *p, int token) {
    smcdel_lexer *in = &p->in;
    bool is_agent = token == SMCDEL_NAME;
    if (in->token != token)
        smcdel_unexpected(in, is_agent ? "an agent" : "the number of a variable");
    const names *known = is_agent ? &p->k->s->model->relations : &p->k->s->variable_names;
    size_t size;
    const char *text = smcdel_token_text(in, &size);
    uint32_t index = names_find(known, text, size);
    if (index == NO_INDEX) {
        text = pool_copy(scratch(in->ctx), text, size);
        raise_at(in->ctx, GMC_ERROR_NAME, in->source, in->start,
                 is_agent ? "the agent '%s' is not in OBS%s" : "the variable %s is not in VARS%s",
                 text, is_agent ? names_suggest(known, text) : "");
    }
    smcdel_advance(in);
    return index;
}

static const index_list *parse_list(smcdel_parser *p, int token) {
    p->indices.count = 0;
    do
        vec_push(scratch(p->in.ctx), &p->indices, parse_declared(p, token));
    while (smcdel_accept(&p->in, ','));
    return list_of(p->k, p->indices.at, p->indices.count);
}

const index_list *parse_variables(smcdel_parser *p) {
    return parse_list(p, SMCDEL_NUMBER);
}

static const index_list *parse_one(smcdel_parser *p, int token) {
    uint32_t index = parse_declared(p, token);
    return list_of(p->k, &index, 1);
}

DEEPER1(const form *, parse_operand, smcdel_parser *)

static const form *negation(smcdel_parser *p, const form *f) {
    return form_of(p->k, FORM_NOT, NULL, f, NULL);
}

static form_vec parse_arguments(smcdel_parser *p) {
    form_vec parts = {0};
    smcdel_expect(&p->in, '(', "'('");
    do
        vec_push(scratch(p->in.ctx), &parts, parse_form(p));
    while (smcdel_accept(&p->in, ','));
    smcdel_expect(&p->in, ')', "a connective, ',' or ')'");
    return parts;
}

/* Consumes `parts`. */
static const form *combine(smcdel_parser *p, int token, form_vec parts) {
    connective kind = token == SMCDEL_AND ? FORM_AND : token == SMCDEL_OR ? FORM_OR : FORM_XOR;
    const form *f = token == SMCDEL_ONEOF ? form_one_of(p->k, parts.at, parts.count)
                                          : form_fold(p->k, kind, parts.at, parts.count);
    vec_release(scratch(p->in.ctx), &parts);
    return f;
}

/* Whether the parenthesis at `ahead` holds agents, as in `(a, b) comknow that 1`. */
static bool opens_group(smcdel_lexer ahead) {
    do {
        smcdel_advance(&ahead);
        if (!smcdel_accept(&ahead, SMCDEL_NAME))
            return false;
    } while (ahead.token == ',');
    return ahead.token == ')';
}

static const form *parse_known(smcdel_parser *p, const index_list *agent, bool is_whether) {
    if (!is_whether || p->in.token != '(' || opens_group(p->in))
        return form_of(p->k, is_whether ? FORM_KNOWS_WHETHER : FORM_KNOWS, agent, parse_operand(p),
                       NULL);
    form_vec parts = parse_arguments(p);
    for (size_t i = 0; i < parts.count; i++)
        parts.at[i] = form_of(p->k, FORM_KNOWS_WHETHER, agent, parts.at[i], NULL);
    return combine(p, SMCDEL_AND, parts);
}

static const form *parse_sentence(smcdel_parser *p) {
    smcdel_lexer *in = &p->in;
    bool is_enclosed = smcdel_accept(in, '(');
    const index_list *agents = parse_list(p, SMCDEL_NAME);
    if (is_enclosed)
        smcdel_advance(in);
    bool is_whether = in->says_whether;
    bool is_alone = agents->count == 1 && !is_enclosed;
    if (is_alone && smcdel_accept(in, SMCDEL_KNOWS))
        return parse_known(p, agents, is_whether);
    connective kind = in->token == SMCDEL_COMKNOW ? FORM_COMMON : FORM_DISTRIBUTED;
    if (!smcdel_accept(in, SMCDEL_COMKNOW) && !smcdel_accept(in, SMCDEL_DISTKNOW))
        smcdel_unexpected(in, is_alone ? "knows, comknow or distknow, with 'that' or 'whether'"
                                       : "comknow or distknow, with 'that' or 'whether'");
    const form *known = parse_operand(p);
    const form *that = form_of(p->k, kind, agents, known, NULL);
    if (!is_whether)
        return that;
    return form_of(p->k, FORM_OR, NULL, that,
                   form_of(p->k, kind, agents, negation(p, known), NULL));
}

static const form *read_from(smcdel_parser *p, size_t start, form *f) {
    if (!f->end) {
        f->start = start;
        f->end = p->in.previous_end;
    }
    return f;
}

static const form *parse_announcement(smcdel_parser *p, bool is_box, size_t start) {
    smcdel_lexer *in = &p->in;
    const index_list *hearers = in->token == SMCDEL_NAME ? parse_list(p, SMCDEL_NAME) : NULL;
    connective kind = smcdel_accept(in, '?') ? FORM_ANNOUNCE_WHETHER
                      : is_box               ? FORM_ANNOUNCE
                                             : FORM_ANNOUNCED;
    smcdel_expect(in, '!', "'!' or '?!'");
    const form *said = parse_form(p);
    smcdel_expect(in, is_box ? ']' : '>', is_box ? "a connective or ']'" : "a connective or '>'");
    return read_from(p, start, form_of(p->k, kind, hearers, said, parse_operand(p)));
}

static const form *parse_prefixed(smcdel_parser *p) {
    smcdel_lexer *in = &p->in;
    const smcdel_lexer at = *in;
    smcdel_advance(in);
    switch (at.token) {
    case SMCDEL_TOP: return form_of(p->k, FORM_TOP, NULL, NULL, NULL);
    case SMCDEL_BOT: return form_of(p->k, FORM_BOT, NULL, NULL, NULL);
    case '~': return negation(p, parse_operand(p));
    case '[':
    case '<': return parse_announcement(p, at.token == '[', at.start);
    case '(': {
        const form *inside = parse_form(p);
        smcdel_expect(in, ')', "a connective or ')'");
        return inside;
    }
    case SMCDEL_AND:
    case SMCDEL_OR:
    case SMCDEL_XOR:
    case SMCDEL_ONEOF: return combine(p, at.token, parse_arguments(p));
    case SMCDEL_K:
    case SMCDEL_KW: {
        const index_list *agent = parse_one(p, SMCDEL_NAME);
        connective kind = at.token == SMCDEL_K ? FORM_KNOWS : FORM_KNOWS_WHETHER;
        return form_of(p->k, kind, agent, parse_form(p), NULL);
    }
    case SMCDEL_FORALL:
    case SMCDEL_EXISTS: {
        const index_list *bound = parse_variables(p);
        connective kind = at.token == SMCDEL_FORALL ? FORM_FORALL : FORM_EXISTS;
        return read_from(p, at.start, form_of(p->k, kind, bound, parse_form(p), NULL));
    }
    default: smcdel_unexpected(&at, "a formula");
    }
}

static void refuse_knowledge_in_law(const smcdel_lexer *in) {
    if (in->token == SMCDEL_NAME)
        smcdel_unexpected(in, "a Boolean formula of numbered variables");
    if (in->token == SMCDEL_K || in->token == SMCDEL_KW || in->token == '[' || in->token == '<')
        raise_at(in->ctx, GMC_ERROR_INPUT, in->source, in->start,
                 "the LAW is Boolean: it cannot speak of knowledge or announcements");
}

static const form *parse_operand(smcdel_parser *p) {
    smcdel_lexer *in = &p->in;
    if (in->token == SMCDEL_NUMBER)
        return form_of(p->k, FORM_VARIABLE, parse_one(p, SMCDEL_NUMBER), NULL, NULL);
    if (stack_is_low(in->ctx))
        return parse_operand_deeper(in->ctx, p);
    if (++p->depth > MAX_NESTING)
        raise_at(in->ctx, GMC_ERROR_LIMIT, in->source, in->start,
                 "the formula is nested more than %d deep", MAX_NESTING);
    if (!p->k->law)
        refuse_knowledge_in_law(in);
    bool has_subject =
        in->token == SMCDEL_NAME || (in->token == '(' && p->k->law && opens_group(*in));
    const form *f = has_subject ? parse_sentence(p) : parse_prefixed(p);
    p->depth--;
    return f;
}

/* A run of one connective is gathered, so that it too becomes a balanced tree. */
static const form *parse_junction(smcdel_parser *p) {
    const form *f = parse_operand(p);
    while (p->in.token == '&' || p->in.token == '|') {
        int token = p->in.token;
        form_vec parts = {0};
        vec_push(scratch(p->in.ctx), &parts, f);
        while (smcdel_accept(&p->in, token))
            vec_push(scratch(p->in.ctx), &parts, parse_operand(p));
        f = combine(p, token == '&' ? SMCDEL_AND : SMCDEL_OR, parts);
    }
    return f;
}

const form *parse_form(smcdel_parser *p) {
    const form *f = parse_junction(p);
    while (p->in.token == SMCDEL_IMPLIES || p->in.token == SMCDEL_IFF) {
        connective kind = p->in.token == SMCDEL_IFF ? FORM_IFF : FORM_IMPLIES;
        smcdel_advance(&p->in);
        f = form_of(p->k, kind, NULL, f, parse_junction(p));
    }
    return f;
}
