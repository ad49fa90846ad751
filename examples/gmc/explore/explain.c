#include "explore/explore.h"

enum { SHOWN_STEPS = 40, SHOWN_STATES_OF_TRACE = 400 };

static const command_option NEAT_OPTION = {"neat", 0, NULL, "go down to the neat expression",
                                           false};
static const command_option MORE_OPTION = {
    "more", 0, "N", "add N reasons to a tree that is cut; show every step", false};

static gmc_detail detail_of(const session *s) {
    return has_option(&s->arguments, "neat") ? GMC_DETAIL_NEAT : GMC_DETAIL_FORMULA;
}

static bool is_cut(const gmc_explanation *why) {
    for (size_t i = 0; i < gmc_explanation_size(why); i++)
        if (gmc_explanation_flags(why, i) & GMC_REASON_IS_CUT)
            return true;
    return false;
}

static void print_json(session *s, gmc_explanation *why, const char *formula, size_t spec) {
    gmc_text *text;
    must(s, gmc_explanation_json(why, 0, &text));
    fputs(s->json_closer ? ",\n  {\"formula\": " : "{\"results\": [\n  {\"formula\": ", stdout);
    s->json_closer = "\n]";
    print_json_string(formula);
    if (spec != SIZE_MAX)
        printf(", \"spec\": %zu, \"kind\": \"%s\"", spec + 1, gmc_spec_kind(s->model, spec));
    printf(", \"holds\": %s, \"explanation\": %s}", gmc_explanation_holds(why) ? "true" : "false",
           gmc_text_data(text));
    gmc_text_unref(text);
}

static void print_text(session *s, gmc_explanation *why, const char *formula, size_t spec) {
    size_t steps = gmc_model_is_symbolic(s->model) ? SHOWN_STATES_OF_TRACE : SHOWN_STEPS;
    gmc_text *text;
    must(s, gmc_explanation_print(why, 0, has_option(&s->arguments, "more") ? 0 : steps, &text));
    if (spec != SIZE_MAX)
        printf("specification %zu (%s) %s: %s\n", spec + 1, gmc_spec_kind(s->model, spec),
               gmc_explanation_holds(why) ? "holds" : "fails", formula);
    fputs(gmc_text_data(text), stdout);
    if (is_cut(why))
        puts("(… marks what is left out; --more N adds N reasons)");
    gmc_text_unref(text);
}

/* Prints and releases an explanation, and returns its verdict. `spec` is SIZE_MAX for a formula. */
static bool report(session *s, gmc_explanation *why, const char *formula, size_t spec,
                   size_t *shown) {
    must(s, gmc_explanation_open(why, 0, count_option(s, "more", 0)));
    if ((*shown)++ && !s->is_json)
        putchar('\n');
    (s->is_json ? print_json : print_text)(s, why, formula, spec);
    flush_output();
    bool holds = gmc_explanation_holds(why);
    gmc_explanation_unref(why);
    return holds;
}

static bool explain_spec(session *s, size_t index, size_t *shown) {
    gmc_explanation *why;
    must(s, gmc_explain_spec(s->model, index, detail_of(s), &why));
    return report(s, why, gmc_spec_text(s->model, index), index, shown);
}

/* Checking alone is the quicker way past those that hold. */
static bool explain_failing_specs(session *s, size_t *shown) {
    if (!gmc_spec_count(s->model))
        refuse(s, "nothing to explain: give a formula, as %s holds no specification",
               operand_at(&s->arguments, 0));
    for (size_t i = 0; i < gmc_spec_count(s->model); i++) {
        gmc_result *result;
        stop_if_asked(s);
        must(s, gmc_spec_check(s->model, i, &result));
        bool holds = gmc_result_holds(result);
        gmc_result_unref(result);
        if (!holds)
            explain_spec(s, i, shown);
    }
    if (!*shown && !s->is_json)
        puts("no specification fails; --spec N explains why one holds");
    return !*shown;
}

static bool explain_formulas(session *s, const formulas *typed, size_t *shown) {
    gmc_set *at = states_at(s);
    bool all_hold = true;
    for (size_t i = 0; i < typed->count; i++) {
        gmc_explanation *why;
        stop_if_asked(s);
        must(s, gmc_explain(s->model, typed->at[i], at, detail_of(s), &why));
        const char *source = gmc_formula_source(typed->at[i]);
        all_hold &= report(s, why, source ? source : gmc_explanation_text(why, 0), SIZE_MAX, shown);
    }
    gmc_set_unref(at);
    return all_hold;
}

static exit_status run(session *s) {
    s->empty_json = "{\"results\": []";
    count_option(s, "more", 0);
    formulas typed = formulas_read(s, 1);
    session_model(s);
    bool has_spec = has_option(&s->arguments, "spec");
    if (typed.count && has_spec)
        refuse(s, "give a formula or --spec, not both");
    if (!typed.count && has_option(&s->arguments, "at"))
        refuse(s, "--at needs a formula, since a specification says where it is judged");
    size_t shown = 0;
    bool holds = typed.count ? explain_formulas(s, &typed, &shown)
                 : has_spec  ? explain_spec(s, chosen_spec(s), &shown)
                             : explain_failing_specs(s, &shown);
    if (s->is_json)
        puts(shown ? "\n]}" : "{\"results\": []}");
    formulas_release(&typed);
    return holds ? EXIT_HOLDS : EXIT_FAILS;
}

const command EXPLAIN_COMMAND = {
    .name = "explain",
    .synopsis = "MODEL [FORMULA...] [-l LOGIC] [--at STATE] [OPTION...]",
    .summary = "say why a formula holds or fails, with witnesses and traces",
    .description =
        "Explains the verdict of 'gmc check' at one judged state, a failing one if there is\n"
        "any: a tree in the formula's own connectives, with the witness or the offending\n"
        "successor at each step, and a shortest path or a lasso for a fixpoint. Without a\n"
        "formula, it explains each specification of the model's file that fails.\n\n"
        "Examples:\n"
        "  gmc explain four-states.json '<r>[s]~p' --neat\n"
        "  gmc explain two-worlds.json -l jm 'p | ~p' --at now\n"
        "  gmc explain system.aut -f no-deadlock.mcf\n"
        "  gmc explain mutex.smv --spec 2 --json",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options =
        (const command_option *const[]){&LOGIC_OPTION, &FILE_OPTION, &AT_OPTION, &SPEC_OPTION,
                                        &NEAT_OPTION, &MORE_OPTION, &JSON_OPTION, &FORMAT_OPTION,
                                        &ENGINE_OPTION, &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run};
