/* The public builder: names of states, exact counts, errors and limits. */
#include "shorthand.h"

static gmc_set *all_states(gmc_context *ctx, gmc_model *model) {
    gmc_set *all;
    assert_ok(ctx, gmc_set_new_all(model, &all));
    return all;
}

static gmc_model *one_of_each(gmc_context *ctx) {
    bench b = open_bench(ctx);
    gmc_term values[] = {symbol(b, "idle"), number(b, 5), symbol(b, "idle"), number(b, -2)}, mode;
    boolean(b, "up", GMC_VARIABLE_STATE);
    range(b, "x", GMC_VARIABLE_STATE, -3, 2);
    range(b, "one", GMC_VARIABLE_PARAMETER, 7, 7);
    boolean(b, "coin", GMC_VARIABLE_INPUT);
    assert_ok(
        ctx, gmc_symbolic_add_enumeration(b.builder, "mode", GMC_VARIABLE_STATE, values, 4, &mode));
    word(b, "w", 2, true);
    return finish(b);
}

static void each_state_is_named_once_and_found_by_its_name(void **state) {
    gmc_model *model = one_of_each(*state);
    gmc_set *all = all_states(*state, model), *named;
    gmc_iterator *iterator;
    const char *name;
    int count = 0;
    assert_ok(*state, gmc_iterator_new(all, &iterator));
    for (; gmc_iterator_next(iterator, &name) == GMC_OK && name; count++) {
        if (!count)
            assert_string_equal(name, "up = FALSE, x = 0, one = 7, mode = -2, w = 0sd2_0");
        assert_ok(*state, gmc_set_new_named(model, &name, 1, &named));
        assert_count(*state, named, "1");
    }
    assert_int_equal(count, 2 * 6 * 3 * 4);
    assert_ok(*state, gmc_set_new_named(model, (const char *[]){" w=0sb2_10 ,up=true"}, 1, &named));
    assert_count(*state, named, "18");
    assert_count(*state, where(*state, model, "up"), "72");
    gmc_iterator_unref(iterator);
    gmc_set_unref(all);
    gmc_model_unref(model);
}

static void a_wrong_name_says_what_is_wrong(void **state) {
    static const char *const CASES[][2] = {
        {"x = 3", "not a value"},  {"mode = busy", "not a value"},
        {"w = 2", "not a value"},  {"w = 0ud2_1", "not a value"},
        {"mood = 5", "'mode'"},    {"coin = TRUE", "input"},
        {"x = 1, x = 2", "twice"}, {"x", "named as in"}};
    gmc_model *model = one_of_each(*state);
    gmc_set *named;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_error(*state, gmc_set_new_named(model, CASES[i], 1, &named), GMC_ERROR_NAME,
                     CASES[i][1]);
    gmc_model_unref(model);
}

/* BuDDy's own count is a double, and wrong past about 1,024 variables. */
static void counts_are_exact_among_many_variables(void **state) {
    bench b = open_bench(*state);
    gmc_term wide = word(b, "wide", 1100, false), x = range(b, "x", GMC_VARIABLE_STATE, 1, 6), zero;
    assert_ok(*state, gmc_term_word(b.builder, 1100, false, 0, &zero));
    assert_ok(*state, gmc_symbolic_add_letter(b.builder, "zero", OP(b, EQUAL, wide, zero)));
    gmc_term high = OP(b, SHIFT_RIGHT, wide, number(b, 100));
    gmc_term small = OP(b, AND, OP(b, EQUAL, high, zero), OP(b, EQUAL, x, number(b, 1)));
    assert_ok(*state, gmc_symbolic_add_letter(b.builder, "small", small));
    gmc_model *model = finish(b);
    assert_count(*state, where(*state, model, "zero"), "6");
    assert_count(*state, where(*state, model, "small"), "1267650600228229401496703205376");
    gmc_model_unref(model);
}

static void wide_variables_that_meet_are_interleaved(void **state) {
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "20000"));
    bench b = open_bench(*state);
    gmc_term x = word(b, "x", 48, false), y = word(b, "y", 48, false), z = word(b, "z", 48, false);
    assert_ok(*state, gmc_symbolic_add_domain(b.builder, OP(b, EQUAL, z, OP(b, ADD, x, y))));
    assert_ok(*state, gmc_symbolic_add_domain(b.builder, OP(b, LESS, x, y)));
    gmc_model *model = finish(b);
    assert_count(*state, all_states(*state, model), "39614081257132028059283619840");
    gmc_model_unref(model);
}

static void ranges_may_reach_the_limit_of_integers(void **state) {
    const int64_t most = INT64_C(1) << 62;
    bench b = open_bench(*state);
    gmc_term x = range(b, "x", GMC_VARIABLE_STATE, -most, most), t;
    assert_error(*state, gmc_term_apply(b.builder, GMC_TERM_ADD, (gmc_term[]){x, x}, 2, &t),
                 GMC_ERROR_LIMIT, "2^62");
    assert_error(*state, gmc_term_integer(b.builder, INT64_MIN, &t), GMC_ERROR_LIMIT, "2^62");
    assert_ok(*state, gmc_symbolic_add_letter(b.builder, "p", OP(b, LESS, x, number(b, 3 - most))));
    gmc_model *model = finish(b);
    assert_count(*state, all_states(*state, model), "9223372036854775809");
    assert_count(*state, where(*state, model, "p"), "3");
    gmc_model_unref(model);
}

static void mistakes_are_refused_and_leave_the_builder_usable(void **state) {
    gmc_context *ctx = *state;
    bench b = open_bench(ctx), other = open_bench(ctx);
    gmc_symbolic *s = b.builder;
    gmc_term x = range(b, "x", GMC_VARIABLE_STATE, 0, 3), i = boolean(b, "i", GMC_VARIABLE_INPUT);
    gmc_term next = OP(b, NEXT, x), w = word(b, "w", 2, false), t;
    assert_error(ctx, gmc_symbolic_add_boolean(s, "x", 0, &t), GMC_ERROR_NAME, "two variables");
    assert_error(ctx, gmc_symbolic_add_boolean(s, "a=b", 0, &t), GMC_ERROR_INPUT, "'='");
    assert_error(ctx, gmc_symbolic_add_boolean(s, "y", 9, &t), GMC_ERROR_MISUSE, "role");
    assert_error(ctx, gmc_symbolic_add_range(s, "y", 0, 2, 1, &t), GMC_ERROR_INPUT, "empty");
    assert_error(ctx, gmc_symbolic_add_word(s, "y", 0, 5000, 0, &t), GMC_ERROR_LIMIT, "4096");
    assert_error(ctx, gmc_symbolic_add_enumeration(s, "y", 0, &x, 1, &t), GMC_ERROR_INPUT, "lists");
    assert_error(ctx, gmc_term_apply(s, GMC_TERM_NOT, &x, 1, &t), GMC_ERROR_INPUT, "an integer");
    assert_error(ctx, gmc_term_apply(s, GMC_TERM_IF, &x, 1, &t), GMC_ERROR_INPUT, "1 operand");
    assert_error(ctx, gmc_term_apply(s, 99, &x, 1, &t), GMC_ERROR_MISUSE, "no operation");
    assert_error(ctx, gmc_term_apply(s, GMC_TERM_NEXT, &next, 1, &t), GMC_ERROR_INPUT, "no next");
    assert_error(ctx, gmc_term_apply(s, GMC_TERM_ADD, (gmc_term[]){x, w}, 2, &t), GMC_ERROR_INPUT,
                 "unsigned word of 2 bits");
    assert_error(ctx, gmc_symbolic_add_initial(s, i), GMC_ERROR_INPUT, "an input");
    assert_error(ctx, gmc_symbolic_add_constraint(s, "r", x), GMC_ERROR_INPUT, "a Boolean");
    assert_error(ctx, gmc_symbolic_add_observer(s, "r", &next, 1), GMC_ERROR_INPUT, "variable");
    assert_error(ctx, gmc_symbolic_add_domain(s, number(other, 1)), GMC_ERROR_MISUSE, "builder's");
    assert_error(ctx, gmc_symbolic_add_domain(s, 0), GMC_ERROR_MISUSE, "builder's");
    assert_ok(ctx, gmc_term_apply(s, GMC_TERM_TO_BOOLEAN, &x, 1, &x));
    assert_ok(ctx, gmc_symbolic_add_domain(s, x));
    gmc_model *model = finish((bench){ctx, gmc_symbolic_ref(s)});
    assert_error(ctx, gmc_symbolic_add_domain(s, x), GMC_ERROR_MISUSE, "has given");
    assert_int_equal(gmc_model_relation_count(model), 0);
    assert_count(ctx, all_states(ctx, model), "12");
    gmc_model_unref(model);
    gmc_symbolic_unref(s);
    gmc_symbolic_unref(other.builder);
}

static void a_model_needs_an_initial_state(void **state) {
    bench b = open_bench(*state);
    gmc_term x = range(b, "x", GMC_VARIABLE_STATE, 0, 2);
    gmc_model *model;
    assert_ok(*state, gmc_symbolic_add_domain(b.builder, OP(b, NOT_EQUAL, x, number(b, 2))));
    assert_ok(*state, gmc_symbolic_add_initial(b.builder, OP(b, GREATER, x, number(b, 1))));
    assert_error(*state, gmc_symbolic_finish(b.builder, &model), GMC_ERROR_INPUT, "no initial");
    gmc_symbolic_unref(b.builder);
}

static void a_model_without_variables_has_one_state(void **state) {
    bench b = open_bench(*state);
    assert_ok(*state, gmc_symbolic_add_constraint(b.builder, "r", apply(b, GMC_TERM_AND, NULL, 0)));
    assert_ok(*state, gmc_symbolic_keep_reachable(b.builder));
    gmc_model *model = finish(b);
    assert_count(*state, where(*state, model, "<r>true"), "1");
    gmc_model_unref(model);
}

static void terms_may_nest_deeply(void **state) {
    bench b = open_bench(*state);
    gmc_term bits[3] = {boolean(b, "a", 0), boolean(b, "b", 0), boolean(b, "c", 0)};
    gmc_term deep = bits[0], choice = symbol(b, "on"), off = symbol(b, "off");
    for (int i = 0; i < 100000; i++) {
        deep = OP(b, XOR, deep, bits[1 + i % 2]);
        choice = OP(b, IF, bits[i % 2], choice, off);
    }
    gmc_term is_off = OP(b, EQUAL, OP(b, NEXT, choice), off);
    assert_ok(*state, gmc_symbolic_add_letter(b.builder, "p", deep));
    assert_ok(*state, gmc_symbolic_add_constraint(b.builder, "r", OP(b, NOT, is_off)));
    gmc_model *model = finish(b);
    assert_count(*state, where(*state, model, "(p <-> a) & [r](a & b) & <r>true"), "8");
    gmc_model_unref(model);
}

static gmc_model *counter(gmc_context *ctx, int64_t size) {
    bench b = open_bench(ctx);
    gmc_term x = range(b, "x", GMC_VARIABLE_STATE, 0, size - 1);
    gmc_term up = OP(b, EQUAL, OP(b, NEXT, x), OP(b, ADD, x, number(b, 1)));
    assert_ok(ctx, gmc_symbolic_add_constraint(b.builder, "up", up));
    assert_ok(ctx, gmc_symbolic_add_initial(b.builder, OP(b, EQUAL, x, number(b, 0))));
    return finish(b);
}

static void a_small_model_can_be_listed_and_a_large_one_is_refused(void **state) {
    gmc_model *model = counter(*state, 5), *listed;
    assert_ok(*state, gmc_model_enumerate(model, &listed));
    gmc_model_unref(model);
    assert_int_equal(gmc_model_state_count(listed), 5);
    assert_int_equal(gmc_model_edge_count(listed), 4);
    gmc_set *last = where(*state, listed, "[up]false");
    bool is_there;
    assert_ok(*state, gmc_set_contains(last, "x = 4", &is_there));
    assert_true(is_there);
    gmc_set_unref(last);
    gmc_model_unref(listed);
    model = counter(*state, 1000001);
    assert_error(*state, gmc_model_enumerate(model, &listed), GMC_ERROR_LIMIT, "too many");
    gmc_model_unref(model);
}

/* Tokens go round a ring of counters. */
static void a_saturation_that_is_paused_finds_each_state(void **state) {
    enum { PLACES = 9, TOKENS = 30 };
    assert_ok(*state, gmc_context_set_option(*state, "race-after", "1"));
    bench b = open_bench(*state);
    gmc_term places[PLACES], one = number(b, 1);
    for (int i = 0; i < PLACES; i++) {
        places[i] = range(b, (char[]){(char)('a' + i), 0}, GMC_VARIABLE_STATE, 0, TOKENS);
        gmc_term start = OP(b, EQUAL, places[i], number(b, i ? 0 : TOKENS));
        assert_ok(*state, gmc_symbolic_add_initial(b.builder, start));
    }
    for (int i = 0; i < PLACES; i++) {
        gmc_term pair[] = {places[i], places[(i + 4) % PLACES]};
        gmc_term gives = OP(b, EQUAL, OP(b, NEXT, pair[0]), OP(b, SUBTRACT, pair[0], one));
        gmc_term takes = OP(b, EQUAL, OP(b, NEXT, pair[1]), OP(b, ADD, pair[1], one));
        assert_ok(*state,
                  gmc_symbolic_add_alternative(b.builder, "r", OP(b, AND, gives, takes), pair, 2));
    }
    assert_ok(*state, gmc_symbolic_keep_reachable(b.builder));
    gmc_model *model = finish(b);
    assert_count(*state, all_states(*state, model), "48903492"); /* 38 choose 8 */
    gmc_model_unref(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(each_state_is_named_once_and_found_by_its_name),
        CONTEXT_TEST(a_wrong_name_says_what_is_wrong),
        CONTEXT_TEST(counts_are_exact_among_many_variables),
        CONTEXT_TEST(wide_variables_that_meet_are_interleaved),
        CONTEXT_TEST(ranges_may_reach_the_limit_of_integers),
        CONTEXT_TEST(mistakes_are_refused_and_leave_the_builder_usable),
        CONTEXT_TEST(a_model_needs_an_initial_state),
        CONTEXT_TEST(a_model_without_variables_has_one_state),
        CONTEXT_TEST(terms_may_nest_deeply),
        CONTEXT_TEST(a_saturation_that_is_paused_finds_each_state),
        CONTEXT_TEST(a_small_model_can_be_listed_and_a_large_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
