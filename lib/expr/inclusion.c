/* Inclusions that follow from the form of two relations. With them a closure or an equivalence
 * meets its frame conditions without its pairs being listed. */
#include "expr/algebra.h"

enum { MAX_STEPS = 200 };

static bool is_transitive(const expr *r) {
    if (r->kind == GMC_EXPR_COMPOSE) {
        const expr *first = r->operands[0];
        const expr *second = r->operands[1];
        return (second->kind == GMC_EXPR_STAR && second->operands[0] == first) ||
               (first->kind == GMC_EXPR_STAR && first->operands[0] == second);
    }
    return r->kind == GMC_EXPR_STAR || r->kind == EXPR_CLASSES;
}

static bool included(const expr *r, const expr *s, int *steps);

static bool by_smaller_side(const expr *r, const expr *s, int *steps) {
    expr *const *parts = r->operands;
    uint32_t inside = 0;
    switch (r->kind) {
    case GMC_EXPR_IDENTITY:
    case GMC_EXPR_TEST:
        return s->kind == GMC_EXPR_IDENTITY || s->kind == GMC_EXPR_STAR || s->kind == EXPR_CLASSES;
    case GMC_EXPR_UNION:
        while (inside < r->count && included(parts[inside], s, steps))
            inside++;
        return inside == r->count;
    case GMC_EXPR_MEET:
        for (uint32_t i = 0; i < r->count; i++)
            if (included(parts[i], s, steps))
                return true;
        return false;
    case GMC_EXPR_STAR:
        return (s->kind == GMC_EXPR_STAR || s->kind == EXPR_CLASSES) &&
               included(parts[0], s, steps);
    case GMC_EXPR_COMPOSE:
        if (parts[0]->kind == GMC_EXPR_TEST)
            return included(parts[1], s, steps);
        if (parts[1]->kind == GMC_EXPR_TEST)
            return included(parts[0], s, steps);
        return is_transitive(s) && included(parts[0], s, steps) && included(parts[1], s, steps);
    default: return false;
    }
}

static bool included(const expr *r, const expr *s, int *steps) {
    if (r == s || r->kind == GMC_EXPR_NULL || is_everything(s))
        return true;
    if (--*steps < 0)
        return false;
    if (by_smaller_side(r, s, steps))
        return true;
    if (s->kind == GMC_EXPR_UNION || s->kind == GMC_EXPR_STAR)
        for (uint32_t i = 0; i < s->count; i++)
            if (included(r, s->operands[i], steps))
                return true;
    return false;
}

bool is_surely_included(const expr *r, const expr *s) {
    int steps = MAX_STEPS;
    return included(r, s, &steps);
}
