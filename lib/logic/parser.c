/* A Pratt parser over the logic's patterns. Where several could apply, each is tried and the
 * longest reading wins; readings are memoised meanwhile, so that the time stays linear. */
#include "logic/formula.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/quote.h"
#include "logic/mismatch.h"

enum { OPERAND_ONLY = UINT16_MAX };

typedef struct goal {
    const symbol *stop; /* it ends here, even if this is also an operator */
    uint32_t at;
    uint16_t level; /* the least precedence of its operators */
    uint16_t sort;
} goal;

typedef struct reading {
    formula_node *node; /* NULL if there is none */
    uint32_t end;
} reading;

typedef struct memo {
    struct memo *next;
    goal goal;
    reading reading;
} memo;

typedef struct parser {
    gmc_context *ctx;
    gmc_formula *formula;
    const grammar *grammar;
    const source *source;
    token *tokens;
    VEC(formula_node *) operands; /* of the patterns under way */
    size_t depth;
    size_t choices; /* the places under way that have more than one candidate */
    mismatch mismatch;
} parser;

/* A pattern under way. */
typedef struct match {
    const notation *notation;
    const symbol *stop;
    uint32_t offset;
} match;

static const reading FAILED = {NULL, 0};

static reading fail(parser *p, uint32_t at, const char *wanted, bool is_symbol) {
    if (at >= p->mismatch.furthest)
        mismatch_note(&p->mismatch, at, (expectation){wanted, is_symbol});
    return FAILED;
}

static reading fail_for(parser *p, uint32_t at, gmc_parameter_kind kind) {
    return fail(p, at, parameter_description(kind), false);
}

static reading then_symbol(parser *p, reading r, const symbol *s) {
    if (!r.node)
        return FAILED;
    return p->tokens[r.end].symbol == s ? (reading){r.node, r.end + 1}
                                        : fail(p, r.end, s->text, true);
}

static const memo *recall(const parser *p, goal g) {
    const memo *m = p->tokens[g.at].memos;
    while (m && (m->goal.stop != g.stop || m->goal.level != g.level || m->goal.sort != g.sort))
        m = m->next;
    return m;
}

static reading remember(parser *p, goal g, reading r) {
    if (p->choices) {
        memo *m = pool_alloc_raw(scratch(p->ctx), 1, sizeof *m);
        *m = (memo){p->tokens[g.at].memos, g, r};
        p->tokens[g.at].memos = m;
    }
    return r;
}

static reading read_name(parser *p, uint32_t at, gmc_formula_kind kind) {
    const token *t = &p->tokens[at];
    const char *text = p->source->text + t->offset;
    pool *memory = memory_of(p->formula);
    const char *name = t->kind == TOKEN_QUOTED   ? unquote(memory, text, t->size)
                       : t->kind == TOKEN_ACTION ? mcf_action_text(memory, text, t->size)
                                                 : pool_copy(memory, text, t->size);
    formula_node *node = formula_leaf(p->formula, kind, name);
    node->offset = t->offset;
    node->is_quoted = t->kind == TOKEN_QUOTED || t->kind == TOKEN_ACTION;
    return (reading){node, at + 1};
}

static bool is_name(const token *t) {
    return t->kind <= TOKEN_ACTION;
}

static void mark_keyword(const parser *p, formula_node *node) {
    node->is_keyword = node->has_keyword = !p->formula->logic->is_mcf;
}

/* A letter, a relation or a constant, which `()` sets apart from the model's name. */
static reading read_leaf(parser *p, uint32_t at, gmc_sort sort) {
    const token *t = &p->tokens[at];
    if (sort == GMC_SORT_SET)
        return read_name(p, at, GMC_FORMULA_LETTER);
    if (!t->symbol || !t->symbol->constant)
        return read_name(p, at, GMC_FORMULA_RELATION);
    reading r = read_name(p, at, GMC_FORMULA_CONSTANT);
    r.node->number = (uint32_t)t->symbol->constant;
    if (t[1].symbol == p->grammar->open && t[2].symbol == p->grammar->close)
        r.end += 2;
    else
        mark_keyword(p, r.node);
    return r;
}

static reading read_number(parser *p, uint32_t at) {
    const token *t = &p->tokens[at];
    uint32_t value;
    if (t->kind != TOKEN_NUMBER)
        return fail_for(p, at, GMC_PARAMETER_NUMBER);
    if (!digits_value(p->source->text + t->offset, t->size, &value))
        return fail(p, at, "a number below 2^32", false);
    formula_node *node = formula_number(p->formula, value);
    node->offset = t->offset;
    return (reading){node, at + 1};
}

DEEPER2(reading, read_term, parser *, goal)

static reading read_nested(parser *p, goal g) {
    if (++p->depth > MAX_NESTING)
        raise_at(p->ctx, GMC_ERROR_LIMIT, p->source, p->tokens[g.at].offset,
                 "the formula is nested more than %d deep", MAX_NESTING);
    reading r = read_term(p, g);
    p->depth--;
    return r;
}

static reading read_parenthesised(parser *p, uint32_t at, gmc_sort sort) {
    const symbol *close = p->grammar->close;
    return then_symbol(p, read_nested(p, (goal){close, at + 1, 0, (uint16_t)sort}), close);
}

static reading read_hole(parser *p, const match *m, uint32_t index, uint32_t at) {
    const notation *n = m->notation;
    const pattern_item *item = &n->items[index];
    const token *t = &p->tokens[at];
    if (item->kind == GMC_PARAMETER_NUMBER)
        return read_number(p, at);
    if (!is_term_hole(item)) {
        bool fits = item->kind == GMC_PARAMETER_VARIABLE ? t->kind == TOKEN_WORD : is_name(t);
        return fits ? read_name(p, at, GMC_FORMULA_LETTER) : fail_for(p, at, item->kind);
    }
    const symbol *stop = index + 1 < n->count ? item[1].symbol : m->stop;
    if (index + 1 < n->count && !stop) {
        if (t->symbol == p->grammar->open)
            return read_parenthesised(p, at, GMC_SORT_RELATION);
        return is_name(t) ? read_leaf(p, at, GMC_SORT_RELATION) : fail_for(p, at, item->kind);
    }
    goal g = {stop, at, (uint16_t)hole_level(n, index), (uint16_t)hole_sort(item)};
    return index ? read_nested(p, g) : read_term(p, g);
}

static reading match_from(parser *p, const match *m, uint32_t index, uint32_t at);

typedef VEC(reading) reading_vec;

static reading_vec read_members(parser *p, uint32_t at, const symbol *stop) {
    reading_vec members = {0};
    for (;;) {
        reading member = read_nested(p, (goal){stop, at, 0, GMC_SORT_RELATION});
        if (!member.node)
            return members;
        vec_push(scratch(p->ctx), &members, member);
        if (p->tokens[member.end].symbol != p->grammar->comma)
            return members;
        at = member.end + 1;
    }
}

static formula_node *make_group(parser *p, const reading *members, size_t count, uint32_t at) {
    size_t before = p->operands.count;
    for (size_t i = 0; i < count; i++)
        vec_push(scratch(p->ctx), &p->operands, members[i].node);
    p->operands.count = before;
    formula_node *group = formula_group(p->formula, count ? p->operands.at + before : NULL, count);
    group->offset = p->tokens[at].offset;
    return group;
}

static reading match_after(parser *p, const match *m, uint32_t index, reading argument) {
    if (!argument.node)
        return FAILED;
    size_t before = p->operands.count;
    vec_push(scratch(p->ctx), &p->operands, argument.node);
    reading r = match_from(p, m, index + 1, argument.end);
    p->operands.count = before;
    return r;
}

/* Without braces, a group takes as many relations as the rest of the pattern can spare. */
static reading match_group(parser *p, const match *m, uint32_t index, uint32_t at) {
    const grammar *g = p->grammar;
    const notation *n = m->notation;
    bool has_braces = p->tokens[at].symbol == g->open_brace;
    const symbol *after = index + 1 < n->count ? n->items[index + 1].symbol : m->stop;
    p->choices += !has_braces;
    reading_vec members = read_members(p, at + has_braces, has_braces ? g->close_brace : after);
    size_t spare = !has_braces && after == g->comma ? n->count - index : 0;
    reading r = FAILED;
    for (size_t count = members.count;; count--, spare--) {
        reading group = {make_group(p, members.at, count, at),
                         count ? members.at[count - 1].end : at + has_braces};
        if (count || has_braces || (index && after && after != g->comma))
            r = match_after(p, m, index,
                            has_braces ? then_symbol(p, group, g->close_brace) : group);
        if (r.node || !spare || count <= 1)
            break;
    }
    p->choices -= !has_braces;
    vec_release(scratch(p->ctx), &members);
    return r;
}

static reading match_from(parser *p, const match *m, uint32_t index, uint32_t at) {
    const notation *n = m->notation;
    for (; index < n->count; index++) {
        const pattern_item *item = &n->items[index];
        if (item->symbol) {
            if (p->tokens[at].symbol != item->symbol)
                return index == 1 && !n->pattern ? FAILED : fail(p, at, item->symbol->text, true);
            at++;
        } else if (item->kind == GMC_PARAMETER_GROUP) {
            return match_group(p, m, index, at);
        } else {
            reading argument = read_hole(p, m, index, at);
            if (!argument.node)
                return FAILED;
            vec_push(scratch(p->ctx), &p->operands, argument.node);
            at = argument.end;
        }
    }
    uint32_t count = n->rule->is->parameter_count;
    formula_node *node = formula_apply(p->formula, n->rule,
                                       count ? p->operands.at + p->operands.count - count : NULL);
    node->offset = m->offset;
    if (n->count == 1 && n->items[0].symbol->is_word)
        mark_keyword(p, node);
    return (reading){node, at};
}

/* `left` is the operand before `at`, if the notation is open on the left. */
static reading try_notation(parser *p, const notation *n, goal g, formula_node *left) {
    spend(p->ctx, 1);
    size_t before = p->operands.count;
    uint32_t furthest = p->mismatch.furthest;
    if (left)
        vec_push(scratch(p->ctx), &p->operands, left);
    match m = {n, g.stop, p->tokens[g.at].offset};
    reading r = match_from(p, &m, left != NULL, g.at);
    p->operands.count = before;
    if (!r.node && !n->pattern && p->mismatch.furthest > furthest && !p->mismatch.failed_call)
        p->mismatch.failed_call = n->rule;
    return r;
}

static reading longer(reading first, reading second) {
    return second.end > first.end ? second : first;
}

static bool may_start_operand(const parser *p, const token *t, gmc_sort sort) {
    const symbol *s = t->symbol;
    return s ? !s->continues[sort] && (s->is_word || s->starts[sort] || s == p->grammar->open)
             : is_name(t);
}

/* In `F U q`, U is no name for F to take: F is the name. */
static bool is_infix_after_keyword(const parser *p, goal g) {
    const token *t = &p->tokens[g.at];
    return t->symbol && t->symbol->continues[g.sort] && g.at && t[-1].kind == TOKEN_WORD &&
           t[-1].symbol && t[-1].symbol->starts[g.sort] && (!g.stop || t[1].symbol != g.stop) &&
           may_start_operand(p, t + 1, g.sort);
}

static reading read_operand(parser *p, goal g) {
    g.level = OPERAND_ONLY;
    const memo *known = recall(p, g);
    if (known)
        return known->reading;
    token *t = &p->tokens[g.at];
    const notation *announced = t->symbol ? t->symbol->starts[g.sort] : NULL;
    const notation *unannounced = t->is_being_read[g.sort] ? NULL : p->grammar->unannounced[g.sort];
    bool is_open = t->symbol == p->grammar->open;
    bool is_choice = unannounced || (announced && (announced->next || is_open));
    p->choices += is_choice;
    reading best = is_open ? read_parenthesised(p, g.at, g.sort) : FAILED;
    for (const notation *n = announced; n; n = n->next)
        best = longer(best, try_notation(p, n, g, NULL));
    if (unannounced) {
        t->is_being_read[g.sort] = true;
        for (const notation *n = unannounced; n; n = n->next)
            best = longer(best, try_notation(p, n, g, NULL));
        t->is_being_read[g.sort] = false;
    }
    p->choices -= is_choice;
    if (!best.node && is_name(t) && !is_infix_after_keyword(p, g)) {
        best = read_leaf(p, g.at, g.sort);
        if (!announced)
            return best;
    }
    if (!best.node && !t->is_being_read[!g.sort])
        fail_for(p, g.at, g.sort == GMC_SORT_SET ? GMC_PARAMETER_FORMULA : GMC_PARAMETER_RELATION);
    return remember(p, g, best);
}

/* The longest reading decides which operator this is, even if that one binds too loosely. */
static reading read_operator(parser *p, goal g, reading left) {
    const symbol *s = p->tokens[left.end].symbol;
    const notation *first = s && s != g.stop ? s->continues[g.sort] : NULL;
    const notation *usable = first;
    while (usable && usable->precedence < g.level)
        usable = usable->next;
    if (!usable)
        return FAILED;
    g.at = left.end;
    reading best = FAILED;
    bool binds = false;
    p->choices += first->next != NULL;
    for (const notation *n = first; n; n = n->next) {
        reading r = try_notation(p, n, g, left.node);
        if (r.end > best.end) {
            best = r;
            binds = n->precedence >= g.level;
        }
    }
    p->choices -= first->next != NULL;
    return binds ? best : FAILED;
}

static reading read_term(parser *p, goal g) {
    if (stack_is_low(p->ctx))
        return read_term_deeper(p->ctx, p, g);
    spend(p->ctx, 1);
    const memo *known = recall(p, g);
    if (known)
        return known->reading;
    const reading operand = read_operand(p, g);
    reading whole = operand;
    for (reading next = operand; next.node; next = read_operator(p, g, whole))
        whole = next;
    /* An operator that was tried and left has cost as much as one that was taken. */
    const symbol *after = p->tokens[operand.end].symbol;
    return operand.node && after && after->continues[g.sort] ? remember(p, g, whole) : whole;
}

void formula_parse(gmc_formula *f, const source *s, gmc_sort sort) {
    token_vec tokens = tokenize(f->logic, s);
    parser p = {.ctx = logic_context(f->logic),
                .formula = f,
                .grammar = &f->logic->grammar,
                .source = s,
                .tokens = tokens.at};
    reading r = read_term(&p, (goal){NULL, 0, 0, (uint16_t)sort});
    if (r.node && tokens.at[r.end].kind != TOKEN_END) {
        fail(&p, r.end, "an operator", false);
        r = fail(&p, r.end, "the end", false);
    }
    if (!r.node)
        mismatch_raise(&p.mismatch, f->logic, s, tokens.at);
    f->source = s;
    f->root = r.node;
    vec_release(scratch(p.ctx), &p.operands);
    vec_release(scratch(p.ctx), &tokens);
}
