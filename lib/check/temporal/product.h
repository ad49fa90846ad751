/* The product of a model with the tableau of a path formula. The fair paths of the product from
 * `starts` project to exactly the model's fair paths on which the formula holds. */
#ifndef GMC_CHECK_TEMPORAL_PRODUCT_H
#define GMC_CHECK_TEMPORAL_PRODUCT_H

#include "check/temporal/fair.h"

typedef struct product {
    gmc_model *base;
    fair_paths *paths; /* of the product, which is `paths->model`; every request is a set */
    expr *starts;
    gmc_model *encoding; /* a listed base as a symbolic model, if the tableau is too big to list */
    const uint32_t *base_states; /* under each state of a listed product */
} product;

/* `formula` comes from path_formula(). Paths start only in `from`, unless that is NULL. The running
 * call owns the product. */
product *product_new(const fair_paths *paths, expr *formula, gmc_set *from, gmc_formula *origin);

/* The states of the base under a set of the product's. */
gmc_set *product_project(const product *made, gmc_set *set);

/* The states of `from` with a fair path on which `formula` holds. The product is freed at once. */
gmc_set *product_decide(const fair_paths *paths, expr *formula, gmc_set *from, gmc_formula *origin);

/* What product_new() chooses between. The first fails if the tableau is too big. */
bool product_list(product *made, const fair_paths *paths, expr *formula, gmc_set *from,
                  gmc_formula *origin);
void product_derive(product *made, const fair_paths *paths, expr *formula, gmc_set *from,
                    gmc_formula *origin);

/* encoding.c: a listed model's states as binary numbers. */

gmc_model *encoding_new(gmc_model *listed_model);
uint32_t encoding_wire(gmc_model *encoding, const gmc_set *listed_set);
gmc_set *encoding_decode(gmc_model *listed_model, const gmc_set *encoded);

#endif
