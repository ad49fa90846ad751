/* Counts of successors under any relation, for all elements at once. */
#include "explicit/explicit.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "expr/algebra.h"

static void count_in_classes(explicit_engine *x, term *classes, const uint64_t *target,
                             uint32_t *counts) {
    const uint32_t *leaders = class_leaders(x, classes);
    FOR_EACH_BIT (member, target, x->size)
        counts[leaders[member]]++;
    for (uint32_t i = 0; i < x->size; i++)
        counts[i] = counts[leaders[i]];
    spend(x->v.ctx, x->size);
}

/* The complement that `r` takes of everything or of classes, if its pairs are easy to count. */
static term *countable_complement(explicit_engine *x, term *r) {
    bool is_in_classes =
        r->kind == GMC_EXPR_MEET && r->count == 2 && r->operands[0]->kind == EXPR_CLASSES;
    term *last = is_in_classes ? r->operands[1] : r;
    if (last->kind != GMC_EXPR_NEGATION)
        return NULL;
    fan_out fan = relation_data_of(x, last->operands[0])->fan;
    return fan != FAN_SEARCHED && fan != FAN_DENSE ? last : NULL;
}

DEEPER4(uint32_t *, count_all, explicit_engine *, term *, const uint64_t *, uint32_t)

/* |R & !S| is |R| - |R & S|, so that neither the complement nor the classes are listed. */
static uint32_t *count_by_difference(explicit_engine *x, term *r, const term *complement,
                                     const uint64_t *target) {
    gmc_context *ctx = x->v.ctx;
    expr_vec parts = {0};
    vec_push(scratch(ctx), &parts, expr_leaf(ctx, EXPR_CLASSES, 0));
    if (r != complement)
        vec_push(scratch(ctx), &parts, r->e->operands[0]);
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

/* A search from each element ends early where targets are many, and a flood where they are few or
 * the relation is regular. Once long searches have cost several passes, the two get equal shares.
 */
static void count_by_race(explicit_engine *x, term *r, const uint64_t *target, uint32_t enough,
                          uint32_t *counts) {
    enum { PASSES_OF_HEAD_START = 8, SHORT_SEARCH = 128 };
    gmc_context *ctx = x->v.ctx;
    uint64_t flood_is_due = steps_spent(ctx) + PASSES_OF_HEAD_START * steps_of_a_pass(x);
    pool *memory = NULL;
    flood *f = NULL;
    uint32_t from = 0;
    size_t to = bits_next(target, x->size, 0);
    while (from < x->size && to < x->size) {
        uint64_t now = steps_spent(ctx);
        if (now <= flood_is_due) {
            counts[from] = count_successors(x, course_from(r, &from), NULL, target, enough);
            from++;
            flood_is_due += SHORT_SEARCH;
            continue;
        }
        if (!f) {
            memory = pool_child(x->v.memory);
            f = flood_new(x, memory, r, enough);
        }
        flood_from(f, (uint32_t)to);
        to = bits_next(target, x->size, to + 1);
        flood_is_due += 2 * (steps_spent(ctx) - now);
    }
    for (; f && from < x->size; from++)
        counts[from] = flood_count(f, from);
    pool_destroy(memory);
}

/* For each element, its distinct successors in `target`; a count may stop at `enough`. */
static uint32_t *count_all(explicit_engine *x, term *r, const uint64_t *target, uint32_t enough) {
    if (stack_is_low(x->v.ctx))
        return count_all_deeper(x->v.ctx, x, r, target, enough);
    const term *complement = countable_complement(x, r);
    if (complement)
        return count_by_difference(x, r, complement, target);
    uint32_t *counts = NEW_ARRAY(x->v.memory, uint32_t, x->size);
    if (r->kind == EXPR_CLASSES)
        count_in_classes(x, r, target, counts);
    else
        count_by_race(x, r, target, enough, counts);
    return counts;
}

void select_counted(explicit_engine *x, term *r, const uint64_t *target, uint32_t needed,
                    uint64_t *result) {
    uint32_t *counts = count_all(x, r, target, needed);
    for (uint32_t i = 0; i < x->size; i++)
        result[i / 64] |= (uint64_t)(counts[i] >= needed) << i % 64;
    pool_release(x->v.memory, counts, x->size * sizeof *counts);
}
