/* Verdicts, sets as values, and what a check refuses. */
#include "support/checking.h"

static void verdict_names_judged_and_failing_states(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = example_model(ctx, "four-states");
    gmc_formula *formula = formula_in(ctx, "km", "<>true");
    gmc_set *all;
    assert_ok(ctx, gmc_set_new_all(model, &all));
    FOR_EACH_ENGINE (ctx) {
        gmc_result *result;
        gmc_set *set;
        assert_ok(ctx, gmc_check(model, formula, NULL, &result));
        assert_true(gmc_result_holds(result));
        assert_int_equal(gmc_result_judged_kind(result), GMC_JUDGED_INITIAL);
        assert_ok(ctx, gmc_result_judged(result, &set));
        assert_states(ctx, set, "a");
        assert_ok(ctx, gmc_result_states(result, &set));
        assert_states(ctx, set, "a c");
        gmc_result_unref(result);

        assert_ok(ctx, gmc_check(model, formula, all, &result));
        assert_false(gmc_result_holds(result));
        assert_ok(ctx, gmc_result_failing(result, &set));
        assert_states(ctx, set, "b d");
        gmc_result_unref(result);
    }
    gmc_set_unref(all);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void sets_are_values(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = example_model(ctx, "lecture");
    gmc_set *a;
    gmc_set *b;
    gmc_set *result;
    assert_ok(ctx, gmc_set_new_indexed(model, (uint32_t[]){0, 2}, 2, &a));
    assert_ok(ctx, gmc_set_new_named(model, (const char *[]){"s2", "s3"}, 2, &b));
    assert_ptr_equal(gmc_set_model(a), model);
    gmc_model_unref(model);

    assert_ok(ctx, gmc_set_union(a, b, &result));
    assert_states(ctx, result, "s0 s2 s3");
    assert_ok(ctx, gmc_set_intersection(a, b, &result));
    assert_states(ctx, result, "s2");
    assert_ok(ctx, gmc_set_difference(a, b, &result));
    assert_states(ctx, result, "s0");
    assert_ok(ctx, gmc_set_complement(a, &result));
    assert_states(ctx, result, "s1 s3");
    FOR_EACH_ENGINE (ctx) {
        assert_ok(ctx, gmc_set_preimage(a, NULL, &result));
        assert_states(ctx, result, "s0 s1 s2");
        assert_ok(ctx, gmc_set_reach(a, NULL, &result));
        assert_states(ctx, result, "s0 s1 s2 s3");
    }

    bool answer;
    uint64_t size;
    uint32_t indices[2];
    size_t written;
    assert_ok(ctx, gmc_set_contains(a, "s2", &answer));
    assert_true(answer);
    assert_ok(ctx, gmc_set_is_subset(a, b, &answer));
    assert_false(answer);
    assert_ok(ctx, gmc_set_size(a, &size));
    assert_int_equal(size, 2);
    assert_ok(ctx, gmc_set_indices(b, 3, indices, 2, &written));
    assert_true(written == 1 && indices[0] == 3);
    assert_error(ctx, gmc_set_contains(a, "s9", &answer), GMC_ERROR_NAME, "s9");
    gmc_set_unref(a);
    gmc_set_unref(b);
}

static void spare_bit_patterns_are_no_states(void **state) {
    gmc_model *model = json_model(*state, "{'states': 5, 'letters': {'p': [0, 1, 2, 3, 4]}}");
    assert_holds_at(model, "km", "E ~p", "");
    assert_holds_at(model, "km", "[diversity]p", "0 1 2 3 4");
    gmc_model_unref(model);
}

static void unknown_names_are_errors_with_a_suggestion(void **state) {
    gmc_model *model = json_model(*state, "{'states': 2, 'letters': {'ready': [0]}, 'relations': "
                                          "{'send': [[0, 1]], 'T': [[0, 0, 1]]}}");
    assert_refused(model, "km", "false & <send>redy", GMC_ERROR_NAME,
                   "1:15: the model has no letter 'redy'; did you mean 'ready'?");
    assert_refused(model, "km", "<\"sent\">false", GMC_ERROR_NAME, "did you mean 'send'?");
    assert_refused(model, "km", "<T>true", GMC_ERROR_INPUT, "has arity 3");
    assert_holds_at(model, "km", "<send>~ready", "0");
    gmc_model_unref(model);
}

static void an_absent_action_is_reported(void **state) {
    gmc_context *ctx = *state;
    const char *aut = "des (0,2,2)\n(0,\"others\",1)\n(1,\"b(1, 2)\",1)\n";
    gmc_model *model;
    assert_ok(ctx, gmc_model_parse(ctx, aut, strlen(aut), NULL, "aut", &model));
    assert_holds_at(model, "mu", "[any* ; \"error\"]false", "0 1");
    assert_int_equal(gmc_warning_count(ctx), 1);
    assert_non_null(strstr(gmc_warning_message(ctx, 0), "'error'"));
    assert_refused(model, "mu", "<error>true", GMC_ERROR_NAME, "quote an action");
    assert_refused(model, "mu", "<others>true", GMC_ERROR_NAME,
                   "write \"others\" for the model's, or others() for");
    assert_holds_at(model, "mu", "<\"others\">true", "0");
    assert_holds_at(model, "mu", "<others()><\"b(1,2)\">true", "0 1");
    gmc_model_unref(model);
}

static void broken_conditions_name_their_states(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = json_model(ctx, "{'states': ['a', 'b', 'c'], 'relations': {'le': {'pairs': "
                                       "[['a', 'b'], ['b', 'c']], 'close': ['reflexive']}}}");
    assert_refused(model, "jm", "true", GMC_ERROR_CONDITION,
                   "\"le is transitive\", but the model breaks that from state a to state c");
    assert_ok(ctx, gmc_context_set_option(ctx, "ignore-conditions", "true"));
    assert_holds_at(model, "jm", "true", "a b c");
    assert_ok(ctx, gmc_context_set_option(ctx, "ignore-conditions", NULL));
    gmc_model_unref(model);

    model = json_model(ctx, "{'states': 3, 'letters': {'p': [0]}, 'relations': {'le': {'pairs': "
                            "[[0, 1]], 'close': ['reflexive', 'transitive']}}}");
    assert_refused(model, "jm", "true", GMC_ERROR_CONDITION, "for p at state 0");
    gmc_model_unref(model);

    model = json_model(ctx, "{'states': 3, 'relations': {'r': [[0, 2]], 'le': {'pairs': [[0, 1]], "
                            "'close': ['reflexive', 'transitive']}}}");
    assert_refused(model, "jm", "true", GMC_ERROR_CONDITION, "for r from state 1 to state 2");
    gmc_model_unref(model);

    model = example_model(ctx, "four-states");
    assert_refused(model, "jm", "true", GMC_ERROR_NAME, "no relation 'le'");
    gmc_model_unref(model);
}

static void nominals_and_designated_states(void **state) {
    gmc_model *model =
        json_model(*state, "{'states': 3, 'letters': {'i': [1], 'p': [1, 2], 'normal': []}}");
    const char *hybrid = "logic h extends km\nat(i: nominal, a) := FP[square]{i, a}";
    assert_holds_at(model, hybrid, "at(i, p)", "0 1 2");
    assert_refused(model, hybrid, "at(p, i)", GMC_ERROR_INPUT, "exactly one state, but holds at 2");
    assert_refused(model, "logic d extends km\nletter normal\ndesignated normal", "p",
                   GMC_ERROR_INPUT, "no state to judge");
    gmc_model_unref(model);
}

static void malformed_expressions_are_refused(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = example_model(ctx, "four-states");
    gmc_expr *x;
    gmc_expr *negated;
    gmc_expr *e;
    gmc_set *set;
    assert_ok(ctx, gmc_expr_new_named(ctx, GMC_EXPR_VARIABLE, "X", &x));
    assert_ok(ctx, gmc_expr_new(ctx, GMC_EXPR_COMPLEMENT, &x, 1, &negated));
    assert_error(ctx, gmc_expr_new(ctx, GMC_EXPR_MU, (gmc_expr *[]){x, negated}, 2, &e),
                 GMC_ERROR_INPUT, "X occurs negatively");
    assert_error(ctx, gmc_expr_new(ctx, GMC_EXPR_STAR, &x, 1, &e), GMC_ERROR_INPUT,
                 "must be a relation");
    assert_error(ctx, gmc_expr_new(ctx, GMC_EXPR_WITHIN, &x, 1, &e), GMC_ERROR_INPUT,
                 "takes 2 operands");
    assert_error(ctx, gmc_evaluate_expr(model, negated, &set), GMC_ERROR_INPUT, "X is not bound");
    assert_error(ctx, gmc_expr_parse(ctx, "mu X. let p := X in !p", &e), GMC_ERROR_INPUT, "X");
    assert_ok(ctx, gmc_expr_parse(ctx, "mu X. let p := !X in !p", &e));
    gmc_expr_unref(e);
    assert_error(ctx, gmc_expr_parse(ctx, "page(x) { no { x -[r]-> y }, y: p }", &e),
                 GMC_ERROR_INPUT, "first named inside");
    gmc_expr_unref(negated);
    gmc_expr_unref(x);
    gmc_model_unref(model);
}

static void options_are_checked(void **state) {
    gmc_context *ctx = *state;
    assert_ok(ctx, gmc_context_set_option(ctx, "max-memory", "1.5 GB"));
    assert_error(ctx, gmc_context_set_option(ctx, "max-memory", "much"), GMC_ERROR_INPUT, "500M");
    assert_error(ctx, gmc_context_set_option(ctx, "timeout", "-1"), GMC_ERROR_INPUT, "seconds");
    assert_error(ctx, gmc_context_set_option(ctx, "engine", "fast"), GMC_ERROR_INPUT, "auto, bdd");
    assert_error(ctx, gmc_context_set_option(ctx, "colour", "red"), GMC_ERROR_NAME, "colour");
    for (size_t i = 0; gmc_option_key(i); i++) {
        assert_non_null(gmc_option_help(i));
        assert_ok(ctx, gmc_context_set_option(ctx, gmc_option_key(i), NULL));
    }
}

static void nested_pluses_stay_small(void **state) {
    gmc_model *model = json_model(*state, "{'states': 3, 'relations': {'a': [[0, 1], [1, 2]]}}");
    assert_holds_at(model, "mcf", "<(a++++++++++++++++++++++++++++++ . a)++++++++++>true", "0");
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(verdict_names_judged_and_failing_states),
        CONTEXT_TEST(sets_are_values),
        CONTEXT_TEST(spare_bit_patterns_are_no_states),
        CONTEXT_TEST(unknown_names_are_errors_with_a_suggestion),
        CONTEXT_TEST(an_absent_action_is_reported),
        CONTEXT_TEST(broken_conditions_name_their_states),
        CONTEXT_TEST(nominals_and_designated_states),
        CONTEXT_TEST(malformed_expressions_are_refused),
        CONTEXT_TEST(nested_pluses_stay_small),
        CONTEXT_TEST(options_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
