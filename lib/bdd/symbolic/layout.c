#include "bdd/symbolic/layout.h"

#include "base/call.h"
#include "base/progress.h"
#include "bdd/symbolic/project.h"

layout *layout_new(pool *p, symbolic *model, const uint32_t *order, uint32_t copies) {
    layout *l = NEW(p, layout);
    index_vec bits = {0};
    *l = (layout){.model = model, .memory = p, .copies = copies};
    l->variables = NEW_ARRAY(p, int, model->owners.count);
    for (uint32_t i = 0; i < model->owners.count; i++) {
        uint32_t bit = order ? order[i] : i;
        uint32_t count = role_of(l, bit) == GMC_VARIABLE_STATE ? copies : 1;
        l->variables[bit] = (int)bits.count;
        spend(p->ctx, count);
        while (count-- > 0)
            vec_push(p, &bits, bit);
    }
    l->bits = bits.at;
    l->variable_count = (uint32_t)bits.count;
    l->dds = manager_new(p, bits.count);
    while (model->base)
        model = model->base;
    dd_attach_meter(l->dds, &model->work);
    return l;
}

void layout_read_order(const layout *l, uint32_t *order) {
    for (int level = 0; level < (int)l->variable_count; level++) {
        int at = dd_variable_at(l->dds, level);
        if (l->variables[l->bits[at]] == at)
            *order++ = l->bits[at];
    }
}

static bool lies_below(manager *m, dd f, int above) {
    return f <= DD_TRUE || dd_level(m, dd_top_variable(m, f)) > dd_level(m, above);
}

dd layout_import(const layout *l, const diagram *d) {
    manager *m = l->dds;
    size_t mark = dd_mark(m);
    bool could_reorder = dd_allow_reordering(m, false);
    dd *images = NEW_ARRAY(l->memory, dd, d->nodes.count);
    images[1] = DD_TRUE;
    dd_spend(m, d->nodes.count);
    for (size_t i = 2; i < d->nodes.count; i++) {
        diagram_node n = d->nodes.at[i];
        int tested = l->variables[d->bits[n.level]];
        dd low = images[n.low], high = images[n.high];
        images[i] = lies_below(m, low, tested) && lies_below(m, high, tested)
                        ? dd_node(m, tested, low, high)
                        : dd_ite(m, dd_variable(m, tested), high, low);
    }
    dd result = images[d->root];
    pool_release(l->memory, images, d->nodes.count * sizeof *images);
    dd_allow_reordering(m, could_reorder);
    return dd_release(m, mark, result);
}

static uint32_t position_of(const map *positions, dd f) {
    return f <= DD_TRUE ? (uint32_t)f : (uint32_t)map_find(positions, (uintptr_t)f, 0);
}

diagram *layout_export(const layout *l, dd f, const symbolic *model, pool *p) {
    manager *m = l->dds;
    pool *work = pool_child(l->memory);
    uint32_t *order = NEW_ARRAY(work, uint32_t, l->model->owners.count);
    layout_read_order(l, order);
    for (size_t i = 0, kept = 0; i < l->model->owners.count; i++)
        if (order[i] < model->owners.count)
            order[kept++] = order[i];
    diagram *d = diagram_new(p, model, order);
    uint32_t *levels = order;
    for (uint32_t level = 0; level < d->level_count; level++)
        levels[d->bits[level]] = level;

    map positions = {.memory = work};
    dd_vec pending = {0};
    if (f > DD_TRUE)
        vec_push(work, &pending, f);
    while (pending.count) {
        dd top = vec_last(&pending), low = dd_low(m, top), high = dd_high(m, top);
        diagram_node n = {0, position_of(&positions, low), position_of(&positions, high)};
        dd_spend(m, 4);
        if ((low && !n.low) || (high && !n.high)) {
            vec_push(work, &pending, low && !n.low ? low : high);
            continue;
        }
        n.level = levels[l->bits[dd_top_variable(m, top)]];
        map_store(&positions, (uintptr_t)vec_pop(&pending), 0, d->nodes.count);
        vec_push(p, &d->nodes, n);
    }
    d->root = position_of(&positions, f);
    pool_destroy(work);
    return d;
}

gmc_set *symbolic_project(const gmc_set *set) {
    symbolic *model = set->model->symbolic, *base = model->base;
    pool *p = pool_child(scratch(model->ctx));
    layout *l = layout_new(p, model, model->order.at, 1);
    size_t first = base->owners.count;
    dd added = dd_cube(l->dds, l->variables + first, model->owners.count - first);
    dd projection = dd_exists(l->dds, layout_import(l, set->diagram), added);
    gmc_set *result = set_handle_new(base->model);
    result->diagram = layout_export(l, projection, base, memory_of(result));
    pool_destroy(p);
    return result;
}
