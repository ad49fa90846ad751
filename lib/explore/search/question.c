#include "explore/search/question.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "logic/logic.h"
#include "model/listed/listed.h"

static bool takes_all_relations(const expr *e) {
    return e->kind == GMC_EXPR_ANY || e->kind == GMC_EXPR_OTHERS || e->kind == GMC_EXPR_EXCEPT;
}

static void add_name(question *q, const expr *name, uint32_t arity) {
    names *known = arity ? &q->relations : &q->letters;
    if (names_add(known, expr_name(name), name->payload_size) == q->arities.count && arity)
        vec_push(scratch(q->ctx), &q->arities, arity);
}

/* Takes note of what `whole` uses, in the order of its text, except `ignored`. Says whether it
 * mentions `state`. */
static bool survey(question *q, expr *whole, const expr *ignored) {
    pool *p = pool_child(scratch(q->ctx));
    map seen = {.memory = p};
    expr_vec pending = {0};
    vec_push(p, &pending, whole);
    while (pending.count) {
        expr *e = vec_pop(&pending);
        spend(q->ctx, 4);
        if (e == ignored || map_get(&seen, e, NULL))
            continue;
        map_put(&seen, e, NULL, e);
        q->sees_unnamed_relations |= takes_all_relations(e) || e->speaks_of_paths;
        q->tells_states |= e->kind == GMC_EXPR_COMPLEMENT && e->operands[0]->kind == GMC_EXPR_STATE;
        if (e->kind == GMC_EXPR_LETTER || e->kind == GMC_EXPR_RELATION)
            add_name(q, e, e->kind == GMC_EXPR_LETTER ? 0 : 2);
        if (e->kind == GMC_EXPR_ARC_TUPLE)
            add_name(q, e->operands[0], e->count - 1);
        for (uint32_t i = e->count; i-- > 0;)
            vec_push(p, &pending, e->operands[i]);
    }
    bool mentions_states = map_get(&seen, expr_leaf(q->ctx, GMC_EXPR_STATE, 0), NULL);
    pool_destroy(p);
    return mentions_states;
}

static size_t condition_count(gmc_logic *logic) {
    return context_of(logic)->options.ignore_conditions ? 0 : logic_condition_count(logic);
}

typedef struct inclusion {
    expr *argument; /* a name that no formula has, or NULL if it is asked once */
    expr *smaller, *larger;
} inclusion;

static inclusion inclusion_of(gmc_logic *logic, size_t index) {
    condition_range range = logic_condition(logic, index)->range;
    inclusion i = {0};
    if (range != ASKED_ONCE)
        i.argument =
            expr_named(context_of(logic),
                       range == ASKED_OF_LETTERS ? GMC_EXPR_LETTER : GMC_EXPR_RELATION, "\xff", 0);
    logic_condition_sides(logic, index, i.argument, &i.smaller, &i.larger);
    return i;
}

/* A condition such as `state <= FP[r]{state}` is no sign of auxiliary elements; one that confines a
 * set to the states, or mentions `!state`, is. */
static void survey_conditions(question *q, gmc_logic *logic) {
    for (size_t index = 0; index < condition_count(logic); index++) {
        inclusion i = inclusion_of(logic, index);
        survey(q, i.smaller, i.argument);
        survey(q, i.larger, i.argument);
        q->tells_states |= i.larger->kind == GMC_EXPR_STATE;
    }
}

DEEPER3(expr *, hide, const question *, map *, expr *)

/* `e`, in which `any` and its like leave out the declared relations. */
static expr *hide(const question *q, map *done, expr *e) {
    if (e->kind == GMC_EXPR_ANY || e->kind == GMC_EXPR_OTHERS)
        return q->hidden;
    if (stack_is_low(q->ctx))
        return hide_deeper(q->ctx, q, done, e);
    expr *known = e->count ? map_get(done, e, NULL) : e;
    if (known)
        return known;
    spend(q->ctx, e->count);
    expr **parts = NEW_ARRAY(done->memory, expr *, e->count + q->hidden->count);
    for (uint32_t i = 0; i < e->count + q->hidden->count; i++)
        parts[i] = i < e->count ? hide(q, done, e->operands[i]) : q->hidden->operands[i - e->count];
    return map_put(done, e, NULL,
                   e->kind == GMC_EXPR_EXCEPT
                       ? expr_make(q->ctx, e->kind, parts, e->count + q->hidden->count)
                       : expr_rebuild(e, parts));
}

static expr *as_compared(const question *q, expr *e) {
    return q->hidden ? hide(q, &(map){.memory = scratch(q->ctx)}, e) : e;
}

static void declare(question *q, const gmc_logic *logic, expr_vec *relations) {
    for (size_t i = 0; i < logic->declarations.count; i++) {
        declaration d = logic->declarations.at[i];
        add_name(q, d.name, d.arity);
        if (d.arity && !exprs_contain(relations, d.name))
            vec_push(scratch(q->ctx), relations, d.name);
    }
}

static void add_claim(question *q, size_t index) {
    gmc_logic *logic = formula_logic(q->formulas[index]);
    expr *claim = q->claims[index] = as_compared(q, formula_convert(q->formulas[index], logic));
    if (claim->speaks_of_paths && q->hidden)
        raise_error(q->ctx, GMC_ERROR_UNSUPPORTED,
                    "a formula about paths cannot be compared where a logic declares relations, "
                    "such as '%s'",
                    expr_name(q->hidden->operands[0]));
    if (survey(q, claim, NULL))
        q->tells_states = true;
    survey_conditions(q, logic);
    if (logic_designated(logic))
        q->designated = make_and(q->designated, as_compared(q, logic_designated(logic)));
}

question question_new(gmc_formula *first, gmc_formula *second) {
    gmc_context *ctx = context_of(first);
    pool *p = scratch(ctx);
    question q = {.ctx = ctx,
                  .count = second ? 2 : 1,
                  .formulas = {object_hold(p, first), object_hold(p, second)},
                  .designated = make_true(ctx),
                  .letters = {.memory = p},
                  .relations = {.memory = p}};
    expr_vec declared = {0};
    for (size_t i = 0; i < q.count; i++)
        declare(&q, formula_logic(q.formulas[i]), &declared);
    q.declared_letters = names_count(&q.letters);
    q.declared_relations = names_count(&q.relations);
    if (second && declared.count)
        q.hidden = expr_make(ctx, GMC_EXPR_OTHERS, declared.at, declared.count);
    for (size_t i = 0; i < q.count; i++)
        add_claim(&q, i);
    survey(&q, q.designated, NULL);
    return q;
}

bool is_on_large_frame(const question *q) {
    enum { FEW_ELEMENTS = 32 };
    return q->frame && q->frame->listed->element_count > FEW_ELEMENTS;
}

bool names_ordinary_relation(const question *q) {
    for (size_t i = q->declared_relations; i < q->arities.count; i++)
        if (q->arities.at[i] == 2)
            return true;
    return false;
}

/* How a side of a condition depends on its relation. Each case implies the later ones. */
typedef enum dependence { CONSTANT, KEEPS_UNIONS, MONOTONE, ARBITRARY } dependence;

static dependence dependence_on(const expr *e, const expr *relation, int *budget) {
    if (e == relation)
        return KEEPS_UNIONS;
    if (--*budget < 0)
        return ARBITRARY;
    dependence worst = CONSTANT;
    uint32_t varying = 0;
    for (uint32_t i = 0; i < e->count; i++) {
        dependence d = dependence_on(e->operands[i], relation, budget);
        varying += d != CONSTANT;
        worst = d > worst ? d : worst;
    }
    if (worst == CONSTANT || e->kind == GMC_EXPR_UNION || e->kind == GMC_EXPR_BOOK)
        return worst;
    bool is_product = e->kind == GMC_EXPR_COMPOSE || e->kind == GMC_EXPR_MEET ||
                      e->kind == GMC_EXPR_CONVERSE || e->kind == GMC_EXPR_TEST ||
                      e->kind == GMC_EXPR_FOLLOW || e->kind == GMC_EXPR_PAGE;
    if (is_product && varying == 1)
        return worst;
    return worst != ARBITRARY && (is_product || e->kind == GMC_EXPR_STAR) ? MONOTONE : ARBITRARY;
}

static bool is_closed_under_unions(inclusion i) {
    int budget = 200;
    /* A <= !B says that PG{A, B} is empty. */
    if (i.larger->kind == GMC_EXPR_COMPLEMENT)
        return dependence_on(make_and(i.smaller, i.larger->operands[0]), i.argument, &budget) <=
               KEEPS_UNIONS;
    return dependence_on(i.smaller, i.argument, &budget) <= KEEPS_UNIONS &&
           dependence_on(i.larger, i.argument, &budget) <= MONOTONE;
}

bool unions_are_allowed(const question *q) {
    for (size_t i = 0; i < q->count; i++) {
        gmc_logic *logic = formula_logic(q->formulas[i]);
        for (size_t index = 0; index < condition_count(logic); index++)
            if (logic_condition(logic, index)->range == ASKED_OF_RELATIONS &&
                !is_closed_under_unions(inclusion_of(logic, index)))
                return false;
    }
    return true;
}

expr_vec question_breakers(const question *q, shape size) {
    gmc_model *asked = candidate_undeclared(q, size);
    expr_vec breakers = {0};
    for (size_t i = 0; i < q->count; i++) {
        gmc_logic *logic = formula_logic(q->formulas[i]);
        for (size_t index = 0; index < condition_count(logic); index++) {
            if (q->frame && logic_condition(logic, index)->range != ASKED_OF_LETTERS)
                continue;
            expr *e = as_compared(q, condition_breakers(asked, logic, index));
            if (!exprs_contain(&breakers, e))
                vec_push(scratch(q->ctx), &breakers, e);
        }
    }
    return breakers;
}
