#include "explore/world.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"

/* Past this, only the values that are asked for are kept, and not those of their parts. */
enum { MAX_KEPT_BYTES = 256 << 20 };

/* The BDD engine takes a given set to be one of states, and here it may hold any elements. */
static bool suits_bdds(const gmc_model *model) {
    const listed *l = model->listed;
    return !l || (uses_bdds(model) && l->element_count == l->state_count);
}

void world_init(world *w, gmc_model *model, pool *memory) {
    map empty = {.memory = memory};
    *w = (world){.ctx = memory->ctx,
                 .model = object_hold(memory, model),
                 .memory = memory,
                 .for_bdds = suits_bdds(model),
                 .held = empty,
                 .values = empty,
                 .singles = empty,
                 .bound_relations = empty,
                 .patterns = {.memory = memory}};
}

void world_enter(world *w, gmc_formula *origin) {
    w->sweeper = NULL;
    w->lowering = NEW(scratch(w->ctx), lowering);
    lowering_init(w->lowering, w->model, origin, w->for_bdds);
}

expr *world_keep(world *w, expr *e) {
    if (!map_get(&w->held, e, NULL))
        map_put(&w->held, e, NULL, expr_hold(w->memory, e));
    return e;
}

expr *world_given(world *w, gmc_set *elements) {
    expr *given = expr_leaf(w->ctx, EXPR_GIVEN, (intptr_t)elements);
    if (!map_get(&w->values, given, NULL))
        map_put(&w->values, world_keep(w, given), NULL, object_hold(w->memory, elements));
    return given;
}

gmc_set *world_compute(world *w, expr *lowered) {
    return evaluate_lowered(w->lowering, make_and(scope_domain(w->lowering->outermost), lowered),
                            NULL);
}

static size_t size_in_bytes(const world *w, const gmc_set *elements) {
    const diagram *d = elements->diagram;
    return sizeof *elements +
           (d ? d->nodes.count * sizeof *d->nodes.at + d->level_count * sizeof *d->bits
              : bits_words(w->model->listed->element_count) * sizeof *elements->bits);
}

static gmc_set *keep_value(world *w, expr *lowered, expr *reduced) {
    gmc_set *value = world_compute(w, reduced);
    world_given(w, value);
    w->kept_bytes += size_in_bytes(w, value);
    return map_put(&w->values, world_keep(w, lowered), NULL, value);
}

static bool is_costly(const expr *e) {
    return (e->kind >= GMC_EXPR_FOLLOW && e->kind <= GMC_EXPR_HERE) ||
           (e->kind == GMC_EXPR_PAGE && e->number == KEPT_WHOLE);
}

DEEPER3(expr *, reduce, world *, map *, expr *)

static expr *reduce_operands(world *w, map *done, expr *e) {
    if (!e->count)
        return e;
    expr **operands = NEW_ARRAY(scratch(w->ctx), expr *, e->count);
    for (uint32_t i = 0; i < e->count; i++)
        operands[i] = reduce(w, done, e->operands[i]);
    expr *reduced = expr_rebuild(e, operands);
    pool_release(scratch(w->ctx), operands, e->count * sizeof(expr *));
    return reduced;
}

/* `e` with values in place of its costly closed parts, the innermost first. */
static expr *reduce(world *w, map *done, expr *e) {
    if (stack_is_low(w->ctx))
        return reduce_deeper(w->ctx, w, done, e);
    spend(w->ctx, 2);
    expr *known = e->count ? map_get(done, e, NULL) : e;
    if (known)
        return known;
    gmc_set *value = map_get(&w->values, e, NULL);
    expr *reduced = value ? NULL : reduce_operands(w, done, e);
    if (!value && is_costly(e) && expr_is_closed(e) && w->kept_bytes < MAX_KEPT_BYTES)
        value = keep_value(w, e, reduced);
    return map_put(done, e, NULL, value ? world_given(w, value) : reduced);
}

gmc_set *world_value(world *w, expr *lowered) {
    gmc_set *value = map_get(&w->values, lowered, NULL);
    if (value)
        return value;
    map done = {.memory = scratch(w->ctx)};
    expr *reduced = reduce_operands(w, &done, lowered);
    map_release(&done);
    return keep_value(w, lowered, reduced);
}

gmc_set *world_evaluate(world *w, expr *e) {
    return world_compute(w, lower_set(w->lowering, e));
}

DEEPER2(expr *, bind_tests, world *, expr *)

static expr *bind_tests(world *w, expr *r) {
    if (stack_is_low(w->ctx))
        return bind_tests_deeper(w->ctx, w, r);
    expr *known = map_get(&w->bound_relations, r, NULL);
    if (known)
        return known;
    expr **operands = NEW_ARRAY(scratch(w->ctx), expr *, r->count + 1);
    for (uint32_t i = 0; i < r->count; i++)
        operands[i] = r->kind == GMC_EXPR_TEST ? world_given(w, world_value(w, r->operands[i]))
                                               : bind_tests(w, r->operands[i]);
    expr *bound = world_keep(w, expr_rebuild(r, operands));
    return map_put(&w->bound_relations, world_keep(w, r), NULL, bound);
}

expr *world_relation(world *w, expr *lowered) {
    return bind_tests(w, lowered);
}

expr *world_any(world *w) {
    return bind_tests(
        w, lower(w->lowering, expr_leaf(w->ctx, GMC_EXPR_ANY, 0), w->lowering->outermost));
}
