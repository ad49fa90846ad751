/* The question, lowered for one shape, and the two ways to answer it. */
#ifndef GMC_EXPLORE_SEARCH_PLAN_H
#define GMC_EXPLORE_SEARCH_PLAN_H

#include "explore/search/question.h"

typedef struct path_claim path_claim;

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
} plan;

/* Unless the frame is given, the claims are judged at the first state. */
typedef struct solution {
    bool is_found;
    bool is_vacuous; /* no candidate has a state to judge */
    unknown_vec chosen;
} solution;

/* It has the fewest edges, and then the fewest true letters. */
solution solve_by_bdds(const plan *p);
/* None of its edges can go, nor then a true letter. No claim is about paths. */
solution solve_by_gates(const plan *p);

/* facts.c */

bool frame_suits_gates(const gmc_model *frame);
/* Before a plan for gates is lowered on the blank of a given frame. */
void disregard_closures(gmc_model *blank);

/* paths.c. This appends to `needed` what will be evaluated. */
path_claim *path_claim_new(lowering *l, expr *claim, expr_vec *needed);
size_t path_claim_variables(const path_claim *c);

#endif
