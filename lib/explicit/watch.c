/* Finishes a fixpoint that no equations express, such as one through a draft, in linear time where
 * degrees are bounded: the body is checked an element at a time, and again only when an element
 * whose old value it read has changed. */
#include "explicit/explicit.h"

#include "base/progress.h"
#include "base/stack.h"

/* Notes for each edge and element, past which whole rounds are the cheaper way. */
enum { NOTES_PER_ITEM = 16 };

typedef struct note {
    uint32_t reader, next; /* `next` is an index plus one */
} note;

struct watch {
    pool *memory;
    term *variable;
    bool is_least;
    uint32_t reader;
    uint32_t *first_notes; /* for each element, who read its old value */
    VEC(note) notes;
    uint32_t first_spare;
    index_vec queue;
    uint64_t *queued;
    map local_terms;
};

bool watch_affects(const watch *w, const term *t) {
    return expr_occurrence(t->e, w->variable->e) && w->variable->bound->is_watched;
}

bool watch_read(watch *w, uint32_t element) {
    bool holds = bits_has(w->variable->bound->value->words, element);
    uint32_t *first = &w->first_notes[element];
    if (holds == w->is_least || (*first && w->notes.at[*first - 1].reader == w->reader))
        return holds;
    uint32_t index = w->first_spare;
    if (index) {
        w->first_spare = w->notes.at[index - 1].next;
    } else {
        vec_push(w->memory, &w->notes, (note){0});
        index = (uint32_t)w->notes.count;
    }
    w->notes.at[index - 1] = (note){w->reader, *first};
    *first = index;
    return holds;
}

DEEPER3(bool, looks_nearby, explicit_engine *, watch *, term *)

/* Whether `t` reads the variable only a few listed steps away. */
static bool looks_nearby(explicit_engine *x, watch *w, term *t) {
    if (stack_is_low(x->v.ctx))
        return looks_nearby_deeper(x->v.ctx, x, w, t);
    if (map_get(&w->local_terms, t, NULL))
        return true;
    if (!watch_affects(w, t))
        return true;
    if (t->kind == GMC_EXPR_MU || t->kind == GMC_EXPR_NU || t->kind == GMC_EXPR_STAR)
        return false;
    bool is_modal = t->kind == GMC_EXPR_FOLLOW || t->kind == GMC_EXPR_ATLEAST;
    if (is_modal && relation_data_of(x, t->operands[t->count - 2])->fan > FAN_COMPOSED)
        return false;
    for (uint32_t i = 0; i < t->count; i++)
        if (!looks_nearby(x, w, t->operands[i]))
            return false;
    return map_put(&w->local_terms, t, NULL, t);
}

static void enqueue(watch *w, uint32_t element) {
    if (bits_has(w->queued, element) ||
        bits_has(w->variable->bound->value->words, element) == w->is_least)
        return;
    bits_add(w->queued, element);
    vec_push(w->memory, &w->queue, element);
}

static void change(watch *w, uint32_t element) {
    w->variable->bound->value->words[element / 64] ^= UINT64_C(1) << element % 64;
    for (uint32_t index; (index = w->first_notes[element]);) {
        note *n = &w->notes.at[index - 1];
        w->first_notes[element] = n->next;
        n->next = w->first_spare;
        w->first_spare = index;
        enqueue(w, n->reader);
    }
}

/* False if it gives up; the value is then still an approximation. */
static bool settle(explicit_engine *x, watch *w, term *body) {
    size_t most_notes = NOTES_PER_ITEM * steps_of_a_pass(x);
    w->first_notes = NEW_ARRAY(w->memory, uint32_t, x->size);
    w->queued = bits_new(w->memory, x->size);
    for (uint32_t element = 0; element < x->size; element++)
        enqueue(w, element);
    while (w->queue.count && w->notes.count < most_notes && w->notes.count < INT32_MAX) {
        w->reader = vec_pop(&w->queue);
        bits_remove(w->queued, w->reader);
        /* A remembered answer would hide what it read. */
        w->variable->bound->stamp = ++x->v.last_stamp;
        forget_point_answers(x);
        if (holds_at(x, body, w->reader) == w->is_least)
            change(w, w->reader);
    }
    return w->queue.count == 0;
}

bool explicit_finish(evaluator *v, term *fixpoint, set **value) {
    explicit_engine *x = explicit_of(v);
    if (x->watch)
        return false;
    pool *memory = pool_child(v->memory);
    watch w = {.memory = memory,
               .variable = fixpoint->operands[0],
               .is_least = fixpoint->kind == GMC_EXPR_MU,
               .local_terms = {.memory = memory}};
    *value = set_or(v, explicit_set_new(x), *value); /* a copy, to change in place */
    binding outer = bind_variable(v, w.variable, set_ref(*value));
    w.variable->bound->is_watched = true;
    x->watch = &w;
    bool is_done =
        looks_nearby(x, &w, fixpoint->operands[1]) && settle(x, &w, fixpoint->operands[1]);
    x->watch = NULL;
    restore_variable(v, w.variable, outer);
    pool_destroy(memory);
    return is_done;
}
