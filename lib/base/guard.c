#include <gmc/guard.h>

#include <gmc/context.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

typedef struct put_off {
    struct put_off *next;
    gmc_destroy_fn release;
    void *handle;
} put_off;

struct gmc_guard {
    atomic_size_t refs;
    gmc_context *context;
    pthread_mutex_t lock;
    _Atomic(put_off *) waiting;
};

static bool init_recursive(pthread_mutex_t *lock) {
    pthread_mutexattr_t attributes;
    if (pthread_mutexattr_init(&attributes))
        return false;
    bool is_made = !pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE) &&
                   !pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return is_made;
}

gmc_status gmc_guard_new(gmc_context *context, gmc_guard **guard) {
    if (guard)
        *guard = NULL;
    if (!context || !guard)
        return GMC_ERROR_MISUSE;
    gmc_guard *made = malloc(sizeof *made);
    if (!made || !init_recursive(&made->lock)) {
        free(made);
        return GMC_ERROR_MEMORY;
    }
    atomic_init(&made->refs, 1);
    atomic_init(&made->waiting, NULL);
    made->context = gmc_context_ref(context);
    *guard = made;
    return GMC_OK;
}

gmc_guard *gmc_guard_ref(gmc_guard *guard) {
    if (guard)
        atomic_fetch_add(&guard->refs, 1);
    return guard;
}

static void release_waiting(gmc_guard *guard) {
    if (!atomic_load(&guard->waiting))
        return;
    for (put_off *entry = atomic_exchange(&guard->waiting, NULL), *next; entry; entry = next) {
        next = entry->next;
        entry->release(entry->handle);
        free(entry);
    }
}

void gmc_guard_unref(gmc_guard *guard) {
    if (!guard || atomic_fetch_sub(&guard->refs, 1) > 1)
        return;
    release_waiting(guard);
    gmc_context_unref(guard->context);
    pthread_mutex_destroy(&guard->lock);
    free(guard);
}

gmc_context *gmc_guard_context(const gmc_guard *guard) {
    return guard ? guard->context : NULL;
}

bool gmc_guard_enter(gmc_guard *guard, uint32_t wait_ms) {
    if (!guard)
        return false;
    if (!pthread_mutex_trylock(&guard->lock))
        return true;
    if (!wait_ms)
        return false;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + (long)(wait_ms % 1000) * 1000000;
    until.tv_sec += wait_ms / 1000 + nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    return !pthread_mutex_timedlock(&guard->lock, &until);
}

/* It looks again after unlocking, for a release that came just too late to be seen. */
void gmc_guard_leave(gmc_guard *guard) {
    if (!guard)
        return;
    do {
        release_waiting(guard);
        pthread_mutex_unlock(&guard->lock);
    } while (atomic_load(&guard->waiting) && gmc_guard_enter(guard, 0));
}

gmc_status gmc_guard_release(gmc_guard *guard, gmc_destroy_fn release, void *handle) {
    if (!guard || !release)
        return GMC_ERROR_MISUSE;
    if (gmc_guard_enter(guard, 0)) {
        release(handle);
        gmc_guard_leave(guard);
        return GMC_OK;
    }
    put_off *entry = malloc(sizeof *entry);
    if (!entry)
        return GMC_ERROR_MEMORY;
    *entry = (put_off){atomic_load(&guard->waiting), release, handle};
    while (!atomic_compare_exchange_weak(&guard->waiting, &entry->next, entry))
        continue;
    if (gmc_guard_enter(guard, 0))
        gmc_guard_leave(guard);
    return GMC_OK;
}
