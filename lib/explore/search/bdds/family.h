/* All the candidates of one shape at once: a space for the BDD engine in which each unknown is a
 * variable. A set then says, for each candidate, which of its elements belong. */
#ifndef GMC_EXPLORE_SEARCH_BDDS_FAMILY_H
#define GMC_EXPLORE_SEARCH_BDDS_FAMILY_H

#include "bdd/engine.h"
#include "explore/search/plan.h"

typedef struct family {
    space base;
    space *listed; /* answers for whatever is not unknown */
    const question *q;
    engine kept;
    unknown_vec unknowns;
    int first_spare, first_unknown; /* variables, under those of the elements */
    uint32_t allowed;               /* the slot of the candidates that are still in the universe */
    map tables;
} family;

/* Makes the family the space in which the plan's blank model is evaluated. */
family *family_new(const plan *p, uint32_t copies);

void family_narrow(family *f, dd candidates);
dd family_element(family *f, uint32_t element, uint32_t copy);
/* Candidates among which each is found, up to the names of its elements other than the first. */
dd family_representatives(family *f);

/* The cheapest member of `found`, which is not empty: its true unknowns. */
unknown_vec family_choose(family *f, dd found);

/* paths.c: the states with a path on which the claim is false. */
dd path_claim_failures(const path_claim *c, family *f, bdd_engine *b);

#endif
