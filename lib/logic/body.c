/* Reads the bodies of rules. Sorts come from the names, so one grammar serves all of them. */
#include "logic/body.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/spelling.h"

#include <string.h>

enum { MAX_LOCALS = 1000 };

static const char *const SORT_DESCRIPTIONS[] = {
    [GMC_SORT_SET] = "a set of states", [GMC_SORT_RELATION] = "a relation",
    [GMC_SORT_NUMBER] = "a number",     [GMC_SORT_GROUP] = "a group",
    [GMC_SORT_NODE] = "a node",         [GMC_SORT_ARC] = "an arc",
};

/* What follows each keyword: E a set, R a relation, n a number and G a relation or a group, with
 * `*` for a list of them; any other character is itself. */
static const char *const SYNTAX[GMC_EXPR_TEST + 1] = {
    [GMC_EXPR_PAGE] = "{E*}",       [GMC_EXPR_BOOK] = "{E*}",     [GMC_EXPR_FOLLOW] = "[R]{E*}",
    [GMC_EXPR_ATLEAST] = "(n,R,E)", [GMC_EXPR_WITHIN] = "(E){E}", [GMC_EXPR_NOMINAL] = "(E)",
    [GMC_EXPR_NEXT] = "(E)",        [GMC_EXPR_UNTIL] = "(E,E)",   [GMC_EXPR_PREVIOUS] = "(E)",
    [GMC_EXPR_SINCE] = "(E,E)",     [GMC_EXPR_EXCEPT] = "(G*)",   [GMC_EXPR_MEET] = "(G*)",
    [GMC_EXPR_UNION] = "(G*)",      [GMC_EXPR_CONVERSE] = "(R)",  [GMC_EXPR_TEST] = "(E)",
};

/* A higher level binds tighter. */
static const struct infix {
    const char *symbol;
    int kind;
    int level;
} INFIXES[] = {{"|", GMC_EXPR_UNION, 0},
               {"&", GMC_EXPR_MEET, 1},
               {";", GMC_EXPR_COMPOSE, 2},
               {"+", GMC_EXPR_NUMBER, 3},
               {"-", GMC_EXPR_NUMBER, 3}};

static void add_local(body_reader *r, local name) {
    if (r->locals.count >= MAX_LOCALS)
        cursor_raise(&r->in, GMC_ERROR_LIMIT, "a body has more than %d nested binders", MAX_LOCALS);
    vec_push(scratch(r->in.ctx), &r->locals, name);
}

body_reader body_reader_for(gmc_logic *logic, const definition *d, cursor in) {
    body_reader r = {.in = in, .memory = memory_of(logic), .logic = logic, .own_name = d->name};
    for (const parameter *p = d->parameters; r.locals.count < d->parameter_count; p++)
        add_local(&r, (local){p->name, parameter_sort(p->kind), p->kind == GMC_PARAMETER_VARIABLE});
    return r;
}

term *body_new_term(body_reader *r, term_form form, int kind, const table_token *at) {
    spend(r->in.ctx, 1 + r->locals.count);
    r->size++;
    term *t = NEW(r->memory, term);
    *t = (term){.form = form, .kind = kind, .offset = at->offset};
    t->sort = expr_sort(&(expr){.kind = (uint8_t)kind});
    return t;
}

void body_add_operand(body_reader *r, term *t, term *operand) {
    vec_push(r->memory, &t->operands, operand);
}

static term *wrap(body_reader *r, term_form form, int kind, term *operand) {
    term *t = body_new_term(r, form, kind, r->in.at);
    t->offset = operand->offset;
    body_add_operand(r, t, operand);
    return t;
}

void body_descend(body_reader *r) {
    if (++r->depth > MAX_NESTING)
        cursor_raise(&r->in, GMC_ERROR_LIMIT, "the expression is nested more than %d deep",
                     MAX_NESTING);
}

term *body_as_sort(body_reader *r, term *t, gmc_sort sort) {
    for (term *part = t; part->is_undecided;) {
        part->is_undecided = false;
        if (sort == GMC_SORT_RELATION) {
            part->sort = sort;
            part->kind = part->form == TERM_FREE_NAME ? GMC_EXPR_RELATION : GMC_EXPR_NEGATION;
        }
        if (part->operands.count)
            part = part->operands.at[0];
    }
    if (t->sort != sort)
        raise_at(r->in.ctx, GMC_ERROR_INPUT, r->in.source, t->offset, "expected %s, found %s%s",
                 SORT_DESCRIPTIONS[sort], SORT_DESCRIPTIONS[t->sort],
                 t->sort == GMC_SORT_GROUP ? "; take its union() or meet()" : "");
    return t;
}

term *body_read_sort(body_reader *r, gmc_sort sort) {
    return body_as_sort(r, body_read(r), sort);
}

static term *read_group_or_relation(body_reader *r) {
    term *t = body_read(r);
    return t->sort == GMC_SORT_GROUP ? t : body_as_sort(r, t, GMC_SORT_RELATION);
}

static term *read_coded(body_reader *r, char code) {
    if (code == 'G')
        return read_group_or_relation(r);
    return body_read_sort(r, code == 'E'   ? GMC_SORT_SET
                             : code == 'R' ? GMC_SORT_RELATION
                                           : GMC_SORT_NUMBER);
}

static void read_syntax(body_reader *r, term *t, const char *syntax) {
    for (const char *code = syntax; *code; code++) {
        if (!strchr("ERnG", *code)) {
            cursor_expect(&r->in, (char[]){*code, '\0'});
        } else if (code[1] != '*') {
            body_add_operand(r, t, read_coded(r, *code));
        } else {
            for (bool has_more = !cursor_is(&r->in, (char[]){code[2], '\0'}); has_more;
                 has_more = cursor_accept(&r->in, ","))
                body_add_operand(r, t, read_coded(r, *code));
            t->form = *code++ == 'G' ? TERM_SPLICE : TERM_NODE;
        }
    }
}

static uint32_t find_local(const body_reader *r) {
    for (size_t slot = r->locals.count; slot-- > 0;)
        if (r->in.at->kind == TABLE_WORD && cursor_is(&r->in, r->locals.at[slot].name))
            return (uint32_t)slot;
    return NO_INDEX;
}

[[noreturn]] static void raise_unknown(const body_reader *r, const cursor *at, const char *name) {
    if (cursor_next_is(at, "(") && !logic_find_rule(r->logic, name, strlen(name)))
        cursor_raise(at, GMC_ERROR_NAME, "there is no rule or declared relation '%s'%s", name,
                     names_suggest(&r->logic->rule_names, name));
    cursor_raise(at, GMC_ERROR_NAME,
                 "unknown name '%s': it is not a parameter, and no line 'relation %s' or "
                 "'letter %s' declares it",
                 name, name, name);
}

static void resolve_declared(body_reader *r, term *t, const cursor *at, uint32_t arity) {
    uint32_t index = names_find(&r->logic->declared_names, t->name, strlen(t->name));
    if (index == NO_INDEX)
        raise_unknown(r, at, t->name);
    const declaration *d = &r->logic->declarations.at[index];
    if (d->arity && d->arity != arity)
        cursor_raise(at, GMC_ERROR_INPUT, "the relation '%s' has arity %u, not %u", t->name,
                     d->arity, arity);
    t->form = TERM_CONSTANT;
    t->constant = d->name;
    t->sort = expr_sort(d->name);
}

term *body_read_name(body_reader *r, uint32_t arity) {
    const cursor at = r->in;
    term *t = body_new_term(r, TERM_FREE_NAME, GMC_EXPR_LETTER, at.at);
    t->slot = find_local(r);
    t->is_quoted = at.at->kind == TABLE_STRING;
    t->name = cursor_take_name(&r->in, r->memory, "an expression");
    if (t->slot != NO_INDEX) {
        t->form = TERM_SLOT;
        t->sort = r->locals.at[t->slot].sort;
    } else if (r->logic) {
        resolve_declared(r, t, &at, arity);
    } else {
        t->is_undecided = true;
    }
    return t;
}

/* Reads the name that a binder binds. If it is a new one, it takes the next slot. */
static term *read_bound(body_reader *r) {
    term *t = body_new_term(r, TERM_BOUND, GMC_EXPR_VARIABLE, r->in.at);
    t->slot = find_local(r);
    const char *name = cursor_take(&r->in, r->memory, TABLE_WORD, "the name of a variable");
    if (t->slot != NO_INDEX && !r->locals.at[t->slot].is_variable)
        raise_at(r->in.ctx, GMC_ERROR_INPUT, r->in.source, t->offset,
                 "the parameter '%s' cannot be bound unless it is declared '%s: var'", name, name);
    if (t->slot == NO_INDEX) {
        t->slot = (uint32_t)r->locals.count;
        add_local(r, (local){name, GMC_SORT_SET, true});
    }
    return t;
}

/* Ends the scope of the variables from slot `count` on, which is `t`. */
static term *close_scope(body_reader *r, term *t, size_t count) {
    while (r->locals.count > count) {
        gmc_sort sort = t->sort;
        t = wrap(r, TERM_FRESH, GMC_EXPR_VARIABLE, t);
        t->sort = sort;
        t->name = vec_pop(&r->locals).name;
    }
    return t;
}

static term *read_binder(body_reader *r, term *t) {
    size_t count = r->locals.count;
    body_add_operand(r, t, read_bound(r));
    read_syntax(r, t, ".E");
    return close_scope(r, t, count);
}

static void read_let(body_reader *r, term *t) {
    term *name = body_read_name(r, 2);
    cursor_expect(&r->in, ":=");
    term *value = body_read(r);
    bool is_relation = (name->is_undecided ? value : name)->sort == GMC_SORT_RELATION;
    gmc_sort sort = is_relation ? GMC_SORT_RELATION : GMC_SORT_SET;
    body_add_operand(r, t, body_as_sort(r, name, sort));
    body_add_operand(r, t, body_as_sort(r, value, sort));
    cursor_expect(&r->in, "in");
    body_add_operand(r, t, body_read_sort(r, GMC_SORT_SET));
}

static term *read_iteration(body_reader *r) {
    term *t = body_new_term(r, TERM_ITERATE, 0, r->in.at++);
    read_syntax(r, t, "(n)");
    const char *name = cursor_take(&r->in, r->memory, TABLE_WORD, "a name for the value so far");
    cursor_expect(&r->in, ":=");
    term *start = body_read(r);
    t->sort = start->sort == GMC_SORT_RELATION ? GMC_SORT_RELATION : GMC_SORT_SET;
    body_add_operand(r, t, body_as_sort(r, start, t->sort));
    cursor_expect(&r->in, "in");
    add_local(r, (local){name, t->sort, false});
    body_add_operand(r, t, body_read_sort(r, t->sort));
    r->locals.count--;
    r->is_costly = true;
    return t;
}

static term *read_keyword(body_reader *r, int kind) {
    term *t = body_new_term(r, kind == GMC_EXPR_OTHERS ? TERM_OTHERS : TERM_NODE, kind, r->in.at++);
    if (kind == GMC_EXPR_MU || kind == GMC_EXPR_NU || kind == GMC_EXPR_HERE)
        return read_binder(r, t);
    if (kind == GMC_EXPR_DRAFT)
        draft_read(r, t);
    else if (kind == GMC_EXPR_LET)
        read_let(r, t);
    else if (SYNTAX[kind])
        read_syntax(r, t, SYNTAX[kind]);
    return t;
}

static term *read_argument(body_reader *r, gmc_parameter_kind kind) {
    switch (kind) {
    case GMC_PARAMETER_VARIABLE: return read_bound(r);
    case GMC_PARAMETER_NOMINAL:
        return wrap(r, TERM_NODE, GMC_EXPR_NOMINAL, body_read_sort(r, GMC_SORT_SET));
    case GMC_PARAMETER_GROUP:
        return wrap(r, TERM_SPLICE, GMC_EXPR_GROUP, read_group_or_relation(r));
    default: return body_read_sort(r, parameter_sort(kind));
    }
}

[[noreturn]] static void raise_arity(const body_reader *r, const definition *d, const char *how) {
    cursor_raise(&r->in, GMC_ERROR_INPUT, "too %s arguments for %s", how,
                 signature_text(scratch(r->in.ctx), d));
}

static term *read_call(body_reader *r, const definition *d) {
    term *t = body_new_term(r, TERM_CALL, 0, r->in.at++);
    t->name = d->name;
    t->sort = d->sort;
    r->is_costly = true;
    if (!cursor_accept(&r->in, "("))
        return t;
    size_t count = r->locals.count;
    for (uint32_t i = 0; i < d->parameter_count; i++) {
        if (cursor_is(&r->in, ")"))
            raise_arity(r, d, "few");
        if (i)
            cursor_expect(&r->in, ",");
        body_add_operand(r, t, read_argument(r, d->parameters[i].kind));
    }
    if (d->parameter_count ? cursor_is(&r->in, ",") : !cursor_is(&r->in, ")"))
        raise_arity(r, d, "many");
    cursor_expect(&r->in, ")");
    return close_scope(r, t, count);
}

static term *read_word(body_reader *r) {
    const char *word = cursor_text(&r->in);
    size_t size = r->in.at->size;
    const rule *callee = r->logic ? logic_find_rule(r->logic, word, size) : NULL;
    /* A rule cannot call itself, so in its own body its name is the keyword that it shadows. */
    if (callee && r->own_name && cursor_is(&r->in, r->own_name) && expr_keyword_kind(word, size))
        callee = NULL;
    if (callee && cursor_next_is(&r->in, "("))
        return read_call(r, callee->is);
    if (find_local(r) != NO_INDEX ||
        (r->logic && names_find(&r->logic->declared_names, word, size) != NO_INDEX))
        return body_read_name(r, 2);
    if (callee && callee->is->parameter_count == 0)
        return read_call(r, callee->is);
    if (cursor_is(&r->in, "iterate") && cursor_next_is(&r->in, "("))
        return read_iteration(r);
    int kind = expr_keyword_kind(word, size);
    if (callee && !kind)
        raise_arity(r, callee->is, "few");
    return kind ? read_keyword(r, kind) : body_read_name(r, 2);
}

static term *read_primary(body_reader *r) {
    const table_token *first = r->in.at;
    if (first->kind == TABLE_WORD)
        return read_word(r);
    if (first->kind == TABLE_NUMBER) {
        term *t = body_new_term(r, TERM_CONSTANT, GMC_EXPR_NUMBER, first);
        uint32_t value = cursor_take_number(&r->in, "a number");
        t->constant = expr_hold(r->memory, expr_leaf(r->in.ctx, GMC_EXPR_NUMBER, value));
        return t;
    }
    if (cursor_is(&r->in, "{")) {
        term *t = body_new_term(r, TERM_SPLICE, GMC_EXPR_GROUP, first);
        read_syntax(r, t, "{G*}");
        return t;
    }
    if (!cursor_accept(&r->in, "("))
        return body_read_name(r, 2);
    term *t = body_read(r);
    cursor_expect(&r->in, ")");
    return t;
}

DEEPER1(term *, read_unary, body_reader *)

static term *read_complement(body_reader *r) {
    const table_token *first = r->in.at++;
    term *operand = read_unary(r);
    bool is_relation = operand->sort == GMC_SORT_RELATION;
    term *t =
        body_new_term(r, TERM_NODE, is_relation ? GMC_EXPR_NEGATION : GMC_EXPR_COMPLEMENT, first);
    t->is_undecided = operand->is_undecided;
    body_add_operand(r, t, t->is_undecided ? operand : body_as_sort(r, operand, t->sort));
    return t;
}

static term *read_unary(body_reader *r) {
    if (stack_is_low(r->in.ctx))
        return read_unary_deeper(r->in.ctx, r);
    body_descend(r);
    term *t = cursor_is(&r->in, "!") ? read_complement(r) : read_primary(r);
    while (cursor_accept(&r->in, "*"))
        t = wrap(r, TERM_NODE, GMC_EXPR_STAR, body_as_sort(r, t, GMC_SORT_RELATION));
    r->depth--;
    return t;
}

static term *read_infixes(body_reader *r, int least);

static term *read_chain(body_reader *r, term *left, const struct infix *op) {
    if (left->sort == GMC_SORT_SET && !left->is_undecided)
        cursor_raise(&r->in, GMC_ERROR_INPUT,
                     "'%s' does not join sets of states; their intersection is PG{...}, and their "
                     "union BK{...}",
                     op->symbol);
    term *t = wrap(r, op->kind == GMC_EXPR_NUMBER ? TERM_SUM : TERM_NODE, op->kind, left);
    body_as_sort(r, left, t->sort);
    t->is_minus = *op->symbol == '-';
    bool takes_many = op->kind == GMC_EXPR_UNION || op->kind == GMC_EXPR_MEET;
    do {
        r->in.at++;
        body_add_operand(r, t, body_as_sort(r, read_infixes(r, op->level + 1), t->sort));
    } while (takes_many && cursor_is(&r->in, op->symbol));
    return t;
}

static const struct infix *find_infix(const body_reader *r) {
    for (size_t i = 0; i < COUNT_OF(INFIXES); i++)
        if (cursor_is(&r->in, INFIXES[i].symbol))
            return &INFIXES[i];
    return NULL;
}

static term *read_infixes(body_reader *r, int least) {
    term *t = read_unary(r);
    for (const struct infix *op; (op = find_infix(r)) && op->level >= least;)
        t = read_chain(r, t, op);
    return t;
}

term *body_read(body_reader *r) {
    return read_infixes(r, 0);
}
