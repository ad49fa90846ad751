/* A long conjunction or disjunction of quantifications over one domain, such as "nobody knows their
 * own variable". Taken one by one, each would copy all of the domain above its first variable. A
 * sweep goes down the domain once, and works out each member where its variables begin. */
#ifndef GMC_BDD_SWEEP_H
#define GMC_BDD_SWEEP_H

#include "bdd/moves.h"

typedef enum recipe_kind { RECIPE_CONSTANT, RECIPE_PRODUCT, RECIPE_AND, RECIPE_OR } recipe_kind;

/* A function of the domain. */
typedef struct recipe {
    recipe_kind kind;
    bool is_negated;
    dd operand;          /* the constant, or what the domain is multiplied with; a root */
    quantifier *actions; /* of a product, which only quantifies */
    struct recipe *parts, *next;
} recipe;

/* `junction` is a RECIPE_AND or RECIPE_OR that is not negated. Its parts are small, but many. */
dd dd_sweep(manager *m, pool *p, const recipe *junction, dd domain);

#endif
