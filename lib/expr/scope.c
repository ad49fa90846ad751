/* Free variables and their polarity. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/stack.h"

enum { OCCURS_BOTH_WAYS = OCCURS_POSITIVELY | OCCURS_NEGATIVELY };

static bool precedes(const expr *a, const expr *b) {
    return a->number != b->number ? a->number < b->number : (uintptr_t)a < (uintptr_t)b;
}

static bool lists(const expr *list, const expr *variable) {
    for (uint32_t i = list ? list->count : 0; i-- > 0;)
        if (list->operands[i] == variable)
            return true;
    return false;
}

/* The variables of either list, without `bound`. */
static expr *merge(expr *a, expr *b, const expr *bound) {
    if (!a || a == b) {
        a = b;
        b = NULL;
    }
    if (!b && !(bound && lists(a, bound)))
        return a;
    size_t b_count = b ? b->count : 0;
    size_t bytes = (a->count + b_count) * sizeof(expr *);
    expr **merged = pool_alloc_raw(scratch(a->ctx), bytes, 1);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b_count;) {
        bool from_a = j == b_count || (i < a->count && precedes(a->operands[i], b->operands[j]));
        expr *next = from_a ? a->operands[i++] : b->operands[j++];
        if (next != bound && (count == 0 || merged[count - 1] != next))
            merged[count++] = next;
    }
    if (count > MAX_FREE_VARIABLES)
        raise_error(a->ctx, GMC_ERROR_LIMIT,
                    "a subformula uses more than %d variables that are bound outside it",
                    MAX_FREE_VARIABLES);
    expr *list = count ? expr_make(a->ctx, EXPR_LIST, merged, count) : NULL;
    pool_release(scratch(a->ctx), merged, bytes);
    return list;
}

static expr *positive_variables(expr *e) {
    return expr_is_variable(e) ? expr_unary(EXPR_LIST, e) : e->positive;
}

/* The polarity of what occurs in an operand as `inner`, where the operand stands as `outer`. */
static unsigned compose(unsigned outer, unsigned inner) {
    unsigned flipped = (inner & OCCURS_POSITIVELY) << 1 | inner >> 1;
    return (outer & OCCURS_POSITIVELY ? inner : 0) | (outer & OCCURS_NEGATIVELY ? flipped : 0);
}

static unsigned operand_polarity(int kind, size_t index) {
    switch (kind) {
    case GMC_EXPR_COMPLEMENT:
    case GMC_EXPR_NEGATION:
    case GMC_EXPR_ARC_NO: return OCCURS_NEGATIVELY;
    case GMC_EXPR_WITHIN: return index == 0 ? OCCURS_BOTH_WAYS : OCCURS_POSITIVELY;
    case GMC_EXPR_MU:
    case GMC_EXPR_NU:
    case GMC_EXPR_HERE: return index == 0 ? 0 : OCCURS_POSITIVELY;
    default: return OCCURS_POSITIVELY;
    }
}

static bool is_same_name(const expr *a, const expr *b) {
    return a->kind == b->kind && expr_unquoted(a) == expr_unquoted(b);
}

DEEPER3(unsigned, name_polarity, map *, expr *, expr *)

static unsigned name_polarity_in_operands(map *memo, expr *e, expr *name) {
    if (e->kind == GMC_EXPR_LET) {
        expr *body = e->operands[2];
        unsigned in_value = name_polarity(memo, e->operands[1], name);
        return (is_same_name(e->operands[0], name) ? 0 : name_polarity(memo, body, name)) |
               (in_value ? compose(name_polarity(memo, body, e->operands[0]), in_value) : 0);
    }
    unsigned polarity = 0;
    for (uint32_t i = 0; i < e->count; i++)
        polarity |=
            compose(operand_polarity(e->kind, i), name_polarity(memo, e->operands[i], name));
    return polarity;
}

/* How the letter or relation `name` occurs in `e`, which is how a `let` passes polarity on. */
static unsigned name_polarity(map *memo, expr *e, expr *name) {
    if (stack_is_low(e->ctx))
        return name_polarity_deeper(e->ctx, memo, e, name);
    if (e->kind == GMC_EXPR_ANY || e->kind == GMC_EXPR_OTHERS || e->kind == GMC_EXPR_EXCEPT) {
        for (uint32_t i = 0; i < e->count; i++)
            if (is_same_name(e->operands[i], name))
                return 0;
        return name->kind == GMC_EXPR_RELATION ? OCCURS_POSITIVELY : 0;
    }
    if (e->count == 0)
        return is_same_name(e, name) ? OCCURS_POSITIVELY : 0;
    uintptr_t known = map_find(memo, (uintptr_t)e, (uintptr_t)name);
    if (!known) {
        known = name_polarity_in_operands(memo, e, name) + 1;
        map_store(memo, (uintptr_t)e, (uintptr_t)name, known);
    }
    return (unsigned)known - 1;
}

static unsigned let_value_polarity(expr *const *operands) {
    map memo = {.memory = scratch(operands[0]->ctx)};
    unsigned polarity = name_polarity(&memo, operands[2], operands[0]);
    map_release(&memo);
    /* An unused value must still have its variables bound. */
    return polarity ? polarity : OCCURS_POSITIVELY;
}

static void check_fixpoint(expr *variable, expr *body) {
    if (expr_occurrence(body, variable) & OCCURS_NEGATIVELY)
        raise_error(body->ctx, GMC_ERROR_INPUT,
                    "the fixpoint's variable %s occurs negatively, or in the E of within(E)",
                    expr_name(variable));
}

static bool lists_point(const expr *list) {
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->operands[i]->kind == EXPR_POINT)
            return true;
    return false;
}

void expr_find_scope(expr *head, expr *const *operands) {
    int kind = head->kind;
    if (kind == EXPR_LIST)
        return;
    bool is_fixpoint = kind == GMC_EXPR_MU || kind == GMC_EXPR_NU;
    if (is_fixpoint)
        check_fixpoint(operands[0], operands[1]);
    const expr *bound = is_fixpoint || kind == GMC_EXPR_HERE ? operands[0] : NULL;
    head->speaks_of_paths = kind >= GMC_EXPR_NEXT && kind <= GMC_EXPR_SINCE;
    head->names_relations = kind == GMC_EXPR_RELATION || kind == GMC_EXPR_NULL ||
                            kind == GMC_EXPR_UNION ||
                            (kind >= GMC_EXPR_ANY && kind <= GMC_EXPR_EXCEPT);
    for (uint32_t i = 0; i < head->count; i++) {
        expr *operand = operands[i];
        head->names_relations &= operand->names_relations;
        head->speaks_of_paths |= operand->speaks_of_paths;
        if (expr_is_closed(operand))
            continue;
        unsigned polarity = kind == GMC_EXPR_LET && i == 1 ? let_value_polarity(operands)
                                                           : operand_polarity(kind, i);
        if (polarity & OCCURS_POSITIVELY) {
            head->positive = merge(head->positive, positive_variables(operand), bound);
            head->negative = merge(head->negative, operand->negative, bound);
        }
        if (polarity & OCCURS_NEGATIVELY) {
            head->negative = merge(head->negative, positive_variables(operand), bound);
            head->positive = merge(head->positive, operand->negative, bound);
        }
    }
    head->has_free_point =
        kind == EXPR_POINT || lists_point(head->positive) || lists_point(head->negative);
}

unsigned expr_occurrence(const expr *e, const expr *variable) {
    return (e == variable || lists(e->positive, variable) ? OCCURS_POSITIVELY : 0) |
           (lists(e->negative, variable) ? OCCURS_NEGATIVELY : 0);
}

static int64_t greatest_listed(const expr *list, int64_t at_least) {
    int64_t last = list ? list->operands[list->count - 1]->number : 0;
    return last > at_least ? last : at_least;
}

int64_t expr_greatest_variable(const expr *e) {
    return greatest_listed(e->positive,
                           greatest_listed(e->negative, expr_is_variable(e) ? e->number : 0));
}

expr *expr_free_variables(expr *e) {
    return merge(positive_variables(e), e->negative, NULL);
}
