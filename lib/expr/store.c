/* Makes equal expressions one node, and collects the garbage.
 *
 * A node is the guest of its tallest operand, which was mostly made just before it, so finding it
 * takes no cache miss. Only leaves, and the guests that a busy operand turns away, are hashed. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/progress.h"

#include <string.h>
#include <sys/param.h>

enum { FIRST_SLOTS = 256, FIRST_COLLECTION = 4096, MOST_GUESTS = 4 };

typedef struct slot {
    uint64_t hash;
    expr *e;
} slot;

/* Nodes lie side by side, and the memory goes back when the last of them does. */
typedef struct slab {
    size_t size, used, living;
} slab;

typedef struct expr_store {
    slab *newest_slab;
    pool *slot_memory;
    slot *slots;
    size_t slot_count, hashed_count;
    size_t count, count_before_call, count_to_collect_at;
    bool is_overdue;
    expr *newest;
    int64_t last_unique_number;
} expr_store;

/* The contents of a node that may not exist yet. */
typedef struct contents {
    int kind;
    int64_t number;
    const void *payload;
    size_t payload_size;
    expr *const *operands;
    size_t count;
} contents;

static void leave_slab(gmc_context *ctx, slab *s) {
    if (s && --s->living == 0)
        pool_release(&ctx->memory, s, s->size);
}

/* A slab is small unless the call is large, so that a node that lives on keeps little with it. */
static expr *place_node(gmc_context *ctx, expr_store *store, const expr *head) {
    enum { SMALLEST_SLAB = 1 << 10, LARGEST_SLAB = 4 << 20, BYTES_PER_NODE_SO_FAR = 32 };
    size_t size = sizeof(expr) + head->count * sizeof(expr *) + head->payload_size;
    size = roundup(size + (head->payload_size > 0), alignof(expr));
    slab *s = store->newest_slab;
    if (!s || s->size - s->used < size) {
        size_t usual =
            SMALLEST_SLAB + (store->count - store->count_before_call) * BYTES_PER_NODE_SO_FAR;
        size_t bytes = MAX(sizeof *s + size, ADDRESS_SANITIZER ? 0 : MIN(usual, LARGEST_SLAB));
        s = pool_alloc_raw(&ctx->memory, bytes, 1);
        *s = (slab){bytes, sizeof *s, 1};
        leave_slab(ctx, store->newest_slab);
        store->newest_slab = s;
    }
    expr *e = (expr *)((char *)s + s->used);
    *e = *head;
    e->place_in_slab = (uint32_t)s->used;
    s->used += size;
    s->living++;
    return e;
}

static bool has_operands(const expr *e, expr *const *operands) {
    for (uint32_t i = 0; i < e->count; i++)
        if (e->operands[i] != operands[i])
            return false;
    return true;
}

static bool has_contents(const expr *e, const contents *c) {
    return e->kind == c->kind && e->number == c->number && e->count == c->count &&
           e->payload_size == c->payload_size && has_operands(e, c->operands) &&
           (!c->payload_size || memcmp(expr_name(e), c->payload, c->payload_size) == 0);
}

static uint64_t hash_of(const contents *c) {
    uint64_t hash = c->payload_size ? hash_bytes(c->payload, c->payload_size) : 0;
    hash = hash_mix(hash_mix(hash, (uint64_t)c->kind), (uint64_t)c->number);
    for (size_t i = 0; i < c->count; i++)
        hash = hash_mix(hash, (uintptr_t)c->operands[i]);
    return hash;
}

/* NULL for a leaf. */
static expr *host_of(const contents *c) {
    expr *host = NULL;
    for (size_t i = 0; i < c->count; i++)
        if (!host || c->operands[i]->height > host->height)
            host = c->operands[i];
    return host;
}

/* The slot of the node, or the free one where it belongs. `c` is NULL to find a free one. */
static slot *locate(const expr_store *store, uint64_t hash, const contents *c) {
    for (size_t i = hash;; i++) {
        slot *s = &store->slots[i & (store->slot_count - 1)];
        if (!s->e || (c && s->hash == hash && has_contents(s->e, c)))
            return s;
    }
}

/* Later slots of the run move up, so that none is cut off from its home. */
static void vacate(expr_store *store, slot *vacated) {
    size_t mask = store->slot_count - 1;
    size_t hole = (size_t)(vacated - store->slots);
    for (size_t i = (hole + 1) & mask; store->slots[i].e; i = (i + 1) & mask) {
        if (((i - store->slots[i].hash) & mask) >= ((i - hole) & mask)) {
            store->slots[hole] = store->slots[i];
            hole = i;
        }
    }
    store->slots[hole].e = NULL;
    store->hashed_count--;
}

static void forget(expr_store *store, const expr *e) {
    contents c = {e->kind, e->number, expr_name(e), e->payload_size, e->operands, e->count};
    expr *host = e->is_guest ? host_of(&c) : NULL;
    if (host) {
        expr **link = &host->first_guest;
        while (*link != e)
            link = &(*link)->next_guest;
        *link = e->next_guest;
        host->guest_count--;
    } else {
        vacate(store, locate(store, hash_of(&c), &c));
    }
    store->count--;
}

static void mark(expr *e) {
    if (e)
        e->is_marked = true;
}

/* A node is younger than its parts, so one pass from the newest both marks and sweeps. */
static void sweep(gmc_context *ctx, expr_store *store) {
    for (expr **link = &store->newest, *e; (e = *link);) {
        if (e->is_marked || e->refs) {
            for (uint32_t i = 0; i < e->count; i++)
                mark(e->operands[i]);
            mark(e->positive);
            mark(e->negative);
            e->is_marked = false;
            link = &e->older;
        } else {
            *link = e->older;
            forget(store, e);
            leave_slab(ctx, (slab *)((char *)e - e->place_in_slab));
        }
    }
}

static void move_slots(const expr_store *store, size_t first, size_t end, expr_store *to) {
    for (const slot *s = store->slots + first; s < store->slots + end; s++)
        if (s->e)
            *locate(to, s->hash, NULL) = *s;
}

static void grow(gmc_context *ctx, expr_store *store) {
    expr_store grown = *store;
    grown.slot_count = store->slot_count ? 2 * store->slot_count : FIRST_SLOTS;
    grown.slot_memory = pool_child(scratch(ctx));
    grown.slots = NEW_ARRAY(grown.slot_memory, slot, grown.slot_count);
    for (size_t i = 0; i < store->slot_count; i += ITEMS_PER_LOOK) {
        stop_if_asked(ctx);
        move_slots(store, i, MIN(i + ITEMS_PER_LOOK, store->slot_count), &grown);
    }
    pool_destroy(store->slot_memory);
    pool_adopt(&ctx->memory, grown.slot_memory);
    *store = grown;
}

static void try_to_shrink(expr_store *store) {
    enum { SPARSE = 4 };
    expr_store shrunk = *store;
    while (shrunk.slot_count > SPARSE * (store->hashed_count + FIRST_COLLECTION))
        shrunk.slot_count /= 2;
    if (shrunk.slot_count == store->slot_count)
        return;
    shrunk.slots = pool_try_realloc(store->slot_memory, NULL, shrunk.slot_count * sizeof(slot));
    if (!shrunk.slots)
        return;
    move_slots(store, 0, store->slot_count, &shrunk);
    pool_release(store->slot_memory, store->slots, store->slot_count * sizeof(slot));
    *store = shrunk;
}

/* A call that was stopped must return soon, so it leaves its garbage to the next. */
static void collect_garbage(gmc_context *ctx, gmc_status outcome) {
    expr_store *store = ctx->exprs;
    bool is_due = store->count >= store->count_to_collect_at || outcome == GMC_ERROR_MEMORY;
    bool is_hurried = outcome == GMC_ERROR_TIMEOUT || outcome == GMC_ERROR_INTERRUPTED;
    store->is_overdue = is_due && is_hurried && !store->is_overdue;
    if (is_due && !store->is_overdue) {
        sweep(ctx, store);
        try_to_shrink(store);
        store->count_to_collect_at = 2 * store->count + FIRST_COLLECTION;
    }
    store->count_before_call = store->count;
}

static expr_store *store_of(gmc_context *ctx) {
    if (!ctx->exprs) {
        ctx->exprs = NEW(&ctx->memory, expr_store);
        ctx->exprs->count_to_collect_at = FIRST_COLLECTION;
        ctx->collect_garbage = collect_garbage;
    }
    return ctx->exprs;
}

static expr *add(gmc_context *ctx, expr_store *store, const contents *c, expr *host) {
    if (store->count - store->count_before_call >= MAX_NEW_EXPRS)
        raise_error(ctx, GMC_ERROR_LIMIT, "the expression expands to more than %d nodes",
                    MAX_NEW_EXPRS);
    expr head = {.ctx = ctx,
                 .number = c->number,
                 .height = host ? host->height + 1 : 0,
                 .count = (uint32_t)c->count,
                 .payload_size = (uint32_t)c->payload_size,
                 .kind = (uint8_t)c->kind};
    expr_find_scope(&head, c->operands);
    head.is_guest = host && host->guest_count < MOST_GUESTS;
    if (!head.is_guest && 2 * store->hashed_count >= store->slot_count)
        grow(ctx, store);
    expr *e = place_node(ctx, store, &head);
    for (uint32_t i = 0; i < e->count; i++)
        e->operands[i] = c->operands[i];
    if (e->payload_size) {
        char *copy = (char *)(e->operands + e->count);
        memcpy(copy, c->payload, e->payload_size);
        copy[e->payload_size] = '\0';
    }
    e->older = store->newest;
    store->newest = e;
    store->count++;
    if (e->is_guest) {
        e->next_guest = host->first_guest;
        host->first_guest = e;
        host->guest_count++;
        return e;
    }
    uint64_t hash = hash_of(c);
    *locate(store, hash, NULL) = (slot){hash, e};
    store->hashed_count++;
    if (host)
        host->has_turned_away = true;
    return e;
}

expr *expr_intern(gmc_context *ctx, int kind, int64_t number, const void *payload,
                  size_t payload_size, expr *const *operands, size_t count) {
    if (count > INT32_MAX || payload_size > INT32_MAX)
        raise_error(ctx, GMC_ERROR_LIMIT,
                    "an expression has too many operands, or too long a name");
    spend(ctx, count + 1);
    expr_store *store = store_of(ctx);
    contents c = {kind, number, payload, payload_size, operands, count};
    expr *host = host_of(&c);
    for (expr *e = host ? host->first_guest : NULL; e; e = e->next_guest)
        if (has_contents(e, &c))
            return e;
    bool may_be_hashed = host ? host->has_turned_away : store->hashed_count > 0;
    expr *known = may_be_hashed ? locate(store, hash_of(&c), &c)->e : NULL;
    return known ? known : add(ctx, store, &c, host);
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
