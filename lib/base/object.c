#include "base/object.h"

#include "base/context.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* Room behind the struct for its first clean-ups, so that a small handle is one allocation. */
enum { FIRST_CHUNK = 8 * POOL_GRAIN };

void *object_new(pool *owner, size_t size) {
    gmc_context *ctx = owner->ctx;
    size = (size + POOL_GRAIN - 1) / POOL_GRAIN * POOL_GRAIN;
    object *o = memory_new(ctx, size + FIRST_CHUNK, false);
    if (!o)
        raise_out_of_memory(ctx);
    memset(o, 0, size);
    pool_init(&o->memory, gmc_context_ref(ctx));
    o->memory.next = (char *)o + size;
    o->memory.end = o->memory.next + FIRST_CHUNK;
    o->refs = 1;
    o->serial = ctx->objects_made++;
    o->size = size + FIRST_CHUNK;
    pool_defer(owner, object_unref, o);
    return o;
}

void *object_ref(void *handle) {
    if (handle)
        ((object *)handle)->refs++;
    return handle;
}

/* A list instead of recursion, since a chain of handles is as long as a formula is deep. */
void object_unref(void *handle) {
    object *o = handle;
    if (!o || --o->refs)
        return;
    gmc_context *ctx = o->memory.ctx;
    if (o->serial < ctx->objects_in_use) {
        o->refs = 1;
        o->next = ctx->spared;
        ctx->spared = o;
        return;
    }
    o->next = ctx->doomed;
    ctx->doomed = o;
    if (ctx->is_destroying)
        return;
    ctx->refs++;
    ctx->is_destroying = true;
    while ((o = ctx->doomed)) {
        ctx->doomed = o->next;
        pool_clear(&o->memory);
        memory_free(ctx, o, o->size);
        ctx->refs--;
    }
    ctx->is_destroying = false;
    gmc_context_unref(ctx);
}

void objects_release_spared(gmc_context *ctx) {
    for (object *o; (o = ctx->spared);) {
        ctx->spared = o->next;
        object_unref(o);
    }
}

void *object_hold(pool *owner, void *handle) {
    if (handle)
        pool_defer(owner, object_unref, object_ref(handle));
    return handle;
}
