/* What the explicit engine does only on graphs too large for the oracle: it splits games into
 * components, indexes reachability, floods counts and follows trails. The BuDDy engine, which
 * shares none of that, must agree. */
#include "support/checking.h"

static const char LOGIC[] = "logic all extends mu, hybrid, graded\n";

static const char *const GAMES[] = {
    "mu X. [a + b + c]X",
    "nu X. mu Y. <a>X | <b + c>Y",
    "nu X. mu Y. [a]X & [b + c]Y",
    "mu X. nu Y. [a]X & [b + c]Y",
    "nu X. mu Y. (<a>X & [c]Y) | (<b>Y & [a]Y) | <c>X",
    "nu X. mu Y. nu Z. [a]X & [b]Y & [c]Z",
    "mu X. nu Y. mu Z. (<a>X & [b]Z) | <c>Y | (<b>Z & [a]Y)",
    "nu X. mu Y. nu Z. mu W. <a>X | ([b]Y & <c^>Z) | (<a + b + c>W & [c]W)",
    "nu X. <a + b + c>(X & mu Y. (<a>true & X) | <b ; c>Y | <c>Y)",
    NULL,
};

static const char *const CLOSURES[] = {
    "<((a + b + c) ; (a + b + c)*) & identity>true",
    "<(a + b)* & c^>true",
    "<(a + b + c)* & (a ; b ; far)^>true",
    "<((a + c) ; (a + c)*) & far>true",
    "<(a + b + k)* & far^>true",
    "<((a + b + c)^ ; (~rare)?)* & far>true",
    "<(a + b + c)* & (a + b + c)^*>rare",
    "<((a + b)* ; c ; (a + b + c)*) & diversity>rare",
    "<(k ; c ; k) & diversity>rare",
    ">=2 ((a + b + c)*).rare",
    ">=3 (((a + b + c) + k)* ; a).rare",
    ">=3 ((a + b + c)* & diversity).rare",
    "down x. [far]<(a + b + c)*>x",
    "down x. E(rare & <a><(a + b + c)>x)",
    "down x. A(<(a + b + c)>x -> <a>true)",
    "down x. <k>(~x & <(a + b + c) + far>x)",
    "down x. <k><(a + b + c)*>(~x & <c>(rare & ~x))",
    NULL,
};

static const char *const DENSE_MEETS[] = {
    "<(a ; b ; c) & far>true",
    "<(a^ ; a^) & b & c>rare",
    ">=4 ((a ; b) & c).true",
    NULL,
};

static gmc_model *deep_model(gmc_context *ctx, uint64_t seed, uint32_t extra_degree) {
    uint32_t size = 100 + random_below(&seed, 300);
    uint32_t reach_back = 1 + random_below(&seed, 4);
    gmc_model_builder *builder;
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, size));
    for (uint32_t i = 0; i + 1 < size; i++) {
        const char *const labels[] = {"a", "b", "c"};
        uint32_t back = i - random_below(&seed, i % (reach_back + 1) + 1);
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, labels[random_below(&seed, 3)],
                                                   (uint32_t[]){i, i + 1}, 1));
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, labels[i % 3], (uint32_t[]){i, back},
                                                   random_below(&seed, 4) > 0));
        for (uint32_t k = 0; k < extra_degree; k++)
            assert_ok(ctx,
                      gmc_model_builder_add_pairs(builder, labels[k % 3],
                                                  (uint32_t[]){i, random_below(&seed, size)}, 1));
        uint32_t far[] = {i, random_below(&seed, size)};
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, "far", far, 1));
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, "k", far, i % 8 == 0));
        assert_ok(ctx, gmc_model_builder_add_letter(builder, "rare", &i, i % 40 == 5));
    }
    assert_ok(ctx,
              gmc_model_builder_close(
                  builder, "k", GMC_CLOSE_REFLEXIVE | GMC_CLOSE_SYMMETRIC | GMC_CLOSE_TRANSITIVE));
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

static void engines_agree(gmc_context *ctx, const char *const *formulas, uint64_t models,
                          uint32_t extra_degree) {
    size_t mixed = 0;
    size_t i = 0;
    for (; formulas[i]; i++) {
        gmc_formula *formula = formula_in(ctx, LOGIC, formulas[i]);
        for (uint64_t seed = 0; seed < models; seed++) {
            gmc_model *model = deep_model(ctx, seed, extra_degree);
            gmc_set *states[2];
            for (size_t engine = 0; engine < 2 && choose_engine(ctx, engine); engine++)
                assert_ok(ctx, gmc_evaluate(model, formula, &states[engine]));
            size_t count = 0;
            for (uint32_t x = 0; x < gmc_model_state_count(model); x++) {
                assert_int_equal(gmc_set_contains_index(states[0], x),
                                 gmc_set_contains_index(states[1], x));
                count += gmc_set_contains_index(states[0], x);
            }
            mixed += count > 0 && count < gmc_model_state_count(model);
            gmc_set_unref(states[0]);
            gmc_set_unref(states[1]);
            gmc_model_unref(model);
        }
        gmc_formula_unref(formula);
    }
    assert_true(3 * mixed > i * models);
}

static void games_agree_with_iteration(void **state) {
    engines_agree(*state, GAMES, 12, 0);
}

static void closures_agree_under_meets_counts_and_binders(void **state) {
    engines_agree(*state, CLOSURES, 4, 0);
}

static void bit_matrices_agree_with_bdds(void **state) {
    engines_agree(*state, DENSE_MEETS, 2, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(games_agree_with_iteration),
        CONTEXT_TEST(closures_agree_under_meets_counts_and_binders),
        CONTEXT_TEST(bit_matrices_agree_with_bdds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
