/* Path formulas: expressions that speak of paths. One is true at a state when it is true on every
 * fair path from there, with no past before that state. */
#ifndef GMC_CHECK_TEMPORAL_LINEAR_H
#define GMC_CHECK_TEMPORAL_LINEAR_H

#include "check/temporal/fair.h"

/* The `number` of a GMC_EXPR_NEXT that stands for a letter about inputs or next values, its
 * operand: it is true if the path's next step meets that. */
enum { STEP_LETTER = 1 };

static inline uint32_t step_wire(const expr *marked) {
    return expr_indices(marked)[0];
}

/* `e`, with such letters marked. It raises if a path operator stands under anything but Boolean
 * and path operators. */
expr *path_formula(gmc_model *model, expr *e);

/* The steps that meet a marked letter, or that do not, as a relation. */
expr *step_relation(gmc_model *model, const expr *marked, bool is_negated);

/* The states with a fair path on which the path formula `e` holds, as an expression without path
 * operators. It need be right only within `care`, unless that is NULL. */
expr *on_some_path(const fair_paths *paths, expr *e, gmc_set *care, gmc_formula *origin);

#endif
