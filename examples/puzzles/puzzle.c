#include "puzzle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char TABLE[] = "logic puzzle extends pal\n"
                            "certain(i: rel) := !FP[i & diversity]{}\n";

static gmc_context *ctx;
static gmc_logic *logic;
static gmc_symbolic *builder;
static gmc_model *model;
static char story[1 << 16];
static int surprises;

static void must(gmc_status status) {
    if (status == GMC_OK)
        return;
    fprintf(stderr, "%s\n", gmc_error_report(ctx));
    exit(2);
}

void puzzle_begin(void) {
    must(gmc_context_new(&ctx));
    must(gmc_logic_parse(ctx, TABLE, "puzzle", &logic));
    must(gmc_symbolic_new(ctx, &builder));
}

int puzzle_end(void) {
    gmc_model_unref(model);
    gmc_symbolic_unref(builder);
    gmc_logic_unref(logic);
    gmc_context_unref(ctx);
    return surprises ? 1 : 0;
}

gmc_term fact(const char *name) {
    gmc_term made;
    must(gmc_symbolic_add_boolean(builder, name, GMC_VARIABLE_STATE, &made));
    return made;
}

gmc_term number(const char *name, int low, int high) {
    gmc_term made;
    must(gmc_symbolic_add_range(builder, name, GMC_VARIABLE_STATE, low, high, &made));
    return made;
}

gmc_term one_of(const char *name, const char *const *symbols, size_t count) {
    gmc_term values[16], made;
    if (count > sizeof values / sizeof *values)
        abort();
    for (size_t i = 0; i < count; i++)
        values[i] = symbol(symbols[i]);
    must(gmc_symbolic_add_enumeration(builder, name, GMC_VARIABLE_STATE, values, count, &made));
    return made;
}

gmc_term integer(int value) {
    gmc_term made;
    must(gmc_term_integer(builder, value, &made));
    return made;
}

gmc_term symbol(const char *name) {
    gmc_term made;
    must(gmc_term_symbol(builder, name, &made));
    return made;
}

gmc_term apply_all(gmc_term_op op, const gmc_term *operands, size_t count) {
    gmc_term made;
    must(gmc_term_apply(builder, op, operands, count, &made));
    return made;
}

gmc_term apply(gmc_term_op op, gmc_term first, gmc_term second) {
    return apply_all(op, (gmc_term[]){first, second}, 2);
}

void given(gmc_term condition) {
    must(gmc_symbolic_add_domain(builder, condition));
}

void letter(const char *name, gmc_term condition) {
    must(gmc_symbolic_add_letter(builder, name, condition));
}

void agent(const char *name, const gmc_term *observed, size_t count) {
    must(gmc_symbolic_add_observer(builder, name, observed, count));
}

static void go_on(const char *opening, const char *formula, const char *closing) {
    size_t used = strlen(story), room = sizeof story - used;
    if ((size_t)snprintf(story + used, room, "%s%s%s", opening, formula, closing) >= room)
        abort();
}

void announce(const char *formula) {
    go_on("<! ", formula, "> ");
}

void announce_whether(const char *formula) {
    go_on("<?! ", formula, "> ");
}

/* The states at which the story can be told, and `ending` is then true. */
static gmc_set *states_after_story(const char *ending) {
    gmc_formula *formula;
    gmc_set *states;
    if (!model)
        must(gmc_symbolic_finish(builder, &model));
    size_t used = strlen(story);
    go_on("(", ending, ")");
    must(gmc_formula_parse(logic, story, &formula));
    story[used] = 0;
    must(gmc_evaluate(model, formula, &states));
    gmc_formula_unref(formula);
    return states;
}

void expect(const char *claim, const char *formula) {
    gmc_set *left = states_after_story("true");
    gmc_set *good = states_after_story(formula);
    bool holds;
    must(gmc_set_is_subset(left, good, &holds));
    holds = holds && !gmc_set_is_empty(left);
    printf("%s: %s\n", claim, holds ? "yes" : "NO");
    surprises += !holds;
    gmc_set_unref(left);
    gmc_set_unref(good);
}

void expect_answer(const char *state) {
    gmc_set *left = states_after_story("true");
    gmc_iterator *iterator;
    const char *name;
    surprises += gmc_set_is_empty(left);
    must(gmc_iterator_new(left, &iterator));
    while (must(gmc_iterator_next(iterator, &name)), name) {
        printf("The answer: %s\n", name);
        surprises += strcmp(name, state) != 0;
    }
    gmc_iterator_unref(iterator);
    gmc_set_unref(left);
}
