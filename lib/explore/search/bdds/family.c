#include "explore/search/bdds/family.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "model/listed/listed.h"

static dd unknown_value(family *f, size_t index) {
    return dd_variable(f->base.dds, f->first_unknown + (int)index);
}

dd family_element(family *f, uint32_t element, uint32_t copy) {
    dd is_it = DD_TRUE;
    for (uint32_t bit = f->base.bit_count; bit-- > 0; element /= 2)
        is_it = dd_node(f->base.dds, f->base.first_variables[bit] + (int)copy,
                        element & 1 ? DD_FALSE : is_it, element & 1 ? is_it : DD_FALSE);
    return is_it;
}

/* The letter or relation, with position i over copy `copies[i]`. */
static dd table_of(family *f, bool is_letter, uint32_t name, const uint32_t *copies) {
    manager *m = f->base.dds;
    const gmc_model *blank = f->base.model;
    uint32_t arity = is_letter ? 1 : blank->relation_infos.at[name].arity;
    uint32_t *elements = NEW_ARRAY(f->kept.memory, uint32_t, arity);
    size_t mark = dd_mark(m);
    dd table = DD_FALSE;
    spend(f->q->ctx, f->unknowns.count);
    for (size_t i = 0; i < f->unknowns.count; i++) {
        unknown u = f->unknowns.at[i];
        if (u.is_letter != is_letter || u.name != name)
            continue;
        cell_elements(u.cell, blank->listed->element_count, arity, elements);
        dd row = unknown_value(f, i);
        for (uint32_t k = 0; k < arity; k++)
            row = dd_and(m, family_element(f, elements[k], copies[k]), row);
        table = dd_release(m, mark, dd_or(m, table, row));
    }
    pool_release(f->kept.memory, elements, arity * sizeof *elements);
    return table;
}

/* Of an EXPR_ATOM or an EXPR_EDGES. */
static dd kept_table(family *f, const expr *e) {
    static const uint32_t COPIES[] = {0, 1};
    uintptr_t known = map_find(&f->tables, (uintptr_t)e, 0);
    if (known)
        return (dd)known - 1;
    const gmc_model *blank = f->base.model;
    dd table = e->kind == EXPR_ATOM ? table_of(f, true, (uint32_t)e->number, COPIES) : DD_FALSE;
    for (uint32_t i = 0; e->kind == EXPR_EDGES && i < blank->relation_infos.count; i++)
        if (blank->relation_infos.at[i].arity == 2 && labels_contain(e, i))
            table = dd_or(f->base.dds, table, table_of(f, false, i, COPIES));
    map_store(&f->tables, (uintptr_t)e, 0, (uintptr_t)dd_keep(f->base.dds, table) + 1);
    return table;
}

static bool is_unknown(const family *f, const expr *e) {
    if (e->kind == EXPR_ATOM)
        return !f->q->frame || e->number >= f->q->declared_letters;
    return !f->q->frame && (e->kind == EXPR_EDGES || e->kind == EXPR_TUPLES);
}

static dd atom(space *s, const expr *e) {
    family *f = (family *)s;
    if (is_unknown(f, e))
        return kept_table(f, e);
    dd value = f->listed->ops->atom(f->listed, e);
    return e->kind == EXPR_UNIVERSE ? dd_and(s->dds, value, *dd_slot(s->dds, f->allowed)) : value;
}

static dd pairs(space *s, expr *relation) {
    family *f = (family *)s;
    return is_unknown(f, relation) ? kept_table(f, relation)
                                   : f->listed->ops->pairs(f->listed, relation);
}

static dd step(space *s, expr *relation, bool is_image, dd a, dd b) {
    family *f = (family *)s;
    if (!is_unknown(f, relation))
        return f->listed->ops->step(f->listed, relation, is_image, a, b);
    dd edges = kept_table(f, relation);
    if (is_image)
        edges = move_copies(&f->kept, edges, 1, 0);
    dd targets = move_copies(&f->kept, dd_and(s->dds, a, b), 1, NO_INDEX);
    return dd_and_exists(s->dds, edges, targets, copy_cube(&f->kept, 1));
}

static dd tuples(space *s, const expr *relation, const uint32_t *copies) {
    family *f = (family *)s;
    return is_unknown(f, relation) ? table_of(f, false, (uint32_t)relation->number, copies)
                                   : f->listed->ops->tuples(f->listed, relation, copies);
}

/* A set of a family is no set of states of one model, so none is extracted. */
static const space_ops FAMILY_OPS = {.atom = atom, .step = step, .pairs = pairs, .tuples = tuples};

family *family_new(const plan *p, uint32_t copies) {
    family *f = NEW(memory_of(p->blank), family);
    pool *memory = pool_child(memory_of(p->blank));
    space *inner =
        listed_space_new(memory, p->blank, copies, p->spare_variables + p->unknowns.count);
    map empty = {.memory = memory};
    *f = (family){.base = *inner,
                  .listed = inner,
                  .q = p->q,
                  .kept = {memory, &f->base, empty, empty, empty},
                  .unknowns = p->unknowns,
                  .first_spare = (int)(inner->bit_count * inner->copies),
                  .allowed = dd_slot_new(inner->dds, DD_TRUE),
                  .tables = empty};
    f->first_unknown = f->first_spare + (int)p->spare_variables;
    f->base.ops = &FAMILY_OPS;
    p->blank->bdd_engine = &f->kept;
    return f;
}

void family_narrow(family *f, dd candidates) {
    manager *m = f->base.dds;
    dd narrowed = dd_and(m, *dd_slot(m, f->allowed), candidates);
    *dd_slot(m, f->allowed) = narrowed;
}

/* Whether `element` has letters, read as a number, that are at least those of the next one. */
static dd is_sorted_at(family *f, uint32_t element) {
    enum { MAX_KEY_LETTERS = 3 }; /* each doubles the width of the BDD */
    manager *m = f->base.dds;
    uint32_t count = names_count(&f->base.model->letters);
    dd is_sorted = DD_TRUE;
    for (uint32_t i = count < MAX_KEY_LETTERS ? count : MAX_KEY_LETTERS; i-- > 0;) {
        dd letter = kept_table(f, expr_leaf(f->q->ctx, EXPR_ATOM, i));
        dd here = dd_restrict(m, letter, family_element(f, element, 0));
        dd next = dd_restrict(m, letter, family_element(f, element + 1, 0));
        is_sorted = dd_ite(m, dd_iff(m, here, next), is_sorted, here);
    }
    return is_sorted;
}

dd family_representatives(family *f) {
    dd sorted = DD_TRUE;
    for (uint32_t state = 1; state + 1 < f->base.model->listed->state_count; state++)
        sorted = dd_and(f->base.dds, sorted, is_sorted_at(f, state));
    return sorted;
}

typedef struct chooser {
    family *f;
    map costs; /* of each node, plus one */
} chooser;

/* An edge costs more than all the letters together. */
static uint64_t price_of(const family *f, int variable) {
    if (variable < f->first_unknown)
        return 0;
    return f->unknowns.at[variable - f->first_unknown].is_letter ? 1 : MAX_UNKNOWNS + 1;
}

DEEPER2(uint64_t, cost_of, chooser *, dd)

static uint64_t high_cost(chooser *c, dd node) {
    manager *m = c->f->base.dds;
    return price_of(c->f, dd_top_variable(m, node)) + cost_of(c, dd_high(m, node));
}

static uint64_t cost_of(chooser *c, dd node) {
    gmc_context *ctx = c->f->q->ctx;
    if (node <= DD_TRUE)
        return node == DD_TRUE ? 0 : UINT64_MAX / 2;
    if (stack_is_low(ctx))
        return cost_of_deeper(ctx, c, node);
    uintptr_t known = map_find(&c->costs, (uintptr_t)node, 0);
    if (known)
        return known - 1;
    spend(ctx, 4);
    uint64_t low = cost_of(c, dd_low(c->f->base.dds, node));
    uint64_t high = low ? high_cost(c, node) : 0;
    uint64_t cost = high < low ? high : low;
    map_store(&c->costs, (uintptr_t)node, 0, (uintptr_t)cost + 1);
    return cost;
}

unknown_vec family_choose(family *f, dd found) {
    const space *s = &f->base;
    chooser c = {f, {.memory = f->kept.memory}};
    unknown_vec chosen = {0};
    while (found != DD_TRUE) {
        int variable = dd_top_variable(s->dds, found);
        bool is_true = cost_of(&c, found) < cost_of(&c, dd_low(s->dds, found));
        found = (is_true ? dd_high : dd_low)(s->dds, found);
        if (is_true && variable >= f->first_unknown)
            vec_push(scratch(f->q->ctx), &chosen, f->unknowns.at[variable - f->first_unknown]);
    }
    return chosen;
}
