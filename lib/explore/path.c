/* Goals that one path is enough for. Their expression becomes a maze: a room for each point where a
 * step or a fixpoint's variable leads, with the closed parts as its exits and as guards. */
#include "explore/explanation.h"

#include "base/call.h"
#include "base/progress.h"

/* A fixpoint in the maze. */
typedef struct knot {
    const struct knot *outer;
    topic *topic;
    bool truth;
    uint32_t room, depth;
} knot;

typedef struct part {
    topic *topic;
    bool truth;
    const knot *around;
    uint32_t room;
} part;

typedef VEC(part) part_vec;

/* What a passage means. */
typedef struct sign {
    part guard;          /* its topic is NULL if it has none */
    uint32_t returns_to; /* the depth of a knot, or NO_INDEX */
} sign;

typedef struct planner {
    subject *s;
    pool *memory;
    maze maze;
    VEC(sign) signs;
    index_vec ways;
    part_vec waiting, exits;
    VEC(knot *) knots;
    map rooms, done;
    bool is_recursive;
} planner;

/* The innermost knot whose variable is free in `e`, or NULL. */
static const knot *knot_within(const expr *e, const knot *around) {
    if (expr_is_closed(e))
        return NULL;
    for (; around && !expr_occurrence(e, around->topic->e->operands[0]); around = around->outer)
        spend(e->ctx, 1);
    return around;
}

static bool is_inside(const expr *e, const knot *around) {
    return is_derived(e) || knot_within(e, around);
}

/* The operand `e` of `p`, which may be a subformula of its own. */
static part part_of(planner *m, part p, expr *e) {
    site *at = p.topic->site;
    for (site *inner; (inner = site_part(m->s, at, p.topic->e));)
        at = inner;
    p.topic = topic_of(m->s, e, p.topic->in, at);
    return p;
}

static part without_complements(planner *m, part p) {
    while (p.topic->e->kind == GMC_EXPR_COMPLEMENT && is_inside(p.topic->e, p.around)) {
        p = part_of(m, p, p.topic->e->operands[0]);
        p.truth = !p.truth;
    }
    return p;
}

static bool is_fixpoint(const expr *e) {
    return e->kind == GMC_EXPR_MU || e->kind == GMC_EXPR_NU;
}

static bool is_star(const expr *e) {
    return e->kind == GMC_EXPR_FOLLOW && e->operands[0]->kind == GMC_EXPR_STAR;
}

static void wait_for(planner *m, part p) {
    vec_push(m->memory, &m->waiting, p);
}

static void tie_knot(planner *m, part p) {
    knot *k = NEW(m->memory, knot);
    *k = (knot){p.around, p.topic, p.truth, p.room, p.around ? p.around->depth + 1 : 0};
    vec_push(m->memory, &m->knots, k);
    p.around = k;
    wait_for(m, part_of(m, p, p.topic->e->operands[1]));
}

/* `is_entered` says that the top of `p` belongs in the maze. */
static uint32_t room_for(planner *m, part p, bool is_entered) {
    uintptr_t key = (uintptr_t)p.topic + p.truth;
    uintptr_t known = map_find(&m->rooms, key, (uintptr_t)p.around);
    if (known)
        return (uint32_t)known - 1;
    p.room = maze_add_room(&m->maze);
    map_store(&m->rooms, key, (uintptr_t)p.around, (uintptr_t)p.room + 1);
    bool recurs = is_entered && (is_fixpoint(p.topic->e) || is_star(p.topic->e));
    m->is_recursive |= recurs;
    if (recurs && is_fixpoint(p.topic->e))
        tie_knot(m, p);
    else
        wait_for(m, recurs ? part_of(m, p, follow_rewritten(m->s, p.topic)) : p);
    return p.room;
}

static void add_passage(planner *m, part target, passage made, sign meaning, uint32_t way_number) {
    target = without_complements(m, target);
    const expr *e = target.topic->e;
    const knot *k = e->kind == GMC_EXPR_VARIABLE ? knot_within(e, target.around) : NULL;
    made.from = target.room;
    made.to = k ? k->room : room_for(m, target, is_inside(e, target.around));
    meaning.returns_to = k ? k->depth : NO_INDEX;
    maze_add_passage(&m->maze, made);
    vec_push(m->memory, &m->signs, meaning);
    vec_push(m->memory, &m->ways, way_number);
}

static bool plan_conjunction(planner *m, part p) {
    const expr *e = p.topic->e;
    expr_vec guards = {0};
    expr *rest = NULL;
    for (uint32_t i = 0; i < e->count; i++) {
        if (!is_inside(e->operands[i], p.around)) {
            if (e->operands[i]->count || e->operands[i]->kind != e->kind)
                vec_push(m->memory, &guards, e->operands[i]);
        } else if (rest && rest != e->operands[i]) {
            return false;
        } else {
            rest = e->operands[i];
        }
    }
    if (!rest) {
        vec_push(m->memory, &m->exits, p);
    } else if (!guards.count) {
        wait_for(m, part_of(m, p, rest));
    } else {
        part guard = part_of(m, p, derived(m->s, e->kind, guards.at, guards.count));
        gmc_set *passes = world_value(&m->s->w, topic_signed(m->s, guard.topic, p.truth));
        add_passage(m, part_of(m, p, rest), (passage){.guard = passes}, (sign){guard, 0}, NO_INDEX);
    }
    return true;
}

static bool plan_follow(planner *m, part p) {
    subject *s = m->s;
    expr *relation = p.topic->e->operands[0], *rewritten = follow_rewritten(s, p.topic);
    if (rewritten) {
        wait_for(m, part_of(m, p, rewritten));
        return true;
    }
    if (!p.truth || is_inside(relation, p.around))
        return false;
    uint32_t number = way_of(s, relation, p.topic->in);
    passage along = {.relation = s->ways.at[number].bound, .guard = setting_domain(s, p.topic->in)};
    add_passage(m, part_of(m, p, follow_target(s, p.topic->e)), along, (sign){0}, number);
    return true;
}

static bool plan(planner *m, part p) {
    p = without_complements(m, p);
    const expr *e = p.topic->e;
    uintptr_t key = (uintptr_t)p.topic + p.truth;
    if (map_find(&m->done, key, p.room))
        return true;
    map_store(&m->done, key, p.room, 1);
    if (!is_inside(e, p.around)) {
        vec_push(m->memory, &m->exits, p);
    } else if (e->kind == GMC_EXPR_VARIABLE || is_fixpoint(e) || is_star(e)) {
        add_passage(m, p, (passage){0}, (sign){0}, NO_INDEX);
    } else if (e->kind == GMC_EXPR_FOLLOW) {
        return plan_follow(m, p);
    } else if (e->kind != GMC_EXPR_PAGE && e->kind != GMC_EXPR_BOOK) {
        return false;
    } else if ((e->kind == GMC_EXPR_PAGE) == p.truth) {
        return plan_conjunction(m, p);
    } else {
        for (uint32_t i = 0; i < e->count; i++)
            wait_for(m, part_of(m, p, e->operands[i]));
    }
    return true;
}

static bool plan_all(planner *m, goal g) {
    part whole = {g.topic, g.truth, NULL, 0};
    expr *e = g.topic->e;
    if (e->kind == GMC_EXPR_FOLLOW)
        whole.topic = topic_near(
            m->s, g.topic,
            derived(m->s, e->kind, (expr *[]){e->operands[0], follow_target(m->s, e)}, 2));
    room_for(m, whole, true);
    for (size_t next = 0; next < m->waiting.count; next++) {
        spend(m->memory->ctx, 16);
        if (!plan(m, m->waiting.at[next]))
            return false;
    }
    return true;
}

/* False if there is no goal anywhere. */
static bool add_goal(planner *m, uint32_t number, expr *elements) {
    world *w = &m->s->w;
    room *r = &m->maze.rooms.at[number];
    gmc_set *all = world_value(w, r->goal ? make_or(world_given(w, r->goal), elements) : elements);
    if (!world_is_empty(w, all))
        r->goal = all;
    return r->goal;
}

static bool may_recur_for_ever(const knot *k) {
    return (k->topic->e->kind == GMC_EXPR_NU) == k->truth;
}

/* Where the knot can recur without the help of those around it. */
static expr *core_of(planner *m, const knot *k, const setting *outermost) {
    gmc_context *ctx = m->memory->ctx;
    const setting *in = outermost;
    map is_bound = {.memory = m->memory};
    for (const knot *outer = k->outer; outer; outer = outer->outer) {
        expr *variable = outer->topic->e->operands[0];
        spend(ctx, 2);
        if (expr_occurrence(k->topic->e, variable) && !map_get(&is_bound, variable, NULL))
            in = setting_bind(m->s, in, map_put(&is_bound, variable, NULL, variable),
                              outer->truth ? make_false(ctx) : make_true(ctx));
    }
    return topic_signed(m->s, topic_of(m->s, k->topic->e, in, k->topic->site), k->truth);
}

/* Knots were tied from the outside in. The inner ones are tried first, since a knot's core also
 * holds the elements from which one inside it recurs. */
static const knot *reach_core(planner *m, goal g, trail *t) {
    for (size_t i = m->knots.count; i-- > 0;) {
        const knot *k = m->knots.at[i];
        if (!may_recur_for_ever(k))
            continue;
        spend(m->memory->ctx, m->maze.rooms.count);
        for (size_t number = 0; number < m->maze.rooms.count; number++)
            m->maze.rooms.at[number].goal = NULL;
        if (add_goal(m, k->room, core_of(m, k, g.topic->in)) &&
            (*t = maze_search(&m->maze, (quest){.start = {0, g.at.element}})).is_found)
            return k;
    }
    raise_error(m->memory->ctx, GMC_ERROR_INTERNAL, "a fixpoint has neither a path nor a lasso");
}

/* No exit can be reached, so the path goes on for ever. */
static size_t find_lasso(planner *m, goal g, trail *t) {
    const knot *k = reach_core(m, g, t);
    room *anchor = &m->maze.rooms.at[k->room];
    anchor->allowed = anchor->goal;
    for (size_t i = 0; i < m->signs.count; i++)
        m->maze.passages.at[i].is_shut = m->signs.at[i].returns_to < k->depth;
    return maze_close_loop(&m->maze, t);
}

walk *walk_of_trail(gmc_explanation *x, const trail *t, const uint32_t *ways, size_t loop) {
    walk *made = NEW(memory_of(x), walk);
    made->loop = GMC_NO_REASON;
    vec_reserve(memory_of(x), &made->steps, t->legs.count);
    for (size_t i = 0; i < t->legs.count; i++) {
        leg next = t->legs.at[i];
        spend(context_of(x), 1);
        if (i == loop)
            made->loop = made->steps.count;
        if (ways[next.passage] != NO_INDEX)
            vec_push(memory_of(x), &made->steps, (step){ways[next.passage], next.element});
    }
    return made;
}

/* A closed exit is the best, since it ends the recursion of any fixpoint around. */
static stop exit_at(planner *m, locus end, size_t position) {
    stop best = {0};
    for (size_t i = 0; i < m->exits.count && !(best.topic && expr_is_closed(best.topic->e)); i++) {
        part p = m->exits.at[i];
        if (p.room == end.room && (!best.topic || expr_is_closed(p.topic->e)) &&
            topic_holds(m->s, p.topic, end.element) == p.truth)
            best = (stop){p.topic, (uint32_t)position, p.truth};
    }
    return best;
}

static void add_guards(planner *m, const trail *t, walk *path) {
    uint32_t position = 0;
    for (size_t i = 0; i < t->legs.count; i++) {
        uint32_t by = t->legs.at[i].passage;
        part guard = m->signs.at[by].guard;
        spend(m->memory->ctx, 1);
        position += m->ways.at[by] != NO_INDEX;
        if (guard.topic)
            vec_push(m->s->w.memory, &path->stops, (stop){guard.topic, position, guard.truth});
    }
}

static void pursue_stops(opening *o, goal g, const walk *path) {
    for (size_t i = 0; i < path->stops.count; i++) {
        stop next = path->stops.at[i];
        spot at = spot_along(o->x, g.at, path->steps.at, next.position);
        pursue(o, (goal){next.topic, next.truth, g.is_recurring, at, NULL});
    }
}

/* On a path of its own, the end comes first: it is the last thing that should be cut. */
static void report(planner *m, opening *o, goal g, const trail *t, size_t loop) {
    walk *path = walk_of_trail(o->x, t, m->ways.at, loop);
    bool is_lasso = loop != GMC_NO_REASON;
    bool stands_alone = m->is_recursive && path->steps.count;
    stop end = is_lasso ? (stop){0} : exit_at(m, trail_end(&m->maze, t), path->steps.count);
    if (is_lasso && path->loop == path->steps.count) {
        path->loop = GMC_NO_REASON;
        add_remark(o, spot_along(o->x, g.at, path->steps.at, path->steps.count),
                   "the fixpoint rests on itself without taking a step");
    }
    if (end.topic && stands_alone)
        vec_push(memory_of(o->x), &path->stops, end);
    add_guards(m, t, path);
    if (end.topic && !stands_alone)
        vec_push(memory_of(o->x), &path->stops, end);
    if (stands_alone)
        add_walk(o->x, o, g.at, path);
    else
        pursue_stops(o, g, path);
}

bool unfold_by_path(opening *o, goal g) {
    world *w = &o->s->w;
    pool *p = scratch(w->ctx);
    map empty = {.memory = p};
    planner m = {.s = o->s, .memory = p, .maze = {.w = w}, .rooms = empty, .done = empty};
    if (g.topic->branches[g.truth] || !plan_all(&m, g)) {
        g.topic->branches[g.truth] = true;
        return false;
    }
    o->fuel -= 100;
    m.maze.rooms.at[0].allowed = world_value(w, topic_signed(o->s, g.topic, g.truth));
    bool has_exit = false;
    for (size_t i = 0; i < m.exits.count; i++) {
        part way_out = m.exits.at[i];
        has_exit |= add_goal(&m, way_out.room, topic_signed(o->s, way_out.topic, way_out.truth));
    }
    trail t = has_exit ? maze_search(&m.maze, (quest){.start = {0, g.at.element}}) : (trail){0};
    size_t loop = t.is_found ? GMC_NO_REASON : find_lasso(&m, g, &t);
    report(&m, o, g, &t, loop);
    return true;
}
