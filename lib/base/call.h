/* The frame of a public call. An error anywhere below jumps back to it, and its scratch pool
 * releases whatever the call has not handed out:
 *
 *     gmc_status gmc_thing_do(gmc_thing *thing, gmc_other *other, gmc_text **text) {
 *         CLEAR_RESULT(text);
 *         BEGIN_CALL_ON(thing);
 *         REQUIRE_HANDLE(ctx, other);
 *         REQUIRE(ctx, text);
 *         *text = gmc_text_ref(thing_do(thing, other));
 *         return END_CALL();
 *     }
 *
 * What outlives the call is changed only by steps that cannot fail. */
#ifndef GMC_BASE_CALL_H
#define GMC_BASE_CALL_H

#include "base/context.h"
#include "base/error.h"

typedef struct call {
    pool scratch;
    struct call *outer;
    jmp_buf *outer_landing;
    uintptr_t outer_stack_floor;
    jmp_buf landing;
    alignas(POOL_GRAIN) char first_chunk[3072]; /* so that small calls allocate nothing */
} call;

/* Memory that lasts until the innermost call ends. */
static inline pool *scratch(gmc_context *ctx) {
    return &ctx->call->scratch;
}

gmc_status call_refuse(gmc_context *ctx);
void call_enter(call *frame, gmc_context *ctx);
gmc_status call_leave(call *frame, bool failed);

#define BEGIN_CALL(context)                                                                        \
    if (!(context) || (context)->is_reporting)                                                     \
        return call_refuse(context);                                                               \
    call this_call;                                                                                \
    call_enter(&this_call, context);                                                               \
    if (setjmp(this_call.landing))                                                                 \
    return call_leave(&this_call, true)

/* Every handle starts with a pointer to its context. */
static inline gmc_context *context_of(const void *handle) {
    return handle ? *(gmc_context *const *)handle : NULL;
}

/* Also declares `ctx`, the handle's context. */
#define BEGIN_CALL_ON(handle)                                                                      \
    gmc_context *const ctx = context_of(handle);                                                   \
    BEGIN_CALL(ctx)

#define END_CALL() call_leave(&this_call, false)

#define CLEAR_RESULT(result) ((result) ? (void)(*(result) = 0) : (void)0)

[[noreturn]] void raise_bad_argument(gmc_context *ctx, const char *function, const char *name,
                                     bool is_null);

#define REQUIRE(ctx, pointer)                                                                      \
    ((pointer) ? (void)0 : raise_bad_argument(ctx, __func__, #pointer, true))
#define REQUIRE_HANDLE(ctx, handle)                                                                \
    ((handle) && context_of(handle) == (ctx)                                                       \
         ? (void)0                                                                                 \
         : raise_bad_argument(ctx, __func__, #handle, !(handle)))

/* Runs `work`, and returns the status of an error instead of passing it on. It shares the running
 * call's scratch pool. */
gmc_status attempt(gmc_context *ctx, void (*work)(void *argument), void *argument);

#endif
