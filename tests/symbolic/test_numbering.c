/* The BDD engine gives a large listed model's elements codes of its own. */
#include "support/support.h"

#include "bdd/engine.h"

enum { ELEMENTS = 400, STATES = 300, STRIDE = 149 };

static int scattered(int place) {
    return place * STRIDE % ELEMENTS;
}

/* A ring through states and auxiliary elements, with a letter, triples and classes along it. */
static gmc_model *scattered_ring(gmc_context *ctx) {
    char *json;
    size_t size;
    FILE *out = open_memstream(&json, &size);
    fprintf(out, "{\"states\": %d, \"initial\": [7], \"auxiliary\": [", STATES);
    for (int i = STATES; i < ELEMENTS; i++)
        fprintf(out, "%s\"%d\"", i > STATES ? "," : "", i);
    fprintf(out, "], \"letters\": {\"p\": [3, 50, 299]}, \"relations\": {\"r\": [");
    for (int i = 0; i < ELEMENTS; i++)
        fprintf(out, "%s[%d, %d]", i ? "," : "", scattered(i), scattered(i + 1));
    fprintf(out, "], \"T\": [[9, 3, 50], [10, 3, 4]], \"e\": {\"classes\": [[3, 200], [8, 9]]}}}");
    fclose(out);
    gmc_model *model;
    assert_ok(ctx, gmc_model_parse(ctx, json, size, NULL, "json", &model));
    free(json);
    return model;
}

static void answers_are_those_of_the_explicit_engine(void **state) {
    static const char *const EXPRESSIONS[] = {"FP[r ; r]{p}", "FP[r]{!state}", "FP[e]{p}",
                                              "mu X. BK{p, PG{state, FP[r]{X}}}",
                                              "page(x) { T(x, y, z), y: p, z: p }"};
    gmc_model *model = scattered_ring(*state);
    for (size_t i = 0; i < COUNT_OF(EXPRESSIONS); i++) {
        gmc_expr *e;
        gmc_set *answers[2];
        assert_ok(*state, gmc_expr_parse(*state, EXPRESSIONS[i], &e));
        for (int j = 0; j < 2; j++) {
            assert_ok(*state, gmc_context_set_option(*state, "engine", j ? "bdd" : "explicit"));
            assert_ok(*state, gmc_evaluate_expr(model, e, &answers[j]));
        }
        assert_false(gmc_set_is_empty(answers[0]));
        for (uint32_t s = 0; s < STATES; s++)
            assert_int_equal(gmc_set_contains_index(answers[0], s),
                             gmc_set_contains_index(answers[1], s));
        gmc_set_unref(answers[0]);
        gmc_set_unref(answers[1]);
        gmc_expr_unref(e);
    }
    assert_non_null(model->bdd_engine->space->codes);
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {CONTEXT_TEST(answers_are_those_of_the_explicit_engine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
