/* A draft as a join by index: each arc either tests nodes that have values, or finds the values of
 * new ones among the neighbours of those. */
#include "explicit/explicit.h"

#include "base/progress.h"
#include "base/stack.h"
#include "expr/algebra.h"

typedef struct stage {
    term *arc;            /* NULL to try every element for `slots[0]` */
    uint32_t *slots;      /* of the arc's nodes, in order */
    bool *is_new;         /* for each of those: this stage gives it its value */
    uint32_t known;       /* the position that has a value before */
    struct stage *denied; /* the plan of a `no` */
    struct stage *next;
} stage;

typedef struct plan {
    stage *first;
    uint32_t *values;
} plan;

typedef struct planner {
    explicit_engine *x;
    expr_vec nodes; /* a node's slot is its place here */
    bool *has_value;
} planner;

static uint32_t slot_of(const planner *p, const expr *node) {
    uint32_t slot = 0;
    while (p->nodes.at[slot] != node)
        slot++;
    return slot;
}

static uint32_t node_count(const term *arc) {
    return arc->kind == GMC_EXPR_ARC_IN ? 1 : arc->count - 1;
}

static const expr *arc_node(const term *arc, uint32_t position) {
    return arc->e->operands[arc->kind == GMC_EXPR_ARC_TUPLE ? position + 1 : 2 * position];
}

enum { COST_OF_TEST = 0, COST_OF_DENIAL = 1, COST_OF_SEARCH = 2, COST_OF_GUESS = 100 };

/* A `no` may run as soon as none of the arcs that are left names one of its nodes anew. */
static bool denial_is_ready(const planner *p, const term *denial, term *const *arcs, size_t count) {
    expr_vec named = {0};
    collect_nodes(denial->e, &named);
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; arcs[i]->kind != GMC_EXPR_ARC_NO && k < node_count(arcs[i]); k++)
            if (!p->has_value[slot_of(p, arc_node(arcs[i], k))] &&
                exprs_contain(&named, arc_node(arcs[i], k)))
                return false;
    return true;
}

static unsigned cost_of(const planner *p, term *arc, term *const *arcs, size_t count) {
    if (arc->kind == GMC_EXPR_ARC_NO)
        return denial_is_ready(p, arc, arcs, count) ? COST_OF_DENIAL : UINT32_MAX;
    uint32_t known = 0;
    for (uint32_t i = 0; i < node_count(arc); i++)
        known += p->has_value[slot_of(p, arc_node(arc, i))];
    if (known == node_count(arc))
        return COST_OF_TEST;
    if (known == 0)
        return COST_OF_GUESS;
    return COST_OF_SEARCH + (arc->kind == GMC_EXPR_ARC_STEP
                                 ? relation_data_of(p->x, arc->operands[1])->fan
                                 : FAN_LISTED);
}

static stage *plan_arcs(planner *p, term *const *arcs, size_t count);

static stage *plan_stage(planner *p, term *arc, bool is_guess) {
    pool *memory = p->x->v.memory;
    stage *s = NEW(memory, stage);
    s->arc = is_guess ? NULL : arc;
    if (arc->kind == GMC_EXPR_ARC_NO) {
        bool *outer = p->has_value;
        p->has_value = (bool *)pool_copy(memory, outer, p->nodes.count * sizeof *outer);
        s->denied = plan_arcs(p, arc->operands, arc->count);
        p->has_value = outer;
        return s;
    }
    uint32_t count = is_guess ? 1 : node_count(arc);
    s->slots = NEW_ARRAY(memory, uint32_t, count);
    s->is_new = NEW_ARRAY(memory, bool, count);
    for (uint32_t i = count; i-- > 0;) {
        s->slots[i] = slot_of(p, arc_node(arc, i));
        if (p->has_value[s->slots[i]])
            s->known = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        s->is_new[i] = !p->has_value[s->slots[i]];
        p->has_value[s->slots[i]] = true;
    }
    return s;
}

DEEPER3(stage *, plan_greedily, planner *, term *const *, size_t)

static stage *plan_greedily(planner *p, term *const *arcs, size_t count) {
    gmc_context *ctx = p->x->v.ctx;
    if (stack_is_low(ctx))
        return plan_greedily_deeper(ctx, p, arcs, count);
    term **left = (term **)pool_copy(p->x->v.memory, arcs, count * sizeof(term *));
    stage *first = NULL;
    for (stage **link = &first; count > 0; link = &(*link)->next) {
        size_t best = 0;
        unsigned least = UINT32_MAX;
        for (size_t i = 0; i < count && least > COST_OF_TEST; i++) {
            spend(ctx, count);
            unsigned cost = cost_of(p, left[i], left, count);
            if (cost < least) {
                least = cost;
                best = i;
            }
        }
        *link = plan_stage(p, left[best], least == COST_OF_GUESS);
        if (least != COST_OF_GUESS)
            left[best] = left[--count];
    }
    return first;
}

static stage *plan_arcs(planner *p, term *const *arcs, size_t count) {
    return plan_greedily(p, arcs, count);
}

static plan *plan_draft(explicit_engine *x, term *draft) {
    planner p = {.x = x};
    collect_nodes(draft->e, &p.nodes);
    for (uint32_t i = 1; i < draft->count; i++)
        collect_nodes(draft->e->operands[i], &p.nodes);
    p.has_value = NEW_ARRAY(x->v.memory, bool, p.nodes.count);
    p.has_value[0] = true;
    plan *result = NEW(x->v.memory, plan);
    result->first = plan_arcs(&p, draft->operands + 1, draft->count - 1);
    result->values = NEW_ARRAY(x->v.memory, uint32_t, p.nodes.count);
    return result;
}

/* From each element to the numbers of the tuples that have it at `position`. */
static const adjacency *tuple_index(explicit_engine *x, const term *arc, uint32_t position) {
    const term *relation = arc->operands[0];
    adjacency *index = (adjacency *)map_find(&x->tuple_indexes, (uintptr_t)relation, position);
    if (index)
        return index;
    const listed_relation *r = &x->listed->relations[relation->e->number];
    size_t arity = node_count(arc);
    index = NEW(x->v.memory, adjacency);
    index->offsets = NEW_ARRAY(x->v.memory, uint32_t, (size_t)x->size + 1);
    index->targets = NEW_ARRAY(x->v.memory, uint32_t, r->tuple_count);
    for (size_t i = 0; i < r->tuple_count; i++)
        index->offsets[r->tuples[i * arity + position]]++;
    for (uint32_t i = 0; i < x->size; i++)
        index->offsets[i + 1] += index->offsets[i];
    for (size_t i = r->tuple_count; i-- > 0;) {
        spend(x->v.ctx, 2);
        index->targets[--index->offsets[r->tuples[i * arity + position]]] = (uint32_t)i;
    }
    map_store(&x->tuple_indexes, (uintptr_t)relation, position, (uintptr_t)index);
    return index;
}

DEEPER3(bool, has_solution, explicit_engine *, const stage *, uint32_t *)

static bool matches_tuple(const stage *s, const uint32_t *tuple, uint32_t *values) {
    for (uint32_t i = 0; i < node_count(s->arc); i++) {
        if (s->is_new[i])
            values[s->slots[i]] = tuple[i];
        else if (values[s->slots[i]] != tuple[i])
            return false;
    }
    return true;
}

static bool had_value(const stage *s, uint32_t position) {
    for (uint32_t i = 0; i <= position; i++)
        if (s->is_new[i] && s->slots[i] == s->slots[position])
            return false;
    return true;
}

/* Of the positions with a value, one that few tuples match: an element may be in nearly all. */
static uint32_t rarest_position(explicit_engine *x, const stage *s, const uint32_t *values) {
    enum { FEW = 8 };
    uint32_t best = s->known;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = s->known; i < node_count(s->arc) && least > FEW; i++) {
        if (!had_value(s, i))
            continue;
        const uint32_t *row = &tuple_index(x, s->arc, i)->offsets[values[s->slots[i]]];
        if (row[1] - row[0] < least) {
            least = row[1] - row[0];
            best = i;
        }
    }
    return best;
}

static bool join_tuples(explicit_engine *x, const stage *s, uint32_t *values) {
    uint32_t position = rarest_position(x, s, values);
    const adjacency *index = tuple_index(x, s->arc, position);
    const uint32_t *tuples = x->listed->relations[s->arc->operands[0]->e->number].tuples;
    uint32_t key = values[s->slots[position]];
    spend(x->v.ctx, index->offsets[key + 1] - index->offsets[key]);
    for (size_t i = index->offsets[key]; i < index->offsets[key + 1]; i++)
        if (matches_tuple(s, &tuples[(size_t)index->targets[i] * node_count(s->arc)], values) &&
            has_solution(x, s->next, values))
            return true;
    return false;
}

static bool join_step(explicit_engine *x, const stage *s, uint32_t *values) {
    term *relation = s->arc->operands[1];
    if (!s->is_new[0] && !s->is_new[1])
        return are_related(x, relation, values[s->slots[0]], values[s->slots[1]]) &&
               has_solution(x, s->next, values);
    index_vec found = {0};
    sweep_distinct(x, (course){relation, s->known == 1, &values[s->slots[s->known]], 1}, &found);
    bool is_solved = false;
    for (size_t i = 0; i < found.count && !is_solved; i++) {
        values[s->slots[!s->known]] = found.at[i];
        is_solved = has_solution(x, s->next, values);
    }
    vec_release(x->v.memory, &found);
    return is_solved;
}

static bool has_solution(explicit_engine *x, const stage *s, uint32_t *values) {
    if (!s)
        return true;
    if (stack_is_low(x->v.ctx))
        return has_solution_deeper(x->v.ctx, x, s, values);
    spend(x->v.ctx, 2);
    if (!s->arc) {
        for (values[s->slots[0]] = 0; values[s->slots[0]] < x->size; values[s->slots[0]]++)
            if (has_solution(x, s->next, values))
                return true;
        return false;
    }
    switch (s->arc->kind) {
    case GMC_EXPR_ARC_TUPLE: return join_tuples(x, s, values);
    case GMC_EXPR_ARC_STEP: return join_step(x, s, values);
    case GMC_EXPR_ARC_NO:
        return !has_solution(x, s->denied, values) && has_solution(x, s->next, values);
    default:
        return holds_at(x, s->arc->operands[1], values[s->slots[0]]) &&
               has_solution(x, s->next, values);
    }
}

bool draft_holds_at(explicit_engine *x, term *draft, uint32_t element) {
    if (!draft->engine_data)
        draft->engine_data = plan_draft(x, draft);
    plan *p = draft->engine_data;
    p->values[0] = element;
    return has_solution(x, p->first, p->values);
}
