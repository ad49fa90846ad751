/* The product as a listed model: the pairs of a state and a valuation that the starts lead to. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "check/temporal/product.h"
#include "check/temporal/valuations.h"
#include "model/listed/builder.h"

#include <string.h>
#include <sys/param.h>

/* Past these steps, BDDs are likely to do better. */
enum { STEPS_FOR_ANY_MODEL = 1 << 25, STEPS_PER_EDGE = 1 << 10, MOST_STEPS = 1 << 30 };

enum { BATCH = 64 };

/* From a state of the product to one of the model. */
typedef struct step {
    uint32_t source, state;
    const valuation_vec *offers;
} step;

typedef struct listing {
    pool *work, *kept;
    valuations *valuations;
    uint32_t state_count;
    uint32_t **numbers; /* plus one, by valuation and state; NULL for a valuation not met yet */
    index_vec states, demands;
    step batch[BATCH];
    size_t batch_size;
    model_parts parts; /* letter i is justice constraint i, and the last holds at the starts */
} listing;

static expr *letter_called(gmc_context *ctx, size_t number) {
    return expr_named(ctx, GMC_EXPR_LETTER, pool_format(scratch(ctx), "%zu", number), 0);
}

static uint32_t *place_of(listing *l, uint32_t state, valuation v) {
    if (!l->numbers[v.bits]) {
        spend(l->work->ctx, l->state_count);
        l->numbers[v.bits] = NEW_ARRAY(l->work, uint32_t, l->state_count);
    }
    return &l->numbers[v.bits][state];
}

static uint32_t number_of(listing *l, uint32_t state, valuation v) {
    uint32_t *number = place_of(l, state, v);
    if (!*number) {
        for (uint64_t rest = v.justice; rest; rest &= rest - 1)
            vec_push(l->parts.kept, &l->parts.letter_elements.at[__builtin_ctzll(rest)],
                     (uint32_t)l->states.count);
        vec_push(l->kept, &l->states, state);
        vec_push(l->work, &l->demands, v.demands);
        *number = (uint32_t)l->states.count;
    }
    return *number - 1;
}

static void add_starts(listing *l, uint32_t state) {
    const valuation_vec *offers = valuations_at(l->valuations, state, AT_START);
    spend(l->work->ctx, 4 + offers->count);
    for (size_t i = 0; i < offers->count; i++) {
        uint32_t start = number_of(l, state, offers->at[i]);
        vec_push(l->parts.kept, &vec_last(&l->parts.letter_elements), start);
    }
}

/* A batch passes through one short loop after another, so that its cache misses overlap. */
static void add_batch(listing *l, index_vec *pairs) {
    for (step *s = l->batch; s < l->batch + l->batch_size; s++) {
        s->offers = valuations_at(l->valuations, s->state, l->demands.at[s->source]);
        for (size_t i = 0; i < s->offers->count; i++)
            __builtin_prefetch(place_of(l, s->state, s->offers->at[i]));
    }
    for (const step *s = l->batch; s < l->batch + l->batch_size; s++) {
        spend(l->work->ctx, 4 + 8 * s->offers->count);
        for (size_t i = 0; i < s->offers->count; i++) {
            uint32_t target = number_of(l, s->state, s->offers->at[i]);
            vec_push(l->parts.staging, pairs, s->source);
            vec_push(l->parts.staging, pairs, target);
        }
    }
    l->batch_size = 0;
}

static void prefetch_rows(const listing *l, const adjacency *edges, uint32_t next) {
    enum { ROW_LEAD = 8, OFFSET_LEAD = 16 };
    if (next + OFFSET_LEAD >= l->states.count || !edges->targets)
        return;
    __builtin_prefetch(&edges->offsets[l->states.at[next + OFFSET_LEAD]]);
    __builtin_prefetch(edges->targets + edges->offsets[l->states.at[next + ROW_LEAD]]);
}

/* False if it gives up. */
static bool explore(listing *l, const adjacency *edges, const gmc_set *from) {
    gmc_context *ctx = l->work->ctx;
    uint64_t size = (uint64_t)l->state_count + edges->offsets[l->state_count];
    uint64_t last_step =
        steps_spent(ctx) + MIN(STEPS_FOR_ANY_MODEL + STEPS_PER_EDGE * size, MOST_STEPS + 32 * size);
    relation_parts *steps = parts_relation(&l->parts, "step", strlen("step"));
    steps->info.arity = 2;
    for (uint32_t state = 0; state < l->state_count && steps_spent(ctx) < last_step; state++)
        if (!from || bits_has(from->bits, state))
            add_starts(l, state);
    for (uint32_t next = 0; next < l->states.count && steps_spent(ctx) < last_step; next++) {
        prefetch_rows(l, edges, next);
        const uint32_t *row = &edges->offsets[l->states.at[next]];
        for (uint32_t edge = row[0]; edge < row[1] && steps_spent(ctx) < last_step; edge++) {
            l->batch[l->batch_size++] = (step){.source = next, .state = edges->targets[edge]};
            if (l->batch_size == BATCH)
                add_batch(l, &steps->cells);
        }
        if (next + 1 == l->states.count)
            add_batch(l, &steps->cells);
    }
    return steps_spent(ctx) < last_step;
}

static bool list_into(product *made, listing *l, const gmc_set *from) {
    gmc_context *ctx = l->work->ctx;
    size_t count = valuations_justice_count(l->valuations);
    for (size_t i = 0; i <= count; i++) {
        const char *name = expr_name(letter_called(ctx, i));
        parts_letter(&l->parts, name, strlen(name));
    }
    l->numbers = NEW_ARRAY(l->work, uint32_t *, 1U << valuations_variable_count(l->valuations));
    adjacency edges = successor_lists(made->base, l->work);
    if (!explore(l, &edges, from))
        return false;
    /* A model has a state, though no path may start. */
    parts_add_numbered(&l->parts, MAX(l->states.count, 1), true);
    fair_constraint *constraints = NEW_ARRAY(scratch(ctx), fair_constraint, count);
    for (size_t i = 0; i < count; i++)
        constraints[i].response = letter_called(ctx, i);
    pool_clear(l->work);
    made->paths = fair_paths_new(parts_finish(&l->parts), constraints, count);
    made->starts = letter_called(ctx, count);
    made->base_states = l->states.at;
    return true;
}

bool product_list(product *made, const fair_paths *paths, expr *formula, gmc_set *from,
                  gmc_formula *origin) {
    pool *kept = pool_child(scratch(formula->ctx));
    listing l = {.kept = kept,
                 .work = pool_child(kept),
                 .parts = parts_new(kept),
                 .state_count = made->base->listed->state_count};
    l.valuations = valuations_new(l.work, paths, formula, origin);
    bool is_listed = l.valuations && list_into(made, &l, from);
    if (!is_listed)
        pool_destroy(kept);
    return is_listed;
}
