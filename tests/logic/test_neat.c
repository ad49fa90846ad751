/* Neat expressions as text. */
#include "helpers.h"

static gmc_expr *parsed(gmc_context *ctx, const char *text) {
    gmc_expr *e;
    assert_ok(ctx, gmc_expr_parse(ctx, text, &e));
    return e;
}

static void every_form_prints_as_it_parses(void **state) {
    static const char *const TEXTS[] = {
        "PG{p, BK{}, !!state, FP[r]{}, FP[!r]{\"mu\", \"a \\\"b\\\\\"}}",
        "a | b & c ; !d* ; (!e)* | (a | b) & (a & b) ; (c ; d)",
        "conv(test(p)) ; null ; square ; identity ; diversity ; any ; others ; except(a, b | any)",
        "union() & meet(\"r\")",
        "mu X. nu Y. here i. PG{X, Y, nominal(i), atleast(2, r, within(p) {q})}",
        "let r := s* in let p := q in FP[r]{p}",
        "page(x) { x -[r ; s]-> y, T(x, y, z), no { z = w, w: p }, x != y }",
        "until(next(p), since(previous(p), q))",
        "{a, b*}",
        "7",
    };
    for (size_t i = 0; i < LENGTH(TEXTS); i++)
        assert_prints(parsed(*state, TEXTS[i]), TEXTS[i]);
}

static void the_place_decides_a_free_name(void **state) {
    gmc_expr *e = parsed(*state, "FP[!(!x)]{!x}");
    assert_int_equal(gmc_expr_get_kind(gmc_expr_operand(e, 0)), GMC_EXPR_NEGATION);
    assert_int_equal(gmc_expr_get_kind(gmc_expr_operand(e, 1)), GMC_EXPR_COMPLEMENT);
    gmc_expr_unref(e);
    assert_error(*state, gmc_expr_parse(*state, "PG{r*}", &e), GMC_ERROR_INPUT, "1:4: expected a");
    assert_error(*state, gmc_expr_parse(*state, "p q", &e), GMC_ERROR_INPUT, "1:3: expected the");
    assert_error(*state, gmc_expr_parse(*state, "", &e), GMC_ERROR_INPUT, "expected an expression");
    assert_error(*state, gmc_expr_parse(*state, "mu X. PG{X, !X}", &e), GMC_ERROR_INPUT, "1:14:");
}

static void names_stand_for_expressions(void **state) {
    gmc_expr *values[3] = {parsed(*state, "a ; b"), parsed(*state, "X")};
    assert_ok(*state, gmc_expr_new_named(*state, GMC_EXPR_VARIABLE, "V", &values[2]));
    gmc_expr *e;
    assert_ok(*state, gmc_expr_parse_with(*state, "nu Z. mu X. FP[r]{a, X, Z}",
                                          (const char *[]){"r", "a", "Z"}, values, 3, &e));
    assert_prints(e, "nu V. mu X_2. FP[a ; b]{X, X_2, V}");
    for (size_t i = 0; i < LENGTH(values); i++)
        gmc_expr_unref(values[i]);
}

static void large_shared_parts_are_named(void **state) {
    gmc_expr *e = parsed(*state, "iterate(1000) X := p in BK{X, !X}");
    gmc_text *text;
    assert_ok(*state, gmc_expr_print(e, &text));
    assert_in_range(gmc_text_size(text), 1000, 100 * 1000);
    assert_non_null(strstr(gmc_text_data(text), "BK{$1, !$1}"));
    assert_non_null(strstr(gmc_text_data(text), "\n$1 := BK{"));
    gmc_text_unref(text);
    gmc_expr_unref(e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_form_prints_as_it_parses),
        CONTEXT_TEST(the_place_decides_a_free_name),
        CONTEXT_TEST(names_stand_for_expressions),
        CONTEXT_TEST(large_shared_parts_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
