/* A libFuzzer target for the parser named by TARGET. What parses is also used, and what can be
 * printed must parse again. */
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

static void check(gmc_model *model, gmc_formula *formula) {
    gmc_result *result;
    succeeds(gmc_check(model, formula, NULL, &result));
    gmc_result_unref(result);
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

static void fuzz_formulas(gmc_context *ctx, const char *text, bool is_mcf) {
    gmc_logic *logic;
    gmc_formula_list *list;
    if (!succeeds(gmc_logic_load(ctx, is_mcf ? "prop" : SAMPLES "/table/core.logic", &logic)))
        abort();
    if (succeeds(gmc_formula_list_parse(logic, text, is_mcf ? "input.mcf" : "input", &list))) {
        gmc_model *model =
            sample_model(ctx, is_mcf ? SAMPLES "/aut/labels.aut" : SAMPLES "/json/everything.json");
        for (size_t i = 0; i < gmc_formula_list_count(list); i++)
            use_formula(model, gmc_formula_list_at(list, i));
        gmc_model_unref(model);
        gmc_formula_list_unref(list);
    }
    gmc_logic_unref(logic);
}

static void fuzz_model(gmc_context *ctx, const char *text, size_t size) {
    gmc_model *model;
    if (!succeeds(gmc_model_parse(ctx, text, size, NULL, TARGET, &model)))
        return;
    for (size_t i = 0; i < gmc_spec_count(model); i++) {
        gmc_result *result;
        succeeds(gmc_spec_check(model, i, &result));
        gmc_result_unref(result);
    }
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
    gmc_context *ctx;
    char *text = calloc(size + 1, 1);
    if (!text || gmc_context_new(&ctx) != GMC_OK)
        abort();
    memcpy(text, data, size);
    gmc_context_set_option(ctx, "max-memory", "32M");
    gmc_context_set_option(ctx, "timeout", "1");
    gmc_context_set_option(ctx, "engine", size % 4 ? "auto" : "bdd");
    bool is_mcf = strcmp(TARGET, "mcf") == 0;
    if (strcmp(TARGET, "table") == 0)
        fuzz_table(ctx, text);
    else if (is_mcf || strcmp(TARGET, "formula") == 0)
        fuzz_formulas(ctx, text, is_mcf);
    else
        fuzz_model(ctx, (const char *)data, size);
    gmc_context_unref(ctx);
    free(text);
    return 0;
}
