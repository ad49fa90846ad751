/** @file
 * Sets of states as values. One state is a set of one.
 */
#ifndef GMC_SET_H
#define GMC_SET_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Walks a set, one state at a time. */
typedef struct gmc_iterator gmc_iterator;

/** Every state of `model`. */
GMC_API gmc_status gmc_set_new_all(gmc_model *model, gmc_set **set);

/** The initial states of `model`, or every state if it names none. */
GMC_API gmc_status gmc_set_new_initial(gmc_model *model, gmc_set **set);

/** The states with these names. A state of a symbolic model is named by its assignment, as in
 * `x = 1, up = TRUE`; a name that leaves variables out stands for every state that agrees. */
GMC_API gmc_status gmc_set_new_named(gmc_model *model, const char *const *state_names, size_t count,
                                     gmc_set **set);

/** The states of a listed model with these indices. */
GMC_API gmc_status gmc_set_new_indexed(gmc_model *model, const uint32_t *indices, size_t count,
                                       gmc_set **set);

/** Takes a reference, and returns `set`. */
GMC_API gmc_set *gmc_set_ref(gmc_set *set);

/** Releases a reference. */
GMC_API void gmc_set_unref(gmc_set *set);

/** The model whose states these are, borrowed from `set`. */
GMC_API gmc_model *gmc_set_model(const gmc_set *set);

/** Whether `set` has no state. */
GMC_API bool gmc_set_is_empty(const gmc_set *set);

/** Whether the state called `name` is in `set`. */
GMC_API gmc_status gmc_set_contains(gmc_set *set, const char *name, bool *contains);

/** Whether the state of a listed model with this index is in `set`. */
GMC_API bool gmc_set_contains_index(const gmc_set *set, uint32_t index);

/** Whether every state of `set` is in `other`. */
GMC_API gmc_status gmc_set_is_subset(gmc_set *set, gmc_set *other, bool *is_subset);

/** The exact number of states, in decimal digits. */
GMC_API gmc_status gmc_set_count(gmc_set *set, gmc_text **count);

/** The number of states as an integer; #GMC_ERROR_LIMIT if it does not fit. */
GMC_API gmc_status gmc_set_size(gmc_set *set, uint64_t *size);

/** Writes up to `capacity` indices of a listed model's states, ascending, starting at index
 * `from`. `written` is less than `capacity` when none is left. */
GMC_API gmc_status gmc_set_indices(gmc_set *set, uint32_t from, uint32_t *indices, size_t capacity,
                                   size_t *written);

/** The states in either set. */
GMC_API gmc_status gmc_set_union(gmc_set *set, gmc_set *other, gmc_set **result);

/** The states in both sets. */
GMC_API gmc_status gmc_set_intersection(gmc_set *set, gmc_set *other, gmc_set **result);

/** The states of `set` that are not in `other`. */
GMC_API gmc_status gmc_set_difference(gmc_set *set, gmc_set *other, gmc_set **result);

/** The states that are not in `set`. */
GMC_API gmc_status gmc_set_complement(gmc_set *set, gmc_set **result);

/** The successors of `set` along `relation`, an expression; NULL stands for `any`. */
GMC_API gmc_status gmc_set_image(gmc_set *set, gmc_expr *relation, gmc_set **result);

/** The predecessors of `set` along `relation`; NULL stands for `any`. */
GMC_API gmc_status gmc_set_preimage(gmc_set *set, gmc_expr *relation, gmc_set **result);

/** The states that `set` reaches in zero or more steps of `relation`; NULL stands for `any`. */
GMC_API gmc_status gmc_set_reach(gmc_set *set, gmc_expr *relation, gmc_set **result);

/** Starts a walk over `set`. It is lazy: a set of 10^100 states gives its first at once. */
GMC_API gmc_status gmc_iterator_new(gmc_set *set, gmc_iterator **iterator);

/** Gives the name of the next state, or NULL after the last. It lasts until the next call. */
GMC_API gmc_status gmc_iterator_next(gmc_iterator *iterator, const char **name);

/** Takes a reference, and returns `iterator`. */
GMC_API gmc_iterator *gmc_iterator_ref(gmc_iterator *iterator);

/** Releases a reference. */
GMC_API void gmc_iterator_unref(gmc_iterator *iterator);

#ifdef __cplusplus
}
#endif
#endif
