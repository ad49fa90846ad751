#ifndef GMC_EXPLICIT_AUTOMATON_H
#define GMC_EXPLICIT_AUTOMATON_H

#include "eval/equations.h"
#include "explicit/explicit.h"

/* Its states are the unknowns, and it starts at the first. */
typedef equations automaton;

/* Returns the state at which its paths end. Unless that may be the start, no move leads there. */
uint32_t automaton_build(automaton *a, explicit_engine *x, pool *memory, term *relation,
                         bool may_end_at_start);

#endif
