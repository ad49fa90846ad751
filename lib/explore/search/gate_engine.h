/* An engine for the evaluator whose values are circuits: a set has a wire for each element, and a
 * relation one for each pair. Leaf i is unknown i. It is for small models only. */
#ifndef GMC_EXPLORE_SEARCH_GATE_ENGINE_H
#define GMC_EXPLORE_SEARCH_GATE_ENGINE_H

#include "eval/evaluator.h"
#include "explore/search/plan.h"
#include "model/symbolic/circuit.h"

typedef struct gate_engine {
    evaluator v;
    circuit *gates;
    wire lemmas;   /* true whatever the unknowns are */
    uint32_t size; /* the number of elements */
    map leaves;    /* by name, which is negative for a letter, and cell */
} gate_engine;

void gate_engine_init(gate_engine *g, const plan *p, pool *memory);
void gate_engine_set_leaf(gate_engine *g, unknown u, wire w);
wire gate_engine_leaf(const gate_engine *g, bool is_letter, uint64_t name, uint32_t cell);
/* Whether the element is in the lowered set. */
wire gate_engine_holds(gate_engine *g, expr *lowered, uint32_t element);

/* facts.c: sets the leaves that the given frame decides. */
void gate_engine_add_facts(gate_engine *g, const question *q);

static inline wire unknown_wire(gate_engine *g, size_t index) {
    return wire_leaf(g->gates, (uint32_t)index, USES_STATE);
}

#endif
