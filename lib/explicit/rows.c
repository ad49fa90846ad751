/* Relations as adjacency arrays. */
#include "explicit/explicit.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "eval/partition.h"

#include <string.h>
#include <sys/param.h>

DEEPER2(relation_data *, analyse, explicit_engine *, term *)

static fan_out widest_operand(explicit_engine *x, term *r, fan_out at_least) {
    for (uint32_t i = 0; i < r->count; i++) {
        fan_out fan = analyse(x, r->operands[i])->fan;
        if (fan > at_least)
            at_least = fan;
    }
    return at_least;
}

static term *cheapest_operand(explicit_engine *x, term *meet) {
    term *cheapest = meet->operands[0];
    for (uint32_t i = 1; i < meet->count; i++) {
        term *r = meet->operands[i];
        if (r->kind == GMC_EXPR_IDENTITY || analyse(x, r)->fan < analyse(x, cheapest)->fan)
            cheapest = r;
    }
    return cheapest;
}

static relation_data *analyse(explicit_engine *x, term *r) {
    if (r->engine_data)
        return r->engine_data;
    if (stack_is_low(x->v.ctx))
        return analyse_deeper(x->v.ctx, x, r);
    relation_data *data = NEW(x->v.memory, relation_data);
    switch (r->kind) {
    case EXPR_CLASSES: data->fan = expr_index_count(r->e) ? FAN_CLASS : FAN_DENSE; break;
    case GMC_EXPR_NEGATION: data->fan = FAN_DENSE; break;
    case GMC_EXPR_STAR: data->fan = widest_operand(x, r, FAN_SEARCHED); break;
    case GMC_EXPR_UNION: data->fan = widest_operand(x, r, FAN_LISTED); break;
    case GMC_EXPR_COMPOSE: {
        bool has_test =
            r->operands[0]->kind == GMC_EXPR_TEST || r->operands[1]->kind == GMC_EXPR_TEST;
        data->fan = widest_operand(x, r, has_test ? FAN_LISTED : FAN_COMPOSED);
        break;
    }
    case GMC_EXPR_MEET:
        data->generator = cheapest_operand(x, r);
        data->fan = analyse(x, data->generator)->fan;
        break;
    default: data->fan = FAN_LISTED;
    }
    r->engine_data = data;
    return data;
}

relation_data *relation_data_of(explicit_engine *x, term *relation) {
    return analyse(x, relation);
}

static const uint8_t *admitted_labels(explicit_engine *x, const expr *edges) {
    size_t count = names_count(&x->v.model->relations);
    if (expr_index_count(edges) == (edges->number ? 0 : count))
        return NULL;
    uint8_t *admits = pool_alloc_raw(x->v.memory, count, 1);
    memset(admits, (int)edges->number, count);
    for (size_t i = 0; i < expr_index_count(edges); i++)
        admits[expr_indices(edges)[i]] = !edges->number;
    return admits;
}

rows *stored_rows(explicit_engine *x, term *relation) {
    bool is_converse = relation->kind == GMC_EXPR_CONVERSE;
    if (!is_converse && relation->kind != EXPR_EDGES)
        return NULL;
    relation_data *data = analyse(x, relation);
    if (!data->rows) {
        data->rows = NEW(x->v.memory, rows);
        *data->rows = (rows){
            .is_stored = true,
            .is_converse = is_converse,
            .admits = admitted_labels(x, is_converse ? relation->e->operands[0] : relation->e)};
        data->rows->sides[is_converse] = &x->listed->forward;
    }
    return data->rows;
}

static rows *own_rows(explicit_engine *x, adjacency side, bool is_backward) {
    adjacency *kept = NEW(x->v.memory, adjacency);
    *kept = side;
    rows *r = NEW(x->v.memory, rows);
    r->sides[is_backward] = kept;
    return r;
}

static rows *list_pairs(explicit_engine *x, term *relation) {
    uint32_t *offsets = NEW_ARRAY(x->v.memory, uint32_t, (size_t)x->size + 1);
    index_vec targets = {0};
    size_t most = MIN(MAX_LISTED_CLOSURE + 2 * steps_of_a_pass(x), MAX_EDGES);
    for (uint32_t from = 0; from < x->size; from++) {
        sweep_distinct(x, course_from(relation, &from), &targets);
        if (targets.count > most)
            raise_error(x->v.ctx, GMC_ERROR_LIMIT,
                        "this would list more than %zu pairs of closures or classes", most);
        offsets[from + 1] = (uint32_t)targets.count;
    }
    return own_rows(x, (adjacency){.offsets = offsets, .targets = targets.at}, false);
}

rows *listed_rows(explicit_engine *x, term *relation, bool must_be_distinct) {
    rows *stored = must_be_distinct ? NULL : stored_rows(x, relation);
    if (stored)
        return stored;
    relation_data *data = analyse(x, relation);
    if (!data->distinct_rows)
        data->distinct_rows = list_pairs(x, relation);
    return data->distinct_rows;
}

const uint32_t *class_leaders(explicit_engine *x, term *classes) {
    relation_data *data = analyse(x, classes);
    if (!data->leaders)
        data->leaders = partition_leaders(x->v.memory, x->listed, classes->e);
    return data->leaders;
}

rows *class_rows(explicit_engine *x, term *classes) {
    relation_data *data = analyse(x, classes);
    if (!data->members) {
        uint32_t *offsets = pool_alloc_raw(x->v.memory, (size_t)x->size + 1, sizeof *offsets);
        for (uint32_t i = 0; i <= x->size; i++)
            offsets[i] = i;
        data->members = own_rows(
            x, (adjacency){.offsets = offsets, .targets = (uint32_t *)class_leaders(x, classes)},
            true);
    }
    return data->members;
}

const uint64_t *rows_matrix(explicit_engine *x, rows *r, bool is_backward) {
    if (r->matrices[is_backward] || !r->is_stored ||
        listed_edge_count(x->listed) < x->size * x->words)
        return r->matrices[is_backward];
    const adjacency *side = rows_side(x, r, is_backward);
    uint64_t *matrix = NEW_ARRAY(x->v.memory, uint64_t, x->size * x->words);
    for (uint32_t from = 0; from < x->size; from++) {
        spend(x->v.ctx, 1 + side->offsets[from + 1] - side->offsets[from]);
        for (size_t e = side->offsets[from]; e < side->offsets[from + 1]; e++)
            if (rows_admit(r, side, e))
                bits_add(matrix + from * x->words, side->targets[e]);
    }
    return r->matrices[is_backward] = matrix;
}

bool rows_have_side(const explicit_engine *x, const rows *r, bool is_backward) {
    return r->sides[is_backward] || (r->is_stored && x->listed->backward.offsets);
}

const adjacency *rows_side(explicit_engine *x, rows *r, bool is_backward) {
    if (r->sides[is_backward])
        return r->sides[is_backward];
    if (r->is_stored) {
        r->sides[is_backward] = listed_backward(x->v.model);
    } else {
        adjacency *reversed = NEW(x->v.memory, adjacency);
        *reversed = adjacency_reverse(x->v.memory, r->sides[!is_backward], x->size);
        r->sides[is_backward] = reversed;
    }
    return r->sides[is_backward];
}
