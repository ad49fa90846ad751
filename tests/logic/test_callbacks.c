/* Rules as callbacks, mixed with tables, and every way in which building with them can fail. */
#include "helpers.h"

typedef struct host {
    int calls, releases;
    gmc_status verdict;
    const char *answer;
} host;

static void release(void *user) {
    ((host *)user)->releases++;
}

/* The dual of `dia`, by the rules of whichever logic is in use. */
static gmc_status box(void *user, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                      gmc_expr **result) {
    ((host *)user)->calls++;
    gmc_expr *negated = NULL;
    gmc_expr *possible = NULL;
    gmc_status status = gmc_logic_apply(logic, "not", arguments + 1, 1, &negated);
    if (status == GMC_OK)
        status =
            gmc_logic_apply(logic, "dia", (gmc_expr *[]){arguments[0], negated}, count, &possible);
    if (status == GMC_OK)
        status = gmc_logic_apply(logic, "not", &possible, 1, result);
    gmc_expr_unref(negated);
    gmc_expr_unref(possible);
    return status;
}

static gmc_status scripted(void *user, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                           gmc_expr **result) {
    const host *h = user;
    gmc_context *ctx = gmc_logic_context(logic);
    if (h->verdict == GMC_ERROR_CALLBACK)
        return gmc_error_set(ctx, "not today");
    if (h->verdict != GMC_OK || !h->answer)
        return h->verdict;
    if (strcmp(h->answer, "stray") == 0)
        return gmc_expr_new_named(gmc_logic_context(logic), GMC_EXPR_VARIABLE, "X", result);
    if (strcmp(h->answer, "itself") == 0)
        return gmc_logic_apply(logic, "f", arguments, count, result);
    return gmc_expr_parse_with(ctx, h->answer, (const char *[]){"a"}, arguments, count, result);
}

static gmc_status build(gmc_context *ctx, host *h, gmc_logic **logic) {
    gmc_logic *prop = NULL;
    gmc_logic_builder *b = NULL;
    gmc_status s = gmc_logic_builder_new(ctx, "mixed", &b);
    gmc_status added = gmc_logic_builder_add_rule(b, "box(r: rel, a)", box, h, release);
    s = s ? s : added;
    s = s ? s : gmc_logic_builder_add_notation(b, "box", "[ _ ] _", -1, false);
    s = s ? s : gmc_logic_load(ctx, "prop", &prop);
    s = s ? s : gmc_logic_builder_extend(b, prop);
    s = s ? s
          : gmc_logic_builder_add_table(b,
                                        "dia(r: rel, a) := FP[r]{a}\n"
                                        "twice(a) := PG{box(any, a), box(any, a)}\n"
                                        "require \"T\" (p: letter): box(any, p) <= p",
                                        "inline");
    s = s ? s : gmc_logic_builder_finish(b, logic);
    gmc_logic_builder_unref(b);
    gmc_logic_unref(prop);
    return s;
}

static void callbacks_and_tables_call_each_other(void **state) {
    gmc_context *ctx = *state;
    host h = {0};
    gmc_logic *mixed = NULL;
    assert_ok(ctx, build(ctx, &h, &mixed));
    assert_converts(mixed, "twice(p)", "PG{!FP[any]{!p}, !FP[any]{!p}}");
    assert_int_equal(h.calls, 1);
    gmc_text *text;
    assert_error(ctx, gmc_logic_text(mixed, &text), GMC_ERROR_UNSUPPORTED, "callback");

    gmc_logic_builder *b;
    gmc_logic *child;
    assert_ok(ctx, gmc_logic_builder_new(ctx, NULL, &b));
    assert_ok(ctx, gmc_logic_builder_extend(b, mixed));
    assert_ok(ctx, gmc_logic_builder_add_table(b, "logic c extends mixed\nnot(a) := BK{!a}", NULL));
    assert_ok(ctx, gmc_logic_builder_finish(b, &child));
    assert_error(ctx, gmc_logic_builder_extend(b, child), GMC_ERROR_MISUSE, "has made its logic");
    gmc_logic_builder_unref(b);
    gmc_logic_unref(mixed);
    assert_converts(child, "[r]p", "BK{!FP[r]{BK{!p}}}");
    assert_int_equal(h.releases, 0);
    gmc_logic_unref(child);
    assert_int_equal(h.releases, 1);
}

static void a_failing_callback_gives_its_status(void **state) {
    static const struct {
        gmc_status verdict;
        fault fault;
    } CASES[] = {
        {GMC_ERROR_CALLBACK, {NULL, GMC_ERROR_CALLBACK, "1:2: not today"}},
        {GMC_ERROR_IO, {NULL, GMC_ERROR_IO, "the callback of the rule 'f' failed"}},
        {GMC_OK, {NULL, GMC_ERROR_MISUSE, "gave no expression"}},
        {GMC_OK, {"test(a)", GMC_ERROR_CALLBACK, "must give a set of states"}},
        {GMC_OK, {"stray", GMC_ERROR_CALLBACK, "does not bind its variable X"}},
        {GMC_OK, {"PG{a", GMC_ERROR_INPUT, "1:5: expected '}'"}},
        {GMC_OK, {"itself", GMC_ERROR_LIMIT, "does the rule 'f' call itself?"}},
        {GMC_OK, {"PG{a}", GMC_OK, NULL}},
    };
    gmc_context *ctx = *state;
    host h = {0};
    gmc_logic_builder *b;
    gmc_logic *logic;
    assert_ok(ctx, gmc_logic_builder_new(ctx, "t", &b));
    assert_error(ctx, gmc_logic_builder_add_rule(b, "f(a", scripted, &h, release), GMC_ERROR_INPUT,
                 "1:4: expected ',' or ')'");
    assert_int_equal(h.releases, 1);
    assert_ok(ctx, gmc_logic_builder_add_rule(b, "f(a)", scripted, &h, NULL));
    assert_ok(ctx, gmc_logic_builder_finish(b, &logic));
    gmc_logic_builder_unref(b);
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        h = (host){.verdict = CASES[i].verdict, .answer = CASES[i].fault.input};
        assert_error(ctx, parse_and_convert(logic, "(f(p))"), CASES[i].fault.status,
                     CASES[i].fault.report);
    }
    gmc_logic_unref(logic);
}

static void a_built_logic_has_a_table(void **state) {
    gmc_context *ctx = *state;
    gmc_logic_builder *b;
    assert_error(ctx, gmc_logic_builder_new(ctx, "a b", &b), GMC_ERROR_INPUT, "a logic's name");
    gmc_logic *parent = logic_of(ctx, RICH_TABLE);
    gmc_logic *logic;
    assert_ok(ctx, gmc_logic_builder_new(ctx, "my-logic", &b));
    assert_ok(ctx, gmc_logic_builder_extend(b, parent));
    assert_ok(ctx, gmc_logic_builder_add_table(b, "  f(a, b) :=\n    at(p, b)\n  letter p", NULL));
    assert_ok(ctx, gmc_logic_builder_add_notation(b, "f", "_ \\ _", 45, true));
    assert_ok(ctx, gmc_logic_builder_finish(b, &logic));
    gmc_text *text;
    assert_ok(ctx, gmc_logic_text(logic, &text));
    check_conversions(ctx, gmc_text_data(text),
                      &(example){"q \\ q \\ q", "FP[square]{PG{nominal(p), "
                                                "FP[square]{PG{nominal(p), q}}}}"},
                      1);
    gmc_text_unref(text);
    gmc_logic_builder_unref(b);
    gmc_logic_unref(logic);
    gmc_logic_unref(parent);
}

typedef struct heap {
    long blocks, until_failure;
} heap;

static void *failing_allocator(void *user, void *block, size_t size) {
    heap *h = user;
    if (size == 0) {
        h->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (h->until_failure-- == 0)
        return NULL;
    h->blocks += !block;
    return realloc(block, size);
}

static gmc_status build_and_use(gmc_context *ctx) {
    host h = {0};
    gmc_logic *logic = NULL;
    gmc_status status = build(ctx, &h, &logic);
    if (status == GMC_OK)
        status = parse_and_convert(logic, "twice([r](p <-> q))");
    gmc_logic_unref(logic);
    assert_int_equal(h.releases, 1);
    return status;
}

static void any_allocation_may_fail(void **) {
    gmc_status status = GMC_ERROR_MEMORY;
    for (long n = 0; status != GMC_OK; n++) {
        heap h = {.until_failure = -1};
        gmc_context *ctx;
        assert_int_equal(gmc_context_new_with_allocator(failing_allocator, &h, NULL, &ctx), GMC_OK);
        h.until_failure = n;
        status = build_and_use(ctx);
        assert_int_equal(status, h.until_failure < 0 ? GMC_ERROR_MEMORY : GMC_OK);
        h.until_failure = -1;
        assert_ok(ctx, build_and_use(ctx));
        gmc_context_unref(ctx);
        assert_int_equal(h.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(callbacks_and_tables_call_each_other),
        CONTEXT_TEST(a_failing_callback_gives_its_status),
        CONTEXT_TEST(a_built_logic_has_a_table),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
