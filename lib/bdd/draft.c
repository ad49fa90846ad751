/* A draft as a conjunction of its arcs. Each node has a copy, quantified after its last arc. */
#include "bdd/engine.h"

#include "base/call.h"
#include "base/stack.h"
#include "expr/algebra.h"

static expr_vec nodes_of(expr *draft) {
    expr_vec nodes = {0};
    collect_nodes(draft, &nodes);
    for (uint32_t i = 1; i < draft->count; i++)
        collect_nodes(draft->operands[i], &nodes);
    return nodes;
}

static uint32_t copy_of(const expr_vec *nodes, const expr *node) {
    uint32_t copy = 0;
    while (nodes->at[copy] != node)
        copy++;
    return copy;
}

/* The most positions of one tuple that repeat an earlier node; each takes a spare copy. */
static uint32_t most_repeats(expr *e) {
    if (e->kind == GMC_EXPR_ARC_TUPLE) {
        expr_vec nodes = {0};
        collect_nodes(e, &nodes);
        return e->count - 1 - (uint32_t)nodes.count;
    }
    uint32_t most = 0;
    for (uint32_t i = 0; (e->kind == GMC_EXPR_DRAFT || e->kind == GMC_EXPR_ARC_NO) && i < e->count;
         i++) {
        uint32_t repeats = most_repeats(e->operands[i]);
        if (repeats > most)
            most = repeats;
    }
    return most;
}

uint32_t draft_copies(expr *draft) {
    return (uint32_t)nodes_of(draft).count + most_repeats(draft);
}

typedef struct drafting {
    bdd_engine *b;
    expr_vec nodes;
    bool *is_bound; /* for each copy: by an enclosing level, or by this one so far */
} drafting;

static dd tuple_value(drafting *d, const expr *arc) {
    bdd_engine *b = d->b;
    uint32_t arity = arc->count - 1;
    uint32_t *copies = NEW_ARRAY(b->v.memory, uint32_t, arity);
    uint32_t spare = (uint32_t)d->nodes.count;
    for (uint32_t i = 0; i < arity; i++) {
        copies[i] = copy_of(&d->nodes, arc->operands[i + 1]);
        for (uint32_t k = 0; k < i; k++)
            if (copies[k] == copies[i])
                copies[i] = spare++;
    }
    dd f = dd_root(b->dds, b->space->ops->tuples(b->space, arc->operands[0], copies));
    for (uint32_t i = 0; i < arity; i++) {
        if (copies[i] < d->nodes.count)
            continue;
        dd equal = copies_equal(b->kept, copy_of(&d->nodes, arc->operands[i + 1]), copies[i]);
        f = dd_and_exists(b->dds, f, equal, copy_cube(b->kept, copies[i]));
    }
    pool_release(b->v.memory, copies, arity * sizeof *copies);
    return f;
}

DEEPER3(dd, solutions, drafting *, term *const *, size_t)

static dd arc_value(drafting *d, term *arc) {
    bdd_engine *b = d->b;
    if (arc->kind == GMC_EXPR_ARC_NO)
        return dd_not(b->dds, solutions(d, arc->operands, arc->count));
    if (arc->kind == GMC_EXPR_ARC_TUPLE)
        return tuple_value(d, arc->e);
    uint32_t second =
        arc->kind == GMC_EXPR_ARC_STEP ? copy_of(&d->nodes, arc->e->operands[2]) : NO_INDEX;
    return move_copies(b->kept, bdd_value(b, arc->operands[1]),
                       copy_of(&d->nodes, arc->e->operands[0]), second);
}

/* The conjunction, without the nodes that this level names first. It takes one of those at a time,
 * with all the arcs that name it. */
static dd solutions(drafting *d, term *const *arcs, size_t count) {
    bdd_engine *b = d->b;
    if (stack_is_low(b->v.ctx))
        return solutions_deeper(b->v.ctx, d, arcs, count);
    pool *work = pool_child(b->v.memory);
    expr_vec *named = NEW_ARRAY(work, expr_vec, count);
    index_vec own = {0};
    for (size_t i = 0; i < count; i++) {
        collect_nodes(arcs[i]->e, &named[i]);
        for (size_t k = 0; arcs[i]->kind != GMC_EXPR_ARC_NO && k < named[i].count; k++) {
            uint32_t copy = copy_of(&d->nodes, named[i].at[k]);
            if (!d->is_bound[copy])
                vec_push(work, &own, copy);
            d->is_bound[copy] = true;
        }
    }
    dd f = DD_TRUE;
    size_t mark = dd_mark(b->dds);
    for (size_t left = own.count + 1; left-- > 0;) {
        const expr *node = left ? d->nodes.at[own.at[left - 1]] : NULL;
        dd last = DD_TRUE;
        for (size_t i = 0; i < count; i++) {
            if (!named[i].at || (node && !exprs_contain(&named[i], node)))
                continue;
            f = dd_and(b->dds, f, last);
            last = arc_value(d, arcs[i]);
            vec_release(scratch(b->v.ctx), &named[i]);
        }
        f = dd_release(
            b->dds, mark,
            dd_and_exists(b->dds, f, last, node ? copy_cube(b->kept, own.at[left - 1]) : DD_TRUE));
    }
    for (size_t i = 0; i < own.count; i++)
        d->is_bound[own.at[i]] = false;
    pool_destroy(work);
    return f;
}

dd draft_value(bdd_engine *b, term *draft) {
    drafting d = {b, nodes_of(draft->e), NULL};
    d.is_bound = NEW_ARRAY(b->v.memory, bool, d.nodes.count);
    d.is_bound[0] = true;
    dd f = solutions(&d, draft->operands + 1, draft->count - 1);
    pool_release(b->v.memory, d.is_bound, d.nodes.count * sizeof *d.is_bound);
    vec_release(scratch(b->v.ctx), &d.nodes);
    return f;
}
