#include "bdd/engine.h"

#include "base/call.h"
#include "eval/equations.h"

static dd dd_of(bdd_engine *b, const set *a) {
    return a ? *dd_slot(b->dds, a->slot) : DD_TRUE;
}

/* Makes `f` a value, and pops the roots since `mark`. */
static set *wrap(bdd_engine *b, size_t mark, dd f) {
    if (!b->spare_sets.count) {
        set *fresh = NEW(b->v.memory, set);
        vec_push(b->v.memory, &b->sets, fresh);
        vec_reserve(b->v.memory, &b->spare_sets, b->sets.count);
        vec_push(b->v.memory, &b->spare_sets, fresh);
    }
    set *a = vec_pop(&b->spare_sets);
    a->slot = dd_slot_new(b->dds, f);
    a->refs = 1;
    dd_release(b->dds, mark, DD_FALSE);
    return a;
}

static set *wrap_consuming(bdd_engine *b, size_t mark, dd f, set *first, set *second) {
    set *result = wrap(b, mark, f);
    set_unref(&b->v, first);
    set_unref(&b->v, second);
    return result;
}

static void dispose(evaluator *v, set *a) {
    bdd_engine *b = bdd_engine_of(v);
    dd_slot_free(b->dds, a->slot);
    b->spare_sets.at[b->spare_sets.count++] = a;
}

dd bdd_value(bdd_engine *b, term *t) {
    return dd_root(b->dds, dd_of(b, peek_value(&b->v, t)));
}

static set *constant(evaluator *v, bool is_full) {
    bdd_engine *b = bdd_engine_of(v);
    return wrap(b, dd_mark(b->dds), is_full ? DD_TRUE : DD_FALSE);
}

static set *atom(evaluator *v, term *t) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    return wrap(b, mark, b->space->ops->atom(b->space, t->e));
}

static set *complement(evaluator *v, set *a) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    return wrap_consuming(b, mark, dd_not(b->dds, dd_of(b, a)), a, NULL);
}

static set *combine(evaluator *v, combination how, set *first, set *second) {
    static dd (*const OPERATIONS[])(manager *, dd, dd) = {
        [SET_AND] = dd_and, [SET_OR] = dd_or, [SET_MINUS] = dd_diff};
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    return wrap_consuming(b, mark, OPERATIONS[how](b->dds, dd_of(b, first), dd_of(b, second)),
                          first, second);
}

static bool is_empty(evaluator *v, set *a) {
    return dd_of(bdd_engine_of(v), a) == DD_FALSE;
}

static bool is_subset(evaluator *v, set *first, set *second) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    bool is_inside = dd_diff(b->dds, dd_of(b, first), dd_of(b, second)) == DD_FALSE;
    dd_release(b->dds, mark, DD_FALSE);
    return is_inside;
}

static set *follow(evaluator *v, term *relation, set *first, set *second) {
    bdd_engine *b = bdd_engine_of(v);
    manager *m = b->dds;
    size_t mark = dd_mark(m);
    bool is_converse;
    expr *stored = stored_relation(relation, &is_converse);
    dd f = dd_of(b, first);
    dd g = dd_of(b, second);
    if (f == DD_FALSE || g == DD_FALSE)
        f = DD_FALSE;
    else if (stored)
        f = b->space->ops->step(b->space, stored, is_converse, f, g);
    else {
        dd pairs = bdd_value(b, relation);
        dd cube = copy_cube(b->kept, 1);
        f = dd_and_exists(m, pairs, move_copies(b->kept, dd_and(m, f, g), 1, NO_INDEX), cube);
    }
    return wrap_consuming(b, mark, f, first, second);
}

static dd universe_of(bdd_engine *b) {
    return dd_root(b->dds, b->space->ops->atom(b->space, expr_leaf(b->v.ctx, EXPR_UNIVERSE, 0)));
}

static set *reach(evaluator *v, term *relation, set *seed, set *guard) {
    bdd_engine *b = bdd_engine_of(v);
    bool is_converse;
    expr *stored = stored_relation(relation, &is_converse);
    if (!stored || !b->space->ops->reach) {
        set_unref(v, seed);
        set_unref(v, guard);
        return NULL;
    }
    size_t mark = dd_mark(b->dds);
    dd universe = universe_of(b);
    dd from = dd_and(b->dds, dd_of(b, seed), universe);
    if (from != DD_FALSE)
        from = b->space->ops->reach(b->space, stored, is_converse, from,
                                    dd_and(b->dds, dd_of(b, guard), universe));
    return wrap_consuming(b, mark, from, seed, guard);
}

/* Solves `nu Y. a & FP[relation]{b, Y}` and its dual, if the system is that; otherwise NULL. */
static set *stay(bdd_engine *b, const equations *system) {
    if (!b->space->ops->stay || system->unknowns.count != 1 || system->moves.count != 1)
        return NULL;
    const equation *e = &system->unknowns.at[0];
    const move *step = &system->moves.at[0];
    const set *ends = system->is_least ? e->false_at : e->true_at;
    const set *excluded = system->is_least ? e->true_at : e->false_at;
    bool is_converse;
    expr *stored = step->relation ? stored_relation(step->relation, &is_converse) : NULL;
    if (!stored || system->last_rank || e->is_universal != system->is_least ||
        (ends && dd_of(b, ends) != DD_FALSE))
        return NULL;
    manager *m = b->dds;
    size_t mark = dd_mark(m);
    dd starts = dd_and(m, dd_of(b, step->source_guard), universe_of(b));
    if (excluded)
        starts = dd_diff(m, starts, dd_of(b, excluded));
    dd guard = dd_and(m, starts, dd_of(b, step->target_guard));
    dd kept = b->space->ops->stay(b->space, stored, is_converse, guard);
    if (guard != starts)
        kept = dd_and(m, starts, b->space->ops->step(b->space, stored, is_converse, kept, DD_TRUE));
    return wrap(b, mark, system->is_least ? dd_not(m, kept) : kept);
}

static set *solve(evaluator *v, const equations *system) {
    set *solution = stay(bdd_engine_of(v), system);
    return solution ? solution : solve_by_frontiers(v, system, reach);
}

/* The named element goes in a copy of its own, so one evaluation serves all states. */
static dd here_value(bdd_engine *b, term *t) {
    uint32_t outer_points = b->open_points;
    if (!t->free_variables)
        b->open_points = 0;
    uint32_t copy = b->work_copies + b->open_points++;
    dd is_point = copies_equal(b->kept, 0, copy);
    binding outer = bind_variable(&b->v, t->operands[0], wrap(b, dd_mark(b->dds), is_point));
    dd body = bdd_value(b, t->operands[1]);
    restore_variable(&b->v, t->operands[0], outer);
    b->open_points = outer_points;
    return dd_and_exists(b->dds, body, is_point, copy_cube(b->kept, copy));
}

static set *special(evaluator *v, term *t) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    switch (t->kind) {
    case GMC_EXPR_HERE: return wrap(b, mark, here_value(b, t));
    case GMC_EXPR_ATLEAST: return wrap(b, mark, atleast_value(b, t));
    case GMC_EXPR_DRAFT: return wrap(b, mark, draft_value(b, t));
    default: return wrap(b, mark, relation_pairs(b, t));
    }
}

static set *junction(evaluator *v, term *t) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    dd value;
    return sweep_junction(b, t, &value) ? wrap(b, mark, value) : NULL;
}

static bool can_move(evaluator *, term *, uint32_t needed) {
    return needed == 1;
}

static void extract(evaluator *v, set *a, gmc_set *into) {
    bdd_engine *b = bdd_engine_of(v);
    size_t mark = dd_mark(b->dds);
    b->space->ops->extract(b->space, dd_of(b, a), into);
    dd_release(b->dds, mark, DD_FALSE);
}

static const engine_ops BDD_OPS = {
    .constant = constant,
    .atom = atom,
    .complement = complement,
    .combine = combine,
    .is_empty = is_empty,
    .is_subset = is_subset,
    .dispose = dispose,
    .follow = follow,
    .special = special,
    .junction = junction,
    .can_move = can_move,
    .solve = solve,
    .extract = extract,
};

static void forget_space(gmc_model *model) {
    if (model->bdd_engine)
        pool_destroy(model->bdd_engine->memory);
    model->bdd_engine = NULL;
}

static void forget_if_broken(void *argument) {
    bdd_engine *b = argument;
    if (b->is_busy)
        forget_space(b->v.model);
}

static engine *kept_engine(gmc_model *model, uint32_t copies) {
    engine *kept = model->bdd_engine;
    if (kept && kept->space->copies >= copies && !kept->space->is_stale)
        return kept;
    forget_space(model);
    pool *memory = pool_child(scratch(context_of(model)));
    map empty = {.memory = memory};
    kept = NEW(memory, engine);
    *kept = (engine){memory,
                     model->listed ? listed_space_new(memory, model, copies, 0)
                                   : symbolic_space_new(memory, model, copies),
                     empty, empty, empty};
    if (model->listed)
        kept->space->codes = listed_codes(memory, model);
    pool_adopt(memory_of(model), memory);
    model->bdd_engine = kept;
    return kept;
}

bdd_engine *bdd_engine_open(gmc_model *model, pool *memory, expr *e) {
    bdd_engine *b = NEW(memory, bdd_engine);
    evaluator_init(&b->v, &BDD_OPS, object_hold(memory, model), memory);
    pool_defer(memory, forget_if_broken, b);
    b->kept = kept_engine(model, copies_needed(e, &b->work_copies));
    b->is_busy = true;
    b->space = b->kept->space;
    b->dds = b->space->dds;
    b->mark = dd_mark(b->dds);
    dd_reserve_stack(b->dds);
    return b;
}

void bdd_engine_close(bdd_engine *b) {
    for (size_t i = 0; i < b->sets.count; i++)
        if (b->sets.at[i]->refs)
            dd_slot_free(b->dds, b->sets.at[i]->slot);
    dd_release(b->dds, b->mark, DD_FALSE);
    b->is_busy = false;
    before_callback(b->v.ctx);
}
