/* Pools own memory and clean-ups, and release them together. Allocation raises instead of
 * returning NULL, so the code above has no failure paths of its own. */
#ifndef GMC_BASE_POOL_H
#define GMC_BASE_POOL_H

#include <gmc/types.h>

typedef void (*cleanup_fn)(void *argument);

typedef struct cleanup {
    struct cleanup *newer, *older;
    cleanup_fn run;
    void *argument;
} cleanup;

enum { POOL_GRAIN = 16, POOL_SIZE_CLASSES = 16 };

typedef struct pool {
    gmc_context *ctx;
    struct block *blocks;
    char *next, *end; /* what is left of the chunk that small allocations are cut from */
    size_t chunk_size;
    void *released[POOL_SIZE_CLASSES];
    cleanup *cleanups;
    struct pool *parent;
    cleanup in_parent;
} pool;

void pool_init(pool *p, gmc_context *ctx);
/* Runs the clean-ups, newest first, and frees the memory. The pool can be used again. */
void pool_clear(pool *p);

/* A pool that goes with its parent, unless pool_destroy() takes it earlier. */
pool *pool_child(pool *parent);
void pool_destroy(pool *child);
/* Hands a child to another parent. It cannot fail, so it commits work done in scratch memory. */
void pool_adopt(pool *parent, pool *child);

/* Zeroed memory for `count` items. Use it also for a large array that is filled in no order. */
void *pool_alloc(pool *p, size_t count, size_t size);
/* The same, but not zeroed. */
void *pool_alloc_raw(pool *p, size_t count, size_t size);
/* Keeps the contents; added bytes are not zeroed. `memory` is untouched if this raises. */
void *pool_resize(pool *p, void *memory, size_t old_bytes, size_t new_bytes);
/* Frees early. `bytes` is the size that was asked for. */
void pool_release(pool *p, void *memory, size_t bytes);
/* A copy of `size` bytes, with a NUL after them. */
char *pool_copy(pool *p, const void *bytes, size_t size);
char *pool_strdup(pool *p, const char *text);

#define NEW(p, type) ((type *)pool_alloc(p, 1, sizeof(type)))
#define NEW_ARRAY(p, type, count) ((type *)pool_alloc(p, count, sizeof(type)))

/* realloc() for other libraries, which do not remember sizes: zeroed when new, freed at size 0. */
void *pool_realloc(pool *p, void *memory, size_t size);
/* The same, but returns NULL when memory runs out. */
void *pool_try_realloc(pool *p, void *memory, size_t size);

/* Calls `run` when the pool is cleared, or at once if this raises. `argument` must not point into
 * the stack, which an error unwinds first. `run` must not raise. */
void pool_defer(pool *p, cleanup_fn run, void *argument);

#endif
