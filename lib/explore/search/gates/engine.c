#include "explore/search/gates/engine.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/stack.h"
#include "explore/topic.h"

static gate_engine *engine_of(evaluator *v) {
    return (gate_engine *)v;
}

wire leaf_of(gate_engine *g, unknown u) {
    if (u.is_letter)
        return unknown_wire(g, letter_unknown(g->plan->q, u));
    return (wire)map_find(&g->tuple_leaves, u.name, u.cell);
}

static size_t bytes_of(uint32_t count) {
    return sizeof(set) + count * sizeof(uint64_t);
}

/* Its `slot` is its number of wires. */
set *wires_new(gate_engine *g, uint32_t count) {
    spend(g->v.ctx, count);
    set *a = pool_alloc(g->v.memory, 1, bytes_of(count));
    a->refs = 1;
    a->slot = count;
    return a;
}

static void dispose(evaluator *v, set *a) {
    pool_release(v->memory, a, bytes_of(a->slot));
}

static set *constant(evaluator *v, bool is_full) {
    set *a = wires_new(engine_of(v), engine_of(v)->size);
    for (uint32_t x = 0; x < a->slot; x++)
        a->words[x] = is_full ? WIRE_TRUE : WIRE_FALSE;
    return a;
}

DEEPER2(bool, has_unknown, gate_engine *, term *)

/* The answer stays in `engine_data`: the engine itself if so, and else the frame's term. */
static bool has_unknown(gate_engine *g, term *t) {
    if (t->engine_data)
        return t->engine_data == g;
    if (stack_is_low(g->v.ctx))
        return has_unknown_deeper(g->v.ctx, g, t);
    bool has = t->kind == EXPR_ATOM && t->e->number >= g->plan->q->declared_letters;
    spend(g->v.ctx, t->count);
    for (uint32_t i = 0; i < t->count && !has; i++)
        has = has_unknown(g, t->operands[i]);
    t->engine_data = has ? (void *)g : term_of(&g->frame.v, t->e);
    return has;
}

term *fixed_term(gate_engine *g, term *t) {
    return g->plan->q->frame && expr_is_closed(t->e) && !has_unknown(g, t) ? t->engine_data : NULL;
}

static set *fixed_wires(gate_engine *g, term *fixed) {
    set *a = wires_new(g, g->size);
    const uint64_t *members = peek_value(&g->frame.v, fixed)->words;
    FOR_EACH_BIT (x, members, g->size)
        a->words[x] = WIRE_TRUE;
    return a;
}

static set *atom(evaluator *v, term *t) {
    gate_engine *g = engine_of(v);
    if (fixed_term(g, t))
        return fixed_wires(g, fixed_term(g, t));
    set *a = wires_new(g, g->size);
    for (uint32_t x = 0; x < g->size; x++)
        a->words[x] = t->kind == EXPR_ATOM ? leaf_of(g, (unknown){true, (uint32_t)t->e->number, x})
                                           : x < v->model->listed->state_count;
    return a;
}

static set *complement(evaluator *v, set *a) {
    set *result = wires_new(engine_of(v), a->slot);
    for (uint32_t i = 0; i < a->slot; i++)
        result->words[i] = wire_not(wire_at(a, i));
    set_unref(v, a);
    return result;
}

static set *combine(evaluator *v, combination how, set *a, set *b) {
    gate_engine *g = engine_of(v);
    set *result = wires_new(g, a->slot);
    for (uint32_t i = 0; i < a->slot; i++)
        result->words[i] =
            how == SET_OR ? wire_or(g->gates, wire_at(a, i), wire_at(b, i))
                          : wire_and(g->gates, wire_at(a, i), wire_at(b, i) ^ (how != SET_AND));
    set_unref(v, a);
    set_unref(v, b);
    return result;
}

/* It says yes only if the wires show it, which loses no more than a short cut. */
static bool is_empty(evaluator *, set *a) {
    for (uint32_t i = 0; i < a->slot; i++)
        if (wire_at(a, i) != WIRE_FALSE)
            return false;
    return true;
}

static bool can_move(evaluator *, term *, uint32_t) {
    return false;
}

static set *follow(evaluator *v, term *relation, set *a, set *b) {
    return follow_wires(engine_of(v), relation, set_and(v, a, b));
}

static set *special(evaluator *v, term *t) {
    gate_engine *g = engine_of(v);
    bool is_fixpoint = t->kind == GMC_EXPR_MU || t->kind == GMC_EXPR_NU;
    if (!is_fixpoint && t->kind != GMC_EXPR_ATLEAST && t->kind != GMC_EXPR_HERE &&
        t->kind != GMC_EXPR_DRAFT)
        return relation_wires(g, t);
    if (fixed_term(g, t))
        return fixed_wires(g, fixed_term(g, t));
    if (is_fixpoint)
        return fixpoint_wires(g, t);
    if (t->kind == GMC_EXPR_ATLEAST)
        return atleast_wires(g, t);
    set *a = wires_new(g, g->size);
    for (uint32_t x = 0; x < g->size; x++)
        a->words[x] = (t->kind == GMC_EXPR_HERE ? here_wire : draft_wire)(g, t, x);
    return a;
}

static const engine_ops GATE_OPS = {.constant = constant,
                                    .atom = atom,
                                    .complement = complement,
                                    .combine = combine,
                                    .is_empty = is_empty,
                                    .dispose = dispose,
                                    .follow = follow,
                                    .special = special,
                                    .can_move = can_move};

static bool count_connectives(void *count, expr *e) {
    if (e->count &&
        (e->kind == GMC_EXPR_PAGE || e->kind == GMC_EXPR_BOOK || e->kind == GMC_EXPR_FOLLOW))
        *(size_t *)count += e->count - 1;
    return true;
}

/* At each element, a connective takes about a gate: this finds out at once that they are too many.
 */
static void require_few_connectives(gate_engine *g) {
    size_t connectives = 0;
    visit_parts(g->plan->parts, count_connectives, &connectives);
    if (connectives > MAX_GATES / g->size)
        raise_error(g->v.ctx, GMC_ERROR_LIMIT,
                    "the formula's %zu connectives at each of %u elements are more than %d",
                    connectives, g->size, MAX_GATES);
}

void gate_engine_init(gate_engine *g, const plan *p, pool *memory) {
    *g = (gate_engine){.plan = p,
                       .gates = circuit_new(memory),
                       .size = p->blank->listed->element_count,
                       .tuple_leaves = {.memory = memory},
                       .tuples_by_place = {.memory = memory},
                       .points = {.memory = memory},
                       .lemmas = WIRE_TRUE,
                       .method = BY_ALL_ROUNDS,
                       .provisos = WIRE_TRUE,
                       .leaf_count = (uint32_t)p->unknowns.count};
    explicit_engine_init(&g->frame, p->blank, memory, false);
    evaluator_init(&g->v, &GATE_OPS, p->blank, memory);
    require_few_connectives(g);
    term_of(&g->v, p->constraints);
    term_of(&g->v, p->parts);
    for (size_t i = 0; i < p->unknowns.count; i++) {
        unknown u = p->unknowns.at[i];
        wire leaf = unknown_wire(g, i);
        if (!u.is_letter)
            map_store(&g->tuple_leaves, u.name, u.cell, leaf);
    }
}

const set *gate_engine_value(gate_engine *g, expr *lowered) {
    return peek_value(&g->v, term_of(&g->v, lowered));
}
