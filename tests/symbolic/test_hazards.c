/* What BuDDy does wrong in someone else's process, and libgmc must not. */
#include "shorthand.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

/* Tokens that move round a ring, and a product that makes the BDDs grow. The calls may fail. */
static gmc_status build_ring(gmc_context *ctx, uint32_t width, gmc_model **model) {
    enum { PLACES = 6 };
    gmc_symbolic *s;
    gmc_term places[PLACES], x, y, t, u;
    gmc_status status;
#define TRY(call)                                                                                  \
    if ((status = (call)) != GMC_OK)                                                               \
    goto done
#define TERM(result, op, ...)                                                                      \
    TRY(gmc_term_apply(s, GMC_TERM_##op, (gmc_term[]){__VA_ARGS__},                                \
                       sizeof((gmc_term[]){__VA_ARGS__}) / sizeof(gmc_term), &(result)))
    TRY(gmc_symbolic_new(ctx, &s));
    for (int i = 0; i < PLACES; i++) {
        TRY(gmc_symbolic_add_boolean(s, (char[]){(char)('a' + i), 0}, 0, &places[i]));
        TERM(t, NOT, places[i]);
        TRY(gmc_symbolic_add_initial(s, i < 2 ? places[i] : t));
    }
    for (int i = 0; i < PLACES; i++) {
        gmc_term pair[] = {places[i], places[(i + 1) % PLACES]};
        TERM(t, NOT, pair[1]);
        TERM(t, AND, pair[0], t);
        TERM(u, NOT, pair[0]);
        TERM(u, AND, pair[1], u);
        TERM(u, NEXT, u);
        TERM(t, AND, t, u);
        TRY(gmc_symbolic_add_alternative(s, "r", t, pair, 2));
    }
    TRY(gmc_symbolic_add_word(s, "x", 0, width, false, &x));
    TRY(gmc_symbolic_add_word(s, "y", 0, width, false, &y));
    TRY(gmc_term_word(s, width, false, 1, &u));
    TERM(t, MULTIPLY, x, y);
    TERM(t, EQUAL, t, u);
    TRY(gmc_symbolic_add_letter(s, "inverse", t));
    TRY(gmc_symbolic_keep_reachable(s));
    status = gmc_symbolic_finish(s, model);
done:
    gmc_symbolic_unref(s);
    return status;
}

/* Each odd word has one inverse, and two tokens have 15 ways to lie. */
static gmc_status count_inverses(gmc_context *ctx, gmc_model *model, uint32_t width) {
    gmc_expr *e = NULL;
    gmc_set *set = NULL;
    uint64_t size;
    gmc_status status;
    TRY(gmc_expr_parse(ctx, "FP[r*]{a, inverse}", &e));
    TRY(gmc_evaluate_expr(model, e, &set));
    TRY(gmc_set_size(set, &size));
    status = size == UINT64_C(15) << (width - 1) ? GMC_OK : GMC_ERROR_INTERNAL;
done:
    gmc_set_unref(set);
    gmc_expr_unref(e);
    return status;
}

static void limits_give_errors_and_never_false(void **state) {
    static const struct {
        const char *key, *value;
        gmc_status status;
    } LIMITS[] = {{"max-nodes", "3000", GMC_ERROR_LIMIT},
                  {"max-nodes", "1", GMC_ERROR_LIMIT},
                  {"max-memory", "400K", GMC_ERROR_MEMORY},
                  {"timeout", "0.000001", GMC_ERROR_TIMEOUT}};
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        gmc_model *model;
        assert_ok(*state, build_ring(*state, 10, &model));
        assert_ok(*state, gmc_context_set_option(*state, LIMITS[i].key, LIMITS[i].value));
        assert_error(*state, count_inverses(*state, model, 10), LIMITS[i].status, NULL);
        assert_ok(*state, gmc_context_set_option(*state, LIMITS[i].key, NULL));
        assert_ok(*state, count_inverses(*state, model, 10));
        gmc_model_unref(model);
    }
}

/* It fills new memory with rubbish, which BuDDy's collector would read. */
static void *failing_allocator(void *user, void *memory, size_t size) {
    long *calls_left = user;
    if (!size) {
        free(memory);
        return NULL;
    }
    char *resized = --*calls_left == 0 ? NULL : realloc(memory, size);
    if (resized && !memory)
        memset(resized, 0x5a, size);
    return resized;
}

static void any_allocation_may_fail(void **) {
    for (long nth = 1, calls_left = 0; calls_left <= 0; nth++) {
        gmc_context *ctx;
        gmc_model *model;
        calls_left = -1;
        assert_int_equal(gmc_context_new_with_allocator(failing_allocator, &calls_left, NULL, &ctx),
                         GMC_OK);
        assert_ok(ctx, gmc_context_set_option(ctx, "reorder-threshold", "50"));
        calls_left = nth;
        gmc_status status = build_ring(ctx, 5, &model);
        if (status != GMC_OK)
            assert_ok(ctx, build_ring(ctx, 5, &model));
        else
            status = count_inverses(ctx, model, 5);
        assert_int_equal(status, calls_left > 0 ? GMC_OK : GMC_ERROR_MEMORY);
        long left = calls_left;
        calls_left = -1;
        assert_ok(ctx, count_inverses(ctx, model, 5));
        gmc_model_unref(model);
        gmc_context_unref(ctx);
        calls_left = left;
    }
}

static bool stop_at_nth(void *user, const char *, uint64_t, uint64_t) {
    return --*(long *)user != 0;
}

static void any_poll_may_interrupt(void **state) {
    long polls_left = 0;
    assert_ok(*state, gmc_context_set_option(*state, "poll-interval", "500"));
    assert_ok(*state, gmc_context_set_option(*state, "progress-interval", "0"));
    assert_ok(*state, gmc_context_set_option(*state, "reorder-threshold", "50"));
    assert_ok(*state, gmc_context_set_progress(*state, stop_at_nth, &polls_left, NULL));
    for (long nth = 1, left = 0; left <= 0; nth++) {
        gmc_model *model;
        assert_ok(*state, build_ring(*state, 6, &model));
        polls_left = nth;
        gmc_status status = count_inverses(*state, model, 6);
        left = polls_left;
        polls_left = 0;
        assert_int_equal(status, left > 0 ? GMC_OK : GMC_ERROR_INTERRUPTED);
        assert_ok(*state, count_inverses(*state, model, 6));
        gmc_model_unref(model);
    }
    assert_ok(*state, gmc_context_set_progress(*state, NULL, NULL, NULL));
}

static void *check_rings(void *result) {
    gmc_context *ctx;
    gmc_status status = gmc_context_new(&ctx);
    for (uint32_t width = 2; width <= 10 && status == GMC_OK; width++) {
        gmc_model *model = NULL;
        status = build_ring(ctx, width, &model);
        if (status == GMC_OK)
            status = count_inverses(ctx, model, width);
        gmc_model_unref(model);
    }
    gmc_context_unref(ctx);
    *(gmc_status *)result = status;
    return NULL;
}

static void contexts_share_buddy_across_threads(void **) {
    pthread_t threads[3];
    gmc_status results[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, check_rings, &results[i]), 0);
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(results[i], GMC_OK);
    }
}

static void a_forked_child_finds_buddy_free(void **) {
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
    skip(); /* their own allocators may be locked in the child */
#endif
    pthread_t busy;
    gmc_status in_thread;
    assert_int_equal(pthread_create(&busy, NULL, check_rings, &in_thread), 0);
    for (int i = 0; i < 4; i++) {
        pid_t child = fork();
        int status;
        if (child == 0) {
            gmc_status in_child;
            check_rings(&in_child);
            _exit(in_child);
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
    pthread_join(busy, NULL);
    assert_int_equal(in_thread, GMC_OK);
}

/* Either of two wide words takes the value of the other. */
static void *check_deep_diagrams(void *ctx) {
    bench b = open_bench(ctx);
    gmc_term x = word(b, "x", 4096, false), y = word(b, "y", 4096, false), zero;
    assert_ok(ctx, gmc_term_word(b.builder, 4096, false, 0, &zero));
    assert_ok(ctx,
              gmc_symbolic_add_alternative(b.builder, "r", OP(b, EQUAL, OP(b, NEXT, x), y), &x, 1));
    assert_ok(ctx,
              gmc_symbolic_add_alternative(b.builder, "r", OP(b, EQUAL, OP(b, NEXT, y), x), &y, 1));
    assert_ok(ctx, gmc_symbolic_add_initial(b.builder, OP(b, EQUAL, x, zero)));
    assert_ok(ctx, gmc_symbolic_add_initial(b.builder, OP(b, EQUAL, y, OP(b, NOT, zero))));
    assert_ok(ctx, gmc_symbolic_keep_reachable(b.builder));
    gmc_model *model = finish(b);
    assert_count(ctx, where(ctx, model, "<r*>true"), "3");
    gmc_model_unref(model);
    return NULL;
}

static void deep_diagrams_fit_a_small_stack(void **state) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 * 1024);
    assert_int_equal(pthread_create(&thread, &attributes, check_deep_diagrams, *state), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void the_hosts_random_numbers_are_untouched(void **) {
    gmc_status status;
    srand(7);
    int expected = rand();
    srand(7);
    check_rings(&status);
    assert_int_equal(rand(), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(limits_give_errors_and_never_false),
        CONTEXT_TEST(any_allocation_may_fail),
        CONTEXT_TEST(any_poll_may_interrupt),
        CONTEXT_TEST(contexts_share_buddy_across_threads),
        CONTEXT_TEST(a_forked_child_finds_buddy_free),
        CONTEXT_TEST(deep_diagrams_fit_a_small_stack),
        CONTEXT_TEST(the_hosts_random_numbers_are_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
