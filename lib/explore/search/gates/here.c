/* `here` as wires. Its body is wanted at one element, so only what that one sees is built. */
#include "explore/search/gates/engine.h"

#include "base/progress.h"
#include "base/stack.h"

DEEPER4(wire, wire_near, gate_engine *, map *, term *, uint32_t)

static wire junction_near(gate_engine *g, map *known, term *t, uint32_t element) {
    wire flip = t->kind == GMC_EXPR_BOOK, all = WIRE_TRUE;
    for (uint32_t i = 0; i < t->count && all != WIRE_FALSE; i++)
        all = wire_and(g->gates, all, wire_near(g, known, t->operands[i], element) ^ flip);
    return all ^ flip;
}

static wire follow_near(gate_engine *g, map *known, term *t, uint32_t element) {
    uint32_t leader = leader_of(g, t->operands[0], element);
    if (leader != element)
        return wire_near(g, known, t, leader);
    index_vec row = {0};
    row_of(g, t->operands[0], false, element, &row);
    wire some = WIRE_FALSE;
    for (size_t i = 0; i < row.count && some != WIRE_TRUE; i++)
        some = wire_or(g->gates, some, wire_near(g, known, t->operands[1], row.at[i]));
    vec_release(g->v.memory, &row);
    return some;
}

/* Longer rows overlap, and are better taken all at once. */
static bool has_short_rows(gate_engine *g, term *relation) {
    term *fixed = fixed_term(g, relation);
    return fixed &&
           (fixed->kind == EXPR_CLASSES || relation_data_of(&g->frame, fixed)->fan <= FAN_COMPOSED);
}

static wire build_near(gate_engine *g, map *known, term *t, uint32_t element) {
    if (t->kind == GMC_EXPR_COMPLEMENT)
        return wire_not(wire_near(g, known, t->operands[0], element));
    if (t->kind == GMC_EXPR_PAGE || t->kind == GMC_EXPR_BOOK)
        return junction_near(g, known, t, element);
    if (t->kind == GMC_EXPR_FOLLOW && has_short_rows(g, t->operands[0]))
        return follow_near(g, known, t, element);
    return t->kind == GMC_EXPR_HERE ? here_wire(g, t, element)
                                    : wire_at(peek_value(&g->v, t), element);
}

static wire wire_near(gate_engine *g, map *known, term *t, uint32_t element) {
    if (stack_is_low(g->v.ctx))
        return wire_near_deeper(g->v.ctx, g, known, t, element);
    spend(g->v.ctx, 4);
    if (!t->e->has_free_point)
        return wire_at(peek_value(&g->v, t), element);
    uintptr_t built = map_find(known, (uintptr_t)t, element);
    if (!built) {
        built = (uintptr_t)build_near(g, known, t, element) + 1;
        map_store(known, (uintptr_t)t, element, built);
    }
    return (wire)(built - 1);
}

wire here_wire(gate_engine *g, term *here, uint32_t element) {
    set *point = map_get(&g->points, here, NULL);
    if (!point)
        point = map_put(&g->points, here, NULL, wires_new(g, g->size));
    point->words[element] = WIRE_TRUE;
    binding outer = bind_variable(&g->v, here->operands[0], set_ref(point));
    map known = {.memory = g->v.memory};
    wire holds = wire_near(g, &known, here->operands[1], element);
    map_release(&known);
    restore_variable(&g->v, here->operands[0], outer);
    point->words[element] = WIRE_FALSE;
    return holds;
}
