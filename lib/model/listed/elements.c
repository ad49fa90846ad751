/* The names of a listed model's elements. */
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/adjacency.h"

#include <string.h>

enum { MAX_INDEX_DIGITS = 10 };

uint64_t number_spelled(const char *name, size_t size) {
    if (size == 0 || size > MAX_INDEX_DIGITS || (size > 1 && name[0] == '0'))
        return NO_INDEX;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        if (name[i] < '0' || name[i] > '9')
            return NO_INDEX;
        number = number * 10 + (uint64_t)(name[i] - '0');
    }
    return number;
}

uint32_t listed_find(const listed *l, const char *name, size_t size) {
    uint64_t number = l->numbered_count ? number_spelled(name, size) : NO_INDEX;
    if (number < l->numbered_count)
        return (uint32_t)number;
    uint32_t index = names_find(&l->element_names, name, size);
    return index == NO_INDEX ? NO_INDEX : l->numbered_count + index;
}

uint32_t listed_require(const listed *l, const char *name) {
    uint32_t element = listed_find(l, name, strlen(name));
    if (element != NO_INDEX)
        return element;
    gmc_context *ctx = l->element_names.memory->ctx;
    if (l->numbered_count && l->numbered_count == l->element_count)
        raise_error(ctx, GMC_ERROR_NAME, "the model has no state '%s'; its states are 0 to %u",
                    name, l->state_count - 1);
    raise_error(ctx, GMC_ERROR_NAME, "the model has no state '%s'%s", name,
                names_suggest(&l->element_names, name));
}

void listed_require_all(const listed *l, const char *const *element_names, size_t count,
                        uint32_t *indices) {
    gmc_context *ctx = l->element_names.memory->ctx;
    for (size_t i = 0; i < count; i++) {
        if (!element_names || !element_names[i] || !indices)
            raise_error(ctx, GMC_ERROR_MISUSE, "a name or an array is NULL");
        spend(ctx, 1);
        names_prefetch_strings(&l->element_names, element_names, count, i);
        indices[i] = listed_require(l, element_names[i]);
    }
}

void require_indices(gmc_context *ctx, const uint32_t *indices, size_t count, uint32_t bound,
                     const char *kind) {
    if (count && !indices)
        raise_error(ctx, GMC_ERROR_MISUSE, "an array of %ss is NULL", kind);
    for (size_t i = 0; i < count;) {
        size_t end = batch_end(i, count);
        spend(ctx, end - i);
        for (; i < end; i++)
            if (indices[i] >= bound)
                raise_error(ctx, GMC_ERROR_INPUT, "there is no %s %u, since there are only %u",
                            kind, indices[i], bound);
    }
}

void listed_put_name(const listed *l, uint32_t element, buffer *text) {
    if (element < l->numbered_count)
        buffer_put_number(text, element);
    else
        buffer_put(text, names_at(&l->element_names, element - l->numbered_count));
}

const char *model_element_name(gmc_model *model, uint32_t element) {
    const listed *l = model->listed;
    if (element >= l->numbered_count)
        return names_at(&l->element_names, element - l->numbered_count);
    buffer digits = {.memory = scratch(context_of(model))};
    buffer_put_number(&digits, element);
    return digits.data;
}

listed *require_listed(gmc_model *model) {
    if (!model->listed)
        raise_error(context_of(model), GMC_ERROR_UNSUPPORTED,
                    "this needs a model whose states are listed, not a symbolic one");
    return model->listed;
}
