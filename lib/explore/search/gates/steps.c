/* Follow-pages and counts as wires. */
#include "explore/search/gates/engine.h"

#include "base/progress.h"

uint32_t leader_of(gate_engine *g, term *relation, uint32_t element) {
    if (relation->kind != EXPR_CLASSES)
        return element;
    return expr_index_count(relation->e)
               ? class_leaders(&g->frame, fixed_term(g, relation))[element]
               : 0;
}

/* Disjunctions over the halves of the elements, their halves and so on. Long rows and complements
 * then share their gates. */
typedef struct halving {
    gate_engine *g;
    const set *target;
    wire *wholes; /* of each range, plus one, at the index of its middle */
} halving;

typedef struct range {
    uint32_t first, end;
} range;

static uint32_t middle_of(range r) {
    return r.first + (r.end - r.first) / 2;
}

static wire some_in_range(halving *h, range r) {
    if (r.end - r.first == 1)
        return wire_at(h->target, r.first);
    uint32_t middle = middle_of(r);
    if (!h->wholes[middle]) {
        wire low = some_in_range(h, (range){r.first, middle});
        h->wholes[middle] = 1 + wire_or(h->g->gates, low, some_in_range(h, (range){middle, r.end}));
    }
    return h->wholes[middle] - 1;
}

/* Over the listed elements of the range, or over its others. It reorders the list. */
static wire some_listed(halving *h, range r, uint32_t *list, size_t count, bool of_others) {
    if (count == 0 || count == r.end - r.first)
        return (count == 0) == of_others ? some_in_range(h, r) : WIRE_FALSE;
    if (count == 1 && !of_others)
        return wire_at(h->target, *list);
    uint32_t middle = middle_of(r);
    size_t below = 0;
    spend(h->g->v.ctx, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t element = list[i];
        list[i] = list[below];
        list[below] = element;
        below += element < middle;
    }
    wire low = some_listed(h, (range){r.first, middle}, list, below, of_others);
    return wire_or(h->g->gates, low,
                   some_listed(h, (range){middle, r.end}, list + below, count - below, of_others));
}

static wire some_unknown_step(gate_engine *g, term *relation, const set *target, uint32_t from,
                              const index_vec *row) {
    wire some = WIRE_FALSE;
    for (size_t i = 0; i < row->count; i++)
        some = wire_or(g->gates, some,
                       wire_and(g->gates, row_wire(g, relation, from, row->at[i]),
                                wire_at(target, row->at[i])));
    return some;
}

set *follow_wires(gate_engine *g, term *relation, set *target) {
    pool *p = g->v.memory;
    bool is_fixed = fixed_term(g, relation);
    bool of_others = is_fixed && relation->kind == GMC_EXPR_NEGATION;
    halving h = {g, target, NEW_ARRAY(p, wire, g->size)};
    set *result = wires_new(g, g->size);
    index_vec row = {0};
    for (uint32_t x = 0; x < g->size; x++) {
        uint32_t leader = leader_of(g, relation, x);
        if (leader == x)
            row_of(g, of_others ? relation->operands[0] : relation, false, x, &row);
        result->words[x] = leader != x ? result->words[leader]
                           : is_fixed
                               ? some_listed(&h, (range){0, g->size}, row.at, row.count, of_others)
                               : some_unknown_step(g, relation, target, x, &row);
    }
    vec_release(p, &row);
    pool_release(p, h.wholes, g->size * sizeof *h.wholes);
    set_unref(&g->v, target);
    return result;
}

static wire has_enough(gate_engine *g, term *atleast, uint32_t from, const index_vec *row) {
    uint64_t needed = (uint64_t)atleast->operands[0]->e->number;
    if (needed > row->count)
        return WIRE_FALSE;
    set *counts = wires_new(g, (uint32_t)needed + 1); /* whether there are at least so many */
    counts->words[0] = WIRE_TRUE;
    for (size_t i = 0; i < row->count; i++) {
        wire is_step = row_wire(g, atleast->operands[1], from, row->at[i]);
        wire counts_it = wire_and(g->gates, is_step, operand_wire(g, atleast, 2, row->at[i]));
        spend(g->v.ctx, needed);
        for (uint32_t k = (uint32_t)needed; k > 0; k--)
            counts->words[k] = wire_or(g->gates, wire_at(counts, k),
                                       wire_and(g->gates, wire_at(counts, k - 1), counts_it));
    }
    wire enough = wire_at(counts, (uint32_t)needed);
    set_unref(&g->v, counts);
    return enough;
}

set *atleast_wires(gate_engine *g, term *atleast) {
    set *result = wires_new(g, g->size);
    index_vec row = {0};
    for (uint32_t x = 0; x < g->size; x++) {
        uint32_t leader = leader_of(g, atleast->operands[1], x);
        if (leader == x)
            row_of(g, atleast->operands[1], false, x, &row);
        result->words[x] = leader == x ? has_enough(g, atleast, x, &row) : result->words[leader];
    }
    vec_release(g->v.memory, &row);
    return result;
}
