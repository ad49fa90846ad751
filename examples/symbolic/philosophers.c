/* Dining philosophers through the symbolic builder. Usage: philosophers [N], by default 1,000.
 *
 * Each takes the left fork, then the right one, eats, and puts both down. The last takes them in
 * the other order, which is what saves the table from deadlock. */
#include <gmc/gmc.h>

#include <stdio.h>
#include <stdlib.h>

static gmc_context *context;
static gmc_symbolic *builder;

static void must(gmc_status status) {
    if (status == GMC_OK)
        return;
    fprintf(stderr, "%s\n", context ? gmc_error_report(context) : gmc_status_string(status));
    exit(2);
}

static gmc_term apply(gmc_term_op op, const gmc_term *operands, size_t count) {
    gmc_term result;
    must(gmc_term_apply(builder, op, operands, count, &result));
    return result;
}

#define LIST(...) (gmc_term[]){__VA_ARGS__}, sizeof((gmc_term[]){__VA_ARGS__}) / sizeof(gmc_term)
#define ALL(...) apply(GMC_TERM_AND, LIST(__VA_ARGS__))

static gmc_term is(gmc_term variable, gmc_term value) {
    return apply(GMC_TERM_EQUAL, LIST(variable, value));
}

static gmc_term goes(gmc_term variable, gmc_term from, gmc_term to) {
    return ALL(is(variable, from), is(apply(GMC_TERM_NEXT, LIST(variable)), to));
}

enum { THINKING, HUNGRY, HOLDING, EATING, PHASE_COUNT };
static gmc_term phases[PHASE_COUNT], lying, taken;

static void declare_values(void) {
    static const char *const NAMES[] = {"thinking", "hungry", "holding", "eating"};
    for (int i = 0; i < PHASE_COUNT; i++)
        must(gmc_term_symbol(builder, NAMES[i], &phases[i]));
    must(gmc_term_boolean(builder, false, &lying));
    must(gmc_term_boolean(builder, true, &taken));
}

/* Each way to step names the variables that it changes; all others keep their values. */
static void add_steps(gmc_term who, gmc_term first, gmc_term second) {
    gmc_term wants = goes(who, phases[THINKING], phases[HUNGRY]);
    gmc_term lifts = ALL(goes(who, phases[HUNGRY], phases[HOLDING]), goes(first, lying, taken));
    gmc_term eats = ALL(goes(who, phases[HOLDING], phases[EATING]), goes(second, lying, taken));
    gmc_term rests = ALL(goes(who, phases[EATING], phases[THINKING]), goes(first, taken, lying),
                         goes(second, taken, lying));
    must(gmc_symbolic_add_alternative(builder, "step", wants, LIST(who)));
    must(gmc_symbolic_add_alternative(builder, "step", lifts, LIST(who, first)));
    must(gmc_symbolic_add_alternative(builder, "step", eats, LIST(who, second)));
    must(gmc_symbolic_add_alternative(builder, "step", rests, LIST(who, first, second)));
}

static gmc_model *lay_table(int seats) {
    gmc_term *people = calloc(2 * (size_t)seats, sizeof *people), *forks = people + seats;
    if (!people)
        exit(2);
    must(gmc_symbolic_new(context, &builder));
    declare_values();
    for (int i = 0; i < seats; i++) {
        char name[32];
        snprintf(name, sizeof name, "fork%d", i);
        must(gmc_symbolic_add_boolean(builder, name, GMC_VARIABLE_STATE, &forks[i]));
        snprintf(name, sizeof name, "philosopher%d", i);
        must(gmc_symbolic_add_enumeration(builder, name, GMC_VARIABLE_STATE, phases, PHASE_COUNT,
                                          &people[i]));
        must(gmc_symbolic_add_initial(builder,
                                      ALL(is(people[i], phases[THINKING]), is(forks[i], lying))));
    }
    for (int i = 0; i < seats - 1; i++)
        add_steps(people[i], forks[i], forks[i + 1]);
    add_steps(people[seats - 1], forks[0], forks[seats - 1]);
    must(gmc_symbolic_add_letter(builder, "first_eats", is(people[0], phases[EATING])));
    must(gmc_symbolic_add_letter(builder, "second_eats", is(people[1], phases[EATING])));
    must(gmc_symbolic_keep_reachable(builder));
    gmc_model *model;
    must(gmc_symbolic_finish(builder, &model));
    gmc_symbolic_unref(builder);
    free(people);
    return model;
}

static void print_count(gmc_model *model) {
    gmc_set *states;
    gmc_text *count;
    must(gmc_set_new_all(model, &states));
    must(gmc_set_count(states, &count));
    printf("%s states\n", gmc_text_data(count));
    gmc_text_unref(count);
    gmc_set_unref(states);
}

static bool check(gmc_model *model, const char *text) {
    gmc_logic *ctl;
    gmc_formula *formula;
    gmc_result *result;
    must(gmc_logic_load(context, "ctl", &ctl));
    must(gmc_formula_parse(ctl, text, &formula));
    must(gmc_check(model, formula, NULL, &result));
    bool holds = gmc_result_holds(result);
    printf("%s: %s\n", holds ? "holds" : "fails", text);
    gmc_result_unref(result);
    gmc_formula_unref(formula);
    gmc_logic_unref(ctl);
    return holds;
}

int main(int argc, char **argv) {
    long seats = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    if (seats < 2 || seats > 50000) {
        fprintf(stderr, "usage: philosophers [N], with N from 2 to 50000\n");
        return 2;
    }
    must(gmc_context_new(&context));
    gmc_model *model = lay_table((int)seats);
    print_count(model);
    bool is_safe = check(model, "AG ~(first_eats & second_eats)");
    bool can_recover = check(model, "AG EF first_eats");
    gmc_model_unref(model);
    gmc_context_unref(context);
    return is_safe && can_recover ? 0 : 1;
}
