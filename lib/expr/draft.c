/* Plans a general page: nodes with one neighbour fold into follow-pages, and nodes with two into
 * compositions. Only what is densely cyclic, or has wider arcs, is left for the engines to join. */
#include "expr/algebra.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"

typedef struct draft {
    gmc_context *ctx;
    expr_vec arcs;
    expr_vec fixed; /* the nodes whose values come from outside */
} draft;

bool exprs_contain(const expr_vec *list, const expr *e) {
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i] == e)
            return true;
    return false;
}

void collect_nodes(expr *arc, expr_vec *nodes) {
    for (uint32_t i = 0; i < arc->count; i++) {
        expr *part = arc->operands[i];
        if (arc->kind == GMC_EXPR_ARC_NO)
            collect_nodes(part, nodes);
        else if (part->kind == GMC_EXPR_NODE && !exprs_contain(nodes, part))
            vec_push(scratch(arc->ctx), nodes, part);
    }
}

static bool names_node(const expr *arc, const expr *node) {
    for (uint32_t i = 0; i < arc->count; i++)
        if (arc->kind == GMC_EXPR_ARC_NO ? names_node(arc->operands[i], node)
                                         : arc->operands[i] == node)
            return true;
    return false;
}

static void add_arc(draft *d, expr *arc) {
    vec_push(scratch(d->ctx), &d->arcs, arc);
}

static void add_unary(draft *d, expr *node, expr *set) {
    add_arc(d, expr_binary(GMC_EXPR_ARC_IN, node, set));
}

static void add_step(draft *d, expr *from, expr *relation, expr *to) {
    if (from != to) {
        add_arc(d, expr_ternary(GMC_EXPR_ARC_STEP, from, relation, to));
        return;
    }
    expr *loops = expr_binary(GMC_EXPR_MEET, relation, expr_leaf(d->ctx, GMC_EXPR_IDENTITY, 0));
    add_unary(d, from, expr_unary(GMC_EXPR_FOLLOW, loops));
}

/* Removes the arcs of one kind from `from`, to `to` if they are binary, and gives their labels. */
static expr_vec take_labels(draft *d, int kind, const expr *from, const expr *to) {
    expr_vec labels = {0};
    size_t kept = 0;
    for (size_t i = 0; i < d->arcs.count; i++) {
        expr *arc = d->arcs.at[i];
        bool is_step = arc->kind == GMC_EXPR_ARC_STEP;
        if (arc->kind == kind && arc->operands[0] == from && (!is_step || arc->operands[2] == to))
            vec_push(scratch(d->ctx), &labels, arc->operands[1]);
        else if (arc->kind == kind && is_step && arc->operands[0] == to && arc->operands[2] == from)
            vec_push(scratch(d->ctx), &labels, expr_unary(GMC_EXPR_CONVERSE, arc->operands[1]));
        else
            d->arcs.at[kept++] = arc;
    }
    d->arcs.count = kept;
    return labels;
}

static expr *take_set(draft *d, const expr *node) {
    expr_vec sets = take_labels(d, GMC_EXPR_ARC_IN, node, NULL);
    return make_junction(d->ctx, GMC_EXPR_PAGE, sets.at, sets.count);
}

static expr *take_relation(draft *d, const expr *from, const expr *to) {
    expr_vec relations = take_labels(d, GMC_EXPR_ARC_STEP, from, to);
    return relations.count == 1 ? relations.at[0]
                                : expr_make(d->ctx, GMC_EXPR_MEET, relations.at, relations.count);
}

/* Replaces a node that has at most `most` neighbours, and only narrow arcs. */
static bool fold_node(draft *d, expr *node, size_t most) {
    expr_vec near = {0};
    vec_push(scratch(d->ctx), &near, node);
    spend(d->ctx, d->arcs.count);
    bool folds = true;
    for (size_t i = 0; i < d->arcs.count && folds; i++) {
        expr *arc = d->arcs.at[i];
        if (!names_node(arc, node))
            continue;
        collect_nodes(arc, &near);
        folds = arc->kind != GMC_EXPR_ARC_NO && arc->kind != GMC_EXPR_ARC_TUPLE &&
                near.count <= most + 1;
    }
    if (folds) {
        expr *from = near.count > 1 ? near.at[1] : d->fixed.at[0];
        expr *set = take_set(d, node);
        expr *into = take_relation(d, from, node);
        if (near.count <= 2)
            add_unary(d, from, make_follow(into, set));
        else
            add_step(d, from,
                     make_compose(make_compose(into, make_test(set)),
                                  take_relation(d, node, near.at[2])),
                     near.at[2]);
    }
    vec_release(scratch(d->ctx), &near);
    return folds;
}

static bool is_private_to(const draft *d, size_t tuple, const expr *node) {
    for (size_t i = 0; i < d->arcs.count; i++)
        if (i != tuple && d->arcs.at[i]->kind != GMC_EXPR_ARC_IN && names_node(d->arcs.at[i], node))
            return false;
    return !exprs_contain(&d->fixed, node);
}

/* A tuple that hangs from one node becomes a draft of its own, which is solved once. */
static bool fold_tuple(draft *d, size_t index) {
    expr *tuple = d->arcs.at[index];
    expr *root = NULL;
    for (uint32_t i = 1; i < tuple->count; i++) {
        if (tuple->operands[i] == root || is_private_to(d, index, tuple->operands[i]))
            continue;
        if (root)
            return false;
        root = tuple->operands[i];
    }
    if (!root)
        root = tuple->operands[1];
    d->arcs.at[index] = d->arcs.at[d->arcs.count - 1];
    d->arcs.count--;
    draft ear = {.ctx = d->ctx};
    add_arc(&ear, root);
    add_arc(&ear, tuple);
    for (uint32_t i = 1; i < tuple->count; i++) {
        expr *node = tuple->operands[i];
        expr *set = node == root ? NULL : take_set(d, node);
        if (set && !is_true(set))
            add_unary(&ear, node, set);
    }
    add_unary(
        d, root,
        expr_intern(d->ctx, GMC_EXPR_DRAFT, KEPT_WHOLE, NULL, 0, ear.arcs.at, ear.arcs.count));
    return true;
}

static expr_vec own_nodes(const draft *d) {
    expr_vec nodes = {0};
    for (size_t i = 0; i < d->fixed.count; i++)
        vec_push(scratch(d->ctx), &nodes, d->fixed.at[i]);
    for (size_t i = 0; i < d->arcs.count; i++)
        if (d->arcs.at[i]->kind != GMC_EXPR_ARC_NO)
            collect_nodes(d->arcs.at[i], &nodes);
    return nodes;
}

/* Leaves go first, so that a tree never becomes a composition. */
static bool fold_something(draft *d) {
    for (size_t i = 0; i < d->arcs.count; i++)
        if (d->arcs.at[i]->kind == GMC_EXPR_ARC_TUPLE && fold_tuple(d, i))
            return true;
    expr_vec nodes = own_nodes(d);
    bool folded = false;
    for (size_t most = 1; most <= 2 && !folded; most++)
        for (size_t i = nodes.count; i > d->fixed.count && !folded; i--)
            folded = fold_node(d, nodes.at[i - 1], most);
    vec_release(scratch(d->ctx), &nodes);
    return folded;
}

/* A `no` stands after the arcs that name its outer nodes. */
static void put_denials_last(draft *d) {
    expr_vec arcs = d->arcs;
    d->arcs = (expr_vec){0};
    for (int is_denial = 0; is_denial <= 1; is_denial++)
        for (size_t i = 0; i < arcs.count; i++)
            if ((arcs.at[i]->kind == GMC_EXPR_ARC_NO) == is_denial)
                add_arc(d, arcs.at[i]);
}

/* The values of the one fixed node. */
static expr *close_draft(draft *d) {
    expr *root = d->fixed.at[0];
    expr *set = take_set(d, root);
    if (d->arcs.count == 0)
        return set;
    draft whole = {.ctx = d->ctx};
    add_arc(&whole, root);
    for (size_t i = 0; i < d->arcs.count; i++)
        add_arc(&whole, d->arcs.at[i]);
    return make_and(set, expr_intern(d->ctx, GMC_EXPR_DRAFT, KEPT_WHOLE, NULL, 0, whole.arcs.at,
                                     whole.arcs.count));
}

static bool is_binary(const draft *d) {
    for (size_t i = 0; i < d->arcs.count; i++)
        if (d->arcs.at[i]->kind == GMC_EXPR_ARC_NO || d->arcs.at[i]->kind == GMC_EXPR_ARC_TUPLE)
            return false;
    return d->fixed.count == 2 && own_nodes(d).count == 2;
}

DEEPER3(bool, reduce, draft *, expr *const *, size_t)

static void add_denial(draft *d, expr *denial, const expr_vec *visible) {
    draft inner = {.ctx = d->ctx};
    for (size_t i = 0; i < visible->count; i++)
        if (names_node(denial, visible->at[i]))
            vec_push(scratch(d->ctx), &inner.fixed, visible->at[i]);
    if (inner.fixed.count == 0)
        vec_push(scratch(d->ctx), &inner.fixed, d->fixed.at[0]);
    reduce(&inner, denial->operands, denial->count);
    expr *x = inner.fixed.at[0];
    if (inner.fixed.count == 1) {
        add_unary(d, x, make_not(close_draft(&inner)));
    } else if (is_binary(&inner)) {
        expr *y = inner.fixed.at[1];
        expr *into = make_compose(make_test(take_set(&inner, x)), take_relation(&inner, x, y));
        add_step(d, x, make_negation(make_compose(into, make_test(take_set(&inner, y)))), y);
    } else {
        add_arc(d, expr_make(d->ctx, GMC_EXPR_ARC_NO, inner.arcs.at, inner.arcs.count));
    }
}

static void add_plain_arc(draft *d, expr *arc) {
    expr *const *parts = arc->operands;
    expr *identity = expr_leaf(d->ctx, GMC_EXPR_IDENTITY, 0);
    if (arc->kind == GMC_EXPR_ARC_EQUAL)
        add_step(d, parts[0], identity, parts[1]);
    else if (arc->kind == GMC_EXPR_ARC_UNEQUAL)
        add_step(d, parts[0], make_negation(identity), parts[1]);
    else if (arc->kind == GMC_EXPR_ARC_STEP)
        add_step(d, parts[0], parts[1], parts[2]);
    else if (arc->kind == GMC_EXPR_ARC_TUPLE && arc->count == 3)
        add_step(d, parts[1], parts[0], parts[2]);
    else if (arc->kind != GMC_EXPR_ARC_NO)
        add_arc(d, arc);
}

static bool reduce(draft *d, expr *const *arcs, size_t count) {
    if (stack_is_low(d->ctx))
        return reduce_deeper(d->ctx, d, arcs, count);
    for (size_t i = 0; i < count; i++)
        add_plain_arc(d, arcs[i]);
    expr_vec visible = own_nodes(d);
    for (size_t i = 0; i < count; i++)
        if (arcs[i]->kind == GMC_EXPR_ARC_NO)
            add_denial(d, arcs[i], &visible);
    while (fold_something(d))
        continue;
    put_denials_last(d);
    return true;
}

expr *reduce_draft(expr *page) {
    draft d = {.ctx = page->ctx};
    vec_push(scratch(d.ctx), &d.fixed, page->operands[0]);
    reduce(&d, page->operands + 1, page->count - 1);
    return close_draft(&d);
}
