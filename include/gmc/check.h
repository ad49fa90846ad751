/** @file
 * Checking formulas on models. The context's `engine` option says which engine does it.
 */
#ifndef GMC_CHECK_H
#define GMC_CHECK_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Which states a check judged. Of those, only the logic's designated ones count. */
typedef enum gmc_judged {
    GMC_JUDGED_ALL = 0,     /**< Every state, since the model names no initial one. */
    GMC_JUDGED_INITIAL = 1, /**< The initial states. */
    GMC_JUDGED_GIVEN = 2    /**< The states that the caller gave. */
} gmc_judged;

/** Checks whether `formula` holds at every state of `at` or, if that is NULL, at every initial
 * state. The logic's frame conditions are checked first, once per model. */
GMC_API gmc_status gmc_check(gmc_model *model, gmc_formula *formula, gmc_set *at,
                             gmc_result **result);

/** The states at which `formula` is true. Frame conditions are checked as in gmc_check(). */
GMC_API gmc_status gmc_evaluate(gmc_model *model, gmc_formula *formula, gmc_set **states);

/** The states that the closed neat expression `e` denotes. */
GMC_API gmc_status gmc_evaluate_expr(gmc_model *model, gmc_expr *e, gmc_set **states);

/** Gives #GMC_ERROR_CONDITION, with the condition's text and the states that break it, unless
 * `model` meets every frame condition of `logic`. It disregards `ignore-conditions`. */
GMC_API gmc_status gmc_check_conditions(gmc_model *model, gmc_logic *logic);

/** Takes a reference, and returns `result`. */
GMC_API gmc_result *gmc_result_ref(gmc_result *result);

/** Releases a reference. */
GMC_API void gmc_result_unref(gmc_result *result);

/** Whether the formula is true at every judged state. */
GMC_API bool gmc_result_holds(const gmc_result *result);

/** Which states were judged. */
GMC_API gmc_judged gmc_result_judged_kind(const gmc_result *result);

/** Whether only states with a fair path were judged, as for CTL and LTL on an SMV model. */
GMC_API bool gmc_result_judged_only_fair(const gmc_result *result);

/** The judged states. */
GMC_API gmc_status gmc_result_judged(gmc_result *result, gmc_set **states);

/** Judged states at which the formula is false: at least one, unless it holds. */
GMC_API gmc_status gmc_result_failing(gmc_result *result, gmc_set **states);

/** Every state at which the formula is true. If the verdict did not need them all, they are
 * computed now. */
GMC_API gmc_status gmc_result_states(gmc_result *result, gmc_set **states);

#ifdef __cplusplus
}
#endif
#endif
