#include "textbook.h"

const char *const ENGINES[3] = {"explicit", "bdd", "local"};

gmc_model *model_of(gmc_context *ctx, const world *w) {
    char *json = world_json(w);
    gmc_model *model = NULL;
    assert_ok(ctx, gmc_model_parse(ctx, json, strlen(json), "random.json", NULL, &model));
    free(json);
    return model;
}

gmc_logic *logic_named(gmc_context *ctx, const char *name) {
    gmc_logic *logic = NULL;
    assert_ok(ctx, gmc_logic_load(ctx, name, &logic));
    return logic;
}

mask mask_of(gmc_set *set) {
    mask members = 0;
    for (int x = 0; x < MAX_ELEMENTS; x++)
        members |= gmc_set_contains_index(set, (uint32_t)x) ? only(x) : 0;
    return members;
}

static gmc_formula *parsed(gmc_logic *logic, const char *text) {
    gmc_formula *formula = NULL;
    assert_ok(gmc_logic_context(logic), gmc_formula_parse(logic, text, &formula));
    return formula;
}

mask library_extension(gmc_model *model, gmc_logic *logic, const char *formula) {
    gmc_formula *f = parsed(logic, formula);
    gmc_set *states = NULL;
    assert_ok(gmc_model_context(model), gmc_evaluate(model, f, &states));
    mask members = mask_of(states);
    gmc_set_unref(states);
    gmc_formula_unref(f);
    return members;
}

bool library_verdict(gmc_model *model, gmc_logic *logic, const char *formula) {
    gmc_formula *f = parsed(logic, formula);
    gmc_result *result = NULL;
    assert_ok(gmc_model_context(model), gmc_check(model, f, NULL, &result));
    bool holds = gmc_result_holds(result);
    gmc_result_unref(result);
    gmc_formula_unref(f);
    return holds;
}
