/* Deep input on a small stack, the limits that a host sets, and memory over many checks. */
#include "base/memory.h"
#include "support/checking.h"

#include <pthread.h>

/* `count` times `before`, then `middle`, then as many times `after`. */
static char *nest(const char *before, const char *middle, const char *after, size_t count) {
    char *text = malloc(count * (strlen(before) + strlen(after)) + strlen(middle) + 1);
    assert_non_null(text);
    char *end = text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, before);
    end = stpcpy(end, middle);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, after);
    return text;
}

typedef struct deep_check {
    gmc_model *model;
    gmc_logic *logic;
    char *text;
    gmc_status status;
    uint64_t size;
} deep_check;

static void *check_deeply(void *argument) {
    deep_check *c = argument;
    gmc_formula *formula = NULL;
    gmc_set *states = NULL;
    c->status = gmc_formula_parse(c->logic, c->text, &formula);
    if (c->status == GMC_OK)
        c->status = gmc_evaluate(c->model, formula, &states);
    if (c->status == GMC_OK)
        c->status = gmc_set_size(states, &c->size);
    gmc_set_unref(states);
    gmc_formula_unref(formula);
    return NULL;
}

static gmc_status on_small_stack(deep_check *c) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, (size_t)256 * 1024), 0);
    assert_int_equal(pthread_create(&thread, &attributes, check_deeply, c), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return c->status;
}

static void deep_formulas_run_on_a_small_stack(void **state) {
    static const struct {
        const char *before, *middle, *after;
        uint64_t size;
    } SHAPES[] = {
        {"<>", "p", "", 1},   {"p & (~p | <>(", "p", "))", 0}, {"<(", "p", ")?>true", 1},
        {"<r*>", "p", "", 3}, {"mu X. <>X | ", "p", "", 3},    {"", "p", " | [r ; r]false", 1},
    };
    gmc_context *ctx = *state;
    deep_check c = {
        .model = json_model(
            ctx,
            "{'states': 3, 'letters': {'p': [1]}, 'relations': {'r': [[0, 1], [1, 2], [2, 0]]}}")};
    assert_ok(ctx, gmc_logic_load(ctx, "mu", &c.logic));
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        c.text = nest(SHAPES[i].before, SHAPES[i].middle, SHAPES[i].after,
                      (ADDRESS_SANITIZER ? 10000 : 100000) / (i == 1 ? 4 : 1));
        FOR_EACH_ENGINE (ctx) {
            assert_ok(ctx, on_small_stack(&c));
            assert_int_equal(c.size, SHAPES[i].size);
        }
        free(c.text);
    }
    c.text = nest("(", "p", ")", 1000000);
    assert_error(ctx, on_small_stack(&c), GMC_ERROR_LIMIT, "250000");
    free(c.text);
    gmc_logic_unref(c.logic);
    gmc_model_unref(c.model);
}

static gmc_status use_much_stack(void *user, gmc_logic *logic, gmc_expr *const *arguments,
                                 size_t count, gmc_expr **result) {
    volatile char frame[2 << 20];
    for (size_t i = sizeof frame; i > 0; i -= 4096)
        frame[i - 1] = 0;
    ++*(size_t *)user;
    return gmc_logic_apply(logic, "not", arguments, count, result);
}

static void a_callback_has_room_at_any_depth(void **state) {
    enum { CALLS = 200 };
    gmc_context *ctx = *state;
    gmc_logic_builder *builder;
    size_t calls = 0;
    char *level = nest("~~", "deep(", "", 50);
    deep_check c = {example_model(ctx, "four-states"), NULL, nest(level, "true", ")", CALLS), 0, 0};
    assert_ok(ctx, gmc_logic_builder_new(ctx, NULL, &builder));
    assert_ok(ctx, gmc_logic_builder_add_table(builder, "logic t extends prop", NULL));
    assert_ok(ctx, gmc_logic_builder_add_rule(builder, "deep(a)", use_much_stack, &calls, NULL));
    assert_ok(ctx, gmc_logic_builder_finish(builder, &c.logic));
    check_deeply(&c);
    assert_ok(ctx, c.status);
    assert_int_equal(calls, CALLS);
    assert_int_equal(c.size, 4);
    free(c.text);
    free(level);
    gmc_logic_builder_unref(builder);
    gmc_logic_unref(c.logic);
    gmc_model_unref(c.model);
}

static void a_refused_formula_gives_its_memory_back(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model = json_model(
        ctx, "{'states': 2, 'letters': {'p': [1]}, 'relations': {'r': {'classes': [[0, 1]]}}}");
    char *text = nest("[?!<r>p]", "K{r}p", "", 40);
    gmc_formula *formula = formula_in(ctx, "pal", text);
    gmc_result *result;
    assert_error(ctx, gmc_check(model, formula, NULL, &result), GMC_ERROR_LIMIT, "submodels");
    assert_in_range(gmc_context_memory(ctx), 1, 6 << 20);
    assert_ok(ctx, gmc_context_set_option(ctx, "max-memory", "16M"));
    assert_error(ctx, gmc_check(model, formula, NULL, &result), GMC_ERROR_MEMORY, "limit");
    assert_in_range(gmc_context_memory(ctx), 1, 6 << 20);
    free(text);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void relations_that_double_are_refused(void **state) {
    gmc_model *model = json_model(*state, "{'states': 2, 'letters': {'p': [1], 'q': [0]}, "
                                          "'relations': {'le': {'classes': [[0, 1]]}}}");
    char *text = nest("[up p][up <>q]", "B q", "", 20);
    gmc_formula *formula = formula_in(*state, "plausibility", text);
    gmc_result *result;
    assert_error(*state, gmc_check(model, formula, NULL, &result), GMC_ERROR_LIMIT, "unfold");
    free(text);
    gmc_formula_unref(formula);
    gmc_model_unref(model);
}

static void ltl_does_not_list_a_huge_closure(void **state) {
    enum { STATES = 20000 };
    gmc_model_builder *builder;
    gmc_model *model;
    uint32_t members[STATES];
    for (uint32_t x = 0; x < STATES; x++)
        members[x] = x;
    assert_ok(*state, gmc_model_builder_new(*state, &builder));
    assert_ok(*state, gmc_model_builder_add_states(builder, NULL, STATES));
    assert_ok(*state, gmc_model_builder_add_letter(builder, "p", members, 1));
    assert_ok(*state, gmc_model_builder_add_classes(builder, "r", members, &(uint32_t){STATES}, 1));
    assert_ok(*state, gmc_model_builder_finish(builder, &model));
    gmc_formula *formula = formula_in(*state, "ltl", "G(p -> Y p)");
    gmc_result *result;
    assert_error(*state, gmc_check(model, formula, NULL, &result), GMC_ERROR_LIMIT, "pairs");
    gmc_formula_unref(formula);
    gmc_model_unref(model);
    gmc_model_builder_unref(builder);
}

static const char PRODUCTS[] = "MODULE main VAR a : unsigned word[7]; b : unsigned word[7];\n"
                               "INVARSPEC (a + b) * (a + b) = a * a + 0ud7_2 * a * b + b * b\n"
                               "INVARSPEC a * b != 0ud7_77\n";

/* Raises the limit until the checks pass. Below that they stop cleanly, and never answer wrongly.
 */
static void sweep_limit(gmc_context *ctx, const char *option, size_t start, gmc_status refusal) {
    size_t refusals = 0;
    gmc_model *model;
    assert_ok(ctx, gmc_model_parse(ctx, PRODUCTS, strlen(PRODUCTS), NULL, "smv", &model));
    for (size_t limit = start, passed = 0; passed < 2; limit += 1 + limit / 8) {
        char value[24];
        (void)snprintf(value, sizeof value, "%zu", limit);
        assert_ok(ctx, gmc_context_set_option(ctx, option, value));
        gmc_result *result;
        gmc_status status = gmc_spec_check(model, passed, &result);
        if (status == GMC_OK)
            assert_int_equal(gmc_result_holds(result), passed++ == 0);
        else
            assert_error(ctx, status, refusal, "limit");
        refusals += status != GMC_OK;
        gmc_result_unref(result);
    }
    assert_true(refusals > 5);
    gmc_model_unref(model);
}

static void the_node_limit_stops_cleanly(void **state) {
    sweep_limit(*state, "max-nodes", 1, GMC_ERROR_LIMIT);
}

static void the_memory_limit_stops_cleanly(void **state) {
    sweep_limit(*state, "max-memory", 1000, GMC_ERROR_MEMORY);
}

static void a_timeout_or_an_interruption_stops_one_call(void **state) {
    gmc_context *ctx = *state;
    gmc_model *model;
    gmc_result *result;
    assert_ok(ctx, gmc_model_parse(ctx, PRODUCTS, strlen(PRODUCTS), NULL, "smv", &model));
    assert_ok(ctx, gmc_context_set_option(ctx, "poll-interval", "10"));
    assert_ok(ctx, gmc_context_set_option(ctx, "timeout", "0.000000001"));
    assert_error(ctx, gmc_spec_check(model, 0, &result), GMC_ERROR_TIMEOUT, "time limit");
    assert_ok(ctx, gmc_context_set_option(ctx, "timeout", NULL));
    gmc_context_interrupt(ctx);
    assert_error(ctx, gmc_spec_check(model, 0, &result), GMC_ERROR_INTERRUPTED, "interrupted");
    assert_ok(ctx, gmc_spec_check(model, 0, &result));
    assert_true(gmc_result_holds(result));
    gmc_result_unref(result);
    gmc_model_unref(model);
}

/* Each formula is new, with names of its own, so nothing can be kept for its sake. */
static void assert_flat(gmc_model *model, const char *logic_name, const char *format,
                        size_t checks) {
    gmc_context *ctx = gmc_model_context(model);
    gmc_logic *logic;
    assert_ok(ctx, gmc_logic_load(ctx, logic_name, &logic));
    size_t peaks[2] = {0};
    for (size_t i = 0; i < checks; i++) {
        char text[128];
        gmc_formula *formula;
        gmc_result *result;
        (void)snprintf(text, sizeof text, format, i, i);
        assert_ok(ctx, gmc_formula_parse(logic, text, &formula));
        assert_ok(ctx, gmc_check(model, formula, NULL, &result));
        gmc_result_unref(result);
        gmc_formula_unref(formula);
        size_t *peak = &peaks[i >= checks / 2];
        if (gmc_context_memory(ctx) > *peak)
            *peak = gmc_context_memory(ctx);
    }
    assert_in_range(peaks[1], 1, peaks[0] + peaks[0] / 4);
    gmc_logic_unref(logic);
    gmc_model_unref(model);
}

static void many_checks_leave_memory_flat(void **state) {
    gmc_context *ctx = *state;
    size_t scale = ADDRESS_SANITIZER ? 1 : 10;
    assert_flat(example_model(ctx, "four-states"), "mu", "mu X%zu. p | <r>X%zu",
                ADDRESS_SANITIZER ? 10000 : 1000000);
    assert_ok(ctx, gmc_context_set_option(ctx, "engine", "bdd"));
    assert_flat(example_model(ctx, "four-states"), "mu", "mu X%zu. p | <r>X%zu", 5000 * scale);
    gmc_model *model;
    const char *counter = "MODULE main VAR n : 0..9; ASSIGN next(n) := (n + 1) mod 10;";
    assert_ok(ctx, gmc_model_parse(ctx, counter, strlen(counter), NULL, "smv", &model));
    assert_flat(model, "mu", "mu X%zu. \"n = 3\" | <>X%zu", 5000 * scale);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(deep_formulas_run_on_a_small_stack),
        CONTEXT_TEST(a_callback_has_room_at_any_depth),
        CONTEXT_TEST(a_refused_formula_gives_its_memory_back),
        CONTEXT_TEST(relations_that_double_are_refused),
        CONTEXT_TEST(ltl_does_not_list_a_huge_closure),
        CONTEXT_TEST(the_node_limit_stops_cleanly),
        CONTEXT_TEST(the_memory_limit_stops_cleanly),
        CONTEXT_TEST(a_timeout_or_an_interruption_stops_one_call),
        CONTEXT_TEST(many_checks_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
