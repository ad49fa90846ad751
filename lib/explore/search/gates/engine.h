/* An engine for the evaluator whose values are circuits: a set has a wire for each element. Leaf i
 * is unknown i. A relation that the unknowns decide has a wire for each pair; one that a given
 * frame fixes is read off the frame's rows. */
#ifndef GMC_EXPLORE_SEARCH_GATES_ENGINE_H
#define GMC_EXPLORE_SEARCH_GATES_ENGINE_H

#include "explicit/explicit.h"
#include "explore/search/plan.h"
#include "model/symbolic/circuit.h"

/* A fixpoint with its equations: each placeholder is its body. */
typedef struct guessed_fixpoint {
    bool is_least;
    set *value, *placeholders, *bodies;
} guessed_fixpoint;

typedef struct gate_engine {
    evaluator v;
    const plan *plan;
    circuit *gates;
    uint32_t size;         /* the number of elements */
    map tuple_leaves;      /* by relation and cell */
    explicit_engine frame; /* for what no unknown touches */
    map tuples_by_place;
    map points; /* for each `here`, the wires of its variable */

    wire lemmas; /* true whatever the unknowns are */
    fixpoint_method method;
    wire provisos; /* what that method asks of the fixpoints */
    VEC(guessed_fixpoint) guessed;
    uint32_t leaf_count; /* the unknowns, and then the guesses */
    uint32_t placeholder_count;
} gate_engine;

/* engine.c */

void gate_engine_init(gate_engine *g, const plan *p, pool *memory);
/* The wires of a lowered set, for as long as the engine. */
const set *gate_engine_value(gate_engine *g, expr *lowered);
/* All false. */
set *wires_new(gate_engine *g, uint32_t count);
/* The frame's term for a closed one that no unknown touches; otherwise NULL. */
term *fixed_term(gate_engine *g, term *t);
wire leaf_of(gate_engine *g, unknown u);

static inline wire wire_at(const set *a, uint32_t cell) {
    return (wire)a->words[cell];
}

static inline wire operand_wire(gate_engine *g, term *t, uint32_t index, uint32_t cell) {
    return wire_at(peek_value(&g->v, t->operands[index]), cell);
}

static inline wire unknown_wire(gate_engine *g, size_t index) {
    return wire_leaf(g->gates, (uint32_t)index, USES_STATE);
}

/* relations.c */

/* A wire for each pair, row by row. */
set *relation_wires(gate_engine *g, term *relation);
wire pair_wire(gate_engine *g, term *relation, uint32_t from, uint32_t to);
/* Sets `row` to the successors, or predecessors, that the element may have. */
void row_of(gate_engine *g, term *relation, bool is_backward, uint32_t element, index_vec *row);
/* The same as pair_wire(), for a pair of such a row. */
wire row_wire(gate_engine *g, term *relation, uint32_t from, uint32_t to);

/* steps.c */

/* An element that has the same successors, and is not later. */
uint32_t leader_of(gate_engine *g, term *relation, uint32_t element);
/* It consumes `target`. */
set *follow_wires(gate_engine *g, term *relation, set *target);
set *atleast_wires(gate_engine *g, term *atleast);

/* here.c */
wire here_wire(gate_engine *g, term *here, uint32_t element);

/* drafts.c */
wire draft_wire(gate_engine *g, term *draft, uint32_t element);

/* fixpoints.c */
set *fixpoint_wires(gate_engine *g, term *fixpoint);
/* The body at each element, if the fixpoint's variable had these wires. */
wire_vec unfolded_once(gate_engine *g, guessed_fixpoint f, const wire *variable);

/* suspects.c: one of `suspects` that can be true along with `allowed`, or WIRE_FALSE. It appends to
 * `witness`, in the engine's memory, the leaves that are then true. */
wire find_culprit(gate_engine *g, wire allowed, const wire_vec *suspects, wire_vec *witness);

#endif
