/** @file
 * Contexts: memory, options, errors, warnings, progress and interruption.
 */
#ifndef GMC_CONTEXT_H
#define GMC_CONTEXT_H

#include <gmc/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's version, as `MAJOR.MINOR.PATCH`. */
GMC_API const char *gmc_version(void);

/** A few words that describe `status`. */
GMC_API const char *gmc_status_string(gmc_status status);

/** Allocates when `block` is NULL, frees when `size` is 0, and resizes otherwise, as `realloc`
 * does. It returns NULL when it cannot, and must not call libgmc. */
typedef void *(*gmc_allocator_fn)(void *user, void *block, size_t size);

/** Makes a context. No other set-up is needed, and different contexts are safe together. */
GMC_API gmc_status gmc_context_new(gmc_context **context);

/** Makes a context whose memory, BuDDy's included, comes from `allocator`. `destroy` may be NULL;
 * it runs after the last block is freed, or at once if this call fails. */
GMC_API gmc_status gmc_context_new_with_allocator(gmc_allocator_fn allocator, void *user,
                                                  gmc_destroy_fn destroy, gmc_context **context);

/** Takes a reference, and returns `context`. */
GMC_API gmc_context *gmc_context_ref(gmc_context *context);

/** Releases a reference. */
GMC_API void gmc_context_unref(gmc_context *context);

/** Sets the option `key`; a NULL `value` restores its default. See gmc_option_key(). */
GMC_API gmc_status gmc_context_set_option(gmc_context *context, const char *key, const char *value);

/** The key of option number `index`, or NULL past the last. */
GMC_API const char *gmc_option_key(size_t index);

/** One line on what option number `index` does, or NULL past the last. */
GMC_API const char *gmc_option_help(size_t index);

/** The bytes that the context and its handles hold now. */
GMC_API size_t gmc_context_memory(const gmc_context *context);

/** Stops the running call with #GMC_ERROR_INTERRUPTED or, if none runs, the next long one. Safe
 * from a signal handler and from another thread. */
GMC_API void gmc_context_interrupt(gmc_context *context);

/** Withdraws an interruption that no call has taken yet. */
GMC_API void gmc_context_clear_interrupt(gmc_context *context);

/** Hears that the library is busy with `task`, and has done `done` of `total` units; `total` is 0
 * when unknown. Returning false stops the call with #GMC_ERROR_INTERRUPTED. It may release handles
 * and use other contexts; any other call on this one gives #GMC_ERROR_MISUSE. */
typedef bool (*gmc_progress_fn)(void *user, const char *task, uint64_t done, uint64_t total);

/** Sets the callback that long calls report to every `progress-interval`, or none with NULL.
 * `destroy` may be NULL; it runs when the callback is replaced, or at once if this call fails. */
GMC_API gmc_status gmc_context_set_progress(gmc_context *context, gmc_progress_fn progress,
                                            void *user, gmc_destroy_fn destroy);

/** The status of the last call that failed. The error's strings last until the next one fails. */
GMC_API gmc_status gmc_error_status(const gmc_context *context);

/** The cause of the last error, without its position. */
GMC_API const char *gmc_error_message(const gmc_context *context);

/** The name of the input in which the last error lies, or an empty string. */
GMC_API const char *gmc_error_file(const gmc_context *context);

/** The line of the last error, from 1; 0 if it has none. */
GMC_API size_t gmc_error_line(const gmc_context *context);

/** The column of the last error in characters, from 1; 0 if it has none. */
GMC_API size_t gmc_error_column(const gmc_context *context);

/** The last error as one shows it to a person: `file:line:column: cause` and, where the input is
 * at hand, the offending line over a caret. It has no final newline. */
GMC_API const char *gmc_error_report(const gmc_context *context);

/** Records `message` as the last error and returns #GMC_ERROR_CALLBACK, for a callback to return.
 */
GMC_API gmc_status gmc_error_set(gmc_context *context, const char *message);

/** The number of warnings since they were last cleared. Repeats are dropped, and 100 are kept. */
GMC_API size_t gmc_warning_count(const gmc_context *context);

/** Warning number `index`, or NULL past the last. It lasts until the warnings are cleared. */
GMC_API const char *gmc_warning_message(const gmc_context *context, size_t index);

/** Forgets the warnings. */
GMC_API void gmc_warnings_clear(gmc_context *context);

#ifdef __cplusplus
}
#endif
#endif
