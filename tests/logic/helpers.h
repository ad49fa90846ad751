/* Logics and formulas from text, and what they print as. */
#ifndef GMC_TESTS_LOGIC_HELPERS_H
#define GMC_TESTS_LOGIC_HELPERS_H

#include "support/support.h"

#include <unistd.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef struct example {
    const char *input, *expected;
} example;

typedef struct fault {
    const char *input;
    gmc_status status;
    const char *report; /* a part of it */
} fault;

/* One of each kind of parameter and of pattern. */
static const char RICH_TABLE[] = "logic rich extends mu\n"
                                 "announce(a, b) := BK{!a, within(a) {b}}\n"
                                 "knows(r: rel, a) := box(r, a)\n"
                                 "everybody(g: group, a) := box(union(g), a)\n"
                                 "C(g: group, a) := box(union(g)*, a)\n"
                                 "pooled(a, g: group) := box(meet(g), a)\n"
                                 "more(n: int, r: rel, a) := atleast(n + 1, r, a)\n"
                                 "at(i: nominal, a) := E(PG{i, a})\n"
                                 "down(i: var, a) := here i. a\n"
                                 "EU(a, b) := lfp(X, BK{b, PG{a, possibly(X)}})\n"
                                 "ER(a, b) := gfp(X, PG{b, BK{a, possibly(X)}})\n"
                                 "U(a, b) := until(a, b)\n"
                                 "F(a) := until(PG{}, a)\n"
                                 "would(a, b) := BK{b, !a}\n"
                                 "loop(r: rel) := dia(r & identity, true)\n"
                                 "choose(a, b, c) := BK{PG{a, b}, PG{!a, c}}\n"
                                 "negated(a) := !a\n"
                                 "notation announce \"[ ! _ ] _\" 90\n"
                                 "notation knows \"K _ _\" \"K { _ } _\" 90\n"
                                 "notation everybody \"E { _ } _\" 90\n"
                                 "notation more \"< _ ; _ > _\" 90\n"
                                 "notation at \"@ _ _\" 90\n"
                                 "notation down \"↓ _ . _\"\n"
                                 "notation EU \"E [ _ U _ ]\"\n"
                                 "notation ER \"E [ _ R _ ]\"\n"
                                 "notation U \"_ U _\" 50 right\n"
                                 "notation F \"F _\"\n"
                                 "notation would \"_ > _\" 25 left\n"
                                 "notation loop \"loop _\" 15\n"
                                 "notation choose \"_ then _ else _\" 5 right\n"
                                 "notation negated \"_ -\" 35\n";

/* A shipped logic's name, or a table if it has a newline. */
static inline gmc_logic *logic_of(gmc_context *ctx, const char *text) {
    gmc_logic *logic;
    assert_ok(ctx, strchr(text, '\n') ? gmc_logic_parse(ctx, text, "t.logic", &logic)
                                      : gmc_logic_load(ctx, text, &logic));
    return logic;
}

static inline gmc_formula *formula_of(gmc_logic *logic, const char *text) {
    gmc_formula *formula;
    assert_ok(gmc_logic_context(logic), gmc_formula_parse(logic, text, &formula));
    return formula;
}

/* It releases the formula. */
static inline gmc_expr *converted(gmc_formula *formula) {
    gmc_expr *e;
    assert_ok(gmc_logic_context(gmc_formula_logic(formula)), gmc_formula_convert(formula, &e));
    gmc_formula_unref(formula);
    return e;
}

/* It releases the expression. */
static inline void assert_prints(gmc_expr *e, const char *expected) {
    gmc_text *text;
    assert_int_equal(gmc_expr_print(e, &text), GMC_OK);
    assert_string_equal(gmc_text_data(text), expected);
    gmc_text_unref(text);
    gmc_expr_unref(e);
}

static inline void assert_formula_prints(gmc_formula *formula, const char *expected) {
    gmc_text *text;
    assert_int_equal(gmc_formula_print(formula, &text), GMC_OK);
    assert_string_equal(gmc_text_data(text), expected);
    gmc_text_unref(text);
}

static inline void assert_converts(gmc_logic *logic, const char *text, const char *expected) {
    assert_prints(converted(formula_of(logic, text)), expected);
}

static inline void check_conversions(gmc_context *ctx, const char *table, const example *examples,
                                     size_t count) {
    gmc_logic *logic = logic_of(ctx, table);
    for (size_t i = 0; i < count; i++)
        assert_converts(logic, examples[i].input, examples[i].expected);
    gmc_logic_unref(logic);
}

static inline gmc_status parse_and_convert(gmc_logic *logic, const char *text) {
    gmc_formula *formula;
    gmc_expr *e = NULL;
    gmc_status status = gmc_formula_parse(logic, text, &formula);
    if (status == GMC_OK)
        status = gmc_formula_convert(formula, &e);
    gmc_expr_unref(e);
    gmc_formula_unref(formula);
    return status;
}

static inline void check_faults(gmc_context *ctx, const char *table, const fault *faults,
                                size_t count) {
    gmc_logic *logic = logic_of(ctx, table);
    for (size_t i = 0; i < count; i++)
        assert_error(ctx, parse_and_convert(logic, faults[i].input), faults[i].status,
                     faults[i].report);
    gmc_logic_unref(logic);
}

/* A folder of files that a test writes. */
typedef struct folder {
    char path[32];
    char files[8][64];
    size_t count;
} folder;

static inline const char *folder_write(folder *f, const char *name, const char *text) {
    if (!f->count) {
        strcpy(f->path, "logic-test-XXXXXX");
        assert_non_null(mkdtemp(f->path));
    }
    char path[sizeof *f->files] = "";
    (void)snprintf(path, sizeof path, "%s/%s", f->path, name);
    FILE *file = fopen(path, "wb");
    if (!file)
        abort();
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    return memcpy(f->files[f->count++], path, sizeof path);
}

static inline void folder_remove(folder *f) {
    while (f->count)
        assert_int_equal(unlink(f->files[--f->count]), 0);
    assert_int_equal(rmdir(f->path), 0);
}

#endif
