/* The SMV language: scoping, types, operators, and inputs at scale. */
#include "verdicts.h"

static void modules_are_instantiated(void **state) {
    static const smv_case CASES[] = {
        {"MODULE main VAR a : cell(b, TRUE); b : cell(a, FALSE); SPEC AG a.bit != b.bit\n"
         "MODULE cell(other, start) VAR bit : boolean;\n"
         "ASSIGN init(bit) := start; next(bit) := other.bit; SPEC bit",
         "TFT", 2},
        {"MODULE leaf DEFINE twice := 2 * given;\n"
         "MODULE giver(to) DEFINE to.given := 21;\n"
         "MODULE main VAR g : giver(l); l : leaf; SPEC l.twice = 42 SPEC twice = 42 IN l",
         "TT", 1},
        {"MODULE child(parent) DEFINE seen := parent.n;\n"
         "MODULE main DEFINE n := 7; VAR c : child(self); SPEC c.seen = self.n",
         "T", 1},
        {"MODULE base VAR x : 0..top; MODULE main DEFINE top := 4; ISA base INVARSPEC x <= 4", "T",
         5},
        {"MODULE bit VAR on : boolean; ASSIGN init(on) := TRUE; next(on) := on;\n"
         "MODULE main VAR row : array 1..3 of bit; i : 1..3; SPEC AG row[i].on & row[2].on",
         "T", 3},
        {"MODULE size DEFINE n := 2; MODULE main VAR x : -c.n..c.n + 1; c : size;", "", 6},
        {"MODULE sum(a) DEFINE all := a[0] + a[1];\n"
         "MODULE main DEFINE t := [[1, 2], [3, 4]]; VAR s : sum(t[1]); i : 0..1;\n"
         "SPEC s.all = 7 SPEC NAME diagonal := t[i][i] = 1 + 3 * i",
         "TT", 2},
        {"MODULE main VAR café-2 : {prêt, 酷}; ASSIGN next(café-2) := 酷; SPEC AX café-2 != prêt",
         "T", 2},
        {"MODULE main CONSTANTS red; VAR \"a b\" : boolean; x[2].y : {red, 3};\n"
         "SPEC x[2].y in {3, red}",
         "T", 4},
    };
    assert_cases(*state, CASES);
}

static void sections_constrain_the_model(void **state) {
    static const smv_case CASES[] = {
        {"MODULE main FROZENVAR k : 1..3; VAR n : 0..3;\n"
         "ASSIGN init(n) := 0; next(n) := n < k ? n + 1 : n; SPEC AF n = k",
         "T", 9},
        {"MODULE main IVAR up : boolean; VAR n : 0..2; INIT n = 0\n"
         "TRANS next(n) = (up ? min(n + 1, 2) : n) SPEC EG n = 0 LTLSPEC G (up -> X n > 0)\n"
         "INVARSPEC next(n) >= n INVARSPEC up -> next(n) > n",
         "TTTF", 3},
        {"MODULE main VAR a : 0..3; b : 0..4; ASSIGN b := a + 1; INVAR a != 2 SPEC AG b != 3", "T",
         3},
        {"MODULE inc(n) ASSIGN next(n) := (n + 1) mod 3;\n"
         "MODULE main VAR n : 0..2; p : process inc(n); q : process inc(n); INIT n = 0\n"
         "SPEC EX n = 0 SPEC EX n = 2 LTLSPEC G (running & n = 1 -> X n = 1)",
         "TFT", 3},
        {"MODULE main VAR n : 0..9; ASSIGN init(n) := 0; next(n) := n < 8 ? {n + 1, n + 2} : 0;\n"
         "COMPUTE MIN[n = 0, n >= 8] COMPUTE MAX[n = 0, n >= 8] COMPUTE MAX[n = 0, n = 9]\n"
         "COMPUTE MAX[n = 0, FALSE] COMPUTE MIN[n = 0, FALSE] COMPUTE MAX[n = 3, n > 2]",
         "<4><8><infinity><undefined><infinity><0>", 10},
    };
    assert_cases(*state, CASES);
}

static void constant_expressions_have_their_values(void **state) {
    static const char *const TRUTHS[] = {
        "-7 / 2 = -3 & -7 mod 2 = -1 & 7 mod -2 = 1",
        "1 + 2 * 3 = 7 & 10 - 3 - 2 = 5",
        "FALSE -> FALSE -> FALSE",
        "!(TRUE | TRUE xor TRUE) & (TRUE | FALSE & FALSE)",
        "(FALSE ? 1 : TRUE ? 2 : 3) = 2",
        "2 in 1 union 2 & {1, 2} in 0..3 & !({1, 4} in 0..3)",
        "count(TRUE, FALSE, TRUE) = max(abs(-2), min(1, 5))",
        "0ud8_200 + 0ud8_100 = 0h_2c & -0sd8_128 = 0sh_80",
        "!0b_1 :: 0b_1 = 0b_01 & 0b_1011[2:1] = 0b_01",
        "swconst(-8, 8) >> 1 = swconst(-4, 8) & uwconst(1, 4) << 3 = 0b_1000",
        "extend(0sb_10, 2) = 0sb_1110 & resize(0sb_1001, 2) = 0sb_11 & sizeof(0o_77) = 6",
        "0ud80_1208925819614629174706175 = !0h80_0",
        "toint(0sb_11) = -1 & bool(word1(TRUE)) & unsigned(0sb_11) = 0b_11",
        "case FALSE : 1 / 0; TRUE : 1; esac = 1",
    };
    for (size_t i = 0; i < sizeof TRUTHS / sizeof *TRUTHS; i++) {
        char text[256];
        snprintf(text, sizeof text, "MODULE main INVARSPEC %s", TRUTHS[i]);
        assert_case(*state, (smv_case){text, "T", 1});
    }
}

static void specifications_keep_their_text(void **state) {
    gmc_model *model = smv_model(*state, "MODULE m VAR v : 0..1; LTLSPEC G v < 2;\r\n"
                                         "MODULE main /-- a\r\ncomment --/ VAR a : m;\r\n"
                                         "SPEC AG (a.v = 0 -- why\r\n\t| EX a.v = 1)");
    assert_int_equal(gmc_spec_count(model), 2);
    assert_string_equal(gmc_spec_kind(model, 0), "ltl");
    assert_string_equal(gmc_spec_text(model, 0), "G v < 2 IN a");
    assert_string_equal(gmc_spec_text(model, 1), "AG (a.v = 0 | EX a.v = 1)");
    assert_null(gmc_spec_text(model, 2));
    gmc_formula *formula;
    gmc_text *printed;
    assert_ok(*state, gmc_spec_formula(model, 1, &formula));
    assert_ok(*state, gmc_formula_print(formula, &printed));
    assert_string_equal(gmc_text_data(printed), "AG (\"a.v = 0\" | EX \"a.v = 1\")");
    gmc_result *result;
    assert_error(*state, gmc_spec_check(model, 2, &result), GMC_ERROR_MISUSE, "has 2");
    gmc_text_unref(printed);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void faults_are_reported_where_they_are(void **state) {
    static const struct {
        const char *text;
        gmc_status status;
        size_t column;
        const char *message;
    } CASES[] = {
        {"VAR y : boolean z : boolean;", GMC_ERROR_INPUT, 17, "expected ';'"},
        {"VAR X : boolean;", GMC_ERROR_INPUT, 5, "reserved word"},
        {"INIT (b &", GMC_ERROR_INPUT, 10, "ends too early"},
        {"/-- open", GMC_ERROR_INPUT, 1, "never closed"},
        {"INIT b∧b", GMC_ERROR_INPUT, 7, "not a letter"},
        {"PSLSPEC always b", GMC_ERROR_UNSUPPORTED, 1, "PSL"},
        {"#include \"x\"", GMC_ERROR_UNSUPPORTED, 1, "preprocessor"},
        {"VAR k : integer;", GMC_ERROR_UNSUPPORTED, 9, "infinite type"},
        {"INIT colur = red", GMC_ERROR_NAME, 6, "did you mean 'colour'"},
        {"INIT n-1 = 0", GMC_ERROR_NAME, 6, "'-' is part of a name"},
        {"DEFINE unused := nothing;", GMC_ERROR_NAME, 18, "'nothing' is not declared"},
        {"VAR red : boolean; INIT red", GMC_ERROR_NAME, 25, "ambiguous"},
        {"VAR b : boolean;", GMC_ERROR_INPUT, 5, "declared twice"},
        {"VAR m : main;", GMC_ERROR_INPUT, 9, "contains itself"},
        {"VAR m : two(1); MODULE two(x, y)", GMC_ERROR_INPUT, 9, "has 2 parameters"},
        {"DEFINE d := !e; e := b & d;", GMC_ERROR_INPUT, 13, "in terms of itself"},
        {"DEFINE d := e; e := d;", GMC_ERROR_INPUT, 13, "in terms of itself"},
        {"INIT n", GMC_ERROR_INPUT, 6, "expected a Boolean"},
        {"ASSIGN init(b) := 1;", GMC_ERROR_INPUT, 19, "TRUE and FALSE"},
        {"ASSIGN next(n) := n + 1;", GMC_ERROR_INPUT, 19, "outside its type when n = 3"},
        {"ASSIGN n := 0; init(n) := 0;", GMC_ERROR_INPUT, 16, "assigned twice"},
        {"ASSIGN next(i) := b;", GMC_ERROR_INPUT, 13, "cannot be assigned"},
        {"ASSIGN b := n = 0; next(n) := toint(next(b));", GMC_ERROR_INPUT, 31, "circular"},
        {"ASSIGN init(b) := n = 0; init(n) := toint(b);", GMC_ERROR_INPUT, 19, "circular"},
        {"INIT case n < 3 : b; esac", GMC_ERROR_INPUT, 6, "holds when n = 3"},
        {"INIT b & 6 / n > 1", GMC_ERROR_INPUT, 14, "divisor is zero when"},
        {"INIT a[n]", GMC_ERROR_INPUT, 8, "outside the array when n = 3"},
        {"INIT next(b)", GMC_ERROR_INPUT, 6, "next() cannot be used in INIT"},
        {"TRANS next(next(b))", GMC_ERROR_INPUT, 12, "inside next()"},
        {"DEFINE d := !i; SPEC AG d", GMC_ERROR_INPUT, 25, "depends on an input"},
        {"SPEC AG F b", GMC_ERROR_INPUT, 9, "an LTL operator"},
        {"INVARSPEC AG b", GMC_ERROR_INPUT, 11, "temporal operator"},
        {"SPEC EBF 3..1 b", GMC_ERROR_INPUT, 13, "at least 3"},
        {"INIT 0ud2_4 = 0ud2_0", GMC_ERROR_INPUT, 6, "does not fit"},
        {"VAR w : word[5000];", GMC_ERROR_LIMIT, 14, "4096 bits"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "MODULE main IVAR i : boolean; VAR b : boolean; n : 0..3;\n"
                 "colour : {red, blue}; a : array 0..2 of boolean;\n%s",
                 CASES[i].text);
        gmc_model *model;
        assert_error(*state, parse_smv(*state, text, &model), CASES[i].status, CASES[i].message);
        if (gmc_error_line(*state) != 3 || gmc_error_column(*state) != CASES[i].column)
            fail_msg("%s", gmc_error_report(*state));
    }
}

/* `opening` and `closing` are formats of the level's number and the next one. */
static char *nest(const char *start, const char *opening, const char *middle, const char *closing,
                  int depth) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "MODULE main VAR x : boolean; ASSIGN init(x) := TRUE; next(x) := x; %s", start);
    for (int i = 0; i < depth; i++)
        fprintf(out, opening, i, i + 1);
    fprintf(out, middle, depth);
    for (int i = 0; i < depth; i++)
        fputs(closing, out);
    fclose(out);
    return text;
}

static void deep_and_long_inputs_are_read(void **state) {
    char *texts[] = {
        nest("SPEC ", "!(x & ", "x", ")", 100000),
        nest("SPEC ", "x -> ", "x", "", 20000),
        nest("SPEC ", "x & ", "x", "", 100000),
        nest("SPEC ", "AX ", "x", "", 2000),
        nest("LTLSPEC ", "X ", "x", "", 2000),
        nest("SPEC d0 DEFINE ", "d%d := x & d%d;\n", "d%d := x;", "", 10000),
        nest("SPEC d0 DEFINE ", "d%d := d%d;\n", "d%d := x;", "", 10000),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_case(*state, (smv_case){texts[i], "T", 1});
        free(texts[i]);
    }
}

static void inputs_past_a_limit_are_refused(void **state) {
    char *texts[] = {
        nest("INIT ", "!", "x", "", 300000),
        nest("INIT ", "(", "x", ")", 1600000),
        nest("SPEC ", "EX ", "x", "", 300000),
        nest("VAR a : array 0..1999 of array 0..1999 of boolean;", "", "", "", 0),
        nest("VAR a : array 0..9999 of boolean; i : 0..9999;", "INVAR a[i]\n", "", "", 40),
        nest("VAR a : array 0..4000000000000 of boolean;", "", "", "", 0),
        nest(
            "VAR m : m0;",
            "MODULE m%1$d VAR a_long_name_counts_for_more : m%2$d; and_so_does_this_one : m%2$d;\n",
            "MODULE m%d", "", 40),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        gmc_model *model;
        assert_error(*state, parse_smv(*state, texts[i], &model), GMC_ERROR_LIMIT, "test.smv:");
        free(texts[i]);
    }
    gmc_model *model;
    assert_error(*state,
                 parse_smv(*state, "MODULE main VAR a : word[2000]; INIT a * a = a", &model),
                 GMC_ERROR_LIMIT, "gates are needed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(modules_are_instantiated),
        CONTEXT_TEST(sections_constrain_the_model),
        CONTEXT_TEST(constant_expressions_have_their_values),
        CONTEXT_TEST(specifications_keep_their_text),
        CONTEXT_TEST(faults_are_reported_where_they_are),
        CONTEXT_TEST(deep_and_long_inputs_are_read),
        CONTEXT_TEST(inputs_past_a_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
