/* A logic of one's own, given as a rule table. Run it from the project's root. */
#include <gmc/gmc.h>
#include <stdio.h>

static const char TABLE[] = "logic tense extends km\n"
                            "once(r: rel, a)   := FP[conv(r)]{a}\n"
                            "window(r: rel, a) := !FP[!r]{a}\n"
                            "notation once   \"<- _ > _\"  90\n"
                            "notation window \"[[ _ ]] _\" 90\n";

/* Some r-successor was reached along r from a state whose r-successors include every q-state. */
static const char FORMULA[] = "<r> <-r> [[r]] q";

int main(void) {
    gmc_context *ctx = NULL;
    gmc_logic *logic = NULL;
    gmc_model *model = NULL;
    gmc_formula *formula = NULL;
    gmc_expr *neat = NULL;
    gmc_text *text = NULL;
    gmc_result *result = NULL;

    /* GMC_OK is 0, so the chain stops at the first call that fails. */
    bool failed = gmc_context_new(&ctx) || gmc_context_set_option(ctx, "engine", "bdd") ||
                  gmc_logic_parse(ctx, TABLE, "tense", &logic) ||
                  gmc_model_load(ctx, "examples/models/four-states.json", NULL, &model) ||
                  gmc_formula_parse(logic, FORMULA, &formula) ||
                  gmc_formula_convert(formula, &neat) || gmc_expr_print(neat, &text) ||
                  gmc_check(model, formula, NULL, &result);

    bool holds = !failed && gmc_result_holds(result);
    if (failed)
        fprintf(stderr, "%s\n", gmc_error_report(ctx));
    else
        printf("%s is %s, and %s\n", FORMULA, gmc_text_data(text), holds ? "holds" : "fails");

    /* Handles may be released in any order, and NULL ones too. */
    gmc_context_unref(ctx);
    gmc_logic_unref(logic);
    gmc_model_unref(model);
    gmc_formula_unref(formula);
    gmc_expr_unref(neat);
    gmc_text_unref(text);
    gmc_result_unref(result);
    return holds ? 0 : 1;
}
