/* Forms as terms of the model. Boolean connectives are gates. A quantifier ranges over assignments,
 * lawful or not, so whatever else is met is evaluated on a twin of the model in which every
 * assignment is a state and the law only guards what agents consider possible. */
#include "formats/smcdel/smcdel.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "check/evaluate.h"
#include "expr/algebra.h"

/* What the announcements so far have made of the twin. */
typedef struct stage {
    const struct stage *before; /* the stage before the last announcement to a group */
    expr *law;
    const index_list *hearers; /* of that announcement, or NULL if there was none */
    expr *outcome;             /* its observer of one more variable, which says if it was true */
} stage;

typedef struct twin {
    gmc_context *ctx;
    const symbolic *original;
    symbolic *s;
    map meanings, observers;
} twin;

static expr *new_observer(twin *t, const uint32_t *observed, size_t count) {
    const char *name = pool_format(scratch(t->ctx), "%zu", t->s->relations.count);
    symbolic_add_observer(t->s, name, observed, count);
    return expr_named(t->ctx, GMC_EXPR_RELATION, name, 0);
}

static expr *letter_of(twin *t, uint32_t index) {
    return expr_named(t->ctx, GMC_EXPR_LETTER, t->s->variables.at[index].name, 0);
}

static uint32_t new_variable(twin *t, const char *name) {
    return symbolic_add_letter(t->s, name, symbolic_add_boolean(t->s, name, GMC_VARIABLE_STATE));
}

static bool contains(const index_list *list, uint32_t index) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->at[i] == index)
            return true;
    return false;
}

/* `observer`, which also keeps the outcomes that `agent` has heard or, for NO_INDEX, all. */
static expr *with_outcomes(expr *observer, const stage *now, uint32_t agent) {
    for (; now->hearers; now = now->before) {
        spend(observer->ctx, now->hearers->count);
        if (agent == NO_INDEX || contains(now->hearers, agent))
            observer = expr_binary(GMC_EXPR_MEET, observer, now->outcome);
    }
    return observer;
}

static expr *view_of(twin *t, uint32_t agent, const stage *now) {
    const index_vec *observed = &t->original->relations.at[agent].observed;
    expr *view = map_get(&t->observers, observed, NULL);
    if (!view)
        view =
            map_put(&t->observers, observed, NULL, new_observer(t, observed->at, observed->count));
    return with_outcomes(view, now, agent);
}

/* The relation that changes only the variables in `changed`, which may be NULL. */
static expr *changing(twin *t, const index_list *changed, const stage *now) {
    expr *keeper = map_get(&t->observers, changed, t);
    if (!keeper) {
        pool *work = pool_child(scratch(t->ctx));
        size_t count = t->original->variables.count;
        uint64_t *is_changed = bits_new(work, count);
        index_vec kept = {0};
        for (uint32_t i = 0; changed && i < changed->count; i++)
            bits_add(is_changed, changed->at[i]);
        for (uint32_t i = 0; i < count; i++)
            if (!bits_has(is_changed, i))
                vec_push(work, &kept, i);
        keeper = map_put(&t->observers, changed, t, new_observer(t, kept.at, kept.count));
        pool_destroy(work);
    }
    return with_outcomes(keeper, now, NO_INDEX);
}

static expr *choice(expr *condition, expr *then, expr *otherwise) {
    return make_or(make_and(condition, then), make_and(make_not(condition), otherwise));
}

static expr *known(expr *view, const stage *now, expr *e) {
    return make_not(make_follow(view, make_and(now->law, make_not(e))));
}

static expr *commonly_known(twin *t, const index_list *agents, const stage *now, expr *e) {
    expr *so_far = expr_named(t->ctx, GMC_EXPR_VARIABLE, "X", expr_unique_number(t->ctx));
    for (uint32_t i = 0; i < agents->count; i++)
        e = make_and(e, known(view_of(t, agents->at[i], now), now, so_far));
    return make_binder(GMC_EXPR_NU, so_far, e);
}

static expr *jointly_known(twin *t, const index_list *agents, const stage *now, expr *e) {
    expr **views = NEW_ARRAY(scratch(t->ctx), expr *, agents->count);
    for (uint32_t i = 0; i < agents->count; i++)
        views[i] = view_of(t, agents->at[i], now);
    return known(make_meet(t->ctx, views, agents->count), now, e);
}

DEEPER3(expr *, meaning, twin *, const form *, const stage *)

static expr *after_public(twin *t, const form *f, const stage *now, expr *said) {
    stage *next = NEW(scratch(t->ctx), stage);
    *next = *now;
    next->law = make_and(now->law, said);
    return meaning(t, f->second, next);
}

static expr *after_group(twin *t, const form *f, const stage *now, expr *said) {
    uint32_t index = new_variable(t, pool_format(scratch(t->ctx), "said %zu", t->s->letters.count));
    expr *is_truthful = choice(letter_of(t, index), said, make_not(said));
    stage *next = NEW(scratch(t->ctx), stage);
    *next = (stage){now, make_and(now->law, is_truthful), f->list, new_observer(t, &index, 1)};
    expr *after = meaning(t, f->second, next);
    return make_follow(changing(t, NULL, now), make_and(is_truthful, after));
}

static expr *announcement_meaning(twin *t, const form *f, const stage *now, expr *said) {
    expr *after = (f->list ? after_group : after_public)(t, f, now, said);
    if (f->kind == FORM_ANNOUNCE)
        return make_or(make_not(said), after);
    if (f->kind == FORM_ANNOUNCED)
        return make_and(said, after);
    return f->list ? after : choice(said, after, after_public(t, f, now, make_not(said)));
}

static expr *compound_meaning(twin *t, const form *f, const stage *now) {
    expr *a = meaning(t, f->first, now);
    if (is_announcement(f))
        return announcement_meaning(t, f, now, a);
    expr *b = f->second ? meaning(t, f->second, now) : NULL;
    switch (f->kind) {
    case FORM_NOT: return make_not(a);
    case FORM_AND: return make_and(a, b);
    case FORM_OR: return make_or(a, b);
    case FORM_XOR: return choice(a, make_not(b), b);
    case FORM_IMPLIES: return make_or(make_not(a), b);
    case FORM_IFF: return choice(a, b, make_not(b));
    case FORM_FORALL: return make_not(make_follow(changing(t, f->list, now), make_not(a)));
    case FORM_EXISTS: return make_follow(changing(t, f->list, now), a);
    case FORM_COMMON: return commonly_known(t, f->list, now, a);
    case FORM_KNOWS_WHETHER:
        return make_or(jointly_known(t, f->list, now, a),
                       jointly_known(t, f->list, now, make_not(a)));
    default: return jointly_known(t, f->list, now, a);
    }
}

static expr *meaning(twin *t, const form *f, const stage *now) {
    if (f->kind == FORM_VARIABLE)
        return letter_of(t, f->list->at[0]);
    if (!f->first)
        return f->kind == FORM_TOP ? make_true(t->ctx) : make_false(t->ctx);
    if (stack_is_low(t->ctx))
        return meaning_deeper(t->ctx, t, f, now);
    spend(t->ctx, 4);
    const stage *key = f->is_boolean ? NULL : now;
    expr *e = map_get(&t->meanings, f, key);
    return e ? e : map_put(&t->meanings, f, key, compound_meaning(t, f, now));
}

static gmc_set *evaluate_by_bdds(gmc_model *model, expr *e) {
    lowering l;
    lowering_init(&l, model, NULL, true);
    expr *lowered = lower_states(&l, e);
    lowering_release(&l);
    return evaluate_lowered(&l, lowered, NULL);
}

gmc_set *lawful_states(structure *k) {
    return evaluate_by_bdds(k->s->model, make_true(k->s->ctx));
}

/* A call of its own, so that the twin and its BDDs go at once. The twin's first bits are the
 * model's, and the result depends on no other. */
static gmc_status evaluate_on_twin(structure *k, const form *f, wire *result) {
    BEGIN_CALL_ON(k->s->model);
    map empty = {.memory = scratch(ctx)};
    twin t = {ctx, k->s, symbolic_new(ctx), empty, empty};
    for (size_t i = 0; i < k->s->variables.count; i++)
        new_variable(&t, k->s->variables.at[i].name);
    stage first = {.law = make_true(ctx)};
    if (!f->is_boolean)
        first.law = meaning(&t, k->law, &first);
    expr *e = meaning(&t, f, &first);
    *result = term_wire(k->s, symbolic_set_term(k->s, evaluate_by_bdds(symbolic_finish(t.s), e)));
    return END_CALL();
}

typedef struct wiring {
    structure *k;
    map wires; /* each plus one */
} wiring;

DEEPER2(wire, wire_of, wiring *, const form *)

static wire new_wire(wiring *w, const form *f) {
    symbolic *s = w->k->s;
    wire a = WIRE_FALSE;
    if (f->kind >= FORM_FORALL) {
        if (evaluate_on_twin(w->k, f, &a) != GMC_OK)
            raise_again(s->ctx);
        return a;
    }
    a = f->first ? wire_of(w, f->first) : WIRE_FALSE;
    wire b = f->second ? wire_of(w, f->second) : WIRE_FALSE;
    switch (f->kind) {
    case FORM_VARIABLE: return symbolic_leaf(s, f->list->at[0]);
    case FORM_NOT: return wire_not(a);
    case FORM_AND: return wire_and(s->gates, a, b);
    case FORM_OR: return wire_or(s->gates, a, b);
    case FORM_XOR: return wire_xor(s->gates, a, b);
    case FORM_IMPLIES: return wire_or(s->gates, wire_not(a), b);
    case FORM_IFF: return wire_iff(s->gates, a, b);
    default: return f->kind == FORM_TOP ? WIRE_TRUE : WIRE_FALSE;
    }
}

static wire wire_of(wiring *w, const form *f) {
    if (stack_is_low(w->k->s->ctx))
        return wire_of_deeper(w->k->s->ctx, w, f);
    uintptr_t found = map_find(&w->wires, (uintptr_t)f, 0);
    if (!found)
        map_store(&w->wires, (uintptr_t)f, 0, found = (uintptr_t)new_wire(w, f) + 1);
    return (wire)(found - 1);
}

term *form_term(structure *k, const form *f) {
    wiring w = {k, {.memory = scratch(k->s->ctx)}};
    wire result = wire_of(&w, f);
    map_release(&w.wires);
    return term_of_wire(k->s, result);
}
