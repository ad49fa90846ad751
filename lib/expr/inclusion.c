/* Inclusions that follow from the form of two relations. With them a closure or an equivalence
 * meets its frame conditions without its pairs being listed. */
#include "expr/algebra.h"

enum { MAX_STEPS = 200 };

expr *closure_step(const expr *r) {
    if (r->kind != GMC_EXPR_COMPOSE)
        return r->kind == GMC_EXPR_STAR ? r->operands[0] : NULL;
    for (int i = 0; i < 2; i++)
        if (r->operands[i]->kind == GMC_EXPR_STAR && r->operands[i]->operands[0] == r->operands[!i])
            return r->operands[!i];
    return NULL;
}

static bool included(const expr *r, const expr *s, int *steps);

static bool by_smaller_side(const expr *r, const expr *s, int *steps) {
    expr *const *parts = r->operands;
    uint32_t inside = 0;
    switch (r->kind) {
    case GMC_EXPR_IDENTITY:
    case GMC_EXPR_TEST: return s->kind == GMC_EXPR_IDENTITY || has_preorder_form(s);
    case GMC_EXPR_UNION:
        while (inside < r->count && included(parts[inside], s, steps))
            inside++;
        return inside == r->count;
    case GMC_EXPR_MEET:
        for (uint32_t i = 0; i < r->count; i++)
            if (included(parts[i], s, steps))
                return true;
        return false;
    case GMC_EXPR_STAR: return has_preorder_form(s) && included(parts[0], s, steps);
    case GMC_EXPR_COMPOSE:
        if (parts[0]->kind == GMC_EXPR_TEST)
            return included(parts[1], s, steps);
        if (parts[1]->kind == GMC_EXPR_TEST)
            return included(parts[0], s, steps);
        return has_transitive_form(s) && included(parts[0], s, steps) &&
               included(parts[1], s, steps);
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
