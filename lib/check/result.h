#ifndef GMC_CHECK_RESULT_H
#define GMC_CHECK_RESULT_H

#include "check/evaluate.h"

#include <gmc/check.h>

struct gmc_result {
    object base;
    gmc_model *model;
    gmc_formula *formula;
    gmc_judged judged_kind;
    bool holds, is_invariant;
    gmc_set *judged, *failing, *states; /* NULL until they are needed; `judged` only for all */
    gmc_result *on_view;                /* where the verdict came from (temporal/view.h), or NULL */
    const char *value;                  /* of a COMPUTE */
};

/* A result with no verdict yet, which the running call owns. */
gmc_result *result_new(gmc_model *model, gmc_formula *formula, gmc_judged judged_kind);
/* Gives the verdict. `states` is right among the judged states, and everywhere if `is_exact`. */
void result_judge(gmc_result *r, gmc_set *states, bool is_exact);

/* The result, which the running call owns, of judging `at`, or the initial states if it is NULL. */
gmc_result *check_formula(gmc_model *model, gmc_formula *formula, gmc_set *at);

/* Those of them that are designated and fair. It raises if there are none. */
gmc_set *judged_states(gmc_model *model, gmc_logic *logic, gmc_set *at);
[[noreturn]] void refuse_stateless(gmc_model *model);

/* Whether the logic's formulas speak only of the model's fair paths. */
bool sees_fair_paths(const gmc_model *model, const gmc_logic *logic);
/* The logic whose rules give formulas their meaning on this model: `logic`, or its fair form. */
gmc_logic *logic_on_model(gmc_model *model, gmc_logic *logic);

/* The formula's neat expression, once it is clear that it may be asked of this model. It may speak
 * of paths; see temporal/linear.h. */
expr *formula_on_model(gmc_model *model, gmc_formula *formula);

/* Of an INVARSPEC: the states that meet it or, if it is about steps, whose steps all do. */
expr *invariant_on_model(gmc_model *model, gmc_formula *formula);

/* The states at which `e`, which may speak of paths, is true. `origin` may be NULL. */
gmc_set *evaluate_with_paths(gmc_model *model, expr *e, gmc_formula *origin);

#endif
