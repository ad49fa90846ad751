/* The fixpoints of fair CTL. */
#include "check/temporal/fair.h"

#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"

expr_vec conjuncts_of(expr *e) {
    pool *p = scratch(e->ctx);
    map seen = {.memory = p};
    expr_vec waiting = {0}, parts = {0};
    vec_push(p, &waiting, e);
    while (waiting.count) {
        bool is_negated = false;
        expr *bare = strip_complements(vec_pop(&waiting), &is_negated);
        spend(p->ctx, 4);
        if (map_find(&seen, (uintptr_t)bare, is_negated))
            continue;
        map_store(&seen, (uintptr_t)bare, is_negated, 1);
        if (bare->kind != (is_negated ? GMC_EXPR_BOOK : GMC_EXPR_PAGE))
            vec_push(p, &parts, is_negated ? make_not(bare) : bare);
        else
            for (size_t i = bare->count; i-- > 0;)
                vec_push(p, &waiting, is_negated ? make_not(bare->operands[i]) : bare->operands[i]);
    }
    vec_release(p, &waiting);
    map_release(&seen);
    return parts;
}

static expr *variable_for(const char *name, expr *a, expr *b) {
    int64_t first = expr_greatest_variable(a), second = expr_greatest_variable(b);
    return expr_named(a->ctx, GMC_EXPR_VARIABLE, name, (first > second ? first : second) + 1);
}

expr *reach_backwards(expr *guard, expr *goal) {
    expr *x = variable_for("X", guard, goal);
    return expr_binary(GMC_EXPR_MU, x,
                       expr_binary(GMC_EXPR_BOOK, goal, make_and(guard, predecessors(x))));
}

static expr *stay_forever(expr *a) {
    expr *y = variable_for("Y", a, a);
    return expr_binary(GMC_EXPR_NU, y, make_and(a, predecessors(y)));
}

expr *fair_next(const fair_paths *paths, expr *a) {
    return predecessors(make_and(a, paths->states));
}

expr *fair_until(const fair_paths *paths, expr *a, expr *b) {
    return reach_backwards(a, make_and(b, paths->states));
}

static bool is_relation(const expr *e) {
    return e && expr_sort(e) == GMC_SORT_RELATION;
}

bool has_step_request(const fair_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        if (is_relation(paths->constraints[i].request))
            return true;
    return false;
}

static expr *meeting(fair_constraint c, expr *within) {
    expr *met =
        is_relation(c.response) ? expr_binary(GMC_EXPR_FOLLOW, c.response, within) : c.response;
    expr *can_meet = reach_backwards(within, make_and(within, met));
    return c.request ? expr_binary(GMC_EXPR_BOOK, make_and(within, make_not(c.request)), can_meet)
                     : can_meet;
}

/* Each constraint works on what the one before it has left, and the cheap trimming of finite paths
 * runs to its end: both save rounds of the outer fixpoint. */
expr *fair_core(const fair_paths *paths, expr *a) {
    if (!paths->count)
        return stay_forever(a);
    expr *z = variable_for("Z", a, a), *left = make_and(a, z);
    for (size_t i = 0; i < paths->count; i++) {
        spend(a->ctx, 8);
        left = meeting(paths->constraints[i], left);
    }
    return expr_binary(GMC_EXPR_NU, z, stay_forever(left));
}

/* A request on steps rules out steps and not states, so it takes a model that remembers them. */
static expr *always_in_product(const fair_paths *paths, expr *a) {
    if (!expr_is_closed(a) || a->speaks_of_paths)
        raise_error(a->ctx, GMC_ERROR_UNSUPPORTED,
                    "where a compassion request depends on inputs, EG cannot have a bound variable "
                    "or a path operator in it");
    expr *forever = make_not(expr_binary(GMC_EXPR_UNTIL, make_true(a->ctx), make_not(a)));
    return expr_given(product_decide(paths, forever, NULL, NULL));
}

static expr *always(const fair_paths *paths, expr *a) {
    if (has_step_request(paths))
        return always_in_product(paths, a);
    if (paths->states->kind == EXPR_GIVEN)
        a = make_and(a, paths->states);
    expr *core = fair_core(paths, a);
    for (size_t i = 0; i < paths->count; i++)
        if (paths->constraints[i].request)
            return reach_backwards(a, core);
    return core;
}

expr *fair_always(const fair_paths *paths, expr *a) {
    expr *result = always(paths, a);
    if (paths->always)
        map_put(paths->always, result, NULL, a);
    return result;
}

fair_paths *fair_paths_new(gmc_model *model, const fair_constraint *constraints, size_t count) {
    gmc_context *ctx = context_of(model);
    fair_paths *paths = NEW(scratch(ctx), fair_paths);
    *paths = (fair_paths){model, constraints, count, make_true(ctx), NULL};
    paths->states = fair_always(paths, make_true(ctx));
    return paths;
}
