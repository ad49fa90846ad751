/* A linear arrangement of a hypergraph. Its cost stands for the width of the BDDs: each edge costs
 * its span, and each vertex the distance down to its last neighbour, for which a BDD must remember
 * it. A few starts are each improved by moving one vertex at a time, and the cheapest wins. */
#include "bdd/symbolic/order.h"

#include "base/progress.h"

#include <string.h>

enum { MAX_PINS = 2000000, STEPS_PER_START = 4000000, MAX_PASSES = 8, STARTS = 4, WIDE_EDGE = 12 };

static const double SPAN_WEIGHT = 0.1;
/* The order of declaration knows things that the cost does not. */
static const double WORTH_A_CHANGE = 0.8;

void hypergraph_add(hypergraph *g, index_vec *vertices) {
    vertices->count = indices_sort_unique(vertices->at, vertices->count);
    if (vertices->count > 1)
        names_add(&g->edges, (const char *)vertices->at, vertices->count * sizeof *vertices->at);
}

/* It costs `weight` for each position from its anchor, or else its first member, to its last. */
typedef struct net {
    index_vec members;
    uint32_t anchor;
    uint32_t first, last;
    double weight;
} net;

typedef struct arranger {
    pool *memory;
    uint32_t count;
    VEC(net) nets;
    size_t edge_count, pins; /* the edges are the first nets */
    index_vec *nets_of;
    uint32_t *order, *positions;
    uint64_t *stamps, clock; /* of each net */
} arranger;

static void add_net(arranger *a, index_vec members, uint32_t anchor, double weight) {
    spend(a->memory->ctx, members.count);
    for (size_t i = 0; i < members.count; i++)
        vec_push(a->memory, &a->nets_of[members.at[i]], (uint32_t)a->nets.count);
    vec_push(a->memory, &a->nets, (net){.members = members, .anchor = anchor, .weight = weight});
    a->pins += members.count;
}

static void add_nets(arranger *a, const hypergraph *g) {
    size_t squares = 0, wide_edges = 0;
    for (uint32_t e = 0; e < names_count(&g->edges); e++) {
        index_vec members = hypergraph_edge(g, e);
        add_net(a, members, NO_INDEX, SPAN_WEIGHT);
        squares += members.count * members.count;
        wide_edges += members.count > WIDE_EDGE;
    }
    a->edge_count = a->nets.count;
    uint32_t *seen_from = NEW_ARRAY(a->memory, uint32_t, a->count);
    for (uint32_t v = 0; v < a->count && squares < 16 * MAX_PINS && a->pins < MAX_PINS; v++) {
        index_vec neighbours = {0};
        for (size_t i = 0; i < a->nets_of[v].count && a->nets_of[v].at[i] < a->edge_count; i++) {
            index_vec members = a->nets.at[a->nets_of[v].at[i]].members;
            /* A lone condition on many, such as "all have voted", is cheap to remember. */
            if (members.count > WIDE_EDGE && members.count > 4 * wide_edges)
                continue;
            spend(a->memory->ctx, members.count);
            for (size_t j = 0; j < members.count; j++) {
                if (seen_from[members.at[j]] != v + 1)
                    vec_push(a->memory, &neighbours, members.at[j]);
                seen_from[members.at[j]] = v + 1;
            }
        }
        if (neighbours.count)
            add_net(a, neighbours, v, (g->widths[v] < 3 ? g->widths[v] : 3));
    }
    a->stamps = NEW_ARRAY(a->memory, uint64_t, a->nets.count);
}

/* Takes `order` as it is, and gives its cost. */
static double measure(arranger *a) {
    double cost = 0;
    spend(a->memory->ctx, a->pins + a->count);
    for (uint32_t i = 0; i < a->count; i++)
        a->positions[a->order[i]] = i;
    for (size_t e = 0; e < a->nets.count; e++) {
        net *n = &a->nets.at[e];
        n->first = a->count;
        n->last = 0;
        for (size_t i = 0; i < n->members.count; i++) {
            uint32_t at = a->positions[n->members.at[i]];
            n->first = at < n->first ? at : n->first;
            n->last = at > n->last ? at : n->last;
        }
        if (n->anchor != NO_INDEX)
            n->first = a->positions[n->anchor];
        cost += n->weight * (n->last - n->first);
    }
    return cost;
}

/* The change of cost in the nets of `v` as it moves one place, past a vertex whose nets have the
 * stamp `shared`. */
static double follow(arranger *a, uint32_t v, uint32_t to, uint64_t shared) {
    uint32_t from = a->positions[v];
    double change = 0;
    for (size_t i = 0; i < a->nets_of[v].count; i++) {
        net *n = &a->nets.at[a->nets_of[v].at[i]];
        bool is_alone = a->stamps[a->nets_of[v].at[i]] != shared;
        int before = (int)n->last - (int)n->first;
        if (n->anchor == NO_INDEX ? is_alone && n->first == from : n->anchor == v)
            n->first = to;
        if (is_alone && n->last == from)
            n->last = to;
        change += n->weight * ((int)n->last - (int)n->first - before);
    }
    a->positions[v] = to;
    a->order[to] = v;
    return change;
}

static double swap_down(arranger *a, uint32_t at) {
    uint32_t upper = a->order[at], lower = a->order[at + 1];
    uint64_t of_upper = ++a->clock, shared = ++a->clock;
    for (size_t i = 0; i < a->nets_of[upper].count; i++)
        a->stamps[a->nets_of[upper].at[i]] = of_upper;
    for (size_t i = 0; i < a->nets_of[lower].count; i++)
        if (a->stamps[a->nets_of[lower].at[i]] == of_upper)
            a->stamps[a->nets_of[lower].at[i]] = shared;
    spend(a->memory->ctx, a->nets_of[upper].count + a->nets_of[lower].count);
    return follow(a, upper, at + 1, shared) + follow(a, lower, at, shared);
}

/* Moves `v` to its best place within `reach`, and gives the change of cost. */
static double relocate(arranger *a, uint32_t v, uint32_t reach) {
    uint32_t start = a->positions[v], best = start;
    double change = 0, least = -1e-6;
    for (int pass = 0; pass < 2; pass++) {
        uint32_t goal = pass ? (a->count - 1 - start < reach ? a->count - 1 : start + reach)
                             : (start < reach ? 0 : start - reach);
        while (a->positions[v] != goal) {
            change += swap_down(a, a->positions[v] - !pass);
            if (change < least) {
                least = change;
                best = a->positions[v];
            }
        }
    }
    while (a->positions[v] != best)
        change += swap_down(a, a->positions[v] - 1);
    return change;
}

static double improve(arranger *a) {
    double cost = measure(a);
    size_t reach = STEPS_PER_START / (16 * a->pins + 1) + 1;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        double before = cost;
        for (uint32_t v = 0; v < a->count; v++)
            if (a->nets_of[v].count)
                cost += relocate(a, v, (uint32_t)reach);
        if (cost > 0.98 * before)
            break;
    }
    return cost;
}

/* From `start`, places next whichever neighbour is most tied to what is placed. */
static void grow(arranger *a, uint32_t start) {
    enum { MAX_NEIGHBOURS = 1000 }; /* past these, the time would be quadratic */
    double *pull = NEW_ARRAY(a->memory, double, a->count);
    bool *is_met = NEW_ARRAY(a->memory, bool, a->count);
    index_vec frontier = {0};
    for (uint32_t v = 0; v < a->count; v++)
        for (size_t i = 0; i < a->nets_of[v].count; i++)
            pull[v] -= a->nets_of[v].at[i] < a->edge_count ? 0.5 : 0;
    for (uint32_t placed = 0; placed < a->count; placed++) {
        for (; !frontier.count; start = (start + 1) % a->count) {
            if (!is_met[start])
                vec_push(a->memory, &frontier, start);
            is_met[start] = true;
        }
        size_t best = frontier.count > MAX_NEIGHBOURS ? frontier.count - MAX_NEIGHBOURS : 0;
        spend(a->memory->ctx, frontier.count - best);
        for (size_t i = best + 1; i < frontier.count; i++)
            if (pull[frontier.at[i]] >= pull[frontier.at[best]])
                best = i;
        uint32_t v = a->order[placed] = frontier.at[best];
        memmove(frontier.at + best, frontier.at + best + 1,
                (--frontier.count - best) * sizeof *frontier.at);
        for (size_t i = 0; i < a->nets_of[v].count && a->nets_of[v].at[i] < a->edge_count; i++) {
            index_vec members = a->nets.at[a->nets_of[v].at[i]].members;
            if (members.count > MAX_NEIGHBOURS)
                continue;
            spend(a->memory->ctx, members.count);
            for (size_t j = 0; j < members.count; j++) {
                pull[members.at[j]] += 1.0 / (double)(members.count - 1);
                if (!is_met[members.at[j]])
                    vec_push(a->memory, &frontier, members.at[j]);
                is_met[members.at[j]] = true;
            }
        }
    }
}

uint32_t *hypergraph_arrange(const hypergraph *g) {
    pool *p = g->memory;
    uint32_t count = g->vertex_count, *best = NEW_ARRAY(p, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        best[i] = i;
    if (!names_count(&g->edges))
        return best;
    arranger a = {.memory = p, .count = count, .nets_of = NEW_ARRAY(p, index_vec, count)};
    a.positions = NEW_ARRAY(p, uint32_t, count);
    a.order = (uint32_t *)(void *)pool_copy(p, best, count * sizeof *best);
    add_nets(&a, g);
    double least = measure(&a) * WORTH_A_CHANGE;
    for (int start = 0; start < STARTS; start++) {
        if (start)
            grow(&a, start == 1 ? 0 : a.order[count - 1]);
        double cost = improve(&a);
        if (cost < least) {
            least = cost * 0.97;
            memcpy(best, a.order, count * sizeof *best);
        }
    }
    return best;
}
