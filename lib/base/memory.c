#include "base/memory.h"

#include "base/context.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static bool within_limit(gmc_context *ctx, size_t added) {
    uint64_t limit = ctx->options.max_memory;
    ctx->at_memory_limit = limit && (added > limit || ctx->bytes_in_use > limit - added);
    return !ctx->at_memory_limit;
}

/* Page faults would be much of the time that a large model takes. */
static void *with_huge_pages(void *memory, size_t size) {
    enum { PAGE = 4096, LARGE = 2 << 20 };
    if (memory && size >= LARGE) {
        size_t skew = (uintptr_t)memory % PAGE;
        (void)madvise((char *)memory - skew, size + skew, MADV_HUGEPAGE);
    }
    return memory;
}

void *memory_new(gmc_context *ctx, size_t size, bool zeroed) {
    if (!within_limit(ctx, size))
        return NULL;
    void *memory;
    if (ctx->allocator) {
        memory = ctx->allocator(ctx->allocator_user, NULL, size);
        if (memory && zeroed)
            memset(memory, 0, size);
    } else {
        memory = with_huge_pages(zeroed ? calloc(1, size) : malloc(size), size);
    }
    if (memory)
        ctx->bytes_in_use += size;
    return memory;
}

void *memory_resize(gmc_context *ctx, void *memory, size_t old_size, size_t new_size) {
    if (new_size > old_size && !within_limit(ctx, new_size - old_size))
        return NULL;
    memory = ctx->allocator ? ctx->allocator(ctx->allocator_user, memory, new_size)
                            : with_huge_pages(realloc(memory, new_size), new_size);
    if (memory)
        ctx->bytes_in_use += new_size - old_size;
    return memory;
}

void memory_free(gmc_context *ctx, void *memory, size_t size) {
    ctx->bytes_in_use -= size;
    if (ctx->allocator)
        ctx->allocator(ctx->allocator_user, memory, 0);
    else
        free(memory);
}
