#include "explicit/explicit.h"

#include "base/progress.h"
#include "bdd/symbolic/enumerate.h"

#include <string.h>

static set *uncleared_set(explicit_engine *x) {
    enum { WORDS_PER_STEP = 4 };
    spend(x->v.ctx, x->words / WORDS_PER_STEP);
    set *a;
    if (x->spare_sets.count) {
        a = vec_pop(&x->spare_sets);
    } else {
        vec_reserve(x->v.memory, &x->spare_sets, 4);
        a = pool_alloc_raw(x->v.memory, 1, sizeof *a + x->words * sizeof *a->words);
    }
    a->refs = 1;
    return a;
}

set *explicit_set_new(explicit_engine *x) {
    set *a = uncleared_set(x);
    memset(a->words, 0, x->words * sizeof *a->words);
    return a;
}

static void dispose(evaluator *v, set *a) {
    explicit_engine *x = explicit_of(v);
    if (x->spare_sets.count < x->spare_sets.capacity)
        x->spare_sets.at[x->spare_sets.count++] = a;
    else
        pool_release(v->memory, a, sizeof *a + x->words * sizeof *a->words);
}

static set *constant(evaluator *v, bool is_full) {
    set *a = explicit_set_new(explicit_of(v));
    if (is_full)
        bits_fill(a->words, explicit_of(v)->size);
    return a;
}

/* The model may be the enumeration of the set's. */
static const uint64_t *given_bits(const evaluator *v, const term *t) {
    const gmc_set *given = given_set(t->e);
    return (given->model == v->model ? given : symbolic_set_to_listed(given))->bits;
}

static set *atom(evaluator *v, term *t) {
    explicit_engine *x = explicit_of(v);
    set *a = explicit_set_new(x);
    size_t state_bytes = bits_words(x->listed->state_count) * sizeof *a->words;
    switch (t->kind) {
    case GMC_EXPR_STATE: bits_fill(a->words, x->listed->state_count); break;
    case EXPR_INITIAL: memcpy(a->words, x->listed->initial, state_bytes); break;
    case EXPR_GIVEN: memcpy(a->words, given_bits(v, t), x->words * sizeof *a->words); break;
    case EXPR_POINT: bits_add(a->words, t->bound->point); break;
    default: {
        const index_vec *members = &x->listed->letters[t->e->number];
        for (size_t i = 0; i < members->count; i++)
            bits_add(a->words, members->at[i]);
        spend(v->ctx, members->count);
    }
    }
    return a;
}

/* `a` itself if nothing else uses it. */
static set *destination(explicit_engine *x, set *a) {
    spend(x->v.ctx, x->words / 4);
    return a->refs == 1 ? set_ref(a) : uncleared_set(x);
}

static set *complement(evaluator *v, set *a) {
    explicit_engine *x = explicit_of(v);
    set *result = destination(x, a);
    for (size_t i = 0, words = x->words; i < words; i++)
        result->words[i] = ~a->words[i];
    if (x->size % 64)
        result->words[x->words - 1] &= (UINT64_C(1) << x->size % 64) - 1;
    set_unref(v, a);
    return result;
}

static set *combine(evaluator *v, combination how, set *a, set *b) {
    set *result = destination(explicit_of(v), a->refs == 1 ? a : b);
    size_t words = explicit_of(v)->words;
    if (how == SET_OR) {
        for (size_t i = 0; i < words; i++)
            result->words[i] = a->words[i] | b->words[i];
    } else {
        uint64_t flip = how == SET_MINUS ? ~UINT64_C(0) : 0;
        for (size_t i = 0; i < words; i++)
            result->words[i] = a->words[i] & (b->words[i] ^ flip);
    }
    set_unref(v, a);
    set_unref(v, b);
    return result;
}

static bool is_empty(evaluator *v, set *a) {
    return bits_next(a->words, explicit_of(v)->size, 0) == explicit_of(v)->size;
}

static bool is_subset(evaluator *v, set *a, set *b) {
    for (size_t i = 0; i < explicit_of(v)->words; i++)
        if (a->words[i] & ~b->words[i])
            return false;
    return true;
}

static set *special(evaluator *v, term *t) {
    return t->kind == GMC_EXPR_ATLEAST ? explicit_atleast(explicit_of(v), t)
                                       : value_by_states(explicit_of(v), t);
}

static bool can_move(evaluator *v, term *relation, uint32_t) {
    return relation->kind == EXPR_CLASSES ||
           relation_data_of(explicit_of(v), relation)->fan == FAN_LISTED;
}

static void extract(evaluator *v, set *a, gmc_set *into) {
    into->bits =
        (uint64_t *)pool_copy(memory_of(into), a->words, explicit_of(v)->words * sizeof *a->words);
}

static const engine_ops EXPLICIT_OPS = {
    .constant = constant,
    .atom = atom,
    .complement = complement,
    .combine = combine,
    .is_empty = is_empty,
    .is_subset = is_subset,
    .dispose = dispose,
    .follow = explicit_follow,
    .special = special,
    .can_move = can_move,
    .solve = explicit_solve,
    .finish = explicit_finish,
    .extract = extract,
};

void explicit_engine_init(explicit_engine *x, gmc_model *model, pool *memory, bool is_local) {
    map empty = {.memory = memory};
    *x = (explicit_engine){.listed = model->listed,
                           .size = model->listed->element_count,
                           .words = bits_words(model->listed->element_count),
                           .is_local = is_local,
                           .closed_answers = empty,
                           .point_answers = empty,
                           .tuple_indexes = empty};
    evaluator_init(&x->v, &EXPLICIT_OPS, model, memory);
}
