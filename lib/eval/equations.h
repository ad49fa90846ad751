/* A fixpoint, with the fixpoints inside it that depend on it, as a system of equations between
 * sets. Read state by state, the system is a parity game whose edges are never listed.
 *
 * A part that no equation can express, such as a cyclic draft, is opaque. It enters as a constant,
 * under the present approximation of the outermost variable. */
#ifndef GMC_EVAL_EQUATIONS_H
#define GMC_EVAL_EQUATIONS_H

#include "eval/evaluator.h"

typedef struct move {
    uint32_t from, to;                /* equations */
    term *relation;                   /* NULL to stay at the state */
    set *source_guard, *target_guard; /* the move exists only between these; NULL for everywhere */
    uint32_t rank;                    /* the least one that recurs on an endless play decides it */
} move;

/* Outside `true_at` and `false_at`, which are disjoint and may be NULL: true where `needed` moves
 * lead to true or, if it is universal, false where `needed` moves lead to false. */
typedef struct equation {
    set *true_at, *false_at;
    bool is_universal;
    uint32_t needed;
} equation;

typedef struct equations {
    VEC(equation) unknowns;
    VEC(move) moves;
    bool is_least; /* of rank 0; ranks alternate between least and greatest */
    uint32_t last_rank;
} equations;

/* Whether the top of the open term `t` is opaque. */
bool term_is_opaque(evaluator *v, term *t);
/* Whether the fixpoint's variable occurs in an opaque part. */
bool fixpoint_needs_rounds(evaluator *v, term *fixpoint);

/* The caller has bound the fixpoint's variable to an approximation, which the solution extends. */
void equations_build(equations *system, evaluator *v, term *fixpoint);
void equations_release(equations *system, evaluator *v);

/* Solves a system that only asks what can be reached, by steps from what is new; otherwise NULL.
 * `reach`, which may decline with NULL, does a whole `mu X. seed | guard & FP[relation]{X}`. */
typedef set *(*reach_fn)(evaluator *v, term *relation, set *seed, set *guard);
set *solve_by_frontiers(evaluator *v, const equations *system, reach_fn reach);

#endif
