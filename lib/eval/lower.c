#include "eval/lower.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/stack.h"
#include "model/listed/listed.h"

#include <sys/param.h>

/* A scope's number is the greatest of a variable that is free in it. */
static expr *make_scope(gmc_context *ctx, expr *const *items, size_t count) {
    int64_t greatest = 0;
    for (size_t i = 0; i < count; i++)
        greatest = MAX(greatest, expr_greatest_variable(items[i]));
    return expr_intern(ctx, EXPR_LIST, greatest, NULL, 0, items, count);
}

void lowering_init(lowering *l, gmc_model *model, gmc_formula *origin, bool for_bdds) {
    gmc_context *ctx = context_of(model);
    map empty = {.memory = scratch(ctx)};
    *l = (lowering){.ctx = ctx,
                    .model = model,
                    .origin = origin,
                    .for_bdds = for_bdds,
                    .results = empty,
                    .renamings = empty,
                    .follows = empty,
                    .converses = empty,
                    .labels = empty,
                    .new_relations = {.memory = scratch(ctx)}};
    bool has_auxiliary = model->listed && model->listed->element_count > model->listed->state_count;
    l->states = has_auxiliary ? expr_leaf(ctx, GMC_EXPR_STATE, 0) : make_true(ctx);
    expr *universe = for_bdds ? expr_leaf(ctx, EXPR_UNIVERSE, 0) : make_true(ctx);
    l->outermost = make_scope(ctx, &universe, 1);
}

void lowering_release(lowering *l) {
    map_release(&l->results);
    map_release(&l->follows);
    map_release(&l->converses);
    map_release(&l->labels);
}

expr *scope_lookup(const expr *scope, const expr *name) {
    if (scope->count == 1)
        return NULL;
    const expr *key = expr_unquoted(name);
    for (uint32_t i = 1; i < scope->count; i += 2)
        if (scope->operands[i] == key)
            return scope->operands[i + 1];
    return NULL;
}

/* `scope` with another domain and, unless `name` is NULL, one more `let`. */
static expr *change_scope(lowering *l, const expr *scope, expr *domain, expr *name, expr *value) {
    if (++l->changed_models > MAX_CHANGED_MODELS)
        raise_error(l->ctx, GMC_ERROR_LIMIT,
                    "the formula looks at more than %d submodels and other changed models",
                    MAX_CHANGED_MODELS);
    pool *p = scratch(l->ctx);
    expr_vec items = {0};
    vec_push(p, &items, domain);
    for (uint32_t i = 1; i < scope->count; i += 2) {
        if (scope->operands[i] == name)
            continue;
        vec_push(p, &items, scope->operands[i]);
        vec_push(p, &items, scope->operands[i + 1]);
    }
    if (name) {
        vec_push(p, &items, name);
        vec_push(p, &items, value);
    }
    expr *changed = make_scope(l->ctx, items.at, items.count);
    vec_release(p, &items);
    return changed;
}

static expr *renamed(lowering *l, expr *variable) {
    expr *result = map_get(&l->renamings, variable, NULL);
    if (!result || result == variable)
        raise_error(l->ctx, GMC_ERROR_INPUT, "the variable %s is not bound", expr_name(variable));
    return result;
}

/* All that the lowering of `e` depends on; its number is above every variable that may be free in
 * the result. */
static expr *memo_key(lowering *l, expr *e, expr *scope) {
    if (expr_is_closed(e))
        return scope;
    const expr *free_variables = expr_free_variables(e);
    expr_vec items = {0};
    vec_push(scratch(l->ctx), &items, scope);
    int64_t greatest = scope->number;
    for (uint32_t i = 0; i < free_variables->count; i++) {
        vec_push(scratch(l->ctx), &items, renamed(l, free_variables->operands[i]));
        greatest = MAX(greatest, vec_last(&items)->number);
    }
    expr *key = expr_intern(l->ctx, EXPR_LIST, greatest, NULL, 0, items.at, items.count);
    vec_release(scratch(l->ctx), &items);
    return key;
}

/* Variables are renamed, since a substituted `let` or a domain may bring others under the binder.
 */
static expr *lower_binder(lowering *l, expr *e, expr *scope) {
    expr *variable = e->operands[0];
    bool is_point = e->kind == GMC_EXPR_HERE;
    expr *fresh = expr_leaf(l->ctx, is_point ? EXPR_POINT : GMC_EXPR_VARIABLE,
                            memo_key(l, e, scope)->number + 1);
    expr *outer = map_get(&l->renamings, variable, NULL);
    map_put(&l->renamings, variable, NULL, fresh);
    expr *body = lower(l, e->operands[1], scope);
    map_put(&l->renamings, variable, NULL, outer ? outer : variable);
    if (!expr_occurrence(body, fresh))
        return body;
    /* On BDDs, iterating outside the domain would be the larger part of the work. */
    return make_binder(e->kind, fresh,
                       is_point || !l->for_bdds ? body : make_and(scope_domain(scope), body));
}

static expr *lower_junction(lowering *l, int kind, expr *const *operands, size_t count,
                            expr *scope) {
    if (count == 1)
        return lower(l, operands[0], scope);
    expr **parts = pool_alloc_raw(scratch(l->ctx), count, sizeof(expr *));
    for (size_t i = 0; i < count; i++)
        parts[i] = lower(l, operands[i], scope);
    expr *result = make_junction(l->ctx, kind, parts, count);
    pool_release(scratch(l->ctx), parts, count * sizeof(expr *));
    return result;
}

static expr *lower_target(lowering *l, expr *const *operands, size_t count, expr *scope) {
    return make_and(scope_domain(scope), lower_junction(l, GMC_EXPR_PAGE, operands, count, scope));
}

/* The elements that a `within` keeps, of those in the domain. */
static expr *kept_by(lowering *l, expr *within, expr *scope) {
    return make_or(lower(l, within->operands[0], scope), make_not(l->states));
}

expr *lower_scope_inside(lowering *l, expr *e, expr *scope) {
    expr *domain = scope_domain(scope);
    if (e->kind == GMC_EXPR_LET)
        return change_scope(l, scope, domain, expr_unquoted(e->operands[0]),
                            lower(l, e->operands[1], scope));
    expr *kept = kept_by(l, e, scope);
    if (is_true(domain) && kept->kind != GMC_EXPR_PAGE)
        domain = kept;
    else if (!is_true(kept))
        domain =
            expr_intern(l->ctx, GMC_EXPR_PAGE, KEPT_WHOLE, NULL, 0, (expr *[]){domain, kept}, 2);
    return change_scope(l, scope, domain, NULL, NULL);
}

static expr *lower_within(lowering *l, expr *e, expr *scope) {
    expr *kept = kept_by(l, e, scope);
    expr *inside = lower(l, e->operands[1], lower_scope_inside(l, e, scope));
    /* The domain has `kept` too, so flattening it here would have it computed twice. */
    if (kept->kind == GMC_EXPR_PAGE && !is_true(kept) && !is_true(inside) && !is_false(inside))
        return expr_intern(l->ctx, GMC_EXPR_PAGE, KEPT_WHOLE, NULL, 0, (expr *[]){kept, inside}, 2);
    return make_and(kept, inside);
}

static expr *lower_atleast(lowering *l, expr *e, expr *scope) {
    expr *r = lower(l, e->operands[1], scope);
    expr *target = lower_target(l, &e->operands[2], 1, scope);
    if (e->operands[0]->number == 0)
        return make_true(l->ctx);
    if (e->operands[0]->number == 1)
        return lower_follow(l, r, target);
    expr *before = make_true(l->ctx);
    r = strip_tests(r, &before, &target);
    return make_and(before, make_atleast(e->operands[0], r, target));
}

static expr *lower_nominal(lowering *l, expr *name, expr *scope) {
    expr *value = lower(l, name, scope);
    if (value->kind == GMC_EXPR_VARIABLE && name->kind == GMC_EXPR_VARIABLE)
        raise_error(l->ctx, GMC_ERROR_INPUT,
                    "%s is a fixpoint's variable, where a nominal is needed", expr_name(name));
    if (name->kind == GMC_EXPR_LETTER && !scope_lookup(scope, name))
        vec_push(scratch(l->ctx), &l->nominals, name);
    return value;
}

static expr *lower_arc(lowering *l, expr *arc, expr *scope);

/* Every node is guarded by the domain, the outer ones needlessly. */
static expr *lower_arcs(lowering *l, expr *e, expr *scope) {
    pool *p = scratch(l->ctx);
    expr_vec arcs = {0};
    expr_vec nodes = {0};
    for (uint32_t i = 0; i < e->count; i++) {
        expr *part = e->operands[i];
        vec_push(p, &arcs, part->kind == GMC_EXPR_NODE ? part : lower_arc(l, part, scope));
        if (part->kind != GMC_EXPR_ARC_NO)
            collect_nodes(part, &nodes);
    }
    for (size_t i = 0; i < nodes.count; i++)
        vec_push(p, &arcs, expr_binary(GMC_EXPR_ARC_IN, nodes.at[i], scope_domain(scope)));
    return expr_make(l->ctx, e->kind, arcs.at, arcs.count);
}

static expr *lower_arc(lowering *l, expr *arc, expr *scope) {
    if (arc->kind == GMC_EXPR_ARC_NO)
        return lower_arcs(l, arc, scope);
    expr **parts = (expr **)pool_copy(scratch(l->ctx), arc->operands, arc->count * sizeof(expr *));
    if (arc->kind != GMC_EXPR_ARC_TUPLE) {
        parts[1] = lower(l, parts[1], scope);
        return expr_rebuild(arc, parts);
    }
    parts[0] = lower_tuples(l, parts[0], arc->count - 1, scope);
    return parts[0] ? expr_rebuild(arc, parts)
                    : expr_binary(GMC_EXPR_ARC_IN, parts[1], make_false(l->ctx));
}

static expr *lower_compound(lowering *l, expr *e, expr *scope) {
    expr *const *parts = e->operands;
    switch (e->kind) {
    case GMC_EXPR_PAGE:
    case GMC_EXPR_BOOK: return lower_junction(l, e->kind, parts, e->count, scope);
    case GMC_EXPR_FOLLOW: {
        expr *r = lower(l, parts[0], scope);
        return lower_follow(l, r, lower_target(l, parts + 1, e->count - 1, scope));
    }
    case GMC_EXPR_DRAFT:
        return e->number == KEPT_WHOLE ? lower_arcs(l, e, scope) : lower(l, reduce_draft(e), scope);
    case GMC_EXPR_MU:
    case GMC_EXPR_NU:
    case GMC_EXPR_HERE: return lower_binder(l, e, scope);
    case GMC_EXPR_ATLEAST: return lower_atleast(l, e, scope);
    case GMC_EXPR_WITHIN: return lower_within(l, e, scope);
    case GMC_EXPR_LET: return lower(l, parts[2], lower_scope_inside(l, e, scope));
    case GMC_EXPR_NOMINAL: return lower_nominal(l, parts[0], scope);
    default:
        if (expr_sort(e) == GMC_SORT_RELATION)
            return lower_relation(l, e, scope);
        raise_error(l->ctx, GMC_ERROR_UNSUPPORTED,
                    "next, until, previous and since speak of paths, and cannot stand here");
    }
}

DEEPER3(expr *, lower_any, lowering *, expr *, expr *)

static expr *lower_any(lowering *l, expr *e, expr *scope) {
    if (stack_is_low(l->ctx))
        return lower_any_deeper(l->ctx, l, e, scope);
    switch (e->kind) {
    case GMC_EXPR_LETTER: return lower_letter(l, e, scope);
    case GMC_EXPR_VARIABLE: return renamed(l, e);
    case GMC_EXPR_COMPLEMENT: return make_not(lower_any(l, e->operands[0], scope));
    case GMC_EXPR_STATE: return l->states;
    case EXPR_INITIAL: return l->model->has_initial ? e : l->states;
    case EXPR_GIVEN: return e;
    default: break;
    }
    spend(l->ctx, 1);
    expr *key = memo_key(l, e, scope);
    expr *known = map_get(&l->results, e, key);
    return known ? known : map_put(&l->results, e, key, lower_compound(l, e, scope));
}

expr *lower(lowering *l, expr *e, expr *scope) {
    return lower_any(l, e, scope);
}

expr *lower_set(lowering *l, expr *e) {
    expr *lowered = lower(l, e, l->outermost);
    return make_and(scope_domain(l->outermost), lowered);
}

expr *lower_states(lowering *l, expr *e) {
    return make_and(l->states, lower_set(l, e));
}
