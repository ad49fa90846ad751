#include "base/context.h"

#include "base/call.h"

#include <stdlib.h>
#include <string.h>

const char *gmc_version(void) {
    return GMC_VERSION;
}

gmc_status gmc_context_new(gmc_context **context) {
    return gmc_context_new_with_allocator(NULL, NULL, NULL, context);
}

gmc_status gmc_context_new_with_allocator(gmc_allocator_fn allocator, void *user,
                                          gmc_destroy_fn destroy, gmc_context **context) {
    gmc_context *ctx = NULL;
    if (context) {
        ctx = allocator ? allocator(user, NULL, sizeof *ctx) : malloc(sizeof *ctx);
        *context = ctx;
    }
    if (!ctx) {
        if (destroy)
            destroy(user);
        return context ? GMC_ERROR_MEMORY : GMC_ERROR_MISUSE;
    }
    memset(ctx, 0, sizeof *ctx);
    ctx->refs = 1;
    ctx->allocator = allocator;
    ctx->allocator_user = user;
    ctx->allocator_destroy = destroy;
    atomic_init(&ctx->interrupted, false);
    options_init(&ctx->options);
    pool_init(&ctx->memory, ctx);
    pool_init(&ctx->warning_memory, ctx);
    return GMC_OK;
}

gmc_context *gmc_context_ref(gmc_context *context) {
    if (context)
        context->refs++;
    return context;
}

void gmc_context_unref(gmc_context *context) {
    if (!context || --context->refs)
        return;
    if (context->progress_destroy)
        context->progress_destroy(context->progress_user);
    pool_clear(&context->warning_memory);
    pool_clear(&context->memory);
    void *user = context->allocator_user;
    gmc_destroy_fn destroy = context->allocator_destroy;
    if (context->allocator)
        context->allocator(user, context, 0);
    else
        free(context);
    if (destroy)
        destroy(user);
}

size_t gmc_context_memory(const gmc_context *context) {
    return context ? context->bytes_in_use : 0;
}

void gmc_context_interrupt(gmc_context *context) {
    if (context)
        atomic_store(&context->interrupted, true);
}

void gmc_context_clear_interrupt(gmc_context *context) {
    if (context)
        atomic_store(&context->interrupted, false);
}

gmc_status gmc_context_set_progress(gmc_context *context, gmc_progress_fn progress, void *user,
                                    gmc_destroy_fn destroy) {
    if (!context || context->is_reporting) {
        if (destroy)
            destroy(user);
        return call_refuse(context);
    }
    void *old_user = context->progress_user;
    gmc_destroy_fn old_destroy = context->progress_destroy;
    context->progress = progress;
    context->progress_user = user;
    context->progress_destroy = destroy;
    if (old_destroy)
        old_destroy(old_user);
    return GMC_OK;
}
