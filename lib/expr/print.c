/* Neat expressions as text. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/names.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/quote.h"
#include "expr/spelling.h"

/* A shared part of more nodes than this gets a name. */
enum { LARGEST_REPEATED = 24 };

static const char *const KEYWORDS[GMC_EXPR_ARC_NO + 1] = {
    [GMC_EXPR_PAGE] = "PG",
    [GMC_EXPR_BOOK] = "BK",
    [GMC_EXPR_FOLLOW] = "FP",
    [GMC_EXPR_DRAFT] = "page",
    [GMC_EXPR_MU] = "mu",
    [GMC_EXPR_NU] = "nu",
    [GMC_EXPR_ATLEAST] = "atleast",
    [GMC_EXPR_HERE] = "here",
    [GMC_EXPR_WITHIN] = "within",
    [GMC_EXPR_LET] = "let",
    [GMC_EXPR_STATE] = "state",
    [GMC_EXPR_NOMINAL] = "nominal",
    [GMC_EXPR_NEXT] = "next",
    [GMC_EXPR_UNTIL] = "until",
    [GMC_EXPR_PREVIOUS] = "previous",
    [GMC_EXPR_SINCE] = "since",
    [GMC_EXPR_NULL] = "null",
    [GMC_EXPR_SQUARE] = "square",
    [GMC_EXPR_IDENTITY] = "identity",
    [GMC_EXPR_DIVERSITY] = "diversity",
    [GMC_EXPR_ANY] = "any",
    [GMC_EXPR_OTHERS] = "others",
    [GMC_EXPR_EXCEPT] = "except",
    [GMC_EXPR_MEET] = "meet",
    [GMC_EXPR_UNION] = "union",
    [GMC_EXPR_CONVERSE] = "conv",
    [GMC_EXPR_TEST] = "test",
};

const char *expr_keyword(int kind) {
    return (size_t)kind < COUNT_OF(KEYWORDS) ? KEYWORDS[kind] : NULL;
}

int expr_keyword_kind(const char *word, size_t size) {
    for (int kind = 0; kind <= GMC_EXPR_TEST; kind++) {
        const char *keyword = KEYWORDS[kind];
        if (keyword && *keyword == *word && strncmp(keyword, word, size) == 0 && !keyword[size])
            return kind;
    }
    return 0;
}

/* `%0` is operand 0, and `%1*` those from 1 on. Other kinds are written keyword(operands). */
static const char *const LAYOUTS[GMC_EXPR_ARC_NO + 1] = {
    [GMC_EXPR_COMPLEMENT] = "!%0",
    [GMC_EXPR_PAGE] = "PG{%0*}",
    [GMC_EXPR_BOOK] = "BK{%0*}",
    [GMC_EXPR_FOLLOW] = "FP[%0]{%1*}",
    [GMC_EXPR_DRAFT] = "page(%0) { %1* }",
    [GMC_EXPR_MU] = "mu %0. %1",
    [GMC_EXPR_NU] = "nu %0. %1",
    [GMC_EXPR_HERE] = "here %0. %1",
    [GMC_EXPR_WITHIN] = "within(%0) {%1}",
    [GMC_EXPR_LET] = "let %0 := %1 in %2",
    [GMC_EXPR_STATE] = "state",
    [GMC_EXPR_NULL] = "null",
    [GMC_EXPR_SQUARE] = "square",
    [GMC_EXPR_IDENTITY] = "identity",
    [GMC_EXPR_DIVERSITY] = "diversity",
    [GMC_EXPR_ANY] = "any",
    [GMC_EXPR_OTHERS] = "others",
    [GMC_EXPR_GROUP] = "{%0*}",
    [GMC_EXPR_ARC_IN] = "%0: %1",
    [GMC_EXPR_ARC_STEP] = "%0 -[%1]-> %2",
    [GMC_EXPR_ARC_TUPLE] = "%0(%1*)",
    [GMC_EXPR_ARC_EQUAL] = "%0 = %1",
    [GMC_EXPR_ARC_UNEQUAL] = "%0 != %1",
    [GMC_EXPR_ARC_NO] = "no { %0* }",
};

typedef enum tightness { LOOSEST, OF_UNION, OF_MEET, OF_COMPOSE, OF_NEGATION, TIGHTEST } tightness;

typedef struct usage {
    size_t parents;
    size_t size;          /* as printed, in nodes; 0 until it is measured */
    size_t label;         /* the n of $n, once it has been used */
    const char *spelling; /* of a variable */
} usage;

typedef struct printer {
    gmc_context *ctx;
    pool *memory;
    buffer *out;
    map usages;
    names taken;
    map last_suffix; /* by the index in `taken` of a variable's own name */
    expr_vec labelled;
} printer;

static usage *usage_of(const printer *p, const expr *e) {
    return map_get(&p->usages, e, NULL);
}

DEEPER2(bool, count_parents, printer *, expr *)

static bool count_parents(printer *p, expr *e) {
    if (stack_is_low(p->ctx))
        return count_parents_deeper(p->ctx, p, e);
    spend(p->ctx, 1);
    usage *u = usage_of(p, e);
    if (!u)
        u = map_put(&p->usages, e, NULL, NEW(p->memory, usage));
    if (u->parents++)
        return true;
    if (e->kind == GMC_EXPR_LETTER || e->kind == GMC_EXPR_RELATION)
        names_add(&p->taken, expr_name(e), e->payload_size);
    for (uint32_t i = 0; i < e->count; i++)
        count_parents(p, e->operands[i]);
    return true;
}

static bool is_labelled(const usage *u) {
    return u->parents > 1 && u->size > LARGEST_REPEATED;
}

DEEPER2(size_t, measure, printer *, expr *)

static size_t measure(printer *p, expr *e) {
    if (stack_is_low(p->ctx))
        return measure_deeper(p->ctx, p, e);
    spend(p->ctx, 1);
    usage *u = usage_of(p, e);
    if (!u->size) {
        u->size = 1;
        for (uint32_t i = 0; e->kind != GMC_EXPR_OTHERS && i < e->count; i++)
            u->size += measure(p, e->operands[i]);
    }
    return is_labelled(u) ? 1 : u->size;
}

static bool is_plain(const char *name) {
    return is_identifier(name) && !expr_keyword_kind(name, strlen(name));
}

/* One that no letter, relation or other variable has. */
static const char *new_spelling(printer *p, const expr *variable) {
    const char *name = is_plain(expr_name(variable)) ? expr_name(variable) : "X";
    uint32_t index = names_find(&p->taken, name, strlen(name));
    const char *spelling = name;
    while (names_find(&p->taken, spelling, strlen(spelling)) != NO_INDEX) {
        uintptr_t suffix = map_find(&p->last_suffix, index, 0) + 1;
        map_store(&p->last_suffix, index, 0, suffix);
        spelling = pool_format(p->memory, "%s_%zu", name, (size_t)suffix + 1);
    }
    names_add(&p->taken, spelling, strlen(spelling));
    return spelling;
}

static void print_name(printer *p, expr *e) {
    if (expr_is_variable(e)) {
        usage *u = usage_of(p, e);
        if (!u->spelling)
            u->spelling = new_spelling(p, e);
        buffer_put(p->out, u->spelling);
    } else if (is_plain(expr_name(e)) && e->number != NAME_IS_QUOTED) {
        buffer_put(p->out, expr_name(e));
    } else {
        buffer_put_quoted(p->out, expr_name(e));
    }
}

static tightness tightness_of(const expr *e) {
    switch (e->kind) {
    case GMC_EXPR_UNION: return e->count > 1 ? OF_UNION : TIGHTEST;
    case GMC_EXPR_MEET: return e->count > 1 ? OF_MEET : TIGHTEST;
    case GMC_EXPR_COMPOSE: return OF_COMPOSE;
    case GMC_EXPR_NEGATION: return OF_NEGATION;
    default: return TIGHTEST;
    }
}

DEEPER3(bool, print_part, printer *, expr *, tightness)

static void print_list(printer *p, expr *e, uint32_t first, const char *separator,
                       tightness least) {
    for (uint32_t i = first; i < e->count; i++) {
        if (i > first)
            buffer_put(p->out, separator);
        print_part(p, e->operands[i], least);
    }
}

static void print_layout(printer *p, expr *e, const char *layout) {
    for (const char *c = layout; *c; c++) {
        if (*c != '%') {
            buffer_put_char(p->out, *c);
        } else if (c[2] == '*') {
            print_list(p, e, (uint32_t)(c[1] - '0'), ", ", LOOSEST);
            c += 2;
        } else {
            print_part(p, e->operands[*++c - '0'], LOOSEST);
        }
    }
}

static void print_operator(printer *p, expr *e) {
    switch (e->kind) {
    case GMC_EXPR_UNION: print_list(p, e, 0, " | ", OF_MEET); break;
    case GMC_EXPR_MEET: print_list(p, e, 0, " & ", OF_COMPOSE); break;
    case GMC_EXPR_COMPOSE:
        print_part(p, e->operands[0], OF_COMPOSE);
        buffer_put(p->out, " ; ");
        print_part(p, e->operands[1], OF_NEGATION);
        break;
    case GMC_EXPR_NEGATION:
        buffer_put_char(p->out, '!');
        print_part(p, e->operands[0], OF_NEGATION);
        break;
    default: print_part(p, e->operands[0], TIGHTEST); buffer_put_char(p->out, '*');
    }
}

static void print_node(printer *p, expr *e) {
    if (gmc_expr_name(e) || expr_is_variable(e)) {
        print_name(p, e);
    } else if (e->kind == GMC_EXPR_NUMBER) {
        buffer_put_number(p->out, (uint64_t)e->number);
    } else if (e->kind >= EXPR_LIST) {
        buffer_format(p->out, "#%d.%lld", e->kind, (long long)e->number);
        print_layout(p, e, e->count ? "(%0*)" : "");
    } else if (tightness_of(e) != TIGHTEST || e->kind == GMC_EXPR_STAR) {
        print_operator(p, e);
    } else if (LAYOUTS[e->kind]) {
        print_layout(p, e, LAYOUTS[e->kind]);
    } else {
        buffer_put(p->out, KEYWORDS[e->kind]);
        print_layout(p, e, "(%0*)");
    }
}

static bool print_part(printer *p, expr *e, tightness least) {
    if (stack_is_low(p->ctx))
        return print_part_deeper(p->ctx, p, e, least);
    spend(p->ctx, 1 + e->payload_size / 16);
    if (p->out->size > MAX_TEXT_BYTES)
        raise_error(p->ctx, GMC_ERROR_LIMIT, "the expression's text is longer than %d MiB",
                    MAX_TEXT_BYTES >> 20);
    usage *u = usage_of(p, e);
    if (is_labelled(u)) {
        if (!u->label) {
            vec_push(p->memory, &p->labelled, e);
            u->label = p->labelled.count;
        }
        buffer_format(p->out, "$%zu", u->label);
        return true;
    }
    bool needs_parentheses = tightness_of(e) < least;
    buffer_put(p->out, needs_parentheses ? "(" : "");
    print_node(p, e);
    buffer_put(p->out, needs_parentheses ? ")" : "");
    return true;
}

void expr_print(buffer *out, expr *e) {
    pool *memory = pool_child(scratch(e->ctx));
    printer p = {.ctx = e->ctx,
                 .memory = memory,
                 .out = out,
                 .usages = {.memory = memory},
                 .taken = {.memory = memory},
                 .last_suffix = {.memory = memory}};
    count_parents(&p, e);
    measure(&p, e);
    print_node(&p, e);
    for (size_t i = 0; i < p.labelled.count; i++) {
        buffer_format(out, "\n$%zu := ", i + 1);
        print_node(&p, p.labelled.at[i]);
    }
    pool_destroy(memory);
}

gmc_status gmc_expr_print(gmc_expr *e, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(e);
    REQUIRE(ctx, text);
    gmc_text *printed = text_new(ctx);
    expr_print(text_buffer(printed), e);
    buffer_string(text_buffer(printed));
    *text = gmc_text_ref(printed);
    return END_CALL();
}
