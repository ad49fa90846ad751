/* Breadth-first search of a maze on a symbolic model: forward by sets, and back by single states.
 */
#include "explore/maze.h"

#include "base/call.h"

enum { VISITS_PER_WAVE = 500 };

/* The loci of one room that a layer meets first. */
typedef struct wave {
    uint32_t room;
    gmc_set *elements;
    uint32_t passage;   /* that it stayed along, or NO_INDEX */
    size_t first, last; /* the waves that it came from; none at the start */
} wave;

typedef struct search {
    const maze *m;
    world *w;
    gmc_set **unseen; /* by room; NULL for everything */
    VEC(wave) waves;
    gmc_set *found;
} search;

static expr *or_everything(const search *s, gmc_set *elements) {
    return elements ? expr_given(elements) : make_true(s->w->ctx);
}

/* True if that ends the search. */
static bool add_wave(search *s, wave next, expr *reached) {
    world *w = s->w;
    expr *unseen = or_everything(s, s->unseen[next.room]);
    next.elements = world_compute(w, make_and(reached, unseen));
    if (world_is_empty(w, next.elements))
        return false;
    vec_push(scratch(w->ctx), &s->waves, next);
    gmc_set *goal = s->m->rooms.at[next.room].goal;
    expr *met = expr_given(next.elements);
    gmc_set *found = goal ? world_compute(w, make_and(met, expr_given(goal))) : NULL;
    if (found && !world_is_empty(w, found))
        s->found = found;
    else
        s->unseen[next.room] = world_compute(w, make_and(unseen, make_not(met)));
    return s->found;
}

static bool stay(search *s, size_t index) {
    wave from = s->waves.at[index];
    const index_vec *passages = &s->m->rooms.at[from.room].passages;
    for (size_t i = 0; i < passages->count; i++) {
        const passage *p = &s->m->passages.at[passages->at[i]];
        if (!p->relation && !p->is_shut &&
            add_wave(s, (wave){p->to, NULL, passages->at[i], index, index + 1},
                     make_and(expr_given(from.elements), or_everything(s, p->guard))))
            return true;
    }
    return false;
}

static bool step(search *s, size_t first, size_t last) {
    world *w = s->w;
    map reached = {.memory = scratch(w->ctx)};
    index_vec rooms = {0};
    for (size_t index = first; index < last; index++) {
        wave from = s->waves.at[index];
        const index_vec *passages = &s->m->rooms.at[from.room].passages;
        for (size_t i = 0; i < passages->count; i++) {
            const passage *p = &s->m->passages.at[passages->at[i]];
            if (!p->relation || p->is_shut)
                continue;
            expr *back = make_converse(&w->lowering->converses, p->relation);
            expr *image = make_and(lower_follow(w->lowering, back, expr_given(from.elements)),
                                   or_everything(s, p->guard));
            expr *so_far = (expr *)map_find(&reached, p->to, 0);
            if (!so_far)
                vec_push(reached.memory, &rooms, p->to);
            map_store(&reached, p->to, 0, (uintptr_t)(so_far ? make_or(so_far, image) : image));
        }
    }
    for (size_t i = 0; i < rooms.count && !s->found; i++)
        add_wave(s, (wave){rooms.at[i], NULL, NO_INDEX, first, last},
                 (expr *)map_find(&reached, rooms.at[i], 0));
    map_release(&reached);
    return s->found;
}

static void spread(search *s) {
    for (size_t first = 0, last; first < s->waves.count; first = last) {
        for (size_t i = first; i < s->waves.count; i++)
            if (stay(s, i))
                return;
        last = s->waves.count;
        if (step(s, first, last))
            return;
        s->w->ctx->task_done++;
    }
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
            uint32_t before = world_pick(
                w, world_step(w, p->relation, true, single, expr_given(from.elements)), *element);
            if (before == NO_INDEX)
                continue;
            vec_push(scratch(w->ctx), &t->legs, (leg){passages->at[i], *element});
            *element = before;
            return index;
        }
    }
    raise_error(w->ctx, GMC_ERROR_INTERNAL, "a state that was reached has no predecessor");
}

trail search_symbolic(const maze *m, quest q) {
    world *w = m->w;
    search s = {m, w, NEW_ARRAY(scratch(w->ctx), gmc_set *, m->rooms.count), {0}, NULL};
    for (size_t i = 0; i < m->rooms.count; i++)
        s.unseen[i] = m->rooms.at[i].allowed;
    wave first = {q.start.room, q.starts ? q.starts : world_single_now(w, q.start.element),
                  NO_INDEX, 0, 0};
    if (q.is_round_trip)
        vec_push(scratch(w->ctx), &s.waves, first);
    if (q.is_round_trip || !add_wave(&s, first, expr_given(first.elements)))
        spread(&s);
    w->visits += s.waves.count * VISITS_PER_WAVE;
    trail t = {.start = q.start, .is_found = s.found};
    if (!s.found && !q.is_round_trip)
        return t;
    size_t index = s.waves.count - 1;
    while (!s.found && s.waves.at[index].room != q.start.room)
        index--;
    uint32_t element = world_pick(w, s.found ? s.found : s.waves.at[index].elements,
                                  q.starts ? NO_INDEX : q.start.element);
    while (index)
        index = step_back(&s, &t, s.waves.at[index], &element);
    t.start.element = element;
    return t;
}
