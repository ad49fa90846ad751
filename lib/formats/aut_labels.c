#include "formats/aut_labels.h"

#include <string.h>

label_table labels_new(pool *p, gmc_model *model, size_t edge_count) {
    unsigned bits = 1;
    while (bits < LABEL_CACHE_BITS && (size_t)1 << bits < edge_count)
        bits++;
    return (label_table){.model = model,
                         .cached_keys = NEW_ARRAY(p, label_key, (size_t)1 << bits),
                         .cached_relations = NEW_ARRAY(p, uint32_t, (size_t)1 << bits),
                         .cache_shift = 64 - bits,
                         .fields.memory = p,
                         .normal.memory = p};
}

uint32_t labels_look_up(const label_table *t, const char *field, size_t size) {
    uint32_t index = names_find(&t->fields, field, size);
    return index == NO_INDEX ? NO_INDEX : t->relations.at[index];
}

static uint32_t relation_of(label_table *t, const char *label, size_t size) {
    gmc_model *model = t->model;
    pool *p = memory_of(model);
    t->normal.size = 0;
    label_normalise(&t->normal, label, size);
    const char *normal = buffer_string(&t->normal);
    uint32_t relation = names_add(&model->relations, normal, t->normal.size);
    if (relation == model->relation_infos.count) {
        bool is_normal = size == t->normal.size && memcmp(label, normal, size) == 0;
        vec_push(p, &model->relation_infos, (relation_info){.arity = 2});
        vec_push(p, &model->spellings,
                 is_normal ? names_at(&model->relations, relation) : pool_copy(p, label, size));
    }
    return relation;
}

uint32_t labels_add(label_table *t, const char *field, size_t field_size, const char *label,
                    size_t label_size) {
    uint32_t index = names_add(&t->fields, field, field_size);
    if (index == t->relations.count) {
        uint32_t relation = relation_of(t, label, label_size);
        vec_push(t->fields.memory, &t->relations, relation);
    }
    return t->relations.at[index];
}
