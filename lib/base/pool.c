#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/progress.h"

#include <stdckdint.h>
#include <string.h>

typedef struct block {
    alignas(POOL_GRAIN) struct block *newer;
    struct block *older;
    size_t size;
} block;

/* Under AddressSanitizer every allocation is a block of its own, so that overruns show. */
static const size_t SMALL = ADDRESS_SANITIZER ? 0 : (size_t)POOL_GRAIN * POOL_SIZE_CLASSES;
enum { FIRST_CHUNK = 960, LARGEST_CHUNK = 2 << 20 };

void pool_init(pool *p, gmc_context *ctx) {
    *p = (pool){.ctx = ctx, .chunk_size = FIRST_CHUNK};
}

static void link_block(pool *p, block *b) {
    *(b->newer ? &b->newer->older : &p->blocks) = b;
    if (b->older)
        b->older->newer = b;
}

static void *try_new_block(pool *p, size_t size, bool zeroed) {
    block *b = size < SIZE_MAX / 2 ? memory_new(p->ctx, sizeof *b + size, zeroed) : NULL;
    if (!b)
        return NULL;
    *b = (block){.older = p->blocks, .size = size};
    link_block(p, b);
    return b + 1;
}

static void free_block(pool *p, block *b) {
    *(b->newer ? &b->newer->older : &p->blocks) = b->older;
    if (b->older)
        b->older->newer = b->newer;
    memory_free(p->ctx, b, sizeof *b + b->size);
}

void *pool_try_realloc(pool *p, void *memory, size_t size) {
    if (!memory)
        return try_new_block(p, size, true);
    block *b = (block *)memory - 1;
    if (size == 0) {
        free_block(p, b);
        return NULL;
    }
    b = size < SIZE_MAX / 2 ? memory_resize(p->ctx, b, sizeof *b + b->size, sizeof *b + size)
                            : NULL;
    if (!b)
        return NULL;
    b->size = size;
    link_block(p, b);
    return b + 1;
}

static void *or_raise(pool *p, void *memory) {
    if (!memory)
        raise_out_of_memory(p->ctx);
    return memory;
}

void *pool_realloc(pool *p, void *memory, size_t size) {
    void *resized = pool_try_realloc(p, memory, size);
    return memory && size == 0 ? NULL : or_raise(p, resized);
}

static bool is_small(size_t bytes) {
    return bytes - 1 < SMALL;
}

static void *try_alloc(pool *p, size_t bytes, bool zeroed) {
    bytes += bytes == 0;
    if (!is_small(bytes))
        return try_new_block(p, bytes, zeroed);
    size_t size_class = (bytes - 1) / POOL_GRAIN;
    size_t rounded = (size_class + 1) * POOL_GRAIN;
    void *memory = p->released[size_class];
    if (memory) {
        p->released[size_class] = *(void **)memory;
    } else {
        if ((uintptr_t)p->end - (uintptr_t)p->next < rounded) {
            char *chunk = try_new_block(p, p->chunk_size, false);
            if (!chunk)
                return NULL;
            p->next = chunk;
            p->end = chunk + p->chunk_size;
            if (p->chunk_size < LARGEST_CHUNK)
                p->chunk_size *= 2;
        }
        memory = p->next;
        p->next += rounded;
    }
    return zeroed ? memset(memory, 0, rounded) : memory;
}

static size_t product(size_t count, size_t size) {
    size_t bytes;
    return ckd_mul(&bytes, count, size) ? SIZE_MAX : bytes;
}

/* A first write to a huge page takes up to milliseconds, and scattered writes would reach hundreds
 * of them between two polls. */
static void touch_pages(pool *p, char *memory, size_t bytes) {
    enum { HUGE_PAGE = 2 << 20, MANY_PAGES = 8 };
    for (size_t i = 0; bytes > MANY_PAGES * HUGE_PAGE && i < bytes; i += HUGE_PAGE) {
        if (record_stop_request(p->ctx)) {
            pool_release(p, memory, bytes);
            raise_again(p->ctx);
        }
        ((volatile char *)memory)[i] = 0;
    }
}

void *pool_alloc(pool *p, size_t count, size_t size) {
    void *memory = or_raise(p, try_alloc(p, product(count, size), true));
    touch_pages(p, memory, count * size);
    return memory;
}

void *pool_alloc_raw(pool *p, size_t count, size_t size) {
    return or_raise(p, try_alloc(p, product(count, size), false));
}

void pool_release(pool *p, void *memory, size_t bytes) {
    if (!memory)
        return;
    bytes += bytes == 0;
    if (is_small(bytes)) {
        void **released = &p->released[(bytes - 1) / POOL_GRAIN];
        *(void **)memory = *released;
        *released = memory;
    } else {
        free_block(p, (block *)memory - 1);
    }
}

void *pool_resize(pool *p, void *memory, size_t old_bytes, size_t new_bytes) {
    if (memory && old_bytes > SMALL && new_bytes > SMALL)
        return pool_realloc(p, memory, new_bytes);
    void *moved = pool_alloc_raw(p, new_bytes, 1);
    if (memory)
        memcpy(moved, memory, old_bytes < new_bytes ? old_bytes : new_bytes);
    pool_release(p, memory, old_bytes);
    return moved;
}

char *pool_copy(pool *p, const void *bytes, size_t size) {
    char *copy = pool_alloc_raw(p, size + 1, 1);
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *pool_strdup(pool *p, const char *text) {
    return pool_copy(p, text, strlen(text));
}

static void link_cleanup(pool *p, cleanup *c, cleanup_fn run, void *argument) {
    *c = (cleanup){.older = p->cleanups, .run = run, .argument = argument};
    if (c->older)
        c->older->newer = c;
    p->cleanups = c;
}

static void unlink_cleanup(pool *p, cleanup *c) {
    *(c->newer ? &c->newer->older : &p->cleanups) = c->older;
    if (c->older)
        c->older->newer = c->newer;
}

void pool_defer(pool *p, cleanup_fn run, void *argument) {
    cleanup *c = try_alloc(p, sizeof *c, false);
    if (!c)
        run(argument);
    link_cleanup(p, or_raise(p, c), run, argument);
}

void pool_clear(pool *p) {
    while (p->cleanups) {
        cleanup *c = p->cleanups;
        unlink_cleanup(p, c);
        c->run(c->argument);
    }
    for (block *b = p->blocks, *older; b; b = older) {
        older = b->older;
        memory_free(p->ctx, b, sizeof *b + b->size);
    }
    p->blocks = NULL;
    p->next = p->end = NULL;
    p->chunk_size = FIRST_CHUNK;
    memset(p->released, 0, sizeof p->released);
}

static void free_child(void *argument) {
    pool *child = argument;
    pool_clear(child);
    memory_free(child->ctx, child, sizeof *child);
}

static void attach(pool *parent, pool *child) {
    child->parent = parent;
    link_cleanup(parent, &child->in_parent, free_child, child);
}

pool *pool_child(pool *parent) {
    pool *child = or_raise(parent, memory_new(parent->ctx, sizeof *child, false));
    pool_init(child, parent->ctx);
    attach(parent, child);
    return child;
}

void pool_adopt(pool *parent, pool *child) {
    unlink_cleanup(child->parent, &child->in_parent);
    attach(parent, child);
}

void pool_destroy(pool *child) {
    if (!child)
        return;
    unlink_cleanup(child->parent, &child->in_parent);
    free_child(child);
}
