/* Shortest paths, cutting and opening, misuse, and limits. */
#include "replay.h"
#include "smv/programs.h"
#include "support/checking.h"

/* 0 -> 1 -> ... -> size - 1 along r, and from each even state two ahead along s. */
static gmc_model *chain(gmc_context *ctx, uint32_t size) {
    gmc_model_builder *builder;
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, size));
    for (uint32_t i = 0; i + 1 < size; i++) {
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, "r", (uint32_t[]){i, i + 1}, 1));
        if (i % 2 == 0 && i + 2 < size)
            assert_ok(ctx, gmc_model_builder_add_pairs(builder, "s", (uint32_t[]){i, i + 2}, 1));
    }
    assert_ok(ctx, gmc_model_builder_add_letter(builder, "p", (uint32_t[]){size - 1}, 1));
    assert_ok(ctx, gmc_model_builder_add_initial(builder, (uint32_t[]){0}, 1));
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

/* It releases the model. */
static gmc_explanation *explained(gmc_model *model, const char *logic, const char *text) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_formula *formula = formula_in(ctx, logic, text);
    gmc_explanation *why;
    assert_ok(ctx, gmc_explain(model, formula, NULL, GMC_DETAIL_FORMULA, &why));
    gmc_formula_unref(formula);
    gmc_model_unref(model);
    return why;
}

static void paths_are_shortest(void **state) {
    static const char *const FORMULAS[] = {"[(r + s)*]~p", "mu X. p | <r>X | <s>X",
                                           "nu X. ~p & [r]X & [s]X", "<r* ; s* ; r*>p"};
    FOR_EACH_ENGINE (*state)
        for (size_t i = 0; i < sizeof FORMULAS / sizeof *FORMULAS; i++) {
            gmc_explanation *why = explained(chain(*state, 42), "mu", FORMULAS[i]);
            assert_int_equal(gmc_explanation_step_count(why, gmc_explanation_trace(why)), 21);
            gmc_explanation_unref(why);
        }
}

static void a_symbolic_trace_is_shortest(void **state) {
    static const char PROGRAM[] = "MODULE main VAR x : 0..99; ASSIGN init(x) := 0;\n"
                                  "next(x) := {(x + 1) mod 100, (x + 10) mod 100};\n"
                                  "INVARSPEC x != 34 SPEC AG x != 34\n";
    gmc_model *model;
    assert_ok(*state, gmc_model_parse(*state, PROGRAM, strlen(PROGRAM), NULL, "smv", &model));
    for (size_t i = 0; i < 2; i++) {
        gmc_explanation *why;
        assert_ok(*state, gmc_explain_spec(model, i, GMC_DETAIL_FORMULA, &why));
        assert_int_equal(gmc_explanation_step_count(why, gmc_explanation_trace(why)), 7);
        gmc_explanation_unref(why);
    }
    gmc_model_unref(model);
}

static bool agrees(referee *self, gmc_explanation *why, size_t reason, const char *state) {
    gmc_set *states;
    gmc_expr *e = gmc_explanation_expr(why, reason);
    if (!e)
        return gmc_explanation_flags(why, reason) & GMC_REASON_HOLDS;
    assert_int_equal(gmc_evaluate_expr(self->model, e, &states), GMC_OK);
    return set_has(states, state);
}

/* The fronts from the two ends meet in different rooms and at different depths. */
static void symbolic_paths_are_as_short_as_listed_ones(void **state) {
    static const char *const FORMULAS[] = {"<any*>q", "<(any ; any)*>q", "<(any* ; p? ; any)*>q",
                                           "<(p? ; any + any ; any ; any)*>q",
                                           "mu X. q | <any>(p & X | <any>X)"};
    gmc_context *ctx = *state;
    size_t longest = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        char program[400];
        const char *text = FORMULAS[seed % 5];
        uint64_t random = seed;
        unsigned factor = 2 + random_below(&random, 9), goal = 1 + random_below(&random, 96);
        (void)sprintf(program,
                      "MODULE main VAR x : 0..96; DEFINE p := x mod 3 = 0; q := x = %u;\n"
                      "ASSIGN init(x) := 0; next(x) := {(x + 1) mod 97, %u * x mod 97};\n"
                      "INVARSPEC p INVARSPEC q",
                      goal, factor);
        gmc_model *models[2];
        assert_ok(ctx, gmc_model_parse(ctx, program, strlen(program), NULL, "smv", &models[0]));
        gmc_explanation *symbolic = explained(gmc_model_ref(models[0]), "mu", text);
        assert_ok(ctx, gmc_model_enumerate(models[0], &models[1]));
        gmc_explanation *listed = explained(models[1], "mu", text);
        size_t length = gmc_explanation_step_count(listed, gmc_explanation_trace(listed));
        assert_int_equal(gmc_explanation_step_count(symbolic, gmc_explanation_trace(symbolic)),
                         length);
        replay(&(referee){models[0], text, library_has_step, agrees, NULL}, symbolic);
        longest = length > longest ? length : longest;
        gmc_explanation_unref(symbolic);
        gmc_explanation_unref(listed);
        gmc_model_unref(models[0]);
    }
    assert_true(longest > 8);
}

static void routes_under_a_star_do_not_repeat_their_starts(void **state) {
    enum { SIZE = 2000 };
    gmc_explanation *why = explained(chain(*state, SIZE), "mu", "[r*]true");
    gmc_text *text, *json;
    assert_ok(*state, gmc_explanation_open(why, 0, SIZE_MAX));
    assert_ok(*state, gmc_explanation_print(why, 0, 0, &text));
    assert_ok(*state, gmc_explanation_json(why, 0, &json));
    assert_non_null(
        strstr(gmc_text_data(text), "0 … 998 steps to 998 -r-> 999: true holds at 999"));
    assert_non_null(strstr(gmc_text_data(json), "\"skipped\": 998, \"from\": \"998\""));
    assert_true(gmc_text_size(json) < (size_t)300 * SIZE);
    gmc_text_unref(text);
    gmc_text_unref(json);
    gmc_explanation_unref(why);
}

static void a_class_is_gone_through_once(void **state) {
    enum { SIZE = 500 };
    char json[16 * SIZE], *end = json;
    end += sprintf(end, "{'states': %d, 'relations': {'r': {'classes': [[0", SIZE);
    for (int i = 1; i < SIZE; i++)
        end += sprintf(end, ", %d", i);
    (void)sprintf(end, "]]}}}");
    gmc_explanation *why = explained(json_model(*state, json), "mu", "[r*]true");
    assert_ok(*state, gmc_explanation_open(why, 0, SIZE));
    assert_int_equal(gmc_explanation_flags(why, 0), GMC_REASON_HOLDS);
    assert_int_equal(gmc_explanation_child_count(why, 0), SIZE);
    gmc_explanation_unref(why);
}

static void a_large_tree_is_cut_and_can_be_opened(void **state) {
    enum { SIZE = 5000 };
    gmc_explanation *why = explained(chain(*state, SIZE), "mu", "[r*](p | <r>true)");
    assert_true(gmc_explanation_size(why) < 100);
    assert_true(gmc_explanation_flags(why, 0) & GMC_REASON_IS_CUT);
    size_t first = gmc_explanation_child(why, 0, 0);
    assert_ok(*state, gmc_explanation_open(why, 0, 200));
    assert_in_range(gmc_explanation_size(why), 200, 400);
    assert_ok(*state, gmc_explanation_open(why, 0, SIZE_MAX));
    assert_int_equal(gmc_explanation_flags(why, 0), GMC_REASON_HOLDS);
    assert_int_equal(gmc_explanation_child_count(why, 0), SIZE);
    assert_int_equal(gmc_explanation_child(why, 0, 0), first);
    gmc_explanation_unref(why);
}

/* Both sides have a choice, so this takes an approximation for each step of the chain. */
static void a_long_game_is_put_off(void **state) {
    gmc_explanation *why = explained(chain(*state, 8000), "mu", "mu X. p | <r>X & [s]X");
    assert_int_equal(gmc_explanation_flags(why, 0), GMC_REASON_HOLDS | GMC_REASON_IS_CUT);
    assert_int_equal(gmc_explanation_child_count(why, 0), 0);
    assert_ok(*state, gmc_explanation_open(why, 0, 10));
    assert_int_equal(gmc_explanation_child_count(why, 0), 1);
    gmc_explanation_unref(why);
}

static void a_deep_formula_is_explained_to_its_end(void **state) {
    enum { DEPTH = 20000 };
    char *text = calloc(DEPTH + 2, 1);
    memset(text, '~', DEPTH);
    text[DEPTH] = 'p';
    gmc_explanation *why = explained(chain(*state, 3), "km", text);
    gmc_text *printed;
    assert_ok(*state, gmc_explanation_open(why, 0, SIZE_MAX));
    assert_ok(*state, gmc_explanation_print(why, 0, 0, &printed));
    assert_non_null(strstr(gmc_text_data(printed), "└─ p fails at 0\n"));
    gmc_text_unref(printed);
    gmc_explanation_unref(why);
    free(text);
}

static void misuse_is_reported(void **state) {
    gmc_context *ctx = *state;
    gmc_explanation *why = explained(chain(ctx, 3), "km", "<r>p"), *other;
    gmc_text *text;
    assert_error(ctx, gmc_explanation_open(why, 99, 1), GMC_ERROR_MISUSE, "no reason number 99");
    assert_error(ctx, gmc_explanation_json(why, 99, &text), GMC_ERROR_MISUSE, "no reason");
    assert_error(ctx, gmc_explanation_state(why, 0, 1, &text), GMC_ERROR_MISUSE, "only 0 steps");
    assert_error(ctx, gmc_explanation_relation(why, 0, 0, &text), GMC_ERROR_MISUSE, "only 0");
    assert_null(gmc_explanation_text(why, 99));
    assert_int_equal(gmc_explanation_child(NULL, 0, 0), GMC_NO_REASON);
    assert_int_equal(gmc_explain(NULL, NULL, NULL, GMC_DETAIL_NEAT, &other), GMC_ERROR_MISUSE);
    gmc_model *model = chain(ctx, 3);
    assert_error(ctx, gmc_explain_spec(model, 0, GMC_DETAIL_NEAT, &other), GMC_ERROR_MISUSE,
                 "has 0");
    gmc_formula *formula = formula_in(ctx, "km", "<r>pp");
    assert_error(ctx, gmc_explain(model, formula, NULL, GMC_DETAIL_NEAT, &other), GMC_ERROR_NAME,
                 "did you mean 'p'");
    gmc_formula_unref(formula);
    gmc_model_unref(model);
    gmc_explanation_unref(why);
}

/* Lets this many allocations pass, and fails the next one. */
static long allowance = -1;

static void *stingy_allocator(void *, void *block, size_t size) {
    if (size)
        return allowance-- == 0 ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

static gmc_status explain_and_show(gmc_model *model, gmc_formula *formula, gmc_explanation **why) {
    gmc_text *texts[3] = {0};
    gmc_status status = *why ? GMC_OK : gmc_explain(model, formula, NULL, GMC_DETAIL_NEAT, why);
    status = status ? status : gmc_explanation_open(*why, 0, 300);
    status = status ? status : gmc_explanation_print(*why, 0, 0, &texts[0]);
    status = status ? status : gmc_explanation_json(*why, 0, &texts[1]);
    status = status ? status : gmc_draw_explanation(*why, 0, &texts[2]);
    for (size_t i = 0; i < 3; i++)
        gmc_text_unref(texts[i]);
    return status;
}

/* It releases the model and the formula. */
static void fail_everywhere(gmc_model *model, gmc_formula *formula) {
    gmc_context *ctx = gmc_model_context(model);
    int failures = 0;
    for (long passes = 0;; passes += 1 + passes / 8, failures++) {
        gmc_explanation *why = NULL;
        allowance = passes;
        gmc_status status = explain_and_show(model, formula, &why);
        bool has_failed = allowance < 0;
        allowance = -1;
        assert_true(status == GMC_OK || status == GMC_ERROR_MEMORY);
        assert_ok(ctx, explain_and_show(model, formula, &why));
        replay(&(referee){model, "a retry", library_has_step, agrees, NULL}, why);
        gmc_explanation_unref(why);
        if (!has_failed)
            break;
    }
    assert_true(failures > 10);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void a_failed_call_can_be_repeated(void **) {
    gmc_context *ctx;
    assert_int_equal(gmc_context_new_with_allocator(stingy_allocator, NULL, NULL, &ctx), GMC_OK);
    fail_everywhere(chain(ctx, 30), formula_in(ctx, "mu", "[s*](<r*>p & (mu X. p | <r>X & [s]X))"));
    gmc_model *model;
    gmc_formula *formula;
    const char *program = random_program(1, true);
    assert_ok(ctx, gmc_model_parse(ctx, program, strlen(program), NULL, "smv", &model));
    assert_ok(ctx, gmc_spec_formula(model, 0, &formula));
    fail_everywhere(model, formula);
    gmc_context_unref(ctx);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(paths_are_shortest),
        CONTEXT_TEST(a_symbolic_trace_is_shortest),
        CONTEXT_TEST(symbolic_paths_are_as_short_as_listed_ones),
        CONTEXT_TEST(routes_under_a_star_do_not_repeat_their_starts),
        CONTEXT_TEST(a_class_is_gone_through_once),
        CONTEXT_TEST(a_large_tree_is_cut_and_can_be_opened),
        CONTEXT_TEST(a_long_game_is_put_off),
        CONTEXT_TEST(a_deep_formula_is_explained_to_its_end),
        CONTEXT_TEST(misuse_is_reported),
        cmocka_unit_test(a_failed_call_can_be_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
