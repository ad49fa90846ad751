/* Cancellation points. Every loop whose length the input decides calls spend(). */
#ifndef GMC_BASE_PROGRESS_H
#define GMC_BASE_PROGRESS_H

#include "base/context.h"

void progress_begin(gmc_context *ctx);

/* Records an interruption or a timeout as the error, and says whether there was one. */
bool record_stop_request(gmc_context *ctx);
/* Raises it. It runs no callback, so a container may call it. */
void stop_if_asked(gmc_context *ctx);
enum { ITEMS_PER_LOOK = 1 << 14 };

enum { WAIT_MS = 10 }; /* on a pipe, between two polls */
/* The same, and it reports progress when it is due. */
void progress_poll(gmc_context *ctx);

/* Counts `steps` of work, each of roughly 1 to 100 ns. */
static inline void spend(gmc_context *ctx, size_t steps) {
    ctx->fuel -= (int64_t)steps;
    if (__builtin_expect(ctx->fuel < 0, 0))
        progress_poll(ctx);
}

/* All that the context has spent. Strategies compare this, since the clock would vary with load. */
static inline uint64_t steps_spent(const gmc_context *ctx) {
    return (uint64_t)(ctx->poll_step - ctx->fuel);
}

/* Says what the next reports are about. `task` is a static string; `total` is 0 when unknown. */
static inline void progress_task(gmc_context *ctx, const char *task, uint64_t done,
                                 uint64_t total) {
    ctx->task = task;
    ctx->task_done = done;
    ctx->task_total = total;
}

uint64_t monotonic_ns(void);

#endif
