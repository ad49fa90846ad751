/* From a neat expression to a set of states, on the engine that the options choose. The running
 * call owns every set that these functions give. */
#ifndef GMC_CHECK_EVALUATE_H
#define GMC_CHECK_EVALUATE_H

#include "eval/lower.h"
#include "model/set.h"

#include <gmc/check.h>
#include <gmc/set.h>

/* A set as an operand, for as long as the running call. */
expr *expr_given(gmc_set *states);

/* The states that `e` denotes. `e` is closed and does not speak of paths. `origin`, which may be
 * NULL, is the formula to blame for a name that the model lacks. */
gmc_set *evaluate(gmc_model *model, expr *e, gmc_formula *origin);
/* The same, but right only among the states of `at`. The local engine looks no further. */
gmc_set *evaluate_at(gmc_model *model, expr *e, gmc_formula *origin, const gmc_set *at);

/* Whether the options give the model to the BuDDy engine. */
bool uses_bdds(const gmc_model *model);
/* The last step of evaluate_at(), which checks no nominal. `at` may be NULL. */
gmc_set *evaluate_lowered(const lowering *l, expr *lowered, const gmc_set *at);

/* The distinct successors of each element of a listed model along `any`. */
struct adjacency successor_lists(gmc_model *model, pool *memory);

/* conditions.c */

/* Raises unless the model meets the logic's frame conditions. */
void check_conditions(gmc_model *model, gmc_logic *logic);
/* The states at which one frame condition fails, in all its instances. */
expr *condition_breakers(gmc_model *model, gmc_logic *logic, size_t index);

/* algebra.c */

typedef enum set_operation { SETS_UNION, SETS_INTERSECTION, SETS_DIFFERENCE } set_operation;

/* The index of a listed state; it raises if there is none. */
uint32_t require_state(gmc_model *model, const char *name);
gmc_set *sets_empty_listed(gmc_model *model);
gmc_set *sets_all(gmc_model *model);
gmc_set *sets_initial(gmc_model *model);
gmc_set *sets_named(gmc_model *model, const char *name);
gmc_set *sets_combine(set_operation operation, gmc_set *a, gmc_set *b);
/* Appends the exact count in decimal. */
void sets_count(const gmc_set *set, buffer *digits);
/* The name of the first state, or NULL. */
const char *sets_first_name(const gmc_set *set);

/* set.c */

void require_same_model(gmc_context *ctx, const gmc_model *model, const gmc_set *set);

#endif
