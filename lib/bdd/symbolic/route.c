#include "bdd/symbolic/route.h"

#include "base/bits.h"
#include "base/progress.h"

enum {
    FIRST_NARROWING = 20000, /* work in steps back */
    FUSED_NODES_PER_STEP = 4 /* for each unit of work in an average step back */
};

route *route_of_events(const layout *l, splitter *s, event_vec events) {
    route *r = NEW(l->memory, route);
    *r = (route){.layout = l, .splitter = s, .events = events, .calm = DD_UNKNOWN};
    r->pairs = DD_UNKNOWN;
    r->next_narrowing = FIRST_NARROWING;
    r->whole.transitions = transitions_of(l, &events);
    return r;
}

route *route_of_observers(const layout *l, const uint32_t *relations, size_t count) {
    const symbolic *model = l->model;
    route *r = NEW(l->memory, route);
    r->layout = l;
    r->observed = symbolic_observed_bits(model, relations, count, l->memory);
    r->unobserved = quantifier_new(l->memory);
    for (uint32_t bit = 0; bit < model->owners.count; bit++)
        if (!bits_has(r->observed, bit) && role_of(l, bit) == GMC_VARIABLE_STATE)
            quantifier_add(r->unobserved, l->variables[bit], ACTION_QUANTIFY);
    return r;
}

static move_set *moves_of(const layout *l, track *t, bool is_image) {
    move_set *moves = &t->moves[is_image];
    moves->memory = l->memory;
    for (size_t i = moves->moves.count; i < t->transitions.count; i++) {
        vec_push(l->memory, &moves->moves, transition_move(l, t->transitions.at[i], is_image));
        moves->has_chains |= t->transitions.at[i]->clusters.count > 1;
    }
    return moves;
}

static transition *with_parts(const layout *l, const transition *like, const dd *parts,
                              size_t count) {
    transition *t = NEW(l->memory, transition);
    t->changed = like->changed;
    for (size_t i = 0; i < count; i++)
        vec_push(l->memory, &t->clusters, (cluster){.part = parts[i]});
    transition_finish(l, t, l->memory);
    return t;
}

static transition *simplified(const layout *l, const transition *t, dd states) {
    dd *parts = NEW_ARRAY(l->memory, dd, t->clusters.count);
    for (size_t i = 0; i < t->clusters.count; i++) {
        dd part = t->clusters.at[i].part;
        parts[i] = dd_smaller(l->dds, part, dd_simplify(l->dds, part, states));
    }
    return with_parts(l, t, parts, t->clusters.count);
}

/* All of `t` from `states` in one BDD of at most `most` nodes, or NULL. */
static transition *fused(const layout *l, const transition *t, dd states, size_t most,
                         uint64_t deadline) {
    manager *m = l->dds;
    size_t mark = dd_mark(m);
    dd all = states;
    for (size_t i = 0; i < t->clusters.count; i++) {
        all = dd_release(m, mark, dd_and_before(m, all, t->clusters.at[i].part, deadline));
        if (all == DD_UNKNOWN || dd_exceeds(m, all, 2 * most))
            return NULL;
    }
    return dd_exceeds(m, all, most) ? NULL : with_parts(l, t, &all, 1);
}

/* A step back through several clusters wanders through unreachable states. From the reachable ones
 * alone they often fit in one BDD; that is tried with as much work as the steps have cost. */
static void narrow(route *r, dd states) {
    const layout *l = r->layout;
    manager *m = l->dds;
    size_t mark = dd_mark(m);
    bool could_reorder = dd_allow_reordering(m, false);
    for (size_t i = r->narrow.transitions.count; i < r->whole.transitions.count; i++) {
        transition *t = r->whole.transitions.at[i];
        vec_push(l->memory, &r->narrow.transitions,
                 t->clusters.count == 1 ? t : simplified(l, t, states));
    }
    uint64_t deadline = dd_work_done(m) + r->backward_work;
    for (size_t i = 0; i < r->whole.transitions.count; i++) {
        if (r->narrow.transitions.at[i]->clusters.count == 1)
            continue;
        transition *t =
            fused(l, r->whole.transitions.at[i], states,
                  FUSED_NODES_PER_STEP * r->backward_work / r->backward_steps, deadline);
        if (t) {
            dd_tolerate(m, dd_size(m, t->clusters.at[0].part));
            r->narrow.transitions.at[i] = t;
            r->narrow.moves[false] = (move_set){0};
        }
    }
    r->next_narrowing = 3 * r->backward_work;
    dd_allow_reordering(m, could_reorder);
    dd_release(m, mark, DD_FALSE);
}

static void account(route *r, bool is_image, uint64_t start) {
    if (is_image)
        return;
    r->backward_work += dd_work_done(r->layout->dds) - start;
    r->backward_steps++;
}

static move_set *moves_for(route *r, bool is_image, dd closed) {
    if (is_image || closed == DD_TRUE || r->backward_work < FIRST_NARROWING)
        return moves_of(r->layout, &r->whole, is_image);
    if (r->backward_work >= r->next_narrowing)
        narrow(r, closed);
    return moves_of(r->layout, &r->narrow, false);
}

dd route_step_within(route *r, bool is_image, dd from, dd guard, dd closed, uint64_t deadline) {
    manager *m = r->layout->dds;
    if (r->observed)
        return dd_and(m, dd_product(m, from, DD_TRUE, r->unobserved), guard);
    move_set *moves = moves_for(r, is_image, closed);
    uint64_t start = dd_work_done(m);
    if (!is_image && from == closed)
        from = DD_TRUE;
    else if (!is_image && closed != DD_TRUE && moves->has_chains)
        from = dd_smaller(m, from, dd_simplify(m, from, closed));
    dd_set_deadline(m, deadline);
    dd result = moves_step(m, moves, from, guard);
    dd_set_deadline(m, 0);
    account(r, is_image, start);
    return result;
}

dd route_step(route *r, bool is_image, dd a, dd b, dd closed) {
    manager *m = r->layout->dds;
    if (r->observed)
        return dd_product(m, a, b, r->unobserved);
    return route_step_within(r, is_image, dd_and(m, a, b), is_image ? DD_TRUE : closed, closed, 0);
}

static void find_shortcut(route *r) {
    const layout *l = r->layout;
    event_vec local = {0};
    wire_vec calm = {0};
    for (size_t i = 0; i < r->events.count; i++)
        if (!event_single_out(r->splitter, r->events.at[i], &local, &calm))
            vec_push(l->memory, &local, r->events.at[i]);
    calm.count = indices_sort_unique(calm.at, calm.count);
    if (calm.count)
        r->shortcut.transitions = transitions_of(l, &local);
    r->calm = dd_keep(l->dds, layout_compile_all(l, calm.at, calm.count));
}

bool route_saturates(route *r) {
    if (r->observed || !r->layout->memory->ctx->options.saturation)
        return false;
    if (r->calm == DD_UNKNOWN)
        find_shortcut(r);
    return r->shortcut.transitions.count || r->whole.transitions.count > 1;
}

dd route_saturate(route *r, search *s, uint64_t deadline) {
    manager *m = r->layout->dds;
    move_set *moves = moves_for(r, s->is_image, s->closed);
    uint64_t start = dd_work_done(m);
    if (s->saturated && s->saturated != moves)
        s->saturated->paused.count = 0;
    moves->most_rounds = s->next_leap;
    dd closure = moves_saturate(m, moves, s->known, s->guard, deadline);
    account(r, s->is_image, start);
    s->saturated = moves;
    return closure;
}

dd route_take_shortcut(route *r, const search *s, uint64_t deadline) {
    manager *m = r->layout->dds;
    move_set *moves = moves_of(r->layout, &r->shortcut, s->is_image);
    dd seed = dd_and(m, s->known, r->calm), guard = dd_and(m, s->guard, r->calm);
    return moves_saturate(m, moves, seed, guard, deadline);
}

dd route_pairs(const route *r) {
    const layout *l = r->layout;
    if (r->observed)
        return layout_identity(l, r->observed, true);
    size_t count = r->whole.transitions.count;
    dd *parts = NEW_ARRAY(l->memory, dd, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = transition_pairs(l, r->whole.transitions.at[i]);
    dd pairs = dds_combine(l->dds, parts, count, true);
    pool_release(l->memory, parts, count * sizeof *parts);
    return pairs;
}
