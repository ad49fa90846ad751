/* Helpers for the tests of searches. They use only the public API. */
#ifndef GMC_TESTS_SEARCHES_H
#define GMC_TESTS_SEARCHES_H

#include "support/checking.h"

static inline gmc_model *model_of(gmc_context *ctx, const char *json) {
    gmc_model *model;
    assert_ok(ctx, gmc_model_parse(ctx, json, strlen(json), NULL, NULL, &model));
    return model;
}

/* Writes the countermodel, reads it back, and checks the formula at its state. */
static inline bool holds_in_countermodel(const gmc_search *search, gmc_formula *formula) {
    gmc_context *ctx = gmc_model_context(gmc_search_model(search));
    const char *name = gmc_search_state(search);
    gmc_text *json;
    gmc_set *at;
    assert_ok(ctx, gmc_model_to_json(gmc_search_model(search), &json));
    gmc_model *model = model_of(ctx, gmc_text_data(json));
    assert_ok(ctx, gmc_set_new_named(model, &name, 1, &at));
    bool holds = verdict_at(model, formula, at);
    gmc_set_unref(at);
    gmc_model_unref(model);
    gmc_text_unref(json);
    return holds;
}

/* With hardly any nodes allowed, a search that can goes to the SAT solver at once. */
static inline void prefer_gates(gmc_context *ctx, bool is_on) {
    assert_ok(ctx, gmc_context_set_option(ctx, "max-nodes", is_on ? "1" : "0"));
}

/* The number of states of the smallest countermodel, or 0. */
static inline size_t refuting_size(gmc_context *ctx, gmc_formula *formula, int32_t max_states) {
    gmc_search *search;
    assert_ok(ctx, gmc_refute(formula, max_states, -1, &search));
    size_t size = gmc_model_state_count(gmc_search_model(search));
    if (gmc_search_found(search))
        assert_false(holds_in_countermodel(search, formula));
    gmc_search_unref(search);
    return size;
}

static inline bool search_finds_none(gmc_model *model, gmc_formula *formula, bool uses_gates) {
    gmc_search *search;
    prefer_gates(gmc_model_context(model), uses_gates);
    assert_ok(gmc_model_context(model), gmc_valid(model, formula, &search));
    bool is_valid = !gmc_search_found(search);
    if (!is_valid)
        assert_false(holds_in_countermodel(search, formula));
    gmc_search_unref(search);
    return is_valid;
}

#endif
