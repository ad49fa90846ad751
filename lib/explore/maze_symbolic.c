/* Breadth-first search of a maze on a symbolic model, by sets from both ends, and then by single
 * states from where they meet. Either direction may be far cheaper than the other, so they get
 * equal work. The sets stay in the BDD engine, since copying them out and in costs more than the
 * steps. */
#include "explore/maze.h"

#include "base/call.h"
#include "base/progress.h"
#include "bdd/engine.h"
#include "explore/apart.h"

enum { VISITS_PER_WAVE = 500 };

/* The loci of one room that a layer meets first. */
typedef struct wave {
    uint32_t room;
    set *elements;
    uint32_t passage;   /* that it stayed along, or NO_INDEX */
    size_t first, last; /* the waves that it came from; none at an end */
} wave;

/* The search from the start, or that from the goals. */
typedef struct front {
    bool is_backward;
    index_vec *passages; /* by room: the open ones that it can take from there */
    set **seen;          /* by room; NULL for nothing */
    VEC(wave) waves;
    size_t layer; /* its first wave that has not stepped */
    uint64_t work;
} front;

typedef struct search {
    const maze *m;
    world *w;
    evaluator *v;
    term *sources; /* the variable of `steps` */
    term *steps;   /* for each passage, the image and the preimage along it */
    front fronts[2];
    set **reached; /* by room, during a step; otherwise all NULL */
    set *found;    /* where the fronts meet */
    uint32_t found_room;
} search;

/* NULL for NULL. */
static set *value_of_given(search *s, gmc_set *elements) {
    return elements ? value_of(s->v, term_of(s->v, expr_given(elements))) : NULL;
}

static uint32_t far_room(const search *s, const front *f, uint32_t by) {
    return f->is_backward ? s->m->passages.at[by].from : s->m->passages.at[by].to;
}

/* Where the passage leads from `sources`, which it consumes. */
static set *pass(search *s, uint32_t by, bool is_backward, set *sources) {
    const passage *p = &s->m->passages.at[by];
    set *guard = value_of_given(s, p->guard);
    if (!p->relation)
        return set_and(s->v, sources, guard);
    binding outer =
        bind_variable(s->v, s->sources, is_backward ? set_and(s->v, sources, guard) : sources);
    set *reached = value_of(s->v, s->steps->operands[2 * by + is_backward]);
    restore_variable(s->v, s->sources, outer);
    return is_backward ? reached : set_and(s->v, reached, guard);
}

/* NULL in place of an empty set. */
static set *unless_empty(search *s, set *elements) {
    if (!s->v->ops->is_empty(s->v, elements))
        return elements;
    set_unref(s->v, elements);
    return NULL;
}

/* It consumes `next.elements`. */
static void add_wave(search *s, front *f, wave next) {
    set *fresh = set_minus(s->v, next.elements, set_ref(f->seen[next.room]));
    set *allowed = value_of_given(s, s->m->rooms.at[next.room].allowed);
    next.elements = unless_empty(s, set_and(s->v, fresh, allowed));
    if (!next.elements)
        return;
    vec_push(s->v->memory, &f->waves, next);
    set *opposite = s->fronts[!f->is_backward].seen[next.room];
    if (opposite)
        s->found = unless_empty(s, set_and(s->v, set_ref(next.elements), set_ref(opposite)));
    s->found_room = next.room;
    if (!s->found)
        f->seen[next.room] = set_or(s->v, f->seen[next.room], set_ref(next.elements));
}

/* Completes the newest layer with what takes no step. */
static void stay(search *s, front *f) {
    for (size_t index = f->layer; index < f->waves.count; index++) {
        wave from = f->waves.at[index];
        const index_vec *passages = &f->passages[from.room];
        for (size_t i = 0; i < passages->count && !s->found; i++) {
            uint32_t by = passages->at[i];
            if (!s->m->passages.at[by].relation)
                add_wave(s, f,
                         (wave){far_room(s, f, by),
                                pass(s, by, f->is_backward, set_ref(from.elements)), by, index,
                                index + 1});
        }
    }
}

static void step(search *s, front *f) {
    size_t first = f->layer, last = f->layer = f->waves.count;
    index_vec rooms = {0};
    for (size_t index = first; index < last; index++) {
        wave from = f->waves.at[index];
        const index_vec *passages = &f->passages[from.room];
        for (size_t i = 0; i < passages->count; i++) {
            uint32_t by = passages->at[i], to = far_room(s, f, by);
            if (!s->m->passages.at[by].relation)
                continue;
            if (!s->reached[to])
                vec_push(s->v->memory, &rooms, to);
            s->reached[to] =
                set_or(s->v, s->reached[to], pass(s, by, f->is_backward, set_ref(from.elements)));
        }
    }
    for (size_t i = 0; i < rooms.count && !s->found; i++) {
        add_wave(s, f, (wave){rooms.at[i], s->reached[rooms.at[i]], NO_INDEX, first, last});
        s->reached[rooms.at[i]] = NULL;
    }
    vec_release(s->v->memory, &rooms);
}

static bool can_step(const front *f) {
    return f->layer < f->waves.count;
}

static void spread(search *s, bool is_round_trip) {
    front *forward = &s->fronts[0], *backward = &s->fronts[1];
    while (!s->found && can_step(forward) && (can_step(backward) || is_round_trip)) {
        front *f = can_step(backward) && backward->work < forward->work ? backward : forward;
        uint64_t before = dd_work_done(bdd_engine_of(s->v)->dds);
        step(s, f);
        stay(s, f);
        f->work += 1 + dd_work_done(bdd_engine_of(s->v)->dds) - before;
        s->w->ctx->task_done++;
    }
}

/* It consumes `elements`. */
static uint32_t pick(search *s, set *elements, uint32_t near) {
    gmc_set *copy = set_handle_new(s->w->model);
    s->v->ops->extract(s->v, elements, copy);
    set_unref(s->v, elements);
    return world_pick(s->w, copy, near);
}

/* An element of a wave, and the passage by which the front has left it. */
typedef struct foothold {
    size_t wave;
    uint32_t element, passage;
} foothold;

/* Not by a term, which the evaluator would keep. */
static set *single_value(search *s, uint32_t element) {
    term given = {.e = expr_given(world_single_now(s->w, element)), .kind = EXPR_GIVEN};
    return s->v->ops->atom(s->v, &given);
}

static foothold step_back(search *s, const front *f, foothold at) {
    wave own = f->waves.at[at.wave];
    if (own.passage != NO_INDEX)
        return (foothold){own.first, at.element, own.passage};
    for (size_t index = own.first; index < own.last; index++) {
        wave from = f->waves.at[index];
        const index_vec *passages = &f->passages[from.room];
        for (size_t i = 0; i < passages->count; i++) {
            uint32_t by = passages->at[i];
            if (!s->m->passages.at[by].relation || far_room(s, f, by) != own.room)
                continue;
            set *before = pass(s, by, !f->is_backward, single_value(s, at.element));
            uint32_t element = pick(s, set_and(s->v, before, set_ref(from.elements)), at.element);
            if (element != NO_INDEX)
                return (foothold){index, element, by};
        }
    }
    raise_error(s->w->ctx, GMC_ERROR_INTERNAL, "a state that was reached has no predecessor");
}

/* Of the last wave that has it. */
static foothold foothold_of(search *s, const front *f, locus at) {
    set *single = single_value(s, at.element);
    size_t index = f->waves.count - 1;
    while (f->waves.at[index].room != at.room ||
           !s->v->ops->is_subset(s->v, single, f->waves.at[index].elements))
        index--;
    set_unref(s->v, single);
    return (foothold){index, at.element, NO_INDEX};
}

typedef struct retreat {
    search *s;
    const front *f;
    foothold at;
} retreat;

static void retreat_once(void *argument) {
    retreat *r = argument;
    r->at = step_back(r->s, r->f, r->at);
}

/* Appends the legs between `middle` and the front's end, in that order, and gives that end. */
static uint32_t retrace(search *s, const front *f, locus middle, trail *t) {
    retreat r = {s, f, foothold_of(s, f, middle)};
    while (f->waves.at[r.at.wave].last) {
        uint32_t left = r.at.element;
        run_apart(s->w->ctx, retreat_once, &r);
        vec_push(scratch(s->w->ctx), &t->legs,
                 (leg){r.at.passage, f->is_backward ? r.at.element : left});
    }
    return r.at.element;
}

static locus farthest_in(search *s, locus start) {
    const wave *last = &vec_last(&s->fronts[0].waves);
    while (last->room != start.room)
        last--;
    return (locus){start.room, pick(s, set_ref(last->elements), start.element)};
}

static trail trail_of(search *s, quest q) {
    trail t = {.start = q.start, .is_found = s->found};
    if (!s->found && !q.is_round_trip)
        return t;
    locus middle =
        s->found ? (locus){s->found_room, pick(s, s->found, q.starts ? NO_INDEX : q.start.element)}
                 : farthest_in(s, q.start);
    if (t.is_found)
        retrace(s, &s->fronts[1], middle, &t);
    trail_reverse(&t);
    t.start.element = retrace(s, &s->fronts[0], middle, &t);
    return t;
}

static front front_new(const maze *m, pool *memory, bool is_backward) {
    front f = {.is_backward = is_backward,
               .passages = NEW_ARRAY(memory, index_vec, m->rooms.count),
               .seen = NEW_ARRAY(memory, set *, m->rooms.count)};
    for (uint32_t i = 0; i < m->passages.count; i++, spend(memory->ctx, 2)) {
        const passage *p = &m->passages.at[i];
        if (!p->is_shut)
            vec_push(memory, &f.passages[is_backward ? p->to : p->from], i);
    }
    return f;
}

static void start_fronts(search *s, quest q) {
    for (uint32_t i = 0; i < s->m->rooms.count; i++)
        if (s->m->rooms.at[i].goal)
            add_wave(s, &s->fronts[1],
                     (wave){i, value_of_given(s, s->m->rooms.at[i].goal), NO_INDEX, 0, 0});
    stay(s, &s->fronts[1]);
    wave first = {q.start.room,
                  q.starts ? value_of_given(s, q.starts) : single_value(s, q.start.element),
                  NO_INDEX, 0, 0};
    if (q.is_round_trip)
        vec_push(s->v->memory, &s->fronts[0].waves, first);
    else
        add_wave(s, &s->fronts[0], first);
    stay(s, &s->fronts[0]);
}

static expr *steps_from(const maze *m, expr *sources) {
    lowering *l = m->w->lowering;
    expr **steps = NEW_ARRAY(scratch(l->ctx), expr *, 2 * m->passages.count);
    for (size_t i = 0; i < 2 * m->passages.count; i++) {
        expr *along = m->passages.at[i / 2].relation;
        along = along && i % 2 == 0 ? make_converse(&l->converses, along) : along;
        steps[i] =
            along ? make_and(scope_domain(l->outermost), lower_follow(l, along, sources)) : sources;
    }
    return expr_make(l->ctx, EXPR_LIST, steps, 2 * m->passages.count);
}

trail search_symbolic(const maze *m, quest q) {
    world *w = m->w;
    pool *memory = pool_child(scratch(w->ctx));
    expr *sources = expr_leaf(w->ctx, GMC_EXPR_VARIABLE, 0), *steps = steps_from(m, sources);
    bdd_engine *b = bdd_engine_open(w->model, memory, steps);
    search s = {.m = m,
                .w = w,
                .v = &b->v,
                .sources = term_of(&b->v, sources),
                .steps = term_of(&b->v, steps),
                .fronts = {front_new(m, memory, false), front_new(m, memory, true)},
                .reached = NEW_ARRAY(memory, set *, m->rooms.count)};
    start_fronts(&s, q);
    spread(&s, q.is_round_trip);
    w->visits += (s.fronts[0].waves.count + s.fronts[1].waves.count) * VISITS_PER_WAVE;
    trail t = trail_of(&s, q);
    bdd_engine_close(b);
    pool_destroy(memory);
    return t;
}
