/* What the layers above need of a model that was read from SMV. */
#ifndef GMC_FORMATS_SMV_SMV_H
#define GMC_FORMATS_SMV_SMV_H

#include "model/symbolic/symbolic.h"

/* The term of a letter's name that depends on inputs or next values, and so is true of steps. NULL
 * for any other name or kind of model. It raises if the name is a faulty expression. */
term *smv_step_condition(gmc_model *model, const char *name);

/* The constraints that a variable's assignments make, or WIRE_TRUE. */
typedef struct assigned {
    wire always, step;
} assigned;

/* One for each variable, if the model is from a file with no TRANS and no INVAR; or else NULL.
 * Assignments are defined, within their types and not circular, so every state of such a model has
 * a successor, and a variable affects only those whose assignments mention it. */
const assigned *smv_assignments(const gmc_model *model);

#endif
