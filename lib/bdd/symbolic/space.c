/* A symbolic model as the BDD engine's space. Relations are compiled when they are first used. */
#include "bdd/space.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "bdd/symbolic/order.h"
#include "bdd/symbolic/transition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define TUNE(name, value) (getenv(name) ? atof(getenv(name)) : (value))

enum { NOT_YET = -1 };

typedef struct track {
    transition_vec transitions;
    move_set moves[2]; /* backward and forward, once they are needed */
} track;

/* A union of the model's relations, or a meet of its observers. */
typedef struct route {
    event_vec events;
    track whole;
    track shortcut; /* some of the steps, more local, for closures within `calm` */
    dd calm;        /* NOT_YET until the first closure */
    uint64_t *observed; /* bits, for a meet */
    quantifier *unobserved;
} route;

typedef struct symbolic_space {
    space base;
    symbolic *model;
    pool *memory;
    layout *layout;
    splitter *splitter;
    VEC(event_vec) events; /* of each relation */
    names route_keys;
    VEC(route *) routes;
    dd universe, initial;
    uint32_t saved_version; /* of the order that the model has */
} symbolic_space;

static bool has_steps(const symbolic *model, size_t relation) {
    return !model->relations.at[relation].is_subrelation &&
           !model->model->relation_infos.at[relation].is_classes;
}

/* Subrelations may be added at any time, and come after all the others. */
static void find_events(symbolic_space *s) {
    symbolic *model = s->model;
    for (size_t i = s->events.count; i < model->relations.count; i++) {
        event_vec events = {0};
        if (has_steps(model, i))
            events_split(s->splitter, &model->relations.at[i], &events);
        vec_push(s->memory, &s->events, events);
    }
}

static void add_events(symbolic_space *s, uint32_t relation, event_vec *events) {
    const symbolic_relation *r = &s->model->relations.at[relation];
    if (!r->is_subrelation) {
        APPEND_ALL(s->memory, events, &s->events.at[relation]);
        return;
    }
    for (size_t i = 0; i < s->events.count; i++) {
        for (size_t j = 0; j < s->events.at[i].count; j++) {
            event *e = event_restrict(s->splitter, s->events.at[i].at[j], r->constraints.at[0]);
            if (e)
                vec_push(s->memory, events, e);
        }
    }
}

static void observe(symbolic_space *s, const uint32_t *relations, size_t count, route *r) {
    symbolic *model = s->model;
    r->observed = bits_new(s->memory, model->owners.count);
    r->unobserved = quantifier_new(s->memory);
    for (size_t i = 0; i < count; i++) {
        const index_vec *observed = &model->relations.at[relations[i]].observed;
        spend(model->ctx, observed->count);
        for (size_t j = 0; j < observed->count; j++) {
            const variable *v = &model->variables.at[observed->at[j]];
            for (uint32_t bit = 0; bit < v->bit_count; bit++)
                bits_add(r->observed, v->first_bit + bit);
        }
    }
    spend(model->ctx, model->owners.count);
    for (uint32_t bit = 0; bit < model->owners.count; bit++)
        if (!bits_has(r->observed, bit) && role_of(s->layout, bit) == GMC_VARIABLE_STATE)
            quantifier_add(r->unobserved, s->layout->variables[bit], ACTION_QUANTIFY);
}

/* The last of `key` says whether the others are observers. */
static route *find_route(symbolic_space *s, index_vec *key, bool is_meet) {
    vec_push(s->memory, key, is_meet);
    uint32_t index = names_add(&s->route_keys, (const char *)key->at, key->count * sizeof *key->at);
    if (index == s->routes.count) {
        route *r = NEW(s->memory, route);
        r->calm = NOT_YET;
        vec_push(s->memory, &s->routes, r);
        for (size_t i = 0; !is_meet && i < key->count - 1; i++)
            add_events(s, key->at[i], &r->events);
        if (is_meet)
            observe(s, key->at, key->count - 1, r);
        else
            r->whole.transitions = transitions_of(s->layout, &r->events);
        if (getenv("TRACE") && !is_meet) {
            size_t cl = 0, n = 0;
            for (size_t i = 0; i < r->whole.transitions.count; i++)
                for (size_t j = 0; j < r->whole.transitions.at[i]->clusters.count; j++)
                    cl++, n += dd_size(s->base.dds, r->whole.transitions.at[i]->clusters.at[j].part);
            fprintf(stderr, "bits %zu events %zu transitions %zu clusters %zu nodes %zu work %lu\n",
                    s->model->owners.count, r->events.count, r->whole.transitions.count, cl, n,
                    dd_work_done(s->base.dds));
        }
    }
    vec_release(s->memory, key);
    return s->routes.at[index];
}

static route *route_except(symbolic_space *s, const uint32_t *excluded, size_t count) {
    index_vec key = {0};
    spend(s->model->ctx, s->model->relations.count);
    for (uint32_t i = 0, next = 0; i < s->model->relations.count; i++) {
        if (next < count && excluded[next] == i)
            next++;
        else if (has_steps(s->model, i))
            vec_push(s->memory, &key, i);
    }
    return find_route(s, &key, false);
}

static route *route_of(symbolic_space *s, const expr *relation) {
    find_events(s);
    if (relation->kind == EXPR_EDGES && relation->number == 1)
        return route_except(s, expr_indices(relation), expr_index_count(relation));
    index_vec key = {0};
    for (size_t i = 0; i < expr_index_count(relation); i++)
        vec_push(s->memory, &key, expr_indices(relation)[i]);
    return find_route(s, &key, relation->kind == EXPR_CLASSES);
}

static move_set *moves_of(symbolic_space *s, track *t, bool is_image) {
    move_set *moves = &t->moves[is_image];
    for (size_t i = moves->moves.count; i < t->transitions.count; i++)
        vec_push(s->memory, &moves->moves,
                 transition_move(s->layout, t->transitions.at[i], is_image));
    return moves;
}

static dd smaller(manager *m, dd f, dd g) {
    return f == g || dd_size(m, f) <= dd_size(m, g) ? f : g;
}

static dd step_along(symbolic_space *s, route *r, bool is_image, dd a, dd b, dd guard) {
    manager *m = s->base.dds;
    if (r->observed)
        return dd_and(m, dd_product(m, a, b, r->unobserved), guard);
    dd from = dd_and(m, a, b);
    /* No step leaves the reachable states, so what lies outside them cannot matter. */
    if (!is_image && s->model->keeps_reachable && s->model->ctx->options.care_set &&
        s->universe != NOT_YET) {
        if (TUNE("SIMP", 1))
        from = smaller(m, from, dd_simplify(m, from, s->universe));
        guard = guard == DD_TRUE ? s->universe : guard;
    }
    return moves_step(m, moves_of(s, &r->whole, is_image), from, guard);
}

static void find_shortcut(symbolic_space *s, route *r) {
    event_vec local = {0};
    wire_vec calm = {0};
    for (size_t i = 0; i < r->events.count; i++)
        if (!event_single_out(s->splitter, r->events.at[i], &local, &calm))
            vec_push(s->memory, &local, r->events.at[i]);
    calm.count = indices_sort_unique(calm.at, calm.count);
    if (calm.count)
        r->shortcut.transitions = transitions_of(s->layout, &local);
    r->calm = dd_keep(s->base.dds, layout_compile_all(s->layout, calm.at, calm.count));
}

static dd reach_along(symbolic_space *s, route *r, bool is_image, dd seed, dd guard) {
    manager *m = s->base.dds;
    bool saturates = s->model->ctx->options.saturation;
    if (saturates && r->calm == NOT_YET)
        find_shortcut(s, r);
    bool has_shortcut = saturates && r->shortcut.transitions.count;
    if (saturates && !has_shortcut && r->whole.transitions.count > 1)
        return moves_saturate(m, moves_of(s, &r->whole, is_image), seed, guard);
    dd calm_guard = has_shortcut ? dd_and(m, guard, r->calm) : DD_FALSE;
    size_t mark = dd_mark(m);
    dd known = seed;
    int rounds = 0;
    for (dd frontier = seed; frontier != DD_FALSE && known != guard;) {
        if (has_shortcut) {
            move_set *moves = moves_of(s, &r->shortcut, is_image);
            frontier = known = dd_or(m, known, moves_saturate(m, moves, dd_and(m, known, r->calm), calm_guard));
        }
        frontier = dd_diff(m, step_along(s, r, is_image, frontier, DD_TRUE, guard), known);
        known = dd_or(m, known, frontier);
        if (frontier != DD_FALSE)
            frontier = smaller(m, frontier, known);
        dd_release(m, mark, known);
        dd_root(m, frontier);
        rounds++;
        if (getenv("TRACE2")) fprintf(stderr, "round %d known %zu frontier %zu work %lu\n", rounds, dd_size(m, known), dd_size(m, frontier), dd_work_done(m));
    }
    return known;
}

static const diagram *reachable_of(symbolic *model) {
    if (!model->reachable) {
        pool *p = pool_child(scratch(model->ctx));
        space *s = symbolic_space_new(p, model->model, 1);
        s->ops->atom(s, expr_leaf(model->ctx, EXPR_UNIVERSE, 0));
        pool_destroy(p);
    }
    return model->reachable;
}

/* What a derived model's states lie in, beyond its own domain. */
static dd inherited_states(symbolic_space *s) {
    symbolic *base = s->model->base;
    while (base && !base->keeps_reachable)
        base = base->base;
    return base ? layout_import(s->layout, reachable_of(base)) : DD_TRUE;
}

static dd states_where(symbolic_space *s, const wire_vec *conditions) {
    wire_vec all = {0};
    circuit_conjuncts_of(s->model->gates, conditions->at, conditions->count, s->memory, &all);
    APPEND_ALL(s->memory, &all, &s->splitter->domain);
    dd states = layout_compile_all(s->layout, all.at, all.count);
    vec_release(s->memory, &all);
    return dd_keep(s->base.dds, dd_and(s->base.dds, states, inherited_states(s)));
}

static dd initial_states(symbolic_space *s) {
    if (s->initial == NOT_YET)
        s->initial = states_where(s, &s->model->initial);
    return s->initial;
}

static dd reachable_states(symbolic_space *s) {
    symbolic *model = s->model;
    if (model->reachable)
        return layout_import(s->layout, model->reachable);
    route *any = route_except(s, NULL, 0);
    dd initial = initial_states(s);
    progress_task(model->ctx, "finding the reachable states", 0, 0);
    dd reachable = reach_along(s, any, true, initial, DD_TRUE);
    if (getenv("TRACE"))
        fprintf(stderr, "reachable %zu nodes, work %lu\n", dd_size(s->base.dds, reachable),
                dd_work_done(s->base.dds));
    pool *kept = pool_child(s->memory);
    diagram *d = layout_export(s->layout, reachable, model, kept);
    pool_adopt(model->memory, kept);
    model->reachable = d;
    progress_task(model->ctx, "evaluating", 0, 0);
    return reachable;
}

static dd universe(symbolic_space *s) {
    if (s->universe == NOT_YET)
        s->universe = s->model->keeps_reachable ? dd_keep(s->base.dds, reachable_states(s))
                                                : states_where(s, &(wire_vec){0});
    return s->universe;
}

static dd find_atom(symbolic_space *s, const expr *atom) {
    switch (atom->kind) {
    case EXPR_ATOM: return layout_compile_all(s->layout, &s->model->letters.at[atom->number], 1);
    case EXPR_GIVEN:
        return layout_import(s->layout, ((const gmc_set *)(intptr_t)atom->number)->diagram);
    case EXPR_INITIAL: return s->model->initial.count ? initial_states(s) : universe(s);
    default: return universe(s);
    }
}

static dd find_pairs(symbolic_space *s, route *r) {
    if (r->observed)
        return layout_identity(s->layout, r->observed, true);
    dd *parts = NEW_ARRAY(s->memory, dd, r->whole.transitions.count);
    for (size_t i = 0; i < r->whole.transitions.count; i++)
        parts[i] = transition_pairs(s->layout, r->whole.transitions.at[i]);
    dd pairs = dds_combine(s->base.dds, parts, r->whole.transitions.count, true);
    pool_release(s->memory, parts, r->whole.transitions.count * sizeof *parts);
    return pairs;
}

typedef enum question_kind { ATOM, STEP, REACH, PAIRS } question_kind;

typedef struct question {
    question_kind kind;
    const expr *subject;
    bool is_image;
    dd a, b;
} question;

DEEPER2(dd, answer, symbolic_space *, const question *)

/* The order may change only in here, and the model learns the new one. */
static dd answer(symbolic_space *s, const question *q) {
    manager *m = s->base.dds;
    dd_reserve_stack(m);
    if (stack_is_low(s->model->ctx))
        return answer_deeper(s->model->ctx, s, q);
    size_t mark = dd_mark(m);
    dd_root(m, q->a);
    dd_root(m, q->b);
    dd_allow_reordering(m, true);
    route *r = q->kind == ATOM ? NULL : route_of(s, q->subject);
    dd result = q->kind == ATOM    ? find_atom(s, q->subject)
                : q->kind == STEP  ? step_along(s, r, q->is_image, q->a, q->b, DD_TRUE)
                : q->kind == REACH ? reach_along(s, r, q->is_image, q->a, q->b)
                                   : find_pairs(s, r);
    dd_allow_reordering(m, false);
    if (getenv("TRACE3") && q->kind) fprintf(stderr, "q%d a %zu b %zu -> %zu work %lu\n", q->kind, dd_size(m, q->a), dd_size(m, q->b), dd_size(m, result), dd_work_done(m));
    if (s->saved_version != dd_order_version(m)) {
        layout_read_order(s->layout, s->model->order.at);
        s->saved_version = dd_order_version(m);
    }
    return dd_release(m, mark, result);
}

static dd atom(space *s, const expr *e) {
    return answer((symbolic_space *)s, &(question){.kind = ATOM, .subject = e});
}

static dd step(space *s, expr *relation, bool is_image, dd a, dd b) {
    return answer((symbolic_space *)s, &(question){STEP, relation, is_image, a, b});
}

static dd reach(space *s, expr *relation, bool is_image, dd seed, dd guard) {
    return answer((symbolic_space *)s, &(question){REACH, relation, is_image, seed, guard});
}

static dd pairs(space *s, expr *relation) {
    return answer((symbolic_space *)s, &(question){.kind = PAIRS, .subject = relation});
}

static void extract(space *base, dd f, gmc_set *set) {
    symbolic_space *s = (symbolic_space *)base;
    set->diagram = layout_export(s->layout, f, s->model, memory_of(set));
}

const layout *symbolic_space_layout(const space *s) {
    return ((const symbolic_space *)s)->layout;
}

/* A derived model's own bits go below the others, where they leave each move its top. */
static void choose_order(symbolic_space *s) {
    symbolic *model = s->model;
    pool *kept = pool_child(s->memory);
    index_vec order = {0};
    if (model->base && model->base->order.count) {
        APPEND_ALL(kept, &order, &model->base->order);
        while (order.count < model->owners.count)
            vec_push(kept, &order, (uint32_t)order.count);
    } else {
        event_vec all = {0};
        for (size_t i = 0; i < s->events.count; i++)
            APPEND_ALL(s->memory, &all, &s->events.at[i]);
        order = order_bits(s->splitter, &all, kept);
        if (getenv("SHOW"))
            for (size_t i = 0; i < order.count; i++)
                if (order.at[i] == symbolic_owner(model, order.at[i])->first_bit)
                    fprintf(stderr, "%s ", symbolic_owner(model, order.at[i])->name);
    }
    pool_adopt(model->memory, kept);
    model->order = order;
}

static void enable_reordering(symbolic_space *s) {
    const layout *l = s->layout;
    pool *p = pool_child(s->memory);
    uint32_t *of_bits = order_blocks(s->model, p);
    uint32_t *blocks = NEW_ARRAY(p, uint32_t, l->variable_count + 1);
    for (uint32_t i = 0; i < l->variable_count; i++)
        blocks[i] = of_bits[l->bits[i]];
    dd_enable_reordering(l->dds, blocks);
    pool_destroy(p);
}

space *symbolic_space_new(pool *p, gmc_model *model, uint32_t copies) {
    static const space_ops OPS = {atom, step, reach, pairs, NULL, extract};
    symbolic_space *s = NEW(p, symbolic_space);
    s->model = model->symbolic;
    s->memory = s->route_keys.memory = p;
    s->universe = s->initial = NOT_YET;
    s->splitter = splitter_new(p, s->model);
    progress_task(p->ctx, "ordering the variables", 0, 0);
    find_events(s);
    for (size_t i = 0; i < s->events.count; i++)
        if (has_steps(s->model, i) && copies < 2)
            copies = 2;
    if (s->model->order.count < s->model->owners.count)
        choose_order(s);
    s->layout = layout_new(p, s->model, s->model->order.at, copies ? copies : 1);
    s->base =
        (space){.ops = &OPS, .model = model, .dds = s->layout->dds, .copies = s->layout->copies};
    s->base.first_variables = NEW_ARRAY(p, int, s->model->owners.count);
    for (size_t i = 0; i < s->model->order.count; i++)
        if (role_of(s->layout, s->model->order.at[i]) == GMC_VARIABLE_STATE)
            s->base.first_variables[s->base.bit_count++] =
                s->layout->variables[s->model->order.at[i]];
    if (p->ctx->options.reorder && TUNE("REORDER", 1))
        enable_reordering(s);
    return &s->base;
}
