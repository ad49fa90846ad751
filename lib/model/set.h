/* Sets of states as users hold them. They do not depend on any engine. */
#ifndef GMC_MODEL_SET_H
#define GMC_MODEL_SET_H

#include "model/model.h"

struct gmc_set {
    object base;
    gmc_model *model;
    uint64_t *bits;          /* of a listed model: one for each element */
    struct diagram *diagram; /* of a symbolic model */
};

/* A set without contents yet, which the running call owns. */
gmc_set *set_handle_new(gmc_model *model);

#endif
