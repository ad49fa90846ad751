/* valid, refute and compare, which all answer with a countermodel or with none. */
#include "explore/explore.h"

#include <inttypes.h>
#include <sys/param.h>

static const command_option MAX_STATES_OPTION = {"max-states", 0, "N",
                                                 "search up to N states (default: 4)", false};
static const command_option MAX_AUXILIARY_OPTION = {
    "max-auxiliary", 0, "N", "and up to N auxiliary elements (default: 4 if the logic has any)",
    false};
static const command_option OUTPUT_OPTION = {"output", 'o', "FILE",
                                             "write the model that is found to FILE", false};
static const command_option LOGICS_OPTION = {
    "logic", 'l', "LOGIC", "a shipped logic or a rule table's path; give two", true};

/* -1, for the library's default, if the option is not given. */
static int32_t bound_of(session *s, const command_option *option) {
    if (!has_option(&s->arguments, option->name))
        return -1;
    return (int32_t)MIN(count_option(s, option->name, 0), INT32_MAX);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void print_size(size_t states, size_t auxiliary) {
    printf("%zu state%s", states, plural(states));
    if (auxiliary)
        printf(" and %zu auxiliary element%s", auxiliary, plural(auxiliary));
}

static void print_model_size(const gmc_model *model) {
    size_t states = gmc_model_state_count(model);
    print_size(states, gmc_model_element_count(model) - states);
}

static void print_nothing_found(const gmc_search *search, const char *sought) {
    printf("no %s of up to ", sought);
    print_size(gmc_search_max_states(search), gmc_search_max_auxiliary(search));
    puts("; larger models were not searched");
}

/* What can fail, before anything is printed. NULL if there is no model to print. */
static gmc_text *write_model(session *s, const gmc_search *search) {
    const char *path = option_value(&s->arguments, "output");
    gmc_text *json = NULL;
    if (path && gmc_search_found(search))
        must(s, gmc_model_save_json(gmc_search_model(search), path));
    if (gmc_search_found(search) && (s->is_json || !path))
        must(s, gmc_model_to_json(gmc_search_model(search), &json));
    return json;
}

/* The command's own part of the answer: a line of text, or more members of the JSON object. */
typedef void (*headline_fn)(session *s, const gmc_search *search);

static exit_status answer(session *s, gmc_search *search, headline_fn print_headline) {
    bool is_found = gmc_search_found(search);
    gmc_text *json = write_model(s, search);
    if (s->is_json)
        printf("{\"found\": %s", is_found ? "true" : "false");
    print_headline(s, search);
    if (s->is_json && is_found) {
        fputs(", \"state\": ", stdout);
        print_json_string(gmc_search_state(search));
        fputs(", \"model\": ", stdout);
    }
    if (json)
        fputs(gmc_text_data(json), stdout);
    if (s->is_json)
        puts("}");
    gmc_text_unref(json);
    gmc_search_unref(search);
    return is_found ? EXIT_FAILS : EXIT_HOLDS;
}

static void print_json_bounds(const gmc_search *search) {
    if (!gmc_search_found(search))
        printf(", \"max_states\": %" PRIu32 ", \"max_auxiliary\": %" PRIu32,
               gmc_search_max_states(search), gmc_search_max_auxiliary(search));
}

static void print_validity(session *s, const gmc_search *search) {
    if (s->is_json)
        printf(", \"valid\": %s", gmc_search_found(search) ? "false" : "true");
    else if (gmc_search_found(search))
        printf("not valid: it fails at %s under this valuation\n", gmc_search_state(search));
    else
        puts("valid on this frame");
}

static exit_status run_valid(session *s) {
    gmc_formula *formula = required_formula(s, 1);
    gmc_search *search;
    must(s, gmc_valid(session_model(s), formula, &search));
    gmc_formula_unref(formula);
    return answer(s, search, print_validity);
}

static void print_refutation(session *s, const gmc_search *search) {
    if (s->is_json) {
        print_json_bounds(search);
    } else if (gmc_search_found(search)) {
        printf("fails at %s in a model of ", gmc_search_state(search));
        print_model_size(gmc_search_model(search));
        putchar('\n');
    } else {
        print_nothing_found(search, "countermodel");
    }
}

static exit_status run_refute(session *s) {
    int32_t max_states = bound_of(s, &MAX_STATES_OPTION);
    int32_t max_auxiliary = bound_of(s, &MAX_AUXILIARY_OPTION);
    gmc_formula *formula = required_formula(s, 0);
    gmc_search *search;
    must(s, gmc_refute(formula, max_states, max_auxiliary, &search));
    gmc_formula_unref(formula);
    return answer(s, search, print_refutation);
}

static void print_difference(session *s, const gmc_search *search) {
    bool first_holds = gmc_search_first_holds(search);
    if (s->is_json) {
        print_json_bounds(search);
        if (gmc_search_found(search))
            printf(", \"holds\": [%s]", first_holds ? "true, false" : "false, true");
    } else if (gmc_search_found(search)) {
        printf("true in %s but false in %s at %s in a model of ",
               option_at(&s->arguments, "logic", !first_holds),
               option_at(&s->arguments, "logic", first_holds), gmc_search_state(search));
        print_model_size(gmc_search_model(search));
        putchar('\n');
    } else {
        print_nothing_found(search, "disagreement on models");
    }
}

static exit_status run_compare(session *s) {
    if (option_count(&s->arguments, "logic") != 2)
        usage_error(s->arguments.command, "compare needs two logics: give -l twice");
    int32_t max_states = bound_of(s, &MAX_STATES_OPTION);
    int32_t max_auxiliary = bound_of(s, &MAX_AUXILIARY_OPTION);
    gmc_formula *readings[2];
    for (size_t i = 0; i < 2; i++) {
        gmc_logic_unref(s->logic);
        s->logic = load_logic(s, option_at(&s->arguments, "logic", i));
        readings[i] = required_formula(s, 0);
    }
    gmc_search *search;
    must(s, gmc_compare(readings[0], readings[1], max_states, max_auxiliary, &search));
    gmc_formula_unref(readings[0]);
    gmc_formula_unref(readings[1]);
    return answer(s, search, print_difference);
}

const command VALID_COMMAND = {
    .name = "valid",
    .synopsis = "MODEL FORMULA [-l LOGIC] [OPTION...]",
    .summary = "check a formula on a frame, under every valuation",
    .description =
        "Checks FORMULA at every state of MODEL, under every valuation of its letters that the\n"
        "logic allows. If one breaks it, the frame is printed with that valuation.\n\n"
        "Examples:\n"
        "  gmc valid four-states.json '[r]p -> [r][r]p'\n"
        "  gmc valid two-worlds.json -l jm '~p | ~~p'",
    .min_operands = 1,
    .max_operands = 2,
    .options = (const command_option *const[]){&LOGIC_OPTION, &FILE_OPTION, &OUTPUT_OPTION,
                                               &JSON_OPTION, &FORMAT_OPTION, &ENGINE_OPTION,
                                               &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run_valid};

const command REFUTE_COMMAND = {
    .name = "refute",
    .synopsis = "FORMULA [-l LOGIC] [--max-states N] [OPTION...]",
    .summary = "find the smallest model in which a formula fails",
    .description =
        "Searches the models of LOGIC, smallest first, for one in which FORMULA fails. Finding\n"
        "none is no proof: a larger one may exist. The exit status is 1 if one is found.\n\n"
        "Examples:\n"
        "  gmc refute '[r]p -> [r][r]p'\n"
        "  gmc refute -l jm '(p -> q) | (q -> p)' -o fork.json",
    .max_operands = 1,
    .options = (const command_option *const[]){&LOGIC_OPTION, &FILE_OPTION, &MAX_STATES_OPTION,
                                               &MAX_AUXILIARY_OPTION, &OUTPUT_OPTION, &JSON_OPTION,
                                               &ENGINE_OPTION, &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run_refute};

const command COMPARE_COMMAND = {
    .name = "compare",
    .synopsis = "-l LOGIC -l LOGIC FORMULA [--max-states N] [OPTION...]",
    .summary = "find the smallest model on which two logics differ",
    .description =
        "Searches the models that meet the frame conditions of both logics, smallest first, for\n"
        "a state where FORMULA is true in one and false in the other. `any` leaves out the\n"
        "relations that either declares. The exit status is 1 if such a model is found.\n\n"
        "Examples:\n"
        "  gmc compare -l km -l jm '~~p'\n"
        "  gmc compare -l old.logic -l new.logic '<r>p -> q' --max-states 3",
    .max_operands = 1,
    .options = (const command_option *const[]){&LOGICS_OPTION, &FILE_OPTION, &MAX_STATES_OPTION,
                                               &MAX_AUXILIARY_OPTION, &OUTPUT_OPTION, &JSON_OPTION,
                                               &ENGINE_OPTION, &IGNORE_CONDITIONS_OPTION, NULL},
    .run = run_compare};
