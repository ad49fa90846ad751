/* The C driver of corners.py. Arguments: OPERATION SIZE ENGINE LOGIC MODEL FORMULAS. */
#include <gmc/gmc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { OPERATION = 1, SIZE, ENGINE, LOGIC, MODEL, FORMULAS, WORD_COUNT };

static char **words;
static size_t size;
static gmc_context *ctx;

/* What an operation has prepared, or has made and not yet released. */
static gmc_model *model;
static gmc_logic *logic;
static gmc_formula_list *formulas;
static gmc_set *states;
static gmc_explanation *why;
static uint32_t *pairs;
static const char **names, **named_pairs;

static void must(gmc_status status) {
    if (status != GMC_OK) {
        fprintf(stderr, "%s\n", gmc_error_report(ctx));
        exit(2);
    }
}

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        exit(2);
    return memory;
}

static gmc_formula *formula(void) {
    return gmc_formula_list_at(formulas, 0);
}

static void load(void) {
    if (*words[MODEL])
        must(gmc_model_load(ctx, words[MODEL], NULL, &model));
    if (*words[FORMULAS]) {
        must(gmc_logic_load(ctx, words[LOGIC], &logic));
        must(gmc_formula_list_load(logic, words[FORMULAS], &formulas));
    }
}

static void release(void) {
    gmc_explanation_unref(why);
    gmc_set_unref(states);
    gmc_formula_list_unref(formulas);
    gmc_logic_unref(logic);
    gmc_model_unref(model);
}

static void make_data(void) {
    enum { NAME_SIZE = 24 };
    char *text = allocate(size * NAME_SIZE);
    names = allocate(size * sizeof *names);
    for (size_t i = 0; i < size; i++, text += NAME_SIZE) {
        snprintf(text, NAME_SIZE, "w%zu", i);
        names[i] = text;
    }
    pairs = allocate(2 * size * sizeof *pairs);
    named_pairs = allocate(2 * size * sizeof *named_pairs);
    for (uint64_t i = 0; i / 2 < size; i++) {
        pairs[i] = (uint32_t)(i * i % 1000003 % size);
        named_pairs[i] = names[pairs[i]];
    }
}

static void evaluate(void) {
    must(gmc_evaluate(model, formula(), &states));
}

static void prepare_answer(void) {
    load();
    evaluate();
    make_data();
}

static void explain(void) {
    must(gmc_explain(model, formula(), NULL, GMC_DETAIL_FORMULA, &why));
}

static void prepare_explanation(void) {
    load();
    explain();
}

/* These five release what they are given. */
static size_t text_size(gmc_text *text) {
    size_t bytes = gmc_text_size(text);
    gmc_text_unref(text);
    return bytes;
}

static size_t set_size(gmc_set *set) {
    uint64_t count;
    must(gmc_set_size(set, &count));
    gmc_set_unref(set);
    return count;
}

static size_t state_count(gmc_model *made) {
    gmc_set *all;
    must(gmc_set_new_all(made, &all));
    gmc_model_unref(made);
    return set_size(all);
}

static size_t holds(gmc_result *result) {
    bool verdict = gmc_result_holds(result);
    gmc_result_unref(result);
    return verdict;
}

static size_t found(gmc_search *search) {
    bool is_found = gmc_search_found(search);
    gmc_search_unref(search);
    return is_found;
}

static size_t run_check(void) {
    size_t sum = 0, count = formulas ? gmc_formula_list_count(formulas) : gmc_spec_count(model);
    for (size_t i = 0; i < count; i++) {
        gmc_result *result;
        must(formulas ? gmc_check(model, gmc_formula_list_at(formulas, i), NULL, &result)
                      : gmc_spec_check(model, i, &result));
        sum += holds(result);
    }
    return sum;
}

static size_t run_iterate(void) {
    gmc_iterator *walk;
    must(gmc_iterator_new(states, &walk));
    size_t count = 0;
    for (const char *name; must(gmc_iterator_next(walk, &name)), name;)
        count++;
    gmc_iterator_unref(walk);
    return count;
}

static size_t run_states(void) {
    evaluate();
    return run_iterate();
}

static size_t run_convert(void) {
    gmc_expr *e;
    gmc_text *text;
    must(gmc_formula_convert(formula(), &e));
    must(gmc_expr_print(e, &text));
    gmc_expr_unref(e);
    return text_size(text);
}

static size_t run_reach(void) {
    gmc_set *reached;
    must(gmc_set_new_initial(model, &states));
    must(gmc_set_reach(states, NULL, &reached));
    return set_size(reached);
}

static size_t run_explain(void) {
    gmc_text *text;
    explain();
    must(gmc_explanation_print(why, 0, 100, &text));
    return text_size(text) > 0;
}

static size_t run_draw(void) {
    gmc_text *dot;
    must(gmc_draw_model(model, NULL, NULL, 0, &dot));
    return text_size(dot);
}

static size_t run_valid(void) {
    gmc_search *search;
    must(gmc_valid(model, formula(), &search));
    return found(search);
}

static size_t run_refute(void) {
    gmc_search *search;
    must(gmc_refute(formula(), -1, -1, &search));
    return found(search);
}

static size_t run_compare(void) {
    gmc_logic *jm;
    gmc_formula *other;
    gmc_search *search;
    must(gmc_logic_load(ctx, "jm", &jm));
    must(gmc_formula_parse(jm, gmc_formula_source(formula()), &other));
    must(gmc_compare(formula(), other, -1, -1, &search));
    gmc_formula_unref(other);
    gmc_logic_unref(jm);
    return found(search);
}

static size_t run_logics(void) {
    gmc_text *table;
    must(gmc_logic_load(ctx, words[LOGIC], &logic));
    must(gmc_logic_text(logic, &table));
    return text_size(table);
}

static size_t build(const char *const *state_names) {
    gmc_model_builder *builder;
    gmc_model *made;
    must(gmc_model_builder_new(ctx, &builder));
    must(gmc_model_builder_add_states(builder, state_names, size));
    if (state_names)
        must(gmc_model_builder_find(builder, named_pairs, 2 * size, pairs));
    must(gmc_model_builder_add_pairs(builder, "r", pairs, size));
    must(gmc_model_builder_finish(builder, &made));
    gmc_model_builder_unref(builder);
    return state_count(made);
}

static size_t run_numbers(void) {
    return build(NULL);
}

static size_t run_names(void) {
    return build(names);
}

static size_t run_terms(void) {
    gmc_symbolic *builder;
    gmc_term both[2];
    gmc_model *made;
    must(gmc_symbolic_new(ctx, &builder));
    must(gmc_symbolic_add_boolean(builder, "x", GMC_VARIABLE_STATE, &both[0]));
    must(gmc_symbolic_add_boolean(builder, "y", GMC_VARIABLE_STATE, &both[1]));
    for (size_t i = 0; i < size; i++) {
        must(gmc_term_apply(builder, GMC_TERM_NOT, both, 1, both));
        must(gmc_term_apply(builder, GMC_TERM_AND, both, 2, both));
    }
    must(gmc_symbolic_add_letter(builder, "p", both[0]));
    must(gmc_symbolic_finish(builder, &made));
    gmc_symbolic_unref(builder);
    return state_count(made);
}

static gmc_status nowhere(void *, gmc_logic *in_use, gmc_expr *const *arguments, size_t count,
                          gmc_expr **result) {
    return gmc_expr_new(gmc_logic_context(in_use), GMC_EXPR_COMPLEMENT, arguments, count, result);
}

static size_t run_callbacks(void) {
    gmc_logic_builder *builder;
    gmc_expr *e;
    must(gmc_logic_builder_new(ctx, NULL, &builder));
    must(gmc_logic_builder_add_table(builder, "logic own extends km", NULL));
    must(gmc_logic_builder_add_rule(builder, "nowhere(a)", nowhere, NULL, NULL));
    must(gmc_logic_builder_add_notation(builder, "nowhere", "no _", 90, false));
    must(gmc_logic_builder_finish(builder, &logic));
    must(gmc_formula_list_load(logic, words[FORMULAS], &formulas));
    must(gmc_formula_convert(formula(), &e));
    size_t count = gmc_expr_operand_count(e);
    gmc_expr_unref(e);
    gmc_logic_builder_unref(builder);
    release();
    return count;
}

static size_t run_checks(void) {
    size_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        gmc_formula *parsed;
        gmc_result *result;
        must(gmc_formula_parse(logic, "<r>[r]~q", &parsed));
        must(gmc_check(model, parsed, NULL, &result));
        sum += holds(result);
        gmc_formula_unref(parsed);
    }
    return sum;
}

static size_t run_indices(void) {
    size_t count = set_size(gmc_set_ref(states));
    uint32_t *indices = allocate(count * sizeof *indices);
    must(gmc_set_indices(states, 0, indices, count, &count));
    free(indices);
    return count;
}

static size_t run_members(void) {
    size_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        bool is_member;
        must(gmc_set_contains(states, names[i], &is_member));
        sum += is_member;
    }
    return sum;
}

static size_t run_meet(void) {
    gmc_set *named, *both;
    must(gmc_set_new_named(model, names, size, &named));
    must(gmc_set_intersection(states, named, &both));
    gmc_set_unref(named);
    return set_size(both);
}

static size_t run_steps(void) {
    size_t trace = gmc_explanation_trace(why), count = gmc_explanation_step_count(why, trace);
    for (size_t i = 0; i < count; i++) {
        gmc_text *relation, *target;
        must(gmc_explanation_relation(why, trace, i, &relation));
        must(gmc_explanation_state(why, trace, i + 1, &target));
        gmc_text_unref(relation);
        gmc_text_unref(target);
    }
    return count;
}

static size_t run_copy(void) {
    gmc_text *json;
    gmc_model *copy;
    must(gmc_model_to_json(model, &json));
    must(gmc_model_parse(ctx, gmc_text_data(json), gmc_text_size(json), NULL, NULL, &copy));
    gmc_text_unref(json);
    return state_count(copy);
}

static void prepare_nothing(void) {}

typedef struct operation {
    const char *name;
    size_t (*run)(void);
    void (*prepare)(void); /* NULL if each run loads its files, as the command does */
} operation;

static const operation OPERATIONS[] = {
    {"check", run_check, NULL},
    {"states", run_states, NULL},
    {"convert", run_convert, NULL},
    {"reach", run_reach, NULL},
    {"explain", run_explain, NULL},
    {"draw", run_draw, NULL},
    {"valid", run_valid, NULL},
    {"refute", run_refute, NULL},
    {"compare", run_compare, NULL},
    {"logics", run_logics, NULL},
    {"arrays", run_numbers, make_data},
    {"pairs", run_numbers, make_data},
    {"networkx", run_numbers, make_data},
    {"names", run_names, make_data},
    {"terms", run_terms, prepare_nothing},
    {"callbacks", run_callbacks, prepare_nothing},
    {"checks", run_checks, load},
    {"indices", run_indices, prepare_answer},
    {"iterate", run_iterate, prepare_answer},
    {"members", run_members, prepare_answer},
    {"meet", run_meet, prepare_answer},
    {"steps", run_steps, prepare_explanation},
    {"copy", run_copy, load},
};

static double seconds_for_each(const operation *o, double least, size_t *result) {
    clock_t start = clock();
    for (size_t runs = 1;; runs++) {
        if (!o->prepare)
            load();
        *result = o->run();
        if (!o->prepare)
            release();
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds >= least)
            return seconds / (double)runs;
    }
}

static void measure(const operation *o) {
    if (o->prepare)
        o->prepare();
    size_t result;
    double seconds = seconds_for_each(o, 0, &result);
    if (seconds < 0.2)
        seconds = seconds_for_each(o, 0.03, &result);
    printf("%g %zu\n", seconds, result);
}

int main(int count, char **given) {
    words = given;
    if (count != WORD_COUNT || !(size = strtoul(words[SIZE], NULL, 10)))
        return 2;
    must(gmc_context_new(&ctx));
    must(gmc_context_set_option(ctx, "engine", words[ENGINE]));
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
        if (strcmp(OPERATIONS[i].name, words[OPERATION]) == 0)
            measure(&OPERATIONS[i]);
    return 0;
}
