/* Parsing, converting, building and walking formulas. */
#include "helpers.h"

#include "logic/formula.h"

#include "base/call.h"

static void worked_results_of_the_sources(void **state) {
    static const example KM[] = {
        {"<r>[s]~p", "FP[r]{!FP[s]{!!p}}"},
        {"⟨r⟩[s]¬p", "FP[r]{!FP[s]{!!p}}"},
        {"<p?>q", "FP[test(p)]{q}"},
        {"[p?]q", "!FP[test(p)]{!q}"},
    };
    static const example JM[] = {
        {"<r>[s]~p", "FP[r]{!FP[le]{FP[s]{!!FP[le]{p}}}}"},
        {"p <-> q", "PG{!FP[le]{p, !q}, !FP[le]{q, !p}}"},
        {"<>p", "FP[others]{p}"},
    };
    check_conversions(*state, "km", KM, LENGTH(KM));
    check_conversions(*state, "jm", JM, LENGTH(JM));
}

static void precedence_and_names(void **state) {
    static const example EXAMPLES[] = {
        {"p | q & ~s", "BK{p, PG{q, !s}}"},
        {"p -> q -> s", "BK{!p, BK{!q, s}}"},
        {"<a + b ; c* & d^>p", "FP[a | b ; c* & conv(d)]{p}"},
        {"<(r & s)>p", "FP[r & s]{p}"},
        {"<(p & q)?>p", "FP[test(PG{p, q})]{p}"},
        {"<square ; any()>p", "FP[square ; any]{p}"},
        {"<\"any\">\"true\"", "FP[\"any\"]{true}"},
        {"<\"send(1, \\\"d\\\\)\">été", "FP[\"send(1, \\\"d\\\\)\"]{été}"},
        {"<E>p & E & Ep", "PG{PG{FP[E]{p}, E}, Ep}"},
        {"1 & <2>state", "PG{\"1\", FP[\"2\"]{\"state\"}}"},
        {"and(p, dia(then(r, if(q)), true()))", "PG{p, FP[r ; test(q)]{PG{}}}"},
        {"p # a comment\n & q", "PG{p, q}"},
    };
    check_conversions(*state, "pdl", EXAMPLES, LENGTH(EXAMPLES));
}

static void patterns_that_start_alike(void **state) {
    static const example EXAMPLES[] = {
        {"[!p] q", "BK{!p, within(p) {q}}"},
        {"[!p?] q", "!FP[test(!p)]{!q}"},
        {"E p", "FP[square]{p}"},
        {"E(p)", "FP[square]{p}"},
        {"E [r]p", "FP[square]{!FP[r]{!p}}"},
        {"E{a,b} p", "!FP[a | b]{!p}"},
        {"E{} p", "!FP[union()]{!p}"},
        {"E[p U q]", "mu X. BK{q, PG{p, FP[any]{X}}}"},
        {"E[p R q]", "nu X. PG{q, BK{p, FP[any]{X}}}"},
        {"E[(p U q) U s]", "mu X. BK{s, PG{until(p, q), FP[any]{X}}}"},
        {"F U q", "until(F, q)"},
        {"F U", "until(PG{}, U)"},
        {"<r>p > q", "BK{q, !FP[r]{p}}"},
        {"K a p", "!FP[a]{!p}"},
        {"K (a ; b) p", "!FP[a ; b]{!p}"},
        {"C({a,b}, p)", "!FP[(a | b)*]{!p}"},
        {"C(a, b, p)", "!FP[(a | b)*]{!p}"},
        {"C(a, p & q)", "!FP[union(a)*]{!PG{p, q}}"},
        {"pooled(p, a, b)", "!FP[a & b]{!p}"},
        {"<2; r>p", "atleast(3, r, p)"},
        {"@i p", "FP[square]{PG{nominal(i), p}}"},
        {"↓i. @i <r>i", "here i. FP[square]{PG{nominal(i), FP[r]{i}}}"},
    };
    check_conversions(*state, RICH_TABLE, EXAMPLES, LENGTH(EXAMPLES));
}

static void binders_capture_only_their_own(void **state) {
    static const example RICH[] = {
        {"E[X U q]", "mu X_2. BK{q, PG{X, FP[any]{X_2}}}"},
        {"nu X. E[X U q]", "nu X. mu X_2. BK{q, PG{X, FP[any]{X_2}}}"},
        {"p & mu X. X | \"X\"", "PG{p, mu X_2. BK{X_2, X}}"},
        {"nu X. X & mu X. X", "nu X. PG{X, mu X_2. X_2}"},
    };
    static const example UNBOUND[] = {
        {"mention(X, X)", "PG{X, X}"},
        {"mu X. mention(X, X)", "mu X. PG{X, X}"},
    };
    check_conversions(*state, RICH_TABLE, RICH, LENGTH(RICH));
    check_conversions(*state, "logic t extends mu\nmention(X: var, a) := PG{X, a}", UNBOUND,
                      LENGTH(UNBOUND));
}

static void errors_point_at_the_fault(void **state) {
    static const fault FAULTS[] = {
        {"", GMC_ERROR_INPUT, "1:1: expected a formula, found the end"},
        {"p &", GMC_ERROR_INPUT, "1:4: expected a formula, found the end\n  p &\n     ^"},
        {"(p & q", GMC_ERROR_INPUT, "1:7: expected ')'"},
        {"é q", GMC_ERROR_INPUT, "1:3: expected an operator or the end, found 'q'"},
        {"p &\r\n  $", GMC_ERROR_INPUT, "2:3: '$' is not a symbol of the logic rich"},
        {"<\"a>p", GMC_ERROR_INPUT, "1:2: this quote is never closed"},
        {"p \xff", GMC_ERROR_INPUT, "1:3: byte 0xff is not UTF-8"},
        {"nott(p)", GMC_ERROR_NAME, "did you mean 'not'?"},
        {"and(p)", GMC_ERROR_INPUT, "1:6: expected ',', found ')'; the rule is and(a, b)"},
        {"star(r)", GMC_ERROR_INPUT, "1:1: star(r: rel): rel gives a relation"},
        {"more(4294967296, r, p)", GMC_ERROR_INPUT, "1:6: expected a number below 2^32"},
        {"more(4294967295, r, p)", GMC_ERROR_LIMIT, "1:1: a sum is more than"},
        {"mu X. X | ~X | X", GMC_ERROR_INPUT, "1:12: the fixpoint's variable X occurs negatively"},
        {"mu X. ~(nu X. X) & [X?]p", GMC_ERROR_INPUT, "1:21: the fixpoint's variable X"},
        {"nu X. ~[!~X]X", GMC_ERROR_INPUT, "1:11: the fixpoint's variable X"},
    };
    check_faults(*state, RICH_TABLE, FAULTS, LENGTH(FAULTS));
}

static void printing_is_minimal(void **state) {
    static const example EXAMPLES[] = {
        {"((p ∧ q)) ∨ (¬s)", "p & q | ~s"},
        {"(p -> q) -> (s -> t)", "(p -> q) -> s -> t"},
        {"(p & q) & (s & t)", "p & q & (s & t)"},
        {"p & (mu X. (X | q))", "p & mu X. X | q"},
        {"(p & (mu X. X)) | q", "p & (mu X. X) | q"},
        {"box(star(choice(a, b)), E(p))", "[(a + b)*]E p"},
        {"EU(U(p, q), U(p, q))", "E[(p U q) U p U q]"},
        {"everybody(a, b, C(a, p))", "E{a,b} C({a}, p)"},
        {"<(~p)?>\"a b\"", "<~p?>\"a b\""},
    };
    gmc_logic *logic = logic_of(*state, RICH_TABLE);
    for (size_t i = 0; i < LENGTH(EXAMPLES); i++) {
        gmc_formula *formula = formula_of(logic, EXAMPLES[i].input);
        assert_formula_prints(formula, EXAMPLES[i].expected);
        assert_string_equal(gmc_formula_source(formula), EXAMPLES[i].input);
        gmc_formula_unref(formula);
    }
    gmc_logic_unref(logic);
}

static void building_and_walking(void **state) {
    gmc_context *ctx = *state;
    gmc_logic *km = logic_of(ctx, "km");
    gmc_logic *other = logic_of(ctx, "jm");
    gmc_formula *parts[2];
    gmc_formula *whole;
    assert_ok(ctx, gmc_formula_new_named(km, GMC_FORMULA_CONSTANT, "any", &parts[0]));
    assert_ok(ctx, gmc_formula_new_named(km, GMC_FORMULA_LETTER, "true", &parts[1]));
    assert_error(ctx, gmc_formula_new(km, "and", parts, 2, &whole), GMC_ERROR_INPUT,
                 "argument 1 of and(a, b) must be a formula");
    assert_error(ctx, gmc_formula_new(km, "not", parts, 2, &whole), GMC_ERROR_INPUT, "takes 1");
    assert_error(ctx, gmc_formula_new(km, "bux", parts, 2, &whole), GMC_ERROR_NAME, "'box'");
    assert_error(ctx, gmc_formula_new(other, "box", parts, 2, &whole), GMC_ERROR_MISUSE, "another");
    assert_error(ctx, gmc_formula_new(km, "box", NULL, 2, &whole), GMC_ERROR_MISUSE, "NULL");
    assert_error(ctx, gmc_formula_new_named(km, GMC_FORMULA_CONSTANT, "mu", &whole), GMC_ERROR_NAME,
                 "'mu' is not");
    assert_ok(ctx, gmc_formula_new(km, "box", parts, 2, &whole));
    gmc_logic_unref(km);
    gmc_logic_unref(other);
    gmc_formula_unref(parts[0]);
    gmc_formula_unref(parts[1]);

    assert_formula_prints(whole, "[any]\"true\"");
    assert_null(gmc_formula_source(whole));
    assert_int_equal(gmc_formula_get_kind(whole), GMC_FORMULA_RULE);
    assert_string_equal(gmc_formula_name(whole), "box");
    assert_int_equal(gmc_formula_operand_count(whole), 2);
    assert_error(ctx, gmc_formula_operand(whole, 2, parts), GMC_ERROR_MISUSE, "no operand");
    assert_ok(ctx, gmc_formula_operand(whole, 0, parts));
    assert_prints(converted(whole), "!FP[any]{!true}");
    assert_int_equal(gmc_formula_get_sort(parts[0]), GMC_SORT_RELATION);
    assert_prints(converted(parts[0]), "any");
}

static void relations_alone(void **state) {
    gmc_logic *pdl = logic_of(*state, "pdl");
    gmc_expr *relation;
    assert_ok(*state, gmc_logic_parse_relation(pdl, "a + p? ; b^", &relation));
    assert_prints(relation, "a | test(p) ; conv(b)");
    assert_error(*state, gmc_logic_parse_relation(pdl, "a +", &relation), GMC_ERROR_INPUT,
                 "1:4: expected a relation");
    gmc_logic_unref(pdl);
}

static void files_of_formulas(void **state) {
    gmc_context *ctx = *state;
    gmc_logic *km = logic_of(ctx, "km");
    folder files = {0};
    const char *path = folder_write(&files, "f.txt", "\xef\xbb\xbf\r\n# no\r\n p & q \r\n\t\r\n~é");
    gmc_formula_list *list;
    assert_ok(ctx, gmc_formula_list_load(km, path, &list));
    assert_int_equal(gmc_formula_list_count(list), 2);
    assert_string_equal(gmc_formula_source(gmc_formula_list_at(list, 0)), "p & q");
    assert_null(gmc_formula_list_at(list, 2));
    gmc_formula *kept = gmc_formula_ref(gmc_formula_list_at(list, 1));
    gmc_formula_list_unref(list);
    assert_prints(converted(kept), "!é");

    assert_error(ctx, gmc_formula_list_parse(km, "p\r\n\r\n  q &\r\n", "f", &list), GMC_ERROR_INPUT,
                 "f:3:6: expected a formula");
    assert_error(ctx, gmc_formula_list_parse(km, "# none\n", "f", &list), GMC_ERROR_INPUT,
                 "no formula");
    assert_error(ctx, gmc_formula_list_load(km, "no/such/file", &list), GMC_ERROR_IO, "no/such");
    assert_error(ctx, gmc_formula_parse_at(km, "\n)", "g", 7, &kept), GMC_ERROR_INPUT, "g:8:1:");
    folder_remove(&files);
    gmc_logic_unref(km);
}

static gmc_status check_keywords(gmc_formula *formula) {
    BEGIN_CALL_ON(formula);
    size_t count;
    const keyword_use *uses = formula_keywords(formula, &count);
    assert_int_equal(count, 2);
    assert_string_equal(uses[0].word, "others");
    assert_int_equal(uses[0].sort, GMC_SORT_RELATION);
    assert_string_equal(uses[1].word, "true");
    assert_int_equal(uses[1].offset, 8);
    error_record_message(ctx, GMC_ERROR_NAME, "absent");
    formula_blame_name(formula, expr_named(ctx, GMC_EXPR_LETTER, "r", 0));
    assert_int_equal(gmc_error_column(ctx), 43);
    return END_CALL();
}

static void keywords_that_could_be_names(void **state) {
    gmc_logic *km = logic_of(*state, "km");
    gmc_formula *formula = formula_of(km, "<others>true & <any();r>(false() | ⊤ | E (r))");
    assert_ok(*state, check_keywords(formula));
    gmc_formula_unref(formula);
    gmc_logic_unref(km);
}

static gmc_status check_parts(gmc_formula *formula, gmc_logic *other) {
    BEGIN_CALL_ON(formula);
    converter *c = converter_new(formula->logic);
    const formula_node *outer = formula->root;
    const formula_node *inner = outer->operands[1];
    const binding *in_outer = converter_scope_inside(c, outer, NULL);
    const binding *in_inner = converter_scope_inside(c, inner, in_outer);
    expr *whole = converter_convert(c, outer, NULL);
    assert_ptr_equal(whole, formula_convert(formula, formula->logic));
    assert_ptr_equal(converter_convert(c, inner->operands[1], in_inner),
                     whole->operands[1]->operands[1]);
    assert_ptr_equal(converter_convert(c, inner, in_outer), whole->operands[1]);
    assert_true(expr_is_closed(converter_convert(c, inner, NULL)));
    assert_prints(gmc_expr_ref(formula_convert(formula, other)), "nu X. mu Y. BK{X, Y}");
    return END_CALL();
}

static void parts_in_scope_and_other_logics(void **state) {
    gmc_logic *mu = logic_of(*state, "mu");
    gmc_logic *other = logic_of(*state, "logic t extends mu\nand(a, b) := or(a, b)");
    gmc_formula *formula = formula_of(mu, "nu X. mu Y. X & Y");
    assert_ok(*state, check_parts(formula, other));
    gmc_formula_unref(formula);
    gmc_logic_unref(mu);
    gmc_logic_unref(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(worked_results_of_the_sources),
        CONTEXT_TEST(precedence_and_names),
        CONTEXT_TEST(patterns_that_start_alike),
        CONTEXT_TEST(binders_capture_only_their_own),
        CONTEXT_TEST(errors_point_at_the_fault),
        CONTEXT_TEST(printing_is_minimal),
        CONTEXT_TEST(building_and_walking),
        CONTEXT_TEST(relations_alone),
        CONTEXT_TEST(files_of_formulas),
        CONTEXT_TEST(keywords_that_could_be_names),
        CONTEXT_TEST(parts_in_scope_and_other_logics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
