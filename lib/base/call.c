#include "base/call.h"

#include "base/object.h"
#include "base/progress.h"
#include "base/stack.h"

gmc_status call_refuse(gmc_context *ctx) {
    if (ctx)
        error_record_message(ctx, GMC_ERROR_MISUSE,
                             "a progress callback cannot use its own context");
    return GMC_ERROR_MISUSE;
}

void call_enter(call *frame, gmc_context *ctx) {
    ctx->refs++;
    pool_init(&frame->scratch, ctx);
    frame->scratch.next = frame->first_chunk;
    frame->scratch.end = frame->first_chunk + sizeof frame->first_chunk;
    frame->scratch.chunk_size = 2 * sizeof frame->first_chunk;
    frame->outer = ctx->call;
    frame->outer_landing = ctx->landing;
    frame->outer_stack_floor = ctx->stack_floor;
    if (!frame->outer) {
        stack_begin(ctx);
        progress_begin(ctx);
    }
    ctx->call = frame;
    ctx->landing = &frame->landing;
}

gmc_status call_leave(call *frame, bool failed) {
    gmc_context *ctx = frame->scratch.ctx;
    gmc_status status = failed ? ctx->error.status : GMC_OK;
    before_callback(ctx);
    pool_clear(&frame->scratch);
    ctx->call = frame->outer;
    ctx->landing = frame->outer_landing;
    ctx->stack_floor = frame->outer_stack_floor;
    if (!frame->outer) {
        stack_end(ctx);
        objects_release_spared(ctx);
        if (ctx->collect_garbage)
            ctx->collect_garbage(ctx, status);
    }
    gmc_context_unref(ctx);
    return status;
}

void raise_bad_argument(gmc_context *ctx, const char *function, const char *name, bool is_null) {
    raise_error(ctx, GMC_ERROR_MISUSE, "%s: %s %s", function, name,
                is_null ? "is NULL" : "belongs to another context");
}

gmc_status attempt(gmc_context *ctx, void (*work)(void *argument), void *argument) {
    jmp_buf landing;
    jmp_buf *const outer = ctx->landing;
    if (setjmp(landing)) {
        ctx->landing = outer;
        return ctx->error.status;
    }
    ctx->landing = &landing;
    work(argument);
    ctx->landing = outer;
    return GMC_OK;
}
