/* Random sequences of calls, on whatever handles are about: NULL, of another context, of another
 * model. Callbacks fail, release handles and call back in. Handles go in any order. */
#include "faults/releasers.h"
#include "support/support.h"

typedef enum kind {
    CONTEXT,
    LOGIC,
    FORMULA,
    EXPR,
    MODEL,
    SET,
    RESULT,
    ITERATOR,
    TEXT,
    BUILDER,
    SYMBOLIC,
    EXPLANATION,
    SEARCH,
    KIND_COUNT
} kind;

static void (*const RELEASERS[KIND_COUNT])(void *) = {
    release_gmc_context, release_gmc_logic,         release_gmc_formula,  release_gmc_expr,
    release_gmc_model,   release_gmc_set,           release_gmc_result,   release_gmc_iterator,
    release_gmc_text,    release_gmc_model_builder, release_gmc_symbolic, release_gmc_explanation,
    release_gmc_search,
};

enum { SLOTS = 3, MAX_DEPTH = 2, CALL_COUNT = 52 };

typedef struct bench {
    uint64_t seed;
    void *handles[KIND_COUNT][SLOTS];
    gmc_term terms[SLOTS];
    size_t live_blocks, live_callbacks;
    size_t successes[CALL_COUNT];
    int depth;
} bench;

static uint32_t roll(bench *b, uint32_t bound) {
    return random_below(&b->seed, bound);
}

static void *any(bench *b, kind k) {
    return roll(b, 16) ? b->handles[k][roll(b, SLOTS)] : NULL;
}

#define ONE_OF(b, ...)                                                                             \
    ((const char *[]){__VA_ARGS__}[roll(b, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static void keep(bench *b, kind k, void *handle) {
    void **slot = &b->handles[k][roll(b, SLOTS)];
    void *old = *slot;
    *slot = handle;
    RELEASERS[k](old);
}

static void *allocate(void *user, void *block, size_t size) {
    bench *b = user;
    if (size == 0) {
        b->live_blocks--;
        free(block);
        return NULL;
    }
    b->live_blocks += !block;
    return realloc(block, size);
}

static void call_something(bench *b);

static void meddle(bench *b) {
    if (b->depth == MAX_DEPTH)
        return;
    b->depth++;
    call_something(b);
    b->depth--;
}

static bool on_progress(void *user, const char *, uint64_t, uint64_t) {
    meddle(user);
    return roll(user, 8);
}

static gmc_status on_rule(void *user, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                          gmc_expr **result) {
    bench *b = user;
    meddle(b);
    switch (roll(b, 6)) {
    case 0: return gmc_error_set(gmc_logic_context(logic), "the rule gave up");
    case 1: *result = gmc_expr_ref(any(b, EXPR)); return GMC_OK;
    default: return gmc_logic_apply(logic, "not", arguments, count, result);
    }
}

static void on_destroy(void *user) {
    ((bench *)user)->live_callbacks--;
}

static gmc_status logic_with_callback(bench *b, gmc_logic **logic) {
    gmc_logic_builder *builder;
    gmc_logic_builder_new(any(b, CONTEXT), "odd", &builder);
    gmc_logic_builder_extend(builder, any(b, LOGIC));
    b->live_callbacks++;
    gmc_logic_builder_add_rule(builder,
                               ONE_OF(b, "possibly(a)", "possibly(a)", "not(a)", "possibly(", NULL),
                               on_rule, b, on_destroy);
    gmc_status status = gmc_logic_builder_finish(builder, logic);
    gmc_logic_builder_unref(builder);
    return status;
}

static gmc_status some_model(bench *b, gmc_model **model) {
    const char *text = ONE_OF(
        b,
        "{\"states\": 3, \"letters\": {\"p\": [1]}, \"relations\": {\"r\": [[0, 1], [1, 1], [2, "
        "0]]}}",
        "MODULE main VAR p : boolean; n : 0..2; ASSIGN next(p) := !p; CTLSPEC AG p LTLSPEC F p",
        "{\"states\": []}");
    return gmc_model_parse(any(b, CONTEXT), text, strlen(text), NULL,
                           text[0] == '{' ? "json" : "smv", model);
}

static gmc_status build_symbolically(bench *b) {
    gmc_term *term = &b->terms[roll(b, SLOTS)];
    gmc_symbolic *builder = any(b, SYMBOLIC);
    switch (roll(b, 5)) {
    case 0:
        return gmc_symbolic_add_boolean(builder, ONE_OF(b, "p", "q", NULL),
                                        (gmc_variable_role)roll(b, 4), term);
    case 1:
        return gmc_symbolic_add_range(builder, ONE_OF(b, "n", "m"), GMC_VARIABLE_STATE, roll(b, 3),
                                      roll(b, 4), term);
    case 2:
        return gmc_term_apply(builder, (gmc_term_op)roll(b, 37), b->terms, roll(b, SLOTS + 1),
                              term);
    case 3: return gmc_symbolic_add_letter(builder, "p", *term);
    default: return gmc_symbolic_add_alternative(builder, "r", *term, b->terms, roll(b, 2));
    }
}

/* Gives the kind of handle that it left in `made`, if any. */
static gmc_status call_maker(bench *b, uint32_t call, kind *k, void *made) {
    const char *formula =
        ONE_OF(b, "<>p", "p -> <><>p", "[r]p & E ~p", "p | ~p", "AG p", "<>", NULL);
    const char *name = ONE_OF(b, "0", "2", "p = TRUE", "nobody", NULL);
    void *operands[] = {any(b, EXPR), any(b, EXPR), any(b, FORMULA), any(b, FORMULA)};
    switch (call) {
    case 0:
        *k = LOGIC;
        return gmc_logic_load(any(b, CONTEXT), ONE_OF(b, "km", "km", "ctl", "jm", "none", NULL),
                              made);
    case 1: *k = LOGIC; return logic_with_callback(b, made);
    case 2:
    case 3: *k = FORMULA; return gmc_formula_parse(any(b, LOGIC), formula, made);
    case 4:
        *k = FORMULA;
        return gmc_formula_new(any(b, LOGIC), ONE_OF(b, "and", "dia", "not", NULL),
                               (gmc_formula **)operands + 2, roll(b, 3), made);
    case 5: *k = FORMULA; return gmc_formula_operand(any(b, FORMULA), roll(b, 3), made);
    case 6: *k = EXPR; return gmc_formula_convert(any(b, FORMULA), made);
    case 7:
        *k = EXPR;
        return gmc_expr_new(any(b, CONTEXT), (gmc_expr_kind)roll(b, roll(b, 2) ? 12 : 100),
                            (gmc_expr **)operands, roll(b, 3), made);
    case 8:
        *k = EXPR;
        return gmc_expr_new_named(any(b, CONTEXT), (gmc_expr_kind)(roll(b, 2) * 32 + roll(b, 2)),
                                  ONE_OF(b, "p", "r", "", NULL), made);
    case 9: *k = EXPR; return gmc_expr_simplify(any(b, EXPR), made);
    case 10: *k = MODEL; return some_model(b, made);
    case 11: *k = MODEL; return gmc_model_builder_finish(any(b, BUILDER), made);
    case 12: *k = MODEL; return gmc_symbolic_finish(any(b, SYMBOLIC), made);
    case 13: *k = MODEL; return gmc_model_enumerate(any(b, MODEL), made);
    case 14: *k = SET; return gmc_evaluate(any(b, MODEL), any(b, FORMULA), made);
    case 15: *k = SET; return gmc_evaluate_expr(any(b, MODEL), any(b, EXPR), made);
    case 16: *k = SET; return gmc_set_new_named(any(b, MODEL), &name, roll(b, 2), made);
    case 17: *k = SET; return gmc_set_union(any(b, SET), any(b, SET), made);
    case 18: *k = SET; return gmc_set_complement(any(b, SET), made);
    case 19: *k = SET; return gmc_set_reach(any(b, SET), any(b, EXPR), made);
    case 20: *k = SET; return gmc_result_states(any(b, RESULT), made);
    case 21:
    case 22:
        *k = RESULT;
        return gmc_check(any(b, MODEL), any(b, FORMULA), roll(b, 3) ? NULL : any(b, SET), made);
    case 23: *k = RESULT; return gmc_spec_check(any(b, MODEL), roll(b, 3), made);
    case 24: *k = ITERATOR; return gmc_iterator_new(any(b, SET), made);
    case 25: *k = TEXT; return gmc_formula_print(any(b, FORMULA), made);
    case 26: *k = TEXT; return gmc_expr_print(any(b, EXPR), made);
    case 27: *k = TEXT; return gmc_model_to_json(any(b, MODEL), made);
    case 28: *k = TEXT; return gmc_set_count(any(b, SET), made);
    case 29: *k = BUILDER; return gmc_model_builder_new(any(b, CONTEXT), made);
    case 30: *k = SYMBOLIC; return gmc_symbolic_new(any(b, CONTEXT), made);
    case 31:
        *k = EXPLANATION;
        return gmc_explain(any(b, MODEL), any(b, FORMULA), roll(b, 3) ? NULL : any(b, SET),
                           (gmc_detail)roll(b, 2), made);
    case 32:
        *k = TEXT;
        return gmc_explanation_print(any(b, EXPLANATION), roll(b, 4), roll(b, 9), made);
    case 33: *k = TEXT; return gmc_draw_explanation(any(b, EXPLANATION), roll(b, 9), made);
    case 34:
        *k = TEXT;
        return gmc_draw_model(any(b, MODEL), any(b, SET), any(b, SET), roll(b, 9), made);
    case 35: *k = TEXT; return gmc_draw_expr(any(b, EXPR), made);
    case 36: *k = TEXT; return gmc_draw_set_bdd(any(b, SET), made);
    case 37: *k = SEARCH; return gmc_valid(any(b, MODEL), any(b, FORMULA), made);
    case 38: *k = SEARCH; return gmc_refute(any(b, FORMULA), (int32_t)roll(b, 3), 0, made);
    default: *k = SEARCH; return gmc_compare(any(b, FORMULA), any(b, FORMULA), 2, 0, made);
    }
}

enum { MAKER_COUNT = 40 };

static gmc_status call_changer(bench *b, uint32_t call) {
    const char *name;
    uint32_t pair[] = {roll(b, 3), roll(b, 3)};
    switch (call) {
    case 0:
        return gmc_context_set_option(any(b, CONTEXT), "engine",
                                      ONE_OF(b, "auto", "bdd", "explicit", "local"));
    case 1:
        return gmc_context_set_option(any(b, CONTEXT), "poll-interval",
                                      ONE_OF(b, "40", "400", NULL));
    case 2:
        b->live_callbacks++;
        return gmc_context_set_progress(any(b, CONTEXT), roll(b, 2) ? on_progress : NULL, b,
                                        on_destroy);
    case 3: return gmc_iterator_next(any(b, ITERATOR), &name);
    case 4: return gmc_model_builder_add_states(any(b, BUILDER), NULL, roll(b, 4));
    case 5:
        return gmc_model_builder_add_pairs(any(b, BUILDER), ONE_OF(b, "r", "le", NULL),
                                           roll(b, 9) ? pair : NULL, 1);
    case 6: return gmc_model_builder_add_letter(any(b, BUILDER), "p", pair, roll(b, 3));
    case 7:
    case 8: return build_symbolically(b);
    case 9: return gmc_explanation_open(any(b, EXPLANATION), roll(b, 4), roll(b, 9));
    case 10: return gmc_check_conditions(any(b, MODEL), any(b, LOGIC));
    default: keep(b, (kind)(1 + roll(b, KIND_COUNT - 1)), NULL); return GMC_OK;
    }
}

static void call_something(bench *b) {
    uint32_t call = roll(b, CALL_COUNT);
    kind k = KIND_COUNT;
    void *made = b; /* a call that fails must clear it */
    gmc_status status =
        call < MAKER_COUNT ? call_maker(b, call, &k, &made) : call_changer(b, call - MAKER_COUNT);
    assert_in_range(status, GMC_OK, GMC_ERROR_INTERRUPTED);
    b->successes[call] += status == GMC_OK;
    if (k == KIND_COUNT)
        return;
    assert_int_equal(made != NULL, status == GMC_OK);
    if (made)
        keep(b, k, made);
}

static void run_sequence(bench *b) {
    gmc_context *contexts[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(gmc_context_new_with_allocator(allocate, b, NULL, &contexts[i]), GMC_OK);
        assert_ok(contexts[i], gmc_context_set_option(contexts[i], "progress-interval", "0"));
    }
    b->handles[CONTEXT][0] = contexts[0];
    b->handles[CONTEXT][1] = gmc_context_ref(contexts[0]);
    b->handles[CONTEXT][2] =
        roll(b, 2) ? gmc_context_ref(contexts[1]) : gmc_context_ref(contexts[0]);
    gmc_context_unref(contexts[1]);
    for (int i = 0; i < 1000; i++)
        call_something(b);
    for (uint32_t left = KIND_COUNT * SLOTS, first = roll(b, left); left > 0; left--) {
        uint32_t slot = (first + left * 7) % (KIND_COUNT * SLOTS);
        RELEASERS[slot / SLOTS](b->handles[slot / SLOTS][slot % SLOTS]);
        b->handles[slot / SLOTS][slot % SLOTS] = NULL;
    }
    assert_int_equal(b->live_blocks, 0);
    assert_int_equal(b->live_callbacks, 0);
}

static void any_sequence_of_calls_is_safe(void **) {
    static bench b;
    for (uint64_t seed = 0; seed < 200 * (uint64_t)test_rounds(); seed++) {
        b.seed = seed << 32;
        run_sequence(&b);
    }
    for (size_t call = 0; call < CALL_COUNT; call++)
        if (!b.successes[call])
            fail_msg("call %zu never succeeded", call);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_sequence_of_calls_is_safe)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
