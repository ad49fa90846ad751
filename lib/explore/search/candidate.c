/* The models that a search ranges over, as listed models and as unknowns. */
#include "explore/search/question.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/builder.h"

#include <string.h>

void cell_elements(uint32_t cell, uint32_t element_count, uint32_t arity, uint32_t *elements) {
    for (uint32_t i = arity; i-- > 0; cell /= element_count)
        elements[i] = cell % element_count;
}

static uint32_t first_unknown_letter(const question *q) {
    return q->frame ? q->declared_letters : 0;
}

size_t letter_unknown(const question *q, unknown u) {
    uint32_t first = first_unknown_letter(q);
    return (size_t)u.cell * (names_count(&q->letters) - first) + u.name - first;
}

/* The number of a relation's tuples that start at one element, or more than `most`. */
static size_t row_width(const gmc_model *blank, uint32_t name, size_t most) {
    size_t width = 1;
    for (uint32_t i = 1; i < blank->relation_infos.at[name].arity && width <= most; i++)
        width *= blank->listed->element_count;
    return width;
}

void require_few_unknowns(gmc_context *ctx, size_t for_each, uint32_t elements, size_t most) {
    if (for_each > most / elements)
        raise_error(ctx, GMC_ERROR_LIMIT,
                    "the search has more than %zu unknown edges and values of letters", most);
}

/* Under a given valuation, a modality at an element depends on that element's row alone. */
unknown_vec unknowns_of(const question *q, const gmc_model *blank, size_t most) {
    uint32_t elements = blank->listed->element_count, letters = names_count(&q->letters);
    uint32_t relations = q->frame ? 0 : names_count(&blank->relations);
    size_t each = letters - first_unknown_letter(q);
    for (uint32_t i = 0; i < relations; i++)
        each += row_width(blank, i, most);
    require_few_unknowns(q->ctx, each, elements, most);
    unknown_vec all = {0};
    pool *p = scratch(q->ctx);
    for (uint32_t element = 0; element < elements; element++, spend(q->ctx, 1 + each))
        for (uint32_t i = first_unknown_letter(q); i < letters; i++)
            vec_push(p, &all, (unknown){true, i, element});
    for (uint32_t source = 0; source < elements; source++, spend(q->ctx, 1 + each))
        for (uint32_t i = 0; i < relations; i++)
            for (size_t k = 0, width = row_width(blank, i, most); k < width; k++)
                vec_push(p, &all, (unknown){false, i, (uint32_t)(source * width + k)});
    return all;
}

unknown_vec trial_valuation(const question *q, uint32_t trial) {
    unknown_vec chosen = {0};
    for (uint32_t i = first_unknown_letter(q); trial && i < names_count(&q->letters); i++) {
        uint64_t seed = hash_mix(hash_mix(trial, 0), i), quarters = seed % 5;
        for (uint32_t x = 0; x < q->frame->listed->element_count; x++, spend(q->ctx, 1))
            if (hash_mix(hash_mix(seed, x), 0) % 4 < quarters)
                vec_push(scratch(q->ctx), &chosen, (unknown){true, i, x});
    }
    return chosen;
}

static void add_elements(model_parts *parts, char initial, uint32_t count, bool are_states) {
    for (uint32_t i = 0; i < count; i++) {
        const char *name = pool_format(parts->staging, "%c%u", initial, i);
        parts_add_named(parts, name, strlen(name), are_states);
    }
}

/* r, s, t, then r3, r4 and so on: the first that is free. */
static void add_unnamed_relation(const question *q, model_parts *parts) {
    for (unsigned i = 0;; i++) {
        const char *name = i < 3 ? pool_format(parts->staging, "%c", 'r' + i)
                                 : pool_format(parts->staging, "r%u", i);
        size_t size = strlen(name);
        if (names_find(&q->relations, name, size) == NO_INDEX &&
            names_find(&parts->relations, name, size) == NO_INDEX) {
            parts_relation(parts, name, size)->info.arity = 2;
            return;
        }
    }
}

static model_parts blank_parts(const question *q, shape size, uint32_t first_relation) {
    model_parts parts = parts_new(scratch(q->ctx));
    add_elements(&parts, 'w', size.states, true);
    add_elements(&parts, 'x', size.auxiliary, false);
    for (uint32_t i = 0; i < names_count(&q->letters); i++, spend(q->ctx, 8))
        parts_letter(&parts, names_at(&q->letters, i), q->letters.entries.at[i].size);
    for (uint32_t i = first_relation; i < names_count(&q->relations); i++, spend(q->ctx, 8))
        parts_relation(&parts, names_at(&q->relations, i), q->relations.entries.at[i].size)
            ->info.arity = q->arities.at[i];
    for (uint32_t i = 0; i < size.unnamed; i++)
        add_unnamed_relation(q, &parts);
    return parts;
}

/* It shares the frame's elements and relations, which are as immutable as it is. */
gmc_model *frame_with_letters(const question *q, uint32_t count) {
    gmc_model *frame = q->frame;
    gmc_model *model = model_new(q->ctx);
    pool *p = memory_of(model);
    object_hold(p, frame);
    model->relations = frame->relations;
    model->spellings = frame->spellings;
    model->relation_infos = frame->relation_infos;
    model->unplain_relations = frame->unplain_relations;
    model->has_action_labels = frame->has_action_labels;
    model->default_logic = frame->default_logic;
    listed *l = model->listed = NEW(p, listed);
    *l = *frame->listed;
    l->initial = bits_new(p, l->element_count);
    bits_fill(l->initial, l->state_count);
    l->letters = NEW_ARRAY(p, index_vec, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = names_at(&q->letters, i);
        uint32_t own = i < q->declared_letters ? model_find_letter(frame, name) : NO_INDEX;
        spend(q->ctx, 8);
        names_add(&model->letters, name, strlen(name));
        if (own != NO_INDEX)
            l->letters[i] = frame->listed->letters[own];
    }
    return model;
}

gmc_model *candidate_new(const question *q, shape size, unknown_vec chosen) {
    if (q->frame) {
        gmc_model *model = frame_with_letters(q, names_count(&q->letters));
        for (size_t i = 0; i < chosen.count; i++, spend(q->ctx, 1))
            vec_push(memory_of(model), &model->listed->letters[chosen.at[i].name],
                     chosen.at[i].cell);
        return model;
    }
    model_parts parts = blank_parts(q, size, 0);
    for (size_t i = 0; i < chosen.count; i++) {
        unknown u = chosen.at[i];
        if (u.is_letter) {
            vec_push(parts.kept, &parts.letter_elements.at[u.name], u.cell);
            continue;
        }
        relation_parts *r = &parts.relation_parts.at[u.name];
        vec_reserve(parts.staging, &r->cells, r->cells.count + r->info.arity);
        cell_elements(u.cell, size.states + size.auxiliary, r->info.arity,
                      r->cells.at + r->cells.count);
        r->cells.count += r->info.arity;
    }
    return parts_finish(&parts);
}

gmc_model *candidate_undeclared(const question *q, shape size) {
    if (q->frame)
        return frame_with_letters(q, names_count(&q->letters));
    model_parts parts = blank_parts(q, size, q->declared_relations);
    return parts_finish(&parts);
}
