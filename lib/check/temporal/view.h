/* Verdicts without the reachable states of the whole model. Where an SMV file only assigns, CTL,
 * LTL and invariants are true at the same initial states of a view: a model in which the variables
 * that cannot influence them are free, and whose states need not be reachable. */
#ifndef GMC_CHECK_TEMPORAL_VIEW_H
#define GMC_CHECK_TEMPORAL_VIEW_H

#include "check/result.h"
#include "model/symbolic/circuit.h"

/* One cone serves all of the file's specifications, so that they share its reachable states. */
struct views {
    pool *memory;
    uint64_t *cone;
    gmc_model *reachable; /* the model itself, if the cone is most of it */
    gmc_model *loose;     /* made on first use */
    uint64_t searched;    /* steps, for the reachable states */
    bool is_loose_turn;
};

/* view.c: the result of `check` on a view, or NULL if the model itself should be asked. `formula`
 * holds all that `check` asks about. */
gmc_result *check_on_view(gmc_model *model, gmc_formula *formula,
                          gmc_result *(*check)(gmc_model *view, gmc_formula *formula));

/* Initial states of a view, as the same states of its model. */
gmc_set *view_initial_states(gmc_model *model, gmc_set *of_view);

/* cone.c */

/* Adds to `cone`, a bit set of variables, those that can influence `roots`. It says whether any was
 * new. */
bool cone_extend(gmc_model *model, const wire_vec *roots, uint64_t *cone);
/* The model that `model` is a view of, or else itself. */
gmc_model *whole_model(gmc_model *model);
/* The view on those variables. It is in `p`, which must not outlive `model`. */
gmc_model *cone_model(pool *p, gmc_model *model, const uint64_t *cone, bool keeps_reachable);

#endif
