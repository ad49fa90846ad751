/* General pages as wires: a disjunction over the places of their nodes. */
#include "explore/search/gates/engine.h"

#include "base/progress.h"
#include "base/stack.h"

/* The elements that a draft's nodes have so far, the newest first. */
typedef struct placement {
    const struct placement *older;
    const term *node;
    uint32_t element;
} placement;

static uint32_t element_at(const placement *p, const term *node) {
    while (p && p->node != node)
        p = p->older;
    return p ? p->element : NO_INDEX;
}

static const term *unplaced_node(const term *arc, const placement *placed) {
    for (uint32_t i = 0; i < arc->count; i++)
        if (arc->operands[i]->kind == GMC_EXPR_NODE &&
            element_at(placed, arc->operands[i]) == NO_INDEX)
            return arc->operands[i];
    return NULL;
}

static const listed_relation *relation_of(const gate_engine *g, const term *arc) {
    return &g->v.model->listed->relations[arc->operands[0]->e->number];
}

/* The numbers of the frame's tuples that have the element at that operand of the arc. */
static const index_vec *tuples_with(gate_engine *g, const term *arc, uint32_t operand,
                                    uint32_t element) {
    const listed_relation *r = relation_of(g, arc);
    index_vec *lists = (index_vec *)map_find(&g->tuples_by_place, (uintptr_t)r, operand);
    if (!lists) {
        lists = NEW_ARRAY(g->v.memory, index_vec, g->size);
        for (size_t i = 0; i < r->tuple_count; i++, spend(g->v.ctx, 2))
            vec_push(g->v.memory, &lists[r->tuples[i * (arc->count - 1) + operand - 1]],
                     (uint32_t)i);
        map_store(&g->tuples_by_place, (uintptr_t)r, operand, (uintptr_t)lists);
    }
    return &lists[element];
}

/* Appends what the frame's tuples that suit the placed nodes have for `node`, perhaps repeatedly.
 * False if the arc has no placed node. */
static bool match_tuples(gate_engine *g, const term *arc, const placement *placed, const term *node,
                         index_vec *elements) {
    const index_vec *fewest = NULL;
    for (uint32_t i = 1; i < arc->count; i++) {
        uint32_t element = element_at(placed, arc->operands[i]);
        const index_vec *with = element == NO_INDEX ? NULL : tuples_with(g, arc, i, element);
        if (with && (!fewest || with->count < fewest->count))
            fewest = with;
    }
    for (size_t k = 0; fewest && k < fewest->count; k++) {
        const uint32_t *tuple =
            relation_of(g, arc)->tuples + (size_t)fewest->at[k] * (arc->count - 1);
        uint32_t own = NO_INDEX;
        bool suits = true;
        spend(g->v.ctx, arc->count);
        for (uint32_t i = 1; i < arc->count; i++) {
            uint32_t element = element_at(placed, arc->operands[i]);
            suits &= element == NO_INDEX || element == tuple[i - 1];
            own = arc->operands[i] == node ? tuple[i - 1] : own;
        }
        if (suits)
            vec_push(g->v.memory, elements, own);
    }
    return fewest;
}

static wire tuple_wire(gate_engine *g, const term *arc, const placement *placed) {
    if (g->plan->q->frame) {
        index_vec matches = {0};
        match_tuples(g, arc, placed, arc->operands[1], &matches);
        wire is_tuple = matches.count > 0;
        vec_release(g->v.memory, &matches);
        return is_tuple;
    }
    unknown u = {false, (uint32_t)arc->operands[0]->e->number, 0};
    for (uint32_t i = 1; i < arc->count; i++)
        u.cell = u.cell * g->size + element_at(placed, arc->operands[i]);
    return leaf_of(g, u);
}

/* All the arc's nodes are placed. */
static wire arc_wire(gate_engine *g, term *arc, const placement *placed) {
    if (arc->kind == GMC_EXPR_ARC_TUPLE)
        return tuple_wire(g, arc, placed);
    uint32_t from = element_at(placed, arc->operands[0]);
    return arc->kind == GMC_EXPR_ARC_IN
               ? operand_wire(g, arc, 1, from)
               : pair_wire(g, arc->operands[1], from, element_at(placed, arc->operands[2]));
}

/* The node to place next, and its `places`. One that an arc ties to a placed node has fewer. */
static const term *next_node(gate_engine *g, term *whole, uint32_t next, const placement *placed,
                             index_vec *places) {
    for (uint32_t i = next; g->plan->q->frame && i < whole->count; i++) {
        term *arc = whole->operands[i];
        const term *node = unplaced_node(arc, placed);
        if (node && arc->kind == GMC_EXPR_ARC_TUPLE && match_tuples(g, arc, placed, node, places)) {
            places->count = indices_sort_unique(places->at, places->count);
            return node;
        }
        if (!node || arc->kind != GMC_EXPR_ARC_STEP)
            continue;
        bool is_backward = node == arc->operands[0];
        uint32_t other = element_at(placed, arc->operands[is_backward ? 2 : 0]);
        if (other != NO_INDEX) {
            row_of(g, arc->operands[1], is_backward, other, places);
            return node;
        }
    }
    for (uint32_t element = 0; element < g->size; element++)
        vec_push(g->v.memory, places, element);
    return unplaced_node(whole->operands[next], placed);
}

DEEPER4(wire, has_solution, gate_engine *, term *, uint32_t, const placement *)

static wire has_placement(gate_engine *g, term *whole, uint32_t next, const placement *placed) {
    index_vec places = {0};
    const term *node = next_node(g, whole, next, placed, &places);
    wire some = WIRE_FALSE;
    for (size_t i = 0; i < places.count && some != WIRE_TRUE; i++)
        some = wire_or(g->gates, some,
                       has_solution(g, whole, next, &(placement){placed, node, places.at[i]}));
    vec_release(g->v.memory, &places);
    return some;
}

/* Of the arcs of `whole` from operand `next` on. Each `no` waits until the nodes are placed. */
static wire has_solution(gate_engine *g, term *whole, uint32_t next, const placement *placed) {
    if (stack_is_low(g->v.ctx))
        return has_solution_deeper(g->v.ctx, g, whole, next, placed);
    wire all = WIRE_TRUE;
    spend(g->v.ctx, whole->count);
    for (; next < whole->count && all != WIRE_FALSE; next++) {
        term *arc = whole->operands[next];
        if (unplaced_node(arc, placed))
            return wire_and(g->gates, all, has_placement(g, whole, next, placed));
        if (arc->kind != GMC_EXPR_ARC_NO)
            all = wire_and(g->gates, all, arc_wire(g, arc, placed));
    }
    for (uint32_t i = 0; i < whole->count; i++)
        if (whole->operands[i]->kind == GMC_EXPR_ARC_NO && all != WIRE_FALSE)
            all = wire_and(g->gates, all, wire_not(has_solution(g, whole->operands[i], 0, placed)));
    return all;
}

wire draft_wire(gate_engine *g, term *draft, uint32_t element) {
    return has_solution(g, draft, 1, &(placement){NULL, draft->operands[0], element});
}
