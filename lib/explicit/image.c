/* Follow-pages and `atleast`, for all states at once. */
#include "explicit/explicit.h"

#include "base/progress.h"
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
