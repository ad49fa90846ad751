/* Random neat expressions over the whole core have the oracle's value on every engine, simplified
 * or not. GMC_TEST_ROUNDS multiplies the number of cases. */
#include "core/oracle.h"

static const char *const ENGINES[] = {"explicit", "bdd", "local"};

static bitmask library_set(gmc_context *ctx, gmc_model *model, gmc_expr *e) {
    gmc_set *states;
    assert_ok(ctx, gmc_evaluate_expr(model, e, &states));
    bitmask mask = 0;
    for (uint32_t x = 0; x < MAX_SIZE; x++)
        mask |= (bitmask)gmc_set_contains_index(states, x) << x;
    gmc_set_unref(states);
    return mask;
}

static void expect_everywhere(gmc_context *ctx, gmc_model *model, gmc_expr *e, bitmask expected) {
    for (size_t i = 0; i < 3; i++) {
        assert_ok(ctx, gmc_context_set_option(ctx, "engine", ENGINES[i]));
        bitmask actual = library_set(ctx, model, e);
        if (actual == expected)
            continue;
        gmc_text *text;
        gmc_text *json;
        assert_ok(ctx, gmc_expr_print(e, &text));
        assert_ok(ctx, gmc_model_to_json(model, &json));
        printf("%s\n%s\n", gmc_text_data(text), gmc_text_data(json));
        fail_msg("%s gives %llx, not %llx", ENGINES[i], (unsigned long long)actual,
                 (unsigned long long)expected);
    }
}

static void agree(gmc_context *ctx, flavour kind, uint32_t max_size, int depth, uint64_t models) {
    models *= (uint64_t)test_rounds();
    size_t undecided = 0;
    for (uint64_t number = 0; number < models; number++) {
        uint64_t seed = number * 1000 + max_size;
        world w;
        gmc_model *model =
            random_model(ctx, &seed, max_size, kind == MOSTLY_FIXPOINTS && number % 2, &w);
        for (int i = 0; i < 10; i++) {
            gmc_expr *e =
                random_expr(ctx, &seed, kind, 1 + (int)random_below(&seed, (uint32_t)depth));
            gmc_expr *simplified;
            assert_ok(ctx, gmc_expr_simplify(e, &simplified));
            bitmask expected = oracle_set(&w, e) & w.states;
            undecided += expected != 0 && expected != w.states;
            expect_everywhere(ctx, model, e, expected);
            expect_everywhere(ctx, model, simplified, expected);
            gmc_expr_unref(simplified);
            gmc_expr_unref(e);
        }
        gmc_model_unref(model);
    }
    assert_true(undecided > models);
}

static void whole_core(void **state) {
    agree(*state, WHOLE_CORE, 7, 5, 400);
}

static void drafts(void **state) {
    agree(*state, MOSTLY_DRAFTS, 5, 4, 200);
}

static void nested_fixpoints(void **state) {
    agree(*state, MOSTLY_FIXPOINTS, 12, 8, 300);
}

static void fixpoints_on_deeper_models(void **state) {
    agree(*state, MOSTLY_FIXPOINTS, MAX_SIZE, 6, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(whole_core),
        CONTEXT_TEST(drafts),
        CONTEXT_TEST(nested_fixpoints),
        CONTEXT_TEST(fixpoints_on_deeper_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
