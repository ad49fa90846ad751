#ifndef GMC_CHECK_RESULT_H
#define GMC_CHECK_RESULT_H

#include "check/evaluate.h"

#include <gmc/check.h>

struct gmc_result {
    object base;
    gmc_model *model;
    gmc_formula *formula;
    gmc_judged judged_kind;
    gmc_set *judged, *failing;
    gmc_set *states; /* NULL until they are needed */
};

/* The result, which the running call owns, of judging `at`, or the initial states if it is NULL. */
gmc_result *check_formula(gmc_model *model, gmc_formula *formula, gmc_set *at);

/* The formula's neat expression, once it is clear that it may be asked of this model. */
expr *formula_on_model(gmc_model *model, gmc_formula *formula);

#endif
