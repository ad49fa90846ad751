/* The symbolic builder with results in place of statuses. */
#ifndef GMC_TESTS_SHORTHAND_H
#define GMC_TESTS_SHORTHAND_H

#include "support/support.h"

typedef struct bench {
    gmc_context *ctx;
    gmc_symbolic *builder;
} bench;

static inline bench open_bench(gmc_context *ctx) {
    bench b = {ctx, NULL};
    assert_ok(ctx, gmc_symbolic_new(ctx, &b.builder));
    return b;
}

static inline gmc_model *finish(bench b) {
    gmc_model *model;
    assert_ok(b.ctx, gmc_symbolic_finish(b.builder, &model));
    gmc_symbolic_unref(b.builder);
    return model;
}

static inline gmc_term apply(bench b, gmc_term_op op, const gmc_term *operands, size_t count) {
    gmc_term t;
    assert_ok(b.ctx, gmc_term_apply(b.builder, op, operands, count, &t));
    return t;
}

#define OP(b, op, ...)                                                                             \
    apply(b, GMC_TERM_##op, (gmc_term[]){__VA_ARGS__},                                             \
          sizeof((gmc_term[]){__VA_ARGS__}) / sizeof(gmc_term))

static inline gmc_term number(bench b, int64_t value) {
    gmc_term t;
    assert_ok(b.ctx, gmc_term_integer(b.builder, value, &t));
    return t;
}

static inline gmc_term symbol(bench b, const char *name) {
    gmc_term t;
    assert_ok(b.ctx, gmc_term_symbol(b.builder, name, &t));
    return t;
}

static inline gmc_term range(bench b, const char *name, gmc_variable_role role, int64_t low,
                             int64_t high) {
    gmc_term t;
    assert_ok(b.ctx, gmc_symbolic_add_range(b.builder, name, role, low, high, &t));
    return t;
}

static inline gmc_term boolean(bench b, const char *name, gmc_variable_role role) {
    gmc_term t;
    assert_ok(b.ctx, gmc_symbolic_add_boolean(b.builder, name, role, &t));
    return t;
}

static inline gmc_term word(bench b, const char *name, uint32_t width, bool is_signed) {
    gmc_term t;
    assert_ok(b.ctx,
              gmc_symbolic_add_word(b.builder, name, GMC_VARIABLE_STATE, width, is_signed, &t));
    return t;
}

/* The states where a formula of km holds. */
static inline gmc_set *where(gmc_context *ctx, gmc_model *model, const char *text) {
    gmc_logic *logic;
    gmc_formula *formula;
    gmc_set *states;
    assert_ok(ctx, gmc_logic_load(ctx, "pdl", &logic));
    assert_ok(ctx, gmc_formula_parse(logic, text, &formula));
    assert_ok(ctx, gmc_evaluate(model, formula, &states));
    gmc_formula_unref(formula);
    gmc_logic_unref(logic);
    return states;
}

/* Takes the set. */
static inline void assert_count(gmc_context *ctx, gmc_set *set, const char *expected) {
    gmc_text *count;
    assert_ok(ctx, gmc_set_count(set, &count));
    assert_string_equal(gmc_text_data(count), expected);
    gmc_text_unref(count);
    gmc_set_unref(set);
}

#endif
