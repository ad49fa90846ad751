#include "session.h"
#include "watch.h"

#include <inttypes.h>
#include <string.h>

/* A typed formula, or a specification of the model file, with its result. */
typedef struct verdict {
    const char *text;
    const char *kind; /* NULL for a typed formula */
    gmc_result *result;
} verdict;

static bool is_where(const verdict *v) {
    return v->kind && strcmp(v->kind, "where") == 0;
}

static void print_judged(session *s, gmc_result *result) {
    static const char *const KINDS[] = {
        [GMC_JUDGED_ALL] = "", [GMC_JUDGED_INITIAL] = "initial ", [GMC_JUDGED_GIVEN] = "given "};
    gmc_judged kind = gmc_result_judged_kind(result);
    if (gmc_model_is_symbolic(s->model)) {
        printf("  judged %s %sstates%s\n", kind == GMC_JUDGED_ALL ? "all" : "the", KINDS[kind],
               gmc_result_judged_only_fair(result) ? " that have a fair path" : "");
        return;
    }
    gmc_set *judged;
    uint64_t count;
    must(s, gmc_result_judged(result, &judged));
    must(s, gmc_set_size(judged, &count));
    bool is_part = kind == GMC_JUDGED_ALL && count < gmc_model_state_count(s->model);
    const char *adjective = is_part ? "designated " : KINDS[kind];
    if (count == 1) {
        char heading[64];
        snprintf(heading, sizeof heading, "  judged the %sstate ", adjective);
        print_first_state(s, judged, heading);
    } else {
        printf("  judged all %" PRIu64 " %sstates\n", count, adjective);
    }
    gmc_set_unref(judged);
}

static void print_text(session *s, const verdict *v) {
    const char *value = gmc_result_value(v->result);
    bool holds = gmc_result_holds(v->result);
    const char *word = value ? value : is_where(v) ? "where" : holds ? "holds" : "fails";
    if (v->kind && !is_where(v))
        printf("%s (%s): %s\n", word, v->kind, v->text);
    else
        printf("%s: %s\n", word, v->text);
    if (value)
        return;
    if (!is_where(v))
        print_judged(s, v->result);
    gmc_set *states;
    if (!holds) {
        must(s, gmc_result_failing(v->result, &states));
        print_first_state(s, states, "  false at ");
        gmc_set_unref(states);
    }
    if (is_where(v) || s->lists_states) {
        must(s, gmc_result_states(v->result, &states));
        print_states(s, states, "  true at ", true, "    ");
        gmc_set_unref(states);
    }
}

static void print_json(session *s, const verdict *v) {
    fputs(s->json_closer ? ",\n  {\"formula\": " : "{\"results\": [\n  {\"formula\": ", stdout);
    print_json_string(v->text);
    if (v->kind)
        printf(", \"kind\": \"%s\"", v->kind);
    const char *value = gmc_result_value(v->result);
    if (value)
        printf(", \"value\": \"%s\"", value);
    else
        printf(", \"holds\": %s", gmc_result_holds(v->result) ? "true" : "false");
    s->json_closer = "}\n]";
    if (!value && (!v->kind || is_where(v) || s->lists_states)) {
        gmc_set *states;
        must(s, gmc_result_states(v->result, &states));
        print_json_states(s, states);
        gmc_set_unref(states);
    }
    putchar('}');
    s->json_closer = "\n]";
}

/* Prints and releases the result, and returns whether it lets the run succeed. */
static bool report(session *s, const verdict *v) {
    (s->is_json ? print_json : print_text)(s, v);
    watch_flush_soon();
    bool passes = gmc_result_value(v->result) || gmc_result_holds(v->result);
    gmc_result_unref(v->result);
    return passes;
}

static bool check_formula(session *s, gmc_formula *formula, gmc_set *at) {
    verdict v = {.text = gmc_formula_source(formula)};
    gmc_text *printed = NULL;
    if (!v.text || strpbrk(v.text, "\r\n")) {
        must(s, gmc_formula_print(formula, &printed));
        v.text = gmc_text_data(printed);
    }
    must(s, gmc_check(s->model, formula, at, &v.result));
    bool holds = report(s, &v);
    gmc_text_unref(printed);
    return holds;
}

static bool check_specification(session *s, size_t index) {
    verdict v = {gmc_spec_text(s->model, index), gmc_spec_kind(s->model, index), NULL};
    must(s, gmc_spec_check(s->model, index, &v.result));
    return report(s, &v);
}

static exit_status run(session *s) {
    s->empty_json = "{\"results\": []";
    formulas typed = formulas_read(s, 1);
    gmc_model *model = session_model(s);
    size_t count = typed.count ? typed.count : gmc_spec_count(model);
    if (!count)
        refuse(s, "nothing to check: give a formula or -f FILE, as %s holds no specification",
               operand_at(&s->arguments, 0));
    if (!typed.count && has_option(&s->arguments, "at"))
        refuse(s, "--at needs a formula; a file's own specifications say where they are judged");
    gmc_set *at = states_at(s);
    bool all_hold = true;
    for (size_t i = 0; i < count; i++) {
        stop_if_asked(s);
        all_hold &= typed.count ? check_formula(s, typed.at[i], at) : check_specification(s, i);
    }
    if (s->is_json)
        puts("\n]}");
    gmc_set_unref(at);
    formulas_release(&typed);
    return all_hold ? EXIT_HOLDS : EXIT_FAILS;
}

const command CHECK_COMMAND = {
    .name = "check",
    .synopsis = "MODEL [FORMULA...] [-l LOGIC] [-f FILE]... [OPTION...]",
    .summary = "check formulas, or the model file's own specifications",
    .description =
        "Checks each formula on MODEL, or without one, the specifications in its file.\n"
        "A formula holds when it is true at every initial state, or at every state if the\n"
        "model names none. The exit status is 0 if all hold, and 1 if one fails.\n\n"
        "MODEL is a .json, .aut, .smv, .smcdel.txt or .dot file, perhaps gzipped, or - for\n"
        "standard input. The default logic is km; mu for .aut; ctl for .smv; pal for\n"
        "SMCDEL's files.\n\n"
        "Examples:\n"
        "  gmc check four-states.json '<r>[s]~p' --states\n"
        "  gmc check two-worlds.json -l jm 'p | ~p' --at now\n"
        "  gmc check system.aut -f no-deadlock.mcf\n"
        "  gmc check mutex.smv --json --timeout 60",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = (const command_option *const[]){&LOGIC_OPTION, &FILE_OPTION, &AT_OPTION,
                                               &STATES_OPTION, &JSON_OPTION, &FORMAT_OPTION,
                                               &ENGINE_OPTION, &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run};
