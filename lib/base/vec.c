#include "base/vec.h"

#include "base/error.h"

#include <stdlib.h>

void *vec_grow(pool *p, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity ? *capacity * 2 : 4;
    if (grown < needed)
        grown = needed;
    if (grown > SIZE_MAX / 2 / item_size)
        raise_out_of_memory(p->ctx);
    items = pool_resize(p, items, *capacity * item_size, grown * item_size);
    *capacity = grown;
    return items;
}

static int compare_indices(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

size_t indices_sort_unique(uint32_t *indices, size_t count) {
    if (count < 2)
        return count;
    qsort(indices, count, sizeof *indices, compare_indices);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (indices[i] != indices[kept - 1])
            indices[kept++] = indices[i];
    return kept;
}
