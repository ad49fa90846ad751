/* Reading a listed model back. */
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"

#include <string.h>

size_t gmc_model_state_count(const gmc_model *model) {
    return model && model->listed ? model->listed->state_count : 0;
}

size_t gmc_model_element_count(const gmc_model *model) {
    return model && model->listed ? model->listed->element_count : 0;
}

size_t gmc_model_edge_count(const gmc_model *model) {
    return model && model->listed ? listed_edge_count(model->listed) : 0;
}

size_t gmc_model_tuple_count(const gmc_model *model, size_t relation) {
    return relation < gmc_model_relation_count(model) && model->listed
               ? model->listed->relations[relation].tuple_count
               : 0;
}

gmc_status gmc_model_element_names(gmc_model *model, const uint32_t *elements, size_t count,
                                   gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, text);
    const listed *l = require_listed(model);
    require_indices(ctx, elements, count, l->element_count, "element");
    gmc_text *made = text_new(ctx);
    for (size_t i = 0; i < count; i++) {
        spend(ctx, 1);
        if (i)
            buffer_put_char(text_buffer(made), '\0');
        listed_put_name(l, elements[i], text_buffer(made));
    }
    *text = gmc_text_ref(made);
    return END_CALL();
}

gmc_status gmc_model_find_elements(gmc_model *model, const char *const *element_names, size_t count,
                                   uint32_t *indices) {
    BEGIN_CALL_ON(model);
    listed_require_all(require_listed(model), element_names, count, indices);
    return END_CALL();
}

/* The caller's side of a bulk read. */
typedef struct request {
    size_t from;
    uint32_t *items;
    size_t capacity;
    size_t *written;
} request;

/* How many of `total` items the request gets. */
static size_t granted(gmc_context *ctx, request r, size_t total) {
    if (!r.written || (r.capacity && !r.items))
        raise_error(ctx, GMC_ERROR_MISUSE, "the array or the count to be written is NULL");
    size_t left = r.from < total ? total - r.from : 0;
    return left < r.capacity ? left : r.capacity;
}

static void copy_rows(gmc_context *ctx, request r, const uint32_t *rows, size_t total,
                      size_t width) {
    size_t count = granted(ctx, r, total);
    if (count)
        memcpy(r.items, rows + r.from * width, count * width * sizeof *rows);
    *r.written = count;
}

gmc_status gmc_model_letter_elements(gmc_model *model, size_t letter, size_t from,
                                     uint32_t *elements, size_t capacity, size_t *written) {
    CLEAR_RESULT(written);
    BEGIN_CALL_ON(model);
    const listed *l = require_listed(model);
    if (letter >= gmc_model_letter_count(model))
        raise_error(ctx, GMC_ERROR_MISUSE, "there is no letter number %zu", letter);
    copy_rows(ctx, (request){from, elements, capacity, written}, l->letters[letter].at,
              l->letters[letter].count, 1);
    return END_CALL();
}

static const listed_relation *require_relation(gmc_model *model, size_t relation) {
    const listed *l = require_listed(model);
    if (relation >= gmc_model_relation_count(model))
        raise_error(context_of(model), GMC_ERROR_MISUSE, "there is no relation number %zu",
                    relation);
    return &l->relations[relation];
}

gmc_status gmc_model_tuples(gmc_model *model, size_t relation, size_t from, uint32_t *tuples,
                            size_t capacity, size_t *written) {
    CLEAR_RESULT(written);
    BEGIN_CALL_ON(model);
    const listed_relation *r = require_relation(model, relation);
    uint32_t arity = gmc_model_relation_arity(model, relation);
    if (arity == 2)
        raise_error(ctx, GMC_ERROR_MISUSE, "gmc_model_edges() reads the binary relations");
    copy_rows(ctx, (request){from, tuples, capacity, written}, r->tuples, r->tuple_count, arity);
    return END_CALL();
}

gmc_status gmc_model_classes(gmc_model *model, size_t relation, size_t from, uint32_t *leaders,
                             size_t capacity, size_t *written) {
    CLEAR_RESULT(written);
    BEGIN_CALL_ON(model);
    const listed_relation *r = require_relation(model, relation);
    if (!r->leaders)
        raise_error(ctx, GMC_ERROR_MISUSE, "the relation '%s' is not stored by classes",
                    gmc_model_relation_name(model, relation));
    copy_rows(ctx, (request){from, leaders, capacity, written}, r->leaders,
              model->listed->element_count, 1);
    return END_CALL();
}

/* The last element whose row starts at or before `edge`. */
static uint32_t source_of(const listed *l, size_t edge) {
    uint32_t low = 0;
    for (uint32_t high = l->element_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(l->forward.offsets[middle] <= edge ? &low : &high) = middle;
    }
    return low;
}

gmc_status gmc_model_edges(gmc_model *model, size_t from, uint32_t *edges, size_t capacity,
                           size_t *written) {
    CLEAR_RESULT(written);
    BEGIN_CALL_ON(model);
    const listed *l = require_listed(model);
    size_t count = granted(ctx, (request){from, edges, capacity, written}, listed_edge_count(l));
    listed_sort_rows(model);
    uint32_t source = source_of(l, from);
    for (size_t i = 0; i < count; i++) {
        spend(ctx, 1);
        while (l->forward.offsets[source + 1] <= from + i)
            source++;
        edges[3 * i] = source;
        edges[3 * i + 1] = adjacency_label(&l->forward, from + i);
        edges[3 * i + 2] = l->forward.targets[from + i];
    }
    *written = count;
    return END_CALL();
}
