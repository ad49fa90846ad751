/* mCRL2's formulas. */
#include "helpers.h"

static void operators_bind_as_in_mcrl2(void **state) {
    static const example EXAMPLES[] = {
        {"true || false && false => false", "(true || (false && false)) => false"},
        {"false => false => true", "false => (false => true)"},
        {"! mu X. X || true", "!(mu X. (X || true))"},
        {"<b> nu X'. X' && true", "<b>(nu X'. (X' && true))"},
        {"<!a*.b>true", "<((!a)*).b>true"},
        {"<a || b*>true", "<(a || b)*>true"},
        {"<a => b || c && d . e>true", "<(a => (b || (c && d))).e>true"},
        {"<a.b + c>true", "<(a.b) + c>true"},
        {"<a.b+ + c+.d>true", "<(a.(b+)) + ((c+).d)>true"},
        {"% one\r\n<a // two\n>true % three", "<a>true"},
    };
    gmc_logic *mcf = logic_of(*state, "mcf");
    for (size_t i = 0; i < LENGTH(EXAMPLES); i++) {
        gmc_expr *bare = converted(formula_of(mcf, EXAMPLES[i].input));
        gmc_expr *bracketed = converted(formula_of(mcf, EXAMPLES[i].expected));
        assert_ptr_equal(bare, bracketed);
        gmc_expr_unref(bare);
        gmc_expr_unref(bracketed);
    }
    gmc_logic_unref(mcf);
}

static void every_name_is_an_action(void **state) {
    static const example EXAMPLES[] = {
        {"[true*.others]false", "!FP[any* ; \"others\"]{!BK{}}"},
        {"<mu + star(1) + false>true", "FP[(\"mu\" | \"star(1)\") | null]{PG{}}"},
        {"<r(in(d, [1]), % why\n  -1 > 2)>true", "FP[\"r(in(d, [1]), -1 > 2)\"]{PG{}}"},
        {"<a(1) | b || \"G !%\">true", "FP[\"a(1) | b\" | \"G !%\"]{PG{}}"},
        {"<!a && b>true", "FP[except(except(except(\"a\")), except(\"b\"))]{PG{}}"},
        {"nu a. <a+>a", "nu a_2. FP[\"a\" ; \"a\"*]{a_2}"},
    };
    check_conversions(*state, "mcf", EXAMPLES, LENGTH(EXAMPLES));
}

static void data_and_time_are_refused_by_name(void **state) {
    static const fault FAULTS[] = {
        {"forall d: D. <a(d)>true", GMC_ERROR_UNSUPPORTED, "1:1: data quantifiers ('forall')"},
        {"<exists d: D. a(d)>true", GMC_ERROR_UNSUPPORTED, "1:2: data quantifiers ('exists')"},
        {"nu X(n: Nat = 0). X(n)", GMC_ERROR_UNSUPPORTED, "1:4: data parameters"},
        {"val(1 < 2)", GMC_ERROR_UNSUPPORTED, "data expressions ('val')"},
        {"<a @ 2>true", GMC_ERROR_UNSUPPORTED, "1:4: timed formulas ('@')"},
        {"act a;\nform true;", GMC_ERROR_UNSUPPORTED, "('act')"},
        {"(mu X. X) && X", GMC_ERROR_NAME, "1:14: the variable X is not bound"},
        {"mu X. X => X", GMC_ERROR_INPUT, "1:7: the fixpoint's variable X occurs negatively"},
        {"<!(a.b)>true", GMC_ERROR_INPUT, "1:2: "},
        {"<a(1>true", GMC_ERROR_INPUT, "1:3: this '(' is never closed"},
        {"<a|>true", GMC_ERROR_INPUT, "1:4: expected an action after '|'"},
        {"% nothing", GMC_ERROR_INPUT, "expected a formula"},
    };
    check_faults(*state, "mcf", FAULTS, LENGTH(FAULTS));
}

static void a_file_is_one_formula(void **state) {
    gmc_logic *km = logic_of(*state, "km");
    folder files = {0};
    const char *path =
        folder_write(&files, "P.MCF", "\xef\xbb\xbf% é\r\n[true*]\r\n\r\n<a(1)+b>true");
    gmc_formula_list *list;
    assert_ok(*state, gmc_formula_list_load(km, path, &list));
    assert_int_equal(gmc_formula_list_count(list), 1);
    assert_formula_prints(gmc_formula_list_at(list, 0), "[true*]<\"a(1)\" + b>true");
    gmc_formula_list_unref(list);
    assert_error(*state, gmc_formula_list_parse(km, "\n<a>X", "p.mcf.gz", &list), GMC_ERROR_NAME,
                 "p.mcf.gz:2:4:");
    folder_remove(&files);
    gmc_logic_unref(km);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(operators_bind_as_in_mcrl2),
        CONTEXT_TEST(every_name_is_an_action),
        CONTEXT_TEST(data_and_time_are_refused_by_name),
        CONTEXT_TEST(a_file_is_one_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
