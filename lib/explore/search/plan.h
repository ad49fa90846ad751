/* The question, lowered for one shape, and the two ways to answer it. */
#ifndef GMC_EXPLORE_SEARCH_PLAN_H
#define GMC_EXPLORE_SEARCH_PLAN_H

#include "explore/search/question.h"

typedef struct path_claim path_claim;

/* How gates treat a fixpoint that takes many rounds. */
typedef enum fixpoint_method {
    BY_GUESS,      /* any fixpoint of its body will do, so what is found may be no countermodel */
    BY_FEW_ROUNDS, /* it must be reached early, so a countermodel may be missed */
    BY_ALL_ROUNDS
} fixpoint_method;

typedef struct plan {
    const question *q;
    gmc_model *blank; /* the candidate in which no unknown is true */
    unknown_vec unknowns;
    lowering lowering;
    expr *constraints; /* a list of sets that must be empty */
    expr *judged;
    expr *failures[2];    /* of each claim about states */
    path_claim *paths[2]; /* or else */
    expr *parts;          /* a list of all that the claims need */
    size_t spare_variables;
    fixpoint_method method;
} plan;

/* Unless the frame is given, the claims are judged at the first state. */
typedef struct solution {
    bool is_found;
    bool is_vacuous; /* no candidate has a state to judge */
    bool is_rough;   /* a fixpoint was not computed in full */
    unknown_vec chosen;
} solution;

/* It has the fewest edges, and then the fewest true letters. */
solution solve_by_bdds(const plan *p);
/* None of its edges can go, nor then a true letter, unless the frame is large. No claim is about
 * paths. */
solution solve_by_gates(const plan *p);

/* bdds/paths.c. This appends to `needed` what will be evaluated. */
path_claim *path_claim_new(lowering *l, expr *claim, expr_vec *needed);
size_t path_claim_variables(const path_claim *c);

#endif
