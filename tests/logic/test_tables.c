/* The table language: what it accepts, and what it says of the rest. */
#include "helpers.h"

#include "logic/convert.h"

#include "base/call.h"

#define KM "logic t extends km\n"

static void every_shipped_logic_loads(void **state) {
    size_t count = 0;
    for (const char *name; (name = gmc_shipped_logic_name(count)); count++) {
        gmc_logic *logic = logic_of(*state, name);
        assert_string_equal(gmc_logic_name(logic), name);
        assert_true(strlen(gmc_shipped_logic_summary(count)) > 10);
        gmc_logic *copy = logic_of(*state, gmc_shipped_logic_text(count));
        assert_true(logic_descends_from(copy, name));
        for (size_t i = 0; i < gmc_logic_rule_count(logic); i++) {
            gmc_formula *sample;
            assert_ok(*state, gmc_logic_rule_formula(logic, i, &sample));
            gmc_expr *body = converted(sample);
            assert_int_equal(gmc_expr_get_sort(body), gmc_logic_rule_sort(logic, i));
            gmc_expr_unref(body);
        }
        gmc_logic_unref(copy);
        gmc_logic_unref(logic);
    }
    assert_true(count >= 6);
    gmc_logic *none;
    assert_error(*state, gmc_logic_load(*state, "PDL", &none), GMC_ERROR_NAME, "mean 'pdl'?");
    assert_error(*state, gmc_logic_load(*state, "no.logic", &none), GMC_ERROR_IO, "no.logic");
}

static void the_forms_of_bodies(void **state) {
    static const char TABLE[] =
        "version 1\n" KM "relation le, T/3, \"a # b\"  # a comment\n"
        "letter normal\n"
        "fuse(a, b) := page(x) { T(y, z, x), y: a,\n"
        "    no { z -[le*]-> w, w != y, w: !b }, x = x\n"
        "}\n"
        "lift(r: rel, a) := let r := r & !le | conv(\"a # b\") in let normal := state in a\n"
        "pair(r: rel) := page(x) { r(x, y) }\n"
        "all(g: group, a) := box(meet(g, le), a)\n"
        "two(a) := PG{all({le, others}, a), all(le, a)}\n"
        "at(i: nominal, a) := PG{i, a}\n"
        "down(i: nominal, a) := here i. at(i, a)\n"
        "shadow(state, any: rel) := FP[any]{state}\n"
        "next(a) := next(a)\n"
        "twice(a) := next(next(a))\n"
        "steps(m: int, n: int, r: rel): rel := iterate(n - m) S := identity in S ; r\n";
    static const example EXAMPLES[] = {
        {"fuse(p, q)", "page(x) { T(y, z, x), y: p, no { z -[le*]-> w, w != y, w: !q }, x = x }"},
        {"lift(s, p)", "let s := s & !le | conv(\"a # b\") in let normal := state in p"},
        {"pair(a ; b)", "page(x) { x -[a ; b]-> y }"},
        {"two(p)", "PG{!FP[le & others & le]{!p}, !FP[le & le]{!p}}"},
        {"down(j, j)", "here j. PG{nominal(j), j}"},
        {"shadow(p, r)", "FP[r]{p}"},
        {"twice(p)", "next(next(p))"},
        {"<steps(1, 3, r)>p", "FP[identity ; r ; r]{p}"},
    };
    static const fault FAULTS[] = {
        {"p & lift(a ; b, p)", GMC_ERROR_INPUT, "1:5: operand 1 of 'let' must be the name"},
        {"<steps(3, 1, r)>p", GMC_ERROR_INPUT, "1:2: the difference 1 - 3 is negative"},
    };
    check_conversions(*state, TABLE, EXAMPLES, LENGTH(EXAMPLES));
    check_faults(*state, TABLE, FAULTS, LENGTH(FAULTS));
}

static void tables_as_people_save_them(void **state) {
    static const char *const TABLES[] = {
        "\xef\xbb\xbflogic t extends km\r\n\r\nnö(a) :=\r\n\t!a\r\nnotation nö \"\\\\ _\" 90",
        "\n    logic t extends km\n    nö(a) :=\n       !a\n# no\n    notation nö \"\\ _\"\n    ",
    };
    for (size_t i = 0; i < LENGTH(TABLES); i++)
        check_conversions(*state, TABLES[i], &(example){"\\p & nö(q)", "PG{!p, !q}"}, 1);
}

static const fault HOSTILE[] = {
    {"", GMC_ERROR_INPUT, "t:1:1: a table starts with a line 'logic NAME'"},
    {"version 2\nlogic t", GMC_ERROR_UNSUPPORTED, "t:1:9: the table is of version 2"},
    {"logic t\nlogic u", GMC_ERROR_INPUT, "t:2:1: a table has one 'logic' line"},
    {"logic t extends t", GMC_ERROR_INPUT, "t:1:17: the logic 't' extends itself"},
    {"logic t extends kmm", GMC_ERROR_NAME, "t:1:17: the parent 'kmm' is missing"},
    {"logic t extends jm, pdl", GMC_ERROR_INPUT, "t:1:1: the parents disagree on 'not', 'implies'"},
    {KM "f(a) := f(a)", GMC_ERROR_INPUT, "t:2:9: the rules form a cycle: f -> f"},
    {KM "f(a) := g(a)\ng(a) := !f(a)", GMC_ERROR_INPUT, "t:3:10: the rules form a cycle: f -> g"},
    {KM "and(a, b) := iff(a, b)", GMC_ERROR_INPUT, "t:2:1: the rules form a cycle: and -> iff"},
    {KM "f(n: int) := iterate(n) X := true in f(n)", GMC_ERROR_INPUT, "cycle"},
    {KM "f(a) := FP[a]{a}", GMC_ERROR_INPUT, "t:2:12: expected a relation, found a set"},
    {KM "f(r: rel) := r", GMC_ERROR_INPUT, "t:2:14: expected a set of states, found a relation"},
    {KM "f(g: group) := dia(g, true)", GMC_ERROR_INPUT, "found a group; take its union()"},
    {KM "f(a, b) := a & b", GMC_ERROR_INPUT, "t:2:14: '&' does not join sets"},
    {KM "f(a) := and(a)", GMC_ERROR_INPUT, "t:2:14: too few arguments for and(a, b)"},
    {KM "f(a) := not(a, a)", GMC_ERROR_INPUT, "t:2:14: too many arguments for not(a)"},
    {KM "f(a) := FP[le]{a}", GMC_ERROR_NAME, "t:2:12: unknown name 'le'"},
    {KM "f(a) := nott(a)", GMC_ERROR_NAME, "t:2:9: there is no rule or declared relation 'nott'"},
    {KM "relation T/3\nf(a) := FP[T]{a}", GMC_ERROR_INPUT, "t:3:12: the relation 'T' has arity 3"},
    {KM "relation r\nf() := page(x) { r(x, y, z) }", GMC_ERROR_INPUT, "has arity 2, not 3"},
    {KM "relation r\nletter r", GMC_ERROR_INPUT, "t:3:8: 'r' is declared both as"},
    {KM "f(a) := page(x) { no { y: a }, y: a }", GMC_ERROR_INPUT, "t:2:9: the node y is first"},
    {KM "f(a) := mu X. BK{X, !X, X}", GMC_ERROR_INPUT, "t:2:22: the fixpoint's variable X"},
    {KM "f(a) := nu X. implies(X, X)", GMC_ERROR_INPUT, "t:2:23: the fixpoint's variable X"},
    {KM "f(a) := nu X. within(X) {a}", GMC_ERROR_INPUT, "t:2:22: the fixpoint's variable X"},
    {KM "letter p\nf() := mu X. let p := X in !p", GMC_ERROR_INPUT, "t:3:23: the fixpoint's"},
    {"logic t extends mu\nf() := lfp(Y, not(Y))", GMC_ERROR_INPUT, "t:2:19: the fixpoint's"},
    {KM "f(a) := mu a. a", GMC_ERROR_INPUT, "t:2:12: the parameter 'a' cannot be bound"},
    {KM "g(X: var, a) := a\nf() := g(Y, Y)", GMC_ERROR_INPUT, "t:3:8: the rule 'g' does not bind"},
    {KM "f(a) := a\nf(a) := a", GMC_ERROR_INPUT, "t:3:1: the rule 'f' is defined twice"},
    {KM "f(a, a) := a", GMC_ERROR_INPUT, "t:2:6: two parameters are called 'a'"},
    {KM "f(a: set) := a", GMC_ERROR_INPUT, "t:2:6: expected a kind of parameter"},
    {KM "not(a, b) := a", GMC_ERROR_INPUT, "t:2:1: this rule replaces not(a)"},
    {KM "f(a) := PG{a,\na}", GMC_ERROR_INPUT, "indent the line), found 'a'"},
    {KM "f(a) := PG{a,", GMC_ERROR_INPUT, "t:2:14: expected an expression, found the end"},
    {KM "f(a) := a\n  g(a) := a", GMC_ERROR_INPUT, "t:3:3: expected the end of the item"},
    {KM "relations r", GMC_ERROR_INPUT, "t:2:1: expected name(parameters) := body"},
    {KM "notation nto \"- _\"", GMC_ERROR_NAME, "t:2:10: there is no rule 'nto'"},
    {KM "notation not \"-_\"", GMC_ERROR_INPUT, "t:2:14: the pattern \"-_\" has 0 '_'"},
    {KM "notation not \"_\"", GMC_ERROR_INPUT, "needs a symbol or a word"},
    {KM "notation not \"( _ )\"", GMC_ERROR_INPUT, "told apart from parentheses"},
    {KM "notation and \"A _ _\"", GMC_ERROR_INPUT, "two '_' are neighbours"},
    {KM "notation and \"_ | _\" 45", GMC_ERROR_INPUT, "t:2:14: the notation \"_ | _\" of 'and'"},
    {KM "notation and \"[ _ ] _\"", GMC_ERROR_INPUT, "told apart from \"[ _ ] _\" of 'box'"},
    {KM "notation not \"E ( _ )\"", GMC_ERROR_INPUT, "t:2:14: the notation \"E(a)\""},
    {KM "notation and \"_ + _\" 5 up", GMC_ERROR_INPUT, "t:2:24: expected patterns"},
    {KM "notation and \"_ + _\" 10001", GMC_ERROR_INPUT, "a precedence is at most"},
    {KM "notation and \"_ + _\nletter \"p\"", GMC_ERROR_INPUT, "t:2:14: this quote is not closed"},
    {KM "require \"x\": state <= any", GMC_ERROR_INPUT, "t:2:23: expected a set of states"},
    {KM "require \"x\" (n: int): n <= n", GMC_ERROR_INPUT, "expected 'letter' or 'rel'"},
    {KM "designated any", GMC_ERROR_INPUT, "t:2:12: expected a set of states"},
    {KM "designated state\ndesignated (state)", GMC_ERROR_INPUT, "given twice"},
};

static void hostile_tables_are_refused(void **state) {
    for (size_t i = 0; i < LENGTH(HOSTILE); i++) {
        gmc_logic *logic;
        assert_error(*state, gmc_logic_parse(*state, HOSTILE[i].input, "t", &logic),
                     HOSTILE[i].status, HOSTILE[i].report);
        assert_null(logic);
    }
    check_conversions(*state, "km", &(example){"~p", "!p"}, 1);
}

static gmc_status check_conditions(gmc_logic *logic) {
    BEGIN_CALL_ON(logic);
    assert_int_equal(logic_condition_count(logic), 6);
    assert_int_equal(logic_condition(logic, 2)->range, ASKED_OF_LETTERS);
    assert_string_equal(gmc_logic_condition_text(logic, 5), "serial");
    expr *smaller;
    expr *larger;
    logic_condition_sides(logic, 5, expr_named(ctx, GMC_EXPR_RELATION, "s", 0), &smaller, &larger);
    assert_prints(gmc_expr_ref(smaller), "state");
    assert_prints(gmc_expr_ref(larger), "FP[s]{PG{}}");
    assert_prints(gmc_expr_ref(logic_designated(logic)), "!FP[le]{odd}");
    assert_int_equal(logic_others(logic)->count, 1);
    assert_true(logic_descends_from(logic, "prop"));
    assert_false(logic_descends_from(logic, "pdl"));
    return END_CALL();
}

static void parents_beside_the_file(void **state) {
    gmc_context *ctx = *state;
    folder files = {0};
    folder_write(&files, "left.logic",
                 "# Left.\nlogic left extends jm\nletter odd\ndesignated not(odd)\nf(a) := a");
    folder_write(&files, "s4.logic", "logic left extends jm\nf(a) := !a\nnotation f \"% _\"");
    const char *path = folder_write(&files, "child.logic",
                                    "logic child extends left, s4\nf(a) := E(a)\n"
                                    "require \"serial\" (r: rel): state <= dia(r, true)\n");
    gmc_logic *logic = logic_of(ctx, path);
    gmc_text *text;
    assert_ok(ctx, gmc_logic_text(logic, &text));
    gmc_logic *twins[] = {logic, logic_of(ctx, gmc_text_data(text))};
    assert_non_null(strstr(gmc_text_data(text), "# Left.\nlogic left extends jm\n"));
    gmc_text_unref(text);
    for (size_t i = 0; i < LENGTH(twins); i++) {
        assert_converts(twins[i], "%~p", "FP[square]{!FP[le]{p}}");
        assert_ok(ctx, check_conditions(twins[i]));
        gmc_logic_unref(twins[i]);
    }

    folder_write(&files, "b.logic", "logic b extends a");
    assert_error(ctx,
                 gmc_logic_load(ctx, folder_write(&files, "a.logic", "logic a extends b"), &logic),
                 GMC_ERROR_INPUT, "extends itself");
    folder_remove(&files);
}

static void a_logic_describes_its_rules(void **state) {
    gmc_logic *jm = logic_of(*state, "jm");
    size_t box = gmc_logic_find_rule(jm, "box");
    assert_string_equal(gmc_logic_rule_name(jm, box), "box");
    assert_false(gmc_logic_rule_is_inherited(jm, box));
    assert_true(gmc_logic_rule_is_inherited(jm, gmc_logic_find_rule(jm, "dia")));
    assert_int_equal(gmc_logic_rule_parameter_count(jm, box), 2);
    assert_string_equal(gmc_logic_rule_parameter_name(jm, box, 1), "a");
    assert_int_equal(gmc_logic_rule_parameter_kind(jm, box, 0), GMC_PARAMETER_RELATION);
    assert_string_equal(gmc_logic_rule_notation(jm, box, 0), "[ _ ] _");
    assert_null(gmc_logic_rule_notation(jm, box, 1));
    assert_true(gmc_logic_find_rule(jm, "lfp") == SIZE_MAX);
    assert_null(gmc_logic_rule_name(jm, SIZE_MAX));
    gmc_formula *sample;
    assert_ok(*state, gmc_logic_rule_formula(jm, box, &sample));
    assert_formula_prints(sample, "[r]a");
    assert_prints(converted(sample), "!FP[le]{FP[r]{!a}}");
    gmc_logic_unref(jm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_shipped_logic_loads),  CONTEXT_TEST(the_forms_of_bodies),
        CONTEXT_TEST(tables_as_people_save_them), CONTEXT_TEST(hostile_tables_are_refused),
        CONTEXT_TEST(parents_beside_the_file),    CONTEXT_TEST(a_logic_describes_its_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
