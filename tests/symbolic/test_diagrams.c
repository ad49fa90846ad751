/* Operations on decision diagrams against truth tables, through collections and reorderings. */
#include "support/support.h"

#include "base/call.h"
#include "bdd/moves.h"

enum { VARIABLES = 10, ROWS = 1 << VARIABLES, KEPT = 24 };

typedef struct function {
    uint32_t slot;
    bool table[ROWS];
} function;

static void assert_table(manager *m, const function *f) {
    for (unsigned row = 0; row < ROWS; row++) {
        dd at = *dd_slot(m, f->slot);
        while (at > DD_TRUE)
            at = (row >> dd_top_variable(m, at) & 1 ? dd_high : dd_low)(m, at);
        assert_int_equal(at, f->table[row]);
    }
}

enum { AND, OR, DIFF, XOR, ITE, EXISTS, RESTRICT, SIMPLIFY, LITERAL, KIND_COUNT };

static bool row_value(int kind, const function *const *in, int variable, unsigned row) {
    bool f = in[0]->table[row], g = in[1]->table[row];
    unsigned bit = 1U << variable;
    switch (kind) {
    case OR: return f || g;
    case DIFF: return f && !g;
    case XOR: return f != g;
    case ITE: return f ? g : in[2]->table[row];
    case EXISTS: return (f && g) || (in[0]->table[row ^ bit] && in[1]->table[row ^ bit]);
    case RESTRICT: return in[0]->table[row | bit];
    case LITERAL: return f != !(row & bit);
    default: return f && g;
    }
}

static dd operate(manager *m, int kind, const function *const *in, int variable) {
    dd f = *dd_slot(m, in[0]->slot), g = *dd_slot(m, in[1]->slot), x = dd_variable(m, variable);
    switch (kind) {
    case AND: return dd_and(m, f, g);
    case OR: return dd_or(m, f, g);
    case DIFF: return dd_diff(m, f, g);
    case XOR: return dd_xor(m, f, g);
    case ITE: return dd_ite(m, f, g, *dd_slot(m, in[2]->slot));
    case EXISTS: return dd_and_exists(m, f, g, x);
    case RESTRICT: return dd_restrict(m, f, x);
    case SIMPLIFY: return dd_and(m, dd_simplify(m, f, g), g);
    default: return dd_iff(m, f, x);
    }
}

static gmc_status random_operations(gmc_context *ctx, uint64_t seed, uint32_t *reorderings) {
    BEGIN_CALL(ctx);
    manager *m = manager_new(scratch(ctx), VARIABLES);
    function *kept = NEW_ARRAY(scratch(ctx), function, KEPT);
    dd_enable_reordering(m, (uint32_t[]){0, 0, 1, 2, 3, 3, 3, 4, 5, 6});
    dd_allow_reordering(m, true);
    for (int i = 0; i < KEPT; i++)
        kept[i].slot = dd_slot_new(m, DD_FALSE);
    for (int round = 0; round < 1500; round++) {
        const function *in[3];
        for (int i = 0; i < 3; i++)
            in[i] = &kept[random_below(&seed, KEPT)];
        int kind = (int)random_below(&seed, KIND_COUNT), at = (int)random_below(&seed, VARIABLES);
        function *out = &kept[random_below(&seed, KEPT)], made = {.slot = out->slot};
        for (unsigned row = 0; row < ROWS; row++)
            made.table[row] = row_value(kind, in, at, row);
        dd result = operate(m, kind, in, at);
        *dd_slot(m, out->slot) = result;
        *out = made;
        dd_release(m, 0, DD_FALSE);
        if (round % 8 == 0)
            assert_table(m, &kept[random_below(&seed, KEPT)]);
    }
    assert_int_equal(dd_level(m, 1), dd_level(m, 0) + 1);
    assert_int_equal(dd_level(m, 6), dd_level(m, 4) + 2);
    *reorderings += dd_order_version(m);
    return END_CALL();
}

static void operations_agree_with_truth_tables(void **state) {
    uint32_t reorderings = 0;
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "5000"));
    assert_ok(*state, gmc_context_set_option(*state, "reorder-threshold", "1"));
    for (uint64_t seed = 0; seed < 20; seed++)
        assert_ok(*state, random_operations(*state, seed, &reorderings));
    assert_true(reorderings >= 20);
}

/* Two words are equal; with one word above the other, that takes 2^width nodes. */
static dd equal_words(manager *m, int width) {
    dd all = DD_TRUE;
    size_t mark = dd_mark(m);
    for (int i = 0; i < width; i++) {
        dd same = dd_iff(m, dd_variable(m, i), dd_variable(m, width + i));
        all = dd_release(m, mark, dd_and(m, all, same));
    }
    return all;
}

static gmc_status sift_a_bad_order(gmc_context *ctx) {
    enum { WIDTH = 40 };
    BEGIN_CALL(ctx);
    manager *m = manager_new(scratch(ctx), 2 * WIDTH);
    uint32_t blocks[2 * WIDTH];
    for (uint32_t i = 0; i < 2 * WIDTH; i++)
        blocks[i] = i;
    dd_renaming *renaming = dd_renaming_new(m, (int[]){0}, (int[]){WIDTH + 1}, 1);
    assert_int_equal(dd_rename(m, dd_variable(m, 0), renaming), dd_variable(m, WIDTH + 1));
    dd_enable_reordering(m, blocks);
    dd_allow_reordering(m, true);
    assert_in_range(dd_size(m, equal_words(m, WIDTH)), 3 * WIDTH, 100000);
    assert_int_equal(dd_rename(m, dd_variable(m, 0), renaming), dd_variable(m, WIDTH + 1));
    return END_CALL();
}

static void sifting_rescues_a_bad_order(void **state) {
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "1000000"));
    assert_ok(*state, sift_a_bad_order(*state));
}

/* BuDDy's reference counts stick at 1,023, which would keep these nodes for ever. */
static gmc_status share_and_drop(gmc_context *ctx) {
    BEGIN_CALL(ctx);
    manager *m = manager_new(scratch(ctx), 200);
    for (int width = 0; width < 60; width++) {
        dd f = DD_TRUE;
        for (int i = 0; i < 8; i++)
            f = dd_and(m, f, dd_iff(m, dd_variable(m, width + i), dd_variable(m, 100 + width + i)));
        for (int i = 0; i < 2000; i++)
            dd_root(m, f);
        assert_int_equal(dd_size(m, dd_not(m, f)), 3 * 256 - 3);
        dd_release(m, 0, DD_FALSE);
    }
    return END_CALL();
}

static void a_much_shared_diagram_is_freed(void **state) {
    assert_ok(*state, gmc_context_set_option(*state, "max-nodes", "6000"));
    assert_ok(*state, share_and_drop(*state));
}

static gmc_status give_up_and_go_on(gmc_context *ctx) {
    BEGIN_CALL(ctx);
    manager *m = manager_new(scratch(ctx), 28);
    dd halves[2] = {DD_TRUE, DD_TRUE};
    for (int i = 0; i < 14; i++)
        halves[i % 2] =
            dd_and(m, halves[i % 2], dd_iff(m, dd_variable(m, i), dd_variable(m, 14 + i)));
    assert_int_equal(dd_and_before(m, halves[0], halves[1], dd_work_done(m) + 1), DD_UNKNOWN);
    assert_int_equal(dd_and(m, halves[0], halves[1]), equal_words(m, 14));
    return END_CALL();
}

static void an_operation_that_gives_up_spoils_nothing(void **state) {
    assert_ok(*state, give_up_and_go_on(*state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(operations_agree_with_truth_tables),
        CONTEXT_TEST(sifting_rescues_a_bad_order),
        CONTEXT_TEST(a_much_shared_diagram_is_freed),
        CONTEXT_TEST(an_operation_that_gives_up_spoils_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
