/* The worked results of the two slide decks that libgmc implements, on every engine. */
#include "support/checking.h"

static void assert_converts(gmc_context *ctx, const char *logic, const char *text, bool simplifies,
                            const char *expected) {
    gmc_formula *formula = formula_in(ctx, logic, text);
    gmc_expr *e;
    gmc_expr *simplified;
    gmc_text *printed;
    assert_ok(ctx, gmc_formula_convert(formula, &e));
    assert_ok(ctx, gmc_expr_simplify(e, &simplified));
    assert_ok(ctx, gmc_expr_print(simplifies ? simplified : e, &printed));
    assert_string_equal(gmc_text_data(printed), expected);
    gmc_text_unref(printed);
    gmc_expr_unref(simplified);
    gmc_expr_unref(e);
    gmc_formula_unref(formula);
}

static void conversions(void **state) {
    assert_converts(*state, "km", "<r>[s]~p", false, "FP[r]{!FP[s]{!!p}}");
    assert_converts(*state, "jm", "<r>[s]~p", false, "FP[r]{!FP[le]{FP[s]{!!FP[le]{p}}}}");
}

static void tests_simplify_to_the_decks_rules(void **state) {
    assert_converts(*state, "km", "<p?>q", true, "PG{p, q}");
    assert_converts(*state, "km", "[p?]q", true, "BK{!p, q}");
}

static void simplifier_flattens_and_plans(void **state) {
    assert_converts(*state, "km", "~~(p & (q & true) & p)", true, "PG{p, q}");
    assert_converts(*state, "km", "<r>(p & ~p) | <r>(p & q)", true, "FP[r]{p, q}");
    assert_converts(
        *state, "logic t\nrelation r\nf(a, b) := page(x) { x -[r]-> y, y: a, z -[r]-> y, z: b }",
        "f(p, q)", true, "FP[r]{p, FP[conv(r)]{q}}");
}

static void four_states(void **state) {
    gmc_model *model = example_model(*state, "four-states");
    assert_holds_at(model, "km", "<r>[s]~p", "a");
    assert_holds_at(model, "km", "[s]~p", "a b d");
    gmc_model_unref(model);
}

static void two_worlds(void **state) {
    gmc_model *model = example_model(*state, "two-worlds");
    assert_holds_at(model, "jm", "p | ~p", "later");
    assert_holds_at(model, "jm", "~~p -> p", "later");
    gmc_model_unref(model);
}

static void assert_step(gmc_model *model, const char *const *from, size_t count,
                        const char *expected) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_set *start;
    assert_ok(ctx, gmc_set_new_named(model, from, count, &start));
    FOR_EACH_ENGINE (ctx) {
        gmc_set *image;
        assert_ok(ctx, gmc_set_image(start, NULL, &image));
        assert_states(ctx, image, expected);
    }
    gmc_set_unref(start);
}

static void lecture(void **state) {
    gmc_model *model = example_model(*state, "lecture");
    const char *const states[] = {"s0", "s1", "s2", "s3"};
    assert_step(model, states, 1, "s1 s2");
    assert_step(model, states + 2, 2, "s2 s3");
    assert_step(model, states + 1, 3, "s0 s2 s3");
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(conversions),
        CONTEXT_TEST(tests_simplify_to_the_decks_rules),
        CONTEXT_TEST(simplifier_flattens_and_plans),
        CONTEXT_TEST(four_states),
        CONTEXT_TEST(two_worlds),
        CONTEXT_TEST(lecture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
