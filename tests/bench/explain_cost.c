/* explain_cost check|explain MODEL FORMULA: prints the verdict and the CPU seconds of that one call
 * on a model that is already loaded. An explanation's include printing it. */
#include <gmc/gmc.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

int main(int count, char **words) {
    gmc_context *ctx = NULL;
    gmc_model *model = NULL;
    gmc_logic *logic = NULL;
    gmc_formula *formula = NULL;
    gmc_result *result = NULL;
    gmc_explanation *why = NULL;
    gmc_text *text = NULL;
    bool failed =
        count != 4 || gmc_context_new(&ctx) || gmc_model_load(ctx, words[2], NULL, &model) ||
        gmc_logic_load(ctx, "mcf", &logic) || gmc_formula_parse(logic, words[3], &formula);
    clock_t start = clock();
    if (!failed && strcmp(words[1], "check") == 0)
        failed = gmc_check(model, formula, NULL, &result);
    else if (!failed)
        failed = gmc_explain(model, formula, NULL, GMC_DETAIL_FORMULA, &why) ||
                 gmc_explanation_print(why, 0, 40, &text);
    if (failed)
        fprintf(stderr, "%s\n",
                ctx ? gmc_error_report(ctx) : "usage: explain_cost check|explain MODEL FORMULA");
    else
        printf("%s %f\n",
               gmc_result_holds(result) || gmc_explanation_holds(why) ? "holds" : "fails",
               (double)(clock() - start) / CLOCKS_PER_SEC);
    gmc_text_unref(text);
    gmc_explanation_unref(why);
    gmc_result_unref(result);
    gmc_formula_unref(formula);
    gmc_logic_unref(logic);
    gmc_model_unref(model);
    gmc_context_unref(ctx);
    return failed;
}
