/* Deep and explosive input, on a small stack. None of it would finish if the work grew too fast. */
#include "helpers.h"

#include <pthread.h>

enum { DEEP = 100000, TOO_DEEP = 250001 };

typedef struct shape {
    const char *before, *middle, *after;
    size_t depth;
    gmc_status status;
} shape;

static char *nest(const shape *s) {
    char *text = malloc(s->depth * (strlen(s->before) + strlen(s->after)) + strlen(s->middle) + 1);
    assert_non_null(text);
    char *end = text;
    for (size_t i = 0; i < s->depth; i++)
        end = stpcpy(end, s->before);
    end = stpcpy(end, s->middle);
    for (size_t i = 0; i < s->depth; i++)
        end = stpcpy(end, s->after);
    return text;
}

typedef struct job {
    gmc_logic *logic;
    char *text;
    gmc_status status;
} job;

static void *go_through(void *argument) {
    job *j = argument;
    gmc_formula *formula = NULL;
    gmc_expr *e = NULL;
    gmc_text *texts[2] = {NULL};
    gmc_status s = gmc_formula_parse(j->logic, j->text, &formula);
    s = s ? s : gmc_formula_print(formula, &texts[0]);
    s = s ? s : gmc_formula_convert(formula, &e);
    j->status = s ? s : gmc_expr_print(e, &texts[1]);
    gmc_formula_unref(formula);
    gmc_expr_unref(e);
    gmc_text_unref(texts[0]);
    gmc_text_unref(texts[1]);
    return NULL;
}

static void deep_formulas(void **state) {
    static const shape SHAPES[] = {
        {"~", "p", "", DEEP, GMC_OK},
        {"(", "p", " & q)", DEEP / 10, GMC_OK},
        {"p <-> ", "p", "", DEEP / 10, GMC_OK},
        {"<(", "p", ")?>q", DEEP, GMC_OK},
        {"mu X. X & ", "p", "", DEEP / 10, GMC_OK},
        {"E[", "p", " R q]", DEEP / 10, GMC_OK},
        {"[![", "p", "?]q]q", DEEP / 10, GMC_OK},
        {"C(a, ", "p", ")", DEEP / 10, GMC_OK},
        {"E(", "p", "", DEEP / 10, GMC_ERROR_INPUT},
        {"<E(", "p", "", DEEP / 10, GMC_ERROR_INPUT},
        {"(", "p", ")", TOO_DEEP, GMC_ERROR_LIMIT},
    };
    pthread_attr_t small;
    assert_int_equal(pthread_attr_init(&small), 0);
    assert_int_equal(pthread_attr_setstacksize(&small, (size_t)256 * 1024), 0);
    job j = {.logic = logic_of(*state, RICH_TABLE)};
    for (size_t i = 0; i < LENGTH(SHAPES); i++) {
        j.text = nest(&SHAPES[i]);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, &small, go_through, &j), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
        assert_error(*state, j.status, SHAPES[i].status, NULL);
        free(j.text);
    }
    gmc_logic_unref(j.logic);
    pthread_attr_destroy(&small);
}

static void deep_bodies(void **state) {
    static const shape SHAPES[] = {
        {"PG{", "p", "}", DEEP, GMC_OK},
        {"!", "p", "", TOO_DEEP, GMC_ERROR_LIMIT},
    };
    for (size_t i = 0; i < LENGTH(SHAPES); i++) {
        char *text = nest(&SHAPES[i]);
        gmc_expr *e;
        assert_error(*state, gmc_expr_parse(*state, text, &e), SHAPES[i].status, NULL);
        gmc_expr_unref(e);
        free(text);
    }
}

/* Each `+` may be infix or postfix, and only what follows it tells. */
static void a_long_choice_of_actions(void **state) {
    assert_ok(*state, gmc_context_set_option(*state, "max-memory", "200M"));
    gmc_logic *mcf = logic_of(*state, "mcf");
    char *text = nest(&(shape){" a +", " a>true", "", DEEP / 4, GMC_OK});
    text[0] = '<';
    assert_ok(*state, parse_and_convert(mcf, text));
    free(text);
    gmc_logic_unref(mcf);
}

static void shared_operands_convert_once(void **state) {
    gmc_logic *km = logic_of(*state, "km");
    gmc_formula *formula = formula_of(km, "\"a letter with a name that is a little long\"");
    for (int i = 0; i < DEEP / 10; i++) {
        gmc_formula *half = formula;
        assert_ok(*state, gmc_formula_new(km, "and", (gmc_formula *[]){half, half}, 2, &formula));
        gmc_formula_unref(half);
    }
    gmc_text *text;
    assert_error(*state, gmc_formula_print(formula, &text), GMC_ERROR_LIMIT, "longer than");
    gmc_expr *e = converted(formula);
    assert_ptr_equal(gmc_expr_operand(e, 0), gmc_expr_operand(e, 1));
    gmc_expr_unref(e);
    gmc_logic_unref(km);
}

/* Sixty rules, each of which uses the one before it twice. */
static gmc_status load_doubling(gmc_context *ctx, const char *before, const char *between,
                                const char *after) {
    char table[4096] = "logic t\nf0(a) := !a\n";
    for (int i = 1; i <= 60; i++) {
        size_t size = strlen(table);
        (void)snprintf(table + size, sizeof table - size, "f%d(a) := %sf%d(%sf%d(a)%s\n", i, before,
                       i - 1, between, i - 1, after);
    }
    gmc_logic *logic;
    gmc_status status = gmc_logic_parse(ctx, table, "t", &logic);
    if (status == GMC_OK)
        status = parse_and_convert(logic, "f60(p)");
    gmc_logic_unref(logic);
    return status;
}

static void rules_that_double(void **state) {
    assert_ok(*state, load_doubling(*state, "PG{", "a), ", "}"));
    assert_error(*state, load_doubling(*state, "", "", ")"), GMC_ERROR_LIMIT, "rules expand");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(deep_formulas),
        CONTEXT_TEST(deep_bodies),
        CONTEXT_TEST(a_long_choice_of_actions),
        CONTEXT_TEST(shared_operands_convert_once),
        CONTEXT_TEST(rules_that_double),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
