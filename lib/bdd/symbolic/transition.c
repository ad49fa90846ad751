#include "bdd/symbolic/transition.h"

#include "base/bits.h"
#include "base/progress.h"

#include <stdlib.h>
#define TUNE(name, value) (getenv(name) ? atof(getenv(name)) : (value))

typedef struct piece {
    dd part;
    size_t size;
    int level, top;
} piece;

static bool is_next(const layout *l, uint32_t at) {
    return l->variables[l->bits[at]] != (int)at;
}

/* A conjunct stands where its highest next value does, or else its highest variable. */
static piece piece_of(const layout *l, dd part, pool *p) {
    index_vec support = {0};
    piece result = {part, dd_size(l->dds, part), INT32_MAX, 0};
    dd_support(l->dds, part, p, &support);
    if (part > DD_TRUE)
        result.top = dd_level(l->dds, dd_top_variable(l->dds, part));
    for (size_t i = 0; i < support.count; i++) {
        int level = dd_level(l->dds, (int)support.at[i]);
        if (is_next(l, support.at[i]) && level < result.level)
            result.level = level;
    }
    if (result.level == INT32_MAX)
        result.level = result.top;
    vec_release(p, &support);
    return result;
}

static int compare_pieces(const void *a, const void *b) {
    const piece *x = a, *y = b;
    if (x->level != y->level)
        return x->level < y->level ? 1 : -1;
    return x->top != y->top ? y->top - x->top : x->part - y->part;
}

/* Conjoins neighbours from the bottom up, while the result stays small. Pushes the clusters. */
static void gather(const layout *l, dd_vec *parts, pool *p) {
    manager *m = l->dds;
    size_t limit = p->ctx->options.cluster_size, count = parts->count;
    piece *pieces = NEW_ARRAY(p, piece, count);
    for (size_t i = 0; i < count; i++)
        pieces[i] = piece_of(l, parts->at[i], p);
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    parts->count = 0;
    for (size_t i = 0; i < count;) {
        size_t mark = dd_mark(m), size = pieces[i].size;
        dd all = pieces[i].part;
        for (i++; i < count; i++) {
            size_t larger = size > pieces[i].size ? size : pieces[i].size;
            if (size * pieces[i].size > 64 * limit * limit)
                break;
            dd both = dd_and(m, all, pieces[i].part);
            size = dd_size(m, both);
            if (size > limit && size > larger)
                break;
            all = dd_release(m, mark, both);
        }
        parts->at[parts->count++] = dd_release(m, mark, all);
    }
}

/* Quantifies the inputs that only one cluster mentions. */
static void hide_inputs(const layout *l, transition *t, pool *p) {
    map mentions = {.memory = p};
    for (size_t i = 0; i < t->clusters.count; i++) {
        cluster *c = &t->clusters.at[i];
        dd_support(l->dds, c->part, l->memory, &c->support);
        for (size_t j = 0; j < c->support.count; j++)
            if (role_of(l, l->bits[c->support.at[j]]) == GMC_VARIABLE_INPUT)
                map_store(&mentions, c->support.at[j], 0,
                          map_find(&mentions, c->support.at[j], 0) + 1);
    }
    for (size_t i = 0; i < t->clusters.count && mentions.count; i++) {
        cluster *c = &t->clusters.at[i];
        quantifier *own = quantifier_new(p);
        for (size_t j = 0; j < c->support.count; j++)
            if (map_find(&mentions, c->support.at[j], 0) == 1)
                quantifier_add(own, (int)c->support.at[j], ACTION_QUANTIFY);
        c->part = dd_product(l->dds, c->part, DD_TRUE, own);
        c->support.count = 0;
        dd_support(l->dds, c->part, l->memory, &c->support);
    }
}

static transition *compile_event(const layout *l, const event *e, pool *p) {
    size_t mark = dd_mark(l->dds);
    transition *t = NEW(l->memory, transition);
    dd_vec parts = {NEW_ARRAY(p, dd, e->conjuncts.count + 1), e->conjuncts.count, 0};
    t->changed = e->changed;
    layout_compile(l, e->conjuncts.at, parts.count, parts.at);
    if (!parts.count)
        parts.at[parts.count++] = DD_TRUE;
    gather(l, &parts, p);
    for (size_t i = 0; i < parts.count; i++)
        vec_push(l->memory, &t->clusters, (cluster){.part = parts.at[i]});
    hide_inputs(l, t, p);
    for (size_t i = 0; i < t->clusters.count; i++)
        dd_keep(l->dds, t->clusters.at[i].part);
    dd_release(l->dds, mark, DD_FALSE);
    return t;
}

static bool is_impossible(const transition *t) {
    for (size_t i = 0; i < t->clusters.count; i++)
        if (t->clusters.at[i].part == DD_FALSE)
            return true;
    return false;
}

/* The number of the group of those with these changed bits and this support beyond them. */
static uint32_t group_of(const layout *l, const transition *t, names *groups) {
    index_vec key = {0};
    const index_vec *support = &t->clusters.at[0].support;
    APPEND_ALL(groups->memory, &key, &t->changed);
    for (size_t i = 0; i < support->count; i++)
        vec_push(groups->memory, &key, l->bits[support->at[i]]);
    key.count = indices_sort_unique(key.at, key.count);
    vec_push(groups->memory, &key, NO_INDEX);
    APPEND_ALL(groups->memory, &key, &t->changed);
    uint32_t group = names_add(groups, (const char *)key.at, key.count * sizeof *key.at);
    vec_release(groups->memory, &key);
    return group;
}

static transition *unite(const layout *l, const transition_vec *group, pool *p) {
    if (group->count == 1)
        return group->at[0];
    size_t mark = dd_mark(l->dds);
    dd *parts = NEW_ARRAY(p, dd, group->count);
    for (size_t i = 0; i < group->count; i++)
        parts[i] = group->at[i]->clusters.at[0].part;
    cluster all = {.part = dd_keep(l->dds, dds_combine(l->dds, parts, group->count, true))};
    dd_release(l->dds, mark, DD_FALSE);
    dd_support(l->dds, all.part, l->memory, &all.support);
    transition *t = NEW(l->memory, transition);
    t->changed = group->at[0]->changed;
    vec_push(l->memory, &t->clusters, all);
    return t;
}

transition_vec transitions_of(const layout *l, const event_vec *events) {
    pool *p = pool_child(l->memory), *work = pool_child(p);
    names keys = {.memory = p};
    VEC(transition_vec) groups = {0};
    transition_vec result = {0};
    for (size_t i = 0; i < events->count; i++) {
        event *e = events->at[i];
        progress_task(p->ctx, "building the relation", i, events->count);
        if (!e->as_dds)
            e->as_dds = compile_event(l, e, work);
        pool_clear(work);
        if (is_impossible(e->as_dds))
            continue;
        if (e->as_dds->clusters.count > 1) {
            vec_push(l->memory, &result, e->as_dds);
            continue;
        }
        uint32_t group = group_of(l, e->as_dds, &keys);
        if (group == groups.count)
            vec_push(p, &groups, (transition_vec){0});
        vec_push(p, &groups.at[group], e->as_dds);
    }
    for (size_t i = 0; i < groups.count; i++)
        vec_push(l->memory, &result, unite(l, &groups.at[i], work));
    pool_destroy(p);
    return result;
}

dd layout_identity(const layout *l, const uint64_t *bits, bool are_in) {
    manager *m = l->dds;
    size_t mark = dd_mark(m);
    bool could_reorder = dd_allow_reordering(m, false);
    dd same = DD_TRUE;
    for (int level = (int)l->variable_count; level-- > 0;) {
        int at = dd_variable_at(m, level);
        uint32_t bit = l->bits[at];
        if (at != l->variables[bit] + 1 || bits_has(bits, bit) != are_in)
            continue;
        dd low = dd_node(m, at, same, DD_FALSE), high = dd_node(m, at, DD_FALSE, same);
        same = dd_release(m, mark, dd_node(m, at - 1, low, high));
    }
    dd_allow_reordering(m, could_reorder);
    return same;
}

dd transition_pairs(const layout *l, const transition *t) {
    manager *m = l->dds;
    size_t mark = dd_mark(m);
    pool *p = pool_child(l->memory);
    uint64_t *changed = bits_new(p, l->model->owners.count);
    quantifier *inputs = quantifier_new(p);
    dd all = DD_TRUE;
    for (size_t i = 0; i < t->changed.count; i++)
        bits_add(changed, t->changed.at[i]);
    for (size_t i = 0; i < t->clusters.count; i++) {
        const cluster *c = &t->clusters.at[i];
        all = dd_release(m, mark, dd_and(m, all, c->part));
        for (size_t j = 0; j < c->support.count; j++)
            if (role_of(l, l->bits[c->support.at[j]]) == GMC_VARIABLE_INPUT)
                quantifier_add(inputs, (int)c->support.at[j], ACTION_QUANTIFY);
    }
    all = dd_product(m, all, layout_identity(l, changed, false), inputs);
    pool_destroy(p);
    return dd_release(m, mark, all);
}
