/* A rule that no table can give, written in C: `ahead(n, a)` is n diamonds before `a`. Run it from
 * the project's root. */
#include <gmc/gmc.h>
#include <stdio.h>

static gmc_status ahead(void *, gmc_logic *logic, gmc_expr *const *arguments, size_t,
                        gmc_expr **result) {
    gmc_status status = GMC_OK;
    *result = gmc_expr_ref(arguments[1]);
    for (uint32_t steps = gmc_expr_number(arguments[0]); steps && status == GMC_OK; steps--) {
        gmc_expr *inner = *result;
        status = gmc_logic_apply(logic, "possibly", &inner, 1, result);
        gmc_expr_unref(inner);
    }
    return status;
}

int main(void) {
    static const char FORMULA[] = "ahead(2, p) & ~ahead(3, true)";
    gmc_context *ctx = NULL;
    gmc_logic_builder *builder = NULL;
    gmc_logic *logic = NULL;
    gmc_model *model = NULL;
    gmc_formula *formula = NULL;
    gmc_result *result = NULL;

    bool failed = gmc_context_new(&ctx) || gmc_context_set_option(ctx, "engine", "bdd") ||
                  gmc_logic_builder_new(ctx, NULL, &builder) ||
                  gmc_logic_builder_add_table(builder, "logic steps extends km", NULL) ||
                  gmc_logic_builder_add_rule(builder, "ahead(n: int, a)", ahead, NULL, NULL) ||
                  gmc_logic_builder_finish(builder, &logic) ||
                  gmc_model_load(ctx, "examples/models/four-states.json", NULL, &model) ||
                  gmc_formula_parse(logic, FORMULA, &formula) ||
                  gmc_check(model, formula, NULL, &result);

    bool holds = !failed && gmc_result_holds(result);
    if (failed)
        fprintf(stderr, "%s\n", gmc_error_report(ctx));
    else
        printf("%s %s\n", FORMULA, holds ? "holds" : "fails");

    gmc_result_unref(result);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
    gmc_logic_unref(logic);
    gmc_logic_builder_unref(builder);
    gmc_context_unref(ctx);
    return holds ? 0 : 1;
}
