/* The table that makes equal expressions one node, and its garbage collector. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/names.h"
#include "base/progress.h"

#include <string.h>

enum { FIRST_BUCKETS = 256, FIRST_COLLECTION = 4096 };

typedef struct expr_store {
    expr **buckets;
    size_t bucket_count;
    size_t count, count_before_call, count_to_collect_at;
    expr *newest;
    int64_t last_unique_number;
} expr_store;

static size_t node_size(size_t count, size_t payload_size) {
    return sizeof(expr) + count * sizeof(expr *) + payload_size + (payload_size > 0);
}

static void link_to_bucket(expr_store *store, expr *e) {
    expr **bucket = &store->buckets[e->hash & (store->bucket_count - 1)];
    e->next_in_bucket = *bucket;
    *bucket = e;
}

static void mark(expr *e) {
    if (e)
        e->is_marked = true;
}

/* A node is younger than its parts, so one pass from the newest both marks and sweeps. */
static void sweep(gmc_context *ctx, expr_store *store) {
    memset(store->buckets, 0, store->bucket_count * sizeof(expr *));
    for (expr **link = &store->newest, *e; (e = *link);) {
        if (e->is_marked || e->refs) {
            for (uint32_t i = 0; i < e->count; i++)
                mark(e->operands[i]);
            mark(e->positive);
            mark(e->negative);
            e->is_marked = false;
            link_to_bucket(store, e);
            link = &e->older;
        } else {
            *link = e->older;
            pool_release(&ctx->memory, e, node_size(e->count, e->payload_size));
            store->count--;
        }
    }
}

static void collect_garbage(gmc_context *ctx) {
    expr_store *store = ctx->exprs;
    if (store->count >= store->count_to_collect_at) {
        sweep(ctx, store);
        store->count_to_collect_at = 2 * store->count + store->bucket_count / 16 + FIRST_COLLECTION;
    }
    store->count_before_call = store->count;
}

static expr_store *store_of(gmc_context *ctx) {
    if (!ctx->exprs) {
        expr_store *store = NEW(&ctx->memory, expr_store);
        store->buckets = NEW_ARRAY(&ctx->memory, expr *, FIRST_BUCKETS);
        store->bucket_count = FIRST_BUCKETS;
        store->count_to_collect_at = FIRST_COLLECTION;
        ctx->exprs = store;
        ctx->collect_garbage = collect_garbage;
    }
    return ctx->exprs;
}

static void grow(gmc_context *ctx, expr_store *store) {
    expr **buckets = NEW_ARRAY(&ctx->memory, expr *, store->bucket_count * 4);
    pool_release(&ctx->memory, store->buckets, store->bucket_count * sizeof(expr *));
    store->buckets = buckets;
    store->bucket_count *= 4;
    for (expr *e = store->newest; e; e = e->older)
        link_to_bucket(store, e);
}

static expr *add(gmc_context *ctx, expr_store *store, const expr *head, const void *payload,
                 expr *const *operands) {
    if (store->count - store->count_before_call >= MAX_NEW_EXPRS)
        raise_error(ctx, GMC_ERROR_LIMIT, "the expression expands to more than %d nodes",
                    MAX_NEW_EXPRS);
    expr scope = *head;
    expr_find_scope(&scope, operands);
    if (store->count >= store->bucket_count)
        grow(ctx, store);

    expr *e = pool_alloc_raw(&ctx->memory, node_size(head->count, head->payload_size), 1);
    *e = scope;
    for (uint32_t i = 0; i < e->count; i++)
        e->operands[i] = operands[i];
    if (e->payload_size) {
        char *copy = (char *)(e->operands + e->count);
        memcpy(copy, payload, e->payload_size);
        copy[e->payload_size] = '\0';
    }
    e->older = store->newest;
    store->newest = e;
    store->count++;
    link_to_bucket(store, e);
    return e;
}

static bool has_operands(const expr *e, expr *const *operands) {
    for (uint32_t i = 0; i < e->count; i++)
        if (e->operands[i] != operands[i])
            return false;
    return true;
}

expr *expr_intern(gmc_context *ctx, int kind, int64_t number, const void *payload,
                  size_t payload_size, expr *const *operands, size_t count) {
    if (count > INT32_MAX || payload_size > INT32_MAX)
        raise_error(ctx, GMC_ERROR_LIMIT,
                    "an expression has too many operands, or too long a name");
    spend(ctx, count + 1);
    uint64_t hash =
        hash_mix(hash_mix(payload_size ? hash_bytes(payload, payload_size) : 0, (uint64_t)kind),
                 (uint64_t)number);
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash, (uintptr_t)operands[i]);

    expr_store *store = store_of(ctx);
    for (expr *e = store->buckets[hash & (store->bucket_count - 1)]; e; e = e->next_in_bucket)
        if (e->hash == (uint32_t)hash && e->kind == kind && e->number == number &&
            e->count == count && e->payload_size == payload_size && has_operands(e, operands) &&
            (!payload_size || memcmp(expr_name(e), payload, payload_size) == 0))
            return e;
    expr head = {.ctx = ctx,
                 .number = number,
                 .hash = (uint32_t)hash,
                 .count = (uint32_t)count,
                 .payload_size = (uint32_t)payload_size,
                 .kind = (uint8_t)kind};
    return add(ctx, store, &head, payload, operands);
}

expr *expr_named(gmc_context *ctx, int kind, const char *name, int64_t number) {
    return expr_intern(ctx, kind, number, name, strlen(name), NULL, 0);
}

expr *expr_rebuild(expr *like, expr *const *operands) {
    if (has_operands(like, operands))
        return like;
    return expr_intern(like->ctx, like->kind, like->number, expr_name(like), like->payload_size,
                       operands, like->count);
}

int64_t expr_unique_number(gmc_context *ctx) {
    return --store_of(ctx)->last_unique_number;
}

gmc_expr *gmc_expr_ref(gmc_expr *e) {
    if (e && e->refs++ == 0)
        gmc_context_ref(e->ctx);
    return e;
}

void gmc_expr_unref(gmc_expr *e) {
    if (e && --e->refs == 0)
        gmc_context_unref(e->ctx);
}

static void release(void *e) {
    gmc_expr_unref(e);
}

expr *expr_hold(pool *owner, expr *e) {
    pool_defer(owner, release, gmc_expr_ref(e));
    return e;
}
