/* A relation as a union of events, each a conjunction that changes some bits and keeps the rest.
 * This is found from the gates alone, before there is a variable order. */
#ifndef GMC_BDD_EVENTS_H
#define GMC_BDD_EVENTS_H

#include "model/symbolic/symbolic.h"

/* The conjuncts mention next values only of the changed bits, and keep inputs within their types.
 * If the model keeps only reachable states, they keep the next state in the domain too. */
typedef struct event {
    wire_vec conjuncts;
    index_vec changed;         /* bits, ascending */
    struct transition *as_dds; /* once it is compiled */
} event;

typedef VEC(event *) event_vec;

typedef struct splitter {
    symbolic *model;
    pool *memory;
    wire_vec domain;        /* the conjuncts of the domain and of the variables' types */
    index_vec *domain_with; /* for each bit, those that mention it; made on first use */
} splitter;

splitter *splitter_new(pool *p, symbolic *model);
/* Appends the events of a relation that has constraints or alternatives. */
void events_split(splitter *s, const symbolic_relation *relation, event_vec *events);
/* The steps of `e` that meet `condition`: `e` itself if all do, and NULL if plainly none. */
event *event_restrict(splitter *s, event *e, wire condition);

/* Where most variables of an event may each stay as they are, as the gates of an asynchronous
 * circuit may, gives true and appends the events that change one variable each. They are steps of
 * `e` from any state that meets what is appended to `calm`. */
bool event_single_out(splitter *s, const event *e, event_vec *singles, wire_vec *calm);

/* The leaves under some wires, each once. */
wire_vec leaves_under(circuit *c, const wire *roots, size_t count, pool *p);

/* frames.c: where a conjunction hides a union of local events. */

/* The bit that `w` says keeps its value, or NO_INDEX. */
uint32_t frame_bit(const circuit *c, wire w);
/* The position of the conjunct whose disjuncts each keep many of the `changed` bits, and those
 * disjuncts; or NO_INDEX. */
uint32_t find_disjunction(circuit *c, const wire_vec *conjuncts, size_t changed, pool *p,
                          wire_vec *disjuncts);
/* Appends conjuncts for `w` that each mention few next values, where a guard covers many. */
void distribute_guards(symbolic *s, wire w, pool *p, wire_vec *conjuncts);

#endif
