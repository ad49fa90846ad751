#include "explore/apart.h"

#include "base/call.h"

static gmc_status call_apart(gmc_context *ctx, void (*work)(void *argument), void *argument) {
    BEGIN_CALL(ctx);
    work(argument);
    return END_CALL();
}

void run_apart(gmc_context *ctx, void (*work)(void *argument), void *argument) {
    if (call_apart(ctx, work, argument) != GMC_OK)
        raise_again(ctx);
}

bool attempt_within_nodes(gmc_context *ctx, uint64_t most, void (*work)(void *argument),
                          void *argument) {
    uint64_t limit = ctx->options.max_nodes;
    ctx->options.max_nodes = limit && limit < most ? limit : most;
    gmc_status status = attempt(ctx, work, argument);
    ctx->options.max_nodes = limit;
    before_callback(ctx); /* other threads may have BuDDy, also after an error */
    if (status != GMC_OK && status != GMC_ERROR_LIMIT)
        raise_again(ctx);
    return status == GMC_OK;
}
