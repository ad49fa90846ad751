/* A variable order from a model's structure. */
#ifndef GMC_BDD_ORDER_H
#define GMC_BDD_ORDER_H

#include "bdd/symbolic/events.h"

/* All the model's bits, from the top. `events` are those of all its relations. */
index_vec order_bits(splitter *s, const event_vec *events, bool is_reversed, pool *p);
/* A number for each bit. Sifting keeps neighbours with one number together. */
uint32_t *order_blocks(symbolic *model, bool keeps_variables, pool *p);

/* arrange.c */

/* Vertices in groups that should each lie close together. */
typedef struct hypergraph {
    pool *memory;
    uint32_t vertex_count;
    uint32_t *widths; /* of each vertex, in bits */
    names edges;      /* each is its vertices, ascending */
} hypergraph;

void hypergraph_add(hypergraph *g, index_vec *vertices);
static inline index_vec hypergraph_edge(const hypergraph *g, uint32_t edge) {
    return (index_vec){(uint32_t *)(void *)names_at(&g->edges, edge),
                       g->edges.entries.at[edge].size / sizeof(uint32_t), 0};
}

/* The vertices from the top. The order 0, 1, 2 and so on is kept unless another is much better. */
uint32_t *hypergraph_arrange(const hypergraph *g);

#endif
