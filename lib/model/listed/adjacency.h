/* Making adjacency arrays by counting sort. */
#ifndef GMC_MODEL_ADJACENCY_H
#define GMC_MODEL_ADJACENCY_H

#include "model/listed/listed.h"

enum {
    MAX_NARROW_LABELS = UINT16_MAX + 1,
    EDGE_BATCH = 1 << 14, /* edges between two cancellation points */
};

/* A counting sort has three steps: row_cursors_new(), row_cursors_count() for every edge, and
 * row_cursors_start(). Then each edge of row x goes to the place `cursors[x + 1]++`, and once all
 * have gone the cursors are the offsets of the adjacency. */
uint32_t *row_cursors_new(pool *p, uint32_t element_count);
/* Counts the edges whose rows are rows[0], rows[stride], ... */
void row_cursors_count(gmc_context *ctx, uint32_t *cursors, const uint32_t *rows, size_t count,
                       size_t stride);
void row_cursors_start(gmc_context *ctx, uint32_t *cursors, uint32_t element_count);

/* Orders the edges of `a`, which has no offsets yet, by their `sources`. All the arrays are in `p`
 * and have `count` items; `sources` is overwritten. */
void adjacency_group(pool *p, adjacency *a, uint32_t *sources, size_t count,
                     uint32_t element_count);

static inline void adjacency_set_label(adjacency *a, size_t edge, uint32_t label) {
    if (a->wide_labels)
        a->wide_labels[edge] = label;
    else
        a->narrow_labels[edge] = (uint16_t)label;
}

static inline size_t batch_end(size_t from, size_t count) {
    return count - from > EDGE_BATCH ? from + EDGE_BATCH : count;
}

#endif
