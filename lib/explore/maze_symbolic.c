/* Breadth-first search of a maze on a symbolic model: forward by sets, and back by single states.
 * The sets stay in the BDD engine throughout, since copying them out and in costs more than the
 * steps. */
#include "explore/maze.h"

#include "base/call.h"
#include "bdd/engine.h"

enum { VISITS_PER_WAVE = 500 };

/* The loci of one room that a layer meets first. */
typedef struct wave {
    uint32_t room;
    set *elements;
    uint32_t passage;   /* that it stayed along, or NO_INDEX */
    size_t first, last; /* the waves that it came from; none at the start */
} wave;

typedef struct search {
    const maze *m;
    world *w;
    evaluator *v;
    term *sources; /* the variable of `steps` */
    term *steps;   /* for each passage, the image and the preimage along it */
    set **seen;    /* by room; NULL for nothing */
    VEC(wave) waves;
    set *found;
} search;

/* NULL for NULL. */
static set *value_of_given(search *s, gmc_set *elements) {
    return elements ? value_of(s->v, term_of(s->v, expr_given(elements))) : NULL;
}

static set *step_from(search *s, uint32_t by, bool is_backward, set *sources) {
    binding outer = bind_variable(s->v, s->sources, sources);
    set *reached = value_of(s->v, s->steps->operands[2 * by + is_backward]);
    restore_variable(s->v, s->sources, outer);
    return reached;
}

/* NULL in place of an empty set. */
static set *unless_empty(search *s, set *elements) {
    if (!s->v->ops->is_empty(s->v, elements))
        return elements;
    set_unref(s->v, elements);
    return NULL;
}

/* It consumes `next.elements`. True if that ends the search. */
static bool add_wave(search *s, wave next) {
    const room *r = &s->m->rooms.at[next.room];
    set *fresh = set_minus(s->v, next.elements, set_ref(s->seen[next.room]));
    next.elements = unless_empty(s, set_and(s->v, fresh, value_of_given(s, r->allowed)));
    if (!next.elements)
        return false;
    vec_push(s->v->memory, &s->waves, next);
    if (r->goal)
        s->found =
            unless_empty(s, set_and(s->v, set_ref(next.elements), value_of_given(s, r->goal)));
    if (!s->found)
        s->seen[next.room] = set_or(s->v, s->seen[next.room], set_ref(next.elements));
    return s->found;
}

static bool stay(search *s, size_t index) {
    wave from = s->waves.at[index];
    const index_vec *passages = &s->m->rooms.at[from.room].passages;
    for (size_t i = 0; i < passages->count; i++) {
        const passage *p = &s->m->passages.at[passages->at[i]];
        if (p->relation || p->is_shut)
            continue;
        set *staying = set_and(s->v, set_ref(from.elements), value_of_given(s, p->guard));
        if (add_wave(s, (wave){p->to, staying, passages->at[i], index, index + 1}))
            return true;
    }
    return false;
}

/* `reached` has a set for each room, and is all NULL between calls. */
static bool step(search *s, size_t first, size_t last, set **reached) {
    index_vec rooms = {0};
    for (size_t index = first; index < last; index++) {
        wave from = s->waves.at[index];
        const index_vec *passages = &s->m->rooms.at[from.room].passages;
        for (size_t i = 0; i < passages->count; i++) {
            const passage *p = &s->m->passages.at[passages->at[i]];
            if (!p->relation || p->is_shut)
                continue;
            set *image = step_from(s, passages->at[i], false, set_ref(from.elements));
            if (!reached[p->to])
                vec_push(s->v->memory, &rooms, p->to);
            image = set_and(s->v, image, value_of_given(s, p->guard));
            reached[p->to] = set_or(s->v, reached[p->to], image);
        }
    }
    for (size_t i = 0; i < rooms.count && !s->found; i++) {
        add_wave(s, (wave){rooms.at[i], reached[rooms.at[i]], NO_INDEX, first, last});
        reached[rooms.at[i]] = NULL;
    }
    vec_release(s->v->memory, &rooms);
    return s->found;
}

static void spread(search *s) {
    set **reached = NEW_ARRAY(s->v->memory, set *, s->m->rooms.count);
    for (size_t first = 0, last; first < s->waves.count; first = last) {
        for (size_t i = first; i < s->waves.count; i++)
            if (stay(s, i))
                return;
        last = s->waves.count;
        if (step(s, first, last, reached))
            return;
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

/* Adds the leg that led to `*element` of a wave, and moves both to where that leg started. */
static size_t step_back(search *s, trail *t, wave at, uint32_t *element) {
    world *w = s->w;
    if (at.passage != NO_INDEX) {
        vec_push(scratch(w->ctx), &t->legs, (leg){at.passage, *element});
        return at.first;
    }
    gmc_set *single = world_single_now(w, *element);
    for (size_t index = at.first; index < at.last; index++) {
        wave from = s->waves.at[index];
        const index_vec *passages = &s->m->rooms.at[from.room].passages;
        for (size_t i = 0; i < passages->count; i++) {
            const passage *p = &s->m->passages.at[passages->at[i]];
            if (!p->relation || p->is_shut || p->to != at.room ||
                (p->guard && !world_contains(w, p->guard, *element)))
                continue;
            set *preimage = step_from(s, passages->at[i], true, value_of_given(s, single));
            uint32_t before = pick(s, set_and(s->v, preimage, set_ref(from.elements)), *element);
            if (before == NO_INDEX)
                continue;
            vec_push(scratch(w->ctx), &t->legs, (leg){passages->at[i], *element});
            *element = before;
            return index;
        }
    }
    raise_error(w->ctx, GMC_ERROR_INTERNAL, "a state that was reached has no predecessor");
}

static trail trail_of(search *s, quest q) {
    trail t = {.start = q.start, .is_found = s->found};
    if (!s->found && !q.is_round_trip)
        return t;
    size_t index = s->waves.count - 1;
    while (!s->found && s->waves.at[index].room != q.start.room)
        index--;
    uint32_t element = pick(s, s->found ? s->found : set_ref(s->waves.at[index].elements),
                            q.starts ? NO_INDEX : q.start.element);
    while (index)
        index = step_back(s, &t, s->waves.at[index], &element);
    t.start.element = element;
    return t;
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
                .seen = NEW_ARRAY(memory, set *, m->rooms.count)};
    gmc_set *starts = q.starts ? q.starts : world_single_now(w, q.start.element);
    wave first = {q.start.room, value_of_given(&s, starts), NO_INDEX, 0, 0};
    if (q.is_round_trip)
        vec_push(memory, &s.waves, first);
    if (q.is_round_trip || !add_wave(&s, first))
        spread(&s);
    w->visits += s.waves.count * VISITS_PER_WAVE;
    trail t = trail_of(&s, q);
    bdd_engine_close(b);
    pool_destroy(memory);
    return t;
}
