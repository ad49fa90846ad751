/* Attractors. A few sweeps over the successors settle most models, with no need for predecessors;
 * what they leave goes to a worklist with counters, which keeps the time linear. */
#include "explicit/game.h"

#include "base/progress.h"

/* What sweeps may cost, in passes over the region: more if they can save reversing the edges. */
enum { PASSES = 1, PASSES_TO_AVOID_REVERSING = 4 };

/* A move is good if it leads to a position of the player. The owner of a position seeks good moves
 * if it is the player, and the others if not; this is the scan that finds them. */
static scan sought_by_owner(const game_move *m, attraction a, bool *is_blank) {
    bool is_top = a.counts_top_moves && m->rank == a.rank;
    bool marked_for = a.player != is_top;
    *is_blank = !m->to->has_won[marked_for];
    return (scan){m->rows, m->ahead, m->to->won[marked_for], is_top != (m->from->owner != a.player),
                  m->target_guard};
}

static uint32_t count_sought(game *g, const game_node *n, uint32_t element, attraction a) {
    uint32_t count = 0;
    for (size_t i = 0; i < n->moves.count; i++) {
        const game_move *m = n->moves.at[i];
        if (m->rank < a.rank || !passes(m->source_guard, element))
            continue;
        bool is_blank;
        scan s = sought_by_owner(m, a, &is_blank);
        if (!m->rows) {
            count += bits_has(s.target, element) != s.is_inverted;
            continue;
        }
        size_t last = s.side->offsets[element + 1];
        spend(g->x->v.ctx, last - s.side->offsets[element]);
        for (size_t e = s.side->offsets[element]; e < last; e++)
            count += rows_admit(m->rows, s.side, e) & passes(s.guard, s.side->targets[e]) &
                     (bits_has(s.target, s.side->targets[e]) != s.is_inverted);
    }
    return count;
}

static uint64_t with_sought_move(game *g, const game_move *m, uint32_t word, uint64_t asked,
                                 attraction a) {
    bool is_blank;
    scan s = sought_by_owner(m, a, &is_blank);
    if (is_blank && !s.is_inverted)
        return 0;
    if (m->source_guard)
        asked &= m->source_guard[word];
    if (!m->rows)
        return asked & (s.is_inverted ? ~s.target[word] : s.target[word]);
    bool asks_for_any_edge = is_blank && !s.guard;
    if (!m->is_backward && (asks_for_any_edge || m->rows->admits))
        asked &= rows_sources(g->x, m->rows)[word];
    return !asked || (asks_for_any_edge && !m->is_backward) ? asked
                                                            : scan_word(g->x, &s, word, asked);
}

static uint64_t attracted_members(game *g, batch b, attraction a) {
    const game_node *n = &g->nodes[b.node];
    uint64_t content = 0; /* where the owner has the moves that it needs */
    spend(g->x->v.ctx, 2 + n->moves.count);
    if (n->needed > 1) {
        for (uint64_t rest = b.members; rest; rest &= rest - 1)
            content |=
                count_sought(g, n, first_member(b.word, rest), a) >= n->needed ? rest & -rest : 0;
    } else {
        for (size_t i = 0; i < n->moves.count && content != b.members; i++)
            if (n->moves.at[i]->rank >= a.rank)
                content |= with_sought_move(g, n->moves.at[i], b.word, b.members & ~content, a);
    }
    return n->owner == a.player ? content : b.members & ~content;
}

static void drop_won(game *g, region *r, bool player) {
    size_t kept = 0;
    for (size_t i = 0; i < r->count; i++) {
        batch b = r->at[i];
        b.members &= ~g->nodes[b.node].won[player][b.word];
        r->at[kept] = b;
        kept += b.members != 0;
    }
    r->count = kept;
}

/* Each batch sees what the sweep has decided before it. Says whether it decided anything. */
static bool sweep_region(game *g, region *r, attraction a, bool is_reversed) {
    uint64_t decided = 0;
    for (size_t i = 0; i < r->count; i++) {
        batch b = r->at[is_reversed ? r->count - 1 - i : i];
        uint64_t attracted = attracted_members(g, b, a);
        award(&g->nodes[b.node], a.player, b.word, attracted);
        decided |= attracted;
    }
    if (decided)
        drop_won(g, r, a.player);
    return decided;
}

/* In one pass through the rows, since the worklist would visit them in no order. Only a position
 * that needs several more good moves gets a counter, so the others cost no cache miss. */
static void set_counters(game *g, batch b, attraction a) {
    game_node *n = &g->nodes[b.node];
    if (n->owner == a.player && n->needed == 1)
        return;
    for (uint64_t rest = b.members & n->waiting[b.word]; rest; rest &= rest - 1) {
        uint32_t element = first_member(b.word, rest);
        uint32_t sought = count_sought(g, n, element, a);
        uint32_t lacking = n->owner == a.player ? n->needed - sought : sought - n->needed + 1;
        if (lacking > 1) {
            counters_of(g, n)[element] = lacking - 1;
            bits_add(n->counted, element);
        }
    }
}

/* One more move of a waiting position has turned good. */
static void count_down(game *g, game_node *n, uint32_t element) {
    if (bits_has(n->counted, element)) {
        if (--n->counters[element] == 0)
            bits_remove(n->counted, element);
        return;
    }
    bits_remove(n->waiting, element);
    vec_push(g->memory, &g->queue, n->base | element);
}

static void pass_back(game *g, position p, attraction a) {
    game_node *n = node_at(g, p);
    uint32_t element = element_at(g, p);
    spend(g->x->v.ctx, 2 + n->arrivals.count);
    for (size_t i = 0; i < n->arrivals.count; i++) {
        const game_move *m = n->arrivals.at[i];
        if (m->rank < a.rank + a.counts_top_moves || !passes(m->target_guard, element))
            continue;
        const uint64_t *waiting = m->from->waiting;
        if (!m->rows) {
            if (bits_has(waiting, element) && passes(m->source_guard, element))
                count_down(g, m->from, element);
            continue;
        }
        const adjacency *side = m->rows->sides[!m->is_backward];
        if (!side)
            side = rows_side(g->x, m->rows, !m->is_backward);
        size_t last = side->offsets[element + 1];
        spend(g->x->v.ctx, last - side->offsets[element]);
        for (size_t e = side->offsets[element]; e < last; e++) {
            uint32_t source = side->targets[e];
            if (bits_has(waiting, source) && rows_admit(m->rows, side, e) &&
                passes(m->source_guard, source))
                count_down(g, m->from, source);
        }
    }
    award(n, a.player, element / 64, UINT64_C(1) << element % 64);
}

/* The rows of queued positions lie far apart, so they are fetched ahead of their turn. */
static void prefetch_rows(const game *g, size_t next) {
    enum { ROW_LEAD = 8, OFFSET_LEAD = 16 };
    const adjacency *side = &g->x->listed->backward;
    if (next + OFFSET_LEAD >= g->queue.count || !side->offsets)
        return;
    __builtin_prefetch(&side->offsets[element_at(g, g->queue.at[next + OFFSET_LEAD])]);
    uint32_t edge = side->offsets[element_at(g, g->queue.at[next + ROW_LEAD])];
    __builtin_prefetch(side->targets + edge);
    if (side->narrow_labels)
        __builtin_prefetch(side->narrow_labels + edge);
}

static void run_worklist(game *g, region *r, attraction a) {
    g->queue.count = 0;
    for (const batch *b = r->at; b < r->at + r->count; b++) {
        game_node *n = &g->nodes[b->node];
        uint64_t seeds = attracted_members(g, *b, a);
        n->waiting[b->word] |= b->members & ~seeds;
        for (; seeds; seeds &= seeds - 1)
            vec_push(g->memory, &g->queue, n->base | first_member(b->word, seeds));
    }
    for (size_t i = 0; i < r->count && g->queue.count; i++)
        set_counters(g, r->at[i], a);
    for (size_t next = 0; next < g->queue.count; next++) {
        prefetch_rows(g, next);
        pass_back(g, g->queue.at[next], a);
    }
    drop_won(g, r, a.player);
    for (const batch *b = r->at; b < r->at + r->count; b++) {
        game_node *n = &g->nodes[b->node];
        n->waiting[b->word] = 0;
        for (uint64_t *rest = &n->counted[b->word]; *rest; *rest &= *rest - 1)
            n->counters[first_member(b->word, *rest)] = 0;
    }
}

void attract(game *g, region *r, attraction a) {
    size_t budget =
        r->count * (g->x->listed->backward.offsets ? PASSES : PASSES_TO_AVOID_REVERSING);
    for (bool is_reversed = false; r->count > 0; is_reversed = !is_reversed) {
        if (r->count > budget) {
            run_worklist(g, r, a);
            return;
        }
        budget -= r->count;
        if (!sweep_region(g, r, a, is_reversed))
            return;
    }
}
