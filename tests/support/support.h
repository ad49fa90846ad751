/* What every test file needs: cmocka, a context per test, and seeded random numbers. */
#ifndef GMC_TESTS_SUPPORT_H
#define GMC_TESTS_SUPPORT_H

#include <gmc/gmc.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static inline int open_context(void **state) {
    return gmc_context_new((gmc_context **)state) == GMC_OK ? 0 : -1;
}

static inline int close_context(void **state) {
    gmc_context_unref(*state);
    return 0;
}

/* A test whose `*state` is a new context. */
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

static inline void expect_status(gmc_context *ctx, gmc_status actual, gmc_status expected,
                                 const char *fragment, const char *file, int line) {
    if (actual == expected && (!fragment || strstr(gmc_error_report(ctx), fragment)))
        return;
    print_error("expected %s (%s), got %s: %s\n", gmc_status_string(expected),
                fragment ? fragment : "", gmc_status_string(actual),
                actual == GMC_OK ? "" : gmc_error_report(ctx));
    _fail(file, line);
}

#define assert_ok(ctx, call) expect_status(ctx, call, GMC_OK, NULL, __FILE__, __LINE__)
/* The call fails with `status`, and its report contains `fragment`. */
#define assert_error(ctx, call, status, fragment)                                                  \
    expect_status(ctx, call, status, fragment, __FILE__, __LINE__)

/* What GMC_TEST_ROUNDS multiplies the number of random cases by, for a longer search. */
static inline int test_rounds(void) {
    const char *text = getenv("GMC_TEST_ROUNDS");
    return text ? atoi(text) : 1;
}

/* A number below `bound`. The generator is SplitMix64. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    if (bound == 0)
        abort();
    uint64_t z = *seed += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((z ^ z >> 31) % bound);
}

#endif
