/* The converse of an adjacency, by a counting sort on the targets. Where those are scattered over a
 * large graph, nearly every write would miss the cache; so the edges go first to a few hundred
 * buckets of neighbouring targets, and then each bucket is sorted on its own. */
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/adjacency.h"

#include <string.h>

enum { BATCH = 256, WANTED_BUCKETS = 512, MAX_SHIFT = 16, CACHED_EDGES = 1 << 20 };

typedef struct reversal {
    gmc_context *ctx;
    adjacency from, to;
    size_t count;
    uint32_t element_count;
    unsigned shift;     /* a target's bucket is `target >> shift`; 0 if there is just one round */
    uint32_t *buckets;  /* their cursors, and then their offsets */
    uint16_t *low_bits; /* of the target of each edge in `to` */
} reversal;

/* In a graph that a search has numbered, edges mostly end near where a recent one did. */
static bool is_scattered(const uint32_t *targets, size_t count) {
    enum { SAMPLES = 64, RECENT = 64, NEAR = 64 };
    if (count < CACHED_EDGES)
        return false;
    size_t lonely = 0;
    for (size_t sample = 1; sample <= SAMPLES; sample++) {
        size_t edge = count / SAMPLES * sample - 1;
        size_t back = 1;
        while (back <= RECENT && targets[edge] - targets[edge - back] + NEAR > 2 * NEAR)
            back++;
        lonely += back > RECENT;
    }
    return lonely > SAMPLES / 2;
}

/* Notes at each edge of a batch how many rows start there. A running sum then gives the sources,
 * without a branch on the length of each row. Returns the row that the next batch goes on from. */
static uint32_t mark_row_starts(const uint32_t *offsets, uint32_t row, size_t first, size_t count,
                                uint32_t *starts) {
    memset(starts, 0, count * sizeof *starts);
    for (; offsets[row + 1] < first + count; row++)
        starts[offsets[row + 1] - first]++;
    return row;
}

static void place_labels(const adjacency *from, size_t first, adjacency *to, const uint32_t *places,
                         size_t count) {
    if (from->narrow_labels)
        for (size_t i = 0; i < count; i++)
            to->narrow_labels[places[i]] = from->narrow_labels[first + i];
    else if (from->wide_labels)
        for (size_t i = 0; i < count; i++)
            to->wide_labels[places[i]] = from->wide_labels[first + i];
}

/* The places are found and fetched first, so that the writes' cache misses overlap. */
static void distribute_batch(reversal r, uint32_t row, size_t first, size_t count,
                             const uint32_t *starts) {
    uint32_t places[BATCH];
    const uint32_t *targets = r.from.targets + first;
    for (size_t i = 0; i < count; i++) {
        places[i] = r.buckets[(targets[i] >> r.shift) + 1]++;
        __builtin_prefetch(&r.to.targets[places[i]], 1);
    }
    for (size_t i = 0; i < count; i++) {
        row += starts[i];
        r.to.targets[places[i]] = row;
        if (r.to.narrow_labels)
            __builtin_prefetch(&r.to.narrow_labels[places[i]], 1);
    }
    place_labels(&r.from, first, &r.to, places, count);
    if (r.low_bits)
        for (size_t i = 0; i < count; i++)
            r.low_bits[places[i]] = (uint16_t)(targets[i] & ((1U << r.shift) - 1));
}

static void distribute(reversal r, uint32_t bucket_count) {
    for (size_t i = 0; i < r.count;) {
        size_t end = batch_end(i, r.count);
        spend(r.ctx, end - i);
        for (; i < end; i++)
            r.buckets[(r.from.targets[i] >> r.shift) + 1]++;
    }
    row_cursors_start(r.ctx, r.buckets, bucket_count);
    uint32_t starts[BATCH];
    uint32_t row = 0;
    for (size_t first = 0; first < r.count; first += BATCH) {
        size_t count = r.count - first < BATCH ? r.count - first : BATCH;
        uint32_t next_row = mark_row_starts(r.from.offsets, row, first, count, starts);
        spend(r.ctx, count + (next_row - row));
        distribute_batch(r, row, first, count, starts);
        row = next_row;
    }
}

static adjacency edges_like(pool *p, const adjacency *a, size_t count) {
    return (adjacency){
        .targets = pool_alloc(p, count, sizeof(uint32_t)),
        .narrow_labels = a->narrow_labels ? pool_alloc(p, count, sizeof(uint16_t)) : NULL,
        .wide_labels = a->wide_labels ? pool_alloc(p, count, sizeof(uint32_t)) : NULL};
}

/* `spare` has room for the bucket. */
static void sort_bucket(reversal r, uint32_t bucket, adjacency spare) {
    size_t first = r.buckets[bucket];
    size_t count = r.buckets[bucket + 1] - first;
    uint32_t first_row = bucket << r.shift;
    uint32_t rows = r.element_count - first_row;
    uint32_t *cursors = r.to.offsets + first_row + 1;
    const uint16_t *low_bits = r.low_bits + first;
    spend(r.ctx, count);
    for (size_t i = 0; i < count; i++)
        cursors[low_bits[i]]++;
    for (uint32_t x = 0, total = (uint32_t)first; x < rows && x >> r.shift == 0; x++) {
        total += cursors[x];
        cursors[x] = total - cursors[x];
    }
    memcpy(spare.targets, r.to.targets + first, count * sizeof(uint32_t));
    if (spare.narrow_labels)
        memcpy(spare.narrow_labels, r.to.narrow_labels + first, count * sizeof(uint16_t));
    else if (spare.wide_labels)
        memcpy(spare.wide_labels, r.to.wide_labels + first, count * sizeof(uint32_t));
    for (size_t done = 0; done < count; done += BATCH) {
        uint32_t places[BATCH];
        size_t size = count - done < BATCH ? count - done : BATCH;
        spend(r.ctx, size);
        for (size_t i = 0; i < size; i++) {
            places[i] = cursors[low_bits[done + i]]++;
            r.to.targets[places[i]] = spare.targets[done + i];
        }
        place_labels(&spare, done, &r.to, places, size);
    }
}

static void reverse_in_two_rounds(reversal r, pool *p) {
    r.shift = 1;
    while (r.shift < MAX_SHIFT && r.element_count >> r.shift > WANTED_BUCKETS)
        r.shift++;
    uint32_t bucket_count = ((r.element_count - 1) >> r.shift) + 1;
    r.buckets = row_cursors_new(p, bucket_count);
    r.low_bits = pool_alloc(p, r.count, sizeof *r.low_bits);
    distribute(r, bucket_count);
    size_t largest = 0;
    for (uint32_t b = 0; b < bucket_count; b++)
        if (r.buckets[b + 1] - r.buckets[b] > largest)
            largest = r.buckets[b + 1] - r.buckets[b];
    adjacency spare = edges_like(p, &r.from, largest);
    for (uint32_t b = 0; b < bucket_count; b++)
        sort_bucket(r, b, spare);
}

adjacency adjacency_reverse(pool *p, const adjacency *a, uint32_t element_count) {
    size_t count = a->offsets[element_count];
    reversal r = {p->ctx, *a, edges_like(p, a, count), count, .element_count = element_count};
    r.buckets = r.to.offsets = row_cursors_new(p, element_count);
    if (is_scattered(a->targets, count)) {
        pool *temporary = pool_child(p);
        reverse_in_two_rounds(r, temporary);
        pool_destroy(temporary);
    } else {
        distribute(r, element_count);
    }
    return r.to;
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
