#include "explore/search/gate_engine.h"

#include "base/progress.h"
#include "base/stack.h"
#include "model/listed/listed.h"

static gate_engine *engine_of(evaluator *v) {
    return (gate_engine *)v;
}

static uintptr_t name_key(bool is_letter, uint64_t name) {
    return (uintptr_t)(is_letter ? ~name : name);
}

void gate_engine_set_leaf(gate_engine *g, unknown u, wire w) {
    spend(g->v.ctx, 2);
    map_store(&g->leaves, name_key(u.is_letter, u.name), u.cell, w);
}

wire gate_engine_leaf(const gate_engine *g, bool is_letter, uint64_t name, uint32_t cell) {
    return (wire)map_find(&g->leaves, name_key(is_letter, name), cell);
}

static size_t bytes_of(uint32_t cells) {
    return sizeof(set) + cells * sizeof(uint64_t);
}

/* All false. Its `slot` is its number of wires. */
static set *value_new(gate_engine *g, uint32_t cells) {
    spend(g->v.ctx, cells);
    set *a = pool_alloc(g->v.memory, 1, bytes_of(cells));
    a->refs = 1;
    a->slot = cells;
    return a;
}

static wire at(const set *a, uint32_t cell) {
    return (wire)a->words[cell];
}

static void dispose(evaluator *v, set *a) {
    pool_release(v->memory, a, bytes_of(a->slot));
}

static set *constant(evaluator *v, bool is_full) {
    set *a = value_new(engine_of(v), engine_of(v)->size);
    for (uint32_t x = 0; x < a->slot; x++)
        a->words[x] = is_full ? WIRE_TRUE : WIRE_FALSE;
    return a;
}

static set *atom(evaluator *v, term *t) {
    set *a = constant(v, true);
    for (uint32_t x = 0; x < a->slot; x++)
        if (t->kind == EXPR_ATOM)
            a->words[x] = gate_engine_leaf(engine_of(v), true, (uint64_t)t->e->number, x);
        else if (t->kind != EXPR_UNIVERSE && x >= v->model->listed->state_count)
            a->words[x] = WIRE_FALSE;
    return a;
}

static set *complement(evaluator *v, set *a) {
    set *result = value_new(engine_of(v), a->slot);
    for (uint32_t i = 0; i < a->slot; i++)
        result->words[i] = wire_not(at(a, i));
    set_unref(v, a);
    return result;
}

static set *combine(evaluator *v, combination how, set *a, set *b) {
    gate_engine *g = engine_of(v);
    set *result = value_new(g, a->slot);
    for (uint32_t i = 0; i < a->slot; i++)
        result->words[i] = how == SET_OR
                               ? wire_or(g->gates, at(a, i), at(b, i))
                               : wire_and(g->gates, at(a, i), at(b, i) ^ (how != SET_AND));
    set_unref(v, a);
    set_unref(v, b);
    return result;
}

/* These two say yes only if the wires show it. That loses short cuts, and finish() ends fixpoints.
 */

static bool is_subset(evaluator *v, set *a, set *b) {
    (void)v;
    for (uint32_t i = 0; i < a->slot; i++)
        if (at(a, i) != WIRE_FALSE && (!b || at(a, i) != at(b, i)))
            return false;
    return true;
}

static bool is_empty(evaluator *v, set *a) {
    return is_subset(v, a, NULL);
}

static set *next_round(evaluator *v, term *fixpoint, set *value) {
    binding outer = bind_variable(v, fixpoint->operands[0], value);
    set *next = value_of(v, fixpoint->operands[1]);
    restore_variable(v, fixpoint->operands[0], outer);
    return next;
}

/* Each round that changes anything settles another element. That one more changes nothing is a
 * pigeonhole argument, which the solver is slow to find, so it is told. */
static bool finish(evaluator *v, term *fixpoint, set **value) {
    gate_engine *g = engine_of(v);
    set_unref(v, *value);
    *value = constant(v, fixpoint->kind == GMC_EXPR_NU);
    for (uint32_t round = 0; round < g->size; round++)
        *value = next_round(v, fixpoint, *value);
    set *again = next_round(v, fixpoint, set_ref(*value));
    for (uint32_t x = 0; x < g->size; x++)
        g->lemmas = wire_and(g->gates, g->lemmas, wire_iff(g->gates, at(*value, x), at(again, x)));
    set_unref(v, again);
    return true;
}

static bool can_move(evaluator *v, term *relation, uint32_t needed) {
    (void)v;
    (void)relation;
    (void)needed;
    return false;
}

static set *solve(evaluator *v, const struct equations *system) {
    (void)v;
    (void)system;
    return NULL;
}

/* The product of a relation with a set, or with another relation. It consumes both. */
static set *multiply(gate_engine *g, set *pairs, set *right) {
    uint32_t n = g->size, width = right->slot / n;
    set *result = value_new(g, right->slot);
    for (uint32_t cell = 0; cell < right->slot; cell++, spend(g->v.ctx, n))
        for (uint32_t y = 0; y < n; y++)
            result->words[cell] = wire_or(g->gates, at(result, cell),
                                          wire_and(g->gates, at(pairs, cell / width * n + y),
                                                   at(right, y * width + cell % width)));
    set_unref(&g->v, pairs);
    set_unref(&g->v, right);
    return result;
}

static set *follow(evaluator *v, term *relation, set *a, set *b) {
    set *pairs = value_of(v, relation);
    return multiply(engine_of(v), pairs, set_and(v, a, b));
}

static wire operand_wire(gate_engine *g, term *t, uint32_t index, uint32_t cell) {
    return at(peek_value(&g->v, t->operands[index]), cell);
}

static wire edge_wire(gate_engine *g, const expr *labels, uint32_t cell) {
    wire some = WIRE_FALSE;
    for (uint32_t i = 0; i < g->v.model->relation_infos.count; i++)
        if (g->v.model->relation_infos.at[i].arity == 2 && labels_contain(labels, i))
            some = wire_or(g->gates, some, gate_engine_leaf(g, false, i, cell));
    return some;
}

static wire pair_wire(gate_engine *g, term *r, uint32_t x, uint32_t y) {
    switch (r->kind) {
    case EXPR_EDGES: return edge_wire(g, r->e, x * g->size + y);
    case EXPR_CLASSES: return WIRE_TRUE; /* of no relations, since the blank model has no classes */
    case GMC_EXPR_IDENTITY: return x == y;
    case GMC_EXPR_TEST: return x == y ? operand_wire(g, r, 0, x) : WIRE_FALSE;
    case GMC_EXPR_CONVERSE: return operand_wire(g, r, 0, y * g->size + x);
    case GMC_EXPR_NEGATION: return wire_not(operand_wire(g, r, 0, x * g->size + y));
    case GMC_EXPR_STAR: return x == y ? WIRE_TRUE : operand_wire(g, r, 0, x * g->size + y);
    default: {
        wire flip = r->kind != GMC_EXPR_MEET, all = WIRE_TRUE;
        for (uint32_t i = 0; i < r->count; i++)
            all = wire_and(g->gates, all, operand_wire(g, r, i, x * g->size + y) ^ flip);
        return all ^ flip;
    }
    }
}

static set *relation_value(gate_engine *g, term *r) {
    if (r->kind == GMC_EXPR_COMPOSE) {
        set *first = value_of(&g->v, r->operands[0]);
        return multiply(g, first, value_of(&g->v, r->operands[1]));
    }
    set *pairs = value_new(g, g->size * g->size);
    for (uint32_t cell = 0; cell < pairs->slot; cell++, spend(g->v.ctx, 4))
        pairs->words[cell] = pair_wire(g, r, cell / g->size, cell % g->size);
    for (uint32_t steps = 1; r->kind == GMC_EXPR_STAR && steps + 1 < g->size; steps *= 2)
        pairs = multiply(g, set_ref(pairs), pairs);
    return pairs;
}

static wire atleast_wire(gate_engine *g, term *t, uint32_t x) {
    uint64_t needed = (uint64_t)t->operands[0]->e->number;
    if (needed > g->size)
        return WIRE_FALSE;
    set *counts = value_new(g, (uint32_t)needed + 1); /* whether there are at least so many */
    counts->words[0] = WIRE_TRUE;
    for (uint32_t y = 0; y < g->size; y++) {
        wire is_step = operand_wire(g, t, 1, x * g->size + y);
        wire counts_y = wire_and(g->gates, is_step, operand_wire(g, t, 2, y));
        for (uint32_t k = (uint32_t)needed; k > 0; k--)
            counts->words[k] =
                wire_or(g->gates, at(counts, k), wire_and(g->gates, at(counts, k - 1), counts_y));
    }
    wire enough = at(counts, (uint32_t)needed);
    set_unref(&g->v, counts);
    return enough;
}

static wire here_wire(gate_engine *g, term *t, uint32_t x) {
    set *point = constant(&g->v, false);
    point->words[x] = WIRE_TRUE;
    binding outer = bind_variable(&g->v, t->operands[0], point);
    wire holds = operand_wire(g, t, 1, x);
    restore_variable(&g->v, t->operands[0], outer);
    return holds;
}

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

/* All the arc's nodes are placed. */
static wire arc_wire(gate_engine *g, term *arc, const placement *placed) {
    uint32_t cell = 0;
    for (uint32_t i = 0; i < arc->count; i++)
        if (arc->operands[i]->kind == GMC_EXPR_NODE)
            cell = cell * g->size + element_at(placed, arc->operands[i]);
    if (arc->kind == GMC_EXPR_ARC_TUPLE)
        return gate_engine_leaf(g, false, (uint64_t)arc->operands[0]->e->number, cell);
    return operand_wire(g, arc, 1, cell);
}

DEEPER4(wire, has_solution, gate_engine *, term *, uint32_t, const placement *)

static wire has_placement(gate_engine *g, term *whole, uint32_t next, placement trial) {
    wire some = WIRE_FALSE;
    for (trial.element = 0; trial.element < g->size; trial.element++)
        some = wire_or(g->gates, some, has_solution(g, whole, next, &trial));
    return some;
}

/* Of the arcs of `whole` from operand `next` on. Each `no` comes last, when the nodes are placed.
 */
static wire has_solution(gate_engine *g, term *whole, uint32_t next, const placement *placed) {
    if (stack_is_low(g->v.ctx))
        return has_solution_deeper(g->v.ctx, g, whole, next, placed);
    wire all = WIRE_TRUE;
    spend(g->v.ctx, whole->count);
    for (; next < whole->count && all != WIRE_FALSE; next++) {
        term *arc = whole->operands[next];
        for (uint32_t i = 0; i < arc->count; i++) {
            placement trial = {placed, arc->operands[i], 0};
            if (trial.node->kind == GMC_EXPR_NODE && element_at(placed, trial.node) == NO_INDEX)
                return wire_and(g->gates, all, has_placement(g, whole, next, trial));
        }
        if (arc->kind != GMC_EXPR_ARC_NO)
            all = wire_and(g->gates, all, arc_wire(g, arc, placed));
    }
    for (uint32_t i = 0; i < whole->count; i++)
        if (whole->operands[i]->kind == GMC_EXPR_ARC_NO && all != WIRE_FALSE)
            all = wire_and(g->gates, all, wire_not(has_solution(g, whole->operands[i], 0, placed)));
    return all;
}

static wire draft_wire(gate_engine *g, term *t, uint32_t x) {
    return has_solution(g, t, 1, &(placement){NULL, t->operands[0], x});
}

static set *special(evaluator *v, term *t) {
    gate_engine *g = engine_of(v);
    wire (*wire_at)(gate_engine *, term *, uint32_t) = t->kind == GMC_EXPR_HERE      ? here_wire
                                                       : t->kind == GMC_EXPR_ATLEAST ? atleast_wire
                                                       : t->kind == GMC_EXPR_DRAFT   ? draft_wire
                                                                                     : NULL;
    if (!wire_at)
        return relation_value(g, t);
    set *a = value_new(g, g->size);
    for (uint32_t x = 0; x < g->size; x++)
        a->words[x] = wire_at(g, t, x);
    return a;
}

static const engine_ops GATE_OPS = {.constant = constant,
                                    .atom = atom,
                                    .complement = complement,
                                    .combine = combine,
                                    .is_empty = is_empty,
                                    .is_subset = is_subset,
                                    .dispose = dispose,
                                    .follow = follow,
                                    .special = special,
                                    .can_move = can_move,
                                    .solve = solve,
                                    .finish = finish};

void gate_engine_init(gate_engine *g, const plan *p, pool *memory) {
    *g = (gate_engine){.gates = circuit_new(memory),
                       .lemmas = WIRE_TRUE,
                       .size = p->blank->listed->element_count,
                       .leaves = {.memory = memory}};
    evaluator_init(&g->v, &GATE_OPS, p->blank, memory);
    for (size_t i = 0; i < p->unknowns.count; i++)
        gate_engine_set_leaf(g, p->unknowns.at[i], unknown_wire(g, i));
    if (p->q->frame)
        gate_engine_add_facts(g, p->q);
    term_of(&g->v, p->constraints);
    term_of(&g->v, p->parts);
}

wire gate_engine_holds(gate_engine *g, expr *lowered, uint32_t element) {
    return at(peek_value(&g->v, term_of(&g->v, lowered)), element);
}
