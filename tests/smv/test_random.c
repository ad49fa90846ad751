/* Random SMV programs give the same answers on every engine, with each optimisation on and off, and
 * after any interruption or failed allocation. */
#include "programs.h"
#include "verdicts.h"

#include "base/call.h"
#include "check/result.h"
#include "check/temporal/product.h"
#include "check/temporal/view.h"
#include "model/symbolic/symbolic.h"

enum { PROGRAMS = 15, ANSWER_SIZE = 2 * VERDICTS_SIZE };

/* The verdicts, and the sizes of each specification's sets and of the model, which it releases. It
 * also checks that a verdict, which may take short cuts, is the one that the sets give. */
static void answer_of(gmc_model *model, char *out) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_result *results[16];
    size_t count = gmc_spec_count(model);
    for (size_t i = 0; i < count; i++)
        if (gmc_spec_check(model, i, &results[i]) != GMC_OK) {
            assert_int_equal(i, 0);
            assert_error(ctx, gmc_error_status(ctx), GMC_ERROR_INPUT, " state");
            count = 0;
        }
    for (size_t i = 0; i < count; i++) {
        gmc_set *judged, *states, *failing, *wrong;
        bool holds = gmc_result_holds(results[i]), is_subset;
        const char *value = gmc_result_value(results[i]);
        assert_ok(ctx, gmc_result_judged(results[i], &judged));
        assert_ok(ctx, gmc_result_failing(results[i], &failing));
        assert_ok(ctx, gmc_result_states(results[i], &states));
        assert_ok(ctx, gmc_set_difference(judged, states, &wrong));
        assert_ok(ctx, gmc_set_is_subset(failing, wrong, &is_subset));
        assert_true(is_subset);
        assert_int_equal(size_of(failing) == 0, holds);
        assert_true((size_of(wrong) == 0) == holds || value);
        out += sprintf(out, "%s %d/%d ",
                       value   ? value
                       : holds ? "T"
                               : "F",
                       (int)size_of(judged), (int)size_of(states));
        gmc_result_unref(results[i]);
    }
    sprintf(out, "%d", count ? (int)state_count(model) : 0);
    gmc_model_unref(model);
}

static void answer_with(gmc_context *ctx, const char *const setting[2], const char *program,
                        char *out) {
    assert_ok(ctx, gmc_context_set_option(ctx, setting[0], setting[1]));
    answer_of(smv_model(ctx, program), out);
    assert_ok(ctx, gmc_context_set_option(ctx, setting[0], NULL));
}

static void optimisations_agree_with_the_explicit_engine(void **state) {
    static const char *const SETTINGS[][2] = {
        {"engine", "bdd"},     {"cone-of-influence", "off"}, {"patience", "0"},
        {"patience", "1"},     {"split-relations", "off"},   {"cluster-size", "1"},
        {"saturation", "off"}, {"care-set", "off"},          {"static-order", "off"},
        {"leap-after", "1"},   {"reorder", "off"},           {"reorder-threshold", "300"}};
    for (uint64_t seed = 11; seed < 11 + PROGRAMS; seed++) {
        const char *program = random_program(seed, true);
        char expected[ANSWER_SIZE], actual[ANSWER_SIZE];
        answer_with(*state, (const char *[]){"engine", "explicit"}, program, expected);
        for (size_t i = seed % 3; i < COUNT_OF(SETTINGS); i += 3) {
            answer_with(*state, SETTINGS[i], program, actual);
            if (strcmp(expected, actual) != 0)
                fail_msg("seed %d with %s: %s, not %s", (int)seed, SETTINGS[i][0], actual,
                         expected);
        }
    }
}

/* Programs that only assign, with a part that no specification mentions. */
static void views_agree_with_the_whole_model(void **state) {
    int viewed = 0;
    for (uint64_t seed = 2000; seed < 2000 + PROGRAMS; seed++) {
        char program[8192], expected[ANSWER_SIZE], actual[ANSWER_SIZE];
        snprintf(program, sizeof program,
                 "%sVAR log : 0..3; echo : boolean; ASSIGN init(log) := toint(p);\n"
                 "next(log) := q ? (log + 1) mod 4 : log; echo := log = 2; INIT !echo | q",
                 random_program(seed, true));
        if (strstr(program, "TRANS") || strstr(program, "INVAR "))
            continue;
        answer_with(*state, (const char *[]){"cone-of-influence", "off"}, program, expected);
        for (int is_loose = 0; is_loose < 2; is_loose++) {
            gmc_model *model = smv_model(*state, program);
            gmc_result *result;
            if (gmc_spec_check(model, 0, &result) == GMC_OK) {
                assert_non_null(result->on_view);
                assert_null(model->symbolic->reachable);
                viewed++;
            }
            gmc_result_unref(result);
            if (is_loose) {
                model->views->is_loose_turn = true;
                model->views->searched = UINT32_MAX;
            }
            answer_of(model, actual);
            assert_string_equal(actual, expected);
        }
    }
    assert_true(viewed > PROGRAMS / 2);
}

static gmc_status compare_with_tableau(gmc_model *model, gmc_formula *formula) {
    BEGIN_CALL_ON(model);
    expr *e = formula_on_model(model, formula);
    if (e->speaks_of_paths) {
        expr *refuted = expr_given(product_decide(fair_paths_of(model), make_not(e), NULL, NULL));
        expr *holding = expr_given(evaluate_with_paths(model, e, NULL));
        assert_true(gmc_set_is_empty(evaluate(model, make_and(refuted, holding), NULL)));
        assert_true(gmc_set_is_empty(evaluate(model, make_not(make_or(refuted, holding)), NULL)));
    }
    return END_CALL();
}

static void ltl_as_fixpoints_agrees_with_one_whole_tableau(void **state) {
    for (uint64_t seed = 1000; seed < 1000 + 2 * PROGRAMS; seed++) {
        gmc_model *model = smv_model(*state, random_program(seed, true));
        for (size_t i = 0; strcmp(gmc_spec_kind(model, i), "ltl") == 0; i++)
            assert_ok(*state, compare_with_tableau(model, model->specs.at[i].formula));
        gmc_model_unref(model);
    }
}

/* Lets this many allocations or polls pass, and fails the next one. */
static long countdown;

static void *failing_allocator(void *user, void *block, size_t size) {
    if (!size) {
        free(block);
        return NULL;
    }
    return user && countdown-- == 0 ? NULL : realloc(block, size);
}

static bool failing_progress(void *, const char *, uint64_t, uint64_t) {
    return countdown-- != 0;
}

/* The verdicts before the failure are right, and the same model then gives all of them. */
static bool survives_failure(gmc_context *ctx, const char *program, const char *expected,
                             long passes, gmc_status failure) {
    gmc_model *model;
    char actual[VERDICTS_SIZE] = "";
    countdown = passes;
    gmc_status status = parse_smv(ctx, program, &model);
    if (status == GMC_OK)
        status = write_verdicts(model, actual);
    bool has_failed = countdown < 0;
    countdown = -1;
    gmc_context_clear_interrupt(ctx);
    if (status != GMC_OK)
        assert_error(ctx, status, failure, NULL);
    assert_memory_equal(actual, expected, strlen(actual));
    if (model) {
        assert_ok(ctx, write_verdicts(model, actual));
        assert_string_equal(actual, expected);
    }
    gmc_model_unref(model);
    return has_failed;
}

static void fail_everywhere(gmc_status failure) {
    gmc_context *ctx;
    countdown = -1;
    assert_int_equal(gmc_context_new_with_allocator(failing_allocator,
                                                    failure == GMC_ERROR_MEMORY ? &countdown : NULL,
                                                    NULL, &ctx),
                     GMC_OK);
    if (failure == GMC_ERROR_INTERRUPTED) {
        assert_ok(ctx, gmc_context_set_option(ctx, "poll-interval", "64"));
        assert_ok(ctx, gmc_context_set_option(ctx, "progress-interval", "0"));
        assert_ok(ctx, gmc_context_set_progress(ctx, failing_progress, NULL, NULL));
    }
    int failures = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        const char *program = random_program(seed, true);
        gmc_model *model = smv_model(ctx, program);
        char expected[VERDICTS_SIZE];
        bool is_judged = write_verdicts(model, expected) == GMC_OK;
        gmc_model_unref(model);
        for (long passes = (long)seed;
             is_judged && survives_failure(ctx, program, expected, passes, failure);
             passes += 3 + passes / 5)
            failures++;
    }
    assert_true(failures > 50);
    gmc_context_unref(ctx);
}

static void limits_never_give_a_wrong_verdict(void **) {
    fail_everywhere(GMC_ERROR_MEMORY);
    fail_everywhere(GMC_ERROR_INTERRUPTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(optimisations_agree_with_the_explicit_engine),
        CONTEXT_TEST(views_agree_with_the_whole_model),
        CONTEXT_TEST(ltl_as_fixpoints_agrees_with_one_whole_tableau),
        cmocka_unit_test(limits_never_give_a_wrong_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
