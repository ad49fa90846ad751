/* Sorting the rows of the forward adjacency. A row is written back in one step, so an interruption
 * leaves the model as good as it was. */
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/adjacency.h"

#include <string.h>

enum { SHORT_ROW = 24 };

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t place = i;
        for (; place && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* Not qsort(), which cannot be interrupted. `spare` has room for half of the keys. */
static void merge_sort(gmc_context *ctx, uint64_t *keys, size_t count, uint64_t *spare) {
    spend(ctx, count);
    if (count <= SHORT_ROW) {
        insertion_sort(keys, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(ctx, keys, half, spare);
    merge_sort(ctx, keys + half, count - half, spare);
    memcpy(spare, keys, half * sizeof *keys);
    for (size_t left = 0, right = half; left < half; keys++) {
        const uint64_t *rest = keys + half - left;
        bool takes_right = right < count && *rest < spare[left];
        *keys = takes_right ? *rest : spare[left];
        right += takes_right;
        left += !takes_right;
    }
}

void listed_sort_rows(gmc_model *model) {
    listed *l = model->listed;
    if (l->rows_are_sorted)
        return;
    gmc_context *ctx = context_of(model);
    adjacency *a = &l->forward;
    VEC(uint64_t) keys = {0};
    vec_reserve(scratch(ctx), &keys, SHORT_ROW);
    for (uint32_t x = 0; x < l->element_count; x++) {
        spend(ctx, 1);
        size_t first = a->offsets[x];
        size_t count = a->offsets[x + 1] - first;
        if (count < 2)
            continue;
        vec_reserve(scratch(ctx), &keys, count + count / 2);
        for (size_t i = 0; i < count; i++)
            keys.at[i] = (uint64_t)a->targets[first + i] << 32 | adjacency_label(a, first + i);
        merge_sort(ctx, keys.at, count, keys.at + count);
        for (size_t i = 0; i < count; i++) {
            a->targets[first + i] = (uint32_t)(keys.at[i] >> 32);
            adjacency_set_label(a, first + i, (uint32_t)keys.at[i]);
        }
    }
    vec_release(scratch(ctx), &keys);
    l->rows_are_sorted = true;
}
