/* Eight threads with a context each and small stacks get the answers that one thread gets. */
#include "faults/scenario.h"

#include <pthread.h>

enum { THREADS = 8, STACK_SIZE = 256 * 1024, MAX_SCENARIOS = 32 };

static run expected[MAX_SCENARIOS];

static void play_alone(const scenario *s, run *r) {
    *r = (run){0};
    gmc_context_new(&r->ctx);
    play(s, r);
    gmc_context_unref(r->ctx);
}

typedef struct worker {
    pthread_t thread;
    size_t first, agreed;
    run run;
} worker;

static void *work(void *argument) {
    worker *w = argument;
    for (size_t i = 0; i < 3 * SCENARIO_COUNT; i++) {
        size_t index = (w->first + i) % SCENARIO_COUNT;
        play_alone(&SCENARIOS[index], &w->run);
        w->agreed += !w->run.problem[0] && strcmp(w->run.answers, expected[index].answers) == 0;
    }
    return NULL;
}

static void contexts_do_not_disturb_each_other(void **) {
    assert_true(SCENARIO_COUNT <= MAX_SCENARIOS);
    for (size_t i = 0; i < SCENARIO_COUNT; i++) {
        play_alone(&SCENARIOS[i], &expected[i]);
        assert_string_equal(expected[i].problem, "");
    }
    static worker workers[THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].first = i * 2;
        assert_int_equal(pthread_create(&workers[i].thread, &attributes, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].agreed, 3 * SCENARIO_COUNT);
    pthread_attr_destroy(&attributes);
}

/* A product of two 32-bit words, whose BDD no machine can hold. */
static const char ENDLESS[] = "MODULE main VAR a : unsigned word[32]; b : unsigned word[32];\n"
                              "INVARSPEC a * b != 0ud32_123456789\n";

typedef struct long_check {
    gmc_model *model;
    pthread_barrier_t started;
    bool has_started;
    gmc_status status;
} long_check;

static bool announce_start(void *user, const char *, uint64_t, uint64_t) {
    long_check *c = user;
    if (!c->has_started)
        pthread_barrier_wait(&c->started);
    c->has_started = true;
    return true;
}

static void *check_endlessly(void *argument) {
    long_check *c = argument;
    gmc_result *result;
    c->status = gmc_spec_check(c->model, 0, &result);
    return NULL;
}

static void a_long_check_shares_buddy_and_can_be_interrupted(void **state) {
    gmc_context *ctx = *state;
    long_check c = {0};
    assert_ok(ctx, gmc_model_parse(ctx, ENDLESS, strlen(ENDLESS), NULL, "smv", &c.model));
    assert_ok(ctx, gmc_context_set_progress(ctx, announce_start, &c, NULL));
    pthread_barrier_init(&c.started, NULL, 2);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, check_endlessly, &c), 0);
    pthread_barrier_wait(&c.started);

    static run meanwhile;
    const scenario *s = SCENARIOS;
    while (strcmp(s->name, "bdd_engine") != 0)
        s++;
    play_alone(s, &meanwhile);
    gmc_context_interrupt(ctx);
    pthread_join(thread, NULL);
    assert_string_equal(meanwhile.problem, "");
    assert_int_equal(c.status, GMC_ERROR_INTERRUPTED);
    pthread_barrier_destroy(&c.started);
    gmc_model_unref(c.model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contexts_do_not_disturb_each_other),
        CONTEXT_TEST(a_long_check_shares_buddy_and_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
