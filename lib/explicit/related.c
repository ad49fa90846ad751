/* Whether one pair is in a relation. */
#include "explicit/explicit.h"

#include "base/progress.h"
#include "base/stack.h"

static bool is_stored_pair(explicit_engine *x, rows *r, uint32_t from, uint32_t to) {
    enum { SHORT_ROW = 16 };
    const adjacency *side = &x->listed->forward;
    size_t first = side->offsets[from];
    size_t last = side->offsets[from + 1];
    if (last - first <= SHORT_ROW) {
        for (size_t e = first; e < last; e++)
            if (side->targets[e] == to && rows_admit(r, side, e))
                return true;
        return false;
    }
    const uint64_t *matrix = rows_matrix(x, r, r->is_converse);
    if (matrix)
        return bits_has(matrix + from * x->words, to);
    side = listed_backward(x->v.model);
    first = side->offsets[to];
    last = side->offsets[to + 1];
    for (size_t high = last; first < high;) {
        size_t middle = (first + high) / 2;
        if (side->targets[middle] < from)
            first = middle + 1;
        else
            high = middle;
    }
    for (size_t e = first; e < last && side->targets[e] == from; e++)
        if (rows_admit(r, side, e))
            return true;
    return false;
}

typedef struct goal {
    sink base;
    uint32_t element;
} goal;

static bool is_goal(sink *self, uint32_t element) {
    return element == ((goal *)self)->element;
}

static bool leads_to(explicit_engine *x, course c, uint32_t element) {
    goal g = {{is_goal, NULL}, element};
    return sweep(x, c, &g.base);
}

/* Starts from the end that has fewer neighbours, so that a search comes last and can stop early. */
static bool is_composed_pair(explicit_engine *x, term *r, uint32_t from, uint32_t to) {
    fan_out first = relation_data_of(x, r->operands[0])->fan;
    fan_out second = relation_data_of(x, r->operands[1])->fan;
    bool is_backward = second < first || r->operands[1]->kind == GMC_EXPR_TEST;
    term *rest = r->operands[!is_backward];
    index_vec middle = {0};
    sweep_distinct(x, (course){r->operands[is_backward], is_backward, is_backward ? &to : &from, 1},
                   &middle);
    fan_out fan = is_backward ? first : second;
    bool is_related = false;
    if (middle.count > 1 && (fan == FAN_COMPOSED || fan == FAN_SEARCHED)) {
        is_related = leads_to(x, (course){rest, is_backward, middle.at, middle.count},
                              is_backward ? from : to);
    } else {
        for (size_t i = 0; i < middle.count && !is_related; i++)
            is_related = is_backward ? are_related(x, rest, from, middle.at[i])
                                     : are_related(x, rest, middle.at[i], to);
    }
    vec_release(x->v.memory, &middle);
    return is_related;
}

/* Once long searches have cost as much as an index would, there is one. */
static bool is_path(explicit_engine *x, term *r, uint32_t from, uint32_t to) {
    enum { SHORT_SEARCH = 64, PASSES_FOR_AN_INDEX = 8 };
    relation_data *data = relation_data_of(x, r);
    if (data->index)
        return reachability_has(x, data->index, from, to);
    uint64_t before = steps_spent(x->v.ctx);
    bool is_related = r->kind == GMC_EXPR_COMPOSE
                          ? is_composed_pair(x, r, from, to)
                          : from == to || leads_to(x, course_from(r, &from), to);
    uint64_t steps = steps_spent(x->v.ctx) - before;
    if (steps < SHORT_SEARCH || data->fan < FAN_SEARCHED || r->free_variables)
        return is_related;
    data->steps_searched += steps;
    if (!data->is_index_tried && data->steps_searched > PASSES_FOR_AN_INDEX * steps_of_a_pass(x)) {
        data->is_index_tried = true;
        data->index = reachability_new(x, r);
    }
    return is_related;
}

DEEPER4(bool, related, explicit_engine *, term *, uint32_t, uint32_t)

static bool related(explicit_engine *x, term *r, uint32_t from, uint32_t to) {
    if (stack_is_low(x->v.ctx))
        return related_deeper(x->v.ctx, x, r, from, to);
    spend(x->v.ctx, 4);
    switch (r->kind) {
    case EXPR_EDGES: return is_stored_pair(x, stored_rows(x, r), from, to);
    case GMC_EXPR_CONVERSE: return is_stored_pair(x, stored_rows(x, r), to, from);
    case EXPR_CLASSES:
        return !expr_index_count(r->e) || class_leaders(x, r)[from] == class_leaders(x, r)[to];
    case GMC_EXPR_IDENTITY: return from == to;
    case GMC_EXPR_TEST: return from == to && holds_at(x, r->operands[0], from);
    case GMC_EXPR_NEGATION: return !related(x, r->operands[0], from, to);
    case GMC_EXPR_COMPOSE:
    case GMC_EXPR_STAR: return is_path(x, r, from, to);
    default: {
        bool is_meet = r->kind == GMC_EXPR_MEET;
        for (uint32_t i = 0; i < r->count; i++)
            if (related(x, r->operands[i], from, to) != is_meet)
                return !is_meet;
        return is_meet;
    }
    }
}

bool are_related(explicit_engine *x, term *relation, uint32_t from, uint32_t to) {
    return related(x, relation, from, to);
}
