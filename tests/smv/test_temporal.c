/* Fairness, dead ends, typed formulas and results. */
#include "verdicts.h"

#include "check/temporal/view.h"

static const char FORK[] = "MODULE main IVAR i : boolean; VAR s : {start, left, right};\n"
                           "ASSIGN init(s) := start;\n"
                           "next(s) := case s != start : s; i : left; TRUE : right; esac;\n"
                           "DEFINE gone := s != start; FAIRNESS s = left\n";

static bool holds(gmc_model *model, gmc_formula *formula) {
    bool verdict = verdict_at(model, formula, NULL);
    gmc_formula_unref(formula);
    return verdict;
}

static void only_fair_paths_count(void **state) {
    static const smv_case CASES[] = {
        {"MODULE main VAR x : boolean; ASSIGN next(x) := x; FAIRNESS x\n"
         "SPEC x LTLSPEC G x INVARSPEC x",
         "TTF", 2},
        {"MODULE main VAR x : boolean; y : boolean; COMPASSION (x, y)\n"
         "SPEC EG !y SPEC EG (x & !y) LTLSPEC G F x -> G F y",
         "FFT", 4},
        {"MODULE main VAR n : 0..2; INIT n = 0 TRANS next(n) = n + 1 | n = 0 & next(n) = 0\n"
         "SPEC AG n = 0 SPEC EF n = 2 INVARSPEC n < 2 COMPUTE MIN[n = 0, n = 2]",
         "TFF<infinity>", 3},
        {"MODULE main IVAR i : boolean; VAR n : 0..2; INIT n = 0 TRANS next(n) = n + 1 & i\n"
         "INVARSPEC i INVARSPEC n < 2 | i & !i INVARSPEC n < 1 | !i",
         "TTF", 3},
        {"MODULE main VAR n : 0..5; ASSIGN init(n) := 0; next(n) := min(n + 1, 5);\n"
         "LTLSPEC F[2,+oo) n = 2 LTLSPEC F[3,+oo) n = 2 LTLSPEC n < 3 U[1,3] n = 3\n"
         "LTLSPEC G (n = 4 -> n > 1 S[3,+oo) n = 1) LTLSPEC G[5,+oo) H[0,1] n > 3",
         "TFTTT", 6},
    };
    assert_cases(*state, CASES);
}

static void dead_ends_are_reported_once(void **state) {
    gmc_model *model =
        smv_model(*state, "MODULE main VAR n : 0..2; INIT n = 0\n"
                          "TRANS next(n) = n + 1 INVARSPEC n < 3 SPEC n = 0 LTLSPEC n = 0");
    gmc_result *result;
    assert_ok(*state, gmc_spec_check(model, 0, &result));
    assert_true(gmc_result_holds(result));
    gmc_result_unref(result);
    assert_int_equal(gmc_warning_count(*state), 1);
    assert_non_null(strstr(gmc_warning_message(*state, 0), "the dead end: n = 2"));
    for (size_t i = 1; i < 3; i++)
        assert_error(*state, gmc_spec_check(model, i, &result), GMC_ERROR_INPUT,
                     "no initial state has a fair path");
    assert_int_equal(gmc_warning_count(*state), 1);
    gmc_model_unref(model);

    model = smv_model(
        *state,
        "MODULE main IVAR i : 0..2; FAIRNESS i = 0 FAIRNESS i != 0 & i != 1 & i != 2 SPEC TRUE");
    assert_error(*state, gmc_spec_check(model, 0, &result), GMC_ERROR_INPUT, "meets the fairness");
    gmc_model_unref(model);

    model = smv_model(*state, "MODULE main VAR x : boolean; INIT x & !x INVARSPEC x SPEC x");
    for (size_t i = 0; i < 2; i++)
        assert_error(*state, gmc_spec_check(model, i, &result), GMC_ERROR_INPUT,
                     "has no initial state");
    gmc_model_unref(model);
}

static void typed_formulas_use_the_models_expressions(void **state) {
    gmc_model *model = smv_model(*state, FORK);
    assert_true(holds(model, formula_in(*state, "ctl", "AX (gone & \"s = left\")")));
    assert_true(holds(model, formula_in(*state, "ltl", "i & \"next(s) = left\"")));
    assert_true(holds(model, formula_in(*state, "km", "<step>\"s = right\"")));
    static const struct {
        const char *text, *message;
        gmc_status status;
    } FAULTS[] = {
        {"AG \"s = lefty\"", "did you mean 'left'", GMC_ERROR_NAME},
        {"AG false & AG went", "no letter 'went'", GMC_ERROR_NAME},
        {"AG \"s =\"", "expected an expression", GMC_ERROR_INPUT},
        {"AG s", "expected a Boolean", GMC_ERROR_INPUT},
        {"AG i", "only LTL", GMC_ERROR_INPUT},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        gmc_formula *formula = formula_in(*state, "ctl", FAULTS[i].text);
        gmc_result *result;
        assert_error(*state, gmc_check(model, formula, NULL, &result), FAULTS[i].status,
                     FAULTS[i].message);
        gmc_formula_unref(formula);
    }
    assert_true(holds(model, formula_in(*state, "ctl", "AF gone")));
    gmc_model_unref(model);
}

static void a_users_logic_is_fair_where_it_rests_on_ctl(void **state) {
    gmc_model *model = smv_model(*state, FORK);
    const char *built = "logic mine extends ctl\nsoon(a) := BK{a, EX(a)}";
    const char *replaced = "logic mine extends ctl\nEX(a) := FP[any | identity]{a}";
    const char *strict = "logic mine extends ctl\nletter gone\nrequire \"all gone\": state <= gone";
    assert_false(holds(model, formula_in(*state, built, "soon(\"s = right\")")));
    assert_true(holds(model, formula_in(*state, replaced, "EX \"s = right\"")));
    gmc_formula *formula = formula_in(*state, strict, "true");
    gmc_result *result;
    assert_error(*state, gmc_check(model, formula, NULL, &result), GMC_ERROR_CONDITION, "all gone");
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void a_quick_verdict_still_gives_its_states(void **state) {
    gmc_model *model = smv_model(*state, "MODULE main VAR n : 0..9; ASSIGN init(n) := {0, 3, 7};\n"
                                         "next(n) := n = 5 ? n : min(n + 1, 9); SPEC AG n != 4\n"
                                         "LTLSPEC G (n = 4 -> O n = 2)");
    static const uint64_t FAILING[] = {2, 1}, TRUE_AT[] = {4, 7};
    for (size_t i = 0; i < 2; i++) {
        gmc_result *result;
        gmc_set *states;
        assert_ok(*state, gmc_spec_check(model, i, &result));
        assert_false(gmc_result_holds(result));
        assert_ok(*state, gmc_result_failing(result, &states));
        assert_int_equal(size_of(states), FAILING[i]);
        assert_ok(*state, gmc_result_states(result, &states));
        assert_int_equal(size_of(states), TRUE_AT[i]);
        gmc_result_unref(result);
    }
    gmc_model_unref(model);
}

/* The states of this generator come one after another, in no order, and nobody could find all. */
static void verdicts_need_not_wait_for_the_reachable_states(void **state) {
    gmc_model *model = smv_model(
        *state, "MODULE main VAR n : word[64]; x : boolean; ASSIGN init(n) := 0ud64_1;\n"
                "next(n) := n[62:0] :: !(n[63:63] xor n[62:62] xor n[60:60] xor n[59:59]);\n"
                "next(x) := !x; SPEC AG AF x LTLSPEC F G x");
    char verdicts[VERDICTS_SIZE];
    assert_ok(*state, write_verdicts(model, verdicts));
    assert_string_equal(verdicts, "TF");

    gmc_formula *formula = formula_in(*state, "ctl", "AG \"n != 0ud64_15\"");
    gmc_result *result;
    assert_ok(*state, gmc_context_set_option(*state, "patience", "0"));
    assert_ok(*state, gmc_context_set_option(*state, "timeout", "0.05"));
    assert_error(*state, gmc_check(model, formula, NULL, &result), GMC_ERROR_TIMEOUT, NULL);
    assert_ok(*state, gmc_context_set_option(*state, "timeout", NULL));
    assert_ok(*state, gmc_context_set_option(*state, "patience", "1"));
    assert_false(holds(model, formula));
    assert_true(
        holds(model, formula_in(*state, "ctl", "AG (\"n = 0ud64_3\" -> AX \"n > 0ud64_3\")")));
    gmc_model_unref(model);
}

/* Forwards, this generator has no end; backwards, `b` is soon seen never to differ from `a`. */
static void a_fair_model_is_judged_without_its_reachable_states(void **state) {
    gmc_model *model = smv_model(
        *state,
        "MODULE main VAR n : word[64]; a : boolean; b : boolean; INIT a & b\n"
        "ASSIGN init(n) := 0ud64_1; next(a) := n < 0ud64_77; next(b) := a xor b xor next(a);\n"
        "next(n) := n[62:0] :: !(n[63:63] xor n[62:62] xor n[60:60] xor n[59:59]);\n"
        "FAIRNESS a | b | !a INVARSPEC a = b SPEC AG EX a = b");
    char verdicts[VERDICTS_SIZE];
    assert_ok(*state, write_verdicts(model, verdicts));
    assert_string_equal(verdicts, "TT");
    gmc_model_unref(model);
}

static void fairness_adds_no_names_that_users_see(void **state) {
    gmc_model *model =
        smv_model(*state, "MODULE main IVAR i : boolean; VAR x : 0..2; y : boolean;\n"
                          "FAIRNESS i FAIRNESS x = 1 INVAR y SPEC EG y");
    char verdicts[VERDICTS_SIZE];
    size_t number;
    assert_ok(*state, write_verdicts(model, verdicts));
    assert_ok(*state, gmc_model_find_letter(model, "x = 2", &number));
    assert_int_equal(number, 1);
    gmc_model *both[] = {model, NULL};
    assert_ok(*state, gmc_model_enumerate(model, &both[1]));
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        assert_int_equal(gmc_model_letter_count(both[i]), 2);
        assert_string_equal(gmc_model_letter_name(both[i], 1), "x = 2");
        assert_int_equal(gmc_model_relation_count(both[i]), 1);
        gmc_model_unref(both[i]);
    }
}

/* Layer by layer, none of these would end. */
static void deep_counters_are_checked_by_leaps(void **state) {
    static const smv_case CASES[] = {
        {"MODULE main VAR n : 0..999999999999; ASSIGN init(n) := 5;\n"
         "next(n) := n < 999999999999 ? n + 1 : 7;\n"
         "SPEC AG AF n = 7 SPEC AG EF n = 6 SPEC EG n != 888888888888 SPEC EG n > 4\n"
         "LTLSPEC G (n = 9 -> n > 6 U n = 8)",
         "TFFTT", 999999999995},
        {"MODULE up(n) ASSIGN next(n) := n + 0ud40_2;\n"
         "MODULE main VAR n : word[40]; p : process up(n); b : boolean;\n"
         "ASSIGN init(n) := 0ud40_0; next(b) := !b; SPEC AG EF n = 0ud40_0 SPEC EF n = 0ud40_1",
         "TF", UINT64_C(1) << 40},
    };
    assert_cases(*state, CASES);
}

static void path_expressions_work_on_any_listed_model(void **state) {
    const char *json = "{\"states\": 4, \"letters\": {\"p\": [0, 1, 3]}, \"relations\":"
                       "{\"r\": {\"pairs\": [[0, 1], [1, 2]], \"close\": [\"transitive\"]},"
                       "\"s\": [[2, 2]]}}";
    gmc_model *model;
    gmc_expr *e;
    gmc_set *states;
    assert_ok(*state, gmc_model_parse(*state, json, strlen(json), NULL, "json", &model));
    /* State 0 can step to 2, and 3 has no path at all. */
    assert_ok(*state, gmc_expr_parse(*state, "next(PG{previous(p), !p})", &e));
    assert_ok(*state, gmc_evaluate_expr(model, e, &states));
    assert_true(gmc_set_contains_index(states, 1) && gmc_set_contains_index(states, 3));
    assert_int_equal(size_of(states), 2);
    gmc_expr_unref(e);
    assert_ok(*state, gmc_expr_parse(*state, "FP[r]{next(p)}", &e));
    assert_error(*state, gmc_evaluate_expr(model, e, &states), GMC_ERROR_UNSUPPORTED,
                 "path operator");
    gmc_formula *formula = formula_in(*state, "ltl", "G p");
    assert_error(*state, gmc_evaluate(model, formula, &states), GMC_ERROR_CONDITION, "successor");
    gmc_formula_unref(formula);
    gmc_expr_unref(e);
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(only_fair_paths_count),
        CONTEXT_TEST(dead_ends_are_reported_once),
        CONTEXT_TEST(typed_formulas_use_the_models_expressions),
        CONTEXT_TEST(a_users_logic_is_fair_where_it_rests_on_ctl),
        CONTEXT_TEST(a_quick_verdict_still_gives_its_states),
        CONTEXT_TEST(verdicts_need_not_wait_for_the_reachable_states),
        CONTEXT_TEST(a_fair_model_is_judged_without_its_reachable_states),
        CONTEXT_TEST(fairness_adds_no_names_that_users_see),
        CONTEXT_TEST(deep_counters_are_checked_by_leaps),
        CONTEXT_TEST(path_expressions_work_on_any_listed_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
