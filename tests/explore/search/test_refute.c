/* gmc_refute() and gmc_compare() on formulas whose smallest countermodels are known. */
#include "searches.h"

typedef struct known {
    const char *logic, *formula;
    size_t states; /* 0 if there is no countermodel */
} known;

static void expect_sizes(gmc_context *ctx, const known *cases, size_t count, int32_t max_states) {
    for (size_t i = 0; i < count; i++) {
        gmc_formula *formula = formula_in(ctx, cases[i].logic, cases[i].formula);
        size_t size = refuting_size(ctx, formula, max_states);
        if (size != cases[i].states)
            fail_msg("%s in %s: %zu states", cases[i].formula, cases[i].logic, size);
        gmc_formula_unref(formula);
    }
}

static void simpsons_axioms_have_no_countermodel(void **state) {
    static const known CASES[] = {{"jm", "[r](p -> q) -> ([r]p -> [r]q)", 0},
                                  {"jm", "[r](p -> q) -> (<r>p -> <r>q)", 0},
                                  {"jm", "~<r>false", 0},
                                  {"jm", "<r>(p | q) -> <r>p | <r>q", 0},
                                  {"jm", "(<r>p -> [r]q) -> [r](p -> q)", 0},
                                  {"jm", "(<>p -> []q) -> [](p -> q)", 0}};
    expect_sizes(*state, CASES, sizeof CASES / sizeof *CASES, 4);
}

static void countermodels_are_smallest(void **state) {
    static const known CASES[] = {{"jm", "p | ~p", 2},
                                  {"jm", "(p -> q) | (q -> p)", 3},
                                  {"km", "[r]p -> [r][r]p", 2},
                                  {"km", "false", 1},
                                  {"km", "true", 0},
                                  {"km", "<>p -> <r>p", 1},
                                  {"km", "~(E(p & q) & E(p & ~q) & E(~p & q) & E(~p & ~q))", 4},
                                  {"s4", "<r>[r]p -> [r]<r>p", 3},
                                  {"s5", "<r>[r]p -> p", 0},
                                  {"s5", "[]p -> [][]p", 3},
                                  {"pal", "[!p]K{a}p", 0},
                                  {"pal", "[!p & ~K{a}p](p & ~K{a}p)", 2},
                                  {"pdl", "p & [r*](p -> [r]p) -> [r*]p", 0},
                                  {"mu", "(nu X. <r>X) -> mu X. p | <r>X", 1},
                                  {"ctl", "EF p & EF q -> EF(p & EF q) | EF(q & EF p)", 3},
                                  {"ctl", "AX p -> EX p", 0},
                                  {"hybrid", "@i p & <r>i -> <r>p", 0},
                                  {"hybrid", "@i ~j -> down x. [r]x", 2},
                                  {"relevance", "p & q -> p", 0},
                                  {"relevance", "p -> (q -> p)", 2},
                                  {"counterfactual", "(p []-> q) -> (p -> q)", 0},
                                  {"atl", "<<a>>G p -> p", 0},
                                  {"atl", "<<a>>(p U q) -> <<a>>F q", 0},
                                  {"atl", "<<a>>F p -> p | <<a>>X p", 3},
                                  {"atl", "<<>>G(p -> <<a>>X p) & p -> <<a>>G p", 0}};
    expect_sizes(*state, CASES, sizeof CASES / sizeof *CASES, 4);
}

static void independent_players_cannot_force_opposites(void **state) {
    static const known CASES[] = {{"coalition", "<<a>>p -> ~<<b>>~p", 2},
                                  {"coalition", "independent({a}, {b}) & <<a>>p -> ~<<b>>~p", 0},
                                  {"coalition", "independent({a}, {b}) & <<a,b>>p -> <<a>>p", 2}};
    expect_sizes(*state, CASES, sizeof CASES / sizeof *CASES, 2);
}

static void paths_are_searched_too(void **state) {
    static const known CASES[] = {{"ltl", "G F p -> F G p", 2},
                                  {"ltl", "F G p -> G F p", 0},
                                  {"ltl", "G(p -> X p) & p -> G p", 0},
                                  {"ltl", "G(X Y p <-> p) & ~Y true", 0},
                                  {"ltl", "G(q -> O p)", 1},
                                  {"ltl", "~(p & q & X(p & ~q) & X X ~p)", 3}};
    expect_sizes(*state, CASES, sizeof CASES / sizeof *CASES, 3);
}

/* No size of model is tried on BDDs that these few nodes could not hold. */
static void a_path_tautology_needs_no_search(void **state) {
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "20000"));
    expect_sizes(*state, &(known){"ltl", "G(p -> F q) & G(q -> F s) -> G(p -> F s)", 0}, 1, 8);
}

static void auxiliary_elements_come_after_states(void **state) {
    static const char LOGIC[] = "logic clubs extends km\nrelation joins\n"
                                "two() := atleast(2, joins, !state)\n";
    gmc_formula *formula = formula_in(*state, LOGIC, "~two()");
    gmc_search *search;
    assert_ok(*state, gmc_refute(formula, -1, -1, &search));
    assert_int_equal(gmc_model_state_count(gmc_search_model(search)), 1);
    assert_int_equal(gmc_model_element_count(gmc_search_model(search)), 3);
    assert_int_equal(gmc_model_edge_count(gmc_search_model(search)), 2);
    assert_false(holds_in_countermodel(search, formula));
    gmc_search_unref(search);
    assert_ok(*state, gmc_refute(formula, 2, 1, &search));
    assert_false(gmc_search_found(search));
    assert_int_equal(gmc_search_max_states(search), 2);
    assert_int_equal(gmc_search_max_auxiliary(search), 1);
    gmc_search_unref(search);
    gmc_formula_unref(formula);
}

static void no_edge_is_spare(void **state) {
    gmc_formula *formula =
        formula_in(*state, "km", "~(p & q & <r>(p & ~q & <s>(~p & q & <r>(~p & ~q))))");
    for (int uses_gates = 0; uses_gates < 2; uses_gates++) {
        gmc_search *search;
        prefer_gates(*state, uses_gates);
        assert_ok(*state, gmc_refute(formula, -1, -1, &search));
        assert_int_equal(gmc_model_edge_count(gmc_search_model(search)), 3);
        assert_string_equal(gmc_search_state(search), "w0");
        gmc_search_unref(search);
    }
    gmc_formula_unref(formula);
}

static void conditions_can_be_ignored_or_unsatisfiable(void **state) {
    expect_sizes(*state, &(known){"logic void extends km\nrequire \"none\": PG{} <= BK{}", "p", 0},
                 1, 2);
    assert_non_null(strstr(gmc_warning_message(*state, 0), "meets the frame conditions"));
    assert_ok(*state, gmc_context_set_option(*state, "ignore-conditions", "true"));
    expect_sizes(*state, &(known){"s4", "[r]p -> p", 1}, 1, 2);
}

/* The size of the smallest disagreement, negative if the second logic is the one that says true. */
static int difference(gmc_context *ctx, const char *first, const char *second, const char *text) {
    gmc_formula *readings[] = {formula_in(ctx, first, text), formula_in(ctx, second, text)};
    gmc_search *search;
    assert_ok(ctx, gmc_compare(readings[0], readings[1], 3, -1, &search));
    int size = (int)gmc_model_state_count(gmc_search_model(search));
    bool first_holds = gmc_search_first_holds(search);
    if (size)
        assert_int_equal(holds_in_countermodel(search, readings[1]), !first_holds);
    gmc_search_unref(search);
    gmc_formula_unref(readings[0]);
    gmc_formula_unref(readings[1]);
    return first_holds ? size : -size;
}

static void logics_are_compared_on_the_models_of_both(void **state) {
    assert_int_equal(difference(*state, "km", "jm", "~p"), 2);
    assert_int_equal(difference(*state, "km", "jm", "~~p"), -2);
    assert_int_equal(difference(*state, "km", "jm", "p & q"), 0);
    /* Were `le` among km's `any`, these would differ at once. */
    assert_int_equal(difference(*state, "km", "jm", "<>p"), 0);
    static const char STRONG_BOX[] = "logic strong extends km\nbox(r: rel, a) := PG{a, !FP[r]{!a}}";
    assert_int_equal(difference(*state, "km", STRONG_BOX, "[r]p"), 1);
    assert_int_equal(difference(*state, "kt", STRONG_BOX, "[r]p"), 0);
    static const char STEPWISE[] = "logic stepwise extends ctl\nX(a) := AX(a)";
    assert_int_equal(difference(*state, "ltl", STEPWISE, "X(p & X(q))"), 0);
    assert_int_equal(difference(*state, "ltl", STEPWISE, "X(p) | X(q)"), 2);
}

static void bad_requests_are_refused(void **state) {
    gmc_formula *formula = formula_in(*state, "km", "p");
    gmc_search *search;
    assert_error(*state, gmc_refute(formula, 0, -1, &search), GMC_ERROR_INPUT, "one state");
    assert_error(*state, gmc_refute(formula, 65, -1, &search), GMC_ERROR_LIMIT, "at most 64");
    assert_error(*state, gmc_compare(formula, NULL, 1, 0, &search), GMC_ERROR_MISUSE, "second");
    assert_int_equal(gmc_refute(NULL, 1, 0, &search), GMC_ERROR_MISUSE);
    assert_null(search);
    gmc_formula_unref(formula);
}

static void a_search_that_is_stopped_says_how_far_it_came(void **state) {
    gmc_formula *formula = formula_in(*state, "jm", "(<r>p -> [r]q) -> [r](p -> q)");
    gmc_search *search;
    assert_ok(*state, gmc_context_set_option(*state, "engine", "bdd"));
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "5000"));
    assert_error(*state, gmc_refute(formula, 4, -1, &search), GMC_ERROR_LIMIT, "nodes");
    assert_non_null(strstr(gmc_warning_message(*state, 0), "nothing of up to 2 states"));
    gmc_formula_unref(formula);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(simpsons_axioms_have_no_countermodel),
                                       CONTEXT_TEST(countermodels_are_smallest),
                                       CONTEXT_TEST(independent_players_cannot_force_opposites),
                                       CONTEXT_TEST(paths_are_searched_too),
                                       CONTEXT_TEST(a_path_tautology_needs_no_search),
                                       CONTEXT_TEST(auxiliary_elements_come_after_states),
                                       CONTEXT_TEST(no_edge_is_spare),
                                       CONTEXT_TEST(conditions_can_be_ignored_or_unsatisfiable),
                                       CONTEXT_TEST(logics_are_compared_on_the_models_of_both),
                                       CONTEXT_TEST(bad_requests_are_refused),
                                       CONTEXT_TEST(a_search_that_is_stopped_says_how_far_it_came)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
