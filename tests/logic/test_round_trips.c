/* Seeded random formulas of every logic print as text that parses back to them. */
#include "helpers.h"

typedef struct generator {
    gmc_logic *logic;
    uint64_t seed;
} generator;

/* Some are keywords of the logics. */
static const char *const NAMES[] = {"p", "q", "r", "X", "E", "U", "F", "true", "any", "x y", "2"};
enum { IDENTIFIERS = 7 };

static gmc_formula *random_argument(generator *g, gmc_parameter_kind kind, uint32_t depth);

static gmc_formula *random_name(generator *g, gmc_formula_kind kind, uint32_t choices) {
    gmc_formula *name;
    assert_int_equal(
        gmc_formula_new_named(g->logic, kind, NAMES[random_below(&g->seed, choices)], &name),
        GMC_OK);
    return name;
}

/* A rule applied to random arguments or, without a name, a group. */
static gmc_formula *random_compound(generator *g, size_t index, uint32_t depth) {
    const char *name = gmc_logic_rule_name(g->logic, index);
    size_t count =
        name ? gmc_logic_rule_parameter_count(g->logic, index) : random_below(&g->seed, 3);
    gmc_formula *operands[8];
    assert_true(count <= LENGTH(operands));
    for (size_t i = 0; i < count; i++)
        operands[i] = random_argument(
            g, name ? gmc_logic_rule_parameter_kind(g->logic, index, i) : GMC_PARAMETER_RELATION,
            depth);
    gmc_formula *result;
    assert_ok(gmc_logic_context(g->logic),
              name ? gmc_formula_new(g->logic, name, operands, count, &result)
                   : gmc_formula_new_group(g->logic, operands, count, &result));
    for (size_t i = 0; i < count; i++)
        gmc_formula_unref(operands[i]);
    return result;
}

static gmc_formula *random_term(generator *g, gmc_sort sort, uint32_t depth) {
    for (int tries = 0; depth && tries < 6; tries++) {
        size_t index = random_below(&g->seed, (uint32_t)gmc_logic_rule_count(g->logic));
        if (gmc_logic_rule_sort(g->logic, index) == sort)
            return random_compound(g, index, depth - 1);
    }
    return random_name(g, sort == GMC_SORT_SET ? GMC_FORMULA_LETTER : GMC_FORMULA_RELATION,
                       LENGTH(NAMES));
}

static gmc_formula *random_argument(generator *g, gmc_parameter_kind kind, uint32_t depth) {
    gmc_formula *number;
    switch (kind) {
    case GMC_PARAMETER_FORMULA: return random_term(g, GMC_SORT_SET, depth);
    case GMC_PARAMETER_RELATION: return random_term(g, GMC_SORT_RELATION, depth);
    case GMC_PARAMETER_GROUP: return random_compound(g, SIZE_MAX, depth);
    case GMC_PARAMETER_NUMBER:
        assert_int_equal(gmc_formula_new_number(g->logic, random_below(&g->seed, 4), &number), 0);
        return number;
    default: return random_name(g, GMC_FORMULA_LETTER, IDENTIFIERS);
    }
}

static bool are_alike(gmc_formula *a, gmc_formula *b) {
    const char *name = gmc_formula_name(a);
    bool alike = gmc_formula_get_kind(a) == gmc_formula_get_kind(b) &&
                 gmc_formula_number(a) == gmc_formula_number(b) &&
                 gmc_formula_operand_count(a) == gmc_formula_operand_count(b) &&
                 (!name || strcmp(name, gmc_formula_name(b)) == 0);
    for (size_t i = 0; alike && i < gmc_formula_operand_count(a); i++) {
        gmc_formula *x;
        gmc_formula *y;
        assert_int_equal(gmc_formula_operand(a, i, &x), GMC_OK);
        assert_int_equal(gmc_formula_operand(b, i, &y), GMC_OK);
        alike = are_alike(x, y);
        gmc_formula_unref(x);
        gmc_formula_unref(y);
    }
    return alike;
}

static void check_round_trips(gmc_context *ctx, const char *table, int rounds) {
    generator g = {logic_of(ctx, table), 1};
    for (int round = 0; round < rounds; round++) {
        gmc_formula *built = random_term(&g, GMC_SORT_SET, 1 + (uint32_t)round % 5);
        gmc_text *text;
        gmc_formula *read;
        assert_ok(ctx, gmc_formula_print(built, &text));
        gmc_status status = gmc_formula_parse(g.logic, gmc_text_data(text), &read);
        /* An .mcf formula is converted as it is parsed, and a random one may not convert. */
        bool is_excused = status != GMC_OK && strcmp(table, "mcf") == 0 &&
                          !strstr(gmc_error_message(ctx), "found");
        if (!is_excused && (status != GMC_OK || !are_alike(built, read)))
            fail_msg("%s: %s\n%s", gmc_logic_name(g.logic), gmc_text_data(text),
                     status == GMC_OK ? "is read as another formula" : gmc_error_report(ctx));
        gmc_formula_unref(built);
        gmc_formula_unref(read);
        gmc_text_unref(text);
    }
    gmc_logic_unref(g.logic);
}

static void in_every_shipped_logic(void **state) {
    for (size_t i = 0; gmc_shipped_logic_name(i); i++)
        check_round_trips(*state, gmc_shipped_logic_name(i), 500);
}

static void with_every_kind_of_pattern(void **state) {
    check_round_trips(*state, RICH_TABLE, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(in_every_shipped_logic),
        CONTEXT_TEST(with_every_kind_of_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
