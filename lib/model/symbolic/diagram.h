/* A set of states of a symbolic model as plain data: a copy of a BDD that outlives BuDDy's. */
#ifndef GMC_MODEL_DIAGRAM_H
#define GMC_MODEL_DIAGRAM_H

#include "base/buffer.h"
#include "model/set.h"

typedef struct diagram_node {
    uint32_t level, low, high;
} diagram_node;

/* Nodes 0 and 1 are false and true, at level `level_count`. Children come before their parents. */
typedef struct diagram {
    uint32_t *bits; /* the model's bit at each level: all but those of inputs */
    uint32_t level_count, root;
    VEC(diagram_node) nodes;
} diagram;

typedef struct diagram_walk diagram_walk;

/* The empty set, over `order`: all the model's bits from the top, or NULL for 0, 1, 2 and so on. */
diagram *diagram_new(pool *p, const struct symbolic *s, const uint32_t *order);

/* Makes the empty `d` the set where the `given` bits, or all if that is NULL, are as in `bits`. */
void diagram_fix(diagram *d, const uint64_t *given, const uint64_t *bits, pool *p);

bool diagram_is_empty(const diagram *d);
/* Appends the exact number of states, in decimal. */
void diagram_count(const gmc_set *set, buffer *digits);
/* The assignments, states or not, that agree with a name such as `x = 1, up = TRUE`. */
gmc_set *diagram_named(gmc_model *model, const char *name);

diagram_walk *diagram_walk_new(pool *p, const gmc_set *set);
/* Appends the name of the next state; false after the last. */
bool diagram_walk_next(diagram_walk *walk, buffer *name);
/* That state as a bit set over the model's bits, or NULL after the last. */
const uint64_t *diagram_walk_next_bits(diagram_walk *walk);
bool diagram_contains(const diagram *d, const uint64_t *bits);

#endif
