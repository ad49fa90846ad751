/* Breadth-first search of a maze on a listed model, in time linear in what it visits. */
#include "explore/maze.h"

#include "base/call.h"
#include "base/progress.h"
#include "explicit/explicit.h"

#include <string.h>

typedef struct visit {
    uint32_t element;
    uint32_t passage; /* that led here; NO_INDEX at a start */
    uint32_t parent;  /* a visit or, if the passage is swept, the first of the layer before */
} visit;

/* A passage, ready to be taken. */
typedef struct door {
    uint32_t to;
    const uint64_t *guard, *goal;
    uint64_t *unseen;
    term *relation;
    const rows *rows; /* NULL if it stays or is swept */
    const adjacency *side;
    index_vec sources; /* for the next sweep */
} door;

typedef struct search {
    sink base;
    const maze *m;
    explicit_engine *x;
    pool *memory;
    quest q;
    door *doors;
    uint64_t **unseen; /* by room */
    VEC(visit) visits;
    index_vec swept; /* the passages that have sources */
    uint32_t sweeping, layer;
    bool has_stays, is_found;
} search;

static const uint64_t *bits_of(const gmc_set *elements) {
    return elements ? elements->bits : NULL;
}

static uint32_t room_of(const search *s, uint32_t index) {
    uint32_t by = s->visits.at[index].passage;
    return by == NO_INDEX ? s->q.start.room : s->doors[by].to;
}

static void open_rooms(search *s) {
    const maze *m = s->m;
    size_t size = m->w->model->listed->element_count;
    s->unseen = NEW_ARRAY(s->memory, uint64_t *, m->rooms.count);
    for (size_t i = 0; i < m->rooms.count; i++) {
        s->unseen[i] = bits_new(s->memory, size);
        spend(m->w->ctx, 1 + bits_words(size) / 4);
        if (m->rooms.at[i].allowed)
            memcpy(s->unseen[i], m->rooms.at[i].allowed->bits, bits_words(size) * sizeof(uint64_t));
        else
            bits_fill(s->unseen[i], size);
    }
}

static void open_doors(search *s) {
    const maze *m = s->m;
    s->doors = NEW_ARRAY(s->memory, door, m->passages.count);
    for (size_t i = 0; i < m->passages.count; i++) {
        const passage *p = &m->passages.at[i];
        door *d = &s->doors[i];
        *d = (door){.to = p->to,
                    .guard = bits_of(p->guard),
                    .goal = bits_of(m->rooms.at[p->to].goal),
                    .unseen = p->is_shut ? NULL : s->unseen[p->to]};
        s->has_stays |= !p->relation;
        if (!p->relation || p->is_shut)
            continue;
        d->relation = world_term(m->w, p->relation);
        s->x = m->w->sweeper;
        rows *stored = stored_rows(s->x, d->relation);
        d->rows = stored;
        d->side = stored ? rows_side(s->x, stored, false) : NULL;
    }
}

/* True if that ends the search. */
static inline bool enter(search *s, const door *d, visit v) {
    if (!bits_has(d->unseen, v.element) || (d->guard && !bits_has(d->guard, v.element)))
        return false;
    bits_remove(d->unseen, v.element);
    if (s->visits.count == NO_INDEX)
        raise_out_of_memory(s->memory->ctx);
    vec_push(s->memory, &s->visits, v);
    return s->is_found = d->goal && bits_has(d->goal, v.element);
}

static bool stay(search *s, uint32_t index) {
    const index_vec *passages = &s->m->rooms.at[room_of(s, index)].passages;
    spend(s->memory->ctx, 1 + passages->count);
    for (size_t i = 0; i < passages->count; i++) {
        const door *d = &s->doors[passages->at[i]];
        if (d->unseen && !d->relation &&
            enter(s, d, (visit){s->visits.at[index].element, passages->at[i], index}))
            return true;
    }
    return false;
}

static inline bool step_along_rows(search *s, uint32_t by, uint32_t index, uint32_t element) {
    const door *d = &s->doors[by];
    const adjacency *side = d->side;
    size_t first = side->offsets[element], last = side->offsets[element + 1];
    spend(s->memory->ctx, 1 + last - first);
    for (size_t e = first; e < last; e++)
        if (rows_admit(d->rows, side, e) && enter(s, d, (visit){side->targets[e], by, index}))
            return true;
    return false;
}

/* The rows of visits that are next in line are fetched early: the order is as good as random. */
static inline void look_ahead(const search *s, size_t index) {
    enum { FAR = 24, NEAR = 12 };
    const adjacency *forward = &s->m->w->model->listed->forward;
    if (index + FAR >= s->visits.count)
        return;
    __builtin_prefetch(&forward->offsets[s->visits.at[index + FAR].element]);
    uint32_t row = forward->offsets[s->visits.at[index + NEAR].element];
    __builtin_prefetch(&forward->targets[row]);
    if (forward->narrow_labels)
        __builtin_prefetch(&forward->narrow_labels[row]);
}

static inline bool step(search *s, uint32_t index) {
    const index_vec *passages = &s->m->rooms.at[room_of(s, index)].passages;
    uint32_t element = s->visits.at[index].element;
    look_ahead(s, index);
    for (size_t i = 0; i < passages->count; i++) {
        door *d = &s->doors[passages->at[i]];
        if (d->rows && step_along_rows(s, passages->at[i], index, element))
            return true;
        if (d->rows || !d->relation)
            continue;
        if (!d->sources.count)
            vec_push(s->memory, &s->swept, passages->at[i]);
        vec_push(s->memory, &d->sources, element);
    }
    return false;
}

static bool take_swept(sink *self, uint32_t element) {
    search *s = (search *)self;
    return enter(s, &s->doors[s->sweeping], (visit){element, s->sweeping, s->layer});
}

/* A closure or a class is swept from a whole layer at once, lest each member list it again. */
static bool sweep_layer(search *s) {
    while (s->swept.count) {
        s->sweeping = vec_pop(&s->swept);
        door *d = &s->doors[s->sweeping];
        s->base = (sink){take_swept, d->unseen};
        if (sweep(s->x, (course){d->relation, false, d->sources.at, d->sources.count}, &s->base))
            return true;
        d->sources.count = 0;
    }
    return false;
}

static void spread(search *s) {
    size_t most = s->q.patience ? s->q.patience : SIZE_MAX;
    for (size_t end; s->layer < s->visits.count && s->layer < most; s->layer = (uint32_t)end) {
        for (size_t i = s->layer; s->has_stays && i < s->visits.count; i++)
            if (stay(s, (uint32_t)i))
                return;
        end = s->visits.count;
        for (size_t i = s->layer; i < end; i++)
            if (step(s, (uint32_t)i))
                return;
        if (sweep_layer(s))
            return;
    }
}

static uint32_t parent_of(search *s, visit v) {
    const door *d = &s->doors[v.passage];
    if (d->rows || !d->relation)
        return v.parent;
    index_vec before = {0};
    sweep_distinct(s->x, (course){d->relation, true, &v.element, 1}, &before);
    map is_before = {.memory = s->memory};
    for (size_t i = 0; i < before.count; i++)
        map_store(&is_before, before.at[i], 0, 1);
    uint32_t index = v.parent;
    while (room_of(s, index) != s->m->passages.at[v.passage].from ||
           !map_find(&is_before, s->visits.at[index].element, 0))
        index++;
    spend(s->memory->ctx, before.count + index - v.parent);
    map_release(&is_before);
    vec_release(s->x->v.memory, &before);
    return index;
}

static bool add_start(search *s, uint32_t element) {
    uint32_t first = s->q.start.room;
    const gmc_set *goal = s->m->rooms.at[first].goal;
    vec_push(s->memory, &s->visits, (visit){element, NO_INDEX, NO_INDEX});
    if (s->q.is_round_trip)
        return false;
    bits_remove(s->unseen[first], element);
    return s->is_found = goal && bits_has(goal->bits, element);
}

static void add_starts(search *s) {
    if (!s->q.starts) {
        add_start(s, s->q.start.element);
        return;
    }
    FOR_EACH_BIT (element, s->q.starts->bits, s->m->w->model->listed->element_count)
        if (add_start(s, (uint32_t)element))
            return;
}

trail search_listed(const maze *m, quest q) {
    pool *p = scratch(m->w->ctx);
    search s = {.m = m, .memory = pool_child(p), .q = q};
    open_rooms(&s);
    open_doors(&s);
    add_starts(&s);
    if (!s.is_found)
        spread(&s);
    trail t = {.start = q.start, .is_found = s.is_found};
    if (s.is_found || q.is_round_trip) {
        uint32_t index = (uint32_t)s.visits.count - 1;
        while (!s.is_found && room_of(&s, index) != q.start.room)
            index--;
        for (visit v; (v = s.visits.at[index]).passage != NO_INDEX; index = parent_of(&s, v)) {
            spend(p->ctx, 1);
            vec_push(p, &t.legs, (leg){v.passage, v.element});
        }
        t.start.element = s.visits.at[index].element;
    }
    m->w->visits += s.visits.count;
    pool_destroy(s.memory);
    return t;
}
