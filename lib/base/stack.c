#include "base/stack.h"

#include "base/call.h"
#include "base/memory.h"

#include <ucontext.h>

#if ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define START_SWITCH __sanitizer_start_switch_fiber
#define FINISH_SWITCH __sanitizer_finish_switch_fiber
#else
#define START_SWITCH(save, bottom, size) ((void)(save))
#define FINISH_SWITCH(saved, bottom, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

#if THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

enum {
    HOST_STACK_SHARE = 64 * 1024,
    SEGMENT_SIZE = 2048 * 1024,
    HEADROOM = 256 * 1024, /* below the floor, for other libraries and for signal handlers */
    CALLBACK_STACK = 4096 * 1024,
};

typedef struct segment {
    size_t size;
    ucontext_t inside, outside;
    gmc_context *ctx;
    void (*work)(void *argument);
    void *argument;
    gmc_status status;
    const void *outside_bottom;
    size_t outside_size;
    alignas(POOL_GRAIN) char stack[];
} segment;

void stack_begin(gmc_context *ctx) {
    ctx->stack_floor = (uintptr_t)__builtin_frame_address(0) - HOST_STACK_SHARE;
    ctx->stack_reserve = 0;
}

void stack_end(gmc_context *ctx) {
    segment *spare = ctx->spare_segment;
    if (spare)
        memory_free(ctx, spare, sizeof *spare + spare->size);
    ctx->spare_segment = NULL;
}

/* makecontext() passes only ints. Errors stop here, since a jump cannot change stacks. */
static void run_segment(unsigned high, unsigned low) {
    segment *s = (segment *)(uintptr_t)((uint64_t)high << 32 | low);
    FINISH_SWITCH(NULL, &s->outside_bottom, &s->outside_size);
    s->status = attempt(s->ctx, s->work, s->argument);
    START_SWITCH(NULL, s->outside_bottom, s->outside_size);
}

static segment *take_segment(gmc_context *ctx, size_t size) {
    segment *s = ctx->spare_segment;
    if (s && s->size >= size) {
        ctx->spare_segment = NULL;
        return s;
    }
    s = memory_new(ctx, sizeof *s + size, false);
    if (!s)
        raise_out_of_memory(ctx);
    s->size = size;
    return s;
}

/* Not swapcontext(), on which AddressSanitizer warns. */
static void switch_to(segment *s) {
    volatile bool is_back = false;
    void *fake_stack = NULL;
#if THREAD_SANITIZER
    void *outside = __tsan_get_current_fiber();
    void *inside = __tsan_create_fiber(0);
#endif
    getcontext(&s->outside);
    if (!is_back) {
        is_back = true;
        START_SWITCH(&fake_stack, s->stack, s->size);
#if THREAD_SANITIZER
        __tsan_switch_to_fiber(inside, 0);
#endif
        setcontext(&s->inside);
    }
#if THREAD_SANITIZER
    __tsan_switch_to_fiber(outside, 0);
    __tsan_destroy_fiber(inside);
#endif
    FINISH_SWITCH(fake_stack, NULL, NULL);
}

static void run_on_segment(gmc_context *ctx, size_t size, void (*work)(void *), void *argument) {
    segment *s = take_segment(ctx, size);
    s->ctx = ctx;
    s->work = work;
    s->argument = argument;
    getcontext(&s->inside);
    s->inside.uc_stack = (stack_t){.ss_sp = s->stack, .ss_size = s->size};
    s->inside.uc_link = &s->outside;
    uint64_t address = (uintptr_t)s;
    makecontext(&s->inside, (void (*)(void))run_segment, 2, (unsigned)(address >> 32),
                (unsigned)address);

    uintptr_t floor = ctx->stack_floor;
    ctx->stack_floor = (uintptr_t)s->stack + HEADROOM;
    bool was_on_segment = ctx->is_on_segment;
    ctx->is_on_segment = true;
    switch_to(s);
    ctx->is_on_segment = was_on_segment;
    ctx->stack_floor = floor;

    ASAN_UNPOISON_MEMORY_REGION(s->stack, s->size);
    stack_end(ctx);
    ctx->spare_segment = s;
    if (s->status != GMC_OK)
        raise_again(ctx);
}

void stack_extend(gmc_context *ctx, void (*work)(void *argument), void *argument) {
    run_on_segment(ctx, SEGMENT_SIZE + 2 * ctx->stack_reserve, work, argument);
}

typedef struct host_call {
    gmc_context *ctx;
    void (*work)(void *argument);
    void *argument;
} host_call;

static void enter_host(void *argument) {
    const host_call *c = argument;
    uint64_t outer = c->ctx->objects_in_use;
    c->ctx->objects_in_use = c->ctx->objects_made;
    c->work(c->argument);
    c->ctx->objects_in_use = outer;
}

void stack_call_host(gmc_context *ctx, void (*work)(void *argument), void *argument) {
    host_call c = {ctx, work, argument};
    before_callback(ctx);
    if (ctx->is_on_segment)
        run_on_segment(ctx, CALLBACK_STACK, enter_host, &c);
    else
        enter_host(&c);
}
