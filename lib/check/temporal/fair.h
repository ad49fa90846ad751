/* Fair paths: infinite paths along `any` that meet every constraint. The functions here only make
 * neat expressions; evaluate() gives their states. */
#ifndef GMC_CHECK_TEMPORAL_FAIR_H
#define GMC_CHECK_TEMPORAL_FAIR_H

#include "check/evaluate.h"

struct term;

/* A path meets it if it meets `response` infinitely often, or `request` finitely often. Each is a
 * set of states or, by its sort, a relation whose steps are among those of `any`. */
typedef struct fair_constraint {
    expr *request; /* NULL for justice */
    expr *response;
} fair_constraint;

typedef struct fair_paths {
    gmc_model *model;
    /* The model's own constraints come first; any after them are justice on states. */
    const fair_constraint *constraints;
    size_t count;
    expr *states; /* those where a fair path starts: PG{} if they are known to be all */
    map *always;  /* unless NULL, fair_always() records here the operand of each result */
} fair_paths;

/* Whether CTL and LTL see only the fair paths of the model, as in SMV, instead of requiring that
 * every state has a successor. */
bool has_fair_semantics(const gmc_model *model);

/* The model's own fair paths, for the running call. A symbolic model computes `states` once. */
fair_paths *fair_paths_of(gmc_model *model);
/* Paths under these constraints, which are kept; `states` is left as a fixpoint. */
fair_paths *fair_paths_new(gmc_model *model, const fair_constraint *constraints, size_t count);
/* The model's own constraints. */
fair_constraint *fair_constraints_of(gmc_model *model, size_t *count);
/* Gives fair semantics to a symbolic model in which every state is known to have a successor. */
void assume_total(gmc_model *model);
/* Warns, once for each model with fair semantics, if a state has no successor. */
void report_dead_ends(gmc_model *model);

/* A letter or, if it depends on inputs or next values, a relation: where `condition` holds. */
expr *condition_expr(gmc_model *model, const struct term *condition);
/* Always the relation: the steps that can be taken so that `condition` holds. */
expr *condition_steps(gmc_model *model, const struct term *condition);

/* The states in `goal`, or with a path to it through `guard`, fair or not. */
expr *reach_backwards(expr *guard, expr *goal);
/* E X a, E[a U b] and E G a, over fair paths. */
expr *fair_next(const fair_paths *paths, expr *a);
expr *fair_until(const fair_paths *paths, expr *a, expr *b);
expr *fair_always(const fair_paths *paths, expr *a);

/* The states of `a` among which a fair path can cycle, and some that lead to those. Each has a
 * successor in the core and, for each justice constraint and each request that it makes, a path in
 * the core to the response. No request may be a relation: see has_step_request(). */
expr *fair_core(const fair_paths *paths, expr *a);
/* If so, fair cycles are found in a product (product.h), where every request is a set. */
bool has_step_request(const fair_paths *paths);

/* invariant.c */

/* Whether some initial state reaches a state in the closed set `target`. If that is found out from
 * such an initial state, `*origins` gets some of those. */
bool is_reachable(gmc_model *model, expr *target, gmc_formula *origin, gmc_set **origins);

/* An expression that holds at every fair initial state just if `e` does, without its conjuncts of
 * the form AG p. It is NULL if one of those fails, and then `*failing` may be set to some states
 * where it does. */
expr *settle_invariants(const fair_paths *paths, expr *e, gmc_formula *origin, gmc_set **failing);

/* fair_logic.c: `logic`, with the rules EX, EU and EG that it has from `ctl` made fair. The running
 * call owns it, and may use it as long as `paths`. */
gmc_logic *fair_logic(const fair_paths *paths, gmc_logic *logic);

/* `e` without its outer complements, each of which flips `*is_negated`. */
static inline expr *strip_complements(expr *e, bool *is_negated) {
    for (; e->kind == GMC_EXPR_COMPLEMENT; e = e->operands[0])
        *is_negated = !*is_negated;
    return e;
}

/* The distinct expressions whose intersection `e` is, seen through complements. */
expr_vec conjuncts_of(expr *e);

static inline expr *predecessors(expr *e) {
    return expr_binary(GMC_EXPR_FOLLOW, expr_leaf(e->ctx, GMC_EXPR_ANY, 0), e);
}

static inline expr *successors(expr *e) {
    expr *back = expr_unary(GMC_EXPR_CONVERSE, expr_leaf(e->ctx, GMC_EXPR_ANY, 0));
    return expr_binary(GMC_EXPR_FOLLOW, back, e);
}

#endif
