/* Work that is set apart from the running call, to bound what it takes. */
#ifndef GMC_EXPLORE_APART_H
#define GMC_EXPLORE_APART_H

#include <gmc/types.h>

/* In a call of its own, whose end frees what the work has left in scratch memory. Errors pass. */
void run_apart(gmc_context *ctx, void (*work)(void *argument), void *argument);

/* Like attempt(), with at most so many nodes in a model's BDDs. False if a limit has stopped the
 * work; other errors pass. A model that gets its first BDDs meanwhile keeps the bound for good. */
bool attempt_within_nodes(gmc_context *ctx, uint64_t most, void (*work)(void *argument),
                          void *argument);

#endif
