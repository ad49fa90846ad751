/* Finds the pages and books that are worth a sweep: those with many steps of observers. */
#include "bdd/engine.h"

#include "base/progress.h"
#include "bdd/sweep.h"
#include "expr/algebra.h"

enum { MIN_STEPS = 8, MAX_RECIPE_DEPTH = 4 };

typedef struct signed_term {
    term *t;
    bool is_negated;
} signed_term;

typedef struct gatherer {
    bdd_engine *b;
    pool *memory;
    term *domain;
    VEC(signed_term) members;
    size_t steps;
} gatherer;

/* Whether nothing else wants the value, so that it need never exist. */
static bool is_private(const term *t) {
    return !t->is_shared && !t->value;
}

static bool is_private_junction(const term *t) {
    return is_private(t) && (t->kind == GMC_EXPR_PAGE || t->kind == GMC_EXPR_BOOK);
}

static signed_term without_complement(term *t, bool is_negated) {
    if (t->kind == GMC_EXPR_COMPLEMENT && is_private(t))
        return (signed_term){t->operands[0], !is_negated};
    return (signed_term){t, is_negated};
}

/* The first step that is asked about sets the domain. */
static bool is_step(gatherer *g, const term *t) {
    if (t->kind != GMC_EXPR_FOLLOW || !is_private(t) || t->operands[0]->kind != EXPR_CLASSES)
        return false;
    const term *target = t->operands[1];
    if (target->kind != GMC_EXPR_PAGE || target->count < 2 || target->e->number == KEPT_WHOLE)
        return false;
    if (!g->domain)
        g->domain = target->operands[0];
    return g->domain == target->operands[0];
}

static void count_steps(gatherer *g, term *t, int depth) {
    g->steps += is_step(g, t);
    for (uint32_t i = 0; depth && is_private_junction(t) && i < t->count; i++)
        count_steps(g, without_complement(t->operands[i], false).t, depth - 1);
}

/* Nested junctions of the same sense are opened, and marked so that they are looked at once. */
static void gather(gatherer *g, term *whole) {
    VEC(signed_term) pending = {0};
    vec_push(g->memory, &pending, (signed_term){whole, false});
    while (pending.count) {
        signed_term next = vec_pop(&pending);
        spend(g->memory->ctx, 2);
        if (next.t != whole &&
            !(is_private_junction(next.t) && (next.t->kind == whole->kind) != next.is_negated)) {
            count_steps(g, next.t, MAX_RECIPE_DEPTH);
            vec_push(g->memory, &g->members, next);
            continue;
        }
        next.t->engine_data = whole;
        for (uint32_t i = next.t->count; i-- > 0;)
            vec_push(g->memory, &pending, without_complement(next.t->operands[i], next.is_negated));
    }
}

static recipe *recipe_of(gatherer *g, signed_term s, int depth) {
    bdd_engine *b = g->b;
    term *t = s.t;
    recipe *r = NEW(g->memory, recipe);
    *r = (recipe){.is_negated = s.is_negated, .operand = DD_TRUE};
    if (is_step(g, t)) {
        r->kind = RECIPE_PRODUCT;
        r->actions = b->space->ops->unobserved(b->space, t->operands[0]->e);
        for (uint32_t i = 1; i < t->operands[1]->count; i++)
            r->operand = dd_and(b->dds, r->operand, bdd_value(b, t->operands[1]->operands[i]));
    } else if (depth && is_private_junction(t)) {
        r->kind = t->kind == GMC_EXPR_PAGE ? RECIPE_AND : RECIPE_OR;
        for (uint32_t i = t->count; i-- > 0;) {
            recipe *part = recipe_of(g, without_complement(t->operands[i], false), depth - 1);
            part->next = r->parts;
            r->parts = part;
        }
    } else {
        r->operand = bdd_value(b, t);
    }
    return r;
}

static dd swept(gatherer *g, const term *whole) {
    recipe junction = {.kind = whole->kind == GMC_EXPR_PAGE ? RECIPE_AND : RECIPE_OR};
    recipe **end = &junction.parts;
    dd domain = bdd_value(g->b, g->domain);
    for (size_t i = 0; i < g->members.count; i++) {
        *end = recipe_of(g, g->members.at[i], MAX_RECIPE_DEPTH);
        end = &(*end)->next;
    }
    return dd_sweep(g->b->dds, g->memory, &junction, domain);
}

bool sweep_junction(bdd_engine *b, term *t, dd *value) {
    if (!b->space->ops->unobserved || !b->v.model->unplain_relations.count || t->free_variables ||
        t->engine_data)
        return false;
    gatherer g = {.b = b, .memory = pool_child(b->v.memory)};
    gather(&g, t);
    if (g.steps >= MIN_STEPS)
        *value = swept(&g, t);
    pool_destroy(g.memory);
    return g.steps >= MIN_STEPS;
}
