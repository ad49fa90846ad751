/* The syntax of SMCDEL's files, their meaning where it is particular, and their faults. */
#include "support/support.h"

#define STRUCTURE "VARS 1, 2, 3 LAW Top OBS a: 1 b: 2 c: 2, 3\n"
/* Variables 1 and 2 are equal, which a quantifier does not respect. */
#define TIED "VARS 1, 2, 3 LAW 1 iff 2 OBS a: 1 b: 2, 3\n"

static gmc_status parse(gmc_context *ctx, const char *text, gmc_model **model) {
    return gmc_model_parse(ctx, text, strlen(text), "test.smcdel.txt", NULL, model);
}

/* Checks the first query, and gives the number of states at which its formula is true. */
static uint64_t count_of(gmc_context *ctx, const char *text, bool *holds) {
    gmc_model *model;
    gmc_result *result;
    gmc_set *states;
    uint64_t count;
    assert_ok(ctx, parse(ctx, text, &model));
    assert_ok(ctx, gmc_spec_check(model, 0, &result));
    assert_ok(ctx, gmc_result_states(result, &states));
    assert_ok(ctx, gmc_set_size(states, &count));
    *holds = gmc_result_holds(result);
    gmc_set_unref(states);
    gmc_result_unref(result);
    gmc_model_unref(model);
    return count;
}

static bool holds(gmc_context *ctx, const char *text) {
    bool verdict;
    count_of(ctx, text, &verdict);
    return verdict;
}

static bool are_equivalent(gmc_context *ctx, const char *first, const char *second) {
    char text[400];
    snprintf(text, sizeof text, STRUCTURE "VALID? (%s) iff (%s)", first, second);
    return holds(ctx, text);
}

static void connectives_bind_as_in_smcdel(void **state) {
    static const char *const READINGS[][3] = {
        /* the text, what it means, and what it does not */
        {"1 | 2 & 3", "(1 | 2) & 3", "1 | (2 & 3)"},
        {"1 & 2 ∨ 3", "(1 & 2) | 3", "1 & (2 | 3)"},
        {"1 -> 2 -> 1", "(1 -> 2) -> 1", "1 -> (2 -> 1)"},
        {"1 iff 2 → 3", "(1 iff 2) -> 3", "1 iff (2 -> 3)"},
        {"1 & 2 -> 3", "(1 & 2) -> 3", "1 & (2 -> 3)"},
        {"not 1 ∧ 2", "(~1) & 2", "~(1 & 2)"},
        {"a knows that 1 & 2", "(K a 1) & 2", "K a (1 & 2)"},
        {"K a 1 & 2", "K a (1 & 2)", "(K a 1) & 2"},
        {"¬Kw a 1 & 2", "~(Kw a (1 & 2))", "(~(Kw a 1)) & 2"},
        {"Forall 1 2 | 1", "2", "2 | 1"},
        {"[! 1] 2 & 3", "([! 1] 2) & 3", "[! 1] (2 & 3)"},
        {"<! 1> 2 | 3", "(<! 1> 2) | 3", "<! 1> (2 | 3)"},
        {"a, b distknow that 1 & 3", "1 & 3", "(a, b) distknow that (1 & 3)"},
        {"c knows whether (1, 2)", "Bot", "c knows whether 2"},
        {"c knows whether (a, b) comknow that 1", "Top", "Bot"},
        {"ONEOF (1, 1, 2)", "~1 & 2", "1 | 2"},
        {"XOR (1, 2, 3)", "1 iff 2 iff 3", "ONEOF (1, 2, 3)"},
        {"003", "3", "1"}};
    for (size_t i = 0; i < sizeof READINGS / sizeof *READINGS; i++) {
        assert_true(are_equivalent(*state, READINGS[i][0], READINGS[i][1]));
        assert_false(are_equivalent(*state, READINGS[i][0], READINGS[i][2]));
    }
}

static void queries_have_their_kinds(void **state) {
    gmc_model *model;
    assert_ok(*state, parse(*state,
                            "\xef\xbb\xbf" STRUCTURE "TRUE? {1,3} -- a comment\r\n  K a\t1\r\n"
                            "VALID? 1 WHERE? 1 | 2 -- the end",
                            &model));
    assert_int_equal(gmc_spec_count(model), 3);
    assert_string_equal(gmc_spec_kind(model, 0), "true");
    assert_string_equal(gmc_spec_text(model, 0), "{1,3} K a 1");
    assert_string_equal(gmc_spec_kind(model, 1), "valid");
    assert_string_equal(gmc_spec_text(model, 2), "1 | 2");
    assert_string_equal(gmc_model_default_logic(model), "pal");
    gmc_model_unref(model);

    bool verdict;
    assert_true(holds(*state, STRUCTURE "TRUE? {1, 3} K a 1"));
    assert_false(holds(*state, STRUCTURE "TRUE? {} K a 1"));
    assert_int_equal(count_of(*state, STRUCTURE "WHERE? 1 | 2", &verdict), 6);
    assert_true(verdict);
}

static void only_the_group_hears(void **state) {
    assert_true(holds(*state, STRUCTURE "VALID? [a ! 3] AND (K a 3, ~K b 3, K b Kw a 3)"));
    assert_true(holds(*state, STRUCTURE "VALID? [a, b ?! 3] (a, b) comknow whether 3"));
    assert_true(holds(*state, STRUCTURE "VALID? <a ! 3> Top iff 3"));
    /* What is said is read before anyone has heard it. */
    assert_true(holds(*state, STRUCTURE "VALID? [a, b ?! 3 & ~Kw a 3] Kw b 3"));
}

static void quantifiers_range_over_unlawful_assignments(void **state) {
    bool verdict;
    assert_true(holds(*state, TIED "VALID? Exists 1 XOR (1, 2)"));
    assert_true(holds(*state, TIED "VALID? Exists 1 (K a ~2) & K b 2 | ~2"));
    assert_int_equal(count_of(*state, TIED "WHERE? Forall 2 K a 2", &verdict), 2);
    assert_int_equal(count_of(*state, TIED "WHERE? [! 1] Exists 1 K a Bot", &verdict), 4);
    assert_int_equal(count_of(*state, TIED "WHERE? [a ?! 3] Forall 3 K a 3", &verdict), 2);
    assert_int_equal(
        count_of(*state, "VARS 1, 2 LAW Forall 1 (1 | 2) OBS a: 1 WHERE? Top", &verdict), 2);
}

static void a_quoted_letter_is_a_formula_of_the_file(void **state) {
    gmc_model *model;
    gmc_logic *logic;
    gmc_formula *formula;
    gmc_result *result;
    assert_ok(*state, parse(*state, STRUCTURE, &model));
    assert_ok(*state, gmc_logic_load(*state, "pal", &logic));
    assert_ok(*state,
              gmc_formula_parse(logic, "K{c} \"2 & 3\" <-> \"c knows that 2\" & \"3\"", &formula));
    assert_ok(*state, gmc_check(model, formula, NULL, &result));
    assert_true(gmc_result_holds(result));
    gmc_result_unref(result);
    gmc_formula_unref(formula);
    assert_ok(*state, gmc_formula_parse(logic, "\"1 & 7\"", &formula));
    assert_error(*state, gmc_check(model, formula, NULL, &result), GMC_ERROR_NAME, "not in VARS");
    gmc_formula_unref(formula);
    gmc_logic_unref(logic);
    gmc_model_unref(model);
}

static void faults_are_reported_where_they_are(void **state) {
    static const struct {
        const char *text;
        gmc_status status;
        const char *report;
    } FAULTS[] = {
        {"", GMC_ERROR_INPUT, "expected VARS"},
        {"VARS 1, 2, 1", GMC_ERROR_NAME, ":1:12: '1' is declared twice"},
        {"VARS p", GMC_ERROR_INPUT, ":1:6: expected the number of a variable"},
        {"VARS 1\nLAW 1 & ~1\nOBS a: 1", GMC_ERROR_INPUT, ":2:5: the LAW is unsatisfiable"},
        {"VARS 1 LAW 2 OBS a: 1", GMC_ERROR_NAME, ":1:12: the variable 2 is not in VARS"},
        {"VARS 1 LAW K a 1 OBS a: 1", GMC_ERROR_INPUT, ":1:12: the LAW is Boolean"},
        {"VARS 1 LAW Top OBS a: 1 a: 1", GMC_ERROR_NAME, ":1:25: 'a' is declared twice"},
        {"VARS 1 LAW Top OBS a: 4", GMC_ERROR_NAME, ":1:23: the variable 4"},
        {TIED "TRUE? {1} Top", GMC_ERROR_INPUT, ":2:7: this state breaks the LAW"},
        {STRUCTURE "VALID? cc knows that 1", GMC_ERROR_NAME, ":2:8: the agent 'cc' is not in OBS"},
        {STRUCTURE "VALID? a knows 1", GMC_ERROR_INPUT, ":2:10: expected knows"},
        {STRUCTURE "VALID? a, b knows that 1", GMC_ERROR_INPUT, ":2:13: expected comknow"},
        {STRUCTURE "VALID? (1 & 2\n\n", GMC_ERROR_INPUT, ":2:14: expected a connective or ')'"},
        {STRUCTURE "VALID? 1 ↔ 2", GMC_ERROR_INPUT, ":2:10: '↔' (U+2194) is no part"},
        {STRUCTURE "VALID? 1 2", GMC_ERROR_INPUT, ":2:10: expected a connective, TRUE?"},
        {STRUCTURE "VALID? [1] 2", GMC_ERROR_INPUT, ":2:9: expected '!'"}};
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        gmc_model *model;
        assert_error(*state, parse(*state, FAULTS[i].text, &model), FAULTS[i].status,
                     FAULTS[i].report);
    }
}

static char *negations(size_t count) {
    static const char START[] = STRUCTURE "VALID? ";
    char *text = calloc(sizeof START + count + 3, 1);
    char *negations = memset(stpcpy(text, START), '~', count);
    stpcpy(negations + count, "Top");
    return text;
}

static void depth_is_limited_but_not_by_the_stack(void **state) {
    gmc_model *model;
    char *text = negations(50000);
    assert_true(holds(*state, text));
    free(text);
    text = negations(300000);
    assert_error(*state, parse(*state, text, &model), GMC_ERROR_LIMIT, "nested");
    free(text);
}

static void long_lists_stay_small(void **state) {
    enum { COUNT = 3000 };
    char *list = calloc(COUNT, 8), *end = list, *text = malloc((size_t)COUNT * 32);
    for (int i = 0; i < COUNT; i++)
        end += sprintf(end, i ? ",%d" : "%d", i);
    sprintf(text, "VARS %s LAW ONEOF (%s) OBS a: 0 VALID? XOR (%s)", list, list, list);
    assert_ok(*state, gmc_context_set_option(*state, "max-memory", "64M"));
    bool verdict;
    assert_int_equal(count_of(*state, text, &verdict), COUNT);
    free(text);
    free(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(connectives_bind_as_in_smcdel),
                                       CONTEXT_TEST(queries_have_their_kinds),
                                       CONTEXT_TEST(only_the_group_hears),
                                       CONTEXT_TEST(quantifiers_range_over_unlawful_assignments),
                                       CONTEXT_TEST(a_quoted_letter_is_a_formula_of_the_file),
                                       CONTEXT_TEST(faults_are_reported_where_they_are),
                                       CONTEXT_TEST(depth_is_limited_but_not_by_the_stack),
                                       CONTEXT_TEST(long_lists_stay_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
