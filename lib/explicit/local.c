/* The recursive check of one element, memoised. The explicit engine uses it under `here` and in
 * drafts, and the local engine wherever there is no fixpoint. */
#include "explicit/explicit.h"

#include "base/progress.h"
#include "base/stack.h"

typedef struct counter {
    sink base;
    explicit_engine *x;
    term *target;
    marks *seen; /* NULL if one successor is enough */
    uint32_t count, enough;
} counter;

static bool count_one(sink *self, uint32_t element) {
    counter *c = (counter *)self;
    if (c->seen && !marks_add(c->seen, element))
        return false;
    return (!c->target || holds_at(c->x, c->target, element)) && ++c->count == c->enough;
}

uint32_t count_successors(explicit_engine *x, course c, term *target, const uint64_t *wanted,
                          uint32_t enough) {
    counter into = {{count_one, wanted}, x, target, enough > 1 ? marks_take(x) : NULL, 0, enough};
    sweep(x, c, &into.base);
    marks_return(x, into.seen);
    return into.count;
}

static bool follows(explicit_engine *x, term *t, uint32_t element) {
    bool holds;
    return follow_by_trail(x, t, element, &holds)
               ? holds
               : count_successors(x, course_from(t->operands[0], &element), t->operands[1], NULL,
                                  1);
}

static bool holds_here(explicit_engine *x, term *t, uint32_t element) {
    term *variable = t->operands[0];
    binding outer = bind_variable(&x->v, variable, NULL);
    variable->bound->point = element;
    bool holds = holds_at(x, t->operands[1], element);
    restore_variable(&x->v, variable, outer);
    return holds;
}

static bool decide_at(explicit_engine *x, term *t, uint32_t element) {
    switch (t->kind) {
    case GMC_EXPR_COMPLEMENT: return !holds_at(x, t->operands[0], element);
    case GMC_EXPR_FOLLOW: return follows(x, t, element);
    case GMC_EXPR_HERE: return holds_here(x, t, element);
    case GMC_EXPR_DRAFT: return draft_holds_at(x, t, element);
    case GMC_EXPR_ATLEAST: {
        uint32_t needed = (uint32_t)t->operands[0]->e->number;
        return count_successors(x, course_from(t->operands[1], &element), t->operands[2], NULL,
                                needed) == needed;
    }
    default: {
        bool is_page = t->kind == GMC_EXPR_PAGE;
        for (uint32_t i = 0; i < t->count; i++)
            if (holds_at(x, t->operands[i], element) != is_page)
                return !is_page;
        return is_page;
    }
    }
}

static bool is_checked_locally(explicit_engine *x, term *t) {
    if (t->count == 0 || t->kind == GMC_EXPR_MU || t->kind == GMC_EXPR_NU)
        return false;
    if (t->e->has_free_point || (x->watch && watch_affects(x->watch, t)))
        return true;
    if (!x->is_local || t->value || t->free_variables)
        return false;
    /* Where every state would look at every other, one pass over the model is less work. */
    bool is_modal = t->kind == GMC_EXPR_FOLLOW || t->kind == GMC_EXPR_ATLEAST;
    return !is_modal || relation_data_of(x, t->operands[t->count - 2])->fan < FAN_DENSE;
}

DEEPER3(bool, holds, explicit_engine *, term *, uint32_t)

static bool holds(explicit_engine *x, term *t, uint32_t element) {
    if (stack_is_low(x->v.ctx))
        return holds_deeper(x->v.ctx, x, t, element);
    if (t->kind == EXPR_POINT)
        return element == t->bound->point;
    if (t->kind == GMC_EXPR_VARIABLE && t->bound->is_watched)
        return watch_read(x->watch, element);
    if (!is_checked_locally(x, t))
        return bits_has(peek_value(&x->v, t)->words, element);
    spend(x->v.ctx, 4);
    bool is_boolean =
        t->kind == GMC_EXPR_COMPLEMENT || t->kind == GMC_EXPR_PAGE || t->kind == GMC_EXPR_BOOK;
    if (is_boolean && !t->is_shared)
        return decide_at(x, t, element);

    /* The members of a class have the same successors. */
    if (t->kind == GMC_EXPR_FOLLOW && t->operands[0]->kind == EXPR_CLASSES)
        element = class_leaders(x, t->operands[0])[element];
    map *answers = t->free_variables ? &x->point_answers : &x->closed_answers;
    uintptr_t tag = (term_stamp(t) + 1) * 2;
    uintptr_t known = map_find(answers, (uintptr_t)t, element);
    if ((known & ~(uintptr_t)1) == tag)
        return known & 1;
    bool answer = decide_at(x, t, element);
    map_store(answers, (uintptr_t)t, element, tag | answer);
    return answer;
}

bool holds_at(explicit_engine *x, term *t, uint32_t element) {
    return holds(x, t, element);
}

void forget_point_answers(explicit_engine *x) {
    enum { ANSWERS_KEPT = 3000 };
    if (x->point_answers.count > ANSWERS_KEPT)
        map_release(&x->point_answers);
}

set *value_by_states(explicit_engine *x, term *t) {
    set *result = explicit_set_new(x);
    for (uint32_t element = 0; element < x->size; element++) {
        spend(x->v.ctx, 4);
        if (decide_at(x, t, element))
            bits_add(result->words, element);
        forget_point_answers(x);
    }
    return result;
}
