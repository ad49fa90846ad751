/* From a neat expression to a set of states, on the engine that the options choose. */
#ifndef GMC_CHECK_EVALUATE_H
#define GMC_CHECK_EVALUATE_H

#include "expr/expr.h"
#include "model/set.h"

/* `set` as an operand, for as long as the running call. */
expr *expr_given(gmc_set *set);

/* The states that `e` denotes; the running call owns the set. `e` is closed and does not speak of
 * paths. `origin`, which may be NULL, is the formula to blame for a name that the model lacks. */
gmc_set *evaluate(gmc_model *model, expr *e, gmc_formula *origin);

/* Raises unless the model meets the logic's frame conditions. */
void check_conditions(gmc_model *model, gmc_logic *logic);

#endif
