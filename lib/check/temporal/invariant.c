/* Where every state is reachable, AG p holds initially just if no fair state breaks p, and that
 * takes no fixpoint. */
#include "base/call.h"
#include "check/temporal/fair.h"
#include "model/symbolic/symbolic.h"

static bool is_step_to(expr *e, expr *x) {
    expr_vec parts = conjuncts_of(e);
    return parts.count == 1 && parts.at[0] == predecessors(x);
}

/* The B of !mu X. BK{B, FP[any]{X}}, or NULL. */
static expr *forbidden_by(expr *e) {
    bool is_negated = false;
    e = strip_complements(e, &is_negated);
    if (!is_negated || e->kind != GMC_EXPR_MU)
        return NULL;
    expr *x = e->operands[0], *body = e->operands[1];
    bool fits = body->kind == GMC_EXPR_BOOK && body->count == 2 &&
                expr_is_closed(body->operands[0]) && is_step_to(body->operands[1], x);
    return fits ? body->operands[0] : NULL;
}

expr *settle_invariants(const fair_paths *paths, expr *e, gmc_formula *origin) {
    gmc_model *model = paths->model;
    if (!model->symbolic->keeps_reachable)
        return e;
    expr_vec parts = conjuncts_of(e);
    bool has_settled = false;
    for (size_t i = 0; i < parts.count; i++) {
        expr *forbidden = forbidden_by(parts.at[i]);
        if (!forbidden)
            continue;
        gmc_set *found = evaluate(model, forbidden, origin);
        if (gmc_set_is_empty(found)) {
            parts.at[i] = make_true(e->ctx);
            has_settled = true;
        } else if (!gmc_set_is_empty(
                       evaluate(model, make_and(expr_given(found), paths->states), NULL))) {
            /* A misspelt name in another conjunct is still an error. */
            lowering names_check;
            lowering_init(&names_check, model, origin, uses_bdds(model));
            lower_states(&names_check, e);
            lowering_release(&names_check);
            return NULL;
        }
    }
    return has_settled ? expr_make(e->ctx, GMC_EXPR_PAGE, parts.at, parts.count) : e;
}
