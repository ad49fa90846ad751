/* Work on BDDs that is given up once they grow large. */
#ifndef GMC_EXPLORE_BUDGET_H
#define GMC_EXPLORE_BUDGET_H

#include <gmc/types.h>

/* Like attempt(), with at most so many nodes in a model's BDDs. False if a limit has stopped the
 * work; other errors pass. A model that gets its first BDDs meanwhile keeps the bound for good. */
bool attempt_within_nodes(gmc_context *ctx, uint64_t most, void (*work)(void *argument),
                          void *argument);

#endif
