#include "session.h"

static void convert(session *s, gmc_formula *formula, bool simplifies) {
    gmc_expr *e;
    must(s, gmc_formula_convert(formula, &e));
    if (simplifies) {
        gmc_expr *converted = e;
        must(s, gmc_expr_simplify(converted, &e));
        gmc_expr_unref(converted);
    }
    gmc_text *text;
    must(s, gmc_expr_print(e, &text));
    puts(gmc_text_data(text));
    gmc_text_unref(text);
    gmc_expr_unref(e);
}

static exit_status run(session *s) {
    if (!operand_at(&s->arguments, 0) && !has_option(&s->arguments, "file"))
        usage_error(&CONVERT_COMMAND, "a formula is missing");
    formulas given = formulas_read(s, 0);
    bool simplifies = has_option(&s->arguments, "simplify");
    for (size_t i = 0; i < given.count; i++) {
        stop_if_asked(s);
        convert(s, given.at[i], simplifies);
    }
    formulas_release(&given);
    return EXIT_HOLDS;
}

static const command_option SIMPLIFY_OPTION = {"simplify", 0, NULL,
                                               "print the optimised expression", false};

const command CONVERT_COMMAND = {
    .name = "convert",
    .synopsis = "[-l LOGIC] FORMULA... [OPTION...]",
    .summary = "print the neat expression of a formula",
    .description = "Applies the logic's elimination rules to each formula, and prints the neat\n"
                   "expression that they give. The default logic is km.\n\n"
                   "Examples:\n"
                   "  gmc convert '<r>[s]~p'\n"
                   "  gmc convert -l jm --simplify '~~p -> p'",
    .max_operands = SIZE_MAX,
    .options = (const command_option *const[]){&LOGIC_OPTION, &FILE_OPTION, &SIMPLIFY_OPTION, NULL},
    .run = run};
