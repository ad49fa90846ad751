/* Steps from single elements. On a listed model they are read off its rows, whatever the engine. */
#include "explore/world.h"

#include "base/call.h"
#include "base/progress.h"
#include "explicit/explicit.h"
#include "model/symbolic/diagram.h"

term *world_term(world *w, expr *relation) {
    if (!w->sweeper) {
        w->sweeper = NEW(scratch(w->ctx), explicit_engine);
        explicit_engine_init(w->sweeper, w->model, scratch(w->ctx), false);
    }
    return term_of(&w->sweeper->v, relation);
}

bool world_relates(world *w, expr *relation, uint32_t from, uint32_t to) {
    term *along = world_term(w, relation);
    return are_related(w->sweeper, along, from, to);
}

gmc_set *world_step(world *w, expr *relation, bool is_backward, gmc_set *from, expr *among) {
    expr *against = is_backward ? relation : make_converse(&w->lowering->converses, relation);
    return world_compute(w, make_and(among, lower_follow(w->lowering, against, expr_given(from))));
}

crowd crowd_of_set(world *w, pool *p, gmc_set *elements) {
    return (crowd){.elements = object_hold(p, elements),
                   .walk = w->model->symbolic ? diagram_walk_new(p, elements) : NULL};
}

crowd crowd_of_successors(world *w, pool *p, expr *relation, uint32_t element, gmc_set *among) {
    if (w->model->symbolic)
        return crowd_of_set(w, p,
                            world_step(w, relation, false, world_single_now(w, element),
                                       among ? expr_given(among) : make_true(w->ctx)));
    term *along = world_term(w, relation);
    index_vec all = {0};
    sweep_distinct(w->sweeper, course_from(along, &element), &all);
    crowd c = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!among || bits_has(among->bits, all.at[i]))
            vec_push(p, &c.list, all.at[i]);
    vec_release(w->sweeper->v.memory, &all);
    return c;
}

uint32_t crowd_next(world *w, crowd *c) {
    if (c->walk) {
        const uint64_t *pattern = diagram_walk_next_bits(c->walk);
        return pattern ? world_number(w, pattern) : NO_INDEX;
    }
    if (!c->elements)
        return c->next < c->list.count ? c->list.at[c->next++] : NO_INDEX;
    size_t count = w->model->listed->element_count;
    c->next = bits_next(c->elements->bits, count, c->next);
    return c->next < count ? (uint32_t)c->next++ : NO_INDEX;
}

const char *crowd_size(world *w, const crowd *c) {
    buffer digits = {.memory = scratch(w->ctx)};
    if (c->walk)
        diagram_count(c->elements, &digits);
    else
        buffer_put_number(
            &digits, c->elements ? bits_count(c->elements->bits, w->model->listed->element_count)
                                 : c->list.count);
    return buffer_string(&digits);
}

static uint32_t stored_label(const world *w, const expr *labels, uint32_t from, uint32_t to) {
    const adjacency *side = &w->model->listed->forward;
    spend(w->ctx, side->offsets[from + 1] - side->offsets[from]);
    for (size_t e = side->offsets[from]; e < side->offsets[from + 1]; e++)
        if (side->targets[e] == to && labels_contain(labels, adjacency_label(side, e)))
            return adjacency_label(side, e);
    return NO_INDEX;
}

/* The named relations lower to a union, perhaps between two tests, so `depth` stays small. */
static uint32_t label_within(const world *w, const expr *r, uint32_t from, uint32_t to, int depth) {
    if (r->kind == EXPR_EDGES)
        return stored_label(w, r, from, to);
    if (r->kind == EXPR_CLASSES && expr_index_count(r) == 1) {
        const uint32_t *leaders = w->model->listed->relations[*expr_indices(r)].leaders;
        return leaders[from] == leaders[to] ? *expr_indices(r) : NO_INDEX;
    }
    if (!depth ||
        (r->kind != GMC_EXPR_UNION && r->kind != GMC_EXPR_COMPOSE && r->kind != GMC_EXPR_STAR))
        return NO_INDEX;
    uint32_t label = NO_INDEX;
    for (uint32_t i = 0; i < r->count && label == NO_INDEX; i++)
        label = label_within(w, r->operands[i], from, to, depth - 1);
    return label;
}

uint32_t world_relation_of_pair(const world *w, const expr *relation, uint32_t from, uint32_t to) {
    return w->model->listed ? label_within(w, relation, from, to, 4) : NO_INDEX;
}
