/* A libFuzzer target for the parser named by TARGET. What parses is also used: the engines must
 * agree on it, and what can be printed must parse again. */
#include <gmc/gmc.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool succeeds(gmc_status status) {
    if (status == GMC_ERROR_INTERNAL)
        abort();
    return status == GMC_OK;
}

static void must_not_be_malformed(gmc_status status) {
    if (status == GMC_ERROR_INPUT || status == GMC_ERROR_NAME)
        abort();
}

static gmc_context *limited_context(void) {
    gmc_context *ctx;
    if (gmc_context_new(&ctx) != GMC_OK)
        abort();
    gmc_context_set_option(ctx, "max-memory", "32M");
    gmc_context_set_option(ctx, "timeout", "0.5");
    return ctx;
}

/* NULL if the engine refuses. */
static gmc_set *states_by(const char *engine, gmc_model *model, gmc_formula *formula) {
    gmc_result *result;
    gmc_set *states = NULL;
    gmc_context_set_option(gmc_model_context(model), "engine", engine);
    if (succeeds(gmc_check(model, formula, NULL, &result)))
        succeeds(gmc_result_states(result, &states));
    gmc_result_unref(result);
    return states;
}

static void must_be_subset(gmc_set *set, gmc_set *other) {
    bool is_subset;
    if (set && other && succeeds(gmc_set_is_subset(set, other, &is_subset)) && !is_subset)
        abort();
}

static void check(gmc_model *model, gmc_formula *formula) {
    gmc_set *expected = states_by("explicit", model, formula);
    for (int i = 0; expected && i < 2; i++) {
        gmc_set *actual = states_by(i ? "bdd" : "local", model, formula);
        must_be_subset(actual, expected);
        must_be_subset(expected, actual);
        gmc_set_unref(actual);
    }
    gmc_set_unref(expected);
}

static gmc_model *sample_model(gmc_context *ctx, const char *path) {
    gmc_model *model;
    if (!succeeds(gmc_model_load(ctx, path, NULL, &model)))
        abort();
    return model;
}

static void use_formula(gmc_model *model, gmc_formula *formula) {
    gmc_text *text;
    gmc_formula *again = NULL;
    if (succeeds(gmc_formula_print(formula, &text)) && strcmp(TARGET, "formula") == 0)
        must_not_be_malformed(
            gmc_formula_parse(gmc_formula_logic(formula), gmc_text_data(text), &again));
    check(model, formula);
    gmc_formula_unref(again);
    gmc_text_unref(text);
}

static void fuzz_table(gmc_context *ctx, const char *text) {
    gmc_logic *logic;
    if (!succeeds(gmc_logic_parse(ctx, text, NULL, &logic)))
        return;
    gmc_model *model = sample_model(ctx, SAMPLES "/json/everything.json");
    for (size_t i = 0; i < gmc_logic_rule_count(logic); i++) {
        gmc_formula *formula;
        if (gmc_logic_rule_is_inherited(logic, i) ||
            !succeeds(gmc_logic_rule_formula(logic, i, &formula)))
            continue;
        use_formula(model, formula);
        gmc_formula_unref(formula);
    }
    gmc_model_unref(model);
    gmc_logic_unref(logic);
}

/* One context serves all the inputs, since loading the logic would be most of the work. */
static void fuzz_formulas(const char *text, bool is_mcf) {
    static gmc_logic *logic;
    static gmc_model *model;
    if (!logic) {
        gmc_context *ctx = limited_context();
        if (!succeeds(gmc_logic_load(ctx, is_mcf ? "mcf" : SAMPLES "/table/core.logic", &logic)))
            abort();
        model =
            sample_model(ctx, is_mcf ? SAMPLES "/aut/labels.aut" : SAMPLES "/json/everything.json");
        gmc_context_unref(ctx);
    }
    gmc_formula_list *list;
    if (!succeeds(gmc_formula_list_parse(logic, text, NULL, &list)))
        return;
    for (size_t i = 0; i < gmc_formula_list_count(list); i++)
        use_formula(model, gmc_formula_list_at(list, i));
    gmc_formula_list_unref(list);
}

/* -1 if the engine refuses. */
static int verdict_by(const char *engine, gmc_model *model, size_t spec) {
    gmc_result *result;
    gmc_context_set_option(gmc_model_context(model), "engine", engine);
    int verdict = succeeds(gmc_spec_check(model, spec, &result)) ? gmc_result_holds(result) : -1;
    gmc_result_unref(result);
    return verdict;
}

static void fuzz_model(gmc_context *ctx, const char *text, size_t size) {
    gmc_model *model;
    if (!succeeds(gmc_model_parse(ctx, text, size, NULL, TARGET, &model)))
        return;
    for (size_t i = 0; i < gmc_spec_count(model); i++) {
        int verdict = verdict_by("auto", model, i);
        if (verdict >= 0 && size % 4 == 0 && verdict_by("explicit", model, i) == !verdict)
            abort();
    }
    gmc_context_set_option(ctx, "engine", size % 4 ? "auto" : "bdd");
    gmc_set *initial;
    gmc_set *reached = NULL;
    gmc_text *json;
    gmc_model *again = NULL;
    if (succeeds(gmc_set_new_initial(model, &initial)))
        succeeds(gmc_set_reach(initial, NULL, &reached));
    if (succeeds(gmc_model_to_json(model, &json)))
        must_not_be_malformed(
            gmc_model_parse(ctx, gmc_text_data(json), gmc_text_size(json), NULL, "json", &again));
    gmc_model_unref(again);
    gmc_text_unref(json);
    gmc_set_unref(reached);
    gmc_set_unref(initial);
    gmc_model_unref(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, data, size);
    bool is_mcf = strcmp(TARGET, "mcf") == 0;
    if (is_mcf || strcmp(TARGET, "formula") == 0) {
        fuzz_formulas(text, is_mcf);
    } else {
        gmc_context *ctx = limited_context();
        if (strcmp(TARGET, "table") == 0)
            fuzz_table(ctx, text);
        else
            fuzz_model(ctx, (const char *)data, size);
        gmc_context_unref(ctx);
    }
    free(text);
    return 0;
}
