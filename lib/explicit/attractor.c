/* Attractors. A few sweeps over the successors settle most models, with no need for predecessors;
 * what they leave goes to counters and a worklist, which keeps the time linear. */
#include "explicit/game.h"

#include "base/progress.h"

/* What a sweep may cost in all, in passes over the region. */
enum { SWEEP_BUDGET = 3 };

typedef struct tally {
    uint32_t good, bad; /* moves that lead to the player's positions, and the others */
} tally;

/* Counts until there are `enough` good moves or, if `stops_at_bad`, bad ones. */
static inline __attribute__((always_inline)) tally count_moves(game *g, const game_node *n,
                                                               uint32_t element, attraction a,
                                                               bool stops_at_bad, uint32_t enough) {
    uint32_t sought = 0;
    uint32_t seen = 0;
    for (size_t i = 0; i < n->moves.count && sought < enough; i++) {
        const game_move *m = n->moves.at[i];
        if (m->rank < a.rank || !passes(m->source_guard, element))
            continue;
        bool is_top = a.counts_top_moves && m->rank == a.rank;
        const uint64_t *marks_of_targets = m->to->won[a.player != is_top];
        bool skipped = is_top != stops_at_bad;
        if (!m->rows) {
            seen++;
            sought += bits_has(marks_of_targets, element) != skipped;
            continue;
        }
        const adjacency *side = m->ahead;
        size_t last = side->offsets[element + 1];
        g->x->v.ctx->fuel -= (int64_t)(last - side->offsets[element]);
        for (size_t e = side->offsets[element]; e < last && sought < enough; e++) {
            uint32_t target = side->targets[e];
            bool exists = rows_admit(m->rows, side, e) & passes(m->target_guard, target);
            seen += exists;
            sought += exists & (bits_has(marks_of_targets, target) != skipped);
        }
    }
    return stops_at_bad ? (tally){seen - sought, sought} : (tally){sought, seen - sought};
}

static inline bool is_attracted(game *g, const game_node *n, uint32_t element, attraction a) {
    if (n->owner == a.player)
        return count_moves(g, n, element, a, false, n->needed).good >= n->needed;
    return count_moves(g, n, element, a, true, n->needed).bad < n->needed;
}

/* How many more of the position's moves must turn good. */
static uint32_t shortfall(game *g, const game_node *n, uint32_t element, attraction a) {
    bool is_owner = n->owner == a.player;
    tally t = count_moves(g, n, element, a, !is_owner, is_owner ? n->needed : UINT32_MAX);
    if (is_owner)
        return n->needed - t.good;
    return t.bad < n->needed ? 0 : t.bad - n->needed + 1;
}

static void drop_won(game *g, region *r, bool player) {
    size_t kept = 0;
    for (size_t i = 0; i < r->count; i++) {
        position p = r->at[i];
        r->at[kept] = p;
        kept += !bits_has(node_at(g, p)->won[player], element_at(g, p));
    }
    r->count = kept;
}

/* Each position sees what the sweep has decided before it. */
static void sweep_region(game *g, region *r, attraction a, bool is_reversed) {
    for (size_t i = 0; i < r->count; i++) {
        position p = r->at[is_reversed ? r->count - 1 - i : i];
        game_node *n = node_at(g, p);
        spend(g->x->v.ctx, 2);
        if (is_attracted(g, n, element_at(g, p), a))
            bits_add(n->won[a.player], element_at(g, p));
    }
    drop_won(g, r, a.player);
}

/* A counter is zero outside the region, so other positions are passed over. */
static inline void count_down(game *g, const game_move *m, uint32_t element) {
    uint32_t *counter = &m->from->counters[element];
    if (*counter && passes(m->source_guard, element) && --*counter == 0)
        g->queue.at[g->queue.count++] = m->from->base | element;
}

static void pass_back(game *g, position p, attraction a) {
    game_node *n = node_at(g, p);
    uint32_t element = element_at(g, p);
    bits_add(n->won[a.player], element);
    for (size_t i = 0; i < n->arrivals.count; i++) {
        const game_move *m = n->arrivals.at[i];
        if (m->rank < a.rank + a.counts_top_moves || !passes(m->target_guard, element))
            continue;
        if (!m->rows) {
            count_down(g, m, element);
            continue;
        }
        const adjacency *side = m->rows->sides[!m->is_backward];
        if (!side)
            side = rows_side(g->x, m->rows, !m->is_backward);
        size_t last = side->offsets[element + 1];
        spend(g->x->v.ctx, 2 + last - side->offsets[element]);
        for (size_t e = side->offsets[element]; e < last; e++)
            if (rows_admit(m->rows, side, e))
                count_down(g, m, side->targets[e]);
    }
}

static void run_worklist(game *g, region *r, attraction a) {
    game_need_counters(g);
    g->queue.count = 0;
    vec_reserve(g->memory, &g->queue, r->count);
    for (size_t i = 0; i < r->count; i++) {
        game_node *n = node_at(g, r->at[i]);
        uint32_t element = element_at(g, r->at[i]);
        spend(g->x->v.ctx, 2);
        n->counters[element] = shortfall(g, n, element, a);
        if (n->counters[element] == 0)
            g->queue.at[g->queue.count++] = r->at[i];
    }
    for (size_t next = 0; next < g->queue.count; next++)
        pass_back(g, g->queue.at[next], a);
    drop_won(g, r, a.player);
    for (size_t i = 0; i < r->count; i++)
        node_at(g, r->at[i])->counters[element_at(g, r->at[i])] = 0;
}

void attract(game *g, region *r, attraction a) {
    size_t budget = SWEEP_BUDGET * r->count;
    for (bool is_reversed = false; r->count > 0; is_reversed = !is_reversed) {
        size_t before = r->count;
        if (before > budget) {
            run_worklist(g, r, a);
            return;
        }
        budget -= before;
        sweep_region(g, r, a, is_reversed);
        if (r->count == before)
            return;
    }
}
