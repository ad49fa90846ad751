/* The tableau of a path formula, as gates. Its variables say what holds one step later or earlier.
 * A path satisfies the formula exactly if they can be given values along it so that `start` holds
 * at first, every link holds at each step, and each of `justice` holds infinitely often. */
#ifndef GMC_CHECK_TEMPORAL_TABLEAU_H
#define GMC_CHECK_TEMPORAL_TABLEAU_H

#include "check/temporal/fair.h"
#include "model/symbolic/circuit.h"

typedef enum link_kind {
    LINK_FUTURE, /* the variable before a step equals the value after it */
    LINK_PAST,   /* the variable after a step equals the value before it */
    LINK_STEP    /* the variable before a step equals the value, which is about the step */
} link_kind;

typedef struct tableau_link {
    link_kind kind;
    wire variable, value;
    /* How the formula uses it. Where only one is set, that direction of the equality is enough. */
    bool is_positive, is_negative;
} tableau_link;

typedef struct tableau tableau;

/* The maker fills in the first five fields. */
struct tableau {
    circuit *gates;
    wire (*state_wire)(tableau *t, expr *e); /* of an expression without path operators */
    wire (*new_variable)(tableau *t);
    gmc_model *model;
    gmc_formula *origin;

    VEC(tableau_link) links; /* one for each variable, in the order of their making */
    wire start;
    wire_vec justice;
    map wires, variables;
};

/* The constraints of `paths` that are not the model's own become justice too. */
void tableau_build(tableau *t, const fair_paths *paths, expr *formula);
/* A new variable that says whether the next step meets `condition`. */
wire tableau_latch(tableau *t, wire condition);

#endif
