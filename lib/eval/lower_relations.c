/* Lowers relations, and the follow-pages over them. A lowered relation is right between elements of
 * the domain, so only the midpoints of compositions and stars need a guard. */
#include "eval/lower.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/stack.h"

#include <sys/param.h>

static expr *everything(lowering *l) {
    return expr_leaf(l->ctx, EXPR_CLASSES, 0);
}

static expr *between_states(lowering *l, expr *r) {
    expr *test = make_test(l->states);
    return make_compose(test, make_compose(r, test));
}

static expr *negation(lowering *l, expr *r) {
    return r->kind == GMC_EXPR_NULL ? everything(l) : make_negation(r);
}

static expr *lower_members(lowering *l, expr *r, expr *scope) {
    expr **parts = NEW_ARRAY(scratch(l->ctx), expr *, r->count + 1);
    for (uint32_t i = 0; i < r->count; i++)
        parts[i] = lower(l, r->operands[i], scope);
    if (r->kind == GMC_EXPR_UNION)
        return make_union(l->ctx, parts, r->count);
    parts[r->count] = everything(l);
    return make_meet(l->ctx, parts, r->count + 1);
}

/* The converse goes down first, so that guards stay on the side that engines expect them. */
static expr *lower_converse(lowering *l, expr *r, expr *scope) {
    if (r->names_relations)
        return make_converse(&l->converses, lower(l, r, scope));
    return lower(l, make_converse(&l->converses, r), scope);
}

/* Of a closure, whose midpoints must stay in the domain. */
static expr *lower_step(lowering *l, expr *r, expr *scope) {
    expr *step = lower(l, r, scope);
    return step->kind == EXPR_CLASSES ? step : make_compose(make_test(scope_domain(scope)), step);
}

expr *lower_relation(lowering *l, expr *r, expr *scope) {
    expr *const *parts = r->operands;
    switch (r->kind) {
    case GMC_EXPR_NULL:
    case GMC_EXPR_IDENTITY: return r;
    case GMC_EXPR_RELATION: return lower_named_relations(l, r, scope);
    case GMC_EXPR_ANY:
    case GMC_EXPR_OTHERS:
    case GMC_EXPR_EXCEPT: return between_states(l, lower_named_relations(l, r, scope));
    case GMC_EXPR_SQUARE: return between_states(l, everything(l));
    case GMC_EXPR_DIVERSITY:
        return between_states(l, make_negation(expr_leaf(l->ctx, GMC_EXPR_IDENTITY, 0)));
    case GMC_EXPR_NEGATION: return negation(l, lower(l, parts[0], scope));
    case GMC_EXPR_TEST: return make_test(lower(l, parts[0], scope));
    case GMC_EXPR_CONVERSE: return lower_converse(l, parts[0], scope);
    case GMC_EXPR_STAR: return make_star(lower_step(l, parts[0], scope));
    case GMC_EXPR_COMPOSE: {
        if (closure_step(r)) {
            expr *step = lower_step(l, closure_step(r), scope);
            return make_compose(step, make_star(step));
        }
        expr *first = lower(l, parts[0], scope);
        return make_compose(
            first, make_compose(make_test(scope_domain(scope)), lower(l, parts[1], scope)));
    }
    default:
        if (r->kind == GMC_EXPR_UNION && r->names_relations && is_true(l->states))
            return lower_named_relations(l, r, scope);
        return lower_members(l, r, scope);
    }
}

DEEPER3(expr *, follow, lowering *, expr *, expr *)

/* The step is followed once, also in S ; S*, which would otherwise double at each level. */
static expr *follow_closure(lowering *l, expr *r, expr *target) {
    int64_t greatest = MAX(expr_greatest_variable(r), expr_greatest_variable(target));
    expr *variable = expr_leaf(l->ctx, GMC_EXPR_VARIABLE, greatest + 1);
    expr *body = r->kind == GMC_EXPR_STAR ? make_or(target, follow(l, closure_step(r), variable))
                                          : follow(l, closure_step(r), make_or(target, variable));
    return make_binder(GMC_EXPR_MU, variable, body);
}

static expr *follow_compound(lowering *l, expr *r, expr *target) {
    /* From each state that `here` names, a search is cheaper than a fixpoint over the model. */
    bool is_searched = !l->for_bdds && (r->has_free_point || target->has_free_point);
    if (closure_step(r) && !is_searched)
        return follow_closure(l, r, target);
    if (r->kind == GMC_EXPR_STAR)
        return make_follow(r, target);
    if (r->kind == GMC_EXPR_COMPOSE)
        return follow(l, r->operands[0], follow(l, r->operands[1], target));
    expr **parts = NEW_ARRAY(scratch(l->ctx), expr *, r->count);
    for (uint32_t i = 0; i < r->count; i++)
        parts[i] = follow(l, r->operands[i], target);
    return make_junction(l->ctx, GMC_EXPR_BOOK, parts, r->count);
}

static expr *follow(lowering *l, expr *r, expr *target) {
    if (stack_is_low(l->ctx))
        return follow_deeper(l->ctx, l, r, target);
    if (is_false(target) ||
        (r->kind != GMC_EXPR_STAR && r->kind != GMC_EXPR_COMPOSE && r->kind != GMC_EXPR_UNION))
        return make_follow(r, target);
    if (l->follows.count > MAX_UNFOLDINGS + UNFOLDINGS_PER_PART * l->results.count)
        raise_error(l->ctx, GMC_ERROR_LIMIT,
                    "the formula's relations unfold into more than %zu steps",
                    l->follows.count - 1);
    expr *known = map_get(&l->follows, r, target);
    return known ? known : map_put(&l->follows, r, target, follow_compound(l, r, target));
}

expr *lower_follow(lowering *l, expr *r, expr *target) {
    return follow(l, r, target);
}
