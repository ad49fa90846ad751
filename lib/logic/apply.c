#include "logic/apply.h"

#include "base/progress.h"
#include "base/stack.h"

#include <string.h>

enum { MAX_NESTED_CALLBACKS = 100, MAX_TRIAL_CALLS = 500000, MAX_CYCLE_SHOWN = 12 };

/* A rule under way. */
typedef struct activation {
    const struct activation *caller;
    const definition *is;
    size_t first_slot;
    int64_t greatest_variable; /* in its arguments and binders, so that the next captures nothing */
} activation;

#define raise_in(a, frame, t, status, ...)                                                         \
    raise_at((a)->ctx, status, (a)->is_trial ? (frame)->is->source : NULL, (t)->offset, __VA_ARGS__)

applier applier_for(gmc_context *ctx, gmc_logic *logic) {
    return (applier){.ctx = ctx, .logic = logic, .applications = {.memory = scratch(ctx)}};
}

static expr **pop_values(applier *a, size_t count) {
    a->values.count -= count;
    return count ? a->values.at + a->values.count : NULL;
}

DEEPER3(expr *, instantiate, applier *, activation *, const term *)

static size_t push_operands(applier *a, activation *frame, const term *t) {
    size_t before = a->values.count;
    for (size_t i = 0; i < t->operands.count; i++) {
        expr *value = instantiate(a, frame, t->operands.at[i]);
        if (t->form == TERM_SPLICE && value->kind == GMC_EXPR_GROUP)
            for (uint32_t j = 0; j < value->count; j++)
                applier_push(a, value->operands[j]);
        else
            applier_push(a, value);
    }
    return a->values.count - before;
}

static void check_monotone(applier *a, const activation *frame, const term *t, expr **operands) {
    if (!(expr_occurrence(operands[1], operands[0]) & OCCURS_NEGATIVELY))
        return;
    a->negative = operands[0];
    raise_in(a, frame, t, GMC_ERROR_INPUT,
             "the fixpoint's variable %s occurs negatively: under an odd number of complements, or "
             "in the E of within(E)",
             expr_name(operands[0]));
}

static expr *make_node(applier *a, activation *frame, const term *t) {
    size_t count = push_operands(a, frame, t);
    expr **operands = pop_values(a, count);
    if (t->kind == GMC_EXPR_NOMINAL && count && operands[0]->kind == GMC_EXPR_NOMINAL)
        return operands[0];
    if ((t->kind == GMC_EXPR_MU || t->kind == GMC_EXPR_NU) && count)
        check_monotone(a, frame, t, operands);
    /* The reader has checked the sorts, but these kinds also ask for names. */
    if (a->is_trial || t->kind == GMC_EXPR_LET || t->kind == GMC_EXPR_EXCEPT ||
        t->kind == GMC_EXPR_NOMINAL) {
        const char *objection = expr_objection(a->ctx, t->kind, operands, count);
        if (objection)
            raise_in(a, frame, t, GMC_ERROR_INPUT, "%s", objection);
    }
    return expr_make(a->ctx, t->kind, operands, count);
}

static bool has_placeholders(const applier *a) {
    return a->is_trial && a->logic;
}

static expr *iterate(applier *a, activation *frame, const term *t) {
    int64_t count = instantiate(a, frame, t->operands.at[0])->number;
    expr *value = instantiate(a, frame, t->operands.at[1]);
    vec_push(scratch(a->ctx), &a->slots, value);
    if (count == 0 && has_placeholders(a))
        instantiate(a, frame, t->operands.at[2]); /* for its faults alone */
    for (expr *before = NULL; count > 0 && value != before; count--) {
        before = vec_last(&a->slots) = value;
        value = instantiate(a, frame, t->operands.at[2]);
    }
    a->slots.count--;
    return value;
}

static expr *make_sum(applier *a, activation *frame, const term *t) {
    int64_t left = instantiate(a, frame, t->operands.at[0])->number;
    int64_t right = instantiate(a, frame, t->operands.at[1])->number;
    int64_t sum = t->is_minus ? left - right : left + right;
    if (sum < 0 && has_placeholders(a))
        sum = 0;
    if (sum < 0)
        raise_in(a, frame, t, GMC_ERROR_INPUT, "the difference %lld - %lld is negative",
                 (long long)left, (long long)right);
    if (sum > UINT32_MAX)
        raise_in(a, frame, t, GMC_ERROR_LIMIT, "a sum is more than %u", UINT32_MAX);
    return expr_leaf(a->ctx, GMC_EXPR_NUMBER, sum);
}

static expr *with_fresh_variable(applier *a, activation *frame, const term *t) {
    expr *variable = expr_named(a->ctx, GMC_EXPR_VARIABLE, t->name, ++frame->greatest_variable);
    vec_push(scratch(a->ctx), &a->slots, variable);
    expr *result = instantiate(a, frame, t->operands.at[0]);
    a->slots.count--;
    frame->greatest_variable--;
    if (expr_occurrence(result, variable))
        raise_in(a, frame, t, GMC_ERROR_INPUT, "the rule '%s' does not bind its variable %s",
                 t->operands.at[0]->name, t->name);
    return result;
}

static expr *run_body(applier *a, const activation *caller, const definition *d) {
    activation frame = {caller, d, a->slots.count, 0};
    expr **arguments = pop_values(a, d->parameter_count);
    for (uint32_t i = 0; i < d->parameter_count; i++) {
        vec_push(scratch(a->ctx), &a->slots, arguments[i]);
        if (!expr_is_closed(arguments[i]) &&
            expr_greatest_variable(arguments[i]) > frame.greatest_variable)
            frame.greatest_variable = expr_greatest_variable(arguments[i]);
    }
    expr *result = instantiate(a, &frame, d->body);
    a->slots.count = frame.first_slot;
    return result;
}

static void check_callback_depth(gmc_context *ctx, const definition *d) {
    size_t depth = 0;
    for (const call *frame = ctx->call; frame; frame = frame->outer)
        if (++depth > MAX_NESTED_CALLBACKS)
            raise_error(ctx, GMC_ERROR_LIMIT,
                        "callbacks are nested more than %d deep; does the rule '%s' call itself?",
                        MAX_NESTED_CALLBACKS, d->name);
}

static void require_no_stray_variable(const definition *d, expr *const *arguments, expr *result) {
    const expr *variables = expr_free_variables(result);
    for (uint32_t i = 0; variables && i < variables->count; i++) {
        uint32_t k = 0;
        while (k < d->parameter_count && !expr_occurrence(arguments[k], variables->operands[i]))
            k++;
        if (k == d->parameter_count)
            raise_error(result->ctx, GMC_ERROR_CALLBACK,
                        "the callback of the rule '%s' does not bind its variable %s", d->name,
                        expr_name(variables->operands[i]));
    }
}

typedef struct invocation {
    const definition *of;
    gmc_logic *logic;
    expr *const *arguments;
    expr *result;
    gmc_status status;
} invocation;

static void invoke(void *argument) {
    invocation *i = argument;
    i->status =
        i->of->callback(i->of->user, i->logic, i->arguments, i->of->parameter_count, &i->result);
}

static expr *run_callback(applier *a, const definition *d) {
    gmc_context *ctx = a->ctx;
    expr **arguments = pop_values(a, d->parameter_count);
    if (a->is_trial)
        return expr_named(ctx, d->sort == GMC_SORT_SET ? GMC_EXPR_LETTER : GMC_EXPR_RELATION,
                          d->name, 0);
    check_callback_depth(ctx, d);
    gmc_status earlier = ctx->error.status;
    ctx->error.status = GMC_OK;
    invocation made = {d, a->logic, arguments, NULL, GMC_OK};
    stack_call_host(ctx, invoke, &made);
    expr *result = made.result;
    gmc_status status = made.status;
    bool is_ours = context_of(result) == ctx;
    gmc_expr_unref(result); /* one of ours lasts until the outermost call ends */
    if (status != GMC_OK && status == ctx->error.status)
        raise_again(ctx);
    if (status != GMC_OK)
        raise_error(ctx, status, "the callback of the rule '%s' failed", d->name);
    if (!is_ours)
        raise_error(ctx, GMC_ERROR_MISUSE,
                    "the callback of the rule '%s' gave no expression of this context", d->name);
    if (expr_sort(result) != d->sort)
        raise_error(ctx, GMC_ERROR_CALLBACK, "the callback of the rule '%s' must give %s", d->name,
                    d->sort == GMC_SORT_SET ? "a set of states" : "a relation");
    require_no_stray_variable(d, arguments, result);
    if (ctx->error.status == GMC_OK)
        ctx->error.status = earlier;
    return result;
}

[[noreturn]] static void raise_cycle(applier *a, const activation *frame, const term *t,
                                     const definition *callee) {
    const char *path = callee->name;
    size_t length = 0;
    for (const activation *f = frame; f->is != callee; f = f->caller)
        if (++length <= MAX_CYCLE_SHOWN)
            path = pool_format(scratch(a->ctx), "%s -> %s",
                               length < MAX_CYCLE_SHOWN ? f->is->name : "...", path);
    /* The fault lies in a rule of this logic, not in an inherited one that calls it. */
    const activation *own = frame;
    while (own->is != callee && logic_rule(a->logic, own->is->name)->is_inherited)
        own = own->caller;
    raise_at(a->ctx, GMC_ERROR_INPUT, own->is->source,
             own == frame ? t->offset : own->is->first->offset, "the rules form a cycle: %s -> %s",
             callee->name, path);
}

static expr *run_rule(applier *a, const activation *caller, const rule *r) {
    if (r->is->callback)
        return run_callback(a, r->is);
    if (!a->is_trial)
        return run_body(a, caller, r->is);
    a->is_active[r->index] = true;
    expr *result = run_body(a, caller, r->is);
    a->is_active[r->index] = false;
    return result;
}

static expr *call_rule(applier *a, activation *frame, const term *t) {
    const rule *r = logic_find_rule(a->logic, t->name, strlen(t->name));
    size_t count = push_operands(a, frame, t);
    if (r->is->is_cheap)
        return run_body(a, frame, r->is);
    if (a->is_trial && a->is_active[r->index])
        raise_cycle(a, frame, t, r->is);
    if (a->is_trial && a->applications.count > MAX_TRIAL_CALLS)
        raise_in(a, frame, t, GMC_ERROR_LIMIT, "the table's rules expand to more than %d calls",
                 MAX_TRIAL_CALLS);
    expr **arguments = pop_values(a, count);
    expr *key = count == 1 ? arguments[0] : expr_make(a->ctx, EXPR_LIST, arguments, count);
    expr *known = map_get(&a->applications, r, key);
    if (known)
        return known;
    a->values.count += count;
    expr *result = run_rule(a, frame, r);
    return map_put(&a->applications, r, key, result);
}

static expr *instantiate(applier *a, activation *frame, const term *t) {
    if (stack_is_low(a->ctx))
        return instantiate_deeper(a->ctx, a, frame, t);
    spend(a->ctx, 1);
    switch (t->form) {
    case TERM_CONSTANT: return t->constant;
    case TERM_BOUND: return a->slots.at[frame->first_slot + t->slot];
    case TERM_SLOT: {
        expr *value = a->slots.at[frame->first_slot + t->slot];
        return a->is_trial && !frame->caller ? unless_hidden(a, value, t->offset) : value;
    }
    case TERM_FRESH: return with_fresh_variable(a, frame, t);
    case TERM_CALL: return call_rule(a, frame, t);
    case TERM_OTHERS: return a->logic ? a->logic->others : expr_leaf(a->ctx, t->kind, 0);
    case TERM_ITERATE: return iterate(a, frame, t);
    case TERM_SUM: return make_sum(a, frame, t);
    case TERM_FREE_NAME:
        return expr_named(a->ctx, t->kind, t->name,
                          t->is_quoted && t->kind == GMC_EXPR_RELATION ? NAME_IS_QUOTED : 0);
    default: return make_node(a, frame, t);
    }
}

expr *apply_rule(applier *a, const rule *r) {
    return run_rule(a, NULL, r);
}

expr *apply_definition(applier *a, const definition *d) {
    return run_body(a, NULL, d);
}

static expr *as_argument(const definition *d, size_t index, expr *value) {
    gmc_parameter_kind kind = d->parameters[index].kind;
    if (kind == GMC_PARAMETER_NOMINAL &&
        (value->kind == GMC_EXPR_LETTER || value->kind == GMC_EXPR_VARIABLE))
        return expr_unary(GMC_EXPR_NOMINAL, value);
    if (kind == GMC_PARAMETER_GROUP && expr_sort(value) == GMC_SORT_RELATION)
        return expr_unary(GMC_EXPR_GROUP, value);
    if (expr_sort(value) != parameter_sort(kind) ||
        (kind == GMC_PARAMETER_VARIABLE && value->kind != GMC_EXPR_VARIABLE) ||
        (kind == GMC_PARAMETER_NOMINAL && value->kind != GMC_EXPR_NOMINAL))
        raise_wrong_argument(value->ctx, d, index);
    return value;
}

gmc_status gmc_logic_apply(gmc_logic *logic, const char *rule_name, gmc_expr *const *arguments,
                           size_t count, gmc_expr **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, rule_name);
    REQUIRE(ctx, result);
    if (count)
        REQUIRE(ctx, arguments);
    const rule *r = logic_rule(logic, rule_name);
    check_argument_count(ctx, r->is, count);
    applier a = applier_for(ctx, logic);
    for (size_t i = 0; i < count; i++) {
        REQUIRE_HANDLE(ctx, arguments[i]);
        applier_push(&a, as_argument(r->is, i, arguments[i]));
    }
    *result = gmc_expr_ref(apply_rule(&a, r));
    return END_CALL();
}

expr *logic_designated(gmc_logic *logic) {
    applier a = applier_for(logic_context(logic), logic);
    return logic->designated ? apply_definition(&a, logic->designated) : NULL;
}

void logic_condition_sides(gmc_logic *logic, size_t index, expr *argument, expr **smaller,
                           expr **larger) {
    const requirement *r = logic->requirements.at[index];
    applier a = applier_for(logic_context(logic), logic);
    applier_push(&a, argument);
    applier_push(&a, argument);
    *smaller = apply_definition(&a, &r->smaller);
    *larger = apply_definition(&a, &r->larger);
}
