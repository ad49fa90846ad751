/* Many questions about one circuit, each of which profits from what the earlier ones have shown. */
#ifndef GMC_MODEL_SOLVER_H
#define GMC_MODEL_SOLVER_H

#include "model/symbolic/circuit.h"

typedef struct solver solver;

/* For the solutions of `given`, which is no constant false. It lives in `p`, and is a pass of the
 * circuit for as long as it is used. Only `wires`, which are no constants, and their operands can
 * be assumed. */
solver *solver_new(circuit *c, wire given, const wire *wires, size_t count, pool *p);
/* Whether a solution makes all of `assumed` true. What follows from those at the start is kept
 * for as long as the next questions start with them too. */
bool solver_solve(solver *s, const wire *assumed, size_t count);
/* Tells it of a wire that is true in every solution. */
void solver_hint(solver *s, wire implied);
/* Appends the leaves that are true in the solution just found; any other may be false. */
void solver_witness(const solver *s, pool *p, wire_vec *leaves);

#endif
