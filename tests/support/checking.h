/* Short ways to load a model and to ask where a formula holds. */
#ifndef GMC_TESTS_CHECKING_H
#define GMC_TESTS_CHECKING_H

#include "support/support.h"

#define FOR_EACH_ENGINE(ctx) for (size_t engine_ = 0; choose_engine(ctx, engine_); engine_++)

static inline bool choose_engine(gmc_context *ctx, size_t index) {
    static const char *const NAMES[] = {"explicit", "bdd", "local", NULL};
    assert_ok(ctx, gmc_context_set_option(ctx, "engine", NAMES[index]));
    return NAMES[index];
}

static inline gmc_model *example_model(gmc_context *ctx, const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/examples/models/%s.json", SOURCE_ROOT, name);
    gmc_model *model;
    assert_ok(ctx, gmc_model_load(ctx, path, NULL, &model));
    return model;
}

/* JSON, with ' for ". */
static inline gmc_model *json_model(gmc_context *ctx, const char *text) {
    char *json = strdup(text);
    assert_non_null(json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    gmc_model *model;
    assert_ok(ctx, gmc_model_parse(ctx, json, strlen(json), NULL, "json", &model));
    free(json);
    return model;
}

/* `logic_text` is a shipped logic's name, or a table. */
static inline gmc_formula *formula_in(gmc_context *ctx, const char *logic_text, const char *text) {
    gmc_logic *logic;
    gmc_formula *formula;
    assert_ok(ctx, strchr(logic_text, '\n') ? gmc_logic_parse(ctx, logic_text, NULL, &logic)
                                            : gmc_logic_load(ctx, logic_text, &logic));
    assert_ok(ctx, gmc_formula_parse(logic, text, &formula));
    gmc_logic_unref(logic);
    return formula;
}

/* `at` may be NULL. */
static inline bool verdict_at(gmc_model *model, gmc_formula *formula, gmc_set *at) {
    gmc_result *result;
    assert_ok(gmc_model_context(model), gmc_check(model, formula, at, &result));
    bool holds = gmc_result_holds(result);
    gmc_result_unref(result);
    return holds;
}

/* The set's states are `expected`, apart by spaces. It releases the set. */
static inline void assert_states(gmc_context *ctx, gmc_set *set, const char *expected) {
    char actual[512] = "";
    gmc_iterator *iterator;
    assert_ok(ctx, gmc_iterator_new(set, &iterator));
    gmc_set_unref(set);
    for (;;) {
        const char *name;
        assert_ok(ctx, gmc_iterator_next(iterator, &name));
        if (!name)
            break;
        size_t size = strlen(actual);
        (void)snprintf(actual + size, sizeof actual - size, "%s%s", size ? " " : "", name);
    }
    gmc_iterator_unref(iterator);
    assert_string_equal(actual, expected);
}

static inline void assert_holds_at(gmc_model *model, const char *logic, const char *text,
                                   const char *expected) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_formula *formula = formula_in(ctx, logic, text);
    FOR_EACH_ENGINE (ctx) {
        gmc_set *states;
        assert_ok(ctx, gmc_evaluate(model, formula, &states));
        assert_states(ctx, states, expected);
    }
    gmc_formula_unref(formula);
}

static inline void assert_refused(gmc_model *model, const char *logic, const char *text,
                                  gmc_status status, const char *fragment) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_formula *formula = formula_in(ctx, logic, text);
    FOR_EACH_ENGINE (ctx) {
        gmc_result *result;
        assert_error(ctx, gmc_check(model, formula, NULL, &result), status, fragment);
        assert_null(result);
    }
    gmc_formula_unref(formula);
}

#endif
