/* Steps and closures along a union of a model's relations, or a meet of its observers. */
#ifndef GMC_BDD_ROUTE_H
#define GMC_BDD_ROUTE_H

#include "bdd/symbolic/transition.h"

typedef struct track {
    transition_vec transitions;
    move_set moves[2]; /* backward and forward, once they are needed */
} track;

typedef struct route {
    const layout *layout;
    splitter *splitter;
    uint64_t *observed; /* bits, for a meet */
    quantifier *unobserved;

    event_vec events;
    track whole;

    track shortcut; /* some of the steps, more local, for closures within `calm` */
    dd calm;        /* DD_UNKNOWN until the first closure */

    track narrow; /* right only from the reachable states, for steps back */
    uint64_t backward_work, backward_steps, next_narrowing;
} route;

/* A search for a least fixpoint, which may be taken up again. The caller roots the first values. */
typedef struct search {
    bool is_image;
    dd known, frontier, guard;
    dd closed; /* a set that no step leaves and that holds `guard`, or DD_TRUE */
} search;

route *route_of_events(const layout *l, splitter *s, event_vec events);
route *route_of_observers(const layout *l, const uint32_t *relations, size_t count);

/* The step from the intersection of `a` and `b`. It is right within `closed`, which no step
 * leaves. */
dd route_step(route *r, bool is_image, dd a, dd b, dd closed);
/* Gives false if dd_work_done() passes a `deadline` other than 0. It pushes the new values, and
 * what it needs to go on. */
bool route_search(route *r, search *s, uint64_t deadline);
/* Whether closures go by saturation, which makes much depend on which end of the order is up. */
bool route_saturates(route *r);
dd route_pairs(const route *r);

#endif
