/* SMV's COMPUTE. */
#ifndef GMC_CHECK_TEMPORAL_COMPUTE_H
#define GMC_CHECK_TEMPORAL_COMPUTE_H

#include "check/temporal/fair.h"

/* The length of the shortest or longest path through fair states from `start` to its first state in
 * `goal`: digits, "infinity" or "undefined", for the running call. */
const char *compute_distance(const fair_paths *paths, expr *start, expr *goal, bool is_maximum);

#endif
