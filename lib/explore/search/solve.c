/* One shape of model: the question is lowered and solved, and an ordinary check confirms the
 * candidate that comes out. */
#include "explore/search/plan.h"

#include "base/bits.h"
#include "base/call.h"
#include "check/result.h"

enum { NODES_BEFORE_GATES = 50000 };

static void plan_claims(plan *p) {
    const question *q = p->q;
    lowering *l = &p->lowering;
    expr_vec parts = {0};
    p->judged = lower_states(l, q->designated);
    vec_push(scratch(q->ctx), &parts, p->judged);
    for (size_t i = 0; i < q->count; i++) {
        l->origin = q->formulas[i];
        if (q->claims[i]->speaks_of_paths) {
            p->paths[i] = path_claim_new(l, q->claims[i], &parts);
            p->spare_variables += path_claim_variables(p->paths[i]);
        } else {
            p->failures[i] = lower(l, make_not(q->claims[i]), l->outermost);
            vec_push(scratch(q->ctx), &parts, p->failures[i]);
        }
    }
    l->origin = NULL;
    p->parts = expr_make(q->ctx, EXPR_LIST, parts.at, parts.count);
}

static expr *unless_single(expr *letter) {
    expr *square = expr_leaf(letter->ctx, GMC_EXPR_SQUARE, 0);
    expr *two = expr_leaf(letter->ctx, GMC_EXPR_NUMBER, 2);
    return make_or(make_not(make_follow(square, letter)), make_atleast(two, square, letter));
}

/* The frame conditions, and that each nominal names one state. */
static void plan_constraints(plan *p, const expr_vec *breakers) {
    lowering *l = &p->lowering;
    expr_vec lowered = {0};
    for (size_t i = 0; i < breakers->count; i++)
        vec_push(scratch(l->ctx), &lowered, lower_states(l, breakers->at[i]));
    for (size_t i = 0; i < l->nominals.count; i++)
        vec_push(scratch(l->ctx), &lowered, lower_states(l, unless_single(l->nominals.at[i])));
    p->constraints = expr_make(l->ctx, EXPR_LIST, lowered.at, lowered.count);
}

typedef struct trial {
    const plan *plan;
    solution result;
} trial;

static void try_bdds(void *argument) {
    trial *t = argument;
    t->result = solve_by_bdds(t->plan);
}

/* Small BDDs give the sparsest model. Past them, gates are far quicker. */
static solution solve(const plan *p, bool *has_outgrown_bdds) {
    options *o = &p->q->ctx->options;
    if (p->q->frame || p->paths[0] || p->paths[1] || o->engine == ENGINE_BDD)
        return solve_by_bdds(p);
    if (*has_outgrown_bdds || (o->max_nodes && o->max_nodes < NODES_BEFORE_GATES))
        return solve_by_gates(p);
    trial t = {.plan = p};
    uint64_t limit = o->max_nodes;
    o->max_nodes = NODES_BEFORE_GATES;
    gmc_status status = attempt(p->q->ctx, try_bdds, &t);
    o->max_nodes = limit;
    if (status != GMC_OK && status != GMC_ERROR_LIMIT)
        raise_again(p->q->ctx);
    *has_outgrown_bdds = status != GMC_OK;
    return status == GMC_OK ? t.result : solve_by_gates(p);
}

static bool is_true_at(gmc_model *model, expr *e, gmc_formula *origin, uint32_t state) {
    return bits_has(evaluate_with_paths(model, e, origin)->bits, state);
}

static void confirm(const question *q, const expr_vec *breakers, countermodel *found) {
    gmc_model *model = found->model;
    bool is_right = is_true_at(model, q->designated, NULL, found->state);
    for (size_t i = 0; i < breakers->count; i++)
        is_right &= gmc_set_is_empty(evaluate(model, breakers->at[i], NULL));
    found->first_holds = is_true_at(model, q->claims[0], q->formulas[0], found->state);
    bool second_holds =
        q->count == 1 || is_true_at(model, q->claims[1], q->formulas[1], found->state);
    if (!is_right || found->first_holds == second_holds)
        raise_error(q->ctx, GMC_ERROR_INTERNAL, "a check did not confirm the countermodel");
}

countermodel find_countermodel(question *q, shape size) {
    plan p = {.q = q, .blank = candidate_new(q, size, (unknown_vec){0})};
    expr_vec breakers = question_breakers(q, size);
    p.unknowns = unknowns_of(q, p.blank);
    lowering_init(&p.lowering, p.blank, NULL, true);
    plan_claims(&p);
    plan_constraints(&p, &breakers);
    solution s = solve(&p, &q->has_outgrown_bdds);
    countermodel found = {.state = s.state, .is_vacuous = s.is_vacuous};
    if (s.is_found) {
        found.model = candidate_new(q, size, s.chosen);
        confirm(q, &breakers, &found);
    }
    return found;
}
