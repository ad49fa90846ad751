#include "support/support.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 2000 };

static void release_text(void *text) {
    gmc_text_unref(text);
}

static gmc_text *new_text(gmc_context *ctx) {
    gmc_expr *e = NULL;
    gmc_text *text = NULL;
    if (gmc_expr_new_number(ctx, 7, &e) == GMC_OK)
        gmc_expr_print(e, &text);
    gmc_expr_unref(e);
    return text;
}

typedef struct errand {
    gmc_guard *guard;
    gmc_text *text;
    bool has_entered;
} errand;

static void *try_and_release(void *argument) {
    errand *e = argument;
    e->has_entered = gmc_guard_enter(e->guard, 5);
    gmc_guard_release(e->guard, release_text, e->text);
    return NULL;
}

static void a_release_waits_for_the_holder(void **state) {
    errand e = {.text = new_text(*state)};
    assert_ok(*state, gmc_guard_new(*state, &e.guard));
    assert_true(gmc_guard_enter(e.guard, 0));
    assert_true(gmc_guard_enter(e.guard, 0));
    gmc_guard_leave(e.guard);
    size_t before = gmc_context_memory(*state);
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, try_and_release, &e), 0);
    pthread_join(other, NULL);
    assert_false(e.has_entered);
    assert_int_equal(gmc_context_memory(*state), before);
    gmc_guard_leave(e.guard);
    assert_true(gmc_context_memory(*state) < before);
    gmc_guard_unref(e.guard);
}

static void *churn(void *guard) {
    for (int round = 0; round < ROUNDS; round++) {
        while (!gmc_guard_enter(guard, 1000))
            continue;
        gmc_text *text = new_text(gmc_guard_context(guard));
        gmc_guard_leave(guard);
        gmc_guard_release(guard, release_text, text);
    }
    gmc_guard_unref(guard);
    return NULL;
}

static void threads_share_a_context(void **state) {
    gmc_text_unref(new_text(*state));
    size_t before = gmc_context_memory(*state);
    gmc_guard *guard;
    assert_ok(*state, gmc_guard_new(*state, &guard));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, churn, gmc_guard_ref(guard)), 0);
    gmc_guard_unref(guard);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(gmc_context_memory(*state), before);
}

static void null_is_refused(void **state) {
    gmc_guard *guard;
    assert_int_equal(gmc_guard_new(NULL, &guard), GMC_ERROR_MISUSE);
    assert_null(guard);
    assert_int_equal(gmc_guard_new(*state, NULL), GMC_ERROR_MISUSE);
    assert_false(gmc_guard_enter(NULL, 0));
    assert_int_equal(gmc_guard_release(NULL, release_text, NULL), GMC_ERROR_MISUSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_release_waits_for_the_holder),
        CONTEXT_TEST(threads_share_a_context),
        CONTEXT_TEST(null_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
