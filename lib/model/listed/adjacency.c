#include "model/listed/adjacency.h"

#include "base/call.h"
#include "base/progress.h"

uint32_t *row_cursors_new(pool *p, uint32_t element_count) {
    return NEW_ARRAY(p, uint32_t, (size_t)element_count + 1);
}

void row_cursors_count(gmc_context *ctx, uint32_t *cursors, const uint32_t *rows, size_t count,
                       size_t stride) {
    for (size_t i = 0; i < count;) {
        size_t end = batch_end(i, count);
        spend(ctx, end - i);
        for (; i < end; i++)
            cursors[rows[i * stride] + 1]++;
    }
}

void row_cursors_start(gmc_context *ctx, uint32_t *cursors, uint32_t element_count) {
    uint32_t total = 0;
    for (size_t x = 0; x < element_count;) {
        size_t end = batch_end(x, element_count);
        spend(ctx, end - x);
        for (; x < end; x++) {
            uint32_t size = cursors[x + 1];
            cursors[x + 1] = total;
            total += size;
        }
    }
}

/* Replaces `items`, of 2 or 4 bytes each, by a copy in which item i is at places[i]. */
static void *permute(pool *p, void *items, size_t item_size, const uint32_t *places, size_t count) {
    void *moved = pool_alloc_raw(p, count, item_size);
    for (size_t i = 0; i < count;) {
        size_t end = batch_end(i, count);
        spend(p->ctx, end - i);
        if (item_size == sizeof(uint16_t))
            for (; i < end; i++)
                ((uint16_t *)moved)[places[i]] = ((const uint16_t *)items)[i];
        else
            for (; i < end; i++)
                ((uint32_t *)moved)[places[i]] = ((const uint32_t *)items)[i];
    }
    pool_release(p, items, count * item_size);
    return moved;
}

/* One array moves at a time, so that only one is ever held twice. */
void adjacency_group(pool *p, adjacency *a, uint32_t *sources, size_t count,
                     uint32_t element_count) {
    a->offsets = row_cursors_new(p, element_count);
    row_cursors_count(p->ctx, a->offsets, sources, count, 1);
    row_cursors_start(p->ctx, a->offsets, element_count);
    for (size_t i = 0; i < count;) {
        size_t end = batch_end(i, count);
        spend(p->ctx, end - i);
        for (; i < end; i++)
            sources[i] = a->offsets[sources[i] + 1]++;
    }
    a->targets = permute(p, a->targets, sizeof(uint32_t), sources, count);
    if (a->narrow_labels)
        a->narrow_labels = permute(p, a->narrow_labels, sizeof(uint16_t), sources, count);
    else
        a->wide_labels = permute(p, a->wide_labels, sizeof(uint32_t), sources, count);
}

/* Notes at each edge of a batch how many rows start there. A running sum then gives the sources,
 * without a branch on the length of each row. Returns the row that the next batch goes on from. */
static uint32_t mark_row_starts(const uint32_t *offsets, uint32_t row, size_t from, size_t end,
                                uint32_t *starts) {
    for (size_t i = 0; i < end - from; i++)
        starts[i] = 0;
    for (; offsets[row + 1] < end; row++)
        starts[offsets[row + 1] - from]++;
    return row;
}

enum { REVERSE_BATCH = 256 };

/* The places are found and fetched first, so that the writes' cache misses overlap. */
static void reverse_batch(adjacency a, adjacency reversed, uint32_t source, size_t from, size_t end,
                          const uint32_t *starts) {
    uint32_t places[REVERSE_BATCH];
    size_t count = end - from;
    for (size_t i = 0; i < count; i++) {
        places[i] = reversed.offsets[a.targets[from + i] + 1]++;
        __builtin_prefetch(&reversed.targets[places[i]], 1);
    }
    for (size_t i = 0; i < count; i++) {
        source += starts[i];
        reversed.targets[places[i]] = source;
        if (a.narrow_labels)
            __builtin_prefetch(&reversed.narrow_labels[places[i]], 1);
    }
    if (a.narrow_labels)
        for (size_t i = 0; i < count; i++)
            reversed.narrow_labels[places[i]] = a.narrow_labels[from + i];
    else if (a.wide_labels)
        for (size_t i = 0; i < count; i++)
            reversed.wide_labels[places[i]] = a.wide_labels[from + i];
}

adjacency adjacency_reverse(pool *p, const adjacency *a, uint32_t element_count) {
    size_t count = a->offsets[element_count];
    adjacency reversed = {
        .offsets = row_cursors_new(p, element_count),
        .targets = pool_alloc_raw(p, count, sizeof(uint32_t)),
        .narrow_labels = a->narrow_labels ? pool_alloc_raw(p, count, sizeof(uint16_t)) : NULL,
        .wide_labels = a->wide_labels ? pool_alloc_raw(p, count, sizeof(uint32_t)) : NULL};
    row_cursors_count(p->ctx, reversed.offsets, a->targets, count, 1);
    row_cursors_start(p->ctx, reversed.offsets, element_count);
    uint32_t starts[REVERSE_BATCH];
    uint32_t row = 0;
    for (size_t from = 0; from < count; from += REVERSE_BATCH) {
        size_t end = count - from > REVERSE_BATCH ? from + REVERSE_BATCH : count;
        uint32_t next_row = mark_row_starts(a->offsets, row, from, end, starts);
        spend(p->ctx, end - from + (next_row - row));
        reverse_batch(*a, reversed, row, from, end, starts);
        row = next_row;
    }
    return reversed;
}

const adjacency *listed_backward(gmc_model *model) {
    listed *l = model->listed;
    if (!l->backward.offsets) {
        pool *p = pool_child(scratch(context_of(model)));
        l->backward = adjacency_reverse(p, &l->forward, l->element_count);
        pool_adopt(memory_of(model), p);
    }
    return &l->backward;
}
