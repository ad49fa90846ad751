#include "check/result.h"

#include "base/call.h"
#include "check/temporal/linear.h"
#include "check/temporal/view.h"
#include "logic/convert.h"

#include <gmc/set.h>
#include <string.h>

static void refuse_ambiguous_words(gmc_model *model, gmc_formula *formula) {
    gmc_context *ctx = context_of(model);
    size_t count;
    const keyword_use *uses = formula_keywords(formula, &count);
    for (size_t i = 0; i < count; i++) {
        const char *word = uses[i].word;
        bool is_letter = uses[i].sort == GMC_SORT_SET;
        if (names_find(is_letter ? &model->letters : &model->relations, word, strlen(word)) ==
            NO_INDEX)
            continue;
        error_record_message(ctx, GMC_ERROR_NAME,
                             pool_format(scratch(ctx),
                                         "'%s' is both a keyword and a %s of the model; write "
                                         "\"%s\" for the model's, or %s() for the keyword",
                                         word, is_letter ? "letter" : "relation", word, word));
        formula_blame_offset(formula, uses[i].offset);
        raise_again(ctx);
    }
}

bool sees_fair_paths(const gmc_model *model, const gmc_logic *logic) {
    return has_fair_semantics(model) &&
           (logic_descends_from(logic, "ctl") || logic_descends_from(logic, "ltl"));
}

/* Whether the condition is `state <= FP[any]{}`. */
static bool asks_for_successors(gmc_logic *logic, size_t index) {
    if (logic_condition(logic, index)->range != ASKED_ONCE)
        return false;
    expr *smaller;
    expr *larger;
    logic_condition_sides(logic, index, NULL, &smaller, &larger);
    return smaller->kind == GMC_EXPR_STATE &&
           larger == expr_unary(GMC_EXPR_FOLLOW, expr_leaf(larger->ctx, GMC_EXPR_ANY, 0));
}

/* Fair paths are infinite, which takes the place of the condition on successors. */
static bool meets_other_conditions(gmc_model *model, gmc_logic *logic) {
    for (size_t i = 0; i < logic_condition_count(logic); i++)
        if (!asks_for_successors(logic, i) &&
            !gmc_set_is_empty(evaluate(model, condition_breakers(model, logic, i), NULL)))
            return false;
    return true;
}

gmc_logic *logic_on_model(gmc_model *model, gmc_logic *logic) {
    return sees_fair_paths(model, logic) ? fair_logic(fair_paths_of(model), logic) : logic;
}

expr *formula_on_model(gmc_model *model, gmc_formula *formula) {
    gmc_logic *logic = formula_logic(formula);
    refuse_ambiguous_words(model, formula);
    if (!context_of(model)->options.ignore_conditions &&
        !(sees_fair_paths(model, logic) && meets_other_conditions(model, logic)))
        check_conditions(model, logic);
    expr *e = formula_convert(formula, logic_on_model(model, logic));
    return e->speaks_of_paths || logic_descends_from(logic, "ltl") ? path_formula(model, e) : e;
}

expr *invariant_on_model(gmc_model *model, gmc_formula *formula) {
    expr *e = path_formula(model, formula_convert(formula, formula_logic(formula)));
    if (!e->speaks_of_paths)
        return e;
    return make_not(make_follow(step_relation(model, e, true), make_true(e->ctx)));
}

static expr *without_paths(gmc_model *model, expr *e, gmc_set *care, gmc_formula *origin) {
    if (!e->speaks_of_paths)
        return e;
    return make_not(on_some_path(fair_paths_of(model), make_not(e), care, origin));
}

gmc_set *evaluate_with_paths(gmc_model *model, expr *e, gmc_formula *origin) {
    if (e->speaks_of_paths)
        e = without_paths(model, path_formula(model, e), NULL, origin);
    return evaluate(model, e, origin);
}

void refuse_stateless(gmc_model *model) {
    raise_error(context_of(model), GMC_ERROR_INPUT,
                "the model has no initial state: its constraints contradict each other");
}

static gmc_set *keep_fair(gmc_model *model, gmc_set *asked, bool are_initial) {
    const fair_paths *paths = fair_paths_of(model);
    if (is_true(paths->states))
        return asked;
    gmc_set *fair = evaluate(model, make_and(expr_given(asked), paths->states), NULL);
    if (gmc_set_is_empty(fair))
        raise_error(context_of(model), GMC_ERROR_INPUT,
                    "no %s has a fair path, so every formula would hold: %s",
                    are_initial ? "initial state" : "state that was asked about",
                    paths->count ? "no infinite path from there meets the fairness constraints"
                                 : "every path from there comes to a dead end");
    return fair;
}

gmc_set *judged_states(gmc_model *model, gmc_logic *logic, gmc_set *at) {
    gmc_set *judged = at ? at : sets_initial(model);
    if (!at && gmc_set_is_empty(judged))
        refuse_stateless(model);
    expr *designated = logic_designated(logic);
    if (designated)
        judged =
            sets_combine(SETS_INTERSECTION, judged, evaluate_at(model, designated, NULL, judged));
    if (gmc_set_is_empty(judged))
        raise_error(context_of(model), GMC_ERROR_INPUT, "there is no state to judge%s",
                    designated ? ": the logic designates none of those asked about" : "");
    return sees_fair_paths(model, logic) ? keep_fair(model, judged, !at) : judged;
}

gmc_result *result_new(gmc_model *model, gmc_formula *formula, gmc_judged judged_kind) {
    gmc_result *r = NEW_OBJECT(scratch(context_of(model)), gmc_result);
    r->model = object_hold(memory_of(r), model);
    r->formula = object_hold(memory_of(r), formula);
    r->judged_kind = judged_kind;
    return r;
}

void result_judge(gmc_result *r, gmc_set *states, bool is_exact) {
    if (is_exact)
        r->states = object_hold(memory_of(r), states);
    r->failing = object_hold(memory_of(r), sets_combine(SETS_DIFFERENCE, r->judged, states));
    r->holds = gmc_set_is_empty(r->failing);
}

static gmc_result *check_directly(gmc_model *model, gmc_formula *formula, gmc_set *at) {
    gmc_context *ctx = context_of(model);
    gmc_logic *logic = formula_logic(formula);
    gmc_result *r = result_new(model, formula,
                               at                   ? GMC_JUDGED_GIVEN
                               : model->has_initial ? GMC_JUDGED_INITIAL
                                                    : GMC_JUDGED_ALL);
    expr *whole = formula_on_model(model, formula);
    r->judged = object_hold(memory_of(r), judged_states(model, logic, at));
    expr *e = without_paths(model, whole, r->judged, formula);
    gmc_set *failing = NULL;
    if (!at && sees_fair_paths(model, logic) && !logic_designated(logic))
        e = settle_invariants(fair_paths_of(model), e, formula, &failing);
    if (e)
        result_judge(r, evaluate_at(model, e, formula, r->judged),
                     e == whole && ctx->options.engine != ENGINE_LOCAL);
    else
        r->failing = object_hold(memory_of(r), failing);
    return r;
}

static gmc_result *check_initial(gmc_model *model, gmc_formula *formula) {
    return check_directly(model, formula, NULL);
}

gmc_result *check_formula(gmc_model *model, gmc_formula *formula, gmc_set *at) {
    refuse_ambiguous_words(model, formula);
    gmc_result *on_view = at ? NULL : check_on_view(model, formula, check_initial);
    if (!on_view)
        return check_directly(model, formula, at);
    gmc_result *r = result_new(model, formula, GMC_JUDGED_INITIAL);
    r->on_view = object_hold(memory_of(r), on_view);
    r->judged = object_hold(memory_of(r), view_initial_states(model, on_view->judged));
    r->holds = on_view->holds;
    return r;
}

gmc_status gmc_check(gmc_model *model, gmc_formula *formula, gmc_set *at, gmc_result **result) {
    CLEAR_RESULT(result);
    BEGIN_CALL_ON(model);
    REQUIRE_HANDLE(ctx, formula);
    REQUIRE(ctx, result);
    if (at)
        require_same_model(ctx, model, at);
    *result = gmc_result_ref(check_formula(model, formula, at));
    return END_CALL();
}

static gmc_set *formula_states(gmc_model *model, gmc_formula *formula) {
    return evaluate_with_paths(model, formula_on_model(model, formula), formula);
}

gmc_status gmc_evaluate(gmc_model *model, gmc_formula *formula, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(model);
    REQUIRE_HANDLE(ctx, formula);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(formula_states(model, formula));
    return END_CALL();
}

gmc_status gmc_evaluate_expr(gmc_model *model, gmc_expr *e, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(model);
    REQUIRE_HANDLE(ctx, e);
    REQUIRE(ctx, states);
    if (expr_sort(e) != GMC_SORT_SET)
        raise_error(ctx, GMC_ERROR_INPUT, "the expression is not a set of states");
    *states = gmc_set_ref(evaluate_with_paths(model, e, NULL));
    return END_CALL();
}

DEFINE_REF_AND_UNREF(gmc_result)

bool gmc_result_holds(const gmc_result *result) {
    return result && result->holds;
}

gmc_judged gmc_result_judged_kind(const gmc_result *result) {
    return result ? result->judged_kind : GMC_JUDGED_ALL;
}

static gmc_set *result_judged(gmc_result *r) {
    if (!r->judged)
        r->judged = object_hold(memory_of(r), sets_all(r->model));
    return r->judged;
}

bool gmc_result_judged_only_fair(const gmc_result *result) {
    return result && result->formula && !result->is_invariant && !result->value &&
           sees_fair_paths(result->model, formula_logic(result->formula));
}

gmc_status gmc_result_judged(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(result_judged(result));
    return END_CALL();
}

static gmc_set *result_states(gmc_result *r) {
    if (r->states)
        return r->states;
    gmc_set *states = r->is_invariant
                          ? evaluate(r->model, invariant_on_model(r->model, r->formula), r->formula)
                          : formula_states(r->model, r->formula);
    return r->states = object_hold(memory_of(r), states);
}

static bool is_one_state(const gmc_set *states) {
    buffer count = {.memory = scratch(context_of(states))};
    sets_count(states, &count);
    return strcmp(buffer_string(&count), "1") == 0;
}

static gmc_set *result_failing(gmc_result *r) {
    if (r->failing)
        return r->failing;
    gmc_set *judged = result_judged(r);
    gmc_set *failing = r->on_view ? view_initial_states(r->model, result_failing(r->on_view))
                       : r->holds ? sets_combine(SETS_DIFFERENCE, judged, judged)
                       : is_one_state(judged)
                           ? judged
                           : sets_combine(SETS_DIFFERENCE, judged, result_states(r));
    return r->failing = object_hold(memory_of(r), failing);
}

gmc_status gmc_result_failing(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(result_failing(result));
    return END_CALL();
}

gmc_status gmc_result_states(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(result_states(result));
    return END_CALL();
}
