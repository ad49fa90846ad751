/* Fair lassos: for EG on a model with fairness, and in the product that refutes a path formula. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "explore/apart.h"

/* A maze of one room, whose open passage is `any`. The shut ones after it only tell legs apart. */
static maze open_field(world *w, size_t shut_count) {
    maze m = {.w = w};
    maze_add_room(&m);
    maze_add_passage(&m, (passage){.relation = world_any(w)});
    for (size_t i = 0; i < shut_count; i++)
        maze_add_passage(&m, (passage){.is_shut = true});
    return m;
}

static bool extend(maze *m, trail *t, gmc_set *target, bool is_round_trip) {
    m->rooms.at[0].goal = target;
    trail more = maze_search(m, (quest){.start = trail_end(m, t), .is_round_trip = is_round_trip});
    trail_append(m, t, &more);
    return more.is_found;
}

static bool has_met(const maze *m, const trail *t, const gmc_set *response) {
    spend(m->w->ctx, t->legs.count);
    for (size_t i = 0; i < t->legs.count; i++)
        if (world_contains(m->w, response, t->legs.at[i].element))
            return true;
    return false;
}

/* A response that cannot be reached is one that nothing from here on requests. */
static void respond(maze *m, trail *t, expr *response, uint32_t own_passage) {
    world *w = m->w;
    expr *core = world_given(w, m->rooms.at[0].allowed);
    if (expr_sort(response) == GMC_SORT_SET) {
        gmc_set *met = world_value(w, lower_set(w->lowering, response));
        if (!has_met(m, t, met))
            extend(m, t, met, false);
        return;
    }
    expr *along = world_relation(w, lower(w->lowering, response, w->lowering->outermost));
    if (!extend(m, t, world_value(w, lower_follow(w->lowering, along, core)), false))
        return;
    uint32_t from = trail_end(m, t).element;
    uint32_t to = world_pick(w, world_step(w, along, false, world_single_now(w, from), core), from);
    vec_push(scratch(w->ctx), &t->legs, (leg){own_passage, to});
}

/* A cycle that meets every constraint. If there is no way back to its start, the search has gone
 * down to a part of the core that reaches less, and tries again from there. */
static trail fair_cycle(maze *m, const fair_paths *paths, locus start) {
    for (;;) {
        trail t = {.start = start};
        for (size_t i = 0; i < paths->count; i++)
            respond(m, &t, paths->constraints[i].response, (uint32_t)i + 1);
        if ((t.legs.count && trail_end(m, &t).element == start.element) ||
            extend(m, &t, world_single_now(m->w, start.element), true))
            return t;
        if (trail_end(m, &t).element == start.element)
            raise_error(m->w->ctx, GMC_ERROR_INTERNAL, "a fair path has come to an end");
        start = trail_end(m, &t);
    }
}

/* From `from`, through `guard`, which may be NULL, to a cycle in `core`. A leg that is the
 * response of constraint i has passage i + 1. */
static trail fair_lasso(world *w, const fair_paths *paths, quest from, gmc_set *guard,
                        gmc_set *core, size_t *loop) {
    maze m = open_field(w, paths->count);
    m.rooms.at[0] = (room){core, guard, m.rooms.at[0].passages};
    trail t = maze_search(&m, from);
    if (!t.is_found)
        raise_error(w->ctx, GMC_ERROR_INTERNAL, "no path leads to a fair cycle");
    m.rooms.at[0].allowed = core;
    trail cycle = fair_cycle(&m, paths, trail_end(&m, &t));
    if (cycle.start.element != trail_end(&m, &t).element) {
        m.rooms.at[0].goal = world_single_now(w, cycle.start.element);
        m.rooms.at[0].allowed = guard;
        t = maze_search(&m, from);
    }
    *loop = t.legs.count;
    trail_append(&m, &t, &cycle);
    *loop = trail_tighten(&m, &t, *loop);
    return t;
}

static uint32_t plain_way(subject *s) {
    return way_of(s, expr_leaf(s->w.ctx, GMC_EXPR_ANY, 0), s->outermost);
}

static expr *relation_of_passage(const fair_paths *paths, size_t number) {
    expr *response = number ? paths->constraints[number - 1].response : NULL;
    return response && expr_sort(response) == GMC_SORT_RELATION
               ? response
               : expr_leaf(context_of(paths->model), GMC_EXPR_ANY, 0);
}

/* The formula may speak of inputs, so each leg keeps those that it has in the product: its passage
 * becomes an index into the ways that this gives, one for each set of inputs. */
static index_vec ways_by_inputs(subject *s, const world *joint, const fair_paths *paths, trail *t) {
    pool *p = scratch(s->w.ctx);
    names patterns = {.memory = p};
    index_vec ways = {0};
    uint32_t plain = plain_way(s);
    vec_push(p, &ways, plain);
    for (size_t i = 0; i < t->legs.count; i++) {
        leg *next = &t->legs.at[i];
        spend(p->ctx, 4);
        const uint64_t *inputs =
            world_inputs(joint, relation_of_passage(paths, next->passage),
                         i ? next[-1].element : t->start.element, next->element);
        size_t size = inputs ? world_pattern_size(joint) : 0;
        next->passage = inputs ? 1 + names_add(&patterns, (const char *)inputs, size) : 0;
        if (next->passage < ways.count)
            continue;
        way made = s->ways.at[plain];
        made.inputs = (const uint64_t *)pool_copy(s->w.memory, inputs, size);
        vec_push(s->w.memory, &s->ways, made);
        vec_push(p, &ways, (uint32_t)s->ways.count - 1);
    }
    return ways;
}

typedef struct projection {
    world *base, *joint;
    const product *made;
    uint32_t element;
} projection;

static void project_encoded(void *argument) {
    projection *p = argument;
    gmc_set *under = product_project(p->made, world_single_now(p->joint, p->element));
    p->element = world_pick(p->base, under, NO_INDEX);
}

static uint32_t projected(world *base, const product *made, world *joint, uint32_t element) {
    spend(base->ctx, 1);
    if (joint->model->listed)
        return made->base_states[element];
    if (base->model->symbolic)
        return world_project(base, joint, element);
    projection p = {base, joint, made, element};
    run_apart(base->ctx, project_encoded, &p);
    return p.element;
}

/* The tableau may go round a loop of the model several times. */
static void drop_repeats(const maze *m, trail *t, size_t loop) {
    size_t length = t->legs.count - loop;
    const leg *cycle = t->legs.at + loop;
    for (size_t period = 1; period <= length / 2; period++) {
        size_t same = 0;
        while (length % period == 0 && same + period < length &&
               cycle[same].element == cycle[same + period].element &&
               cycle[same].passage == cycle[same + period].passage)
            same++;
        spend(m->w->ctx, 1 + same);
        if (same + period == length) {
            t->legs.count = loop + period;
            return;
        }
    }
}

walk *walk_satisfying(gmc_explanation *x, expr *formula, uint32_t element) {
    world *base = &x->s.w;
    product *made = product_new(fair_paths_of(base->model), formula,
                                world_single_now(base, element), x->s.formula);
    world *joint = NEW(scratch(base->ctx), world);
    world_init(joint, made->paths->model, scratch(base->ctx));
    world_enter(joint, NULL);
    size_t loop;
    trail t =
        fair_lasso(joint, made->paths, (quest){.starts = world_evaluate(joint, made->starts)}, NULL,
                   world_evaluate(joint, fair_core(made->paths, make_true(base->ctx))), &loop);
    index_vec ways = ways_by_inputs(&x->s, joint, made->paths, &t);
    t.start.element = element;
    for (size_t i = 0; i < t.legs.count; i++)
        t.legs.at[i].element = projected(base, made, joint, t.legs.at[i].element);
    maze m = open_field(base, ways.count);
    drop_repeats(&m, &t, loop);
    loop = trail_tighten(&m, &t, loop);
    return walk_of_trail(x, &t, ways.at, loop);
}

static walk *walk_always(gmc_explanation *x, goal g, topic *staying) {
    world *w = &x->s.w;
    const fair_paths *paths = fair_paths_of(w->model);
    expr *a = topic_signed(&x->s, staying, true);
    if (has_step_request(paths))
        return walk_satisfying(
            x, make_not(expr_binary(GMC_EXPR_UNTIL, make_true(w->ctx), make_not(a))), g.at.element);
    gmc_set *always = topic_value(&x->s, g.topic);
    bool is_core = g.topic->e->kind == GMC_EXPR_NU;
    size_t loop;
    trail t = fair_lasso(w, paths, (quest){.start = {0, g.at.element}}, always,
                         is_core ? always : world_evaluate(w, fair_core(paths, expr_given(always))),
                         &loop);
    uint32_t *ways = NEW_ARRAY(scratch(w->ctx), uint32_t, paths->count + 1);
    for (size_t i = 0; i <= paths->count; i++)
        ways[i] = way_of(&x->s, relation_of_passage(paths, i), x->s.outermost);
    return walk_of_trail(x, &t, ways, loop);
}

bool unfold_fair_always(opening *o, goal g) {
    expr *a = map_get(&o->s->fair_operands, g.topic->e, NULL);
    if (!a)
        return false;
    if (!g.truth) {
        add_remark(o, g.at, "every fair path from here comes to a state that settles it");
        return true;
    }
    topic *staying = topic_near(o->s, g.topic, a);
    walk *path = walk_always(o->x, g, staying);
    for (uint32_t position = 0; position < path->steps.count; position++, spend(o->s->w.ctx, 1))
        vec_push(memory_of(o->x), &path->stops, (stop){staying, position, true});
    size_t number = add_walk(o->x, o, g.at, path);
    o->x->reasons.at[number]->note = "fair";
    return true;
}

spot spot_reaching(gmc_explanation *x, gmc_set *targets) {
    world *w = &x->s.w;
    maze m = open_field(w, 0);
    m.rooms.at[0].goal = targets;
    trail t = maze_search(&m, (quest){.starts = sets_initial(w->model)});
    if (!t.is_found)
        return spot_at(world_pick(w, targets, NO_INDEX));
    const walk *path = walk_of_trail(x, &t, (uint32_t[]){plain_way(&x->s)}, GMC_NO_REASON);
    return spot_along(x, spot_at(t.start.element), path->steps.at, path->steps.count);
}
