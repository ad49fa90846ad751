/* Single elements of a listed or symbolic model. */
#include "explore/world.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"
#include "model/symbolic/assignment.h"
#include "model/symbolic/diagram.h"

#include <string.h>

size_t world_pattern_size(const world *w) {
    return bits_words(w->model->symbolic->owners.count) * sizeof(uint64_t);
}

/* A name's bytes need not be aligned, so the words are a copy. Give it back with done_with(). */
static uint64_t *pattern_of(const world *w, uint32_t element) {
    return (uint64_t *)pool_copy(scratch(w->ctx), names_at(&w->patterns, element),
                                 world_pattern_size(w));
}

static void done_with(const world *w, uint64_t *pattern) {
    pool_release(scratch(w->ctx), pattern, world_pattern_size(w) + 1);
}

uint32_t world_number(world *w, const uint64_t *pattern) {
    return names_add(&w->patterns, (const char *)pattern, world_pattern_size(w));
}

bool world_has_bit(const world *w, uint32_t element, size_t bit) {
    uint64_t word;
    memcpy(&word, names_at(&w->patterns, element) + bit / 64 * sizeof word, sizeof word);
    return bits_has(&word, bit % 64);
}

uint32_t world_project(world *w, const world *derived, uint32_t element) {
    uint64_t *pattern = pattern_of(derived, element);
    size_t end = derived->model->symbolic->owners.count;
    spend(w->ctx, end);
    for (size_t bit = w->model->symbolic->owners.count; bit < end; bit++)
        bits_remove(pattern, bit);
    uint32_t number = world_number(w, pattern);
    done_with(derived, pattern);
    return number;
}

bool world_contains(const world *w, const gmc_set *elements, uint32_t element) {
    if (w->model->listed)
        return bits_has(elements->bits, element);
    uint64_t *pattern = pattern_of(w, element);
    bool contains = diagram_contains(elements->diagram, pattern);
    done_with(w, pattern);
    return contains;
}

bool world_is_empty(const world *w, const gmc_set *elements) {
    const listed *l = w->model->listed;
    return l ? bits_next(elements->bits, l->element_count, 0) == l->element_count
             : diagram_is_empty(elements->diagram);
}

gmc_set *world_single_now(world *w, uint32_t element) {
    if (w->model->listed) {
        gmc_set *single = sets_empty_listed(w->model);
        bits_add(single->bits, element);
        return single;
    }
    const symbolic *s = w->model->symbolic;
    uint64_t *pattern = pattern_of(w, element);
    gmc_set *single = set_handle_new(w->model);
    diagram *d = single->diagram = diagram_new(memory_of(single), s, s->order.at);
    d->root = 1;
    for (uint32_t level = d->level_count; level-- > 0; d->root = (uint32_t)d->nodes.count - 1) {
        bool value = bits_has(pattern, d->bits[level]);
        vec_push(memory_of(single), &d->nodes,
                 (diagram_node){level, value ? 0 : d->root, value ? d->root : 0});
    }
    done_with(w, pattern);
    return single;
}

gmc_set *world_single(world *w, uint32_t element) {
    gmc_set *single = (gmc_set *)map_find(&w->singles, element, 0);
    if (!single) {
        single = object_hold(w->memory, world_single_now(w, element));
        map_store(&w->singles, element, 0, (uintptr_t)single);
    }
    return single;
}

uint32_t world_pick(world *w, const gmc_set *elements, uint32_t near) {
    if (world_is_empty(w, elements))
        return NO_INDEX;
    if (w->model->listed)
        return (uint32_t)bits_next(elements->bits, w->model->listed->element_count, 0);
    const diagram *d = elements->diagram;
    uint64_t *pattern = near == NO_INDEX ? pool_alloc(scratch(w->ctx), world_pattern_size(w) + 1, 1)
                                         : pattern_of(w, near);
    spend(w->ctx, d->level_count);
    for (uint32_t at = d->root; at > 1;) {
        diagram_node n = d->nodes.at[at];
        bool value = bits_has(pattern, d->bits[n.level]) ? n.high : !n.low;
        (value ? bits_add : bits_remove)(pattern, d->bits[n.level]);
        at = value ? n.high : n.low;
    }
    uint32_t element = world_number(w, pattern);
    done_with(w, pattern);
    return element;
}

void world_put_name(const world *w, uint32_t element, buffer *out) {
    if (w->model->listed) {
        listed_put_name(w->model->listed, element, out);
        return;
    }
    uint64_t *pattern = pattern_of(w, element);
    assignment_print(w->model->symbolic, pattern, out);
    done_with(w, pattern);
}

static bool differs(const variable *v, const uint64_t *first, const uint64_t *second) {
    for (uint32_t bit = v->first_bit; bit < v->first_bit + v->bit_count; bit++)
        if (bits_has(first, bit) != bits_has(second, bit))
            return true;
    return false;
}

change_vec world_changes(const world *w, uint32_t before, uint32_t element) {
    const symbolic *s = w->model->symbolic;
    uint64_t *now = pattern_of(w, element);
    uint64_t *then = pattern_of(w, before == NO_INDEX ? element : before);
    change_vec changes = {0};
    spend(w->ctx, s->owners.count);
    for (size_t i = 0; i < s->variables.count; i++) {
        const variable *v = &s->variables.at[i];
        if (v->role == GMC_VARIABLE_INPUT || (before != NO_INDEX && !differs(v, now, then)))
            continue;
        buffer value = {.memory = scratch(w->ctx)};
        variable_print(s, v, now, &value);
        vec_push(value.memory, &changes, (change){v->name, buffer_string(&value)});
    }
    done_with(w, now);
    done_with(w, then);
    return changes;
}
