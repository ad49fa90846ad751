/* The simplifier that users see. It pushes complements through pages and books. */
#include "expr/algebra.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"

typedef struct simplifier {
    gmc_context *ctx;
    map results, complements, converses;
} simplifier;

DEEPER2(expr *, complement, simplifier *, expr *)

static expr *complement(simplifier *s, expr *e) {
    if (stack_is_low(s->ctx))
        return complement_deeper(s->ctx, s, e);
    if (e->kind != GMC_EXPR_PAGE && e->kind != GMC_EXPR_BOOK)
        return make_not(e);
    expr *known = map_get(&s->complements, e, NULL);
    if (known)
        return known;
    expr **parts = NEW_ARRAY(scratch(s->ctx), expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        parts[i] = complement(s, e->operands[i]);
    int dual = e->kind == GMC_EXPR_PAGE ? GMC_EXPR_BOOK : GMC_EXPR_PAGE;
    return map_put(&s->complements, e, NULL, make_junction(s->ctx, dual, parts, e->count));
}

/* FP[R]{PG{E, F}} is written FP[R]{E, F}. */
static expr *spread_target(expr *e) {
    if (e->kind != GMC_EXPR_FOLLOW || e->count != 2 || e->operands[1]->kind != GMC_EXPR_PAGE)
        return e;
    const expr *target = e->operands[1];
    expr_vec parts = {0};
    vec_push(scratch(e->ctx), &parts, e->operands[0]);
    for (uint32_t i = 0; i < target->count; i++)
        vec_push(scratch(e->ctx), &parts, target->operands[i]);
    return expr_make(e->ctx, GMC_EXPR_FOLLOW, parts.at, parts.count);
}

static expr *simplify_top(simplifier *s, expr *e, expr **parts) {
    switch (e->kind) {
    case GMC_EXPR_COMPLEMENT: return complement(s, parts[0]);
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: return make_junction(s->ctx, e->kind, parts, e->count);
    case GMC_EXPR_FOLLOW:
        return spread_target(
            make_follow(parts[0], make_junction(s->ctx, GMC_EXPR_PAGE, parts + 1, e->count - 1)));
    case GMC_EXPR_ATLEAST: return spread_target(make_atleast(parts[0], parts[1], parts[2]));
    case GMC_EXPR_MU:
    case GMC_EXPR_NU:
    case GMC_EXPR_HERE: return make_binder(e->kind, parts[0], parts[1]);
    case GMC_EXPR_WITHIN:
        return is_true(parts[0]) || is_false(parts[1]) ? parts[1] : expr_rebuild(e, parts);
    case GMC_EXPR_STAR: return make_star(parts[0]);
    case GMC_EXPR_NEGATION: return make_negation(parts[0]);
    case GMC_EXPR_COMPOSE: return make_compose(parts[0], parts[1]);
    case GMC_EXPR_MEET: return make_meet(s->ctx, parts, e->count);
    case GMC_EXPR_UNION: return make_union(s->ctx, parts, e->count);
    case GMC_EXPR_CONVERSE: return make_converse(&s->converses, parts[0]);
    case GMC_EXPR_TEST: return make_test(parts[0]);
    default: return expr_rebuild(e, parts);
    }
}

DEEPER2(expr *, simplify, simplifier *, expr *)

static expr *simplify(simplifier *s, expr *e) {
    if (stack_is_low(s->ctx))
        return simplify_deeper(s->ctx, s, e);
    if (e->count == 0)
        return e->kind == GMC_EXPR_UNION ? make_union(s->ctx, NULL, 0) : e;
    spend(s->ctx, 1);
    expr *result = map_get(&s->results, e, NULL);
    if (result)
        return result;
    if (e->kind == GMC_EXPR_DRAFT && e->number != KEPT_WHOLE)
        return map_put(&s->results, e, NULL, simplify(s, reduce_draft(e)));
    expr **parts = NEW_ARRAY(scratch(s->ctx), expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        parts[i] = simplify(s, e->operands[i]);
    result = simplify_top(s, e, parts);
    pool_release(scratch(s->ctx), parts, e->count * sizeof(expr *));
    return map_put(&s->results, e, NULL, result);
}

gmc_status gmc_expr_simplify(gmc_expr *e, gmc_expr **simplified) {
    CLEAR_RESULT(simplified);
    BEGIN_CALL_ON(e);
    REQUIRE(ctx, simplified);
    map empty = {.memory = scratch(ctx)};
    simplifier s = {ctx, empty, empty, empty};
    *simplified = gmc_expr_ref(simplify(&s, e));
    return END_CALL();
}
