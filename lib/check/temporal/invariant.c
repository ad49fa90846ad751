/* AG p holds initially just if no fair state that breaks p is reachable. Where every state is, that
 * takes no fixpoint; elsewhere a search from both ends stops as soon as it knows. */
#include "base/call.h"
#include "check/temporal/fair.h"
#include "model/symbolic/diagram.h"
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

/* The states at each distance from one end, and their union. */
typedef struct side {
    VEC(gmc_set *) layers;
    gmc_set *seen;
    size_t cost; /* so that a deep side with small layers does not starve the other */
} side;

static void add_layer(side *s, gmc_set *layer) {
    vec_push(scratch(context_of(layer)), &s->layers, layer);
    s->seen = s->seen ? sets_combine(SETS_UNION, s->seen, layer) : layer;
    s->cost += s->seen->diagram->nodes.count + layer->diagram->nodes.count;
}

bool is_reachable(gmc_model *model, expr *target, gmc_formula *origin, gmc_set **origins) {
    gmc_set *met = evaluate(model, target, origin);
    if (model->symbolic->keeps_reachable)
        return !gmc_set_is_empty(met);
    side forward = {0}, backward = {0};
    add_layer(&forward, sets_initial(model));
    add_layer(&backward, met);
    for (;;) {
        met = sets_combine(SETS_INTERSECTION, vec_last(&forward.layers), backward.seen);
        if (!gmc_set_is_empty(met))
            break;
        side *s = forward.cost < backward.cost ? &forward : &backward;
        expr *frontier = expr_given(vec_last(&s->layers));
        expr *beyond = s == &forward ? successors(frontier) : predecessors(frontier);
        add_layer(s, evaluate(model, make_and(beyond, make_not(expr_given(s->seen))), NULL));
        if (gmc_set_is_empty(vec_last(&s->layers)))
            return false;
    }
    for (size_t i = forward.layers.count - 1; i-- > 0;)
        met = evaluate(
            model, make_and(expr_given(forward.layers.at[i]), predecessors(expr_given(met))), NULL);
    *origins = met;
    return true;
}

/* So that a misspelt name in a conjunct that was not needed is still an error. */
static void check_names(gmc_model *model, expr *e, gmc_formula *origin) {
    lowering l;
    lowering_init(&l, model, origin, uses_bdds(model));
    lower_states(&l, e);
    lowering_release(&l);
}

expr *settle_invariants(const fair_paths *paths, expr *e, gmc_formula *origin, gmc_set **failing) {
    gmc_model *model = paths->model;
    if (!model->symbolic->keeps_reachable && model->symbolic->fairness.count)
        return e;
    expr_vec parts = conjuncts_of(e);
    bool has_settled = false;
    for (size_t i = 0; i < parts.count; i++) {
        expr *forbidden = forbidden_by(parts.at[i]);
        if (!forbidden)
            continue;
        /* A table's own fixpoint may look for unfair states, which an unfair start may reach. */
        if (!is_true(paths->states)) {
            forbidden = expr_given(evaluate(model, forbidden, origin));
            if (is_reachable(model, make_and(forbidden, make_not(paths->states)), NULL, failing))
                continue;
        }
        if (is_reachable(model, forbidden, origin, failing)) {
            check_names(model, e, origin);
            return NULL;
        }
        parts.at[i] = make_true(e->ctx);
        has_settled = true;
    }
    return has_settled ? expr_make(e->ctx, GMC_EXPR_PAGE, parts.at, parts.count) : e;
}
