/* Finite and cofinite sets of a model's relations, as EXPR_EDGES. */
#include "expr/algebra.h"

#include "base/call.h"
#include "base/progress.h"

expr *make_indexed(gmc_context *ctx, int kind, bool is_complement, uint32_t *indices,
                   size_t count) {
    spend(ctx, count);
    count = indices_sort_unique(indices, count);
    return expr_intern(ctx, kind, is_complement, indices, count * sizeof *indices, NULL, 0);
}

expr *labels_complement(expr *labels) {
    return expr_intern(labels->ctx, EXPR_EDGES, !labels->number, expr_indices(labels),
                       labels->payload_size, NULL, 0);
}

bool labels_contain(const expr *labels, uint32_t index) {
    const uint32_t *indices = expr_indices(labels);
    size_t low = 0;
    for (size_t high = expr_index_count(labels); low < high;) {
        size_t middle = (low + high) / 2;
        if (indices[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return (low < expr_index_count(labels) && indices[low] == index) != labels->number;
}

static void append_indices(index_vec *indices, const expr *labels) {
    for (size_t i = 0; i < expr_index_count(labels); i++)
        vec_push(scratch(labels->ctx), indices, expr_indices(labels)[i]);
}

static void drop_members(index_vec *indices, const expr *labels) {
    size_t kept = 0;
    for (size_t i = 0; i < indices->count; i++)
        if (!labels_contain(labels, indices->at[i]))
            indices->at[kept++] = indices->at[i];
    spend(labels->ctx, indices->count);
    indices->count = kept;
}

expr *labels_union(gmc_context *ctx, expr *const *operands, size_t count) {
    if (count == 1)
        return operands[0];
    index_vec indices = {0};
    const expr *cofinite = NULL;
    for (size_t i = 0; i < count; i++) {
        if (operands[i]->number)
            cofinite = operands[i];
        else
            append_indices(&indices, operands[i]);
    }
    expr *result = make_indexed(ctx, EXPR_EDGES, false, indices.at, indices.count);
    if (cofinite) {
        indices.count = 0;
        append_indices(&indices, cofinite);
        drop_members(&indices, result);
        for (size_t i = 0; i < count; i++)
            if (operands[i]->number)
                drop_members(&indices, operands[i]);
        result = make_indexed(ctx, EXPR_EDGES, true, indices.at, indices.count);
    }
    vec_release(scratch(ctx), &indices);
    return result;
}
