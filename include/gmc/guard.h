/** @file
 * Sharing one context between threads and with a garbage collector.
 *
 * A guard is a recursive lock with a queue of releases. Hold it around every use of the context and
 * of its handles, and let finalisers call gmc_guard_release(), which never waits. Every function
 * here but gmc_guard_new() is safe from any thread. A host with one thread needs no guard.
 */
#ifndef GMC_GUARD_H
#define GMC_GUARD_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The lock of one context. Its own memory comes from `malloc`, since any thread may need some. */
typedef struct gmc_guard gmc_guard;

/** Makes a guard, which keeps `context` alive. */
GMC_API gmc_status gmc_guard_new(gmc_context *context, gmc_guard **guard);

/** Takes a reference, and returns `guard`. */
GMC_API gmc_guard *gmc_guard_ref(gmc_guard *guard);

/** Releases a reference. The last one must not be released while the guard is held. */
GMC_API void gmc_guard_unref(gmc_guard *guard);

/** The context of `guard`, borrowed. */
GMC_API gmc_context *gmc_guard_context(const gmc_guard *guard);

/** Takes the guard, unless another thread holds it for more than `wait_ms` milliseconds. The thread
 * that holds it may take it again, as a callback needs to. */
GMC_API bool gmc_guard_enter(gmc_guard *guard, uint32_t wait_ms);

/** Undoes one gmc_guard_enter() of this thread, and carries out the releases that were put off. */
GMC_API void gmc_guard_leave(gmc_guard *guard);

/** Calls `release(handle)` under the guard: now, or when the thread that holds it leaves. If there
 * is no memory to note that, it gives #GMC_ERROR_MEMORY and the handle stays the caller's. */
GMC_API gmc_status gmc_guard_release(gmc_guard *guard, gmc_destroy_fn release, void *handle);

#ifdef __cplusplus
}
#endif
#endif
