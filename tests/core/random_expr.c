#include "core/oracle.h"

/* Passed by value, so that what a subexpression adds ends with it. */
typedef struct scope {
    gmc_context *ctx;
    uint64_t *seed;
    flavour kind;
    int depth;
    gmc_expr *variables[MAX_BOUND];
    int signs[MAX_BOUND]; /* 1 or -1 for a fixpoint's variable, 0 for a point, 2 if it is barred */
    int count;
    bool has_invented;
} scope;

static uint32_t roll(const scope *s, uint32_t bound) {
    return random_below(s->seed, bound);
}

static gmc_expr *named(const scope *s, gmc_expr_kind kind, const char *name) {
    gmc_expr *e;
    assert_ok(s->ctx, gmc_expr_new_named(s->ctx, kind, name, &e));
    return e;
}

/* Consumes the operands. A `let` may have hidden a variable's sign; then a letter takes over. */
static gmc_expr *make(const scope *s, gmc_expr_kind kind, gmc_expr **operands, size_t count) {
    gmc_expr *e;
    gmc_status status = gmc_expr_new(s->ctx, kind, operands, count, &e);
    for (size_t i = 0; i < count; i++)
        gmc_expr_unref(operands[i]);
    if (status == GMC_ERROR_INPUT && (kind == GMC_EXPR_MU || kind == GMC_EXPR_NU))
        return named(s, GMC_EXPR_LETTER, "p");
    assert_ok(s->ctx, status);
    return e;
}

static gmc_expr *unary(const scope *s, gmc_expr_kind kind, gmc_expr *operand) {
    return make(s, kind, &operand, 1);
}

static scope flipped(scope s) {
    for (int i = 0; i < s.count; i++)
        s.signs[i] = s.signs[i] == 2 ? 2 : -s.signs[i];
    return s;
}

static scope barred(scope s) {
    for (int i = 0; i < s.count; i++)
        s.signs[i] = s.signs[i] ? 2 : 0;
    return s;
}

static gmc_expr *any_set(scope s);

static gmc_expr *relation_name(const scope *s) {
    uint32_t choices = s->has_invented ? RELATION_COUNT : INVENTED;
    return named(s, GMC_EXPR_RELATION, RELATION_NAMES[roll(s, roll(s, 2) ? 2 : choices)]);
}

static gmc_expr *any_relation(scope s) {
    s.depth--;
    gmc_expr *parts[2];
    uint32_t choice = s.depth <= 0 || roll(&s, s.kind == MOSTLY_FIXPOINTS ? 8 : 2)
                          ? roll(&s, 10)
                          : 8 + roll(&s, 11);
    if (choice < 8)
        return relation_name(&s);
    if (choice == 8)
        return make(&s, (gmc_expr_kind)(GMC_EXPR_NULL + roll(&s, 5)), NULL, 0);
    if (choice == 9)
        return unary(&s, roll(&s, 2) ? GMC_EXPR_OTHERS : GMC_EXPR_EXCEPT, relation_name(&s));
    if (choice == 10)
        return unary(&s, GMC_EXPR_NEGATION, any_relation(flipped(s)));
    if (choice == 11)
        return unary(&s, GMC_EXPR_TEST, any_set(s));
    if (choice <= 13)
        return unary(&s, choice == 12 ? GMC_EXPR_STAR : GMC_EXPR_CONVERSE, any_relation(s));
    parts[0] = any_relation(s);
    if (choice == 17 && roll(&s, 2)) {
        parts[1] = unary(&s, GMC_EXPR_STAR, gmc_expr_ref(parts[0]));
        return make(&s, GMC_EXPR_COMPOSE, parts, 2);
    }
    parts[1] =
        choice == 14 ? unary(&s, GMC_EXPR_NEGATION, any_relation(flipped(s))) : any_relation(s);
    return make(&s,
                choice <= 15   ? GMC_EXPR_MEET
                : choice == 16 ? GMC_EXPR_UNION
                               : GMC_EXPR_COMPOSE,
                parts, 2);
}

static gmc_expr *any_node(const scope *s, char last) {
    return named(s, GMC_EXPR_NODE,
                 (char[]){(char)('a' + roll(s, (uint32_t)(last - 'a' + 1))), '\0'});
}

static gmc_expr *any_arc(scope s, char last) {
    uint32_t choice = roll(&s, 10);
    gmc_expr *parts[4];
    parts[0] = choice == 0 ? named(&s, GMC_EXPR_RELATION, "T") : any_node(&s, last);
    if (choice == 0) {
        for (int i = 1; i <= 3; i++)
            parts[i] = any_node(&s, last);
        return make(&s, GMC_EXPR_ARC_TUPLE, parts, 4);
    }
    if (choice <= 3) {
        parts[1] = choice == 1 ? any_node(&s, last) : any_set(s);
        return make(&s,
                    choice > 1    ? GMC_EXPR_ARC_IN
                    : roll(&s, 3) ? GMC_EXPR_ARC_UNEQUAL
                                  : GMC_EXPR_ARC_EQUAL,
                    parts, 2);
    }
    parts[1] = any_relation(s);
    parts[2] = any_node(&s, last);
    return make(&s, GMC_EXPR_ARC_STEP, parts, 3);
}

/* A `no` comes last, and may name one node more than the arcs around it. */
static size_t add_arcs(scope s, gmc_expr **arcs, char last, uint32_t most) {
    size_t count = 1 + roll(&s, most);
    for (size_t i = 0; i < count; i++)
        arcs[i] = any_arc(s, last);
    if (most > 2 && roll(&s, 2)) {
        gmc_expr *denied[12];
        arcs[count++] = make(&s, GMC_EXPR_ARC_NO, denied,
                             add_arcs(flipped(s), denied, (char)(last + 1), most / 2));
    }
    return count;
}

static gmc_expr *any_draft(scope s) {
    gmc_expr *parts[12] = {named(&s, GMC_EXPR_NODE, "a")};
    s.depth = s.depth > 2 ? 2 : s.depth;
    return make(
        &s, GMC_EXPR_DRAFT, parts,
        1 + add_arcs(s, parts + 1, (char)('b' + roll(&s, 3)), s.kind == MOSTLY_DRAFTS ? 10 : 4));
}

static gmc_expr *any_binder(scope s, gmc_expr_kind kind) {
    /* Reusing a variable shadows it. */
    int slot = s.count > 0 && roll(&s, 6) == 0 ? (int)roll(&s, (uint32_t)s.count) : s.count++;
    gmc_expr *variable =
        s.variables[slot] ? gmc_expr_ref(s.variables[slot]) : named(&s, GMC_EXPR_VARIABLE, "X");
    s.variables[slot] = variable;
    s.signs[slot] = kind != GMC_EXPR_HERE;
    return make(&s, kind, (gmc_expr *[]){variable, any_set(s)}, 2);
}

static gmc_expr *any_let(scope s) {
    bool is_letter = roll(&s, 2);
    uint32_t index = roll(&s, is_letter ? LETTER_COUNT : RELATION_COUNT);
    gmc_expr *parts[3] = {is_letter ? named(&s, GMC_EXPR_LETTER, LETTER_NAMES[index])
                                    : named(&s, GMC_EXPR_RELATION, RELATION_NAMES[index])};
    parts[1] = is_letter ? any_set(s) : any_relation(s);
    s.has_invented |= !is_letter && index == INVENTED;
    parts[2] = any_set(s);
    return make(&s, GMC_EXPR_LET, parts, 3);
}

static gmc_expr *any_leaf(const scope *s) {
    if (s->count > 0 && roll(s, 4)) {
        uint32_t i = roll(s, (uint32_t)s->count);
        if (s->signs[i] == 0 || s->signs[i] == 1)
            return gmc_expr_ref(s->variables[i]);
        if (s->signs[i] == -1)
            return unary(s, GMC_EXPR_COMPLEMENT, gmc_expr_ref(s->variables[i]));
    }
    static const gmc_expr_kind CONSTANTS[] = {GMC_EXPR_PAGE, GMC_EXPR_BOOK, GMC_EXPR_STATE};
    return roll(s, 8) ? named(s, GMC_EXPR_LETTER, LETTER_NAMES[roll(s, LETTER_COUNT)])
                      : make(s, CONSTANTS[roll(s, 3)], NULL, 0);
}

static gmc_expr *any_step(scope s, bool is_counted) {
    gmc_expr *parts[3];
    size_t count = 0;
    if (is_counted)
        assert_ok(s.ctx, gmc_expr_new_number(s.ctx, roll(&s, 5), &parts[count++]));
    parts[count++] = any_relation(s);
    parts[count++] = any_set(s);
    return make(&s, is_counted ? GMC_EXPR_ATLEAST : GMC_EXPR_FOLLOW, parts, count);
}

static gmc_expr *any_set(scope s) {
    if (s.depth-- <= 0)
        return any_leaf(&s);
    gmc_expr *parts[3];
    uint32_t choice = roll(&s, s.kind == MOSTLY_FIXPOINTS && roll(&s, 8) ? 11 : 17);
    if (s.kind == MOSTLY_FIXPOINTS && s.count < 3 && roll(&s, 3))
        choice = 9;
    if (s.kind == MOSTLY_DRAFTS && s.depth > 1)
        choice = 16;
    if (choice <= 3) {
        size_t count = 2 + (roll(&s, 4) == 0);
        for (size_t i = 0; i < count; i++)
            parts[i] = roll(&s, 4) ? any_set(s) : any_leaf(&s);
        return make(&s, choice % 2 ? GMC_EXPR_PAGE : GMC_EXPR_BOOK, parts, count);
    }
    if (choice <= 6 || choice == 11)
        return any_step(s, choice == 11);
    if (choice <= 8)
        return unary(&s, GMC_EXPR_COMPLEMENT,
                     choice == 7 ? any_set(flipped(s)) : any_step(flipped(s), false));
    if (choice <= 10)
        return any_binder(s, roll(&s, 2) ? GMC_EXPR_MU : GMC_EXPR_NU);
    if (choice == 12)
        return any_binder(s, GMC_EXPR_HERE);
    if (choice == 13)
        return any_let(s);
    if (choice == 16)
        return any_draft(s);
    parts[0] = any_set(barred(s));
    parts[1] = any_set(s);
    return make(&s, GMC_EXPR_WITHIN, parts, 2);
}

gmc_expr *random_expr(gmc_context *ctx, uint64_t *seed, flavour kind, int depth) {
    return any_set((scope){.ctx = ctx, .seed = seed, .kind = kind, .depth = depth});
}
