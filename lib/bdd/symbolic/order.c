/* The unit of ordering is a variable, or a family of wide variables that meet in arithmetic or are
 * copied to each other. The bits of a family are interleaved, and it goes below what controls it.
 */
#include "bdd/symbolic/order.h"

#include "base/progress.h"
#include "bdd/dd.h"

#include <stdlib.h>

enum {
    MIN_INTERLEAVED_BITS = 4,
    ALWAYS_INTERLEAVED_BITS = 9,
    MAX_BLOCK_BITS = 8,
    MAX_LOCAL_UNITS = 12
};

typedef struct units {
    VEC(index_vec) members; /* variables */
    uint32_t *of;           /* each variable */
} units;

/* Side by side, n variables of w bits cost 2^w for each comparison; interleaved, they cost 2^n for
 * conditions on each alone. */
static units find_units(symbolic *model, pool *p) {
    size_t count = model->variables.count;
    units u = {.of = NEW_ARRAY(p, uint32_t, count)};
    uint32_t *sizes = NEW_ARRAY(p, uint32_t, count), *widths = NEW_ARRAY(p, uint32_t, count);
    uint32_t *family_units = NEW_ARRAY(p, uint32_t, count);
    spend(p->ctx, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kin = symbolic_kin(model, i), width = model->variables.at[i].bit_count;
        sizes[kin] += width >= MIN_INTERLEAVED_BITS;
        widths[kin] = width > widths[kin] ? width : widths[kin];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kin = symbolic_kin(model, i);
        bool joins = p->ctx->options.static_order &&
                     model->variables.at[i].bit_count >= MIN_INTERLEAVED_BITS &&
                     (widths[kin] >= ALWAYS_INTERLEAVED_BITS || sizes[kin] <= 2 * widths[kin]);
        if (!joins || !family_units[kin])
            vec_push(p, &u.members, (index_vec){0});
        if (joins && !family_units[kin])
            family_units[kin] = (uint32_t)u.members.count;
        u.of[i] = (joins ? family_units[kin] : (uint32_t)u.members.count) - 1;
        vec_push(p, &u.members.at[u.of[i]], i);
    }
    return u;
}

uint32_t *order_blocks(symbolic *model, bool keeps_variables, pool *p) {
    units u = find_units(model, p);
    uint32_t *blocks = NEW_ARRAY(p, uint32_t, model->owners.count);
    for (uint32_t bit = 0; bit < model->owners.count; bit++) {
        const variable *v = symbolic_owner(model, bit);
        bool is_whole = keeps_variables && u.members.at[u.of[model->owners.at[bit]]].count == 1 &&
                        v->bit_count <= MAX_BLOCK_BITS;
        blocks[bit] = is_whole ? v->first_bit : bit;
    }
    return blocks;
}

typedef struct surveyor {
    symbolic *model;
    units units;
    hypergraph graph;
    index_vec edge, whole;
} surveyor;

/* Adds an edge for each conjunct, and gathers all their units in `whole`. */
static void add_conjuncts(surveyor *s, const wire_vec *conjuncts) {
    circuit *c = s->model->gates;
    pool *p = s->graph.memory;
    s->whole.count = 0;
    for (size_t i = 0; i < conjuncts->count; i++) {
        wire_vec leaves = leaves_under(c, &conjuncts->at[i], 1, p);
        s->edge.count = 0;
        for (size_t j = 0; j < leaves.count; j++)
            vec_push(p, &s->edge, s->units.of[s->model->owners.at[gate_of(c, leaves.at[j]).in[0]]]);
        vec_release(p, &leaves);
        hypergraph_add(&s->graph, &s->edge);
        if (gate_of(c, conjuncts->at[i]).uses != USES_INPUT)
            APPEND_ALL(p, &s->whole, &s->edge);
    }
}

static void survey(surveyor *s, splitter *parts, const event_vec *events) {
    pool *p = s->graph.memory;
    wire_vec initial = {0};
    circuit_conjuncts_of(s->model->gates, s->model->initial.at, s->model->initial.count, p,
                         &initial);
    add_conjuncts(s, &initial);
    add_conjuncts(s, &parts->domain);
    for (size_t i = 0; i < events->count; i++) {
        add_conjuncts(s, &events->at[i]->conjuncts);
        s->whole.count = indices_sort_unique(s->whole.at, s->whole.count);
        if (events->count > 1 && s->whole.count <= MAX_LOCAL_UNITS)
            hypergraph_add(&s->graph, &s->whole);
    }
}

static bool is_wide_unit(const surveyor *s, uint32_t unit) {
    const variable *first = &s->model->variables.at[s->units.members.at[unit].at[0]];
    return s->graph.widths[unit] > MAX_BLOCK_BITS && first->value->form == FORM_BITS;
}

/* The wide units, except those that steer far more bits than they have, as an array's index does.
 */
static bool *find_data(const surveyor *s) {
    const hypergraph *g = &s->graph;
    size_t *steered = NEW_ARRAY(g->memory, size_t, g->vertex_count);
    bool *is_data = NEW_ARRAY(g->memory, bool, g->vertex_count);
    map pairs = {.memory = g->memory};
    for (uint32_t e = 0; e < names_count(&g->edges); e++) {
        index_vec members = hypergraph_edge(g, e);
        for (size_t i = 0; i < members.count; i++) {
            for (size_t j = 0; is_wide_unit(s, members.at[i]) && j < members.count; j++) {
                spend(g->memory->ctx, 1);
                if (is_wide_unit(s, members.at[j]) ||
                    map_find(&pairs, members.at[i], members.at[j]))
                    continue;
                map_store(&pairs, members.at[i], members.at[j], 1);
                steered[members.at[i]] += g->widths[members.at[j]];
            }
        }
    }
    for (uint32_t unit = 0; unit < g->vertex_count; unit++)
        is_data[unit] = is_wide_unit(s, unit) && steered[unit] <= 2 * (size_t)g->widths[unit];
    return is_data;
}

/* Moves each unit of data just below the last other one that shares an edge with it. */
static void sink_data(const surveyor *s, uint32_t *order) {
    const hypergraph *g = &s->graph;
    const bool *is_data = find_data(s);
    uint32_t *positions = NEW_ARRAY(g->memory, uint32_t, g->vertex_count);
    uint64_t *keys = NEW_ARRAY(g->memory, uint64_t, g->vertex_count);
    for (uint32_t i = 0; i < g->vertex_count; i++) {
        positions[order[i]] = i;
        keys[i] = (uint64_t)(2 * i) << 32 | i;
    }
    for (uint32_t e = 0; e < names_count(&g->edges); e++) {
        const uint32_t *members = hypergraph_edge(g, e).at;
        size_t count = hypergraph_edge(g, e).count;
        uint32_t last = 0;
        for (size_t i = 0; i < count; i++)
            if (!is_data[members[i]] && positions[members[i]] > last)
                last = positions[members[i]];
        for (size_t i = 0; i < count; i++) {
            uint32_t at = positions[members[i]];
            uint64_t key = (uint64_t)(2 * last + 1) << 32 | at;
            if (is_data[members[i]] && key > keys[at])
                keys[at] = key;
        }
    }
    qsort(keys, g->vertex_count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < g->vertex_count; i++)
        positions[i] = order[(uint32_t)keys[i]];
    for (uint32_t i = 0; i < g->vertex_count; i++)
        order[i] = positions[i];
}

/* Most significant first. */
static void add_unit(const symbolic *model, const index_vec *members, pool *p, index_vec *bits) {
    uint32_t width = 0;
    for (size_t i = 0; i < members->count; i++)
        if (model->variables.at[members->at[i]].bit_count > width)
            width = model->variables.at[members->at[i]].bit_count;
    while (width-- > 0) {
        spend(p->ctx, members->count);
        for (size_t i = 0; i < members->count; i++)
            if (width < model->variables.at[members->at[i]].bit_count)
                vec_push(p, bits, model->variables.at[members->at[i]].first_bit + width);
    }
}

index_vec order_bits(splitter *parts, const event_vec *events, bool is_reversed, pool *p) {
    symbolic *model = parts->model;
    pool *work = pool_child(p);
    surveyor s = {.model = model, .units = find_units(model, work)};
    s.graph = (hypergraph){.memory = work,
                           .vertex_count = (uint32_t)s.units.members.count,
                           .widths = NEW_ARRAY(work, uint32_t, s.units.members.count),
                           .edges = {.memory = work}};
    for (size_t i = 0; i < model->variables.count; i++)
        s.graph.widths[s.units.of[i]] += model->variables.at[i].bit_count;
    if (p->ctx->options.static_order)
        survey(&s, parts, events);
    uint32_t *order = hypergraph_arrange(&s.graph);
    for (uint32_t i = 0, j = s.graph.vertex_count; is_reversed && i + 1 < j--; i++) {
        uint32_t upper = order[i];
        order[i] = order[j];
        order[j] = upper;
    }
    sink_data(&s, order);
    index_vec bits = {0};
    for (uint32_t i = 0; i < s.graph.vertex_count; i++)
        add_unit(model, &s.units.members.at[order[i]], p, &bits);
    pool_destroy(work);
    return bits;
}
