/* Alternating fixpoints on graphs deep enough to be split into components: the explicit engine's
 * games against the BuDDy engine's iteration, which share no solver. */
#include "core/checking.h"

static const char *const FORMULAS[] = {
    "mu X. []X",
    "nu X. mu Y. <a>X | <b + c>Y",
    "nu X. mu Y. [a]X & [b + c]Y",
    "mu X. nu Y. [a]X & [b + c]Y",
    "nu X. mu Y. (<a>X & [c]Y) | (<b>Y & [a]Y) | <c>X",
    "nu X. mu Y. nu Z. [a]X & [b]Y & [c]Z",
    "mu X. nu Y. mu Z. (<a>X & [b]Z) | <c>Y | (<b>Z & [a]Y)",
    "nu X. mu Y. nu Z. mu W. <a>X | ([b]Y & <c^>Z) | (<>W & [c]W)",
    "nu X. <> (X & mu Y. (<a>true & X) | <b ; c>Y | <c>Y)",
};

static gmc_model *deep_model(gmc_context *ctx, uint64_t seed) {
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
    }
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

static void games_agree_with_iteration(void **state) {
    gmc_context *ctx = *state;
    size_t mixed = 0;
    for (size_t i = 0; i < sizeof FORMULAS / sizeof *FORMULAS; i++) {
        gmc_formula *formula = formula_in(ctx, "mu", FORMULAS[i]);
        for (uint64_t seed = 0; seed < 12; seed++) {
            gmc_model *model = deep_model(ctx, seed);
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
    assert_true(mixed > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(games_agree_with_iteration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
