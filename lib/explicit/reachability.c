/* An index that says whether a path leads from one element to another. It labels the graph of the
 * strongly connected components with intervals, once along the edges and once against them. That
 * answers at once on a forest of either direction, and elsewhere it prunes a search. */
#include "explicit/automaton.h"
#include "explicit/game.h"

#include "base/progress.h"

#include <sys/param.h>

typedef struct label {
    uint32_t number, descendants; /* in the preorder of a spanning forest, and below it there */
    uint32_t least, greatest;     /* of the numbers of all that it reaches */
} label;

struct reachability {
    const uint32_t *as_source, *as_target; /* each element's component */
    adjacency edges;                       /* between components, always to a lesser one */
    label *labels[2];
    uint64_t *visited_in, search;
    index_vec pending;
};

/* The components in an order that the edges follow. */
typedef struct dag {
    gmc_context *ctx;
    const adjacency *edges;
    uint32_t count;
    bool is_ascending;
} dag;

static uint32_t in_order(const dag *d, uint32_t index) {
    uint32_t c = d->is_ascending ? index : d->count - 1 - index;
    spend(d->ctx, 1 + d->edges->offsets[c + 1] - d->edges->offsets[c]);
    return c;
}

/* The last edge of a longest path, so that the forest implies as much as it can. A root's parent
 * is `count`. */
static uint32_t *choose_parents(const dag *d, pool *p) {
    uint32_t *parents = NEW_ARRAY(p, uint32_t, d->count);
    uint32_t *depths = NEW_ARRAY(p, uint32_t, d->count);
    for (uint32_t i = 0; i < d->count; i++) {
        uint32_t c = in_order(d, i);
        if (!depths[c])
            parents[c] = d->count;
        for (size_t e = d->edges->offsets[c]; e < d->edges->offsets[c + 1]; e++) {
            uint32_t next = d->edges->targets[e];
            if (depths[next] <= depths[c]) {
                depths[next] = depths[c] + 1;
                parents[next] = c;
            }
        }
    }
    return parents;
}

static label *make_labels(const dag *d, pool *kept, pool *work) {
    label *labels = NEW_ARRAY(kept, label, (size_t)d->count + 1);
    const uint32_t *parents = choose_parents(d, work);
    for (uint32_t i = d->count; i-- > 0;) {
        uint32_t c = in_order(d, i);
        labels[parents[c]].descendants += labels[c].descendants + 1;
    }
    /* Until the last pass, `greatest` is the last number that the component has given out. */
    for (uint32_t i = 0; i < d->count; i++) {
        uint32_t c = in_order(d, i);
        label *parent = &labels[parents[c]];
        labels[c].number = labels[c].least = labels[c].greatest = parent->greatest + 1;
        parent->greatest += labels[c].descendants + 1;
    }
    for (uint32_t i = d->count; i-- > 0;) {
        uint32_t c = in_order(d, i);
        for (size_t e = d->edges->offsets[c]; e < d->edges->offsets[c + 1]; e++) {
            labels[c].least = MIN(labels[c].least, labels[d->edges->targets[e]].least);
            labels[c].greatest = MAX(labels[c].greatest, labels[d->edges->targets[e]].greatest);
        }
    }
    return labels;
}

static const uint32_t *components_of(const game *g, uint32_t node) {
    return (uint32_t *)pool_copy(g->x->v.memory, g->nodes[node].counters,
                                 g->x->size * sizeof(uint32_t));
}

static reachability *index_game(game *g, uint32_t end) {
    pool *kept = g->x->v.memory;
    reachability *r = NEW(kept, reachability);
    uint32_t count = condense(g, kept, &r->edges);
    r->as_source = components_of(g, 0);
    r->as_target = end ? components_of(g, end) : r->as_source;
    adjacency reversed = adjacency_reverse(g->memory, &r->edges, count);
    r->labels[0] = make_labels(&(dag){kept->ctx, &r->edges, count, false}, kept, g->memory);
    r->labels[1] = make_labels(&(dag){kept->ctx, &reversed, count, true}, kept, g->memory);
    r->visited_in = NEW_ARRAY(kept, uint64_t, count);
    return r;
}

reachability *reachability_new(explicit_engine *x, term *relation) {
    pool *work = pool_child(x->v.memory);
    automaton paths;
    uint32_t end = automaton_build(&paths, x, work, relation, true);
    bool can_move = true;
    for (const move *m = paths.moves.at; m < paths.moves.at + paths.moves.count; m++)
        can_move = can_move && (!m->relation || x->v.ops->can_move(&x->v, m->relation, 1));
    game g;
    reachability *r = can_move && game_open(&g, x, &paths, work) ? index_game(&g, end) : NULL;
    pool_destroy(work);
    return r;
}

static bool is_ancestor(label above, label below) {
    return below.number - above.number <= above.descendants;
}

static bool covers(label above, label below) {
    return above.least <= below.least && below.greatest <= above.greatest;
}

static bool surely_reaches(const reachability *r, uint32_t from, uint32_t to) {
    return is_ancestor(r->labels[0][from], r->labels[0][to]) ||
           is_ancestor(r->labels[1][to], r->labels[1][from]);
}

static bool may_reach(const reachability *r, uint32_t from, uint32_t to) {
    return from >= to && covers(r->labels[0][from], r->labels[0][to]) &&
           covers(r->labels[1][to], r->labels[1][from]);
}

bool reachability_has(explicit_engine *x, reachability *r, uint32_t from, uint32_t to) {
    uint32_t goal = r->as_target[to];
    r->search++;
    r->pending.count = 0;
    vec_push(x->v.memory, &r->pending, r->as_source[from]);
    while (r->pending.count) {
        uint32_t c = vec_pop(&r->pending);
        if (r->visited_in[c] == r->search || !may_reach(r, c, goal))
            continue;
        if (surely_reaches(r, c, goal))
            return true;
        r->visited_in[c] = r->search;
        spend(x->v.ctx, 2 * (size_t)(r->edges.offsets[c + 1] - r->edges.offsets[c]));
        for (size_t e = r->edges.offsets[c]; e < r->edges.offsets[c + 1]; e++)
            vec_push(x->v.memory, &r->pending, r->edges.targets[e]);
    }
    return false;
}
