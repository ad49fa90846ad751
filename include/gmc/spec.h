/** @file
 * The specifications that a model file holds: SMV's, and SMCDEL's queries.
 */
#ifndef GMC_SPEC_H
#define GMC_SPEC_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The number of specifications, which are numbered in file order. */
GMC_API size_t gmc_spec_count(const gmc_model *model);

/** `ctl`, `ltl`, `invar`, `compute`, `true`, `valid` or `where`; NULL past the last. */
GMC_API const char *gmc_spec_kind(const gmc_model *model, size_t index);

/** The specification on one line, as the file has it; NULL past the last. */
GMC_API const char *gmc_spec_text(const gmc_model *model, size_t index);

/** The specification's formula; of a `compute`, where its paths start. In an SMV file its letters
 * are named by the text of their expressions. */
GMC_API gmc_status gmc_spec_formula(gmc_model *model, size_t index, gmc_formula **formula);

/** Checks one specification. `ctl` and `ltl` judge the fair initial states, `true` the state that
 * it names, and `invar` and `valid` every state. A `where` query always holds, and
 * gmc_result_states() answers it. */
GMC_API gmc_status gmc_spec_check(gmc_model *model, size_t index, gmc_result **result);

/** The answer to a `compute` specification: digits, `infinity` or `undefined`. NULL for others. */
GMC_API const char *gmc_result_value(const gmc_result *result);

#ifdef __cplusplus
}
#endif
#endif
