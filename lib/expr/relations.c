/* Simplifying constructors of relations. */
#include "expr/algebra.h"

#include "base/call.h"
#include "base/stack.h"

static expr *constant(gmc_context *ctx, int kind) {
    return expr_leaf(ctx, kind, 0);
}

expr *make_test(expr *e) {
    if (is_true(e))
        return constant(e->ctx, GMC_EXPR_IDENTITY);
    return is_false(e) ? constant(e->ctx, GMC_EXPR_NULL) : expr_unary(GMC_EXPR_TEST, e);
}

expr *make_star(expr *r) {
    if (r->kind == GMC_EXPR_NULL || r->kind == GMC_EXPR_IDENTITY || r->kind == GMC_EXPR_TEST)
        return constant(r->ctx, GMC_EXPR_IDENTITY);
    return has_preorder_form(r) || is_everything(r) ? r : expr_unary(GMC_EXPR_STAR, r);
}

expr *make_negation(expr *r) {
    if (is_everything(r))
        return constant(r->ctx, GMC_EXPR_NULL);
    return r->kind == GMC_EXPR_NEGATION ? r->operands[0] : expr_unary(GMC_EXPR_NEGATION, r);
}

expr *make_compose(expr *r, expr *s) {
    if (r->kind == GMC_EXPR_NULL || s->kind == GMC_EXPR_IDENTITY)
        return r;
    if (s->kind == GMC_EXPR_NULL || r->kind == GMC_EXPR_IDENTITY)
        return s;
    if (r->kind == GMC_EXPR_TEST && s->kind == GMC_EXPR_TEST)
        return make_test(make_and(r->operands[0], s->operands[0]));
    if (r == s && has_preorder_form(r))
        return r;
    return expr_binary(GMC_EXPR_COMPOSE, r, s);
}

/* The operands of a union or a meet, flattened and without repeats. */
typedef struct members {
    expr_vec list;
    map seen;
} members;

static void add_member(members *m, expr *r) {
    if (map_get(&m->seen, r, NULL))
        return;
    map_put(&m->seen, r, NULL, r);
    vec_push(m->seen.memory, &m->list, r);
}

static void add_flattened(members *m, int kind, expr *r) {
    if (r->kind != kind || r->count > MAX_FLATTENED)
        add_member(m, r);
    else
        for (uint32_t i = 0; i < r->count; i++)
            add_member(m, r->operands[i]);
}

static expr *join(gmc_context *ctx, int kind, const expr_vec *list) {
    if (list->count == 0 && kind == GMC_EXPR_UNION)
        return constant(ctx, GMC_EXPR_NULL);
    return list->count == 1 ? list->at[0] : expr_make(ctx, kind, list->at, list->count);
}

/* All the stored pairs in a union become one operand a direction: one pass over the edges. */
expr *make_union(gmc_context *ctx, expr *const *operands, size_t count) {
    if (count == 1)
        return operands[0];
    pool *p = scratch(ctx);
    members all = {.seen = {.memory = p}};
    for (size_t i = 0; i < count; i++)
        add_flattened(&all, GMC_EXPR_UNION, operands[i]);
    expr_vec forward = {0};
    expr_vec backward = {0};
    expr_vec rest = {0};
    for (size_t i = 0; i < all.list.count; i++) {
        expr *r = all.list.at[i];
        if (is_everything(r))
            return r;
        if (r->kind == EXPR_EDGES)
            vec_push(p, &forward, r);
        else if (r->kind == GMC_EXPR_CONVERSE && r->operands[0]->kind == EXPR_EDGES)
            vec_push(p, &backward, r->operands[0]);
        else if (r->kind != GMC_EXPR_NULL)
            vec_push(p, &rest, r);
    }
    if (forward.count)
        vec_push(p, &rest, labels_union(ctx, forward.at, forward.count));
    if (backward.count)
        vec_push(p, &rest,
                 expr_unary(GMC_EXPR_CONVERSE, labels_union(ctx, backward.at, backward.count)));
    map_release(&all.seen);
    return join(ctx, GMC_EXPR_UNION, &rest);
}

/* A meet as test(before) ; (classes & rest & !excluded) ; test(after). */
typedef struct meet {
    members rest;
    expr_vec excluded;
    index_vec classes;
    expr *before, *after, *everything;
} meet;

expr *strip_tests(expr *r, expr **before, expr **after) {
    for (;;) {
        if (r->kind == GMC_EXPR_TEST) {
            *before = make_and(*before, r->operands[0]);
            return constant(r->ctx, GMC_EXPR_IDENTITY);
        }
        if (r->kind != GMC_EXPR_COMPOSE)
            return r;
        if (r->operands[0]->kind == GMC_EXPR_TEST) {
            *before = make_and(*before, r->operands[0]->operands[0]);
            r = r->operands[1];
        } else if (r->operands[1]->kind == GMC_EXPR_TEST) {
            *after = make_and(*after, r->operands[1]->operands[0]);
            r = r->operands[0];
        } else {
            return r;
        }
    }
}

static void sort_member(meet *m, expr *r) {
    pool *p = scratch(r->ctx);
    if (r->kind == EXPR_CLASSES) {
        m->everything = r;
        for (size_t i = 0; i < expr_index_count(r); i++)
            vec_push(p, &m->classes, expr_indices(r)[i]);
    } else if (r->kind == GMC_EXPR_NEGATION) {
        vec_push(p, &m->excluded, r->operands[0]);
    } else {
        add_member(&m->rest, r);
    }
}

static expr *meet_core(gmc_context *ctx, meet *m) {
    if (m->everything)
        m->everything = make_indexed(ctx, EXPR_CLASSES, false, m->classes.at, m->classes.count);
    if (m->classes.count)
        add_member(&m->rest, m->everything);
    expr *excluded = make_union(ctx, m->excluded.at, m->excluded.count);
    for (size_t i = 0; i < m->rest.list.count; i++)
        if (is_surely_included(m->rest.list.at[i], excluded))
            return constant(ctx, GMC_EXPR_NULL);
    if (m->excluded.count)
        add_member(&m->rest, make_negation(excluded));
    return m->rest.list.count == 0 && m->everything ? m->everything
                                                    : join(ctx, GMC_EXPR_MEET, &m->rest.list);
}

expr *make_meet(gmc_context *ctx, expr *const *operands, size_t count) {
    if (count == 1)
        return operands[0];
    members all = {.seen = {.memory = scratch(ctx)}};
    meet m = {.rest = all, .before = make_true(ctx), .after = make_true(ctx)};
    for (size_t i = 0; i < count; i++)
        add_flattened(&all, GMC_EXPR_MEET, strip_tests(operands[i], &m.before, &m.after));
    for (size_t i = 0; i < all.list.count; i++)
        sort_member(&m, all.list.at[i]);
    expr *core = meet_core(ctx, &m);
    map_release(&all.seen);
    map_release(&m.rest.seen);
    return make_compose(make_test(m.before), make_compose(core, make_test(m.after)));
}

DEEPER2(expr *, converse, map *, expr *)

static expr *converse_of_parts(map *memo, expr *r) {
    expr **parts = NEW_ARRAY(scratch(r->ctx), expr *, r->count);
    for (uint32_t i = 0; i < r->count; i++)
        parts[i] = converse(memo, r->operands[i]);
    switch (r->kind) {
    case GMC_EXPR_COMPOSE: return make_compose(parts[1], parts[0]);
    case GMC_EXPR_UNION: return make_union(r->ctx, parts, r->count);
    default: return expr_rebuild(r, parts);
    }
}

static expr *converse(map *memo, expr *r) {
    if (stack_is_low(r->ctx))
        return converse_deeper(r->ctx, memo, r);
    switch (r->kind) {
    case GMC_EXPR_CONVERSE: return r->operands[0];
    case GMC_EXPR_RELATION:
    case GMC_EXPR_ANY:
    case GMC_EXPR_OTHERS:
    case GMC_EXPR_EXCEPT:
    case EXPR_EDGES: return expr_unary(GMC_EXPR_CONVERSE, r);
    case GMC_EXPR_STAR:
    case GMC_EXPR_NEGATION:
    case GMC_EXPR_COMPOSE:
    case GMC_EXPR_MEET:
    case GMC_EXPR_UNION: {
        expr *known = map_get(memo, r, NULL);
        return known ? known : map_put(memo, r, NULL, converse_of_parts(memo, r));
    }
    default: return r;
    }
}

expr *make_converse(map *memo, expr *r) {
    return converse(memo, r);
}
