/* Relations as wires. */
#include "explore/search/gates/engine.h"

#include "base/error.h"
#include "base/progress.h"

enum { MAX_SQUARED_ELEMENTS = 2000 };

wire pair_wire(gate_engine *g, term *relation, uint32_t from, uint32_t to) {
    term *fixed = fixed_term(g, relation);
    return fixed ? are_related(&g->frame, fixed, from, to) : row_wire(g, relation, from, to);
}

wire row_wire(gate_engine *g, term *relation, uint32_t from, uint32_t to) {
    return fixed_term(g, relation) ? WIRE_TRUE
                                   : wire_at(peek_value(&g->v, relation), from * g->size + to);
}

void row_of(gate_engine *g, term *relation, bool is_backward, uint32_t element, index_vec *row) {
    term *fixed = fixed_term(g, relation);
    row->count = 0;
    if (fixed) {
        sweep_distinct(&g->frame, (course){fixed, is_backward, &element, 1}, row);
        return;
    }
    const set *pairs = peek_value(&g->v, relation);
    spend(g->v.ctx, g->size);
    for (uint32_t y = 0; y < g->size; y++)
        if (wire_at(pairs, is_backward ? y * g->size + element : element * g->size + y))
            vec_push(g->v.memory, row, y);
}

static set *fixed_pairs(gate_engine *g, term *relation) {
    set *pairs = wires_new(g, g->size * g->size);
    index_vec row = {0};
    for (uint32_t x = 0; x < g->size; x++) {
        row_of(g, relation, false, x, &row);
        for (size_t i = 0; i < row.count; i++)
            pairs->words[x * g->size + row.at[i]] = WIRE_TRUE;
    }
    vec_release(g->v.memory, &row);
    return pairs;
}

/* It consumes both. Only pairs that may be related cost anything. */
static set *compose(gate_engine *g, set *first, set *second) {
    uint32_t n = g->size;
    set *result = wires_new(g, n * n);
    index_vec row = {0};
    for (uint32_t y = 0; y < n; y++) {
        row.count = 0;
        for (uint32_t z = 0; z < n; z++)
            if (wire_at(second, y * n + z))
                vec_push(g->v.memory, &row, z);
        for (uint32_t x = 0; x < n; x++) {
            wire step = wire_at(first, x * n + y);
            spend(g->v.ctx, step ? row.count : 1);
            for (size_t i = 0; step && i < row.count; i++)
                result->words[x * n + row.at[i]] =
                    wire_or(g->gates, wire_at(result, x * n + row.at[i]),
                            wire_and(g->gates, step, wire_at(second, y * n + row.at[i])));
        }
    }
    vec_release(g->v.memory, &row);
    set_unref(&g->v, first);
    set_unref(&g->v, second);
    return result;
}

static wire edge_wire(gate_engine *g, const expr *labels, uint32_t cell) {
    wire some = WIRE_FALSE;
    for (uint32_t i = 0; i < g->v.model->relation_infos.count; i++)
        if (g->v.model->relation_infos.at[i].arity == 2 && labels_contain(labels, i))
            some = wire_or(g->gates, some, leaf_of(g, (unknown){false, i, cell}));
    return some;
}

static wire cell_wire(gate_engine *g, term *r, uint32_t x, uint32_t y) {
    switch (r->kind) {
    case EXPR_EDGES: return edge_wire(g, r->e, x * g->size + y);
    case EXPR_CLASSES: return WIRE_TRUE; /* of no relations, since only a frame has classes */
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

set *relation_wires(gate_engine *g, term *relation) {
    if (g->size > MAX_SQUARED_ELEMENTS)
        raise_error(g->v.ctx, GMC_ERROR_LIMIT,
                    "where the valuation decides a meet, a complement or a count of relations, a "
                    "frame has at most %d elements",
                    MAX_SQUARED_ELEMENTS);
    if (fixed_term(g, relation))
        return fixed_pairs(g, relation);
    if (relation->kind == GMC_EXPR_COMPOSE) {
        set *first = value_of(&g->v, relation->operands[0]);
        return compose(g, first, value_of(&g->v, relation->operands[1]));
    }
    set *pairs = wires_new(g, g->size * g->size);
    for (uint32_t cell = 0; cell < pairs->slot; cell++, spend(g->v.ctx, 4))
        pairs->words[cell] = cell_wire(g, relation, cell / g->size, cell % g->size);
    for (uint32_t steps = 1; relation->kind == GMC_EXPR_STAR && steps + 1 < g->size; steps *= 2)
        pairs = compose(g, set_ref(pairs), pairs);
    return pairs;
}
