/* From the parts to the model. */
#include "base/bits.h"
#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "model/listed/adjacency.h"
#include "model/listed/builder.h"

#include <string.h>

static size_t stored_pairs(const relation_parts *r) {
    return r->info.arity == 2 && !parts_is_equivalence(r) ? r->cells.count / 2 : 0;
}

static void place_pairs(gmc_context *ctx, adjacency a, const relation_parts *r, uint32_t label) {
    const uint32_t *pairs = r->cells.at;
    size_t count = stored_pairs(r);
    for (size_t i = 0; i < count;) {
        size_t end = batch_end(i, count);
        spend(ctx, end - i);
        for (; i < end; i++) {
            uint32_t place = a.offsets[pairs[2 * i] + 1]++;
            a.targets[place] = pairs[2 * i + 1];
            adjacency_set_label(&a, place, label);
        }
    }
}

static adjacency make_forward(pool *p, const model_parts *parts) {
    const relation_parts *relations = parts->relation_parts.at;
    size_t relation_count = parts->relation_parts.count;
    size_t count = 0;
    for (size_t i = 0; i < relation_count; i++)
        count += stored_pairs(&relations[i]);
    if (count > MAX_EDGES)
        raise_error(p->ctx, GMC_ERROR_LIMIT, "a listed model has at most %u pairs", MAX_EDGES);
    adjacency a = {.offsets = row_cursors_new(p, parts->universe.element_count),
                   .targets = pool_alloc(p, count, sizeof(uint32_t))};
    if (relation_count <= MAX_NARROW_LABELS)
        a.narrow_labels = pool_alloc(p, count, sizeof(uint16_t));
    else
        a.wide_labels = pool_alloc(p, count, sizeof(uint32_t));
    for (size_t i = 0; i < relation_count; i++)
        row_cursors_count(p->ctx, a.offsets, relations[i].cells.at, stored_pairs(&relations[i]), 2);
    row_cursors_start(p->ctx, a.offsets, parts->universe.element_count);
    for (size_t i = 0; i < relation_count; i++)
        place_pairs(p->ctx, a, &relations[i], (uint32_t)i);
    return a;
}

static uint32_t find_leader(uint32_t *leaders, uint32_t x) {
    while (leaders[x] != x) {
        leaders[x] = leaders[leaders[x]];
        x = leaders[x];
    }
    return x;
}

static void unite(gmc_context *ctx, uint32_t *leaders, uint32_t x, uint32_t y) {
    spend(ctx, 2);
    x = find_leader(leaders, x);
    y = find_leader(leaders, y);
    leaders[x > y ? x : y] = x > y ? y : x;
}

[[noreturn]] static void raise_overlap(model_parts *parts, uint32_t relation, uint32_t element) {
    buffer name = {.memory = scratch(parts->kept->ctx)};
    listed_put_name(&parts->universe, element, &name);
    parts->faulty_relation = relation;
    raise_error(parts->kept->ctx, GMC_ERROR_INPUT, "'%s' is in two classes of the relation '%s'",
                buffer_string(&name), names_at(&parts->relations, relation));
}

static void unite_classes(model_parts *parts, uint32_t relation, uint32_t *leaders) {
    gmc_context *ctx = parts->kept->ctx;
    const relation_parts *r = &parts->relation_parts.at[relation];
    pool *p = pool_child(scratch(ctx));
    uint64_t *taken = bits_new(p, parts->universe.element_count);
    size_t first = 0;
    for (size_t c = 0; c < r->class_sizes.count; c++) {
        size_t end = first + r->class_sizes.at[c];
        for (size_t i = first; i < end; i++) {
            if (bits_has(taken, r->cells.at[i]))
                raise_overlap(parts, relation, r->cells.at[i]);
            unite(ctx, leaders, r->cells.at[first], r->cells.at[i]);
        }
        for (; first < end; first++)
            bits_add(taken, r->cells.at[first]);
    }
    pool_destroy(p);
}

/* Union-find in which a parent is never above its child, so one ascending pass flattens it. */
static uint32_t *make_leaders(pool *p, model_parts *parts, uint32_t relation) {
    const relation_parts *r = &parts->relation_parts.at[relation];
    uint32_t count = parts->universe.element_count;
    uint32_t *leaders = pool_alloc_raw(p, count, sizeof *leaders);
    for (uint32_t x = 0; x < count; x++) {
        spend(p->ctx, 1);
        leaders[x] = x;
    }
    if (r->info.is_classes)
        unite_classes(parts, relation, leaders);
    else
        for (size_t i = 0; i < r->cells.count; i += 2)
            unite(p->ctx, leaders, r->cells.at[i], r->cells.at[i + 1]);
    for (uint32_t x = 0; x < count; x++) {
        spend(p->ctx, 1);
        leaders[x] = leaders[leaders[x]];
    }
    return leaders;
}

static void add_relation(gmc_model *model, model_parts *parts, uint32_t index) {
    pool *p = memory_of(model);
    const relation_parts *r = &parts->relation_parts.at[index];
    listed_relation *made = &model->listed->relations[index];
    relation_info info = r->info;
    spend(p->ctx, 1);
    if (parts_is_equivalence(r)) {
        info = (relation_info){.arity = 2, .is_classes = true};
        made->leaders = make_leaders(p, parts, index);
    } else if (info.arity != 2 && r->cells.count) {
        made->tuples = pool_alloc_raw(p, r->cells.count, sizeof(uint32_t));
        memcpy(made->tuples, r->cells.at, r->cells.count * sizeof(uint32_t));
        made->tuple_count = r->cells.count / info.arity;
    }
    vec_push(p, &model->relation_infos, info);
    if (info.closure || info.is_classes)
        vec_push(p, &model->unplain_relations, index);
}

/* `seen` is empty before and after. */
static void drop_repeats(index_vec *elements, uint64_t *seen) {
    size_t kept = 0;
    for (size_t i = 0; i < elements->count; i++) {
        if (!bits_has(seen, elements->at[i]))
            elements->at[kept++] = elements->at[i];
        bits_add(seen, elements->at[i]);
    }
    elements->count = kept;
    for (size_t i = 0; i < kept; i++)
        bits_remove(seen, elements->at[i]);
}

gmc_model *parts_finish(model_parts *parts) {
    gmc_context *ctx = parts->kept->ctx;
    if (parts->universe.state_count == 0)
        raise_error(ctx, GMC_ERROR_INPUT, "a model needs at least one state");
    gmc_model *model = model_new(ctx);
    pool *p = memory_of(model);
    listed *l = model->listed = NEW(p, listed);
    *l = parts->universe;
    l->initial = bits_new(p, l->element_count);
    for (size_t i = 0; i < parts->letter_elements.count; i++) {
        spend(ctx, 1 + parts->letter_elements.at[i].count);
        drop_repeats(&parts->letter_elements.at[i], l->initial);
    }
    model->has_initial = parts->initial.count > 0;
    if (!model->has_initial)
        bits_fill(l->initial, l->state_count);
    for (size_t i = 0; i < parts->initial.count; i++)
        bits_add(l->initial, parts->initial.at[i]);
    l->relations = NEW_ARRAY(p, listed_relation, parts->relation_parts.count);
    for (uint32_t i = 0; i < parts->relation_parts.count; i++)
        add_relation(model, parts, i);
    l->forward = make_forward(p, parts);

    l->letters = parts->letter_elements.at;
    model->letters = parts->letters;
    model->relations = parts->relations;
    pool_adopt(p, parts->kept);
    pool_destroy(parts->staging);
    return model;
}
