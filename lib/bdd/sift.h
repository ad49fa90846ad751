/* Rudell's sifting, on a compact copy of the live nodes. BuDDy's own takes time cubic in the
 * variables to start, and can be neither stopped nor given a budget. */
#ifndef GMC_BDD_SIFT_H
#define GMC_BDD_SIFT_H

#include "base/vec.h"

/* Nodes 0 and 1 are the constants. A node keeps its number and its function. */
typedef struct sift_node {
    uint32_t variable, low, high;
    uint32_t next;       /* in its bucket, or among the free nodes */
    uint32_t references; /* from parents and from outside; 0 when free */
} sift_node;

typedef struct sift_table {
    uint32_t *buckets;
    uint32_t mask, count;
} sift_table;

typedef struct sifter {
    pool *memory;
    VEC(sift_node) nodes;
    uint32_t variable_count;
    uint32_t *order;        /* the variable at each level */
    const uint32_t *blocks; /* neighbours with one number move together */
    void (*pause)(void *argument, size_t steps);
    void *argument;

    sift_table *tables; /* of each variable */
    uint64_t *interactions;
    uint32_t free_nodes;
    size_t size; /* live nodes */
    uint64_t work;
    index_vec moving;
} sifter;

/* The caller fills the fields above the gap, with a node's `references` counting only those from
 * outside. Sifting stops after about `budget` steps, or up to three times as many while it gains.
 */
void sift(sifter *s, uint64_t budget);

#endif
