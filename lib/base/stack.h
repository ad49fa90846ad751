/* Recursion as deep as the input, on any thread's stack: a call uses a little of the host's stack
 * and then goes on in segments from the heap. Each cycle of recursive functions has one guard:
 *
 *     DEEPER2(expr *, walk, walker *, expr *)
 *
 *     static expr *walk(walker *w, expr *e) {
 *         if (stack_is_low(w->ctx))
 *             return walk_deeper(w->ctx, w, e);
 *
 * DEEPERn declares the static function `walk` and defines `walk_deeper`. The function must return
 * a value. */
#ifndef GMC_BASE_STACK_H
#define GMC_BASE_STACK_H

#include "base/context.h"

void stack_begin(gmc_context *ctx);
void stack_end(gmc_context *ctx);

static inline bool stack_is_low(const gmc_context *ctx) {
    return __builtin_expect(
        (uintptr_t)__builtin_frame_address(0) < ctx->stack_floor + ctx->stack_reserve, 0);
}

/* Runs `work` on a new segment. Errors pass through. */
void stack_extend(gmc_context *ctx, void (*work)(void *argument), void *argument);

/* Runs a callback of the host with the room that an interpreter expects: on the host's own stack,
 * or else on a large segment to itself. `work` must not raise. */
void stack_call_host(gmc_context *ctx, void (*work)(void *argument), void *argument);

// clang-format off
#define DEEPER_(result_type, name, parameters, fields, values, arguments)                          \
    static result_type name(DEEPER_LIST_ parameters);                                              \
    struct name##_frame { result_type result; fields };                                            \
    static void name##_resume(void *frame) {                                                       \
        struct name##_frame *f = frame;                                                            \
        f->result = name arguments;                                                                \
    }                                                                                              \
    [[gnu::noinline, gnu::cold]]                                                                \
    static result_type name##_deeper(gmc_context *ctx, DEEPER_LIST_ parameters) {                  \
        struct name##_frame frame = {DEEPER_LIST_ values};                                         \
        stack_extend(ctx, name##_resume, &frame);                                                  \
        return frame.result;                                                                       \
    }
#define DEEPER_LIST_(...) __VA_ARGS__
#define DEEPER1(R, name, A) DEEPER_(R, name, (A a), A a;, (.a = a), (f->a))
#define DEEPER2(R, name, A, B) DEEPER_(R, name, (A a, B b), A a; B b;, (.a = a, b), (f->a, f->b))
#define DEEPER3(R, name, A, B, C)                                                                  \
    DEEPER_(R, name, (A a, B b, C c), A a; B b; C c;, (.a = a, b, c), (f->a, f->b, f->c))
#define DEEPER4(R, name, A, B, C, D)                                                               \
    DEEPER_(R, name, (A a, B b, C c, D d), A a; B b; C c; D d;, (.a = a, b, c, d),                 \
            (f->a, f->b, f->c, f->d))
// clang-format on

#endif
