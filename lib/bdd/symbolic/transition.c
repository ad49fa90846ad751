#include "bdd/symbolic/transition.h"

#include "base/bits.h"
#include "base/progress.h"

#include <stdlib.h>

enum { FEW_CONJUNCTS = 16 };

typedef struct piece {
    cluster cluster;
    int level, top;
} piece;

/* A conjunct stands where its highest next value does, or else its highest variable. */
static piece piece_of(const layout *l, dd part, pool *p) {
    piece result = {{.part = part}, INT32_MAX, 0};
    index_vec *support = &result.cluster.support;
    dd_support(l->dds, part, p, support);
    if (part > DD_TRUE)
        result.top = dd_level(l->dds, dd_top_variable(l->dds, part));
    for (size_t i = 0; i < support->count; i++) {
        int at = (int)support->at[i], level = dd_level(l->dds, at);
        if (at != l->variables[l->bits[at]] && level < result.level)
            result.level = level;
    }
    if (result.level == INT32_MAX)
        result.level = result.top;
    return result;
}

static int compare_pieces(const void *a, const void *b) {
    const piece *x = a, *y = b;
    if (x->level != y->level)
        return x->level < y->level ? 1 : -1;
    return x->top != y->top ? y->top - x->top : x->cluster.part - y->cluster.part;
}

/* The conjuncts in the order in which an image would take them, and otherwise from the bottom. */
static transition compile_conjuncts(const layout *l, const event *e, pool *p) {
    size_t count = e->conjuncts.count;
    dd *parts = NEW_ARRAY(p, dd, count);
    piece *pieces = NEW_ARRAY(p, piece, count);
    transition t = {.changed = e->changed};
    layout_compile(l, e->conjuncts.at, count, parts);
    for (size_t i = 0; i < count; i++)
        pieces[i] = piece_of(l, parts[i], p);
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (size_t i = 0; i < count; i++)
        vec_push(p, &t.clusters, pieces[i].cluster);
    if (count > FEW_CONJUNCTS)
        transition_sort(l, &t, p);
    if (!count)
        vec_push(p, &t.clusters, (cluster){.part = DD_TRUE});
    return t;
}

/* Conjoins neighbours while the result stays small, and pushes the clusters. */
static void gather(const layout *l, const transition *loose, transition *t) {
    enum { STEPS_PER_NODE = 16 };
    manager *m = l->dds;
    size_t limit = l->memory->ctx->options.cluster_size;
    for (size_t i = 0; i < loose->clusters.count;) {
        size_t mark = dd_mark(m);
        dd all = loose->clusters.at[i].part;
        for (i++; i < loose->clusters.count && limit; i++) {
            dd part = loose->clusters.at[i].part;
            dd both = dd_and_before(m, all, part, dd_work_done(m) + STEPS_PER_NODE * limit);
            if (both == DD_UNKNOWN || dd_exceeds(m, both, limit))
                break;
            all = dd_release(m, mark, both);
        }
        vec_push(l->memory, &t->clusters, (cluster){.part = dd_release(m, mark, all)});
    }
}

void transition_finish(const layout *l, transition *t, pool *p) {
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
    for (size_t i = 0; i < t->clusters.count; i++)
        dd_keep(l->dds, t->clusters.at[i].part);
}

static transition *compile_event(const layout *l, const event *e, pool *p) {
    size_t mark = dd_mark(l->dds);
    transition *t = NEW(l->memory, transition);
    transition loose = compile_conjuncts(l, e, p);
    t->changed = e->changed;
    gather(l, &loose, t);
    transition_finish(l, t, p);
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
