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

    dd pairs;           /* all of it in one BDD, or DD_UNKNOWN until a leap has needed that */
    uint64_t leap_work; /* what the last leap took, or 0 if it failed */
} route;

/* A search for a fixpoint, which may be taken up again. The caller roots the first values. */
typedef struct search {
    bool is_image;
    dd known, frontier, guard;
    dd closed; /* a set that no step leaves and that holds `guard`, or DD_TRUE */

    /* These start as 0. */
    bool is_greatest; /* then `known` shrinks, and the frontier is what it has just lost */
    bool has_begun;
    uint32_t layers, next_leap;
    uint64_t start; /* by dd_work_done(), and later by what its leaps took */
    move_set *saturated;
} search;

route *route_of_events(const layout *l, splitter *s, event_vec events);
route *route_of_observers(const layout *l, const uint32_t *relations, size_t count);

/* The step from the intersection of `a` and `b`. It is right within `closed`, which no step
 * leaves. */
dd route_step(route *r, bool is_image, dd a, dd b, dd closed);
/* Its part in `guard`, or DD_UNKNOWN if dd_work_done() passes a `deadline` other than 0. */
dd route_step_within(route *r, bool is_image, dd from, dd guard, dd closed, uint64_t deadline);
dd route_pairs(const route *r);

/* Whether closures go by saturation, which makes much depend on which end of the order is up. */
bool route_saturates(route *r);
/* What is known, saturated with all the moves or with the shortcut's. See moves_saturate(). */
dd route_saturate(route *r, search *s, uint64_t deadline);
dd route_take_shortcut(route *r, const search *s, uint64_t deadline);

/* search.c */

/* Takes `known` to the least fixpoint. Gives false if dd_work_done() passes a `deadline` other
 * than 0. It pushes the new values, and what it needs to go on. */
bool route_search(route *r, search *s, uint64_t deadline);
/* The greatest subset of `guard` that lies in its own step. */
dd route_stay(route *r, bool is_image, dd guard, dd closed);

#endif
