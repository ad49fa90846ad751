/* Listed models as JSON. */
#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "formats/json.h"
#include "formats/output.h"
#include "model/listed/adjacency.h"

enum { FLUSH_BYTES = 64 << 10 };

typedef struct json_writer {
    gmc_context *ctx;
    gmc_model *model;
    const listed *l;
    buffer *text;
    output *file;         /* if it is set, the text goes there piece by piece */
    uint32_t *first_pair; /* of each relation in `pairs` */
    uint32_t *pairs;
} json_writer;

static void flush(json_writer *w) {
    output_write(w->file, w->text->data, w->text->size);
    w->text->size = 0;
}

static void put_separator(json_writer *w, size_t index) {
    spend(w->ctx, 1);
    if (w->file && w->text->size >= FLUSH_BYTES)
        flush(w);
    if (index)
        buffer_add(w->text, ", ", 2);
}

static void put_element(json_writer *w, size_t index, uint32_t element) {
    put_separator(w, index);
    if (element < w->l->numbered_count)
        buffer_put_number(w->text, element);
    else
        json_put_string(w->text, model_element_name(w->model, element));
}

static void put_list(json_writer *w, const uint32_t *elements, size_t count) {
    buffer_put_char(w->text, '[');
    for (size_t i = 0; i < count; i++)
        put_element(w, i, elements[i]);
    buffer_put_char(w->text, ']');
}

static void put_range(json_writer *w, uint32_t from, uint32_t to) {
    buffer_put_char(w->text, '[');
    for (uint32_t x = from; x < to; x++)
        put_element(w, x - from, x);
    buffer_put_char(w->text, ']');
}

static void put_rows(json_writer *w, const uint32_t *rows, size_t count, size_t arity) {
    buffer_put_char(w->text, '[');
    for (size_t i = 0; i < count; i++) {
        put_separator(w, i);
        put_list(w, rows + i * arity, arity);
    }
    buffer_put_char(w->text, ']');
}

static void put_universe(json_writer *w) {
    const listed *l = w->l;
    buffer_put(w->text, "{\n  \"states\": ");
    if (l->numbered_count >= l->state_count)
        buffer_put_number(w->text, l->state_count);
    else
        put_range(w, 0, l->state_count);
    if (l->element_count > l->state_count) {
        buffer_put(w->text, ",\n  \"auxiliary\": ");
        put_range(w, l->state_count, l->element_count);
    }
    if (w->model->has_initial) {
        buffer_put(w->text, ",\n  \"initial\": [");
        size_t index = 0;
        FOR_EACH_BIT (x, l->initial, l->state_count)
            put_element(w, index++, (uint32_t)x);
        buffer_put_char(w->text, ']');
    }
}

static void put_letter(json_writer *w, uint32_t letter) {
    put_list(w, w->l->letters[letter].at, w->l->letters[letter].count);
}

/* Elements that are alone in their class are left out. */
static void put_classes(json_writer *w, const uint32_t *leaders) {
    pool *p = pool_child(scratch(w->ctx));
    uint32_t count = w->l->element_count;
    uint32_t *offsets = row_cursors_new(p, count);
    uint32_t *members = pool_alloc_raw(p, count, sizeof *members);
    row_cursors_count(w->ctx, offsets, leaders, count, 1);
    row_cursors_start(w->ctx, offsets, count);
    for (uint32_t x = 0; x < count; x++) {
        spend(w->ctx, 1);
        members[offsets[leaders[x] + 1]++] = x;
    }
    buffer_put(w->text, "{\"classes\": [");
    for (uint32_t x = 0, index = 0; x < count; x++) {
        if (offsets[x + 1] - offsets[x] > 1) {
            put_separator(w, index++);
            put_list(w, members + offsets[x], offsets[x + 1] - offsets[x]);
        }
    }
    buffer_put(w->text, "]}");
    pool_destroy(p);
}

static void put_pairs(json_writer *w, uint32_t relation, unsigned closure) {
    size_t first = w->first_pair[relation];
    buffer_put(w->text, closure ? "{\"pairs\": " : "");
    put_rows(w, w->pairs + 2 * first, w->first_pair[relation + 1] - first, 2);
    if (!closure)
        return;
    buffer_put(w->text, ", \"close\": [");
    for (size_t bit = 0, index = 0; CLOSURE_NAMES[bit]; bit++) {
        if (closure >> bit & 1) {
            put_separator(w, index++);
            json_put_string(w->text, CLOSURE_NAMES[bit]);
        }
    }
    buffer_put(w->text, "]}");
}

static void put_relation(json_writer *w, uint32_t relation) {
    relation_info info = w->model->relation_infos.at[relation];
    const listed_relation *r = &w->l->relations[relation];
    if (info.is_classes)
        put_classes(w, r->leaders);
    else if (info.arity == 2)
        put_pairs(w, relation, info.closure);
    else
        put_rows(w, r->tuples, r->tuple_count, info.arity);
}

static void put_section(json_writer *w, const char *key, size_t count,
                        const char *(*name_of)(const gmc_model *, size_t),
                        void (*put)(json_writer *, uint32_t)) {
    buffer_format(w->text, ",\n  \"%s\": {", key);
    for (uint32_t i = 0; i < count; i++) {
        put_separator(w, 0);
        buffer_put(w->text, i ? ",\n    " : "\n    ");
        json_put_string(w->text, name_of(w->model, i));
        buffer_put(w->text, ": ");
        put(w, i);
    }
    buffer_put(w->text, count ? "\n  }" : "}");
}

static void group_pairs_by_relation(json_writer *w) {
    listed_sort_rows(w->model);
    const adjacency *a = &w->l->forward;
    uint32_t relation_count = names_count(&w->model->relations);
    uint32_t *cursors = w->first_pair = row_cursors_new(scratch(w->ctx), relation_count);
    w->pairs = pool_alloc(scratch(w->ctx), listed_edge_count(w->l), 2 * sizeof *w->pairs);
    for (size_t edge = 0; edge < listed_edge_count(w->l); edge++) {
        spend(w->ctx, 1);
        cursors[adjacency_label(a, edge) + 1]++;
    }
    row_cursors_start(w->ctx, cursors, relation_count);
    for (uint32_t x = 0; x < w->l->element_count; x++) {
        spend(w->ctx, 1 + a->offsets[x + 1] - a->offsets[x]);
        for (size_t edge = a->offsets[x]; edge < a->offsets[x + 1]; edge++) {
            size_t pair = cursors[adjacency_label(a, edge) + 1]++;
            w->pairs[2 * pair] = x;
            w->pairs[2 * pair + 1] = a->targets[edge];
        }
    }
}

static void write_model(gmc_model *model, buffer *text, const char *path) {
    json_writer w = {
        .ctx = context_of(model), .model = model, .l = require_listed(model), .text = text};
    progress_task(w.ctx, "writing", 0, 0);
    w.file = path ? output_open(scratch(w.ctx), path) : NULL;
    group_pairs_by_relation(&w);
    put_universe(&w);
    put_section(&w, "letters", gmc_model_letter_count(model), gmc_model_letter_name, put_letter);
    put_section(&w, "relations", gmc_model_relation_count(model), gmc_model_relation_name,
                put_relation);
    buffer_put(text, "\n}\n");
    if (w.file) {
        flush(&w);
        output_commit(w.file);
    }
}

gmc_status gmc_model_to_json(gmc_model *model, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, text);
    gmc_text *made = text_new(ctx);
    write_model(model, text_buffer(made), NULL);
    *text = gmc_text_ref(made);
    return END_CALL();
}

gmc_status gmc_model_save_json(gmc_model *model, const char *path) {
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, path);
    write_model(model, &(buffer){.memory = scratch(ctx)}, path);
    return END_CALL();
}
