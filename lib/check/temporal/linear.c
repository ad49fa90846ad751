/* Much of LTL needs no tableau: "on some path" distributes over disjunction, next and until, and a
 * conjunct G F p is one more fairness constraint. What is left goes to a product. */
#include "check/temporal/linear.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "check/temporal/product.h"
#include "check/temporal/view.h"
#include "model/symbolic/symbolic.h"

typedef struct marker {
    gmc_model *model;
    map marked;
} marker;

static bool is_path_connective(const expr *e) {
    return e->kind == GMC_EXPR_COMPLEMENT || e->kind == GMC_EXPR_PAGE || e->kind == GMC_EXPR_BOOK ||
           (e->kind >= GMC_EXPR_NEXT && e->kind <= GMC_EXPR_SINCE);
}

static expr *mark_letter(gmc_model *model, expr *letter) {
    term *condition = model_step_condition(whole_model(model), expr_name(letter));
    if (!condition)
        return letter;
    wire w = term_wire(model->symbolic, condition);
    return expr_intern(letter->ctx, GMC_EXPR_NEXT, STEP_LETTER, &w, sizeof w, &letter, 1);
}

DEEPER2(expr *, mark, marker *, expr *)

static expr *mark(marker *m, expr *e) {
    if (stack_is_low(e->ctx))
        return mark_deeper(e->ctx, m, e);
    if (e->kind == GMC_EXPR_LETTER)
        return mark_letter(m->model, e);
    if (e->kind == GMC_EXPR_NEXT && e->number == STEP_LETTER)
        return e;
    if (!is_path_connective(e) && e->speaks_of_paths)
        raise_error(e->ctx, GMC_ERROR_UNSUPPORTED,
                    "a path operator (next, until, previous, since) can stand only under Boolean "
                    "and path operators, not under a modality, a binder or a test");
    expr *known = is_path_connective(e) ? map_get(&m->marked, e, NULL) : e;
    if (known)
        return known;
    spend(e->ctx, e->count + 1);
    expr **operands = NEW_ARRAY(scratch(e->ctx), expr *, e->count);
    for (size_t i = 0; i < e->count; i++)
        operands[i] = mark(m, e->operands[i]);
    return map_put(&m->marked, e, NULL, expr_rebuild(e, operands));
}

expr *path_formula(gmc_model *model, expr *e) {
    return mark(&(marker){model, {.memory = scratch(e->ctx)}}, e);
}

expr *step_relation(gmc_model *model, const expr *marked, bool is_negated) {
    return condition_steps(model, term_of_wire(model->symbolic, step_wire(marked) ^ is_negated));
}

typedef struct translator {
    const fair_paths *paths;
    gmc_formula *origin;
    map *tenses; /* 2 for an expression with a past operator in it, and else 1 */
    map known;
} translator;

DEEPER2(bool, has_past, translator *, expr *)

static bool has_past(translator *t, expr *e) {
    if (stack_is_low(e->ctx))
        return has_past_deeper(e->ctx, t, e);
    if (!e->speaks_of_paths || e->kind == GMC_EXPR_PREVIOUS || e->kind == GMC_EXPR_SINCE)
        return e->speaks_of_paths;
    uintptr_t tense = map_find(t->tenses, (uintptr_t)e, 0);
    if (!tense) {
        spend(e->ctx, e->count);
        tense = 1;
        for (size_t i = 0; i < e->count && tense == 1; i++)
            tense += has_past(t, e->operands[i]);
        map_store(t->tenses, (uintptr_t)e, 0, tense);
    }
    return tense == 2;
}

static expr *signed_as(expr *e, bool is_negated) {
    return is_negated ? make_not(e) : e;
}

static bool is_eventually(const expr *e) {
    return e->kind == GMC_EXPR_UNTIL && is_true(e->operands[0]);
}

/* The p of G F p, if `e` is that and p is about states. */
static expr *recurring(expr *e) {
    bool is_negated = false;
    e = strip_complements(e, &is_negated);
    if (!is_negated || !is_eventually(e))
        return NULL;
    e = strip_complements(e->operands[1], &is_negated);
    return !is_negated && is_eventually(e) && !e->operands[1]->speaks_of_paths ? e->operands[1]
                                                                               : NULL;
}

typedef struct conjunction {
    expr_vec of_states, of_paths;
    VEC(fair_constraint) constraints;
} conjunction;

static void sort_conjuncts(conjunction *c, expr *whole) {
    pool *p = scratch(whole->ctx);
    expr_vec parts = conjuncts_of(whole);
    for (size_t i = 0; i < parts.count; i++) {
        expr *e = parts.at[i];
        if (!e->speaks_of_paths)
            vec_push(p, &c->of_states, e);
        else if (recurring(e))
            vec_push(p, &c->constraints, (fair_constraint){NULL, recurring(e)});
        else
            vec_push(p, &c->of_paths, e);
    }
    vec_release(p, &parts);
}

static translator *with_constraints(translator *t, const conjunction *c) {
    if (!c->constraints.count)
        return t;
    pool *p = t->known.memory;
    size_t own = t->paths->count, added = c->constraints.count;
    spend(p->ctx, own);
    fair_constraint *all = NEW_ARRAY(p, fair_constraint, own + added);
    for (size_t i = 0; i < own + added; i++)
        all[i] = i < own ? t->paths->constraints[i] : c->constraints.at[i - own];
    translator *inner = NEW(p, translator);
    *inner = (translator){
        fair_paths_new(t->paths->model, all, own + added), t->origin, t->tenses, {.memory = p}};
    return inner;
}

static expr *by_product(translator *t, expr *e, gmc_set *care) {
    return expr_given(product_decide(t->paths, e, care, t->origin));
}

DEEPER3(expr *, translate, translator *, expr *, gmc_set *)

static expr *translate_conjunction(translator *t, expr *e, gmc_set *care) {
    conjunction c = {0};
    sort_conjuncts(&c, e);
    t = with_constraints(t, &c);
    expr *guard = expr_make(e->ctx, GMC_EXPR_PAGE, c.of_states.at, c.of_states.count);
    if (c.of_paths.count > 1)
        return by_product(
            t, make_and(guard, expr_make(e->ctx, GMC_EXPR_PAGE, c.of_paths.at, c.of_paths.count)),
            care);
    return make_and(guard,
                    c.of_paths.count ? translate(t, c.of_paths.at[0], care) : t->paths->states);
}

static expr *translate_disjunction(translator *t, expr *e, bool is_negated, gmc_set *care) {
    expr **ways = NEW_ARRAY(scratch(e->ctx), expr *, e->count);
    for (size_t i = 0; i < e->count; i++)
        ways[i] = translate(t, signed_as(e->operands[i], is_negated), care);
    return expr_make(e->ctx, GMC_EXPR_BOOK, ways, e->count);
}

/* NULL if it takes a tableau. */
static expr *translate_future(translator *t, expr *e, bool is_negated) {
    const fair_paths *paths = t->paths;
    expr *a = e->operands[0];
    if (e->kind == GMC_EXPR_NEXT && e->number == STEP_LETTER)
        return expr_binary(GMC_EXPR_FOLLOW, step_relation(paths->model, e, is_negated),
                           paths->states);
    if (e->kind == GMC_EXPR_NEXT)
        return predecessors(translate(t, signed_as(a, is_negated), NULL));
    expr *b = e->operands[1];
    if (!is_negated)
        return a->speaks_of_paths ? NULL : reach_backwards(a, translate(t, b, NULL));
    if (b->speaks_of_paths)
        return NULL;
    expr *never = fair_always(paths, make_not(b));
    if (is_true(a))
        return never;
    expr *broken = make_and(make_not(b), translate(t, make_not(a), NULL));
    return expr_binary(GMC_EXPR_BOOK, never, reach_backwards(make_not(b), broken));
}

static expr *translate_anew(translator *t, expr *e, gmc_set *care) {
    bool is_negated = false;
    expr *bare = strip_complements(e, &is_negated);
    if (bare->kind == (is_negated ? GMC_EXPR_PAGE : GMC_EXPR_BOOK))
        return translate_disjunction(t, bare, is_negated, care);
    if (bare->kind == GMC_EXPR_PAGE || bare->kind == GMC_EXPR_BOOK || recurring(e))
        return translate_conjunction(t, e, care);
    expr *direct = has_past(t, bare) ? NULL : translate_future(t, bare, is_negated);
    return direct ? direct : by_product(t, e, care);
}

static expr *translate(translator *t, expr *e, gmc_set *care) {
    if (stack_is_low(e->ctx))
        return translate_deeper(e->ctx, t, e, care);
    if (!e->speaks_of_paths)
        return make_and(e, t->paths->states);
    spend(e->ctx, 8);
    expr *known = map_get(&t->known, e, care);
    return known ? known : map_put(&t->known, e, care, translate_anew(t, e, care));
}

expr *on_some_path(const fair_paths *paths, expr *e, gmc_set *care, gmc_formula *origin) {
    map tenses = {.memory = scratch(e->ctx)};
    translator t = {paths, origin, &tenses, {.memory = scratch(e->ctx)}};
    return translate(&t, e, care);
}
