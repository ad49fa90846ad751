#include "model/listed/adjacency.h"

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
    void *moved = pool_alloc(p, count, item_size);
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
