/* What the DOT of a picture holds. test_commands.py has Graphviz read it. */
#include "support/checking.h"

static size_t occurrences(const gmc_text *dot, const char *fragment) {
    size_t count = 0;
    for (const char *at = gmc_text_data(dot); (at = strstr(at, fragment)); at++)
        count++;
    return count;
}

static gmc_text *picture_of(gmc_context *ctx, const char *json, size_t most) {
    gmc_model *model = json_model(ctx, json);
    gmc_text *dot;
    assert_ok(ctx, gmc_draw_model(model, NULL, NULL, most, &dot));
    gmc_model_unref(model);
    return dot;
}

static void a_preorder_is_a_hasse_diagram(void **state) {
    static const char *const WAYS[] = {
        "{'states': 4, 'relations': {'le': {'pairs': [[0,1],[0,2],[1,3],[2,3],[0,3]], "
        "'close': ['reflexive', 'transitive']}}}",
        "{'states': 4, 'relations': {'le': "
        "[[0,0],[1,1],[2,2],[3,3],[0,1],[0,2],[1,3],[2,3],[0,3]]}}"};
    for (size_t i = 0; i < 2; i++) {
        gmc_text *dot = picture_of(*state, WAYS[i], 0);
        assert_int_equal(occurrences(dot, " -> "), 4);
        assert_int_equal(occurrences(dot, "n0 -> n3"), 0);
        gmc_text_unref(dot);
    }
}

static void an_equivalence_has_no_loops(void **state) {
    gmc_text *dot =
        picture_of(*state, "{'states': 4, 'relations': {'a': {'classes': [[0,1,2],[3]]}}}", 0);
    assert_int_equal(occurrences(dot, " -> "), 3);
    assert_int_equal(occurrences(dot, "dir=none"), 3);
    gmc_text_unref(dot);
}

static void a_large_model_is_drawn_around_its_start(void **state) {
    gmc_text *dot = picture_of(
        *state, "{'states': 900, 'initial': [500], 'relations': {'r': [[500,7],[7,800],[800,9]]}}",
        3);
    assert_int_equal(occurrences(dot, "style=\"filled"), 3);
    assert_int_equal(occurrences(dot, "label=\"800\", shape=circle, style=\"filled,dashed\""), 1);
    assert_int_equal(occurrences(dot, "3 of 900 states"), 1);
    gmc_text_unref(dot);
}

/* Each of `size` states has `degree` random successors. */
static gmc_model *tangle(gmc_context *ctx, uint32_t size, uint32_t degree) {
    gmc_model_builder *builder;
    gmc_model *model;
    uint64_t seed = 1;
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, size));
    for (uint32_t i = 0; i < size * degree; i++)
        assert_ok(ctx, gmc_model_builder_add_pairs(
                           builder, "r", (uint32_t[]){i % size, random_below(&seed, size)}, 1));
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

static void a_dense_model_is_cut_and_left_to_springs(void **state) {
    gmc_model *model = tangle(*state, 200, 100);
    gmc_text *dot;
    assert_ok(*state, gmc_draw_model(model, NULL, NULL, 200, &dot));
    assert_in_range(occurrences(dot, " -> "), 5000, 10000);
    assert_int_equal(occurrences(dot, "further lines are not drawn"), 1);
    assert_int_equal(occurrences(dot, "layout=neato"), 1);
    gmc_text_unref(dot);
    gmc_model_unref(model);
}

static void a_hopeless_bdd_is_not_finished(void **state) {
    gmc_model *model = tangle(*state, 100000, 3);
    gmc_text *dot;
    assert_error(*state, gmc_draw_relation_bdd(model, NULL, &dot), GMC_ERROR_LIMIT,
                 "too large to build");
    gmc_model_unref(model);
}

static void the_bdd_of_a_set_tests_its_bits(void **state) {
    gmc_model *model = example_model(*state, "lecture");
    gmc_set *upper;
    gmc_text *dot;
    assert_ok(*state, gmc_set_new_indexed(model, (uint32_t[]){2, 3}, 2, &upper));
    assert_ok(*state, gmc_draw_set_bdd(upper, &dot));
    assert_int_equal(occurrences(dot, "label=<p0>"), 1);
    assert_int_equal(occurrences(dot, "label=<p1>"), 0);
    gmc_text_unref(dot);
    assert_error(*state, gmc_draw_model(model, upper, NULL, 1001, &dot), GMC_ERROR_LIMIT, "1000");
    assert_int_equal(gmc_draw_set_bdd(NULL, &dot), GMC_ERROR_MISUSE);
    gmc_set_unref(upper);
    gmc_model_unref(model);
}

static void a_huge_expression_ends_in_ellipses(void **state) {
    char text[1024] = "p";
    for (size_t i = 0; i < 100; i++)
        memcpy(text + 1 + i * strlen(" <-> q"), " <-> q", sizeof " <-> q");
    gmc_formula *formula = formula_in(*state, "jm", text);
    gmc_expr *e;
    gmc_text *dot;
    assert_ok(*state, gmc_formula_convert(formula, &e));
    assert_ok(*state, gmc_draw_expr(e, &dot));
    assert_true(occurrences(dot, "…") > 0 && gmc_text_size(dot) < 1000000);
    gmc_text_unref(dot);
    gmc_expr_unref(e);
    gmc_formula_unref(formula);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_preorder_is_a_hasse_diagram),
        CONTEXT_TEST(an_equivalence_has_no_loops),
        CONTEXT_TEST(a_large_model_is_drawn_around_its_start),
        CONTEXT_TEST(a_dense_model_is_cut_and_left_to_springs),
        CONTEXT_TEST(a_hopeless_bdd_is_not_finished),
        CONTEXT_TEST(the_bdd_of_a_set_tests_its_bits),
        CONTEXT_TEST(a_huge_expression_ends_in_ellipses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
