/* A system of equations as a parity game between Truth (player 1) and Falsity (player 0). A
 * position is an equation with an element; its moves are read off the model's rows as needed. */
#ifndef GMC_EXPLICIT_GAME_H
#define GMC_EXPLICIT_GAME_H

#include "explicit/explicit.h"

typedef uint32_t position; /* the equation in the high bits */

typedef struct game_move {
    struct game_node *from, *to;
    rows *rows;       /* NULL to stay at the element */
    bool is_backward; /* against the rows */
    const adjacency *ahead;
    const uint64_t *source_guard, *target_guard;
    uint32_t rank;
} game_move;

typedef struct game_node {
    bool owner;
    uint32_t needed; /* by the owner, of its moves */
    position base;
    VEC(game_move *) moves, arrivals;
    uint64_t *won[2];            /* by each player; a position in neither is open */
    bool has_won[2];             /* false only if `won` is empty */
    uint64_t *waiting, *counted; /* for the worklist; empty between uses */
    uint32_t *counters;          /* zero between uses; NULL until the first */
} game_node;

typedef struct game {
    explicit_engine *x;
    pool *memory;
    game_node *nodes;
    uint32_t node_count;
    unsigned shift;    /* the bits of a position that hold its element */
    bool first_player; /* wins a play on which rank 0 recurs */
    uint32_t last_rank;
    index_vec queue;
} game;

/* Up to 64 positions of one equation, whose elements share a word of a bit set. */
typedef struct batch {
    uint64_t members;
    uint32_t word, node;
} batch;

/* Open positions. Attractors drop what they decide, and keep the order of the rest. */
typedef struct region {
    batch *at;
    size_t count;
} region;

static inline void award(game_node *n, bool player, uint32_t word, uint64_t members) {
    n->won[player][word] |= members;
    n->has_won[player] |= members != 0;
}

static inline game_node *node_at(const game *g, position p) {
    return &g->nodes[(uint64_t)p >> g->shift];
}

static inline uint32_t element_at(const game *g, position p) {
    return p & (uint32_t)((UINT64_C(1) << g->shift) - 1);
}

static inline bool is_open(const game_node *n, uint32_t element) {
    return !bits_has(n->won[0], element) && !bits_has(n->won[1], element);
}

static inline bool passes(const uint64_t *guard, uint32_t element) {
    return !guard || bits_has(guard, element);
}

static inline uint32_t *counters_of(game *g, game_node *n) {
    if (!n->counters)
        n->counters = NEW_ARRAY(g->memory, uint32_t, g->x->size);
    return n->counters;
}

/* False if the system is no game that fits. */
bool game_open(game *g, explicit_engine *x, const struct equations *system, pool *memory);
region open_positions(game *g);

typedef struct attraction {
    bool player;
    uint32_t rank;         /* moves of a lesser rank are gone */
    bool counts_top_moves; /* a move of that very rank wins, unless it leads to a lost position */
} attraction;

/* Gives the player what it can force into its own positions, in time linear in the region. */
void attract(game *g, region *r, attraction a);

/* Lists the region's positions by strongly connected components, each after all that it leads to,
 * and where each component ends. */
void find_components(game *g, region r, uint32_t rank, index_vec *positions, index_vec *ends);

/* The graph of the components of all open positions, in that order, and their number. It leaves
 * each position's component in its counter. */
uint32_t condense(game *g, pool *memory, adjacency *edges);
/* Decides the whole region. */
void solve_region(game *g, region r, uint32_t rank);

#endif
