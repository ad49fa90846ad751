#ifndef GMC_BASE_CONTEXT_H
#define GMC_BASE_CONTEXT_H

#include "base/options.h"
#include "base/pool.h"

#include <gmc/context.h>
#include <setjmp.h>
#include <stdatomic.h>

enum { MAX_WARNINGS = 100 };

/* Fixed buffers, so that running out of memory can be reported. */
typedef struct error_record {
    gmc_status status;
    size_t line, column;
    char file[512];
    char message[1024];
    char excerpt[768];
    char report[2400];
} error_record;

struct gmc_context {
    size_t refs;
    pool memory;
    options options;

    gmc_allocator_fn allocator; /* NULL for the C library's */
    void *allocator_user;
    gmc_destroy_fn allocator_destroy;
    size_t bytes_in_use;
    bool at_memory_limit;

    struct call *call; /* the innermost running call */
    jmp_buf *landing;  /* where an error jumps to */
    struct object *doomed;
    bool is_destroying;
    uint64_t objects_made, objects_in_use; /* the second: those made before the running callback */
    struct object *spared;

    uintptr_t stack_floor;
    size_t stack_reserve; /* what the deepest call into another library may need */
    struct segment *spare_segment;
    bool is_on_segment;

    int64_t fuel;      /* steps until the next poll */
    int64_t poll_step; /* the count of steps at which it comes */
    atomic_bool interrupted;
    uint64_t started_ns, reported_ns; /* 0 until the call first looks at the clock */
    const char *task;
    uint64_t task_done, task_total;
    gmc_progress_fn progress;
    void *progress_user;
    gmc_destroy_fn progress_destroy;
    bool is_reporting;

    /* Set by the layers above. `yield_lock` runs before the host gets control, and
     * `collect_garbage` when the outermost call ends. */
    void (*yield_lock)(gmc_context *ctx);
    void (*collect_garbage)(gmc_context *ctx, gmc_status outcome);
    struct expr_store *exprs;

    pool warning_memory;
    char *warnings[MAX_WARNINGS];
    size_t warning_count;
    error_record error;
};

/* Call this before any callback of the host, which may block or use other contexts. */
static inline void before_callback(gmc_context *ctx) {
    if (ctx->yield_lock)
        ctx->yield_lock(ctx);
}

#endif
