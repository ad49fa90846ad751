/* Frame conditions. */
#include "check/evaluate.h"

#include "base/call.h"
#include "logic/convert.h"
#include "model/listed/listed.h"

/* The letters or relations that a condition is asked of; one NULL if it is asked once. */
static expr_vec arguments_of(gmc_model *model, gmc_logic *logic, const condition *c) {
    gmc_context *ctx = context_of(model);
    expr_vec arguments = {0};
    if (c->range == ASKED_ONCE)
        vec_push(scratch(ctx), &arguments, NULL);
    for (uint32_t i = 0; c->range == ASKED_OF_LETTERS && i < gmc_model_letter_count(model); i++)
        vec_push(scratch(ctx), &arguments,
                 expr_named(ctx, GMC_EXPR_LETTER, gmc_model_letter_name(model, i), 0));
    const expr *declared = logic_others(logic);
    for (uint32_t i = 0; c->range == ASKED_OF_RELATIONS && i < gmc_model_relation_count(model);
         i++) {
        bool is_asked =
            model->relation_infos.at[i].arity == 2 || model->relation_infos.at[i].arity == 0;
        for (uint32_t k = 0; k < declared->count; k++)
            is_asked &= model_find_relation(model, expr_name(declared->operands[k])) != i;
        if (is_asked)
            vec_push(scratch(ctx), &arguments,
                     expr_named(ctx, GMC_EXPR_RELATION, names_at(&model->relations, i), 0));
    }
    return arguments;
}

/* By induction, S* ; R <= R ; S* holds just if S ; R <= R ; S* does, and so in the mirror. */
static expr *without_closure(expr *smaller, const expr *larger) {
    if (smaller->kind != GMC_EXPR_COMPOSE || larger->kind != GMC_EXPR_COMPOSE ||
        smaller->operands[0] != larger->operands[1] || smaller->operands[1] != larger->operands[0])
        return smaller;
    expr *first = smaller->operands[0];
    expr *second = smaller->operands[1];
    if (first->kind == GMC_EXPR_STAR)
        return make_compose(first->operands[0], second);
    return second->kind == GMC_EXPR_STAR ? make_compose(first, second->operands[0]) : smaller;
}

/* A transitive relation includes the closure of what it includes. */
static expr *without_transitivity(expr *smaller, const expr *larger) {
    expr *step = closure_step(smaller);
    bool is_enough =
        smaller->kind == GMC_EXPR_STAR ? has_preorder_form(larger) : has_transitive_form(larger);
    return step && is_enough ? step : smaller;
}

/* Pairs that break the inclusion: some, if there are any. */
static expr *lowered_excess(lowering *l, expr *smaller, expr *larger) {
    smaller = lower(l, smaller, l->outermost);
    larger = lower(l, larger, l->outermost);
    if (is_true(l->states))
        smaller = without_transitivity(without_closure(smaller, larger), larger);
    return larger->kind == GMC_EXPR_NULL
               ? smaller
               : make_meet(l->ctx, (expr *[]){smaller, make_negation(larger)}, 2);
}

/* The states that break the inclusion, in words, or NULL. */
static const char *find_breach(lowering *l, expr *smaller, expr *larger) {
    pool *p = scratch(l->ctx);
    if (expr_sort(smaller) == GMC_SORT_SET) {
        const char *state = sets_first_name(
            evaluate_lowered(l, lower_states(l, make_and(smaller, make_not(larger))), NULL));
        return state ? pool_format(p, "at state %s", state) : NULL;
    }
    expr *excess = lowered_excess(l, smaller, larger);
    expr *states = lower_states(l, make_true(l->ctx));
    const char *from = sets_first_name(
        evaluate_lowered(l, make_and(states, lower_follow(l, excess, states)), NULL));
    if (!from)
        return NULL;
    expr *image = lower_follow(l, make_converse(&l->converses, excess),
                               expr_given(sets_named(l->model, from)));
    return pool_format(p, "from state %s to state %s", from,
                       sets_first_name(evaluate_lowered(l, make_and(states, image), NULL)));
}

typedef struct instance {
    gmc_model *model;
    gmc_logic *logic;
    size_t index;
    expr *argument;
    const char *breach;
} instance;

static void examine(void *argument) {
    instance *i = argument;
    expr *smaller;
    expr *larger;
    logic_condition_sides(i->logic, i->index, i->argument, &smaller, &larger);
    lowering l;
    lowering_init(&l, i->model, NULL, i->model->symbolic && uses_bdds(i->model));
    i->breach = find_breach(&l, smaller, larger);
    lowering_release(&l);
}

static void check_instance(instance i) {
    gmc_context *ctx = context_of(i.model);
    const char *text = logic_condition(i.logic, i.index)->text;
    gmc_status status = attempt(ctx, examine, &i);
    if (status == GMC_ERROR_NAME || status == GMC_ERROR_INPUT)
        raise_error(ctx, status, "%s requires \"%s\", but %s", logic_name(i.logic), text,
                    ctx->error.message);
    if (status != GMC_OK)
        raise_again(ctx);
    if (i.breach)
        raise_error(ctx, GMC_ERROR_CONDITION,
                    "%s requires \"%s\", but the model breaks that%s%s %s", logic_name(i.logic),
                    text, i.argument ? " for " : "", i.argument ? expr_name(i.argument) : "",
                    i.breach);
}

void check_conditions(gmc_model *model, gmc_logic *logic) {
    enum { MAX_REMEMBERED = 1024 };
    uintptr_t identity = (uintptr_t)logic_identity(logic);
    size_t count = logic_condition_count(logic);
    /* A symbolic model gains letters as formulas name them. */
    uintptr_t letters = (uintptr_t)gmc_model_letter_count(model) + 1;
    if (count == 0 || map_find(&model->logics_that_fit, identity, 0) == letters)
        return;
    for (size_t index = 0; index < count; index++) {
        expr_vec arguments = arguments_of(model, logic, logic_condition(logic, index));
        for (size_t i = 0; i < arguments.count; i++)
            check_instance((instance){model, logic, index, arguments.at[i], NULL});
    }
    if (model->logics_that_fit.count >= MAX_REMEMBERED)
        map_release(&model->logics_that_fit);
    map_store(&model->logics_that_fit, identity, 0, letters);
}

expr *condition_breakers(gmc_model *model, gmc_logic *logic, size_t index) {
    gmc_context *ctx = context_of(model);
    expr_vec parts = arguments_of(model, logic, logic_condition(logic, index));
    for (size_t i = 0; i < parts.count; i++) {
        expr *smaller;
        expr *larger;
        logic_condition_sides(logic, index, parts.at[i], &smaller, &larger);
        if (expr_sort(smaller) == GMC_SORT_SET)
            parts.at[i] = make_and(smaller, make_not(larger));
        else
            parts.at[i] = make_follow(expr_binary(GMC_EXPR_MEET, smaller, make_negation(larger)),
                                      expr_leaf(ctx, GMC_EXPR_STATE, 0));
    }
    return make_junction(ctx, GMC_EXPR_BOOK, parts.at, parts.count);
}

gmc_status gmc_check_conditions(gmc_model *model, gmc_logic *logic) {
    BEGIN_CALL_ON(model);
    REQUIRE_HANDLE(ctx, logic);
    check_conditions(model, logic);
    return END_CALL();
}
