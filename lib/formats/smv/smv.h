/* What the layers above need of a model that was read from SMV. */
#ifndef GMC_FORMATS_SMV_SMV_H
#define GMC_FORMATS_SMV_SMV_H

#include "model/symbolic/symbolic.h"

/* The term of a letter's name that depends on inputs or next values, and so is true of steps. NULL
 * for any other name or kind of model. It raises if the name is a faulty expression. */
term *smv_step_condition(gmc_model *model, const char *name);

/* Whether the model is from a file that only assigns. Assignments are defined, within their types
 * and not circular, so every state then has a successor. */
bool smv_is_total(const gmc_model *model);

#endif
