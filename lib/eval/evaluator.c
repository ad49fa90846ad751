#include "eval/evaluator.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "eval/equations.h"

void evaluator_init(evaluator *v, const engine_ops *ops, gmc_model *model, pool *memory) {
    *v = (evaluator){.ops = ops,
                     .ctx = memory->ctx,
                     .model = model,
                     .memory = memory,
                     .terms = {.memory = memory}};
    progress_task(v->ctx, "checking", 0, 0);
}

DEEPER2(term *, use_term, evaluator *, expr *)

static term *new_term(evaluator *v, expr *e) {
    term *t = pool_alloc(v->memory, 1, sizeof *t + e->count * sizeof(term *));
    t->e = e;
    t->kind = e->kind;
    t->count = e->count;
    map_put(&v->terms, e, NULL, t);
    spend(v->ctx, e->count + 1);
    if (expr_is_variable(e))
        t->bound = NEW(v->memory, binding);
    for (uint32_t i = 0; i < e->count; i++)
        t->operands[i] = use_term(v, e->operands[i]);
    if (!expr_is_closed(e)) {
        t->free_variables = use_term(v, expr_free_variables(e));
        t->has_opaque_part = term_is_opaque(v, t);
        for (uint32_t i = 0; i < e->count; i++)
            t->has_opaque_part |= t->operands[i]->has_opaque_part;
    }
    return t;
}

static term *use_term(evaluator *v, expr *e) {
    if (stack_is_low(v->ctx))
        return use_term_deeper(v->ctx, v, e);
    term *t = map_get(&v->terms, e, NULL);
    if (t)
        t->is_shared = true;
    else
        t = new_term(v, e);
    t->uses++;
    return t;
}

term *term_of(evaluator *v, expr *e) {
    return use_term(v, e);
}

uint64_t term_stamp(const term *t) {
    uint64_t newest = 0;
    for (uint32_t i = 0; t->free_variables && i < t->free_variables->count; i++) {
        uint64_t stamp = t->free_variables->operands[i]->bound->stamp;
        if (stamp > newest)
            newest = stamp;
    }
    return newest;
}

binding bind_variable(evaluator *v, term *variable, set *value) {
    binding old = *variable->bound;
    *variable->bound = (binding){.value = value, .stamp = ++v->last_stamp};
    return old;
}

void restore_variable(evaluator *v, term *variable, binding old) {
    set_unref(v, variable->bound->value);
    *variable->bound = old;
}

DEEPER3(bool, release_operands, evaluator *, term *, uint32_t)

/* A value goes with its last use, so a long formula does not hold one set for each node. */
static bool release_operands(evaluator *v, term *t, uint32_t count) {
    if (stack_is_low(v->ctx))
        return release_operands_deeper(v->ctx, v, t, count);
    while (t->released < count) {
        term *operand = t->operands[t->released++];
        if (--operand->uses)
            continue;
        set_unref(v, operand->value);
        operand->value = NULL;
        release_operands(v, operand, operand->count);
    }
    return true;
}

/* A closed term is computed once, so it is done with an operand as soon as it has the value. */
static set *take_operand(evaluator *v, term *t, uint32_t index, term *wanted) {
    set *value = value_of(v, wanted);
    if (!t->free_variables)
        release_operands(v, t, index + 1);
    return value;
}

/* Of the operands from `first` on. */
static set *junction_value(evaluator *v, term *t, uint32_t first) {
    bool is_page = t->kind == GMC_EXPR_PAGE;
    set *result = NULL;
    for (uint32_t i = first; i < t->count; i++) {
        if (is_page && result && v->ops->is_empty(v, result))
            break;
        term *operand = t->operands[i];
        if (is_page && result && operand->kind == GMC_EXPR_COMPLEMENT && !operand->is_shared) {
            result = set_minus(v, result, take_operand(v, t, i, operand->operands[0]));
        } else {
            set *value = take_operand(v, t, i, operand);
            result = is_page ? set_and(v, result, value) : set_or(v, result, value);
        }
    }
    return result ? result : v->ops->constant(v, is_page);
}

/* A domain and what stands in it go to the engine apart, for one relational product. */
static set *follow_value(evaluator *v, term *t) {
    term *target = t->operands[1];
    if (target->kind != GMC_EXPR_PAGE || target->count < 2 || target->is_shared)
        return v->ops->follow(v, t->operands[0], value_of(v, target), NULL);
    set *domain = value_of(v, target->operands[0]);
    return v->ops->follow(v, t->operands[0], domain, junction_value(v, target, 1));
}

static set *compute(evaluator *v, term *t) {
    switch (t->kind) {
    case GMC_EXPR_COMPLEMENT: return set_not(v, take_operand(v, t, 0, t->operands[0]));
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: {
        set *at_once = v->ops->junction ? v->ops->junction(v, t) : NULL;
        return at_once ? at_once : junction_value(v, t, 0);
    }
    case GMC_EXPR_FOLLOW: return follow_value(v, t);
    case GMC_EXPR_MU:
    case GMC_EXPR_NU: return v->ops->solve ? fixpoint_value(v, t) : v->ops->special(v, t);
    case GMC_EXPR_STATE:
    case EXPR_GIVEN:
    case EXPR_INITIAL:
    case EXPR_ATOM:
    case EXPR_UNIVERSE:
    case EXPR_POINT: return v->ops->atom(v, t);
    default: return v->ops->special(v, t);
    }
}

DEEPER2(set *, memoised_value, evaluator *, term *)

static set *memoised_value(evaluator *v, term *t) {
    if (stack_is_low(v->ctx))
        return memoised_value_deeper(v->ctx, v, t);
    if (expr_is_variable(t->e) && t->bound->value)
        return t->bound->value;
    uint64_t stamp = term_stamp(t);
    if (t->value && t->stamp == stamp)
        return t->value;
    spend(v->ctx, 8);
    set *value = compute(v, t);
    set_unref(v, t->value);
    t->value = value;
    t->stamp = stamp;
    if (!t->free_variables)
        release_operands(v, t, t->count);
    return value;
}

set *peek_value(evaluator *v, term *t) {
    return memoised_value(v, t);
}
