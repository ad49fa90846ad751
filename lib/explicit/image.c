/* Preimages and counts of successors, for all states at once. */
#include "explicit/explicit.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/algebra.h"

#include <string.h>

static void gather(explicit_engine *x, rows *r, const uint64_t *target, uint64_t *result) {
    scan s = {r, rows_side(x, r, false), target, false, NULL};
    for (uint32_t word = 0; word < x->words; word++)
        result[word] = scan_word(x, &s, word, ~UINT64_C(0));
}

/* Looks only at the rows that lead into `target`. */
static void scatter(explicit_engine *x, rows *r, const uint64_t *target, uint64_t *result) {
    const adjacency *side = rows_side(x, r, true);
    FOR_EACH_BIT (to, target, x->size) {
        size_t last = side->offsets[to + 1];
        spend(x->v.ctx, 1 + last - side->offsets[to]);
        for (size_t e = side->offsets[to]; e < last; e++)
            result[side->targets[e] / 64] |= (uint64_t)rows_admit(r, side, e)
                                             << side->targets[e] % 64;
    }
}

static void follow_rows(explicit_engine *x, rows *r, const uint64_t *target, uint64_t *result) {
    enum { SPARSE = 8 };
    size_t members = bits_count(target, x->size);
    if (members == x->size && rows_have_side(x, r, false))
        memcpy(result, rows_sources(x, r), x->words * sizeof *result);
    else if (!rows_have_side(x, r, false) ||
             (rows_have_side(x, r, true) && members < x->size / SPARSE))
        scatter(x, r, target, result);
    else
        gather(x, r, target, result);
}

static void count_in_classes(explicit_engine *x, term *classes, const uint64_t *target,
                             uint32_t *counts) {
    const uint32_t *leaders = class_leaders(x, classes);
    FOR_EACH_BIT (member, target, x->size)
        counts[leaders[member]]++;
    for (uint32_t i = 0; i < x->size; i++)
        counts[i] = counts[leaders[i]];
    spend(x->v.ctx, x->size);
}

/* The complement in a meet whose successors are many, if the pairs that it removes are fewer. */
static term *cheaper_complement(explicit_engine *x, term *r) {
    term *last = r->kind == GMC_EXPR_MEET ? r->operands[r->count - 1] : r;
    if (last->kind != GMC_EXPR_NEGATION || relation_data_of(x, r)->fan < FAN_CLASS)
        return NULL;
    return relation_data_of(x, last->operands[0])->fan < FAN_DENSE ? last : NULL;
}

static uint32_t *count_all(explicit_engine *x, term *r, const uint64_t *target, uint32_t enough);

/* |R & !S| is |R| - |R & S|, so that neither the complement nor the classes are listed. */
static uint32_t *count_by_difference(explicit_engine *x, term *r, const term *complement,
                                     const uint64_t *target) {
    gmc_context *ctx = x->v.ctx;
    expr_vec parts = {0};
    vec_push(scratch(ctx), &parts, expr_leaf(ctx, EXPR_CLASSES, 0));
    for (uint32_t i = 0; r != complement && i + 1 < r->count; i++)
        vec_push(scratch(ctx), &parts, r->e->operands[i]);
    uint32_t *counts =
        count_all(x, term_of(&x->v, make_meet(ctx, parts.at, parts.count)), target, UINT32_MAX);
    vec_push(scratch(ctx), &parts, complement->e->operands[0]);
    uint32_t *removed =
        count_all(x, term_of(&x->v, make_meet(ctx, parts.at, parts.count)), target, UINT32_MAX);
    for (uint32_t i = 0; i < x->size; i++)
        counts[i] -= removed[i];
    pool_release(x->v.memory, removed, x->size * sizeof *removed);
    vec_release(scratch(ctx), &parts);
    return counts;
}

DEEPER4(uint32_t *, count_guarded, explicit_engine *, term *, const uint64_t *, uint32_t)

static uint32_t *count_guarded(explicit_engine *x, term *r, const uint64_t *target,
                               uint32_t enough) {
    if (stack_is_low(x->v.ctx))
        return count_guarded_deeper(x->v.ctx, x, r, target, enough);
    const term *complement = cheaper_complement(x, r);
    if (complement)
        return count_by_difference(x, r, complement, target);
    uint32_t *counts = NEW_ARRAY(x->v.memory, uint32_t, x->size);
    if (r->kind == EXPR_CLASSES)
        count_in_classes(x, r, target, counts);
    else
        for (uint32_t from = 0; from < x->size; from++)
            counts[from] = count_successors(x, course_from(r, &from), NULL, target, enough);
    return counts;
}

/* For each element, its distinct successors in `target`; a count may stop at `enough`. */
static uint32_t *count_all(explicit_engine *x, term *r, const uint64_t *target, uint32_t enough) {
    return count_guarded(x, r, target, enough);
}

static void select_counted(explicit_engine *x, term *r, const uint64_t *target, uint32_t needed,
                           uint64_t *result) {
    uint32_t *counts = count_all(x, r, target, needed);
    for (uint32_t i = 0; i < x->size; i++)
        result[i / 64] |= (uint64_t)(counts[i] >= needed) << i % 64;
    pool_release(x->v.memory, counts, x->size * sizeof *counts);
}

set *explicit_follow(evaluator *v, term *relation, set *a, set *b) {
    explicit_engine *x = explicit_of(v);
    set *target = set_and(v, a, b);
    if (v->ops->is_empty(v, target))
        return target;
    set *result = explicit_set_new(x);
    rows *r = stored_rows(x, relation);
    if (!r)
        r = relation_data_of(x, relation)->distinct_rows;
    if (r)
        follow_rows(x, r, target->words, result->words);
    else if (is_everything(relation->e))
        bits_fill(result->words, x->size);
    else
        select_counted(x, relation, target->words, 1, result->words);
    set_unref(v, target);
    return result;
}

set *explicit_atleast(explicit_engine *x, term *t) {
    set *target = value_of(&x->v, t->operands[2]);
    set *result = explicit_set_new(x);
    select_counted(x, t->operands[1], target->words, (uint32_t)t->operands[0]->e->number,
                   result->words);
    set_unref(&x->v, target);
    return result;
}
