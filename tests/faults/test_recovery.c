/* Each allocation and each cancellation point fails in turn. The call gives its status, nothing
 * leaks, and the same call then gives the right answer. */
#include "base/memory.h"
#include "faults/scenario.h"

typedef struct heap {
    fault *fault;
    size_t live_blocks;
} heap;

static void *allocate(void *user, void *block, size_t size) {
    heap *h = user;
    if (size == 0) {
        h->live_blocks--;
        free(block);
        return NULL;
    }
    if (h->fault && fault_strikes(h->fault))
        return NULL;
    h->live_blocks += !block;
    return realloc(block, size);
}

static bool goes_on(void *user, const char *, uint64_t, uint64_t) {
    return !fault_strikes(user);
}

/* libtommath calls the C library's allocator, so the test stands in for that too. The
 * sanitizers do the same, and cannot share. */
static fault *system_fault;
#if defined(__GLIBC__) && !ADDRESS_SANITIZER && !THREAD_SANITIZER
#define CAN_FAIL_SYSTEM_ALLOCATIONS true
void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *ptr, size_t size) __asm__("__libc_realloc");

void *malloc(size_t size) {
    return system_fault && fault_strikes(system_fault) ? NULL : glibc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return system_fault && fault_strikes(system_fault) ? NULL : glibc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return system_fault && fault_strikes(system_fault) ? NULL : glibc_realloc(ptr, size);
}
#else
#define CAN_FAIL_SYSTEM_ALLOCATIONS false
#endif

typedef enum site { NOWHERE, CONTEXT_ALLOCATOR, SYSTEM_ALLOCATOR, PROGRESS } site;

static void play_with(const scenario *s, site where, fault *f, run *r) {
    heap h = {where == CONTEXT_ALLOCATOR ? f : NULL, 0};
    *r = (run){.fault = f};
    assert_int_equal(gmc_context_new_with_allocator(allocate, &h, NULL, &r->ctx), GMC_OK);
    if (where == PROGRESS) {
        assert_ok(r->ctx, gmc_context_set_option(r->ctx, "poll-interval", "0"));
        assert_ok(r->ctx, gmc_context_set_option(r->ctx, "progress-interval", "0"));
        assert_ok(r->ctx, gmc_context_set_progress(r->ctx, goes_on, f, NULL));
    }
    if (where == SYSTEM_ALLOCATOR) {
        gmc_context_unref(r->ctx);
        assert_int_equal(gmc_context_new(&r->ctx), GMC_OK);
        system_fault = f;
    }
    play(s, r);
    system_fault = NULL;
    gmc_context_unref(r->ctx);
    if (r->problem[0])
        fail_msg("%s: %s", s->name, r->problem);
    if (h.live_blocks)
        fail_msg("%s leaks %zu blocks at fault %zu", s->name, h.live_blocks, f ? f->victim : 0);
}

static void sweep(site where, gmc_status status) {
    static run expected;
    static run actual;
    for (const scenario *s = SCENARIOS; s < SCENARIOS + SCENARIO_COUNT; s++) {
        play_with(s, NOWHERE, NULL, &expected);
        fault f = {.status = status, .in_each_call = true};
        play_with(s, where, &f, &actual);
        assert_string_equal(actual.answers, expected.answers);

        /* A repeated call finds some of its work cached, so each fault is also met on a first try.
         */
        f = (fault){.status = status, .victim = SIZE_MAX};
        play_with(s, where, &f, &actual);
        size_t events = f.events;
        assert_true(events > 10);
        size_t stride = getenv("GMC_TEST_ROUNDS") ? 1 : 1 + events / (ADDRESS_SANITIZER ? 25 : 300);
        for (size_t victim = 0; victim < events; victim += stride) {
            f = (fault){.status = status, .victim = victim};
            play_with(s, where, &f, &actual);
            assert_string_equal(actual.answers, expected.answers);
        }
    }
}

static void every_allocation_may_fail(void **) {
    sweep(CONTEXT_ALLOCATOR, GMC_ERROR_MEMORY);
}

static void other_libraries_allocations_may_fail(void **) {
    if (!CAN_FAIL_SYSTEM_ALLOCATIONS)
        skip();
    sweep(SYSTEM_ALLOCATOR, GMC_ERROR_MEMORY);
}

static void every_cancellation_point_may_stop(void **) {
    sweep(PROGRESS, GMC_ERROR_INTERRUPTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(other_libraries_allocations_may_fail),
        cmocka_unit_test(every_cancellation_point_may_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
