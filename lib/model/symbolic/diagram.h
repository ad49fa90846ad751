/* A set of states of a symbolic model as plain data: a copy of a BDD that outlives BuDDy's. */
#ifndef GMC_MODEL_DIAGRAM_H
#define GMC_MODEL_DIAGRAM_H

#include "base/buffer.h"
#include "model/set.h"

typedef struct diagram diagram;
typedef struct diagram_walk diagram_walk;

bool diagram_is_empty(const diagram *d);
/* Appends the exact number of states, in decimal. */
void diagram_count(const gmc_set *set, buffer *digits);
/* The assignments, states or not, that agree with a name such as `x = 1, up = TRUE`. */
gmc_set *diagram_named(gmc_model *model, const char *name);

diagram_walk *diagram_walk_new(pool *p, const gmc_set *set);
/* Appends the name of the next state; false after the last. */
bool diagram_walk_next(diagram_walk *walk, buffer *name);

#endif
