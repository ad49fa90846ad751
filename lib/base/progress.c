#include "base/progress.h"

#include "base/error.h"
#include "base/stack.h"

#include <stdio.h>
#include <time.h>

uint64_t monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static void refuel(gmc_context *ctx) {
    ctx->poll_step += (int64_t)ctx->options.poll_interval - ctx->fuel;
    ctx->fuel = (int64_t)ctx->options.poll_interval;
}

void progress_begin(gmc_context *ctx) {
    refuel(ctx);
    ctx->started_ns = ctx->reported_ns = ctx->options.timeout_ns ? monotonic_ns() : 0;
    progress_task(ctx, "working", 0, 0);
}

typedef struct report {
    gmc_context *ctx;
    bool goes_on;
} report;

static void deliver(void *argument) {
    report *r = argument;
    gmc_context *ctx = r->ctx;
    ctx->is_reporting = true;
    r->goes_on = ctx->progress(ctx->progress_user, ctx->task, ctx->task_done, ctx->task_total);
    ctx->is_reporting = false;
}

bool record_stop_request(gmc_context *ctx) {
    if (atomic_load_explicit(&ctx->interrupted, memory_order_relaxed)) {
        atomic_store(&ctx->interrupted, false);
        error_record_message(ctx, GMC_ERROR_INTERRUPTED, "interrupted");
        return true;
    }
    uint64_t timeout = ctx->options.timeout_ns;
    if (!timeout || !ctx->started_ns || monotonic_ns() - ctx->started_ns < timeout)
        return false;
    char message[sizeof ctx->error.message];
    (void)snprintf(message, sizeof message, "the time limit was reached while %s", ctx->task);
    error_record_message(ctx, GMC_ERROR_TIMEOUT, message);
    return true;
}

void stop_if_asked(gmc_context *ctx) {
    if (record_stop_request(ctx))
        raise_again(ctx);
}

void progress_poll(gmc_context *ctx) {
    refuel(ctx);
    stop_if_asked(ctx);
    if (!ctx->options.timeout_ns && !ctx->progress)
        return;
    uint64_t now = monotonic_ns();
    if (!ctx->started_ns)
        ctx->started_ns = ctx->reported_ns = now;
    if (ctx->progress && now - ctx->reported_ns >= ctx->options.progress_interval_ns) {
        ctx->reported_ns = now;
        report r = {.ctx = ctx};
        stack_call_host(ctx, deliver, &r);
        if (!r.goes_on)
            raise_error(ctx, GMC_ERROR_INTERRUPTED, "interrupted");
    }
}
