/* Steps along relations that are kept in parts. A variable's next value is the variable just below
 * it. Everything here lives as long as its pool, which must not outlive the manager. */
#ifndef GMC_BDD_MOVES_H
#define GMC_BDD_MOVES_H

#include "bdd/dd.h"

/* What a product does with a variable. */
enum {
    ACTION_QUANTIFY = 1,
    ACTION_LIFT = 2, /* in the first operand, it is read as its next value */
    ACTION_DROP = 4  /* a next value that the result has as the current one, which is quantified */
};

typedef struct quantifier quantifier;

quantifier *quantifier_new(pool *p);
/* Only before its first use. */
void quantifier_add(quantifier *q, int variable, unsigned action);
/* The conjunction of `f` and `g`, after the actions. */
dd dd_product(manager *m, dd f, dd g, quantifier *q);

/* The composition of two relations. `backward` lifts the current values and quantifies the next
 * ones; both relations keep every other variable as it is. */
dd dd_compose(manager *m, dd f, dd g, quantifier *backward);

typedef struct stage {
    dd part; /* the maker keeps it */
    quantifier *actions;
} stage;

/* One way to step: a product with each stage in turn. */
typedef struct move {
    VEC(stage) stages;
    index_vec variables; /* all that it reads or changes */
    int top;
} move;

/* How far the closure of one node has come. */
typedef struct progress {
    uint32_t operation, round;
    dd seed, guard, known, frontier;
} progress;

/* The union of some moves. One with only its `memory` set is empty. */
typedef struct move_set {
    pool *memory;
    VEC(move *) moves;
    bool has_chains;      /* some move has several stages */
    bool shuns_frontiers; /* saturation always moves from all that it knows */
    uint32_t most_rounds; /* unless 0, saturation pauses once it has taken so many at one node */
    bool is_deep;         /* that is why it has paused */
    uint32_t first_operation, version;
    VEC(progress) running, paused; /* outermost first, and outermost last */
} move_set;

/* The part in `guard` of a step. */
dd moves_step(manager *m, move_set *moves, dd from, dd guard);
/* The least set that holds `seed` and the part in `guard` of its own step, by saturation: each node
 * is closed under the moves that lie wholly below it before any move above is tried.
 *
 * It pauses, and gives DD_UNKNOWN, if dd_work_done() passes a `deadline` other than 0. The same
 * call then goes on from there, provided that nothing has been popped from the stack. */
dd moves_saturate(manager *m, move_set *moves, dd seed, dd guard, uint64_t deadline);

#endif
