/** @file
 * Countermodels for any logic: validity on a frame, the smallest model in which a formula fails,
 * and the smallest on which two logics disagree.
 *
 * Edges and valuations are BDD variables. Where the BDDs grow large, a search goes on with a SAT
 * solver, unless the `engine` option is `bdd`. An ordinary check confirms each countermodel. Frame
 * conditions are respected unless `ignore-conditions` is set.
 */
#ifndef GMC_SEARCH_H
#define GMC_SEARCH_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The outcome of a search, with a countermodel or without. Immutable. */
typedef struct gmc_search gmc_search;

/** Looks for a valuation of the formula's letters, among those that the logic's conditions allow,
 * under which `formula` fails at a designated state of `frame`, a listed model. The frame's own
 * letters and initial states are disregarded, except the letters that the logic declares. If none
 * is found, the formula is valid on the frame. */
GMC_API gmc_status gmc_valid(gmc_model *frame, gmc_formula *formula, gmc_search **search);

/** Looks for a model of the formula's logic in which `formula` fails at a designated state. It has
 * as few states as possible, then as few auxiliary elements, and no edge to spare. Finding none
 * proves nothing about larger models.
 *
 * A negative bound asks for the default: 4 states and, only if the logic tells states from other
 * elements, 4 auxiliary ones. */
GMC_API gmc_status gmc_refute(gmc_formula *formula, int32_t max_states, int32_t max_auxiliary,
                              gmc_search **search);

/** Looks, as gmc_refute() does, for the smallest model with a state at which one formula is true
 * and the other false. They are usually one text parsed in two logics. The model meets the frame
 * conditions of both logics, both designate the state, and `any` leaves out the relations that
 * either declares. */
GMC_API gmc_status gmc_compare(gmc_formula *first, gmc_formula *second, int32_t max_states,
                               int32_t max_auxiliary, gmc_search **search);

/** Takes a reference, and returns `search`. */
GMC_API gmc_search *gmc_search_ref(gmc_search *search);

/** Releases a reference. */
GMC_API void gmc_search_unref(gmc_search *search);

/** Whether a countermodel was found. */
GMC_API bool gmc_search_found(const gmc_search *search);

/** The countermodel, a listed model borrowed from `search`; NULL if none was found. */
GMC_API gmc_model *gmc_search_model(const gmc_search *search);

/** The name of the state at which the formula fails, or the two differ; NULL if none was found. It
 * lasts as long as `search`. */
GMC_API const char *gmc_search_state(const gmc_search *search);

/** After gmc_compare(): whether it is the first formula that is true at that state. */
GMC_API bool gmc_search_first_holds(const gmc_search *search);

/** The bound on states that the search used; after gmc_valid(), the frame's number of states. */
GMC_API uint32_t gmc_search_max_states(const gmc_search *search);

/** The same for auxiliary elements. */
GMC_API uint32_t gmc_search_max_auxiliary(const gmc_search *search);

#ifdef __cplusplus
}
#endif
#endif
