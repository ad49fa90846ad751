/* A symbolic model as the BDD engine's space. Relations are compiled when they are first used. */
#include "bdd/space.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "bdd/symbolic/order.h"
#include "bdd/symbolic/route.h"

typedef struct symbolic_space {
    space base;
    symbolic *model;
    pool *memory;
    layout *layout;
    splitter *splitter;
    VEC(event_vec) events; /* of each relation */
    names route_keys;
    VEC(route *) routes;
    dd universe, initial;   /* DD_UNKNOWN until they are needed */
    route *any;             /* once the search for the reachable states has begun */
    search reachable;       /* its sets are on the stack until it ends */
    uint32_t saved_version; /* of the order that the model has */
    bool is_reversed;       /* it runs in a race, and differs from the others in more than order */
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

static route *new_route(symbolic_space *s, const uint32_t *relations, size_t count, bool is_meet) {
    if (is_meet)
        return route_of_observers(s->layout, relations, count);
    event_vec events = {0};
    for (size_t i = 0; i < count; i++)
        add_events(s, relations[i], &events);
    return route_of_events(s->layout, s->splitter, events);
}

/* Takes `relations`. */
static route *find_route(symbolic_space *s, index_vec *relations, bool is_meet) {
    size_t count = relations->count;
    vec_push(s->memory, relations, is_meet);
    uint32_t index =
        names_add(&s->route_keys, (const char *)relations->at, (count + 1) * sizeof(uint32_t));
    if (index == s->routes.count)
        vec_push(s->memory, &s->routes, new_route(s, relations->at, count, is_meet));
    vec_release(s->memory, relations);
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
    if (s->initial == DD_UNKNOWN)
        s->initial = states_where(s, &s->model->initial);
    return s->initial;
}

static route *any_route(symbolic_space *s) {
    if (!s->any) {
        s->any = route_except(s, NULL, 0);
        s->any->whole.moves[true].shuns_frontiers = s->is_reversed;
        s->reachable =
            (search){true, initial_states(s), initial_states(s), DD_TRUE, .closed = DD_TRUE};
    }
    return s->any;
}

static bool seek_reachable(symbolic_space *s, uint64_t deadline) {
    route *any = any_route(s);
    progress_task(s->model->ctx, "finding the reachable states", 0, 0);
    if (!route_search(any, &s->reachable, deadline))
        return false;
    s->universe = dd_keep(s->base.dds, s->reachable.known);
    pool *kept = pool_child(s->memory);
    diagram *d = layout_export(s->layout, s->universe, s->model, kept);
    pool_adopt(s->model->memory, kept);
    s->model->reachable = d;
    progress_task(s->model->ctx, "evaluating", 0, 0);
    return true;
}

static dd universe(symbolic_space *s) {
    if (s->universe != DD_UNKNOWN)
        return s->universe;
    if (!s->model->keeps_reachable)
        s->universe = states_where(s, &(wire_vec){0});
    else if (s->model->reachable)
        s->universe = dd_keep(s->base.dds, layout_import(s->layout, s->model->reachable));
    else
        seek_reachable(s, 0);
    return s->universe;
}

/* A set that no step leaves, outside which nothing matters. */
static dd closed_set(symbolic_space *s) {
    return s->model->keeps_reachable && s->model->ctx->options.care_set ? universe(s) : DD_TRUE;
}

static dd closure(symbolic_space *s, route *r, bool is_image, dd seed, dd guard) {
    if (is_image && r == s->any && seed == s->initial && guard == s->universe)
        return guard;
    search goal = {is_image, seed, seed, guard, .closed = closed_set(s)};
    route_search(r, &goal, 0);
    return goal.known;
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

typedef enum question_kind { ATOM, STEP, REACH, STAY, PAIRS } question_kind;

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
                : q->kind == STEP  ? route_step(r, q->is_image, q->a, q->b, closed_set(s))
                : q->kind == REACH ? closure(s, r, q->is_image, q->a, q->b)
                : q->kind == STAY  ? route_stay(r, q->is_image, q->a, closed_set(s))
                                   : route_pairs(r);
    dd_allow_reordering(m, false);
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

static dd stay(space *s, expr *relation, bool is_image, dd guard) {
    return answer((symbolic_space *)s, &(question){STAY, relation, is_image, guard, DD_TRUE});
}

static dd pairs(space *s, expr *relation) {
    return answer((symbolic_space *)s, &(question){.kind = PAIRS, .subject = relation});
}

static quantifier *unobserved(space *s, expr *relation) {
    return route_of((symbolic_space *)s, relation)->unobserved;
}

static void extract(space *base, dd f, gmc_set *set) {
    symbolic_space *s = (symbolic_space *)base;
    set->diagram = layout_export(s->layout, f, s->model, memory_of(set));
}

const layout *symbolic_space_layout(const space *s) {
    return ((const symbolic_space *)s)->layout;
}

static event_vec all_events(const symbolic_space *s, pool *p) {
    event_vec all = {0};
    for (size_t i = 0; i < s->events.count; i++)
        APPEND_ALL(p, &all, &s->events.at[i]);
    return all;
}

/* A derived model's own bits go below the others, where they leave each move its top. */
static index_vec first_order(symbolic_space *s) {
    symbolic *model = s->model;
    const index_vec *known =
        model->order.count || !model->base ? &model->order : &model->base->order;
    index_vec order = {0};
    if (!known->count) {
        event_vec all = all_events(s, s->memory);
        return order_bits(s->splitter, &all, s->is_reversed, s->memory);
    }
    APPEND_ALL(s->memory, &order, known);
    while (order.count < model->owners.count)
        vec_push(s->memory, &order, (uint32_t)order.count);
    return order;
}

static void enable_reordering(symbolic_space *s) {
    const layout *l = s->layout;
    pool *p = pool_child(s->memory);
    /* A local move is cheap only while the bits that it changes stay together. */
    uint32_t *of_bits = order_blocks(s->model, all_events(s, p).count > 1, p);
    uint32_t *blocks = NEW_ARRAY(p, uint32_t, l->variable_count + 1);
    for (uint32_t i = 0; i < l->variable_count; i++)
        blocks[i] = of_bits[l->bits[i]];
    dd_enable_reordering(l->dds, blocks);
    pool_destroy(p);
}

static symbolic_space *open_space(pool *owner, symbolic *model, uint32_t copies, bool is_reversed) {
    static const space_ops OPS = {atom, step, reach, stay, pairs, NULL, extract, unobserved};
    pool *p = pool_child(owner);
    symbolic_space *s = NEW(p, symbolic_space);
    s->model = model;
    s->memory = s->route_keys.memory = p;
    s->universe = s->initial = DD_UNKNOWN;
    s->is_reversed = is_reversed;
    s->splitter = splitter_new(p, model);
    progress_task(p->ctx, "ordering the variables", 0, 0);
    find_events(s);
    for (size_t i = 0; i < s->events.count; i++)
        if (has_steps(model, i) && copies < 2)
            copies = 2;
    index_vec order = first_order(s);
    const layout *l = s->layout = layout_new(p, model, order.at, copies ? copies : 1);
    s->base = (space){.ops = &OPS, .model = model->model, .dds = l->dds, .copies = l->copies};
    s->base.first_variables = NEW_ARRAY(p, int, order.count);
    for (size_t i = 0; i < order.count; i++)
        if (role_of(l, order.at[i]) == GMC_VARIABLE_STATE)
            s->base.first_variables[s->base.bit_count++] = l->variables[order.at[i]];
    if (p->ctx->options.reorder)
        enable_reordering(s);
    return s;
}

/* Saturation can be a hundred times faster with the same order upside down, or unsifted, since
 * small BDDs are not all that it needs; and nothing cheap tells which. So if the search is not
 * quick, two more run beside it, and the first to end wins. */
enum { RUNNERS = 3, UNSIFTED_NODES = 200000 };

typedef struct race {
    pool *memory;
    symbolic_space *runners[RUNNERS], *winner;
    uint64_t turn;     /* of all runners together */
    uint64_t deadline; /* of this lap, or 0 if the first runner stays alone */
} race;

DEEPER3(bool, take_turn, race *, symbolic_space *, uint64_t)

/* A runner that is alone pauses after `steps`, unless that is 0. */
static bool take_turn(race *r, symbolic_space *s, uint64_t steps) {
    manager *m = s->base.dds;
    dd_reserve_stack(m);
    if (stack_is_low(s->model->ctx))
        return take_turn_deeper(s->model->ctx, r, s, steps);
    dd_allow_reordering(m, true);
    if (r->deadline && !s->model->reachable && !route_saturates(any_route(s)))
        r->deadline = 0;
    dd_keep_deadlines(m, !r->deadline);
    bool lags = r->turn && s == r->runners[0];
    bool is_done = s->model->reachable ||
                   seek_reachable(s, r->deadline ? (lags ? r->deadline / 2 + 1 : r->deadline)
                                     : steps     ? dd_work_done(m) + steps
                                                 : 0);
    dd_keep_deadlines(m, false);
    dd_allow_reordering(m, false);
    return is_done;
}

/* Gives up after about `steps`, unless that is 0. */
static void run_race(race *r, symbolic *model, uint64_t steps) {
    uint64_t start = model->work.done;
    while (!r->winner && (!steps || model->work.done - start < steps)) {
        size_t i = r->deadline ? r->turn % RUNNERS : 0;
        if (!r->runners[i]) {
            r->runners[i] = open_space(r->memory, model, r->runners[0]->base.copies, i == 1);
            dd_tolerate(r->runners[i]->base.dds, UNSIFTED_NODES);
        }
        if (take_turn(r, r->runners[i], steps))
            r->winner = r->runners[i];
        else if (!r->deadline)
            return;
        else if (++r->turn % RUNNERS == 0)
            r->deadline += r->deadline / 3 + 1;
    }
    for (size_t i = 0; r->winner && i < RUNNERS; i++) {
        if (r->runners[i] && r->runners[i] != r->winner)
            pool_destroy(r->runners[i]->memory);
        r->runners[i] = NULL;
    }
}

/* The paused race or a new one, in `p`: an error would break it, so the model lets go of it. */
static race *take_race(pool *p, symbolic *model, uint32_t copies) {
    race *r = model->race;
    model->race = NULL;
    if (r && (r->winner ? r->winner : r->runners[0])->base.copies >= copies) {
        pool_adopt(p, r->memory);
        return r;
    }
    if (r)
        pool_destroy(r->memory);
    p = pool_child(p);
    r = NEW(p, race);
    *r = (race){p,
                {open_space(p, model, copies, false)},
                .deadline = p->ctx->options.static_order ? p->ctx->options.race_after : 0};
    return r;
}

static bool needs_race(const symbolic *model) {
    return model->keeps_reachable && !model->base && !model->reachable;
}

static void keep_order(symbolic_space *s) {
    symbolic *model = s->model;
    if (model->order.count == model->owners.count)
        return;
    uint32_t *order = NEW_ARRAY(model->memory, uint32_t, model->owners.count);
    layout_read_order(s->layout, order);
    model->order = (index_vec){order, model->owners.count, 0};
}

bool symbolic_seek_states(gmc_model *model, uint64_t steps) {
    symbolic *described = model->symbolic;
    if (!needs_race(described))
        return true;
    race *r = take_race(scratch(described->ctx), described, 1);
    run_race(r, described, steps);
    if (r->winner)
        keep_order(r->winner);
    before_callback(described->ctx);
    pool_adopt(described->memory, r->memory);
    described->race = r;
    return r->winner;
}

space *symbolic_space_new(pool *p, gmc_model *model, uint32_t copies) {
    symbolic *described = model->symbolic;
    symbolic_space *s;
    if (needs_race(described) || described->race) {
        race *r = take_race(p, described, copies);
        run_race(r, described, 0);
        s = r->winner;
    } else {
        s = open_space(p, described, copies, false);
    }
    keep_order(s);
    dd_release(s->base.dds, 0, DD_FALSE);
    return &s->base;
}
