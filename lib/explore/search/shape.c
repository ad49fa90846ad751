/* One shape of model: the question is lowered and solved, and an ordinary check confirms the
 * candidate that comes out. */
#include "explore/search/plan.h"

#include "base/bits.h"
#include "base/call.h"
#include "check/result.h"
#include "explore/apart.h"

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

typedef struct job {
    question *q;
    shape size;
    expr_vec breakers;
    fixpoint_method method;
    solution result;
} job;

static void run(job *j, solution (*solve)(const plan *p)) {
    bool has_gates = solve == solve_by_gates;
    plan p = {
        .q = j->q, .blank = candidate_new(j->q, j->size, (unknown_vec){0}), .method = j->method};
    p.unknowns =
        unknowns_of(j->q, p.blank, has_gates && j->q->frame ? MAX_FRAME_UNKNOWNS : MAX_UNKNOWNS);
    lowering_init(&p.lowering, p.blank, NULL, !has_gates);
    plan_claims(&p);
    plan_constraints(&p, &j->breakers);
    j->result = solve(&p);
}

static void run_on_bdds(void *j) {
    run(j, solve_by_bdds);
}

static bool speaks_of_paths(const question *q) {
    return q->claims[0]->speaks_of_paths || q->claims[q->count - 1]->speaks_of_paths;
}

static bool run_on_small_bdds(job *j) {
    gmc_context *ctx = j->q->ctx;
    uint64_t limit = ctx->options.max_nodes;
    return (!limit || limit >= NODES_BEFORE_GATES) && !is_on_large_frame(j->q) &&
           attempt_within_nodes(ctx, NODES_BEFORE_GATES, run_on_bdds, j);
}

/* Small BDDs give the sparsest model. Past them, gates are far quicker. */
static void solve(job *j) {
    if (speaks_of_paths(j->q) || j->q->ctx->options.engine == ENGINE_BDD) {
        run_on_bdds(j);
    } else if (j->q->has_outgrown_bdds || !run_on_small_bdds(j)) {
        j->q->has_outgrown_bdds = true;
        run(j, solve_by_gates);
    }
}

/* An ordinary check of the model, which also finds the state. */
static bool confirm(const job *j, countermodel *found) {
    const question *q = j->q;
    gmc_model *model = found->model;
    gmc_set *first = evaluate_with_paths(model, q->claims[0], q->formulas[0]);
    gmc_set *second =
        q->count == 2 ? evaluate_with_paths(model, q->claims[1], q->formulas[1]) : sets_all(model);
    gmc_set *differing = sets_combine(SETS_DIFFERENCE, sets_combine(SETS_UNION, first, second),
                                      sets_combine(SETS_INTERSECTION, first, second));
    gmc_set *wanted =
        sets_combine(SETS_INTERSECTION, differing, evaluate(model, q->designated, NULL));
    bool is_right = !gmc_set_is_empty(wanted);
    for (size_t i = 0; i < j->breakers.count; i++)
        is_right &= gmc_set_is_empty(evaluate(model, j->breakers.at[i], NULL));
    if (!is_right)
        return false;
    found->state = (uint32_t)bits_next(wanted->bits, j->size.states, 0);
    found->first_holds = bits_has(first->bits, found->state);
    return true;
}

typedef struct trial {
    const job *j;
    uint32_t number;
    countermodel found;
} trial;

static void run_trial(void *argument) {
    trial *t = argument;
    countermodel tried = {
        .model = candidate_new(t->j->q, t->j->size, trial_valuation(t->j->q, t->number))};
    if (confirm(t->j, &tried))
        t->found = tried;
}

/* Trials from `first` up to `end`. One that gives a nominal no single state is an input error. */
static countermodel try_valuations(const job *j, uint32_t first, uint32_t end) {
    trial t = {.j = j};
    for (t.number = first; t.number < end && !t.found.model; t.number++) {
        gmc_status status = attempt(j->q->ctx, run_trial, &t);
        if (status != GMC_OK && status != GMC_ERROR_INPUT)
            raise_again(j->q->ctx);
    }
    return t.found;
}

/* Paths on a frame have only BDDs, which soon grow too large, so the easy answers come first. */
static countermodel try_short_cuts(const job *j) {
    enum { TRIALS = 24 };
    question *q = j->q;
    require_few_unknowns(q->ctx, names_count(&q->letters) - q->declared_letters,
                         j->size.states + j->size.auxiliary, MAX_FRAME_UNKNOWNS);
    countermodel found = try_valuations(j, 0, 1);
    if (!found.model)
        settle_tautology(q);
    return found.model || !speaks_of_paths(q) || !is_on_large_frame(q)
               ? found
               : try_valuations(j, 1, TRIALS);
}

countermodel find_countermodel(question *q, shape size) {
    job j = {.q = q, .size = size, .breakers = question_breakers(q, size)};
    countermodel easy = q->frame && speaks_of_paths(q) ? try_short_cuts(&j) : (countermodel){0};
    if (easy.model)
        return easy;
    for (j.method = BY_GUESS;; j.method++) {
        if (j.method == BY_FEW_ROUNDS && !q->frame) /* it might miss the sparsest model */
            continue;
        solve(&j);
        countermodel found = {.is_vacuous = j.result.is_vacuous};
        if (j.result.is_found)
            found.model = candidate_new(q, size, j.result.chosen);
        if (found.model ? confirm(&j, &found) : !j.result.is_rough || j.method == BY_GUESS)
            return found;
        if (!j.result.is_rough)
            raise_error(q->ctx, GMC_ERROR_INTERNAL, "a check did not confirm the countermodel");
    }
}
