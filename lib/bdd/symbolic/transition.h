/* Events as BDDs, and the schedules that step along them. */
#ifndef GMC_BDD_TRANSITION_H
#define GMC_BDD_TRANSITION_H

#include "bdd/moves.h"
#include "bdd/symbolic/events.h"
#include "bdd/symbolic/layout.h"

typedef struct cluster {
    dd part;           /* kept as long as the manager */
    index_vec support; /* variables */
} cluster;

/* The conjunction of the clusters, for some values of the inputs. */
typedef struct transition {
    VEC(cluster) clusters;
    index_vec changed; /* bits */
} transition;

typedef VEC(transition *) transition_vec;

/* Compiles the events, and unites the small ones that concern the same variables. */
transition_vec transitions_of(const layout *l, const event_vec *events);
/* Given rooted parts, quantifies the inputs that only one mentions, keeps them, and finds their
 * supports. */
void transition_finish(const layout *l, transition *t, pool *p);
/* All of it in one BDD, over copies 0 and 1. */
dd transition_pairs(const layout *l, const transition *t);
/* That the bits of state variables, those in `bits` or else all the others, keep their values. */
dd layout_identity(const layout *l, const uint64_t *bits, bool are_in);

/* schedule.c */

/* Takes the clusters in an order that lets variables be quantified early. */
move *transition_move(const layout *l, const transition *t, bool is_image);
/* Puts the clusters in that order for an image. */
void transition_sort(const layout *l, transition *t, pool *p);

#endif
