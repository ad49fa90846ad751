/* A fixpoint goes to the engine as equations. What the engine declines, and what is opaque, is
 * iterated, from the last value where that is sound (Emerson and Lei). */
#include "base/progress.h"
#include "eval/equations.h"

enum { MANY_ROUNDS = 4 };

/* The last value of an open fixpoint, and the values of its free variables then. */
typedef struct warm_start {
    set *value;
    bool is_declined; /* by the engine's solver, which would decline again */
    set *inputs[];
} warm_start;

static uint32_t input_count(const term *t) {
    return t->free_variables ? t->free_variables->count : 0;
}

static set *input(const term *t, uint32_t index) {
    return t->free_variables->operands[index]->bound->value;
}

/* Whether every input has moved the way that the iteration does. */
static bool can_resume(evaluator *v, const term *t) {
    if (!t->warm || !t->warm->value)
        return false;
    for (uint32_t i = 0; i < input_count(t); i++) {
        set *then = t->warm->inputs[i];
        set *now = input(t, i);
        if (!then || !now)
            return false;
        if (then == now)
            continue;
        unsigned polarity = expr_occurrence(t->e, t->free_variables->operands[i]->e);
        unsigned must_grow = t->kind == GMC_EXPR_MU ? OCCURS_POSITIVELY : OCCURS_NEGATIVELY;
        if ((polarity & must_grow) && !v->ops->is_subset(v, then, now))
            return false;
        if ((polarity & ~must_grow) && !v->ops->is_subset(v, now, then))
            return false;
    }
    return true;
}

static void remember(evaluator *v, term *t, set *value, bool is_declined) {
    if (!t->free_variables)
        return;
    if (!t->warm)
        t->warm = pool_alloc(v->memory, 1, sizeof(warm_start) + input_count(t) * sizeof(set *));
    set_unref(v, t->warm->value);
    t->warm->value = set_ref(value);
    t->warm->is_declined = is_declined;
    for (uint32_t i = 0; i < input_count(t); i++) {
        set_unref(v, t->warm->inputs[i]);
        t->warm->inputs[i] = set_ref(input(t, i));
    }
}

static set *solve(evaluator *v, term *t) {
    equations system;
    equations_build(&system, v, t);
    set *solution = v->ops->solve(v, &system);
    equations_release(&system, v);
    return solution;
}

set *fixpoint_value(evaluator *v, term *t) {
    bool is_least = t->kind == GMC_EXPR_MU;
    bool is_declined = t->warm && t->warm->is_declined;
    bool needs_rounds = fixpoint_needs_rounds(v, t);
    set *value = can_resume(v, t) ? set_ref(t->warm->value) : v->ops->constant(v, !is_least);
    size_t rounds = 0;
    for (bool is_stable = false; !is_stable;) {
        if (++rounds == MANY_ROUNDS && v->ops->finish && v->ops->finish(v, t, &value))
            break;
        binding outer = bind_variable(v, t->operands[0], set_ref(value));
        set *next = is_declined ? NULL : solve(v, t);
        is_declined = !next;
        if (is_declined)
            next = value_of(v, t->operands[1]);
        restore_variable(v, t->operands[0], outer);
        is_stable =
            (!is_declined && !needs_rounds) ||
            (is_least ? v->ops->is_subset(v, next, value) : v->ops->is_subset(v, value, next));
        set_unref(v, value);
        value = next;
        v->ctx->task_done++;
    }
    remember(v, t, value, is_declined);
    return value;
}
