#include "check/result.h"

#include "base/call.h"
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

expr *formula_on_model(gmc_model *model, gmc_formula *formula) {
    gmc_logic *logic = formula_logic(formula);
    refuse_ambiguous_words(model, formula);
    if (!context_of(model)->options.ignore_conditions)
        check_conditions(model, logic);
    return formula_convert(formula, logic);
}

static gmc_set *judged_states(gmc_model *model, gmc_logic *logic, gmc_set *at) {
    gmc_set *judged = at ? at : sets_initial(model);
    expr *designated = logic_designated(logic);
    if (designated)
        judged =
            sets_combine(SETS_INTERSECTION, judged, evaluate_at(model, designated, NULL, judged));
    if (gmc_set_is_empty(judged))
        raise_error(context_of(model), GMC_ERROR_INPUT, "there is no state to judge%s",
                    designated ? ": the logic designates none of those asked about" : "");
    return judged;
}

gmc_result *check_formula(gmc_model *model, gmc_formula *formula, gmc_set *at) {
    gmc_context *ctx = context_of(model);
    gmc_result *r = NEW_OBJECT(scratch(ctx), gmc_result);
    r->model = object_hold(memory_of(r), model);
    r->formula = object_hold(memory_of(r), formula);
    r->judged_kind = at                   ? GMC_JUDGED_GIVEN
                     : model->has_initial ? GMC_JUDGED_INITIAL
                                          : GMC_JUDGED_ALL;
    object_hold(scratch(ctx), at);
    expr *e = formula_on_model(model, formula);
    r->judged = object_hold(memory_of(r), judged_states(model, formula_logic(formula), at));
    gmc_set *states = evaluate_at(model, e, formula, r->judged);
    if (ctx->options.engine != ENGINE_LOCAL)
        r->states = object_hold(memory_of(r), states);
    r->failing = object_hold(memory_of(r), sets_combine(SETS_DIFFERENCE, r->judged, states));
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
    object_hold(scratch(context_of(model)), model);
    object_hold(scratch(context_of(model)), formula);
    return evaluate(model, formula_on_model(model, formula), formula);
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
    *states = gmc_set_ref(evaluate(object_hold(scratch(ctx), model), e, NULL));
    return END_CALL();
}

DEFINE_REF_AND_UNREF(gmc_result)

bool gmc_result_holds(const gmc_result *result) {
    return result && gmc_set_is_empty(result->failing);
}

gmc_judged gmc_result_judged_kind(const gmc_result *result) {
    return result ? result->judged_kind : GMC_JUDGED_ALL;
}

gmc_status gmc_result_judged(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(result->judged);
    return END_CALL();
}

gmc_status gmc_result_failing(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    *states = gmc_set_ref(result->failing);
    return END_CALL();
}

gmc_status gmc_result_states(gmc_result *result, gmc_set **states) {
    CLEAR_RESULT(states);
    BEGIN_CALL_ON(result);
    REQUIRE(ctx, states);
    object_hold(scratch(ctx), result);
    if (!result->states)
        result->states =
            object_hold(memory_of(result), formula_states(result->model, result->formula));
    *states = gmc_set_ref(result->states);
    return END_CALL();
}
